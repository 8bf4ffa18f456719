/* expressions.c: operators, calls, literals and `extern`. */
#include "lang/sobakasu/syntax/parser.h"

static const uint8_t precedences[TOKEN_KIND_COUNT] = {
    [TOKEN_OR] = 1,          [TOKEN_AND] = 2,           [TOKEN_BAR] = 3,
    [TOKEN_CARET] = 4,       [TOKEN_AMPERSAND] = 5,     [TOKEN_EQUAL] = 6,
    [TOKEN_NOT_EQUAL] = 6,   [TOKEN_LESS] = 7,          [TOKEN_LESS_EQUAL] = 7,
    [TOKEN_GREATER] = 7,     [TOKEN_GREATER_EQUAL] = 7, [TOKEN_SHIFT_LEFT] = 8,
    [TOKEN_SHIFT_RIGHT] = 8, [TOKEN_PLUS] = 9,          [TOKEN_MINUS] = 9,
    [TOKEN_STAR] = 10,       [TOKEN_SLASH] = 10,        [TOKEN_PERCENT] = 10,
};

/* By the first character of an assignment's symbol. */
static const uint8_t assigned_operators[128] = {
    ['='] = TOKEN_ASSIGN, ['+'] = TOKEN_PLUS,       ['-'] = TOKEN_MINUS,       ['*'] = TOKEN_STAR,
    ['/'] = TOKEN_SLASH,  ['%'] = TOKEN_PERCENT,    ['&'] = TOKEN_AMPERSAND,   ['|'] = TOKEN_BAR,
    ['^'] = TOKEN_CARET,  ['<'] = TOKEN_SHIFT_LEFT, ['>'] = TOKEN_SHIFT_RIGHT,
};

/* An expression between brackets, where `{` cannot open the body of an `if`. */
static struct node *parse_enclosed(struct parser *p)
{
    bool in_head = p->in_head;
    p->in_head = false;
    struct node *node = sbk_parse_expression(p);
    p->in_head = in_head;
    return node;
}

/* abiparam = ["ref" | ["maybe"] "out"] type IDENT */
static struct node *parse_abi_parameter(struct parser *p)
{
    struct node *node = new_node(p, NODE_ABI_PARAMETER, here(p));
    if (at(p, TOKEN_MAYBE) && token_is_name(sbk_peek(p).kind)) {
        if (sbk_peek(p).kind == TOKEN_OUT)
            node->flags |= NODE_IS_MAYBE;
        else
            sbk_flaw(p, p->lexer.token.span, CODE_MAYBE_PARAMETER,
                     "'maybe' goes only before an 'out' parameter");
        advance(p);
    }
    node->parameter.passing = take(p, TOKEN_REF)   ? PASSING_REF
                              : take(p, TOKEN_OUT) ? PASSING_OUT
                                                   : PASSING_VALUE;
    node->parameter.type = sbk_parse_type(p);
    node->parameter.name = sbk_parse_name(p, node, "a parameter name");
    return finish(p, node);
}

/* args = "(" [L(expr) | LT(abiparam)] ")" */
static struct node *parse_arguments(struct parser *p, struct node *node)
{
    if (!sbk_expect(p, TOKEN_OPEN_PAREN))
        return finish(p, node);
    node->call.inside.start = p->previous_end;
    bool is_abi = node->span.start == p->binding_start && sbk_at_abi_parameter(p);
    struct node_list arguments = { &node->call.arguments };
    for (bool more = !at(p, TOKEN_CLOSE_PAREN); more;) {
        append_node(&arguments, is_abi ? parse_abi_parameter(p) : parse_enclosed(p));
        struct token comma = p->lexer.token;
        more = sbk_list_continues(p, TOKEN_CLOSE_PAREN);
        if (!more && !is_abi && comma.kind == TOKEN_COMMA)
            sbk_offer(p,
                      sbk_flaw(p, comma.span, CODE_NO_EXPRESSION,
                               "the last argument of a call takes no comma"),
                      comma.span, STR(""));
    }
    node->call.inside.end = here(p);
    sbk_close_list(p, TOKEN_CLOSE_PAREN);
    return finish(p, node);
}

/* "{" [LT(IDENT ":" expr)] "}" */
static struct node *parse_record(struct parser *p, const struct node *type)
{
    struct node *node = new_node(p, NODE_RECORD, type->span.start);
    node->record.type = type;
    if (p->head_depth && p->dialect != DIALECT_UNSURE)
        sbk_flaw(p, p->lexer.token.span, CODE_UNEXPECTED_TOKEN,
                 "the head of 'if', 'while' or 'match' takes no value in braces, even between "
                 "parentheses; put it in a variable first");
    advance(p);
    struct node_list fields = { &node->record.fields };
    for (bool more = !at(p, TOKEN_CLOSE_BRACE); more;) {
        struct node *field = new_node(p, NODE_FIELD, here(p));
        field->field.name = sbk_parse_name(p, field, "a field name");
        bool has_value = p->previous_end > field->span.start && sbk_expect(p, TOKEN_COLON);
        field->field.value = has_value ? parse_enclosed(p) : new_node(p, NODE_ERROR, here(p));
        append_node(&fields, finish(p, field));
        more = sbk_list_continues(p, TOKEN_CLOSE_BRACE);
    }
    sbk_close_list(p, TOKEN_CLOSE_BRACE);
    return finish(p, node);
}

