/* characters.c: System.Char. */
#include "vm/builtins/strings.h"

#include <utf8proc.h>

/* A set of Unicode's categories, from the first to the last. */
#define CATEGORIES(first, last)                                                                    \
    ((INT64_C(2) << UTF8PROC_CATEGORY_##last) - (INT64_C(1) << UTF8PROC_CATEGORY_##first))

static bool is_in(int32_t code, int64_t categories)
{
    return categories >> utf8proc_category(code) & 1;
}

bool unit_is_space(uint16_t unit)
{
    return (unit >= '\t' && unit <= '\r') || unit == 0x85 || is_in(unit, CATEGORIES(ZS, ZP));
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

/* And the Char after it, or 0. */
static bool pair_of(const struct call *call, uint16_t *high, uint16_t *low)
{
    if (!unit_of(call, high))
        return false;
    if (operand_type(call, 0) == TYPE_CHAR) {
        *low = input_count(call) > 1 ? (uint16_t)call->v[1]->integer : 0;
        return true;
    }
    struct units text = units_of(call->v[0]);
    size_t next = (size_t)call->v[1]->integer + 1;
    *low = next < text.len ? text.ptr[next] : 0;
    return true;
}

/* The variant is a set of categories. A surrogate pair in a String counts as its character. */
static bool classify(const struct call *call)
{
    uint16_t unit = 0, low = 0;
    if (!pair_of(call, &unit, &low))
        return false;
    bool is_whole = is_high_surrogate(unit) && is_low_surrogate(low);
    return give(call, is_in(is_whole ? surrogates_join(unit, low) : unit, variant_of(call)));
}

static bool is_space(const struct call *call)
{
    uint16_t unit = 0;
    return unit_of(call, &unit) && give(call, unit_is_space(unit));
}

enum half { HIGH_HALF = 1, LOW_HALF = 2 };

static bool is_surrogate(const struct call *call)
{
    uint16_t unit = 0;
    return unit_of(call, &unit) &&
           give(call, (variant_of(call) & HIGH_HALF && is_high_surrogate(unit)) ||
                          (variant_of(call) & LOW_HALF && is_low_surrogate(unit)));
}

static bool change_case(const struct call *call)
{
    return give(call, unit_in_case((uint16_t)call->v[0]->integer, variant_of(call) == UPPER_CASE));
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
    { "Char.IsSurrogate ...", is_surrogate, .variant = HIGH_HALF | LOW_HALF },
    { "Char.IsHighSurrogate ...", is_surrogate, .variant = HIGH_HALF },
    { "Char.IsLowSurrogate ...", is_surrogate, .variant = LOW_HALF },
    { "Char.IsWhiteSpace ...", is_space },
    { "Char.IsLetter ...", classify, .variant = CATEGORIES(LU, LO) },
    { "Char.IsLetterOrDigit ...", classify, .variant = CATEGORIES(LU, LO) | CATEGORIES(ND, ND) },
    { "Char.IsDigit ...", classify, .variant = CATEGORIES(ND, ND) },
    { "Char.IsNumber ...", classify, .variant = CATEGORIES(ND, NO) },
    { "Char.IsUpper ...", classify, .variant = CATEGORIES(LU, LU) },
    { "Char.IsLower ...", classify, .variant = CATEGORIES(LL, LL) },
    { "Char.IsPunctuation ...", classify, .variant = CATEGORIES(PC, PO) },
    { "Char.IsSymbol ...", classify, .variant = CATEGORIES(SM, SO) },
    { "Char.IsSeparator ...", classify, .variant = CATEGORIES(ZS, ZP) },
    { "Char.IsControl ...", classify, .variant = CATEGORIES(CC, CC) },
    { "Char.ToUpper* Char Char", change_case, .variant = UPPER_CASE },
    { "Char.ToLower* Char Char", change_case, .variant = LOWER_CASE },
    { "Char.GetNumericValue ...", numeric_value },
    { "Char.ConvertToUtf32 ...", to_code },
    { "Char.ConvertFromUtf32 Int32 String", from_code },
    { 0 },
};
