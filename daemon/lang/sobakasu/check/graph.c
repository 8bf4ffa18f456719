/* graph.c: the calls between bodies: generic instances, recursion, and what is never emitted.
 *
 * The compiler inlines every call. So no function may reach itself, a generic body is checked once
 * for each type that it is used with, and a body that no handler reaches is never turned into code.
 */
#include "lang/sobakasu/check/checker.h"

enum { INSTANCE_LIMIT = 2000, SHOWN_CYCLE_LIMIT = 5 }; /* the first counts applied types */

static struct routine *add_routine(struct session *session, const struct decl *decl,
                                   type_id self_type)
{
    struct routine *routine = arena_new(session->arena, struct routine);
    *routine = (struct routine){ decl, self_type };
    vec_push(session->arena, &session->routines, routine);
    return routine;
}

struct routine *sbk_routine(struct session *session, const struct decl *decl)
{
    struct decl_facts *facts = sbk_decl_facts(decl);
    if (!facts->routine)
        facts->routine = add_routine(session, decl, NO_ID);
    return facts->routine;
}

/* ---- Instances ---- */

struct instance_key {
    const struct decl *decl;
    uint64_t type;
};

static bool is_applied(const struct checker *c, type_id id)
{
    if (id < c->library->image->count.types)
        return false;
    struct sbk_type type = sbk_type(c->types, id);
    return type.kind == SBK_SOURCE && type.parts.count && !type.is_open;
}

bool sbk_is_instantiated(struct checker *c, type_id type)
{
    return !c->session || !is_applied(c, type) ||
           map_find(&c->session->instantiated, key_of(&type, sizeof type));
}

static void add_instance(struct session *session, const struct decl *decl, type_id type,
                         struct span use)
{
    struct routine *routine = add_routine(session, decl, type);
    routine->use = use;
    vec_push(session->arena, &session->instances, routine);
    struct instance_key key = { decl, type };
    map_put(session->arena, &session->instances_by_key, kept_key(session->arena, &key, sizeof key),
            routine);
}

void sbk_instantiate(struct checker *c, type_id type, struct span use)
{
    if (sbk_is_instantiated(c, type))
        return;
    struct session *session = c->session;
    map_insert(session->arena, &session->instantiated, kept_key(session->arena, &type, sizeof type),
               NULL);
    if (session->instantiated.entries.count > INSTANCE_LIMIT) {
        sbk_report(c, use, CODE_TOO_DEEP, "generic code is used with more than %d types",
                   INSTANCE_LIMIT);
        return;
    }
    if (c->routine && c->routine->self_type != NO_ID)
        use = c->routine->use;
    decl_vec implementations = sbk_implementations_of(c, type);
    for (size_t i = 0; i < implementations.count; i++)
        decl_foreach(function,
                     implementations.items[i]->generics ? implementations.items[i]->members : NULL)
            if (function->body.end && !function->generics)
                add_instance(session, function, type, use);
}

void sbk_note_call(struct checker *c, const struct decl *callee, type_id self_type,
                   const struct call_edge *call)
{
    struct session *session = c->session;
    if (!session)
        return;
    struct instance_key key = { callee, self_type };
    struct routine *routine = NULL;
    if (callee->parent && callee->parent->generics)
        routine = map_get(&session->instances_by_key, key_of(&key, sizeof key));
    else if (callee->module->is_open)
        routine = sbk_routine(session, callee);
    if (callee->module->is_open && callee != c->owner)
        sbk_decl_facts(callee)->is_used = true;
    if (!c->routine || !routine)
        return;
    struct call_edge edge = *call;
    edge.caller = c->routine;
    edge.callee = routine;
    edge.is_doubtful |= is_in_damage(c);
    edge.is_dead = !c->is_reachable;
    vec_push(session->arena, &session->calls, edge);
}

/* A mistake that several instances share is told once. One in the library is told at the use. */
static void tell_instance(struct checker *c, const struct routine *routine, diagnostic_vec found,
                          struct map *told)
{
    struct session *session = c->session;
    const struct module *file = session->file->module;
    const char *type = sbk_show(c, routine->self_type);
    for (size_t i = 0; i < found.count; i++) {
        struct diagnostic diagnostic = found.items[i];
        struct location place = { { file->path, file->syntax.text }, routine->use };
        if (!c->module->is_open && diagnostic.severity != SEVERITY_ERROR)
            continue;
        if (!c->module->is_open) {
            place =
                (struct location){ { c->module->path, c->module->syntax.text }, diagnostic.span };
            diagnostic = (struct diagnostic){ routine->use, SEVERITY_ERROR, diagnostic.code,
                                              diagnostic.message };
        }
        bool is_new;
        map_insert(session->arena, told,
                   arena_printf(session->arena, "%u %s", diagnostic.span.start, diagnostic.code),
                   &is_new);
        if (!is_new)
            continue;
        diagnostic.message =
            arena_printf(session->arena, "in %s: %.*s", type, STR_ARG(diagnostic.message));
        vec_push(session->arena, &diagnostic.notes,
                 { place, c->module->is_open ? STR("first used here") : STR("in this function") });
        vec_push(session->arena, session->request.diagnostics, diagnostic);
    }
}

