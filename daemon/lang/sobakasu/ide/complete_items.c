/* complete_items.c: a declaration as an item of the list: its rank, its detail and its snippet. */
#include "lang/markup.h"
#include "lang/sobakasu/ide/completer.h"

/* Someone who has typed a back-quote is shown back-quoted names. */
static struct str label_for(const struct completer *cx, struct str name)
{
    if (!str_starts_with(cx->list->typed, STR("`")))
        return name;
    bool asks = str_strip_suffix(&name, STR("?"));
    return arena_printf(cx->arena, "`%.*s`%s", STR_ARG(name), asks ? "?" : "");
}

bool sbk_wants(const struct completer *cx, struct str name)
{
    return name.len && completions_want(cx->list, label_for(cx, name)) &&
           !map_find(&cx->offered, name);
}

void sbk_take(struct completer *cx, struct str name)
{
    map_insert(cx->arena, &cx->offered, name, NULL);
}

bool sbk_claim(struct completer *cx, struct str name)
{
    bool is_wanted = sbk_wants(cx, name);
    if (is_wanted)
        sbk_take(cx, name);
    return is_wanted;
}

void sbk_offer_item(struct completer *cx, struct completion item)
{
    if (!item.text.len && item.kind != SYMBOL_KEYWORD) {
        struct str spelled = sbk_spelled(cx->arena, item.label);
        item.text = spelled.ptr == item.label.ptr ? STR("") : spelled;
    }
    if (cx->qualifier.len) {
        item.text = arena_concat(cx->arena, cx->qualifier, item.text.len ? item.text : item.label);
        item.snippet =
            item.snippet.len ? arena_concat(cx->arena, cx->qualifier, item.snippet) : item.snippet;
        item.origin = cx->qualifier;
    }
    item.label = label_for(cx, item.label);
    if (!item.extra.text.len)
        item.extra = cx->extra;
    item.lead_in = cx->lead_in;
    completions_add(cx->list, item);
}

/* ---- Snippets ---- */

static bool is_callable(const struct decl *decl)
{
    return sbk_is_routine(decl) || decl->kind == DECL_VARIANT;
}

static void append_fields(struct buf *out, const struct decl *variant, bool is_pattern)
{
    size_t number = 1;
    decl_foreach(field, variant->members) {
        buf_puts(out, field == variant->members ? " { " : ", ");
        snippet_text(out, sbk_spelled(out->arena, field->name.text));
        if (!is_pattern)
            buf_printf(out, ": $%zu", number++);
    }
    buf_puts(out, " }");
}

static void append_arguments(struct buf *out, const struct decl *decl, bool passes_state)
{
    size_t number = 1;
    decl_foreach(parameter, decl->generics) {
        buf_puts(out, parameter == decl->generics ? "<" : ", ");
        snippet_placeholder(out, number++, parameter->name.text);
    }
    buf_puts(out, decl->generics ? ">(" : "(");
    buf_puts(out, passes_state ? "state" : "");
    decl_foreach(parameter, decl->parameters) {
        buf_puts(out, passes_state || parameter != decl->parameters ? ", " : "");
        snippet_placeholder(out, number++,
                            parameter->name.text.len ? parameter->name.text : STR("value"));
    }
    buf_putc(out, ')');
}

/* None where the bare name is the whole call, or the arguments are there already. */
static void add_call(const struct completer *cx, struct completion *item, struct str spelled,
                     const struct decl *decl, bool is_overloaded)
{
    bool passes_state = decl->flags & DECL_TAKES_STATE && !cx->is_through_state;
    bool needs_parentheses = decl->parameters || decl->generics || is_overloaded || passes_state ||
                             (cx->is_sent && cx->wording.has_blocks);
    if (!is_callable(decl) || (!needs_parentheses && !decl->members) ||
        cx->typed->role == ROLE_IMPORT || cx->next == TOKEN_OPEN_PAREN || cx->next == TOKEN_LESS ||
        (decl->members && cx->next == TOKEN_OPEN_BRACE))
        return;
    struct buf out = { .arena = cx->arena };
    snippet_text(&out, spelled);
    if (decl->members)
        append_fields(&out, decl, cx->is_pattern);
    else if (is_overloaded && !decl->generics)
        buf_puts(&out, passes_state ? "(state$1)" : "($1)");
    else
        append_arguments(&out, decl, passes_state);
    buf_puts(&out, "$0");
    item->snippet = buf_str(&out);
    item->opens_call = !cx->is_pattern && !decl->generics && (decl->parameters || is_overloaded);
}

/* ---- One declaration ---- */

