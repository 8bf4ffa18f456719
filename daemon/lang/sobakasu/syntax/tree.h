/* tree.h: a parsed Sobakasu file, in any dialect and in any state of repair.
 *
 * Parsing a file yields its declarations. Of a function's body it finds only the extent; the body
 * is parsed when someone needs it, into an arena of their choice. A tree borrows from the text and
 * never changes. Later stages keep their results beside it, by a node's `id` or a declaration's
 * `index`.
 */
#ifndef SOBAKASU_SYNTAX_TREE_H
#define SOBAKASU_SYNTAX_TREE_H

#include "lang/sobakasu/syntax/lexer.h"

/* Together these bound the height of a tree, so any walk over it may recurse. */
enum {
    SBK_NESTING_LIMIT = 200, /* expressions, blocks, types and `use` groups in one another */
    SBK_CHAIN_LIMIT = 500,   /* operators, members, calls and indexes applied one to the other */
};

struct name {
    struct str text; /* without back-quotes, with its `?`; empty where it is missing */
    struct span span;
};

/* Each kind is followed by the member of a node that it uses. Types, binders and patterns use the
 * nodes of the expressions that they look like. */
enum node_kind {
    NODE_ERROR,
    NODE_LITERAL,       /* literal */
    NODE_NAME,          /* path, without a base */
    NODE_MEMBER,        /* path: base.name, base::name or base+name */
    NODE_GENERIC,       /* generic: base<arguments> */
    NODE_CALL,          /* call: callee(arguments) */
    NODE_NEW,           /* call: new callee(arguments) */
    NODE_ABI_PARAMETER, /* parameter: out type name */
    NODE_INDEX,         /* element: array[index] */
    NODE_RECORD,        /* record: type { fields }; a pattern's fields are names */
    NODE_FIELD,         /* field: name: value */
    NODE_GROUP,         /* inner: (inner) */
    NODE_TUPLE,         /* items: (a, b) */
    NODE_ARRAY,         /* items: [a, b] */
    NODE_REPEAT,        /* repeat: [item; length] */
    NODE_UNARY,         /* operation, without a right */
    NODE_BINARY,        /* operation */
    NODE_ASSIGN,        /* operation */
    NODE_EXTERN,        /* inner: extern inner */
    NODE_IF,            /* choice: if a { } else if b { } else otherwise */
    NODE_LOOP,          /* loop; a `loop` has no condition */
    NODE_MATCH,         /* match */
    NODE_BRANCH,        /* branch: if condition body */
    NODE_ARM,           /* arm: pattern => body */
    NODE_BLOCK,         /* block */
    NODE_LET,           /* let */
    NODE_RETURN,        /* jump, without a label */
    NODE_BREAK,         /* jump */
    NODE_CONTINUE,      /* jump, without a value */
    NODE_REDO,          /* jump, without a value */
    NODE_SEND,          /* send: send call to target */
};

enum node_flag {
    NODE_IS_CURSOR = 1 << 0, /* its name or label is the one being completed */
    NODE_IS_MUTABLE = 1 << 1,
    NODE_IS_MAYBE = 1 << 2, /* `maybe extern`, `maybe out` */
};

/* A list is its first node, linked by `next`. A child that the text lacks may be NULL where the
 * grammar allows that, and is otherwise a NODE_ERROR. */
struct node {
    uint8_t kind, flags;
    uint32_t id; /* a file's nodes count from 0, and each body's go on from there */
    struct span span;
    const struct node *next;
    union {
        struct {
            type_id type;
            uint64_t value; /* of an integer, a character or a truth */
        } literal;
        struct {
            const struct node *base;
            struct name name;
            uint8_t token; /* the separator; without a base, the name's own kind: TOKEN_SELF */
            uint32_t separator_start;
        } path;
        struct {
            const struct node *base, *arguments;
        } generic;
        struct {
            const struct node *callee, *arguments;
            struct span inside; /* the room between the parentheses */
        } call;
        struct {
            const struct node *type;
            struct name name;
            enum passing passing;
        } parameter;
        struct {
            const struct node *array, *index;
        } element;
        struct {
            const struct node *type, *fields;
        } record;
        struct {
            struct name name;
            const struct node *value;
        } field;
        const struct node *inner;
        const struct node *items;
        struct {
            const struct node *item, *length;
        } repeat;
        struct {
            const struct node *left, *right;
            struct span symbol;
            uint8_t token; /* of `+=` it is TOKEN_PLUS, and of `=` TOKEN_ASSIGN */
        } operation;
        struct {
            const struct node *branches, *otherwise;
        } choice;
        struct {
            const struct node *condition, *body;
        } branch;
        struct {
            struct name label; /* with its quote */
            const struct node *condition, *body;
        } loop;
        struct {
            const struct node *subject, *arms;
        } match;
        struct {
            const struct node *pattern, *body;
        } arm;
        struct {
            const struct node *statements, *tail;
        } block;
        struct {
            const struct node *binder, *type, *value;
        } let;
        struct {
            struct name label;
            const struct node *value;
        } jump;
        struct {
            const struct node *call, *target;
        } send;
    };
};

