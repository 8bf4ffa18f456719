/* parse_statements.c: statements. */
#include "lang/udonsharp/syntax/parser.h"

static struct us_node *parse_statement(struct us_parser *p);

static struct us_node *start_statement(struct us_parser *p, enum us_node_kind kind)
{
    return us_node_new(p, kind, us_advance(p).span.start);
}

/* The body of an `if` or a loop. */
static struct us_node *parse_embedded(struct us_parser *p)
{
    struct us_node *body = parse_statement(p);
    if (!(body->flags & US_IS_BROKEN) &&
        (body->kind == US_LOCALS || body->kind == US_LOCAL_FUNCTION || body->kind == US_LABELED))
        us_report(p, (struct us_problem){ US_PROBLEM_EMBEDDED_DECLARATION, body->span,
                                          STR("a declaration here needs braces around it") });
    return body;
}

/* '(' expression ')' */
static struct us_node *parse_condition(struct us_parser *p)
{
    us_expect(p, TK_OPEN_PAREN);
    struct us_node *condition = us_parse_expression(p);
    us_expect_closing(p, TK_CLOSE_PAREN);
    return condition;
}

/* type name ['=' value] {',' name ['=' value]} */
static struct us_node *parse_locals(struct us_parser *p, uint32_t start, unsigned flags)
{
    struct us_node *node = us_node_new(p, US_LOCALS, start);
    const struct us_node **tail = &node->locals.variables;
    node->flags = (uint8_t)flags;
    node->locals.type = us_parse_type(p, US_TYPE_ALONE);
    do {
        struct us_name name = us_expect_name(p);
        struct us_node *variable = us_node_new(p, US_VARIABLE, name.span.start);
        variable->variable.name = name;
        if (take(p, TK_ASSIGN))
            variable->variable.value = us_parse_value(p);
        append(&tail, finish(p, variable));
    } while (take(p, TK_COMMA));
    return finish(p, node);
}

static struct us_node *end_statement(struct us_parser *p, struct us_node *node)
{
    us_expect_semicolon(p);
    return finish(p, node);
}

static bool at_label(struct us_parser *p)
{
    return at(p, TK_CASE) || (at(p, TK_DEFAULT) && kind_at(p, 1) == TK_COLON);
}

static const struct us_node *parse_statements(struct us_parser *p, bool is_section)
{
    const struct us_node *first = NULL, **tail = &first;
    while (!at(p, TK_CLOSE_BRACE) && !at(p, TK_END) && !us_starts_member(p) &&
           !(is_section && at_label(p))) {
        uint32_t before = here(p);
        append(&tail, parse_statement(p));
        if (here(p) == before) {
            us_advance(p);
            p->error_offset = here(p);
        }
    }
    return first;
}

/* '{' {statement} '}' */
struct us_node *us_parse_block(struct us_parser *p)
{
    struct us_node *block = us_node_new(p, US_BLOCK, here(p));
    if (us_expect(p, TK_OPEN_BRACE)) {
        block->items = parse_statements(p, false);
        us_expect(p, TK_CLOSE_BRACE);
    }
    return finish(p, block);
}

/* 'if' condition statement ['else' statement]; a run of `else if` is a loop, not nesting */
static struct us_node *parse_if(struct us_parser *p)
{
    unsigned outer = us_chain_begin(p);
    struct us_node *first = start_statement(p, US_IF), *last = first;
    for (;;) {
        last->branch.condition = parse_condition(p);
        last->branch.then = parse_embedded(p);
        if (!take(p, TK_ELSE))
            break;
        if (!at(p, TK_IF)) {
            last->branch.otherwise = parse_embedded(p);
            break;
        }
        struct us_node *next = start_statement(p, US_IF);
        last->branch.otherwise = next;
        last = next;
        us_chain_link(p);
    }
    for (struct us_node *link = first; link != last;
         link = (struct us_node *)link->branch.otherwise)
        finish(p, link);
    finish(p, last);
    us_chain_end(p, outer);
    return first;
}

/* 'while' condition statement */
static struct us_node *parse_while(struct us_parser *p)
{
    struct us_node *node = start_statement(p, US_WHILE);
    node->loop.condition = parse_condition(p);
    node->loop.body = parse_embedded(p);
    return finish(p, node);
}

/* 'do' statement 'while' condition ';' */
static struct us_node *parse_do(struct us_parser *p)
{
    struct us_node *node = start_statement(p, US_DO);
    node->loop.body = parse_embedded(p);
    node->loop.condition = us_expect(p, TK_WHILE) ? parse_condition(p)
                                                  : us_missing(p, US_PROBLEM_EXPECTED_TOKEN, NULL);
    return end_statement(p, node);
}

static const struct us_node *parse_expressions(struct us_parser *p, enum us_token_kind end)
{
    const struct us_node *first = NULL, **tail = &first;
    for (bool has_more = !at(p, end); has_more; has_more = take(p, TK_COMMA))
        append(&tail, us_parse_expression(p));
    return first;
}

