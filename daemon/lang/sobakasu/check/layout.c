/* layout.c: the leaves in which Udon stores a type.
 *
 * A struct, an enum or a tuple is one variable for each part that is none of these; an enum also
 * has its i32 tag. An array of them is one array for each leaf.
 */
#include "lang/sobakasu/check/checker.h"

enum { LAYOUT_LIMIT = 100000 }; /* generic types can multiply; this many are followed in one file */

static const struct layout no_leaves = {
    0, NO_ID, NO_ID, NO_ID, { NO_ID, NO_ID, NO_ID }, { NO_ID, NO_ID, NO_ID }
};

/* What the catalog cannot judge is given the benefit of the doubt. */
static bool can_judge(const struct checker *c, type_id id)
{
    for (type_id element; (element = sbk_element_of(c->types, id)) != NO_ID;)
        id = element;
    struct sbk_type type = sbk_type(c->types, id);
    return !c->library->image->is_partial && !type.is_open &&
           sbk_kind_of(c->types, type.definition) == SBK_CLR;
}

static bool has_array(const struct image *image, type_id array)
{
    return array != NO_ID && image->types[array].intrinsics.count;
}

static struct layout leaf_layout(const struct checker *c, type_id type)
{
    struct layout layout = no_leaves;
    layout.leaf_count = 1;
    layout.has_never = type == SBK_NEVER_TYPE || sbk_element_of(c->types, type) == SBK_NEVER_TYPE;
    if (!can_judge(c, type))
        return layout;
    const struct image *image = c->library->image;
    type_id own = sbk_image_type(c->types, type);
    type_id array = own == NO_ID ? NO_ID : image->types[own].array;
    if (sbk_element_of(c->types, type) != NO_ID && !has_array(image, own))
        layout.missing_array = type;
    if (!has_array(image, array))
        layout.arrayless = type;
    for (unsigned mode = 0; mode < SYNC_MODE_COUNT; mode++) {
        if (own == NO_ID || !(image->types[own].sync_modes >> mode & 1))
            layout.unsynced[mode] = type;
        if (array == NO_ID || !(image->types[array].sync_modes >> mode & 1))
            layout.unsynced_in_array[mode] = type;
    }
    return layout;
}

static void keep_first(type_id *first, type_id other)
{
    *first = *first == NO_ID ? other : *first;
}

static void add_part(struct checker *c, struct layout *whole, type_id type)
{
    if (whole->is_too_deep)
        return;
    struct layout part = sbk_layout(c, type);
    whole->leaf_count = (uint32_t)MIN((uint64_t)whole->leaf_count + part.leaf_count, UINT32_MAX);
    whole->is_too_deep = part.is_too_deep;
    whole->has_never |= part.has_never;
    keep_first(&whole->missing_array, part.missing_array);
    keep_first(&whole->arrayless, part.arrayless);
    keep_first(&whole->cycle, part.cycle);
    for (unsigned mode = 0; mode < SYNC_MODE_COUNT; mode++) {
        keep_first(&whole->unsynced[mode], part.unsynced[mode]);
        keep_first(&whole->unsynced_in_array[mode], part.unsynced_in_array[mode]);
    }
}

static void add_members(struct checker *c, struct layout *layout, const struct decl *first,
                        type_id whole)
{
    decl_foreach(member, first) {
        if (member->kind == DECL_VARIANT) {
            add_members(c, layout, member->parameters, whole);
            add_members(c, layout, member->members, whole);
            continue;
        }
        type_id type = sbk_member_type(member, whole);
        layout->is_too_deep |= type == SBK_ERROR_TYPE && sbk_type_of(member) != SBK_ERROR_TYPE;
        add_part(c, layout, type);
    }
}

static struct layout array_layout(struct checker *c, type_id array, type_id element)
{
    struct layout layout = sbk_layout(c, element);
    if (layout.arrayless != NO_ID)
        keep_first(&layout.missing_array, sbk_array_of(c->types, layout.arrayless));
    for (unsigned mode = 0; mode < SYNC_MODE_COUNT; mode++) {
        type_id leaf = layout.unsynced_in_array[mode];
        layout.unsynced[mode] = leaf == NO_ID ? NO_ID : sbk_array_of(c->types, leaf);
        layout.unsynced_in_array[mode] = layout.leaf_count ? array : NO_ID;
    }
    layout.arrayless = layout.leaf_count && !c->library->image->is_partial ? array : NO_ID;
    return layout;
}

