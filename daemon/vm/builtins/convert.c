/* convert.c: System.Convert, Parse and TryParse between the primitives and from strings. */
#include "vm/builtins/builtins.h"
#include "vm/values/numbers.h"
#include "vm/values/text.h"

#include <inttypes.h>

static void convert_primitive(const struct op *op, struct runner *runner, int64_t horizon)
{
    const char *problem = number_convert(op->v[0], op->v[1]);
    if (problem)
        step_halt(op, runner, "%s", problem);
    else
        NEXT_STEP();
}

static const char *parse_string(struct machine *m, const struct value *string, struct value *out)
{
    struct units units = units_of(string);
    if (string->type == TYPE_VOID)
        return "The text is null";
    if (out->type != TYPE_CHAR)
        return number_parse(units_to_utf8(&m->spare, units), out);
    if (units.len != 1)
        return "The text is not one character";
    out->integer = units.ptr[0];
    return NULL;
}

static bool parse(const struct call *call)
{
    const char *problem = parse_string(call->m, call->v[0], call->result);
    return !problem || halt(call->m, "%s", problem);
}

static bool try_parse(const struct call *call)
{
    call->result->integer = !parse_string(call->m, call->v[0], call->v[1]);
    return true;
}

enum number_styles { STYLE_INTEGER = 7, STYLE_FLOAT = 167, STYLE_THOUSANDS = 64, STYLE_HEX = 515 };

/* False if there is no digit, or anything else, or more than 64 bits. */
static bool read_digits(struct str digits, uint64_t base, uint64_t *bits)
{
    *bits = 0;
    for (size_t i = 0; i < digits.len; i++) {
        char c = ascii_lower(digits.ptr[i]);
        uint64_t digit = (uint64_t)(ascii_is_digit(c) ? c - '0' : c - 'a' + 10);
        if ((!ascii_is_digit(c) && !ascii_is_lower(c)) || digit >= base ||
            __builtin_mul_overflow(*bits, base, bits) || __builtin_add_overflow(*bits, digit, bits))
            return false;
    }
    return digits.len > 0;
}

/* In a base other than ten, the digits are the number's bits. */
static bool parse_bits(struct str digits, uint64_t base, struct value *out)
{
    uint64_t bits;
    if (!read_digits(digits, base, &bits))
        return false;
    struct value number = value_from_bits(out->type, bits);
    if (value_bits(&number) != bits)
        return false;
    *out = number;
    return true;
}

/* Parse or TryParse with a culture, NumberStyles or both. */
static bool parse_in_style(const struct call *call)
{
    bool is_try = is_called(call, "TryParse");
    struct value *out = call->v[call->count - 1 - is_try];
    bool is_real = type_is_floating(out->type);
    int64_t usual = is_real ? STYLE_FLOAT | STYLE_THOUSANDS : STYLE_INTEGER;
    int64_t style = enum_input(call) ? enum_input(call)->integer : usual;
    if (!require_invariant(call))
        return false;
    if (style != usual && style != (is_real ? STYLE_FLOAT : STYLE_HEX))
        return stop(call->m, "Parsing with the NumberStyles %" PRId64 " is not built in", style);
    struct str text = text_operand(call, 0);
    bool is_read = style == STYLE_HEX
                       ? parse_bits(str_trim(text), 16, out)
                       : (style == usual || str_find(text, STR(",")) == STR_NOT_FOUND) &&
                             !parse_string(call->m, call->v[0], out);
    return is_try ? give(call, is_read) : is_read || halt(call->m, MALFORMED_TEXT);
}

static bool convert_object(const struct call *call)
{
    struct machine *m = call->m;
    struct value from = *call->v[0];
    if (from.type == TYPE_VOID)
        return call->result->type != TYPE_CHAR || operand_type(call, 0) == TYPE_OBJECT ||
               halt_on_null(call, 0);
    if (from.type == TYPE_STRING)
        return parse(call);
    if (form_of(m, from.type) == FORM_DECIMAL)
        return decimal_convert(call);
    from.type = underlying_type(m, from.type);
    if (!type_is_primitive(from.type))
        return halt(m, "A %s does not convert to a %s", type_name(m, from.type),
                    type_name(m, call->result->type));
    const char *problem = number_convert(&from, call->result);
    return !problem || halt(m, "%s", problem);
}

static bool require_base(const struct call *call)
{
    int64_t base = call->v[1]->integer;
    return base == 2 || base == 8 || base == 10 || base == 16 || halt_on_range(call, 1);
}

static bool to_base(const struct call *call)
{
    char digits[64], *start = digits + sizeof digits;
    uint64_t bits = value_bits(call->v[0]), base = (uint64_t)call->v[1]->integer;
    if (!require_base(call))
        return false;
    if (base == 10)
        return text_add_value(call->m, call->v[0], STR("")) && text_finish(call->m, call->result);
    do
        *--start = "0123456789abcdef"[bits % base];
    while (bits /= base);
    return string_from_utf8(
        call->m, (struct str){ start, (size_t)(digits + sizeof digits - start) }, call->result);
}

static bool from_base(const struct call *call)
{
    struct str digits = text_operand(call, 0);
    uint64_t base = (uint64_t)call->v[1]->integer, bits;
    if (!require_base(call))
        return false;
    if (call->v[0]->type == TYPE_VOID)
        return true;
    bool is_negative =
        base == 10 && !type_is_unsigned(result_type(call)) && str_strip_prefix(&digits, STR("-"));
    if (!is_negative)
        str_strip_prefix(&digits, STR("+"));
    if (base == 16 && !str_strip_prefix(&digits, STR("0x")))
        str_strip_prefix(&digits, STR("0X"));
    if (base == 10 && read_digits(digits, base, &bits))
        return parse(call);
    return parse_bits(digits, base, call->result) ||
           halt(call->m, "The text is not such a number in base %" PRIu64, base);
}

#define STYLES "SystemGlobalizationNumberStyles"

const struct builtin convert_builtins[] = {
    { "Convert.To* primitive primitive", .step = convert_primitive, .is_pure = true },
    { "Convert.To* String|Object primitive", convert_object },
    { "Convert.ToString integer Int32 String", to_base },
    { "Convert.To* String Int32 bits", from_base },
    { "primitive.Parse String primitive", parse },
    { "primitive.TryParse String primitive Boolean", try_parse },
    { "primitive.Parse String IFormatProvider|" STYLES " primitive", parse_in_style },
    { "primitive.Parse|TryParse String " STYLES " IFormatProvider primitive ...", parse_in_style },
    { 0 },
};
