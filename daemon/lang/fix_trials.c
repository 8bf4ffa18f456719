/* fix_trials.c: making each fix on trial, and diagnosing the result. */
#include "lang/fixes.h"
#include "lang/source.h"

/* For one text: the number of trials, and the bytes that they diagnose together. */
enum { TRIAL_LIMIT = 200, TRIAL_BYTES_LIMIT = 4 << 20 };

struct trial {
    const struct language *language;
    struct analysis analysis; /* in an arena of the trial's own */
    diagnostic_vec before;
};

/* Where a place in the edited text was. All that an edit wrote lies where the edit starts. */
static uint32_t offset_before(edit_vec edits, struct str line_end, struct arena *arena,
                              uint32_t offset)
{
    for (size_t i = 0; i < edits.count && edits.items[i].span.start < offset; i++) {
        struct span span = edits.items[i].span;
        size_t written = with_line_ends(arena, edits.items[i].text, line_end).len;
        if (offset < span.start + written)
            return span.start;
        offset = offset - (uint32_t)written + (span.end - span.start);
    }
    return offset;
}

/* Both lists are in order, so *next goes through the earlier one once. */
static bool was_there(diagnostic_vec before, size_t *next, const struct diagnostic *fixed,
                      const char *code, uint32_t start)
{
    while (*next < before.count && before.items[*next].span.start < start)
        ++*next;
    for (size_t i = *next; i < before.count && before.items[i].span.start == start; i++) {
        if (&before.items[i] != fixed && !strcmp(before.items[i].code, code))
            return true;
    }
    return false;
}

static bool is_sound(const struct trial *trial, const struct diagnostic *fixed,
                     const struct fix *fix)
{
    struct analysis a = trial->analysis;
    struct str line_end = source_line_end(a.source.text);
    edit_vec edits = fix->edits;
    edits_sort(&edits);
    arena_reset(a.arena);
    a.source.text = edits_apply(a.arena, a.source.text, edits);
    diagnostic_vec after = source_diagnose(trial->language, &a);
    for (size_t i = 0, next = 0; i < after.count; i++) {
        const struct diagnostic *found = &after.items[i];
        uint32_t start = offset_before(edits, line_end, a.arena, found->span.start);
        if (found->severity != SEVERITY_ERROR ||
            was_there(trial->before, &next, fixed, found->code, start))
            continue;
        if (span_touches(fixed->span, start) ||
            !trial->language->was_hidden(fixed, fix, found, after))
            return false;
    }
    return true;
}

void fixes_drop_unsound(const struct language *language, const struct analysis *a,
                        diagnostic_vec list, struct span range)
{
    struct arena scratch = { 0 };
    struct trial trial = { language, { &scratch, a->environment, a->cache, a->source }, list };
    size_t trials_left =
        language->was_hidden ? MIN(TRIAL_LIMIT, TRIAL_BYTES_LIMIT / (a->source.text.len + 1)) : 0;
    for (size_t i = 0; trials_left && i < list.count; i++) {
        struct diagnostic *diagnostic = &list.items[i];
        size_t kept = 0;
        for (size_t j = 0; j < diagnostic->fixes.count; j++) {
            const struct fix *fix = &diagnostic->fixes.items[j];
            bool is_tried = trials_left && !fix->is_safe && spans_touch(diagnostic->span, range);
            trials_left -= is_tried;
            if (!is_tried || is_sound(&trial, diagnostic, fix))
                diagnostic->fixes.items[kept++] = *fix;
        }
        diagnostic->fixes.count = kept;
    }
    arena_free(&scratch);
}
