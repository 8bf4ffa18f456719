#include "server/choice.h"

/* STATUS_NOT_FOUND if the SDK gives no catalog. */
static enum status choose_automatic(struct server *server, struct freshness freshness,
                                    struct catalog_choice *choice, struct error *err)
{
    const struct open_project *open = choice->project;
    if (!open->automatic_catalog)
        return STATUS_NOT_FOUND;
    TRY(catalog_set_open(&server->catalogs, str_from(open->automatic_catalog), &choice->file, err));
    struct catalog_file *file = choice->file;
    catalog_file_follow_sdk(file, open->project.unity_root);
    if (!file->snapshot && !catalog_file_refresh(file, freshness))
        return STATUS_BUSY;
    if (file->snapshot)
        return STATUS_OK;
    return error_set(&choice->notice, STATUS_NOT_FOUND, "%s", file->problem);
}

/* While the package is being replaced, the starter's answers would be a sudden loss. */
static bool choose_departed(struct server *server, struct catalog_choice *choice)
{
    const char *path = choice->project->package_catalog;
    choice->file = path ? catalog_set_find(&server->catalogs, str_from(path)) : NULL;
    return choice->file && choice->file->snapshot;
}

/* STATUS_NOT_FOUND if the project has no catalog of any kind. */
static enum status choose_for_project(struct server *server, struct freshness freshness,
                                      struct catalog_choice *choice, struct error *err)
{
    const char *own = choice->project->project.catalog;
    if (own)
        return catalog_set_open(&server->catalogs, str_from(own), &choice->file, err);
    enum status status = choose_automatic(server, freshness, choice, err);
    return status == STATUS_NOT_FOUND && choose_departed(server, choice) ? STATUS_OK : status;
}

enum status choose_catalog(struct server *server, struct str catalog, struct str root,
                           struct freshness freshness, struct catalog_choice *choice,
                           struct error *err)
{
    choice->project = NULL;
    choice->notice.message[0] = '\0';
    if (root.ptr)
        TRY(project_set_open(&server->projects, root, !catalog.ptr, freshness, &choice->project,
                             err));
    if (root.ptr && !catalog.ptr) {
        enum status status = choose_for_project(server, freshness, choice, err);
        if (status != STATUS_NOT_FOUND)
            return status;
    }
    if (!catalog.ptr)
        catalog = str_from_optional(server->default_catalog);
    return catalog_set_open(&server->catalogs, catalog, &choice->file, err);
}
