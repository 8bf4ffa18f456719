/* check_report.c: what a walk writes down, and what it says about names that it cannot find. */
#include "lang/sobakasu/checker.h"
#include "lang/sobakasu/writing.h"
#include "resolve/members.h"

struct diagnostic *sbk_diagnose(struct checker *c, enum severity severity, struct span span,
                                const char *code, const char *format, ...)
{
    if (!c->report.diagnostics)
        return NULL;
    va_list args;
    va_start(args, format);
    struct str message = arena_vprintf(c->arena, format, args);
    va_end(args);
    return diagnostic_add(c->report.arena, c->report.diagnostics, span, severity, code, "%s",
                          message.ptr);
}

void sbk_suggest(struct checker *c, struct diagnostic *diagnostic, const struct nearest *nearest)
{
    struct arena *arena = c->report.arena;
    for (size_t i = 0; diagnostic && i < nearest->count; i++) {
        struct str name = arena_str(arena, sbk_spelled(arena, nearest->names[i]));
        if (str_eq(nearest->names[i], nearest->wanted))
            continue;
        if (!diagnostic->fixes.count)
            diagnostic->message = arena_printf(arena, "%.*s; did you mean '%s'?",
                                               STR_ARG(diagnostic->message), name.ptr);
        diagnostic_suggest(arena, diagnostic, diagnostic->span, name);
    }
}

bool sbk_wants_suggestions(const struct checker *c)
{
    return c->report.diagnostics && c->report.diagnostics->count <= SUGGESTION_LIMIT;
}

static void offer_name(void *nearest, struct decl *decl)
{
    nearest_offer(nearest, decl->name);
}

struct visitor sbk_offer_to(struct nearest *nearest)
{
    return (struct visitor){ offer_name, nearest };
}

/* ---- Mentions, sites and reaches ---- */

static enum symbol_kind function_kind(const struct decl *decl)
{
    if (!decl->parent || decl->parent->kind == DECL_BEHAVIOR)
        return SYMBOL_FUNCTION;
    if (decl->name.len && decl->name.ptr[0] && strchr("+-*/%<>=!&|^~@", decl->name.ptr[0]))
        return SYMBOL_OPERATOR;
    return str_eq(decl->name, STR("new")) ? SYMBOL_CONSTRUCTOR : SYMBOL_METHOD;
}

enum symbol_kind sbk_symbol_kind(const struct decl *decl)
{
    static const uint8_t kinds[DECL_LABEL + 1] = {
        [DECL_IMPORT] = SYMBOL_CLASS,         [DECL_TYPE] = SYMBOL_CLASS,
        [DECL_STRUCT] = SYMBOL_STRUCT,        [DECL_ENUM] = SYMBOL_ENUM,
        [DECL_IMPLEMENTATION] = SYMBOL_CLASS, [DECL_TYPE_PARAMETER] = SYMBOL_TYPE_PARAMETER,
        [DECL_FIELD] = SYMBOL_FIELD,          [DECL_VARIANT] = SYMBOL_VARIANT,
        [DECL_CONST] = SYMBOL_CONSTANT,       [DECL_STATE] = SYMBOL_PROPERTY,
        [DECL_EVENT] = SYMBOL_EVENT,          [DECL_RECEIVER] = SYMBOL_EVENT,
        [DECL_PARAMETER] = SYMBOL_PARAMETER,  [DECL_LOCAL] = SYMBOL_VARIABLE,
        [DECL_LABEL] = SYMBOL_LABEL,
    };
    return decl->kind == DECL_FUNCTION ? function_kind(decl) : kinds[decl->kind];
}

enum symbol_kind sbk_clr_symbol_kind(const struct image *image, type_id definition)
{
    static const uint8_t kinds[] = { SYMBOL_CLASS, SYMBOL_CLASS, SYMBOL_STRUCT, SYMBOL_ENUM };
    return definition == NO_ID ? SYMBOL_CLASS : kinds[image->definitions[definition].category];
}

void sbk_mention_other(struct checker *c, struct sbk_mention mention)
{
    if (c->report.mentions && mention.span.start < mention.span.end)
        vec_push(c->report.arena, c->report.mentions, mention);
}

void sbk_mention(struct checker *c, struct span span, struct decl *decl,
                 const struct sbk_type *type)
{
    if (c->report.mentions && decl->kind != DECL_UNKNOWN)
        sbk_mention_other(
            c, (struct sbk_mention){ span, sbk_symbol_kind(decl), false, decl, type, NO_ID });
}

