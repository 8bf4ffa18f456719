/* complete.c: what could stand at the cursor.
 *
 * The file is parsed with a name at the cursor, and only the declaration around it is checked. That
 * name's role, scope and expected type then say what to list.
 */
#include "lang/sobakasu/check/events.h"
#include "lang/sobakasu/ide/completer.h"
#include "lang/sobakasu/ide/ide.h"

/* ---- Finding the name ---- */

static bool follows_extern(const struct node *node, const struct ancestry *around)
{
    while (around && around->node->span.start == node->span.start)
        around = around->outer;
    return around && around->node->kind == NODE_EXTERN;
}

static void find_cursor(struct walk *walk, const struct node *node)
{
    struct completer *cx = CONTAINER_OF(walk, struct completer, walk);
    if (!(node->flags & NODE_IS_CURSOR) || cx->node)
        return;
    cx->node = node;
    cx->parent = walk->around ? walk->around->node : NULL;
    cx->typed = walk_typed(walk, node);
    cx->owner = walk->owner;
    cx->body = walk->body;
    cx->follows_extern = node->kind == NODE_NAME && follows_extern(node, walk->around);
    for (const struct ancestry *link = walk->around; link && !cx->match; link = link->outer)
        cx->match = link->node->kind == NODE_MATCH ? link->node : NULL;
}

/* ---- A name by itself ---- */

static void offer_locals(struct completer *cx)
{
    for (const struct local *local = cx->typed->scope; local; local = local->outer) {
        if (local->decl->kind != DECL_LABEL)
            sbk_offer_decl(cx, local->decl->name.text, local->decl, local->type, RANK_NEAR);
    }
}

static void offer_type_name(struct completer *cx, struct str name, type_id type, enum rank rank)
{
    if (type != NO_ID && sbk_claim(cx, name))
        sbk_offer_item(cx, (struct completion){ name, SYMBOL_CLASS, rank,
                                                sbk_type(&cx->module->library->types, type).name });
}

static void offer_builtin_types(struct completer *cx)
{
    for (const struct decl *owner = cx->owner; owner; owner = owner->parent) {
        decl_foreach(parameter, owner->generics)
            sbk_offer_decl(cx, parameter->name.text, parameter, NO_ID, RANK_NEAR);
    }
    if (sbk_self_type(cx->owner) != NO_ID)
        sbk_offer_keyword(cx, "Self", NULL, RANK_OWN);
    for (type_id id = TYPE_OBJECT; id <= TYPE_F64; id++)
        offer_type_name(cx, sbk_short_name(&cx->module->library->types, id), id,
                        cx->wants_value ? RANK_CATALOG : RANK_IMPORTED);
}

static void offer_event_types(struct completer *cx)
{
    struct udon_events events = events_built_in();
    for (size_t i = 0; i < events.count; i++) {
        for (size_t j = 0; j < event_parameter_count(&events.items[i]); j++) {
            struct str name = sbk_event_type_name(events.items[i].parameters[j].type);
            if (sbk_wants(cx, name))
                offer_type_name(cx, name, sbk_event_type_named(cx->module->library, name),
                                RANK_KEYWORD);
        }
    }
}

/* A variant that is already taken by its plain name is not offered. */
static void offer_expected_variants(struct completer *cx)
{
    const struct decl *type =
        cx->expected == NO_ID ? NULL : sbk_type_declaration(cx->module, cx->expected);
    if (!type || type->kind != DECL_ENUM ||
        (!sbk_lookup(cx->module, type->name.text)->type &&
         !sbk_offer_to_import(cx, type->name.text)))
        return;
    decl_foreach(variant, type->members) {
        if (!cx->is_pattern || !map_find(&cx->offered, variant->name.text))
            sbk_offer_qualified(cx, sbk_spelled(cx->arena, type->name.text), variant);
    }
    cx->extra = (struct edit){ 0 };
}

/* In C# a field's name is enough. Choosing one of these puts `state.` or `behavior::` before it. */
static void offer_qualified_members(struct completer *cx)
{
    const struct decl *parent = cx->owner->parent;
    if (!parent || parent->kind != DECL_BEHAVIOR)
        return;
    if (cx->owner->flags & DECL_TAKES_STATE) {
        cx->qualifier = STR("state.");
        sbk_offer_behavior(cx, MEANS_STATE);
    }
    cx->qualifier = STR("behavior::");
    sbk_offer_behavior(cx, MEANS_BEHAVIOR);
    cx->qualifier = STR("");
}

