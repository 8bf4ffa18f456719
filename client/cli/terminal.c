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

static bool wants_colour(FILE *stream)
{
    if (!is_terminal(stream))
        return false;
    const char *no_color = getenv("NO_COLOR"), *term = getenv("TERM");
    return !(no_color && *no_color) && !(term && strcmp(term, "dumb") == 0);
}

static void print_inert(FILE *stream, struct str text)
{
    size_t start = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (!ascii_is_control(text.ptr[i]) || ascii_is_one_of(text.ptr[i], "\t\n"))
            continue;
        fwrite(text.ptr + start, 1, i - start, stream);
        fputs(REPLACEMENT_TEXT, stream);
        start = i + 1;
    }
    if (start < text.len)
        fwrite(text.ptr + start, 1, text.len - start, stream);
}

void print_ink(FILE *stream, enum ink ink, struct str text)
{
    static const char *const codes[] = {
        [INK_BOLD] = "1",   [INK_DIM] = "2",       [INK_RED] = "1;31",
        [INK_GREEN] = "32", [INK_YELLOW] = "1;33", [INK_CYAN] = "36",
    };
    bool coloured = ink != INK_PLAIN && wants_colour(stream);
    if (coloured)
        fprintf(stream, "\033[%sm", codes[ink]);
    print_inert(stream, text);
    if (coloured)
        fputs("\033[0m", stream);
}

void print_padded(FILE *stream, enum ink ink, struct str text, size_t columns)
{
    print_ink(stream, ink, text);
    for (size_t used = text_columns(text); used < columns; used++)
        fputc(' ', stream);
}

size_t text_columns(struct str text)
{
    size_t columns = 0;
    while (text.len) {
        struct character c = utf8_first(text);
        columns += c.size > 1 ? (size_t)utf8proc_charwidth(c.code) : 1;
        text = str_skip(text, c.size);
    }
    return columns;
}

void print_notice(struct str text)
{
    fflush(stdout);
    print_ink(stderr, INK_BOLD, STR("tsuyu: "));
    print_ink(stderr, INK_PLAIN, text);
    fputc('\n', stderr);
}
