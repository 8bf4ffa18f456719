/* records.h: a member, parameter or name by its id, whether the image or a front end declared it.
 *
 * Declarations use the image's record types, and their ids go on where the image's end.
 */
#ifndef RESOLVE_RECORDS_H
#define RESOLVE_RECORDS_H

#include "resolve/types.h"

typedef VEC(member_id) member_vec;
typedef VEC(type_id) type_vec;

static inline bool type_is_among(type_vec types, type_id type)
{
    for (size_t i = 0; i < types.count; i++)
        if (types.items[i] == type)
            return true;
    return false;
}

/* A source type, or a type parameter, whose supertypes are its constraints. */
struct declared_type {
    struct image_definition definition; /* its `members` are not used */
    type_id id, enclosing;
    const void *origin;
    struct type_list parameters;
    type_vec supertypes; /* as they were declared */
    member_vec members;
    unsigned constraint_flags;
    bool has_unknown_supertype;
    enum { HIERARCHY_PENDING, HIERARCHY_STARTED, HIERARCHY_DONE } progress;
};

struct declared_member {
    struct image_member record;
    const void *origin;
    bool is_private;
};

struct declarations {
    VEC(struct declared_type *) types;
    size_t settled_count; /* of types whose hierarchy is worked out */
    VEC(struct declared_member) members;
    VEC(struct image_parameter) parameters;
    VEC(struct image_generic_parameter) generic_parameters;
    type_vec type_lists;
    str_vec names;

    struct map name_ids;
    struct id_table types_by_short_name; /* by 0 and a name */
    struct id_table members_by_name;     /* by owner and name; extension methods also by 0 */
    struct map namespaces;               /* the image's too, once they are asked for */
    bool has_image_namespaces;
};

static inline bool member_is_field(const struct image_member *member)
{
    return member->kind == MEMBER_FIELD_GETTER || member->kind == MEMBER_FIELD_SETTER;
}

static inline bool member_is_declared(const struct resolver *r, member_id id)
{
    return id >= r->image->count.members;
}

static inline const struct declared_member *declared_member(const struct resolver *r, member_id id)
{
    return &r->declarations->members.items[id - r->image->count.members];
}

static inline const struct image_member *member_get(const struct resolver *r, member_id id)
{
    return member_is_declared(r, id) ? &declared_member(r, id)->record : &r->image->members[id];
}

static inline const struct image_parameter *parameter_get(const struct resolver *r, uint32_t index)
{
    uint32_t count = r->image->count.parameters;
    return index < count ? &r->image->parameters[index]
                         : &r->declarations->parameters.items[index - count];
}

static inline const struct image_generic_parameter *generic_parameter_get(const struct resolver *r,
                                                                          uint32_t index)
{
    uint32_t count = r->image->count.generic_parameters;
    return index < count ? &r->image->generic_parameters[index]
                         : &r->declarations->generic_parameters.items[index - count];
}

static inline struct type_list type_list_get(const struct resolver *r, struct range range)
{
    uint32_t count = r->image->count.type_lists;
    if (range.first < count || !range.count)
        return (struct type_list){ r->image->type_lists + MIN(range.first, count), range.count };
    return (struct type_list){ r->declarations->type_lists.items + (range.first - count),
                               range.count };
}

/* Followed by a NUL. */
static inline struct str name_text(const struct resolver *r, string_id id)
{
    uint32_t count = r->image->count.strings;
    return id < count ? image_str(r->image, id) : r->declarations->names.items[id - count];
}

static inline struct str member_name(const struct resolver *r, member_id id)
{
    return name_text(r, member_get(r, id)->name);
}

/* NO_ID if nothing has the name. */
string_id name_find(const struct resolver *r, struct str name);

/* All supertypes of a type's definition, nearest first. */
struct type_list type_supertypes(const struct resolver *r, type_id type);

/* What a source type itself declares under a name or, for NO_ID, under any. */
member_vec declared_members(const struct resolver *r, const struct declared_type *owner,
                            string_id name);
member_vec declared_extensions(const struct resolver *r, string_id name);
type_vec declared_types_named(const struct resolver *r, string_id short_name);

#endif
