/* decimals.c: the members of Decimal. Integers become one, and come from one, by their text.
 */
#include "vm/builtins/builtins.h"
#include "vm/decimal.h"
#include "vm/numbers.h"

static bool overflow(const struct call *call)
{
    return halt(call->m, "The value is out of its type's range");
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
        return halt(call->m, "A Char converts only to and from integers");
    decimal_put(&text, decimal_round(from.decimal, 0, rounding));
    return !number_parse(buf_str(&text), call->result) || overflow(call);
}

bool decimal_convert(const struct call *call)
{
    if (call->v[0]->type == TYPE_CHAR)
        return halt(call->m, "A Char converts only to and from integers");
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
    return call->count == 3 ? give(call, is_read)
                            : is_read || halt(call->m, "The text is not a value of that type");
}

static bool compute(const struct call *call)
{
    struct decimal a = call->v[0]->decimal, *out = &call->result->decimal;
    struct decimal b = input_count(call) == 2 ? call->v[1]->decimal : (struct decimal){ 1 };
    if (name_has(call, "Divi"))
        return decimal_divide(a, b, out) ||
               (decimal_is_zero(b) ? halt(call->m, "Division by zero") : overflow(call));
    b.is_negative ^= name_has(call, "Subtract") || name_has(call, "Decrement");
    return (name_has(call, "Multiply") ? decimal_multiply : decimal_add)(a, b, out) ||
           overflow(call);
}

static bool take_remainder(const struct call *call)
{
    return decimal_remainder(call->v[0]->decimal, call->v[1]->decimal, &call->result->decimal) ||
           halt(call->m, "Division by zero");
}

static bool change_sign(const struct call *call)
{
    call->result->decimal = call->v[0]->decimal;
    call->result->decimal.is_negative =
        !is_called(call, "Abs") && call->v[0]->decimal.is_negative != name_has(call, "Negat");
    return true;
}

static bool compare(const struct call *call)
{
    int order = decimal_order(call->v[0]->decimal, call->v[1]->decimal);
    if (name_has(call, "quality"))
        return give(call, !order == is_called(call, "op_Equality"));
    return give(call, order ? (order < 0) == name_has(call, "Less") : name_has(call, "OrEqual"));
}

static bool round_off(const struct call *call)
{
    const struct value *digits = input_of_type(call, 1, TYPE_I32), *mode = enum_input(call);
    if ((digits && !require_up_to(call, 1, DECIMAL_SCALE_LIMIT)) ||
        (mode && !require_up_to(call, input_count(call) - 1, 1)))
        return false;
    enum rounding rounding = is_called(call, "Floor")      ? ROUND_DOWN
                             : is_called(call, "Ceiling")  ? ROUND_UP
                             : is_called(call, "Truncate") ? ROUND_TO_ZERO
                             : mode && mode->integer       ? ROUND_AWAY
                                                           : ROUND_TO_EVEN;
    call->result->decimal =
        decimal_round(call->v[0]->decimal, digits ? (unsigned)digits->integer : 0, rounding);
    return true;
}

static bool get_constant(const struct call *call)
{
    bool is_limit = name_has(call, "Value");
    call->result->decimal = (struct decimal){ is_limit ? UINT64_MAX : name_has(call, "One"),
                                              is_limit ? UINT32_MAX : 0, 0, name_has(call, "Min") };
    return true;
}

const struct builtin decimal_builtins[] = {
    { "Convert.To* Decimal primitive", decimal_convert },
    { "Convert.ToDecimal primitive|Decimal Decimal", decimal_convert },
    { "Decimal.ctor|op_Implicit|op_Explicit primitive Decimal", cast },
    { "Decimal.op_Explicit|ToByte|ToSByte|ToInt*|ToUInt*|ToSingle|ToDouble Decimal primitive",
      cast },
    { "Decimal.Parse|TryParse String Decimal ...", parse },
    { "Decimal.op_Addition|op_Subtraction|op_Multiply|op_Division|op_Increment|op_Decrement ...",
      compute },
    { "Decimal.Add|Subtract|Multiply|Divide ...", compute },
    { "Decimal.Remainder|op_Modulus ...", take_remainder },
    { "Decimal|Math.op_UnaryNegation|op_UnaryPlus|Negate|Abs Decimal Decimal", change_sign },
    { "Decimal.op_Equality|op_Inequality|op_LessThan*|op_GreaterThan* ...", compare },
    { "Decimal|Math.Round|Floor|Ceiling|Truncate Decimal ...", round_off },
    { "Decimal.get_* Decimal", get_constant },
    { 0 },
};