/* "[" [LT(expr) | expr ";" expr] "]" */
static struct node *parse_array(struct parser *p)
{
    struct node *node = new_node(p, NODE_ARRAY, here(p));
    advance(p);
    struct node_list items = { &node->items };
    for (bool more = !at(p, TOKEN_CLOSE_BRACKET); more;) {
        struct node *item = parse_enclosed(p);
        if (!node->items && take(p, TOKEN_SEMICOLON)) {
            node->kind = NODE_REPEAT;
            node->repeat.item = item;
            node->repeat.length = parse_enclosed(p);
            break;
        }
        append_node(&items, item);
        more = sbk_list_continues(p, TOKEN_CLOSE_BRACKET);
    }
    sbk_close_list(p, TOKEN_CLOSE_BRACKET);
    return finish(p, node);
}

/* Before there were blocks, `behavior` could name a variable. */
static bool is_behavior_with_dot(const struct parser *p)
{
    return sbk_peek(p).kind == TOKEN_DOT && p->routine && sbk_is_in_behavior(p->routine);
}

/* Whether the keyword at the parser may start an expression in this dialect. */
static bool is_name_like(struct parser *p)
{
    if (at(p, TOKEN_SELF) || at(p, TOKEN_SELF_TYPE))
        return true;
    if (!token_is_name(current(p)) && !at(p, TOKEN_STATE))
        return false;
    if (p->dialect == DIALECT_EARLIER && (p->lexer.token.reserved_in & DIALECT_EARLIER))
        return false;
    if (sbk_at_declaration_line(p))
        return false;
    bool is_behavior =
        at(p, TOKEN_BEHAVIOR) && (sbk_peek(p).kind == TOKEN_COLONS || is_behavior_with_dot(p));
    if (!at(p, TOKEN_STATE) && !at(p, TOKEN_TYPE) && !is_behavior)
        sbk_check_reserved(p);
    return true;
}

static struct node *parse_name(struct parser *p)
{
    if (!at(p, TOKEN_NAME) && !is_name_like(p)) {
        sbk_expected_as(p, CODE_NO_EXPRESSION, "an expression");
        return new_node(p, NODE_ERROR, p->previous_end);
    }
    struct node *node = new_node(p, NODE_NAME, here(p));
    node->path.token = current(p);
    node->path.name = take_name(p, node);
    take_question_mark(p, &node->path.name, node->flags & NODE_IS_CURSOR);
    return finish(p, node);
}

static struct node *parse_primary(struct parser *p)
{
    struct node *node;
    switch (current(p)) {
    case TOKEN_LITERAL:
        node = new_node(p, NODE_LITERAL, here(p));
        node->literal.type = p->lexer.token.literal;
        node->literal.value = p->lexer.value;
        advance(p);
        return finish(p, node);
    case TOKEN_OPEN_PAREN:
        return sbk_parse_tuple(p, parse_enclosed);
    case TOKEN_OPEN_BRACKET:
        return parse_array(p);
    case TOKEN_EXTERN: /* it swallows the whole expression */
        node = new_node(p, NODE_EXTERN, here(p));
        advance(p);
        node->inner = sbk_parse_expression(p);
        return finish(p, node);
    case TOKEN_NEW:
        node = new_node(p, NODE_NEW, here(p));
        advance(p);
        node->call.callee =
            token_is_word(current(p)) ? sbk_parse_named_type(p, PATH_AFTER_NEW) : sbk_parse_type(p);
        return parse_arguments(p, node);
    case TOKEN_IF:
    case TOKEN_LABEL:
    case TOKEN_LOOP:
    case TOKEN_MATCH:
    case TOKEN_WHILE:
        return sbk_parse_control(p);
    default:
        return parse_name(p);
    }
}

static struct node *parse_index(struct parser *p, const struct node *array)
{
    struct node *node = new_node(p, NODE_INDEX, array->span.start);
    node->element.array = array;
    advance(p);
    node->element.index = parse_enclosed(p);
    sbk_close_list(p, TOKEN_CLOSE_BRACKET);
    return finish(p, node);
}

static struct node *parse_member(struct parser *p, const struct node *base)
{
    if (at(p, TOKEN_COLONS) && p->dialect == DIALECT_EARLIER)
        sbk_offer(p,
                  sbk_flaw(p, p->lexer.token.span, CODE_UNEXPECTED_TOKEN,
                           "'::' is a later spelling; the installed Sobakasu needs '.' here"),
                  p->lexer.token.span, STR("."));
    struct node *node = sbk_parse_member(p, base);
    take_question_mark(p, &node->path.name, node->flags & NODE_IS_CURSOR);
    return finish(p, node);
}

