/* complete.c: completion of everything that has a declaration.
 *
 * The file is parsed with a name at the cursor, and only the declaration around it is checked. The
 * checker says what that name is attached to; this file lists what could stand there.
 */
#include "lang/markup.h"
#include "lang/sobakasu/completer.h"
#include "lang/sobakasu/features.h"

/* Someone who has typed a back-quote is shown back-quoted names. */
static struct str label_for(const struct completer *cx, struct str name)
{
    if (!str_starts_with(cx->list->typed, STR("`")))
        return name;
    bool asks = str_strip_suffix(&name, STR("?"));
    return arena_printf(cx->arena, "`%.*s`%s", STR_ARG(name), asks ? "?" : "");
}

bool sbk_claim(struct completer *cx, struct str name)
{
    bool is_new = false;
    if (name.len && completions_want(cx->list, label_for(cx, name)))
        map_insert(cx->arena, &cx->offered, name, &is_new);
    return is_new;
}

void sbk_offer(struct completer *cx, struct completion item)
{
    struct str spelled = item.text.len || item.kind == SYMBOL_KEYWORD
                             ? item.text
                             : sbk_spelled(cx->arena, item.label);
    item.text = spelled.ptr == item.label.ptr ? STR("") : spelled;
    item.label = label_for(cx, item.label);
    if (!item.extra.text.len)
        item.extra = cx->extra;
    completions_add(cx->list, item);
}

/* ---- One declaration ---- */

static void append_record_snippet(struct buf *out, const struct decl *variant, bool in_pattern)
{
    size_t number = 1;
    decl_foreach(field, variant->members) {
        buf_puts(out, field == variant->members ? " { " : ", ");
        snippet_text(out, sbk_spelled(out->arena, field->name));
        if (!in_pattern)
            buf_printf(out, ": $%zu", number++);
    }
    buf_puts(out, " }");
}

/* Empty where the bare name is the whole call, or the arguments are there already. */
static struct str call_snippet(const struct completer *cx, struct str name, const struct decl *decl,
                               bool is_overloaded)
{
    const struct site *site = &cx->site;
    bool passes_state = (decl->flags & DECL_TAKES_STATE) && site->base.kind != MEANS_STATE;
    bool needs_parentheses = decl->parameters || decl->generics || is_overloaded || passes_state ||
                             (site->in_send && cx->dialect.has_blocks);
    if ((!needs_parentheses && !decl->members) || site->kind == SITE_IMPORT ||
        cx->next == TOKEN_OPEN_PAREN || cx->next == TOKEN_LESS ||
        (decl->members && cx->next == TOKEN_OPEN_BRACE))
        return STR("");
    struct buf out = { .arena = cx->arena };
    snippet_text(&out, name);
    size_t number = 1;
    if (decl->members) {
        append_record_snippet(&out, decl, site->in_pattern);
    } else if (is_overloaded && !decl->generics) {
        buf_puts(&out, passes_state ? "(state$1)" : "($1)");
    } else {
        decl_foreach(parameter, decl->generics) {
            buf_puts(&out, parameter == decl->generics ? "<" : ", ");
            snippet_placeholder(&out, number++, parameter->name);
        }
        buf_printf(&out, "%s(%s", decl->generics ? ">" : "", passes_state ? "state" : "");
        decl_foreach(parameter, decl->parameters) {
            buf_puts(&out, passes_state || parameter != decl->parameters ? ", " : "");
            snippet_placeholder(&out, number++,
                                parameter->name.len ? parameter->name : STR("value"));
        }
        buf_putc(&out, ')');
    }
    buf_puts(&out, "$0");
    return buf_str(&out);
}

static bool has_expected_type(const struct completer *cx, struct decl *decl)
{
    const struct sbk_type *expected = cx->site.expected;
    if (!expected || expected->kind <= SBK_NEVER || decl->kind < DECL_TYPE ||
        expected == &sbk_builtins[TYPE_VOID])
        return false;
    const struct sbk_type *type = sbk_type_of(decl);
    return decl->kind <= DECL_VARIANT && decl->kind != DECL_FIELD
               ? sbk_same_definition(type, expected)
               : type->kind > SBK_NEVER && sbk_types_match(type, expected);
}

