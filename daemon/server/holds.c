#include "server/holds.h"

#include "base/memory.h"
#include "server/choice.h"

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
        if (hold->pinned || hold->is_watched) {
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
        hold->is_watched = false;
    }
    holds_end_message(session);
}

static enum status wait_for(struct session *session, struct catalog_file *file, struct error *err)
{
    holds_take(session, file);
    session->is_waiting = true;
    return error_set(err, STATUS_BUSY, "%s is being loaded", catalog_file_name(file));
}

static enum status view_newest(struct session *session, struct catalog_file *file,
                               struct catalog_view *view, struct error *err)
{
    bool is_fresh = catalog_file_refresh(file, session_freshness(session));
    *view = (struct catalog_view){ file->snapshot, file->problem };
    if (!is_fresh)
        return wait_for(session, file, err);
    return file->snapshot ? STATUS_OK : error_set(err, STATUS_IO, "%s", file->problem);
}

enum status request_unpinned_catalog_file(struct request *req, struct catalog_file **file)
{
    struct session *session = req->session;
    struct str catalog = { 0 }, root = { 0 };
    TRY(param_str(req, req->params, "catalog", PARAM_OPTIONAL, &catalog));
    TRY(param_str(req, req->params, "project", PARAM_OPTIONAL, &root));
    if (!catalog.ptr && !root.ptr) {
        catalog = str_from_optional(session->default_catalog);
        root = str_from_optional(session->default_project);
    }
    if (root.ptr)
        TRY(check_watched_path("project", root, &req->error));

    struct catalog_choice choice;
    enum status status = choose_catalog(session->server, catalog, root, session_freshness(session),
                                        &choice, &req->error);
    if (root.ptr && !choice.project) {
        req->code = RPC_PROJECT_UNUSABLE;
        return STATUS_INVALID;
    }
    if (status != STATUS_OK)
        return status == STATUS_BUSY ? wait_for(session, choice.file, &req->error) : status;
    if (choice.project) {
        req->policy = choice.project->project.policy;
        req->policy_id = choice.project->policy_id;
    }
    if (choice.notice.message[0])
        req->notice = arena_str(req->arena, str_from(choice.notice.message)).ptr;
    *file = choice.file;
    return STATUS_OK;
}

const char *request_lone_project(const struct request *req)
{
    if (json_is_string(json_object_get(req->params, "catalog")))
        return NULL;
    const char *root = json_string_value(json_object_get(req->params, "project"));
    return root || req->session->default_catalog ? root : req->session->default_project;
}

static struct hold *find_project_pin(const struct request *req)
{
    for (struct hold *hold = req->session->holds; hold; hold = hold->next) {
        const char *root = hold->pinned_project ? request_lone_project(req) : NULL;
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
    const char *root = request_lone_project(req);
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
    TRY(catalog_set_open(&session->server->catalogs, str_from_optional(path), &file, err));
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
        if (hold->is_watched)
            catalog_file_refresh(hold->file, (struct freshness){ now, now });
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
