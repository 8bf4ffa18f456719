#include "base/vec.h"

#include "base/memory.h"

#include <stdlib.h>

void *vec_move(struct arena *arena, const void *items, size_t count, size_t capacity,
               size_t item_size)
{
    void *moved = arena_alloc(arena, array_bytes(capacity, item_size));
    return count ? memcpy(moved, items, count * item_size) : moved;
}

void *vec_grow(struct arena *arena, const void *items, size_t *capacity, size_t item_size)
{
    size_t count = *capacity;
    *capacity = count ? count * 2 : 4;
    return vec_move(arena, items, count, *capacity, item_size);
}

void sort_items(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *))
{
    const char *bytes = items;
    for (size_t i = 1; i < count; i++) {
        if (compare(bytes + (i - 1) * item_size, bytes + i * item_size) > 0) {
            qsort(items, count, item_size, compare);
            return;
        }
    }
}
