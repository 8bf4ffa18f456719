/* catalog.c: the methods about a catalog file itself: its status, its changes, and pinning. */
#include "server/holds.h"
#include "server/methods.h"
#include "server/subscriptions.h"

#include <inttypes.h>

static void write_status(struct request *req, const struct catalog_file *file,
                         struct catalog_view view)
{
    struct json_writer *w = req->out;
    const struct hold *hold = holds_find(req->session, file);
    const struct image *image = view.snapshot ? snapshot_image(view.snapshot) : NULL;
    jw_object(w, NULL);
    jw_optional(w, "id", image ? image->id : NULL);
    jw_optional(w, "path", file->path.ptr);
    if (image) {
        jw_str(w, "unityVersion", image->unity_version);
        jw_str(w, "sdkVersion", image->sdk_version);
        jw_uint(w, "externs", image->count.externs);
    }
    jw_bool(w, "starter", !file->path.ptr);
    jw_bool(w, "pinned", hold && hold->pinned);
    if (req->policy)
        jw_str(w, "policy", arena_printf(req->arena, "%016" PRIx64, req->policy_id));
    if (req->notice)
        jw_cstr(w, "notice", req->notice);
    if (view.problem)
        jw_cstr(w, "problem", view.problem);
    jw_end_object(w);
}

static enum status on_status(struct request *req)
{
    struct catalog_file *file;
    struct catalog_view view;
    TRY(request_catalog_file(req, &file));
    TRY(request_snapshot(req, file, &view));
    write_status(req, file, view);
    return STATUS_OK;
}

/* A file that does not exist yet can be subscribed to. */
static enum status on_subscribe(struct request *req)
{
    struct catalog_file *file;
    struct catalog_view view;
    TRY(request_catalog_file(req, &file));
    if (request_snapshot(req, file, &view) == STATUS_BUSY)
        return STATUS_BUSY;
    TRY(subscriptions_add(req->session, file, request_lone_project(req), &req->error));
    write_status(req, file, view);
    return STATUS_OK;
}

static enum status on_unsubscribe(struct request *req)
{
    struct catalog_file *file;
    TRY(request_catalog_file(req, &file));
    subscriptions_remove(req->session, file, request_lone_project(req));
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

/* The caller owns a reference to the result, which is NULL if the snapshot is gone for good. */
static struct snapshot *recover_snapshot(const struct server *server, struct catalog_file *file,
                                         struct str id)
{
    if (has_id(file->snapshot, id))
        return snapshot_retain(file->snapshot);
    for (const struct session *session = server->sessions; session; session = session->next) {
        const struct hold *hold = holds_find(session, file);
        if (hold && has_id(hold->pinned, id))
            return snapshot_retain(hold->pinned);
    }
    struct loaded_catalog catalog;
    struct error ignored;
    return catalog_load_cached(id.ptr, &catalog, &ignored) == STATUS_OK ? snapshot_create(&catalog)
                                                                        : NULL;
}

static enum status on_pin(struct request *req)
{
    struct str id = { 0 };
    TRY(param_str(req, req->params, "id", PARAM_OPTIONAL, &id));
    if (id.ptr && !is_catalog_id(id))
        return request_fail(req, RPC_INVALID_PARAMS, "parameter 'id' must be a catalog's id");
    struct catalog_file *file;
    struct catalog_view view;
    TRY(request_unpinned_catalog_file(req, &file));
    enum status status = request_unpinned_snapshot(req, file, &view);
    if (status == STATUS_BUSY || (status != STATUS_OK && !id.ptr))
        return status;

    view.snapshot =
        id.ptr ? recover_snapshot(req->session->server, file, id) : snapshot_retain(view.snapshot);
    if (!view.snapshot)
        return request_fail(req, RPC_SNAPSHOT_GONE,
                            "%s no longer has the id %s, and the cache does not hold that one",
                            catalog_file_name(file), id.ptr);
    request_pin(req, file, view.snapshot);
    write_status(req, file, view);
    return STATUS_OK;
}

static enum status on_release(struct request *req)
{
    struct catalog_file *file;
    TRY(request_catalog_file(req, &file));
    struct hold *hold = holds_take(req->session, file);
    jw_object(req->out, NULL);
    jw_bool(req->out, "released", hold->pinned != NULL);
    jw_end_object(req->out);
    holds_unpin(hold);
    return STATUS_OK;
}

static const struct method methods[] = {
    { "catalog/status", on_status },           { "catalog/subscribe", on_subscribe },
    { "catalog/unsubscribe", on_unsubscribe }, { "catalog/pin", on_pin },
    { "catalog/release", on_release },
};

const struct method_table catalog_methods = { methods, COUNT_OF(methods) };
