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

enum { NO_DIGIT = 0xff };

/* Whole groups of four, up to the first that holds anything else. Gives what is left. */
static struct str decode_groups(struct buf *out, struct str text, const uint8_t *digits)
{
    char *start = buf_reserve(out, text.len / 4 * 3), *end = start;
    for (; text.len >= 4; text = str_skip(text, 4)) {
        const uint8_t *at = (const uint8_t *)text.ptr;
        uint32_t a = digits[at[0]], b = digits[at[1]], c = digits[at[2]], d = digits[at[3]];
        if ((a | b | c | d) == NO_DIGIT)
            break;
        *end++ = (char)(a << 2 | b >> 4);
        *end++ = (char)(b << 4 | c >> 2);
        *end++ = (char)(c << 6 | d);
    }
    out->len += (size_t)(end - start);
    return text;
}

bool base64_decode(struct buf *out, struct str text)
{
    uint8_t digits[256];
    memset(digits, NO_DIGIT, sizeof digits);
    for (size_t i = 0; i + 1 < sizeof alphabet; i++)
        digits[(uint8_t)alphabet[i]] = (uint8_t)i;

    text = decode_groups(out, text, digits);
    uint32_t bits = 0;
    size_t count = 0, padding = 0;
    for (size_t i = 0; i < text.len; i++) {
        uint8_t digit = digits[(uint8_t)text.ptr[i]];
        if (digit != NO_DIGIT && !padding) {
            bits = bits << 6 | digit;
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
