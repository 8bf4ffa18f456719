/* load.h: from a catalog's path to an open image, by way of the user's cache.
 *
 * The cache only saves time: when it is missing, full, read-only or damaged, the image is compiled
 * again and served from memory. Any thread may call these, and processes may share one cache.
 */
#ifndef CATALOG_LOAD_H
#define CATALOG_LOAD_H

#include "catalog/image.h"
#include "os/file.h"

/* Which content a file had, and when. */
struct catalog_identity {
    char id[CATALOG_ID_SIZE];
    struct os_stamp stamp; /* taken before the content was read; zero for the starter catalog */
};

/* May be copied or moved, but is unloaded once. */
struct loaded_catalog {
    struct image image;
    struct os_stamp stamp; /* of the file that gave image.id; see os_stamp_vouches */
    struct str bytes;      /* of the image */
    bool is_mapped;        /* from the cache; otherwise the bytes are on the heap */
    bool was_compiled;     /* the cache did not have it */
};

/* A NULL path is the built-in starter catalog. A failure names the file. Takes about a millisecond
 * if the image is cached, and otherwise as long as parsing the JSON.
 * After a failure on bytes that were read, image.id and stamp describe those; otherwise both are
 * zero. */
enum status catalog_load(const char *path, struct loaded_catalog *catalog, struct error *err);

/* The same if the cache has its image. */
bool catalog_load_if_compiled(const char *path, struct loaded_catalog *catalog);

/* From JSON that no file holds. The cache plays no part. */
enum status catalog_load_text(struct str json, struct loaded_catalog *catalog, struct error *err);

/* An image that is still in the cache, whichever file it came from; STATUS_NOT_FOUND otherwise. */
enum status catalog_load_cached(const char *id, struct loaded_catalog *catalog, struct error *err);

void catalog_unload(struct loaded_catalog *catalog); /* { 0 } is fine */

/* Hashes the file as it is now, without parsing it: about a millisecond for a full catalog. */
enum status catalog_identify(const char *path, struct catalog_identity *identity,
                             struct error *err);

void catalog_id_of(struct str json, char id[CATALOG_ID_SIZE]);

/* The JSON of a file, within the limit, or the starter catalog's for a NULL path. */
enum status catalog_load_json(struct arena *arena, const char *path, struct str *json,
                              struct error *err);

#endif
