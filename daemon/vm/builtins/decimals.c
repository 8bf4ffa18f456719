/* decimals.c: the members of Decimal. Integers become one, and come from one, by their text. */
#include "vm/builtins/builtins.h"
#include "vm/values/decimal.h"
#include "vm/values/numbers.h"

static bool overflow(const struct call *call)
{
    return halt(call->m, OUT_OF_RANGE_TEXT);
}

/* A cast cuts the fraction off; Convert rounds it. */
static bool convert(const struct call *call, enum rounding rounding)
{
    struct buf text = { .arena = &call->m->spare };
    struct value from = *call->v[0];
    if (type_is_floating(from.type))
        return decimal_of_real(value_real(&from), from.type == TYPE_F32 ? 7 : 15,
                               &call->result->decimal) ||
               overflow(call);
    if (type_is_floating(result_type(call)))
        return !number_convert(
            &(struct value){ .f64 = decimal_to_real(from.decimal), .type = TYPE_F64 },
            call->result);
    if (result_type(call) == TYPE_DECIMAL) {
        from.type = from.type == TYPE_CHAR || from.type == TYPE_BOOL ? TYPE_U16 : from.type;
        number_format(&text, &from, STR(""));
        return decimal_parse(buf_str(&text), &call->result->decimal) || overflow(call);
    }
    if (result_type(call) == TYPE_BOOL)
        return give(call, !decimal_is_zero(from.decimal));
    if (result_type(call) == TYPE_CHAR && rounding == ROUND_TO_EVEN)
        return halt(call->m, NO_CHAR_TEXT);
    decimal_put(&text, decimal_round(from.decimal, 0, rounding));
    return !number_parse(buf_str(&text), call->result) || overflow(call);
}

bool decimal_convert(const struct call *call)
{
    if (call->v[0]->type == TYPE_CHAR)
        return halt(call->m, NO_CHAR_TEXT);
    return convert(call, ROUND_TO_EVEN);
}

static bool cast(const struct call *call)
{
    return convert(call, ROUND_TO_ZERO);
}

static bool parse(const struct call *call)
{
    struct buf plain = { .arena = &call->m->spare };
    struct str text = str_trim(text_operand(call, 0));
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] != ',' || !i || !ascii_is_one_of(text.ptr[i - 1], "0123456789,") ||
            memchr(text.ptr, '.', i))
            buf_putc(&plain, text.ptr[i]);
    }
    bool is_read =
        !strchr(buf_str(&plain).ptr, 'E') && decimal_parse(buf_str(&plain), &call->v[1]->decimal);
    if (!is_read)
        call->v[1]->decimal = (struct decimal){ 0 };
    return call->count == 3 ? give(call, is_read) : is_read || halt(call->m, MALFORMED_TEXT);
}

enum operation { ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER };

/* Without a second operand, it is 1. */
static bool compute(const struct call *call)
{
    static bool (*const operations[])(struct decimal, struct decimal, struct decimal *) = {
        [ADD] = decimal_add,       [SUBTRACT] = decimal_add,        [MULTIPLY] = decimal_multiply,
        [DIVIDE] = decimal_divide, [REMAINDER] = decimal_remainder,
    };
    struct decimal b = input_count(call) == 2 ? call->v[1]->decimal : (struct decimal){ 1 };
    b.is_negative ^= variant_of(call) == SUBTRACT;
    if (variant_of(call) >= DIVIDE && decimal_is_zero(b))
        return halt(call->m, "Division by zero");
    return operations[variant_of(call)](call->v[0]->decimal, b, &call->result->decimal) ||
           overflow(call);
}

static bool change_sign(const struct call *call)
{
    struct decimal *out = &call->result->decimal;
    *out = call->v[0]->decimal;
    if (!is_called(call, "op_UnaryPlus"))
        out->is_negative = !out->is_negative && !is_called(call, "Abs");
    return true;
}

enum order { LESS = 1, EQUAL = 2, GREATER = 4 };

static bool compare(const struct call *call)
{
    int order = decimal_order(call->v[0]->decimal, call->v[1]->decimal);
    return give(call, variant_of(call) >> (order + 1) & 1);
}

static bool round_off(const struct call *call)
{
    const struct value *digits = input_of_type(call, 1, TYPE_I32), *mode = enum_input(call);
    if ((digits && !require_up_to(call, 1, DECIMAL_SCALE_LIMIT)) ||
        (mode && !require_up_to(call, input_count(call) - 1, 1)))
        return false;
    enum rounding rounding = mode && mode->integer ? ROUND_AWAY : (enum rounding)variant_of(call);
    call->result->decimal =
        decimal_round(call->v[0]->decimal, digits ? (unsigned)digits->integer : 0, rounding);
    return true;
}

/* In these two the variant is the sign. */
static bool get_unit(const struct call *call)
{
    call->result->decimal = (struct decimal){ variant_of(call) != 0, 0, 0, variant_of(call) < 0 };
    return true;
}

static bool get_limit(const struct call *call)
{
    call->result->decimal = (struct decimal){ UINT64_MAX, UINT32_MAX, 0, variant_of(call) < 0 };
    return true;
}

const struct builtin decimal_builtins[] = {
    { "Convert.To* Decimal primitive", decimal_convert },
    { "Convert.ToDecimal primitive|Decimal Decimal", decimal_convert },
    { "Decimal.ctor|op_Implicit|op_Explicit primitive Decimal", cast },
    { "Decimal.op_Explicit|ToByte|ToSByte|ToInt*|ToUInt*|ToSingle|ToDouble Decimal primitive",
      cast },
    { "Decimal.Parse|TryParse String Decimal ...", parse },
    { "Decimal.op_Addition|op_Increment|Add ...", compute, .variant = ADD },
    { "Decimal.op_Subtraction|op_Decrement|Subtract ...", compute, .variant = SUBTRACT },
    { "Decimal.op_Multiply|Multiply ...", compute, .variant = MULTIPLY },
    { "Decimal.op_Division|Divide ...", compute, .variant = DIVIDE },
    { "Decimal.op_Modulus|Remainder ...", compute, .variant = REMAINDER },
    { "Decimal|Math.op_UnaryNegation|op_UnaryPlus|Negate|Abs Decimal Decimal", change_sign },
    { "Decimal.op_Equality ...", compare, .variant = EQUAL },
    { "Decimal.op_Inequality ...", compare, .variant = LESS | GREATER },
    { "Decimal.op_LessThan ...", compare, .variant = LESS },
    { "Decimal.op_LessThanOrEqual ...", compare, .variant = LESS | EQUAL },
    { "Decimal.op_GreaterThan ...", compare, .variant = GREATER },
    { "Decimal.op_GreaterThanOrEqual ...", compare, .variant = GREATER | EQUAL },
    { "Decimal|Math.Round Decimal ...", round_off, .variant = ROUND_TO_EVEN },
    { "Decimal|Math.Floor Decimal ...", round_off, .variant = ROUND_DOWN },
    { "Decimal|Math.Ceiling Decimal ...", round_off, .variant = ROUND_UP },
    { "Decimal|Math.Truncate Decimal ...", round_off, .variant = ROUND_TO_ZERO },
    { "Decimal.get_Zero Decimal", get_unit, .variant = 0 },
    { "Decimal.get_One Decimal", get_unit, .variant = 1 },
    { "Decimal.get_MinusOne Decimal", get_unit, .variant = -1 },
    { "Decimal.get_MaxValue Decimal", get_limit, .variant = 1 },
    { "Decimal.get_MinValue Decimal", get_limit, .variant = -1 },
    { 0 },
};