static struct str detail_of(const struct completer *cx, struct decl *decl, size_t overload_count)
{
    struct buf out = { .arena = cx->arena };
    if (sbk_is_callable(decl) && !(decl->flags & DECL_IS_INFERRED)) {
        sbk_append_signature(&out, decl, false, NULL);
    } else if (decl->kind == DECL_FUNCTION || sbk_declares_type(decl)) {
        sbk_append_header(&out, cx->module, decl, NULL);
    } else if (decl->kind >= DECL_FIELD) {
        sbk_append_type(&out, cx->module, sbk_type_of(decl));
    }
    if (overload_count > 1)
        buf_printf(&out, " (+%zu overload%s)", overload_count - 1, plural_s(overload_count - 1));
    return str_trim(buf_str(&out));
}

static struct str documentation_of(const struct completer *cx, struct decl *decl)
{
    if (!cx->list->wants_markdown)
        return STR("");
    decl = decl->kind == DECL_IMPORT ? sbk_import_target(decl, WANT_ANY) : decl;
    struct buf out = { .arena = cx->arena };
    if (decl && decl->kind != DECL_UNKNOWN)
        sbk_append_documentation(&out, cx->module, decl, NULL);
    return buf_str(&out);
}

/* A wrapper that the policy forbids, or whose extern Udon lacks, is left out. */
static bool works(const struct completer *cx, struct decl *decl)
{
    if (!sbk_is_callable(decl) && decl->kind != DECL_FIELD)
        return true;
    return decl->module->is_open ||
           (sbk_is_visible(cx->module, decl) && !sbk_refusal_in(sbk_reaches_of(decl)));
}

/* Offers a declaration, with the twins that have one of the `flags`, as one item. */
static void offer_decl(struct completer *cx, struct str name, struct decl *first, unsigned flags,
                       enum rank rank)
{
    if (!completions_want(cx->list, label_for(cx, name)))
        return;
    struct decl *decl = NULL;
    size_t count = 0;
    for (struct decl *twin = first; twin; twin = sbk_is_callable(first) ? twin->twin : NULL) {
        if (twin->kind != first->kind || (flags && !(twin->flags & flags)) || !works(cx, twin))
            continue;
        decl = decl ? decl : twin;
        count++;
    }
    if (!decl || !sbk_claim(cx, name))
        return;
    if (has_expected_type(cx, decl)) /* a value before the type that could make one */
        rank = sbk_declares_type(decl) ? RANK_NEAR : RANK_EXPECTED;
    struct completion item = { name, sbk_symbol_kind(decl), rank, detail_of(cx, decl, count),
                               .markdown = documentation_of(cx, decl) };
    if (sbk_is_callable(decl))
        item.snippet = call_snippet(cx, sbk_spelled(cx->arena, name), decl, count > 1);
    sbk_offer(cx, item);
}

/* An index module re-exports hundreds of types, and following each would read its file. */
static bool is_reexported_type(const struct decl *import)
{
    return import->module->children.entries.count && import->name.ptr[0] < 'a';
}

static unsigned want_of(const struct decl *decl)
{
    if (decl->kind == DECL_MODULE)
        return WANT_MODULE;
    return decl->kind == DECL_IMPORT || sbk_declares_type(decl) ? WANT_TYPE : WANT_VALUE;
}

/* Any container may lead to what is wanted. */
static void offer_visited(void *context, struct decl *decl)
{
    struct completer *cx = context;
    struct str name = decl->name;
    enum rank rank =
        decl->module == cx->module && decl->kind != DECL_IMPORT ? RANK_OWN : RANK_IMPORTED;
    if (!completions_want(cx->list, label_for(cx, name)))
        return;
    if (decl->kind == DECL_IMPORT && !is_reexported_type(decl))
        decl = sbk_import_target(decl, WANT_ANY);
    if (!decl || decl->kind == DECL_UNKNOWN ||
        !(want_of(decl) & (cx->site.want | WANT_CONTAINER)) ||
        (cx->site.in_pattern && (decl->kind > DECL_VARIANT || decl->kind == DECL_STRUCT)))
        return;
    offer_decl(cx, name, decl, 0, rank);
}

/* ---- Members ---- */

