/* statements.c: statements, blocks, and the whole of a body. */
#include "lang/sobakasu/syntax/parser.h"

/* binder = IDENT | "(" [LT(binder)] ")" */
static struct node *parse_binder(struct parser *p)
{
    if (!at(p, TOKEN_OPEN_PAREN))
        return sbk_parse_name_node(p, "a name");
    if (!descend(p))
        return new_node(p, NODE_ERROR, here(p));
    struct node *node = sbk_parse_tuple(p, parse_binder);
    p->depth--;
    return node;
}

/* "let" ["mutable"] binder [":" type] ["=" expr] */
static struct node *parse_let(struct parser *p)
{
    struct node *node = new_node(p, NODE_LET, here(p));
    advance(p);
    enum token_kind next = at(p, TOKEN_MUTABLE) ? sbk_peek(p).kind : TOKEN_END;
    if (token_is_word(next) || next == TOKEN_OPEN_PAREN) {
        node->flags |= NODE_IS_MUTABLE;
        sbk_take_keyword(p, TOKEN_MUTABLE, CODE_UNEXPECTED_TOKEN);
    }
    node->let.binder = parse_binder(p);
    sbk_refuse_question_mark(p);
    if (take(p, TOKEN_COLON))
        node->let.type = sbk_parse_type(p);
    if (take(p, TOKEN_ASSIGN))
        node->let.value = sbk_parse_expression(p);
    return finish(p, node);
}

/* "return" [expr] | "break" [LABEL] [expr] | ("continue" | "redo") [LABEL] | expr */
struct node *sbk_parse_jump(struct parser *p)
{
    static const uint8_t kinds[TOKEN_KIND_COUNT] = { [TOKEN_RETURN] = NODE_RETURN,
                                                     [TOKEN_BREAK] = NODE_BREAK,
                                                     [TOKEN_CONTINUE] = NODE_CONTINUE,
                                                     [TOKEN_REDO] = NODE_REDO };
    if (!kinds[current(p)])
        return sbk_parse_expression(p);
    struct node *node = new_node(p, kinds[current(p)], here(p));
    advance(p);
    bool takes_value = node->kind <= NODE_BREAK;
    if ((node->kind != NODE_RETURN && at(p, TOKEN_LABEL) && sbk_peek(p).kind != TOKEN_COLON) ||
        (!takes_value && p->lexer.token.is_cursor))
        node->jump.label = take_name(p, node);
    if (at(p, TOKEN_SEMICOLON) || at(p, TOKEN_CLOSE_BRACE) || at(p, TOKEN_COMMA))
        return finish(p, node);
    if (takes_value)
        node->jump.value = sbk_parse_expression(p);
    else if (!p->lexer.token.starts_line)
        sbk_expected_as(p, CODE_JUMP_VALUE, "';', since only 'break' takes a value");
    return finish(p, node);
}

/* "send" expr "to" expr */
static struct node *parse_send(struct parser *p)
{
    struct node *node = new_node(p, NODE_SEND, here(p));
    advance(p);
    if (p->dialect == DIALECT_EARLIER && !token_is_name(current(p)))
        sbk_expected(p, "a receiver after 'send'");
    node->send.call = sbk_parse_expression(p);
    if (sbk_at_place(p, PLACE_SEND_TO, NULL))
        advance(p);
    else if (p->dialect == DIALECT_TODAY && sbk_is_path(node->send.call) && !at(p, TOKEN_TO))
        sbk_syntax_error(p, p->lexer.token.span, CODE_SEND_CALL,
                         "expected the receiver's arguments in parentheses, and then 'to'");
    else if (sbk_expect(p, TOKEN_TO))
        node->send.target = sbk_parse_expression(p);
    if (!node->send.target)
        node->send.target = new_node(p, NODE_ERROR, p->previous_end);
    return finish(p, node);
}

