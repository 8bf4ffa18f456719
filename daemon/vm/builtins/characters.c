/* characters.c: System.Char. */
#include "vm/builtins/strings.h"

#include <utf8proc.h>

static bool is_in(int32_t unit, utf8proc_category_t first, utf8proc_category_t last)
{
    return utf8proc_category(unit) >= first && utf8proc_category(unit) <= last;
}

bool unit_is_space(uint16_t unit)
{
    return (unit >= '\t' && unit <= '\r') || unit == 0x85 ||
           is_in(unit, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
}

/* .NET keeps a letter whose other case would not lead back to it, such as the German sharp s. */
uint16_t unit_in_case(uint16_t unit, bool is_upper)
{
    int32_t changed = is_upper ? utf8proc_toupper(unit) : utf8proc_tolower(unit);
    int32_t back = is_upper ? utf8proc_tolower(changed) : utf8proc_toupper(changed);
    return back == unit && unit != 0xdf && changed != 0xdf ? (uint16_t)changed : unit;
}

bool unit_is_among(const struct object *characters, uint16_t unit)
{
    for (size_t i = 0; i < characters->length; i++) {
        if (characters->items[i].integer == unit)
            return true;
    }
    return false;
}

/* The call's Char, or the one at an index of its String. */
static bool unit_of(const struct call *call, uint16_t *unit)
{
    struct units text = units_operand(call, 0);
    size_t index = operand_type(call, 0) == TYPE_CHAR ? 0 : (size_t)call->v[1]->integer;
    if (index >= text.len)
        return require_object(call, 0) && halt_on_range(call, 1);
    *unit = text.ptr[index];
    return true;
}

static bool pair_of(const struct call *call, uint16_t *high, uint16_t *low)
{
    size_t next = (size_t)call->v[1]->integer + 1;
    if (!unit_of(call, high))
        return false;
    *low = operand_type(call, 0) == TYPE_CHAR
               ? (uint16_t)(input_count(call) > 1 ? call->v[1]->integer : 0)
           : next < call->v[0]->object->length ? call->v[0]->object->units[next]
                                               : 0;
    return true;
}

static bool classify(const struct call *call)
{
    static const struct {
        const char *name;
        utf8proc_category_t first, last;
    } classes[] = {
        { "IsLetter", UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO },
        { "IsLetterOrDigit", UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO },
        { "IsLetterOrDigit", UTF8PROC_CATEGORY_ND, UTF8PROC_CATEGORY_ND },
        { "IsDigit", UTF8PROC_CATEGORY_ND, UTF8PROC_CATEGORY_ND },
        { "IsNumber", UTF8PROC_CATEGORY_ND, UTF8PROC_CATEGORY_NO },
        { "IsUpper", UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LU },
        { "IsLower", UTF8PROC_CATEGORY_LL, UTF8PROC_CATEGORY_LL },
        { "IsPunctuation", UTF8PROC_CATEGORY_PC, UTF8PROC_CATEGORY_PO },
        { "IsSymbol", UTF8PROC_CATEGORY_SM, UTF8PROC_CATEGORY_SO },
        { "IsSeparator", UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP },
        { "IsControl", UTF8PROC_CATEGORY_CC, UTF8PROC_CATEGORY_CC },
        { "IsSurrogate", UTF8PROC_CATEGORY_CS, UTF8PROC_CATEGORY_CS },
    };
    uint16_t unit = 0, low = 0;
    if (!pair_of(call, &unit, &low))
        return false;
    bool is_whole =
        is_high_surrogate(unit) && is_low_surrogate(low) && !name_has(call, "Surrogate");
    int32_t code = is_whole ? surrogates_join(unit, low) : unit;
    bool is_so = (is_called(call, "IsWhiteSpace") && unit_is_space(unit)) ||
                 (is_called(call, "IsHighSurrogate") && is_high_surrogate(unit)) ||
                 (is_called(call, "IsLowSurrogate") && is_low_surrogate(unit));
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        is_so |= is_called(call, classes[i].name) && is_in(code, classes[i].first, classes[i].last);
    return give(call, is_so);
}

static bool change_case(const struct call *call)
{
    return give(call, unit_in_case((uint16_t)call->v[0]->integer, name_has(call, "Upper")));
}

static bool numeric_value(const struct call *call)
{
    uint16_t unit = 0;
    if (!unit_of(call, &unit))
        return false;
    call->result->f64 = unit >= '0' && unit <= '9' ? unit - '0' : -1;
    return unit < 0x80 || stop(call->m, "The numeric value of U+%04X is not built in", unit);
}

static bool is_pair(const struct call *call)
{
    uint16_t high = 0, low = 0;
    return pair_of(call, &high, &low) &&
           give(call, is_high_surrogate(high) && is_low_surrogate(low));
}

static bool to_code(const struct call *call)
{
    uint16_t high = 0, low = 0;
    if (!pair_of(call, &high, &low))
        return false;
    if (is_high_surrogate(high) && is_low_surrogate(low))
        return give(call, surrogates_join(high, low));
    if (operand_type(call, 0) == TYPE_CHAR || is_high_surrogate(high) || is_low_surrogate(high))
        return halt(call->m, "These are not a surrogate pair");
    return give(call, high);
}

static bool from_code(const struct call *call)
{
    uint8_t bytes[4];
    int32_t code = (int32_t)call->v[0]->integer;
    if (!utf8proc_codepoint_valid(code))
        return halt_on_range(call, 0);
    return string_from_utf8(
        call->m, (struct str){ (char *)bytes, (size_t)utf8proc_encode_char(code, bytes) },
        call->result);
}

const struct builtin character_builtins[] = {
    { "Char.IsSurrogatePair ...", is_pair },
    { "Char.Is* ...", classify },
    { "Char.ToUpper*|ToLower* Char Char", change_case },
    { "Char.GetNumericValue ...", numeric_value },
    { "Char.ConvertToUtf32 ...", to_code },
    { "Char.ConvertFromUtf32 Int32 String", from_code },
    { 0 },
};
