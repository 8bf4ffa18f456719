/* type_names.h: from a name or a spelling to a type, and back. */
#ifndef RESOLVE_TYPE_NAMES_H
#define RESOLVE_TYPE_NAMES_H

#include "base/nearest.h"
#include "resolve/records.h"

/* Where Udon withholds a part of Unity, VRChat often has its own: VRCShader, VRCInstantiate. */
#define STAND_IN_PREFIX "VRC"

/* Each gives NO_ID on a miss. */
type_id type_by_alias(struct str name);                                  /* i32 or int */
type_id type_by_runtime_name(const struct resolver *r, struct str name); /* A.Outer`1+In */
type_id type_by_source_name(const struct resolver *r, struct str dotted, size_t arity);

/* Sobakasu's alias for a type, such as "i32" or "()"; NULL if it has none. */
const char *type_alias(type_id type);

/* The type that Udon spells so. Of a class and an array that share a token, the class. */
type_id type_by_token(struct resolver *r, struct str token);

/* Source names of the types that are spelled most like `name`. */
struct nearest type_nearest_names(const struct resolver *r, struct str name);

enum type_style {
    STYLE_FULL,     /* System.Collections.Generic.List<System.Int32>[]: what replies carry */
    STYLE_SHORT,    /* List<i32>[]: for messages */
    STYLE_CSHARP,   /* List<int>[] */
    STYLE_SOBAKASU, /* [System::Collections::Generic::List<i32>] */
};

void type_append(struct buf *out, const struct resolver *r, type_id type, enum type_style style);
struct str type_text(const struct resolver *r, type_id type, enum type_style style);
void type_append_list(struct buf *out, const struct resolver *r, struct type_list types,
                      enum type_style style); /* separated by commas */

/* As Udon spells it: SystemInt32Array. */
struct str type_token(const struct resolver *r, type_id type);

#endif
