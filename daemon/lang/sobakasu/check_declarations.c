/* check_declarations.c: walks a file's declarations, and types any declaration on demand. */
#include "lang/sobakasu/checker.h"
#include "lang/sobakasu/writing.h"
#include "resolve/type_names.h"

enum {
    REACH_LIMIT = 64,     /* distinct externs kept for one function */
    DECLARATION_COST = 8, /* of the depth limit, for each declaration typed inside another */
};

static struct checker checker_for(struct decl *decl, struct arena *arena, struct report report)
{
    return (struct checker){ report,       arena, decl->module->library,
                             decl->module, decl,  .expected = &sbk_unknown };
}

/* A body's syntax errors silence everything else about it. */
static const struct sbk_type *check_body(struct checker *c, struct decl *function)
{
    if (function->body.end == 0)
        return &sbk_unknown;
    const struct node *body = sbk_parse_body(c->arena, &c->module->syntax, function,
                                             c->report.arena, c->report.diagnostics);
    if (function->flags & DECL_IS_BROKEN)
        c->report.diagnostics = NULL;
    const struct sbk_type *declared = function->annotation ? sbk_type_of(function) : &sbk_unknown;
    if (body->kind != NODE_EXTERN)
        return sbk_check(c, body, declared);
    c->expected = declared;
    return sbk_check_extern(c, body, function);
}

/* ---- On demand ---- */

static const struct sbk_type *declared_type(struct checker *c, struct decl *decl)
{
    if (decl->kind != DECL_TYPE_PARAMETER && decl->value)
        return sbk_check_bound_type(c, decl);
    if (decl->kind == DECL_TYPE)
        return &sbk_unknown;
    sbk_type_vec parameters = { 0 };
    decl_foreach(parameter, decl->generics)
        vec_push(c->arena, &parameters, sbk_type_of(parameter));
    struct sbk_type pattern = { decl->kind == DECL_TYPE_PARAMETER ? SBK_PARAMETER : SBK_SOURCE,
                                .name = decl->name, .decl = decl };
    return sbk_type_with(c->arena, &pattern, parameters);
}

static const struct sbk_type *work_out_type(struct checker *c, struct decl *decl)
{
    if (decl->kind == DECL_PARAMETER)
        c->owner = decl->parent;
    if (decl->annotation)
        return sbk_type_written(c, decl->annotation);
    if (sbk_declares_type(decl) || decl->kind == DECL_TYPE_PARAMETER)
        return declared_type(c, decl);
    if (decl->kind == DECL_VARIANT)
        return sbk_type_of(decl->parent);
    if (decl->kind == DECL_CONST || decl->kind == DECL_STATE)
        return sbk_check(c, decl->value, &sbk_unknown);
    if (decl->flags & DECL_IS_BINDING)
        return check_body(c, decl);
    bool is_callable = decl->kind >= DECL_FUNCTION && decl->kind <= DECL_RECEIVER;
    return is_callable && !(decl->flags & DECL_IS_BROKEN) ? &sbk_builtins[TYPE_VOID] : &sbk_unknown;
}

const struct sbk_type *sbk_type_of(struct decl *decl)
{
    if (decl->type)
        return decl->type;
    struct library *library = decl->module->library;
    if (library->depth >= SBK_DEPTH_LIMIT)
        return &sbk_unknown;
    decl->type = &sbk_unknown; /* for a declaration that depends on itself */
    struct arena scratch = { 0 };
    struct checker c = checker_for(decl, &scratch, (struct report){ 0 });
    library->depth += DECLARATION_COST;
    decl->type = sbk_type_copy(decl->module->arena, work_out_type(&c, decl));
    library->depth -= DECLARATION_COST;
    arena_free(&scratch);
    return decl->type;
}

static void keep_reach(struct arena *arena, struct reaches *kept, struct sbk_reach reach)
{
    for (size_t i = 0; i < kept->list.count; i++) {
        const struct sbk_reach *other = &kept->list.items[i];
        if (other->signature == reach.signature && str_eq(other->constant, reach.constant) &&
            str_eq(other->refusal, reach.refusal))
            return;
    }
    if (kept->list.count >= REACH_LIMIT && (!reach.refusal.len || sbk_refusal_in(kept)))
        return;
    reach.constant = reach.constant.len ? arena_str(arena, reach.constant) : STR("");
    reach.refusal = reach.refusal.len ? arena_str(arena, reach.refusal) : STR("");
    if (reach.type_arguments)
        reach.type_arguments = sbk_type_copy(arena, reach.type_arguments);
    vec_push(arena, &kept->list, reach);
}

