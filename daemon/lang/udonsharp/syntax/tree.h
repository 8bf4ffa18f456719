/* tree.h: a parsed C# file, in any state of repair.
 *
 * Parsing a file yields its declarations. Of a body or an initializer it finds only the extent;
 * that is parsed when someone needs it, into an arena of their choice. Nothing changes after it is
 * parsed, so any thread may read a tree or parse its bodies. Everything borrows from the text.
 *
 * A list is its first item, linked by `next`. A child that the grammar requires is never NULL: a
 * US_ERROR stands for a missing node, and an empty text for a missing name. No tree is deeper than
 * US_DEPTH_LIMIT, so a walk may recurse.
 */
#ifndef UDONSHARP_SYNTAX_TREE_H
#define UDONSHARP_SYNTAX_TREE_H

#include "lang/language.h"

enum {
    US_NESTING_LIMIT = 256, /* brackets, blocks, types and the like within one another */
    US_DEPTH_LIMIT = 2048,  /* those, and the links of chains: a + b + c, a.b().c, else if */
};

struct us_name {
    struct str text; /* without its @ */
    struct span span;
};

/* clang-format off */
enum us_operator {
    US_OP_NONE, /* of a plain assignment */
    US_OP_ADD, US_OP_SUBTRACT, US_OP_MULTIPLY, US_OP_DIVIDE, US_OP_REMAINDER,
    US_OP_AND, US_OP_OR, US_OP_XOR, US_OP_SHIFT_LEFT, US_OP_SHIFT_RIGHT,
    US_OP_EQUAL, US_OP_NOT_EQUAL, US_OP_LESS, US_OP_LESS_EQUAL, US_OP_GREATER, US_OP_GREATER_EQUAL,
    US_OP_AND_ALSO, US_OP_OR_ELSE, US_OP_COALESCE,
    US_OP_PLUS, US_OP_NEGATE, US_OP_NOT, US_OP_COMPLEMENT, US_OP_INCREMENT, US_OP_DECREMENT,
    US_OP_FROM_END, US_OP_ADDRESS_OF, US_OP_DEREFERENCE, US_OP_TRUE, US_OP_FALSE,
    US_OPERATOR_COUNT,
};
/* clang-format on */

extern const char *const us_operator_symbols[US_OPERATOR_COUNT];

/* Each comment names the member of the node's union that the kind uses. */
enum us_node_kind {
    US_ERROR, /* reported already */

    /* Names, which are types or expressions. */
    US_NAME,       /* name: x, var, List<T> */
    US_MEMBER,     /* name: target.x<T>, target->x */
    US_QUALIFIED,  /* name: target::x, where the target is a US_NAME such as `global` */
    US_PREDEFINED, /* predefined: int, string, void */

    /* Other types. */
    US_ARRAY_TYPE,    /* array_type: int[,][] is an array of rank 2 whose element is int[] */
    US_NULLABLE_TYPE, /* operand */
    US_POINTER_TYPE,  /* operand; NULL for a function pointer */
    US_REF_TYPE,      /* operand: of a ref local or result */
    US_TUPLE_TYPE,    /* items */
    US_OMITTED_TYPE,  /* in typeof(List<>) */

    /* Expressions. */
    US_LITERAL,        /* literal */
    US_NULL,           /* nothing */
    US_THIS,           /* nothing */
    US_BASE,           /* nothing */
    US_DEFAULT,        /* operand: the type, or NULL */
    US_TYPEOF,         /* operand */
    US_SIZEOF,         /* operand */
    US_INTERPOLATED,   /* items: a US_HOLE each; the text between them is not kept */
    US_HOLE,           /* hole */
    US_PARENTHESES,    /* operand */
    US_CALL,           /* call: nameof(x) too */
    US_INDEX,          /* call */
    US_ARGUMENT,       /* argument */
    US_DECLARATION,    /* variable: out int x, out var x */
    US_NEW,            /* call: the target is the type, or NULL for new() */
    US_NEW_ARRAY,      /* new_array */
    US_INITIALIZER,    /* items: { a, b }; an object's are assignments */
    US_CAST,           /* cast */
    US_UNARY,          /* unary */
    US_POSTFIX,        /* unary: x++, x-- */
    US_BINARY,         /* binary: &&, || and ?? too */
    US_ASSIGN,         /* binary: the operator of a compound one, else US_OP_NONE */
    US_CONDITIONAL,    /* branch */
    US_NULL_FORGIVING, /* operand: x! */

