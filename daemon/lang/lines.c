/* lines.c: encoding, lines and columns of a source text. */
#include "base/utf8.h"
#include "lang/source.h"

#define NO_LINE UINT32_MAX

enum { BLOCK_BYTES = 240 }; /* a count of line ends in so many fits a byte */

const char *const column_unit_names[COLUMN_UNIT_COUNT] = {
    [COLUMN_BYTES] = "utf-8",
    [COLUMN_UTF16] = "utf-16",
    [COLUMN_CHARACTERS] = "utf-32",
};

size_t source_find_bad_byte(struct str text)
{
    for (size_t at = 0; at < text.len;) {
        uint64_t words[2];
        if (text.len - at >= sizeof words) {
            memcpy(words, text.ptr + at, sizeof words);
            if (!((words[0] | words[1]) & 0x8080808080808080U)) {
                at += sizeof words;
                continue;
            }
        }
        struct character c = utf8_first(str_skip(text, at));
        if (!c.is_valid)
            return at;
        at += c.size;
    }
    return STR_NOT_FOUND;
}

static uint32_t end_of_line(struct str text, uint32_t at)
{
    for (;; at++) {
        at += (uint32_t)strcspn(text.ptr + at, "\r\n");
        if (at >= text.len || text.ptr[at] != '\0')
            return at;
    }
}

static uint32_t start_of_line(struct str text, uint32_t at)
{
    if (at > 0 && text.ptr[at] == '\n' && text.ptr[at - 1] == '\r')
        at--;
    while (at > 0 && !ascii_ends_line(text.ptr[at - 1]))
        at--;
    return at;
}

struct span source_line_at(struct str text, uint32_t offset)
{
    uint32_t start = start_of_line(text, offset);
    return (struct span){ start, end_of_line(text, start) };
}

struct str source_line_end(struct str text)
{
    struct str rest = str_skip(text, end_of_line(text, 0));
    if (!str_starts_with(rest, STR("\r")))
        return STR("\n");
    return str_starts_with(rest, STR("\r\n")) ? STR("\r\n") : STR("\r");
}

static uint32_t next_line_start(struct line_cursor *cursor)
{
    if (cursor->next_line_start == 0) {
        const char *text = cursor->text.ptr;
        uint32_t end = end_of_line(cursor->text, cursor->line_start);
        if (end == cursor->text.len)
            cursor->next_line_start = NO_LINE;
        else
            cursor->next_line_start = end + (text[end] == '\r' && text[end + 1] == '\n' ? 2 : 1);
    }
    return cursor->next_line_start;
}

static void move_to_line(struct line_cursor *cursor, uint32_t line, uint32_t start)
{
    *cursor = (struct line_cursor){ cursor->text, cursor->unit, line, start };
}

static void move_up(struct line_cursor *cursor)
{
    move_to_line(cursor, cursor->line - 1, start_of_line(cursor->text, cursor->line_start - 1));
}

static void move_down(struct line_cursor *cursor)
{
    move_to_line(cursor, cursor->line + 1, cursor->next_line_start);
}

/* Without a branch, so that the compiler counts many bytes at once. It reads one more byte. */
static uint32_t line_ends_in_block(const char *block)
{
    uint8_t count = 0;
    for (size_t i = 0; i < BLOCK_BYTES; i++)
        count += (block[i] == '\n') | ((block[i] == '\r') & (block[i + 1] != '\n'));
    return count;
}

/* Moves most of the way down, but past neither the line nor the offset. */
static void leap_down(struct line_cursor *cursor, uint32_t last_line, uint32_t last_offset)
{
    uint32_t line = cursor->line, at = cursor->line_start;
    for (; last_offset - at >= BLOCK_BYTES; at += BLOCK_BYTES) {
        uint32_t count = line_ends_in_block(cursor->text.ptr + at);
        if (count > last_line - line)
            break;
        line += count;
    }
    if (line > cursor->line)
        move_to_line(cursor, line, start_of_line(cursor->text, at));
}

/* A character's columns are all counted at its first byte, unless the unit is the byte. */
static uint32_t columns_of_byte(char c, enum column_unit unit)
{
    if (unit == COLUMN_BYTES)
        return 1;
    if (utf8_is_continuation(c))
        return 0;
    return unit == COLUMN_UTF16 && (unsigned char)c >= 0xF0 ? 2 : 1;
}

struct position line_cursor_position(struct line_cursor *cursor, uint32_t offset)
{
    offset = MIN(offset, (uint32_t)cursor->text.len);
    while (offset < cursor->line_start)
        move_up(cursor);
    if (offset >= next_line_start(cursor))
        leap_down(cursor, NO_LINE, offset);
    while (offset >= next_line_start(cursor))
        move_down(cursor);

    const char *line = cursor->text.ptr + cursor->line_start;
    uint32_t bytes = offset - cursor->line_start;
    if (bytes > 0 && line[bytes - 1] == '\r')
        bytes--;
    while (cursor->column_bytes < bytes)
        cursor->column += columns_of_byte(line[cursor->column_bytes++], cursor->unit);
    while (cursor->column_bytes > bytes)
        cursor->column -= columns_of_byte(line[--cursor->column_bytes], cursor->unit);
    return (struct position){ cursor->line, cursor->column };
}

uint32_t line_cursor_offset(struct line_cursor *cursor, struct position position)
{
    while (cursor->line > position.line)
        move_up(cursor);
    if (cursor->line < position.line)
        leap_down(cursor, position.line, (uint32_t)cursor->text.len);
    while (cursor->line < position.line) {
        if (next_line_start(cursor) == NO_LINE)
            return (uint32_t)cursor->text.len;
        move_down(cursor);
    }

    const char *text = cursor->text.ptr;
    uint32_t at = cursor->line_start;
    for (uint32_t column = 0; at < cursor->text.len && !ascii_ends_line(text[at]); at++) {
        column += columns_of_byte(text[at], cursor->unit);
        if (column > position.column)
            break;
    }
    while (at > cursor->line_start && utf8_is_continuation(text[at]))
        at--;
    return at;
}
