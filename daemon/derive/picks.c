/* picks.c: a name is tried as a type first, and then as a type and its member. */
#include "derive/picks.h"

#include "catalog/model.h"
#include "resolve/members.h"

static void add_rows(struct resolver *r, const struct image_entry *index, struct range rows,
                     type_vec *types)
{
    range_foreach(i, rows)
        if (type_definition(r, index[i].value))
            vec_push(r->arena, types, index[i].value);
}

static type_vec types_named(struct resolver *r, struct str name)
{
    const struct image *image = r->image;
    type_vec types = { 0 };
    type_id exact = type_by_alias(name);
    if (exact == NO_ID)
        exact = type_by_runtime_name(r, name);
    if (exact != NO_ID && type_definition(r, exact)) {
        vec_push(r->arena, &types, exact);
        return types;
    }
    struct buf dotted = { .arena = r->arena };
    put_source_name(&dotted, name);
    string_id key = image_find_string(image, buf_str(&dotted));
    add_rows(r, image->types_by_name, IMAGE_LOOKUP(image, types_by_name, key), &types);
    if (!types.count)
        add_rows(r, image->types_by_short_name, IMAGE_LOOKUP(image, types_by_short_name, key),
                 &types);
    return types;
}

static enum status refuse_type(struct resolver *r, struct str name, type_vec choices,
                               struct error *err)
{
    struct buf list = { .arena = r->arena };
    for (size_t i = 0; i < choices.count; i++)
        buf_printf(&list, "%s%s", i ? ", " : "", type_get(r, choices.items[i]).name.ptr);
    if (choices.count)
        return error_set(err, STATUS_INVALID, "'%.*s' is ambiguous: %s", STR_ARG(name),
                         buf_str(&list).ptr);
    struct nearest nearest = type_nearest_names(r, name);
    if (nearest.count)
        buf_printf(&list, "; did you mean %.*s?", STR_ARG(nearest.names[0]));
    return error_set(err, STATUS_INVALID, "the catalog has no type '%.*s'%s", STR_ARG(name),
                     buf_str(&list).ptr);
}

static enum status find_pick(struct resolver *r, struct str name, struct pick *pick,
                             struct error *err)
{
    struct str member = { 0 };
    type_vec types = types_named(r, name);
    size_t dot = str_find_last(name, '.');
    if (!types.count && dot != STR_NOT_FOUND && dot + 1 < name.len) {
        member = str_skip(name, dot + 1);
        types = types_named(r, str_slice(name, 0, dot));
    }
    if (types.count != 1)
        return refuse_type(r, name, types, err);
    *pick =
        (struct pick){ types.items[0], member.len ? image_find_string(r->image, member) : NO_ID };
    if (member.len && !members_named(r, pick->type, member).count)
        return error_set(err, STATUS_INVALID, "%s has no member '%.*s'",
                         type_get(r, pick->type).name.ptr, STR_ARG(member));
    return STATUS_OK;
}

enum status picks_find(struct resolver *r, str_vec names, pick_vec *picks, struct error *err)
{
    for (type_id id = 0; !names.count && id < r->image->count.definitions; id++)
        if (type_definition(r, id))
            vec_push(r->arena, picks, { id, NO_ID });
    for (size_t i = 0; i < names.count; i++) {
        struct pick pick;
        TRY(find_pick(r, with_dots(r->arena, names.items[i]), &pick, err));
        vec_push(r->arena, picks, pick);
    }
    return STATUS_OK;
}
