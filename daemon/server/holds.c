#include "server/holds.h"

#include "base/memory.h"
#include "protocol/frame.h"

#include <stdlib.h>

struct hold *holds_find(const struct session *session, const struct catalog_file *file)
{
    struct hold *hold = session->holds;
    while (hold && hold->file != file)
        hold = hold->next;
    return hold;
}

struct hold *holds_take(struct session *session, struct catalog_file *file)
{
    struct hold *hold = holds_find(session, file);
    if (hold)
        return hold;
    hold = xcalloc(1, sizeof *hold);
    *hold = (struct hold){ .next = session->holds, .file = file };
    file->holders++;
    return session->holds = hold;
}

void holds_unpin(struct hold *hold)
{
    snapshot_release(hold->pinned);
    free(hold->pinned_project);
    hold->pinned = NULL;
    hold->pinned_project = NULL;
}

void holds_end_message(struct session *session)
{
    for (struct hold **link = &session->holds, *hold; (hold = *link);) {
        snapshot_release(hold->batch_snapshot);
        free(hold->batch_problem);
        hold->batch_snapshot = NULL;
        hold->batch_problem = NULL;
        if (hold->pinned || hold->is_subscribed || hold->is_watched) {
            link = &hold->next;
            continue;
        }
        *link = hold->next;
        hold->file->holders--;
        free(hold);
    }
}

void holds_drop_all(struct session *session)
{
    for (struct hold *hold = session->holds; hold; hold = hold->next) {
        holds_unpin(hold);
        hold->is_subscribed = hold->is_watched = false;
    }
    holds_end_message(session);
}

static struct str optional_path(const char *path)
{
    return path ? str_from(path) : (struct str){ 0 };
}

static enum status view_newest(struct session *session, struct catalog_file *file,
                               struct catalog_view *view, struct error *err)
{
    bool is_fresh = catalog_file_refresh(file, session_freshness(session));
    *view = (struct catalog_view){ file->snapshot, file->problem };
    if (!is_fresh) {
        holds_take(session, file);
        session->is_waiting = true;
        return error_set(err, STATUS_BUSY, "%s is being loaded", catalog_file_name(file));
    }
    return file->snapshot ? STATUS_OK : error_set(err, STATUS_IO, "%s", file->problem);
}

/* Waits until it is known whether the SDK gives a catalog. If it gives none, *file is NULL. */
static enum status open_automatic_catalog(struct request *req, const struct open_project *open,
                                          struct catalog_file **file)
{
    TRY(catalog_set_open(&req->session->server->catalogs, str_from(open->automatic_catalog), file,
                         &req->error));
    catalog_file_follow_sdk(*file, open->project.unity_root);
    struct catalog_view view;
    if (!(*file)->snapshot && view_newest(req->session, *file, &view, &req->error) == STATUS_BUSY)
        return STATUS_BUSY;
    if (!(*file)->snapshot) {
        req->notice = arena_str(req->arena, str_from((*file)->problem)).ptr;
        *file = NULL;
    }
    return STATUS_OK;
}

/* A request's `catalog` wins, then its project's, then the session's, then the daemon's. */
enum status request_unpinned_catalog_file(struct request *req, struct catalog_file **file)
{
    struct session *session = req->session;
    struct server *server = session->server;
    struct str catalog = { 0 }, root = { 0 };
    TRY(param_str(req, req->params, "catalog", PARAM_OPTIONAL, &catalog));
    TRY(param_str(req, req->params, "project", PARAM_OPTIONAL, &root));
    if (!catalog.ptr && !root.ptr) {
        catalog = optional_path(session->default_catalog);
        root = optional_path(session->default_project);
    }
    if (root.ptr) {
        const struct open_project *open;
        TRY(check_watched_path("project", root, &req->error));
        if (project_set_open(&server->projects, root, !catalog.ptr, session_freshness(session),
                             &open, &req->error) != STATUS_OK) {
            req->code = RPC_PROJECT_UNUSABLE;
            return STATUS_INVALID;
        }
        req->policy = open->project.policy;
        req->policy_id = open->policy_id;
        if (!catalog.ptr && open->automatic_catalog) {
            TRY(open_automatic_catalog(req, open, file));
            if (*file)
                return STATUS_OK;
        }
        if (!catalog.ptr)
            catalog = optional_path(open->project.catalog);
    }
    if (!catalog.ptr)
        catalog = optional_path(server->default_catalog);
    return catalog_set_open(&server->catalogs, catalog, file, &req->error);
}

/* NULL if the request names a catalog, or no project. */
static const char *lone_project(const struct request *req)
{
    if (json_is_string(json_object_get(req->params, "catalog")))
        return NULL;
    const char *root = json_string_value(json_object_get(req->params, "project"));
    return root || req->session->default_catalog ? root : req->session->default_project;
}

static struct hold *find_project_pin(const struct request *req)
{
    for (struct hold *hold = req->session->holds; hold; hold = hold->next) {
        const char *root = hold->pinned_project ? lone_project(req) : NULL;
        if (root && strcmp(root, hold->pinned_project) == 0)
            return hold;
    }
    return NULL;
}

