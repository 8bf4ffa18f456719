/* checker.h: the one walk over a file that every feature is made from.
 *
 * The walk gives each expression its type. On the way it fills in whichever parts of a report were
 * asked for: diagnostics, what each name stands for, what reaches Udon, and what surrounds the
 * cursor. Declarations elsewhere are typed on demand, by a silent walk, and keep the result.
 */
#ifndef SOBAKASU_CHECKER_H
#define SOBAKASU_CHECKER_H

#include "base/nearest.h"
#include "lang/sobakasu/names.h"

/* ---- What a walk reports ---- */

/* A name in the text. With no declaration it is a .NET name, `self`, or an array's length. */
struct sbk_mention {
    struct span span;
    enum symbol_kind kind;
    bool is_declaration;
    struct decl *decl;
    const struct sbk_type *type; /* of a value, or the type that it names; may be NULL */
    extern_id signature;         /* or NO_ID */
    struct str constant;         /* "UnityEngine.Space.World = 0", or empty */
};

typedef VEC(struct sbk_mention) sbk_mention_vec;

/* A place that reaches Udon. */
struct sbk_reach {
    struct span span;
    extern_id signature; /* NO_ID for a constant, or if it does not resolve */
    struct str constant;
    const struct decl *wrapper; /* or NULL */
    struct str refusal;         /* why it cannot work: the policy forbids it, or Udon lacks it */
    bool is_denied;
    const struct sbk_type *type_arguments; /* a tuple, if a generic binding passes any; or NULL */
};

struct reaches {
    VEC(struct sbk_reach) list;
};

enum meaning_kind {
    MEANS_UNKNOWN,
    MEANS_VALUE,
    MEANS_CALLABLE, /* functions, receivers or a variant, not yet called */
    MEANS_TYPE,
    MEANS_MODULE,
    MEANS_NAMESPACE, /* a dotted name that may lead to a .NET type */
    MEANS_STATE,
    MEANS_BEHAVIOR,
};

/* What a name or a path stands for. */
struct meaning {
    enum meaning_kind kind;
    bool may_omit_state;         /* it was not called as `behavior::f` */
    bool follows_state;          /* it was called as `state.f` */
    const struct sbk_type *type; /* a value's, a type, or what a callable is a member of */
    struct decl *decl;           /* a module, or the declaration of a type or a value; or NULL */
    struct str space;            /* a namespace's, dotted */
    struct decl **overloads;     /* a callable's */
    size_t overload_count;
};

enum site_kind {
    SITE_NONE,
    SITE_NAME,          /* a name by itself; `want` says what it may be */
    SITE_MEMBER,        /* after `base` and a separator */
    SITE_EXTERN_MEMBER, /* the same, as the outermost operation of an `extern` */
    SITE_BOUND_TYPE,    /* in the .NET name of a type binding */
    SITE_BOUND_MEMBER,  /* the .NET member of a field or a variant of `base` */
    SITE_IMPORT,        /* in a `use` path, after the container `base.decl` if there is one */
    SITE_PATTERN,       /* its first name */
    SITE_FIELD,         /* in the braces of `record`, which builds or matches `base.decl` */
    SITE_SEND_TARGET,
    SITE_LABEL,
};

/* The name being completed, and all that bears on it. */
struct site {
    enum site_kind kind;
    unsigned want;
    const struct node *node, *record;
    struct meaning base;
    const struct sbk_type *expected;
    struct decl *owner, *locals;
    bool in_pattern, in_send;
    bool follows_break; /* so a label may stand here in place of the name */
};

/* The innermost call whose parentheses hold `offset`. */
struct call_site {
    uint32_t offset;
    const struct node *call; /* NULL until one is found */
    struct meaning callee;   /* for an extern: its receiver, as a type or a value */
    const struct decl *chosen;
    struct str extern_member; /* not empty for an extern */
    member_id chosen_member;
};

/* Each part may be NULL. */
struct report {
    struct arena *arena;
    diagnostic_vec *diagnostics;
    sbk_mention_vec *mentions;
    struct reaches *reaches;
    struct site *site;
    struct call_site *call;
};

#define SBK_WHOLE_FILE ((struct span){ 0, UINT32_MAX })

/* Walks the declarations that touch `focus`. */
void sbk_check_module(struct module *module, struct span focus, const struct report *report);

/* A value's type, a function's result, or the type that a declaration declares or implements. */
const struct sbk_type *sbk_type_of(struct decl *decl);

/* What a function, a field or a variant does in Udon, through any functions that it calls. */
const struct reaches *sbk_reaches_of(struct decl *decl);

/* The first of those that cannot work, a denied one before any other; or NULL. */
const struct sbk_reach *sbk_refusal_in(const struct reaches *reaches);

enum symbol_kind sbk_symbol_kind(const struct decl *decl);
enum symbol_kind sbk_clr_symbol_kind(const struct image *image, type_id definition); /* or NO_ID */

/* ---- Shared by the parts of the walk ---- */