enum decl_kind {
    DECL_MODULE, /* a module itself; modules/ makes these */
    DECL_CHILD,  /* `module name;` */
    DECL_IMPORT, /* one leaf of a `use`; its span is the whole line's */
    DECL_TYPE,   /* `type`, or the `implementation` that also binds its type */
    DECL_STRUCT,
    DECL_ENUM,
    DECL_TYPE_PARAMETER,
    DECL_IMPLEMENTATION,
    DECL_STATE_BLOCK,
    DECL_BEHAVIOR,
    DECL_FIELD,
    DECL_VARIANT,
    DECL_CONST,
    DECL_STATE,
    DECL_FUNCTION,
    DECL_EVENT,
    DECL_RECEIVER,
    DECL_PARAMETER, /* also a variant's unnamed payload */
    DECL_LOCAL,     /* check/ makes these two */
    DECL_LABEL,
};

enum decl_flag {
    DECL_IS_PUBLIC = 1 << 0,
    DECL_IS_MUTABLE = 1 << 1, /* a local, or a function's `self` */
    DECL_TAKES_SELF = 1 << 2, /* neither `self` nor `state` is among the `parameters` */
    DECL_TAKES_STATE = 1 << 3,
    DECL_IS_STATIC = 1 << 4, /* a member that is reached through its type */
    DECL_IS_BINDING = 1 << 5,
    DECL_IS_OPERATOR = 1 << 6, /* named `+` or `@-` */
    DECL_IS_ALIAS = 1 << 7,
    DECL_IS_GLOB = 1 << 8,
    DECL_IS_POSITIONAL = 1 << 9, /* a variant with parentheses, around its `parameters` */
    DECL_IS_RECORD = 1 << 10,    /* a variant with braces, around its `members` */
    DECL_IS_INSPECTED = 1 << 11, /* `= field` */
    DECL_IS_BROKEN = 1 << 12,    /* it holds a syntax error, outside any body */
    DECL_IS_DEBRIS = 1 << 13,    /* a syntax error nearby may be all that makes it a declaration */
    DECL_LACKS_BRACE = 1 << 14,  /* its body has a `}` too few */
    DECL_HAS_SPILL = 1 << 15,    /* its body goes on after the `}` that closes it */
};

struct decl {
    uint8_t kind;
    uint8_t sync; /* of a state member: 0, or 1 + its enum sync_mode */
    uint16_t flags;
    uint32_t index; /* among all of its file's */
    struct name name;
    struct span span;
    struct span list; /* a function's parentheses; without them, empty where they would stand */
    struct span body; /* a block or a binding; or what lies between the braces of `members` */
    struct module *module;
    const struct decl *parent, *next;
    const struct decl *generics, *parameters, *members;
    const struct node *annotation; /* its type, its result, or what an implementation is for */
    const struct node *value;      /* an initializer, an import's path, or what follows `extern` */
};

typedef VEC(const struct decl *) decl_vec;

#define decl_foreach(item, first) for (const struct decl *item = (first); item; item = item->next)
#define node_foreach(item, first) for (const struct node *item = (first); item; item = item->next)

static inline bool sbk_declares_type(const struct decl *decl)
{
    return decl->kind >= DECL_TYPE && decl->kind <= DECL_ENUM;
}

/* A function, an event or a receiver. */
static inline bool sbk_is_routine(const struct decl *decl)
{
    return decl->kind >= DECL_FUNCTION && decl->kind <= DECL_RECEIVER;
}

static inline bool sbk_is_in_behavior(const struct decl *decl)
{
    return decl->parent && decl->parent->kind == DECL_BEHAVIOR;
}

