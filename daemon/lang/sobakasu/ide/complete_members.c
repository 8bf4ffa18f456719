/* complete_members.c: completion after `.` or `::`.
 *
 * Someone used to C# writes `Vector3.`, `Debug.` or `light.` and means something that takes more
 * words here. The members are offered all the same, and choosing one adds those words.
 */
#include "lang/sobakasu/ide/completer.h"
#include "lang/sobakasu/modules/spaces.h"

/* What stands before the separator. */
struct base {
    enum meaning meaning;
    type_id type;
    const struct decl *decl; /* a module or a declared type; or NULL */
};

/* ---- A type's members ---- */

struct member_offer {
    struct completer *cx;
    struct base base;
    size_t count; /* that the type has for such a base, wanted or not */
};

/* Within an `extern`, a Sobakasu member is of use only as the receiver of a .NET one. */
static bool can_be_receiver(const struct completer *cx, type_id type)
{
    const struct decl *decl = sbk_type_declaration(cx->module, type);
    bool is_source = sbk_kind_of(&cx->module->library->types, type) == SBK_SOURCE;
    return type != TYPE_VOID && (!is_source || (decl && decl->kind == DECL_STRUCT));
}

static void offer_member(void *context, const struct decl *decl)
{
    struct member_offer *offer = context;
    struct completer *cx = offer->cx;
    bool is_extern = cx->typed->role == ROLE_EXTERN_MEMBER,
         is_of_type = offer->base.meaning == MEANS_TYPE;
    unsigned sort = is_of_type ? DECL_IS_STATIC : DECL_TAKES_SELF;
    if (decl->kind == DECL_FIELD ? is_of_type
                                 : !(decl->flags & sort) || decl->flags & DECL_IS_OPERATOR)
        return;
    offer->count++;
    struct str name = decl->name.text;
    if (!sbk_wants(cx, name) || (cx->is_pattern && decl->kind != DECL_VARIANT) ||
        (is_extern && !can_be_receiver(cx, sbk_member_type(decl, offer->base.type))))
        return;
    if (decl->kind == DECL_FUNCTION)
        sbk_offer_functions(cx, name,
                            sbk_members_named(cx->module, offer->base.type, name)->functions, sort,
                            is_extern ? RANK_UNIMPORTED : RANK_OWN);
    else
        sbk_offer_decl(cx, name, decl, is_of_type ? NO_ID : sbk_member_type(decl, offer->base.type),
                       is_extern ? RANK_UNIMPORTED : RANK_NEAR);
}

/* Returns how many the type has. */
static size_t offer_members(struct completer *cx, struct base base)
{
    struct member_offer offer = { cx, base };
    sbk_visit_members(cx->module, base.type, (struct visitor){ offer_member, &offer });
    return offer.count;
}

static void offer_part(struct completer *cx, struct str name, type_id type)
{
    if (sbk_claim(cx, name))
        sbk_offer_item(cx, (struct completion){ name, SYMBOL_FIELD, RANK_NEAR,
                                                sbk_type_text(cx->arena, cx->module, type),
                                                .text = name });
}

static void insert_before_base(struct completer *cx, struct str text)
{
    uint32_t start = cx->node->span.start;
    cx->lead_in = (struct edit){ { start, start }, text };
}

static void complete_value(struct completer *cx, struct base base)
{
    bool is_extern = cx->typed->role == ROLE_EXTERN_MEMBER;
    struct sbk_type type = sbk_type(&cx->module->library->types, base.type);
    if (is_extern)
        sbk_offer_clr_members(cx, base.type, false);
    if (type.kind == SBK_ARRAY && !is_extern)
        offer_part(cx, STR("length"), TYPE_I32);
    for (size_t i = 0; type.kind == SBK_TUPLE && i < type.parts.count; i++)
        offer_part(cx, arena_printf(cx->arena, "%zu", i), type.parts.items[i]);

    if (offer_members(cx, base) == 0 && cx->typed->role == ROLE_VALUE && base.type != TYPE_VOID) {
        insert_before_base(cx, STR("extern "));
        sbk_offer_clr_members(cx, base.type, false);
    }
}

/* ---- The behavior's ---- */

void sbk_offer_behavior(struct completer *cx, enum meaning through)
{
    const struct map *names = &cx->module->behavior_names;
    unsigned flags = through == MEANS_STATE ? DECL_TAKES_STATE : 0;
    cx->is_through_state = through == MEANS_STATE;
    for (size_t i = 0; i < names->entries.count; i++) {
        struct str name = names->entries.items[i].key;
        const struct behavior_name *known = names->entries.items[i].pointer;
        const struct decl *state = known->state, *receiver = known->receiver;
        if (state && !cx->is_sent && through == (state->parent ? MEANS_STATE : MEANS_NOTHING))
            sbk_offer_decl(cx, name, state, NO_ID, RANK_NEAR);
        if (!cx->is_sent && through != MEANS_NOTHING)
            sbk_offer_functions(cx, name, known->functions, flags, RANK_OWN);
        if (receiver && !cx->qualifier.len &&
            (through == MEANS_NOTHING ? !receiver->parent : (receiver->flags & flags) == flags))
            sbk_offer_decl(cx, name, receiver, NO_ID, RANK_OWN);
    }
    if (through != MEANS_NOTHING && !cx->qualifier.len)
        sbk_offer_awaited(cx, through);
    cx->is_through_state = false;
}

