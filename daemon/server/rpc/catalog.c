/* catalog.c: the methods about a catalog file itself: its status, its changes, and pinning. */
#include "base/limits.h"
#include "server/catalogs/subscriptions.h"
#include "server/methods.h"
#include "server/session.h"

#include <inttypes.h>

static enum status view_of(struct request *req, unsigned flags, struct catalog_view *view)
{
    struct catalog_address address;
    *view = (struct catalog_view){ 0 };
    TRY(request_address(req, &address));
    return request_view(req, address, flags, view);
}

/* Whether the only fault, if any, is that the file has never been usable. */
static bool has_file(enum status status, const struct catalog_view *view)
{
    return status == STATUS_OK || (status == STATUS_IO && view->file);
}

static void write_status(struct request *req, const struct catalog_view *view)
{
    struct json_writer *w = req->out;
    const struct project *project = view->entry ? &view->entry->shared->project : NULL;
    const struct image *image = view->snapshot ? snapshot_image(view->snapshot) : NULL;
    jw_object(w, NULL);
    jw_optional(w, "id", image ? image->id : NULL);
    jw_optional(w, "path", view->file->path);
    if (image) {
        jw_str(w, "unityVersion", image->unity_version);
        jw_str(w, "sdkVersion", image->sdk_version);
        jw_uint(w, "externs", image->count.externs);
    }
    jw_bool(w, "starter", !view->file->path);
    jw_bool(w, "pinned", view->is_pinned);
    if (project && project->policy)
        jw_str(w, "policy", arena_printf(req->arena, "%016" PRIx64, project->config_hash));
    if (project && project->sdk_notice.len)
        jw_str(w, "notice", project->sdk_notice);
    if (view->problem && image)
        jw_bool(w, "stale", true);
    if (view->problem)
        jw_cstr(w, "problem", view->problem);
    jw_end_object(w);
}

static enum status on_status(struct request *req)
{
    struct catalog_view view;
    TRY(view_of(req, 0, &view));
    write_status(req, &view);
    return STATUS_OK;
}

/* A file that does not exist yet can be subscribed to. Changes count from the newest snapshot,
 * even where an older one is pinned. */
static enum status on_subscribe(struct request *req)
{
    struct session *session = req->session;
    struct catalog_view newest, served;
    enum status status = view_of(req, VIEW_UNPINNED, &newest);
    if (!has_file(status, &newest))
        return status;
    req->code = 0;
    TRY(subscriptions_add(&session->subscriptions, &session->client, &newest, &req->error));
    write_status(req, view_of(req, 0, &served) == STATUS_OK ? &served : &newest);
    return STATUS_OK;
}

static enum status on_unsubscribe(struct request *req)
{
    struct catalog_view view;
    enum status status = view_of(req, VIEW_UNPINNED, &view);
    if (!has_file(status, &view))
        return status;
    subscriptions_remove(&req->session->subscriptions, &view);
    return STATUS_OK;
}

static bool is_catalog_id(struct str id)
{
    return id.len == CATALOG_ID_SIZE - 1 && strspn(id.ptr, "0123456789abcdef") == id.len;
}

static bool has_id(const struct snapshot *snapshot, struct str id)
{
    return snapshot && str_is(id, snapshot_image(snapshot)->id);
}

/* The file's own, or one that any client has pinned; or NULL. */
static struct snapshot *find_open(const struct server *server, const struct catalog_file *file,
                                  struct str id)
{
    if (has_id(file->snapshot, id))
        return file->snapshot;
    for (struct task *task = server->scheduler.tasks; task; task = task->next)
        for (const struct pin *pin = CONTAINER_OF(task, struct session, task)->client.pins; pin;
             pin = pin->next)
            if (has_id(pin->snapshot, id))
                return pin->snapshot;
    return NULL;
}

static void load_from_cache(void *context)
{
    struct session *session = context;
    struct catalog_client *client = &session->client;
    struct loaded_catalog catalog;
    struct error ignored;
    snapshot_release(client->recovered.snapshot);
    client->recovered.snapshot =
        catalog_load_cached(client->recovered.id, &catalog, &ignored) == STATUS_OK
            ? snapshot_create(&session->server->scheduler.workers, &catalog)
            : NULL;
}

/* Sets the view's snapshot. Opening an image checks all of it, so the request waits for that. */
static enum status recover(struct request *req, struct str id, struct catalog_view *view)
{
    struct catalog_client *client = &req->session->client;
    view->snapshot = find_open(req->session->server, view->file, id);
    if (view->snapshot)
        return STATUS_OK;
    if (!str_is(id, client->recovered.id)) {
        memcpy(client->recovered.id, id.ptr, CATALOG_ID_SIZE);
        client->is_waiting = true;
        session_run_on_worker(req->session, LANE_SHORT, load_from_cache, req->session);
        return error_set(&req->error, STATUS_BUSY, "the cache is being read");
    }
    view->snapshot = client->recovered.snapshot;
    if (view->snapshot)
        return STATUS_OK;
    return request_fail(req, RPC_SNAPSHOT_GONE,
                        "%s no longer has the id %s, and the cache does not hold that one",
                        catalog_file_name(view->file), id.ptr);
}

static enum status on_pin(struct request *req)
{
    struct str id = { 0 };
    TRY(param_str(req, req->params, "id", PARAM_OPTIONAL, &id));
    if (id.ptr && !is_catalog_id(id))
        return request_fail(req, RPC_INVALID_PARAMS, "parameter 'id' must be a catalog's id");
    struct catalog_view view;
    enum status status = view_of(req, VIEW_UNPINNED, &view);
    if (id.ptr ? !has_file(status, &view) : status != STATUS_OK)
        return status;

    if (id.ptr)
        TRY(recover(req, id, &view));
    view.is_pinned = true;
    write_status(req, &view);
    req->code = 0;
    struct catalog_client *client = &req->session->client;
    return pins_add(&client->pins, &view, client->epoch, LIMIT_CLIENT_PINS, &req->error);
}

static enum status on_release(struct request *req)
{
    struct catalog_view view;
    TRY(view_of(req, VIEW_FILE_ONLY, &view));
    jw_object(req->out, NULL);
    jw_bool(req->out, "released", pins_remove(&req->session->client.pins, &view));
    jw_end_object(req->out);
    return STATUS_OK;
}

static const struct method methods[] = {
    { "catalog/status", on_status },           { "catalog/subscribe", on_subscribe },
    { "catalog/unsubscribe", on_unsubscribe }, { "catalog/pin", on_pin },
    { "catalog/release", on_release },
};

const struct method_table catalog_methods = { methods, COUNT_OF(methods) };
