/* machine.c: values, and the mark-and-sweep collector for their objects. */
#include "vm/machine.h"

#include "base/memory.h"
#include "lang/uasm/slot_types.h"
#include "resolve/type_names.h"

#include <math.h>
#include <stdlib.h>

enum { FIRST_COLLECTION_BYTES = 1 << 20 };

void machine_open(struct machine *m, struct arena *arena, const struct image *image,
                  const struct uasm_program *program)
{
    *m = (struct machine){ arena, program, { .image = image, .arena = arena } };
    m->vector3 = type_by_token(&m->resolver, STR("UnityEngineVector3"));
    m->collect_at_bytes = FIRST_COLLECTION_BYTES;
    m->slot_types = uasm_symbol_types(&m->resolver, program);
    m->slots = arena_array(arena, struct value, program->symbols.count);
    for (size_t i = 0; i < program->symbols.count; i++) {
        if (m->slot_types[i] == NO_ID)
            m->slot_types[i] = TYPE_OBJECT;
        m->slots[i] = default_value(m, m->slot_types[i]);
    }
}

enum form form_of(const struct machine *m, type_id type)
{
    if (type_is_floating(type))
        return type == TYPE_F32 ? FORM_F32 : FORM_F64;
    if (type == TYPE_VOID)
        return FORM_NULL;
    if (type == m->vector3)
        return FORM_VECTOR3;
    if (type_is_primitive(type) || type_shape(&m->resolver, type) == SHAPE_ENUM)
        return FORM_INTEGER;
    return FORM_OBJECT;
}

struct value default_value(const struct machine *m, type_id type)
{
    bool is_reference = type_shape(&m->resolver, type) == SHAPE_REFERENCE;
    return (struct value){ .type = is_reference ? TYPE_VOID : type };
}

bool value_fits(struct machine *m, const struct value *value, type_id type)
{
    if (value->type == type || type == TYPE_OBJECT)
        return true;
    if (value->type == TYPE_VOID)
        return type_shape(&m->resolver, type) == SHAPE_REFERENCE;
    return uasm_type_is_a(&m->resolver, value->type, type);
}

static bool reals_equal(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static bool objects_equal(const struct object *x, const struct object *y)
{
    return x == y || (x && y && x->kind == OBJECT_STRING && x->length == y->length &&
                      !memcmp(x->units, y->units, x->length * sizeof *x->units));
}

bool require_comparable(struct machine *m, const struct value *a, const struct value *b)
{
    if (a->type != b->type || form_of(m, a->type) != FORM_OBJECT || a->object == b->object ||
        type_shape(&m->resolver, a->type) != SHAPE_VALUE)
        return true;
    return halt(m, "Comparing one %s with another is not built in", type_name(m, a->type));
}

bool values_equal(const struct machine *m, const struct value *a, const struct value *b)
{
    if (a->type != b->type)
        return false;
    switch (form_of(m, a->type)) {
    case FORM_NULL:
        return true;
    case FORM_INTEGER:
        return a->integer == b->integer;
    case FORM_VECTOR3:
        return a->vector.x == b->vector.x && a->vector.y == b->vector.y &&
               a->vector.z == b->vector.z;
    case FORM_OBJECT:
        return objects_equal(a->object, b->object);
    default:
        return reals_equal(value_real(a), value_real(b));
    }
}

const char *type_name(const struct machine *m, type_id type)
{
    return type == TYPE_VOID ? "null" : type_token(&m->resolver, type).ptr;
}

static bool new_object(struct machine *m, enum object_kind kind, type_id type, size_t length,
                       size_t item_bytes, struct value *out)
{
    if (length > OBJECT_BYTES_LIMIT / item_bytes ||
        m->object_bytes + length * item_bytes > OBJECT_BYTES_LIMIT)
        return halt(m, "The program holds more than %d MB", OBJECT_BYTES_LIMIT >> 20);
    size_t bytes = sizeof(struct object) + length * item_bytes;
    struct object *object = xcalloc(1, bytes);
    *object = (struct object){ m->objects, .bytes = bytes, .kind = kind, .length = (uint32_t)length,
                               .items = (struct value *)(object + 1) };
    m->objects = object;
    m->object_bytes += bytes;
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
    out->object->element = uasm_array_element(&m->resolver, type);
    struct value empty = default_value(m, out->object->element);
    for (size_t i = 0; empty.type != TYPE_VOID && i < length; i++)
        out->object->items[i] = empty;
    return true;
}

bool new_foreign(struct machine *m, type_id type, struct str fields, struct value *out)
{
    if (!new_object(m, OBJECT_FOREIGN, type, fields.len + 1, 1, out))
        return false;
    memcpy(out->object->fields, fields.ptr, fields.len);
    return true;
}

json_t *foreign_fields(struct machine *m, const struct value *value)
{
    json_t *fields = NULL;
    struct error unused; /* the machine wrote them itself */
    if (value->object)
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

/* Adds the objects among the values to the list of those whose items are still to be marked. */
static struct object *mark(const struct machine *m, const struct value *values, size_t count,
                           struct object *pending)
{
    for (size_t i = 0; i < count; i++) {
        struct object *object = values[i].object;
        if (form_of(m, values[i].type) != FORM_OBJECT || !object || object->is_marked)
            continue;
        object->is_marked = true;
        object->next_marked = pending;
        pending = object;
    }
    return pending;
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
        free(object);
    }
}

void collect_garbage(struct machine *m)
{
    if (m->object_bytes < m->collect_at_bytes)
        return;
    struct object *pending = mark(m, m->slots, m->program->symbols.count, NULL);
    pending = mark(m, m->shared.items, m->shared.count, pending);
    while (pending) {
        const struct object *object = pending;
        pending = object->next_marked;
        if (object->kind == OBJECT_ARRAY && form_of(m, object->element) == FORM_OBJECT)
            pending = mark(m, object->items, object->length, pending);
    }
    sweep(m);
    size_t room = MIN(m->object_bytes, (OBJECT_BYTES_LIMIT - m->object_bytes) / 2);
    m->collect_at_bytes = m->object_bytes + MAX(room, FIRST_COLLECTION_BYTES);
}

void machine_close(struct machine *m)
{
    sweep(m);
    buf_free(&m->text);
    arena_free(&m->spare);
}