static inline bool sbk_is_path(const struct node *node)
{
    return node->kind == NODE_NAME || node->kind == NODE_MEMBER;
}

/* As a statement it needs no `;`. */
static inline bool sbk_is_control(const struct node *node)
{
    return node->kind >= NODE_IF && node->kind <= NODE_MATCH;
}

/* The spellings that a file was seen to use. */
enum spelling {
    SPELLS_SHORT_KEYWORDS = 1 << 0, /* fn, pub */
    SPELLS_LONG_KEYWORDS = 1 << 1,
    SPELLS_DOTTED_PATHS = 1 << 2, /* use unity.GameObject; */
    SPELLS_COLON_PATHS = 1 << 3,
    SPELLS_STATIC = 1 << 4,
    SPELLS_SELF_PARAMETER = 1 << 5,
    SPELLS_SHORT_WITH_SELF = 1 << 6, /* fn f(self) */
    SPELLS_LOOSE_BEHAVIOR = 1 << 7,  /* `on`, `receive` or a state member at the top level */
    SPELLS_BLOCKS = 1 << 8,          /* state { }, behavior { } */
    SPELLS_EARLIER = SPELLS_SHORT_KEYWORDS | SPELLS_DOTTED_PATHS | SPELLS_LOOSE_BEHAVIOR,
};

/* Where the cursor is, if the grammar alone says what may stand there. */
enum cursor_place {
    PLACE_NONE,
    PLACE_FILE,
    PLACE_BEHAVIOR,
    PLACE_IMPLEMENTATION,
    PLACE_STATE,
    PLACE_EVENT,
    PLACE_SYNC_MODE,
    PLACE_FIRST_PARAMETER,
    PLACE_BINDING, /* after the `=` that `extern` follows */
    PLACE_SEND_TO,
};

/* The caller sets `offset`. Whichever parse meets it, the file's or a body's, fills in the rest. */
struct cursor {
    uint32_t offset;
    struct span word;
    enum cursor_place place;
    const struct decl *owner; /* the declaration around a place; may be NULL */
};

struct syntax {
    /* What the caller gives. */
    struct str text;
    enum dialect dialect;  /* the other dialect's spellings are parsed, and reported */
    struct cursor *cursor; /* or NULL */
    struct module *module; /* only copied into each declaration; may be NULL */

    const struct decl *declarations;
    uint32_t decl_count, node_count;
    unsigned spellings; /* enum spelling */
    bool has_errors;    /* text did not parse, so a declaration may have been lost */
};

/* Where syntax errors go. { 0 } drops them. */
struct syntax_errors {
    struct arena *arena;
    diagnostic_vec *list;
};

void sbk_parse_file(struct arena *arena, struct syntax *syntax, struct syntax_errors errors);

struct body_syntax {
    const struct node *root; /* a block, a binding's NODE_EXTERN, or an error */
    uint32_t node_count;     /* their ids start at the file's node_count */
    span_vec damage; /* the stretches that did not parse, in order, each from a line's start */
    bool has_errors; /* there is one */
};

/* `routine` must have a body: its body.end is not 0. */
struct body_syntax sbk_parse_body(struct arena *arena, const struct syntax *syntax,
                                  const struct decl *routine, struct syntax_errors errors);

/* Calls `visit` for each child, in the order of the text. */
void sbk_visit_children(const struct node *node, void (*visit)(void *context, const struct node *),
                        void *context);

/* The name in a path, a field or an abi parameter, or the label of a loop or a jump; else NULL. */
const struct name *sbk_node_name(const struct node *node);

/* A path's names with dots between them. With `keeps_plus`, a `+` that was written stays. */
struct str sbk_dotted_name(struct arena *arena, const struct node *path, bool keeps_plus);

struct str sbk_operator_text(enum token_kind token); /* "+" */

/* i32, string and so on; NO_ID for any other name. */
type_id sbk_builtin_named(struct str name);

/* From the first `///` line above a declaration to the start of its line; empty without one. */
struct span sbk_doc_comment(struct str text, const struct decl *decl);

/* Whether it, or a declaration around it, is DECL_IS_DEBRIS. Nothing is said about such text. */
bool sbk_is_debris(const struct decl *decl);

const struct node *sbk_last_node(const struct node *first); /* NULL of an empty list */
size_t sbk_node_count(const struct node *first);
size_t sbk_decl_count(const struct decl *first);

#endif
