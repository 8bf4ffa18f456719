/* parts.h: the structs that are a few numbers, such as Vector3 and Color32, or a few vectors. */
#ifndef VM_PARTS_H
#define VM_PARTS_H

#include "vm/machine.h"

struct parts {
    type_id type; /* of each that is a number: Single, Int32 or Byte */
    size_t count;
    const char *const *names;
    /* Its ToString, where $0 to $f are the parts in `format`. NULL if that is its type's name. */
    const char *text, *format;
    size_t vector_count; /* so many of the first are a Vector3 each */
    bool is_bulky;
};

const struct parts *parts_of(const struct machine *m, type_id type); /* of FORM_PARTS */

static inline type_id part_type(const struct machine *m, const struct parts *parts, size_t i)
{
    return i < parts->vector_count ? m->known[KNOWN_VECTOR3] : parts->type;
}

/* Where a part starts among the numbers. */
static inline size_t part_offset(const struct parts *parts, size_t i)
{
    return i + 2 * MIN(i, parts->vector_count);
}

static inline struct value part_get(const struct machine *m, const struct parts *parts,
                                    const struct value *whole, size_t i)
{
    if (parts->type != TYPE_F32)
        return integer_value(parts->type, whole->wholes[i]);
    if (parts->is_bulky && !whole->object)
        return default_value(m, part_type(m, parts, i));
    const float *at =
        (parts->is_bulky ? whole->object->bulk->reals : whole->reals) + part_offset(parts, i);
    if (i < parts->vector_count)
        return (struct value){ .vector = { at[0], at[1], at[2] }, .type = m->known[KNOWN_VECTOR3] };
    return single_value(*at);
}

/* A value whose parts are zero, and may be set. */
bool new_parts(struct machine *m, type_id type, struct value *out);

static inline void part_set(const struct parts *parts, struct value *whole, size_t i,
                            const struct value *part)
{
    float *at =
        (parts->is_bulky ? whole->object->bulk->reals : whole->reals) + part_offset(parts, i);
    if (i < parts->vector_count)
        memcpy(at, &part->vector, sizeof part->vector);
    else if (parts->type == TYPE_F32)
        *at = part->f32;
    else
        whole->wholes[i] = (int32_t)part->integer;
}

#endif
