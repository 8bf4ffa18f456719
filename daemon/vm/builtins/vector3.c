/* vector3.c: UnityEngine.Vector3. A method and its static twin push the same, and share a row. */
#include "vm/builtins/formulas.h"
#include "vm/builtins/mathf.h"

#include <float.h>
#include <math.h>

#define EPSILON 1e-5F
#define EPSILON_NORMAL_SQRT 1e-15F

static inline struct vector3 vec(float x, float y, float z)
{
    return (struct vector3){ x, y, z };
}

static inline struct vector3 add(struct vector3 a, struct vector3 b)
{
    return vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline struct vector3 subtract(struct vector3 a, struct vector3 b)
{
    return vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline struct vector3 scale(struct vector3 a, struct vector3 b)
{
    return vec(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline struct vector3 times(struct vector3 a, float factor)
{
    return vec(a.x * factor, a.y * factor, a.z * factor);
}

static inline struct vector3 over(struct vector3 a, float divisor)
{
    return vec(a.x / divisor, a.y / divisor, a.z / divisor);
}

static inline float dot(struct vector3 a, struct vector3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static struct vector3 cross(struct vector3 a, struct vector3 b)
{
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static float length(struct vector3 a)
{
    return sqrtf(dot(a, a));
}

static struct vector3 normalized(struct vector3 a)
{
    return length(a) > EPSILON ? over(a, length(a)) : vec(0, 0, 0);
}

static bool is_near(struct vector3 a, struct vector3 b)
{
    return dot(subtract(a, b), subtract(a, b)) < EPSILON * EPSILON;
}

static float angle(struct vector3 a, struct vector3 b)
{
    float lengths = sqrtf(dot(a, a) * dot(b, b));
    if (lengths < EPSILON_NORMAL_SQRT)
        return 0;
    return (float)acos((double)clamp(dot(a, b) / lengths, -1, 1)) * DEGREES_PER_RADIAN;
}

static struct vector3 project(struct vector3 a, struct vector3 onto)
{
    return dot(onto, onto) < FLT_TRUE_MIN ? vec(0, 0, 0)
                                          : over(times(onto, dot(a, onto)), dot(onto, onto));
}

static struct vector3 move_towards(struct vector3 from, struct vector3 to, float step)
{
    struct vector3 way = subtract(to, from);
    if (dot(way, way) == 0 || (step >= 0 && dot(way, way) <= step * step))
        return to;
    return add(from, times(over(way, length(way)), step));
}

static struct vector3 mix(struct vector3 a, struct vector3 b, float t)
{
    return vec(lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t));
}

/* A method without a result is a formula whose result is its receiver. */
#define MUTATOR(function, loads, expression) FORMULA_STEP(function, loads, Vector3, 0, expression)
#define BAD_INDEX FAIL("A Vector3's index is 0, 1 or 2")

/* clang-format off */
#define CONSTANT(X, name, x, y, z) X(0, Vector3, get_##name, Vector3, vec(x, y, z))

#define FORMULAS(X) \
    X(3, Vector3, ctor, Single, Single, Single, Vector3, vec(a, b, c)) \
    X(2, Vector3, ctor, Single, Single, Vector3, vec(a, b, 0)) \
    X(1, Vector3, get_x, Vector3, Single, a.x) \
    X(1, Vector3, get_y, Vector3, Single, a.y) \
    X(1, Vector3, get_z, Vector3, Single, a.z) \
    X(2, Vector3, get_Item, Vector3, Int32, Single, b == 0 ? a.x : b == 1 ? a.y : b == 2 ? a.z : BAD_INDEX) \
    X(2, Vector3, op_Addition,    Vector3, Vector3, Vector3, add(a, b)) \
    X(2, Vector3, op_Subtraction, Vector3, Vector3, Vector3, subtract(a, b)) \
    X(2, Vector3, op_Multiply,    Vector3, Single, Vector3, times(a, b)) \
    X(2, Vector3, op_Multiply,    Single, Vector3, Vector3, times(b, a)) \
    X(2, Vector3, op_Division,    Vector3, Single, Vector3, over(a, b)) \
    X(2, Vector3, op_Equality,    Vector3, Vector3, Boolean, is_near(a, b)) \
    X(2, Vector3, op_Inequality,  Vector3, Vector3, Boolean, !is_near(a, b)) \
    X(1, Vector3, op_UnaryNegation, Vector3, Vector3, vec(-a.x, -a.y, -a.z)) \
    X(1, Vector3, get_magnitude,    Vector3, Single, length(a)) \
    X(1, Vector3, Magnitude,        Vector3, Single, length(a)) \
    X(1, Vector3, get_sqrMagnitude, Vector3, Single, dot(a, a)) \
    X(1, Vector3, SqrMagnitude,     Vector3, Single, dot(a, a)) \
    X(1, Vector3, get_normalized,   Vector3, Vector3, normalized(a)) \
    X(1, Vector3, Normalize,        Vector3, Vector3, normalized(a)) \
    X(2, Vector3, Dot,      Vector3, Vector3, Single, dot(a, b)) \
    X(2, Vector3, Distance, Vector3, Vector3, Single, length(subtract(a, b))) \
    X(2, Vector3, Angle,    Vector3, Vector3, Single, angle(a, b)) \
    X(2, Vector3, Cross,    Vector3, Vector3, Vector3, cross(a, b)) \
    X(2, Vector3, Project,  Vector3, Vector3, Vector3, project(a, b)) \
    X(2, Vector3, Reflect,  Vector3, Vector3, Vector3, add(times(b, -2 * dot(b, a)), a)) \
    X(2, Vector3, Max,      Vector3, Vector3, Vector3, vec(MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z))) \
    X(2, Vector3, Min,      Vector3, Vector3, Vector3, vec(MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z))) \
    X(2, Vector3, Scale,    Vector3, Vector3, Vector3, scale(a, b)) \
    X(2, Vector3, ProjectOnPlane, Vector3, Vector3, Vector3, subtract(a, project(a, b))) \
    X(2, Vector3, ClampMagnitude, Vector3, Single, Vector3, dot(a, a) > b * b ? times(over(a, length(a)), b) : a) \
    X(3, Vector3, Lerp,           Vector3, Vector3, Single, Vector3, mix(a, b, clamp(c, 0, 1))) \
    X(3, Vector3, LerpUnclamped,  Vector3, Vector3, Single, Vector3, mix(a, b, c)) \
    X(3, Vector3, MoveTowards,    Vector3, Vector3, Single, Vector3, move_towards(a, b, c)) \
    X(3, Vector3, SignedAngle,    Vector3, Vector3, Vector3, Single, angle(a, b) * sign_of(dot(c, cross(a, b)))) \
    X(0, Vector3, get_kEpsilon, Single, EPSILON) \
    X(0, Vector3, get_kEpsilonNormalSqrt, Single, EPSILON_NORMAL_SQRT) \
    CONSTANT(X, zero, 0, 0, 0)    CONSTANT(X, one, 1, 1, 1) \
    CONSTANT(X, right, 1, 0, 0)   CONSTANT(X, left, -1, 0, 0) \
    CONSTANT(X, up, 0, 1, 0)      CONSTANT(X, down, 0, -1, 0) \
    CONSTANT(X, forward, 0, 0, 1) CONSTANT(X, back, 0, 0, -1) \
    CONSTANT(X, positiveInfinity, INFINITY, INFINITY, INFINITY) \
    CONSTANT(X, negativeInfinity, -INFINITY, -INFINITY, -INFINITY)

FORMULAS(DEFINE_STEP) /* NOLINT(bugprone-narrowing-conversions): an Int32 is held widened */

MUTATOR(set_x, LOAD(Vector3, a, 0) LOAD(Single, b, 1), vec(b, a.y, a.z))
MUTATOR(set_y, LOAD(Vector3, a, 0) LOAD(Single, b, 1), vec(a.x, b, a.z))
MUTATOR(set_z, LOAD(Vector3, a, 0) LOAD(Single, b, 1), vec(a.x, a.y, b))
MUTATOR(set_all, LOAD(Single, x, 1) LOAD(Single, y, 2) LOAD(Single, z, 3), vec(x, y, z))
MUTATOR(normalize, LOAD(Vector3, a, 0), normalized(a))
MUTATOR(scale_by, LOAD(Vector3, a, 0) LOAD(Vector3, b, 1), scale(a, b))
MUTATOR(set_item, LOAD(Vector3, a, 0) LOAD(integer, i, 1) LOAD(Single, b, 2),
        i < 0 || i > 2 ? vec(BAD_INDEX, 0, 0) : vec(i == 0 ? b : a.x, i == 1 ? b : a.y, i == 2 ? b : a.z))

const struct builtin vector3_builtins[] = {
    FORMULAS(TABLE_ROW)
    { "Vector3.set_x Vector3 Single", .step = set_x },
    { "Vector3.set_y Vector3 Single", .step = set_y },
    { "Vector3.set_z Vector3 Single", .step = set_z },
    { "Vector3.set_Item Vector3 Int32 Single", .step = set_item },
    { "Vector3.Set Vector3 Single Single Single", .step = set_all },
    { "Vector3.Normalize Vector3", .step = normalize },
    { "Vector3.Scale Vector3 Vector3", .step = scale_by },
    { 0 },
};
/* clang-format on */