/* Within an `extern`, a Sobakasu member is of use only as the receiver of a .NET one. */
static bool can_be_receiver(struct decl *decl)
{
    const struct sbk_type *type = sbk_type_of(decl);
    return type != &sbk_builtins[TYPE_VOID] &&
           (type->kind != SBK_SOURCE || type->decl->kind == DECL_STRUCT);
}

static void offer_structural_members(struct completer *cx, const struct sbk_type *type)
{
    for (size_t i = 0; i < type->count; i++) {
        bool is_array = type->kind == SBK_ARRAY;
        struct str name = is_array ? STR("length") : arena_printf(cx->arena, "%zu", i);
        const struct sbk_type *part = is_array ? &sbk_builtins[TYPE_I32] : type->arguments[i];
        if (sbk_claim(cx, name))
            sbk_offer(cx, (struct completion){ name, SYMBOL_FIELD, RANK_NEAR,
                                               sbk_type_text(cx->arena, cx->module, part),
                                               .text = name });
    }
}

static void offer_members(struct completer *cx, const struct meaning *base)
{
    bool in_extern = cx->site.kind == SITE_EXTERN_MEMBER;
    if (base->type->kind == SBK_TUPLE || (base->type->kind == SBK_ARRAY && !in_extern))
        offer_structural_members(cx, base->type);
    unsigned sort = base->kind == MEANS_TYPE ? DECL_IS_STATIC : DECL_TAKES_SELF;
    const decl_vec *owners = &sbk_member_scopes(cx->module, base->type)->owners;
    for (size_t i = 0; i < owners->count; i++) {
        decl_foreach(decl, owners->items[i]->members) {
            bool is_field = decl->kind == DECL_FIELD;
            if ((is_field ? base->kind == MEANS_TYPE : !(decl->flags & sort)) ||
                sbk_symbol_kind(decl) == SYMBOL_OPERATOR || (in_extern && !can_be_receiver(decl)) ||
                (cx->site.in_pattern && decl->kind != DECL_VARIANT))
                continue;
            enum rank rank = decl->kind == DECL_FUNCTION ? RANK_OWN : RANK_NEAR;
            offer_decl(cx, decl->name, sbk_member(owners->items[i], decl->name),
                       is_field ? 0 : sort, in_extern ? RANK_UNIMPORTED : rank);
        }
    }
}

static void offer_behavior(struct completer *cx, enum meaning_kind through)
{
    const struct map *names = &cx->module->behavior_names;
    for (size_t i = 0; i < names->entries.count; i++) {
        for (struct decl *decl = names->entries.items[i].pointer; decl; decl = decl->twin) {
            bool is_state = decl->kind == DECL_STATE;
            bool is_reached = through == MEANS_STATE ? is_state || decl->flags & DECL_TAKES_STATE
                              : through == MEANS_BEHAVIOR ? !is_state
                                                          : !decl->parent;
            if (is_reached && (!cx->site.in_send || decl->kind == DECL_RECEIVER))
                offer_decl(cx, decl->name, decl, 0, is_state ? RANK_NEAR : RANK_OWN);
        }
    }
    if (through != MEANS_UNKNOWN)
        sbk_offer_awaited(cx, through);
}

static const struct exported *exported_as(const struct completer *cx, struct str name)
{
    const export_vec *exports = sbk_exports(cx->module->library);
    for (size_t i = 0; i < exports->count; i++)
        if (str_eq(exports->items[i].decl->name, name))
            return &exports->items[i];
    return NULL;
}

/* A path that starts with a library name works before its `use` line is there. */
static struct meaning import_path(struct completer *cx, struct str dotted)
{
    struct str name;
    bool has_more = str_cut(dotted, STR("."), &name, &dotted);
    const struct exported *exported = exported_as(cx, name);
    struct decl *decl =
        exported ? sbk_lookup_in(&exported->module->self, name, WANT_CONTAINER) : NULL;
    while (decl && has_more) {
        has_more = str_cut(dotted, STR("."), &name, &dotted);
        decl = sbk_lookup_in(decl, name, WANT_CONTAINER);
    }
    if (!decl || decl->kind == DECL_UNKNOWN)
        return (struct meaning){ MEANS_UNKNOWN };
    struct importer importer = sbk_importer(cx->arena, cx->module);
    cx->extra = sbk_import_edit(&importer, exported);
    if (decl->kind == DECL_MODULE)
        return (struct meaning){ MEANS_MODULE, .decl = decl };
    return (struct meaning){ MEANS_TYPE, .type = sbk_type_of(decl), .decl = decl };
}

