/* math.c: System.Math and UnityEngine.Mathf. Mathf computes in Double and rounds the result. */
#include "vm/builtins/formulas.h"
#include "vm/values/mathf.h"

#include <float.h>
#include <math.h>

static double logarithm(double value, double base)
{
    if (base == 1 || (value != 1 && (base == 0 || base == INFINITY)))
        return NAN;
    return log(value) / log(base);
}

static double round_to_digits(double value, int digits, double (*to_whole)(double))
{
    double scale = pow(10, digits);
    return fabs(value) < 1e16 ? to_whole(value * scale) / scale : value;
}

/* A C# cast on x86-64, where whatever does not fit becomes Int32.MinValue. */
static int32_t to_int(float whole)
{
    return fabsf(whole) < 0x1p31F ? (int32_t)whole : INT32_MIN;
}

static float move_towards(float from, float to, float step)
{
    return fabsf(to - from) <= step ? to : from + sign_of(to - from) * step;
}

static float move_towards_angle(float from, float to, float step)
{
    float delta = delta_angle(from, to);
    return -step < delta && delta < step ? to : move_towards(from, from + delta, step);
}

static float smooth_step(float from, float to, float t)
{
    t = clamp(t, 0, 1);
    t = -2 * t * t * t + 3 * t * t;
    return to * t + from * (1 - t);
}

static uint32_t next_power_of_two(uint32_t value)
{
    return value > 0x80000000U ? 0 : value <= 1 ? value : 2U << (31 - __builtin_clz(value - 1));
}

static bool round_by_mode(const struct call *call)
{
    bool has_digits = call->count == 4;
    if ((has_digits && !require_up_to(call, 1, 15)) || !require_up_to(call, 1 + has_digits, 1))
        return false;
    call->result->f64 = round_to_digits(call->v[0]->f64, has_digits ? (int)call->v[1]->integer : 0,
                                        call->v[1 + has_digits]->integer ? round : nearbyint);
    return true;
}

static bool divide_with_remainder(const struct call *call)
{
    int64_t a = call->v[0]->integer, b = call->v[1]->integer;
    if (!b || (b == -1 && a == (result_type(call) == TYPE_I32 ? INT32_MIN : INT64_MIN)))
        return halt(call->m, b ? "The quotient overflows" : "Division by zero");
    call->v[2]->integer = a % b;
    return give(call, a / b);
}

static float gamma_curve(float value, float most, float gamma)
{
    float size = fabsf(value) > most
                     ? fabsf(value)
                     : (float)pow((double)(fabsf(value) / most), (double)gamma) * most;
    return value < 0 ? -size : size;
}

static uint32_t closest_power_of_two(uint32_t value)
{
    uint32_t above = next_power_of_two(value), below = above / 2;
    return value - below < above - value ? below : above;
}

/* Mathf.Max and Min of any number of Int32s or Singles; 0 for none. */
static bool extreme(const struct call *call)
{
    const struct object *array = call->v[0]->object;
    bool is_max = is_called(call, "Max");
    for (size_t i = 0; array && i < array->length; i++) {
        double item = value_real(&array->items[i]), best = value_real(call->result);
        if (i == 0 || (is_max ? item > best : item < best))
            *call->result = array->items[i];
    }
    return array || halt_on_null(call, 0);
}

#define NEGATED(lowest) (a == (lowest) ? FAIL("The absolute value overflows") : a < 0 ? -a : a)

/* clang-format off */
#define IN_BOTH(X, name, function) \
    X(1, Math,  name, Double, Double, function(a)) \
    X(1, Mathf, name, Single, Single, (float)function((double)a))

#define FOR_SIGNED(X, T, lowest) \
    X(1, Math, Abs, T, T, NEGATED(lowest))

#define FOR_REAL(X, T, absolute) \
    X(1, Math, Abs,  T, T, absolute(a)) \
    X(1, Math, Sign, T, Int32, isnan(a) ? FAIL("NaN has no sign") : COMPARE(a, 0)) \
    X(2, Math, Max,  T, T, T, a > b || isnan(a) ? a : b) \
    X(2, Math, Min,  T, T, T, a < b || isnan(a) ? a : b)

#define EXTREMES(X, host, T) \
    X(2, host, Max, T, T, T, MAX(a, b)) \
    X(2, host, Min, T, T, T, MIN(a, b))

