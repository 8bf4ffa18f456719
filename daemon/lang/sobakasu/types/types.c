/* types.c: interning, substitution, conversions, and the way to and from a resolver. */
#include "lang/sobakasu/types/types.h"

#include "resolve/sobakasu/rules.h"
#include "resolve/type_names.h"

enum { KEY_BYTES = 256 }; /* a longer key is built in the arena */

static struct sbk_type image_type(const struct image *image, type_id id)
{
    const struct image_type *record = &image->types[id];
    struct sbk_type type = { SBK_CLR, .definition = id };
    if (record->kind == KIND_ARRAY) {
        type.kind = SBK_ARRAY;
        type.parts = (struct type_list){ &record->element, 1 };
    } else if (record->kind == KIND_GENERIC) {
        type.definition = record->element;
        type.parts = type_list_of(image, record->arguments);
    } else if (record->kind != KIND_NAMED) {
        type.kind = SBK_VAGUE;
    }
    if (type.kind == SBK_CLR)
        type.name = image_str(image, image->definitions[type.definition].source_name);
    return type;
}

struct sbk_type sbk_type(const struct sbk_types *types, type_id id)
{
    if (id < types->image->count.types)
        return image_type(types->image, id);
    if (id < SBK_NEVER_TYPE)
        return types->extras.items[id - types->image->count.types];
    return (struct sbk_type){ id == SBK_NEVER_TYPE ? SBK_NEVER : SBK_VAGUE, .definition = id };
}

/* A type without parts has NO_ID for its definition until it has an id, unless it is bound. */
static type_id intern(struct sbk_types *types, struct sbk_type type)
{
    const uint64_t head[] = { type.kind | type.is_of_function << 8 | (uint64_t)type.number << 32,
                              (uintptr_t)type.home, type.definition };
    struct str parts = { (const char *)type.parts.items, type.parts.count * sizeof(type_id) };
    struct str tail = type.parts.count ? parts : type.name;
    char small[KEY_BYTES];
    size_t len = sizeof head + tail.len;
    char *key = len <= sizeof small ? small : arena_alloc(types->arena, len);
    memcpy(key, head, sizeof head);
    memcpy(key + sizeof head, tail.len ? tail.ptr : "", tail.len);
    const struct map_entry *known = map_find(&types->ids, (struct str){ key, len });
    if (known)
        return (type_id)known->number;

    type_id id = (type_id)(types->image->count.types + types->extras.count);
    key = arena_copy(types->arena, key, len);
    map_insert(types->arena, &types->ids, (struct str){ key, len }, NULL)->number = id;
    if (type.parts.count)
        type.parts.items = (const type_id *)(key + sizeof head);
    else
        type.name.ptr = key + sizeof head;
    type.definition = type.definition == NO_ID ? id : type.definition;
    vec_push(types->arena, &types->extras, type);
    return id;
}

static type_id intern_with_parts(struct sbk_types *types, struct sbk_type type)
{
    size_t size = type.parts.count;
    type_id vague = 0;
    for (size_t i = 0; i < type.parts.count; i++) {
        struct sbk_type part = sbk_type(types, type.parts.items[i]);
        size += part.size;
        type.is_open |= part.is_open;
        vague = sbk_is_vague(type.parts.items[i]) ? MAX(vague, type.parts.items[i]) : vague;
    }
    if (vague || size > SBK_TYPE_SIZE_LIMIT)
        return vague == SBK_UNKNOWN_TYPE ? vague : SBK_ERROR_TYPE;
    type.size = (uint32_t)size;
    return intern(types, type);
}

type_id sbk_array_of(struct sbk_types *types, type_id element)
{
    if (element < types->image->count.types && types->image->types[element].array != NO_ID)
        return types->image->types[element].array;
    return intern_with_parts(
        types, (struct sbk_type){ SBK_ARRAY, .definition = NO_ID, .parts = { &element, 1 } });
}

type_id sbk_tuple_of(struct sbk_types *types, struct type_list items)
{
    if (!items.count)
        return TYPE_VOID;
    return intern_with_parts(types,
                             (struct sbk_type){ SBK_TUPLE, .definition = NO_ID, .parts = items });
}

