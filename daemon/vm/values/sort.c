/* sort.c: introsort with .NET's choices, so that equal keys end where they do there. */
#include "vm/values/compare.h"

enum { INSERTION_LIMIT = 16 };

struct sorter {
    struct machine *m;
    struct value *keys, *items;
    bool has_halted;
};

static bool precedes(struct sorter *s, size_t a, size_t b)
{
    int order = 0;
    s->has_halted = s->has_halted || !values_order(s->m, &s->keys[a], &s->keys[b], &order);
    return !s->has_halted && order < 0;
}

static void swap(struct sorter *s, size_t a, size_t b)
{
    values_swap(&s->keys[a], &s->keys[b]);
    if (s->items)
        values_swap(&s->items[a], &s->items[b]);
}

static void order_pair(struct sorter *s, size_t a, size_t b)
{
    if (precedes(s, b, a))
        swap(s, a, b);
}

static void order_three(struct sorter *s, size_t a, size_t b, size_t c)
{
    order_pair(s, a, b);
    order_pair(s, a, c);
    order_pair(s, b, c);
}

static void sift_down(struct sorter *s, size_t low, size_t at, size_t count)
{
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && precedes(s, low + child, low + child + 1);
        if (!precedes(s, low + at, low + child))
            return;
        swap(s, low + at, low + child);
    }
}

static void heap_sort(struct sorter *s, size_t low, size_t count)
{
    for (size_t i = count / 2; i-- > 0;)
        sift_down(s, low, i, count);
    while (--count > 0) {
        swap(s, low, low + count);
        sift_down(s, low, 0, count);
    }
}

static size_t partition(struct sorter *s, size_t low, size_t high)
{
    size_t middle = low + (high - low) / 2, pivot = high - 1, left = low, right = pivot;
    order_three(s, low, middle, high);
    swap(s, middle, pivot);
    while (left < right) {
        while (++left < pivot && precedes(s, left, pivot))
            continue;
        while (--right > low && precedes(s, pivot, right))
            continue;
        if (left < right)
            swap(s, left, right);
    }
    swap(s, left, pivot);
    return left;
}

static void sort_range(struct sorter *s, size_t low, size_t count, int depth_left)
{
    for (; count > INSERTION_LIMIT && !s->has_halted; depth_left--) {
        if (!depth_left) {
            heap_sort(s, low, count);
            return;
        }
        size_t pivot = partition(s, low, low + count - 1);
        sort_range(s, pivot + 1, low + count - pivot - 1, depth_left - 1);
        count = pivot - low;
    }
    if (count == 3)
        order_three(s, low, low + 1, low + 2);
    for (size_t i = 1; i < count; i++) {
        for (size_t at = low + i; at > low && precedes(s, at, at - 1); at--)
            swap(s, at, at - 1);
    }
}

bool values_sort(struct machine *m, struct value *keys, struct value *items, size_t count)
{
    struct sorter s = { m, keys, items };
    sort_range(&s, 0, count, 2 * (64 - __builtin_clzll(count | 1)));
    return !s.has_halted;
}
