/* parse_expressions.c: operators, calls, literals and `extern`. */
#include "lang/sobakasu/parser.h"

static const uint8_t precedences[TOKEN_KIND_COUNT] = {
    [TOKEN_OR] = 1,          [TOKEN_AND] = 2,           [TOKEN_BAR] = 3,
    [TOKEN_CARET] = 4,       [TOKEN_AMPERSAND] = 5,     [TOKEN_EQUAL] = 6,
    [TOKEN_NOT_EQUAL] = 6,   [TOKEN_LESS] = 7,          [TOKEN_LESS_EQUAL] = 7,
    [TOKEN_GREATER] = 7,     [TOKEN_GREATER_EQUAL] = 7, [TOKEN_SHIFT_LEFT] = 8,
    [TOKEN_SHIFT_RIGHT] = 8, [TOKEN_PLUS] = 9,          [TOKEN_MINUS] = 9,
    [TOKEN_STAR] = 10,       [TOKEN_SLASH] = 10,        [TOKEN_PERCENT] = 10,
};

/* An expression between brackets, where records are allowed even in the head of an `if`. */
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
    struct node *node = sbk_node(p, NODE_ABI_PARAMETER, here(p));
    if (at(p, TOKEN_MAYBE) && sbk_peek(p).kind == TOKEN_OUT && take(p, TOKEN_MAYBE))
        node->flags |= NODE_IS_MAYBE;
    node->op = take(p, TOKEN_REF) ? PASSING_REF : take(p, TOKEN_OUT) ? PASSING_OUT : PASSING_VALUE;
    node->left = sbk_parse_type(p);
    sbk_parse_name(p, node, "a parameter name");
    return sbk_finish(p, node);
}

/* args = "(" [L(expr) | LT(abiparam)] ")" */
static struct node *parse_arguments(struct parser *p, struct node *node)
{
    if (!sbk_expect(p, TOKEN_OPEN_PAREN))
        return sbk_finish(p, node);
    node->name_span.start = p->previous_end;
    bool is_abi = node->span.start == p->binding_start && sbk_at_abi_parameter(p);
    struct node **last = &node->right;
    for (bool more = !at(p, TOKEN_CLOSE_PAREN); more; last = &(*last)->next) {
        *last = is_abi ? parse_abi_parameter(p) : parse_enclosed(p);
        more = sbk_list_continues(p, TOKEN_CLOSE_PAREN);
    }
    node->name_span.end = here(p);
    sbk_close_list(p, TOKEN_CLOSE_PAREN);
    return sbk_finish(p, node);
}

/* "{" [LT(IDENT ":" expr)] "}" */
static struct node *parse_record(struct parser *p, struct node *node)
{
    sbk_advance(p);
    struct node **last = &node->right;
    for (bool more = !at(p, TOKEN_CLOSE_BRACE); more; last = &(*last)->next) {
        struct node *field = *last = sbk_node(p, NODE_FIELD, here(p));
        if (sbk_parse_name(p, field, "a field name") && sbk_expect(p, TOKEN_COLON))
            field->left = parse_enclosed(p);
        sbk_finish(p, field);
        more = sbk_list_continues(p, TOKEN_CLOSE_BRACE);
    }
    sbk_close_list(p, TOKEN_CLOSE_BRACE);
    return sbk_finish(p, node);
}

/* "[" [LT(expr) | expr ";" expr] "]" */
static struct node *parse_array(struct parser *p)
{
    struct node *node = sbk_node(p, NODE_ARRAY, here(p));
    sbk_advance(p);
    struct node **last = &node->left;
    for (bool more = !at(p, TOKEN_CLOSE_BRACKET); more; last = &(*last)->next) {
        *last = parse_enclosed(p);
        if (last == &node->left && take(p, TOKEN_SEMICOLON)) {
            node->kind = NODE_REPEAT;
            node->right = parse_enclosed(p);
            break;
        }
        more = sbk_list_continues(p, TOKEN_CLOSE_BRACKET);
    }
    sbk_close_list(p, TOKEN_CLOSE_BRACKET);
    return sbk_finish(p, node);
}

/* "extern" expr: it swallows the whole expression. */
static struct node *parse_extern(struct parser *p)
{
    struct node *node = sbk_node(p, NODE_EXTERN, here(p));
    sbk_advance(p);
    struct node *first = node->left = sbk_parse_expression(p);
    while (first->left && first->left->span.start == first->span.start)
        first = first->left;
    first->flags |= NODE_FOLLOWS_EXTERN;
    return sbk_finish(p, node);
}

