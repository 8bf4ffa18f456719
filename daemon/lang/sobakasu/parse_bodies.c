/* parse_bodies.c: where a function's body ends, and its statements, control flow and patterns. */
#include "lang/sobakasu/parser.h"

/* ---- The extent of a body ---- */

static uint32_t indentation_at(const struct parser *p, uint32_t offset)
{
    uint32_t start = offset;
    while (start && (p->lexer.text[start - 1] == ' ' || p->lexer.text[start - 1] == '\t'))
        start--;
    return offset - start;
}

/* Unlike sbk_advance it reports nothing: that is for whoever parses the body. */
static void skip_token(struct parser *p)
{
    p->previous_end = p->lexer.token.span.end;
    sbk_lex(&p->lexer);
}

/* Passes over all that can neither be a brace nor hide one, without making tokens of it. It stops
 * before a line that is indented no further than `indentation`. */
static void skip_plain_text(struct lexer *lexer, size_t indentation)
{
    static const bool stops[UINT8_MAX + 1] = {
        [0] = true,   ['\n'] = true, ['\r'] = true, ['{'] = true, ['}'] = true,
        ['"'] = true, ['\''] = true, ['`'] = true,  ['/'] = true,
    };
    const char *text = lexer->text + lexer->at;
    for (;;) {
        while (!stops[(uint8_t)*text])
            text++;
        const char *line = text;
        while (*line == '\n' || *line == '\r')
            line++;
        const char *first = line;
        while (*first == ' ' || *first == '\t')
            first++;
        if (line == text || (size_t)(first - line) <= indentation)
            break;
        text = first;
    }
    lexer->at = (uint32_t)(text - lexer->text);
}

/* A block that lacks a `}` ends before the next declaration that is indented no further than its
 * own, so one unfinished function costs no other. */
static void skip_block(struct parser *p, struct decl *function)
{
    uint32_t indentation = indentation_at(p, function->span.start);
    size_t depth = 0;
    do {
        if (at(p, TOKEN_END) ||
            (sbk_at_declaration_line(p) && indentation_at(p, here(p)) <= indentation)) {
            function->flags |= DECL_IS_BROKEN;
            return;
        }
        depth += at(p, TOKEN_OPEN_BRACE);
        depth -= at(p, TOKEN_CLOSE_BRACE);
        if (depth)
            skip_plain_text(&p->lexer, indentation);
        skip_token(p);
    } while (depth);
}

static bool ends_operand(enum token_kind kind)
{
    return token_is_name(kind) || kind == TOKEN_LITERAL || kind == TOKEN_SELF ||
           kind == TOKEN_SELF_TYPE || kind == TOKEN_CLOSE_PAREN || kind == TOKEN_CLOSE_BRACKET ||
           kind == TOKEN_CLOSE_BRACE || kind == TOKEN_QUESTION;
}

/* A binding needs no terminator: it ends where a word follows a complete operand. */
static void skip_binding(struct parser *p)
{
    size_t braces = 0, parentheses = 0;
    if (at(p, TOKEN_MAYBE))
        skip_token(p);
    for (enum token_kind previous = TOKEN_ASSIGN; !at(p, TOKEN_END); skip_token(p)) {
        bool is_complete = !braces && !parentheses && ends_operand(previous);
        if ((is_complete && token_is_word(current(p)) && !at(p, TOKEN_ELSE)) ||
            (!braces && at(p, TOKEN_CLOSE_BRACE)) || sbk_at_declaration_line(p))
            return;
        if (!braces && !parentheses && at(p, TOKEN_SEMICOLON)) {
            skip_token(p);
            return;
        }
        braces += at(p, TOKEN_OPEN_BRACE);
        braces -= at(p, TOKEN_CLOSE_BRACE);
        parentheses += at(p, TOKEN_OPEN_PAREN) || at(p, TOKEN_OPEN_BRACKET);
        parentheses -= parentheses && (at(p, TOKEN_CLOSE_PAREN) || at(p, TOKEN_CLOSE_BRACKET));
        /* After a separator even `new` is a name. */
        bool is_member = (previous == TOKEN_DOT || previous == TOKEN_COLONS) && at(p, TOKEN_NEW);
        previous = is_member ? TOKEN_NAME : current(p);
    }
}

