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

/* Fills catalog->image, bytes and is_mapped. */
bool cache_open_image(struct cache *cache, const char *id, bool is_partial,
                      struct loaded_catalog *catalog);
bool cache_store_image(struct cache *cache, const char *id, bool is_partial, struct str bytes);

/* `key` is an id that stands for the catalog and for all that its supplement was made from. */
bool cache_open_supplement(struct cache *cache, const char *key, const struct image *catalog,
                           struct loaded_catalog *supplement);
bool cache_store_supplement(struct cache *cache, const char *key, struct str bytes);

/* Fills identity->id if a note vouches for identity->stamp. */
bool cache_recall_id(struct cache *cache, const char *path, struct catalog_identity *identity);
void cache_note_id(struct cache *cache, const char *path, const struct catalog_identity *identity);

/* Removes a folder's old files that end in `suffix`, until one more fits within `limit`, and what
 * interrupted writes left there. Other files are never touched. */
void cache_prune(struct arena *arena, const char *folder, const char *suffix, size_t limit);

#endif
