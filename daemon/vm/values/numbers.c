/* numbers.c: from one primitive, or from text, to another primitive. */
#include "vm/values/numbers.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

static const struct {
    int64_t lowest;
    uint64_t highest;
} ranges[] = {
    [TYPE_CHAR] = { 0, UINT16_MAX },       [TYPE_I8] = { INT8_MIN, INT8_MAX },
    [TYPE_I16] = { INT16_MIN, INT16_MAX }, [TYPE_I32] = { INT32_MIN, INT32_MAX },
    [TYPE_I64] = { INT64_MIN, INT64_MAX }, [TYPE_U8] = { 0, UINT8_MAX },
    [TYPE_U16] = { 0, UINT16_MAX },        [TYPE_U32] = { 0, UINT32_MAX },
    [TYPE_U64] = { 0, UINT64_MAX },
};

static const char *store_integer(bool is_negative, uint64_t magnitude, struct value *out)
{
    uint64_t limit =
        is_negative ? 0 - (uint64_t)ranges[out->type].lowest : ranges[out->type].highest;
    if (magnitude > limit)
        return OUT_OF_RANGE_TEXT;
    out->integer = (int64_t)(is_negative ? 0 - magnitude : magnitude);
    return NULL;
}

const char *number_convert(const struct value *primitive, struct value *out)
{
    type_id from = primitive->type, to = out->type;
    if ((from == TYPE_CHAR && (to == TYPE_BOOL || type_is_floating(to))) ||
        (to == TYPE_CHAR && (from == TYPE_BOOL || type_is_floating(from))))
        return NO_CHAR_TEXT;

    bool is_signed_integer = !type_is_floating(from) && from != TYPE_U64;
    if (to == TYPE_BOOL) {
        out->integer = value_real(primitive) != 0;
    } else if (to == TYPE_F32) {
        out->f32 = is_signed_integer ? (float)primitive->integer : (float)value_real(primitive);
    } else if (to == TYPE_F64) {
        out->f64 = value_real(primitive);
    } else if (type_is_floating(from)) {
        double whole = nearbyint(value_real(primitive));
        return fabs(whole) < 0x1p64 ? store_integer(whole < 0, (uint64_t)fabs(whole), out)
                                    : OUT_OF_RANGE_TEXT;
    } else {
        bool is_negative = is_signed_integer && primitive->integer < 0;
        uint64_t bits = (uint64_t)primitive->integer;
        return store_integer(is_negative, is_negative ? 0 - bits : bits, out);
    }
    return NULL;
}

static size_t count_digits(const char *text)
{
    return strspn(text, "0123456789");
}

static const char *parse_integer(struct str text, struct value *out)
{
    bool is_negative = str_strip_prefix(&text, STR("-"));
    if (!is_negative)
        str_strip_prefix(&text, STR("+"));
    if (!text.len || count_digits(text.ptr) != text.len)
        return MALFORMED_TEXT;
    errno = 0;
    uint64_t magnitude = strtoull(text.ptr, NULL, 10);
    return errno ? OUT_OF_RANGE_TEXT : store_integer(is_negative, magnitude, out);
}

/* Commas may stand anywhere among the whole digits, after the first. */
static const char *parse_finite(struct str text, double *out)
{
    const char *at = text.ptr + (*text.ptr == '-' || *text.ptr == '+');
    size_t digits = count_digits(at);
    at += digits ? strspn(at, "0123456789,") : 0;
    if (*at == '.') {
        digits += count_digits(at + 1);
        at += 1 + count_digits(at + 1);
    }
    const char *exponent = ascii_lower(*at) == 'e' ? at + 1 + (at[1] == '-' || at[1] == '+') : at;
    if (count_digits(exponent))
        at = exponent + count_digits(exponent);
    if (!digits || at != text.ptr + text.len)
        return MALFORMED_TEXT;

    struct buf plain = { 0 };
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] != ',')
            buf_putc(&plain, text.ptr[i]);
    }
    *out = strtod(buf_str(&plain).ptr, NULL) + 0.0; /* "-0" is plain zero */
    buf_free(&plain);
    return isinf(*out) ? OUT_OF_RANGE_TEXT : NULL;
}

static const char *parse_real(struct str text, struct value *out)
{
    static const char *const names[] = { "NaN", "Infinity", "-Infinity" };
    static const double specials[] = { NAN, INFINITY, -INFINITY };
    int special = str_index(text, names, COUNT_OF(names));
    struct value real = { .f64 = special < 0 ? 0 : specials[special], .type = TYPE_F64 };
    const char *problem = special < 0 ? parse_finite(text, &real.f64) : NULL;
    if (!problem && special < 0 && out->type == TYPE_F32 && isinf((float)real.f64))
        return OUT_OF_RANGE_TEXT;
    return problem ? problem : number_convert(&real, out);
}

const char *number_parse(struct str text, struct value *out)
{
    text = str_trim(text);
    if (type_is_floating(out->type))
        return parse_real(text, out);
    if (out->type != TYPE_BOOL)
        return parse_integer(text, out);
    bool is_true = str_eq_ignoring_case(text, STR("true"));
    if (!is_true && !str_eq_ignoring_case(text, STR("false")))
        return MALFORMED_TEXT;
    out->integer = is_true;
    return NULL;
}