    /* Expressions that Udon does not compile. */
    US_CONDITIONAL_ACCESS, /* unary: operand?.x(), operand?[i]; what follows the ? is not kept */
    US_IS,                 /* binary: the right is a type, a constant or a US_PATTERN */
    US_AS,                 /* binary */
    US_SWITCH_EXPRESSION,  /* unary: the arms are not kept */
    US_WITH,               /* unary */
    US_RANGE,              /* binary: either side may be NULL */
    US_LAMBDA,             /* lambda: `delegate` too */
    US_QUERY,              /* nothing */
    US_TUPLE,              /* items: US_ARGUMENTs; also the (a, b) of var (a, b) in a foreach */
    US_NEW_ANONYMOUS,      /* operand: a US_INITIALIZER */
    US_STACKALLOC,         /* nothing */
    US_AWAIT,              /* operand */
    US_THROW_EXPRESSION,   /* operand */
    US_REF_EXPRESSION,     /* operand */
    US_CHECKED,            /* operand: unchecked(x) too */
    US_PATTERN,            /* items: a US_DECLARATION for each variable that it declares */

    /* Statements. */
    US_BLOCK,      /* items */
    US_EMPTY,      /* nothing */
    US_EXPRESSION, /* operand */
    US_LOCALS,     /* locals */
    US_VARIABLE,   /* variable: one of the locals, whose type is theirs */
    US_IF,         /* branch */
    US_WHILE,      /* loop */
    US_DO,         /* loop */
    US_FOR,        /* loop */
    US_FOREACH,    /* each */
    US_SWITCH,     /* choice */
    US_SECTION,    /* section */
    US_CASE,       /* label */
    US_BREAK,      /* nothing */
    US_CONTINUE,   /* nothing */
    US_RETURN,     /* operand, or NULL */

    /* Statements that Udon does not compile. Their keyword is us_first_word of the node. */
    US_THROW,          /* operand, or NULL */
    US_YIELD,          /* operand, or NULL */
    US_GOTO,           /* nothing */
    US_LABELED,        /* operand */
    US_TRY,            /* items: its block, a US_GUARDED for each catch, the block of finally */
    US_GUARDED,        /* guarded: lock, using, fixed, catch, checked, unchecked, unsafe */
    US_LOCAL_FUNCTION, /* variable: its name and result type; the value is its body */

    US_ATTRIBUTE, /* call */
    US_NODE_KIND_COUNT,
};

enum us_node_flag {
    US_IS_CONST = 1 << 0,    /* US_LOCALS */
    US_IS_USING = 1 << 1,    /* US_LOCALS: using var x = ... */
    US_IS_BROKEN = 1 << 2,   /* a statement with a syntax error of its own, not of one within it */
    US_IS_TARGETED = 1 << 3, /* US_ATTRIBUTE: [return: X], [field: X] */
};

struct us_literal {
    type_id type; /* a well-known one: TYPE_STRING, TYPE_BOOL, TYPE_CHAR, TYPE_I32, ... */
    union {
        uint64_t integer; /* a bool and a char too; never negative */
        double real;      /* a float is rounded to one; a decimal is the nearest double */
        struct str text;  /* a string's value, in UTF-8 */
    };
};

