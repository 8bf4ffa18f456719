#include "vm/world/properties.h"

#include "resolve/members.h"
#include "vm/values/table.h"
#include "vm/values/value_json.h"
#include "vm/world/scene.h"

/* A table's key is a String with a unit for each byte of the key. */
static struct value key_in(struct object *string, struct str key)
{
    for (size_t i = 0; i < key.len; i++)
        string->units[i] = (uint8_t)key.ptr[i];
    return (struct value){ .object = string, .type = TYPE_STRING };
}

static struct value *find_stored(struct machine *m, const struct object *table, struct str key)
{
    struct object string = { .length = (uint32_t)key.len,
                             .units = arena_alloc(&m->spare, key.len * sizeof(uint16_t)) };
    struct value name = key_in(&string, key);
    return table_find(m, table, &name);
}

static bool make_table(struct machine *m, struct object *owner)
{
    struct value table;
    if (!new_growing(m, OBJECT_TABLE, TYPE_OBJECT, &table))
        return false;
    owner->companion = table.object;
    return true;
}

bool property_store(struct machine *m, const struct value *owner, struct str key,
                    struct value value)
{
    struct object *object = owner ? object_of(m, owner, OBJECT_FOREIGN) : NULL;
    if (owner && !object)
        return halt(m, "A %s has no '%.*s'", type_name(m, owner->type), STR_ARG(key));
    if (object && !object->companion && !make_table(m, object))
        return false;
    struct object *table = object ? object->companion : m->world->statics.object;
    struct value name, *stored = find_stored(m, table, key);
    if (stored)
        *stored = value;
    return stored ||
           (new_string(m, key.len, &name) && table_put(m, table, key_in(name.object, key), value));
}

bool property_find(struct machine *m, const struct value *owner, struct str key, type_id type,
                   struct value *out, bool *is_set)
{
    const struct object *object = owner ? object_of(m, owner, OBJECT_FOREIGN) : NULL;
    const struct object *own = object ? object->companion : NULL;
    const struct value *stored = find_stored(m, owner ? own : m->world->statics.object, key);
    const json_t *field =
        stored || !object ? NULL : json_object_getn(foreign_fields(m, owner), key.ptr, key.len);
    *is_set = stored || field;
    if (field)
        return (value_read(m, field, type, out) && property_store(m, owner, key, *out)) ||
               error_wrap(&m->fault, false, "%.*s", STR_ARG(key));
    if (stored && !value_fits(m, stored, type))
        return stop(m, "'%.*s' holds a %s, and is read as a %s", STR_ARG(key),
                    type_name(m, stored->type), type_name(m, type));
    if (stored)
        *out = *stored;
    return true;
}

bool property_load(struct machine *m, const struct value *owner, struct str key, type_id type,
                   struct value *out)
{
    bool is_set;
    if (!property_find(m, owner, key, type, out, &is_set))
        return false;
    if (is_set)
        return true;
    if (owner && is_struct_type(m, owner->type)) /* which has no name to set it by */
        return stop(m,
                    "Nothing has set this %s; add to a scenario's \"stubs\": \"%s.%.*s\": "
                    "{\"result\": ...}",
                    type_short_name(m, type), type_short_name(m, owner->type),
                    (int)MIN(key.len, str_find(key, STR("("))), key.ptr);
    struct buf line = { .arena = &m->spare };
    struct json_writer w = { &line };
    jw_str(&w, NULL,
           owner ? arena_printf(&m->spare, "%s.%.*s", label_of(m, owner).ptr, STR_ARG(key)) : key);
    return stop(m, "Nothing has set this %s; add to a scenario's \"set\": %s: ...",
                type_short_name(m, type), buf_str(&line).ptr);
}

bool properties_copy(struct machine *m, const struct object *from, struct object *to)
{
    const struct object *stored = from->companion;
    if (!make_table(m, to))
        return false;
    for (size_t i = 0; stored && i < stored->length; i += 2) {
        if (!table_put(m, to->companion, stored->items[i], stored->items[i + 1]))
            return false;
    }
    return true;
}

type_id property_type(struct machine *m, type_id owner, struct str name)
{
    member_id getter = member_for_property(m, owner, name, false);
    return getter == NO_ID ? TYPE_OBJECT : m->resolver->image->members[getter].result;
}

member_id member_for_property(struct machine *m, type_id owner, struct str name, bool wants_setter)
{
    member_vec members = members_named(m->resolver, owner, name);
    for (size_t i = 0; i < members.count; i++) {
        const struct image_member *member = &m->resolver->image->members[members.items[i]];
        if (wants_setter ? member_is_setter(member) : member_is_getter(member))
            return members.items[i];
    }
    return NO_ID;
}
