#include "resolve/records.h"

/* NULL for a type that only the query has. */
static const struct image_type *record_of(const struct resolver *r, type_id type)
{
    return type < r->image->count.types ? &r->image->types[type] : NULL;
}

/* Even of a well-known type that the catalog lacks. */
static inline const struct image_definition *any_definition(const struct resolver *r, type_id type)
{
    type_id id = type_definition_id(r, type);
    if (id < r->image->count.definitions)
        return &r->image->definitions[id];
    return id == NO_ID ? NULL : &type_get(r, id).declared->definition;
}

const struct image_definition *type_definition(const struct resolver *r, type_id type)
{
    const struct image_definition *definition = any_definition(r, type);
    return definition && (definition->flags & DEFINITION_IS_DECLARED) ? definition : NULL;
}

struct type_list type_supertypes(const struct resolver *r, type_id type)
{
    const struct image_definition *definition = any_definition(r, type);
    return definition ? type_list_get(r, definition->closure) : (struct type_list){ 0 };
}

static struct str bytes_of(struct type_list list)
{
    return (struct str){ (const char *)list.items, list.count * sizeof *list.items };
}

static type_id intern_extra(struct resolver *r, struct type type)
{
    const uint32_t head[] = { type.kind, type.element, type.number, (uint32_t)type.name.len };
    struct buf key = { .arena = r->arena };
    buf_append(&key, STR_OF_OBJECT(head));
    buf_append(&key, type.name);
    buf_append(&key, bytes_of(type.arguments));

    const struct map_entry *known = map_find(&r->extra_ids, buf_str(&key));
    if (known)
        return (type_id)known->number;

    struct arena *arena = resolver_lasting(r);
    type_id id = r->image->count.types + (type_id)r->extra_types.count;
    map_insert(arena, &r->extra_ids, arena_str(arena, buf_str(&key)), NULL)->number = id;
    type.name = arena_str(arena, type.name);
    type.arguments.items = arena_copy(arena, type.arguments.items, bytes_of(type.arguments).len);
    vec_push(arena, &r->extra_types, type);
    return id;
}

static unsigned openness_of(const struct resolver *r, struct type_list types)
{
    unsigned flags = 0;
    for (size_t i = 0; i < types.count; i++)
        flags |= type_get(r, types.items[i]).flags & TYPE_IS_OPEN;
    return flags;
}

type_id type_array(struct resolver *r, type_id element)
{
    if (element < r->image->count.types && r->image->types[element].array != NO_ID)
        return r->image->types[element].array;
    unsigned flags = type_get(r, element).flags & (TYPE_IS_OPEN | TYPE_IS_AGGREGATE);
    return intern_extra(r, (struct type){ KIND_ARRAY, flags, .element = element });
}

type_id type_generic(struct resolver *r, type_id definition, struct type_list arguments)
{
    const struct image *image = r->image;
    const struct image_type *record = record_of(r, definition);
    struct range known = IMAGE_LOOKUP(image, generics_by_name, record ? record->name : NO_ID);
    range_foreach(i, known) {
        type_id id = image->generics_by_name[i].value;
        if (str_eq(bytes_of(type_list_of(image, image->types[id].arguments)), bytes_of(arguments)))
            return id;
    }
    return intern_extra(r, (struct type){ KIND_GENERIC, openness_of(r, arguments),
                                          .element = definition, .arguments = arguments });
}

type_id type_tuple(struct resolver *r, struct type_list items)
{
    if (!items.count)
        return TYPE_VOID;
    return intern_extra(r, (struct type){ KIND_AGGREGATE, TYPE_IS_AGGREGATE | openness_of(r, items),
                                          .element = NO_ID, .arguments = items });
}

type_id type_source_aggregate(struct resolver *r, struct str name)
{
    return intern_extra(r, (struct type){ KIND_AGGREGATE, TYPE_IS_AGGREGATE, name, NO_ID });
}

