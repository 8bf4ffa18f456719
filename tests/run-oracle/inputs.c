#include "tests/run-oracle/inputs.h"

#include "resolve/type_names.h"
#include "tests/support/harness.h"
#include "vm/builtins/builtins.h"
#include "vm/values/dates.h"
#include "vm/values/decimal.h"
#include "vm/values/parts.h"
#include "vm/values/text.h"
#include "vm/values/tokens.h"
#include "vm/values/value_json.h"
#include "vm/world/world.h"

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
    "こんにちは", "　全角　", "😀 ok", "Ωω Жж", "AB", "aB", "a b", "a1", "a_", "A", ",a,", ",,",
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
    "000.", "#", "+0;-0;0", "0.0;(0.0)", "0;;zero", "#;minus #;", "0.00E+00", "#.#e-0", "00E0", "0,,.0 M", "#,#,", "'#'0",
    "\\#0 \"a;b\"", "0‰", "##-##", "(###) 00", ".00", "0.0.0", "abc", "C", "c0", "00.0 s", "0 0.0 0",
};
static const char *const composite_formats[] = {
    "", "plain", "{0}", "{1}{0}", "{0} {1} {2}", "{{{0}}}", "{0,8}|", "{0,-8}|", "{0 , 3}", "{0:F1}",
    "{0,10:0.00}", "{0:}", "{", "}", "{0", "{x}", "{ 0}", "{9}", "点{0}",
};
static const char *const time_formats[] = {
    "", "d", "D", "t", "T", "g", "G", "c", "s", "u", "o", "R", "M", "x", "HH:mm:ss", "yyyy/MM/dd", "ddd d MMM yy", "h:mm tt",
    "dddd, MMMM", "ss.fff", "ss.FFF", "hh\\:mm\\:ss", "m\\:ss\\.ff", "d'd 'h'h'", "%h", "mm':'ss", "hh:mm", "yyyy年M月",
};
static const char *const time_texts[] = {
    "", " ", "soon", "May", "00:abc", "１２", "-", "7", "-12", "0:5", "1:30", "00:90", "23:59:59", "1:2:3", "0:0:60", " 00:01:02.5 ", "0:0:0.0000001",
    "-1.02:03", "3.04:05:06.789", "1:02:03:04", "0:1:02:03.4", "0:0:60:0", "9999999", "2030-01-31", "2030/1/2", "2030-02-29",
    "2028-02-29T23:59", "2030-13-01", "2030-00-10", "2030-01-31 20:00:05", "2030-01-31T20:00:05.25Z", "2030-01-31Z", "0000-01-01",
    "0001-01-01", "0030-01-02", "9999-12-31T23:59:59.9999999", "2030-01-31T24:00:00", "2030-1-31T1:2:60", "2030-01-31T08:00:00+00:00",
    "2030-01-31T08:00+09:00", "2030-12-31 20:00:00.5-0530", "2030-01-31-05:00", "0001-01-01T00:00+01:00", "2030-01-31T08:00+15:00",
};
static const char *const json_texts[] = {
    "", " ", "x", "3", "\"a\"", "null", "true", "[]", "{}", "[1, -2.5e3, true, null] ", "{\"a\":1,\"b\":{\"c\":[\"d\"]}}",
    "[\"a\\n\\u0042\\\"\\\\\", [[]], {}]", "{\"a\":1} trailing", "{\"点\": 0.1}",
};
static const uint16_t characters[] = { 0, '\t', ' ', ',', '7', 'a', 'b', 'Z', 0xdf, 0xe9, 0x3a9, 0x3000, 0x3042, 0xff11, 0xffff };
/* clang-format on */

static bool is_named(const struct resolver *r, type_id type, const char *token)
{
    return str_is(type_token(r, type), token);
}

bool can_make_input(const struct resolver *r, type_id type, bool has_assemblies)
{
    static const char *const always[] = { "SystemDecimal",  "SystemTimeSpan",
                                          "SystemDateTime", "SystemTextStringBuilder",
                                          "SystemRandom",   "UnityEngineVector3" };
    static const char *const real[] = {
        "UnityEngineVector2",        "UnityEngineVector4",
        "UnityEngineQuaternion",     "UnityEngineColor",
        "UnityEngineColor32",        "UnityEngineRect",
        "UnityEngineVector2Int",     "UnityEngineVector3Int",
        "VRCSDK3DataDataToken",      "VRCSDK3DataDataList",
        "VRCSDK3DataDataDictionary", "UnityEngineBounds",
        "UnityEnginePlane",          "UnityEngineRay",
        "UnityEngineMatrix4x4",
    };
    struct str token = type_token(r, type);
    if (type_get(r, type).kind == KIND_ARRAY) {
        type = type_get(r, type).element;
        return type <= TYPE_F64 ||
               is_named(r, type, has_assemblies ? "VRCSDK3DataDataToken" : "UnityEngineVector3");
    }
    return type <= TYPE_F64 || type == TYPE_SYSTEM_ARRAY || type_shape(r, type) == SHAPE_ENUM ||
           str_index(token, always, COUNT_OF(always)) >= 0 ||
           (has_assemblies ? str_index(token, real, COUNT_OF(real)) >= 0
                           : is_named(r, type, "UnityEngineObject"));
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
    new_array(m, type, random_below(seed, random_below(seed, 8) ? 6 : 40), &array);
    for (size_t i = 0; i < array.object->length; i++)
        array.object->items[i] = make_value(m, seed, array.object->element, true);
    return array;
}

