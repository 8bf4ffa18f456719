#include "server/request.h"

#include "base/limits.h"
#include "os/path.h"
#include "server/session.h"

enum status request_needs_worker(struct request *req)
{
    if (!req->deadline_ns)
        return STATUS_OK;
    req->wish = WANTS_WORKER;
    return error_set(&req->error, STATUS_BUSY, "it needs a worker");
}

enum status request_mind_time(struct request *req)
{
    return req->deadline_ns && uv_hrtime() > req->deadline_ns ? request_needs_worker(req)
                                                              : STATUS_OK;
}

enum status request_supplement(struct request *req, enum look look, const struct image **image)
{
    if (req->project && req->look < look) {
        req->look = look;
        req->wish = WANTS_LOOK;
        return error_set(&req->error, STATUS_BUSY, "it needs the supplement");
    }
    if (!project_supplement_is_loaded(req->supplement))
        TRY(request_needs_worker(req));
    *image = project_supplement_image(req->supplement);
    return STATUS_OK;
}

/* The search for a project looks into each folder on the way. */
enum status request_check_path(struct request *req, const char *name, struct str path)
{
    if (path.len >= LIMIT_PATH_BYTES)
        return error_set(&req->error, STATUS_LIMIT,
                         "parameter '%s' is longer than the limit of %d bytes", name,
                         LIMIT_PATH_BYTES);
    size_t depth = 0;
    for (size_t i = 0; path.len > LIMIT_PATH_DEPTH && i < path.len; i++)
        depth += path.ptr[i] == '/' || path.ptr[i] == '\\';
    if (depth > LIMIT_PATH_DEPTH)
        return error_set(&req->error, STATUS_LIMIT,
                         "parameter '%s' is deeper than the limit of %d folders", name,
                         LIMIT_PATH_DEPTH);
    return STATUS_OK;
}

static enum status param_path(struct request *req, const char *name, const char **path)
{
    struct str text = { 0 };
    TRY(param_str(req, req->params, name, PARAM_OPTIONAL, &text));
    *path = text.ptr;
    if (!text.ptr)
        return STATUS_OK;
    TRY(request_check_path(req, name, text));
    if (strlen(text.ptr) != text.len || !os_path_is_absolute(text.ptr))
        return request_fail(req, RPC_INVALID_PARAMS, "parameter '%s' must be an absolute path",
                            name);
    return STATUS_OK;
}

enum status request_address(struct request *req, struct catalog_address *address)
{
    TRY(param_path(req, "catalog", &address->catalog));
    TRY(param_path(req, "project", &address->project));
    if (!address->project)
        address->project = req->default_project;
    if (!address->catalog && !address->project)
        *address = (struct catalog_address){ req->session->default_catalog,
                                             req->session->default_project };
    return STATUS_OK;
}

enum status request_view(struct request *req, struct catalog_address address, unsigned flags,
                         struct catalog_view *view)
{
    enum status status =
        client_view(&req->session->client, address, req->look, flags, view, &req->error);
    if (status != STATUS_OK && status != STATUS_LIMIT)
        req->code = view->file ? RPC_CATALOG_UNUSABLE : RPC_PROJECT_UNUSABLE;
    return status;
}
