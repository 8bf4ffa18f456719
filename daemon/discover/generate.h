/* generate.h: from files on disk to a catalog. Each is read whole and closed at once. */
#ifndef DISCOVER_GENERATE_H
#define DISCOVER_GENERATE_H

#include "discover/discover.h"
#include "discover/sources.h"

/* Called before each assembly is read, with how many are done. */
typedef void generate_progress(size_t done, size_t total, const char *file_name);

struct stamped_file {
    const char *path;
    struct os_stamp stamp; /* from before it was read */
};

/* Lives in the arena of its sources, but for `catalog.json`: see struct discovered. */
struct generated {
    struct discovered catalog;
    size_t extern_count, assembly_count;
    VEC(struct stamped_file) used_files; /* those that something in the catalog came from */
};

/* Reads and indexes the sources' assemblies. `stamps` gains a struct os_stamp for each path. */
enum status assemblies_read(const struct sources *sources, generate_progress *progress,
                            struct assemblies *set, struct map *stamps, struct error *err);

/* `progress` may be NULL, in both. */
enum status generate_catalog(const struct sources *sources, generate_progress *progress,
                             struct generated *out, struct error *err);

#endif
