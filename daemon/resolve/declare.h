/* declare.h: a front end's own C# types and members, laid over the image.
 *
 * They get ids after the image's, and every accessor of types.h and members.h serves both. Declare
 * in this order: all types, then their supertypes and constraints, then declare_hierarchy(), then
 * members. Each step costs about a hash insertion, so after a declaration changes, free the
 * resolver's `lasting` arena and start again. Texts and lists are copied.
 */
#ifndef RESOLVE_DECLARE_H
#define RESOLVE_DECLARE_H

#include "resolve/types.h"

/* All source is one compilation, so `internal` is public and `private protected` is protected. */
enum access { ACCESS_PUBLIC, ACCESS_PROTECTED, ACCESS_PRIVATE };

struct type_declaration {
    struct str space;  /* "A.B", or empty; a nested type takes its enclosing type's */
    struct str name;   /* without an arity */
    type_id enclosing; /* 0 at the top level */
    enum category category;
    unsigned flags; /* enum definition_flag: abstract, sealed (static is both), a constructor */
    struct type_list type_parameters; /* from declare_type_parameter */
    const void *origin;               /* the front end's own record */
};

/* A generic definition comes back bare; `this` inside it is type_generic(r, it, its parameters).
 * A name that is taken gives a new type that no look-up by name finds. */
type_id declare_type(struct resolver *r, const struct type_declaration *declaration);

/* A type's or a method's T. The one id serves in signatures, constraints and bodies. */
type_id declare_type_parameter(struct resolver *r, struct str name);

/* Adds a base class, an interface, an enum's underlying type, or a type parameter's constraint.
 * An error type means that the rest is not known, so that no miss on this type proves anything. */
void declare_supertype(struct resolver *r, type_id type, type_id supertype);
void declare_constraint_flags(struct resolver *r, type_id type_parameter, unsigned flags);

/* Works out the supertypes of all that was declared since the last call. A cycle is cut. */
void declare_hierarchy(struct resolver *r);

struct parameter_declaration {
    struct str name;
    type_id type;
    enum passing passing;
    unsigned flags; /* enum parameter_flag: params, optional */
};

/* A field, property or indexer is declared once for each accessor that it has; a constant or a
 * readonly field has only the getter. */
struct member_declaration {
    type_id owner; /* as declare_type gave it */
    enum member_kind kind;
    struct str name; /* "new", "Item" for an indexer, op_Addition, op_Implicit */
    unsigned flags;  /* enum member_flag: static, virtual, override, extension, constant */
    enum access access;
    type_id type; /* what it returns or holds; ignored for a constructor */
    struct type_list type_parameters;
    const struct parameter_declaration *parameters; /* an accessor's indices, never its value */
    size_t parameter_count;
    const void *origin;
};

member_id declare_member(struct resolver *r, const struct member_declaration *declaration);

/* Whether the image or the source has a type in that namespace, or in one inside it. */
bool cs_namespace_exists(struct resolver *r, struct str space);

/* NULL for what the image has, and for arrays. A generic type gives its definition's. */
const void *type_origin(const struct resolver *r, type_id type);
const void *member_origin(const struct resolver *r, member_id member);

/* Replaces each of the declared type `parameters` in a type by its argument. */
type_id type_instantiate(struct resolver *r, type_id type, struct type_list parameters,
                         struct type_list arguments);

#endif
