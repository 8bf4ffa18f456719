/* value_reader.c: from JSON or text to a value of a known type. */
#include "vm/value_json.h"

#include "lang/uasm/slot_types.h"
#include "resolve/members.h"
#include "vm/numbers.h"
#include "vm/text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

static bool read_nested(struct machine *m, const json_t *json, type_id type, struct value *out,
                        int depth);

static bool mismatch(struct machine *m, const char *what, type_id type)
{
    return halt(m, "%s is not a %s", what, type_name(m, type));
}

static bool text_mismatch(struct machine *m, struct str text, type_id type)
{
    return mismatch(m, arena_printf(&m->spare, "\"%.*s\"", STR_ARG(text)).ptr, type);
}

static bool is_enum(const struct machine *m, type_id type)
{
    return type_shape(&m->resolver, type) == SHAPE_ENUM;
}

static bool is_struct(const struct machine *m, type_id type)
{
    return type_shape(&m->resolver, type) == SHAPE_VALUE;
}

bool value_read_number(struct machine *m, struct value number, type_id type, struct value *out)
{
    struct buf text = { .arena = &m->spare };
    bool is_bool = number.type == TYPE_BOOL;
    if (type == TYPE_OBJECT && number.type == TYPE_I64)
        type = number.integer == (int32_t)number.integer ? TYPE_I32 : TYPE_I64;
    else if (type == TYPE_OBJECT)
        type = is_bool ? TYPE_BOOL : TYPE_F32;

    *out = (struct value){ .type = is_enum(m, type) ? enum_underlying(m, type) : type };
    double real = value_real(&number);
    bool is_exact = type_is_floating(out->type) || real == trunc(real);
    if (!type_is_primitive(out->type) || is_bool != (type == TYPE_BOOL) || !is_exact ||
        number_convert(&number, out) || (isfinite(real) && !isfinite(value_real(out)))) {
        value_describe(m, &text, &number);
        return mismatch(m, buf_str(&text).ptr, type);
    }
    out->type = type;
    return true;
}

bool value_read_literal(struct machine *m, struct str text, type_id type, struct value *out)
{
    struct uasm_number number;
    if (!uasm_read_number(text, &number))
        return text_mismatch(m, text, type);
    if (!number.is_integer || type_is_floating(type))
        return value_read_number(m, (struct value){ .f64 = number.real, .type = TYPE_F64 }, type,
                                 out);
    if (type == TYPE_I32 && number.is_unsigned && number.integer == (uint32_t)number.integer)
        number.integer = (int32_t)(uint32_t)number.integer; /* 0xFFFFFFFF is -1 */
    struct value whole = { .integer = number.integer, .type = TYPE_I64 };
    if (number.integer == INT64_MAX || number.integer == INT64_MIN) { /* it may have been cut */
        whole.type = number.integer < 0 ? TYPE_I64 : TYPE_U64;
        int base = number.is_hexadecimal ? 16 : 10;
        errno = 0;
        whole.integer = number.integer < 0 ? strtoll(text.ptr, NULL, base)
                                           : (int64_t)strtoull(text.ptr, NULL, base);
        if (errno)
            return text_mismatch(m, text, type);
    }
    return value_read_number(m, whole, type, out);
}

/* A name may stand for its object anywhere, but only one mention may say more about it. */
static bool describe_again(struct machine *m, struct value *known, struct str text)
{
    json_t *old = foreign_fields(m, known), *fields;
    if (json_parse(&m->spare, text, JSON_ALLOW_NUL, &fields, &m->fault) != STATUS_OK)
        return false;
    if (json_object_size(fields) <= 1 || json_object_get(fields, "$key") || json_equal(old, fields))
        return true;
    if (json_object_size(old) > 1)
        return halt(m, "The %s named '%.*s' is given twice, with different fields",
                    type_name(m, known->type), STR_ARG(json_get_str(fields, "name")));
    known->object->fields = arena_copy(m->arena, text.ptr, text.len + 1);
    return true;
}

