/* number_format.c: .NET's numeric format strings, as in Unity's Mono.
 *
 * A Single is first cut to 7 digits and a Double to 15, and only those digits are rounded, half
 * away from zero. So 2.675.ToString("F2") is 2.68, where printf gives 2.67.
 */
#include "vm/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { NO_PRECISION = -1 };

/* 0.<digits> times ten to the `scale`, without trailing zeros. Zero has no digits. */
struct decimal {
    char digits[32];
    int count, scale;
    bool is_negative;
};

static void trim_zeros(struct decimal *d)
{
    while (d->count > 0 && d->digits[d->count - 1] == '0')
        d->count--;
    if (!d->count)
        *d = (struct decimal){ 0 };
}

static void round_to(struct decimal *d, int count)
{
    if (count >= d->count)
        return;
    bool carries = count >= 0 && d->digits[count] >= '5';
    d->count = MAX(count, 0);
    while (carries && d->count > 0 && d->digits[d->count - 1] == '9')
        d->count--;
    if (carries && d->count > 0) {
        d->digits[d->count - 1]++;
    } else if (carries) {
        d->digits[d->count++] = '1';
        d->scale++;
    }
    trim_zeros(d);
}

static int usual_digits(type_id type)
{
    return type == TYPE_F32 ? 7 : 15;
}

static struct decimal decimal_of(const struct value *number, bool with_all_digits)
{
    struct decimal d = { .is_negative = value_real(number) < 0 };
    if (type_is_floating(number->type)) {
        /* Many more digits than are kept, because printf rounds a tie to even and Mono away. */
        char text[sizeof d.digits + sizeof ".e-308"];
        d.count = sizeof d.digits;
        snprintf(text, sizeof text, "%.*e", d.count - 1, fabs(value_real(number)));
        d.digits[0] = text[0];
        memcpy(d.digits + 1, text + 2, (size_t)d.count - 1);
        d.scale = (int)strtol(text + d.count + 2, NULL, 10) + 1;
        round_to(&d, usual_digits(number->type) + (with_all_digits ? 2 : 0));
    } else {
        uint64_t bits = (uint64_t)number->integer;
        d.count = d.scale =
            snprintf(d.digits, sizeof d.digits, "%" PRIu64, d.is_negative ? 0 - bits : bits);
    }
    trim_zeros(&d);
    return d;
}

static char digit_at(const struct decimal *d, int index)
{
    return (char)(index >= 0 && index < d->count ? d->digits[index] : '0');
}

struct layout {
    int whole_digits;                  /* at least */
    int least_decimals, most_decimals; /* after the point */
    bool has_groups;
    struct str prefix, suffix;
};

static void put_fixed(struct buf *out, struct decimal d, struct layout layout)
{
    round_to(&d, d.scale + layout.most_decimals);
    buf_puts(out, d.is_negative ? "-" : "");
    buf_append(out, layout.prefix);
    for (int place = MAX(d.scale, layout.whole_digits); place > 0; place--) {
        buf_putc(out, digit_at(&d, d.scale - place));
        if (layout.has_groups && place > 1 && place % 3 == 1)
            buf_putc(out, ',');
    }
    int decimals = MAX(layout.least_decimals, d.count - d.scale);
    buf_puts(out, decimals > 0 ? "." : "");
    for (int i = 0; i < decimals; i++)
        buf_putc(out, digit_at(&d, d.scale + i));
    buf_append(out, layout.suffix);
}

/* The digits are rounded already. */
static void put_scientific(struct buf *out, struct decimal d, int decimals, char letter, int width)
{
    int exponent = d.count ? d.scale - 1 : 0;
    d.scale = 1;
    put_fixed(out, d, (struct layout){ 1, decimals, decimals });
    buf_printf(out, "%c%c%0*d", letter, exponent < 0 ? '-' : '+', width, abs(exponent));
}

static void put_general(struct buf *out, const struct value *number, int precision, char letter)
{
    bool is_integer = !type_is_floating(number->type);
    struct decimal d = decimal_of(number, precision > usual_digits(number->type));
    if (precision <= 0)
        precision = is_integer ? MAX(d.scale, 1) : usual_digits(number->type);
    round_to(&d, precision);
    if (d.scale > precision || d.scale < -3)
        put_scientific(out, d, d.count - 1, letter, 2);
    else
        put_fixed(out, d, (struct layout){ 1, 0, precision - d.scale });
}

