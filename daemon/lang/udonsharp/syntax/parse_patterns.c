/* parse_patterns.c: patterns. Udon compiles none, so only the variables they declare are kept. */
#include "lang/udonsharp/syntax/parser.h"

struct pattern {
    enum us_precedence constant; /* how loosely a constant's operators may bind */
    const struct us_node *variables, **tail;
    bool is_compound; /* more than one constant or type */
};

static struct us_node *parse_alternatives(struct us_parser *p, struct pattern *pattern);

/* name | '(' designation {',' designation} ')' */
struct us_node *us_parse_designation(struct us_parser *p)
{
    if (!us_enter(p))
        return us_missing(p, US_PROBLEM_TOO_DEEP, NULL);
    struct us_node *node = us_node_new(p, US_DECLARATION, here(p));
    if (take(p, TK_OPEN_PAREN)) {
        node->kind = US_TUPLE;
        const struct us_node **tail = &node->items;
        do {
            struct us_node *item = us_node_new(p, US_ARGUMENT, here(p));
            item->argument.value = us_parse_designation(p);
            append(&tail, finish(p, item));
        } while (take(p, TK_COMMA));
        us_expect_closing(p, TK_CLOSE_PAREN);
    } else {
        node->variable.name = us_expect_name(p);
    }
    us_leave(p);
    return finish(p, node);
}

/* '(' [item {',' item}] ')', or the same in braces, where an item is [name ':'] pattern */
static size_t parse_parts(struct us_parser *p, struct pattern *pattern)
{
    enum us_token_kind close = us_advance(p).kind + 1;
    enum us_precedence outer = pattern->constant;
    pattern->constant = US_BINDS_COALESCE;
    size_t count = 0;
    for (; !at(p, close) && (!count || take(p, TK_COMMA)) && !at(p, close); count++) {
        if (at(p, TK_NAME) && kind_at(p, 1) == TK_COLON) {
            us_advance(p);
            us_advance(p);
        }
        parse_alternatives(p, pattern);
    }
    pattern->constant = outer;
    us_expect_closing(p, close);
    return count;
}

/* After the type, if any: [positions] [properties] [name] */
static void parse_shape(struct us_parser *p, struct pattern *pattern, const struct us_node *type)
{
    pattern->is_compound = true;
    if (at(p, TK_OPEN_PAREN) || at(p, TK_OPEN_BRACE))
        us_need_version(p, peek(p, 0)->span, 8, "this pattern");
    if (at(p, TK_OPEN_PAREN))
        parse_parts(p, pattern);
    if (at(p, TK_OPEN_BRACE))
        parse_parts(p, pattern);
    if (us_is_variable_name(p, 0)) {
        struct us_node *variable =
            us_node_new(p, US_DECLARATION, type ? type->span.start : here(p));
        variable->variable.type = type;
        variable->variable.name = us_expect_name(p);
        append(&pattern->tail, finish(p, variable));
    }
}

static bool starts_relation(enum us_token_kind kind)
{
    return kind >= TK_LESS && kind <= TK_GREATER_EQUAL;
}

/* Whether the parentheses ahead hold patterns, as opposed to a cast or a constant's operand. */
static bool at_parenthesized_pattern(struct us_parser *p)
{
    size_t end = us_at_cast(p) ? 0 : us_scan_group(p, 0);
    if (!end)
        return false;
    if (end == 2 || starts_relation(kind_at(p, 1)))
        return true;
    for (size_t i = 1; i < end; i++) {
        enum us_token_kind kind = kind_at(p, i), before = kind_at(p, i - 1);
        if (kind == TK_COMMA || kind == TK_OPEN_BRACE || word_at(p, i, "not") ||
            word_at(p, i, "and") || word_at(p, i, "or") ||
            (kind == TK_NAME && (before == TK_NAME || before == TK_PREDEFINED)))
            return true;
    }
    return false;
}

/* Returns the type or constant, if that is all there is. */
static struct us_node *parse_simple(struct us_parser *p, struct pattern *pattern)
{
    if (starts_relation(kind_at(p, 0))) {
        pattern->is_compound = true;
        us_need_version(p, us_advance(p).span, 9, "a relational pattern");
        return us_parse_binary(p, US_BINDS_SHIFT);
    }
    if (at(p, TK_OPEN_BRACE) || (at(p, TK_OPEN_PAREN) && at_parenthesized_pattern(p))) {
        parse_shape(p, pattern, NULL);
        return NULL;
    }

    bool may_be_type = !at(p, TK_OPEN_PAREN) && !word_at(p, 0, "nameof");
    struct us_scanned type =
        may_be_type ? us_scan_type(p, 0, US_TYPE_IN_EXPRESSION) : (struct us_scanned){ 0 };
    enum us_token_kind next = kind_at(p, type.end);
    if (type.end &&
        (next == TK_OPEN_PAREN || next == TK_OPEN_BRACE || us_is_variable_name(p, type.end))) {
        parse_shape(p, pattern, us_parse_type(p, US_TYPE_IN_EXPRESSION));
        return NULL;
    }
    if (type.end && next != TK_DOT && (type.is_certain || kind_at(p, type.end - 1) == TK_GREATER))
        return us_parse_type(p, US_TYPE_IN_EXPRESSION);
    return us_parse_binary(p, pattern->constant);
}

static bool take_combinator(struct us_parser *p, struct pattern *pattern, const char *word)
{
    if (!word_at(p, 0, word) || !(us_starts_expression(p, 1) || starts_relation(kind_at(p, 1)) ||
                                  kind_at(p, 1) == TK_OPEN_BRACE))
        return false;
    pattern->is_compound = true;
    us_need_version(p, us_advance(p).span, 9, "a pattern with 'not', 'and' or 'or'");
    return true;
}

/* {'not'} simple {('and' | 'or') {'not'} simple} */
static struct us_node *parse_alternatives(struct us_parser *p, struct pattern *pattern)
{
    if (!us_enter(p))
        return us_missing(p, US_PROBLEM_TOO_DEEP, NULL);
    struct us_node *simple;
    do {
        while (take_combinator(p, pattern, "not"))
            continue;
        simple = parse_simple(p, pattern);
    } while (take_combinator(p, pattern, "and") || take_combinator(p, pattern, "or"));
    us_leave(p);
    return simple;
}

struct us_node *us_parse_pattern(struct us_parser *p, enum us_precedence constant)
{
    uint32_t start = here(p);
    struct pattern pattern = { constant, .tail = &pattern.variables };
    struct us_node *simple = parse_alternatives(p, &pattern);
    return simple && !pattern.is_compound ? simple
                                          : us_wrap(p, US_PATTERN, start, pattern.variables);
}

/* '{' {pattern ['when' binary] '=>' expression ','} '}' */
void us_parse_switch_arms(struct us_parser *p)
{
    us_advance(p);
    while (!at(p, TK_CLOSE_BRACE)) {
        us_parse_pattern(p, US_BINDS_COALESCE);
        if (take_word(p, "when"))
            us_parse_binary(p, US_BINDS_COALESCE);
        us_expect(p, TK_ARROW);
        us_parse_expression(p);
        if (!take(p, TK_COMMA))
            break;
    }
    us_expect_closing(p, TK_CLOSE_BRACE);
}