/* 'for' '(' [locals | expressions] ';' [expression] ';' [expressions] ')' statement */
static struct us_node *parse_for(struct us_parser *p)
{
    struct us_node *node = start_statement(p, US_FOR);
    us_expect(p, TK_OPEN_PAREN);
    node->loop.start =
        us_at_locals(p) ? parse_locals(p, here(p), 0) : parse_expressions(p, TK_SEMICOLON);
    if (us_expect(p, TK_SEMICOLON) && !at(p, TK_SEMICOLON))
        node->loop.condition = us_parse_expression(p);
    if (us_expect(p, TK_SEMICOLON))
        node->loop.steps = parse_expressions(p, TK_CLOSE_PAREN);
    us_expect_closing(p, TK_CLOSE_PAREN);
    node->loop.body = parse_embedded(p);
    return finish(p, node);
}

/* 'foreach' '(' (type name | tuple) 'in' expression ')' statement */
static struct us_node *parse_foreach(struct us_parser *p)
{
    struct us_node *node = start_statement(p, US_FOREACH);
    us_expect(p, TK_OPEN_PAREN);
    size_t tuple_end = at(p, TK_OPEN_PAREN) ? us_scan_group(p, 0) : 0;
    bool is_tuple = us_at_deconstruction(p) || (tuple_end && kind_at(p, tuple_end) == TK_IN);
    node->each.variable = is_tuple ? us_parse_postfix(p) : us_parse_declaration(p);
    us_expect(p, TK_IN);
    node->each.collection = us_parse_expression(p);
    us_expect_closing(p, TK_CLOSE_PAREN);
    node->each.body = parse_embedded(p);
    return finish(p, node);
}

/* 'case' pattern ['when' expression] ':' | 'default' ':' */
static struct us_node *parse_label(struct us_parser *p)
{
    bool is_default = at(p, TK_DEFAULT);
    struct us_node *label = start_statement(p, US_CASE);
    if (!is_default)
        label->label.value = us_parse_pattern(p, US_BINDS_COALESCE);
    if (take_word(p, "when"))
        label->label.when = us_parse_expression(p);
    us_expect_closing(p, TK_COLON);
    return finish(p, label);
}

/* 'switch' parentheses '{' {label {label} {statement}} '}' */
static struct us_node *parse_switch(struct us_parser *p)
{
    struct us_node *node = start_statement(p, US_SWITCH);
    const struct us_node *value = at(p, TK_OPEN_PAREN) ? us_parse_postfix(p) : parse_condition(p);
    node->choice.value = value->kind == US_PARENTHESES ? value->operand : value;
    if (!us_expect(p, TK_OPEN_BRACE))
        return finish(p, node);

    const struct us_node **sections = &node->choice.sections;
    while (!at(p, TK_CLOSE_BRACE) && !at(p, TK_END) && !us_starts_member(p)) {
        struct us_node *section = us_node_new(p, US_SECTION, here(p));
        const struct us_node **labels = &section->section.labels;
        if (!at_label(p))
            us_fail_expecting(p, US_PROBLEM_EXPECTED_TOKEN, "'case' or 'default'");
        while (at_label(p))
            append(&labels, parse_label(p));
        section->section.statements = parse_statements(p, true);
        append(&sections, finish(p, section));
    }
    us_expect(p, TK_CLOSE_BRACE);
    return finish(p, node);
}

/* keyword [expression] ';' */
static struct us_node *parse_exit(struct us_parser *p, enum us_node_kind kind)
{
    struct us_node *node = start_statement(p, kind);
    if (kind == US_YIELD && us_advance(p).kind == TK_BREAK)
        return end_statement(p, node);
    if (kind != US_BREAK && kind != US_CONTINUE && (kind == US_YIELD || !at(p, TK_SEMICOLON)))
        node->operand = us_parse_expression(p);
    return end_statement(p, node);
}

/* 'goto' (name | 'case' expression | 'default') ';' */
static struct us_node *parse_goto(struct us_parser *p)
{
    struct us_node *node = start_statement(p, US_GOTO);
    if (take(p, TK_CASE))
        us_parse_expression(p);
    else if (!take(p, TK_DEFAULT))
        us_expect_name(p);
    return end_statement(p, node);
}

/* 'catch' ['(' type [name] ')'] ['when' condition] block */
static struct us_node *parse_catch(struct us_parser *p)
{
    struct us_node *node = start_statement(p, US_GUARDED);
    if (take(p, TK_OPEN_PAREN)) {
        if (us_at_declaration(p))
            node->guarded.head = us_parse_declaration(p);
        else
            us_parse_type(p, US_TYPE_ALONE);
        us_expect_closing(p, TK_CLOSE_PAREN);
    }
    if (take_word(p, "when"))
        parse_condition(p);
    node->guarded.body = us_parse_block(p);
    return finish(p, node);
}

