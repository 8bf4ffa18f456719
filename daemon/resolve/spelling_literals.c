/* spelling_literals.c: the type of a literal that stands for a value in a query. */
#include "resolve/spelling.h"
#include "resolve/type_names.h"

#include <errno.h>
#include <stdlib.h>

struct number {
    bool is_negative, is_real, overflows;
    uint64_t magnitude; /* of an integer */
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
        (void)strtod(digits.ptr, &end);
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

static bool is_quoted(struct str text, char quote)
{
    if (!text.len || text.ptr[0] != quote)
        return false;
    size_t end = 1;
    while (end < text.len && text.ptr[end] != quote)
        end += text.ptr[end] == '\\' ? 2 : 1;
    return end + 1 == text.len;
}

enum status spell_literal(struct speller *s, struct str text, type_id *type)
{
    *type = NO_ID;
    if (str_is(text, "true") || str_is(text, "false"))
        *type = TYPE_BOOL;
    else if (is_quoted(text, '"'))
        *type = TYPE_STRING;
    else if (is_quoted(text, '\''))
        *type = TYPE_CHAR;
    if (!starts_number(text))
        return STATUS_OK;
    *type = number_type(s->rules, read_number(s->r->arena, text));
    if (*type == NO_ID)
        return error_set(s->err, STATUS_INVALID,
                         "'%.*s' is no number within its type's range; write a type, such as i64",
                         STR_ARG(text));
    return STATUS_OK;
}
