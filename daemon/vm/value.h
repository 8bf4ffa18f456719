/* value.h: what a heap slot holds. As in Udon, a value carries its own type, whatever its slot's.
 *
 * Numbers and small structs lie in the slot itself. Everything else is an object, which the machine
 * owns and frees once no slot leads to it.
 */
#ifndef VM_VALUE_H
#define VM_VALUE_H

#include "base/vec.h"
#include "catalog/image.h"

struct vector2 {
    float x, y;
};

struct vector3 {
    float x, y, z;
};

/* A Quaternion, a Color or a Rect too. */
struct vector4 {
    float x, y, z, w;
};

struct plane {
    struct vector3 normal;
    float distance;
};

struct bounds {
    struct vector3 center, extents;
};

struct ray {
    struct vector3 origin, direction;
};

struct matrix {
    struct vector4 columns[4];
};

/* A struct that is too large for a slot. Copies share it, so it never changes once it is made. */
union bulk {
    struct bounds bounds;
    struct ray ray;
    struct matrix matrix;
    float reals[16];
};

/* Ninety-six bits over ten to the `scale`. */
struct decimal {
    uint64_t low;
    uint32_t high;
    uint8_t scale;
    bool is_negative;
};

/* The SDK's TokenType. */
enum token_type {
    TOKEN_NULL,
    TOKEN_BOOLEAN,
    TOKEN_SBYTE,
    TOKEN_BYTE,
    TOKEN_SHORT,
    TOKEN_USHORT,
    TOKEN_INT,
    TOKEN_UINT,
    TOKEN_LONG,
    TOKEN_ULONG,
    TOKEN_FLOAT,
    TOKEN_DOUBLE,
    TOKEN_STRING, /* this and the rest hold an object */
    TOKEN_LIST,
    TOKEN_DICTIONARY,
    TOKEN_REFERENCE, /* an array of one item, which keeps the item's type */
    TOKEN_ERROR,     /* its message, or NULL */
    TOKEN_TYPE_COUNT,
};

enum { PART_LIMIT = 4 };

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
            uint8_t token_type, token_error; /* of a DataToken, whose content is above */
            uint8_t date_kind;               /* of a DateTime, whose ticks are above */
        };
        struct vector2 vector2;
        struct vector3 vector;
        struct vector4 vector4;
        struct plane plane;
        float reals[PART_LIMIT];
        int32_t wholes[PART_LIMIT];
        struct decimal decimal;
    };
    type_id type; /* TYPE_VOID for null */
};

typedef VEC(struct value) value_vec;

enum form {
    FORM_NULL,
    FORM_INTEGER,
    FORM_F32,
    FORM_F64,
    FORM_PARTS, /* a struct of numbers, in the slot or in a bulk; see parts.h */
    FORM_TICKS, /* a DateTime or a TimeSpan */
    FORM_DECIMAL,
    FORM_TOKEN,
    FORM_OBJECT,
};

enum object_kind {
    OBJECT_STRING,
    OBJECT_ARRAY,
    OBJECT_BULK,
    OBJECT_FOREIGN, /* the engine's, or a plugin's: a Transform, a Material, a RaycastHit */
    /* These grow, so their content lies apart. */
    OBJECT_BUILDER,
    OBJECT_LIST,
    OBJECT_TABLE,
};

struct object {
    struct object *next, *next_marked;
    size_t bytes;
    uint8_t kind; /* enum object_kind */
    bool is_marked;
    uint32_t length, capacity;
    type_id element; /* of an array; or the type that a System.Type stands for */
    union {
        uint16_t *units; /* UTF-16 */
        struct value *items;
        union bulk *bulk;
        char *fields; /* a JSON object: what a heap file or a mock said of it */
    };
    /* A foreign object's table of what was stored in it; a table's list of its keys. Or NULL. */
    struct object *companion;
    union {
        struct table_index *index;
        struct entity *entity; /* a foreign object's place in the world, or NULL */
    };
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

static inline struct value integer_value(type_id type, int64_t integer)
{
    return (struct value){ .integer = integer, .type = type };
}

static inline struct value single_value(float real)
{
    return (struct value){ .f32 = real, .type = TYPE_F32 };
}

static inline struct value double_value(double real)
{
    return (struct value){ .f64 = real, .type = TYPE_F64 };
}

static inline void values_swap(struct value *a, struct value *b)
{
    struct value first = *a;
    *a = *b;
    *b = first;
}

/* A primitive from the bytes that .NET stores it as, and back. */
struct value value_from_bits(type_id primitive, uint64_t bits);
uint64_t value_bits(const struct value *primitive);

#endif