void sbk_check_instances(struct session *session)
{
    struct arena scratch = { 0 };
    struct map told = { 0 };
    for (size_t i = 0; i < session->instances.count; i++) {
        struct routine *routine = session->instances.items[i];
        diagnostic_vec found = { 0 };
        struct checker c = sbk_checker(routine->decl, &scratch);
        c.session = session;
        c.viewer = session->file->module;
        c.diagnostics = session->request.diagnostics && !(routine->decl->flags & DECL_IS_BROKEN)
                            ? &found
                            : NULL;
        c.self_type = routine->self_type;
        c.type_arguments = sbk_type(c.types, c.self_type).parts;
        c.routine = routine;
        routine->calls.first = (uint32_t)session->calls.count;
        sbk_check_signature_is_new(&c, routine->decl);
        sbk_check_body(&c, (struct syntax_errors){ 0 }, NULL);
        routine->calls.count = (uint32_t)session->calls.count - routine->calls.first;
        if (c.diagnostics)
            tell_instance(&c, routine, found, &told);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
}

/* ---- Recursion: Tarjan's strongly connected components, without recursing ---- */

struct visit {
    struct routine *routine;
    uint32_t next_call;
};

struct search {
    struct session *session;
    VEC(struct visit) path;
    VEC(struct routine *) stack;
    uint32_t order;
};

static bool is_inlined(const struct call_edge *edge)
{
    return !edge->is_send && !edge->is_doubtful;
}

static bool calls_itself(const struct session *session, const struct routine *routine)
{
    range_foreach(i, routine->calls)
        if (is_inlined(&session->calls.items[i]) && session->calls.items[i].callee == routine)
            return true;
    return false;
}

static void report_cycle(struct session *session, struct routine *const *members, size_t count)
{
    const struct routine *first = members[0];
    struct buf others = { .arena = session->arena };
    for (size_t i = 1; i < MIN(count, SHOWN_CYCLE_LIMIT); i++)
        buf_printf(&others, "%s'%.*s'", i == 1 ? " through " : ", ",
                   STR_ARG(members[i]->decl->name.text));
    diagnostic_report(session->arena, session->request.diagnostics,
                      first->decl->module->is_open ? first->decl->name.span : first->use,
                      &sbk_codes[CODE_RECURSION],
                      "'%.*s' calls itself%s%s; Sobakasu inlines every call, so use a loop",
                      STR_ARG(first->decl->name.text), buf_str(&others).ptr,
                      count > SHOWN_CYCLE_LIMIT ? " and others" : "");
}

static void enter(struct search *search, struct routine *routine)
{
    routine->order = routine->low = ++search->order;
    routine->is_stacked = true;
    vec_push(search->session->arena, &search->stack, routine);
    vec_push(search->session->arena, &search->path, { routine });
}

static void leave(struct search *search)
{
    struct routine *routine = search->path.items[--search->path.count].routine;
    if (search->path.count) {
        struct routine *caller = search->path.items[search->path.count - 1].routine;
        caller->low = MIN(caller->low, routine->low);
    }
    if (routine->low != routine->order)
        return;
    size_t end = search->stack.count;
    do
        search->stack.items[--search->stack.count]->is_stacked = false;
    while (search->stack.items[search->stack.count] != routine);
    if (end - search->stack.count > 1 || calls_itself(search->session, routine))
        report_cycle(search->session, search->stack.items + search->stack.count,
                     end - search->stack.count);
}

static void find_cycles_from(struct search *search, struct routine *start)
{
    enter(search, start);
    while (search->path.count) {
        struct visit *visit = &search->path.items[search->path.count - 1];
        if (visit->next_call == visit->routine->calls.count) {
            leave(search);
            continue;
        }
        const struct call_edge *edge =
            &search->session->calls.items[visit->routine->calls.first + visit->next_call++];
        if (is_inlined(edge) && !edge->callee->order)
            enter(search, edge->callee);
        else if (is_inlined(edge) && edge->callee->is_stacked)
            visit->routine->low = MIN(visit->routine->low, edge->callee->order);
    }
}

/* ---- What is emitted ---- */

static void mark_reached(struct session *session)
{
    VEC(struct routine *) queue = { 0 };
    for (size_t i = 0; i < session->routines.count; i++) {
        struct routine *routine = session->routines.items[i];
        bool is_exported =
            !routine->decl->module->is_script && (routine->decl->flags & DECL_IS_PUBLIC);
        routine->is_reached =
            routine->decl->kind != DECL_FUNCTION || (is_exported && routine->decl->module->is_open);
        if (routine->is_reached)
            vec_push(session->arena, &queue, routine);
    }
    for (size_t i = 0; i < queue.count; i++) {
        range_foreach(j, queue.items[i]->calls) {
            const struct call_edge *edge = &session->calls.items[j];
            if (edge->is_dead || edge->callee->is_reached)
                continue;
            edge->callee->is_reached = true;
            vec_push(session->arena, &queue, edge->callee);
        }
    }
}

static bool has_error_in(const diagnostic_vec *list, struct span span)
{
    for (size_t i = 0; i < MIN(list->count, SUGGESTION_LIMIT); i++)
        if (list->items[i].severity == SEVERITY_ERROR && list->items[i].span.start <= span.end &&
            list->items[i].span.end >= span.start)
            return true;
    return false;
}

void sbk_check_call_graph(struct session *session)
{
    struct search search = { session };
    for (size_t i = 0; i < session->routines.count; i++)
        if (!session->routines.items[i]->order && session->routines.items[i]->calls.count)
            find_cycles_from(&search, session->routines.items[i]);
    if (session->late_mistakes.count)
        mark_reached(session);
    diagnostic_vec *list = session->request.diagnostics;
    for (size_t i = 0; i < session->late_mistakes.count; i++) {
        const struct late_mistake *mistake = &session->late_mistakes.items[i];
        bool is_emitted = mistake->routine && mistake->routine->is_reached;
        if (!has_error_in(list, mistake->statement))
            diagnostic_report(session->arena, list, mistake->span,
                              &sbk_codes[is_emitted ? CODE_NO_STORAGE : CODE_UNUSED_MISTAKE],
                              "%.*s%s", STR_ARG(mistake->message),
                              is_emitted ? "" : " (this compiles only because nothing runs it)");
    }
}
