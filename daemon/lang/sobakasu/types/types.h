/* types.h: the types of Sobakasu values, as interned ids.
 *
 * The ids extend an image's, as a resolver's do: a type that the catalog has keeps its id, and `()`
 * is TYPE_VOID. Equal types have equal ids. A source type is known by its module and its name, so
 * its id outlives any one parse of that module.
 */
#ifndef SOBAKASU_TYPES_TYPES_H
#define SOBAKASU_TYPES_TYPES_H

#include "resolve/types.h"

struct module;

/* NO_ID means that no type is expected. A type with an erroneous or unknown part is that itself. */
#define SBK_ERROR_TYPE (NO_ID - 1)   /* a mistake was reported */
#define SBK_UNKNOWN_TYPE (NO_ID - 2) /* the library or the catalog that would tell is missing */
#define SBK_NEVER_TYPE (NO_ID - 3)   /* of what does not finish */

enum { SBK_TYPE_SIZE_LIMIT = 4096 }; /* parts of one type, at all levels together */

enum sbk_kind {
    SBK_VAGUE, /* an error, unknown, or no type */
    SBK_NEVER,
    SBK_CLR,    /* a built-in or a catalog type; `()` too */
    SBK_ABSENT, /* a .NET type that this catalog lacks, known by its dotted name */
    SBK_BOUND,  /* in the earlier dialect a binding is a type of its own; today it is its .NET type
                 */
    SBK_SOURCE, /* a struct or an enum that is bound to nothing */
    SBK_PARAMETER,
    SBK_ARRAY,
    SBK_TUPLE,
};

struct sbk_type {
    uint8_t kind;
    bool is_open;              /* it mentions a type parameter */
    bool is_of_function;       /* a parameter of a function, not of a type */
    uint32_t size;             /* of its parts, at all levels together */
    uint32_t number;           /* a parameter's position */
    type_id definition;        /* a generic's without arguments; what is bound; otherwise itself */
    struct str name;           /* a .NET type's is dotted throughout */
    const struct module *home; /* the library module of a source or bound type; NULL for a script */
    struct type_list parts;    /* type arguments, an element, or a tuple's items */
};

/* Start one as { image, arena }. */
struct sbk_types {
    const struct image *image;
    struct arena *arena;
    VEC(struct sbk_type) extras; /* their ids follow the image's */
    struct map ids;
};

/* Such a type fits anywhere, and nothing is said about it. */
static inline bool sbk_is_vague(type_id type)
{
    return type >= SBK_UNKNOWN_TYPE;
}

static inline bool sbk_is_number(type_id type)
{
    return type >= TYPE_I8 && type <= TYPE_F64;
}

static inline bool sbk_is_integer(type_id type)
{
    return type_is_signed(type) || type_is_unsigned(type);
}

struct sbk_type sbk_type(const struct sbk_types *types, type_id id);

static inline enum sbk_kind sbk_kind_of(const struct sbk_types *types, type_id id)
{
    return id < types->image->count.definitions ? SBK_CLR : sbk_type(types, id).kind;
}

/* Each copies what it is given. One that would pass the size limit is the error type. */
type_id sbk_array_of(struct sbk_types *types, type_id element);
type_id sbk_tuple_of(struct sbk_types *types, struct type_list items);
type_id sbk_applied(struct sbk_types *types, type_id definition, struct type_list arguments);
type_id sbk_absent_type(struct sbk_types *types, struct str dotted);
type_id sbk_source_type(struct sbk_types *types, const struct module *home, struct str name);
type_id sbk_bound_type(struct sbk_types *types, const struct module *home, struct str name,
                       type_id clr_type);
type_id sbk_type_parameter(struct sbk_types *types, struct str name, uint32_t number,
                           bool is_of_function);

/* Replaces a type's parameters and a function's, by position. One without an argument stays. */
type_id sbk_substitute(struct sbk_types *types, type_id id, struct type_list of_type,
                       struct type_list of_function);

/* The element of an array; NO_ID for any other type. */
type_id sbk_element_of(const struct sbk_types *types, type_id id);

/* A source struct or enum, a tuple, `()`, or an array of those: it is stored leaf by leaf. */
bool sbk_is_aggregate(const struct sbk_types *types, type_id type);

enum sbk_conversion { SBK_IDENTICAL, SBK_BOXES, SBK_WIDENS, SBK_DOES_NOT_FIT };

/* Storing takes the first two; passing an argument also widens. */
enum sbk_conversion sbk_conversion(const struct sbk_types *types, type_id from, type_id to);

/* What the image has for a type, with bindings seen through; NO_ID if it has nothing. */
type_id sbk_image_type(const struct sbk_types *types, type_id id);

/* For a query. What the resolver could misjudge becomes its error type, which fits anything. */
type_id sbk_type_to_resolver(const struct sbk_types *types, struct resolver *r, type_id id);

/* `forwarded` are the type parameters that the query was given. */
type_id sbk_type_from_resolver(struct sbk_types *types, const struct resolver *r, type_id id,
                               struct type_list forwarded);

/* The last name of a .NET type, or any other type's own; empty for an array or a tuple. */
struct str sbk_short_name(const struct sbk_types *types, type_id id);

#endif
