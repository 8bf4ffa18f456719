#include "vm/values/named.h"

#include "protocol/json_writer.h"
#include "resolve/type_names.h"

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

bool object_by_key(struct machine *m, struct str key, struct str fields, type_id type,
                   struct value *out)
{
    const struct map_entry *known = map_find(&m->names, key);
    if (known) {
        *out = m->shared.items[known->number];
        return value_fits(m, out, type)
                   ? describe_again(m, out, fields)
                   : halt(m, "%s is not a %s", type_name(m, out->type), type_name(m, type));
    }
    if (!new_foreign(m, type, fields, out))
        return false;
    size_t index = share_object(m, out) - 1;
    map_insert(m->arena, &m->names, arena_str(m->arena, key), NULL)->number = index;
    return true;
}

struct str key_of_name(struct machine *m, struct str name, type_id type)
{
    struct buf key = { .arena = &m->spare };
    buf_puts(&key, type_name(m, type));
    buf_putc(&key, ' ');
    buf_append(&key, name);
    return buf_str(&key);
}

static struct str fields_with_name(struct machine *m, struct str name)
{
    struct buf fields = { .arena = &m->spare };
    struct json_writer w = { &fields };
    jw_object(&w, NULL);
    if (name.len)
        jw_str(&w, "name", name);
    jw_end_object(&w);
    return buf_str(&fields);
}

bool new_named(struct machine *m, type_id type, struct str name, struct value *out)
{
    return new_foreign(m, type, fields_with_name(m, name), out);
}

bool object_by_name(struct machine *m, struct str name, type_id type, struct value *out)
{
    struct str key = key_of_name(m, name, type);
    const struct map_entry *known = map_find(&m->names, key);
    if (!known)
        return object_by_key(m, key, fields_with_name(m, name), type, out);
    *out = m->shared.items[known->number];
    return true;
}

static void put_runtime_name(struct buf *out, const struct resolver *r, type_id id)
{
    struct type type = type_get(r, id);
    if (type.kind == KIND_ARRAY)
        put_runtime_name(out, r, type.element);
    buf_append(out, type.kind == KIND_ARRAY ? STR("[]")
                    : type.name.len         ? type.name
                                            : type_token(r, id));
}

bool type_value_named(struct machine *m, type_id type, struct str name, struct value *out)
{
    struct buf own = { .arena = &m->spare };
    if (type != NO_ID)
        put_runtime_name(&own, m->resolver, type);
    if (!object_by_name(m, type == NO_ID ? name : buf_str(&own), TYPE_SYSTEM_TYPE, out))
        return false;
    out->object->element = type;
    return true;
}

bool type_value(struct machine *m, type_id type, struct value *out)
{
    return type_value_named(m, type, STR(""), out);
}

bool is_object_named(struct machine *m, const struct value *value, struct str name)
{
    const struct map_entry *known = map_find(&m->names, key_of_name(m, name, value->type));
    return known && m->shared.items[known->number].object == value->object;
}

struct value object_of_any_type(const struct machine *m, struct str name)
{
    for (size_t i = 0; i < m->names.entries.count; i++) {
        struct str type, own;
        str_cut(m->names.entries.items[i].key, STR(" "), &type, &own);
        if (str_eq(own, name) && !str_is(type, "SystemType"))
            return m->shared.items[m->names.entries.items[i].number];
    }
    return (struct value){ 0 };
}