/* Someone used to C# types `Vector3.`; choosing a member turns the dot into `::`. */
static void mend_separator(struct completer *cx)
{
    uint32_t end = cx->list->word.start;
    if (*cx->dialect.separator != '.' && !cx->extra.text.len && end &&
        cx->list->text.ptr[end - 1] == '.')
        cx->extra = (struct edit){ { end - 1, end }, str_from(cx->dialect.separator) };
}

static void complete_member(struct completer *cx)
{
    struct meaning base = cx->site.base;
    bool in_extern = cx->site.kind == SITE_EXTERN_MEMBER;
    const struct node *left = cx->site.node->left;
    if (left->kind == NODE_LITERAL && left->op == TYPE_I32 && !cx->list->typed.len)
        return; /* 1. is on its way to 1.5 */
    if (base.kind == MEANS_NAMESPACE && !sbk_clr_space(cx->module->library, base.space))
        base = import_path(cx, base.space);
    if (in_extern && (base.kind == MEANS_VALUE || base.kind == MEANS_TYPE))
        sbk_offer_clr_members(cx, &base);

    bool is_clr_path = base.kind == MEANS_TYPE && base.type->kind == SBK_CLR && !base.decl;
    if (!in_extern && base.decl && (base.kind == MEANS_TYPE || base.kind == MEANS_MODULE))
        mend_separator(cx);
    if (base.kind == MEANS_NAMESPACE || is_clr_path)
        sbk_offer_spaces(cx, is_clr_path ? base.type->name : base.space, RANK_OWN);
    if (base.kind == MEANS_VALUE ||
        (base.kind == MEANS_TYPE && (cx->site.want & WANT_VALUE) &&
         (!in_extern || (!is_clr_path && *cx->dialect.separator == '.'))))
        offer_members(cx, &base);
    else if (base.kind == MEANS_MODULE)
        sbk_visit_exports(base.decl, (struct visitor){ offer_visited, cx });
    else if (base.kind == MEANS_STATE || base.kind == MEANS_BEHAVIOR)
        offer_behavior(cx, base.kind);
}

/* ---- A name by itself ---- */

static void offer_unimported(struct completer *cx)
{
    const export_vec *exports = sbk_exports(cx->module->library);
    struct importer importer = sbk_importer(cx->arena, cx->module);
    struct buf origin = { 0 };
    for (size_t i = 0; i < exports->count; i++) {
        const struct exported *exported = &exports->items[i];
        struct decl *decl = exported->decl;
        if (i == 0 || exported[-1].module != exported->module) {
            origin = (struct buf){ .arena = cx->arena };
            sbk_append_module_path(&origin, exported->module, importer.separator);
        }
        if (!completions_want(cx->list, decl->name) || map_find(&cx->offered, decl->name) ||
            !(want_of(decl) & (cx->site.want | WANT_CONTAINER)) || !works(cx, decl) ||
            (exported->module->path && exported->module->path == cx->module->path))
            continue;
        struct edit edit = sbk_import_edit(&importer, exported);
        struct completion item = { decl->name,       sbk_symbol_kind(decl),
                                   RANK_UNIMPORTED,  str_trim(edit.text),
                                   buf_str(&origin), .markdown = documentation_of(cx, decl),
                                   .extra = edit };
        if (sbk_is_callable(decl))
            item.snippet = call_snippet(cx, decl->name, decl, decl->twin);
        sbk_offer(cx, item);
    }
}

static void offer_type_name(struct completer *cx, struct str name, struct str detail,
                            enum rank rank)
{
    if (sbk_claim(cx, name))
        sbk_offer(cx, (struct completion){ name, SYMBOL_CLASS, rank, detail });
}

static void offer_builtin_types(struct completer *cx, enum rank rank)
{
    for (struct decl *owner = cx->site.owner; owner; owner = owner->parent)
        decl_foreach(parameter, owner->generics)
            offer_decl(cx, parameter->name, parameter, 0, RANK_NEAR);
    if (sbk_self_type(cx->site.owner))
        sbk_offer_keyword(cx, "Self", NULL, RANK_OWN);
    for (type_id id = TYPE_OBJECT; id < COUNT_OF(sbk_builtins); id++)
        offer_type_name(cx, sbk_short_name(&sbk_builtins[id]), sbk_builtins[id].name, rank);
}

