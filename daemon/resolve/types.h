/* types.h: the types of one query, or of one analysis of a file.
 *
 * A resolver extends an image with the types that only the query mentions, such as Light[][] or a
 * tuple. Equal types still have equal ids. All that it returns lives in its arena or its image.
 */
#ifndef RESOLVE_TYPES_H
#define RESOLVE_TYPES_H

#include "base/buf.h"
#include "base/map.h"
#include "catalog/image.h"
#include "resolve/id_table.h"

struct type_list {
    const type_id *items;
    size_t count;
};

struct type {
    enum type_kind kind;
    unsigned flags;  /* enum type_flag */
    struct str name; /* a runtime name, a parameter's or a source type's; otherwise empty */
    type_id element; /* an array's element, a generic's definition; otherwise NO_ID */
    uint32_t number; /* a parameter's index; for a caller's parameter, 1 if it may be forwarded */
    struct type_list arguments;
    struct declared_type *declared; /* of a C# source type or type parameter; see records.h */
};

/* Answers that a resolver with a `lasting` arena works out only once. */
struct memos {
    struct id_table lookups;   /* by type and name, a cs_member_vec; emptied by a declaration */
    struct id_table externs;   /* by member and receiver, UdonSharp's extern */
    struct id_table operators; /* by operator and operand type, likewise */
    struct id_table slots;     /* the types that the assembler is known to take */
};

/* Start one as { .image = image, .arena = arena }. */
struct resolver {
    const struct image *image;
    struct arena *arena;
    /* If set, types and declarations live here, and `arena` may be reset between queries. */
    struct arena *lasting;
    struct declarations *declarations; /* see declare.h; NULL until there are some */
    VEC(struct type) extra_types;      /* their ids follow the image's */
    struct map extra_ids;
    struct memos memos;
    const struct unity_types *unity_types;             /* UdonSharp's rules look them up once */
    type_id special_types[KIND_NULL - KIND_NEVER + 1]; /* 0 until asked for */
};

enum shape { SHAPE_VOID, SHAPE_VALUE, SHAPE_ENUM, SHAPE_REFERENCE };

static inline struct arena *resolver_lasting(const struct resolver *r)
{
    return r->lasting ? r->lasting : r->arena;
}

/* A run of image.type_lists. */
static inline struct type_list type_list_of(const struct image *image, struct range range)
{
    return (struct type_list){ image->type_lists + range.first, range.count };
}

/* Inline, so that a caller pays only for the fields that it reads. */
static inline struct type type_get(const struct resolver *r, type_id type)
{
    if (type >= r->image->count.types)
        return r->extra_types.items[type - r->image->count.types];
    const struct image_type *record = &r->image->types[type];
    return (struct type){
        .kind = record->kind,
        .flags = record->flags,
        .name = image_str(r->image, record->name),
        .element = record->element,
        .number = record->number,
        .arguments = type_list_of(r->image, record->arguments),
    };
}

/* The definition of a named or generic type, else NO_ID. */
static inline type_id type_definition_id(const struct resolver *r, type_id type)
{
    if (type < r->image->count.definitions)
        return type;
    struct type parts = type_get(r, type);
    return parts.kind == KIND_GENERIC ? parts.element : parts.declared ? type : NO_ID;
}

/* Its record. NULL for any other kind, and for a type that the catalog does not declare. */
const struct image_definition *type_definition(const struct resolver *r, type_id type);

static inline bool type_has_category(const struct resolver *r, type_id type, enum category category)
{
    const struct image_definition *definition = type_definition(r, type);
    return definition && definition->category == category;
}

type_id type_array(struct resolver *r, type_id element);
type_id type_generic(struct resolver *r, type_id definition, struct type_list arguments);
type_id type_tuple(struct resolver *r, struct type_list items); /* no items: TYPE_VOID */
type_id type_source_aggregate(struct resolver *r, struct str name);
type_id type_caller_parameter(struct resolver *r, struct str name, bool may_be_forwarded);
type_id type_parameter(struct resolver *r, enum type_kind kind, struct str name, uint32_t position);
type_id type_special(struct resolver *r, enum type_kind kind); /* never, error or null */

/* Replaces a type's own parameters and a method's. One without an argument stays. */
type_id type_substitute(struct resolver *r, type_id type, struct type_list type_arguments,
                        struct type_list method_arguments);

enum shape type_shape(const struct resolver *r, type_id type);
bool type_is_abi_available(const struct resolver *r, type_id type);
unsigned type_sync_modes(const struct resolver *r, type_id type); /* bits of enum sync_mode */

/* Whether `super` is in the closure of the type's definition. */
bool type_has_supertype(const struct resolver *r, type_id type, type_id super);

/* The member of an array capability, or NO_ID if the type has none. */
member_id type_array_intrinsic(const struct resolver *r, type_id type,
                               enum array_operation operation);

#endif
