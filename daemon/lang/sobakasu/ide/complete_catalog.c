/* complete_catalog.c: completion of .NET names: only what is exposed, and what the policy allows.
 */
#include "catalog/policy.h"
#include "lang/markup.h"
#include "lang/sobakasu/ide/completer.h"
#include "lang/sobakasu/modules/spaces.h"
#include "resolve/members.h"

enum { SHORTEST_TYPE_PREFIX = 2 }; /* typed before every type in the catalog is a candidate */

void sbk_offer_spaces(struct completer *cx, struct str dotted, enum rank rank)
{
    struct library *library = cx->module->library;
    const struct clr_space *space = sbk_clr_space(library, dotted);
    for (space = space ? space->first_child : NULL; space; space = space->next)
        if (space->is_exposed && sbk_claim(cx, space->name))
            sbk_offer_item(
                cx, (struct completion){ space->name,
                                         sbk_clr_symbol_kind(library->image, space->type), rank });
}

/* By type id. One that cannot be offered has no letters. */
static const struct sketch *type_sketches(struct library *library)
{
    const struct image *image = library->image;
    if (library->type_sketches)
        return library->type_sketches;
    library->type_sketches = arena_array(&library->arena, struct sketch, image->count.definitions);
    for (type_id id = TYPE_F64 + 1; id < image->count.definitions; id++) {
        const struct image_definition *definition = &image->definitions[id];
        if (definition->flags & DEFINITION_IS_EXPOSED)
            library->type_sketches[id] = sketch_of(image_str(image, definition->short_name));
    }
    return library->type_sketches;
}

/* `Debug` is offered, and `UnityEngine.Debug` inserted. */
void sbk_offer_full_names(struct completer *cx, const char *separator, bool keeps_plus)
{
    const struct image *image = cx->module->library->image;
    if (cx->list->typed.len < SHORTEST_TYPE_PREFIX) {
        cx->list->is_incomplete = true;
        return;
    }
    const struct sketch *sketches = type_sketches(cx->module->library);
    for (type_id id = TYPE_F64 + 1; id < image->count.definitions; id++) {
        if (!completions_may_want(cx->list, sketches[id]))
            continue;
        const struct image_definition *definition = &image->definitions[id];
        struct str name = image_str(image, definition->short_name);
        if (!(definition->flags & DEFINITION_IS_EXPOSED) || definition->generic_parameters.count ||
            !sbk_wants(cx, name))
            continue;
        string_id full = keeps_plus ? image->types[id].name : definition->source_name;
        struct str text = sbk_with_separator(cx->arena, image_str(image, full), separator);
        sbk_offer_item(cx,
                       (struct completion){ name, sbk_clr_symbol_kind(image, id), RANK_UNIMPORTED,
                                            text, image_str(image, definition->space), text });
    }
}

/* The members of one type, as an `extern` can reach them. */
struct listing {
    struct completer *cx;
    struct resolver r;
    type_id type;
    bool is_static;
};

static bool is_usable(const struct listing *l, member_id id)
{
    const struct image *image = l->r.image;
    const struct image_member *member = &image->members[id];
    bool is_method = member->kind == MEMBER_METHOD, is_static = member->flags & MEMBER_IS_STATIC;
    if ((member->flags & (MEMBER_IS_EXPOSED | MEMBER_IS_DECODED)) != MEMBER_IS_EXPOSED ||
        is_static != l->is_static || member->kind == MEMBER_CONSTRUCTOR ||
        member->kind >= MEMBER_EVENT || (is_method && l->cx->typed->role == ROLE_BOUND_MEMBER))
        return false;
    /* No source form passes an index, or fits a generic type's own members. */
    if ((!is_method && member->parameters.count > (member_is_setter(member) ? 1U : 0U)) ||
        (!is_static && image->definitions[member->owner].generic_parameters.count))
        return false;
    const struct policy *policy = l->cx->module->library->environment->policy;
    return !policy || !policy_check_member(l->r.arena, policy, image, id, l->type,
                                           member_rehosted(&l->r, id, l->type))
                           .len;
}

