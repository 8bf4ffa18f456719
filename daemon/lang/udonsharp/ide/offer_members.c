/* offer_members.c: the members of a type that Udon has, and the methods that a class may add. */
#include "lang/udonsharp/ide/completer.h"

#include "lang/markup.h"
#include "lang/udonsharp/ide/help.h"
#include "lang/udonsharp/ide/usable.h"

static enum symbol_kind kind_of(const struct resolver *r, const struct image_member *member)
{
    if (member->kind == MEMBER_METHOD)
        return SYMBOL_METHOD;
    if (member->flags & MEMBER_IS_CONSTANT)
        return cs_enum_underlying(r, member->owner) != NO_ID ? SYMBOL_VARIANT : SYMBOL_CONSTANT;
    return member->kind == MEMBER_FIELD_GETTER ? SYMBOL_FIELD : SYMBOL_PROPERTY;
}

static bool is_followed_by_arguments(const struct completions *list)
{
    return ascii_is_one_of(list->text.ptr[list->word.end], "(<");
}

static void offer_member(struct us_completer *completer, type_id type, enum staticness staticness,
                         member_id id)
{
    struct us_compilation *c = completer->site.c;
    struct resolver *r = &c->resolver;
    const struct image_member *member = member_get(r, id);
    struct str name = member_name(r, id);
    if ((member->kind != MEMBER_METHOD &&
         (!member_is_getter(member) || member->parameters.count)) ||
        !us_wants(completer, name) || !us_is_usable(&completer->site, type, staticness, id))
        return;

    bool is_remote = member->owner == TYPE_OBJECT || (member->flags & MEMBER_IS_OBSOLETE);
    struct completion item = {
        name,
        kind_of(r, member),
        is_remote                                      ? US_RANK_FAR
        : member->owner == type_definition_id(r, type) ? US_RANK_OWN
                                                       : US_RANK_INHERITED,
        us_member_line(r, id),
    };
    if (completer->list->wants_markdown) {
        struct buf markdown = { .arena = r->arena };
        us_document_member(&markdown, c, id);
        item.markdown = buf_str(&markdown);
    }
    if (member->kind == MEMBER_METHOD && !is_followed_by_arguments(completer->list)) {
        bool needs_type = member->generic_parameters.count && !member->parameters.count;
        item.snippet = arena_concat(r->arena, name, needs_type ? STR("<$1>($0)") : STR("($0)"));
        item.opens_call = !needs_type;
    }
    us_offer(completer, item);
}

static void offer_constants(struct us_completer *completer, type_id type)
{
    const struct resolver *r = &completer->site.c->resolver;
    const struct image_definition *definition = type_definition(r, type);
    range_foreach(i, definition ? definition->constants : (struct range){ 0 }) {
        const struct image_constant *constant = &r->image->constants[i];
        struct str name = image_str(r->image, constant->name);
        if (us_wants(completer, name))
            us_offer(completer, (struct completion){ name, SYMBOL_VARIANT, US_RANK_LOCAL,
                                                     image_str(r->image, constant->value) });
    }
}

static void offer_each(struct us_completer *completer, type_id type, enum staticness staticness,
                       member_vec members)
{
    for (size_t i = 0; i < members.count; i++)
        offer_member(completer, type, staticness, members.items[i]);
}

static void offer_extensions(struct us_completer *completer, type_id type)
{
    const struct resolver *r = &completer->site.c->resolver;
    for (uint32_t i = 0; i < r->image->count.extensions; i++) {
        member_id id = r->image->extensions[i].value;
        if (r->image->members[id].flags & MEMBER_IS_EXPOSED)
            offer_member(completer, type, INSTANCE_ONLY, id);
    }
    for (size_t i = 0; r->declarations && i < r->declarations->members.count; i++) {
        if (r->declarations->members.items[i].record.flags & MEMBER_IS_EXTENSION)
            offer_member(completer, type, INSTANCE_ONLY, r->image->count.members + (member_id)i);
    }
}

void us_offer_members(struct us_completer *completer, type_id type, enum staticness staticness)
{
    struct resolver *r = &completer->site.c->resolver;
    if (cs_fits_anything(r, type) || type == TYPE_VOID)
        return;
    if (staticness == STATIC_ONLY)
        offer_constants(completer, type);
    bool is_array = cs_array_element(r, type) != NO_ID;
    offer_each(completer, type, staticness,
               members_unsorted(r, is_array ? TYPE_SYSTEM_ARRAY : type));
    if (staticness == INSTANCE_ONLY)
        offer_extensions(completer, type);
}

