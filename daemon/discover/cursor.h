/* cursor.h: reads little-endian fields from bytes that cannot be trusted.
 *
 * Reading past the end yields zeros and sets `failed` for good, so a run of reads needs one check.
 */
#ifndef DISCOVER_CURSOR_H
#define DISCOVER_CURSOR_H

#include "base/str.h"

struct cursor {
    struct str rest;
    bool failed;
};

static inline struct str cursor_take(struct cursor *cursor, uint64_t count)
{
    if (count > cursor->rest.len) {
        *cursor = (struct cursor){ .failed = true };
        return cursor->rest;
    }
    struct str taken = str_slice(cursor->rest, 0, (size_t)count);
    cursor->rest = str_skip(cursor->rest, (size_t)count);
    return taken;
}

static inline struct cursor cursor_at(struct str bytes, uint64_t offset)
{
    struct cursor cursor = { bytes };
    cursor_take(&cursor, offset);
    return cursor;
}

/* `size` is at most eight. */
static inline uint64_t cursor_uint(struct cursor *cursor, size_t size)
{
    struct str bytes = cursor_take(cursor, size);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.len; i++)
        value |= (uint64_t)(uint8_t)bytes.ptr[i] << (8 * i);
    return value;
}

static inline uint32_t cursor_u8(struct cursor *cursor)
{
    return (uint32_t)cursor_uint(cursor, 1);
}

static inline uint32_t cursor_u16(struct cursor *cursor)
{
    return (uint32_t)cursor_uint(cursor, 2);
}

static inline uint32_t cursor_u32(struct cursor *cursor)
{
    return (uint32_t)cursor_uint(cursor, 4);
}

/* The next byte, left unread; 0 at the end. */
static inline uint32_t cursor_peek(struct cursor cursor)
{
    return cursor_u8(&cursor);
}

/* ECMA-335 II.23.2: one, two or four bytes, big-endian, with the length in the top bits. */
static inline uint32_t cursor_compressed(struct cursor *cursor)
{
    uint32_t first = cursor_u8(cursor);
    if (first < 0x80)
        return first;
    uint32_t value = first & 0x3f;
    for (int more = first < 0xc0 ? 1 : 3; more > 0; more--)
        value = value << 8 | cursor_u8(cursor);
    return value;
}

/* Bytes after their compressed length. */
static inline struct str cursor_blob(struct cursor *cursor)
{
    return cursor_take(cursor, cursor_compressed(cursor));
}

#endif