struct checker {
    struct report report;
    struct arena *arena; /* lasts at least as long as the walk of one declaration */
    struct library *library;
    struct module *module;
    struct decl *owner;  /* the declaration being walked */
    struct decl *locals; /* the innermost first, linked by `next`; loops are among them */
    const struct sbk_type *expected; /* of the expression that is being typed */
    const struct node *callee;       /* the path of the call that is being typed */
    const struct node *clr_root;     /* the first name of a full .NET name, which nothing hides */
    bool in_pattern, in_send;
};

/* check_report.c. It gives NULL in a silent walk. */
struct diagnostic *sbk_diagnose(struct checker *c, enum severity severity, struct span span,
                                const char *code, const char *format, ...) PRINTF_LIKE(5, 6);
#define sbk_error(c, ...) sbk_diagnose(c, SEVERITY_ERROR, __VA_ARGS__)
#define sbk_warning(c, ...) sbk_diagnose(c, SEVERITY_WARNING, __VA_ARGS__)

/* Names the nearest in the message, and offers each as a fix. `diagnostic` may be NULL. */
void sbk_suggest(struct checker *c, struct diagnostic *diagnostic, const struct nearest *nearest);
bool sbk_wants_suggestions(const struct checker *c); /* whether they are still worth the search */
struct visitor sbk_offer_to(struct nearest *nearest);

void sbk_mention(struct checker *c, struct span span, struct decl *decl,
                 const struct sbk_type *type);
void sbk_mention_declaration(struct checker *c, struct decl *decl);
void sbk_mention_other(struct checker *c, struct sbk_mention mention);

/* If the node is at the cursor, records the site and returns it; otherwise NULL. */
struct site *sbk_at_site(struct checker *c, const struct node *node, enum site_kind kind);
bool sbk_at_call(struct checker *c, const struct node *call);

void sbk_note_reaches(struct checker *c, struct span span, const struct decl *wrapper,
                      const struct reaches *reaches);
void sbk_note_wrapper(struct checker *c, struct span span, struct decl *decl);

void sbk_report_unknown_name(struct checker *c, const struct node *name, unsigned want);
void sbk_report_unknown_member(struct checker *c, const struct node *member,
                               const struct meaning *base);
void sbk_report_unknown_export(struct checker *c, const struct node *name, struct decl *container,
                               const char *code);

/* A dotted name that led to no .NET type. */
void sbk_report_unknown_path(struct checker *c, const struct node *path, const char *code);

/* check_paths.c */
struct meaning sbk_meaning_of(struct checker *c, const struct node *node, unsigned want);

/* The same, but no variable and no function hides a type of that name. */
struct meaning sbk_meaning_as_type(struct checker *c, const struct node *node, unsigned want);

const struct sbk_type *sbk_type_written(struct checker *c, const struct node *node);
sbk_type_vec sbk_types_written(struct checker *c, const struct node *first);
const struct sbk_type *sbk_self_type(const struct decl *owner); /* NULL outside an implementation */
struct str sbk_dotted_name(struct arena *arena, const struct node *path, bool keeps_plus);

/* The type of a field, or of a variant's payload item, in a value of type `whole`. */
const struct sbk_type *sbk_part_type(struct arena *arena, struct decl *part,
                                     const struct sbk_type *whole);

/* check_calls.c. `callee` is the path as written; `node` is the call, or NULL without parentheses.
 */
const struct sbk_type *sbk_check_call(struct checker *c, const struct meaning *meaning,
                                      const struct node *callee, const struct node *node,
                                      const struct sbk_type *expected);
const struct sbk_type *sbk_check_operator(struct checker *c, const struct node *node,
                                          const struct sbk_type *left,
                                          const struct sbk_type *right);
const struct sbk_type *sbk_check_record(struct checker *c, const struct node *node,
                                        const struct sbk_type *expected);

/* A field that a record or a pattern names; NULL after reporting that `owner` lacks it. */
struct decl *sbk_check_field(struct checker *c, const struct node *record, const struct node *name,
                             struct decl *owner);

/* check_expressions.c. `node` may be NULL; `expected` is a hint, and may be unknown. */
const struct sbk_type *sbk_check(struct checker *c, const struct node *node,
                                 const struct sbk_type *expected);
const struct sbk_type *sbk_value_of(struct checker *c, const struct meaning *meaning,
                                    const struct node *node, const struct sbk_type *expected);
struct decl *sbk_add_local(struct checker *c, const struct node *name, const struct sbk_type *type,
                           unsigned flags);
struct decl *sbk_find_local(const struct checker *c, struct str name);

/* check_control.c */
const struct sbk_type *sbk_check_control(struct checker *c, const struct node *node,
                                         const struct sbk_type *expected);

/* check_externs.c. `binding` is the function whose `= extern` this is, or NULL. */
const struct sbk_type *sbk_check_extern(struct checker *c, const struct node *node,
                                        struct decl *binding);

/* Holds the extern behind a generic binding to the types that a call gives the binding. */
void sbk_check_wrapper_constraints(struct checker *c, struct span span, struct decl *wrapper,
                                   const struct bindings *bindings);

const struct sbk_type *sbk_check_bound_type(struct checker *c, const struct decl *decl);
void sbk_check_bound_member(struct checker *c, struct decl *decl, bool is_set);

#endif
