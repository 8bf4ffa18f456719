#include "base/arena.h"

#include "base/memory.h"

#include <stdlib.h>

/* Under AddressSanitizer each allocation is fenced, so overruns inside a chunk are caught too. */
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

#ifdef __SANITIZE_ADDRESS__
enum { FENCE_BYTES = 8 };
#else
enum { FENCE_BYTES = 0 };
#endif

enum {
    ALIGNMENT = 8,
    /* Its doublings stay just below the round sizes from which a heap maps fresh pages. */
    FIRST_CHUNK_BYTES = (8 << 10) - 64,
    KEPT_CHUNK_BYTES = 64 << 10,
    LARGEST_CHUNK_BYTES = 4 << 20,
};

struct arena_chunk {
    struct arena_chunk *older;
    size_t size;
    _Alignas(ALIGNMENT) char bytes[];
};

static void start_chunk(struct arena *arena, struct arena_chunk *chunk)
{
    arena->chunk = chunk;
    arena->next = chunk->bytes;
    arena->end = chunk->bytes + chunk->size;
    ASAN_POISON_MEMORY_REGION(chunk->bytes, chunk->size);
}

static void *(*allocate_large)(size_t size);

void arena_set_large_allocator(void *(*allocate)(size_t size))
{
    allocate_large = allocate;
}

static void add_chunk(struct arena *arena, size_t needed)
{
    const size_t header = sizeof(struct arena_chunk);
    size_t size = arena->chunk ? arena->chunk->size * 2 : FIRST_CHUNK_BYTES;
    size = MAX(MIN(size, LARGEST_CHUNK_BYTES - header), needed);
    bool is_large = allocate_large && header + size >= LARGEST_CHUNK_BYTES;
    struct arena_chunk *chunk = is_large ? allocate_large(header + size) : NULL;
    if (!chunk)
        chunk = xrealloc(NULL, header + size);
    chunk->older = arena->chunk;
    chunk->size = size;
    start_chunk(arena, chunk);
}

void *arena_alloc(struct arena *arena, size_t size)
{
    size_t padded = (size + FENCE_BYTES + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (!arena->chunk || padded > (size_t)(arena->end - arena->next))
        add_chunk(arena, padded);
    void *block = arena->next;
    arena->next += padded;
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    return block;
}

void *arena_calloc(struct arena *arena, size_t count, size_t size)
{
    size_t bytes = array_bytes(count, size);
    return memset(arena_alloc(arena, bytes), 0, bytes);
}

void *arena_copy(struct arena *arena, const void *data, size_t size)
{
    void *block = arena_alloc(arena, size);
    return size ? memcpy(block, data, size) : block;
}

struct str arena_concat(struct arena *arena, struct str a, struct str b)
{
    char *text = arena_alloc(arena, a.len + b.len + 1);
    if (a.len)
        memcpy(text, a.ptr, a.len);
    if (b.len)
        memcpy(text + a.len, b.ptr, b.len);
    text[a.len + b.len] = '\0';
    return (struct str){ text, a.len + b.len };
}

struct str arena_str(struct arena *arena, struct str text)
{
    return arena_concat(arena, text, STR(""));
}

struct str arena_vprintf(struct arena *arena, const char *format, va_list args)
{
    char small[256];
    va_list copy;
    va_copy(copy, args);
    int written = vsnprintf(small, sizeof small, format, copy);
    va_end(copy);

    size_t len = written > 0 ? (size_t)written : 0;
    if (len < sizeof small)
        return arena_str(arena, (struct str){ small, len });
    char *text = arena_alloc(arena, len + 1);
    vsnprintf(text, len + 1, format, args);
    return (struct str){ text, len };
}

struct str arena_printf(struct arena *arena, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str text = arena_vprintf(arena, format, args);
    va_end(args);
    return text;
}

void arena_reset(struct arena *arena)
{
    struct arena_chunk *kept = NULL;
    for (struct arena_chunk *chunk = arena->chunk, *older; chunk; chunk = older) {
        older = chunk->older;
        if (!kept && chunk->size <= KEPT_CHUNK_BYTES)
            kept = chunk;
        else
            free(chunk);
    }
    *arena = (struct arena){ 0 };
    if (kept) {
        kept->older = NULL;
        start_chunk(arena, kept);
    }
}

void arena_rewind(struct arena *arena)
{
    size_t room = 0;
    for (const struct arena_chunk *chunk = arena->chunk; chunk; chunk = chunk->older)
        room += chunk->size;
    if (!room || room > LARGEST_CHUNK_BYTES) {
        arena_reset(arena);
    } else if (arena->chunk->older) {
        arena_free(arena);
        add_chunk(arena, room);
    } else {
        start_chunk(arena, arena->chunk);
    }
}

void arena_free(struct arena *arena)
{
    arena_reset(arena);
    free(arena->chunk);
    *arena = (struct arena){ 0 };
}