type_id type_caller_parameter(struct resolver *r, struct str name, bool may_be_forwarded)
{
    return intern_extra(
        r, (struct type){ KIND_CALLER_PARAMETER, TYPE_IS_OPEN, name, NO_ID, may_be_forwarded });
}

type_id type_parameter(struct resolver *r, enum type_kind kind, struct str name, uint32_t position)
{
    return intern_extra(r, (struct type){ kind, TYPE_IS_OPEN, name, NO_ID, position });
}

type_id type_special(struct resolver *r, enum type_kind kind)
{
    type_id *known = &r->special_types[kind - KIND_NEVER];
    if (!*known)
        *known = intern_extra(r, (struct type){ kind, .element = NO_ID });
    return *known;
}

type_id type_substitute(struct resolver *r, type_id type, struct type_list type_arguments,
                        struct type_list method_arguments)
{
    if (!type_arguments.count && !method_arguments.count)
        return type;
    struct type parts = type_get(r, type);
    if (!(parts.flags & TYPE_IS_OPEN) || parts.kind == KIND_CALLER_PARAMETER)
        return type;
    if (parts.kind == KIND_ARRAY)
        return type_array(r, type_substitute(r, parts.element, type_arguments, method_arguments));
    if (!parts.arguments.count) {
        struct type_list given =
            parts.kind == KIND_TYPE_PARAMETER ? type_arguments : method_arguments;
        return parts.number < given.count ? given.items[parts.number] : type;
    }

    type_id *items = arena_array(r->arena, type_id, parts.arguments.count);
    for (size_t i = 0; i < parts.arguments.count; i++)
        items[i] = type_substitute(r, parts.arguments.items[i], type_arguments, method_arguments);
    struct type_list list = { items, parts.arguments.count };
    return parts.kind == KIND_GENERIC ? type_generic(r, parts.element, list) : type_tuple(r, list);
}

enum shape type_shape(const struct resolver *r, type_id type)
{
    const struct image_definition *definition = any_definition(r, type);
    if (type == TYPE_VOID)
        return SHAPE_VOID;
    if (!definition)
        return SHAPE_REFERENCE;
    enum category category = definition->category;
    if (category == CATEGORY_ENUM)
        return SHAPE_ENUM;
    return category == CATEGORY_STRUCT ? SHAPE_VALUE : SHAPE_REFERENCE;
}

bool type_is_abi_available(const struct resolver *r, type_id type)
{
    unsigned flags = type_get(r, type).flags;
    if (flags & (TYPE_IS_OPEN | TYPE_IS_AGGREGATE))
        return false;
    if (type <= TYPE_F64 || (flags & TYPE_IS_ABI_AVAILABLE))
        return true;
    const struct image_definition *definition = type_definition(r, type);
    return definition && (definition->flags & DEFINITION_IS_EXPOSED);
}

unsigned type_sync_modes(const struct resolver *r, type_id type)
{
    if (type < r->image->count.types)
        return r->image->types[type].sync_modes;

    /* An aggregate is synchronized leaf by leaf. */
    struct type parts = type_get(r, type);
    if (parts.kind != KIND_AGGREGATE || !parts.arguments.count)
        return 0;
    unsigned modes = ~0U;
    for (size_t i = 0; i < parts.arguments.count; i++)
        modes &= type_sync_modes(r, parts.arguments.items[i]);
    return modes;
}

bool type_has_supertype(const struct resolver *r, type_id type, type_id super)
{
    struct type_list supertypes = type_supertypes(r, type);
    for (size_t i = 0; i < supertypes.count; i++)
        if (supertypes.items[i] == super)
            return true;
    return false;
}

member_id type_array_intrinsic(const struct resolver *r, type_id type,
                               enum array_operation operation)
{
    const struct image_type *record = record_of(r, type);
    return record && record->intrinsics.count ? record->intrinsics.first + operation : NO_ID;
}