static void offer_locals(struct completer *cx)
{
    decl_foreach(local, cx->site.locals)
        if (local->kind == DECL_LOCAL)
            offer_decl(cx, local->name, local, 0, RANK_NEAR);
    decl_foreach(parameter, cx->site.owner->parameters)
        offer_decl(cx, parameter->name, parameter, 0, RANK_NEAR);
}

/* Offers `Type::Variant` or `behavior::receiver` whole. */
static void offer_qualified(struct completer *cx, struct str qualifier, struct decl *decl)
{
    struct str label =
        arena_printf(cx->arena, "%.*s%s%.*s", STR_ARG(qualifier), cx->dialect.separator,
                     STR_ARG(sbk_spelled(cx->arena, decl->name)));
    if (works(cx, decl) && sbk_claim(cx, label))
        sbk_offer(cx, (struct completion){ label, sbk_symbol_kind(decl), RANK_EXPECTED,
                                           detail_of(cx, decl, 1), .text = label,
                                           .snippet = call_snippet(cx, label, decl, false),
                                           .markdown = documentation_of(cx, decl) });
}

static void offer_expected_variants(struct completer *cx)
{
    struct decl *type = sbk_type_declaration(cx->module, cx->site.expected);
    if (!type || type->kind != DECL_ENUM)
        return;
    if (!sbk_lookup(cx->module, type->name, WANT_TYPE)) {
        const struct exported *exported = exported_as(cx, type->name);
        if (!exported)
            return;
        struct importer importer = sbk_importer(cx->arena, cx->module);
        cx->extra = sbk_import_edit(&importer, exported);
    }
    decl_foreach(variant, type->members)
        offer_qualified(cx, sbk_spelled(cx->arena, type->name), variant);
    cx->extra = (struct edit){ 0 };
}

static void complete_send(struct completer *cx)
{
    const struct map *names = &cx->module->behavior_names;
    for (size_t i = 0; i < names->entries.count && cx->next != TOKEN_DOT; i++) {
        struct decl *decl = names->entries.items[i].pointer;
        if (decl->kind == DECL_RECEIVER && decl->parent && cx->next != TOKEN_COLONS)
            offer_qualified(cx, STR("behavior"), decl);
    }
    offer_behavior(cx, MEANS_UNKNOWN);
    if (cx->dialect.has_blocks)
        sbk_offer_keyword(cx, "behavior", NULL, RANK_KEYWORD);
    if (cx->site.owner->flags & DECL_TAKES_STATE)
        sbk_offer_keyword(cx, "state", NULL, RANK_KEYWORD);
}

static void complete_name(struct completer *cx)
{
    const struct site *site = &cx->site;
    bool follows_extern = site->node->flags & NODE_FOLLOWS_EXTERN;
    bool wants_value = site->want & WANT_VALUE;
    if (site->follows_break)
        sbk_offer_labels(cx);
    if (wants_value) {
        offer_locals(cx);
        offer_behavior(cx, MEANS_UNKNOWN);
        sbk_offer_expression_keywords(cx);
        if (site->node->kind == NODE_NAME && cx->next != TOKEN_DOT && !follows_extern)
            offer_expected_variants(cx);
    } else if (site->owner->parent && site->owner->parent->kind == DECL_BEHAVIOR &&
               cx->next == TOKEN_COLONS) {
        sbk_offer_keyword(cx, "behavior", NULL, RANK_OWN);
    }
    sbk_visit_scope(cx->module, (struct visitor){ offer_visited, cx });
    offer_builtin_types(cx, wants_value ? RANK_CATALOG : RANK_IMPORTED);
    for (const char *const *type = sbk_event_types; !wants_value && *type; type++)
        offer_type_name(cx, str_from(strrchr(*type, '.') + 1), str_from(*type), RANK_KEYWORD);
    if (follows_extern || !wants_value)
        sbk_offer_spaces(cx, STR(""), follows_extern ? RANK_OWN : RANK_CATALOG);
    const char *text = cx->module->syntax.text.ptr;
    bool follows_new =
        !wants_value &&
        str_ends_with(str_trim((struct str){ text, site->node->span.start }), STR("new"));
    if (follows_extern || follows_new)
        sbk_offer_full_names(
            cx, site->owner->flags & DECL_IS_BINDING && follows_new ? cx->dialect.separator : ".",
            false);
    else
        offer_unimported(cx);
}

