/* operators.c: unary and binary operators, and the rules for declaring them.
 *
 * The earlier compiler has those of the primitive types built in, and tries them first. Today's
 * finds them in the prelude like any method; the table here then only stands in for a library
 * that lacks one.
 */
#include "lang/sobakasu/check/checker.h"

static bool is_comparison(enum token_kind token)
{
    return token >= TOKEN_LESS && token <= TOKEN_NOT_EQUAL;
}

static bool is_shift(enum token_kind token)
{
    return token == TOKEN_SHIFT_LEFT || token == TOKEN_SHIFT_RIGHT;
}

/* Whether the earlier compiler claims the operator for that left operand. */
static bool is_claimed(enum token_kind token, type_id left)
{
    if (token == TOKEN_NOT)
        return left == TYPE_BOOL;
    if (token == TOKEN_TILDE || is_shift(token))
        return sbk_is_integer(left);
    if (token == TOKEN_AMPERSAND || token == TOKEN_CARET || token == TOKEN_BAR)
        return sbk_is_integer(left) || left == TYPE_BOOL;
    if (token == TOKEN_EQUAL || token == TOKEN_NOT_EQUAL)
        return left >= TYPE_STRING && left <= TYPE_F64;
    return sbk_is_number(left);
}

/* Udon lacks some of those: arithmetic on narrow integers, and most remainders. */
static bool exists(const struct checker *c, enum token_kind token, bool is_unary, type_id left)
{
    if (!is_claimed(token, left))
        return false;
    if (is_unary && is_today(c) && token != TOKEN_NOT &&
        (token != TOKEN_MINUS || type_is_unsigned(left)))
        return false;
    if (token == TOKEN_PERCENT)
        return left == TYPE_I32 || type_is_floating(left);
    bool is_narrow = left == TYPE_I8 || left == TYPE_I16 || left == TYPE_U8 || left == TYPE_U16;
    return !is_narrow || is_comparison(token) || (is_unary && token == TOKEN_PLUS);
}

static type_id right_operand_of(enum token_kind token, type_id left)
{
    return is_shift(token) ? TYPE_I32 : left;
}

/* `right` is NO_ID for a unary operator. NO_ID if none is built in. */
static type_id builtin_result(struct checker *c, const struct node *node, type_id left,
                              type_id right)
{
    enum token_kind token = node->operation.token;
    if (left > TYPE_F64 || !exists(c, token, right == NO_ID, left))
        return NO_ID;
    type_id wanted = right_operand_of(token, left);
    if (right != NO_ID && right != wanted) {
        if (is_earlier(c) || sbk_conversion(c->types, right, wanted) != SBK_WIDENS)
            return NO_ID;
        sbk_note_passed(c, node->operation.right, right, wanted);
    }
    if (is_earlier(c))
        sbk_note_builtin_operator(c, node, left, right);
    return is_comparison(token) ? TYPE_BOOL : left;
}

/* ---- Misses ---- */

static void advise_on_numbers(struct checker *c, struct diagnostic *diagnostic,
                              const struct node *node, type_id left, type_id right)
{
    enum token_kind token = node->operation.token;
    const struct node *first = node->operation.left, *second = node->operation.right;
    bool may_change_left =
        node->kind == NODE_BINARY && !is_shift(token) && exists(c, token, false, right);
    /* A literal gives way to a variable, and an integer to a float. */
    bool prefers_left = sbk_is_number_literal(first) != sbk_is_number_literal(second)
                            ? sbk_is_number_literal(first)
                            : left < right;
    if (may_change_left && (prefers_left || !exists(c, token, false, left)))
        sbk_advise_conversion(c, diagnostic, first, left, right, true);
    else if (exists(c, token, false, left))
        sbk_advise_conversion(c, diagnostic, second, right, right_operand_of(token, left), true);
    else
        sbk_advise(c, diagnostic, "Udon has none for %s, so convert it to i32 first",
                   sbk_show(c, left));
}

void sbk_advise_on_operands(struct checker *c, struct diagnostic *diagnostic,
                            const struct node *node, type_id left, type_id right)
{
    if (!diagnostic || right == NO_ID)
        return;
    enum token_kind token = node->operation.token;
    const struct decl *declaration = sbk_type_declaration(c->viewer, left);
    if (sbk_is_number(left) && sbk_is_number(right))
        advise_on_numbers(c, diagnostic, node, left, right);
    else if (token == TOKEN_PLUS && (left == TYPE_STRING || right == TYPE_STRING))
        sbk_advise(c, diagnostic, "join strings with 'extern System.String.Concat(a, b)'");
    else if (declaration && declaration->kind == DECL_ENUM && is_comparison(token))
        sbk_advise(c, diagnostic, "tell the variants of an enum apart with 'match'");
    else if (left > TYPE_F64 && sbk_kind_of(c->types, left) == SBK_CLR)
        sbk_advise(c, diagnostic, "a .NET operator needs 'extern' before its left side");
}