static struct value make_parts(struct machine *m, uint64_t *seed, type_id type)
{
    const struct parts *parts = parts_of(m, type);
    struct value value;
    new_parts(m, type, &value);
    float divisor = type == m->known[KNOWN_COLOR] || type == m->known[KNOWN_QUATERNION] ? 12 : 1;
    for (size_t i = 0; i < parts->count; i++) {
        int64_t whole = parts->type == TYPE_U8 ? random_below(seed, 256)
                                               : (int64_t)random_below(seed, 2001) - 1000;
        struct value part = parts->type == TYPE_F32 ? single_value(make_component(seed) / divisor)
                                                    : integer_value(parts->type, whole);
        if (i < parts->vector_count)
            part = make_parts(m, seed, m->known[KNOWN_VECTOR3]);
        part_set(parts, &value, i, &part);
    }
    return value;
}

/* Few different ones, so that searches find them. */
static struct value make_token(struct machine *m, uint64_t *seed, bool is_nested)
{
    enum token_type kind = random_below(seed, 2)
                               ? TOKEN_INT
                               : random_below(seed, is_nested ? TOKEN_LIST : TOKEN_TYPE_COUNT);
    struct value token, content = { 0 };
    if (kind == TOKEN_INT && random_below(seed, 4))
        content = integer_value(TYPE_I32, random_below(seed, 4));
    else if (kind != TOKEN_NULL)
        content = make_value(
            m, seed, kind == TOKEN_REFERENCE ? TYPE_CHAR : token_content_type(m, kind), true);
    if (kind == TOKEN_ERROR)
        token_fail(m, random_below(seed, DATA_ERROR_COUNT), STR("why"), &token);
    else
        token_wrap(m, &content, &token);
    return token;
}

static struct value make_container(struct machine *m, uint64_t *seed, type_id type, bool is_nested)
{
    struct value container, key;
    new_growing(m, type == m->known[KNOWN_LIST] ? OBJECT_LIST : OBJECT_TABLE, type, &container);
    for (uint32_t left = random_below(seed, random_below(seed, 8) ? 6 : 30); left > 0; left--) {
        key = integer_value(TYPE_I32, random_below(seed, 4));
        if (random_below(seed, 4))
            string_from_utf8(m, str_from(PICK(seed, texts)), &key);
        token_wrap(m, &key, &key);
        if (container.object->kind == OBJECT_LIST)
            list_append(m, container.object, make_token(m, seed, is_nested));
        else
            table_put(m, container.object, key, make_token(m, seed, is_nested));
    }
    return container;
}

static struct value make_random(struct machine *m, uint64_t *seed)
{
    extern_id id = image_find_extern(m->resolver->image,
                                     STR("SystemRandom.__ctor__SystemInt32__SystemRandom"));
    struct callee constructor = programs_callee(m->world->programs, id);
    struct value given = integer_value(TYPE_I32, make_integer(seed, TYPE_I32)), made;
    callee_invoke(m, &constructor, (struct value *[]){ &given, &made });
    return made;
}

static struct value make_struct(struct machine *m, uint64_t *seed, type_id type, bool is_nested)
{
    struct value value = default_value(m, type);
    uint64_t bits = random_bits(seed) >> random_below(seed, 64);
    if (form_of(m, type) == FORM_PARTS)
        return make_parts(m, seed, type);
    if (form_of(m, type) == FORM_TOKEN)
        return make_token(m, seed, is_nested);
    if (type == m->known[KNOWN_DATE_TIME])
        return date_value(m,
                          (int64_t)(random_bits(seed) % LAST_DATE_TICKS) /
                              (random_below(seed, 9) ? 1 : TICKS_PER_DAY),
                          random_below(seed, 2));
    if (type == TYPE_DECIMAL)
        value.decimal =
            (struct decimal){ bits, random_below(seed, 4) ? 0 : random_below(seed, UINT32_MAX),
                              (uint8_t)random_below(seed, random_below(seed, 2) ? 4 : 29),
                              bits && random_below(seed, 2) };
    else if (form_of(m, type) == FORM_TICKS)
        value.integer = (int64_t)(random_below(seed, 3) ? bits : 0 - bits);
    else /* an enum, whose constants mostly count from 0 */
        value.integer = random_below(seed, is_named(m->resolver, type, "VRCSDK3DataTokenType")
                                               ? TOKEN_TYPE_COUNT
                                           : random_below(seed, 3) ? 2
                                                                   : 6);
    return value;
}

