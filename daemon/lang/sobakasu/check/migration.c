/* migration.c: one fix that gives a whole script today's layout.
 *
 * It gathers state into `state { }`, and into `behavior { }` the handlers and every function that
 * uses state or sends, by itself or through its calls. Each gets `state` where it needs it, and its
 * callers follow. The same fix mends a forgotten `state` in a script that has the layout already.
 */
#include "lang/sobakasu/check/checker.h"

#include "lang/fixes.h"
#include "lang/source.h"

#define INDENTATION "  "

struct migration {
    struct session *session;
    struct arena *arena;
    struct str text;
    edit_vec small; /* within declarations; sorted before any is moved */
    size_t next_small;
    edit_vec edits;
    bool moves_function;
};

/* Declarations on their way into a block. */
struct destination {
    const struct decl *block; /* or NULL */
    struct buf members;
    size_t edit; /* the deletion that makes room for a new block */
};

bool sbk_is_migrating(const struct checker *c)
{
    return is_today(c) && (c->module->syntax.spellings & SPELLS_LOOSE_BEHAVIOR);
}

void sbk_await_migration(struct checker *c, const struct diagnostic *diagnostic)
{
    if (diagnostic && c->diagnostics == c->session->request.diagnostics)
        vec_push(c->session->arena, &c->session->awaiting_migration,
                 (size_t)(diagnostic - c->diagnostics->items));
}

/* ---- Who needs what ---- */

static bool is_movable(const struct routine *routine)
{
    const struct decl *decl = routine->decl;
    return decl->module->is_open && (!decl->parent || decl->parent->kind == DECL_BEHAVIOR);
}

static bool spread(struct routine *to, const struct routine *from)
{
    bool is_news = is_movable(to) && (from->needs_state > to->needs_state ||
                                      from->needs_behavior > to->needs_behavior);
    to->needs_state |= is_news && from->needs_state;
    to->needs_behavior |= is_news;
    return is_news;
}

typedef VEC(struct routine *) routine_vec;

static void add_follower(struct arena *arena, routine_vec *followers, const struct routine *of,
                         struct routine *follower)
{
    vec_push(arena, &followers[of->order], follower);
}

/* A caller needs what its callee does. Overloads stay together, so that each call still has all
 * of them to choose from. */
static routine_vec *find_followers(struct migration *m)
{
    struct session *session = m->session;
    routine_vec *followers = arena_array(m->arena, routine_vec, session->routines.count);
    struct map namesakes = { 0 };
    for (size_t i = 0; i < session->routines.count; i++)
        session->routines.items[i]->order = (uint32_t)i;
    for (size_t i = 0; i < session->routines.count; i++) {
        struct routine *routine = session->routines.items[i];
        if (routine->decl->kind != DECL_FUNCTION || routine->decl->parent)
            continue;
        struct map_entry *entry = map_insert(m->arena, &namesakes, routine->decl->name.text, NULL);
        if (entry->pointer) {
            add_follower(m->arena, followers, entry->pointer, routine);
            add_follower(m->arena, followers, routine, entry->pointer);
        }
        entry->pointer = routine;
    }
    for (size_t i = 0; i < session->calls.count; i++)
        add_follower(m->arena, followers, session->calls.items[i].callee,
                     session->calls.items[i].caller);
    return followers;
}

static void find_needs(struct migration *m)
{
    routine_vec *followers = find_followers(m), queue = { 0 };
    for (size_t i = 0; i < m->session->routines.count; i++) {
        struct routine *routine = m->session->routines.items[i];
        routine->needs_state |= is_movable(routine) && (routine->decl->flags & DECL_TAKES_STATE);
        routine->needs_behavior |= routine->needs_state || routine->decl->kind != DECL_FUNCTION;
        if (routine->needs_behavior)
            vec_push(m->arena, &queue, routine);
    }
    for (size_t i = 0; i < queue.count; i++) {
        const routine_vec *next = &followers[queue.items[i]->order];
        for (size_t j = 0; j < next->count; j++)
            if (spread(next->items[j], queue.items[i]))
                vec_push(m->arena, &queue, next->items[j]);
    }
}

/* ---- Edits within declarations ---- */

static void add_small(struct migration *m, struct span span, struct str text)
{
    vec_push(m->arena, &m->small, { span, text });
}