/* One key is one object, however many places mention it. */
static bool read_keyed(struct machine *m, struct str key, struct str fields, type_id type,
                       struct value *out)
{
    const struct map_entry *known = map_find(&m->names, key);
    if (known) {
        *out = m->shared.items[known->number];
        return value_fits(m, out, type) ? describe_again(m, out, fields)
                                        : mismatch(m, type_name(m, out->type), type);
    }
    if (!new_foreign(m, type, fields, out))
        return false;
    size_t index = share_object(m, out) - 1;
    map_insert(m->arena, &m->names, arena_str(m->arena, key), NULL)->number = index;
    return true;
}

static struct str key_of_name(struct machine *m, struct str name, type_id type)
{
    return arena_printf(&m->spare, "%s %.*s", type_name(m, type), STR_ARG(name));
}

static bool read_named(struct machine *m, struct str name, type_id type, struct value *out)
{
    struct buf fields = { .arena = &m->spare };
    struct json_writer w = { &fields };
    jw_object(&w, NULL);
    jw_str(&w, "name", name);
    jw_end_object(&w);
    return read_keyed(m, key_of_name(m, name, type), buf_str(&fields), type, out);
}

bool value_read_text(struct machine *m, struct str text, type_id type, struct value *out)
{
    if (type == TYPE_STRING || type == TYPE_OBJECT)
        return string_from_utf8(m, text, out);
    if (type == TYPE_CHAR && string_from_utf8(m, text, out) && out->object->length == 1) {
        *out = (struct value){ .integer = out->object->units[0], .type = type };
        return true;
    }
    uint32_t constant = is_enum(m, type) ? enum_constant(&m->resolver, type, text) : NO_ID;
    const struct image *image = m->resolver.image;
    struct str number =
        constant == NO_ID ? text : image_str(image, image->constants[constant].value);
    *out = (struct value){ .type = is_enum(m, type) ? enum_underlying(m, type) : type };
    /* .NET would read the decimal comma of 22,5 as a group separator. */
    if (type_is_primitive(out->type) && type != TYPE_CHAR && !strchr(number.ptr, ',')) {
        bool is_parsed = !number_parse(number, out);
        out->type = type;
        return is_parsed || value_read_literal(m, number, type, out);
    }
    if (type_shape(&m->resolver, type) == SHAPE_REFERENCE &&
        type_get(&m->resolver, type).kind != KIND_ARRAY)
        return read_named(m, text, type, out);
    return text_mismatch(m, text, type);
}

static bool read_vector(struct machine *m, const json_t *json, struct value *out, int depth)
{
    static const char *const names[] = { "x", "y", "z" };
    struct value parts[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const json_t *part =
            json_is_array(json) ? json_array_get(json, i) : json_object_get(json, names[i]);
        if (!part || json_array_size(json) > COUNT_OF(names))
            return halt(m, "A Vector3 is three numbers, as in [0, 1, 0]");
        if (!read_nested(m, part, TYPE_F32, &parts[i], depth + 1))
            return false;
    }
    out->vector = (struct vector3){ parts[0].f32, parts[1].f32, parts[2].f32 };
    out->type = m->vector3;
    return true;
}

static bool read_array(struct machine *m, const json_t *json, type_id type, struct value *out,
                       int depth)
{
    if (type == TYPE_OBJECT || type == TYPE_SYSTEM_ARRAY)
        type = type_array(&m->resolver, TYPE_OBJECT);
    type_id element = uasm_array_element(&m->resolver, type);
    if (element == NO_ID)
        return mismatch(m, "A list", type);
    if (!new_array(m, type, json_array_size(json), out))
        return false;
    for (size_t i = 0; i < out->object->length; i++) {
        if (!read_nested(m, json_array_get(json, i), element, &out->object->items[i], depth + 1))
            return error_wrap(&m->fault, false, "item %zu", i);
    }
    return true;
}

