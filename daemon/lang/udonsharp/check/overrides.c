/* overrides.c: C#'s rules for what overrides a base's member, and for what must. */
#include "lang/udonsharp/check/rules.h"

static bool has_open_or_unknown_type(const struct us_binder *b, const struct us_member *member)
{
    for (size_t i = 0; i < member->parameters.count; i++)
        if (member->parameters.items[i] == b->c->error)
            return true;
    return member->type == b->c->error || member->type_parameters.count;
}

static bool matches(struct us_binder *b, const struct cs_member *base)
{
    const struct us_member *member = b->site.member;
    const struct image_member *record = member_get(b->r, base->id);
    if (member->decl->kind != US_DECL_METHOD || record->kind != MEMBER_METHOD)
        return member->decl->kind != US_DECL_METHOD && record->kind != MEMBER_METHOD;
    if (record->parameters.count != member->parameters.count)
        return false;
    for (uint32_t i = 0; i < record->parameters.count; i++) {
        type_id declared = parameter_get(b->r, record->parameters.first + i)->type;
        type_id type = cs_member_type(b->r, base, declared, (struct type_list){ 0 });
        if (type != member->parameters.items[i] && type != b->c->error)
            return false;
    }
    return true;
}

static void offer_no_override(struct us_binder *b, struct diagnostic *diagnostic)
{
    const struct us_decl *decl = b->site.member->decl;
    struct span head = { decl->span.start, decl->name.span.start };
    us_node_foreach(attribute, decl->attributes)
        head.start = attribute->span.end;
    struct str word = STR("override ");
    size_t at = str_find(us_text(b, head), word);
    if (at == STR_NOT_FOUND)
        return;
    uint32_t start = head.start + (uint32_t)at;
    diagnostic_fix(b->findings->arena, diagnostic, STR("Remove 'override'"),
                   (struct span){ start, start + (uint32_t)word.len }, STR(""))
        ->is_safe = true;
}

static void offer_virtual_names(struct us_binder *b, struct diagnostic *diagnostic)
{
    struct us_name name = b->site.member->decl->name;
    struct nearest nearest = nearest_to(name.text);
    member_vec members = members_unsorted(b->r, b->site.part->type->base_id);
    for (size_t i = 0; i < members.count; i++)
        if (member_get(b->r, members.items[i])->flags & MEMBER_IS_VIRTUAL)
            nearest_offer(&nearest, member_name(b->r, members.items[i]));
    us_suggest_names(b, diagnostic, name.span, nearest.names, nearest.count);
}

static void report_nothing_to_override(struct us_binder *b, cs_member_vec namesakes)
{
    struct us_name name = b->site.member->decl->name;
    const struct udon_event *event = us_event_of(b, b->site.member);
    if (namesakes.count) {
        us_error(b, name.span, US_CODE_NOTHING_TO_OVERRIDE,
                 "no base has '%.*s' with these parameters; there is %.*s", STR_ARG(name.text),
                 STR_ARG(member_text(b->r, namesakes.items[0].id, STYLE_CSHARP)));
    } else if (event && !(event->flags & EVENT_IS_VIRTUAL) && event->summary[0]) {
        offer_no_override(b, us_error(b, name.span, US_CODE_NOTHING_TO_OVERRIDE,
                                      "%s is an event, but not a virtual one; remove 'override'",
                                      event->name));
    } else if (!event) { /* one that the table lacks is a newer SDK's */
        struct diagnostic *diagnostic =
            us_error(b, name.span, US_CODE_NOTHING_TO_OVERRIDE, "no base has '%.*s' to override",
                     STR_ARG(name.text));
        if (us_may_suggest(b))
            offer_virtual_names(b, diagnostic);
    }
}

static void check_against(struct us_binder *b, const struct cs_member *base)
{
    const uint32_t visible = US_PUBLIC | US_PROTECTED;
    const struct us_member *member = b->site.member, *own = us_member_of(b->c, base->id);
    const struct image_member *record = member_get(b->r, base->id);
    struct us_name name = member->decl->name;
    uint32_t access = own ? own->decl->modifiers & visible : US_PUBLIC;
    type_id result = cs_member_type(b->r, base, record->result, (struct type_list){ 0 });
    bool knows_virtuals =
        own || (base->owner == b->c->behaviour && (record->flags & MEMBER_IS_ADDED));
    if (knows_virtuals && !(record->flags & MEMBER_IS_VIRTUAL))
        us_error(b, name.span, US_CODE_NOT_VIRTUAL, "%s.%.*s is not virtual",
                 us_type_name(b, base->owner), STR_ARG(name.text));
    else if ((member->decl->modifiers & visible) && (member->decl->modifiers & visible) != access)
        us_error(b, name.span, US_CODE_OVERRIDE_ACCESS, "this override must be %s, as in %s",
                 access & US_PUBLIC      ? "public"
                 : access & US_PROTECTED ? "protected"
                                         : "internal",
                 us_type_name(b, base->owner));
    else if (record->kind == MEMBER_METHOD && result != member->type && result != b->c->error)
        us_error(b, member->decl->type->span, US_CODE_OVERRIDE_RESULT,
                 "this override must return %s, as in %s", us_type_name(b, result),
                 us_type_name(b, base->owner));
}

void us_check_override(struct us_binder *b)
{
    const struct us_member *member = b->site.member;
    const struct us_type *type = member->part->type;
    if (!(member->decl->modifiers & US_OVERRIDE) || !type->is_behaviour || type->is_incomplete ||
        b->r->image->is_partial || has_open_or_unknown_type(b, member) ||
        (member->decl->kind != US_DECL_METHOD && member->decl->kind != US_DECL_PROPERTY))
        return;
    cs_member_vec namesakes = cs_lookup(b->r, type->base_id, member->decl->name.text);
    for (size_t i = 0; i < namesakes.count; i++) {
        if (matches(b, &namesakes.items[i])) {
            check_against(b, &namesakes.items[i]);
            return;
        }
    }
    report_nothing_to_override(b, namesakes);
}

void us_check_implements(struct us_binder *b)
{
    const struct us_type *type = b->site.part->type;
    if ((type->modifiers & US_ABSTRACT) || type->is_incomplete)
        return;
    for (const struct us_type *base = type->base; base && (base->modifiers & US_ABSTRACT);
         base = base->base)
        for (const struct us_part *part = base->parts; part; part = part->next)
            for (const struct us_member *member = part->members; member; member = member->next)
                if ((member->decl->modifiers & US_ABSTRACT) && !us_is_overridden(member, type))
                    us_error(b, b->site.part->decl->name.span, US_CODE_NOT_IMPLEMENTED,
                             "%.*s must override the abstract %.*s.%.*s", STR_ARG(type->name),
                             STR_ARG(base->name), STR_ARG(member->decl->name.text));
}
