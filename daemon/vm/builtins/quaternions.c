/* quaternions.c: UnityEngine.Quaternion. */
#include "vm/builtins/formulas.h"
#include "vm/values/geometry.h"

#define SAME_ROTATION_DOT 0.999999F

static float angle_between(struct vector4 a, struct vector4 b)
{
    float cosine = MIN(fabsf(dot4(a, b)), 1.0F);
    return cosine > SAME_ROTATION_DOT ? 0 : (float)acos((double)cosine) * 2 * DEGREES_PER_RADIAN;
}

static struct vector4 turn_towards(struct vector4 from, struct vector4 to, float degrees)
{
    float whole = angle_between(from, to);
    return whole == 0 ? to : rotation_slerp(from, to, MIN(1.0F, degrees / whole));
}

static bool to_angle_and_axis(const struct call *call)
{
    struct vector4 q = rotation_normalized(call->v[0]->vector4);
    struct vector3 axis = vec(q.x, q.y, q.z);
    call->v[1]->f32 = (float)(2 * acos((double)clamp(q.w, -1, 1))) * DEGREES_PER_RADIAN;
    call->v[2]->vector = length(axis) > 1e-6F ? over(axis, length(axis)) : vec(1, 0, 0);
    return true;
}

/* clang-format off */
#define FORMULAS(X) \
    X(0, Quaternion, get_identity,    Quaternion, NO_ROTATION) \
    X(0, Quaternion, get_kEpsilon,    Single, 1e-6F) \
    X(1, Quaternion, get_eulerAngles, Quaternion, Vector3, rotation_to_euler(a)) \
    X(1, Quaternion, get_normalized,  Quaternion, Quaternion, rotation_normalized(a)) \
    X(1, Quaternion, Normalize,       Quaternion, Quaternion, rotation_normalized(a)) \
    X(1, Quaternion, Inverse,         Quaternion, Quaternion, rotation_inverse(a)) \
    X(1, Quaternion, Euler,           Vector3, Quaternion, rotation_of_euler(a)) \
    X(3, Quaternion, Euler,           Single, Single, Single, Quaternion, rotation_of_euler(vec(a, b, c))) \
    X(1, Quaternion, LookRotation,    Vector3, Quaternion, rotation_looking(a, vec(0, 1, 0))) \
    X(2, Quaternion, LookRotation,    Vector3, Vector3, Quaternion, rotation_looking(a, b)) \
    X(2, Quaternion, FromToRotation,  Vector3, Vector3, Quaternion, rotation_between(a, b)) \
    X(2, Quaternion, AngleAxis,       Single, Vector3, Quaternion, rotation_about(b, a)) \
    X(2, Quaternion, op_Multiply,     Quaternion, Quaternion, Quaternion, rotation_times(a, b)) \
    X(2, Quaternion, op_Multiply,     Quaternion, Vector3, Vector3, rotate(a, b)) \
    X(2, Quaternion, op_Equality,     Quaternion, Quaternion, Boolean, dot4(a, b) > SAME_ROTATION_DOT) \
    X(2, Quaternion, op_Inequality,   Quaternion, Quaternion, Boolean, !(dot4(a, b) > SAME_ROTATION_DOT)) \
    X(2, Quaternion, Dot,             Quaternion, Quaternion, Single, dot4(a, b)) \
    X(2, Quaternion, Angle,           Quaternion, Quaternion, Single, angle_between(a, b)) \
    X(3, Quaternion, Lerp,            Quaternion, Quaternion, Single, Quaternion, rotation_lerp(a, b, clamp(c, 0, 1))) \
    X(3, Quaternion, LerpUnclamped,   Quaternion, Quaternion, Single, Quaternion, rotation_lerp(a, b, c)) \
    X(3, Quaternion, Slerp,           Quaternion, Quaternion, Single, Quaternion, rotation_slerp(a, b, clamp(c, 0, 1))) \
    X(3, Quaternion, SlerpUnclamped,  Quaternion, Quaternion, Single, Quaternion, rotation_slerp(a, b, c)) \
    X(3, Quaternion, RotateTowards,   Quaternion, Quaternion, Single, Quaternion, turn_towards(a, b, c)) \
    X(SELF_0, Quaternion, Normalize,         rotation_normalized(a)) \
    X(SELF_1, Quaternion, set_eulerAngles,   Vector3, rotation_of_euler(b)) \
    X(SELF_1, Quaternion, SetLookRotation,   Vector3, rotation_looking(b, vec(0, 1, 0))) \
    X(SELF_2, Quaternion, SetLookRotation,   Vector3, Vector3, rotation_looking(b, c)) \
    X(SELF_2, Quaternion, SetFromToRotation, Vector3, Vector3, rotation_between(b, c))

FORMULAS(DEFINE_STEP)

const struct builtin quaternion_builtins[] = {
    FORMULAS(TABLE_ROW)
    { "Quaternion.ToAngleAxis ...", to_angle_and_axis },
    { 0 },
};
/* clang-format on */