/* postfix = ("." | "::") member ["?"] | args | "[" expr "]" | targs | record. NULL if none. */
static struct node *parse_postfix(struct parser *p, const struct node *left)
{
    /* A bracket on a new line after the cursor starts the next statement. */
    bool is_cut = p->lexer.token.starts_line && (left->flags & NODE_IS_CURSOR);
    struct node *node;
    switch (current(p)) {
    case TOKEN_DOT:
    case TOKEN_COLONS:
        return parse_member(p, left);
    case TOKEN_OPEN_PAREN:
        if (is_cut)
            return NULL;
        node = new_node(p, NODE_CALL, left->span.start);
        node->call.callee = left;
        return parse_arguments(p, node);
    case TOKEN_OPEN_BRACKET:
        return is_cut ? NULL : parse_index(p, left);
    case TOKEN_LESS:
        return sbk_at_type_arguments(p, sbk_is_path(left)) ? sbk_parse_type_arguments(p, left)
                                                           : NULL;
    case TOKEN_OPEN_BRACE:
        if (p->in_head || (!sbk_is_path(left) && left->kind != NODE_GENERIC))
            return NULL;
        return parse_record(p, left);
    default:
        return NULL;
    }
}

/* Counts one more link. Past the limit the chain so far is dropped, so that no tree is too tall. */
static struct node *lengthen_chain(struct parser *p, struct node *link)
{
    if (++p->chain_length <= SBK_CHAIN_LIMIT)
        return link;
    p->chain_length = 0;
    sbk_syntax_error(p, (struct span){ p->previous_end, p->previous_end }, CODE_TOO_DEEP,
                     "this chain is too long to be read; move a part of it into a variable");
    return finish(p, new_node(p, NODE_ERROR, link->span.start));
}

static struct node *take_operator(struct parser *p, enum node_kind kind, const struct node *left)
{
    struct node *node = new_node(p, kind, left ? left->span.start : here(p));
    node->operation.left = left;
    node->operation.symbol = p->lexer.token.span;
    node->operation.token =
        kind == NODE_ASSIGN ? assigned_operators[(uint8_t)p->lexer.text[here(p)]] : current(p);
    advance(p);
    return node;
}

/* unary = {UNOP} primary {postfix} */
static struct node *parse_unary(struct parser *p)
{
    if (!descend(p))
        return new_node(p, NODE_ERROR, here(p));
    struct node *node;
    if (at(p, TOKEN_MINUS) || at(p, TOKEN_NOT) || at(p, TOKEN_PLUS) || at(p, TOKEN_TILDE)) {
        node = take_operator(p, NODE_UNARY, NULL);
        node->operation.left = parse_unary(p);
        finish(p, node);
    } else {
        node = parse_primary(p);
        for (struct node *outer; (outer = parse_postfix(p, node));)
            node = lengthen_chain(p, outer);
    }
    p->depth--;
    return node;
}

/* Reports and passes the `++` of `count++;`. In `a ++b` they are two operators. */
static void refuse_increment(struct parser *p)
{
    struct span span = { here(p), here(p) + 2 };
    const char *text = token_text(p).ptr;
    if (text[1] != text[0] || !strchr(";)}", text[2 + strspn(text + 2, " ")]))
        return;
    const char *step = text[0] == '+' ? " += 1" : " -= 1";
    sbk_offer(p,
              sbk_syntax_error(p, span, CODE_NO_EXPRESSION, "Sobakasu has no '%.2s'; write '%s'",
                               text, step + 1),
              span, str_from(step));
    advance(p);
    advance(p);
}

static struct node *parse_binary(struct parser *p, unsigned weakest)
{
    unsigned longest_beside = p->chain_length;
    p->chain_length = 0;
    struct node *node = parse_unary(p);
    if (at(p, TOKEN_PLUS) || at(p, TOKEN_MINUS))
        refuse_increment(p);
    for (unsigned precedence; (precedence = precedences[current(p)]) >= weakest;) {
        node = take_operator(p, NODE_BINARY, node);
        node->operation.right = parse_binary(p, precedence + 1);
        node = lengthen_chain(p, finish(p, node));
    }
    p->chain_length = MAX(p->chain_length, longest_beside);
    return node;
}

/* expr = unary {(BINOP | ASSIGNOP) unary} */
struct node *sbk_parse_expression(struct parser *p)
{
    struct node *node = parse_binary(p, 1);
    if ((!at(p, TOKEN_ASSIGN) && !at(p, TOKEN_COMPOUND_ASSIGN)) || !descend(p))
        return node;
    node = take_operator(p, NODE_ASSIGN, node);
    node->operation.right = sbk_parse_expression(p);
    p->depth--;
    return finish(p, node);
}
