/* objects.c: making objects within the memory limit, and the mark-and-sweep collector. */
#include "base/memory.h"
#include "lang/uasm/slot_types.h"
#include "vm/machine.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 4 };

struct object *object_of(const struct machine *m, const struct value *value, enum object_kind kind)
{
    bool has_one = form_of(m, value->type) == FORM_OBJECT && value->object;
    return has_one && value->object->kind == kind ? value->object : NULL;
}

bool machine_charge(struct machine *m, size_t count, size_t item_bytes)
{
    if (count > OBJECT_BYTES_LIMIT / item_bytes ||
        m->object_bytes + count * item_bytes > OBJECT_BYTES_LIMIT)
        return stop(m, "The program holds more than %d MB", OBJECT_BYTES_LIMIT >> 20);
    m->object_bytes += count * item_bytes;
    m->steps_left -= (int64_t)(count * item_bytes / BYTES_PER_STEP);
    return true;
}

static bool new_object(struct machine *m, enum object_kind kind, type_id type, size_t length,
                       size_t item_bytes, struct value *out)
{
    if (!machine_charge(m, length, item_bytes))
        return false;
    size_t bytes = sizeof(struct object) + length * item_bytes;
    struct object *object = xcalloc(1, bytes);
    *object = (struct object){ m->objects,
                               .bytes = bytes,
                               .kind = (uint8_t)kind,
                               .length = (uint32_t)length,
                               .element = NO_ID,
                               .items = kind < OBJECT_BUILDER ? (void *)(object + 1) : NULL };
    m->objects = object;
    m->object_bytes += sizeof *object;
    *out = (struct value){ .object = object, .type = type };
    return true;
}

bool new_string(struct machine *m, size_t length, struct value *out)
{
    return new_object(m, OBJECT_STRING, TYPE_STRING, length, sizeof(uint16_t), out);
}

bool new_array(struct machine *m, type_id type, size_t length, struct value *out)
{
    if (!new_object(m, OBJECT_ARRAY, type, length, sizeof(struct value), out))
        return false;
    out->object->element = uasm_array_element(m->resolver, type);
    struct value empty = default_value(m, out->object->element);
    for (size_t i = 0; empty.type != TYPE_VOID && i < length; i++)
        out->object->items[i] = empty;
    return true;
}

bool array_copy_of(struct machine *m, const struct value *value, struct value *out)
{
    const struct object *array = object_of(m, value, OBJECT_ARRAY);
    *out = *value;
    if (!array)
        return true;
    if (!new_array(m, out->type, array->length, out))
        return false;
    memcpy(out->object->items, array->items, array->length * sizeof *array->items);
    return true;
}

bool new_foreign(struct machine *m, type_id type, struct str fields, struct value *out)
{
    bool is_native =
        type == TYPE_STRING || form_of(m, type) != FORM_OBJECT || is_array_type(m, type);
    for (size_t i = 0; i < KNOWN_NATIVE_COUNT; i++)
        is_native |= type == m->known[i];
    if (is_native)
        return halt(m, "An object is not a %s", type_name(m, type));
    if (!new_object(m, OBJECT_FOREIGN, type, fields.len + 1, 1, out))
        return false;
    memcpy(out->object->fields, fields.ptr, fields.len);
    return true;
}

bool new_blank(struct machine *m, type_id type, struct value *out)
{
    return new_foreign(m, type, STR("{}"), out);
}

bool new_bytes(struct machine *m, struct str bytes, struct value *out)
{
    if (!new_array(m, type_array(m->resolver, TYPE_U8), bytes.len, out))
        return false;
    for (size_t i = 0; i < bytes.len; i++)
        out->object->items[i].integer = (uint8_t)bytes.ptr[i];
    return true;
}

bool renew_bulk(struct machine *m, struct value *value)
{
    const struct object *shared = value->object;
    if (!new_object(m, OBJECT_BULK, value->type, 1, sizeof(union bulk), value))
        return false;
    if (shared)
        *value->object->bulk = *shared->bulk;
    return true;
}

bool new_growing(struct machine *m, enum object_kind kind, type_id type, struct value *out)
{
    return new_object(m, kind, type, 0, 1, out);
}

