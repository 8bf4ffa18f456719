/* operators.c: the operators and limits of the primitive types.
 *
 * Integers are held widened, so one row serves all the types that give one result type: Udon's
 * Byte + Byte is an Int32, as in C#.
 */
#include "vm/builtins/formulas.h"

#include <float.h>
#include <math.h>

#define BY_ZERO FAIL("Division by zero")
#define CHECKED(lowest, quotient)                                                                  \
    (b == 0 ? BY_ZERO : b == -1 && a == (lowest) ? FAIL("The quotient overflows") : (quotient))

/* clang-format off */
#define INTEGER_OPERATORS(X, R, operand, shift_mask, division) \
    X(2, primitive, op_Addition,       bits, bits, R, a + b) \
    X(2, primitive, op_Subtraction,    bits, bits, R, a - b) \
    X(2, primitive, op_Multiplication, bits, bits, R, a * b) \
    X(2, primitive, op_LogicalAnd,     bits, bits, R, a & b) \
    X(2, primitive, op_LogicalOr,      bits, bits, R, a | b) \
    X(2, primitive, op_LogicalXor,     bits, bits, R, a ^ b) \
    X(2, primitive, op_LeftShift,      bits, bits, R, a << (b & (shift_mask))) \
    X(2, primitive, op_RightShift,     operand, bits, R, a >> (b & (shift_mask))) \
    X(2, primitive, op_Division,       operand, operand, R, division)

#define COMPARISONS(X, T) \
    X(2, primitive, op_Equality,           T, T, Boolean, a == b) \
    X(2, primitive, op_Inequality,         T, T, Boolean, a != b) \
    X(2, primitive, op_LessThan,           T, T, Boolean, a < b) \
    X(2, primitive, op_LessThanOrEqual,    T, T, Boolean, a <= b) \
    X(2, primitive, op_GreaterThan,        T, T, Boolean, a > b) \
    X(2, primitive, op_GreaterThanOrEqual, T, T, Boolean, a >= b)

#define LIMITS(X, T, lowest, highest) \
    X(0, T, get_MinValue, T, lowest) \
    X(0, T, get_MaxValue, T, highest)

#define REAL_MEMBERS(X, T, modulo, smallest, highest) \
    X(2, T, op_Addition,       T, T, T, a + b) \
    X(2, T, op_Subtraction,    T, T, T, a - b) \
    X(2, T, op_Multiplication, T, T, T, a * b) \
    X(2, T, op_Division,       T, T, T, a / b) \
    X(2, T, op_Remainder,      T, T, T, modulo(a, b)) \
    X(1, T, op_UnaryMinus,     T, T, -a) \
    X(2, T, CompareTo,         T, T, Int32, isnan(a) || isnan(b) ? !isnan(a) - !isnan(b) : COMPARE(a, b)) \
    X(1, T, IsNaN,              T, Boolean, isnan(a)) \
    X(1, T, IsInfinity,         T, Boolean, isinf(a)) \
    X(1, T, IsPositiveInfinity, T, Boolean, a == INFINITY) \
    X(1, T, IsNegativeInfinity, T, Boolean, a == -INFINITY) \
    X(0, T, get_NaN,              T, NAN) \
    X(0, T, get_PositiveInfinity, T, INFINITY) \
    X(0, T, get_NegativeInfinity, T, -INFINITY) \
    X(0, T, get_Epsilon,          T, smallest) \
    LIMITS(X, T, -(highest), highest) \
    COMPARISONS(X, T)

#define OPERATORS(X) \
    INTEGER_OPERATORS(X, Int32,  integer, 31, CHECKED(INT32_MIN, (int32_t)a / (int32_t)b)) \
    INTEGER_OPERATORS(X, Int64,  integer, 63, CHECKED(INT64_MIN, a / b)) \
    INTEGER_OPERATORS(X, UInt32, bits,    31, b ? a / b : (uint64_t)BY_ZERO) \
    INTEGER_OPERATORS(X, UInt64, bits,    63, b ? a / b : (uint64_t)BY_ZERO) \
    X(2, Int32, op_Remainder, Int32, Int32, Int32, CHECKED(INT32_MIN, a % b)) \
    X(2, Int32, CompareTo,    Int32, Int32, Int32, COMPARE(a, b)) \
    X(1, primitive, op_UnaryMinus, bits, Int32, 0 - a) \
    X(1, primitive, op_UnaryMinus, bits, Int64, 0 - a) \
    COMPARISONS(X, integer) \
    COMPARISONS(X, UInt64) \
    REAL_MEMBERS(X, Single, fmodf, FLT_TRUE_MIN, FLT_MAX) \
    REAL_MEMBERS(X, Double, fmod,  DBL_TRUE_MIN, DBL_MAX) \
    X(2, Boolean, op_LogicalAnd,     bits, bits, Boolean, a & b) \
    X(2, Boolean, op_LogicalOr,      bits, bits, Boolean, a | b) \
    X(2, Boolean, op_LogicalXor,     bits, bits, Boolean, a ^ b) \
    X(2, Boolean, op_ConditionalAnd, bits, bits, Boolean, a & b) \
    X(2, Boolean, op_ConditionalOr,  bits, bits, Boolean, a | b) \
    X(2, Boolean, op_ConditionalXor, bits, bits, Boolean, a ^ b) \
    X(1, Boolean, op_UnaryNegation,  bits, Boolean, !a) \
    LIMITS(X, SByte, INT8_MIN,  INT8_MAX)  LIMITS(X, Byte,   0, UINT8_MAX) \
    LIMITS(X, Int16, INT16_MIN, INT16_MAX) LIMITS(X, UInt16, 0, UINT16_MAX) \
    LIMITS(X, Int32, INT32_MIN, INT32_MAX) LIMITS(X, UInt32, 0, UINT32_MAX) \
    LIMITS(X, Int64, INT64_MIN, INT64_MAX) LIMITS(X, UInt64, 0, UINT64_MAX) \
    LIMITS(X, Char, 0, UINT16_MAX)

OPERATORS(DEFINE_STEP) /* NOLINT(bugprone-*,cert-*): integers wrap on purpose */

const struct builtin operator_builtins[] = { OPERATORS(TABLE_ROW) { 0 } };
/* clang-format on */
