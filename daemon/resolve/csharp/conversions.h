/* conversions.h: which conversion C# has between two types. steps.h says how Udon performs it. */
#ifndef RESOLVE_CSHARP_CONVERSIONS_H
#define RESOLVE_CSHARP_CONVERSIONS_H

#include "resolve/csharp/lookup.h"
#include "resolve/query.h"

enum cs_conversion_kind {
    CS_NONE,
    CS_IDENTITY,
    CS_NULL,
    CS_NUMERIC,
    CS_CONSTANT, /* 255 to byte, 0 to an enum */
    CS_ENUM,
    CS_NULLABLE,
    CS_TUPLE,
    CS_NATIVE_INTEGER,
    CS_REFERENCE,
    CS_BOXING,
    CS_UNBOXING,
    CS_USER,
    /* Several operators fit equally. That makes an overload applicable; using it is the error. */
    CS_AMBIGUOUS,
};

struct cs_conversion {
    enum cs_conversion_kind kind;
    type_id from, to;
    struct cs_member method, rival; /* the operator of CS_USER; two of CS_AMBIGUOUS */
};

/* The conversions that are built into the language: the implicit ones, and all. */
enum cs_conversion_kind cs_standard_implicit(struct resolver *r, type_id from, type_id to);
enum cs_conversion_kind cs_built_in(struct resolver *r, type_id from, type_id to);

/* The standard implicit conversion of an expression: a constant has more than its type has. */
enum cs_conversion_kind cs_standard_implicit_value(struct resolver *r, const struct argument *from,
                                                   type_id to);
bool cs_is_zero_for_enum(const struct resolver *r, const struct argument *from, type_id to);

/* These consider user-defined operators too, and tuples, whose items may need those. */
struct cs_conversion cs_implicit_value(struct resolver *r, const struct argument *from, type_id to);
struct cs_conversion cs_cast_value(struct resolver *r, const struct argument *from, type_id to);

static inline struct cs_conversion cs_implicit(struct resolver *r, type_id from, type_id to)
{
    return cs_implicit_value(r, &(struct argument){ from }, to);
}

static inline struct cs_conversion cs_cast(struct resolver *r, type_id from, type_id to)
{
    return cs_cast_value(r, &(struct argument){ from }, to);
}

static inline bool cs_converts(struct resolver *r, type_id from, type_id to)
{
    return cs_implicit(r, from, to).kind != CS_NONE;
}

#endif
