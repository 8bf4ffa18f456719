/* parse_expressions.c: operators, by precedence. */
#include "lang/udonsharp/syntax/parser.h"

static const uint8_t precedences[TK_NAME + 1] = {
    [TK_COALESCE] = US_BINDS_COALESCE, [TK_OR_ELSE] = US_BINDS_OR_ELSE,
    [TK_AND_ALSO] = US_BINDS_AND_ALSO, [TK_BAR] = US_BINDS_OR,
    [TK_CARET] = US_BINDS_XOR,         [TK_AMPERSAND] = US_BINDS_AND,
    [TK_EQUAL] = US_BINDS_EQUALITY,    [TK_NOT_EQUAL] = US_BINDS_EQUALITY,
    [TK_LESS] = US_BINDS_RELATION,     [TK_LESS_EQUAL] = US_BINDS_RELATION,
    [TK_GREATER] = US_BINDS_RELATION,  [TK_GREATER_EQUAL] = US_BINDS_RELATION,
    [TK_IS] = US_BINDS_RELATION,       [TK_AS] = US_BINDS_RELATION,
    [TK_SHIFT_LEFT] = US_BINDS_SHIFT,  [TK_PLUS] = US_BINDS_SUM,
    [TK_MINUS] = US_BINDS_SUM,         [TK_STAR] = US_BINDS_PRODUCT,
    [TK_SLASH] = US_BINDS_PRODUCT,     [TK_PERCENT] = US_BINDS_PRODUCT,
    [TK_SWITCH] = US_BINDS_SWITCH,     [TK_DOTS] = US_BINDS_RANGE,
};

static const uint8_t prefix_operators[TK_NAME + 1] = {
    [TK_PLUS] = US_OP_PLUS,        [TK_MINUS] = US_OP_NEGATE,   [TK_BANG] = US_OP_NOT,
    [TK_TILDE] = US_OP_COMPLEMENT, [TK_CARET] = US_OP_FROM_END, [TK_AMPERSAND] = US_OP_ADDRESS_OF,
    [TK_STAR] = US_OP_DEREFERENCE,
};

/* Whether the current token is a `>` that a token of this kind follows without a gap. */
static inline bool at_shift(struct us_parser *p, enum us_token_kind second)
{
    if (!at(p, TK_GREATER) || kind_at(p, 1) != second)
        return false;
    uint32_t end = peek(p, 0)->span.end;
    return peek(p, 1)->span.start == end;
}

struct us_token us_take_operator(struct us_parser *p)
{
    bool is_shift = at_shift(p, TK_GREATER) || at_shift(p, TK_GREATER_EQUAL);
    struct us_token token = us_advance(p);
    if (is_shift) {
        token.span.end = us_advance(p).span.end;
        token.detail = US_OP_SHIFT_RIGHT;
    }
    return token;
}

static enum us_precedence precedence_here(struct us_parser *p)
{
    if (at(p, TK_NAME))
        return word_at(p, 0, "with") && kind_at(p, 1) == TK_OPEN_BRACE ? US_BINDS_SWITCH
                                                                       : US_BINDS_NOT;
    if (at(p, TK_SWITCH) && kind_at(p, 1) != TK_OPEN_BRACE)
        return US_BINDS_NOT;
    if (at_shift(p, TK_GREATER_EQUAL))
        return US_BINDS_NOT;
    return at_shift(p, TK_GREATER) ? US_BINDS_SHIFT : precedences[kind_at(p, 0)];
}

static struct us_node *parse_unary(struct us_parser *p);

static struct us_node *parse_operand(struct us_parser *p)
{
    if (!us_enter(p))
        return us_missing(p, US_PROBLEM_TOO_DEEP, NULL);
    struct us_node *operand = parse_unary(p);
    us_leave(p);
    return operand;
}

/* operator unary | '(' type ')' unary | 'await' unary | postfix */
static struct us_node *parse_unary(struct us_parser *p)
{
    uint32_t start = here(p);
    if (prefix_operators[kind_at(p, 0)] || at(p, TK_STEP)) {
        struct us_token token = us_advance(p);
        struct us_node *node = us_node_new(p, US_UNARY, start);
        node->unary.op = token.kind == TK_STEP ? token.detail : prefix_operators[token.kind];
        node->unary.op_span = token.span;
        if (token.kind == TK_CARET)
            us_need_version(p, token.span, 8, "an index from the end");
        node->unary.operand = parse_operand(p);
        return finish(p, node);
    }
    if (at(p, TK_OPEN_PAREN) && us_at_cast(p)) {
        struct us_node *node = us_node_new(p, US_CAST, us_advance(p).span.start);
        node->cast.type = us_parse_type(p, US_TYPE_ALONE);
        us_expect(p, TK_CLOSE_PAREN);
        node->cast.operand = parse_operand(p);
        return finish(p, node);
    }
    if (us_at_await(p)) {
        us_advance(p);
        return us_wrap(p, US_AWAIT, start, parse_operand(p));
    }
    return us_parse_postfix(p);
}

