/* import_remarks.c: attributes and constant values (ECMA-335 II.22.9, II.23.3). */
#include "base/utf16.h"
#include "discover/import.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <utf8proc.h>

enum constant_element {
    ELEMENT_BOOLEAN = 0x02,
    ELEMENT_CHAR,
    ELEMENT_I1, /* signed and unsigned in turn */
    ELEMENT_U8 = 0x0b,
    ELEMENT_R4,
    ELEMENT_R8,
    ELEMENT_STRING,
};

enum { NULL_STRING = 0xff, DOUBLE_DIGITS = 17, DECIMAL_DIGITS = 29 };

static bool is_attribute(const struct import_scope *scope, uint32_t row, struct str name)
{
    struct metadata *metadata = scope->metadata;
    metadata_token constructor = metadata_link(metadata, ATTRIBUTE_CONSTRUCTOR, row);
    const struct definition *type;
    if (token_table(constructor) == TABLE_MEMBER_REF) {
        metadata_token owner = metadata_link(metadata, MEMBER_REF_CLASS, token_row(constructor));
        if (token_table(owner) != TABLE_TYPE_REF)
            return false;
        type = assemblies_resolve(scope->importer->assemblies, scope->assembly, owner);
        return type && str_eq(type->name, name);
    }
    /* The core library defines the attribute itself, and names its constructor directly. */
    type = assemblies_find_public(scope->importer->assemblies, name);
    if (!type || type->assembly != scope->assembly)
        return false;
    struct rows methods = metadata_list(metadata, TYPE_DEF_METHODS, type->row);
    return token_row(constructor) >= methods.first && token_row(constructor) < methods.end;
}

/* Its row, or 0. */
static uint32_t find_attribute(const struct import_scope *scope, metadata_token owner,
                               const char *name)
{
    struct rows rows = metadata_owned_by(scope->metadata, ATTRIBUTE_PARENT, owner);
    rows_foreach(row, rows)
        if (is_attribute(scope, row, str_from(name)))
            return row;
    return 0;
}

bool import_has_attribute(const struct import_scope *scope, metadata_token owner, const char *name)
{
    return find_attribute(scope, owner, name) != 0;
}

static struct cursor arguments_of(const struct import_scope *scope, uint32_t attribute)
{
    struct cursor arguments = metadata_blob(scope->metadata, ATTRIBUTE_VALUE, attribute);
    cursor_u16(&arguments); /* a fixed prolog */
    return arguments;
}

static bool is_utf8(struct str text)
{
    return utf8proc_decompose((const utf8proc_uint8_t *)text.ptr, (utf8proc_ssize_t)text.len, NULL,
                              0, 0) >= 0;
}

/* Arguments ::= [Message [IsError]] NamedCount */
void import_obsolete(const struct import_scope *scope, metadata_token owner,
                     struct model_remarks *remarks, unsigned flag, unsigned error_flag)
{
    uint32_t attribute = find_attribute(scope, owner, "System.ObsoleteAttribute");
    /* A ref struct has the attribute only to keep old compilers away. */
    if (!attribute ||
        import_has_attribute(scope, owner, "System.Runtime.CompilerServices.IsByRefLikeAttribute"))
        return;
    struct cursor arguments = arguments_of(scope, attribute);
    struct str message = { 0 };
    if (cursor_peek(arguments) == NULL_STRING)
        cursor_u8(&arguments);
    else
        message = cursor_blob(&arguments);
    bool is_error = arguments.rest.len > sizeof(uint16_t) && cursor_u8(&arguments) == 1;
    remarks->flags |= flag | (is_error ? error_flag : 0);
    if (message.len && is_utf8(message))
        remarks->warning = message;
}

static struct str read_integer(struct arena *arena, struct cursor *bytes, uint32_t element)
{
    size_t size = (size_t)1 << (element - ELEMENT_I1) / 2;
    uint64_t value = cursor_uint(bytes, size), sign = (uint64_t)1 << (size * 8 - 1);
    if ((element - ELEMENT_I1) % 2 == 0 && value & sign)
        return arena_printf(arena, "-%" PRIu64, sign - (value ^ sign));
    return arena_printf(arena, "%" PRIu64, value);
}

