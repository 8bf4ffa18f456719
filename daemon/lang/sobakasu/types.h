/* types.h: the types of Sobakasu values.
 *
 * A .NET type is known by its name, whichever source type wraps it and whether or not the catalog
 * has it, so `unity::Vector3` and `UnityEngine::Vector3` are one type. Types are immutable and
 * never NULL: what cannot be worked out is the unknown type, which fits anything.
 */
#ifndef SOBAKASU_TYPES_H
#define SOBAKASU_TYPES_H

#include "lang/sobakasu/library.h"
#include "resolve/types.h"

enum {
    SBK_TYPE_SIZE_LIMIT = 256, /* parts of one type; a larger type is unknown */
    SBK_BINDING_LIMIT = 16,    /* type parameters in play at one call */
};

enum sbk_kind {
    SBK_UNKNOWN,
    SBK_NEVER,
    SBK_CLR,
    SBK_SOURCE, /* a struct or an enum that is bound to nothing */
    SBK_PARAMETER,
    SBK_ARRAY,
    SBK_TUPLE,
};

struct sbk_type {
    uint8_t kind;
    bool is_vague;     /* it is unknown, or some part is */
    bool is_open;      /* it mentions a type parameter */
    bool is_permanent; /* it lasts as long as the library */
    uint16_t size, count;
    type_id id;        /* a .NET type's definition, or NO_ID if the catalog lacks it */
    struct str name;   /* a .NET type's is dotted throughout */
    struct decl *decl; /* of a source type or a parameter */
    const struct sbk_type *const *arguments; /* type arguments, an element, or a tuple's items */
};

typedef VEC(const struct sbk_type *) sbk_type_vec;

extern const struct sbk_type sbk_unknown, sbk_never;
extern const struct sbk_type sbk_builtins[TYPE_F64 + 1]; /* `()` is TYPE_VOID */

const struct sbk_type *sbk_builtin_named(struct str name); /* or NULL */
const struct sbk_type *sbk_clr_type(struct library *library, type_id definition);
const struct sbk_type *sbk_clr_type_absent(struct arena *arena, struct str dotted);

/* A type like `pattern`, with these parts. It keeps the vector's items. */
const struct sbk_type *sbk_type_with(struct arena *arena, const struct sbk_type *pattern,
                                     sbk_type_vec arguments);
const struct sbk_type *sbk_array_of(struct arena *arena, const struct sbk_type *element);
const struct sbk_type *sbk_tuple_of(struct arena *arena, sbk_type_vec items);

/* Unknown if the type is not of that kind or has too few parts. */
const struct sbk_type *sbk_type_part(const struct sbk_type *type, enum sbk_kind kind, size_t index);

const struct sbk_type *sbk_type_copy(struct arena *arena, const struct sbk_type *type);

static inline bool sbk_is_maybe(const struct sbk_type *type)
{
    return type->kind == SBK_SOURCE && type->count == 1 && str_eq(type->name, STR("Maybe"));
}

bool sbk_same_definition(const struct sbk_type *a, const struct sbk_type *b);

/* Whether they may be the same type: an unknown part matches anything. */
bool sbk_types_match(const struct sbk_type *a, const struct sbk_type *b);

/* The type of a value that comes from either branch. */
const struct sbk_type *sbk_type_join(const struct sbk_type *a, const struct sbk_type *b);

/* What type parameters stand for. { 0 } binds none. */
struct bindings {
    size_t count;
    const struct decl *parameters[SBK_BINDING_LIMIT];
    const struct sbk_type *types[SBK_BINDING_LIMIT];
};

/* Binds the parameters in `pattern` to the parts of `actual`. The first clear binding stays. */
void sbk_unify(struct bindings *bindings, const struct sbk_type *pattern,
               const struct sbk_type *actual);

/* A parameter that is not bound becomes unknown. */
const struct sbk_type *sbk_substitute(struct arena *arena, const struct sbk_type *type,
                                      const struct bindings *bindings);

/* The resolver's id. Anything that it could misjudge becomes its error type, which fits anything.
 * Only the type parameters of `binding`, which may be NULL, are passed on as such. */
type_id sbk_type_to_resolver(struct resolver *r, const struct sbk_type *type,
                             const struct decl *binding);
const struct sbk_type *sbk_type_from_resolver(struct library *library, struct resolver *r,
                                              type_id id, const struct decl *binding);

/* The last name of a .NET type, or the built-in name. */
struct str sbk_short_name(const struct sbk_type *type);

/* As a person would write it in `viewer`. */
void sbk_append_type(struct buf *out, const struct module *viewer, const struct sbk_type *type);
struct str sbk_type_text(struct arena *arena, const struct module *viewer,
                         const struct sbk_type *type);

#endif
