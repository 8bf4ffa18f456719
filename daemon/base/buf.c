#include "base/buf.h"

#include "base/memory.h"

#include <stdlib.h>

void buf_grow(struct buf *buf, size_t extra)
{
    size_t capacity = MAX(buf->capacity * 2, buf->len + extra + 64);
    if (buf->arena) {
        char *grown = arena_alloc(buf->arena, capacity);
        buf->ptr = buf->len ? memcpy(grown, buf->ptr, buf->len) : grown;
    } else {
        buf->ptr = xrealloc(buf->ptr, capacity);
    }
    buf->capacity = capacity;
}

void buf_put_uint(struct buf *buf, uint64_t value)
{
    char digits[20];
    size_t start = sizeof digits;
    do
        digits[--start] = (char)('0' + value % 10);
    while (value /= 10);
    buf_append(buf, (struct str){ digits + start, sizeof digits - start });
}

void buf_vprintf(struct buf *buf, const char *format, va_list args)
{
    char *end = buf_reserve(buf, 128);
    size_t room = buf->capacity - buf->len;
    va_list copy;
    va_copy(copy, args);
    int written = vsnprintf(end, room, format, copy);
    va_end(copy);

    size_t len = written > 0 ? (size_t)written : 0;
    if (len >= room)
        vsnprintf(buf_reserve(buf, len), len + 1, format, args);
    buf->len += len;
}

void buf_printf(struct buf *buf, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buf_vprintf(buf, format, args);
    va_end(args);
}

void buf_free(struct buf *buf)
{
    if (!buf->arena)
        free(buf->ptr);
    *buf = (struct buf){ .arena = buf->arena };
}

void buf_put_list(struct buf *buf, const struct str *items, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (i)
            buf_puts(buf, ", ");
        buf_append(buf, items[i]);
    }
}

void buf_put_choices(struct buf *buf, const struct str *choices, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (i)
            buf_puts(buf, i + 1 < count ? ", " : " or ");
        buf_append(buf, choices[i]);
    }
}
