/* literals.c: numbers, characters, and strings in their four forms. */
#include "lang/udonsharp/syntax/literals.h"

#include "base/buf.h"
#include "base/utf8.h"
#include "lang/udonsharp/syntax/lexer.h"

#include <math.h>
#include <stdlib.h>

#define DECIMAL_LIMIT 7.9228162514264338e28

enum { LAST_CODE_POINT = 0x10FFFF };

static unsigned radix_at(const char *text, uint32_t at)
{
    if (text[at] != '0')
        return 10;
    return ascii_lower(text[at + 1]) == 'x' ? 16 : ascii_lower(text[at + 1]) == 'b' ? 2 : 10;
}

static uint32_t digits_end(const char *text, uint32_t at, unsigned radix)
{
    while (ascii_digit_value(text[at]) < radix || text[at] == '_')
        at++;
    return at;
}

static uint32_t suffix_start(const char *text, uint32_t at, bool *is_real)
{
    unsigned radix = radix_at(text, at);
    *is_real = false;
    if (radix != 10)
        return digits_end(text, at + 2, radix);

    uint32_t whole_end = at = digits_end(text, at, 10);
    if (text[at] == '.' && ascii_is_digit(text[at + 1]))
        at = digits_end(text, at + 1, 10);
    if (ascii_lower(text[at]) == 'e')
        at = digits_end(text, at + 1 + ascii_is_one_of(text[at + 1], "+-"), 10);
    *is_real = at > whole_end;
    return at;
}

uint32_t us_number_end(const char *text, uint32_t at)
{
    bool is_real;
    uint32_t end = suffix_start(text, at, &is_real);
    if (radix_at(text, at) == 10 && ascii_is_one_of(text[end], "fFdDmM"))
        return end + 1;
    if (is_real || !ascii_is_one_of(text[end], "uUlL"))
        return end;
    return end + 1 + ascii_is_one_of(text[end + 1], ascii_lower(text[end]) == 'u' ? "lL" : "uU");
}

static bool read_real(struct arena *arena, struct str digits, char suffix, struct us_literal *out)
{
    struct buf plain = { .arena = arena };
    char short_copy[64];
    char *copy = digits.len < sizeof short_copy ? short_copy : buf_reserve(&plain, digits.len);
    size_t length = 0;
    for (size_t i = 0; i < digits.len; i++) {
        if (digits.ptr[i] != '_')
            copy[length++] = digits.ptr[i];
    }
    copy[length] = '\0';

    out->type = suffix == 'f' ? TYPE_F32 : suffix == 'm' ? TYPE_DECIMAL : TYPE_F64;
    out->real = suffix == 'f' ? strtof(copy, NULL) : strtod(copy, NULL);
    return suffix == 'm' ? out->real <= DECIMAL_LIMIT : isfinite(out->real);
}

static bool read_integer(struct str digits, unsigned radix, struct str suffix,
                         struct us_literal *out)
{
    uint64_t value = 0;
    bool fits = true, is_unsigned = false, is_long = false;
    for (size_t i = 0; i < digits.len; i++) {
        if (digits.ptr[i] != '_')
            fits &= !__builtin_mul_overflow(value, radix, &value) &&
                    !__builtin_add_overflow(value, ascii_digit_value(digits.ptr[i]), &value);
    }
    for (size_t i = 0; i < suffix.len; i++)
        *(ascii_lower(suffix.ptr[i]) == 'u' ? &is_unsigned : &is_long) = true;

    out->integer = value;
    if (!is_long && value <= UINT32_MAX)
        out->type = is_unsigned || value > INT32_MAX ? TYPE_U32 : TYPE_I32;
    else
        out->type = is_unsigned || value > INT64_MAX ? TYPE_U64 : TYPE_I64;
    return fits;
}

struct us_problem us_read_number(struct arena *arena, struct str text, struct span token,
                                 struct us_literal *literal)
{
    bool is_real;
    unsigned radix = radix_at(text.ptr, token.start);
    uint32_t end = suffix_start(text.ptr, token.start, &is_real);
    end = MIN(end, token.end);
    struct str digits = str_slice(text, MIN(token.start + (radix == 10 ? 0 : 2), end), end);
    struct str suffix = str_slice(text, end, token.end);
    char letter = ascii_lower(*(suffix.len ? suffix.ptr : ""));

    bool fits = is_real || ascii_is_one_of(letter, "fdm")
                    ? read_real(arena, digits, letter, literal)
                    : read_integer(digits, radix, suffix, literal);
    if (!digits.len || ascii_digit_value(digits.ptr[digits.len - 1]) >= radix)
        return (struct us_problem){ US_PROBLEM_BAD_NUMBER, token,
                                    STR("this number must end in a digit") };
    if (!fits)
        return (struct us_problem){ US_PROBLEM_NUMBER_TOO_LARGE, token,
                                    STR("this number is too large for its type") };
    return (struct us_problem){ 0 };
}

struct us_quoted us_quoted_at(const char *text, uint32_t at, uint32_t end)
{
    struct us_quoted quoted = { text, at, end };
    uint32_t quote = at;
    for (; text[quote] == '@' ? !quoted.is_verbatim : text[quote] == '$' && !quoted.is_interpolated;
         quote++)
        *(text[quote] == '@' ? &quoted.is_verbatim : &quoted.is_interpolated) = true;
    if (quote < end && (text[quote] == '"' || (text[quote] == '\'' && quote == at))) {
        quoted.quote = text[quote];
        quoted.at = quote + 1;
    }
    return quoted;
}

