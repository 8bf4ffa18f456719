/* machine.c: the forms of types, and the mark-and-sweep collector for objects. */
#include "vm/machine.h"

#include "base/memory.h"
#include "lang/asset/odin.h"
#include "lang/uasm/slot_types.h"
#include "resolve/type_names.h"

#include <stdlib.h>

enum { FIRST_COLLECTION_BYTES = 1 << 20, FIRST_CAPACITY = 4 };

void machine_open(struct machine *m, struct arena *arena, struct resolver *resolver)
{
    static const struct str tokens[] = {
#define X(name, token) STR_INIT(token),
        KNOWN_TYPES(X)
#undef X
    };
    *m = (struct machine){ arena, resolver, .collect_at_bytes = FIRST_COLLECTION_BYTES };
    m->forms = arena_array(arena, uint8_t, resolver->image->count.types);
    for (size_t i = 0; i < KNOWN_COUNT; i++)
        m->known[i] = type_by_token(resolver, tokens[i]);
}

void machine_give_up_type(struct machine *m, enum known_type known)
{
    vec_push(m->arena, &m->taken_over, m->known[known]);
    m->known[known] = NO_ID;
    memset(m->forms, 0, m->resolver->image->count.types);
}

static enum form find_form(const struct machine *m, type_id type)
{
    if (type_is_floating(type))
        return type == TYPE_F32 ? FORM_F32 : FORM_F64;
    if (type_is_primitive(type) || type_shape(m->resolver, type) == SHAPE_ENUM)
        return FORM_INTEGER;
    for (size_t i = 0; i < KNOWN_PARTS_COUNT; i++) {
        if (type == m->known[i])
            return FORM_PARTS;
    }
    if (type == m->known[KNOWN_DATE_TIME] || type == m->known[KNOWN_TIME_SPAN])
        return FORM_TICKS;
    if (type == m->known[KNOWN_DECIMAL])
        return FORM_DECIMAL;
    return type == m->known[KNOWN_TOKEN] ? FORM_TOKEN : FORM_OBJECT;
}

enum form form_of(const struct machine *m, type_id type)
{
    if (type >= m->resolver->image->count.types)
        return FORM_OBJECT;
    if (m->forms[type] == FORM_NULL && type != TYPE_VOID)
        m->forms[type] = (uint8_t)find_form(m, type);
    return m->forms[type];
}

struct value default_value(const struct machine *m, type_id type)
{
    bool is_reference =
        form_of(m, type) == FORM_OBJECT && type_shape(m->resolver, type) == SHAPE_REFERENCE;
    struct value value;
    memset(&value, 0, sizeof value);
    value.type = is_reference ? TYPE_VOID : type;
    return value;
}

struct value value_from_bits(type_id primitive, uint64_t bits)
{
    unsigned unused = 64 - 8 * (unsigned)number_width(primitive);
    uint64_t high = bits << unused;
    struct value value = integer_value(
        primitive, type_is_signed(primitive) ? (int64_t)high >> unused : (int64_t)(high >> unused));
    if (primitive == TYPE_BOOL)
        value.integer = value.integer != 0;
    if (primitive == TYPE_F32)
        value.wholes[0] = (int32_t)(uint32_t)bits;
    return value;
}

uint64_t value_bits(const struct value *primitive)
{
    if (primitive->type == TYPE_F32)
        return (uint32_t)primitive->wholes[0];
    return (uint64_t)primitive->integer & UINT64_MAX >> (64 - 8 * number_width(primitive->type));
}

bool type_is_a(const struct machine *m, type_id type, enum known_type known)
{
    type_id super = m->known[known];
    return super != NO_ID && (type == super || type_has_supertype(m->resolver, type, super));
}

bool value_fits(struct machine *m, const struct value *value, type_id type)
{
    if (value->type == type || type == TYPE_OBJECT)
        return true;
    if (value->type == TYPE_VOID)
        return type_shape(m->resolver, type) == SHAPE_REFERENCE;
    return uasm_type_is_a(m->resolver, value->type, type);
}

const char *type_name(const struct machine *m, type_id type)
{
    return type == TYPE_VOID ? "null" : type_token(m->resolver, type).ptr;
}

const char *type_short_name(const struct machine *m, type_id type)
{
    const struct image_definition *definition = type_definition(m->resolver, type);
    return definition ? image_str(m->resolver->image, definition->short_name).ptr
                      : type_name(m, type);
}

struct object *object_of(const struct machine *m, const struct value *value, enum object_kind kind)
{
    bool has_one = form_of(m, value->type) == FORM_OBJECT && value->object;
    return has_one && value->object->kind == kind ? value->object : NULL;
}

static bool charge(struct machine *m, size_t count, size_t item_bytes)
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
    if (!charge(m, length, item_bytes))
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
    if (array && !new_array(m, out->type, array->length, out))
        return false;
    if (array)
        memcpy(out->object->items, array->items, array->length * sizeof *array->items);
    return true;
}

bool new_foreign(struct machine *m, type_id type, struct str fields, struct value *out)
{
    bool is_native = type == TYPE_STRING || form_of(m, type) != FORM_OBJECT ||
                     type_get(m->resolver, type).kind == KIND_ARRAY;
    for (size_t i = 0; i < KNOWN_NATIVE_COUNT; i++)
        is_native |= type == m->known[i];
    if (is_native)
        return halt(m, "An object is not a %s", type_name(m, type));
    if (!new_object(m, OBJECT_FOREIGN, type, fields.len + 1, 1, out))
        return false;
    memcpy(out->object->fields, fields.ptr, fields.len);
    return true;
}

bool new_growing(struct machine *m, enum object_kind kind, type_id type, struct value *out)
{
    return new_object(m, kind, type, 0, 1, out);
}

bool object_resize(struct machine *m, struct object *object, size_t capacity)
{
    size_t item_bytes = object->kind == OBJECT_BUILDER ? sizeof(uint16_t) : sizeof(struct value);
    if (!charge(m, capacity, item_bytes))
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
        if (form == FORM_OBJECT || (form == FORM_TOKEN && values[i].token_type >= TOKEN_STRING))
            mark_object(values[i].object, pending);
    }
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
        if (object->kind >= OBJECT_LIST ||
            (object->kind == OBJECT_ARRAY && form_of(m, object->element) >= FORM_TOKEN))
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