const struct reaches *sbk_reaches_of(struct decl *decl)
{
    static const struct reaches none;
    struct library *library = decl->module->library;
    if (decl->reaches)
        return decl->reaches;
    if (library->depth >= SBK_DEPTH_LIMIT || (decl->kind != DECL_FUNCTION && !decl->value))
        return &none;
    decl->reaches = &none;
    struct arena scratch = { 0 };
    struct reaches found = { 0 }, distinct = { 0 };
    struct checker c = checker_for(decl, &scratch, (struct report){ &scratch, .reaches = &found });
    library->depth += DECLARATION_COST;
    if (decl->kind == DECL_FUNCTION)
        check_body(&c, decl);
    else
        sbk_check_bound_member(&c, decl, false);
    library->depth -= DECLARATION_COST;

    /* Thousands of wrappers have one extern each, so the vector gets no room to spare. */
    struct arena *arena = decl->module->arena;
    distinct.list.capacity = MIN(found.list.count, REACH_LIMIT + 1);
    distinct.list.items = arena_array(arena, struct sbk_reach, distinct.list.capacity);
    for (size_t i = 0; i < found.list.count; i++)
        keep_reach(arena, &distinct, found.list.items[i]);
    arena_free(&scratch);
    return decl->reaches = arena_copy(arena, &distinct, sizeof distinct);
}

/* ---- Imports ---- */

static void report_unknown_start(struct checker *c, const struct node *name)
{
    if (!c->report.diagnostics)
        return;
    struct nearest nearest = nearest_to(name->name);
    sbk_visit_import_starts(c->module, sbk_offer_to(&nearest));
    if (sbk_clr_space(c->library, name->name))
        sbk_error(c, name->span, "SBK4011",
                  "'use' imports library names only; write a .NET name in full, after 'extern'");
    else
        sbk_suggest(c,
                    sbk_error(c, name->span, "SBK4004", "the library has no module '%.*s'",
                              STR_ARG(name->name)),
                    &nearest);
}

static struct decl *check_import_path(struct checker *c, struct node *path, unsigned want)
{
    struct decl *container = path->left ? check_import_path(c, path->left, WANT_CONTAINER) : NULL;
    if (path->left && !container)
        return NULL;
    struct site *site = sbk_at_site(c, path, SITE_IMPORT);
    if (site)
        site->base.decl = container;
    struct decl *decl = container ? sbk_lookup_in(container, path->name, want)
                                  : sbk_import_start(c->module, path->name, want);
    if (path->flags & NODE_IS_CHECKED)
        return decl;
    path->flags |= NODE_IS_CHECKED;
    if (decl)
        sbk_mention(c, path->name_span, decl, NULL);
    if (!decl && container)
        sbk_report_unknown_export(c, path, container, "SBK4010");
    else if (!decl)
        report_unknown_start(c, path);
    else if (container && c->module->is_script && sbk_is_private(container, path->name))
        sbk_error(c, path->name_span, decl->kind == DECL_MODULE ? "SBK4021" : "SBK4007",
                  "'%.*s' is not public", STR_ARG(path->name));
    return decl;
}

static void check_import(struct checker *c, struct decl *import)
{
    struct decl *target = check_import_path(c, import->value, WANT_ANY);
    if (target && target->kind != DECL_UNKNOWN && (import->flags & DECL_IS_ALIAS))
        sbk_mention_other(c, (struct sbk_mention){ import->name_span, sbk_symbol_kind(target), true,
                                                   target, NULL, NO_ID });
}

static void check_child(struct checker *c, const struct decl *decl)
{
    struct module *child = map_get(&c->module->children, decl->name);
    if (child)
        sbk_mention(c, decl->name_span, &child->self, NULL);
    else if (c->module->parent)
        sbk_error(c, decl->name_span, "SBK4004", "the library has no file for the module '%.*s'",
                  STR_ARG(decl->name));
}

/* ---- Events and state ---- */

static void report_unknown_event(struct checker *c, const struct decl *decl)
{
    if (sbk_event_is_unsupported(decl->name)) {
        sbk_warning(c, decl->name_span, "SBK2033", "Sobakasu does not support the event '%.*s'",
                    STR_ARG(decl->name));
        return;
    }
    struct nearest nearest = nearest_to(decl->name);
    for (const struct event *event = sbk_events; event->name; event++)
        nearest_offer(&nearest, sbk_event_name(c->arena, event, decl->name.ptr[0] < 'a'));
    sbk_suggest(
        c, sbk_warning(c, decl->name_span, "SBK2031", "unknown event '%.*s'", STR_ARG(decl->name)),
        &nearest);
}

