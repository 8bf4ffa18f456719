#include "base/utf16.h"

#include "base/buf.h"
#include "base/utf8.h"

struct str units_to_utf8(struct arena *arena, struct units units)
{
    struct buf out = { .arena = arena };
    buf_reserve(&out, units.len + 4);
    for (size_t i = 0; i < units.len; i++) {
        int32_t code = units.ptr[i];
        if (is_high_surrogate(code) && i + 1 < units.len && is_low_surrogate(units.ptr[i + 1]))
            code = surrogates_join(code, units.ptr[++i]);
        uint8_t *end = (uint8_t *)buf_reserve(&out, 4);
        out.len += (size_t)utf8proc_encode_char(
            utf8proc_codepoint_valid(code) ? code : REPLACEMENT_CODE, end);
    }
    return buf_str(&out);
}
