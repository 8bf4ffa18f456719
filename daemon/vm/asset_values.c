#include "vm/asset_values.h"

#include "lang/uasm/slot_types.h"
#include "vm/values/dates.h"
#include "vm/values/geometry.h"
#include "vm/values/named.h"
#include "vm/values/parts.h"
#include "vm/values/text.h"
#include "vm/values/tokens.h"
#include "vm/world/properties.h"

struct reader {
    struct machine *m;
    struct programs *programs;
    struct value *objects; /* for each of the asset's, once it has been read */
    int depth;
};

static bool read_value(struct reader *r, const struct odin *entry, type_id type, struct value *out);

static bool damaged(struct reader *r, type_id type)
{
    return halt(r->m, "The asset has something else where a %s belongs", type_name(r->m, type));
}

static bool read_number(struct reader *r, const struct odin *entry, type_id type, struct value *out)
{
    struct machine *m = r->m;
    if (entry->number == TYPE_DECIMAL) {
        uint64_t first = little_endian(entry->bytes); /* flags and high; then low and middle */
        *out = default_value(m, TYPE_DECIMAL);
        if (form_of(m, TYPE_DECIMAL) == FORM_DECIMAL)
            out->decimal =
                (struct decimal){ little_endian(str_skip(entry->bytes, 8)), (uint32_t)(first >> 32),
                                  (uint8_t)MIN(first >> 16 & 0xff, 28), first >> 31 & 1 };
    } else if (entry->number == TYPE_U64 && is_enum_type(m, type)) {
        *out = value_from_bits(underlying_type(m, type), odin_bits(entry));
        out->type = type;
    } else {
        *out = value_from_bits(entry->number, odin_bits(entry));
    }
    return true;
}

static bool read_string(struct reader *r, const struct odin *entry, struct value *out)
{
    text_add(r->m, odin_units(&r->m->spare, entry));
    return text_finish(r->m, out);
}

static bool read_as(struct reader *r, const struct odin *entry, type_id type, struct value *out)
{
    return read_value(r, entry, type, out) && (value_fits(r->m, out, type) || damaged(r, type));
}

static bool read_array(struct reader *r, const struct odin *entry, type_id type, struct value *out)
{
    static const char zeros[sizeof(struct decimal)] = { 0 };
    const struct odin *packed =
        entry->first && entry->first->kind == ODIN_PACKED ? entry->first : NULL;
    type_id element = uasm_array_element(r->m->resolver, type);
    size_t width = number_width(element), at = 0;
    if (packed && (!width || packed->width != width))
        return damaged(r, type);
    if (!new_array(r->m, type, packed ? packed->bytes.len / width : odin_count(entry), out))
        return false;
    struct value *items = out->object->items;
    r->objects[entry->index] = *out;
    for (size_t i = 0; packed && i < out->object->length; i++) {
        struct str bytes = { packed->bytes.ptr + i * width, width };
        if (memcmp(bytes.ptr, zeros, width) != 0) /* a large array is mostly still empty */
            read_number(r, &(struct odin){ ODIN_NUMBER, .number = element, .bytes = bytes },
                        element, &items[i]);
    }
    odin_foreach(item, packed ? NULL : entry) {
        if (!read_as(r, item, element, &items[at++]))
            return false;
    }
    return true;
}

/* An integer vector may have been saved without its parts, and a Plane or a Ray always is. */
static bool read_parts(struct reader *r, const struct odin *entry, type_id type, struct value *out)
{
    const struct parts *parts = parts_of(r->m, type);
    size_t at = 0;
    if (!new_parts(r->m, type, out))
        return false;
    odin_foreach(item, entry) {
        struct value part;
        if (at == parts->count || !read_as(r, item, part_type(r->m, parts, at), &part))
            return damaged(r, type);
        part_set(parts, out, at++, &part);
    }
    if (type == r->m->known[KNOWN_BOUNDS]) /* which is saved with its size */
        out->object->bulk->bounds.extents = times(out->object->bulk->bounds.extents, 0.5F);
    return true;
}

static bool read_token(struct reader *r, const struct odin *entry, struct value *out)
{
    uint64_t type = odin_bits(odin_field(entry, "_type"));
    struct value content = { 0 };
    const struct odin *last = NULL;
    odin_foreach(item, entry)
        last = item;
    if (type == TOKEN_ERROR)
        return token_fail(r->m, odin_bits(odin_field(entry, "_error")) % DATA_ERROR_COUNT, STR(""),
                          out);
    if (type != TOKEN_NULL && !read_value(r, last, TYPE_OBJECT, &content))
        return false;
    return (type == TOKEN_REFERENCE ? token_refer : token_wrap)(r->m, &content, out);
}