void sbk_skip_body(struct parser *p, struct decl *function)
{
    function->body.start = here(p);
    if (function->flags & DECL_IS_BINDING)
        skip_binding(p);
    else
        skip_block(p, function);
    bool is_closed = !(function->flags & (DECL_IS_BINDING | DECL_IS_BROKEN));
    function->body.end = is_closed ? p->previous_end : here(p);
}

/* ---- Patterns and control flow ---- */

static struct node *parse_bound_name(struct parser *p)
{
    struct node *node = sbk_node(p, NODE_NAME, here(p));
    sbk_parse_name(p, node, "a name");
    return sbk_finish(p, node);
}

/* binder = IDENT | "(" [LT(binder)] ")" */
static struct node *parse_binder(struct parser *p)
{
    if (!at(p, TOKEN_OPEN_PAREN))
        return parse_bound_name(p);
    if (!sbk_descend(p))
        return sbk_node(p, NODE_ERROR, here(p));
    struct node *node = sbk_parse_tuple(p, parse_binder);
    p->depth--;
    return node;
}

/* pattern = "_" | literal | path ["(" [LT(IDENT)] ")" | "{" [LT(IDENT)] "}"] */
static struct node *parse_pattern(struct parser *p)
{
    if (at(p, TOKEN_LITERAL) || at(p, TOKEN_MINUS))
        return sbk_parse_expression(p);
    struct node *path = sbk_parse_path(p, "a pattern", false);
    bool is_record = at(p, TOKEN_OPEN_BRACE);
    if (!is_record && !at(p, TOKEN_OPEN_PAREN))
        return path;

    enum token_kind closer = is_record ? TOKEN_CLOSE_BRACE : TOKEN_CLOSE_PAREN;
    struct node *node = sbk_node(p, is_record ? NODE_RECORD : NODE_CALL, path->span.start);
    node->left = path;
    sbk_advance(p);
    struct node **last = &node->right;
    for (bool more = !at(p, closer); more; last = &(*last)->next) {
        *last = parse_bound_name(p);
        more = sbk_list_continues(p, closer);
    }
    sbk_close_list(p, closer);
    return sbk_finish(p, node);
}

static struct node *parse_head(struct parser *p)
{
    bool in_head = p->in_head;
    p->in_head = true;
    struct node *node = sbk_parse_expression(p);
    p->in_head = in_head;
    return node;
}

static struct node *parse_block(struct parser *p);
static struct node *parse_jump(struct parser *p);

/* "match" expr "{" [LT(pattern "=>" (block | expr))] "}" */
static struct node *parse_match(struct parser *p)
{
    struct node *node = sbk_node(p, NODE_MATCH, here(p));
    sbk_advance(p);
    node->left = parse_head(p);
    if (!sbk_expect(p, TOKEN_OPEN_BRACE))
        return sbk_finish(p, node);
    bool in_head = p->in_head;
    p->in_head = false;
    struct node **last = &node->right;
    for (bool more = !at(p, TOKEN_CLOSE_BRACE); more; last = &(*last)->next) {
        struct node *arm = *last = sbk_node(p, NODE_ARM, here(p));
        arm->left = parse_pattern(p);
        if (sbk_expect(p, TOKEN_FAT_ARROW))
            arm->right = at(p, TOKEN_OPEN_BRACE) ? parse_block(p) : parse_jump(p);
        sbk_finish(p, arm);
        more = sbk_list_continues(p, TOKEN_CLOSE_BRACE);
    }
    p->in_head = in_head;
    sbk_close_list(p, TOKEN_CLOSE_BRACE);
    return sbk_finish(p, node);
}

