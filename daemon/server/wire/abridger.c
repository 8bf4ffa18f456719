#include "server/wire/abridger.h"

enum { KEPT_STRING_BYTES = 16 << 10, KEPT_TEXT_BYTES = 128 << 10 };

static void take(struct abridger *a, char c)
{
    if (!a->is_in_string) {
        a->string_start = a->text.len;
        a->string_bytes = 0;
    }
    bool is_long = ++a->string_bytes > KEPT_STRING_BYTES;
    if (!is_long && a->text.len < KEPT_TEXT_BYTES)
        buf_putc(&a->text, c);

    if (c == '"' && !a->is_escaped)
        a->is_in_string = !a->is_in_string;
    a->is_escaped = c == '\\' && !a->is_escaped;
    if (is_long && !a->is_in_string) {
        a->text.len = a->string_start;
        buf_puts(&a->text, "null");
    }
}

size_t abridger_feed(struct abridger *abridger, struct str input)
{
    size_t count = MIN(input.len, abridger->bytes_left);
    for (size_t i = 0; i < count; i++)
        take(abridger, input.ptr[i]);
    abridger->bytes_left -= count;
    return count;
}
