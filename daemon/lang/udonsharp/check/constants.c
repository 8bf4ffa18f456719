/* constants.c: C#'s constant expressions. A decimal is held as a double, which serves because no
 * rule depends on its exact value. */
#include "lang/udonsharp/check/binder.h"

#include <math.h>
#include <stdlib.h>

enum { CONSTANT_TEXT_LIMIT = 4096 }; /* a longer string's value is not worked out */

static const struct us_constant unknown = { US_CONSTANT_UNKNOWN };

static struct us_constant integer(int64_t value)
{
    return (struct us_constant){ US_CONSTANT_INTEGER, .integer = value };
}

static struct us_constant real(type_id type, double value)
{
    return (struct us_constant){ US_CONSTANT_REAL,
                                 .real = type == TYPE_F32 ? (float)value : value };
}

static type_id number_type(const struct us_binder *b, type_id type)
{
    type_id underlying = type < WELL_KNOWN_TYPE_COUNT ? NO_ID : cs_enum_underlying(b->r, type);
    return underlying == NO_ID ? type : underlying;
}

static bool is_integral(type_id type)
{
    return type >= TYPE_CHAR && type <= TYPE_U64;
}

static int64_t wrap(type_id type, uint64_t bits)
{
    switch (type) {
    case TYPE_I8:
        return (int64_t)((bits & 0xFF) ^ 0x80) - 0x80;
    case TYPE_I16:
        return (int16_t)bits;
    case TYPE_I32:
        return (int32_t)bits;
    case TYPE_U8:
        return (uint8_t)bits;
    case TYPE_CHAR:
    case TYPE_U16:
        return (uint16_t)bits;
    case TYPE_U32:
        return (uint32_t)bits;
    default:
        return (int64_t)bits;
    }
}

struct us_constant us_parse_constant(const struct us_binder *b, type_id type, struct str text)
{
    type = number_type(b, type);
    if (type == TYPE_STRING)
        return (struct us_constant){ US_CONSTANT_STRING, .text = text };
    if (!text.len)
        return unknown;
    if (type == TYPE_BOOL)
        return integer(str_is(text, "true"));
    const char *digits = arena_str(b->r->arena, text).ptr;
    if (is_integral(type))
        return integer(wrap(type, strtoull(digits, NULL, 10)));
    return type_is_numeric(type) ? real(type, strtod(digits, NULL)) : unknown;
}

struct us_constant us_default_constant(const struct us_binder *b, type_id type)
{
    type = number_type(b, type);
    if (type == TYPE_BOOL || is_integral(type))
        return integer(0);
    if (type_is_numeric(type))
        return real(type, 0);
    return (struct us_constant){ cs_is_reference(b->r, type) ? US_CONSTANT_NULL : US_NOT_CONSTANT };
}

struct us_constant us_fold_conversion(const struct us_binder *b, const struct us_value *value,
                                      type_id to)
{
    struct us_constant constant = value->constant;
    if (constant.kind == US_NOT_CONSTANT || value->type == to)
        return constant;
    type_id from = number_type(b, value->type);
    to = number_type(b, to);
    if (constant.kind == US_CONSTANT_NULL && cs_is_reference(b->r, to))
        return constant;
    if (!type_is_numeric(from) || !type_is_numeric(to))
        return (struct us_constant){ US_NOT_CONSTANT };
    if (constant.kind == US_CONSTANT_INTEGER && is_integral(to))
        return integer(wrap(to, (uint64_t)constant.integer));
    if (constant.kind == US_CONSTANT_INTEGER)
        return real(to, from == TYPE_U64 ? (double)(uint64_t)constant.integer
                                         : (double)constant.integer);
    if (constant.kind != US_CONSTANT_REAL)
        return unknown;
    if (!is_integral(to))
        return real(to, constant.real);
    return fabs(constant.real) < 0x1p63 ? integer(wrap(to, (uint64_t)(int64_t)constant.real))
                                        : unknown;
}

bool us_constant_fits(const struct us_binder *b, const struct us_value *value, type_id to)
{
    type_id from = number_type(b, value->type);
    int64_t number = value->constant.integer;
    to = number_type(b, to);
    if (value->constant.kind != US_CONSTANT_INTEGER || !is_integral(from) || !is_integral(to))
        return true;
    if (number < 0 && (from == TYPE_U64) != (to == TYPE_U64))
        return false;
    return wrap(to, (uint64_t)number) == number;
}

static bool is_comparison(enum us_operator op)
{
    return op >= US_OP_EQUAL && op <= US_OP_GREATER_EQUAL;
}

static struct us_constant compared(enum us_operator op, bool is_less, bool is_equal,
                                   bool is_greater)
{
    switch (op) {
    case US_OP_EQUAL:
        return integer(is_equal);
    case US_OP_NOT_EQUAL:
        return integer(!is_equal);
    case US_OP_LESS:
        return integer(is_less);
    case US_OP_LESS_EQUAL:
        return integer(is_less || is_equal);
    case US_OP_GREATER:
        return integer(is_greater);
    default:
        return integer(is_greater || is_equal);
    }
}

