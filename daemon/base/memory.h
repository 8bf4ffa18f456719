/* memory.h: heap allocation that does not return failure.
 *
 * Every input is bounded by a named limit, so running out of memory says something about the
 * machine and not about a request. The process ends with a message; nothing is lost, because the
 * daemon holds only caches and clients start a new one.
 */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

/* The caller frees each result with free(). */
void *xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *xrealloc(void *block, size_t size) __attribute__((returns_nonnull));
char *xstrdup(const char *text) __attribute__((returns_nonnull));

/* Makes *slot a copy of `text`, and returns whether that is a change. Either may be NULL. */
bool replace_string(char **slot, const char *text);

/* count * size; an overflow is treated as running out of memory. */
size_t array_bytes(size_t count, size_t size);

#endif
