/* buf.h: growable text. { 0 } is an empty buffer on the heap, which its owner frees.
 *
 * With `arena` set it grows there instead and needs no freeing.
 */
#ifndef BASE_BUF_H
#define BASE_BUF_H

#include "base/arena.h"

struct buf {
    char *ptr;
    size_t len, capacity;
    struct arena *arena;
};

void buf_grow(struct buf *buf, size_t extra);

/* Room for `extra` more bytes. The caller writes there, then adds what it wrote to `len`. */
static inline char *buf_reserve(struct buf *buf, size_t extra)
{
    if (buf->capacity - buf->len <= extra)
        buf_grow(buf, extra);
    return buf->ptr + buf->len;
}

static inline void buf_append(struct buf *buf, struct str text)
{
    if (text.len)
        memcpy(buf_reserve(buf, text.len), text.ptr, text.len);
    buf->len += text.len;
}

static inline void buf_puts(struct buf *buf, const char *text)
{
    buf_append(buf, str_from(text));
}

static inline void buf_putc(struct buf *buf, char c)
{
    *buf_reserve(buf, 1) = c;
    buf->len++;
}

/* The content so far, followed by a NUL. Valid until the buffer changes. */
static inline struct str buf_str(struct buf *buf)
{
    *buf_reserve(buf, 0) = '\0';
    return (struct str){ buf->ptr, buf->len };
}

void buf_put_uint(struct buf *buf, uint64_t value);
void buf_put_list(struct buf *buf, const struct str *items, size_t count);      /* a, b, c */
void buf_put_choices(struct buf *buf, const struct str *choices, size_t count); /* a, b or c */
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
void buf_vprintf(struct buf *buf, const char *format, va_list args) PRINTF_LIKE(2, 0);
void buf_free(struct buf *buf); /* leaves it empty and usable */

#endif
