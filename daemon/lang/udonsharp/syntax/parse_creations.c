/* parse_creations.c: `new` in all its forms, and initializers. */
#include "lang/udonsharp/syntax/parser.h"

struct us_node *us_parse_value(struct us_parser *p)
{
    return at(p, TK_OPEN_BRACE) ? us_parse_initializer(p) : us_parse_expression(p);
}

/* (name | '[' arguments ']') '=' value | value */
static struct us_node *parse_item(struct us_parser *p)
{
    struct us_node *target;
    if (at(p, TK_OPEN_BRACKET)) {
        target = us_node_new(p, US_INDEX, here(p));
        target->call.target = us_node_new(p, US_ERROR, here(p));
        us_parse_arguments(p, target);
    } else if (at(p, TK_NAME) && kind_at(p, 1) == TK_ASSIGN) {
        target = us_parse_name(p, NULL, false);
    } else {
        return us_parse_value(p);
    }

    struct us_node *assignment = us_node_new(p, US_ASSIGN, target->span.start);
    assignment->binary.left = finish(p, target);
    assignment->binary.op_span = peek(p, 0)->span;
    us_expect(p, TK_ASSIGN);
    assignment->binary.right = us_parse_value(p);
    return finish(p, assignment);
}

/* '{' [item {',' item} [',']] '}' */
struct us_node *us_parse_initializer(struct us_parser *p)
{
    if (!us_enter(p))
        return us_missing(p, US_PROBLEM_TOO_DEEP, NULL);
    struct us_node *node = us_node_new(p, US_INITIALIZER, here(p));
    const struct us_node **tail = &node->items;
    us_expect(p, TK_OPEN_BRACE);
    while (!at(p, TK_CLOSE_BRACE)) {
        append(&tail, parse_item(p));
        if (take(p, TK_COMMA))
            continue;
        if (at(p, TK_CLOSE_BRACE) || !us_starts_expression(p, 0))
            break;
        us_expect(p, TK_COMMA);
        if (at(p, TK_PREDEFINED))
            break;
    }
    us_expect_closing(p, TK_CLOSE_BRACE);
    us_leave(p);
    return finish(p, node);
}

/* After the element type, if any: ('[' sizes ']' | rank) ranks [initializer] */
static void parse_array(struct us_parser *p, struct us_node *node, struct us_node *element)
{
    node->kind = US_NEW_ARRAY;
    struct us_node *type = us_node_new(p, US_ARRAY_TYPE, element ? element->span.start : here(p));
    const struct us_node **tail = &node->new_array.sizes;
    bool has_sizes = element && !us_starts_rank(p, 0);
    us_advance(p);
    do {
        type->array_type.rank++;
        if (has_sizes)
            append(&tail, us_parse_expression(p));
    } while (take(p, TK_COMMA));
    us_expect_closing(p, TK_CLOSE_BRACKET);

    if (element) {
        type->array_type.element = us_starts_rank(p, 0) ? us_parse_ranks(p, element) : element;
        node->new_array.type = finish(p, type);
    }
    if (at(p, TK_OPEN_BRACE) || !has_sizes)
        node->new_array.initializer = us_parse_initializer(p);
}

/* After the type, if any: arguments [initializer] | initializer */
static void parse_object(struct us_parser *p, struct us_node *node, const struct us_node *type)
{
    node->call.target = type;
    if (at(p, TK_OPEN_PAREN))
        us_parse_arguments(p, node);
    else if (!at(p, TK_OPEN_BRACE))
        us_expect(p, TK_OPEN_PAREN);
    if (at(p, TK_OPEN_BRACE))
        node->call.initializer = us_parse_initializer(p);
}

struct us_node *us_parse_new(struct us_parser *p)
{
    struct us_token keyword = us_advance(p);
    if (keyword.kind == TK_NEW && at(p, TK_OPEN_BRACE))
        return us_wrap(p, US_NEW_ANONYMOUS, keyword.span.start, us_parse_initializer(p));

    /* In `new (int, int)[2]` the parentheses are a type. */
    size_t tuple_end = at(p, TK_OPEN_PAREN) ? us_scan_group(p, 0) : 0;
    bool lacks_type =
        at(p, TK_OPEN_PAREN) && (!tuple_end || !us_scan_type(p, 0, US_TYPE_ALONE).end ||
                                 kind_at(p, tuple_end) != TK_OPEN_BRACKET);
    if (lacks_type)
        us_need_version(p, keyword.span, 9, "'new' without a type");

    struct us_node *node = us_node_new(p, US_NEW, keyword.span.start);
    struct us_node *type =
        lacks_type || at(p, TK_OPEN_BRACKET) ? NULL : us_parse_type(p, US_TYPE_AFTER_NEW);
    if (at(p, TK_OPEN_BRACKET))
        parse_array(p, node, type);
    else
        parse_object(p, node, type);
    if (keyword.kind == TK_STACKALLOC)
        node->kind = US_STACKALLOC;
    return finish(p, node);
}
