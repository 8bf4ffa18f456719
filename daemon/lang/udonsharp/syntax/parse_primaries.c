/* parse_primaries.c: operands, and the calls, members and elements that follow them. */
#include "lang/udonsharp/syntax/parser.h"

/* [name ':'] ['ref' | 'out' | 'in'] (type name | expression) */
static struct us_node *parse_argument(struct us_parser *p, bool is_in_tuple)
{
    struct us_node *node = us_node_new(p, US_ARGUMENT, here(p));
    if (at(p, TK_NAME) && kind_at(p, 1) == TK_COLON) {
        node->argument.name = us_expect_name(p);
        us_advance(p);
    }
    node->argument.passing = take(p, TK_REF)   ? PASSING_REF
                             : take(p, TK_OUT) ? PASSING_OUT
                             : take(p, TK_IN)  ? PASSING_IN
                                               : PASSING_VALUE;
    bool may_declare = is_in_tuple || node->argument.passing == PASSING_OUT;
    node->argument.value =
        may_declare && us_at_declaration(p) ? us_parse_declaration(p) : us_parse_expression(p);
    return finish(p, node);
}

/* '(' [argument {',' argument}] ')', or the same in square brackets */
void us_parse_arguments(struct us_parser *p, struct us_node *call)
{
    struct us_token open = us_advance(p);
    enum us_token_kind close = open.kind + 1;
    const struct us_node **tail = &call->call.arguments;
    if (!at(p, TK_CLOSE_PAREN) || close != TK_CLOSE_PAREN) {
        do
            append(&tail, parse_argument(p, false));
        while (take(p, TK_COMMA));
    }
    us_expect_closing(p, close);
    call->call.brackets = (struct span){ open.span.start, p->tokens.taken_end };
}

/* '(' expression ')' | '(' argument ',' argument {',' argument} ')' */
static struct us_node *parse_parentheses(struct us_parser *p)
{
    struct us_node *node = us_node_new(p, US_TUPLE, us_advance(p).span.start);
    const struct us_node **tail = &node->items;
    do
        append(&tail, parse_argument(p, true));
    while (take(p, TK_COMMA));

    const struct us_node *first = node->items;
    if (!first->next) {
        if (first->argument.name.text.len || first->argument.value->kind == US_DECLARATION)
            us_expect(p, TK_COMMA);
        node->kind = US_PARENTHESES;
        node->operand = first->argument.value;
    }
    us_expect_closing(p, TK_CLOSE_PAREN);
    return finish(p, node);
}

/* keyword '(' (type | expression) ')' */
static struct us_node *parse_keyword_call(struct us_parser *p, enum us_node_kind kind)
{
    struct us_node *node = us_node_new(p, kind, us_advance(p).span.start);
    if (kind == US_DEFAULT && !at(p, TK_OPEN_PAREN))
        return finish(p, node);
    us_expect(p, TK_OPEN_PAREN);
    node->operand = kind == US_CHECKED ? us_parse_expression(p) : us_parse_type(p, US_TYPE_ALONE);
    us_expect_closing(p, TK_CLOSE_PAREN);
    return finish(p, node);
}

static struct us_node *parse_word(struct us_parser *p)
{
    if (us_at_query(p))
        return us_parse_query(p);
    if (!us_at_deconstruction(p))
        return us_parse_name(p, NULL, false);
    uint32_t start = us_advance(p).span.start;
    struct us_node *tuple = us_parse_designation(p);
    tuple->span.start = start;
    return tuple;
}

/* A keyword such as `int` is an operand only before one of its members. */
static struct us_node *parse_predefined(struct us_parser *p)
{
    if (kind_at(p, 1) != TK_DOT)
        return us_missing(p, US_PROBLEM_EXPECTED_EXPRESSION, "an expression");
    return us_parse_type(p, US_TYPE_IN_EXPRESSION);
}