/* if = "if" expr block ["else" (if | block)]. A chain of `else if` does not nest. */
static struct node *parse_if(struct parser *p)
{
    struct node *first = NULL, **last = &first;
    bool has_else = true;
    while (has_else && at(p, TOKEN_IF)) {
        struct node *node = *last = sbk_node(p, NODE_IF, here(p));
        sbk_advance(p);
        node->left = parse_head(p);
        node->right = parse_block(p);
        last = &node->third;
        has_else = take(p, TOKEN_ELSE);
    }
    if (has_else)
        *last = parse_block(p);
    return sbk_finish(p, first); /* NOLINT(clang-analyzer-core.NullDereference): starts at `if` */
}

/* control = if | match | [LABEL ":"] ("while" expr | "loop") block */
struct node *sbk_parse_control(struct parser *p)
{
    if (at(p, TOKEN_IF))
        return parse_if(p);
    if (at(p, TOKEN_MATCH))
        return parse_match(p);
    struct node *node = sbk_node(p, NODE_LOOP, here(p));
    if (at(p, TOKEN_LABEL)) {
        sbk_take_name(p, node);
        sbk_expect(p, TOKEN_COLON);
    }
    if (take(p, TOKEN_WHILE))
        node->left = parse_head(p);
    else if (!take(p, TOKEN_LOOP))
        sbk_expected(p, "'while' or 'loop'");
    node->right = parse_block(p);
    return sbk_finish(p, node);
}

/* ---- Statements ---- */

/* "return" [expr] | ("break" | "continue" | "redo") [LABEL] [expr] | expr */
static struct node *parse_jump(struct parser *p)
{
    if (!at(p, TOKEN_RETURN) && !at(p, TOKEN_BREAK) && !at(p, TOKEN_CONTINUE) && !at(p, TOKEN_REDO))
        return sbk_parse_expression(p);
    struct node *node = sbk_node(p, at(p, TOKEN_RETURN) ? NODE_RETURN : NODE_JUMP, here(p));
    node->op = current(p);
    sbk_advance(p);
    bool takes_value = node->op == TOKEN_RETURN || node->op == TOKEN_BREAK;
    if ((node->kind == NODE_JUMP && at(p, TOKEN_LABEL) && sbk_peek(p).kind != TOKEN_COLON) ||
        (!takes_value && p->lexer.token.is_cursor))
        sbk_take_name(p, node);
    if (takes_value && !at(p, TOKEN_SEMICOLON) && !at(p, TOKEN_CLOSE_BRACE) && !at(p, TOKEN_COMMA))
        node->left = sbk_parse_expression(p);
    return sbk_finish(p, node);
}

/* "let" ["mutable"] binder [":" type] ["=" expr] */
static struct node *parse_let(struct parser *p)
{
    struct node *node = sbk_node(p, NODE_LET, here(p));
    sbk_advance(p);
    enum token_kind next = at(p, TOKEN_MUTABLE) ? sbk_peek(p).kind : TOKEN_END;
    if (token_is_word(next) || next == TOKEN_OPEN_PAREN) {
        node->flags |= NODE_IS_MUTABLE;
        sbk_advance(p);
    }
    node->left = parse_binder(p);
    if (take(p, TOKEN_COLON))
        node->third = sbk_parse_type(p);
    if (take(p, TOKEN_ASSIGN))
        node->right = sbk_parse_expression(p);
    return sbk_finish(p, node);
}

/* "send" expr "to" expr */
static struct node *parse_send(struct parser *p)
{
    struct node *node = sbk_node(p, NODE_SEND, here(p));
    sbk_advance(p);
    node->left = sbk_parse_expression(p);
    if (sbk_at_place(p, PLACE_SEND_TO, NULL))
        sbk_advance(p);
    else if (sbk_expect(p, TOKEN_TO))
        node->right = sbk_parse_expression(p);
    return sbk_finish(p, node);
}