/* `out` parameters take no argument. */
static struct str method_snippet(const struct listing *l, const struct image_member *member,
                                 bool is_overloaded)
{
    const struct image *image = l->r.image;
    struct buf out = { .arena = l->r.arena };
    snippet_text(&out, sbk_spelled(out.arena, image_str(image, member->name)));
    if (is_overloaded) {
        buf_puts(&out, "($1)$0");
        return buf_str(&out);
    }
    size_t number = 1;
    range_foreach(i, member->generic_parameters) {
        buf_puts(&out, number == 1 ? "<" : ", ");
        snippet_placeholder(&out, number++, image_str(image, image->generic_parameters[i].name));
    }
    buf_puts(&out, number > 1 ? ">(" : "(");
    size_t first = number;
    range_foreach(i, member->parameters) {
        if (image->parameters[i].passing == PASSING_OUT)
            continue;
        buf_puts(&out, number > first ? ", " : "");
        snippet_placeholder(&out, number++, image_str(image, image->parameters[i].name));
    }
    buf_puts(&out, ")$0");
    return buf_str(&out);
}

static enum rank rank_of(const struct listing *l, const struct image_member *member)
{
    if (sbk_image_type(&l->cx->module->library->types, l->cx->expected) == member->result)
        return RANK_EXPECTED;
    return member->owner == l->type       ? RANK_NEAR
           : member->owner == TYPE_OBJECT ? RANK_IMPORTED
                                          : RANK_OWN;
}

/* `group` holds the members of one name. */
static void offer_group(struct listing *l, const member_id *group, size_t size)
{
    struct completer *cx = l->cx;
    const struct image *image = l->r.image;
    member_id id = NO_ID;
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        if (!is_usable(l, group[i]) || (count && members_collide(&l->r, id, group[i])))
            continue;
        id = count++ ? id : group[i];
    }
    if (!count)
        return;
    const struct image_member *member = &image->members[id];
    struct str name = image_str(image, member->name);
    if (!sbk_claim(cx, name))
        return;
    bool is_method = member->kind == MEMBER_METHOD;
    struct buf detail = { .arena = cx->arena }, markdown = { .arena = cx->arena };
    if (is_method || member_is_setter(member))
        member_append(&detail, &l->r, id, STYLE_SHORT);
    else
        buf_printf(&detail, "%s%s", type_text(&l->r, member->result, STYLE_SHORT).ptr,
                   count > 1 ? "" : " (read-only)");
    if (is_method)
        completion_append_overloads(&detail, count);
    struct completion item = { name, is_method ? SYMBOL_METHOD : SYMBOL_PROPERTY,
                               rank_of(l, member), buf_str(&detail) };
    if (is_method && cx->next != TOKEN_OPEN_PAREN && cx->next != TOKEN_LESS)
        item.snippet = method_snippet(l, member, count > 1);
    item.opens_call = item.snippet.len && (count > 1 || member->parameters.count);
    if (cx->list->wants_markdown) {
        sbk_append_extern(&markdown, cx->module->library, member_rehosted(&l->r, id, l->type));
        item.markdown = buf_str(&markdown);
    }
    sbk_offer_item(cx, item);
}

static void offer_constants(const struct listing *l)
{
    const struct image *image = l->r.image;
    const struct policy *policy = l->cx->module->library->environment->policy;
    range_foreach(i, image->definitions[l->type].constants) {
        struct str name = image_str(image, image->constants[i].name);
        if (!policy_check_constant(l->r.arena, policy, image, l->type, name).len &&
            sbk_claim(l->cx, name))
            sbk_offer_item(l->cx,
                           (struct completion){ name, SYMBOL_VARIANT, RANK_EXPECTED,
                                                image_str(image, image->constants[i].value) });
    }
}

void sbk_offer_clr_members(struct completer *cx, type_id type, bool is_static)
{
    const struct image *image = cx->module->library->image;
    type = sbk_image_type(&cx->module->library->types, type);
    if (type >= image->count.definitions)
        return;
    struct listing l = { cx, { .image = image, .arena = cx->arena }, type, is_static };
    if (l.is_static)
        offer_constants(&l);
    member_vec all = members_all(&l.r, l.type);
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        string_id name = image->members[all.items[first]].name;
        while (end < all.count && image->members[all.items[end]].name == name)
            end++;
        if (completions_want(cx->list, image_str(image, name)) ||
            str_starts_with(cx->list->typed, STR("`")))
            offer_group(&l, all.items + first, end - first);
    }
}

type_id sbk_exposed_type_named(const struct image *image, struct str short_name)
{
    for (type_id id = TYPE_F64 + 1; id < image->count.definitions; id++) {
        const struct image_definition *definition = &image->definitions[id];
        if (definition->flags & DEFINITION_IS_EXPOSED &&
            str_eq(image_str(image, definition->short_name), short_name))
            return id;
    }
    return NO_ID;
}
