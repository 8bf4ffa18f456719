#include "server/projects.h"

#include "base/memory.h"
#include "os/path.h"

#include <stdlib.h>

static void close_project(struct project_set *set, size_t index)
{
    struct open_project *open = set->projects[index];
    set->projects[index] = set->projects[--set->count];
    arena_free(&open->arena);
    probes_free(&open->probes);
    free((char *)open->root.ptr);
    free(open->package_catalog);
    free(open);
}

static struct open_project *find_or_add(struct project_set *set, struct str root)
{
    size_t oldest = 0;
    for (size_t i = 0; i < set->count; i++) {
        if (str_eq(set->projects[i]->root, root))
            return set->projects[i];
        if (set->projects[i]->config_epoch < set->projects[oldest]->config_epoch)
            oldest = i;
    }
    if (set->count == LIMIT_OPEN_PROJECTS)
        close_project(set, oldest);
    struct open_project *open = set->projects[set->count++] = xcalloc(1, sizeof *open);
    open->root = str_from(xstrdup(root.ptr));
    return open;
}

static enum status read_project(struct open_project *open, uint64_t epoch, struct error *err)
{
    open->config_epoch = open->catalog_epoch = 0;
    arena_reset(&open->arena);
    const char *root = os_path_absolute(&open->arena, open->root.ptr);
    if (os_kind_of(root) == OS_ABSENT)
        return error_set(err, STATUS_NOT_FOUND, "%s: no such folder", root);
    probes_free(&open->probes);
    TRY(project_find(&open->arena, (struct project_options){ root, .probes = &open->probes },
                     &open->project, err));
    open->automatic_catalog = open->project.origin == ORIGIN_SDK ? open->project.catalog : NULL;
    if (open->automatic_catalog)
        open->project.catalog = NULL;
    open->policy_id = open->project.config_hash;
    open->config_epoch = open->catalog_epoch = epoch;
    return STATUS_OK;
}

enum status project_set_open(struct project_set *set, struct str root, bool needs_catalog,
                             struct freshness freshness, const struct open_project **project,
                             struct error *err)
{
    struct open_project *open = find_or_add(set, root);
    if (open->config_epoch < freshness.needed) {
        if (!open->config_epoch || !probes_hold(&open->probes, PROBES_OF_SETTINGS))
            TRY(read_project(open, freshness.now, err));
        open->config_epoch = freshness.now;
    }
    if (needs_catalog && open->catalog_epoch < freshness.needed) {
        if (!probes_hold(&open->probes, PROBES_OF_ALL))
            TRY(read_project(open, freshness.now, err));
        open->catalog_epoch = freshness.now;
    }
    if (needs_catalog && open->project.catalog) {
        bool is_in_package = open->project.origin == ORIGIN_PACKAGE;
        replace_string(&open->package_catalog, is_in_package ? open->project.catalog : NULL);
    }
    *project = open;
    return STATUS_OK;
}

void project_set_clear(struct project_set *set)
{
    while (set->count)
        close_project(set, 0);
}