/* Removes the declaration's first token of that kind, with the space after it. */
static void remove_keyword(struct migration *m, const struct decl *decl, enum token_kind kind)
{
    struct lexer lexer =
        sbk_lexer(m->text, (struct span){ decl->span.start, decl->name.span.end }, NO_CURSOR);
    while (lexer.token.kind != kind && lexer.token.kind != TOKEN_END)
        sbk_lex(&lexer);
    struct span span = lexer.token.span;
    span.end += (uint32_t)strspn(m->text.ptr + span.end, " \t");
    if (lexer.token.kind == kind)
        add_small(m, span, STR(""));
}

static void rewrite_routine(struct migration *m, const struct routine *routine)
{
    const struct decl *decl = routine->decl;
    bool has_list = decl->list.end > decl->list.start;
    if (routine->needs_state && !(decl->flags & DECL_TAKES_STATE))
        add_small(m, empty_at(decl->list.start + has_list),
                  !has_list          ? STR("(state)")
                  : decl->parameters ? STR("state, ")
                                     : STR("state"));
    if (decl->kind == DECL_FUNCTION && routine->needs_behavior && !decl->parent) {
        m->moves_function = true;
        remove_keyword(m, decl, TOKEN_PUBLIC);
    }
}

static void rewrite_call(struct migration *m, const struct call_edge *call)
{
    const struct routine *callee = call->callee;
    bool is_in_behavior = callee->needs_behavior || (callee->decl->parent && is_movable(callee));
    enum route route = callee->needs_state && !call->passes_state ? ROUTE_STATE : ROUTE_BEHAVIOR;
    if (is_in_behavior && call->route != route)
        add_small(m, (struct span){ call->path.start, call->name.start },
                  route == ROUTE_STATE ? STR("state.") : STR("behavior::"));
    if (call->is_send && !call->has_list)
        add_small(m, empty_at(call->name.end), STR("()"));
}

static void find_small_edits(struct migration *m)
{
    const struct session *session = m->session;
    for (size_t i = 0; i < session->routines.count; i++)
        if (is_movable(session->routines.items[i]))
            rewrite_routine(m, session->routines.items[i]);
    for (size_t i = 0; i < session->calls.count; i++)
        if (session->calls.items[i].caller->self_type == NO_ID)
            rewrite_call(m, &session->calls.items[i]);
    for (size_t i = 0; i < session->bare_state_uses.count; i++)
        add_small(m, empty_at(session->bare_state_uses.items[i]), STR("state."));
    decl_foreach(decl, session->file->module->syntax.declarations) {
        if (decl->kind != DECL_STATE)
            continue;
        remove_keyword(m, decl, TOKEN_STATE);
        if (!decl->value)
            add_small(m, empty_at(decl->annotation->span.end), STR(" = field"));
    }
    edits_sort(&m->small);
}

/* ---- Moving ---- */

static bool is_comment_line(struct str text, struct span line)
{
    return str_starts_with(str_trim(span_text(text, line)), STR("//"));
}

/* A declaration goes with the comment lines right above it, and with one that ends its line. */
static struct span extent_of(struct str text, const struct decl *decl, uint32_t floor)
{
    struct span extent = decl->span, line = source_line_at(text, extent.start);
    if (line.start >= floor && !str_trim(str_slice(text, line.start, extent.start)).len)
        extent.start = line.start;
    while (extent.start == line.start && line.start > floor) {
        line = source_line_at(text, line.start - 1 -
                                        (line.start > 1 && text.ptr[line.start - 2] == '\r'));
        if (line.start >= floor && is_comment_line(text, line) &&
            str_find(span_text(text, line), STR("*/")) == STR_NOT_FOUND)
            extent.start = line.start;
    }
    struct span rest = { extent.end, source_line_at(text, extent.end).end };
    extent.end = is_comment_line(text, rest) ? rest.end : extent.end;
    return extent;
}

/* The small edits before `end` that are still waiting. */
static edit_vec take_small(struct migration *m, uint32_t end)
{
    edit_vec taken = { 0 };
    for (; m->next_small < m->small.count && m->small.items[m->next_small].span.start < end;
         m->next_small++)
        vec_push(m->arena, &taken, m->small.items[m->next_small]);
    return taken;
}

static void keep_small(struct migration *m, uint32_t end)
{
    edit_vec kept = take_small(m, end);
    for (size_t i = 0; i < kept.count; i++)
        vec_push(m->arena, &m->edits, kept.items[i]);
}

