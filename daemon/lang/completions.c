/* completions.c: keeping the items that match what was typed, best first. */
#include "lang/completions.h"

struct sketch sketch_of(struct str name)
{
    struct sketch sketch = { 0 };
    for (size_t i = 0; i < name.len; i++) {
        char c = name.ptr[i];
        uint32_t bit = ascii_is_letter(c) ? 1U << (ascii_lower(c) - 'a') : 0;
        sketch.letters |= bit;
        if (i == 0 || ascii_is_upper(c) || !ascii_is_letter(name.ptr[i - 1]))
            sketch.initials |= bit;
    }
    return sketch;
}

void completions_at(struct completions *list, struct span word)
{
    list->word = word;
    list->typed = str_slice(list->text, word.start, list->cursor);
    if (list->typed.len && !list->wants_markdown)
        list->needed = (struct sketch){ sketch_of(list->typed).letters,
                                        sketch_of(str_slice(list->typed, 0, 1)).initials };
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

/* A list that passes a few hundred items holds most of a library, and doubling up to that would
 * leave as much behind as it takes. Room that is never written costs nothing. */
static void make_room(struct completions *list)
{
    enum { LONG_LIST = 256 };
    if (list->items.count == LONG_LIST && list->items.capacity == LONG_LIST)
        vec_reserve(list->arena, &list->items, (size_t)2 * COMPLETION_LIMIT);
}

void completions_add(struct completions *list, struct completion item)
{
    item.match = (uint8_t)match_in_list(list, item.filter.len ? item.filter : item.label);
    if (item.match == MATCH_NONE)
        return;
    make_room(list);
    vec_push(list->arena, &list->items, item);
}

void completion_append_overloads(struct buf *detail, size_t count)
{
    if (count < 2)
        return;
    buf_puts(detail, " (+");
    buf_put_uint(detail, count - 1);
    buf_puts(detail, count > 2 ? " overloads)" : " overload)");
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