void sbk_mention_declaration(struct checker *c, struct decl *decl)
{
    if (c->report.mentions && decl->name.len)
        sbk_mention_other(c, (struct sbk_mention){ decl->name_span, sbk_symbol_kind(decl), true,
                                                   decl, NULL, NO_ID });
}

struct site *sbk_at_site(struct checker *c, const struct node *node, enum site_kind kind)
{
    struct site *site = c->report.site;
    if (!site || !(node->flags & NODE_IS_CURSOR) || site->kind != SITE_NONE)
        return NULL;
    *site = (struct site){ kind,
                           WANT_ANY,
                           node,
                           .expected = c->expected,
                           .owner = c->owner,
                           .locals = c->locals,
                           .in_pattern = c->in_pattern,
                           .in_send = c->in_send };
    return site;
}

bool sbk_at_call(struct checker *c, const struct node *call)
{
    struct call_site *site = c->report.call;
    if (!site || site->call || !call || !span_touches(call->name_span, site->offset))
        return false;
    site->call = call;
    return true;
}

const struct sbk_reach *sbk_refusal_in(const struct reaches *reaches)
{
    const struct sbk_reach *found = NULL;
    for (size_t i = reaches->list.count; i-- > 0;) {
        const struct sbk_reach *reach = &reaches->list.items[i];
        if (reach->refusal.len && (!found || reach->is_denied || !found->is_denied))
            found = reach;
    }
    return found;
}

void sbk_note_reaches(struct checker *c, struct span span, const struct decl *wrapper,
                      const struct reaches *reaches)
{
    for (size_t i = 0; c->report.reaches && i < reaches->list.count; i++) {
        struct sbk_reach reach = reaches->list.items[i];
        reach.span = span;
        reach.wrapper = wrapper;
        vec_push(c->report.arena, &c->report.reaches->list, reach);
    }
    const struct sbk_reach *refused = sbk_refusal_in(reaches);
    if (refused && refused->is_denied)
        sbk_error(c, span, "denied", "%.*s", STR_ARG(refused->refusal));
    else if (refused)
        sbk_warning(c, span, "wrapper-not-exposed", "'%.*s' cannot work with this catalog: %.*s",
                    STR_ARG(wrapper->name), STR_ARG(refused->refusal));
}

/* The open file's own wrappers are reported where they are declared. */
void sbk_note_wrapper(struct checker *c, struct span span, struct decl *decl)
{
    if (!decl->module->is_open && (c->report.reaches || c->report.diagnostics))
        sbk_note_reaches(c, span, decl, sbk_reaches_of(decl));
}

/* ---- Unknown names ---- */

static void suggest_imports(struct checker *c, struct diagnostic *diagnostic, struct str name)
{
    struct arena *arena = c->report.arena;
    const export_vec *exports = sbk_exports(c->library);
    struct importer importer = sbk_importer(arena, c->module);
    for (size_t i = 0; i < exports->count; i++) {
        if (!str_eq(exports->items[i].decl->name, name))
            continue;
        struct str path = sbk_import_path(&importer, &exports->items[i]);
        if (!diagnostic->fixes.count)
            diagnostic->message =
                arena_printf(arena, "%.*s; add 'use %s;'", STR_ARG(diagnostic->message), path.ptr);
        struct fix fix = { arena_printf(arena, "Add 'use %s;'", path.ptr) };
        vec_push(arena, &fix.edits, sbk_import_edit(&importer, &exports->items[i]));
        vec_push(arena, &diagnostic->fixes, fix);
    }
}

/* C# writes `Debug`; an extern needs `UnityEngine.Debug`, and a type `UnityEngine::Debug`. */
static void suggest_full_names(struct checker *c, struct diagnostic *diagnostic,
                               const struct node *name, bool is_type)
{
    const struct image *image = c->library->image;
    struct arena *arena = c->report.arena;
    bool lacks_extern = !is_type && !(name->flags & NODE_FOLLOWS_EXTERN);
    struct range rows =
        IMAGE_LOOKUP(image, types_by_short_name, image_find_string(image, name->name));
    range_foreach(i, rows) {
        const struct image_definition *type =
            &image->definitions[image->types_by_short_name[i].value];
        if (!(type->flags & DEFINITION_IS_EXPOSED) || (lacks_extern && diagnostic->fixes.count))
            continue;
        struct str full = sbk_with_separator(arena, image_str(image, type->source_name),
                                             is_type ? sbk_dialect(c->module).separator : ".");
        if (!diagnostic->fixes.count)
            diagnostic->message =
                arena_printf(arena, "%.*s; the .NET type is written '%s%s'",
                             STR_ARG(diagnostic->message), lacks_extern ? "extern " : "", full.ptr);
        if (lacks_extern)
            return;
        diagnostic_suggest(arena, diagnostic, name->name_span, full);
    }
}

