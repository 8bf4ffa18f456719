/* arena.h: bump allocation, released all at once. { 0 } is an empty arena. Not thread-safe. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/macros.h"
#include "base/str.h"

#include <stdarg.h>

struct arena {
    struct arena_chunk *chunk; /* the newest; it links to the older ones */
    char *next, *end;
};

/* Aligned for pointers, doubles and 64-bit integers; not cleared. */
void *arena_alloc(struct arena *arena, size_t size) __attribute__((returns_nonnull));
void *arena_calloc(struct arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(struct arena *arena, const void *data, size_t size)
    __attribute__((returns_nonnull));

#define arena_new(arena, type) ((type *)arena_calloc(arena, 1, sizeof(type)))
#define arena_array(arena, type, count) ((type *)arena_calloc(arena, count, sizeof(type)))

/* These results end in a NUL that `len` does not count, so `.ptr` is a C string. */
struct str arena_str(struct arena *arena, struct str text);
struct str arena_concat(struct arena *arena, struct str a, struct str b);
struct str arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
struct str arena_vprintf(struct arena *arena, const char *format, va_list args) PRINTF_LIKE(2, 0);

/* Ends every allocation but keeps one small chunk, so that steady use never calls malloc. */
void arena_reset(struct arena *arena);
void arena_free(struct arena *arena); /* leaves it empty and usable */

/* As arena_reset, but keeps all the room as one chunk, up to a few megabytes. For a run of large
 * jobs, where getting fresh pages for each would be a third of the work. */
void arena_rewind(struct arena *arena);

/* Where chunks of several megabytes come from, in every arena. free() releases them, and after a
 * NULL the heap is tried. */
void arena_set_large_allocator(void *(*allocate)(size_t size));

#endif