/* Reports what belongs at the top level. */
static void refuse_declaration(struct parser *p)
{
    struct span span = p->lexer.token.span;
    struct token next = sbk_peek(p);
    /* Unless they are reserved, `module`, `public` and `state` may also start an expression. */
    bool is_keyword = p->dialect == DIALECT_EARLIER && (p->lexer.token.reserved_in & p->dialect);
    bool names_one = is_keyword || (next.kind == TOKEN_NAME && !next.is_cursor);
    if (at(p, TOKEN_SYNC))
        sbk_syntax_error(p, span, CODE_SYNC_LOCAL,
                         "only a state member can be synchronized; remove 'sync'");
    else if (at(p, TOKEN_MODULE) && names_one)
        sbk_syntax_error(p, span, CODE_LOCAL_MODULE,
                         "a body cannot declare a module; move this to the top level");
    else if (at(p, TOKEN_PUBLIC) && (is_keyword || token_is_word(next.kind)))
        sbk_syntax_error(
            p, span, CODE_PUBLIC_LOCAL,
            "nothing in a body can be public; remove the word, or close the body above");
    else if (at(p, TOKEN_CONST) || (at(p, TOKEN_STATE) && names_one))
        sbk_syntax_error(p, span, CODE_LOCAL_DECLARATION,
                         "'%.*s' is declared at the top level; in a body write 'let'",
                         STR_ARG(token_text(p)));
}

static struct node *parse_statement(struct parser *p)
{
    switch (current(p)) {
    case TOKEN_LET:
        return parse_let(p);
    case TOKEN_SEND:
        return parse_send(p);
    case TOKEN_OPEN_BRACE:
        return sbk_parse_block(p, false);
    case TOKEN_CONST:
    case TOKEN_MODULE:
    case TOKEN_PUBLIC:
    case TOKEN_STATE:
    case TOKEN_SYNC:
        refuse_declaration(p);
        return sbk_parse_expression(p);
    default:
        return sbk_parse_jump(p);
    }
}

/* `for x in xs` */
static bool is_for_loop(const struct parser *p, const struct node *node)
{
    return node->kind == NODE_NAME && str_is(node->path.name.text, "for") && at(p, TOKEN_NAME);
}

/* Takes the `;` that a statement needs, or may have. */
static void end_statement(struct parser *p, const struct node *node)
{
    if (node->kind == NODE_BLOCK)
        return;
    if (take(p, TOKEN_SEMICOLON)) {
        if (p->is_recovering && p->resumes_at_semicolon)
            sbk_end_damage(p);
    } else if (node->kind == NODE_NAME && at(p, TOKEN_NAME) && !p->lexer.token.starts_line &&
               sbk_peek(p).kind == TOKEN_ASSIGN) { /* `var x = 1;`, as in C# */
        sbk_offer(p,
                  sbk_syntax_error(p, node->span, CODE_UNEXPECTED_TOKEN,
                                   "a variable is declared as 'let name = ...' or "
                                   "'let name: Type = ...'"),
                  node->span, STR("let"));
    } else if (is_for_loop(p, node)) {
        sbk_syntax_error(p, node->span, CODE_UNEXPECTED_TOKEN,
                         "Sobakasu has no 'for'; write 'while' with a counter");
    } else if (node->kind == NODE_BREAK && !at(p, TOKEN_CLOSE_BRACE)) {
        sbk_expected_as(p, CODE_JUMP_TAIL, "';'");
    } else if (!sbk_is_control(node)) {
        sbk_expect(p, TOKEN_SEMICOLON);
    }
}

static bool take_lone_semicolon(struct parser *p)
{
    if (!at(p, TOKEN_SEMICOLON))
        return false;
    struct span span = p->lexer.token.span;
    sbk_offer(p, sbk_flaw(p, span, CODE_NO_EXPRESSION, "this ';' ends no statement; remove it"),
              span, STR(""));
    advance(p);
    return true;
}

