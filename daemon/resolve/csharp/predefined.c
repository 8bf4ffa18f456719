/* predefined.c: the signatures of C#'s own operators. */
#include "resolve/csharp/predefined.h"

enum { LIFTED_PRIORITY = 10 };

static const struct cs_member predefined = { NO_ID, NO_ID, NO_ID };

static const struct cs_operator operators[] = {
#define OPERATOR(symbol, operand_count, family, name)                                              \
    { STR_INIT(symbol), operand_count, family, STR_INIT("op_" name) },
#define CSHARP_OPERATOR OPERATOR
#include "resolve/operators.def"
#undef CSHARP_OPERATOR
#undef OPERATOR
};

const struct cs_operator *cs_find_operator(struct str symbol, size_t operand_count)
{
    for (size_t i = 0; symbol.len && i < COUNT_OF(operators); i++)
        if (operators[i].symbol.ptr[0] == symbol.ptr[0] &&
            operators[i].operand_count == operand_count && str_eq(operators[i].symbol, symbol))
            return &operators[i];
    return NULL;
}

uint32_t cs_operator_number(const struct cs_operator *op)
{
    return (uint32_t)(op - operators);
}

static void add_form(struct cs_operation *operation, struct cs_candidate candidate, type_id left,
                     type_id right)
{
    candidate.formals = arena_alloc(operation->r->arena, 2 * sizeof *candidate.formals);
    candidate.formals[0] = (struct cs_formal){ .declared = left, .type = left };
    candidate.formals[1] = (struct cs_formal){ .declared = right, .type = right, .parameter = 1 };
    cs_match_arguments(operation->r, &candidate, operation->operands);
    vec_push(operation->r->arena, &operation->candidates, candidate);
}

static bool has_nullable_operand(const struct cs_operation *operation)
{
    for (size_t i = 0; i < operation->operands.count; i++) {
        type_id type = operation->operands.items[i].type;
        if (type >= operation->r->image->count.definitions &&
            (cs_is_null(operation->r, type) || cs_nullable_underlying(operation->r, type) != NO_ID))
            return true;
    }
    return false;
}

static void add_forms(struct cs_operation *operation, struct cs_candidate candidate, type_id left,
                      type_id right)
{
    struct resolver *r = operation->r;
    add_form(operation, candidate, left, right);

    bool compares = operation->family == CS_EQUALITY || operation->family == CS_RELATIONAL;
    if (!has_nullable_operand(operation) || operation->family == CS_CONDITIONAL ||
        cs_lift(r, left) == left || cs_lift(r, right) == right ||
        (compares ? candidate.result != TYPE_BOOL : !cs_is_plain_value(r, candidate.result)) ||
        (operation->family == CS_EQUALITY && left != right))
        return;

    candidate.is_lifted = true;
    candidate.priority += candidate.priority ? LIFTED_PRIORITY : 0;
    if (!compares)
        candidate.result = cs_lift(r, candidate.result);
    add_form(operation, candidate, cs_lift(r, left), cs_lift(r, right));
}

void cs_add_operator(struct cs_operation *operation, struct cs_member member, type_id left,
                     type_id right, type_id result)
{
    add_forms(operation, (struct cs_candidate){ .member = member, .result = result }, left,
              operation->operands.count == 1 ? left : right);
}

/* T op T, for any operator that takes a T. */
static void add_uniform(struct cs_operation *operation, type_id type)
{
    enum cs_operator_family family = operation->family;
    cs_add_operator(operation, predefined, type, family == CS_SHIFT ? TYPE_I32 : type,
                    family == CS_EQUALITY || family == CS_RELATIONAL ? TYPE_BOOL : type);
}

/* Between such operands the narrowest operator that fits is the best, so no other is tried. A ulong
 * and a signed number have two best ones. */
static bool promotes_simply(type_id type)
{
    return type_is_numeric(type) && type != TYPE_U64 && type != TYPE_DECIMAL;
}

static bool takes_operands(const struct cs_operation *operation, type_id type)
{
    for (size_t i = 0; i < operation->operands.count; i++)
        if (cs_standard_implicit_value(operation->r, &operation->operands.items[i],
                                       i && operation->family == CS_SHIFT ? TYPE_I32 : type) ==
            CS_NONE)
            return false;
    return true;
}