/* With the fewest digits that give the number back. */
static struct str read_real(struct arena *arena, struct cursor *bytes, bool is_single)
{
    union {
        uint32_t bits;
        float value;
    } single = { is_single ? cursor_u32(bytes) : 0 };
    union {
        uint64_t bits;
        double value;
    } wide = { is_single ? 0 : cursor_uint(bytes, 8) };
    double value = is_single ? single.value : wide.value;
    if (!isfinite(value))
        return isnan(value) ? STR("NaN") : value > 0 ? STR("Infinity") : STR("-Infinity");
    for (int digits = is_single ? 6 : 15;; digits++) {
        struct str text = arena_printf(arena, "%.*g", digits, value);
        if (digits == DOUBLE_DIGITS ||
            (is_single ? strtof(text.ptr, NULL) : strtod(text.ptr, NULL)) == value)
            return text;
    }
}

static struct str read_string(struct arena *arena, struct cursor *bytes)
{
    size_t count = bytes->rest.len / sizeof(uint16_t);
    uint16_t *units = arena_array(arena, uint16_t, count);
    for (size_t i = 0; i < count; i++)
        units[i] = (uint16_t)cursor_u16(bytes);
    return units_to_utf8(arena, (struct units){ units, count });
}

/* Arguments ::= Scale Sign High Middle Low */
static struct str read_decimal(struct arena *arena, struct cursor arguments)
{
    uint32_t scale = cursor_u8(&arguments), is_negative = cursor_u8(&arguments), parts[3];
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] = cursor_u32(&arguments);
    char digits[DECIMAL_DIGITS + 1] = "", *first = digits + DECIMAL_DIGITS;
    do {
        uint64_t rest = 0;
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            rest = rest << 32 | parts[i];
            parts[i] = (uint32_t)(rest / 10);
            rest %= 10;
        }
        *--first = (char)('0' + rest);
    } while (parts[0] || parts[1] || parts[2]);
    struct str whole = arena_printf(arena, "%s%s", is_negative ? "-" : "", first);
    return scale ? arena_printf(arena, "%se-%u", whole.ptr, scale) : whole;
}

static struct str read_constant(struct arena *arena, struct cursor *bytes, uint32_t element)
{
    if (element == ELEMENT_BOOLEAN)
        return cursor_u8(bytes) ? STR("true") : STR("false");
    if (element == ELEMENT_CHAR)
        return arena_printf(arena, "%u", cursor_u16(bytes));
    if (element >= ELEMENT_I1 && element <= ELEMENT_U8)
        return read_integer(arena, bytes, element);
    if (element == ELEMENT_R4 || element == ELEMENT_R8)
        return read_real(arena, bytes, element == ELEMENT_R4);
    return element == ELEMENT_STRING ? read_string(arena, bytes) : (struct str){ 0 };
}

struct str import_value(const struct import_scope *scope, metadata_token owner)
{
    struct metadata *metadata = scope->metadata;
    struct arena *arena = scope->importer->model->arena;
    struct rows rows = metadata_owned_by(metadata, CONSTANT_PARENT, owner);
    if (rows.first == rows.end) {
        uint32_t attribute = find_attribute(
            scope, owner, "System.Runtime.CompilerServices.DecimalConstantAttribute");
        return attribute ? read_decimal(arena, arguments_of(scope, attribute)) : (struct str){ 0 };
    }
    struct cursor bytes = metadata_blob(metadata, CONSTANT_VALUE, rows.first);
    struct str value =
        read_constant(arena, &bytes, metadata_number(metadata, CONSTANT_TYPE, rows.first));
    if (bytes.failed)
        metadata_damaged(metadata, "a constant is cut short");
    return value;
}
