/* markdown.c: escaping and fencing. */
#include "describe/markdown.h"

static char on_one_line(char c)
{
    return (char)(ascii_ends_line(c) ? ' ' : c);
}

static const char markdown_specials[] = "\\`*_[]<>#|&~!$+-=";

void markdown_text(struct buf *out, struct str text)
{
    for (size_t i = 0; i < text.len; i++) {
        if (ascii_is_one_of(text.ptr[i], markdown_specials))
            buf_putc(out, '\\');
        buf_putc(out, on_one_line(text.ptr[i]));
    }
}

static size_t backquotes_at(struct str text, size_t at)
{
    size_t count = 0;
    while (at + count < text.len && text.ptr[at + count] == '`')
        count++;
    return count;
}

/* Code is fenced by more backquotes than it holds in a row. */
static size_t fence_length(struct str code)
{
    size_t longest = 0;
    for (size_t at = 0; at < code.len; at++) {
        size_t run = backquotes_at(code, at);
        longest = MAX(longest, run);
        at += run;
    }
    return longest + 1;
}

static void put_fence(struct buf *out, size_t length)
{
    while (length--)
        buf_putc(out, '`');
}

void markdown_code(struct buf *out, struct str text)
{
    size_t fence = fence_length(text);
    const char *padding = fence > 1 || text.len == 0 ? " " : "";
    put_fence(out, fence);
    buf_puts(out, padding);
    for (size_t i = 0; i < text.len; i++)
        buf_putc(out, on_one_line(text.ptr[i]));
    buf_puts(out, padding);
    put_fence(out, fence);
}

/* The end of the code that the backquotes at `at` open; `at` if nothing closes it. A block may
 * hold empty lines, and inline code may not. */
static size_t end_of_code(struct str text, size_t at)
{
    size_t fence = backquotes_at(text, at);
    bool is_block = fence >= 3 && (at == 0 || text.ptr[at - 1] == '\n');
    for (size_t i = at + fence; i < text.len; i++) {
        size_t run = backquotes_at(text, i);
        if (run == fence && (!is_block || text.ptr[i - 1] == '\n'))
            return i + run;
        if (!is_block && text.ptr[i] == '\n')
            break;
        i += run ? run - 1 : 0;
    }
    return at;
}

void markdown_prose(struct buf *out, struct str markdown)
{
    for (size_t at = 0; at < markdown.len;) {
        struct str rest = str_skip(markdown, at);
        size_t end = rest.ptr[0] == '`' ? end_of_code(markdown, at) : at;
        if (end == at) {
            if (ascii_is_one_of(rest.ptr[0], "<`") || str_starts_with(rest, STR("![")) ||
                str_starts_with(rest, STR("~~~")))
                buf_putc(out, '\\');
            end += rest.ptr[0] == '\\' && rest.len > 1 ? 2 : 1;
        }
        buf_append(out, str_slice(markdown, at, end));
        at = end;
    }
}

void markdown_paragraph(struct buf *out)
{
    while (out->len && !str_ends_with(buf_str(out), STR("\n\n")))
        buf_putc(out, '\n');
}

void markdown_block(struct buf *out, const char *language, struct str code)
{
    size_t fence = MAX(fence_length(code), 3);
    markdown_paragraph(out);
    put_fence(out, fence);
    buf_printf(out, "%s\n", language);
    buf_append(out, code);
    buf_putc(out, '\n');
    put_fence(out, fence);
}

/* Copies the code that a fence at `at` opens, and returns the offset after it. */
static size_t copy_code(struct buf *out, struct str markdown, size_t at)
{
    size_t fence = backquotes_at(markdown, at), start = at + fence;
    size_t length = str_find(str_skip(markdown, start), str_slice(markdown, at, start));
    if (length == STR_NOT_FOUND) {
        put_fence(out, fence);
        return start;
    }

    struct str code = str_slice(markdown, start, start + length), language, lines;
    if (fence >= 3 && str_cut(code, STR("\n"), &language, &lines))
        code = lines;
    buf_append(out, str_trim(code));
    return start + length + fence;
}

struct str markdown_to_plain(struct arena *arena, struct str markdown)
{
    struct buf out = { .arena = arena };
    for (size_t at = 0; at < markdown.len;) {
        if (markdown.ptr[at] == '`') {
            at = copy_code(&out, markdown, at);
            continue;
        }
        if (markdown.ptr[at] == '\\' && at + 1 < markdown.len &&
            ascii_is_one_of(markdown.ptr[at + 1], markdown_specials))
            at++;
        buf_putc(&out, markdown.ptr[at++]);
    }
    return buf_str(&out);
}
