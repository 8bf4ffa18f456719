#include "server/snapshot.h"

#include "base/memory.h"

#include <stdlib.h>

struct snapshot {
    struct loaded_catalog catalog;
    size_t references;
};

struct snapshot *snapshot_create(const struct loaded_catalog *catalog)
{
    struct snapshot *snapshot = xcalloc(1, sizeof *snapshot);
    *snapshot = (struct snapshot){ *catalog, 1 };
    return snapshot;
}

struct snapshot *snapshot_retain(struct snapshot *snapshot)
{
    if (snapshot)
        snapshot->references++;
    return snapshot;
}

void snapshot_release(struct snapshot *snapshot)
{
    if (!snapshot || --snapshot->references)
        return;
    catalog_unload(&snapshot->catalog);
    free(snapshot);
}

const struct image *snapshot_image(const struct snapshot *snapshot)
{
    return &snapshot->catalog.image;
}
