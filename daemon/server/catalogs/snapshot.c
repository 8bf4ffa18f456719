#include "server/catalogs/snapshot.h"

#include "base/memory.h"
#include "os/mapping.h"

#include <stdatomic.h>
#include <stdlib.h>

struct snapshot {
    struct loaded_catalog catalog;
    atomic_size_t references;
    struct workers *workers;
    struct project_supplement *supplement;
};

struct snapshot *snapshot_create(struct workers *workers, const struct loaded_catalog *catalog)
{
    struct snapshot *snapshot = xcalloc(1, sizeof *snapshot);
    *snapshot = (struct snapshot){ *catalog, 1, workers };
    snapshot->supplement = project_supplement_open(NULL, &snapshot->catalog.image);
    return snapshot;
}

struct snapshot *snapshot_retain(struct snapshot *snapshot)
{
    if (snapshot)
        snapshot->references++;
    return snapshot;
}

static void free_snapshot(void *object)
{
    struct snapshot *snapshot = object;
    project_supplement_close(snapshot->supplement);
    catalog_unload(&snapshot->catalog);
    free(snapshot);
}

void snapshot_release(struct snapshot *snapshot)
{
    if (snapshot && --snapshot->references == 0)
        discard(snapshot->workers, free_snapshot, snapshot);
}

void snapshot_map_sparingly(const struct snapshot *snapshot)
{
    if (snapshot->catalog.is_mapped)
        os_map_sparingly(snapshot->catalog.bytes);
}

const struct image *snapshot_image(const struct snapshot *snapshot)
{
    return &snapshot->catalog.image;
}

struct project_supplement *snapshot_supplement(const struct snapshot *snapshot)
{
    return snapshot->supplement;
}
