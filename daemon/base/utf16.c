#include "base/utf16.h"

#include "base/buf.h"
#include "base/utf8.h"

struct str units_to_utf8(struct arena *arena, struct units units)
{
    struct buf out = { .arena = arena };
    char *plain = buf_reserve(&out, units.len + 4);
    size_t ascii_count = 0;
    for (; ascii_count < units.len && units.ptr[ascii_count] < 0x80; ascii_count++)
        plain[ascii_count] = (char)units.ptr[ascii_count];
    out.len = ascii_count;
    for (size_t i = ascii_count; i < units.len; i++) {
        int32_t code = units.ptr[i];
        if (is_high_surrogate(code) && i + 1 < units.len && is_low_surrogate(units.ptr[i + 1]))
            code = surrogates_join(code, units.ptr[++i]);
        uint8_t *end = (uint8_t *)buf_reserve(&out, 4);
        out.len += (size_t)utf8proc_encode_char(
            utf8proc_codepoint_valid(code) ? code : REPLACEMENT_CODE, end);
    }
    return buf_str(&out);
}