static type_id find_image_generic(const struct image *image, type_id definition,
                                  struct type_list arguments)
{
    struct range known = IMAGE_LOOKUP(image, generics_by_name, image->types[definition].name);
    range_foreach(i, known) {
        type_id id = image->generics_by_name[i].value;
        struct type_list its = type_list_of(image, image->types[id].arguments);
        if (its.count == arguments.count &&
            memcmp(its.items, arguments.items, its.count * sizeof(type_id)) == 0)
            return id;
    }
    return NO_ID;
}

type_id sbk_applied(struct sbk_types *types, type_id definition, struct type_list arguments)
{
    struct sbk_type type = sbk_type(types, definition);
    if (!arguments.count || type.kind == SBK_VAGUE)
        return definition;
    type_id id =
        type.kind == SBK_CLR ? find_image_generic(types->image, definition, arguments) : NO_ID;
    type.parts = arguments;
    return id != NO_ID ? id : intern_with_parts(types, type);
}

type_id sbk_absent_type(struct sbk_types *types, struct str dotted)
{
    return intern(types, (struct sbk_type){ SBK_ABSENT, .definition = NO_ID, .name = dotted });
}

type_id sbk_source_type(struct sbk_types *types, const struct module *home, struct str name)
{
    return intern(types,
                  (struct sbk_type){ SBK_SOURCE, .definition = NO_ID, .name = name, .home = home });
}

type_id sbk_bound_type(struct sbk_types *types, const struct module *home, struct str name,
                       type_id clr_type)
{
    return intern(
        types, (struct sbk_type){ SBK_BOUND, .definition = clr_type, .name = name, .home = home });
}

type_id sbk_type_parameter(struct sbk_types *types, struct str name, uint32_t number,
                           bool is_of_function)
{
    return intern(types, (struct sbk_type){ SBK_PARAMETER, true, is_of_function, .number = number,
                                            .definition = NO_ID, .name = name });
}

/* A type of the same kind and definition, with other parts. */
static type_id with_parts(struct sbk_types *types, struct sbk_type type, struct type_list parts)
{
    if (type.kind == SBK_ARRAY)
        return sbk_array_of(types, parts.items[0]);
    return type.kind == SBK_TUPLE ? sbk_tuple_of(types, parts)
                                  : sbk_applied(types, type.definition, parts);
}

type_id sbk_substitute(struct sbk_types *types, type_id id, struct type_list of_type,
                       struct type_list of_function)
{
    if (id < types->image->count.types || (!of_type.count && !of_function.count))
        return id;
    struct sbk_type type = sbk_type(types, id);
    if (!type.is_open)
        return id;
    if (type.kind == SBK_PARAMETER) {
        struct type_list given = type.is_of_function ? of_function : of_type;
        return type.number < given.count && given.items[type.number] != NO_ID
                   ? given.items[type.number]
                   : id;
    }
    type_id few[4] = { 0 };
    struct arena scratch = { 0 };
    size_t count = type.parts.count;
    type_id *parts = count <= COUNT_OF(few) ? few : arena_array(&scratch, type_id, count);
    for (size_t i = 0; i < count; i++)
        parts[i] = sbk_substitute(types, type.parts.items[i], of_type, of_function);
    id = with_parts(types, type, (struct type_list){ parts, count });
    arena_free(&scratch);
    return id;
}

type_id sbk_element_of(const struct sbk_types *types, type_id id)
{
    if (id < types->image->count.definitions)
        return NO_ID;
    struct sbk_type type = sbk_type(types, id);
    return type.kind == SBK_ARRAY ? type.parts.items[0] : NO_ID;
}

bool sbk_is_aggregate(const struct sbk_types *types, type_id id)
{
    for (type_id element; (element = sbk_element_of(types, id)) != NO_ID;)
        id = element;
    enum sbk_kind kind = sbk_kind_of(types, id);
    return id == TYPE_VOID || kind == SBK_SOURCE || kind == SBK_TUPLE;
}

