/* value_writer.c: from a value to JSON. */
#include "vm/aliases.h"
#include "vm/numbers.h"
#include "vm/text.h"
#include "vm/value_json.h"

#include <math.h>

struct writer {
    struct machine *m;
    struct json_writer *json;
    enum audience audience;
};

static void write_nested(struct writer *w, const struct value *value, type_id type, int depth);

/* JSON has no NaN, and many readers no integer beyond Int64: those are written as strings. */
static void write_number(struct writer *w, const struct value *number)
{
    struct buf text = { .arena = &w->m->spare };
    number_format(&text, number, type_is_floating(number->type) ? STR("R") : STR(""));
    bool is_huge = number->type == TYPE_U64 && number->integer < 0;
    if (is_huge || !isfinite(value_real(number))) {
        jw_str(w->json, NULL, buf_str(&text));
        return;
    }
    if (type_is_floating(number->type) && !strpbrk(buf_str(&text).ptr, ".E"))
        buf_puts(&text, ".0");
    jw_raw(w->json, NULL, buf_str(&text));
}

static void write_items(struct writer *w, const struct value *items, size_t count, type_id element,
                        int depth)
{
    jw_array(w->json, NULL);
    for (size_t i = 0; i < count; i++)
        write_nested(w, &items[i], element, depth + 1);
    jw_end_array(w->json);
}

static void write_content(struct writer *w, const struct value *value, int depth)
{
    struct machine *m = w->m;
    struct buf text = { .arena = &m->spare };
    if (value->type == TYPE_BOOL) {
        jw_bool(w->json, NULL, value->integer);
    } else if (value->type == TYPE_STRING || value->type == TYPE_CHAR) {
        value_describe(m, &text, value);
        jw_str(w->json, NULL, buf_str(&text));
    } else if (value->type == m->vector3) {
        const struct value parts[] = { { .f32 = value->vector.x, .type = TYPE_F32 },
                                       { .f32 = value->vector.y, .type = TYPE_F32 },
                                       { .f32 = value->vector.z, .type = TYPE_F32 } };
        write_items(w, parts, COUNT_OF(parts), TYPE_F32, depth);
    } else if (form_of(m, value->type) != FORM_OBJECT) {
        struct value number = *value;
        number.type =
            type_is_primitive(value->type) ? value->type : enum_underlying(m, value->type);
        write_number(w, &number);
    } else if (value->object->is_marked || depth >= VALUE_NESTING_LIMIT) {
        jw_null(w->json, NULL); /* an array that holds itself */
    } else {
        value->object->is_marked = true;
        write_items(w, value->object->items, value->object->length, value->object->element, depth);
        value->object->is_marked = false;
    }
}

/* People get only the name of a class's object: a mock may have changed its other fields since. */
static void write_foreign(struct writer *w, const struct value *value)
{
    struct machine *m = w->m;
    json_t *fields = foreign_fields(m, value), *field;
    const char *key;
    bool is_reference = type_shape(&m->resolver, value->type) == SHAPE_REFERENCE;

    jw_object(w->json, NULL);
    jw_cstr(w->json, "$type", type_name(m, value->type));
    if (w->audience == FOR_MOCKS) {
        str_vec classes = type_aliases(m, value->type);
        jw_strs(w->json, "$classes", classes.items, classes.count);
        if (is_reference)
            jw_uint(w->json, "$id", share_object(m, value));
    }
    json_object_foreach(fields, key, field) {
        if (is_reference && w->audience == FOR_PEOPLE && strcmp(key, "name") != 0)
            continue;
        jw_key(w->json, str_from(key));
        jw_value(w->json, NULL, field);
    }
    jw_end_object(w->json);
}

/* A mock does not know the types of places, and needs to be told only what JSON cannot say. */
static bool needs_tag(const struct writer *w, const struct value *value, type_id type)
{
    if (w->audience == FOR_MOCKS)
        return value->type == w->m->vector3 || value->type == TYPE_U64 ||
               (type_is_floating(value->type) && !isfinite(value_real(value)));
    return value->type != type && value->type != TYPE_STRING && value->type != TYPE_BOOL &&
           value->type != TYPE_I32;
}

static void write_nested(struct writer *w, const struct value *value, type_id type, int depth)
{
    enum form form = form_of(w->m, value->type);
    if (form == FORM_NULL) {
        jw_null(w->json, NULL);
    } else if (form == FORM_OBJECT && (!value->object || value->object->kind == OBJECT_FOREIGN)) {
        write_foreign(w, value);
    } else if (needs_tag(w, value, type)) {
        jw_object(w->json, NULL);
        jw_cstr(w->json, "$type", type_name(w->m, value->type));
        jw_key(w->json, STR("$value"));
        write_content(w, value, depth);
        jw_end_object(w->json);
    } else {
        write_content(w, value, depth);
    }
}

void value_write(struct machine *m, struct json_writer *w, const struct value *value, type_id type,
                 enum audience audience)
{
    write_nested(&(struct writer){ m, w, audience }, value, type, 0);
}
