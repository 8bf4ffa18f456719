/* utf8.h: characters out of text that may hold bytes which are not UTF-8. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include "base/str.h"

#include <utf8proc.h>

enum { REPLACEMENT_CODE = 0xFFFD };
#define REPLACEMENT_TEXT "\xEF\xBF\xBD"

struct character {
    int32_t code;
    uint32_t size; /* in bytes */
    bool is_valid;
};

/* A stray byte, like an empty text, gives a U+FFFD of one byte that is not valid. */
static inline struct character utf8_first(struct str text)
{
    utf8proc_int32_t code;
    utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)text.ptr, (utf8proc_ssize_t)text.len, &code);
    return size > 0 ? (struct character){ code, (uint32_t)size, true }
                    : (struct character){ REPLACEMENT_CODE, 1, false };
}

/* Whether the byte lies within a character, after its first byte. */
static inline bool utf8_is_continuation(char c)
{
    return ((unsigned char)c & 0xC0) == 0x80;
}

#endif
