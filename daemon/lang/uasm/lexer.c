/* lexer.c: text to tokens. It keeps no state, so a caller may look ahead or start at any line. */
#include "lang/uasm/lexer.h"

#include "base/buf.h"
#include "base/utf8.h"

#include <stdlib.h>

/* The size of the character at `at`, which is not ASCII; and whether it is a space. */
static uint32_t wide_character(struct str text, uint32_t at, bool *is_space)
{
    struct character c = utf8_first(str_skip(text, at));
    *is_space = utf8proc_category(c.code) == UTF8PROC_CATEGORY_ZS;
    return c.size;
}

/* Compilers put brackets into the names of generic and array slots. */
static const bool continues_name[UINT8_MAX + 1] = {
    ['0' ... '9'] = true, ['A' ... 'Z'] = true, ['a' ... 'z'] = true, ['_'] = true,
    ['<'] = true,         ['>'] = true,         ['['] = true,         [']'] = true,
};

static uint32_t skip_name(struct str text, uint32_t at)
{
    for (;;) {
        while (continues_name[(uint8_t)text.ptr[at]])
            at++;
        char c = text.ptr[at];
        bool is_space = true;
        uint32_t size = c & 0x80 ? wide_character(text, at, &is_space) : 0;
        if (is_space)
            return at;
        at += size;
    }
}

static uint32_t skip_number(struct str text, uint32_t at)
{
    for (at++;; at++) {
        char c = text.ptr[at];
        bool is_exponent_sign = (c == '-' || c == '+') && ascii_lower(text.ptr[at - 1]) == 'e';
        if (!ascii_starts_name(c) && !ascii_is_digit(c) && c != '.' && !is_exponent_sign)
            return at;
    }
}

/* Stops at the closing quote, or else at the end of the line or of the text. */
static uint32_t skip_quoted(struct str text, uint32_t at, char quote)
{
    const char stops[] = { quote, '\\', '\r', '\n', '\0' };
    for (;; at++) {
        at += (uint32_t)strcspn(text.ptr + at, stops);
        if (at >= text.len || text.ptr[at] == quote || ascii_ends_line(text.ptr[at]))
            return at;
        at += text.ptr[at] == '\\' && (text.ptr[at + 1] == quote || text.ptr[at + 1] == '\\');
    }
}

/* To Udon's own assembler a backslash hides no quote, so "C:\" is a whole string. Gives the first
 * quote of a string that is open at `line_end`, if only a comment follows it; else `line_end`. */
static uint32_t find_escaped_end(struct str text, uint32_t start, uint32_t line_end)
{
    struct str content, rest;
    if (!str_cut(str_slice(text, start, line_end), STR("\""), &content, &rest))
        return line_end;
    rest = str_trim(rest);
    return !rest.len || rest.ptr[0] == '#' ? start + (uint32_t)content.len : line_end;
}

static uint32_t skip_blanks(struct str text, uint32_t at, bool *crossed_line)
{
    for (;;) {
        while (text.ptr[at] == ' ')
            at++;
        char c = text.ptr[at];
        if (c > '#' && !(c & 0x80))
            return at;
        if (c >= '\t' && c <= '\r') {
            *crossed_line |= ascii_ends_line(c);
            at++;
        } else if (c == '#') {
            while (at < text.len && !ascii_ends_line(text.ptr[at]))
                at++;
        } else {
            bool is_space = false;
            uint32_t size = c & 0x80 ? wide_character(text, at, &is_space) : 0;
            if (!is_space)
                return at;
            at += size;
        }
    }
}