static void put_round_trip(struct buf *out, const struct value *real)
{
    size_t start = out->len;
    put_general(out, real, NO_PRECISION, 'E');
    double again = strtod(buf_str(out).ptr + start, NULL);
    if (real->type == TYPE_F32 ? (float)again == real->f32 : again == real->f64)
        return;
    out->len = start;
    put_general(out, real, usual_digits(real->type) + 2, 'E');
}

static void put_hexadecimal(struct buf *out, const struct value *integer, int width, bool is_upper)
{
    static const uint64_t masks[TYPE_U64 + 1] = {
        [TYPE_I8] = UINT8_MAX, [TYPE_I16] = UINT16_MAX, [TYPE_I32] = UINT32_MAX
    };
    uint64_t mask = masks[integer->type] ? masks[integer->type] : UINT64_MAX;
    buf_printf(out, is_upper ? "%0*" PRIX64 : "%0*" PRIx64, width,
               (uint64_t)integer->integer & mask);
}

static bool put_standard(struct buf *out, const struct value *number, char letter, int precision)
{
    bool is_upper = ascii_is_upper(letter), is_integer = !type_is_floating(number->type);
    int decimals = precision == NO_PRECISION ? 2 : precision;
    struct decimal d = decimal_of(number, false);
    switch (ascii_lower(letter)) {
    case 'd':
        put_fixed(out, d, (struct layout){ MAX(precision, 1) });
        return is_integer;
    case 'e':
        decimals = precision == NO_PRECISION ? 6 : precision;
        d = decimal_of(number, decimals >= usual_digits(number->type));
        round_to(&d, decimals + 1);
        put_scientific(out, d, decimals, letter, 3);
        return true;
    case 'f':
    case 'n':
        put_fixed(out, d, (struct layout){ 1, decimals, decimals, ascii_lower(letter) == 'n' });
        return true;
    case 'g':
        put_general(out, number, precision, is_upper ? 'E' : 'e');
        return true;
    case 'p':
        d.scale += d.count ? 2 : 0;
        put_fixed(out, d, (struct layout){ 1, decimals, decimals, true, .suffix = STR(" %") });
        return true;
    case 'r':
        if (!is_integer)
            put_round_trip(out, number);
        return !is_integer;
    case 'x':
        if (is_integer)
            put_hexadecimal(out, number, MAX(precision, 1), is_upper);
        return is_integer;
    default:
        return false;
    }
}

/* Text, then #,##0.0# or the like, then text. Sections, exponents and quoting are not built in. */
static bool put_custom(struct buf *out, const struct value *number, struct str format)
{
    const char *start = format.ptr + strcspn(format.ptr, "0#.");
    const char *point = start + strspn(start, "0#,");
    const char *end = *point == '.' ? point + 1 + strspn(point + 1, "0#") : point;
    if (strpbrk(format.ptr, ";\\'\"") || strpbrk(end, "0#.,") || strstr(format.ptr, "\u2030") ||
        !strpbrk(start, "0#") || (point > start && point[-1] == ',') ||
        memchr(format.ptr, ',', (size_t)(start - format.ptr)) ||
        (start > format.ptr && strpbrk(format.ptr, "Ee")))
        return false;

    struct layout layout = { .prefix = { format.ptr, (size_t)(start - format.ptr) },
                             .suffix = str_from(end) };
    for (const char *at = start; at < point; at++) {
        layout.has_groups |= *at == ',';
        layout.whole_digits += *at == '0' || (*at == '#' && layout.whole_digits);
    }
    for (const char *at = point + 1; at < end; at++) {
        layout.most_decimals++;
        if (*at == '0')
            layout.least_decimals = layout.most_decimals;
    }
    struct decimal d = decimal_of(number, false);
    for (size_t i = 0; d.count && i < format.len; i++)
        d.scale += format.ptr[i] == '%' ? 2 : 0;
    put_fixed(out, d, layout);
    return true;
}

bool number_format(struct buf *out, const struct value *number, struct str format)
{
    double real = value_real(number);
    if (!isfinite(real)) {
        buf_puts(out, isnan(real) ? "NaN" : real < 0 ? "-Infinity" : "Infinity");
        return true;
    }
    if (!format.len)
        return put_standard(out, number, 'G', NO_PRECISION);
    char letter = ascii_lower(format.ptr[0]);
    if (!ascii_is_lower(letter) || strspn(format.ptr + 1, "0123456789") != format.len - 1)
        return put_custom(out, number, format);
    return format.len <= 3 &&
           put_standard(out, number, format.ptr[0],
                        format.len == 1 ? NO_PRECISION : (int)strtol(format.ptr + 1, NULL, 10));
}