/* operand 'switch' '{' arms '}' | operand 'with' initializer */
static struct us_node *parse_braced_operator(struct us_parser *p, struct us_node *operand)
{
    struct us_token token = us_advance(p);
    bool is_switch = token.kind == TK_SWITCH;
    struct us_node *node =
        us_node_new(p, is_switch ? US_SWITCH_EXPRESSION : US_WITH, operand->span.start);
    node->unary.operand = operand;
    node->unary.op_span = token.span;
    if (is_switch) {
        us_need_version(p, token.span, 8, "a switch expression");
        us_parse_switch_arms(p);
    } else {
        us_need_version(p, token.span, 9, "'with'");
        us_parse_initializer(p);
    }
    return finish(p, node);
}

static struct us_node *start_binary(struct us_parser *p, enum us_node_kind kind,
                                    const struct us_node *left)
{
    struct us_node *node = us_node_new(p, kind, left ? left->span.start : here(p));
    struct us_token token = us_take_operator(p);
    node->binary.left = left;
    node->binary.op = token.detail;
    node->binary.op_span = token.span;
    return node;
}

/* [left] '..' [unary] */
static struct us_node *parse_range(struct us_parser *p, const struct us_node *left)
{
    struct us_node *node = start_binary(p, US_RANGE, left);
    us_need_version(p, node->binary.op_span, 8, "a range");
    if (us_starts_expression(p, 0))
        node->binary.right = parse_operand(p);
    return finish(p, node);
}

static struct us_node *parse_operator(struct us_parser *p, struct us_node *left,
                                      enum us_precedence precedence)
{
    if (precedence == US_BINDS_SWITCH)
        return parse_braced_operator(p, left);
    if (precedence == US_BINDS_RANGE)
        return parse_range(p, left);

    enum us_node_kind kind = at(p, TK_IS) ? US_IS : at(p, TK_AS) ? US_AS : US_BINARY;
    struct us_node *node = start_binary(p, kind, left);
    if (kind == US_IS)
        node->binary.right = us_parse_pattern(p, US_BINDS_SHIFT);
    else if (kind == US_AS)
        node->binary.right = us_parse_type(p, US_TYPE_IN_EXPRESSION);
    else
        node->binary.right = us_parse_binary(p, precedence + (precedence != US_BINDS_COALESCE));
    return finish(p, node);
}

struct us_node *us_parse_binary(struct us_parser *p, enum us_precedence least)
{
    if (!us_enter(p))
        return us_missing(p, US_PROBLEM_TOO_DEEP, NULL);
    unsigned outer = us_chain_begin(p);
    struct us_node *left = at(p, TK_DOTS) ? parse_range(p, NULL) : parse_unary(p);
    for (enum us_precedence precedence; (precedence = precedence_here(p)) >= least;) {
        left = parse_operator(p, left, precedence);
        us_chain_link(p);
    }
    us_chain_end(p, outer);
    us_leave(p);
    return left;
}

static struct us_node *parse_tail(struct us_parser *p)
{
    if (!us_enter(p))
        return us_missing(p, US_PROBLEM_TOO_DEEP, NULL);
    struct us_node *tail = us_parse_expression(p);
    us_leave(p);
    return tail;
}

/* lambda | binary ['?' expression ':' expression | assignment-operator expression] */
struct us_node *us_parse_expression(struct us_parser *p)
{
    if (us_at_lambda(p))
        return us_parse_lambda(p);

    struct us_node *left = us_parse_binary(p, US_BINDS_COALESCE);
    if (take(p, TK_QUESTION)) {
        struct us_node *node = us_node_new(p, US_CONDITIONAL, left->span.start);
        node->branch.condition = left;
        node->branch.then = parse_tail(p);
        node->branch.otherwise =
            us_expect(p, TK_COLON) ? parse_tail(p) : us_missing(p, US_PROBLEM_EXPECTED_TOKEN, NULL);
        return finish(p, node);
    }
    if (!at(p, TK_ASSIGN) && !at(p, TK_COMPOUND_ASSIGN) && !at_shift(p, TK_GREATER_EQUAL))
        return left;

    struct us_node *node = start_binary(p, US_ASSIGN, left);
    if (node->binary.op == US_OP_COALESCE)
        us_need_version(p, node->binary.op_span, 8, "'?\?='");
    node->binary.right = parse_tail(p);
    return finish(p, node);
}
