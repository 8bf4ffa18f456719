/* names.c: C#'s types by namespace and name, from source or from the image. */
#include "resolve/csharp/bind.h"

/* Source comes first: its type hides an assembly's of the same name. */
static type_vec types_named(const struct resolver *r, struct str name)
{
    string_id id = name_find(r, name);
    if (id == NO_ID)
        return (type_vec){ 0 };
    type_vec found = declared_types_named(r, id);
    struct range rows = IMAGE_LOOKUP(r->image, types_by_short_name, id);
    range_foreach(i, rows)
        if (type_definition(r, r->image->types_by_short_name[i].value))
            vec_push(r->arena, &found, r->image->types_by_short_name[i].value);
    return found;
}

/* Then its dotted name has more than its namespace and `name`. */
static bool is_nested(const struct resolver *r, type_id type, struct str name)
{
    const struct image_definition *definition = type_definition(r, type);
    return name_text(r, definition->source_name).len >
           name_text(r, definition->space).len + 1 + name.len;
}

static bool is_at_top_level(const struct resolver *r, type_id type, struct str name, size_t arity)
{
    return type_definition(r, type)->generic_parameters.count == arity && !is_nested(r, type, name);
}

type_id cs_type_in_namespace(const struct resolver *r, struct str space, struct str name,
                             size_t arity)
{
    type_vec types = types_named(r, name);
    for (size_t i = 0; i < types.count; i++)
        if (str_eq(name_text(r, type_definition(r, types.items[i])->space), space) &&
            is_at_top_level(r, types.items[i], name, arity))
            return types.items[i];
    return NO_ID;
}

/* .NET gives a nested type its enclosing type's parameters too. */
static bool is_nested_in(const struct resolver *r, type_id type, type_id outer, struct str name,
                         size_t arity)
{
    const struct image_definition *around = type_definition(r, outer);
    const struct declared_type *declared = type_get(r, type).declared;
    size_t count = type_definition(r, type)->generic_parameters.count;
    if (declared)
        return declared->enclosing == type_definition_id(r, outer) && count == arity;
    struct str dotted = name_text(r, type_definition(r, type)->source_name);
    dotted.len -= 1 + name.len;
    return around && count == arity + around->generic_parameters.count &&
           str_eq(dotted, name_text(r, around->source_name));
}

type_id cs_nested_type(const struct resolver *r, type_id outer, struct str name, size_t arity)
{
    type_vec all = types_named(r, name), nested = { 0 };
    for (size_t i = 0; i < all.count; i++)
        if (is_nested(r, all.items[i], name))
            vec_push(r->arena, &nested, all.items[i]);

    struct type_list supertypes = type_supertypes(r, outer);
    for (size_t level = 0; nested.count && level <= supertypes.count; level++)
        for (size_t i = 0; i < nested.count; i++)
            if (is_nested_in(r, nested.items[i], level ? supertypes.items[level - 1] : outer, name,
                             arity))
                return nested.items[i];
    return NO_ID;
}

str_vec cs_namespaces_of(const struct resolver *r, struct str name, size_t arity)
{
    str_vec spaces = { 0 };
    type_vec types = types_named(r, name);
    for (size_t i = 0; i < types.count; i++)
        if (is_at_top_level(r, types.items[i], name, arity))
            vec_push(r->arena, &spaces, name_text(r, type_definition(r, types.items[i])->space));
    return spaces;
}