static void offer_spaces(struct nearest *nearest, const struct clr_space *space)
{
    for (space = space ? space->first_child : NULL; space; space = space->next)
        nearest_offer(nearest, space->name);
}

static struct nearest nearest_in_scope(struct checker *c, struct str name, unsigned want)
{
    struct nearest nearest = nearest_to(name);
    sbk_visit_scope(c->module, sbk_offer_to(&nearest));
    if (want & WANT_VALUE) {
        decl_foreach(local, c->locals)
            nearest_offer(&nearest, local->name);
        decl_foreach(parameter, c->owner->parameters)
            nearest_offer(&nearest, parameter->name);
    }
    for (type_id id = TYPE_OBJECT; (want & WANT_TYPE) && id <= TYPE_F64; id++)
        nearest_offer(&nearest, str_from(type_alias(id)));
    for (const char *const *type = sbk_event_types; (want & WANT_TYPE) && *type; type++)
        nearest_offer(&nearest, str_from(strrchr(*type, '.') + 1));
    if (want & WANT_MODULE)
        offer_spaces(&nearest, sbk_clr_space(c->library, STR("")));
    return nearest;
}

/* Says so if the name does exist, as another sort of thing than is wanted. */
static bool explain_other_sort(struct checker *c, struct diagnostic *diagnostic, struct str name,
                               unsigned want)
{
    const char *sort = NULL;
    if (!(want & WANT_MODULE) && sbk_lookup(c->module, name, WANT_MODULE))
        sort = want & WANT_VALUE ? "a module, not a value" : "a module, not a type";
    else if (!(want & WANT_VALUE) && sbk_find_local(c, name))
        sort = want & WANT_MODULE ? "a variable, so its members follow '.', not '::'"
                                  : "a variable, not a type";
    if (sort)
        diagnostic->message = arena_printf(c->report.arena, "'%.*s' is %s", STR_ARG(name), sort);
    return sort;
}

void sbk_report_unknown_name(struct checker *c, const struct node *name, unsigned want)
{
    if (!c->report.diagnostics || !sbk_scope_is_known(c->module))
        return;
    decl_foreach(local, c->locals)
        if (local->flags & DECL_IS_BROKEN)
            return;
    bool is_type = want == WANT_TYPE;
    struct diagnostic *diagnostic =
        sbk_error(c, name->name_span, is_type ? "SBK2015" : "SBK2002", "unknown %s '%.*s'",
                  is_type ? "type" : "name", STR_ARG(name->name));
    struct arena *arena = c->report.arena;
    if ((want & WANT_VALUE) && map_get(&c->module->behavior_names, name->name)) {
        struct str written = span_text(c->module->syntax.text, name->name_span);
        struct str member = arena_concat(arena, STR("state."), written);
        diagnostic->message = arena_printf(arena, "a state member is written '%s'", member.ptr);
        diagnostic_suggest(arena, diagnostic, name->name_span, member);
        return;
    }
    if (!sbk_wants_suggestions(c))
        return;
    /* C#'s name for a built-in type. */
    const char *alias = !(want & WANT_VALUE) ? type_alias(type_by_alias(name->name)) : NULL;
    struct nearest nearest = { .names = { str_from(alias ? alias : "") }, .count = 1 };
    if (!alias)
        nearest = nearest_in_scope(c, name->name, want);
    if (!sbk_lookup(c->module, name->name, WANT_MODULE))
        suggest_imports(c, diagnostic, name->name);
    if (!diagnostic->fixes.count && explain_other_sort(c, diagnostic, name->name, want))
        return;
    suggest_full_names(c, diagnostic, name, is_type);
    sbk_suggest(c, diagnostic, &nearest);
}

void sbk_report_unknown_export(struct checker *c, const struct node *name, struct decl *container,
                               const char *code)
{
    if (!c->report.diagnostics)
        return;
    if (container->kind == DECL_MODULE && sbk_lookup_in(container, name->name, WANT_ANY)) {
        sbk_error(c, name->name_span, code, "'%.*s' is not a %s", STR_ARG(name->name),
                  strcmp(code, "SBK2003") ? "type" : "value");
        return;
    }
    struct nearest nearest = nearest_to(name->name);
    if (sbk_wants_suggestions(c))
        sbk_visit_exports(container, sbk_offer_to(&nearest));
    bool is_module = container->kind == DECL_MODULE;
    sbk_suggest(c,
                sbk_error(c, name->name_span, code, "%s'%.*s' has no %s '%.*s'",
                          is_module ? "module " : "", STR_ARG(container->name),
                          is_module ? "public name" : "variant", STR_ARG(name->name)),
                &nearest);
}

