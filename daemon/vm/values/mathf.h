/* mathf.h: the parts of Unity's Mathf that its structs build on. Comparisons are in Unity's
 * order, which decides what becomes of NaN. */
#ifndef VM_MATHF_H
#define VM_MATHF_H

#include "base/macros.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

#define PI_F 3.14159274F
#define DEGREES_PER_RADIAN 57.29578F

static inline float clamp(float value, float lowest, float highest)
{
    return value < lowest ? lowest : value > highest ? highest : value;
}

static inline float sign_of(float value)
{
    return value >= 0 ? 1 : -1;
}

static inline float lerp(float from, float to, float t)
{
    return from + (to - from) * t;
}

static inline float repeat(float t, float length)
{
    return clamp(t - floorf(t / length) * length, 0, length);
}

static inline float delta_angle(float from, float to)
{
    float delta = repeat(to - from, 360);
    return delta > 180 ? delta - 360 : delta;
}

static inline bool approximately(float a, float b)
{
    float tolerance = 1e-6F * MAX(fabsf(a), fabsf(b));
    return fabsf(b - a) < MAX(tolerance, FLT_TRUE_MIN * 8);
}

/* sRGB's curve, which Unity continues above 1 with a plain power. */
static inline float gamma_to_linear(float value)
{
    if (value <= 0.04045F)
        return value / 12.92F;
    return (float)(value < 1 ? pow((value + 0.055) / 1.055, 2.4) : pow(value, 2.2));
}

static inline float linear_to_gamma(float value)
{
    if (value <= 0.0031308F)
        return value <= 0 ? 0 : value * 12.92F;
    return (float)(value < 1 ? 1.055 * pow(value, 1 / 2.4) - 0.055 : pow(value, 1 / 2.2));
}

#endif