struct us_node {
    uint8_t kind;  /* enum us_node_kind */
    uint8_t flags; /* enum us_node_flag */
    uint32_t id;   /* within a body: below its node_count, for tables beside the tree */
    struct span span;
    const struct us_node *next;
    union {
        const struct us_node *operand;
        const struct us_node *items;
        struct us_literal literal;
        type_id predefined;
        struct {
            struct us_name name;
            const struct us_node *target, *type_arguments;
        } name;
        struct {
            const struct us_node *element;
            uint32_t rank;
        } array_type;
        struct {
            const struct us_node *value, *alignment; /* the second may be NULL */
        } hole;
        struct {
            const struct us_node *target, *arguments;
            const struct us_node *initializer; /* of US_NEW; or NULL */
            struct span brackets;              /* with both; empty if none are written */
        } call;
        struct {
            struct us_name name; /* empty unless it is named */
            const struct us_node *value;
            enum passing passing;
        } argument;
        struct {
            const struct us_node *type;        /* the whole US_ARRAY_TYPE; NULL for new[] */
            const struct us_node *sizes;       /* or NULL */
            const struct us_node *initializer; /* or NULL */
        } new_array;
        struct {
            const struct us_node *type, *operand;
        } cast;
        struct {
            const struct us_node *operand;
            struct span op_span;
            enum us_operator op;
        } unary;
        struct {
            const struct us_node *left, *right;
            struct span op_span;
            enum us_operator op;
        } binary;
        struct {
            const struct us_node *condition, *then, *otherwise; /* an `if` may lack the last */
        } branch;
        struct {
            const struct us_node *parameters; /* US_DECLARATIONs, which may lack their types */
            const struct us_node *body;       /* a US_BLOCK or an expression */
            struct span arrow;                /* or the word `delegate` */
        } lambda;
        struct {
            const struct us_node *type, *variables;
        } locals;
        struct {
            struct us_name name;
            const struct us_node *type;  /* NULL for a US_VARIABLE, and in var (a, b) */
            const struct us_node *value; /* or NULL; it may be a US_INITIALIZER */
        } variable;
        struct {
            const struct us_node *start;     /* a US_LOCALS, or expressions; or NULL */
            const struct us_node *condition; /* a `for` may lack it */
            const struct us_node *steps, *body;
        } loop;
        struct {
            const struct us_node *variable; /* a US_DECLARATION or a US_TUPLE */
            const struct us_node *collection, *body;
        } each;
        struct {
            const struct us_node *value, *sections;
        } choice;
        struct {
            const struct us_node *labels, *statements;
        } section;
        struct {
            const struct us_node *value; /* a constant or a US_PATTERN; NULL for `default` */
            const struct us_node *when;  /* or NULL */
        } label;
        struct {
            const struct us_node *head; /* a US_LOCALS, US_DECLARATION or expression; or NULL */
            const struct us_node *body;
        } guarded;
    };
};

enum us_decl_kind {
    US_DECL_NAMESPACE, /* namespace A.B is one named A whose only member is B */
    US_DECL_USING,     /* `type` is what it names; `name` its alias, if any; may be US_STATIC */
    US_DECL_CLASS,     /* a record too, with US_RECORD */
    US_DECL_STRUCT,
    US_DECL_INTERFACE,
    US_DECL_ENUM,
    US_DECL_DELEGATE,
    US_DECL_ENUM_MEMBER,
    US_DECL_FIELD, /* one for each name; `int a, b;` share their type and attributes */
    US_DECL_EVENT,
    US_DECL_PROPERTY, /* `=> value` is a getter without a name */
    US_DECL_INDEXER,  /* named `this` */
    US_DECL_GETTER,
    US_DECL_SETTER, /* `init`, `add` and `remove` too */
    US_DECL_METHOD,
    US_DECL_CONSTRUCTOR,
    US_DECL_DESTRUCTOR,
    US_DECL_OPERATOR,   /* named `operator`, with `op` */
    US_DECL_CONVERSION, /* named `operator`, with US_IMPLICIT or US_EXPLICIT */
    US_DECL_PARAMETER,
    US_DECL_TYPE_PARAMETER, /* `bases` are its constraints; US_IN and US_OUT its variance */
};

enum us_modifier {
    US_PUBLIC = 1 << 0,
    US_PRIVATE = 1 << 1,
    US_PROTECTED = 1 << 2,
    US_INTERNAL = 1 << 3,
    US_STATIC = 1 << 4,
    US_ABSTRACT = 1 << 5,
    US_VIRTUAL = 1 << 6,
    US_OVERRIDE = 1 << 7,
    US_SEALED = 1 << 8,
    US_READONLY = 1 << 9,
    US_CONST = 1 << 10,
    US_HIDES = 1 << 11, /* new */
    US_EXTERN = 1 << 12,
    US_UNSAFE = 1 << 13,
    US_VOLATILE = 1 << 14,
    US_FIXED = 1 << 15,
    US_ASYNC = 1 << 16,
    US_PARTIAL = 1 << 17,
    US_RECORD = 1 << 18,
    US_IMPLICIT = 1 << 19,
    US_EXPLICIT = 1 << 20,
    US_REF = 1 << 21,
    US_OUT = 1 << 22,
    US_IN = 1 << 23,
    US_PARAMS = 1 << 24,
    US_EXTENDS = 1 << 25,      /* `this` on a parameter */
    US_NEEDS_CLASS = 1 << 26,  /* where T : class */
    US_NEEDS_STRUCT = 1 << 27, /* `unmanaged` too */
    US_NEEDS_NEW = 1 << 28,
};

