/* number_format.c: .NET's numeric format strings, as in Unity's Mono.
 *
 * A Single is first cut to 7 digits and a Double to 15, and only those digits are rounded, half
 * away from zero. So 2.675.ToString("F2") is 2.68, where printf gives 2.67.
 */
#include "vm/values/decimal.h"
#include "vm/values/numbers.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { NO_PRECISION = -1 };

/* 0.<digits> times ten to the `scale`, without trailing zeros. Zero has no digits. */
struct digits {
    char digits[32];
    int count, scale;
    bool is_negative;
};

static void trim_zeros(struct digits *d)
{
    while (d->count > 0 && d->digits[d->count - 1] == '0')
        d->count--;
    if (!d->count)
        *d = (struct digits){ 0 };
}

static void round_to(struct digits *d, int count)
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

static struct digits digits_of_decimal(struct decimal number)
{
    struct digits d = { .is_negative = number.is_negative, .scale = -number.scale };
    struct buf text = { 0 };
    decimal_put(&text, number);
    for (size_t i = 0; i < text.len; i++) {
        if (ascii_is_digit(text.ptr[i]) && (d.count || text.ptr[i] != '0'))
            d.digits[d.count++] = text.ptr[i];
    }
    buf_free(&text);
    d.scale += d.count;
    trim_zeros(&d);
    return d;
}

static struct digits digits_of_integer(uint64_t size)
{
    struct digits d = { 0 };
    char reversed[sizeof d.digits];
    for (; size; size /= 10)
        reversed[d.scale++] = (char)('0' + size % 10);
    for (; d.count < d.scale; d.count++)
        d.digits[d.count] = reversed[d.scale - 1 - d.count];
    return d;
}

/* Many more digits than are kept, because printf rounds a tie to even and Mono away. */
static struct digits digits_by_printf(double size)
{
    struct digits d = { .count = sizeof d.digits };
    char text[sizeof d.digits + sizeof ".e-308"];
    snprintf(text, sizeof text, "%.*e", d.count - 1, size);
    d.digits[0] = text[0];
    memcpy(d.digits + 1, text + 2, (size_t)d.count - 1);
    d.scale = (int)strtol(text + d.count + 2, NULL, 10) + 1;
    return d;
}

/* At least the first 18. For ordinary sizes, 128 bits hold them exactly at a tenth of printf's
 * cost. */
static struct digits digits_of_real(double size)
{
    enum { MOST_FIVES = 32 }; /* that fit beside a mantissa */
    int exponent;
    wide scaled = (uint64_t)ldexp(frexp(size, &exponent), DBL_MANT_DIG);
    int power = DBL_DECIMAL_DIG - (int)floor((exponent - 1) * log10(2));
    if (power < 0 || power > MOST_FIVES)
        return digits_by_printf(size);
    for (int i = 0; i < power; i++)
        scaled *= 5;
    int shift = exponent - DBL_MANT_DIG + power;
    struct digits d = digits_of_integer((uint64_t)(shift < 0 ? scaled >> -shift : scaled << shift));
    d.scale -= power;
    return d;
}

static struct digits digits_of(const struct value *number, bool with_all_digits)
{
    if (number->type == TYPE_DECIMAL)
        return digits_of_decimal(number->decimal);
    double real = value_real(number);
    uint64_t bits = (uint64_t)number->integer;
    bool is_real = type_is_floating(number->type);
    struct digits d =
        is_real ? digits_of_real(fabs(real)) : digits_of_integer(real < 0 ? 0 - bits : bits);
    d.is_negative = real < 0;
    if (is_real)
        round_to(&d, usual_digits(number->type) + (with_all_digits ? 2 : 0));
    trim_zeros(&d);
    return d;
}

static char digit_at(const struct digits *d, int index)
{
    return (char)(index >= 0 && index < d->count ? d->digits[index] : '0');
}

struct layout {
    int whole_digits;                  /* at least */
    int least_decimals, most_decimals; /* after the point */
    bool has_groups;
    struct str prefix, suffix;
};

static void put_fixed(struct buf *out, struct digits d, struct layout layout)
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
static void put_scientific(struct buf *out, struct digits d, int decimals, char letter, int width)
{
    int exponent = d.count ? d.scale - 1 : 0;
    d.scale = 1;
    put_fixed(out, d, (struct layout){ 1, decimals, decimals });
    buf_printf(out, "%c%c%0*d", letter, exponent < 0 ? '-' : '+', width, abs(exponent));
}

