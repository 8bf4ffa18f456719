/* automatic.h: the catalog that is generated into the cache for a project that has none. */
#ifndef DISCOVER_AUTOMATIC_H
#define DISCOVER_AUTOMATIC_H

#include "catalog/project.h"

struct automatic_catalog {
    const char *path; /* NULL if there is no cache. After a failure an earlier one may be there */
    str_vec warnings; /* only if it was generated just now */
};

/* Where the project's catalog is, or will be; NULL if there is no cache. */
const char *automatic_catalog_path(struct arena *arena, const struct project *project);

/* Generates the catalog unless it is fresh. `project` has an SDK. Generating takes some hundred
 * megabytes of the arena, so give it one that is freed soon. Processes may race: one of them works
 * and the others wait for it. */
enum status automatic_catalog_refresh(struct arena *arena, const struct project *project,
                                      struct automatic_catalog *catalog, struct error *err);

#endif