static bool is_cut_off(const struct us_quoted *q)
{
    return q->at >= q->end || (!q->is_verbatim && ascii_ends_line(q->text[q->at]));
}

static uint32_t quoted_end(const char *text, uint32_t at, uint32_t end, unsigned depth)
{
    struct us_quoted quoted = us_quoted_at(text, at, end);
    quoted.depth = depth;
    struct span piece, hole;
    while (quoted.quote && us_quoted_next(&quoted, &piece, &hole))
        continue;
    return quoted.at;
}

uint32_t us_quoted_end(const char *text, uint32_t at, uint32_t end)
{
    return quoted_end(text, at, end, 0);
}

/* From just after a hole's opening brace. Returns where its format or its closing brace starts. */
static uint32_t pass_hole(struct us_quoted *q)
{
    for (unsigned brackets = 0; !is_cut_off(q);) {
        char c = q->text[q->at];
        if (!brackets && (c == '}' || c == ':'))
            break;
        if (ascii_continues_name(c) || c == '.') {
            q->at++;
            continue;
        }
        brackets += ascii_is_one_of(c, "([{");
        brackets -= brackets && ascii_is_one_of(c, ")]}");
        uint32_t next = us_comment_end(q->text, q->at, q->end);
        if (next == q->at && q->depth < US_NESTING_LIMIT)
            next = quoted_end(q->text, q->at, q->end, q->depth + 1);
        q->at = MAX(next, q->at + 1);
    }
    uint32_t value_end = q->at;
    while (!is_cut_off(q) && q->text[q->at] != '}' && q->text[q->at] != '"')
        q->at++;
    q->at += !is_cut_off(q) && q->text[q->at] == '}';
    return value_end;
}

/* Whether the character at `at` is one that stands for itself when it is written twice. */
static bool must_be_doubled(const struct us_quoted *q, uint32_t at)
{
    char c = q->text[at];
    return c == '"' ? q->is_verbatim : q->is_interpolated && (c == '{' || c == '}');
}

bool us_quoted_next(struct us_quoted *q, struct span *piece, struct span *hole)
{
    piece->start = q->at;
    for (; !is_cut_off(q); q->at++) {
        char c = q->text[q->at], next = q->text[q->at + 1];
        if (ascii_is_letter(c) || c == ' ')
            continue;
        if (q->at + 1 < q->end && (c == '\\' ? !q->is_verbatim && !ascii_ends_line(next)
                                             : c == next && must_be_doubled(q, q->at))) {
            q->at++;
        } else if (c == q->quote) {
            piece->end = q->at++;
            q->is_closed = true;
            return false;
        } else if (c == '{' && q->is_interpolated) {
            piece->end = q->at++;
            hole->start = q->at;
            hole->end = pass_hole(q);
            return true;
        }
    }
    piece->end = q->at;
    return false;
}

/* From a backslash. Returns the escape's end, or 0 if it is none. */
static uint32_t read_escape(const char *text, uint32_t at, struct buf *value)
{
    static const char letters[] = "'\"\\0abfnrtv", meanings[] = "'\"\\\0\a\b\f\n\r\t\v";
    char letter = text[at + 1];
    if (ascii_is_one_of(letter, letters)) {
        buf_putc(value, meanings[strchr(letters, letter) - letters]);
        return at + 2;
    }
    if (!ascii_is_one_of(letter, "xuU"))
        return 0;

    uint32_t most = letter == 'U' ? 8 : 4, count = 0, code = 0;
    for (at += 2; count < most && ascii_digit_value(text[at]) < 16; count++)
        code = code * 16 + ascii_digit_value(text[at++]);
    if (count < (letter == 'x' ? 1 : most) || code > LAST_CODE_POINT)
        return 0;
    utf8proc_uint8_t *room = (utf8proc_uint8_t *)buf_reserve(value, 4);
    value->len += (size_t)utf8proc_encode_char((utf8proc_int32_t)code, room);
    return at;
}

struct us_problem us_read_piece(struct arena *arena, const struct us_quoted *q, struct span piece,
                                struct str *value)
{
    struct buf decoded = { .arena = arena };
    uint32_t copied = piece.start;
    *value = (struct str){ q->text + piece.start, piece.end - piece.start };
    for (uint32_t at = piece.start; at < piece.end;) {
        bool is_escape = q->text[at] == '\\' && !q->is_verbatim;
        if (!is_escape && !must_be_doubled(q, at)) {
            at++;
            continue;
        }
        buf_append(&decoded, (struct str){ q->text + copied, at - copied + !is_escape });
        struct span here = { at, at + 1 };
        if (!is_escape && q->text[at + 1] != q->text[at])
            return (struct us_problem){ US_PROBLEM_EXPECTED_TOKEN, here,
                                        STR("in an interpolated string, write '}}' for a brace"),
                                        here, STR("}}") };
        copied = at = is_escape ? read_escape(q->text, at, &decoded) : at + 2;
        if (!at)
            return (struct us_problem){ US_PROBLEM_BAD_ESCAPE, here,
                                        STR("this is no escape; write '\\\\' for a backslash"),
                                        here, STR("\\\\") };
    }
    if (copied > piece.start) {
        buf_append(&decoded, (struct str){ q->text + copied, piece.end - MIN(copied, piece.end) });
        *value = buf_str(&decoded);
    }
    return (struct us_problem){ 0 };
}