static void put_general(struct buf *out, const struct value *number, int precision, char letter)
{
    if (number->type == TYPE_DECIMAL && precision <= 0) {
        decimal_put(out, number->decimal);
        return;
    }
    bool is_integer = !type_is_floating(number->type);
    struct digits d = digits_of(number, precision > usual_digits(number->type));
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
    buf_printf(out, is_upper ? "%0*" PRIX64 : "%0*" PRIx64, width, value_bits(integer));
}

static void put_currency(struct buf *out, struct digits d, int decimals)
{
    round_to(&d, d.scale + decimals);
    buf_puts(out, d.is_negative ? "(" : "");
    struct str closing = d.is_negative ? STR(")") : STR("");
    d.is_negative = false;
    put_fixed(out, d, (struct layout){ 1, decimals, decimals, true, STR("\u00a4"), closing });
}

static void put_percent(struct buf *out, struct digits d, int decimals)
{
    d.scale += d.count ? 2 : 0;
    put_fixed(out, d, (struct layout){ 1, decimals, decimals, true, .suffix = STR(" %") });
}

static void put_exponential(struct buf *out, const struct value *number, int decimals, char letter)
{
    struct digits d = digits_of(number, decimals >= usual_digits(number->type));
    round_to(&d, decimals + 1);
    put_scientific(out, d, decimals, letter, 3);
}

static bool put_standard(struct buf *out, const struct value *number, char letter, int precision)
{
    bool is_upper = ascii_is_upper(letter), is_real = type_is_floating(number->type);
    bool is_integer = !is_real && number->type != TYPE_DECIMAL;
    int decimals = precision == NO_PRECISION ? 2 : precision;
    switch (ascii_lower(letter)) {
    case 'c':
        put_currency(out, digits_of(number, false), decimals);
        return true;
    case 'd':
        put_fixed(out, digits_of(number, false), (struct layout){ MAX(precision, 1) });
        return is_integer;
    case 'e':
        put_exponential(out, number, precision == NO_PRECISION ? 6 : precision, letter);
        return true;
    case 'f':
    case 'n':
        put_fixed(out, digits_of(number, false),
                  (struct layout){ 1, decimals, decimals, ascii_lower(letter) == 'n' });
        return true;
    case 'g':
        put_general(out, number, precision, is_upper ? 'E' : 'e');
        return true;
    case 'p':
        put_percent(out, digits_of(number, false), decimals);
        return true;
    case 'r':
        if (is_real)
            put_round_trip(out, number);
        return is_real;
    case 'x':
        if (is_integer)
            put_hexadecimal(out, number, MAX(precision, 1), is_upper);
        return is_integer;
    default:
        return false;
    }
}

#define PER_MILLE STR("\u2030")

/* An element of a custom format is a character, an escaped one, quoted text or an exponent. */
static struct str take_element(struct str *rest)
{
    size_t length = 1;
    char first = rest->ptr[0];
    if (first == '\'' || first == '"') {
        const char *end = memchr(rest->ptr + 1, first, rest->len - 1);
        length = end ? (size_t)(end - rest->ptr) + 1 : rest->len;
    } else if (first == '\\') {
        length = MIN(2, rest->len);
    } else if (str_starts_with(*rest, PER_MILLE)) {
        length = PER_MILLE.len;
    } else if (ascii_lower(first) == 'e') {
        size_t zeros_at = 1 + (rest->len > 1 && ascii_is_one_of(rest->ptr[1], "+-"));
        for (size_t i = zeros_at; i < rest->len && rest->ptr[i] == '0'; i++)
            length = i + 1;
    }
    struct str element = str_slice(*rest, 0, length);
    *rest = str_skip(*rest, length);
    return element;
}

static bool is_exponent(struct str element)
{
    return ascii_lower(element.ptr[0]) == 'e' && element.len > 1;
}

/* Of positive;negative;zero. Empty if the format has no such one. */
static struct str section_of(struct str format, int index)
{
    const char *start = format.ptr;
    while (format.len) {
        const char *at = format.ptr;
        if (!str_is(take_element(&format), ";"))
            continue;
        if (!index--)
            return (struct str){ start, (size_t)(at - start) };
        start = format.ptr;
    }
    return (struct str){ start, index ? 0 : (size_t)(format.ptr - start) };
}

struct pattern {
    int places, whole_places;  /* for digits: all, and those before the point */
    int first_zero, last_zero; /* the places from the one up to the other are always filled */
    int shift;                 /* by percent signs, and by commas just before the point */
    bool has_groups, has_exponent;
};

