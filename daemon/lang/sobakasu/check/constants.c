/* constants.c: folding operators on constants.
 *
 * Only integers have their values worked out, since only they can make an expression not constant:
 * by overflow, or by division by zero.
 */
#include "lang/sobakasu/check/checker.h"

/* It holds every value of every integer type, and the sum of any two. */
typedef __int128 wide;

static unsigned bits_of(type_id type)
{
    return 8U << (type - (type_is_signed(type) ? TYPE_I8 : TYPE_U8));
}

static wide widened(struct sbk_value value)
{
    return value.type == TYPE_U64 ? (wide)(uint64_t)value.number : value.number;
}

/* The low bits, as a value of the type. */
static wide wrapped(wide number, type_id type)
{
    wide size = (wide)1 << bits_of(type);
    number &= size - 1;
    return type_is_signed(type) && number >= size / 2 ? number - size : number;
}

static bool fold_binary(enum token_kind token, wide a, wide b, type_id type, wide *result)
{
    unsigned shift = (unsigned)b & (bits_of(type) - 1);
    switch (token) {
    case TOKEN_PLUS:
    case TOKEN_MINUS:
        *result = token == TOKEN_PLUS ? a + b : a - b;
        return true;
    case TOKEN_STAR:
        if (a > INT64_MAX && b > INT64_MAX)
            return false;
        *result = a * b;
        return true;
    case TOKEN_SLASH:
    case TOKEN_PERCENT:
        if (b == 0)
            return false;
        *result = token == TOKEN_SLASH ? a / b : a % b;
        return wrapped(a / b, type) == a / b;
    case TOKEN_SHIFT_LEFT:
        *result = wrapped(a * ((wide)1 << shift), type);
        return true;
    case TOKEN_SHIFT_RIGHT:
        *result = a >> shift;
        return true;
    default:
        *result = token == TOKEN_AMPERSAND ? a & b : token == TOKEN_BAR ? a | b : a ^ b;
        return true;
    }
}

/* The earlier compiler cannot fold `&`, `|` or `^` of truths, nor a shift of other than an i32. */
static bool is_refused(const struct checker *c, enum token_kind token, type_id left)
{
    if (token == TOKEN_SHIFT_LEFT || token == TOKEN_SHIFT_RIGHT)
        return is_earlier(c) && left != TYPE_I32;
    return is_earlier(c) && left == TYPE_BOOL && token >= TOKEN_AMPERSAND;
}

struct sbk_value sbk_fold(const struct checker *c, const struct node *node, type_id result,
                          struct sbk_value left, struct sbk_value right)
{
    enum token_kind token = node->operation.token;
    if (!left.is_constant || !right.is_constant || is_refused(c, token, left.type))
        return computed(result);
    if (!sbk_is_integer(result))
        return (struct sbk_value){ result, true };
    wide number = widened(left);
    if (node->kind == NODE_UNARY)
        number = token == TOKEN_MINUS   ? -number
                 : token == TOKEN_TILDE ? wrapped(~number, result)
                                        : number;
    else if (!fold_binary(token, number, widened(right), result, &number))
        return computed(result);
    return (struct sbk_value){ result, wrapped(number, result) == number, (int64_t)number };
}
