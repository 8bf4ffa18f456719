#include "tests/run-oracle/inputs.h"

#include "resolve/type_names.h"
#include "tests/support/harness.h"
#include "vm/text.h"

#include <float.h>
#include <math.h>

#define PICK(seed, list) ((list)[random_below(seed, COUNT_OF(list))])

/* clang-format off */
static const uint64_t edge_integers[] = {
    0, 1, UINT64_MAX, 2, 31, 32, 33, 63, 64, 65, 127, 128, 255, 256, 1000, 32767, 32768, 65535, 65536,
    16777217, INT32_MAX, 0x80000000, UINT32_MAX, 0x100000000, 0xffffffff80000000, 9007199254740993,
    INT64_MAX, 0x8000000000000000, 0x8000008000000001, 0x4000004000000001,
};
static const double edge_reals[] = {
    0, 0.5, 1, 1.5, 2, 2.5, 0.1, 1.0 / 3, 2.675, 0.005, 0.045, 0.995, 9.9999999, 1e-4, 1e-5, 1e-7,
    127.5, 180, 255.5, 360, 65535.5, 1234567, 12345678, 1e15, 123456789012345678.0, 2147483647.5,
    2147483648.5, 4294967295.5, 0x1p63, 0x1p64, FLT_MAX, FLT_MIN, FLT_TRUE_MIN, DBL_MAX, DBL_TRUE_MIN,
    INFINITY, NAN,
};
static const char *const texts[] = {
    "", " ", "a", "b", ",", "ab", "a,b,,c", " padded\t", "Hello, World", "abab", "Straße", "ÉCOLE é",
    "こんにちは", "　全角　", "😀 ok", "Ωω Жж",
};
static const char *const number_texts[] = {
    "", "0", "-0", "+7", " 42 ", "-128", "256", "65536", "2147483648", "-2147483648", "4294967296",
    "18446744073709551615", "18446744073709551616", "1.5", "-.5", "5.", ".", "1e3", "1E-50", "1e39",
    "1e400", "1e", "1,234.5", ",1", "0x10", "- 1", "22.5f", "NaN", "nan", "Infinity", "-Infinity", "True",
    " false ", "x", "１２", "0.1", "3.4028235E+38", "16777217",
};
static const char *const number_formats[] = {
    "", "F", "F0", "F2", "f3", "F20", "N", "N0", "D", "D5", "X", "x4", "G", "G3", "G9", "g17", "E", "e2",
    "E10", "P", "P1", "R", "0", "00", "0.00", "#.##", "0.0#", "#,##0", "#,0.0", "0%", "$0.00", "0.0 m",
    "000.", "#",
};
static const char *const composite_formats[] = {
    "", "plain", "{0}", "{1}{0}", "{0} {1} {2}", "{{{0}}}", "{0,8}|", "{0,-8}|", "{0 , 3}", "{0:F1}",
    "{0,10:0.00}", "{0:}", "{", "}", "{0", "{x}", "{ 0}", "{9}", "点{0}",
};
static const uint16_t characters[] = { 0, '\t', ' ', ',', '7', 'a', 'b', 'Z', 0xdf, 0xe9, 0x3a9, 0x3000, 0x3042, 0xff11, 0xffff };
/* clang-format on */

static bool is_named(const struct resolver *r, type_id type, const char *token)
{
    return str_is(type_token(r, type), token);
}

bool can_make_input(const struct resolver *r, type_id type)
{
    if (type_get(r, type).kind == KIND_ARRAY)
        type = type_get(r, type).element;
    else if (type == TYPE_SYSTEM_ARRAY || is_named(r, type, "UnityEngineObject"))
        return true;
    return type <= TYPE_F64 || is_named(r, type, "UnityEngineVector3");
}

static uint64_t random_bits(uint64_t *seed)
{
    return (uint64_t)random_below(seed, UINT32_MAX) << 32 | random_below(seed, UINT32_MAX);
}

static int64_t make_integer(uint64_t *seed, type_id type)
{
    uint32_t kind = random_below(seed, 4);
    uint64_t bits = kind == 0   ? random_bits(seed) >> random_below(seed, 64)
                    : kind == 1 ? (uint64_t)random_below(seed, 12) - 2
                                : PICK(seed, edge_integers);
    switch (type) {
    case TYPE_BOOL:
        return random_below(seed, 2);
    case TYPE_CHAR:
        return PICK(seed, characters);
    case TYPE_I8:
        return (int64_t)(bits << 56) >> 56;
    case TYPE_I16:
        return (int16_t)bits;
    case TYPE_I32:
        return (int32_t)bits;
    default:
        return (int64_t)(type == TYPE_U8    ? (uint8_t)bits
                         : type == TYPE_U16 ? (uint16_t)bits
                         : type == TYPE_U32 ? (uint32_t)bits
                                            : bits);
    }
}

