#include "server/catalogs/store.h"

enum { DEFAULT_SWEEP_INTERVAL_MS = 5 * 60 * 1000 };

void store_init(struct catalog_store *store, struct scheduler *scheduler)
{
    *store = (struct catalog_store){ .files = { scheduler },
                                     .projects = { &store->files },
                                     .sweep_interval_ms = DEFAULT_SWEEP_INTERVAL_MS };
}

static void close_unused(struct catalog_store *store, uint64_t epoch)
{
    project_set_close_unused(&store->projects, epoch);
    file_set_close_unused(&store->files, epoch);
}

void store_sweep(struct catalog_store *store, uint64_t now_ms)
{
    if (now_ms - store->swept_ms < store->sweep_interval_ms)
        return;
    close_unused(store, store->swept_epoch);
    store->swept_epoch = ++store->epoch;
    store->swept_ms = now_ms;
}

void store_free(struct catalog_store *store)
{
    close_unused(store, UINT64_MAX);
}

enum status store_view_project(struct catalog_view *view, enum look look,
                               struct freshness freshness, struct error *err)
{
    if (!project_entry_refresh(view->entry, look, freshness))
        return error_set(err, STATUS_BUSY, "the project is being opened");
    return view->entry->shared ? STATUS_OK
                               : error_set(err, STATUS_INVALID, "%s", view->entry->problem);
}

static enum status refresh_file(struct catalog_view *view, struct freshness freshness,
                                struct error *err)
{
    if (catalog_file_refresh(view->file, freshness))
        return STATUS_OK;
    return error_set(err, STATUS_BUSY, "%s is being loaded", catalog_file_name(view->file));
}

enum status store_view_file(struct catalog_store *store, struct catalog_view *view,
                            const char *named, struct freshness freshness, struct error *err)
{
    const struct project_entry *entry = view->entry;
    if (entry && entry->unsaved) {
        view->file = entry->unsaved;
        return STATUS_OK;
    }
    const char *path = entry ? entry->shared->project.catalog : named;

    /* While the package is being replaced, the starter's answers would be a sudden loss. */
    if (!path && entry && entry->package_catalog)
        view->file = file_set_find(&store->files, entry->package_catalog);
    if (view->file) {
        TRY(refresh_file(view, freshness, err));
        if (view->file->snapshot && view->file->problem)
            return STATUS_OK;
    }
    view->file = file_set_open(&store->files, path ? path : store->default_catalog);
    return STATUS_OK;
}

enum status store_view_snapshot(struct catalog_view *view, struct freshness freshness,
                                struct error *err)
{
    TRY(refresh_file(view, freshness, err));
    const struct project *project = view->entry ? &view->entry->shared->project : NULL;
    view->snapshot = view->file->snapshot;
    view->problem = view->file->problem;
    if (!view->problem && project && project->is_stale)
        view->problem = project->sdk_notice.ptr;
    return view->snapshot ? STATUS_OK : error_set(err, STATUS_IO, "%s", view->problem);
}
