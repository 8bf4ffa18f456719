/* hierarchy.h: types as C# sees them. Unlike a stored closure, supertypes here have their type
 * arguments filled in, so List<int> implements IEnumerable<int>. */
#ifndef RESOLVE_CSHARP_HIERARCHY_H
#define RESOLVE_CSHARP_HIERARCHY_H

#include "resolve/members.h"

bool cs_is_reference(const struct resolver *r, type_id type);
bool cs_is_value(const struct resolver *r, type_id type);
bool cs_is_interface(const struct resolver *r, type_id type);
bool cs_is_static_class(const struct resolver *r, type_id type);
bool cs_is_delegate(const struct resolver *r, type_id type);
bool cs_is_delegate_base(const struct resolver *r, type_id type);  /* System.Delegate itself */
bool cs_is_native_integer(const struct resolver *r, type_id type); /* IntPtr or UIntPtr */
bool cs_are_alike_tuples(const struct resolver *r, type_id a, type_id b); /* of one length */
bool cs_is_null(const struct resolver *r, type_id type);

/* An error, or an expression that never returns. Either stands in for any type. */
bool cs_fits_anything(const struct resolver *r, type_id type);

/* False for an error, and for a type that inherits from one or is made of one. */
bool cs_has_known_supertypes(const struct resolver *r, type_id type);

bool cs_is_type_parameter(const struct resolver *r, type_id type); /* of the code being bound */
bool cs_has_flag(const struct resolver *r, type_id type, enum definition_flag flag);

/* Each gives NO_ID for a type of another kind. */
type_id cs_enum_underlying(const struct resolver *r, type_id type);
type_id cs_array_element(const struct resolver *r, type_id type);
type_id cs_array_interface_element(const struct resolver *r, type_id type); /* T of IList<T> */
type_id cs_nullable_underlying(const struct resolver *r, type_id type);

type_id cs_innermost_element(const struct resolver *r,
                             type_id type); /* int of int[][] and of int */
type_id cs_without_nullable(const struct resolver *r, type_id type);
bool cs_is_plain_value(const struct resolver *r, type_id type); /* a value type, but not T? */

/* T? for a plain value type. Any other type stays, and all do if the catalog lacks Nullable. */
type_id cs_lift(struct resolver *r, type_id type);

enum variance cs_variance(const struct resolver *r, type_id generic, size_t index);

/* The forms of a generic definition that `type` is, extends or implements. */
type_vec cs_instances_of(struct resolver *r, type_id type, type_id definition);

/* Whether `base` is a proper supertype, without variance. Everything derives from object. */
bool cs_derives_from(const struct resolver *r, type_id type, type_id base);

/* Whether all members and supertypes of a type are known, so that a miss proves something. */
bool cs_is_fully_known(const struct resolver *r, type_id type);

/* For messages. */
const char *cs_type_name(const struct resolver *r, type_id type);

#endif