bool object_resize(struct machine *m, struct object *object, size_t capacity)
{
    size_t item_bytes = object->kind == OBJECT_BUILDER ? sizeof(uint16_t) : sizeof(struct value);
    if (!machine_charge(m, capacity, item_bytes))
        return false;
    m->object_bytes -= object->capacity * item_bytes;
    object->bytes = sizeof *object + capacity * item_bytes;
    object->items = xrealloc(object->items, MAX(capacity, 1) * item_bytes);
    object->capacity = (uint32_t)capacity;
    return true;
}

/* It grows as .NET's List does, which DataList.Capacity shows. */
bool object_reserve(struct machine *m, struct object *object, size_t capacity)
{
    size_t doubled = object->capacity ? 2 * (size_t)object->capacity : FIRST_CAPACITY;
    return capacity <= object->capacity || object_resize(m, object, MAX(capacity, doubled));
}

bool list_append(struct machine *m, struct object *list, struct value item)
{
    if (!object_reserve(m, list, list->length + 1))
        return false;
    list->items[list->length++] = item;
    return true;
}

json_t *foreign_fields(struct machine *m, const struct value *value)
{
    json_t *fields = NULL;
    struct error unused; /* the machine wrote them itself */
    if (object_of(m, value, OBJECT_FOREIGN))
        json_parse(&m->spare, str_from(value->object->fields), JSON_ALLOW_NUL, &fields, &unused);
    return fields;
}

uint32_t share_object(struct machine *m, const struct value *value)
{
    if (!value->object->number) {
        vec_push(m->arena, &m->shared, *value);
        value->object->number = (uint32_t)m->shared.count;
    }
    return value->object->number;
}

void add_roots(struct machine *m, struct value *values, size_t count)
{
    vec_push(m->arena, &m->roots, { values, count });
}

/* `pending` lists the objects whose content is still to be marked. */
static void mark_object(struct object *object, struct object **pending)
{
    if (!object || object->is_marked)
        return;
    object->is_marked = true;
    object->next_marked = *pending;
    *pending = object;
}

static void mark(const struct machine *m, const struct value *values, size_t count,
                 struct object **pending)
{
    for (size_t i = 0; i < count; i++) {
        enum form form = form_of(m, values[i].type);
        if (form == FORM_OBJECT || (form == FORM_TOKEN && values[i].token_type >= TOKEN_STRING) ||
            (form == FORM_PARTS && is_bulky_type(m, values[i].type)))
            mark_object(values[i].object, pending);
    }
}

static bool may_hold_objects(const struct machine *m, const struct object *object)
{
    if (object->kind != OBJECT_ARRAY)
        return object->kind >= OBJECT_LIST;
    return form_of(m, object->element) >= FORM_TOKEN || is_bulky_type(m, object->element);
}

static void sweep(struct machine *m)
{
    for (struct object **link = &m->objects; *link;) {
        struct object *object = *link;
        if (object->is_marked) {
            object->is_marked = false;
            link = &object->next;
            continue;
        }
        *link = object->next;
        m->object_bytes -= object->bytes;
        if (object->handle)
            object->handle->release(object->handle);
        if (object->kind >= OBJECT_BUILDER)
            free(object->items);
        if (object->kind == OBJECT_TABLE)
            free(object->index);
        free(object);
    }
}

void collect_garbage(struct machine *m)
{
    if (m->object_bytes < m->collect_at_bytes)
        return;
    struct object *pending = NULL;
    mark(m, m->shared.items, m->shared.count, &pending);
    for (size_t i = 0; i < m->roots.count; i++)
        mark(m, m->roots.items[i].values, m->roots.items[i].count, &pending);
    while (pending) {
        const struct object *object = pending;
        pending = object->next_marked;
        mark_object(object->companion, &pending);
        if (may_hold_objects(m, object))
            mark(m, object->items, object->length, &pending);
    }
    sweep(m);
    size_t left = OBJECT_BYTES_LIMIT - MIN(m->object_bytes, OBJECT_BYTES_LIMIT);
    size_t room = MIN(m->object_bytes, left / 2);
    m->collect_at_bytes = m->object_bytes + MAX(room, FIRST_COLLECTION_BYTES);
}

void machine_close(struct machine *m)
{
    sweep(m);
    buf_free(&m->text);
    arena_free(&m->spare);
}
