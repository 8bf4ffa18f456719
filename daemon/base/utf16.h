/* utf16.h: text as .NET holds it. */
#ifndef BASE_UTF16_H
#define BASE_UTF16_H

#include "base/arena.h"

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, FIRST_PAIR = 0x10000 };

/* Borrowed, like a str. */
struct units {
    const uint16_t *ptr;
    size_t len;
};

static inline struct units units_slice(struct units units, size_t start, size_t end)
{
    return (struct units){ start ? units.ptr + start : units.ptr, end - start };
}

static inline bool is_high_surrogate(int64_t unit)
{
    return (unit & ~0x3ff) == HIGH_SURROGATE;
}

static inline bool is_low_surrogate(int64_t unit)
{
    return (unit & ~0x3ff) == LOW_SURROGATE;
}

static inline int32_t surrogates_join(int32_t high, int32_t low)
{
    return FIRST_PAIR + ((high & 0x3ff) << 10 | (low & 0x3ff));
}

/* Followed by a NUL. Half a surrogate pair becomes U+FFFD. */
struct str units_to_utf8(struct arena *arena, struct units units);

#endif