static enum uasm_token_kind scan(struct str text, uint32_t *at)
{
    char c = text.ptr[*at], next = text.ptr[*at + 1];
    if (ascii_starts_name(c) || c & 0x80) {
        *at = skip_name(text, *at);
        return UASM_NAME;
    }
    if (c == '%' || (c == '.' && !ascii_is_digit(next))) {
        *at = skip_name(text, *at + 1);
        return c == '%' ? UASM_TYPE : UASM_DIRECTIVE;
    }
    if (c == '"' || c == '\'') {
        uint32_t start = *at + 1;
        *at = skip_quoted(text, start, c);
        if (c == '"' && text.ptr[*at] != c)
            *at = find_escaped_end(text, start, *at);
        if (text.ptr[*at] != c)
            return c == '"' ? UASM_OPEN_STRING : UASM_STRAY;
        ++*at;
        return c == '"' ? UASM_STRING : UASM_CHARACTER;
    }
    if (c == '-' && next == '>') {
        *at += 2;
        return UASM_ARROW;
    }
    if (ascii_is_digit(c) || c == '-' || c == '+' || c == '.') {
        *at = skip_number(text, *at);
        return UASM_NUMBER;
    }
    ++*at;
    return c == ',' ? UASM_COMMA : c == ':' ? UASM_COLON : UASM_STRAY;
}

struct uasm_token uasm_lex(struct str text, uint32_t offset)
{
    struct uasm_token token = { .starts_line = offset == 0 };
    uint32_t at = skip_blanks(text, offset, &token.starts_line);
    token.span.start = at;
    if (at < text.len)
        token.kind = (uint8_t)scan(text, &at);
    token.span.end = at;
    return token;
}

bool uasm_close_string(struct str text, struct uasm_token *token)
{
    uint32_t at = token->span.end;
    while (at < text.len && text.ptr[at] != '"')
        at = skip_quoted(text, at + 1, '"');
    if (at == text.len)
        return false;
    struct uasm_token after = uasm_lex(text, at + 1);
    if (!after.starts_line)
        return false;
    token->kind = UASM_STRING;
    token->span.end = at + 1;
    return true;
}

struct span uasm_content(struct uasm_token token)
{
    bool is_closed = token.kind == UASM_STRING || token.kind == UASM_CHARACTER;
    bool is_marked = is_closed || token.kind == UASM_OPEN_STRING || token.kind == UASM_TYPE;
    return (struct span){ token.span.start + is_marked, token.span.end - is_closed };
}

struct str uasm_unescape(struct arena *arena, struct str content)
{
    static const char written[] = "\"'\\nrt", meant[] = "\"'\\\n\r\t";
    struct buf out = { .arena = arena };
    for (size_t i = 0; i < content.len; i++) {
        const char *escape = NULL;
        if (content.ptr[i] == '\\' && i + 1 < content.len)
            escape = memchr(written, content.ptr[i + 1], sizeof written - 1);
        buf_putc(&out, *(escape ? &meant[escape - written] : &content.ptr[i]));
        i += escape != NULL;
    }
    return buf_str(&out);
}

bool uasm_is_name(struct str text)
{
    struct uasm_token token = uasm_lex(text, 0);
    return token.kind == UASM_NAME && token.span.start == 0 && token.span.end == text.len;
}

/* The byte after a number token cannot continue a number, so the C library stops in time. */
bool uasm_read_number(struct str text, struct uasm_number *out)
{
    const char *digits = text.ptr + (text.ptr[0] == '-' || text.ptr[0] == '+');
    const char *end = text.ptr + text.len;
    if (!ascii_is_digit(digits[0]) && digits[0] != '.')
        return false;

    char *stop;
    out->is_hexadecimal = digits[0] == '0' && ascii_lower(digits[1]) == 'x';
    out->integer = strtoll(text.ptr, &stop, out->is_hexadecimal ? 16 : 10);
    out->is_integer = stop + (ascii_lower(*stop) == 'u') == end;
    out->is_unsigned = out->is_integer && (out->is_hexadecimal || stop != end);
    if (out->is_integer && (out->is_hexadecimal || (out->integer && text.len < 16))) {
        out->real = (double)out->integer;
        return true;
    }
    out->real = strtod(text.ptr, &stop); /* keeps the sign of -0 */
    return out->is_integer || (!out->is_hexadecimal && stop + (ascii_lower(*stop) == 'f') == end);
}
