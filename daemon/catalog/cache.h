/* cache.h: compiled images on disk, and notes of which file had which content.
 *
 * Everything in the cache is checked before it is used and may vanish at any time, so nothing here
 * reports a cause: a failure is a miss.
 *
 *     images/<id>-v<IMAGE_VERSION>.image    an image; "<id>-starter-v..." if it is partial
 *     supplements/<key>.image               an image with its supplement
 *     stamps/<hash of a path>.stamp         that file's stamp and id, which spare hashing it
 */
#ifndef CATALOG_CACHE_H
#define CATALOG_CACHE_H

#include "base/buf.h"
#include "catalog/load.h"

/* Each store removes what has not been used for this long, and the oldest beyond these counts. */
enum {
    CACHE_KEEP_DAYS = 30,
    CACHE_IMAGE_LIMIT = 32,
    CACHE_SUPPLEMENT_LIMIT = 16,
    CACHE_STAMP_LIMIT = 256
};

struct cache {
    struct arena *arena;
    const char *folder; /* NULL if there is none to be had */
};

struct cache cache_of_user(struct arena *arena);

/* Where an image belongs, and the catalog that it must be of. */
struct cache_entry {
    const struct shelf *shelf;
    const char *path; /* NULL if it cannot be cached */
    const char *id;
    bool is_partial;
};

struct cache_entry cache_image_entry(struct cache *cache, const char *id, bool is_partial);

/* `key` is an id that stands for the catalog and for all that its supplement was made from. */
struct cache_entry cache_supplement_entry(struct cache *cache, const char *key,
                                          const struct image *catalog);

/* Fills catalog->image, bytes and is_mapped. */
bool cache_open(struct cache_entry entry, struct loaded_catalog *catalog);

/* Stores and opens an image that was just compiled on the heap; on success `compiled` is left
 * empty. It prefers the cache's copy, because processes share the pages of a mapping. */
enum status cache_adopt(struct cache *cache, struct cache_entry entry, struct buf *compiled,
                        struct loaded_catalog *catalog, struct error *err);

/* Fills identity->id if a note vouches for identity->stamp. */
bool cache_recall_id(struct cache *cache, const char *path, struct catalog_identity *identity);
void cache_note_id(struct cache *cache, const char *path, const struct catalog_identity *identity);

/* Removes a folder's old files that end in `suffix`, until one more fits within `limit`, and what
 * interrupted writes left there. Other files are never touched. */
void cache_prune(struct arena *arena, const char *folder, const char *suffix, size_t limit);

#endif
