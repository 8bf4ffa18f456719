/* vec.h: growable arrays in an arena. { 0 } is empty.
 *
 * Growing moves the items, so hold an index, not a pointer, across a push to the same vector.
 */
#ifndef BASE_VEC_H
#define BASE_VEC_H

#include "base/arena.h"

#define VEC(type)                                                                                  \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

typedef VEC(struct str) str_vec;

/* `vec` is a pointer, evaluated more than once. The value is computed before the vector grows, so
 * it may itself push to the vector. */
#define vec_push(arena, vec, ...)                                                                  \
    do {                                                                                           \
        __typeof__(*(vec)->items) vec_item_ = __VA_ARGS__;                                         \
        if ((vec)->count == (vec)->capacity)                                                       \
            (vec)->items = vec_grow(arena, (vec)->items, &(vec)->capacity, sizeof vec_item_);      \
        (vec)->items[(vec)->count++] = vec_item_;                                                  \
    } while (0)

/* Moves the items to room for `room` of them, which is at least their count. */
#define vec_reserve(arena, vec, room)                                                              \
    ((vec)->capacity = (room), (vec)->items = vec_move(arena, (vec)->items, (vec)->count,          \
                                                       (vec)->capacity, sizeof *(vec)->items))

#define vec_sort(vec, compare) sort_items((vec)->items, (vec)->count, sizeof *(vec)->items, compare)

void *vec_grow(struct arena *arena, const void *items, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

void *vec_move(struct arena *arena, const void *items, size_t count, size_t capacity,
               size_t item_size) __attribute__((returns_nonnull));

/* qsort, but `items` may be NULL when there are none, and sorted input costs one pass. */
void sort_items(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *));

#endif
