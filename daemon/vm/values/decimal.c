/* decimal.c: each result is found exactly, as decimal digits, and then rounded to fit. */
#include "vm/values/decimal.h"

#include <math.h>
#include <stdlib.h>

enum { DIGIT_LIMIT = 100, MOST_DIGITS = 29 };

/* The lowest digit comes first. */
struct exact {
    int digits[DIGIT_LIMIT];
    int scale;
    bool is_negative, has_more; /* nonzero digits follow below the lowest */
};

static wide mantissa_of(struct decimal a)
{
    return (wide)a.high << 64 | a.low;
}

static struct exact exact_of(struct decimal a, int scale)
{
    struct exact x = { .scale = scale, .is_negative = a.is_negative };
    int at = scale - a.scale;
    for (wide rest = mantissa_of(a); rest; rest /= 10)
        x.digits[at++] = (int)(rest % 10);
    return x;
}

static void carry(struct exact *x)
{
    for (int i = 0; i + 1 < DIGIT_LIMIT; i++) {
        int kept = (x->digits[i] % 10 + 10) % 10;
        x->digits[i + 1] += (x->digits[i] - kept) / 10;
        x->digits[i] = kept;
    }
}

static bool rounds_outward(const struct exact *x, int dropped, enum rounding rounding)
{
    bool has_tail = x->has_more;
    for (int i = 0; i + 1 < dropped; i++)
        has_tail |= x->digits[i] != 0;
    int first = dropped ? x->digits[dropped - 1] : 0;
    if (rounding == ROUND_TO_EVEN)
        return first > 5 || (first == 5 && (has_tail || x->digits[dropped] % 2));
    if (rounding == ROUND_AWAY)
        return first >= 5;
    return rounding == (x->is_negative ? ROUND_DOWN : ROUND_UP) && (first || has_tail);
}

/* With the largest scale up to `scale` at which it fits. */
static bool fit(const struct exact *x, int scale, enum rounding rounding, struct decimal *out)
{
    int count = DIGIT_LIMIT;
    while (count && !x->digits[count - 1])
        count--;
    int dropped = MAX(MAX(x->scale - scale, count - MOST_DIGITS), 0);
    for (; dropped <= x->scale; dropped++) {
        wide mantissa = 0;
        for (int i = count; i-- > dropped;)
            mantissa = mantissa * 10 + (unsigned)x->digits[i];
        mantissa += rounds_outward(x, dropped, rounding);
        *out = (struct decimal){ (uint64_t)mantissa, (uint32_t)(mantissa >> 64),
                                 (uint8_t)(x->scale - dropped), x->is_negative };
        if (!(mantissa >> 96))
            return true;
    }
    return false;
}

static int order_by_size(struct decimal a, struct decimal b)
{
    struct exact x = exact_of(a, DECIMAL_SCALE_LIMIT), y = exact_of(b, DECIMAL_SCALE_LIMIT);
    int i = DIGIT_LIMIT - 1;
    while (i && x.digits[i] == y.digits[i])
        i--;
    return COMPARE(x.digits[i], y.digits[i]);
}

static int sign_of(struct decimal a)
{
    return decimal_is_zero(a) ? 0 : a.is_negative ? -1 : 1;
}

int decimal_order(struct decimal a, struct decimal b)
{
    return sign_of(a) != sign_of(b) ? COMPARE(sign_of(a), sign_of(b))
                                    : sign_of(a) * order_by_size(a, b);
}

bool decimal_add(struct decimal a, struct decimal b, struct decimal *out)
{
    int scale = MAX(a.scale, b.scale);
    bool is_smaller = order_by_size(a, b) < 0;
    struct exact sum = exact_of(is_smaller ? b : a, scale),
                 other = exact_of(is_smaller ? a : b, scale);
    for (int i = 0; i < DIGIT_LIMIT; i++)
        sum.digits[i] += a.is_negative == b.is_negative ? other.digits[i] : -other.digits[i];
    carry(&sum);
    return fit(&sum, scale, ROUND_TO_EVEN, out);
}

bool decimal_multiply(struct decimal a, struct decimal b, struct decimal *out)
{
    struct exact x = exact_of(a, a.scale), y = exact_of(b, b.scale);
    struct exact product = { .scale = a.scale + b.scale,
                             .is_negative = a.is_negative != b.is_negative };
    for (int i = 0; i < MOST_DIGITS; i++) {
        for (int n = 0; n < MOST_DIGITS; n++)
            product.digits[i + n] += x.digits[i] * y.digits[n];
    }
    carry(&product);
    if (!fit(&product, DECIMAL_SCALE_LIMIT, ROUND_TO_EVEN, out))
        return false;
    bool are_small = (mantissa_of(a) | mantissa_of(b)) >> 32 == 0;
    if (are_small ? product.scale > DECIMAL_SCALE_LIMIT + 19
                  : decimal_is_zero(a) || decimal_is_zero(b))
        *out = (struct decimal){ 0 }; /* .NET keeps the scale of other zeros */
    return true;
}

/* Drops zeros from its end. */
static void trim_to(struct decimal *a, int least_scale)
{
    while (a->scale > MAX(least_scale, 0) && mantissa_of(*a) % 10 == 0)
        *a = decimal_round(*a, a->scale - 1U, ROUND_TO_ZERO);
}

