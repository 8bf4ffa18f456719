/* library.h: one loaded Nyash plugin, and calls into it.
 *
 * A library is never unloaded: it may have started threads or an interpreter.
 */
#ifndef NYASH_LIBRARY_H
#define NYASH_LIBRARY_H

#include "base/buf.h"
#include "vm/nyash/abi.h"
#include "vm/nyash/manifest.h"

struct library {
    const char *path;
    nyash_invoke_fn *invoke;
    struct map boxes; /* names to struct box */
    struct buf reply;
};

/* Reads the nyash.toml, or hako.toml, in the library's folder too. */
enum status library_load(struct arena *arena, const char *path, struct library *library,
                         struct error *err);

struct nyash_list {
    struct buf bytes;
    size_t count;
};

/* The payload must be within NYASH_PAYLOAD_LIMIT. */
void nyash_add(struct nyash_list *list, enum nyash_tag tag, const void *payload, size_t size);

/* The reply is valid until the next call. `arguments` may be NULL. */
enum status library_call(struct library *library, struct nyash_handle self, uint32_t method,
                         const struct nyash_list *arguments, struct nyash_reader *reply,
                         struct error *err);
enum status library_birth(struct library *library, uint32_t type,
                          const struct nyash_list *arguments, struct nyash_handle *born,
                          struct error *err);
void library_fini(struct library *library, struct nyash_handle self);

#endif
