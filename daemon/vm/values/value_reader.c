/* value_reader.c: from JSON or text to a value of a known type. */
#include "vm/values/value_json.h"

#include "lang/uasm/slot_types.h"
#include "resolve/members.h"
#include "vm/values/dates.h"
#include "vm/values/decimal.h"
#include "vm/values/geometry.h"
#include "vm/values/named.h"
#include "vm/values/numbers.h"
#include "vm/values/parts.h"
#include "vm/values/text.h"
#include "vm/values/tokens.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

static bool read_nested(struct machine *m, const json_t *json, type_id type, struct value *out,
                        int depth);

/* A scenario is read more strictly. */
static bool is_heap_file(const struct machine *m)
{
    return !m->find_named;
}

static bool mismatch(struct machine *m, const char *what, type_id type)
{
    return halt(m, "%s is not a %s", what, type_name(m, type));
}

static bool text_mismatch(struct machine *m, struct str text, type_id type)
{
    return mismatch(m, arena_printf(&m->spare, "\"%.*s\"", STR_ARG(text)).ptr, type);
}

static type_id narrowest_type(const struct value *number)
{
    bool is_int = number->type == TYPE_I64 && number->integer == (int32_t)number->integer;
    return is_int ? TYPE_I32 : number->type;
}

bool value_read_number(struct machine *m, struct value number, type_id type, struct value *out)
{
    struct buf text = { .arena = &m->spare };
    bool is_bool = number.type == TYPE_BOOL;
    if (form_of(m, type) == FORM_TOKEN) {
        number.type = narrowest_type(&number);
        return token_wrap(m, &number, out);
    }
    if (!is_bool && form_of(m, type) == FORM_DECIMAL) {
        number_format(&text, &number, STR(""));
        return value_read_text(m, buf_str(&text), type, out);
    }
    *out = default_value(m, type);
    if (!is_bool && type == m->known[KNOWN_TIME_SPAN] &&
        span_of(value_real(&number), TICKS_PER_SECOND, &out->integer))
        return true;
    if (type == TYPE_OBJECT)
        type = is_bool || number.type == TYPE_I64 ? narrowest_type(&number) : TYPE_F32;

    *out = (struct value){ .type = underlying_type(m, type) };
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
        return value_read_number(m, double_value(number.real), type, out);
    if (type == TYPE_I32 && number.is_unsigned && number.integer == (uint32_t)number.integer)
        number.integer = (int32_t)(uint32_t)number.integer; /* 0xFFFFFFFF is -1 */
    struct value whole = integer_value(TYPE_I64, number.integer);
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

/* A heap file may give any class a name or fields, which mean something only to a mock of it. */
static bool starts_empty(const struct machine *m, type_id type)
{
    return is_heap_file(m) && (type == m->known[KNOWN_LIST] || type == m->known[KNOWN_DICTIONARY] ||
                               type == m->known[KNOWN_BUILDER]);
}

static bool new_empty(struct machine *m, type_id type, struct value *out)
{
    enum object_kind kind = type == m->known[KNOWN_LIST]      ? OBJECT_LIST
                            : type == m->known[KNOWN_BUILDER] ? OBJECT_BUILDER
                                                              : OBJECT_TABLE;
    return new_growing(m, kind, type, out);
}

static bool read_reference(struct machine *m, struct str name, type_id type, struct value *out)
{
    *out = (struct value){ 0 };
    if (type == TYPE_SYSTEM_TYPE) {
        type_id named = type_by_runtime_name(m->resolver, name);
        return type_value_named(m, named == NO_ID ? type_by_token(m->resolver, name) : named, name,
                                out);
    }
    if (type == m->known[KNOWN_BUILDER])
        return string_from_utf8(m, name, out) && builder_of(m, units_of(out), out);
    if (starts_empty(m, type))
        return new_empty(m, type, out);
    if (m->find_named && !m->find_named(m, name, type, out))
        return false;
    return out->type != TYPE_VOID || object_by_name(m, name, type, out);
}

bool value_read_text(struct machine *m, struct str text, type_id type, struct value *out)
{
    if (type == TYPE_STRING || type == TYPE_OBJECT)
        return string_from_utf8(m, text, out);
    if (type == TYPE_CHAR && string_from_utf8(m, text, out) && out->object->length == 1) {
        *out = integer_value(type, out->object->units[0]);
        return true;
    }
    uint32_t constant = is_enum_type(m, type) ? enum_constant(m->resolver, type, text) : NO_ID;
    const struct image *image = m->resolver->image;
    struct str number =
        constant == NO_ID ? text : image_str(image, image->constants[constant].value);
    *out = (struct value){ .type = underlying_type(m, type) };
    /* .NET would read the decimal comma of 22,5 as a group separator. */
    if (type_is_primitive(out->type) && type != TYPE_CHAR && !strchr(number.ptr, ',')) {
        bool is_parsed = !number_parse(number, out);
        out->type = type;
        return is_parsed || value_read_literal(m, number, type, out);
    }
    if (form_of(m, type) == FORM_TOKEN)
        return string_from_utf8(m, text, out) && token_wrap(m, out, out);
    if (is_reference_type(m, type) && !is_array_type(m, type))
        return read_reference(m, text, type, out);
    if (type == m->known[KNOWN_DATE_TIME])
        return date_parse(text, out) == TEXT_IS_READ ||
               halt(m, "\"%.*s\" is not a date like " DATE_EXAMPLE, STR_ARG(text));
    return (form_of(m, type) == FORM_DECIMAL && decimal_parse(text, &out->decimal)) ||
           text_mismatch(m, text, type);
}

static bool refuse_parts(struct machine *m, const struct parts *parts, type_id type)
{
    struct buf names = { .arena = &m->spare };
    for (size_t i = 0; i < parts->count; i++)
        buf_printf(&names, "%s%s", i ? ", " : "", parts->names[i]);
    return halt(m, "A %s is %zu %s%s: [%s]", type_short_name(m, type), parts->count,
                parts->vector_count ? "part" : "number", plural_s(parts->count),
                buf_str(&names).ptr);
}

/* In a heap file, parts that are left out of an object's fields are zero, except a Vector3's. */
static bool read_parts(struct machine *m, const json_t *json, type_id type, struct value *out,
                       int depth)
{
    const struct parts *parts = parts_of(m, type);
    bool may_omit = json_is_object(json) && is_heap_file(m) && type != m->known[KNOWN_VECTOR3];
    if (!new_parts(m, type, out))
        return false;
    for (size_t i = 0; i < parts->count; i++) {
        struct value part;
        const json_t *given =
            json_is_array(json) ? json_array_get(json, i) : json_object_get(json, parts->names[i]);
        if ((!given && !may_omit) || json_array_size(json) > parts->count)
            return refuse_parts(m, parts, type);
        if (given && !read_nested(m, given, part_type(m, parts, i), &part, depth + 1))
            return false;
        if (given)
            part_set(parts, out, i, &part);
    }
    return true;
}

/* A Bounds is better known by its size than by its extents. */
static bool read_by_size(struct machine *m, const json_t *json, struct value *out, int depth)
{
    struct value center = { 0 }, size;
    const json_t *given = json_object_get(json, "center");
    if ((given && !read_nested(m, given, m->known[KNOWN_VECTOR3], &center, depth + 1)) ||
        !read_nested(m, json_object_get(json, "size"), m->known[KNOWN_VECTOR3], &size, depth + 1) ||
        !new_parts(m, m->known[KNOWN_BOUNDS], out))
        return false;
    out->object->bulk->bounds = (struct bounds){ center.vector, times(size.vector, 0.5F) };
    return true;
}

/* A list is a DataList, and an object a DataDictionary. */
static bool read_container(struct machine *m, const json_t *json, struct value *out, int depth)
{
    type_id token = m->known[KNOWN_TOKEN],
            type = m->known[json_is_array(json) ? KNOWN_LIST : KNOWN_DICTIONARY];
    struct value key, item;
    const char *name;
    json_t *field;
    if (token == NO_ID || type == NO_ID)
        return halt(m, "Only a mock can make a DataList or a DataDictionary here");
    if (!new_growing(m, json_is_array(json) ? OBJECT_LIST : OBJECT_TABLE, type, out))
        return false;
    for (size_t i = 0; i < json_array_size(json); i++) {
        if (!read_nested(m, json_array_get(json, i), token, &item, depth + 1) ||
            !list_append(m, out->object, item))
            return false;
    }
    json_object_foreach((json_t *)json, name, field) {
        if (!value_read_text(m, str_from(name), token, &key) ||
            !read_nested(m, field, token, &item, depth + 1) ||
            !table_put(m, out->object, key, item))
            return false;
    }
    return true;
}

static bool read_array(struct machine *m, const json_t *json, type_id type, struct value *out,
                       int depth)
{
    if (form_of(m, type) == FORM_PARTS)
        return read_parts(m, json, type, out, depth);
    if (type == m->known[KNOWN_LIST])
        return read_container(m, json, out, depth);
    if (type == TYPE_OBJECT || type == TYPE_SYSTEM_ARRAY)
        type = type_array(m->resolver, TYPE_OBJECT);
    type_id element = uasm_array_element(m->resolver, type);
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
    *out = default_value(m, type);
    if (is_heap_file(m) && (form_of(m, type) == FORM_TICKS || form_of(m, type) == FORM_DECIMAL))
        return true; /* such fields mean something only to a mock of the type */
    struct buf text = { .arena = &m->spare };
    struct json_writer w = { &text };
    const char *key;
    json_t *field;
    jw_object(&w, NULL);
    json_object_foreach((json_t *)json, key, field) {
        if (key[0] == '$' && (is_struct_type(m, type) || strcmp(key, "$key") != 0))
            continue;
        jw_key(&w, str_from(key));
        jw_value(&w, NULL, field);
    }
    jw_end_object(&w);

    struct str identity = json_get_str(json, "$key"), name = json_get_str(json, "name");
    if (is_struct_type(m, type) || (!identity.len && !name.len))
        return new_foreign(m, type, buf_str(&text), out);
    return object_by_key(m, identity.len ? identity : key_of_name(m, name, type), buf_str(&text),
                         type, out);
}

/* The first of a mock's class names that the catalog has as a kind of `type`; else `type`. */
static type_id class_type(struct machine *m, const json_t *classes, type_id type)
{
    const struct image *image = m->resolver->image;
    for (size_t i = 0; i < json_array_size(classes); i++) {
        struct str name = json_str(json_array_get(classes, i));
        type_id named = type_by_token(m->resolver, name);
        if (named != NO_ID && uasm_type_is_a(m->resolver, named, type))
            return named;
        range_foreach(row,
                      IMAGE_LOOKUP(image, types_by_short_name, image_find_string(image, name))) {
            if (uasm_type_is_a(m->resolver, image->types_by_short_name[row].value, type))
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
    type_id own = token.len ? uasm_heap_type(m->resolver, token)
                            : class_type(m, json_object_get(json, "$classes"), type);
    if (own == NO_ID || !uasm_type_is_a(m->resolver, own, type))
        return mismatch(m, token.ptr, type);
    if (json_object_get(json, "$value"))
        return read_nested(m, json_object_get(json, "$value"), own, out, depth + 1);
    if (own == m->known[KNOWN_BOUNDS] && json_object_get(json, "size"))
        return read_by_size(m, json, out, depth);
    if (form_of(m, own) == FORM_PARTS)
        return read_parts(m, json, own, out, depth);
    if (own == m->known[KNOWN_DICTIONARY])
        return read_container(m, json, out, depth);
    return starts_empty(m, own) ? new_empty(m, own, out) : read_foreign(m, json, own, out);
}

static bool read_nested(struct machine *m, const json_t *json, type_id type, struct value *out,
                        int depth)
{
    if (depth > VALUE_NESTING_LIMIT)
        return halt(m, "Values nest more than %d deep", VALUE_NESTING_LIMIT);
    if (form_of(m, type) == FORM_TOKEN && (json_is_array(json) || json_is_object(json))) {
        bool is_tagged = json_object_get(json, "$type") != NULL;
        return (is_tagged ? read_object(m, json, TYPE_OBJECT, out, depth)
                          : read_container(m, json, out, depth)) &&
               (out->type == type || token_wrap(m, out, out));
    }
    switch (json_typeof(json)) {
    case JSON_OBJECT:
        return read_object(m, json, type, out, depth);
    case JSON_ARRAY:
        return read_array(m, json, type, out, depth);
    case JSON_STRING:
        return value_read_text(m, json_str(json), type, out);
    case JSON_INTEGER:
        return value_read_number(m, integer_value(TYPE_I64, json_integer_value(json)), type, out);
    case JSON_REAL:
        return value_read_number(m, double_value(json_real_value(json)), type, out);
    case JSON_NULL:
        *out = default_value(m, form_of(m, type) == FORM_TOKEN ? type : TYPE_VOID);
        return value_fits(m, out, type) || mismatch(m, "null", type);
    default:
        return value_read_number(m, integer_value(TYPE_BOOL, json_is_true(json)), type, out);
    }
}

bool value_read(struct machine *m, const json_t *json, type_id type, struct value *out)
{
    return read_nested(m, json, type, out, 0);
}
