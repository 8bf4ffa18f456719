#include "client/cli/terminal.h"

#include "base/utf8.h"
#include "os/process.h"

#include <stdlib.h>

bool is_terminal(FILE *stream)
{
    static struct {
        bool is_known, is_terminal;
    } streams[2];
    size_t which = stream == stderr;
    if (!streams[which].is_known)
        streams[which].is_terminal = os_is_terminal(fileno(stream));
    streams[which].is_known = true;
    return streams[which].is_terminal;
}

bool wants_colour(FILE *stream)
{
    if (!is_terminal(stream))
        return false;
    const char *no_color = getenv("NO_COLOR"), *term = getenv("TERM");
    return !(no_color && *no_color) && !(term && strcmp(term, "dumb") == 0);
}

void print_ink(FILE *stream, enum ink ink, struct str text)
{
    struct buf inked = { 0 };
    ink_append(&inked, wants_colour(stream) ? ink : INK_PLAIN, text);
    fwrite(buf_str(&inked).ptr, 1, inked.len, stream);
    buf_free(&inked);
}

void print_line(FILE *stream, enum ink ink, struct str text)
{
    print_ink(stream, ink, text);
    fputc('\n', stream);
}

void print_padded(FILE *stream, enum ink ink, struct str text, size_t columns)
{
    print_ink(stream, ink, text);
    for (size_t used = text_columns(text); used < columns; used++)
        fputc(' ', stream);
}

void print_notice(struct str text)
{
    fflush(stdout);
    print_ink(stderr, INK_BOLD, STR("tsuyu: "));
    print_line(stderr, INK_PLAIN, text);
}

void put_visible(struct buf *out, struct str text)
{
    for (size_t i = 0; i < text.len; i++) {
        if (ascii_is_control(text.ptr[i]))
            buf_puts(out, REPLACEMENT_TEXT);
        else
            buf_putc(out, text.ptr[i]);
    }
}

void print_notices(str_vec notices)
{
    for (size_t i = 0; i < notices.count; i++)
        print_notice(notices.items[i]);
}
