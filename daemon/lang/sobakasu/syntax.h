/* syntax.h: a parsed Sobakasu file, in any dialect and in any state of repair.
 *
 * Parsing a file yields its declarations. Of a function's body it finds only the extent; the body
 * is parsed when someone needs it, into an arena of their choice. Everything borrows from the text.
 */
#ifndef SOBAKASU_SYNTAX_H
#define SOBAKASU_SYNTAX_H

#include "base/map.h"
#include "lang/sobakasu/lexer.h"

enum { SBK_NESTING_LIMIT = 200 }; /* expressions, blocks, types and `use` groups in one another */

/* Types, binders and patterns use the nodes of the expressions that they look like. A list is its
 * first node, linked by `next`. */
enum node_kind {
    NODE_ERROR,
    NODE_LITERAL,       /* `op` is its enum well_known_type */
    NODE_NAME,          /* name; `op` tells self, Self, state and behavior from the rest */
    NODE_MEMBER,        /* left.name, left::name or left+name, by `op` */
    NODE_GENERIC,       /* left<right...> */
    NODE_CALL,          /* left(right...); `name_span` is the room between the parentheses */
    NODE_NEW,           /* new left(right...); likewise */
    NODE_ABI_PARAMETER, /* out left name; `op` is its enum passing */
    NODE_INDEX,         /* left[right] */
    NODE_RECORD,        /* left { right... } */
    NODE_FIELD,         /* name: left; in a pattern the name alone */
    NODE_GROUP,         /* (left) */
    NODE_TUPLE,         /* (left...) */
    NODE_ARRAY,         /* [left...] */
    NODE_REPEAT,        /* [left; right] */
    NODE_UNARY,         /* name left, where the name is the operator */
    NODE_BINARY,        /* left name right */
    NODE_ASSIGN,        /* left name right; the name lacks its `=`, so it may be empty */
    NODE_EXTERN,        /* extern left */
    NODE_IF,            /* if left right else third */
    NODE_LOOP,          /* name: while left right; a `loop` has no left */
    NODE_MATCH,         /* match left { right... } */
    NODE_ARM,           /* left => right */
    NODE_BLOCK,         /* { left... } */
    NODE_LET,           /* let left: third = right */
    NODE_RETURN,        /* return left */
    NODE_JUMP,          /* break name left; continue or redo, by `op` */
    NODE_SEND,          /* send left to right */
};

enum node_flag {
    NODE_IS_CURSOR = 1 << 0,
    NODE_IS_TAIL = 1 << 1, /* the expression that gives a block its value */
    NODE_IS_MUTABLE = 1 << 2,
    NODE_IS_MAYBE = 1 << 3, /* `maybe extern`, `maybe out` */
    NODE_FOLLOWS_EXTERN = 1 << 4,
    NODE_IS_CHECKED = 1 << 5, /* a prefix that several imports share is reported on once */
};

struct node {
    uint8_t kind, op, flags;
    struct span span, name_span;
    struct str name; /* without back-quotes, with its `?`; empty where it is missing */
    struct node *left, *right, *third, *next;
};

enum decl_kind {
    DECL_UNKNOWN, /* stands for a name that may exist somewhere we cannot see */
    DECL_MODULE,  /* a module itself */
    DECL_CHILD,   /* `module name;` */
    DECL_IMPORT,  /* one leaf of a `use`; a glob has no name */
    DECL_TYPE,    /* `type`, or the `implementation` that also binds its type */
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
    DECL_LOCAL,
    DECL_LABEL,
};

enum decl_flag {
    DECL_IS_PUBLIC = 1 << 0,
    DECL_IS_MUTABLE = 1 << 1, /* a local, or a function's `self` */
    DECL_TAKES_SELF = 1 << 2, /* neither `self` nor `state` is among the `parameters` */
    DECL_TAKES_STATE = 1 << 3,
    DECL_IS_STATIC = 1 << 4, /* a member that can be called on its type */
    DECL_IS_BINDING = 1 << 5,
    DECL_IS_ALIAS = 1 << 6,
    DECL_IS_INFERRED = 1 << 7, /* its type is not written */
    DECL_IS_BROKEN = 1 << 8,   /* it holds a syntax error, or lacks its end */
    DECL_IS_BUSY = 1 << 9,     /* being worked out: meeting it again means a cycle */
};

struct decl {
    uint8_t kind;
    uint8_t sync; /* of a state member: 0, or 1 + its enum sync_mode */
    uint16_t flags;
    struct span span, name_span, body;
    struct str name;
    struct module *module;
    struct decl *parent, *next;
    struct decl *twin; /* the next declaration of the same name in the same scope */
    struct decl *generics, *parameters, *members;
    struct node *annotation; /* its type, its result, or what an implementation is for */
    struct node *value;      /* an initializer, an import's path, or the name after `= extern` */

    /* Filled in by later stages, on demand. */
    const struct sbk_type *type;
    union {
        struct decl *origin;           /* what an import looks into; the field a pattern binds */
        struct map *members_by_name;   /* of a type or an implementation */
        const struct reaches *reaches; /* of a function, field or variant */
    };
};

static inline bool sbk_is_callable(const struct decl *decl)
{
    return decl->kind == DECL_FUNCTION || decl->kind == DECL_RECEIVER || decl->kind == DECL_VARIANT;
}

#define decl_foreach(item, first) for (struct decl *item = (first); item; item = item->next)
#define node_foreach(item, first) for (struct node *item = (first); item; item = item->next)

/* The spellings that a file was seen to use. */
enum spelling {
    SPELLS_SHORT_KEYWORDS = 1 << 0, /* fn, pub */
    SPELLS_LONG_KEYWORDS = 1 << 1,
    SPELLS_DOTTED_PATHS = 1 << 2, /* use unity.GameObject; */
    SPELLS_COLON_PATHS = 1 << 3,
    SPELLS_STATIC = 1 << 4,
    SPELLS_SELF_PARAMETER = 1 << 5,
    SPELLS_LOOSE_BEHAVIOR = 1 << 6, /* `on`, `receive` or a state member at the top level */
    SPELLS_BLOCKS = 1 << 7,         /* state { }, behavior { } */
    SPELLS_EARLIER = SPELLS_SHORT_KEYWORDS | SPELLS_DOTTED_PATHS | SPELLS_LOOSE_BEHAVIOR,
};

/* Where the cursor is, if the grammar alone says what may stand there. */
enum place {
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

struct syntax {
    struct str text;
    uint32_t cursor; /* or NO_CURSOR */
    struct decl *declarations;
    unsigned spellings; /* enum spelling */
    bool has_errors;    /* so a declaration may have been lost */

    enum place place;
    struct decl *place_owner; /* the declaration around the cursor; may be NULL */
    struct span cursor_word;
};

/* Reads syntax->text and syntax->cursor, and fills in the rest. `diagnostics` may be NULL. */
void sbk_parse_file(struct arena *arena, struct syntax *syntax, struct module *module,
                    diagnostic_vec *diagnostics);

/* A block, or a binding's NODE_EXTERN. A syntax error marks `function` as broken; its diagnostic is
 * allocated in `diagnostic_arena`. */
struct node *sbk_parse_body(struct arena *arena, struct syntax *syntax, struct decl *function,
                            struct arena *diagnostic_arena, diagnostic_vec *diagnostics);

size_t sbk_node_count(const struct node *first);
size_t sbk_decl_count(const struct decl *first);

#endif
