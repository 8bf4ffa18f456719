#include "server/catalogs/client.h"

#include "base/limits.h"

static enum status wait_if_busy(struct catalog_client *client, enum status status)
{
    if (status == STATUS_BUSY)
        client->is_waiting = client->task->wants_news = true;
    return status;
}

static bool take_pin(const struct catalog_client *client, unsigned flags, struct catalog_view *view)
{
    const struct pin *pin = flags & VIEW_UNPINNED ? NULL : pins_find(client->pins, view);
    view->is_pinned = pin != NULL;
    if (!pin)
        pin = pins_find(client->batch_pins, view);
    view->epoch = pin ? pin->epoch : client->epoch;
    if (!pin)
        return false;
    view->file = pin->file;
    view->snapshot = pin->snapshot;
    view->problem = view->is_pinned ? NULL : pin->problem;
    return true;
}

/* For a view that has no file yet. */
static bool is_project_pinned(const struct catalog_client *client, unsigned flags,
                              const struct catalog_view *view)
{
    return !(flags & VIEW_UNPINNED) && pins_find(client->pins, view);
}

/* A catalog that is named or pinned does not hang on the project's packages. */
static enum look look_for(const struct catalog_client *client, unsigned flags,
                          const struct catalog_view *view)
{
    const struct shared_project *shared = view->entry->shared;
    bool is_named = shared && shared->project.origin >= ORIGIN_CONFIG;
    return is_named || is_project_pinned(client, flags, view) ? LOOK_AT_SETTINGS : LOOK_AT_CATALOG;
}

static enum status find_view(struct catalog_client *client, const char *named, enum look look,
                             unsigned flags, struct catalog_view *view, struct error *err)
{
    struct freshness freshness = { client->epoch, client->store->epoch };
    if (view->entry)
        TRY(store_view_project(view, MAX(look, look_for(client, flags, view)), freshness, err));
    if (!is_project_pinned(client, flags, view))
        TRY(store_view_file(client->store, view, named, freshness, err));
    if (take_pin(client, flags, view))
        return STATUS_OK;

    /* Only a look shows whether this is another name for a file that is pinned. */
    if (flags & VIEW_FILE_ONLY && !client->pins)
        return STATUS_OK;
    enum status status = store_view_snapshot(view, freshness, err);
    if (status == STATUS_BUSY)
        return status;
    if (take_pin(client, flags, view) || flags & VIEW_FILE_ONLY)
        return STATUS_OK;
    TRY(status);
    if (!client->is_in_batch)
        return STATUS_OK;
    return pins_add(&client->batch_pins, view, client->epoch, LIMIT_OPEN_CATALOGS, err);
}

enum status client_view(struct catalog_client *client, struct catalog_address address,
                        enum look look, unsigned flags, struct catalog_view *view,
                        struct error *err)
{
    *view = (struct catalog_view){ 0 };
    if (address.project)
        view->entry = project_set_open(&client->store->projects, address);
    enum status status = find_view(client, address.catalog, look, flags, view, err);
    if (status == STATUS_BUSY) {
        project_entry_hold(&client->awaited_entry, view->entry);
        catalog_file_hold(&client->awaited_file, view->file);
    }
    return wait_if_busy(client, status);
}

enum look view_coverage(const struct catalog_view *view)
{
    enum look look = LOOK_AT_ALL;
    while (view->entry && look > LOOK_AT_SETTINGS && view->entry->looked_epochs[look] < view->epoch)
        look--;
    return look;
}

enum status client_view_starter(struct catalog_client *client, struct catalog_view *view)
{
    struct freshness freshness = { client->epoch, client->store->epoch };
    struct error ignored;
    *view = (struct catalog_view){ .file = file_set_open(&client->store->files, NULL) };
    return wait_if_busy(client, store_view_snapshot(view, freshness, &ignored));
}

void client_end_message(struct catalog_client *client)
{
    pins_clear(&client->batch_pins);
    project_entry_hold(&client->awaited_entry, NULL);
    catalog_file_hold(&client->awaited_file, NULL);
    snapshot_release(client->recovered.snapshot);
    client->recovered.snapshot = NULL;
    client->recovered.id[0] = '\0';
    client->is_in_batch = client->is_waiting = false;
    client->task->wants_news = client->watches != NULL;
}

void client_free(struct catalog_client *client)
{
    client_end_message(client);
    pins_clear(&client->pins);
}

void watch_open(struct watch *watch, struct catalog_client *client, struct catalog_address address)
{
    *watch = (struct watch){ client, client->watches };
    client->watches = watch;
    client->task->wants_news = true;
    project_entry_hold(&watch->entry, project_set_open(&client->store->projects, address));
}

void watch_close(struct watch *watch)
{
    if (!watch->client)
        return;
    struct watch **link = &watch->client->watches;
    while (*link != watch)
        link = &(*link)->next;
    *link = watch->next;
    project_entry_hold(&watch->entry, NULL);
    catalog_file_hold(&watch->file, NULL);
    watch->client = NULL;
}

enum status watch_view(struct watch *watch, enum look look, uint64_t epoch,
                       struct catalog_view *view, struct error *err)
{
    struct catalog_client *client = watch->client;
    struct freshness freshness = { epoch, client->store->epoch };
    *view = (struct catalog_view){ watch->entry };
    TRY(wait_if_busy(client, store_view_project(view, look, freshness, err)));
    enum status status = store_view_file(client->store, view, NULL, freshness, err);
    catalog_file_hold(&watch->file, view->file);
    return wait_if_busy(client,
                        status == STATUS_OK ? store_view_snapshot(view, freshness, err) : status);
}

bool client_awaits_compiling(const struct catalog_client *client)
{
    for (const struct watch *watch = client->watches; watch; watch = watch->next)
        if (watch->entry->is_generating || (watch->file && watch->file->is_compiling))
            return true;
    return false;
}
