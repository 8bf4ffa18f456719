/* offer_types.c: the types and namespaces that a behaviour has a use for. */
#include "lang/udonsharp/ide/completer.h"

#include "lang/udonsharp/ide/help.h"

#define ATTRIBUTE_SUFFIX "Attribute"

/* The image's definitions, then the source's; NO_ID after the last. */
static type_id type_number(const struct us_compilation *c, size_t index)
{
    size_t listed = c->resolver.image->count.definitions;
    return index < listed                    ? (type_id)index
           : index - listed < c->types.count ? c->types.items[index - listed]->id
                                             : NO_ID;
}

/* NULL for a type of which Udon has nothing. */
static const struct image_definition *useful(const struct us_completer *completer, type_id type)
{
    const struct resolver *r = &completer->site.c->resolver;
    const struct image_definition *definition = type_definition(r, type);
    if (!definition || (definition->flags & DEFINITION_IS_OBSOLETE_ERROR))
        return NULL;
    struct str name = name_text(r, definition->short_name);
    struct str space = name_text(r, definition->space);
    bool is_attribute = str_ends_with(name, STR(ATTRIBUTE_SUFFIX));
    if (completer->wants_attributes || is_attribute)
        return completer->wants_attributes && is_attribute ? definition : NULL;
    const struct us_type *own = us_type_of(completer->site.c, type);
    bool is_udons = own ? !own->is_external
                        : (definition->flags & DEFINITION_IS_EXPOSED) || definition->mentions ||
                              str_is(space, "UdonSharp") ||
                              str_starts_with(space, STR("VRC.SDK3.Video"));
    return is_udons ? definition : NULL;
}

static void offer_type(struct us_completer *completer, type_id type, struct completion item)
{
    static const enum symbol_kind kinds[] = { SYMBOL_CLASS, SYMBOL_CLASS, SYMBOL_STRUCT,
                                              SYMBOL_ENUM };
    struct us_compilation *c = completer->site.c;
    item.kind = kinds[type_definition(&c->resolver, type)->category];
    item.detail = type_text(&c->resolver, type, STYLE_FULL);
    if (completer->list->wants_markdown) {
        struct buf markdown = { .arena = completer->list->arena };
        us_help_on_type(&markdown, c, type);
        item.markdown = buf_str(&markdown);
    }
    us_offer(completer, item);
}

static struct str label_of(const struct us_completer *completer, struct str name)
{
    if (completer->wants_attributes)
        str_strip_suffix(&name, STR(ATTRIBUTE_SUFFIX));
    return name;
}

void us_offer_types(struct us_completer *completer)
{
    struct us_compilation *c = completer->site.c;
    const struct resolver *r = &c->resolver;
    type_id type;
    for (size_t i = 0; (type = type_number(c, i)) != NO_ID; i++) {
        const struct image_definition *definition = useful(completer, type);
        struct str name = definition ? name_text(r, definition->short_name) : STR("");
        if (!definition || !us_wants(completer, label_of(completer, name)))
            continue;
        struct completion item = { label_of(completer, name), .rank = US_RANK_TYPE };
        struct str space = name_text(r, definition->space);
        size_t arity = definition->generic_parameters.count;
        struct us_found found = us_find_name(&completer->site, name, arity);
        if (found.meaning == US_MEANS_MISSING && completer->list->typed.len &&
            cs_type_in_namespace(r, space, name, arity) == type) {
            item.rank = US_RANK_FAR;
            item.origin = space;
            item.extra = us_using_edit(r->arena, us_tree_of(completer->file), space);
        } else if (found.meaning != US_MEANS_TYPE || found.type != type) {
            continue;
        }
        offer_type(completer, type, item);
    }
    completer->list->is_incomplete |= !completer->list->typed.len;
    us_offer_namespaces(completer, STR(""));
}

void us_offer_namespaces(struct us_completer *completer, struct str outer)
{
    const struct us_compilation *c = completer->site.c;
    type_id type;
    for (size_t i = 0; (type = type_number(c, i)) != NO_ID; i++) {
        const struct image_definition *definition = useful(completer, type);
        struct str rest, space = definition ? name_text(&c->resolver, definition->space) : STR("");
        if (outer.len && !(str_strip_prefix(&space, outer) && str_strip_prefix(&space, STR("."))))
            continue;
        str_cut(space, STR("."), &space, &rest);
        if (space.len && us_wants(completer, space))
            us_offer(completer, (struct completion){ space, SYMBOL_MODULE, US_RANK_FAR });
    }
}

void us_offer_within(struct us_completer *completer, const struct us_found *outer)
{
    if (outer->meaning != US_MEANS_NAMESPACE && outer->meaning != US_MEANS_TYPE)
        return;
    const struct us_compilation *c = completer->site.c;
    type_id type;
    for (size_t i = 0; (type = type_number(c, i)) != NO_ID; i++) {
        const struct image_definition *definition = useful(completer, type);
        struct str name = definition ? name_text(&c->resolver, definition->short_name) : STR("");
        if (!definition || !us_wants(completer, label_of(completer, name)))
            continue;
        struct us_found found =
            us_find_within(&completer->site, outer, name, definition->generic_parameters.count);
        if (found.meaning == US_MEANS_TYPE && found.type == type)
            offer_type(completer, type,
                       (struct completion){ label_of(completer, name), .rank = US_RANK_TYPE });
    }
    if (outer->meaning == US_MEANS_NAMESPACE)
        us_offer_namespaces(completer, outer->space);
}
