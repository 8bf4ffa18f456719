/* spelling_literals.c: a literal that stands for a value in a query. */
#include "resolve/spelling_pieces.h"
#include "resolve/type_names.h"

#include <errno.h>
#include <stdlib.h>

struct number {
    bool is_negative, is_real, overflows;
    uint64_t magnitude; /* of an integer; of a real number, 0 or 1 */
    struct str suffix;  /* in lower case */
};

static int base_of(const char *digits)
{
    if (digits[0] != '0' || !digits[1] || !digits[2])
        return 10;
    return digits[1] == 'x' ? 16 : digits[1] == 'o' ? 8 : digits[1] == 'b' ? 2 : 10;
}

static struct number read_number(struct arena *arena, struct str text)
{
    struct number number = { str_strip_prefix(&text, STR("-")) };
    struct buf plain = { .arena = arena };
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] != '_')
            buf_putc(&plain, ascii_lower(text.ptr[i]));

    struct str digits = buf_str(&plain);
    int base = base_of(digits.ptr);
    char *end;
    errno = 0;
    number.magnitude = strtoull(digits.ptr + (base == 10 ? 0 : strlen("0x")), &end, base);
    number.overflows = errno == ERANGE;
    number.is_real = base == 10 && (*end == '.' || *end == 'e');
    if (number.is_real)
        number.magnitude = strtod(digits.ptr, &end) != 0;
    number.suffix = str_skip(digits, (size_t)(end - digits.ptr));
    return number;
}

static bool fits(struct number number, type_id type)
{
    if (type < TYPE_I8 || type > TYPE_DECIMAL)
        return false;
    if (type >= TYPE_F32)
        return true;
    if (number.is_real || number.overflows)
        return false;
    bool is_signed = type_is_signed(type);
    unsigned bits = (8U << (type - (is_signed ? TYPE_I8 : TYPE_U8))) - is_signed;
    uint64_t largest = UINT64_MAX >> (64 - bits);
    if (!number.is_negative)
        return number.magnitude <= largest;
    return is_signed && number.magnitude <= largest + 1;
}

/* The first row with the number's suffix that the number fits gives its type. */
static const struct {
    const char *suffix;
    type_id type;
} csharp_suffixes[] = {
    { "", TYPE_I32 },      { "", TYPE_U32 },   { "", TYPE_I64 },  { "", TYPE_U64 },
    { "u", TYPE_U32 },     { "u", TYPE_U64 },  { "l", TYPE_I64 }, { "l", TYPE_U64 },
    { "ul", TYPE_U64 },    { "lu", TYPE_U64 }, { "f", TYPE_F32 }, { "d", TYPE_F64 },
    { "m", TYPE_DECIMAL },
};

/* Either language's suffixes will do. Without one, the rules decide. */
static type_id number_type(enum rule_set rules, struct number number)
{
    if (!number.suffix.len && number.is_real)
        return rules == RULES_SOBAKASU ? TYPE_F32 : TYPE_F64;
    if (!number.suffix.len && rules == RULES_SOBAKASU)
        return fits(number, TYPE_I32) ? TYPE_I32 : NO_ID;
    for (size_t i = 0; i < COUNT_OF(csharp_suffixes); i++)
        if (str_is(number.suffix, csharp_suffixes[i].suffix) &&
            fits(number, csharp_suffixes[i].type))
            return csharp_suffixes[i].type;
    type_id type = type_by_alias(number.suffix);
    return fits(number, type) ? type : NO_ID;
}

static bool starts_number(struct str text)
{
    str_strip_prefix(&text, STR("-"));
    str_strip_prefix(&text, STR("."));
    return text.len && ascii_is_digit(text.ptr[0]);
}

/* From `at` to the end. */
static bool is_quoted(struct str text, size_t at, char quote)
{
    return text.len > at + 1 && text.ptr[at] == quote && piece_length(text, at) == text.len - at;
}

static struct argument constant(type_id type, int64_t integer)
{
    return (struct argument){ type, .value = { VALUE_CONSTANT, integer } };
}

static enum status spell_number(struct speller *s, struct str text, struct argument *literal)
{
    struct number number = read_number(s->r->arena, text);
    *literal = constant(number_type(s->rules, number),
                        (int64_t)(number.is_negative ? 0 - number.magnitude : number.magnitude));
    if (literal->type == NO_ID)
        return error_set(s->err, STATUS_INVALID,
                         "'%.*s' is no number within its type's range; write a type, such as i64",
                         STR_ARG(text));
    return STATUS_OK;
}

static bool is_one_piece(struct str text)
{
    str_strip_prefix(&text, STR("-"));
    str_strip_suffix(&text, STR("."));
    return piece_length(text, 0) == text.len;
}

enum status spell_literal(struct speller *s, struct str text, struct argument *literal)
{
    *literal = (struct argument){ NO_ID };
    if (starts_number(text) && is_one_piece(text))
        return spell_number(s, text, literal);

    bool is_csharp = s->rules != RULES_SOBAKASU;
    struct str quoted = text;
    bool is_interpolated = is_csharp && str_strip_prefix(&quoted, STR("$"));
    if (is_csharp)
        str_strip_prefix(&quoted, STR("@"));
    if (str_is(text, "true") || str_is(text, "false"))
        *literal = constant(TYPE_BOOL, text.ptr[0] == 't');
    else if (is_interpolated && is_quoted(text, text.len - quoted.len, '"'))
        literal->type = TYPE_STRING;
    else if (is_quoted(text, text.len - quoted.len, '"'))
        *literal = constant(TYPE_STRING, 0);
    else if (is_quoted(text, 0, '\''))
        *literal = constant(TYPE_CHAR, 1); /* no conversion depends on which */
    else if (is_csharp && str_is(text, "default"))
        *literal = (struct argument){ type_special(s->r, KIND_ERROR), .value.form = VALUE_DEFAULT };
    return STATUS_OK;
}
