/* value_writer.c: from a value to JSON. */
#include "vm/aliases.h"
#include "vm/values/dates.h"
#include "vm/values/numbers.h"
#include "vm/values/parts.h"
#include "vm/values/text.h"
#include "vm/values/tokens.h"
#include "vm/values/value_json.h"
#include "vm/world/scene.h"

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

static void write_dictionary(struct writer *w, const struct object *table, int depth)
{
    jw_object(w->json, NULL);
    for (size_t i = 0; i < table->length; i += 2) {
        struct buf key = { .arena = &w->m->spare };
        if (table->items[i].type == TYPE_VOID)
            continue;
        value_describe(w->m, &key, &table->items[i]);
        jw_key(w->json, buf_str(&key));
        write_nested(w, &table->items[i + 1], table->items[i].type, depth + 1);
    }
    jw_end_object(w->json);
}

static void write_container(struct writer *w, struct object *object, int depth)
{
    if (object->is_marked || depth >= VALUE_NESTING_LIMIT ||
        w->json->out->len > SHOWN_BYTES_LIMIT) {
        jw_null(w->json, NULL); /* such as an array that holds itself */
        return;
    }
    object->is_marked = true;
    if (object->kind == OBJECT_TABLE)
        write_dictionary(w, object, depth);
    else
        write_items(w, object->items, object->length,
                    object->kind == OBJECT_LIST ? w->m->known[KNOWN_TOKEN] : object->element,
                    depth);
    object->is_marked = false;
}

static void write_parts(struct writer *w, const struct value *value, bool has_names)
{
    const struct parts *parts = parts_of(w->m, value->type);
    for (size_t i = 0; i < parts->count; i++) {
        struct value part = part_get(w->m, parts, value, i);
        if (has_names)
            jw_key(w->json, str_from(parts->names[i]));
        write_nested(w, &part, part.type, 0);
    }
}

static void write_content(struct writer *w, const struct value *value, int depth)
{
    struct machine *m = w->m;
    struct buf text = { .arena = &m->spare };
    enum form form = form_of(m, value->type);
    if (value->type == TYPE_BOOL) {
        jw_bool(w->json, NULL, value->integer);
    } else if (value->type == m->known[KNOWN_DATE_TIME]) {
        date_format(&text, value, STR("o"));
        jw_str(w->json, NULL, buf_str(&text));
    } else if (value->type == TYPE_STRING || value->type == TYPE_CHAR || form == FORM_DECIMAL ||
               object_of(m, value, OBJECT_BUILDER)) {
        value_describe(m, &text, value);
        jw_str(w->json, NULL, buf_str(&text));
    } else if (form == FORM_PARTS) {
        jw_array(w->json, NULL);
        write_parts(w, value, false);
        jw_end_array(w->json);
    } else if (form == FORM_OBJECT) {
        write_container(w, value->object, depth);
    } else {
        struct value number =
            form == FORM_TICKS ? double_value((double)value->integer / TICKS_PER_SECOND) : *value;
        number.type = underlying_type(m, number.type);
        write_number(w, &number);
    }
}

/* People get only the name of a class's object: a mock may have changed its other fields since. */
static void write_foreign(struct writer *w, const struct value *value)
{
    struct machine *m = w->m;
    json_t *fields = foreign_fields(m, value), *field;
    const char *key;
    bool is_reference = is_reference_type(m, value->type);

    jw_object(w->json, NULL);
    jw_cstr(w->json, "$type", type_name(m, value->type));
    if (w->audience == FOR_MOCKS) {
        str_vec classes = type_aliases(m, value->type);
        jw_strs(w->json, "$classes", classes.items, classes.count);
        if (is_reference)
            jw_uint(w->json, "$id", share_object(m, value));
    }
    if (form_of(m, value->type) == FORM_PARTS)
        write_parts(w, value, true);
    if (is_reference && w->audience == FOR_PEOPLE) {
        fields = NULL;
        if (name_of(m, value).len)
            jw_str(w->json, "name", name_of(m, value));
    }
    json_object_foreach(fields, key, field) {
        jw_key(w->json, str_from(key));
        jw_value(w->json, NULL, field);
    }
    jw_end_object(w->json);
}

static bool has_name(const struct machine *m, const struct value *value)
{
    enum shape shape = type_shape(m->resolver, value->type);
    return shape == SHAPE_ENUM ? enum_name(m, value).len > 0
                               : shape == SHAPE_REFERENCE && object_of(m, value, OBJECT_FOREIGN);
}

static void write_for_scenario(struct writer *w, const struct value *value, int depth)
{
    struct buf text = { .arena = &w->m->spare };
    if (form_of(w->m, value->type) == FORM_PARTS) {
        write_content(w, value, depth);
    } else if (!is_alive(w->m, value)) {
        jw_null(w->json, NULL);
    } else if (form_of(w->m, value->type) == FORM_OBJECT && value->type != w->m->known[KNOWN_URL]) {
        jw_str(w->json, NULL, label_of(w->m, value));
    } else {
        value_describe(w->m, &text, value);
        jw_str(w->json, NULL, buf_str(&text));
    }
}

/* A mock does not know the types of places, and needs to be told only what JSON cannot say. */
static bool needs_tag(const struct writer *w, const struct value *value, type_id type)
{
    if (w->audience == FOR_SCENARIOS)
        return false;
    if (w->audience == FOR_MOCKS)
        return value->type == w->m->known[KNOWN_VECTOR3] || value->type == TYPE_U64 ||
               (type_is_floating(value->type) && !isfinite(value_real(value)));
    return value->type != type && value->type != TYPE_STRING && value->type != TYPE_BOOL &&
           value->type != TYPE_I32;
}

static bool is_written_as_fields(const struct machine *m, const struct value *value)
{
    enum form form = form_of(m, value->type);
    if (form == FORM_PARTS)
        return value->type != m->known[KNOWN_VECTOR3];
    return form == FORM_OBJECT && (!value->object || value->object->kind == OBJECT_FOREIGN);
}

static void write_nested(struct writer *w, const struct value *value, type_id type, int depth)
{
    enum form form = form_of(w->m, value->type);
    if (form == FORM_NULL) {
        jw_null(w->json, NULL);
    } else if (w->audience == FOR_SCENARIOS && (form == FORM_PARTS || has_name(w->m, value))) {
        write_for_scenario(w, value, depth);
    } else if (form == FORM_TOKEN) {
        struct value content = token_content(w->m, value);
        bool is_plain = value->token_type == TOKEN_DOUBLE || value->token_type == TOKEN_LIST ||
                        value->token_type == TOKEN_DICTIONARY;
        write_nested(w, &content, is_plain ? content.type : TYPE_OBJECT, depth);
    } else if (is_written_as_fields(w->m, value)) {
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