static void append_indented(struct buf *out, struct str text)
{
    for (bool more = true; more;) {
        struct str line;
        more = str_cut(text, STR("\n"), &line, &text);
        str_strip_suffix(&line, STR("\r"));
        buf_puts(out, line.len ? INDENTATION : "");
        buf_append(out, line);
        buf_putc(out, '\n');
    }
}

static void move(struct migration *m, struct destination *to, const struct decl *decl,
                 uint32_t floor)
{
    struct span extent = extent_of(m->text, decl, floor), cut = extent;
    keep_small(m, extent.start);
    edit_vec inner = take_small(m, extent.end);
    for (size_t i = 0; i < inner.count; i++)
        inner.items[i].span = (struct span){ inner.items[i].span.start - extent.start,
                                             inner.items[i].span.end - extent.start };
    unsigned line_ends = 0;
    for (; cut.start > floor && ascii_is_one_of(m->text.ptr[cut.start - 1], " \t\r\n"); cut.start--)
        line_ends += m->text.ptr[cut.start - 1] == '\n';
    if (to->members.len && (line_ends > 1 || decl->kind != DECL_STATE))
        buf_putc(&to->members, '\n');
    /* State comes where its first member was, and the behavior where its last was. */
    if (decl->kind != DECL_STATE || !to->members.len)
        to->edit = m->edits.count;
    append_indented(&to->members,
                    edits_apply(m->arena, arena_str(m->arena, span_text(m->text, extent)), inner));
    vec_push(m->arena, &m->edits, { cut, STR("") });
}

static void place(struct migration *m, struct destination *to, const char *keyword)
{
    if (!to->members.len)
        return;
    const char *members = buf_str(&to->members).ptr;
    if (to->block) {
        uint32_t end = to->block->body.end;
        vec_push(
            m->arena, &m->edits,
            { empty_at(end),
              arena_printf(m->arena, "%s%s",
                           keyword[0] == 'b' || !ascii_ends_line(m->text.ptr[end - 1]) ? "\n" : "",
                           members) });
        return;
    }
    struct edit *edit = &m->edits.items[to->edit];
    edit->text =
        arena_printf(m->arena, "%s%s {\n%s}", edit->span.start ? "\n\n" : "", keyword, members);
}

static void move_declarations(struct migration *m)
{
    struct destination state = { .members.arena = m->arena },
                       behavior = { .members.arena = m->arena };
    uint32_t floor = 0;
    decl_foreach(decl, m->session->file->module->syntax.declarations) {
        if (decl->kind == DECL_STATE_BLOCK || decl->kind == DECL_BEHAVIOR)
            (decl->kind == DECL_BEHAVIOR ? &behavior : &state)->block = decl;
        else if (decl->kind == DECL_STATE)
            move(m, &state, decl, floor);
        else if (sbk_is_routine(decl) && sbk_routine(m->session, decl)->needs_behavior)
            move(m, &behavior, decl, floor);
        floor =
            MAX(decl->span.end, m->edits.count ? m->edits.items[m->edits.count - 1].span.end : 0);
    }
    keep_small(m, UINT32_MAX);
    place(m, &state, "state");
    place(m, &behavior, "behavior");
    edits_sort(&m->edits);
}

void sbk_offer_migration(struct session *session)
{
    const struct syntax *syntax = &session->file->module->syntax;
    bool is_loose = syntax->spellings & SPELLS_LOOSE_BEHAVIOR;
    /* Text that did not parse may hide a use. */
    if (!session->awaiting_migration.count || syntax->has_errors || session->has_broken_body ||
        (is_loose && syntax->dialect != DIALECT_TODAY))
        return;
    struct migration m = { session, session->arena, syntax->text };
    find_needs(&m);
    find_small_edits(&m);
    move_declarations(&m);
    struct fix fix = { is_loose ? STR("Move the script into 'state' and 'behavior' blocks")
                       : m.moves_function ? STR("Move it into 'behavior'")
                                          : STR("Write 'state' and 'behavior::' where they belong"),
                       m.edits, is_loose || !m.moves_function };
    for (size_t i = 0;
         m.edits.count && i < MIN(session->awaiting_migration.count, SUGGESTION_LIMIT); i++)
        vec_push(m.arena,
                 &session->request.diagnostics->items[session->awaiting_migration.items[i]].fixes,
                 fix);
}