/* `var x = 1;` or `float x = 1.0;`, which is how C# declares a variable. */
static void report_foreign_let(struct parser *p, const struct node *first)
{
    struct diagnostic *diagnostic =
        sbk_syntax_error(p, first->span, "SBK1001",
                         "a variable is declared as 'let name = ...' or 'let name: Type = ...'");
    if (diagnostic)
        diagnostic_suggest(p->diagnostic_arena, diagnostic, first->span, STR("let"));
}

static struct node *parse_statement(struct parser *p)
{
    struct node *node = at(p, TOKEN_LET)          ? parse_let(p)
                        : at(p, TOKEN_SEND)       ? parse_send(p)
                        : at(p, TOKEN_OPEN_BRACE) ? parse_block(p)
                                                  : parse_jump(p);
    if (take(p, TOKEN_SEMICOLON)) {
        p->is_recovering = false;
        return node;
    }
    bool is_expression = node->kind <= NODE_BLOCK;
    if (is_expression && (at(p, TOKEN_CLOSE_BRACE) || at(p, TOKEN_END)))
        node->flags |= NODE_IS_TAIL;
    else if (node->kind == NODE_NAME && at(p, TOKEN_NAME) && !p->lexer.token.starts_line &&
             sbk_peek(p).kind == TOKEN_ASSIGN)
        report_foreign_let(p, node);
    else if (!is_expression || node->kind < NODE_IF)
        sbk_expect(p, TOKEN_SEMICOLON);
    return node;
}

/* block = "{" {stmt} [expr] "}" */
static struct node *parse_block(struct parser *p)
{
    struct node *node = sbk_node(p, NODE_BLOCK, here(p));
    if (!sbk_descend(p))
        return node;
    if (sbk_expect(p, TOKEN_OPEN_BRACE)) {
        bool in_head = p->in_head;
        p->in_head = false;
        struct node **last = &node->left;
        while (!at(p, TOKEN_CLOSE_BRACE) && !at(p, TOKEN_END)) {
            struct token first = p->lexer.token;
            if (take(p, TOKEN_SEMICOLON))
                continue;
            if (first.starts_line && first.kind == TOKEN_LET)
                p->is_recovering = false;
            *last = parse_statement(p);
            last = &(*last)->next;
            sbk_move_past(p, first);
        }
        p->in_head = in_head;
        sbk_expect(p, TOKEN_CLOSE_BRACE);
    }
    p->depth--;
    return sbk_finish(p, node);
}

/* ["maybe"] "extern" (abi | expr) [";"] */
static struct node *parse_binding(struct parser *p, struct decl *function)
{
    bool is_maybe = take(p, TOKEN_MAYBE);
    if (!at(p, TOKEN_EXTERN)) {
        if (sbk_at_place(p, PLACE_BINDING, function))
            sbk_advance(p);
        sbk_expect(p, TOKEN_EXTERN);
        return sbk_node(p, NODE_ERROR, here(p));
    }
    p->binding_start = sbk_peek(p).span.start;
    struct node *node = sbk_parse_expression(p);
    if (is_maybe)
        node->flags |= NODE_IS_MAYBE;
    if (!take(p, TOKEN_SEMICOLON) && !at(p, TOKEN_END))
        sbk_expected(p, "the end of the binding");
    return node;
}

struct node *sbk_parse_body(struct arena *arena, struct syntax *syntax, struct decl *function,
                            struct arena *diagnostic_arena, diagnostic_vec *diagnostics)
{
    struct parser p = { .lexer = sbk_lexer(syntax->text, function->body, syntax->cursor),
                        .arena = arena,
                        .diagnostic_arena = diagnostic_arena,
                        .diagnostics = diagnostics,
                        .syntax = syntax,
                        .previous_end = MIN(function->body.start, function->span.end) };
    bool is_binding = function->flags & DECL_IS_BINDING;
    struct node *node = is_binding ? parse_binding(&p, function) : parse_block(&p);
    if (p.error_count)
        function->flags |= DECL_IS_BROKEN;
    return node;
}