static bool read_container(struct reader *r, const struct odin *entry, type_id type,
                           struct value *out)
{
    struct machine *m = r->m;
    bool is_list = type == m->known[KNOWN_LIST];
    if (m->known[KNOWN_TOKEN] == NO_ID ||
        !new_growing(m, is_list ? OBJECT_LIST : OBJECT_TABLE, type, out))
        return damaged(r, type);
    r->objects[entry->index] = *out;
    odin_foreach(item, entry) {
        const struct odin *first = is_list ? item : odin_items(item);
        struct value key, value;
        if (!read_as(r, first, m->known[KNOWN_TOKEN], &key) ||
            !(is_list ? list_append(m, out->object, key)
                      : read_as(r, first->next, key.type, &value) &&
                            table_put(m, out->object, key, value)))
            return false;
    }
    return true;
}

/* Its named fields become its properties. A struct without entries is the default value. */
static bool read_foreign(struct reader *r, const struct odin *entry, type_id type,
                         struct value *out)
{
    struct machine *m = r->m;
    if (!entry->first && out->type != TYPE_VOID)
        return true;
    if (!new_blank(m, type, out))
        return false;
    if (entry->kind == ODIN_OBJECT)
        r->objects[entry->index] = *out;
    odin_foreach(item, entry) {
        struct value value;
        struct str name = odin_name(&m->spare, item);
        if (name.len && !(read_value(r, item, property_type(m, type, name), &value) &&
                          property_store(m, out, name, value)))
            return false;
    }
    return true;
}

static bool read_composite(struct reader *r, const struct odin *entry, struct value *out)
{
    struct machine *m = r->m;
    bool is_object = entry->kind == ODIN_OBJECT;
    if (str_is(entry->type, "System.RuntimeType")) {
        struct str name = odin_type_name(&m->spare, entry);
        return type_value_named(m, programs_type(r->programs, name), name, out);
    }
    type_id type = programs_type(r->programs, entry->type);
    if (type == NO_ID)
        type = str_ends_with(entry->type, STR("[]")) ? type_array(m->resolver, TYPE_OBJECT)
                                                     : TYPE_OBJECT;
    *out = default_value(m, type);
    switch (form_of(m, type)) {
    case FORM_PARTS:
        return read_parts(r, entry, type, out);
    case FORM_TOKEN:
        return read_token(r, entry, out);
    case FORM_TICKS:
        out->integer = (int64_t)odin_bits(odin_items(entry));
        if (type == m->known[KNOWN_DATE_TIME])
            *out = date_of_binary(m, out->integer);
        return true;
    case FORM_OBJECT:
        if (is_array_type(m, type))
            return is_object ? read_array(r, entry, type, out) : damaged(r, type);
        if (type == m->known[KNOWN_LIST] || type == m->known[KNOWN_DICTIONARY])
            return is_object ? read_container(r, entry, type, out) : damaged(r, type);
        if (type == m->known[KNOWN_BUILDER])
            return new_growing(m, OBJECT_BUILDER, type, out);
        if (type != TYPE_STRING)
            return read_foreign(r, entry, type, out);
        /* fall through */
    default: /* where its place is an Object, even a number is wrapped in an object of its type */
        return read_as(r, odin_items(entry), type, out);
    }
}

/* `type` is that of the place, which tells an enum from a number. */
static bool read_value(struct reader *r, const struct odin *entry, type_id type, struct value *out)
{
    entry = odin_follow(entry);
    *out = (struct value){ 0 };
    if (!entry || entry->kind == ODIN_NULL)
        return true;
    if (entry->kind == ODIN_NUMBER)
        return read_number(r, entry, type, out);
    if (entry->kind == ODIN_STRING)
        return read_string(r, entry, out);
    if (entry->kind != ODIN_OBJECT && entry->kind != ODIN_STRUCT) {
        *out = default_value(r->m, type);
        return true;
    }
    if (entry->kind == ODIN_OBJECT && r->objects[entry->index].type != TYPE_VOID) {
        *out = r->objects[entry->index];
        return true;
    }
    if (r->depth == ODIN_DEPTH_LIMIT)
        return halt(r->m, "Values nest more than %d deep", ODIN_DEPTH_LIMIT);
    r->depth++;
    bool is_read = read_composite(r, entry, out);
    r->depth--;
    if (is_read && entry->kind == ODIN_OBJECT)
        r->objects[entry->index] = *out;
    return is_read;
}

bool asset_values_read(struct machine *m, struct programs *programs, const struct program *program,
                       struct value *slots)
{
    const struct asset *asset = program->asset;
    struct arena arena = { 0 };
    struct reader r = { m, programs, arena_array(&arena, struct value, asset->object_count) };
    bool is_read = true;
    m->text.len = 0;
    for (size_t i = 0; is_read && i < asset->slots.count; i++) {
        const struct asset_slot *slot = &asset->slots.items[i];
        const struct variable *variable = &program->variables.items[i];
        /* Most of a heap's bytes are the signatures of externs, which have no name. */
        if (variable->this_type == TYPE_VOID && (variable->name.len || variable->is_operand))
            is_read = read_value(&r, slot->value, variable->type, &slots[i]) ||
                      error_wrap(&m->fault, false, "%.*s", STR_ARG(slot->name));
    }
    arena_free(&arena);
    return is_read;
}
