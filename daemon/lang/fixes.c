/* fixes.c: choosing fixes that go together, and applying them. */
#include "lang/fixes.h"

#include "base/buf.h"
#include "lang/source.h"

/* One fix can uncover the next, but only fixes that undo each other need more rounds than this. */
enum { FIX_ROUND_LIMIT = 64 };

struct numbered_edit {
    struct edit edit;
    size_t number;
};

static int compare_edits(const void *left, const void *right)
{
    const struct numbered_edit *a = left, *b = right;
    int order = span_compare(a->edit.span, b->edit.span);
    return order ? order : COMPARE(a->number, b->number);
}

void edits_sort(edit_vec *edits)
{
    struct arena scratch = { 0 };
    struct numbered_edit *all = arena_array(&scratch, struct numbered_edit, edits->count);
    for (size_t i = 0; i < edits->count; i++)
        all[i] = (struct numbered_edit){ edits->items[i], i };
    sort_items(all, edits->count, sizeof *all, compare_edits);
    for (size_t i = 0; i < edits->count; i++)
        edits->items[i] = all[i].edit;
    arena_free(&scratch);
}

struct str with_line_ends(struct arena *arena, struct str inserted, struct str line_end)
{
    if (inserted.len == 0 || !memchr(inserted.ptr, '\n', inserted.len))
        return inserted;
    struct buf out = { .arena = arena };
    struct str line;
    while (str_cut(inserted, STR("\n"), &line, &inserted)) {
        str_strip_suffix(&line, STR("\r"));
        buf_append(&out, line);
        buf_append(&out, line_end);
    }
    buf_append(&out, line);
    return buf_str(&out);
}

struct str edits_apply(struct arena *arena, struct str text, edit_vec edits)
{
    struct buf out = { .arena = arena };
    struct str line_end = source_line_end(text);
    buf_reserve(&out, text.len);
    uint32_t at = 0;
    for (size_t i = 0; i < edits.count; i++) {
        buf_append(&out, str_slice(text, at, edits.items[i].span.start));
        buf_append(&out, with_line_ends(arena, edits.items[i].text, line_end));
        at = edits.items[i].span.end;
    }
    buf_append(&out, str_skip(text, at));
    return buf_str(&out);
}

const struct fix *diagnostic_safe_fix(const struct diagnostic *diagnostic)
{
    for (size_t i = 0; diagnostic->severity != SEVERITY_HINT && i < diagnostic->fixes.count; i++) {
        if (diagnostic->fixes.items[i].is_safe)
            return &diagnostic->fixes.items[i];
    }
    return NULL;
}

/* `taken` marks each offset that a chosen edit touches, both its ends included: so two fixes that
 * each add the same import never go into one round. */
static bool take_places(bool *taken, const struct fix *fix)
{
    for (size_t i = 0; i < fix->edits.count; i++) {
        struct span span = fix->edits.items[i].span;
        if (memchr(taken + span.start, true, span.end - span.start + 1))
            return false;
    }
    for (size_t i = 0; i < fix->edits.count; i++) {
        struct span span = fix->edits.items[i].span;
        memset(taken + span.start, true, span.end - span.start + 1);
    }
    return true;
}

static uint32_t last_fixed_offset(diagnostic_vec diagnostics)
{
    uint32_t last = 0;
    for (size_t i = 0; i < diagnostics.count; i++) {
        const struct fix *fix = diagnostic_safe_fix(&diagnostics.items[i]);
        for (size_t j = 0; fix && j < fix->edits.count; j++)
            last = MAX(last, fix->edits.items[j].span.end);
    }
    return last;
}

/* The safe fixes of as many diagnostics as do not touch one another, sorted. Adds their number to
 * *count. */
static edit_vec choose_safe(struct arena *arena, diagnostic_vec diagnostics, size_t *count)
{
    edit_vec chosen = { 0 };
    bool *taken = arena_array(arena, bool, (size_t)last_fixed_offset(diagnostics) + 1);
    for (size_t i = 0; i < diagnostics.count; i++) {
        const struct fix *fix = diagnostic_safe_fix(&diagnostics.items[i]);
        if (!fix || !take_places(taken, fix))
            continue;
        for (size_t j = 0; j < fix->edits.count; j++)
            vec_push(arena, &chosen, fix->edits.items[j]);
        ++*count;
    }
    edits_sort(&chosen);
    return chosen;
}

struct str fixes_apply_safe(const struct language *language, const struct analysis *a,
                            size_t *count)
{
    /* A round's text lives in one arena while the next is made in the other. */
    struct arena arenas[2] = { 0 };
    struct analysis round = *a;
    for (unsigned i = 0; i < FIX_ROUND_LIMIT; i++) {
        round.arena = &arenas[i % 2];
        arena_reset(round.arena);
        edit_vec edits = choose_safe(round.arena, source_diagnose(language, &round), count);
        if (edits.count == 0)
            break;
        round.source.text = edits_apply(round.arena, round.source.text, edits);
    }
    struct str fixed = round.source.text;
    if (fixed.ptr != a->source.text.ptr)
        fixed = arena_str(a->arena, fixed);
    arena_free(&arenas[0]);
    arena_free(&arenas[1]);
    return fixed;
}
