/* mathf.h: the parts of Unity's Mathf that its Vector3 builds on. Comparisons are in Unity's
 * order, which decides what becomes of NaN. */
#ifndef VM_MATHF_H
#define VM_MATHF_H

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

#endif
