/* completions.c: keeping the items that match what was typed, best first. */
#include "lang/completions.h"

void completions_at(struct completions *list, struct span word)
{
    list->word = word;
    list->typed = str_slice(list->text, word.start, list->cursor);
}

static enum match match_in_list(const struct completions *list, struct str label)
{
    if (list->wants_markdown)
        return str_eq(label, list->only_label) ? MATCH_PREFIX : MATCH_NONE;
    enum match match = match_kind(list->typed, label);
    return match == MATCH_INSIDE ? MATCH_NONE : match; /* editors would hide those */
}

bool completions_want(const struct completions *list, struct str label)
{
    return match_in_list(list, label) != MATCH_NONE;
}

void completions_add(struct completions *list, struct completion item)
{
    item.match = (uint8_t)match_in_list(list, item.filter.len ? item.filter : item.label);
    if (item.match != MATCH_NONE)
        vec_push(list->arena, &list->items, item);
}

static int compare_completions(const void *left, const void *right)
{
    const struct completion *a = left, *b = right;
    if (a->match != b->match)
        return COMPARE(b->match, a->match);
    if (a->rank != b->rank)
        return COMPARE(a->rank, b->rank);
    int order = str_compare(a->label, b->label);
    if (order == 0)
        order = str_compare(a->origin, b->origin);
    return order ? order : str_compare(a->detail, b->detail);
}

void completions_finish(struct completions *list)
{
    vec_sort(&list->items, compare_completions);
    if (list->items.count > COMPLETION_LIMIT) {
        list->items.count = COMPLETION_LIMIT;
        list->is_incomplete = true;
    }
}
