/* tree.c: reading a tree. */
#include "lang/udonsharp/syntax/tree.h"

#include "lang/udonsharp/syntax/lexer.h"

const char *const us_operator_symbols[US_OPERATOR_COUNT] = {
    [US_OP_NONE] = "",
    [US_OP_ADD] = "+",
    [US_OP_SUBTRACT] = "-",
    [US_OP_MULTIPLY] = "*",
    [US_OP_DIVIDE] = "/",
    [US_OP_REMAINDER] = "%",
    [US_OP_AND] = "&",
    [US_OP_OR] = "|",
    [US_OP_XOR] = "^",
    [US_OP_SHIFT_LEFT] = "<<",
    [US_OP_SHIFT_RIGHT] = ">>",
    [US_OP_EQUAL] = "==",
    [US_OP_NOT_EQUAL] = "!=",
    [US_OP_LESS] = "<",
    [US_OP_LESS_EQUAL] = "<=",
    [US_OP_GREATER] = ">",
    [US_OP_GREATER_EQUAL] = ">=",
    [US_OP_AND_ALSO] = "&&",
    [US_OP_OR_ELSE] = "||",
    [US_OP_COALESCE] = "??",
    [US_OP_PLUS] = "+",
    [US_OP_NEGATE] = "-",
    [US_OP_NOT] = "!",
    [US_OP_COMPLEMENT] = "~",
    [US_OP_INCREMENT] = "++",
    [US_OP_DECREMENT] = "--",
    [US_OP_FROM_END] = "^",
    [US_OP_ADDRESS_OF] = "&",
    [US_OP_DEREFERENCE] = "*",
    [US_OP_TRUE] = "true",
    [US_OP_FALSE] = "false",
};

enum { CHILD_LIMIT = 4 };

/* clang-format off */
#define AT(field) offsetof(struct us_node, field)
#define OPERAND { AT(operand) }
#define ITEMS { AT(items) }
#define NAME { AT(name.target), AT(name.type_arguments) }
#define CALL { AT(call.target), AT(call.arguments), AT(call.initializer) }
#define UNARY { AT(unary.operand) }
#define BINARY { AT(binary.left), AT(binary.right) }
#define BRANCH { AT(branch.condition), AT(branch.then), AT(branch.otherwise) }
#define VARIABLE { AT(variable.type), AT(variable.value) }
#define LOOP { AT(loop.start), AT(loop.condition), AT(loop.steps), AT(loop.body) }

/* Where each kind has its children. A single child is a list of one. */
static const uint8_t child_offsets[US_NODE_KIND_COUNT][CHILD_LIMIT] = {
    [US_NAME] = NAME, [US_MEMBER] = NAME, [US_QUALIFIED] = NAME,
    [US_ARRAY_TYPE] = { AT(array_type.element) },
    [US_NULLABLE_TYPE] = OPERAND, [US_POINTER_TYPE] = OPERAND, [US_REF_TYPE] = OPERAND,
    [US_TUPLE_TYPE] = ITEMS, [US_INTERPOLATED] = ITEMS, [US_INITIALIZER] = ITEMS,
    [US_DEFAULT] = OPERAND, [US_TYPEOF] = OPERAND, [US_SIZEOF] = OPERAND,
    [US_HOLE] = { AT(hole.value), AT(hole.alignment) },
    [US_PARENTHESES] = OPERAND, [US_NULL_FORGIVING] = OPERAND,
    [US_CALL] = CALL, [US_INDEX] = CALL, [US_NEW] = CALL, [US_ATTRIBUTE] = CALL,
    [US_ARGUMENT] = { AT(argument.value) },
    [US_DECLARATION] = VARIABLE, [US_VARIABLE] = VARIABLE, [US_LOCAL_FUNCTION] = VARIABLE,
    [US_NEW_ARRAY] = { AT(new_array.type), AT(new_array.sizes), AT(new_array.initializer) },
    [US_CAST] = { AT(cast.type), AT(cast.operand) },
    [US_UNARY] = UNARY, [US_POSTFIX] = UNARY, [US_CONDITIONAL_ACCESS] = UNARY,
    [US_SWITCH_EXPRESSION] = UNARY, [US_WITH] = UNARY,
    [US_LAMBDA] = { AT(lambda.parameters), AT(lambda.body) },
    [US_BINARY] = BINARY, [US_ASSIGN] = BINARY, [US_IS] = BINARY, [US_AS] = BINARY,
    [US_RANGE] = BINARY, [US_CONDITIONAL] = BRANCH, [US_IF] = BRANCH,
    [US_TUPLE] = ITEMS, [US_PATTERN] = ITEMS, [US_BLOCK] = ITEMS, [US_TRY] = ITEMS,
    [US_NEW_ANONYMOUS] = OPERAND, [US_AWAIT] = OPERAND, [US_THROW_EXPRESSION] = OPERAND,
    [US_REF_EXPRESSION] = OPERAND, [US_CHECKED] = OPERAND, [US_EXPRESSION] = OPERAND,
    [US_RETURN] = OPERAND, [US_THROW] = OPERAND, [US_YIELD] = OPERAND, [US_LABELED] = OPERAND,
    [US_LOCALS] = { AT(locals.type), AT(locals.variables) },
    [US_WHILE] = LOOP, [US_FOR] = LOOP, [US_DO] = { AT(loop.body), AT(loop.condition) },
    [US_FOREACH] = { AT(each.variable), AT(each.collection), AT(each.body) },
    [US_SWITCH] = { AT(choice.value), AT(choice.sections) },
    [US_SECTION] = { AT(section.labels), AT(section.statements) },
    [US_CASE] = { AT(label.value), AT(label.when) },
    [US_GUARDED] = { AT(guarded.head), AT(guarded.body) },
};
/* clang-format on */

void us_visit_children(const struct us_node *node,
                       void (*visit)(void *context, const struct us_node *child), void *context)
{
    const uint8_t *offsets = child_offsets[node->kind];
    for (size_t i = 0; i < CHILD_LIMIT && offsets[i]; i++) {
        us_node_foreach(child, *(const struct us_node *const *)((const char *)node + offsets[i]))
            visit(context, child);
    }
}

struct span us_first_word(const struct us_tree *tree, const struct us_node *node)
{
    uint32_t end = us_name_end(tree->text.ptr, node->span.start, node->span.end);
    return end > node->span.start ? (struct span){ node->span.start, end } : node->span;
}

static uint32_t line_start(struct str text, uint32_t at)
{
    while (at && !ascii_ends_line(text.ptr[at - 1]))
        at--;
    return at;
}

struct str us_documentation(const struct us_tree *tree, const struct us_decl *decl)
{
    struct str text = tree->text;
    uint32_t end = line_start(text, decl->span.start), start = end;
    if (str_trim(str_slice(text, end, decl->span.start)).len)
        return (struct str){ 0 };
    while (start) {
        bool is_crlf = start > 1 && text.ptr[start - 2] == '\r' && text.ptr[start - 1] == '\n';
        uint32_t above = line_start(text, start - 1 - is_crlf);
        if (!str_starts_with(str_trim(str_slice(text, above, start)), STR("///")))
            break;
        start = above;
    }
    return str_slice(text, start, end);
}

size_t us_node_count(const struct us_node *first)
{
    size_t count = 0;
    us_node_foreach(node, first)
        count++;
    return count;
}

size_t us_decl_count(const struct us_decl *first)
{
    size_t count = 0;
    us_decl_foreach(decl, first)
        count++;
    return count;
}