static struct layout aggregate_layout(struct checker *c, type_id id)
{
    struct sbk_type type = sbk_type(c->types, id);
    if (type.kind == SBK_ARRAY)
        return array_layout(c, id, type.parts.items[0]);
    struct layout layout = no_leaves;
    for (size_t i = 0; type.kind == SBK_TUPLE && i < type.parts.count; i++)
        add_part(c, &layout, type.parts.items[i]);
    const struct decl *decl = type.kind == SBK_SOURCE ? sbk_type_declaration(c->viewer, id) : NULL;
    if (decl && decl->kind == DECL_ENUM)
        add_part(c, &layout, TYPE_I32);
    if (decl)
        add_members(c, &layout, decl->members, id);
    return layout;
}

struct layout sbk_layout(struct checker *c, type_id type)
{
    if (!sbk_is_aggregate(c->types, type))
        return leaf_layout(c, type);
    struct arena *arena = c->viewer->arena;
    struct map *layouts = &sbk_module_facts(c->viewer)->layouts;
    struct layout *kept = map_get(layouts, key_of(&type, sizeof type));
    struct layout layout = no_leaves;
    if (kept && !kept->is_busy)
        return *kept;
    layout.cycle = kept ? type : NO_ID;
    layout.is_too_deep =
        !kept && (c->library->depth >= SBK_DEPTH_LIMIT || layouts->entries.count >= LAYOUT_LIMIT);
    if (kept || layout.is_too_deep)
        return layout;

    kept = arena_new(arena, struct layout);
    kept->is_busy = true;
    map_put(arena, layouts, kept_key(arena, &type, sizeof type), kept);
    c->library->depth += SBK_DECLARATION_DEPTH;
    *kept = aggregate_layout(c, type);
    c->library->depth -= SBK_DECLARATION_DEPTH;
    return *kept;
}

/* Whether the fault lies in a declaration, where it is reported. */
static bool is_declared_fault(struct checker *c, type_id id)
{
    struct sbk_type type = sbk_type(c->types, id);
    if (type.kind == SBK_SOURCE && !type.parts.count)
        return sbk_layout(c, id).missing_array != NO_ID;
    for (size_t i = 0; i < type.parts.count; i++)
        if (is_declared_fault(c, type.parts.items[i]))
            return true;
    return false;
}

type_id sbk_check_storable(struct checker *c, type_id id, struct span span)
{
    if (!c->diagnostics || id < c->library->image->count.definitions)
        return id;
    struct sbk_type type = sbk_type(c->types, id);
    if (!type.parts.count || type.is_open)
        return id;
    struct layout layout = sbk_layout(c, id);
    if (layout.has_never && type.kind != SBK_TUPLE) {
        sbk_report(c, span,
                   type.kind != SBK_ARRAY           ? CODE_PART_UNSUPPORTED
                   : sbk_is_aggregate(c->types, id) ? CODE_PART_ARRAY
                                                    : CODE_NO_ARRAY_TYPE,
                   "%s cannot be stored, since a part of this value never finishes; give it a type",
                   sbk_show(c, id));
        return SBK_ERROR_TYPE;
    }
    type_id missing = layout.missing_array;
    if (missing == NO_ID || layout.cycle != NO_ID || is_declared_fault(c, id))
        return id;
    if (missing == id)
        sbk_once(c,
                 sbk_report(c, span, CODE_NO_ARRAY_TYPE, "Udon has no array of %s; %s",
                            sbk_show(c, type.parts.items[0]),
                            sbk_element_of(c->types, type.parts.items[0]) == NO_ID
                                ? "use '[object]', or an array of numbers"
                                : "use one flat array, and work out the index"),
                 NULL);
    else
        sbk_once(c,
                 sbk_report(c, span,
                            type.kind == SBK_ARRAY ? CODE_PART_ARRAY : CODE_PART_UNSUPPORTED,
                            "%s is stored part by part, which needs %s, and Udon has no such "
                            "array; change the type of that part",
                            sbk_show(c, id), sbk_show(c, missing)),
                 NULL);
    return SBK_ERROR_TYPE;
}