static void check_event(struct checker *c, struct decl *decl)
{
    if (!c->report.diagnostics || !decl->name.len || (decl->flags & DECL_IS_BROKEN))
        return;
    const struct event *event = sbk_event_named(decl->name);
    if (!event) {
        report_unknown_event(c, decl);
        return;
    }
    if (sbk_is_handled_elsewhere(decl, event, decl->span.start))
        sbk_error(c, decl->name_span, "SBK2032", "this event is handled already");
    const struct event_parameter *wanted = event->parameters;
    bool types_fit = true;
    struct decl *given = decl->parameters;
    for (; given && wanted->name; given = given->next, wanted++) {
        const struct sbk_type *type = sbk_type_of(given);
        types_fit &= type->is_vague || str_is(sbk_short_name(type), wanted->type);
    }
    if (!given && !wanted->name && types_fit)
        return;
    struct buf signature = { .arena = c->arena };
    sbk_append_event_signature(&signature, event, decl->flags & DECL_TAKES_STATE);
    struct diagnostic *diagnostic = sbk_error(
        c, decl->name_span, given || wanted->name ? "SBK2034" : "SBK2035",
        "this event is handled as 'on %.*s%s'", STR_ARG(decl->name), buf_str(&signature).ptr);
    if (decl->parameters || !decl->body.end) /* the body may use the names that it has */
        return;
    struct arena *arena = c->report.arena;
    struct fix fix = { STR("Add the event's parameters") };
    vec_push(arena, &fix.edits,
             { { decl->name_span.end, decl->body.start },
               arena_concat(arena, buf_str(&signature), STR(" ")) });
    vec_push(arena, &diagnostic->fixes, fix);
}

static void check_sync(struct checker *c, struct decl *decl)
{
    struct resolver r = { .image = c->library->image, .arena = c->arena };
    const struct sbk_type *type = sbk_type_of(decl);
    type_id id = sbk_type_to_resolver(&r, type, NULL);
    struct type parts = type_get(&r, id);
    if (r.image->is_partial || parts.kind == KIND_ERROR || (parts.flags & TYPE_IS_AGGREGATE) ||
        (type_sync_modes(&r, id) >> (decl->sync - 1) & 1))
        return;
    sbk_error(c, decl->name_span, "SBK2061", "Udon cannot synchronize %s in the mode '%s'",
              sbk_type_text(c->arena, c->module, type).ptr, sync_mode_names[decl->sync - 1]);
}

/* ---- The walk ---- */

/* Checks an annotation aloud, which spares the declaration a silent walk later. */
static void check_annotation(struct checker *c, struct decl *decl)
{
    if (!decl->annotation)
        return;
    const struct sbk_type *type = sbk_type_written(c, decl->annotation);
    if (!decl->type)
        decl->type = sbk_type_copy(c->module->arena, type);
}

static void check_declaration(struct checker *c, struct decl *decl)
{
    if (decl->kind == DECL_IMPORT) {
        check_import(c, decl);
        return;
    }
    if (decl->kind == DECL_CHILD) {
        check_child(c, decl);
        return;
    }
    sbk_mention_declaration(c, decl);
    decl_foreach(parameter, decl->generics)
        sbk_mention_declaration(c, parameter);
    decl_foreach(parameter, decl->parameters) {
        sbk_mention_declaration(c, parameter);
        check_annotation(c, parameter);
    }
    check_annotation(c, decl);
    if (decl->kind == DECL_EVENT)
        check_event(c, decl);
    if (decl->kind == DECL_STATE && decl->sync)
        check_sync(c, decl);

    if (decl->kind >= DECL_FUNCTION)
        check_body(c, decl);
    else if (decl->kind >= DECL_CONST)
        sbk_check(c, decl->value, decl->annotation ? sbk_type_of(decl) : &sbk_unknown);
    else if (decl->value && sbk_declares_type(decl))
        sbk_check_bound_type(c, decl);
    else if (decl->value)
        sbk_check_bound_member(c, decl, false);
}

static void check_declarations(struct decl *first, struct span focus, const struct report *report,
                               struct arena *scratch)
{
    decl_foreach(decl, first) {
        if (decl->span.start > focus.end || MAX(decl->span.end, decl->body.end) < focus.start)
            continue;
        struct checker c = checker_for(decl, scratch ? scratch : report->arena, *report);
        /* A broken block lacks its `}`, and says so when it is parsed. */
        bool has_body = decl->kind >= DECL_FUNCTION && decl->body.end;
        if ((decl->flags & DECL_IS_BROKEN) && !has_body)
            c.report.diagnostics = NULL;
        check_declaration(&c, decl);
        if (scratch)
            arena_reset(scratch);
        check_declarations(decl->members, focus, report, scratch);
    }
}

void sbk_check_module(struct module *module, struct span focus, const struct report *report)
{
    /* Unless the report points into them, one body's nodes and locals make room for the next. */
    bool keeps_bodies = report->mentions || report->site || report->call;
    struct arena scratch = { 0 };
    check_declarations(module->syntax.declarations, focus, report, keeps_bodies ? NULL : &scratch);
    arena_free(&scratch);
}
