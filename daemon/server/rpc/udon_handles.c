/* udon_handles.c: integers that stand for a catalog's types, and spare a compiler their names.
 *
 * A handle is a type's id in the catalog's own image, moved to a range that the catalog's id picks
 * among sixteen million. So another catalog's handle lies outside it, and any daemon of this
 * version that has the same catalog reads the same handles.
 */
#include "resolve/type_names.h"
#include "server/rpc/udon.h"

enum { RANGE_BITS = 24 };

uint64_t udon_first_handle(const struct image *catalog)
{
    uint64_t hash = str_hash((struct str){ catalog->id, CATALOG_ID_SIZE - 1 }) + IMAGE_VERSION;
    return (hash % (1 << RANGE_BITS) + 1) * catalog->count.types;
}

/* The same type in another image; NO_ID if no name leads there. A type's parts nest only so deep.
 */
static type_id carry_over(const struct resolver *from, type_id id, struct resolver *to)
{
    if (id < WELL_KNOWN_TYPE_COUNT)
        return id;
    struct type type = type_get(from, id);
    if (type.kind == KIND_NAMED)
        return type_by_runtime_name(to, type.name);
    type_id element = type.element == NO_ID ? NO_ID : carry_over(from, type.element, to);
    if (element == NO_ID)
        return NO_ID;
    if (type.kind == KIND_ARRAY)
        return type_array(to, element);
    type_id *arguments = arena_array(to->arena, type_id, type.arguments.count);
    for (size_t i = 0; i < type.arguments.count; i++)
        if ((arguments[i] = carry_over(from, type.arguments.items[i], to)) == NO_ID)
            return NO_ID;
    return type_generic(to, element, (struct type_list){ arguments, type.arguments.count });
}

static bool can_have_handle(const struct image *catalog, type_id id)
{
    for (; id < catalog->count.types; id = catalog->types[id].element) {
        const struct image_type *type = &catalog->types[id];
        if (type->kind != KIND_ARRAY)
            return type->kind == KIND_NAMED ||
                   (type->kind == KIND_GENERIC && !(type->flags & TYPE_IS_OPEN));
    }
    return false;
}

uint64_t udon_handle_of(struct udon_call *call, type_id type)
{
    const struct image *catalog = call->req->image;
    if (call->r->image != catalog)
        type = carry_over(call->r, type, &call->handles);
    return can_have_handle(catalog, type) ? call->first_handle + type : NO_HANDLE;
}

enum status udon_read_handle(struct udon_call *call, const json_t *handle, type_id *type)
{
    const struct image *catalog = call->req->image;
    uint64_t id = (uint64_t)json_integer_value(handle) - call->first_handle;
    *type =
        id < catalog->count.types && can_have_handle(catalog, (type_id)id) ? (type_id)id : NO_ID;
    if (*type != NO_ID && call->r->image != catalog)
        *type = carry_over(&call->handles, *type, call->r);
    if (*type != NO_ID)
        return STATUS_OK;
    return error_set(&call->req->error, STATUS_INVALID,
                     "%lld is no handle of the catalog %s; ask udon/type again",
                     (long long)json_integer_value(handle), catalog->id);
}