/* A type as this file can write it. */
static struct str spell(const struct us_completer *completer, type_id type)
{
    struct resolver *r = &completer->site.c->resolver;
    type_id element = cs_innermost_element(r, type);
    struct us_found found = us_find_name(&completer->site, type_text(r, element, STYLE_CSHARP), 0);
    bool is_visible =
        element <= TYPE_DECIMAL || (found.meaning == US_MEANS_TYPE && found.type == element);
    return type_text(r, type, is_visible ? STYLE_CSHARP : STYLE_FULL);
}

struct method_stub {
    struct str name, parameters, markdown;
    const char *access;
    type_id result;
    bool is_override;
};

/* Adds what is missing of `access override result name(parameters) { }`. */
static void offer_stub(struct us_completer *completer, const struct method_stub *stub,
                       uint32_t modifiers, bool has_type)
{
    struct completions *list = completer->list;
    bool lacks_override = stub->is_override && !(modifiers & US_OVERRIDE);
    if ((has_type && lacks_override) || (!stub->is_override && (modifiers & US_OVERRIDE)))
        return;

    struct buf head = { .arena = list->arena }, snippet = { .arena = list->arena };
    if (stub->is_override && !has_type && !(modifiers & (US_PUBLIC | US_PROTECTED)))
        buf_printf(&head, "%s ", stub->access);
    if (lacks_override)
        buf_puts(&head, "override ");
    if (!has_type)
        buf_printf(&head, "%.*s ", STR_ARG(spell(completer, stub->result)));
    buf_printf(&head, "%.*s(%.*s)", STR_ARG(stub->name), STR_ARG(stub->parameters));
    snippet_text(&snippet, buf_str(&head));
    buf_puts(&snippet, "\n{\n\t$0\n}");
    us_offer(completer, (struct completion){ stub->name, SYMBOL_EVENT, US_RANK_OWN, buf_str(&head),
                                             .text = buf_str(&head), .snippet = buf_str(&snippet),
                                             .markdown = stub->markdown });
}

static bool is_missing(const struct us_completer *completer, struct str name)
{
    const struct us_member *own = us_own_member(completer->site.part->type, name);
    return (!own || span_touches(own->decl->name.span, completer->list->cursor)) &&
           us_wants(completer, name);
}

static void offer_virtual(struct us_completer *completer, const struct us_member *member,
                          uint32_t modifiers, bool has_type)
{
    const struct us_decl *decl = member->decl, *last = decl->parameters;
    if (decl->kind != US_DECL_METHOD || !(decl->modifiers & (US_VIRTUAL | US_ABSTRACT)) ||
        !is_missing(completer, decl->name.text))
        return;
    while (last && last->next)
        last = last->next;
    struct span written =
        last ? (struct span){ decl->parameters->span.start, last->span.end } : (struct span){ 0 };
    struct method_stub stub = {
        decl->name.text,
        span_text(us_tree_of(member->part->file)->text, written),
        .access = decl->modifiers & US_PROTECTED ? "protected" : "public",
        member->type,
        true,
    };
    offer_stub(completer, &stub, modifiers, has_type);
}

static void offer_event(struct us_completer *completer, const struct udon_event *event,
                        uint32_t modifiers, bool has_type)
{
    const struct resolver *r = &completer->site.c->resolver;
    if ((event->flags & EVENT_IS_NEVER_RAISED) || !is_missing(completer, str_from(event->name)))
        return;
    struct buf parameters = { .arena = r->arena }, markdown = { .arena = r->arena };
    for (size_t i = 0; i < event_parameter_count(event); i++) {
        type_id type = event_type_id(r->image, event->parameters[i].type);
        if (type == NO_ID)
            return;
        buf_printf(&parameters, "%s%.*s %s", i ? ", " : "", STR_ARG(spell(completer, type)),
                   event->parameters[i].name);
    }
    us_help_on_event(&markdown, event);
    struct method_stub stub = {
        str_from(event->name),
        buf_str(&parameters),
        buf_str(&markdown),
        "public",
        event->result ? event_type_id(r->image, event->result) : TYPE_VOID,
        event->flags & EVENT_IS_VIRTUAL,
    };
    if (stub.result != NO_ID)
        offer_stub(completer, &stub, modifiers, has_type);
}

void us_offer_overrides(struct us_completer *completer, uint32_t modifiers, bool has_type)
{
    const struct us_type *type = completer->site.part ? completer->site.part->type : NULL;
    if (!type || !type->is_behaviour || (modifiers & (US_STATIC | US_CONST | US_READONLY)))
        return;
    for (const struct us_type *base = type->base; base; base = base->base) {
        for (const struct us_part *part = base->parts; part; part = part->next) {
            for (const struct us_member *member = part->members; member; member = member->next)
                offer_virtual(completer, member, modifiers, has_type);
        }
    }
    struct udon_events events = completer->site.c->events;
    for (size_t i = 0; i < events.count; i++)
        offer_event(completer, &events.items[i], modifiers, has_type);
}