static void complete_pattern(struct completer *cx)
{
    offer_expected_variants(cx);
    sbk_offer_keyword(cx, "_", NULL, RANK_NEAR);
    if (cx->site.expected == &sbk_builtins[TYPE_BOOL]) {
        sbk_offer_keyword(cx, "true", NULL, RANK_EXPECTED);
        sbk_offer_keyword(cx, "false", NULL, RANK_EXPECTED);
    }
    cx->site.want = WANT_CONTAINER;
    cx->site.expected = &sbk_unknown;
    sbk_visit_scope(cx->module, (struct visitor){ offer_visited, cx });
}

static void complete_field(struct completer *cx)
{
    const struct site *site = &cx->site;
    node_foreach(given, site->record->right)
        if (given != site->node)
            sbk_claim(cx, given->name);
    decl_foreach(field, site->base.decl ? site->base.decl->members : NULL) {
        if (!sbk_claim(cx, field->name))
            continue;
        struct str name = sbk_spelled(cx->arena, field->name);
        bool needs_colon = !site->in_pattern && cx->next != TOKEN_COLON;
        sbk_offer(cx, (struct completion){
                          field->name, SYMBOL_FIELD, RANK_NEAR, detail_of(cx, field, 1),
                          .text = needs_colon ? arena_concat(cx->arena, name, STR(": ")) : name,
                          .markdown = documentation_of(cx, field) });
    }
}

static void complete_send_target(struct completer *cx)
{
    static const char *const targets[] = { "all", "others", "owner", "self" };
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        sbk_offer_keyword(cx, targets[i], NULL, RANK_EXPECTED);
    offer_locals(cx);
    struct decl *type = sbk_lookup(cx->module, STR("NetworkEventTarget"), WANT_TYPE);
    if (type)
        offer_visited(cx, type);
}

static void complete_site(struct completer *cx)
{
    const struct site *site = &cx->site;
    struct visitor visitor = { offer_visited, cx };
    switch (site->kind) {
    case SITE_NAME:
        if (site->in_send)
            complete_send(cx);
        else
            complete_name(cx);
        break;
    case SITE_MEMBER:
    case SITE_EXTERN_MEMBER:
        complete_member(cx);
        break;
    case SITE_BOUND_TYPE:
        sbk_offer_spaces(cx, site->base.space, RANK_OWN);
        if (!site->base.space.len)
            sbk_offer_full_names(cx, ".", true);
        break;
    case SITE_BOUND_MEMBER:
        sbk_offer_clr_members(cx, &site->base);
        break;
    case SITE_IMPORT:
        if (site->base.decl)
            sbk_visit_exports(site->base.decl, visitor);
        else
            sbk_visit_import_starts(cx->module, visitor);
        break;
    case SITE_PATTERN:
        complete_pattern(cx);
        break;
    case SITE_FIELD:
        complete_field(cx);
        break;
    case SITE_SEND_TARGET:
        complete_send_target(cx);
        break;
    case SITE_LABEL:
        sbk_offer_labels(cx);
        break;
    case SITE_NONE:
        sbk_offer_place(cx);
        break;
    }
}

void sbk_complete(const struct analysis *a, uint32_t offset, struct completions *out)
{
    struct completer cx = { out, a->arena, sbk_open_module(a, offset, NULL) };
    sbk_check_module(cx.module, (struct span){ offset, offset },
                     &(struct report){ a->arena, .site = &cx.site });
    struct span word = cx.module->syntax.cursor_word;
    if (!span_touches(word, offset))
        return;
    completions_at(out, word);
    struct span rest = { word.end, (uint32_t)a->source.text.len };
    struct token next = sbk_lexer(a->source.text, rest, NO_CURSOR).token;
    cx.next = next.starts_line ? TOKEN_END : next.kind;
    cx.dialect = sbk_dialect(cx.module);
    complete_site(&cx);
}
