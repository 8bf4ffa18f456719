/* solids.c: Bounds, Plane and Ray. */
#include "vm/builtins/formulas.h"
#include "vm/values/geometry.h"

static struct bounds bounds_of(struct vector3 center, struct vector3 extents)
{
    return (struct bounds){ center, extents };
}

static struct vector3 lowest(struct bounds bounds)
{
    return subtract(bounds.center, bounds.extents);
}

static struct vector3 highest(struct bounds bounds)
{
    return add(bounds.center, bounds.extents);
}

static struct bounds spanning(struct vector3 low, struct vector3 high)
{
    struct vector3 extents = times(subtract(high, low), 0.5F);
    return bounds_of(add(low, extents), extents);
}

static struct bounds including(struct bounds bounds, struct vector3 point)
{
    return spanning(lesser(lowest(bounds), point), greater(highest(bounds), point));
}

static struct bounds grown(struct bounds bounds, struct vector3 amount)
{
    return bounds_of(bounds.center, add(bounds.extents, times(amount, 0.5F)));
}

static bool is_at_most(struct vector3 a, struct vector3 b)
{
    return a.x <= b.x && a.y <= b.y && a.z <= b.z;
}

static bool meets(struct bounds bounds, struct vector3 low, struct vector3 high)
{
    return is_at_most(lowest(bounds), high) && is_at_most(low, highest(bounds));
}

static bool are_near(struct bounds a, struct bounds b)
{
    return is_near(a.center, b.center) && is_near(a.extents, b.extents);
}

static struct ray ray_of(struct vector3 origin, struct vector3 direction)
{
    return (struct ray){ origin, direction };
}

static struct plane plane_of(struct vector3 normal, float distance)
{
    return (struct plane){ normal, distance };
}

static struct plane through(struct vector3 normal, struct vector3 point)
{
    return plane_of(normalized(normal), -dot(normalized(normal), point));
}

static struct plane through_three(struct vector3 a, struct vector3 b, struct vector3 c)
{
    return through(cross(subtract(b, a), subtract(c, a)), a);
}

static float height(struct plane plane, struct vector3 point)
{
    return dot(plane.normal, point) + plane.distance;
}

static bool raycast(const struct call *call)
{
    if (!prepare_bulks(call))
        return false;
    struct plane plane = call->v[0]->plane;
    struct ray ray = call->v[1]->object->bulk->ray;
    float slope = dot(ray.direction, plane.normal);
    if (!approximately(slope, 0))
        call->v[2]->f32 = (-dot(ray.origin, plane.normal) - plane.distance) / slope;
    return give(call, call->v[2]->f32 > 0);
}

/* clang-format off */
#define BULKY_FORMULAS(X) \
    X(2, Bounds, ctor,          Vector3, Vector3, Bounds, bounds_of(a, times(b, 0.5F))) \
    X(1, Bounds, get_center,    Bounds, Vector3, a.center) \
    X(1, Bounds, get_extents,   Bounds, Vector3, a.extents) \
    X(1, Bounds, get_size,      Bounds, Vector3, times(a.extents, 2)) \
    X(1, Bounds, get_min,       Bounds, Vector3, lowest(a)) \
    X(1, Bounds, get_max,       Bounds, Vector3, highest(a)) \
    X(2, Bounds, Contains,      Bounds, Vector3, Boolean, meets(a, b, b)) \
    X(2, Bounds, Intersects,    Bounds, Bounds, Boolean, meets(a, lowest(b), highest(b))) \
    X(2, Bounds, op_Equality,   Bounds, Bounds, Boolean, are_near(a, b)) \
    X(2, Bounds, op_Inequality, Bounds, Bounds, Boolean, !are_near(a, b)) \
    X(SELF_1, Bounds, set_center,  Vector3, bounds_of(b, a.extents)) \
    X(SELF_1, Bounds, set_extents, Vector3, bounds_of(a.center, b)) \
    X(SELF_1, Bounds, set_size,    Vector3, bounds_of(a.center, times(b, 0.5F))) \
    X(SELF_1, Bounds, set_min,     Vector3, spanning(b, highest(a))) \
    X(SELF_1, Bounds, set_max,     Vector3, spanning(lowest(a), b)) \
    X(SELF_2, Bounds, SetMinMax,   Vector3, Vector3, spanning(b, c)) \
    X(SELF_1, Bounds, Encapsulate, Vector3, including(a, b)) \
    X(SELF_1, Bounds, Encapsulate, Bounds, including(including(a, lowest(b)), highest(b))) \
    X(SELF_1, Bounds, Expand,      Single, grown(a, vec(b, b, b))) \
    X(SELF_1, Bounds, Expand,      Vector3, grown(a, b)) \
    X(2, Ray, ctor,          Vector3, Vector3, Ray, ray_of(a, normalized(b))) \
    X(1, Ray, get_origin,    Ray, Vector3, a.origin) \
    X(1, Ray, get_direction, Ray, Vector3, a.direction) \
    X(2, Ray, GetPoint,      Ray, Single, Vector3, add(a.origin, times(a.direction, b))) \
    X(SELF_1, Ray, set_origin,    Vector3, ray_of(b, a.direction)) \
    X(SELF_1, Ray, set_direction, Vector3, ray_of(a.origin, normalized(b)))

#define FORMULAS(X) \
    X(2, Plane, ctor,         Vector3, Single, Plane, plane_of(normalized(a), b)) \
    X(2, Plane, ctor,         Vector3, Vector3, Plane, through(a, b)) \
    X(3, Plane, ctor,         Vector3, Vector3, Vector3, Plane, through_three(a, b, c)) \
    X(1, Plane, get_normal,   Plane, Vector3, a.normal) \
    X(1, Plane, get_distance, Plane, Single, a.distance) \
    X(1, Plane, get_flipped,  Plane, Plane, plane_of(normalized(negated(a.normal)), -a.distance)) \
    X(2, Plane, Translate,    Plane, Vector3, Plane, plane_of(normalized(a.normal), height(a, b))) \
    X(2, Plane, GetSide,      Plane, Vector3, Boolean, height(a, b) > 0) \
    X(3, Plane, SameSide,     Plane, Vector3, Vector3, Boolean, \
      height(a, b) > 0 ? height(a, c) > 0 : height(a, b) <= 0 && height(a, c) <= 0) \
    X(2, Plane, GetDistanceToPoint,  Plane, Vector3, Single, height(a, b)) \
    X(2, Plane, ClosestPointOnPlane, Plane, Vector3, Vector3, subtract(b, times(a.normal, height(a, b)))) \
    X(SELF_0, Plane, Flip,         plane_of(negated(a.normal), -a.distance)) \
    X(SELF_1, Plane, set_normal,   Vector3, plane_of(b, a.distance)) \
    X(SELF_1, Plane, set_distance, Single, plane_of(a.normal, b)) \
    X(SELF_1, Plane, Translate,    Vector3, plane_of(a.normal, height(a, b))) \
    X(SELF_2, Plane, SetNormalAndPosition, Vector3, Vector3, through(b, c)) \
    X(SELF_3, Plane, Set3Points,   Vector3, Vector3, Vector3, through_three(b, c, d))

BULKY_FORMULAS(DEFINE_STEP)
FORMULAS(DEFINE_STEP)

const struct builtin solid_builtins[] = {
    BULKY_FORMULAS(BULKY_ROW)
    FORMULAS(TABLE_ROW)
    { "Plane.Raycast ...", raycast },
    { 0 },
};
/* clang-format on */