static type_id type_of(const struct decl *decl, type_id known)
{
    return known == NO_ID && decl->kind >= DECL_TYPE && decl->kind != DECL_LOCAL ? sbk_type_of(decl)
                                                                                 : known;
}

static bool has_expected_type(const struct completer *cx, const struct decl *decl, type_id known)
{
    if (cx->expected == NO_ID)
        return false;
    const struct sbk_types *types = &cx->module->library->types;
    type_id type = type_of(decl, known);
    if (sbk_declares_type(decl) || decl->kind == DECL_VARIANT)
        return sbk_type(types, type).definition == sbk_type(types, cx->expected).definition &&
               sbk_kind_of(types, cx->expected) < SBK_ARRAY;
    return type == cx->expected;
}

static struct str detail_of(const struct completer *cx, const struct decl *decl, type_id type,
                            size_t overload_count)
{
    struct buf out = { .arena = cx->arena };
    if (is_callable(decl)) {
        sbk_append_signature(&out, decl, false, NULL);
        sbk_append_inferred_result(&out, cx->module, decl);
    } else if (sbk_declares_type(decl)) {
        sbk_append_header(&out, cx->module, decl, NO_ID);
    } else if (decl->kind >= DECL_FIELD) {
        sbk_append_type(&out, cx->module, type_of(decl, type));
    }
    completion_append_overloads(&out, overload_count);
    return str_trim(buf_str(&out));
}

static struct str documentation_of(const struct completer *cx, const struct decl *decl,
                                   type_id type)
{
    if (!cx->list->wants_markdown)
        return STR("");
    if (decl->kind == DECL_IMPORT)
        decl = sbk_follow_import(decl->module, decl->value)->first;
    struct buf out = { .arena = cx->arena };
    if (decl)
        sbk_append_documentation(&out, cx->module, decl, type);
    return buf_str(&out);
}

/* A wrapper that the policy forbids, or whose extern Udon lacks, is left out. */
static bool works(const struct completer *cx, const struct decl *decl)
{
    if (decl->module->is_open || (!is_callable(decl) && decl->kind != DECL_FIELD))
        return true;
    return sbk_is_visible(cx->module, decl) && !sbk_reaches_of(decl)->refused;
}

/* The name is one that sbk_wants. */
static void offer(struct completer *cx, struct str name, const struct decl *decl, type_id type,
                  size_t overload_count, enum rank rank)
{
    sbk_take(cx, name);
    if (has_expected_type(cx, decl, type)) /* a value before the type that could make one */
        rank = sbk_declares_type(decl) ? RANK_NEAR : RANK_EXPECTED;
    struct completion item = { name, sbk_symbol_kind(decl), rank,
                               detail_of(cx, decl, type, overload_count),
                               .markdown = documentation_of(cx, decl, type) };
    add_call(cx, &item, sbk_spelled(cx->arena, name), decl, overload_count > 1);
    sbk_offer_item(cx, item);
}

void sbk_offer_decl(struct completer *cx, struct str name, const struct decl *decl, type_id type,
                    enum rank rank)
{
    if (sbk_wants(cx, name) && works(cx, decl))
        offer(cx, name, decl, type, 1, rank);
}

void sbk_offer_functions(struct completer *cx, struct str name, decl_vec overloads, unsigned flags,
                         enum rank rank)
{
    if (!sbk_wants(cx, name))
        return;
    const struct decl *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < overloads.count; i++) {
        if ((overloads.items[i]->flags & flags) != flags || !works(cx, overloads.items[i]))
            continue;
        first = first ? first : overloads.items[i];
        count++;
    }
    if (first)
        offer(cx, name, first, NO_ID, count, rank);
}

void sbk_offer_qualified(struct completer *cx, struct str qualifier, const struct decl *decl)
{
    struct str label =
        arena_printf(cx->arena, "%.*s%s%.*s", STR_ARG(qualifier), cx->wording.separator,
                     STR_ARG(sbk_spelled(cx->arena, decl->name.text)));
    if (!works(cx, decl) || !sbk_claim(cx, label))
        return;
    struct completion item = { label,         sbk_symbol_kind(decl),
                               RANK_EXPECTED, detail_of(cx, decl, NO_ID, 1),
                               .text = label, .markdown = documentation_of(cx, decl, NO_ID) };
    add_call(cx, &item, label, decl, false);
    sbk_offer_item(cx, item);
}

/* ---- What a module has ---- */

/* An index module re-exports hundreds of types, and following each would read its file. */
static bool is_reexported_type(const struct decl *decl)
{
    return decl->kind == DECL_IMPORT && decl->module->children.entries.count &&
           decl->name.text.ptr[0] < 'a';
}