enum us_body_form {
    US_NO_BODY,
    US_BLOCK_BODY, /* { ... } */
    US_ARROW_BODY, /* => value */
    US_VALUE_BODY, /* = value: of a field, property, enum member or parameter */
};

struct us_decl {
    uint8_t kind;       /* enum us_decl_kind */
    uint8_t body_form;  /* enum us_body_form */
    uint8_t op;         /* enum us_operator */
    bool is_broken;     /* it has a syntax error outside its body and its members */
    uint32_t modifiers; /* enum us_modifier */
    struct span span;   /* with its attributes */
    struct span body;   /* for us_parse_body; of a type or namespace, its braces */
    struct us_name name;
    const struct us_decl *parent, *next;
    const struct us_node *attributes;
    const struct us_node *type;  /* its own, or its result's; NULL if it has none */
    const struct us_node *bases; /* an enum's underlying type; the I of `void I.M()` */
    const struct us_decl *type_parameters, *parameters;
    const struct us_decl *members; /* with a namespace's usings; a property's accessors */
};

enum us_problem_code {
#define CODE(name, ...) US_PROBLEM_##name,
#include "lang/udonsharp/syntax/diagnostics.def"
#undef CODE
    US_PROBLEM_CODE_COUNT,
};

struct us_problem {
    enum us_problem_code code;
    struct span span;
    struct str message;
    struct span fix_span; /* replacing it with `fix_text` mends the problem, unless that is empty */
    struct str fix_text;
};

typedef VEC(struct us_problem) us_problem_vec;

/* How a build reads its files. */
struct us_dialect {
    str_vec symbols;   /* for #if */
    bool has_csharp_9; /* or else 7.3, in which newer syntax is parsed and reported */
};

bool us_dialect_defines(const struct us_dialect *dialect, struct str symbol);

struct us_tree {
    struct str text;
    bool has_csharp_9;
    const struct us_decl *members; /* usings, namespaces and types */
    span_vec skipped;              /* in order: each directive, with the text that it turns off */
    uint32_t node_count;     /* of types and attributes, whose ids are apart from any body's */
    us_problem_vec problems; /* those outside bodies */
    bool is_broken;          /* a declaration may have been lost or misread */
};

struct us_body {
    const struct us_node *root; /* a US_BLOCK, an expression or a US_INITIALIZER */
    uint32_t node_count;
    us_problem_vec problems;
    bool is_broken; /* it has a syntax error, as opposed to syntax that is merely too new */
};

/* A NUL follows the text. */
struct us_tree us_parse_file(struct arena *arena, struct str text,
                             const struct us_dialect *dialect);

/* For a declaration with a `body_form`. */
struct us_body us_parse_body(struct arena *arena, const struct us_tree *tree,
                             const struct us_decl *decl);

/* The same for completion. The word that touches the offset is taken as a name, and between tokens
 * an empty name appears there, so unfinished code parses as it will once the name is typed. */
struct us_body us_parse_body_at(struct arena *arena, const struct us_tree *tree,
                                const struct us_decl *decl, uint32_t cursor);

/* Calls `visit` on each child, in the order of the text. */
void us_visit_children(const struct us_node *node,
                       void (*visit)(void *context, const struct us_node *child), void *context);

/* The keyword or name that a node starts with; all of the node if it starts with neither. */
struct span us_first_word(const struct us_tree *tree, const struct us_node *node);

/* The /// lines above a declaration, as they are written; or empty. */
struct str us_documentation(const struct us_tree *tree, const struct us_decl *decl);

bool us_is_keyword(struct str word); /* whether it is a name only after an @ */

/* What an item of a list of arguments passes. An array's sizes and items are no US_ARGUMENTs. */
static inline const struct us_node *us_argument_value(const struct us_node *item)
{
    return item->kind == US_ARGUMENT ? item->argument.value : item;
}

size_t us_node_count(const struct us_node *first);
size_t us_decl_count(const struct us_decl *first);

#define us_node_foreach(item, first)                                                               \
    for (const struct us_node *item = (first); item; item = item->next)
#define us_decl_foreach(item, first)                                                               \
    for (const struct us_decl *item = (first); item; item = item->next)

#endif
