/* parse_types.c: types, and the names that types and expressions share. */
#include "lang/udonsharp/syntax/parser.h"

/* '<' [type] {',' [type]} '>' */
static const struct us_node *parse_type_arguments(struct us_parser *p)
{
    const struct us_node *first = NULL, **tail = &first;
    us_advance(p);
    bool is_omitted = at(p, TK_COMMA) || at(p, TK_GREATER);
    do {
        append(&tail, is_omitted ? us_node_new(p, US_OMITTED_TYPE, here(p))
                                 : us_parse_type(p, US_TYPE_ALONE));
    } while (take(p, TK_COMMA));
    us_expect(p, TK_GREATER);
    return first;
}

/* name [type-arguments], alone or after the separator that follows `target` */
struct us_node *us_parse_name(struct us_parser *p, struct us_node *target, bool is_type)
{
    struct us_node *node = us_node_new(p, US_NAME, target ? target->span.start : here(p));
    if (target)
        node->kind = us_advance(p).kind == TK_COLONS ? US_QUALIFIED : US_MEMBER;
    node->name.target = target;
    node->name.name = us_expect_name(p);
    if (at(p, TK_LESS) && (is_type || us_at_type_arguments(p)))
        node->name.type_arguments = parse_type_arguments(p);
    return finish(p, node);
}

static struct us_node *parse_named_type(struct us_parser *p)
{
    struct us_node *type = us_parse_name(p, NULL, true);
    while (at(p, TK_DOT) || at(p, TK_COLONS)) {
        type = us_parse_name(p, type, true);
        us_chain_link(p);
    }
    return type;
}

/* '(' type [name] {',' type [name]} ')' */
static struct us_node *parse_tuple_type(struct us_parser *p)
{
    struct us_node *tuple = us_node_new(p, US_TUPLE_TYPE, us_advance(p).span.start);
    const struct us_node **tail = &tuple->items;
    do {
        append(&tail, us_parse_type(p, US_TYPE_ALONE));
        take(p, TK_NAME);
    } while (take(p, TK_COMMA));
    if (!tuple->items->next)
        us_expect(p, TK_COMMA);
    us_expect(p, TK_CLOSE_PAREN);
    return finish(p, tuple);
}

static struct us_node *parse_element_type(struct us_parser *p)
{
    uint32_t start = here(p);
    if (at(p, TK_NAME))
        return parse_named_type(p);
    if (at(p, TK_OPEN_PAREN))
        return parse_tuple_type(p);
    if (at(p, TK_PREDEFINED)) {
        struct us_node *type = us_node_new(p, US_PREDEFINED, start);
        type->predefined = us_advance(p).detail;
        return finish(p, type);
    }

    size_t length = at(p, TK_DELEGATE) ? us_scan_type(p, 0, US_TYPE_IN_EXPRESSION).end : 0;
    if (!length)
        return us_missing(p, US_PROBLEM_EXPECTED_TYPE, "a type");
    us_need_version(p, peek(p, 0)->span, 9, "a function pointer");
    while (length--)
        us_advance(p);
    return us_wrap(p, US_POINTER_TYPE, start, NULL);
}

/* {'[' {','} ']'}; the first brackets are the outermost array's */
struct us_node *us_parse_ranks(struct us_parser *p, struct us_node *element)
{
    const struct us_node *outermost = NULL, **link = &outermost;
    while (us_starts_rank(p, 0)) {
        struct us_node *array = us_node_new(p, US_ARRAY_TYPE, element->span.start);
        us_advance(p);
        for (array->array_type.rank = 1; take(p, TK_COMMA);)
            array->array_type.rank++;
        us_expect(p, TK_CLOSE_BRACKET);
        *link = finish(p, array);
        link = &array->array_type.element;
        us_chain_link(p);
    }
    *link = element;
    return finish(p, (struct us_node *)outermost);
}

/* ['ref' ['readonly']] element {'?' | '*' | ranks} */
struct us_node *us_parse_type(struct us_parser *p, enum us_type_place place)
{
    if (!us_enter(p))
        return us_missing(p, US_PROBLEM_TOO_DEEP, NULL);
    unsigned outer = us_chain_begin(p);
    uint32_t start = here(p);
    bool is_ref = take(p, TK_REF);
    if (is_ref)
        take(p, TK_READONLY);

    struct us_node *type = parse_element_type(p);
    while (type->kind != US_ERROR) {
        if (place != US_TYPE_AFTER_NEW && us_starts_rank(p, 0)) {
            type = us_parse_ranks(p, type);
        } else if (us_is_nullable_mark(p, 0, place) ||
                   (place != US_TYPE_IN_EXPRESSION && at(p, TK_STAR))) {
            bool is_pointer = us_advance(p).kind == TK_STAR;
            type =
                us_wrap(p, is_pointer ? US_POINTER_TYPE : US_NULLABLE_TYPE, type->span.start, type);
            us_chain_link(p);
        } else {
            break;
        }
    }
    us_chain_end(p, outer);
    us_leave(p);
    return is_ref ? us_wrap(p, US_REF_TYPE, start, type) : type;
}

/* type name */
struct us_node *us_parse_declaration(struct us_parser *p)
{
    struct us_node *node = us_node_new(p, US_DECLARATION, here(p));
    node->variable.type = us_parse_type(p, US_TYPE_ALONE);
    node->variable.name = us_expect_name(p);
    return finish(p, node);
}
