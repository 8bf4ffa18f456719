/* ink.c: ANSI colours around inert text. */
#include "describe/ink.h"

#include "base/utf8.h"

static void append_inert(struct buf *out, struct str text)
{
    size_t start = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (!ascii_is_control(text.ptr[i]) || ascii_is_one_of(text.ptr[i], "\t\n"))
            continue;
        buf_append(out, str_slice(text, start, i));
        buf_puts(out, REPLACEMENT_TEXT);
        start = i + 1;
    }
    buf_append(out, str_skip(text, start));
}

void ink_append(struct buf *out, enum ink ink, struct str text)
{
    static const char *const starts[] = {
        [INK_PLAIN] = "",         [INK_BOLD] = "\033[1m",   [INK_DIM] = "\033[2m",
        [INK_RED] = "\033[1;31m", [INK_GREEN] = "\033[32m", [INK_YELLOW] = "\033[1;33m",
        [INK_CYAN] = "\033[36m",
    };
    buf_puts(out, starts[ink]);
    append_inert(out, text);
    if (ink != INK_PLAIN)
        buf_puts(out, "\033[0m");
}

size_t text_columns(struct str text)
{
    size_t columns = 0;
    while (columns < text.len && (unsigned char)text.ptr[columns] < 0x80)
        columns++;
    for (text = str_skip(text, columns); text.len;) {
        struct character c = utf8_first(text);
        columns += c.size > 1 ? (size_t)utf8proc_charwidth(c.code) : 1;
        text = str_skip(text, c.size);
    }
    return columns;
}