static struct us_node *parse_keyword(struct us_parser *p, enum us_node_kind kind)
{
    uint32_t start = us_advance(p).span.start;
    bool has_operand = kind == US_THROW_EXPRESSION || kind == US_REF_EXPRESSION;
    return us_wrap(p, kind, start, has_operand ? us_parse_binary(p, US_BINDS_COALESCE) : NULL);
}

static struct us_node *parse_primary(struct us_parser *p)
{
    switch (kind_at(p, 0)) {
    case TK_NAME:
        return parse_word(p);
    case TK_NUMBER:
    case TK_STRING:
    case TK_CHARACTER:
    case TK_BOOLEAN:
        return us_parse_literal(p);
    case TK_OPEN_PAREN:
        return parse_parentheses(p);
    case TK_PREDEFINED:
        return parse_predefined(p);
    case TK_NEW:
    case TK_STACKALLOC:
        return us_parse_new(p);
    case TK_DELEGATE:
        return us_parse_lambda(p);
    case TK_NULL:
        return parse_keyword(p, US_NULL);
    case TK_THIS:
        return parse_keyword(p, US_THIS);
    case TK_BASE:
        return parse_keyword(p, US_BASE);
    case TK_THROW:
        return parse_keyword(p, US_THROW_EXPRESSION);
    case TK_REF:
        return parse_keyword(p, US_REF_EXPRESSION);
    case TK_DEFAULT:
        return parse_keyword_call(p, US_DEFAULT);
    case TK_TYPEOF:
        return parse_keyword_call(p, US_TYPEOF);
    case TK_SIZEOF:
        return parse_keyword_call(p, US_SIZEOF);
    case TK_CHECKED:
        return parse_keyword_call(p, US_CHECKED);
    default:
        return us_missing(p, US_PROBLEM_EXPECTED_EXPRESSION, "an expression");
    }
}

static struct us_node *parse_mark(struct us_parser *p, enum us_node_kind kind,
                                  const struct us_node *operand)
{
    struct us_node *node = us_node_new(p, kind, operand->span.start);
    struct us_token token = us_advance(p);
    node->unary.operand = operand;
    node->unary.op = token.detail;
    node->unary.op_span = token.span;
    return finish(p, node);
}

/* NULL if nothing follows the operand. */
static struct us_node *parse_suffix(struct us_parser *p, struct us_node *operand)
{
    switch (kind_at(p, 0)) {
    case TK_DOT:
    case TK_POINTER_ARROW:
        return us_parse_name(p, operand, false);
    case TK_COLONS:
        return operand->kind == US_NAME ? us_parse_name(p, operand, false) : NULL;
    case TK_OPEN_PAREN:
    case TK_OPEN_BRACKET: {
        struct us_node *call =
            us_node_new(p, at(p, TK_OPEN_PAREN) ? US_CALL : US_INDEX, operand->span.start);
        call->call.target = operand;
        us_parse_arguments(p, call);
        return finish(p, call);
    }
    case TK_STEP:
        return parse_mark(p, US_POSTFIX, operand);
    case TK_BANG:
        us_need_version(p, us_advance(p).span, 8, "'!' after a value");
        return us_wrap(p, US_NULL_FORGIVING, operand->span.start, operand);
    case TK_QUESTION:
        if (kind_at(p, 1) != TK_DOT && kind_at(p, 1) != TK_OPEN_BRACKET)
            return NULL;
        return parse_mark(p, US_CONDITIONAL_ACCESS, operand);
    default:
        return NULL;
    }
}

struct us_node *us_parse_postfix(struct us_parser *p)
{
    struct us_node *node = parse_primary(p), *conditional = NULL;
    for (struct us_node *longer; node->kind != US_ERROR && (longer = parse_suffix(p, node));) {
        node = longer;
        if (!conditional && node->kind == US_CONDITIONAL_ACCESS)
            conditional = node;
        us_chain_link(p);
    }
    return conditional ? finish(p, conditional) : node;
}
