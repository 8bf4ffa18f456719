/* value.h: what a heap slot holds. As in Udon, a value carries its own type, whatever its slot's.
 *
 * Numbers and vectors lie in the slot itself. Everything else is an object, which the machine owns
 * and frees once no slot leads to it.
 */
#ifndef VM_VALUE_H
#define VM_VALUE_H

#include "catalog/image.h"

struct vector3 {
    float x, y, z;
};

/* { 0 } is null. */
struct value {
    union {
        struct {
            union {
                int64_t integer; /* any integer, Boolean, Char or enum, widened by its own sign */
                float f32;
                double f64;
                struct object *object; /* NULL for a struct's default value */
            };
            uint32_t vector_z;
            type_id type; /* TYPE_VOID for null */
        };
        struct vector3 vector;
    };
};

enum form { FORM_NULL, FORM_INTEGER, FORM_F32, FORM_F64, FORM_VECTOR3, FORM_OBJECT };

/* A foreign object is one that only plugins can work on, such as a Transform or a Quaternion. */
enum object_kind { OBJECT_STRING, OBJECT_ARRAY, OBJECT_FOREIGN };

struct object {
    struct object *next, *next_marked;
    size_t bytes;
    enum object_kind kind;
    bool is_marked;
    uint32_t length;
    union {
        uint16_t *units;     /* UTF-16 */
        struct value *items; /* of type `element` */
        char *fields;        /* a JSON object */
    };
    type_id element;
    uint32_t number;       /* its index in the machine's `shared`, plus one; or 0 */
    struct handle *handle; /* what a plugin knows it as, or NULL */
};

/* The start of a plugin's record of an object. */
struct handle {
    void (*release)(struct handle *handle);
};

static inline double value_real(const struct value *number)
{
    if (type_is_floating(number->type))
        return number->type == TYPE_F32 ? number->f32 : number->f64;
    return number->type == TYPE_U64 ? (double)(uint64_t)number->integer : (double)number->integer;
}

#endif
