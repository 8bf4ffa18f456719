#include "server/projects.h"

#include "base/memory.h"
#include "discover/automatic.h"
#include "os/path.h"

#include <stdlib.h>

static void close_project(struct project_set *set, size_t index)
{
    struct open_project *open = set->projects[index];
    set->projects[index] = set->projects[--set->count];
    arena_free(&open->arena);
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

static bool is_config_unchanged(const struct open_project *open)
{
    const char *config = open->project.config;
    if ((!config || strcmp(config, open->own_config) != 0) &&
        os_kind_of(open->own_config) != OS_ABSENT)
        return false;
    struct os_stamp stamp;
    struct error ignored;
    return !config || (os_stamp_of(config, &stamp, &ignored) == STATUS_OK &&
                       os_stamp_vouches(&open->project.config_stamp, &stamp));
}

/* An update of Sobakasu moves its catalog to a folder with another name. */
static bool is_catalog_in_place(const struct open_project *open)
{
    return open->project.catalog && os_kind_of(open->project.catalog) == OS_FILE;
}

static enum status read_project(struct open_project *open, uint64_t epoch, struct error *err)
{
    open->config_epoch = open->catalog_epoch = 0;
    arena_reset(&open->arena);
    const char *root = os_path_absolute(&open->arena, open->root.ptr);
    if (os_kind_of(root) == OS_ABSENT)
        return error_set(err, STATUS_NOT_FOUND, "%s: no such folder", root);
    open->own_config = os_path_join(&open->arena, root, PROJECT_CONFIG_NAME);
    TRY(project_open(&open->arena, root, &open->project, err));
    open->automatic_catalog = !open->project.catalog && open->project.sdk_package
                                  ? automatic_catalog_path(&open->arena, &open->project)
                                  : NULL;
    struct str config = { 0 };
    if (open->project.policy)
        TRY(os_read_file(&open->arena, open->project.config, LIMIT_MESSAGE_BYTES, &config, NULL,
                         err));
    open->policy_id = str_hash(config);
    open->config_epoch = open->catalog_epoch = epoch;
    return STATUS_OK;
}

enum status project_set_open(struct project_set *set, struct str root, bool needs_catalog,
                             struct freshness freshness, const struct open_project **project,
                             struct error *err)
{
    struct open_project *open = find_or_add(set, root);
    if (open->config_epoch < freshness.needed) {
        if (!open->config_epoch || !is_config_unchanged(open))
            TRY(read_project(open, freshness.now, err));
        open->config_epoch = freshness.now;
    }
    if (needs_catalog && open->catalog_epoch < freshness.needed) {
        if (!is_catalog_in_place(open))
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
