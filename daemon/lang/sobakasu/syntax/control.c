/* control.c: `if`, loops, and `match` with its patterns. */
#include "lang/sobakasu/syntax/parser.h"

/* ---- Patterns ---- */

static void report_pattern(struct parser *p, struct span span)
{
    sbk_syntax_error(p, span, CODE_PATTERN_FORM,
                     "a pattern is '_', an unsigned integer, a string, a character, 'true', "
                     "'false', or a variant after its enum's name with plain names inside");
}

/* Passes over the rest of a pattern, or of one binder in it. */
static void skip_pattern(struct parser *p)
{
    for (int depth = 0; !at(p, TOKEN_END) && !at(p, TOKEN_FAT_ARROW); advance(p)) {
        depth += token_bracket_step(current(p));
        if (depth < 0 || p->lexer.token.is_cursor || p->lexer.token.starts_line ||
            (!depth && at(p, TOKEN_COMMA)))
            return;
    }
}

static struct node *parse_pattern_binder(struct parser *p)
{
    if (!token_is_name(current(p)) && !p->lexer.token.problem)
        report_pattern(p, p->lexer.token.span);
    struct node *node = sbk_parse_name_node(p, "a name");
    if (at(p, TOKEN_COLON) || at(p, TOKEN_COLONS) || at(p, TOKEN_DOT) ||
        token_bracket_step(current(p)) > 0)
        report_pattern(p, node->span);
    if (p->is_recovering)
        skip_pattern(p);
    return node;
}

/* "(" [LT(IDENT)] ")" | "{" [LT(IDENT)] "}" */
static struct node *parse_payload_pattern(struct parser *p, const struct node *path)
{
    bool is_record = at(p, TOKEN_OPEN_BRACE);
    enum token_kind closer = is_record ? TOKEN_CLOSE_BRACE : TOKEN_CLOSE_PAREN;
    struct node *node = new_node(p, is_record ? NODE_RECORD : NODE_CALL, path->span.start);
    *(is_record ? &node->record.type : &node->call.callee) = path;
    struct node_list binders = { is_record ? &node->record.fields : &node->call.arguments };
    advance(p);
    for (bool more = !at(p, closer); more; more = sbk_list_continues(p, closer))
        append_node(&binders, parse_pattern_binder(p));
    sbk_close_list(p, closer);
    return finish(p, node);
}

/* pattern = "_" | literal | path [payload]. The checker judges a variant without its enum. */
static struct node *parse_pattern(struct parser *p)
{
    struct node *node;
    if (token_is_name(current(p)) || (at(p, TOKEN_SELF_TYPE) && p->dialect != DIALECT_EARLIER)) {
        node = sbk_parse_path(p, "a pattern", PATH_OF_TYPE);
        if (at(p, TOKEN_OPEN_BRACE) || at(p, TOKEN_OPEN_PAREN))
            node = parse_payload_pattern(p, node);
    } else if (at(p, TOKEN_LITERAL) && !type_is_floating(p->lexer.token.literal)) {
        node = new_node(p, NODE_LITERAL, here(p));
        node->literal.type = p->lexer.token.literal;
        node->literal.value = p->lexer.value;
        advance(p);
        finish(p, node);
    } else {
        node = new_node(p, NODE_ERROR, here(p));
        report_pattern(p, p->lexer.token.span);
    }
    bool goes_on = !at(p, TOKEN_FAT_ARROW) && !at(p, TOKEN_COMMA) && !at(p, TOKEN_CLOSE_BRACE) &&
                   !at(p, TOKEN_END) && !p->lexer.token.starts_line && !p->lexer.token.problem;
    if (goes_on && !p->is_recovering)
        sbk_expected_as(p, CODE_PATTERN_FORM, "'=>', since a pattern has no guard, range or '|'");
    if (node->kind == NODE_ERROR && !token_bracket_step(current(p)) && !at(p, TOKEN_FAT_ARROW))
        advance(p);
    if (p->is_recovering)
        skip_pattern(p);
    return node;
}

/* ---- Control flow ---- */

static struct node *parse_head(struct parser *p)
{
    bool in_head = p->in_head;
    p->in_head = true;
    p->head_depth++;
    struct node *node = sbk_parse_expression(p);
    p->head_depth--;
    p->in_head = in_head;
    return node;
}