struct contents {
    struct completer *cx;
    const struct decl *container;
};

static void offer_content(void *context, const struct decl *listed)
{
    const struct contents *contents = context;
    struct completer *cx = contents->cx;
    struct str name = listed->name.text;
    enum rank rank =
        listed->module == cx->module && listed->kind != DECL_IMPORT ? RANK_OWN : RANK_IMPORTED;
    if (!sbk_wants(cx, name))
        return;
    if (listed->kind == DECL_MODULE || listed->kind == DECL_VARIANT || is_reexported_type(listed)) {
        if (listed->kind != DECL_VARIANT || cx->wants_value)
            sbk_offer_decl(cx, name, listed, NO_ID, rank);
        return;
    }
    const struct named *named = contents->container
                                    ? sbk_lookup_export(contents->container->module, name)
                                    : sbk_lookup(cx->module, name);
    if (cx->wants_value && named->functions.count)
        sbk_offer_functions(cx, name, named->functions, 0, rank);
    else if (cx->wants_value && named->value)
        sbk_offer_decl(cx, name, named->value, NO_ID, rank);
    if (named->type && (!cx->is_pattern || named->type->kind == DECL_ENUM))
        sbk_offer_decl(cx, name, named->type, NO_ID, rank);
    if (named->module)
        sbk_offer_decl(cx, name, named->module, NO_ID, rank);
}

void sbk_offer_contents(struct completer *cx, const struct decl *container)
{
    struct visitor visitor = { offer_content, &(struct contents){ cx, container } };
    if (container)
        sbk_visit_exports(container, visitor);
    else if (cx->typed->role == ROLE_IMPORT)
        sbk_visit_import_starts(cx->module, visitor);
    else
        sbk_visit_scope(cx->module, visitor);
}

static const struct sketch *export_sketches(struct library *library, const export_vec *exports)
{
    if (library->export_sketches)
        return library->export_sketches;
    library->export_sketches = arena_array(&library->arena, struct sketch, exports->count);
    for (size_t i = 0; i < exports->count; i++)
        library->export_sketches[i] = sketch_of(exports->items[i].decl->name.text);
    return library->export_sketches;
}

static void offer_export(struct completer *cx, const struct importer *importer,
                         const struct exported *exported, struct str origin)
{
    const struct decl *decl = exported->decl;
    struct edit edit = sbk_import_edit(importer, exported);
    struct completion item = { decl->name.text, sbk_symbol_kind(decl),
                               RANK_UNIMPORTED, str_trim(edit.text),
                               origin,          .markdown = documentation_of(cx, decl, NO_ID),
                               .extra = edit };
    if (decl->kind == DECL_FUNCTION)
        add_call(cx, &item, decl->name.text, decl,
                 sbk_lookup_export(exported->module, decl->name.text)->functions.count > 1);
    sbk_offer_item(cx, item);
}

void sbk_offer_unimported(struct completer *cx)
{
    const export_vec *exports = sbk_exports(cx->module->library);
    const struct sketch *sketches = export_sketches(cx->module->library, exports);
    struct importer importer = sbk_importer(cx->arena, cx->module);
    const struct module *last = NULL;
    struct buf origin = { 0 };
    size_t first = cx->list->items.count;
    for (size_t i = 0; i < exports->count; i++) {
        const struct exported *exported = &exports->items[i];
        const struct decl *decl = exported->decl;
        if (!completions_may_want(cx->list, sketches[i]) || !sbk_wants(cx, decl->name.text) ||
            (!cx->wants_value && decl->kind >= DECL_CONST) ||
            exported->module == cx->module->saved || !works(cx, decl))
            continue;
        if (exported->module != last) {
            last = exported->module;
            origin = (struct buf){ .arena = cx->arena };
            sbk_append_module_path(&origin, exported->module, importer.separator);
        }
        offer_export(cx, &importer, exported, buf_str(&origin));
    }
    /* Only now, since two modules may share a name. Nothing is offered after a value's. */
    for (size_t i = first; !cx->wants_value && i < cx->list->items.count; i++)
        sbk_claim(cx, cx->list->items.items[i].label);
}

const struct exported *sbk_offer_to_import(struct completer *cx, struct str name)
{
    const export_vec *exports = sbk_exports(cx->module->library);
    for (size_t i = 0; i < exports->count; i++) {
        if (!str_eq(exports->items[i].decl->name.text, name))
            continue;
        struct importer importer = sbk_importer(cx->arena, cx->module);
        cx->extra = sbk_import_edit(&importer, &exports->items[i]);
        return &exports->items[i];
    }
    return NULL;
}
