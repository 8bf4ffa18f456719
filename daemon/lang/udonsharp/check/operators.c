/* operators.c: unary and binary operators, and assignments. */
#include "lang/udonsharp/check/binder.h"

struct operation {
    const struct us_node *node;
    struct span span;
    enum us_operator op;
    const struct us_value *left, *right; /* the second is NULL for a unary one */
    bool is_compound;
};

static struct us_question question_on(struct us_binder *b, const struct operation *operation)
{
    struct us_question question =
        us_question(b, operation->node, operation->span, QUERY_OPERATOR, operation->left);
    struct argument *right = NULL;
    if (operation->right) {
        right = arena_alloc(b->r->arena, sizeof *right);
        *right = us_argument(operation->right);
    }
    question.asking = operation->is_compound ? US_ASKING_COMPOUND : US_ASKING_USE;
    question.query.staticness = STATIC_EITHER;
    question.query.member = str_from(us_operator_symbols[operation->op]);
    question.query.arguments = (struct argument_list){ right, right ? 1 : 0 };
    return question;
}

static struct us_value promoted(const struct us_binder *b, const struct us_value *operand,
                                const struct cs_formal *formal)
{
    struct us_value value = us_value_of(formal->type);
    value.constant = us_fold_conversion(b, operand, formal->type);
    return value;
}

static struct us_value apply(struct us_binder *b, const struct operation *operation)
{
    const struct us_value *left = operation->left, *right = operation->right;
    if (us_is_error(b, left) || (right && us_is_error(b, right)))
        return us_error_value(b);
    struct us_question question = question_on(b, operation);
    struct cs_bound bound = us_ask(b, &question);
    struct us_value value = us_value_of(bound.type);
    if (udonsharp_folds(b->r, &question.query, bound.member))
        value.form = VALUE_FOLDED;
    if (bound.outcome != CS_BOUND || !left->constant.kind || (right && !right->constant.kind))
        return value;
    if (bound.form != CS_FORM_PREDEFINED) { /* a decimal's or a string's operator */
        value.constant.kind = bound.type <= TYPE_DECIMAL ? US_CONSTANT_UNKNOWN : US_NOT_CONSTANT;
        return value;
    }
    struct us_value x = promoted(b, left, &bound.choice.formals[0]);
    struct us_value y = right ? promoted(b, right, &bound.choice.formals[1]) : x;
    value.constant = us_fold(b, operation->span, operation->op, &x, right ? &y : NULL);
    return value;
}

static struct us_value bind_assignable(struct us_binder *b, const struct us_node *node,
                                       enum us_access access)
{
    struct us_value value = us_bind_place(b, node, access);
    if (us_is_error(b, &value) || value.place != US_PLACE_NONE)
        return value;
    us_error(b, node->span, US_CODE_NOT_ASSIGNABLE,
             "only a variable, a property or an element can be assigned");
    return us_error_value(b);
}

/* 2147483648 is no int, but -2147483648 is. */
static bool negates_least_integer(const struct us_binder *b, const struct us_node *node,
                                  struct us_value *value)
{
    const struct us_node *operand = node->unary.operand;
    if (node->unary.op != US_OP_NEGATE || operand->kind != US_LITERAL)
        return false;
    struct str text = us_text(b, operand->span);
    if (memchr(text.ptr, 'u', text.len) || memchr(text.ptr, 'U', text.len))
        return false;
    const struct us_literal *literal = &operand->literal;
    bool is_int = literal->type == TYPE_U32 && literal->integer == (uint64_t)INT32_MAX + 1;
    bool is_long = literal->type == TYPE_U64 && literal->integer == (uint64_t)INT64_MAX + 1;
    *value = us_value_of(is_int ? TYPE_I32 : TYPE_I64);
    value->constant =
        (struct us_constant){ US_CONSTANT_INTEGER, .integer = is_int ? INT32_MIN : INT64_MIN };
    return is_int || is_long;
}

