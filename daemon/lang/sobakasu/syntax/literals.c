/* literals.c: the lexer's rules for numbers, strings and characters. */
#include "lang/sobakasu/syntax/literals.h"

#include <math.h>
#include <stdlib.h>

enum { FLOAT_TEXT_LIMIT = 400, SHORT_FLOAT_BYTES = 30 };

/* clang-format off */
/* The sign is an operator, so the least value of a signed type has no literal. */
static const struct number_suffix {
    const char *text;
    uint8_t type;
    uint64_t limit;
} number_suffixes[] = {
    { "", TYPE_I32, INT32_MAX }, { "f32", TYPE_F32 }, { "f64", TYPE_F64 },
    { "i8", TYPE_I8, INT8_MAX }, { "i16", TYPE_I16, INT16_MAX }, { "i32", TYPE_I32, INT32_MAX },
    { "i64", TYPE_I64, INT64_MAX }, { "u8", TYPE_U8, UINT8_MAX }, { "u16", TYPE_U16, UINT16_MAX },
    { "u32", TYPE_U32, UINT32_MAX }, { "u64", TYPE_U64, UINT64_MAX },
};
/* clang-format on */

static const char *skip_digits(const char *p, unsigned base, uint64_t *value, bool *overflows)
{
    for (; ascii_digit_value(*p) < base; p += p[1] == '_' && ascii_digit_value(p[2]) < base ? 2 : 1)
        *overflows |= __builtin_mul_overflow(*value, base, value) ||
                      __builtin_add_overflow(*value, ascii_digit_value(*p), value);
    return p;
}

static const char *skip_fraction_and_exponent(const char *p)
{
    uint64_t value = 0;
    bool overflows = false;
    if (*p == '.' && ascii_is_digit(p[1]))
        p = skip_digits(p + 1, 10, &value, &overflows);
    if ((*p | 0x20) != 'e')
        return p;
    const char *digits = p + 1 + (p[1] == '+' || p[1] == '-');
    return ascii_is_digit(*digits) ? skip_digits(digits, 10, &value, &overflows) : p;
}

static unsigned base_of(const char *p)
{
    int letter = *p == '0' ? p[1] | 0x20 : 0;
    return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
}

static const struct number_suffix *find_suffix(struct str written)
{
    for (size_t i = 0; i < COUNT_OF(number_suffixes); i++)
        if (str_is(written, number_suffixes[i].text))
            return &number_suffixes[i];
    return NULL;
}

static bool is_infinite(struct str digits, type_id type)
{
    bool has_exponent = memchr(digits.ptr, 'e', digits.len) || memchr(digits.ptr, 'E', digits.len);
    if (!has_exponent && digits.len < SHORT_FLOAT_BYTES)
        return false;
    char text[FLOAT_TEXT_LIMIT + 1];
    size_t len = 0;
    for (size_t i = 0; i < digits.len && len < FLOAT_TEXT_LIMIT; i++)
        if (digits.ptr[i] != '_')
            text[len++] = digits.ptr[i];
    text[len] = '\0';
    return type == TYPE_F32 ? isinf(strtof(text, NULL)) : isinf(strtod(text, NULL));
}

/* The compiler reads the end of 0x1f32 as a suffix, which a hexadecimal number cannot have. */
static bool ends_like_float(struct str digits)
{
    return digits.len > 3 &&
           (str_ends_with(digits, STR("f32")) || str_ends_with(digits, STR("f64")));
}

const char *sbk_lex_number(const char *start, bool follows_dot, struct token *token,
                           uint64_t *value)
{
    unsigned base = base_of(start);
    bool overflows = false;
    const char *first = base == 10 ? start : start + 2;
    const char *whole = skip_digits(first, base, value, &overflows);
    const char *p = base == 10 && !follows_dot ? skip_fraction_and_exponent(whole) : whole;
    struct str digits = { first, (size_t)(p - first) };
    struct str written = { p, (size_t)(sbk_skip_word(p) - p) };
    const struct number_suffix *suffix = find_suffix(written);

    token->kind = TOKEN_LITERAL;
    token->literal = suffix && written.len ? suffix->type : p != whole ? TYPE_F32 : TYPE_I32;
    bool is_float = type_is_floating(token->literal);
    if (whole == first || *p == '_' || (p != whole && !is_float) ||
        (base != 10 && (is_float || ends_like_float(digits))))
        token->problem = PROBLEM_NUMBER;
    else if (!suffix)
        token->problem = PROBLEM_SUFFIX;
    else if (is_float ? is_infinite(digits, token->literal) : overflows || *value > suffix->limit)
        token->problem = PROBLEM_RANGE;
    return p + written.len;
}

const char *sbk_lex_string(const char *p, const char *end, struct token *token)
{
    token->kind = TOKEN_LITERAL;
    token->literal = TYPE_STRING;
    for (p++; p < end && !ascii_ends_line(*p); p++) {
        if (*p == '"')
            return p + 1;
        if (*p != '\\' || p + 1 == end || ascii_ends_line(p[1]))
            continue;
        if (!*++p || !strchr("\"\\nrt", *p))
            token->problem = PROBLEM_ESCAPE;
    }
    token->problem = PROBLEM_OPEN_STRING;
    return p;
}

/* Past one UTF-16 unit, plain or escaped; NULL if there is none. */
static const char *skip_unit(const char *p, uint64_t *value)
{
    static const char letters[] = "\"\\'nrtabfv0", meanings[] = "\"\\'\n\r\t\a\b\f\v";
    size_t size = 0;
    if (!*p || ascii_ends_line(*p) || *p == '\'')
        return NULL;
    if (*p != '\\') {
        *value = (uint64_t)decode_character(p, &size);
        return *value <= UINT16_MAX ? p + size : NULL;
    }
    if (ascii_is_one_of(p[1], letters)) {
        *value = (uint8_t)meanings[strchr(letters, p[1]) - letters];
        return p + 2;
    }
    for (; ascii_is_one_of(p[1], "ux") && size < 4 && ascii_digit_value(p[2 + size]) < 16; size++)
        *value = *value * 16 + ascii_digit_value(p[2 + size]);
    return size >= (p[1] == 'u' ? 4U : 1U) ? p + 2 + size : NULL;
}

const char *sbk_lex_char_or_label(const char *start, struct token *token, uint64_t *value)
{
    token->kind = TOKEN_LITERAL;
    token->literal = TYPE_CHAR;
    const char *unit_end = skip_unit(start + 1, value);
    if (unit_end && *unit_end == '\'')
        return unit_end + 1;
    const char *p = sbk_skip_word(start + 1);
    if (p > start + 1 && *p != '\'' && !ascii_is_digit(start[1])) {
        token->kind = TOKEN_LABEL;
        return p;
    }
    const char *close = p + strcspn(p, "'\r\n");
    if (*close != '\'') {
        token->problem = PROBLEM_OPEN_CHAR;
        return p;
    }
    bool is_bad_escape = start[1] == '\\' && !unit_end && !ascii_is_one_of(start[2], "ux");
    token->problem = is_bad_escape ? PROBLEM_ESCAPE : PROBLEM_CHAR_LITERAL;
    return close + 1;
}
