/* decimal.h: the arithmetic of System.Decimal. Each function that can fail gives false then. */
#ifndef VM_DECIMAL_H
#define VM_DECIMAL_H

#include "base/buf.h"
#include "vm/value.h"

enum { DECIMAL_SCALE_LIMIT = 28 };

__extension__ typedef unsigned __int128 wide;

enum rounding { ROUND_TO_EVEN, ROUND_AWAY, ROUND_TO_ZERO, ROUND_DOWN, ROUND_UP };

int decimal_order(struct decimal a, struct decimal b);
bool decimal_add(struct decimal a, struct decimal b, struct decimal *out);
bool decimal_multiply(struct decimal a, struct decimal b, struct decimal *out);
bool decimal_divide(struct decimal a, struct decimal b, struct decimal *out);
bool decimal_remainder(struct decimal a, struct decimal b, struct decimal *out);
struct decimal decimal_round(struct decimal a, unsigned scale, enum rounding rounding);

static inline bool decimal_is_zero(struct decimal a)
{
    return !a.low && !a.high;
}

/* A Single keeps 7 digits and a Double 15. Both ways round as .NET does, which is not exactly. */
bool decimal_of_real(double real, int digit_count, struct decimal *out);
double decimal_to_real(struct decimal a);

/* Digits with a sign and a point, or without; then perhaps an exponent. */
bool decimal_parse(struct str text, struct decimal *out);
void decimal_put(struct buf *out, struct decimal a);

#endif