#define FORMULAS(X) \
    IN_BOTH(X, Sin, sin)   IN_BOTH(X, Cos, cos)   IN_BOTH(X, Tan, tan) \
    IN_BOTH(X, Asin, asin) IN_BOTH(X, Acos, acos) IN_BOTH(X, Atan, atan) \
    IN_BOTH(X, Exp, exp)   IN_BOTH(X, Log, log)   IN_BOTH(X, Log10, log10) \
    IN_BOTH(X, Sqrt, sqrt) IN_BOTH(X, Floor, floor) IN_BOTH(X, Round, nearbyint) \
    FOR_SIGNED(X, SByte, INT8_MIN)  FOR_SIGNED(X, Int16, INT16_MIN) \
    FOR_SIGNED(X, Int32, INT32_MIN) FOR_SIGNED(X, Int64, INT64_MIN) \
    FOR_REAL(X, Single, fabsf) FOR_REAL(X, Double, fabs) \
    EXTREMES(X, Math, integer) EXTREMES(X, Math, UInt64) \
    EXTREMES(X, Mathf, Int32)  EXTREMES(X, Mathf, Single) \
    X(1, Math, Sign,     integer, Int32, COMPARE(a, 0)) \
    X(1, Math, Ceiling,  Double, Double, ceil(a)) \
    X(1, Math, Truncate, Double, Double, trunc(a)) \
    X(1, Math, Sinh,     Double, Double, sinh(a)) \
    X(1, Math, Cosh,     Double, Double, cosh(a)) \
    X(1, Math, Tanh,     Double, Double, tanh(a)) \
    X(2, Math, Atan2,    Double, Double, Double, atan2(a, b)) \
    X(2, Math, Pow,      Double, Double, Double, pow(a, b)) \
    X(2, Math, Log,      Double, Double, Double, logarithm(a, b)) \
    X(2, Math, Round,    Double, Int32, Double, \
      b < 0 || b > 15 ? FAIL("Rounding takes 0 to 15 digits") : round_to_digits(a, b, nearbyint)) \
    X(2, Math, BigMul,   Int32, Int32, Int64, (int64_t)a * b) \
    X(0, Math, get_PI,   Double, 3.14159265358979323846) \
    X(0, Math, get_E,    Double, 2.7182818284590452354) \
    X(1, Mathf, Abs,        Int32, Int32, NEGATED(INT32_MIN)) \
    X(1, Mathf, Abs,        Single, Single, fabsf(a)) \
    X(1, Mathf, Sign,       Single, Single, sign_of(a)) \
    X(1, Mathf, Ceil,       Single, Single, ceilf(a)) \
    X(1, Mathf, Clamp01,    Single, Single, clamp(a, 0, 1)) \
    X(1, Mathf, CeilToInt,  Single, Int32, to_int(ceilf(a))) \
    X(1, Mathf, FloorToInt, Single, Int32, to_int(floorf(a))) \
    X(1, Mathf, RoundToInt, Single, Int32, to_int(nearbyintf(a))) \
    X(1, Mathf, IsPowerOfTwo,   bits, Boolean, (uint32_t)(a & (a - 1)) == 0) \
    X(1, Mathf, NextPowerOfTwo, bits, Int32, next_power_of_two((uint32_t)a)) \
    X(2, Mathf, Atan2,      Single, Single, Single, (float)atan2((double)a, (double)b)) \
    X(2, Mathf, Pow,        Single, Single, Single, (float)pow((double)a, (double)b)) \
    X(2, Mathf, Log,        Single, Single, Single, (float)logarithm(a, b)) \
    X(2, Mathf, Repeat,     Single, Single, Single, repeat(a, b)) \
    X(2, Mathf, PingPong,   Single, Single, Single, b - fabsf(repeat(a, b * 2) - b)) \
    X(2, Mathf, DeltaAngle, Single, Single, Single, delta_angle(a, b)) \
    X(2, Mathf, Approximately, Single, Single, Boolean, approximately(a, b)) \
    X(3, Mathf, Clamp,         Int32, Int32, Int32, Int32, a < b ? b : a > c ? c : a) \
    X(3, Mathf, Clamp,         Single, Single, Single, Single, clamp(a, b, c)) \
    X(3, Mathf, Lerp,          Single, Single, Single, Single, lerp(a, b, clamp(c, 0, 1))) \
    X(3, Mathf, LerpUnclamped, Single, Single, Single, Single, lerp(a, b, c)) \
    X(3, Mathf, LerpAngle,     Single, Single, Single, Single, a + delta_angle(a, b) * clamp(c, 0, 1)) \
    X(3, Mathf, InverseLerp,   Single, Single, Single, Single, a != b ? clamp((c - a) / (b - a), 0, 1) : 0) \
    X(3, Mathf, SmoothStep,    Single, Single, Single, Single, smooth_step(a, b, c)) \
    X(3, Mathf, MoveTowards,   Single, Single, Single, Single, move_towards(a, b, c)) \
    X(3, Mathf, MoveTowardsAngle, Single, Single, Single, Single, move_towards_angle(a, b, c)) \
    X(3, Mathf, Gamma, Single, Single, Single, Single, gamma_curve(a, b, c)) \
    X(1, Mathf, ClosestPowerOfTwo,  bits, Int32, closest_power_of_two((uint32_t)a)) \
    X(1, Mathf, GammaToLinearSpace, Single, Single, gamma_to_linear(a)) \
    X(1, Mathf, LinearToGammaSpace, Single, Single, linear_to_gamma(a)) \
    X(0, Mathf, get_PI,       Single, PI_F) \
    X(0, Mathf, get_Deg2Rad,  Single, PI_F * 2 / 360) \
    X(0, Mathf, get_Rad2Deg,  Single, DEGREES_PER_RADIAN) \
    X(0, Mathf, get_Epsilon,  Single, FLT_TRUE_MIN) \
    X(0, Mathf, get_Infinity, Single, INFINITY) \
    X(0, Mathf, get_NegativeInfinity, Single, -INFINITY)

FORMULAS(DEFINE_STEP) /* NOLINT(bugprone-*,cert-*): integers narrow on purpose */

const struct builtin math_builtins[] = {
    FORMULAS(TABLE_ROW)
    { "Mathf.Max|Min array primitive", extreme },
    { "Math.Round Double enum Double", round_by_mode },
    { "Math.Round Double Int32 enum Double", round_by_mode },
    { "Math.DivRem ...", divide_with_remainder },
    { 0 },
};
/* clang-format on */
