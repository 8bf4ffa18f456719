/* supplement_load.h: from a catalog's image to its supplement, by way of the user's cache.
 *
 * The built-in table is always part of it. Any thread may call these.
 */
#ifndef CATALOG_SUPPLEMENT_LOAD_H
#define CATALOG_SUPPLEMENT_LOAD_H

#include "catalog/load.h"
#include "catalog/model.h"

/* What is known beyond the built-in table. */
struct supplement_source {
    struct str key; /* differs whenever `add` would add something else */
    /* Called only if the cache lacks the result. The model holds the whole catalog. */
    enum status (*add)(const void *context, struct model *model, struct error *err);
    const void *context;
};

/* With a NULL source, only the built-in table. The result does not borrow from `catalog`; release
 * it with catalog_unload. Takes a few milliseconds if it is cached. */
enum status supplement_load(const struct image *catalog, const struct supplement_source *source,
                            struct loaded_catalog *supplement, struct error *err);

#endif