/* Around one statement that lies on one line. */
static void offer_braces(struct parser *p, struct diagnostic *diagnostic)
{
    /* The `;` of `let a = if b { 1 } else 2;` belongs to the `let`. */
    struct span statement = { p->statement_start, here(p) };
    enum token_kind first = sbk_lexer(p->syntax->text, statement, NO_CURSOR).token.kind;
    bool is_value = !p->routine || (first != TOKEN_IF && first != TOKEN_WHILE &&
                                    first != TOKEN_LOOP && first != TOKEN_LABEL);
    if (!diagnostic)
        return;
    struct lexer ahead = p->lexer;
    while (ahead.token.kind != TOKEN_SEMICOLON) {
        sbk_lex(&ahead);
        if (ahead.token.starts_line || ahead.token.kind == TOKEN_END ||
            ahead.token.kind == TOKEN_OPEN_BRACE || ahead.token.kind == TOKEN_CLOSE_BRACE)
            return;
    }
    uint32_t start = here(p), end = is_value ? ahead.token.span.start : ahead.token.span.end;
    struct fix *fix = diagnostic_fix(p->errors.arena, diagnostic, STR("Add the braces"),
                                     (struct span){ start, start }, STR("{ "));
    vec_push(p->errors.arena, &fix->edits, { { end, end }, STR(" }") });
}

static struct node *parse_body(struct parser *p)
{
    if (!at(p, TOKEN_OPEN_BRACE))
        offer_braces(p, sbk_expected_as(p, CODE_BODY_BRACES, "a body in braces"));
    return sbk_parse_block(p, true);
}

static struct node *parse_arm_body(struct parser *p)
{
    if (at(p, TOKEN_OPEN_BRACE))
        return sbk_parse_block(p, true);
    struct node *node = sbk_parse_jump(p);
    if (node->kind < NODE_RETURN)
        return node;
    struct str text = span_text(p->syntax->text, node->span);
    sbk_offer(p,
              sbk_flaw(p, node->span, CODE_NO_EXPRESSION,
                       "a jump is a statement, so in an arm it needs braces and a ';'"),
              node->span, arena_printf(p->arena, "{ %.*s; }", STR_ARG(text)));
    return node;
}

/* There the arms lack their `}`. */
static bool at_other_than_arm(const struct parser *p)
{
    return at(p, TOKEN_END) || at(p, TOKEN_LET) ||
           (!token_is_name(current(p)) && sbk_may_start_declaration(p)) ||
           sbk_at_declaration_line(p);
}

/* "match" expr "{" [LT(pattern "=>" (block | expr))] "}" */
static struct node *parse_match(struct parser *p)
{
    struct node *node = new_node(p, NODE_MATCH, here(p));
    advance(p);
    node->match.subject = parse_head(p);
    if (!sbk_expect(p, TOKEN_OPEN_BRACE))
        return finish(p, node);
    bool in_head = p->in_head;
    p->in_head = false;
    struct node_list arms = { &node->match.arms };
    for (bool more = !at(p, TOKEN_CLOSE_BRACE); more && !at_other_than_arm(p);) {
        struct node *arm = new_node(p, NODE_ARM, here(p));
        arm->arm.pattern = parse_pattern(p);
        arm->arm.body =
            sbk_expect(p, TOKEN_FAT_ARROW) ? parse_arm_body(p) : new_node(p, NODE_ERROR, here(p));
        append_node(&arms, finish(p, arm));
        more = sbk_list_continues(p, TOKEN_CLOSE_BRACE);
    }
    p->in_head = in_head;
    sbk_close_list(p, TOKEN_CLOSE_BRACE);
    return finish(p, node);
}

/* if = "if" expr block ["else" (if | block)]. A chain of `else if` does not nest. */
static struct node *parse_if(struct parser *p)
{
    struct node *node = new_node(p, NODE_IF, here(p));
    struct node_list branches = { &node->choice.branches };
    bool has_else = true;
    while (has_else && at(p, TOKEN_IF)) {
        struct node *branch = new_node(p, NODE_BRANCH, here(p));
        advance(p);
        branch->branch.condition = parse_head(p);
        branch->branch.body = parse_body(p);
        append_node(&branches, finish(p, branch));
        has_else = take(p, TOKEN_ELSE);
    }
    if (has_else)
        node->choice.otherwise = parse_body(p);
    return finish(p, node);
}

/* control = if | match | [LABEL ":"] ("while" expr | "loop") block */
struct node *sbk_parse_control(struct parser *p)
{
    if (at(p, TOKEN_IF))
        return parse_if(p);
    if (at(p, TOKEN_MATCH))
        return parse_match(p);
    struct node *node = new_node(p, NODE_LOOP, here(p));
    if (at(p, TOKEN_LABEL)) {
        node->loop.label = take_name(p, node);
        if (!take(p, TOKEN_COLON))
            sbk_expected_as(p, CODE_LABEL_COLON,
                            "':' after a label, or a character's closing quote");
    }
    if (take(p, TOKEN_WHILE))
        node->loop.condition = parse_head(p);
    else if (!take(p, TOKEN_LOOP))
        sbk_expected_as(p, CODE_LABEL_TARGET, "'while' or 'loop' after a label");
    node->loop.body = parse_body(p);
    return finish(p, node);
}