static void complete_value(struct completer *cx)
{
    if (cx->parent && cx->parent->kind == NODE_BREAK && !cx->parent->jump.label.text.len)
        sbk_offer_labels(cx);
    offer_locals(cx);
    sbk_offer_behavior(cx, MEANS_NOTHING);
    sbk_offer_expression_keywords(cx);
    if (cx->next != TOKEN_DOT && !cx->follows_extern)
        offer_expected_variants(cx);
    sbk_offer_contents(cx, NULL);
    offer_qualified_members(cx);
    offer_builtin_types(cx);
    if (cx->follows_extern) {
        sbk_offer_spaces(cx, STR(""), RANK_OWN);
        sbk_offer_full_names(cx, ".", false);
    } else {
        sbk_offer_unimported(cx);
    }
}

static void complete_type(struct completer *cx)
{
    sbk_offer_contents(cx, NULL);
    offer_builtin_types(cx);
    offer_event_types(cx);
    sbk_offer_spaces(cx, STR(""), RANK_CATALOG);
    bool follows_new = cx->parent && cx->parent->kind == NODE_NEW;
    if (!follows_new)
        sbk_offer_unimported(cx);
    bool is_dotted = follows_new && !(cx->owner->flags & DECL_IS_BINDING);
    sbk_offer_full_names(cx, is_dotted ? "." : cx->wording.separator, false);
}

static void complete_send(struct completer *cx)
{
    const struct map *names = &cx->module->behavior_names;
    for (size_t i = 0;
         i < names->entries.count && cx->next != TOKEN_DOT && cx->next != TOKEN_COLONS; i++) {
        const struct behavior_name *name = names->entries.items[i].pointer;
        if (name->receiver && name->receiver->parent)
            sbk_offer_qualified(cx, STR("behavior"), name->receiver);
    }
    sbk_offer_behavior(cx, MEANS_NOTHING);
    if (cx->wording.has_blocks)
        sbk_offer_keyword(cx, "behavior", NULL, RANK_KEYWORD);
    if (cx->owner->flags & DECL_TAKES_STATE)
        sbk_offer_keyword(cx, "state", NULL, RANK_KEYWORD);
}

static void complete_send_target(struct completer *cx)
{
    static const char *const targets[] = { "all", "others", "owner", "self" };
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        sbk_offer_keyword(cx, targets[i], NULL, RANK_EXPECTED);
    offer_locals(cx);
    const struct decl *type = sbk_lookup(cx->module, STR("NetworkEventTarget"))->type;
    if (type)
        sbk_offer_decl(cx, type->name.text, type, NO_ID, RANK_IMPORTED);
}

/* ---- Patterns and records ---- */

/* What the other arms have matched is not offered again. */
static void take_written_arms(struct completer *cx)
{
    node_foreach(arm, cx->match ? cx->match->match.arms : NULL) {
        const struct node *pattern = arm->arm.pattern;
        if (span_touches(pattern->span, cx->list->cursor))
            continue;
        if (pattern->kind == NODE_CALL || pattern->kind == NODE_RECORD)
            pattern = pattern->kind == NODE_CALL ? pattern->call.callee : pattern->record.type;
        sbk_take(cx, sbk_is_path(pattern) ? pattern->path.name.text
                                          : span_text(cx->list->text, pattern->span));
    }
}

static void complete_pattern(struct completer *cx)
{
    offer_expected_variants(cx);
    sbk_offer_keyword(cx, "_", NULL, RANK_NEAR);
    if (cx->expected == TYPE_BOOL) {
        sbk_offer_keyword(cx, "true", NULL, RANK_EXPECTED);
        sbk_offer_keyword(cx, "false", NULL, RANK_EXPECTED);
    }
    cx->expected = NO_ID;
    sbk_offer_contents(cx, NULL);
}

static void complete_field(struct completer *cx)
{
    const struct decl *record = sbk_beside_cursor(cx, cx->parent)->target;
    node_foreach(given, cx->parent->record.fields) {
        if (given != cx->node && sbk_node_name(given))
            sbk_take(cx, sbk_node_name(given)->text);
    }
    bool needs_colon = cx->node->kind == NODE_FIELD && cx->next != TOKEN_COLON;
    cx->expected = NO_ID;
    decl_foreach(field, record ? record->members : NULL) {
        size_t index = cx->list->items.count;
        if (field->kind == DECL_FIELD)
            sbk_offer_decl(cx, field->name.text, field, NO_ID, RANK_NEAR);
        if (needs_colon && cx->list->items.count > index)
            cx->list->items.items[index].text =
                arena_concat(cx->arena, sbk_spelled(cx->arena, field->name.text), STR(": "));
    }
}

