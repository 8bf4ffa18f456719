/* parts.h: the structs that are a few numbers of one type, such as Vector3 and Color32. */
#ifndef VM_PARTS_H
#define VM_PARTS_H

#include "vm/machine.h"

struct parts {
    type_id type; /* of each: Single, Int32 or Byte */
    size_t count;
    const char *names[PART_LIMIT];
    const char *opening, *format; /* of its text; NULL if that is its type's name */
};

const struct parts *parts_of(const struct machine *m, type_id type); /* of FORM_PARTS */

static inline struct value part_get(const struct parts *parts, const struct value *whole, size_t i)
{
    return parts->type == TYPE_F32 ? single_value(whole->reals[i])
                                   : integer_value(parts->type, whole->wholes[i]);
}

static inline void part_set(struct value *whole, size_t i, const struct value *part)
{
    if (part->type == TYPE_F32)
        whole->reals[i] = part->f32;
    else
        whole->wholes[i] = (int32_t)part->integer;
}

#endif