static struct us_constant fold_reals(enum us_operator op, type_id type, double x, double y)
{
    switch (op) {
    case US_OP_ADD:
        return real(type, x + y);
    case US_OP_SUBTRACT:
        return real(type, x - y);
    case US_OP_MULTIPLY:
        return real(type, x * y);
    case US_OP_DIVIDE:
        return y == 0 ? unknown : real(type, x / y);
    case US_OP_PLUS:
        return real(type, x);
    case US_OP_NEGATE:
        return real(type, -x);
    default:
        return is_comparison(op) ? compared(op, x < y, x == y, y < x) : unknown;
    }
}

static uint64_t divide(enum us_operator op, type_id type, uint64_t x, uint64_t y)
{
    if (type == TYPE_U64)
        return op == US_OP_DIVIDE ? x / y : x % y;
    if ((int64_t)y == -1)
        return op == US_OP_DIVIDE ? -x : 0;
    return (uint64_t)(op == US_OP_DIVIDE ? (int64_t)x / (int64_t)y : (int64_t)x % (int64_t)y);
}

/* In 64 bits, whatever the type. */
static uint64_t calculate(enum us_operator op, type_id type, uint64_t x, uint64_t y)
{
    uint64_t shift = y & (type == TYPE_I64 || type == TYPE_U64 ? 63 : 31);
    switch (op) {
    case US_OP_ADD:
        return x + y;
    case US_OP_SUBTRACT:
        return x - y;
    case US_OP_MULTIPLY:
        return x * y;
    case US_OP_DIVIDE:
    case US_OP_REMAINDER:
        return divide(op, type, x, y);
    case US_OP_AND:
    case US_OP_AND_ALSO:
        return x & y;
    case US_OP_OR:
    case US_OP_OR_ELSE:
        return x | y;
    case US_OP_XOR:
        return x ^ y;
    case US_OP_SHIFT_LEFT:
        return (uint64_t)wrap(type, x << shift);
    case US_OP_SHIFT_RIGHT:
        return type == TYPE_U64 ? x >> shift : (uint64_t)((int64_t)x >> shift);
    case US_OP_NEGATE:
        return -x;
    case US_OP_NOT:
        return !x;
    case US_OP_COMPLEMENT:
        return (uint64_t)wrap(type, ~x);
    default:
        return x;
    }
}

static struct us_constant fold_integers(struct us_binder *b, struct span span, enum us_operator op,
                                        type_id type, int64_t x, int64_t y)
{
    if (is_comparison(op)) {
        int order = type == TYPE_U64 ? COMPARE((uint64_t)x, (uint64_t)y) : COMPARE(x, y);
        return compared(op, order < 0, order == 0, 0 < order);
    }
    if ((op == US_OP_DIVIDE || op == US_OP_REMAINDER) && y == 0) {
        us_error(b, span, US_CODE_DIVISION_BY_ZERO, "this divides a constant by zero");
        return unknown;
    }
    uint64_t bits = calculate(op, type, (uint64_t)x, (uint64_t)y);
    if (wrap(type, bits) != (int64_t)bits && !b->is_unchecked)
        us_error(b, span, US_CODE_CONSTANT_OVERFLOW,
                 "the result does not fit in %s; make an operand a long", us_type_name(b, type));
    return integer(wrap(type, bits));
}

static struct us_constant fold_strings(struct us_binder *b, enum us_operator op, struct str x,
                                       struct str y)
{
    if (op == US_OP_EQUAL || op == US_OP_NOT_EQUAL)
        return compared(op, false, str_eq(x, y), false);
    if (x.len + y.len > CONSTANT_TEXT_LIMIT)
        return unknown;
    return (struct us_constant){ US_CONSTANT_STRING, .text = arena_concat(b->r->arena, x, y) };
}

struct us_constant us_fold(struct us_binder *b, struct span span, enum us_operator op,
                           const struct us_value *left, const struct us_value *right)
{
    struct us_constant x = left->constant, y = right ? right->constant : x;
    if (x.kind == US_NOT_CONSTANT || y.kind == US_NOT_CONSTANT)
        return (struct us_constant){ US_NOT_CONSTANT };
    type_id type = number_type(b, left->type);
    if (x.kind != y.kind)
        return unknown;
    if (x.kind == US_CONSTANT_INTEGER)
        return fold_integers(b, span, op, type, x.integer, y.integer);
    if (x.kind == US_CONSTANT_REAL)
        return fold_reals(op, type, x.real, y.real);
    return x.kind == US_CONSTANT_STRING ? fold_strings(b, op, x.text, y.text) : unknown;
}

struct us_constant us_require_constant(struct us_binder *b, const struct us_node *node,
                                       const struct us_value *value)
{
    if (value->constant.kind)
        return value->constant;
    if (!us_is_error(b, value))
        us_error(b, node->span, US_CODE_NOT_CONSTANT,
                 "a constant is needed here: a number, a string, an enum's member, or an "
                 "expression of those");
    return unknown;
}
