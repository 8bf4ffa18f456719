/* vector3.c: UnityEngine.Vector3. A method and its static twin push the same, and share a row. */
#include "vm/builtins/formulas.h"
#include "vm/values/geometry.h"

/* The direction turns and the length changes, each at an even pace. */
static struct vector3 turn_towards(struct vector3 from, struct vector3 to, float degrees,
                                   float size)
{
    struct vector4 whole = rotation_between(from, to);
    return times(rotate(rotation_about(vec(whole.x, whole.y, whole.z), degrees), normalized(from)),
                 size);
}

static struct vector3 slerp(struct vector3 from, struct vector3 to, float t)
{
    if (length(from) < EPSILON || length(to) < EPSILON || angle(from, to) == 0)
        return mix(from, to, t);
    return turn_towards(from, to, angle(from, to) * t, lerp(length(from), length(to), t));
}

static struct vector3 rotate_towards(struct vector3 from, struct vector3 to, float radians,
                                     float step)
{
    if (length(from) < EPSILON || length(to) < EPSILON || angle(from, to) == 0)
        return move_towards(from, to, step);
    return turn_towards(from, to, MIN(radians * DEGREES_PER_RADIAN, angle(from, to)),
                        length(from) + clamp(length(to) - length(from), -step, step));
}

static bool turn_by_limits(const struct call *call)
{
    struct value **v = call->v;
    call->result->vector = rotate_towards(v[0]->vector, v[1]->vector, v[2]->f32, v[3]->f32);
    return true;
}

/* Unity picks a direction of its own for a vector that has none left. */
static bool make_orthonormal(const struct call *call)
{
    for (size_t i = 0; i < call->count; i++) {
        struct vector3 rest = call->v[i]->vector;
        for (size_t n = 0; n < i; n++)
            rest = subtract(rest, project(rest, call->v[n]->vector));
        if (!(length(rest) > EPSILON))
            return stop(call->m, "OrthoNormalize of zero or parallel vectors is not built in");
        call->v[i]->vector = normalized(rest);
    }
    return true;
}

/* clang-format off */
#define CONSTANT(X, name, x, y, z) X(0, Vector3, get_##name, Vector3, vec(x, y, z))

#define FORMULAS(X) \
    X(3, Vector3, ctor, Single, Single, Single, Vector3, vec(a, b, c)) \
    X(2, Vector3, ctor, Single, Single, Vector3, vec(a, b, 0)) \
    X(1, Vector3, get_x, Vector3, Single, a.x) \
    X(1, Vector3, get_y, Vector3, Single, a.y) \
    X(1, Vector3, get_z, Vector3, Single, a.z) \
    X(2, Vector3, op_Addition,    Vector3, Vector3, Vector3, add(a, b)) \
    X(2, Vector3, op_Subtraction, Vector3, Vector3, Vector3, subtract(a, b)) \
    X(2, Vector3, op_Multiply,    Vector3, Single, Vector3, times(a, b)) \
    X(2, Vector3, op_Multiply,    Single, Vector3, Vector3, times(b, a)) \
    X(2, Vector3, op_Division,    Vector3, Single, Vector3, over(a, b)) \
    X(2, Vector3, op_Equality,    Vector3, Vector3, Boolean, is_near(a, b)) \
    X(2, Vector3, op_Inequality,  Vector3, Vector3, Boolean, !is_near(a, b)) \
    X(1, Vector3, op_UnaryNegation, Vector3, Vector3, negated(a)) \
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
    X(2, Vector3, Max,      Vector3, Vector3, Vector3, greater(a, b)) \
    X(2, Vector3, Min,      Vector3, Vector3, Vector3, lesser(a, b)) \
    X(2, Vector3, Scale,    Vector3, Vector3, Vector3, scale(a, b)) \
    X(2, Vector3, ProjectOnPlane, Vector3, Vector3, Vector3, subtract(a, project(a, b))) \
    X(2, Vector3, ClampMagnitude, Vector3, Single, Vector3, dot(a, a) > b * b ? times(over(a, length(a)), b) : a) \
    X(3, Vector3, Lerp,           Vector3, Vector3, Single, Vector3, mix(a, b, clamp(c, 0, 1))) \
    X(3, Vector3, LerpUnclamped,  Vector3, Vector3, Single, Vector3, mix(a, b, c)) \
    X(3, Vector3, MoveTowards,    Vector3, Vector3, Single, Vector3, move_towards(a, b, c)) \
    X(3, Vector3, SignedAngle,    Vector3, Vector3, Vector3, Single, angle(a, b) * sign_of(dot(c, cross(a, b)))) \
    X(3, Vector3, Slerp,          Vector3, Vector3, Single, Vector3, slerp(a, b, clamp(c, 0, 1))) \
    X(3, Vector3, SlerpUnclamped, Vector3, Vector3, Single, Vector3, slerp(a, b, c)) \
    X(SELF_0, Vector3, Normalize, normalized(a)) \
    X(SELF_1, Vector3, Scale,     Vector3, scale(a, b)) \
    X(0, Vector3, get_kEpsilon, Single, EPSILON) \
    X(0, Vector3, get_kEpsilonNormalSqrt, Single, EPSILON_NORMAL_SQRT) \
    CONSTANT(X, zero, 0, 0, 0)    CONSTANT(X, one, 1, 1, 1) \
    CONSTANT(X, right, 1, 0, 0)   CONSTANT(X, left, -1, 0, 0) \
    CONSTANT(X, up, 0, 1, 0)      CONSTANT(X, down, 0, -1, 0) \
    CONSTANT(X, forward, 0, 0, 1) CONSTANT(X, back, 0, 0, -1) \
    CONSTANT(X, positiveInfinity, INFINITY, INFINITY, INFINITY) \
    CONSTANT(X, negativeInfinity, -INFINITY, -INFINITY, -INFINITY)

FORMULAS(DEFINE_STEP)

const struct builtin vector3_builtins[] = {
    FORMULAS(TABLE_ROW)
    { "Vector3.RotateTowards ...", turn_by_limits },
    { "Vector3.OrthoNormalize ...", make_orthonormal },
    { 0 },
};
/* clang-format on */