enum status request_catalog_file(struct request *req, struct catalog_file **file)
{
    TRY(request_unpinned_catalog_file(req, file));
    const struct hold *pin = find_project_pin(req);
    if (pin)
        *file = pin->file;
    return STATUS_OK;
}

void request_pin(struct request *req, struct catalog_file *file, struct snapshot *snapshot)
{
    struct hold *earlier = find_project_pin(req), *hold = holds_take(req->session, file);
    if (earlier)
        holds_unpin(earlier);
    holds_unpin(hold);
    const char *root = lone_project(req);
    hold->pinned = snapshot;
    hold->pinned_project = root ? xstrdup(root) : NULL;
}

enum status request_unpinned_snapshot(struct request *req, struct catalog_file *file,
                                      struct catalog_view *view)
{
    struct session *session = req->session;
    struct hold *hold = holds_find(session, file);
    if (hold && hold->batch_snapshot) {
        *view = (struct catalog_view){ hold->batch_snapshot, hold->batch_problem };
        return STATUS_OK;
    }
    enum status status = view_newest(session, file, view, &req->error);
    if (status != STATUS_OK) {
        req->code = RPC_CATALOG_UNUSABLE;
    } else if (json_is_array(session->message)) {
        hold = holds_take(session, file);
        hold->batch_snapshot = snapshot_retain(view->snapshot);
        hold->batch_problem = view->problem ? xstrdup(view->problem) : NULL;
    }
    return status;
}

enum status request_snapshot(struct request *req, struct catalog_file *file,
                             struct catalog_view *view)
{
    const struct hold *hold = holds_find(req->session, file);
    if (!hold || !hold->pinned)
        return request_unpinned_snapshot(req, file, view);
    *view = (struct catalog_view){ hold->pinned };
    return STATUS_OK;
}

enum status session_catalog(struct session *session, const char *path, struct catalog_view *view,
                            struct error *err)
{
    struct catalog_file *file;
    *view = (struct catalog_view){ 0 };
    TRY(catalog_set_open(&session->server->catalogs, optional_path(path), &file, err));
    struct hold *hold = holds_take(session, file);
    enum status status = view_newest(session, file, view, err);
    if (!hold->is_watched)
        hold->told_version = file->version;
    hold->is_watched = true;
    hold->is_owed_settling |= status == STATUS_BUSY;
    if (file->is_compiling && !hold->was_told_compiling)
        server_wake(session);
    return status;
}

struct str session_follow_sdk(struct session *session, const char *path, const char *root)
{
    struct catalog_file *file;
    struct error ignored; /* session_catalog meets it too */
    if (catalog_set_open(&session->server->catalogs, str_from(path), &file, &ignored) != STATUS_OK)
        return STR("");
    catalog_file_follow_sdk(file, root);
    return file->sdk_notice ? str_from(file->sdk_notice) : STR("");
}

void holds_refresh_watched(struct session *session)
{
    uint64_t now = session->server->epoch;
    for (struct hold *hold = session->holds; hold; hold = hold->next)
        if (hold->is_subscribed || hold->is_watched)
            catalog_file_refresh(hold->file, (struct freshness){ now, now });
}

/* Not through session_begin_notification: a look may happen while a handler is writing one. */
static void send_changed(struct session *session, const struct catalog_file *file,
                         const struct catalog_change *change)
{
    struct buf body = { 0 };
    struct json_writer *w = &(struct json_writer){ &body };
    message_begin_notification(w, STR("catalog/changed"));
    jw_object(w, NULL);
    jw_optional(w, "path", file->path.ptr);
    jw_optional(w, "oldId", change->old_id);
    jw_optional(w, "newId", file->snapshot ? snapshot_image(file->snapshot)->id : NULL);
    jw_uint(w, "added", change->added);
    jw_uint(w, "removed", change->removed);
    if (file->problem)
        jw_cstr(w, "problem", file->problem);
    jw_end_object(w);
    message_end(w);
    frame_write(&session->output, buf_str(&body));
    buf_free(&body);
}

void holds_take_news(struct session *session, const struct catalog_file *file,
                     const struct catalog_change *change)
{
    const struct hold *hold = holds_find(session, file);
    if (!hold)
        return;
    if (change && hold->is_subscribed)
        send_changed(session, file, change);
    server_wake(session);
}

static void call_hook(struct session *session, const struct catalog_file *file,
                      enum catalog_event_kind kind)
{
    struct catalog_event event = { kind, file->path.ptr, file->snapshot, file->problem };
    if (session->hooks->catalog)
        session->hooks->catalog(session->state, &event);
}

bool holds_tell_editor(struct session *session)
{
    bool has_told = false;
    for (struct hold *hold = session->holds; hold; hold = hold->next) {
        const struct catalog_file *file = hold->file;
        if (!hold->is_watched)
            continue;
        if (hold->told_version != file->version || (hold->is_owed_settling && !file->is_loading)) {
            hold->told_version = file->version;
            hold->was_told_compiling = hold->is_owed_settling = false;
            call_hook(session, file, CATALOG_SETTLED);
            has_told = true;
        }
        if (file->is_compiling && !hold->was_told_compiling) {
            hold->was_told_compiling = hold->is_owed_settling = true;
            call_hook(session, file, CATALOG_COMPILING);
            has_told = true;
        }
    }
    return has_told;
}
