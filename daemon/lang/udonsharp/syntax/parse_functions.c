/* parse_functions.c: functions within a body: lambdas, local functions and queries. Udon compiles
 * none of them, so little is kept. */
#include "lang/udonsharp/syntax/parser.h"

static void parse_function_modifiers(struct us_parser *p, int static_version, const char *feature)
{
    while (at(p, TK_STATIC) || at(p, TK_UNSAFE) || at(p, TK_EXTERN) ||
           (word_at(p, 0, "async") && kind_at(p, 1) != TK_ARROW)) {
        struct us_token modifier = us_advance(p);
        if (modifier.kind == TK_STATIC)
            us_need_version(p, modifier.span, static_version, feature);
    }
}

/* [passing] [type] name */
static struct us_node *parse_lambda_parameter(struct us_parser *p)
{
    if (at(p, TK_REF) || at(p, TK_OUT) || at(p, TK_IN))
        us_advance(p);
    enum us_token_kind next = kind_at(p, 1);
    if (next != TK_COMMA && next != TK_CLOSE_PAREN && next != TK_ARROW)
        return us_parse_declaration(p);
    struct us_node *parameter = us_node_new(p, US_DECLARATION, here(p));
    parameter->variable.name = us_expect_name(p);
    return finish(p, parameter);
}

/* '(' [parameter {',' parameter}] ')' */
static const struct us_node *parse_lambda_parameters(struct us_parser *p)
{
    const struct us_node *first = NULL, **tail = &first;
    us_advance(p);
    for (bool has_more = !at(p, TK_CLOSE_PAREN); has_more; has_more = take(p, TK_COMMA))
        append(&tail, parse_lambda_parameter(p));
    us_expect_closing(p, TK_CLOSE_PAREN);
    return first;
}

/* modifiers ('delegate' [parameters] block | (name | parameters) '=>' (block | expression)) */
struct us_node *us_parse_lambda(struct us_parser *p)
{
    if (!us_enter(p))
        return us_missing(p, US_PROBLEM_TOO_DEEP, NULL);
    struct us_node *node = us_node_new(p, US_LAMBDA, here(p));
    parse_function_modifiers(p, 9, "a static lambda");
    node->lambda.arrow = peek(p, 0)->span;
    bool is_delegate = take(p, TK_DELEGATE);
    if (at(p, TK_OPEN_PAREN))
        node->lambda.parameters = parse_lambda_parameters(p);
    else if (!is_delegate)
        node->lambda.parameters = parse_lambda_parameter(p);
    if (!is_delegate) {
        node->lambda.arrow = peek(p, 0)->span;
        us_expect(p, TK_ARROW);
    }
    node->lambda.body =
        is_delegate || at(p, TK_OPEN_BRACE) ? us_parse_block(p) : us_parse_expression(p);
    us_leave(p);
    return finish(p, node);
}

/* modifiers type name [type-parameters] parameters constraints (block | '=>' expression ';') */
struct us_node *us_parse_local_function(struct us_parser *p)
{
    struct us_node *node = us_node_new(p, US_LOCAL_FUNCTION, here(p));
    struct us_decl *signature = us_decl_new(p, US_DECL_METHOD, NULL);
    parse_function_modifiers(p, 8, "a static local function");
    node->variable.type = us_parse_type(p, US_TYPE_ALONE);
    node->variable.name = us_expect_name(p);
    us_parse_type_parameters(p, signature);
    us_parse_parameters(p, signature);
    us_parse_constraints(p, signature);
    if (at(p, TK_OPEN_BRACE)) {
        node->variable.value = us_parse_block(p);
    } else {
        if (take(p, TK_ARROW))
            node->variable.value = us_parse_expression(p);
        us_expect_semicolon(p);
    }
    return finish(p, node);
}

/* [type] name 'in' expression */
static void parse_range_variable(struct us_parser *p)
{
    if (kind_at(p, 1) != TK_IN)
        us_parse_type(p, US_TYPE_ALONE);
    us_expect_name(p);
    us_expect(p, TK_IN);
    us_parse_expression(p);
}

static void parse_after(struct us_parser *p, const char *word)
{
    us_expect_word(p, word);
    us_parse_expression(p);
}

/* Returns false if no clause but the last one can start here. */
static bool parse_clause(struct us_parser *p)
{
    if (take_word(p, "from")) {
        parse_range_variable(p);
    } else if (take_word(p, "join")) {
        parse_range_variable(p);
        parse_after(p, "on");
        parse_after(p, "equals");
        if (take_word(p, "into"))
            us_expect_name(p);
    } else if (take_word(p, "let") || take_word(p, "where")) {
        us_parse_expression(p);
    } else if (take_word(p, "orderby")) {
        do {
            us_parse_expression(p);
            if (!take_word(p, "ascending"))
                take_word(p, "descending");
        } while (take(p, TK_COMMA));
    } else {
        return false;
    }
    return true;
}

/* {clause} ('select' expression | 'group' expression 'by' expression) ['into' name query] */
struct us_node *us_parse_query(struct us_parser *p)
{
    uint32_t start = here(p);
    p->open_queries++;
    do {
        while (parse_clause(p))
            continue;
        bool is_grouped = word_at(p, 0, "group");
        parse_after(p, is_grouped ? "group" : "select");
        if (is_grouped)
            parse_after(p, "by");
    } while (take_word(p, "into") && us_expect_name(p).text.len);
    p->open_queries--;
    return us_wrap(p, US_QUERY, start, NULL);
}
