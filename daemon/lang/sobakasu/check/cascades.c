/* cascades.c: keeping one mistake to one error.
 *
 * - Of a body with a syntax error, only the statements that parsed whole are judged.
 * - A declaration that its own value or body contradicts is at fault, and has the error type
 *   wherever it is used. Only a check that reports finds faults, so features still see its type.
 * - Errors that one edit mends are joined into the first, with a note at each of the others.
 */
#include "lang/sobakasu/check/checker.h"

/* ---- Syntax errors ---- */

static bool touches_damage(span_vec damage, struct span span)
{
    size_t low = 0, high = damage.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (damage.items[middle].end <= span.start)
            low = middle + 1;
        else
            high = middle;
    }
    return low < damage.count && damage.items[low].start <= span.end;
}

void sbk_judge_damage(struct checker *c, const struct node *statement)
{
    c->diagnostics = touches_damage(c->damage, statement->span) ? NULL : c->sound_diagnostics;
    /* What is left of `var n = ""` must not pass for the `n` that it was to hide. */
    const struct node *name =
        statement->kind == NODE_ASSIGN ? statement->operation.left : statement;
    bool may_declare = is_in_damage(c) && name->kind == NODE_NAME && name->path.name.text.len;
    struct local *local = may_declare ? sbk_find_local(c, name->path.name.text) : NULL;
    if (local)
        local->type = SBK_ERROR_TYPE;
}

/* ---- Declarations at fault ---- */

void sbk_lose_names(struct checker *c, uint32_t offset)
{
    if (!c->lost_names_at || offset < c->lost_names_at)
        c->lost_names_at = MAX(offset, 1U);
}

void sbk_find_fault(struct checker *c, const struct decl *decl)
{
    if (!c->diagnostics || !decl->module->is_open || c->type_arguments.count ||
        sbk_decl_facts(decl)->is_at_fault)
        return;
    struct typed_file *file = c->session->file;
    sbk_decl_facts(decl)->is_at_fault = true;
    vec_push(c->session->arena, &file->faults, decl);
    file->has_used_fault |=
        sbk_decl_facts(decl->kind == DECL_PARAMETER ? decl->parent : decl)->is_used;
}

void sbk_blame(struct checker *c, const struct node *value)
{
    while (value->kind == NODE_GROUP || value->kind == NODE_INDEX)
        value = value->kind == NODE_GROUP ? value->inner : value->element.array;
    const struct decl *source = value->kind == NODE_NAME ? facts_of(c, value)->target : NULL;
    if (source && source->kind == DECL_PARAMETER && source->parent->kind != DECL_EVENT)
        sbk_find_fault(c, source);
}

type_id sbk_part_type(const struct decl *part, type_id whole)
{
    return sbk_decl_facts(part)->is_at_fault ? SBK_ERROR_TYPE : sbk_member_type(part, whole);
}

/* ---- Repeats ---- */

void sbk_note_cause(struct checker *c, const struct diagnostic *diagnostic, struct str key,
                    const void *scope)
{
    if (!diagnostic || c->diagnostics != c->session->request.diagnostics)
        return;
    /* A body's nodes make room for the next body's, so a node is known together with its owner. */
    const void *const place[] = { scope, scope ? c->owner : NULL };
    struct session *session = c->session;
    vec_push(session->arena, &session->causes,
             { (size_t)(diagnostic - c->diagnostics->items),
               arena_concat(session->arena, key_of(place, sizeof place), key) });
}

struct diagnostic *sbk_once(struct checker *c, struct diagnostic *diagnostic, const void *scope)
{
    if (diagnostic)
        sbk_note_cause(c, diagnostic, diagnostic->message, scope);
    return diagnostic;
}

void sbk_note_missing_member(struct checker *c, struct diagnostic *diagnostic,
                             const struct decl *type, struct str name)
{
    if (diagnostic && type)
        sbk_note_cause(c, diagnostic, arena_concat(c->arena, key_of(&type, sizeof type), name),
                       NULL);
    else
        sbk_once(c, diagnostic, NULL);
}

/* A fix of the first mends the repeat too, unless one edit serves both, as an import does. */
static void join_fixes(struct arena *arena, struct diagnostic *first,
                       const struct diagnostic *repeat)
{
    bool is_lone = first->fixes.count == 1 && repeat->fixes.count == 1;
    for (size_t i = 0; i < first->fixes.count * repeat->fixes.count; i++) {
        struct fix *fix = &first->fixes.items[i / repeat->fixes.count];
        const struct fix *other = &repeat->fixes.items[i % repeat->fixes.count];
        bool is_same = str_eq(fix->title, other->title);
        if ((!is_same && !(is_lone && str_eq(str_from(first->code), str_from(repeat->code)))) ||
            span_compare(fix->edits.items[0].span, other->edits.items[0].span) == 0)
            continue;
        if (!is_same && !str_ends_with(fix->title, STR(" the others")))
            fix->title = arena_concat(arena, fix->title, STR(", and likewise the others"));
        for (size_t j = 0; j < other->edits.count; j++)
            vec_push(arena, &fix->edits, other->edits.items[j]);
    }
}

void sbk_join_repeats(struct session *session)
{
    diagnostic_vec *list = session->request.diagnostics;
    const struct module *module = session->file->module;
    struct map firsts = { 0 };
    for (size_t i = 0; i < session->causes.count; i++) {
        struct diagnostic *diagnostic = &list->items[session->causes.items[i].diagnostic];
        struct map_entry *entry =
            map_insert(session->arena, &firsts, session->causes.items[i].key, NULL);
        const struct diagnostic *first = entry->pointer;
        if (!first || diagnostic->span.start < first->span.start)
            entry->pointer = diagnostic;
    }
    for (size_t i = 0; i < session->causes.count; i++) {
        struct diagnostic *repeat = &list->items[session->causes.items[i].diagnostic];
        struct diagnostic *first = map_get(&firsts, session->causes.items[i].key);
        if (first == repeat)
            continue;
        vec_push(session->arena, &first->notes,
                 { { { module->path, module->syntax.text }, repeat->span }, STR("and here") });
        join_fixes(session->arena, first, repeat);
        repeat->code = NULL;
    }
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].code)
            list->items[kept++] = list->items[i];
    list->count = kept;
}
