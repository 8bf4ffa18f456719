/* values.c: which initial values Udon's assembler takes. It goes by the type's name alone. */
#include "lang/uasm/values.h"

#include "lang/uasm/codes.h"

/* What a variable may start as, besides null. */
enum literals {
    TAKES_INTEGER,
    TAKES_UNSIGNED,
    TAKES_NUMBER,
    TAKES_STRING,
    TAKES_THIS,
};

static enum literals literals_of(struct str type)
{
    if (str_eq(type, STR("SystemInt32")))
        return TAKES_INTEGER;
    if (str_eq(type, STR("SystemUInt32")))
        return TAKES_UNSIGNED;
    if (str_eq(type, STR("SystemSingle")) || str_eq(type, STR("SystemDouble")))
        return TAKES_NUMBER;
    return str_eq(type, STR("SystemString")) ? TAKES_STRING : TAKES_THIS;
}

bool uasm_may_be_this(struct str type)
{
    static const char *const types[] = {
        "UnityEngineGameObject",
        "UnityEngineTransform",
        "UnityEngineObject",
        "VRCUdonUdonBehaviour",
        "VRCUdonCommonInterfacesIUdonBehaviour",
    };
    return str_index(type, types, COUNT_OF(types)) >= 0;
}

/* DIGITS "." DIGITS */
static bool is_plain_fraction(struct str text)
{
    static const char digits[] = "0123456789";
    size_t whole = strspn(text.ptr, digits);
    return whole && whole + 1 < text.len && text.ptr[whole] == '.' &&
           whole + 1 + strspn(text.ptr + whole + 1, digits) == text.len;
}

/* The assembler reads the digits as an Int32, a UInt32 or a Single, and only then the minus. */
static const char *spelling_fault(struct str text, struct uasm_number number)
{
    bool is_negative = str_strip_prefix(&text, STR("-"));
    bool has_both_marks = number.is_hexadecimal && ascii_lower(text.ptr[text.len - 1]) == 'u';
    if (text.ptr[0] == '+' || has_both_marks || (!number.is_integer && !is_plain_fraction(text)))
        return "Udon reads a number such as 12, -0.5, 12u or 0xFF: no exponent, 'f' or '+', and "
               "digits on both sides of a point";
    if (number.is_unsigned && is_negative)
        return "A number with 0x or 'u' cannot be negative";
    if (number.is_integer && !number.is_unsigned &&
        (number.integer > INT32_MAX || number.integer < -INT32_MAX))
        return "Udon reads a whole number only up to 2147483647; write a larger one with 0x, 'u' "
               "or a point";
    return number.is_unsigned && number.integer > UINT32_MAX ? "This does not fit in 32 bits"
                                                             : NULL;
}

static bool takes_number(enum literals literals, struct uasm_number number)
{
    if (literals == TAKES_UNSIGNED)
        return number.is_integer && number.integer >= 0;
    return literals == TAKES_NUMBER || (literals == TAKES_INTEGER && number.is_integer);
}

bool uasm_check_value(struct arena *arena, const struct uasm_program *program,
                      const struct uasm_symbol *variable, diagnostic_vec *out)
{
    static const char *const wanted[] = {
        [TAKES_INTEGER] = "a whole number or null",
        [TAKES_UNSIGNED] = "a whole number from 0 up, or null",
        [TAKES_NUMBER] = "a number or null",
        [TAKES_STRING] = "a string or null",
        [TAKES_THIS] = "null or this; assembly has no literal for it",
    };
    struct uasm_token value = variable->value;
    struct str text = span_text(program->text, value.span);
    if (value.kind == UASM_END || str_eq(text, STR("null")))
        return true;

    struct str type = uasm_text(program, variable->type);
    enum literals literals = literals_of(type);
    struct uasm_number number;
    if (value.kind == UASM_NUMBER && uasm_read_number(text, &number) &&
        takes_number(literals, number)) {
        const char *fault = spelling_fault(text, number);
        if (fault)
            uasm_report(arena, out, value.span, BAD_VALUE, "%s", fault);
        return !fault;
    }
    if ((literals == TAKES_STRING && value.kind == UASM_STRING) ||
        (literals == TAKES_THIS && str_eq(text, STR("this"))))
        return true;
    uasm_report(arena, out, value.span, BAD_VALUE, "A %.*s must start as %s", STR_ARG(type),
                wanted[literals]);
    return false;
}
