/* udon_index.c: what a catalog has, in bulk: its namespaces, and which of some externs. */
#include "resolve/type_names.h"
#include "server/rpc/udon.h"

enum status udon_exists(struct udon_call *call)
{
    str_vec signatures;
    TRY(param_strs(call->req, call->params, "signatures", PARAM_REQUIRED, &signatures));
    jw_array(call->out, "exists");
    for (size_t i = 0; i < signatures.count; i++)
        jw_bool(call->out, NULL, image_find_extern(call->r->image, signatures.items[i]) != NO_ID);
    jw_end_array(call->out);
    return STATUS_OK;
}

/* Of "A.B.C" within "A", that is "A.B". Empty if the namespace is not inside the parent. */
static struct str child_toward(struct str parent, struct str space)
{
    struct str rest = space, name;
    if (parent.len && !(str_strip_prefix(&rest, parent) && str_strip_prefix(&rest, STR("."))))
        return STR("");
    size_t start = space.len - rest.len;
    str_cut(rest, STR("."), &name, &rest);
    return str_slice(space, 0, start + name.len);
}

static void write_sorted(struct udon_call *call, const char *key, str_vec *names)
{
    vec_sort(names, str_compare_items);
    jw_strs(call->out, key, names->items, names->count);
}

enum status udon_namespaces(struct udon_call *call)
{
    const struct image *image = call->r->image;
    struct arena *arena = call->r->arena;
    struct str parent = { 0 };
    TRY(param_str(call->req, call->params, "parent", PARAM_OPTIONAL, &parent));
    struct map seen = { 0 };
    str_vec children = { 0 }, types = { 0 };
    for (type_id type = 0; type < image->count.definitions; type++) {
        if (!(image->definitions[type].flags & DEFINITION_IS_DECLARED))
            continue;
        struct str space = image_str(image, image->definitions[type].space);
        struct str child = child_toward(parent, space);
        bool is_new = false;
        if (child.len)
            map_insert(arena, &seen, child, &is_new);
        if (is_new)
            vec_push(arena, &children, child);
        if (str_eq(space, parent))
            vec_push(arena, &types, udon_mention(call, type));
    }
    write_sorted(call, "namespaces", &children);
    write_sorted(call, "types", &types);
    return STATUS_OK;
}
