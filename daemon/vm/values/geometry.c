#include "vm/values/geometry.h"

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

struct vector4 rotation_times(struct vector4 a, struct vector4 b)
{
    return vec4(a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
                a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z);
}

struct matrix rotation_matrix(struct vector4 rotation)
{
    struct vector3 axis = vec(rotation.x, rotation.y, rotation.z), twice = times(axis, 2);
    struct vector3 own = scale(axis, twice), with_w = times(twice, rotation.w);
    float xy = axis.x * twice.y, xz = axis.x * twice.z, yz = axis.y * twice.z;
    return affine(vec(1 - (own.y + own.z), xy + with_w.z, xz - with_w.y),
                  vec(xy - with_w.z, 1 - (own.x + own.z), yz + with_w.x),
                  vec(xz + with_w.y, yz - with_w.x, 1 - (own.x + own.y)), vec(0, 0, 0));
}

__attribute__((flatten)) struct vector3 rotate(struct vector4 rotation, struct vector3 point)
{
    return matrix_turn(rotation_matrix(rotation), point);
}

struct vector4 rotation_inverse(struct vector4 rotation)
{
    return vec4(-rotation.x, -rotation.y, -rotation.z, rotation.w);
}

struct vector4 rotation_normalized(struct vector4 rotation)
{
    float size = sqrtf(dot4(rotation, rotation));
    if (size < FLT_TRUE_MIN)
        return NO_ROTATION;
    return vec4(rotation.x / size, rotation.y / size, rotation.z / size, rotation.w / size);
}

struct vector4 rotation_about(struct vector3 axis, float angle)
{
    if (!(length(axis) > 1e-6F))
        return NO_ROTATION;
    double half = angle * RADIANS_PER_DEGREE / 2;
    axis = times(axis, (float)sin(half) / length(axis));
    return vec4(axis.x, axis.y, axis.z, (float)cos(half));
}

/* About z first, then x, then y. */
struct vector4 rotation_of_euler(struct vector3 angles)
{
    return rotation_times(rotation_times(rotation_about(vec(0, 1, 0), angles.y),
                                         rotation_about(vec(1, 0, 0), angles.x)),
                          rotation_about(vec(0, 0, 1), angles.z));
}

/* Unity lets an angle be slightly negative, rather than almost 360. */
static float whole_circle_angle(double radians)
{
    return (float)((radians < -1e-4 ? 360 : 0) + radians / RADIANS_PER_DEGREE);
}

struct vector3 rotation_to_euler(struct vector4 rotation)
{
    double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    double size = x * x + y * y + z * z + w * w;
    if (!(size > 0))
        return vec(0, 0, 0);
    double sine = 2 * (w * x - y * z) / size;
    if (fabs(sine) > 1 - 1e-7) /* straight up or down, where y and z turn about one axis */
        return vec(sine > 0 ? 90 : 270,
                   whole_circle_angle(atan2(2 * (w * y - x * z), w * w + x * x - y * y - z * z)),
                   0);
    return vec(whole_circle_angle(asin(sine)),
               whole_circle_angle(atan2(2 * (x * z + w * y), w * w - x * x - y * y + z * z)),
               whole_circle_angle(atan2(2 * (x * y + w * z), w * w - x * x + y * y - z * z)));
}

struct vector4 rotation_between(struct vector3 from, struct vector3 to)
{
    from = normalized(from);
    to = normalized(to);
    struct vector3 axis = cross(from, to);
    if (dot(from, to) > -1 + 1e-6F)
        return rotation_normalized(vec4(axis.x, axis.y, axis.z, 1 + dot(from, to)));
    return rotation_about(cross(from, fabsf(from.z) < 0.9F ? vec(0, 0, 1) : vec(0, -1, 0)), 180);
}

struct vector4 rotation_looking(struct vector3 forward, struct vector3 up)
{
    struct vector3 z = normalized(forward), x = normalized(cross(normalized(up), z)),
                   y = cross(z, x);
    if (length(x) == 0)
        return rotation_between(vec(0, 0, 1), forward);
    /* Each row is the answer times one of its parts; the largest of those loses the least. */
    struct vector4 q = vec4(y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z);
    if (q.w <= 1 && x.x >= y.y && x.x >= z.z)
        q = vec4(1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, q.x);
    else if (q.w <= 1 && y.y >= z.z)
        q = vec4(x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, q.y);
    else if (q.w <= 1)
        q = vec4(x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, q.z);
    return rotation_normalized(q);
}

/* A rotation and its negative are one; the way from `a` leads to the nearer of the two. */
static struct vector4 blend(struct vector4 a, float of_a, struct vector4 b, float of_b)
{
    of_b *= sign_of(dot4(a, b));
    return vec4(a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                a.w * of_a + b.w * of_b);
}

struct vector4 rotation_lerp(struct vector4 from, struct vector4 to, float t)
{
    return rotation_normalized(blend(from, 1 - t, to, t));
}

struct vector4 rotation_slerp(struct vector4 from, struct vector4 to, float t)
{
    double cosine = fabsf(dot4(from, to));
    if (!(cosine < 1 - 1e-6))
        return rotation_lerp(from, to, t);
    double arc = acos(cosine);
    return blend(from, (float)(sin(arc * (1 - t)) / sin(arc)), to,
                 (float)(sin(arc * t) / sin(arc)));
}
