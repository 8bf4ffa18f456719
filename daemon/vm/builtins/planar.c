/* planar.c: what Vector2 and Rect have beyond other structs of parts. */
#include "vm/builtins/formulas.h"
#include "vm/values/geometry.h"

static inline struct vector3 lifted(struct vector2 a)
{
    return vec(a.x, a.y, 0);
}

static inline struct vector2 flat(struct vector3 a)
{
    return (struct vector2){ a.x, a.y };
}

static inline struct vector2 vec2(float x, float y)
{
    return (struct vector2){ x, y };
}

static bool rect_contains(struct vector4 rect, float x, float y)
{
    return x >= rect.x && x < rect.z + rect.x && y >= rect.y && y < rect.w + rect.y;
}

/* clang-format off */
#define FORMULAS(X) \
    X(2, Vector2, Angle,       Vector2, Vector2, Single, angle(lifted(a), lifted(b))) \
    X(2, Vector2, SignedAngle, Vector2, Vector2, Single, angle(lifted(a), lifted(b)) * sign_of(a.x * b.y - a.y * b.x)) \
    X(2, Vector2, Reflect,     Vector2, Vector2, Vector2, flat(add(times(lifted(b), -2 * (b.x * a.x + b.y * a.y)), lifted(a)))) \
    X(1, Vector2, Perpendicular,  Vector2, Vector2, vec2(-a.y, a.x)) \
    X(2, Vector2, ClampMagnitude, Vector2, Single, Vector2, \
      a.x * a.x + a.y * a.y > b * b ? flat(times(over(lifted(a), length(lifted(a))), b)) : a) \
    X(2, Rect, ctor, Vector2, Vector2, Rect, vec4(a.x, a.y, b.x, b.y)) \
    X(1, Rect, get_xMin, Rect, Single, a.x)       X(1, Rect, get_yMin, Rect, Single, a.y) \
    X(1, Rect, get_xMax, Rect, Single, a.z + a.x) X(1, Rect, get_yMax, Rect, Single, a.w + a.y) \
    X(1, Rect, get_position, Rect, Vector2, vec2(a.x, a.y)) \
    X(1, Rect, get_min,      Rect, Vector2, vec2(a.x, a.y)) \
    X(1, Rect, get_max,      Rect, Vector2, vec2(a.z + a.x, a.w + a.y)) \
    X(1, Rect, get_size,     Rect, Vector2, vec2(a.z, a.w)) \
    X(1, Rect, get_center,   Rect, Vector2, vec2(a.x + a.z / 2, a.y + a.w / 2)) \
    X(2, Rect, Contains, Rect, Vector2, Boolean, rect_contains(a, b.x, b.y)) \
    X(2, Rect, Contains, Rect, Vector3, Boolean, rect_contains(a, b.x, b.y)) \
    X(2, Rect, Overlaps, Rect, Rect, Boolean, b.z + b.x > a.x && b.x < a.z + a.x && b.w + b.y > a.y && b.y < a.w + a.y)

FORMULAS(DEFINE_STEP)

const struct builtin planar_builtins[] = { FORMULAS(TABLE_ROW) { 0 } };
/* clang-format on */
