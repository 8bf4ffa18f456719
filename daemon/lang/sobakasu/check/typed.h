/* typed.h: what checking a file stores, for every feature to read.
 *
 * One pass gives each node its type, its target and its extern. It does not know the cursor: what
 * completion needs is stored for every name. Declarations elsewhere are typed on demand, and keep
 * the result. All of it lives in the analysis's arena, or in the library.
 */
#ifndef SOBAKASU_CHECK_TYPED_H
#define SOBAKASU_CHECK_TYPED_H

#include "lang/sobakasu/modules/names.h"

/* A link in the chain of what is in scope: parameters, locals, and the labels of loops. */
struct local {
    const struct decl *decl; /* DECL_PARAMETER, DECL_LOCAL or DECL_LABEL */
    struct local *outer;     /* the one declared before it; it may be hidden by this one */
    struct local *hidden;    /* the one of the same name that it hides */
    type_id type;
    bool is_used;
};

/* What the grammar and the nodes around it ask of a node with a name. All names of a path share
 * the role, but for the last name of an extern. */
enum node_role {
    ROLE_NONE,
    ROLE_VALUE,           /* in an expression */
    ROLE_TYPE_NAME,       /* in a written type, or after `new` */
    ROLE_IMPORT,          /* in a `use` path */
    ROLE_EXTERN_RECEIVER, /* before the last dot of an extern: a value, a type or a namespace */
    ROLE_EXTERN_MEMBER,   /* after it */
    ROLE_BOUND_TYPE,      /* in the .NET name of a type binding */
    ROLE_BOUND_MEMBER,    /* the .NET member of a field or a variant; `expected` is its owner */
    ROLE_PATTERN,         /* in a pattern's path, or its `_`; `expected` is the subject's type */
    ROLE_FIELD,           /* a field of a record, or of a record pattern, where it also binds */
    ROLE_BINDER,          /* it declares `target`; in a record pattern that is `scope` instead */
    ROLE_SENT,            /* in the path after `send` */
    ROLE_SEND_TARGET,     /* all, others, owner or self */
};

/* What a node turned out to be. */
enum meaning {
    MEANS_NOTHING,   /* it is in error, or what would tell is missing */
    MEANS_VALUE,     /* `target` is a local, a constant, a state member, a field, or NULL */
    MEANS_FUNCTION,  /* or a receiver or a declared operator; `type` is its result */
    MEANS_VARIANT,   /* `type` is its enum */
    MEANS_TYPE,      /* `target` is NULL for a built-in, a .NET name and `Self` */
    MEANS_MODULE,    /* `target` is its DECL_MODULE */
    MEANS_NAMESPACE, /* a dotted name that may lead to a .NET type */
    MEANS_STATE,
    MEANS_BEHAVIOR,
    MEANS_EXTERN, /* a .NET member, `new` or operator; without a `signature`, an enum's constant */
};

enum typed_flag {
    TYPED_IS_WRITTEN = 1 << 0, /* the name is assigned to */
    TYPED_IS_CALLEE = 1 << 1,  /* parentheses follow the name */
};

/* A name's facts stand on its NODE_NAME or NODE_MEMBER, also where it is called. A loop or a jump
 * has its label as `target`, and a record its struct or variant. */
struct typed {
    const struct node *node;   /* NULL if the checker did not come here */
    const struct decl *target; /* of a call in error, the first overload; or NULL */
    const decl_vec *overloads; /* all functions of that name; or NULL */
    const struct local *scope; /* the innermost, or NULL */
    type_id type;
    type_id expected;    /* what its place takes, as far as is known; or NO_ID */
    extern_id signature; /* or NO_ID */
    uint8_t role, meaning, flags;
    uint8_t conversion; /* enum sbk_conversion, from `type` to `expected` */
};

struct typed_body {
    const struct decl *routine;
    struct body_syntax syntax;
    struct typed *nodes; /* syntax.node_count of them. A generic body has its parameters open. */
};

struct typed_file {
    struct module *module;
    struct typed *nodes;           /* by id: those of signatures, initializers and imports */
    VEC(struct typed_body) bodies; /* in the order of the text; only with `keeps_bodies` */
    decl_vec faults;     /* the declarations that contradict themselves; only with `diagnostics` */
    bool has_used_fault; /* one was found only after something was held to it */
};

struct check_request {
    struct span focus;           /* only declarations that touch it are sure to be typed */
    bool keeps_bodies;           /* otherwise each makes room for the next */
    struct cursor *cursor;       /* for the parser; or NULL */
    diagnostic_vec *diagnostics; /* or NULL; these two need the whole file in focus */
    extern_use_vec *uses;        /* or NULL */
    struct str spelled;          /* without those two: skip a body whose text lacks these bytes */

    decl_vec faults; /* from an earlier check of the same text */

    /* Sees each body while it lasts; or NULL. */
    void (*take_body)(void *context, const struct typed_file *file, const struct typed_body *body);
    void *context;
};

/* Parses and checks the analysed text. */
const struct typed_file *sbk_check_file(const struct analysis *a, struct check_request request);

/* `body` is the one that holds the node, or NULL for a node outside any. */
static inline const struct typed *sbk_typed(const struct typed_file *file,
                                            const struct typed_body *body, const struct node *node)
{
    uint32_t outside = file->module->syntax.node_count;
    return node->id < outside ? &file->nodes[node->id] : &body->nodes[node->id - outside];
}

/* ---- Declarations, in any module ---- */

/* A value's type, a routine's result, or the type that a declaration declares or implements. A
 * generic one has its own parameters as arguments. */
type_id sbk_type_of(const struct decl *decl);

/* The type of a field, a payload, a parameter or a result, as a member of the type `whole`. */
type_id sbk_member_type(const struct decl *member, type_id whole);

/* What `Self` means in a declaration; NO_ID outside an implementation. */
type_id sbk_self_type(const struct decl *decl);

/* ---- The members of a type, as `viewer` sees them ---- */

/* The struct, enum or binding behind a type; or NULL. */
const struct decl *sbk_type_declaration(struct module *viewer, type_id type);

struct members {
    const struct decl *part; /* the field or the variant, or NULL */
    decl_vec functions;      /* another module's private ones too */
};

/* Never NULL. */
const struct members *sbk_members_named(struct module *viewer, type_id type, struct str name);
void sbk_visit_members(struct module *viewer, type_id type, struct visitor visitor);

static inline bool sbk_is_visible(const struct module *viewer, const struct decl *decl)
{
    return (decl->flags & DECL_IS_PUBLIC) || decl->module->path == viewer->path;
}

/* As a person would write it in `viewer`; `_` if it is vague. */
void sbk_append_type(struct buf *out, struct module *viewer, type_id id);
struct str sbk_type_text(struct arena *arena, struct module *viewer, type_id type);

/* ---- What reaches Udon ---- */

struct sbk_reach {
    extern_id signature; /* NO_ID for a constant, or if it does not resolve */
    struct str constant; /* "UnityEngine.Space.World = 0", or empty */
    struct str refusal;  /* why it cannot work: the policy forbids it, or Udon lacks it */
    bool is_denied;
    type_id type_arguments; /* a tuple of those that a generic binding passes on; or NO_ID */
};

struct reaches {
    VEC(struct sbk_reach) list;      /* each once */
    const struct sbk_reach *refused; /* one that cannot work, a denied one first; or NULL */
};

/* What a function, a bound field or a bound variant does in Udon, through all that it calls. */
const struct reaches *sbk_reaches_of(const struct decl *decl);

#endif
