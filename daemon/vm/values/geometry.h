/* geometry.h: vectors and rotations, with Unity's order of operations where its C# shows one.
 *
 * The rest is computed natively there, and may differ here in the last digit. Angles are degrees.
 */
#ifndef VM_GEOMETRY_H
#define VM_GEOMETRY_H

#include "vm/value.h"
#include "vm/values/mathf.h"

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

/* What a scale of 0 has flattened stays so. */
static inline struct vector3 unscale(struct vector3 a, struct vector3 b)
{
    return vec(b.x == 0 ? 0 : a.x / b.x, b.y == 0 ? 0 : a.y / b.y, b.z == 0 ? 0 : a.z / b.z);
}

static inline struct vector3 times(struct vector3 a, float factor)
{
    return vec(a.x * factor, a.y * factor, a.z * factor);
}

static inline struct vector3 over(struct vector3 a, float divisor)
{
    return vec(a.x / divisor, a.y / divisor, a.z / divisor);
}

static inline struct vector3 negated(struct vector3 a)
{
    return vec(-a.x, -a.y, -a.z);
}

static inline struct vector3 lesser(struct vector3 a, struct vector3 b)
{
    return vec(MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z));
}

static inline struct vector3 greater(struct vector3 a, struct vector3 b)
{
    return vec(MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z));
}

static inline float dot(struct vector3 a, struct vector3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline struct vector3 cross(struct vector3 a, struct vector3 b)
{
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float length(struct vector3 a)
{
    return sqrtf(dot(a, a));
}

static inline struct vector3 normalized(struct vector3 a)
{
    return length(a) > EPSILON ? over(a, length(a)) : vec(0, 0, 0);
}

static inline bool is_near(struct vector3 a, struct vector3 b)
{
    return dot(subtract(a, b), subtract(a, b)) < EPSILON * EPSILON;
}

static inline float angle(struct vector3 a, struct vector3 b)
{
    float lengths = sqrtf(dot(a, a) * dot(b, b));
    if (lengths < EPSILON_NORMAL_SQRT)
        return 0;
    return (float)acos((double)clamp(dot(a, b) / lengths, -1, 1)) * DEGREES_PER_RADIAN;
}

static inline struct vector3 project(struct vector3 a, struct vector3 onto)
{
    return dot(onto, onto) < FLT_TRUE_MIN ? vec(0, 0, 0)
                                          : over(times(onto, dot(a, onto)), dot(onto, onto));
}

static inline struct vector3 move_towards(struct vector3 from, struct vector3 to, float step)
{
    struct vector3 way = subtract(to, from);
    if (dot(way, way) == 0 || (step >= 0 && dot(way, way) <= step * step))
        return to;
    return add(from, times(over(way, length(way)), step));
}

static inline struct vector3 mix(struct vector3 a, struct vector3 b, float t)
{
    return vec(lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t));
}

static inline struct vector4 vec4(float x, float y, float z, float w)
{
    return (struct vector4){ x, y, z, w };
}

static inline float dot4(struct vector4 a, struct vector4 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/* Where a matrix takes a direction, which is without its translation. */
static inline struct vector3 matrix_turn(struct matrix m, struct vector3 way)
{
    const struct vector4 *c = m.columns;
    return vec(dot(vec(c[0].x, c[1].x, c[2].x), way), dot(vec(c[0].y, c[1].y, c[2].y), way),
               dot(vec(c[0].z, c[1].z, c[2].z), way));
}

/* From where it takes each axis, and the origin. */
static inline struct matrix affine(struct vector3 x, struct vector3 y, struct vector3 z,
                                   struct vector3 origin)
{
    return (struct matrix){ { vec4(x.x, x.y, x.z, 0), vec4(y.x, y.y, y.z, 0),
                              vec4(z.x, z.y, z.z, 0), vec4(origin.x, origin.y, origin.z, 1) } };
}

#define NO_ROTATION vec4(0, 0, 0, 1)

struct vector4 rotation_times(struct vector4 a, struct vector4 b); /* b, and then a */
struct matrix rotation_matrix(struct vector4 rotation);
struct vector3 rotate(struct vector4 rotation, struct vector3 point);
struct vector4 rotation_inverse(struct vector4 rotation);
struct vector4 rotation_normalized(struct vector4 rotation);
struct vector4 rotation_about(struct vector3 axis, float angle);
struct vector4 rotation_of_euler(struct vector3 angles);
struct vector3 rotation_to_euler(struct vector4 rotation);
struct vector4 rotation_between(struct vector3 from, struct vector3 to);
struct vector4 rotation_looking(struct vector3 forward, struct vector3 up);
struct vector4 rotation_lerp(struct vector4 from, struct vector4 to, float t);
struct vector4 rotation_slerp(struct vector4 from, struct vector4 to, float t);

#endif