/* Beside a number, the number is the likelier mistake. */
void sbk_blame_operands(struct checker *c, const struct node *node)
{
    const struct node *left = node->operation.left, *right = node->operation.right;
    if (!right || !sbk_is_number_literal(right) || !sbk_is_number(facts_of(c, left)->type))
        sbk_blame(c, left);
    if (right && (!sbk_is_number_literal(left) || !sbk_is_number(facts_of(c, right)->type)))
        sbk_blame(c, right);
}

static struct sbk_value report_miss(struct checker *c, const struct node *node, type_id left,
                                    type_id right, enum sbk_code code)
{
    struct span symbol = node->operation.symbol;
    struct str text = sbk_operator_text(node->operation.token);
    struct diagnostic *diagnostic =
        right == NO_ID ? sbk_report(c, symbol, code, "there is no operator '%s' for %s", text.ptr,
                                    sbk_show(c, left))
                       : sbk_report(c, symbol, code, "there is no operator '%s' for %s and %s",
                                    text.ptr, sbk_show(c, left), sbk_show(c, right));
    sbk_advise_on_operands(c, sbk_once(c, diagnostic, current_scope(c)), node, left, right);
    sbk_blame_operands(c, node);
    return computed(SBK_ERROR_TYPE);
}

/* ---- Using operators ---- */

static const decl_vec *declared_operators(struct checker *c, const struct node *node, type_id left)
{
    static const decl_vec none;
    /* The earlier compiler finds a generic type's operators only after one of its methods. */
    if (is_earlier(c) && !sbk_is_instantiated(c, left))
        return &none;
    struct str name = sbk_operator_text(node->operation.token);
    const char unary[] = { '@', name.ptr[0] };
    sbk_instantiate(c, left, node->operation.symbol);
    return &sbk_members_named(c->viewer, left, node->kind == NODE_UNARY ? key_of(unary, 2) : name)
                ->functions;
}

static struct sbk_value apply_declared(struct checker *c, const struct node *node,
                                       const struct decl *function, struct sbk_value left,
                                       struct sbk_value right)
{
    type_id result = sbk_part_type(function, left.type);
    bool is_primitive = (function->flags & DECL_IS_BINDING) && left.type <= TYPE_F64 &&
                        (right.type <= TYPE_F64 || right.type == NO_ID);
    return is_primitive && !is_earlier(c) ? sbk_fold(c, node, result, left, right)
                                          : computed(result);
}

struct sbk_value sbk_operate(struct checker *c, const struct node *node, struct sbk_value left,
                             struct sbk_value right, enum sbk_code miss_code)
{
    enum token_kind token = node->operation.token;
    bool is_unary = node->kind == NODE_UNARY;
    if (left.type == SBK_ERROR_TYPE || right.type == SBK_ERROR_TYPE)
        return computed(SBK_ERROR_TYPE);
    if (left.type == SBK_UNKNOWN_TYPE || right.type == SBK_UNKNOWN_TYPE)
        return (struct sbk_value){ is_comparison(token) ? TYPE_BOOL : SBK_UNKNOWN_TYPE, true };
    type_id result = is_earlier(c) ? builtin_result(c, node, left.type, right.type) : NO_ID;
    if (result != NO_ID)
        return sbk_fold(c, node, result, left, right);
    if (is_earlier(c) && is_claimed(token, left.type) &&
        (is_unary || right.type == right_operand_of(token, left.type)))
        miss_code = CODE_BINARY_OPERATOR;
    if (is_earlier(c) && miss_code != SBK_CODE_COUNT)
        return report_miss(c, node, left.type, right.type, miss_code);

    const decl_vec *overloads = declared_operators(c, node, left.type);
    const struct decl *chosen = sbk_call_operator(c, node, overloads, left.type, right.type, false);
    if (chosen)
        return apply_declared(c, node, chosen, left, right);
    result = is_earlier(c) ? NO_ID : builtin_result(c, node, left.type, right.type);
    if (result != NO_ID)
        return sbk_fold(c, node, result, left, right);
    bool are_primitive =
        type_is_primitive(left.type) && (is_unary || type_is_primitive(right.type));
    if (!sbk_knows_members(c, left.type, node->operation.symbol) && !are_primitive)
        return computed(SBK_UNKNOWN_TYPE);
    if (!overloads->count)
        return report_miss(c, node, left.type, right.type,
                           is_unary ? CODE_UNARY_OPERATOR : CODE_BINARY_OPERATOR);
    sbk_call_operator(c, node, overloads, left.type, right.type, true);
    return computed(SBK_ERROR_TYPE);
}