bool decimal_divide(struct decimal a, struct decimal b, struct decimal *out)
{
    wide divisor = mantissa_of(b), rest = 0;
    if (!divisor)
        return false;
    struct exact x = exact_of(a, DECIMAL_SCALE_LIMIT + 1 + b.scale);
    for (int i = DIGIT_LIMIT; i-- > 0; rest %= divisor) {
        rest = rest * 10 + (unsigned)x.digits[i];
        x.digits[i] = (int)(rest / divisor);
    }
    x.scale = DECIMAL_SCALE_LIMIT + 1;
    x.has_more = rest != 0;
    x.is_negative = a.is_negative != b.is_negative;
    if (!fit(&x, DECIMAL_SCALE_LIMIT, ROUND_TO_EVEN, out))
        return false;
    bool is_exact = !x.has_more;
    for (int i = 0; i < x.scale - out->scale; i++)
        is_exact &= !x.digits[i];
    trim_to(out, is_exact ? a.scale - b.scale : 0);
    return true;
}

bool decimal_remainder(struct decimal a, struct decimal b, struct decimal *out)
{
    wide divisor = mantissa_of(b), rest = 0;
    if (!divisor)
        return false;
    *out = a;
    if (order_by_size(a, b) < 0)
        return true;
    out->scale = MAX(a.scale, b.scale);
    for (int i = b.scale; i < out->scale; i++)
        divisor *= 10; /* it stays within the dividend */
    struct exact x = exact_of(a, out->scale);
    for (int i = DIGIT_LIMIT; i-- > 0;)
        rest = (rest * 10 + (unsigned)x.digits[i]) % divisor;
    out->low = (uint64_t)rest;
    out->high = (uint32_t)(rest >> 64);
    return true;
}

static double power_of_ten(int exponent)
{
    char text[sizeof "1e-2147483648"];
    snprintf(text, sizeof text, "1e%d", exponent);
    return strtod(text, NULL);
}

bool decimal_of_real(double real, int digit_count, struct decimal *out)
{
    int exponent;
    double size = fabs(real);
    frexp(size, &exponent);
    *out = (struct decimal){ 0 };
    if (!isfinite(real) || exponent > 96 || exponent < -94 || size == 0)
        return isfinite(real) && exponent <= 96;
    int power = MIN(digit_count - 1 - (int)floor(exponent * 19728 / 65536.0), DECIMAL_SCALE_LIMIT);
    if (power == -1 && size < power_of_ten(digit_count))
        power = 0;
    size = power < 0 ? size / power_of_ten(-power) : size * power_of_ten(power);
    if (size < power_of_ten(digit_count - 1) && power < DECIMAL_SCALE_LIMIT) {
        size *= 10;
        power++;
    }
    struct decimal digits = { (uint64_t)nearbyint(size), 0, 0, real < 0 };
    struct exact x = exact_of(digits, MAX(-power, 0));
    x.scale = MAX(power, 0);
    if (decimal_is_zero(digits) || !fit(&x, x.scale, ROUND_TO_EVEN, out))
        return decimal_is_zero(digits);
    trim_to(out, power - (digit_count - 1));
    return true;
}

double decimal_to_real(struct decimal a)
{
    double size = ((double)a.low + (double)a.high * 0x1p64) / power_of_ten(a.scale);
    return a.is_negative ? -size : size;
}

struct decimal decimal_round(struct decimal a, unsigned scale, enum rounding rounding)
{
    struct exact x = exact_of(a, a.scale);
    fit(&x, (int)scale, rounding, &a);
    return a;
}

bool decimal_parse(struct str text, struct decimal *out)
{
    enum { ROOM = DIGIT_LIMIT - MOST_DIGITS - 2 };
    struct exact x = { .is_negative = str_strip_prefix(&text, STR("-")) };
    struct str exponent, whole, fraction;
    long shift = str_cut(text, STR("E"), &text, &exponent) ? strtol(exponent.ptr, NULL, 10) : 0;
    if (!x.is_negative)
        str_strip_prefix(&text, STR("+"));
    if (!str_cut(text, STR("."), &whole, &fraction))
        fraction.len = 0;
    if (shift < -ROOM) {
        *out = (struct decimal){ 0 };
        return true;
    }
    x.scale = (int)MIN(MAX((long)MIN(fraction.len, ROOM) - MIN(shift, ROOM), 0), ROOM);
    for (size_t i = 0; i < whole.len + fraction.len; i++) {
        int digit = (i < whole.len ? whole.ptr[i] : fraction.ptr[i - whole.len]) - '0';
        int64_t at = (int64_t)whole.len - 1 - (int64_t)i + MIN(shift, ROOM) + x.scale;
        if (digit < 0 || digit > 9 || (digit && at >= DIGIT_LIMIT))
            return false;
        if (digit && at >= 0)
            x.digits[at] = digit;
        x.has_more |= digit && at < 0;
    }
    return whole.len + fraction.len && fit(&x, DECIMAL_SCALE_LIMIT, ROUND_TO_EVEN, out);
}

void decimal_put(struct buf *out, struct decimal a)
{
    struct exact x = exact_of(a, a.scale);
    int count = MOST_DIGITS;
    while (count > a.scale + 1 && !x.digits[count - 1])
        count--;
    buf_puts(out, sign_of(a) < 0 ? "-" : "");
    while (count-- > 0) {
        buf_putc(out, (char)('0' + x.digits[count]));
        buf_puts(out, count && count == a.scale ? "." : "");
    }
}
