/* impact.c: analyses a text under both catalogs, and compares place by place.
 *
 * Uses of externs show most, including what no diagnostic does: another overload that wins now, or
 * a library wrapper whose own extern is gone. New errors show the rest, such as a type that is
 * gone.
 */
#include "lang/impact.h"

#include "base/map.h"
#include "lang/source.h"

static int compare_uses(const void *left, const void *right)
{
    const struct extern_use *a = left, *b = right;
    int order = span_compare(a->span, b->span);
    return order ? order : str_compare(a->signature, b->signature);
}

static int compare_impacts(const void *left, const void *right)
{
    const struct impact *a = left, *b = right;
    int order = span_compare(a->span, b->span);
    if (!order)
        order = str_compare(a->before, b->before);
    return order ? order : str_compare(a->reason, b->reason);
}

/* The uses of `from` that resolve and that `other` lacks. Both are sorted, and so is the result. */
static extern_use_vec uses_only_in(struct arena *arena, extern_use_vec from, extern_use_vec other)
{
    extern_use_vec only = { 0 };
    for (size_t i = 0, j = 0; i < from.count; i++) {
        const struct extern_use *use = &from.items[i];
        while (j < other.count && compare_uses(&other.items[j], use) < 0)
            j++;
        if (use->signature.len && (j == other.count || compare_uses(&other.items[j], use) != 0))
            vec_push(arena, &only, *use);
    }
    return only;
}

static extern_use_vec sorted_uses(const struct language *language, const struct analysis *a)
{
    extern_use_vec uses = { 0 };
    if (language->extern_uses)
        language->extern_uses(a, &uses);
    vec_sort(&uses, compare_uses);
    return uses;
}

/* A place that lost one extern and gained another resolves differently. */
static impact_vec compare_resolutions(const struct language *language,
                                      const struct analysis *before, const struct analysis *after)
{
    extern_use_vec old = sorted_uses(language, before), new = sorted_uses(language, after);
    extern_use_vec lost = uses_only_in(after->arena, old, new);
    extern_use_vec gained = uses_only_in(after->arena, new, old);
    impact_vec impacts = { 0 };
    for (size_t i = 0, j = 0; i < lost.count; i++) {
        const struct extern_use *use = &lost.items[i];
        struct impact impact = { use->span, use->signature, .wrapper = use->wrapper };
        while (j < gained.count && span_compare(gained.items[j].span, use->span) < 0)
            j++;
        if (j < gained.count && span_compare(gained.items[j].span, use->span) == 0)
            impact.after = gained.items[j++].signature;
        vec_push(after->arena, &impacts, impact);
    }
    return impacts;
}

static struct str key_of(struct arena *arena, const struct diagnostic *diagnostic)
{
    return arena_printf(arena, "%u %s", (unsigned)diagnostic->span.start, diagnostic->code);
}

static diagnostic_vec new_errors(const struct language *language, const struct analysis *before,
                                 const struct analysis *after)
{
    struct arena *arena = after->arena;
    diagnostic_vec old = source_diagnose(language, before), new = source_diagnose(language, after);
    struct map known = { 0 };
    for (size_t i = 0; i < old.count; i++)
        map_insert(arena, &known, key_of(arena, &old.items[i]), NULL);

    size_t kept = 0;
    for (size_t i = 0; i < new.count; i++)
        if (new.items[i].severity == SEVERITY_ERROR &&
            !map_find(&known, key_of(arena, &new.items[i])))
            new.items[kept++] = new.items[i];
    new.count = kept;
    return new;
}

/* The narrowest broken use that an error touches and that has no reason yet, or NULL. */
static struct impact *explained_by(impact_vec uses, struct span error)
{
    struct impact *best = NULL;
    for (size_t i = 0; i < uses.count && uses.items[i].span.start < error.end; i++) {
        struct impact *use = &uses.items[i];
        if (error.start < use->span.end && !use->after.len && !use->reason.len &&
            (!best || use->span.end - use->span.start < best->span.end - best->span.start))
            best = use;
    }
    return best;
}

impact_vec impact_find(const struct language *language, const struct analysis *before,
                       const struct analysis *after)
{
    impact_vec impacts = compare_resolutions(language, before, after), others = { 0 };
    diagnostic_vec errors = new_errors(language, before, after);
    for (size_t i = 0; i < errors.count; i++) {
        const struct diagnostic *error = &errors.items[i];
        struct impact *use = explained_by(impacts, error->span);
        if (use)
            use->reason = error->message;
        else
            vec_push(after->arena, &others,
                     (struct impact){ error->span, .reason = error->message });
    }
    for (size_t i = 0; i < others.count; i++)
        vec_push(after->arena, &impacts, others.items[i]);
    vec_sort(&impacts, compare_impacts);
    return impacts;
}