/* The name is the user's own, unless it is becoming `mutable`. */
static void complete_binder(struct completer *cx)
{
    const struct node *let = cx->parent;
    if (let && let->kind == NODE_LET && !(let->flags & NODE_IS_MUTABLE) && cx->list->typed.len &&
        str_starts_with(STR("mutable"), cx->list->typed))
        sbk_offer_keyword(cx, cx->wording.mutable, NULL, RANK_KEYWORD);
    cx->list->is_incomplete = cx->list->items.count > 0;
}

/* ---- By role ---- */

static void complete_import(struct completer *cx, const struct node *base)
{
    const struct named *named = base ? sbk_follow_import(cx->module, base) : NULL;
    if (!named)
        sbk_offer_contents(cx, NULL);
    else if (named->module || named->type)
        sbk_offer_contents(cx, named->module ? named->module : named->type);
}

static void complete_bound_type(struct completer *cx, const struct node *base)
{
    sbk_offer_spaces(cx, base ? sbk_dotted_name(cx->arena, base, false) : STR(""), RANK_OWN);
    if (!base)
        sbk_offer_full_names(cx, ".", true);
}

static void complete_name(struct completer *cx, enum node_role role)
{
    const struct node *base = sbk_is_path(cx->node) ? cx->node->path.base : NULL;
    if (cx->node->kind >= NODE_BREAK && cx->node->kind <= NODE_REDO)
        sbk_offer_labels(cx);
    else if (role == ROLE_IMPORT)
        complete_import(cx, base);
    else if (role == ROLE_BOUND_TYPE)
        complete_bound_type(cx, base);
    else if (role == ROLE_BOUND_MEMBER)
        sbk_offer_clr_members(cx, cx->typed->expected, cx->owner->kind == DECL_VARIANT);
    else if (base)
        sbk_complete_member(cx);
    else if (role == ROLE_TYPE_NAME)
        complete_type(cx);
    else if (role == ROLE_PATTERN)
        complete_pattern(cx);
    else if (role == ROLE_FIELD && cx->parent)
        complete_field(cx);
    else if (role == ROLE_BINDER)
        complete_binder(cx);
    else if (role == ROLE_SENT)
        complete_send(cx);
    else if (role == ROLE_SEND_TARGET)
        complete_send_target(cx);
    else if (cx->node->kind == NODE_NAME)
        complete_value(cx);
}

void sbk_complete(const struct analysis *a, uint32_t offset, struct completions *out)
{
    struct cursor cursor = { offset, { NO_CURSOR, NO_CURSOR } };
    struct span focus = { offset, offset };
    const struct typed_file *file = sbk_check_focus(a, focus, &cursor);
    if (!span_touches(cursor.word, offset))
        return;
    completions_at(out, cursor.word);

    struct span rest = { cursor.word.end, (uint32_t)a->source.text.len };
    struct token next = sbk_lexer(a->source.text, rest, NO_CURSOR).token;
    struct completer cx = { out,
                            a->arena,
                            file->module,
                            sbk_wording(file->module),
                            next.starts_line ? TOKEN_END : next.kind,
                            { file, focus, NULL, find_cursor } };
    sbk_walk(&cx.walk);
    if (!cx.node || cursor.place != PLACE_NONE) {
        sbk_offer_place(&cx);
        return;
    }
    if (!cx.typed->node)
        return;

    bool is_target = cx.parent && cx.parent->kind == NODE_SEND && cx.parent->send.target == cx.node;
    enum node_role role = is_target ? ROLE_SEND_TARGET : cx.typed->role;
    type_id expected = cx.typed->expected;
    bool helps = expected < SBK_NEVER_TYPE && expected != TYPE_VOID && role != ROLE_BOUND_MEMBER;
    cx.expected = helps ? expected : NO_ID;
    cx.is_pattern = role == ROLE_PATTERN;
    cx.is_sent = role == ROLE_SENT;
    cx.wants_value = role != ROLE_TYPE_NAME && role != ROLE_PATTERN;
    if (cx.is_pattern)
        take_written_arms(&cx);
    complete_name(&cx, role);
}