static void report_unknown_state(struct checker *c, const struct node *member, bool is_state)
{
    if (c->module->syntax.has_errors)
        return;
    struct nearest nearest = nearest_to(member->name);
    const struct map *names = &c->module->behavior_names;
    for (size_t i = 0; sbk_wants_suggestions(c) && i < names->entries.count; i++)
        if (is_state || ((struct decl *)names->entries.items[i].pointer)->kind != DECL_STATE)
            nearest_offer(&nearest, names->entries.items[i].key);
    sbk_suggest(c,
                sbk_error(c, member->name_span, "SBK2003", "%s '%.*s'",
                          is_state ? "the state has no member" : "the behavior has no function",
                          STR_ARG(member->name)),
                &nearest);
}

void sbk_report_unknown_member(struct checker *c, const struct node *member,
                               const struct meaning *base)
{
    if (!c->report.diagnostics)
        return;
    if (base->kind == MEANS_STATE || base->kind == MEANS_BEHAVIOR) {
        report_unknown_state(c, member, base->kind == MEANS_STATE);
        return;
    }
    const struct sbk_type *type = base->type;
    const struct member_scopes *scopes = sbk_member_scopes(c->module, type);
    if (!scopes->is_known && type->kind != SBK_ARRAY && type->kind != SBK_TUPLE)
        return;
    bool is_static = base->kind == MEANS_TYPE, is_enum = false;
    struct nearest nearest = nearest_to(member->name);
    if (type->kind == SBK_ARRAY)
        nearest_offer(&nearest, STR("length"));
    for (size_t i = 0; i < scopes->owners.count; i++) {
        is_enum |= is_static && scopes->owners.items[i]->kind == DECL_ENUM;
        decl_foreach(decl, sbk_wants_suggestions(c) ? scopes->owners.items[i]->members : NULL)
            if (is_static == !!(decl->flags & DECL_IS_STATIC) && sbk_is_visible(c->module, decl) &&
                sbk_symbol_kind(decl) != SYMBOL_OPERATOR)
                nearest_offer(&nearest, decl->name);
    }
    struct resolver r = { .image = c->library->image, .arena = c->arena };
    bool is_clr = type->kind == SBK_CLR && type->id != NO_ID &&
                  member_group(&r, type->id, member->name).candidates.count;
    const char *advice = is_clr ? " (the .NET member of that name needs 'extern')"
                         : !is_static && sbk_is_maybe(type) ? " (open it with 'match' first)"
                                                            : "";
    const char *code = is_enum ? "SBK2111" : type->kind == SBK_TUPLE ? "SBK2161" : "SBK2003";
    sbk_suggest(c,
                sbk_error(c, member->name_span, code, "%s has no %s '%.*s'%s",
                          sbk_type_text(c->arena, c->module, type).ptr,
                          is_enum ? "variant" : "member", STR_ARG(member->name), advice),
                &nearest);
}

void sbk_report_unknown_path(struct checker *c, const struct node *path, const char *code)
{
    if (!c->report.diagnostics || c->library->image->is_partial)
        return;
    /* The culprit is the first name that the catalog lacks, or else the last. */
    const struct clr_space *outer = NULL;
    struct str prefix = STR("");
    for (; path->left; path = path->left) {
        prefix = sbk_dotted_name(c->arena, path->left, false);
        if ((outer = sbk_clr_space(c->library, prefix)))
            break;
    }
    struct nearest nearest = nearest_to(path->name);
    offer_spaces(&nearest, outer ? outer : sbk_clr_space(c->library, STR("")));
    bool exists = sbk_clr_space(c->library, sbk_dotted_name(c->arena, path, false));
    bool is_binding = !strcmp(code, "SBK2066");
    struct diagnostic *diagnostic = NULL;
    if (exists)
        sbk_error(c, path->name_span, code, "'%s' is a namespace, or lacks its type arguments",
                  sbk_dotted_name(c->arena, path, false).ptr);
    else if (outer)
        diagnostic =
            sbk_error(c, path->name_span, code, "Udon has no type or namespace '%.*s' in %s",
                      STR_ARG(path->name), prefix.ptr);
    else if (is_binding || (nearest.count && path->name.len > 4 && !c->library->prelude))
        diagnostic = sbk_error(c, path->name_span, code,
                               "unknown namespace '%.*s'; .NET names are written in full",
                               STR_ARG(path->name));
    else
        sbk_report_unknown_name(c, path, strcmp(code, "SBK2015") ? WANT_ANY : WANT_CONTAINER);
    sbk_suggest(c, diagnostic, &nearest);
}