static bool at_block_end(struct parser *p, const struct node *block, unsigned lists_outside)
{
    while (at(p, TOKEN_CLOSE_BRACE))
        if (!sbk_pass_odd_brace(p, block, lists_outside))
            return true;
    return at(p, TOKEN_END) || sbk_block_must_end(p, block);
}

static void parse_statements(struct parser *p, struct node *block, bool takes_tail)
{
    struct node_list statements = { &block->block.statements };
    unsigned lists_outside = p->open_lists;
    while (!at_block_end(p, block, lists_outside)) {
        struct token first = p->lexer.token;
        if (take_lone_semicolon(p))
            continue;
        if (p->is_recovering)
            sbk_resume_at_statement(p);
        p->statement_start = first.span.start;
        struct node *node = parse_statement(p);
        bool is_last = node->kind <= NODE_MATCH && (at(p, TOKEN_CLOSE_BRACE) || at(p, TOKEN_END));
        if (is_last && takes_tail && at_block_end(p, block, lists_outside)) {
            block->block.tail = node;
            return;
        }
        append_node(&statements, node);
        if (!is_last || (p->dialect != DIALECT_UNSURE && !at(p, TOKEN_END)))
            end_statement(p, node);
        sbk_move_past(p, first);
    }
}

/* block = "{" {stmt} [expr] "}". An event's, a receiver's and a bare block have no tail. */
struct node *sbk_parse_block(struct parser *p, bool takes_tail)
{
    struct node *node = new_node(p, NODE_BLOCK, here(p));
    if (!descend(p))
        return node;
    if (sbk_expect(p, TOKEN_OPEN_BRACE)) {
        bool in_head = p->in_head;
        uint32_t statement_start = p->statement_start;
        p->in_head = false;
        parse_statements(p, node, takes_tail);
        p->in_head = in_head;
        p->statement_start = statement_start;
        if (sbk_block_must_end(p, node) || !take(p, TOKEN_CLOSE_BRACE))
            sbk_report_unclosed(p, node);
    }
    p->depth--;
    return finish(p, node);
}

/* ["maybe"] "extern" (abi | expr) [";"] */
static struct node *parse_binding(struct parser *p, const struct decl *function)
{
    bool is_maybe = take(p, TOKEN_MAYBE);
    if (!at(p, TOKEN_EXTERN)) {
        if (sbk_at_place(p, PLACE_BINDING, function))
            advance(p);
        sbk_expected_as(p, sbk_at_expression(p) ? CODE_BINDING_FORM : CODE_NO_EXPRESSION,
                        "'extern' after '=', or a body in braces instead");
        return new_node(p, NODE_ERROR, here(p));
    }
    p->binding_start = sbk_peek(p).span.start;
    struct node *node = sbk_parse_expression(p);
    if (is_maybe)
        node->flags |= NODE_IS_MAYBE;
    if (!take(p, TOKEN_SEMICOLON) && !at(p, TOKEN_END))
        sbk_expected(p, "the end of the binding");
    return node;
}

struct body_syntax sbk_parse_body(struct arena *arena, const struct syntax *syntax,
                                  const struct decl *routine, struct syntax_errors errors)
{
    errors.list = errors.list && !sbk_is_debris(routine) ? errors.list : NULL;
    struct parser p = sbk_parser(arena, syntax, routine->body, errors);
    p.routine = routine;
    p.statement_start = routine->body.start;
    p.previous_end = MIN(routine->body.start, routine->span.end);
    if (routine->flags & DECL_IS_BROKEN) { /* the rest of its line may belong to the signature */
        sbk_start_damage(&p);
        p.is_recovering = true;
        p.broken_indentation = UINT32_MAX;
    }
    const struct node *root = routine->flags & DECL_IS_BINDING
                                  ? parse_binding(&p, routine)
                                  : sbk_parse_block(&p, routine->kind == DECL_FUNCTION);
    return (struct body_syntax){ root, p.node_count - syntax->node_count, p.damage,
                                 p.damage.count > 0 };
}