static bool read_foreign(struct machine *m, const json_t *json, type_id type, struct value *out)
{
    if (form_of(m, type) != FORM_OBJECT || type == TYPE_STRING ||
        type_get(&m->resolver, type).kind == KIND_ARRAY)
        return mismatch(m, "An object", type);
    struct buf text = { .arena = &m->spare };
    struct json_writer w = { &text };
    const char *key;
    json_t *field;
    jw_object(&w, NULL);
    json_object_foreach((json_t *)json, key, field) {
        if (key[0] == '$' && (is_struct(m, type) || strcmp(key, "$key") != 0))
            continue;
        jw_key(&w, str_from(key));
        jw_value(&w, NULL, field);
    }
    jw_end_object(&w);

    struct str identity = json_get_str(json, "$key"), name = json_get_str(json, "name");
    if (is_struct(m, type) || (!identity.len && !name.len))
        return new_foreign(m, type, buf_str(&text), out);
    return read_keyed(m, identity.len ? identity : key_of_name(m, name, type), buf_str(&text), type,
                      out);
}

/* The first of a mock's class names that the catalog has as a kind of `type`; else `type`. */
static type_id class_type(struct machine *m, const json_t *classes, type_id type)
{
    const struct image *image = m->resolver.image;
    for (size_t i = 0; i < json_array_size(classes); i++) {
        struct str name = json_str(json_array_get(classes, i));
        type_id named = type_by_token(&m->resolver, name);
        if (named != NO_ID && uasm_type_is_a(&m->resolver, named, type))
            return named;
        range_foreach(row,
                      IMAGE_LOOKUP(image, types_by_short_name, image_find_string(image, name))) {
            if (uasm_type_is_a(&m->resolver, image->types_by_short_name[row].value, type))
                return image->types_by_short_name[row].value;
        }
    }
    return type;
}

static bool read_object(struct machine *m, const json_t *json, type_id type, struct value *out,
                        int depth)
{
    json_int_t id = json_get_int(json, "$id");
    if (id > 0 && (size_t)id <= m->shared.count) {
        *out = m->shared.items[id - 1];
        return value_fits(m, out, type) || mismatch(m, type_name(m, out->type), type);
    }
    struct str token = json_get_str(json, "$type");
    type_id own = token.len ? uasm_heap_type(&m->resolver, token)
                            : class_type(m, json_object_get(json, "$classes"), type);
    if (own == NO_ID || !uasm_type_is_a(&m->resolver, own, type))
        return mismatch(m, token.ptr, type);
    if (json_object_get(json, "$value"))
        return read_nested(m, json_object_get(json, "$value"), own, out, depth + 1);
    if (own == m->vector3)
        return read_vector(m, json, out, depth);
    return read_foreign(m, json, own, out);
}

static bool read_nested(struct machine *m, const json_t *json, type_id type, struct value *out,
                        int depth)
{
    if (depth > VALUE_NESTING_LIMIT)
        return halt(m, "Values nest more than %d deep", VALUE_NESTING_LIMIT);
    switch (json_typeof(json)) {
    case JSON_OBJECT:
        return read_object(m, json, type, out, depth);
    case JSON_ARRAY:
        return type == m->vector3 ? read_vector(m, json, out, depth)
                                  : read_array(m, json, type, out, depth);
    case JSON_STRING:
        return value_read_text(m, json_str(json), type, out);
    case JSON_INTEGER:
        return value_read_number(
            m, (struct value){ .integer = json_integer_value(json), .type = TYPE_I64 }, type, out);
    case JSON_REAL:
        return value_read_number(
            m, (struct value){ .f64 = json_real_value(json), .type = TYPE_F64 }, type, out);
    case JSON_NULL:
        *out = (struct value){ 0 };
        return value_fits(m, out, type) || mismatch(m, "null", type);
    default:
        return value_read_number(
            m, (struct value){ .integer = json_is_true(json), .type = TYPE_BOOL }, type, out);
    }
}

bool value_read(struct machine *m, const json_t *json, type_id type, struct value *out)
{
    return read_nested(m, json, type, out, 0);
}