static void check_logical_operand(struct checker *c, const struct node *operation,
                                  const struct node *operand, type_id type)
{
    facts_of(c, operand)->expected = TYPE_BOOL;
    if (type == TYPE_BOOL || sbk_is_vague(type))
        return;
    struct diagnostic *diagnostic = sbk_report(
        c, operand->span, CODE_LOGICAL_OPERAND, "expected bool on both sides of '%s', found %s",
        sbk_operator_text(operation->operation.token).ptr, sbk_show(c, type));
    sbk_advise_conversion(c, diagnostic, operand, type, TYPE_BOOL, true);
}

struct sbk_value sbk_check_operation(struct checker *c, const struct node *node)
{
    struct sbk_value left = sbk_check(c, node->operation.left, NO_ID), right = { NO_ID, true };
    if (node->kind == NODE_UNARY)
        return sbk_operate(c, node, left, right, SBK_CODE_COUNT);
    right = sbk_check(c, node->operation.right, NO_ID);
    facts_of(c, node->operation.right)->expected = left.type;
    if (node->operation.token < TOKEN_AND)
        return sbk_operate(c, node, left, right, SBK_CODE_COUNT);
    check_logical_operand(c, node, node->operation.left, left.type);
    if (left.type == TYPE_BOOL || sbk_is_vague(left.type))
        check_logical_operand(c, node, node->operation.right, right.type);
    return (struct sbk_value){ TYPE_BOOL, left.is_constant && right.is_constant };
}

/* ---- Declaring them ---- */

static void check_operands(struct checker *c, const struct decl *function, enum token_kind token,
                           bool is_unary)
{
    struct span span = function->name.span;
    size_t count = sbk_decl_count(function->parameters);
    type_id left = c->self_type, result = sbk_type_of(function);
    if (is_unary && count)
        sbk_report(c, span, CODE_UNARY_PARAMETERS, "a unary operator takes nothing but 'self'");
    else if (!is_unary && count != 1)
        sbk_report(c, span, CODE_BINARY_PARAMETERS,
                   "a binary operator takes one value besides 'self', not %zu%s", count,
                   count ? "" : "; a unary one is named with '@'");
    else if (is_comparison(token) && result != TYPE_BOOL && !sbk_is_vague(result))
        sbk_report(c, span, CODE_COMPARISON_RESULT,
                   "expected bool for the result of a comparison, found %s", sbk_show(c, result));
    else if (is_earlier(c) && is_claimed(token, left) &&
             (is_unary || sbk_type_of(function->parameters) == right_operand_of(token, left)))
        sbk_report(c, span, CODE_OPERATOR_BUILT_IN, "this operator is built in for %s",
                   sbk_show(c, left));
}

void sbk_check_operator_declaration(struct checker *c, const struct decl *function)
{
    if (!c->diagnostics || (c->self_type != NO_ID && function->parent->generics))
        return;
    struct span span = function->name.span;
    struct lexer lexer = sbk_lexer(c->module->syntax.text, span, NO_CURSOR);
    bool is_unary = lexer.token.kind == TOKEN_AT;
    if (is_unary)
        sbk_lex(&lexer);
    enum token_kind token = lexer.token.kind;
    bool may_be_unary =
        token == TOKEN_PLUS || token == TOKEN_MINUS || token == TOKEN_NOT || token == TOKEN_TILDE;
    if (c->self_type == NO_ID || !(function->flags & DECL_TAKES_SELF))
        sbk_report(c, span, CODE_OPERATOR_FORM,
                   "an operator stands in an implementation, and takes 'self' as its left side");
    else if (is_unary && !may_be_unary)
        sbk_report(c, span, CODE_OPERATOR_FORM,
                   "the unary operators are '@+', '@-', '@!' and '@~'");
    else if (!is_unary && (token < TOKEN_STAR || token > TOKEN_BAR))
        sbk_report(c, span, CODE_OPERATOR_RESERVED, "'%.*s' cannot be declared%s",
                   STR_ARG(function->name.text), may_be_unary ? " without '@'" : "");
    else
        check_operands(c, function, token, is_unary);
}