static struct value make_value(struct machine *m, uint64_t *seed, type_id type, bool is_nested)
{
    const type_id contents[] = { TYPE_I32,  TYPE_STRING, TYPE_F32,
                                 TYPE_BOOL, TYPE_CHAR,   TYPE_U8,
                                 TYPE_U64,  TYPE_F64,    m->known[KNOWN_VECTOR3] };
    struct value value = { .type = type };
    if (form_of(m, type) == FORM_OBJECT && random_below(seed, 12) == 0)
        return (struct value){ 0 };
    if (type == TYPE_OBJECT)
        return make_value(
            m, seed, is_nested || random_below(seed, 12) ? PICK(seed, contents) : TYPE_SYSTEM_ARRAY,
            true);
    if (type == TYPE_SYSTEM_ARRAY)
        type = type_array(m->resolver,
                          random_below(seed, 3) ? contents[random_below(seed, 2)] : TYPE_OBJECT);

    if (type == TYPE_F32)
        value.f32 = (float)make_real(seed);
    else if (type == TYPE_F64)
        value.f64 = make_real(seed);
    else if (type_is_primitive(type))
        value.integer = make_integer(seed, type);
    else if (form_of(m, type) != FORM_OBJECT)
        return make_struct(m, seed, type, is_nested);
    else if (type == m->known[KNOWN_LIST] || type == m->known[KNOWN_DICTIONARY])
        return make_container(m, seed, type, is_nested);
    else if (type == m->known[KNOWN_BUILDER])
        value_read_text(m, str_from(PICK(seed, texts)), type, &value);
    else if (is_named(m->resolver, type, "SystemRandom"))
        return make_random(m, seed);
    else if (type == TYPE_STRING)
        string_from_utf8(m, str_from(PICK(seed, texts)), &value);
    else if (type_get(m->resolver, type).kind == KIND_ARRAY)
        return make_array(m, seed, type);
    else
        value_read_text(m, random_below(seed, 2) ? STR("one") : STR("other"), type, &value);
    return value;
}

struct value make_input(struct machine *m, uint64_t *seed, struct str signature,
                        const struct operand *operand)
{
    bool is_parsed = str_find(signature, STR("Parse")) != STR_NOT_FOUND ||
                     str_starts_with(signature, STR("SystemConvert"));
    bool is_about_sequences = str_find(signature, STR("Array.")) != STR_NOT_FOUND ||
                              str_starts_with(signature, STR("SystemString.")) ||
                              str_starts_with(signature, STR("SystemText")) ||
                              str_starts_with(signature, STR("SystemChar.__Is")) ||
                              str_starts_with(signature, STR("SystemBitConverter.__To")) ||
                              str_starts_with(signature, STR("UnityEngineMatrix")) ||
                              str_starts_with(signature, STR("VRCSDK3DataDataList"));
    bool is_about_time = str_starts_with(signature, STR("SystemDateTime")) ||
                         str_starts_with(signature, STR("SystemTimeSpan"));
    struct value value = make_value(m, seed, operand->type, false);
    const char *text = NULL;
    if (value.type == TYPE_STRING && is_about_time)
        text = is_parsed ? PICK(seed, time_texts) : PICK(seed, time_formats);
    else if (value.type == TYPE_STRING && str_find(signature, STR("Json")) != STR_NOT_FOUND)
        text = PICK(seed, json_texts);
    else if (value.type == TYPE_STRING && str_is(operand->name, "format"))
        text = str_find(signature, STR("Format")) == STR_NOT_FOUND ? PICK(seed, number_formats)
                                                                   : PICK(seed, composite_formats);
    else if (value.type == TYPE_STRING && is_parsed)
        text = PICK(seed, number_texts);
    /* A culture passes over some characters, and searching here is ordinal. */
    if (value.type == TYPE_CHAR && str_find(signature, STR("StringComparison")) != STR_NOT_FOUND)
        value.integer = random_below(seed, 2) ? 'A' : 'b';
    if (text)
        string_from_utf8(m, str_from(text), &value);
    if (operand->type == TYPE_I32 && str_ends_with(operand->name, STR("Base")))
        value.integer = PICK(seed, ((const int[]){ 2, 8, 10, 16, 16, 3 }));
    else if (operand->type == TYPE_I32 && is_about_time && random_below(seed, 8))
        value.integer = random_below(seed, str_is(operand->name, "year") ? 3000 : 14);
    else if ((operand->type == TYPE_I32 ||
              (operand->type == TYPE_I64 && operand->role == ROLE_ARGUMENT &&
               str_find(signature, STR("Array.__Set__")) == STR_NOT_FOUND)) &&
             is_about_sequences)
        value.integer = (int64_t)random_below(seed, random_below(seed, 2) ? 4 : 12) - 1;
    return value;
}