enum sbk_conversion sbk_conversion(const struct sbk_types *types, type_id from, type_id to)
{
    if (from == to || from >= SBK_NEVER_TYPE || sbk_is_vague(to))
        return SBK_IDENTICAL;
    if (sobakasu_widens(from, to))
        return SBK_WIDENS;
    if (to != TYPE_OBJECT || from == TYPE_VOID)
        return SBK_DOES_NOT_FIT;
    enum sbk_kind kind = sbk_kind_of(types, from);
    return kind == SBK_SOURCE || kind >= SBK_ARRAY ? SBK_DOES_NOT_FIT : SBK_BOXES;
}

type_id sbk_image_type(const struct sbk_types *types, type_id id)
{
    if (id < types->image->count.types)
        return id;
    struct sbk_type type = sbk_type(types, id);
    if (type.kind == SBK_BOUND)
        return sbk_image_type(types, type.definition);
    type_id element = type.kind == SBK_ARRAY ? sbk_image_type(types, type.parts.items[0]) : NO_ID;
    return element == NO_ID ? NO_ID : types->image->types[element].array;
}

type_id sbk_type_to_resolver(const struct sbk_types *types, struct resolver *r, type_id id)
{
    if (id < types->image->count.types)
        return id;
    struct sbk_type type = sbk_type(types, id);
    if (type.kind == SBK_NEVER)
        return type_special(r, KIND_NEVER);
    if (type.kind == SBK_BOUND)
        return sbk_type_to_resolver(types, r, type.definition);
    if (type.kind == SBK_SOURCE)
        return type_source_aggregate(r, type.name);
    if (type.kind == SBK_PARAMETER && type.is_of_function)
        return type_caller_parameter(r, type.name, true);

    type_id error = type_special(r, KIND_ERROR);
    if (!type.parts.count || type.kind == SBK_ABSENT)
        return error;
    type_id *parts = arena_array(r->arena, type_id, type.parts.count);
    for (size_t i = 0; i < type.parts.count; i++)
        if ((parts[i] = sbk_type_to_resolver(types, r, type.parts.items[i])) == error)
            return error;
    struct type_list list = { parts, type.parts.count };
    if (type.kind == SBK_CLR)
        return type_generic(r, type.definition, list);
    return type.kind == SBK_ARRAY ? type_array(r, parts[0]) : type_tuple(r, list);
}

type_id sbk_type_from_resolver(struct sbk_types *types, const struct resolver *r, type_id id,
                               struct type_list forwarded)
{
    if (id < r->image->count.definitions)
        return id;
    struct type type = type_get(r, id);
    if (type.kind == KIND_ARRAY)
        return sbk_array_of(types, sbk_type_from_resolver(types, r, type.element, forwarded));
    for (size_t i = 0; type.kind == KIND_CALLER_PARAMETER && i < forwarded.count; i++)
        if (str_eq(sbk_type(types, forwarded.items[i]).name, type.name))
            return forwarded.items[i];
    if (!type.arguments.count)
        return SBK_UNKNOWN_TYPE;
    type_id *parts = arena_array(r->arena, type_id, type.arguments.count);
    for (size_t i = 0; i < type.arguments.count; i++)
        parts[i] = sbk_type_from_resolver(types, r, type.arguments.items[i], forwarded);
    struct type_list list = { parts, type.arguments.count };
    return type.kind == KIND_GENERIC ? sbk_applied(types, type.element, list)
                                     : sbk_tuple_of(types, list);
}

struct str sbk_short_name(const struct sbk_types *types, type_id id)
{
    if (id <= TYPE_F64)
        return str_from(type_alias(id));
    struct sbk_type type = sbk_type(types, id);
    bool is_dotted = type.kind == SBK_CLR || type.kind == SBK_ABSENT;
    size_t dot = is_dotted ? str_find_last(type.name, '.') : STR_NOT_FOUND;
    return dot == STR_NOT_FOUND ? type.name : str_skip(type.name, dot + 1);
}