struct us_value us_bind_unary(struct us_binder *b, const struct us_node *node)
{
    enum us_operator op = node->unary.op;
    struct us_value operand;
    if (op >= US_OP_FROM_END)
        return us_bind_unsupported(b, node);
    if (negates_least_integer(b, node, &operand)) {
        us_reject(b, node->span, US_CODE_UNSUPPORTED_SYNTAX,
                  "UdonSharp fails on this number; write %s.MinValue",
                  us_type_name(b, operand.type));
        return operand;
    }
    if (op == US_OP_PLUS &&
        (node->unary.operand->kind == US_NAME || node->unary.operand->kind == US_MEMBER))
        diagnostic_fix(b->findings->arena,
                       us_reject(b, node->unary.op_span, US_CODE_UNSUPPORTED_SYNTAX,
                                 "UdonSharp does not compile '+' before a name; leave it out"),
                       STR("Remove '+'"), node->unary.op_span, STR(""));
    bool is_step = op == US_OP_INCREMENT || op == US_OP_DECREMENT;
    operand = is_step ? bind_assignable(b, node->unary.operand, US_UPDATE)
                      : us_bind_value(b, node->unary.operand);
    struct us_value result =
        apply(b, &(struct operation){ node, node->unary.op_span, op, &operand, NULL, is_step });
    return is_step ? us_value_of(operand.type) : result;
}

static struct us_value coalesce(struct us_binder *b, const struct us_node *node,
                                const struct us_value *left, const struct us_value *right)
{
    if (us_is_error(b, left) || us_is_error(b, right) ||
        cs_nullable_underlying(b->r, left->type) != NO_ID)
        return us_error_value(b);
    if (!cs_is_value(b->r, left->type)) {
        if (left->type != b->c->null && cs_converts(b->r, right->type, left->type))
            return us_value_of(us_convert(b, node->binary.right, *right, left->type).type);
        if (cs_converts(b->r, left->type, right->type))
            return us_value_of(us_convert(b, node->binary.left, *left, right->type).type);
    }
    us_error(b, node->binary.op_span, US_CODE_NO_OPERATOR, "'?\?' does not take %s and %s",
             us_type_name(b, left->type), us_type_name(b, right->type));
    return us_error_value(b);
}

struct us_value us_bind_binary(struct us_binder *b, const struct us_node *node)
{
    enum us_operator op = node->binary.op;
    struct us_value left = us_bind_value(b, node->binary.left);
    struct us_value right = us_bind_value(b, node->binary.right);
    if (right.form == VALUE_DEFAULT)
        right = us_convert(b, node->binary.right, right, left.type);
    if (op == US_OP_COALESCE)
        return coalesce(b, node, &left, &right);
    if ((op == US_OP_AND_ALSO || op == US_OP_OR_ELSE) && left.type == TYPE_BOOL &&
        right.type == TYPE_BOOL) { /* these are jumps, and need no extern */
        b->has_lost_flow |= !left.constant.kind != !right.constant.kind;
        struct us_value value = us_value_of(TYPE_BOOL);
        value.constant = us_fold(b, node->binary.op_span, op, &left, &right);
        return value;
    }
    return apply(b, &(struct operation){ node, node->binary.op_span, op, &left, &right });
}

static void bind_compound(struct us_binder *b, const struct us_node *node,
                          const struct us_value *target)
{
    struct us_value right = us_bind_value(b, node->binary.right);
    if (us_is_error(b, target) || us_is_error(b, &right))
        return;
    struct us_question question =
        question_on(b, &(struct operation){ node, node->binary.op_span, node->binary.op, target,
                                            &right, true });
    struct cs_bound bound = us_ask(b, &question);
    const struct argument *stored =
        bound.outcome == CS_BOUND ? cs_compound_value(b->r, &question.query, &bound) : NULL;
    if (stored)
        us_convert(b, node->binary.right,
                   stored == question.query.arguments.items ? right : us_value_of(stored->type),
                   target->type);
}

struct us_value us_bind_assignment(struct us_binder *b, const struct us_node *node)
{
    enum us_operator op = node->binary.op;
    if (op == US_OP_COALESCE)
        return us_bind_unsupported(b, node);
    const struct us_node *left = node->binary.left;
    if (left->kind == US_TUPLE || left->kind == US_DECLARATION) {
        us_pass_over(b, node->binary.right);
        return us_bind_unsupported(b, left);
    }
    if (op != US_OP_NONE) {
        struct us_value target = bind_assignable(b, left, US_UPDATE);
        bind_compound(b, node, &target);
        return us_value_of(target.type);
    }
    /* The local of `x = x + 1` is read before it is assigned. */
    uint64_t unassigned = b->flow.unassigned;
    struct us_value target = bind_assignable(b, left, US_WRITE);
    uint64_t assigned = left->kind == US_NAME ? unassigned & ~b->flow.unassigned : 0;
    b->flow.unassigned |= assigned;
    us_bind_as(b, node->binary.right, target.type);
    b->flow.unassigned &= ~assigned;
    return us_value_of(target.type);
}
