/* file.c: the order in which a file is checked, and what can be said only at the end. */
#include "lang/sobakasu/check/checker.h"

static bool is_in_focus(const struct session *session, const struct decl *decl)
{
    struct span focus = session->request.focus;
    return decl->span.start <= focus.end && MAX(decl->span.end, decl->body.end) >= focus.start;
}

/* The compiler checks a generic body only for the arguments that it is used with. */
static bool is_template(const struct decl *routine)
{
    return (routine->generics && !(routine->flags & DECL_IS_BINDING)) ||
           (routine->parent && routine->parent->generics);
}

static void check_body(struct session *session, const struct decl *decl, struct arena *arena)
{
    const struct check_request *request = &session->request;
    struct str text = span_text(decl->module->syntax.text, decl->body);
    if (request->spelled.len && str_find(text, request->spelled) >= text.len)
        return;
    struct checker c = sbk_checker(decl, arena);
    c.hints_unused = session->wants_hints && c.diagnostics;
    if (is_template(decl))
        c.diagnostics = NULL;
    c.routine = sbk_routine(session, decl);
    c.routine->calls.first = (uint32_t)session->calls.count;

    struct typed_body body;
    sbk_check_body(&c, (struct syntax_errors){ session->arena, session->request.diagnostics },
                   &body);
    c.routine->calls.count = (uint32_t)session->calls.count - c.routine->calls.first;
    session->has_broken_body |= body.syntax.has_errors;
    if (request->take_body)
        request->take_body(request->context, session->file, &body);
    if (request->keeps_bodies)
        vec_push(session->arena, &session->file->bodies, body);
    else
        arena_reset(arena);
}

/* The compiler takes handlers after all else, which decides what generic code exists by then. */
static void check_all(struct session *session, const struct decl *first, bool takes_handlers,
                      struct arena *arena)
{
    decl_foreach(decl, first) {
        if (!is_in_focus(session, decl))
            continue;
        if (takes_handlers == (decl->kind == DECL_EVENT || decl->kind == DECL_RECEIVER)) {
            struct checker c = sbk_checker(decl, session->arena);
            sbk_check_declaration(&c, decl);
            if (sbk_is_routine(decl) && decl->body.end)
                check_body(session, decl, arena);
        }
        if (!takes_handlers || decl->kind == DECL_BEHAVIOR)
            check_all(session, decl->members, takes_handlers, arena);
    }
}

/* An import may be there for the functions that its module gives to a built-in type. */
static bool may_bring_members(const struct decl *import)
{
    const struct named *target = sbk_follow_import(import->module, import->value);
    if (!target->first)
        return true;
    decl_foreach(decl, sbk_load(target->first->module)->syntax.declarations) {
        bool implements = decl->kind == DECL_IMPLEMENTATION || decl->kind == DECL_TYPE;
        if (implements && decl->members && sbk_type_of(decl) <= TYPE_F64)
            return true;
    }
    return false;
}

static void hint_unused(struct session *session, const struct decl *first)
{
    decl_foreach(decl, first) {
        hint_unused(session, decl->members);
        if ((decl->flags & DECL_IS_PUBLIC) || str_starts_with(decl->name.text, STR("_")))
            continue;
        bool is_unused = decl->kind == DECL_IMPORT
                             ? !sbk_import_is_used(decl) && !may_bring_members(decl)
                             : decl->kind == DECL_FUNCTION && !sbk_decl_facts(decl)->is_used;
        if (is_unused)
            diagnostic_report(session->arena, session->request.diagnostics, decl->name.span,
                              &sbk_codes[CODE_UNUSED], "this %s is never used",
                              decl->kind == DECL_IMPORT ? "import" : "function");
    }
}

static void finish_diagnostics(struct session *session)
{
    const struct module *module = session->file->module;
    sbk_check_call_graph(session);
    sbk_offer_migration(session);
    sbk_join_repeats(session);
    if (session->wants_hints && !module->syntax.has_errors && !session->has_broken_body)
        hint_unused(session, module->syntax.declarations);
    if (module->library->dialect != DIALECT_EARLIER &&
        str_ends_with(str_from(module->path), STR(".editor.sobakasu")))
        diagnostic_report(session->arena, session->request.diagnostics, empty_at(0),
                          &sbk_codes[CODE_EDITOR_FILE],
                          "Sobakasu reserves .editor.sobakasu files and does not compile them");
}

static int compare_bodies(const void *left, const void *right)
{
    const struct typed_body *a = left, *b = right;
    return COMPARE(a->routine->index, b->routine->index);
}

const struct typed_file *sbk_check_file(const struct analysis *a, struct check_request request)
{
    struct typed_file *file = arena_new(a->arena, struct typed_file);
    file->module = sbk_open_module(a, request.cursor, request.diagnostics);
    file->nodes = arena_array(a->arena, struct typed, file->module->syntax.node_count);
    struct session *session = arena_new(a->arena, struct session);
    *session = (struct session){ a->arena, request, file, a->wants_hints && request.diagnostics };
    sbk_module_facts(file->module)->session = session;
    for (size_t i = 0; i < request.faults.count; i++)
        file->module->facts->decls[request.faults.items[i]->index].is_at_fault = true;

    struct arena scratch = { 0 };
    struct arena *body_arena = request.keeps_bodies ? a->arena : &scratch;
    check_all(session, file->module->syntax.declarations, false, body_arena);
    check_all(session, file->module->syntax.declarations, true, body_arena);
    arena_free(&scratch);
    vec_sort(&file->bodies, compare_bodies);
    if (request.diagnostics || request.uses)
        sbk_check_instances(session);
    if (request.diagnostics)
        finish_diagnostics(session);
    session->request.diagnostics = NULL; /* what is asked later is typed in silence */
    session->request.uses = NULL;
    return file;
}