static double make_real(uint64_t *seed)
{
    double fraction = (double)(random_bits(seed) >> 11) * 0x1p-53;
    uint32_t kind = random_below(seed, 6);
    double size = kind == 0   ? fraction
                  : kind == 1 ? fraction * pow(10, (double)random_below(seed, 40) - 20)
                  : kind == 2 ? round(fraction * 1e5) / 1e3
                              : PICK(seed, edge_reals);
    return random_below(seed, 3) ? size : -size;
}

/* Mostly ordinary, or few vectors would be without a NaN or an infinity. */
static float make_component(uint64_t *seed)
{
    return random_below(seed, 3) ? ((float)random_below(seed, 2001) - 1000) / 64.5F
                                 : (float)make_real(seed);
}

static struct value make_value(struct machine *m, uint64_t *seed, type_id type, bool is_nested);

static struct value make_array(struct machine *m, uint64_t *seed, type_id type)
{
    struct value array;
    new_array(m, type, random_below(seed, 6), &array);
    for (size_t i = 0; i < array.object->length; i++)
        array.object->items[i] = make_value(m, seed, array.object->element, true);
    return array;
}

static struct value make_value(struct machine *m, uint64_t *seed, type_id type, bool is_nested)
{
    const type_id contents[] = { TYPE_I32, TYPE_STRING, TYPE_F32, TYPE_BOOL, TYPE_CHAR,
                                 TYPE_U8,  TYPE_U64,    TYPE_F64, m->vector3 };
    struct value value = { .type = type };
    if (form_of(m, type) == FORM_OBJECT && random_below(seed, 12) == 0)
        return (struct value){ 0 };
    if (type == TYPE_OBJECT)
        return make_value(
            m, seed, is_nested || random_below(seed, 12) ? PICK(seed, contents) : TYPE_SYSTEM_ARRAY,
            true);
    if (type == TYPE_SYSTEM_ARRAY)
        type = type_array(&m->resolver,
                          random_below(seed, 3) ? contents[random_below(seed, 2)] : TYPE_OBJECT);

    if (type == TYPE_F32)
        value.f32 = (float)make_real(seed);
    else if (type == TYPE_F64)
        value.f64 = make_real(seed);
    else if (type_is_primitive(type))
        value.integer = make_integer(seed, type);
    else if (type == m->vector3)
        value.vector =
            (struct vector3){ make_component(seed), make_component(seed), make_component(seed) };
    else if (type == TYPE_STRING)
        string_from_utf8(m, str_from(PICK(seed, texts)), &value);
    else if (type_get(&m->resolver, type).kind == KIND_ARRAY)
        return make_array(m, seed, type);
    else if (m->shared.count == 2)
        return m->shared.items[random_below(seed, 2)];
    else if (new_foreign(m, type, STR("{}"), &value))
        share_object(m, &value);
    return value;
}

struct value make_input(struct machine *m, uint64_t *seed, const struct operand *operand)
{
    struct str signature = m->program->signatures.entries.items[0].key;
    bool is_parsed = str_find(signature, STR("Parse")) != STR_NOT_FOUND ||
                     str_starts_with(signature, STR("SystemConvert"));
    bool is_about_sequences = str_find(signature, STR("Array.")) != STR_NOT_FOUND ||
                              str_starts_with(signature, STR("SystemString."));
    struct value value = make_value(m, seed, operand->type, false);
    const char *text = NULL;
    if (value.type == TYPE_STRING && str_is(operand->name, "format"))
        text = str_find(signature, STR("Format")) == STR_NOT_FOUND ? PICK(seed, number_formats)
                                                                   : PICK(seed, composite_formats);
    else if (value.type == TYPE_STRING && is_parsed)
        text = PICK(seed, number_texts);
    if (text)
        string_from_utf8(m, str_from(text), &value);
    if (operand->type == TYPE_I32 && is_about_sequences)
        value.integer = (int64_t)random_below(seed, random_below(seed, 2) ? 4 : 12) - 1;
    return value;
}
