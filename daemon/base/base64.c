#include "base/base64.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_encode(struct buf *out, struct str bytes)
{
    for (size_t at = 0; at < bytes.len; at += 3) {
        size_t count = MIN(3, bytes.len - at);
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)(uint8_t)bytes.ptr[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            buf_putc(out, (char)(i <= count ? alphabet[group >> (18 - 6 * i) & 63] : '='));
    }
}

bool base64_decode(struct buf *out, struct str text)
{
    uint8_t digits[256] = { 0 }; /* plus one */
    for (size_t i = 0; i + 1 < sizeof alphabet; i++)
        digits[(uint8_t)alphabet[i]] = (uint8_t)(i + 1);

    uint32_t bits = 0;
    size_t count = 0, padding = 0;
    for (size_t i = 0; i < text.len; i++) {
        uint8_t digit = digits[(uint8_t)text.ptr[i]];
        if (digit && !padding) {
            bits = bits << 6 | (digit - 1U);
            if (count++ % 4)
                buf_putc(out, (char)(bits >> (4 - count % 4) % 4 * 2));
        } else if (text.ptr[i] == '=') {
            padding++;
        } else if (!ascii_is_one_of(text.ptr[i], " \t\r\n")) {
            return false;
        }
    }
    return padding <= 2 && (count + padding) % 4 == 0;
}