static struct node *parse_primary(struct parser *p)
{
    struct node *node;
    switch (current(p)) {
    case TOKEN_LITERAL:
        node = sbk_node(p, NODE_LITERAL, here(p));
        node->op = p->lexer.token.literal;
        sbk_advance(p);
        return sbk_finish(p, node);
    case TOKEN_OPEN_PAREN:
        return sbk_parse_tuple(p, parse_enclosed);
    case TOKEN_OPEN_BRACKET:
        return parse_array(p);
    case TOKEN_EXTERN:
        return parse_extern(p);
    case TOKEN_NEW:
        node = sbk_node(p, NODE_NEW, here(p));
        sbk_advance(p);
        node->left = sbk_parse_type(p);
        return parse_arguments(p, node);
    case TOKEN_IF:
    case TOKEN_LABEL:
    case TOKEN_LOOP:
    case TOKEN_MATCH:
    case TOKEN_WHILE:
        return sbk_parse_control(p);
    default:
        break;
    }
    bool is_name = token_is_name(current(p)) || at(p, TOKEN_SELF) || at(p, TOKEN_SELF_TYPE) ||
                   at(p, TOKEN_STATE);
    if (!is_name || (!at(p, TOKEN_NAME) && sbk_at_declaration_line(p))) {
        sbk_expected(p, "an expression");
        return sbk_node(p, NODE_ERROR, p->previous_end);
    }
    node = sbk_node(p, NODE_NAME, here(p));
    node->op = current(p);
    sbk_take_name(p, node);
    sbk_take_question_mark(p, node);
    return sbk_finish(p, node);
}

static struct node *node_around(struct parser *p, enum node_kind kind, struct node *left)
{
    struct node *node = sbk_node(p, kind, left->span.start);
    node->left = left;
    return node;
}

/* postfix = ("." | "::") member ["?"] | args | "[" expr "]" | targs | record. NULL if none. */
static struct node *parse_postfix(struct parser *p, struct node *left)
{
    bool is_path = left->kind == NODE_NAME || left->kind == NODE_MEMBER;
    /* A bracket on a new line after the cursor starts the next statement. */
    bool is_cut = p->lexer.token.starts_line && (left->flags & NODE_IS_CURSOR);
    struct node *node;
    switch (current(p)) {
    case TOKEN_DOT:
    case TOKEN_COLONS:
        node = sbk_parse_member(p, left);
        sbk_take_question_mark(p, node);
        return sbk_finish(p, node);
    case TOKEN_OPEN_PAREN:
        return is_cut ? NULL : parse_arguments(p, node_around(p, NODE_CALL, left));
    case TOKEN_OPEN_BRACKET:
        if (is_cut)
            return NULL;
        node = node_around(p, NODE_INDEX, left);
        sbk_advance(p);
        node->right = parse_enclosed(p);
        sbk_close_list(p, TOKEN_CLOSE_BRACKET);
        return sbk_finish(p, node);
    case TOKEN_LESS:
        return sbk_at_type_arguments(p, is_path) ? sbk_parse_type_arguments(p, left) : NULL;
    case TOKEN_OPEN_BRACE:
        if (p->in_head || (!is_path && left->kind != NODE_GENERIC))
            return NULL;
        return parse_record(p, node_around(p, NODE_RECORD, left));
    default:
        return NULL;
    }
}

static void take_operator(struct parser *p, struct node *node)
{
    node->op = current(p);
    sbk_take_name(p, node);
}

/* unary = {UNOP} primary {postfix} */
static struct node *parse_unary(struct parser *p)
{
    if (!sbk_descend(p))
        return sbk_node(p, NODE_ERROR, here(p));
    struct node *node;
    if (at(p, TOKEN_MINUS) || at(p, TOKEN_NOT) || at(p, TOKEN_PLUS) || at(p, TOKEN_TILDE)) {
        node = sbk_node(p, NODE_UNARY, here(p));
        take_operator(p, node);
        node->left = parse_unary(p);
        sbk_finish(p, node);
    } else {
        node = parse_primary(p);
        for (struct node *outer; (outer = parse_postfix(p, node));)
            node = outer;
    }
    p->depth--;
    return node;
}

static struct node *parse_binary(struct parser *p, unsigned weakest)
{
    struct node *node = parse_unary(p);
    for (unsigned precedence; (precedence = precedences[current(p)]) >= weakest;) {
        node = node_around(p, NODE_BINARY, node);
        take_operator(p, node);
        node->right = parse_binary(p, precedence + 1);
        sbk_finish(p, node);
    }
    return node;
}

/* expr = unary {(BINOP | ASSIGNOP) unary} */
struct node *sbk_parse_expression(struct parser *p)
{
    struct node *node = parse_binary(p, 1);
    if ((!at(p, TOKEN_ASSIGN) && !at(p, TOKEN_COMPOUND_ASSIGN)) || !sbk_descend(p))
        return node;
    node = node_around(p, NODE_ASSIGN, node);
    take_operator(p, node);
    node->name.len--;
    node->right = sbk_parse_expression(p);
    p->depth--;
    return sbk_finish(p, node);
}