/* 'try' block {catch} ['finally' block] */
static struct us_node *parse_try(struct us_parser *p)
{
    struct us_node *node = start_statement(p, US_TRY);
    const struct us_node **tail = &node->items;
    append(&tail, us_parse_block(p));
    while (at(p, TK_CATCH))
        append(&tail, parse_catch(p));
    if (take(p, TK_FINALLY))
        append(&tail, us_parse_block(p));
    if (!node->items->next)
        us_fail_expecting(p, US_PROBLEM_EXPECTED_TOKEN, "'catch' or 'finally'");
    return finish(p, node);
}

/* keyword ['(' (locals | expression) ')'] statement */
static struct us_node *parse_guarded(struct us_parser *p)
{
    struct us_node *node = start_statement(p, US_GUARDED);
    if (!at(p, TK_OPEN_BRACE) && us_expect(p, TK_OPEN_PAREN)) {
        node->guarded.head = us_at_locals(p) ? parse_locals(p, here(p), 0) : us_parse_expression(p);
        us_expect_closing(p, TK_CLOSE_PAREN);
    }
    node->guarded.body = parse_embedded(p);
    return finish(p, node);
}

static struct us_node *parse_using(struct us_parser *p)
{
    if (kind_at(p, 1) == TK_OPEN_PAREN)
        return parse_guarded(p);
    struct span keyword = us_advance(p).span;
    us_need_version(p, keyword, 8, "'using' before a declaration");
    return end_statement(p, parse_locals(p, keyword.start, US_IS_USING));
}

/* What starts with no keyword of its own. */
static struct us_node *parse_plain(struct us_parser *p)
{
    uint32_t start = here(p);
    if (at(p, TK_NAME) && kind_at(p, 1) == TK_COLON) {
        us_advance(p);
        us_advance(p);
        return us_wrap(p, US_LABELED, start, parse_statement(p));
    }
    if (word_at(p, 0, "yield") && (kind_at(p, 1) == TK_RETURN || kind_at(p, 1) == TK_BREAK))
        return parse_exit(p, US_YIELD);
    if (word_at(p, 0, "await") && (kind_at(p, 1) == TK_FOREACH || kind_at(p, 1) == TK_USING)) {
        us_need_version(p, us_advance(p).span, 8, "'await' before a statement");
        return at(p, TK_USING) ? parse_using(p) : parse_foreach(p);
    }
    if (at(p, TK_OPEN_BRACKET))
        us_parse_attributes(p);
    if (us_at_local_function(p))
        return us_parse_local_function(p);
    if (here(p) != start)
        us_report(p, (struct us_problem){ US_PROBLEM_EXPECTED_EXPRESSION,
                                          { start, p->tokens.taken_end },
                                          STR("an attribute cannot stand inside a method") });
    if (us_at_locals(p))
        return end_statement(p, parse_locals(p, start, 0));
    return end_statement(p, us_wrap(p, US_EXPRESSION, start, us_parse_expression(p)));
}

static struct us_node *parse_by_keyword(struct us_parser *p)
{
    switch (kind_at(p, 0)) {
    case TK_OPEN_BRACE:
        return us_parse_block(p);
    case TK_SEMICOLON:
        return finish(p, start_statement(p, US_EMPTY));
    case TK_CONST:
        return end_statement(p, parse_locals(p, us_advance(p).span.start, US_IS_CONST));
    case TK_IF:
        return parse_if(p);
    case TK_WHILE:
        return parse_while(p);
    case TK_DO:
        return parse_do(p);
    case TK_FOR:
        return parse_for(p);
    case TK_FOREACH:
        return parse_foreach(p);
    case TK_SWITCH:
        return parse_switch(p);
    case TK_BREAK:
        return parse_exit(p, US_BREAK);
    case TK_CONTINUE:
        return parse_exit(p, US_CONTINUE);
    case TK_RETURN:
        return parse_exit(p, US_RETURN);
    case TK_THROW:
        return parse_exit(p, US_THROW);
    case TK_GOTO:
        return parse_goto(p);
    case TK_TRY:
        return parse_try(p);
    case TK_USING:
        return parse_using(p);
    case TK_LOCK:
    case TK_FIXED:
        return parse_guarded(p);
    case TK_CHECKED:
    case TK_UNSAFE:
        return kind_at(p, 1) == TK_OPEN_BRACE ? parse_guarded(p) : parse_plain(p);
    default:
        return parse_plain(p);
    }
}

static struct us_node *parse_statement(struct us_parser *p)
{
    if (!us_enter(p))
        return us_missing(p, US_PROBLEM_TOO_DEEP, NULL);
    bool was_recovering = p->is_recovering;
    p->is_recovering = false;
    struct us_node *statement = parse_by_keyword(p);
    if (p->is_recovering)
        statement->flags |= US_IS_BROKEN;
    p->is_recovering = was_recovering;
    us_leave(p);
    return statement;
}