static struct pattern pattern_of(struct str section)
{
    struct pattern p = { .whole_places = -1, .first_zero = INT32_MAX };
    int comma_place = -1, comma_count = 0;
    while (section.len) {
        struct str element = take_element(&section);
        char c = element.ptr[0];
        p.has_exponent |= is_exponent(element);
        p.shift += c == '%' ? 2 : str_eq(element, PER_MILLE) ? 3 : 0;
        if (c == '0') {
            p.first_zero = MIN(p.first_zero, p.places);
            p.last_zero = p.places + 1;
        } else if (c == '.' && p.whole_places < 0) {
            p.whole_places = p.places;
        } else if (c == ',' && p.places && p.whole_places < 0) {
            p.has_groups |= comma_place >= 0 && comma_place != p.places;
            comma_count = comma_place == p.places ? comma_count + 1 : 1;
            comma_place = p.places;
        }
        p.places += c == '0' || c == '#';
    }
    p.whole_places = p.whole_places < 0 ? p.places : p.whole_places;
    if (comma_place == p.whole_places)
        p.shift -= 3 * comma_count;
    else
        p.has_groups |= comma_place >= 0;
    return p;
}

static void put_exponent(struct buf *out, struct str element, int exponent)
{
    bool has_sign = element.ptr[1] != '0';
    const char *plus = element.ptr[1] == '+' ? "+" : "";
    buf_printf(out, "%c%s%0*d", element.ptr[0], exponent < 0 ? "-" : plus,
               (int)MIN(element.len - 1 - has_sign, 10), abs(exponent));
}

static void put_literal(struct buf *out, struct str element)
{
    if (ascii_is_one_of(element.ptr[0], "'\"\\")) {
        struct str quote = str_slice(element, 0, 1);
        element = str_skip(element, 1);
        if (quote.ptr[0] != '\\')
            str_strip_suffix(&element, quote);
    }
    buf_append(out, element);
}

/* The digits are rounded already. A place counts from the point: 1 is the units, 0 the tenths. */
static void put_section(struct buf *out, struct digits d, struct str section, struct pattern p)
{
    int exponent = p.has_exponent && d.count ? d.scale - p.whole_places : 0;
    d.scale -= exponent;
    int top = MAX(p.has_exponent ? p.whole_places : d.scale,
                  p.whole_places - MIN(p.first_zero, p.whole_places));
    int bottom = MIN(d.scale - d.count, MIN(p.whole_places - p.last_zero, 0));
    int place = MAX(top, p.whole_places), own_place = p.whole_places;
    bool has_point = false;
    while (section.len) {
        struct str element = take_element(&section);
        char c = element.ptr[0];
        bool is_digit = c == '0' || c == '#';
        own_place -= is_digit;
        /* The first place takes all the digits that have none of their own. */
        for (; (is_digit || c == '.') && place > own_place; place--) {
            if (place > MAX(top, 0) || place <= bottom)
                continue;
            buf_putc(out, digit_at(&d, d.scale - place));
            buf_puts(out, p.has_groups && place > 1 && place % 3 == 1 ? "," : "");
        }
        if (c == '.' && !has_point && bottom < 0)
            buf_putc(out, '.');
        has_point |= c == '.';
        if (is_exponent(element) && p.has_exponent) {
            put_exponent(out, element, exponent);
            p.has_exponent = false;
        } else if (!is_digit && c != '.' && c != ',') {
            put_literal(out, element);
        }
    }
}

static void put_custom(struct buf *out, const struct value *number, struct str format)
{
    struct digits d = digits_of(number, false);
    struct str negative = section_of(format, 1), zero = section_of(format, 2);
    bool is_own_section = d.is_negative && negative.len;
    struct str section = is_own_section ? negative : section_of(format, 0);
    struct pattern p = pattern_of(section);
    d.scale += d.count ? p.shift : 0;
    round_to(&d, p.has_exponent ? p.places : d.scale + p.places - p.whole_places);
    if (!d.count)
        section = zero.len ? zero : section_of(format, 0);
    buf_puts(out, d.is_negative && !is_own_section ? "-" : "");
    put_section(out, d, section, pattern_of(section));
}

bool number_format(struct buf *out, const struct value *number, struct str format)
{
    double real = number->type == TYPE_DECIMAL ? 0 : value_real(number);
    if (!isfinite(real)) {
        buf_puts(out, isnan(real) ? "NaN" : real < 0 ? "-Infinity" : "Infinity");
        return true;
    }
    if (!format.len)
        return put_standard(out, number, 'G', NO_PRECISION);
    char letter = ascii_lower(format.ptr[0]);
    if (!ascii_is_lower(letter) || strspn(format.ptr + 1, "0123456789") != format.len - 1) {
        put_custom(out, number, format);
        return true;
    }
    return format.len <= 3 &&
           put_standard(out, number, format.ptr[0],
                        format.len == 1 ? NO_PRECISION : (int)strtol(format.ptr + 1, NULL, 10));
}