/* ---- Paths ---- */

/* A path that starts with a library name works before its `use` line is there. */
static struct base import_path(struct completer *cx, struct str dotted)
{
    struct str name;
    bool has_more = str_cut(dotted, STR("."), &name, &dotted);
    const struct exported *exported = sbk_offer_to_import(cx, name);
    const struct named *named = exported ? sbk_lookup_export(exported->module, name) : NULL;
    while (named && has_more) {
        has_more = str_cut(dotted, STR("."), &name, &dotted);
        named = named->module ? sbk_lookup_export(named->module->module, name) : NULL;
    }
    if (named && named->type)
        return (struct base){ MEANS_TYPE, sbk_type_of(named->type), named->type };
    if (named && named->module)
        return (struct base){ MEANS_MODULE, NO_ID, named->module };
    cx->extra = (struct edit){ 0 };
    return (struct base){ MEANS_NOTHING };
}

/* `Debug.` for `extern UnityEngine.Debug.`. Returns whether the catalog has such a type. */
static bool complete_short_name(struct completer *cx, struct str name)
{
    const struct image *image = cx->module->library->image;
    type_id type = sbk_exposed_type_named(image, name);
    if (type == NO_ID || !cx->wants_value || cx->node->path.token != TOKEN_DOT)
        return false;
    struct str full = image_str(image, image->definitions[type].source_name);
    insert_before_base(cx, arena_concat(cx->arena,
                                        cx->typed->role == ROLE_VALUE ? STR("extern ") : STR(""),
                                        str_slice(full, 0, full.len - name.len)));
    sbk_offer_clr_members(cx, type, true);
    return true;
}

static void mend_separator(struct completer *cx)
{
    uint32_t start = cx->node->path.separator_start;
    if (cx->node->path.token == TOKEN_DOT && *cx->wording.separator != '.')
        cx->lead_in = (struct edit){ { start, start + 1 }, str_from(cx->wording.separator) };
}

static void complete_type(struct completer *cx, struct base base)
{
    struct sbk_type type = sbk_type(&cx->module->library->types, base.type);
    bool is_extern = cx->typed->role == ROLE_EXTERN_MEMBER;
    bool is_clr_path = !base.decl && cx->node->path.base->kind == NODE_MEMBER;
    if (is_extern)
        sbk_offer_clr_members(cx, base.type, true);
    if (is_clr_path)
        sbk_offer_spaces(cx, type.name, RANK_OWN);
    if (is_extern ? is_clr_path || *cx->wording.separator != '.'
                  : !cx->wants_value && !cx->is_pattern)
        return;
    if (is_clr_path && cx->node->path.token == TOKEN_DOT && cx->typed->role == ROLE_VALUE) {
        insert_before_base(cx, STR("extern "));
        sbk_offer_clr_members(cx, base.type, true);
        return;
    }
    mend_separator(cx);
    offer_members(cx, base);
}

/* A name that means nothing yet: a namespace, or something that lacks its import or its namespace.
 */
static struct base resolve_unknown(struct completer *cx, const struct node *path)
{
    const struct node *first = path;
    while (first->kind == NODE_MEMBER)
        first = first->path.base;
    if (first->kind != NODE_NAME || sbk_beside_cursor(cx, first)->target)
        return (struct base){ MEANS_NOTHING };

    struct str dotted = sbk_dotted_name(cx->arena, path, false);
    const struct clr_space *space = sbk_clr_space(cx->module->library, dotted);
    if (space && space->type != NO_ID)
        return (struct base){ MEANS_TYPE, space->type };
    if (space) {
        sbk_offer_spaces(cx, dotted, RANK_OWN);
        return (struct base){ MEANS_NOTHING };
    }
    bool is_extern = cx->typed->role == ROLE_EXTERN_MEMBER;
    if (is_extern && complete_short_name(cx, dotted))
        return (struct base){ MEANS_NOTHING };
    struct base base = import_path(cx, dotted);
    if (base.meaning == MEANS_NOTHING && !is_extern)
        complete_short_name(cx, dotted);
    return base;
}

void sbk_complete_member(struct completer *cx)
{
    const struct node *left = cx->node->path.base;
    const struct typed *typed = sbk_beside_cursor(cx, left);
    struct base base = { typed->meaning, typed->type, typed->target };
    if (!typed->node ||
        (left->kind == NODE_LITERAL && left->literal.type == TYPE_I32 && !cx->list->typed.len))
        return; /* 1. is on its way to 1.5 */
    if (base.meaning == MEANS_NAMESPACE ||
        (base.meaning == MEANS_NOTHING && sbk_is_vague(base.type)))
        base = resolve_unknown(cx, left);
    else if (base.meaning == MEANS_NOTHING)
        base.meaning = MEANS_VALUE;

    switch (base.meaning) {
    case MEANS_NOTHING:
        break;
    case MEANS_TYPE:
        complete_type(cx, base);
        break;
    case MEANS_MODULE:
        mend_separator(cx);
        sbk_offer_contents(cx, base.decl);
        break;
    case MEANS_STATE:
    case MEANS_BEHAVIOR:
        sbk_offer_behavior(cx, base.meaning);
        break;
    default:
        complete_value(cx, base);
    }
}