static void add_numbers(struct cs_operation *operation, bool stops_at_first)
{
    static const type_id types[] = {
        TYPE_I32, TYPE_U32, TYPE_I64, TYPE_U64, TYPE_F32, TYPE_F64, TYPE_DECIMAL,
    };
    enum cs_operator_family family = operation->family;
    bool takes_only_integers =
        family == CS_COMPLEMENT || family == CS_SHIFT || family == CS_BITWISE;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        bool is_integer = type_is_integer(types[i]);
        if ((takes_only_integers && !is_integer) ||
            (family == CS_MINUS && type_is_unsigned(types[i])))
            continue;
        if (stops_at_first && !takes_operands(operation, types[i]))
            continue;
        add_uniform(operation, types[i]);
        if (stops_at_first)
            return;
    }
}

/* Roslyn also accepts number - enum, and ranks the three forms. */
static void add_enum_subtraction(struct cs_operation *operation, type_id type, type_id underlying)
{
    type_id right = cs_without_nullable(operation->r, operation->operands.items[1].type);
    struct cs_candidate distance = { .member = predefined, .result = underlying, .priority = 2 };
    struct cs_candidate offset = { .member = predefined, .result = type };
    add_forms(operation, distance, type, type);
    offset.priority = right == underlying ? 1 : 3;
    add_forms(operation, offset, type, underlying);
    offset.priority = 4;
    add_forms(operation, offset, underlying, type);
}

static void add_for_operand(struct cs_operation *operation, type_id type)
{
    enum cs_operator_family family = operation->family;
    if (cs_is_delegate(operation->r, type) &&
        (family == CS_ADDITION || family == CS_SUBTRACTION || family == CS_EQUALITY))
        add_uniform(operation, type);

    type_id underlying = cs_enum_underlying(operation->r, type);
    if (underlying == NO_ID)
        return;
    if (family == CS_ADDITION) {
        cs_add_operator(operation, predefined, type, underlying, type);
        cs_add_operator(operation, predefined, underlying, type, type);
    } else if (family == CS_SUBTRACTION) {
        add_enum_subtraction(operation, type, underlying);
    } else if (family == CS_COMPLEMENT || family == CS_BITWISE || family == CS_RELATIONAL ||
               family == CS_EQUALITY) {
        add_uniform(operation, type);
    }
}

bool cs_could_be_same_object(struct resolver *r, type_id left, type_id right)
{
    if (cs_is_null(r, left) || cs_is_null(r, right))
        return !cs_is_value(r, left) && !cs_is_value(r, right);
    return cs_is_reference(r, left) && cs_is_reference(r, right) &&
           (cs_built_in(r, left, right) != CS_NONE || cs_built_in(r, right, left) != CS_NONE);
}

static bool has_own_equality(const struct resolver *r, type_id type)
{
    return type == TYPE_STRING || cs_is_delegate(r, type) || cs_is_delegate_base(r, type);
}

void cs_add_predefined(struct cs_operation *operation)
{
    struct resolver *r = operation->r;
    enum cs_operator_family family = operation->family;
    type_id left = operation->operands.items[0].type;
    type_id right = operation->operands.items[operation->operands.count - 1].type;

    if (family == CS_INCREMENT) {
        type_id plain = cs_without_nullable(r, left);
        if (type_is_numeric(plain) || cs_enum_underlying(r, plain) != NO_ID)
            add_uniform(operation, plain);
        return;
    }
    bool is_logical = family == CS_NOT || family == CS_CONDITIONAL;
    bool takes_bool = is_logical || family == CS_BITWISE || family == CS_EQUALITY;
    if (is_logical || (takes_bool && left == TYPE_BOOL && right == TYPE_BOOL)) {
        add_uniform(operation, TYPE_BOOL);
        return;
    }
    if (promotes_simply(left) && promotes_simply(right)) {
        add_numbers(operation, true);
        return;
    }

    if (family == CS_EQUALITY) {
        add_uniform(operation, TYPE_OBJECT);
        if (cs_could_be_same_object(r, left, right) && !has_own_equality(r, left) &&
            !has_own_equality(r, right))
            return;
        add_uniform(operation, TYPE_STRING);
        type_id base = cs_is_delegate_base(r, left) ? left : right;
        if (cs_is_delegate_base(r, base) && !cs_is_delegate(r, left) && !cs_is_delegate(r, right))
            add_uniform(operation, base);
    }
    if (family == CS_ADDITION) {
        add_uniform(operation, TYPE_STRING);
        cs_add_operator(operation, predefined, TYPE_STRING, TYPE_OBJECT, TYPE_STRING);
        cs_add_operator(operation, predefined, TYPE_OBJECT, TYPE_STRING, TYPE_STRING);
    }
    if (takes_bool)
        add_uniform(operation, TYPE_BOOL);

    add_numbers(operation, false);
    left = cs_without_nullable(r, left);
    right = cs_without_nullable(r, right);
    add_for_operand(operation, left);
    if (right != left)
        add_for_operand(operation, right);
}
