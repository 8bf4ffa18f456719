/* daemon.c: the methods about the serving process. */
#include "base/version.h"
#include "os/process.h"
#include "server/methods.h"
#include "server/session.h"

static void write_identity(struct json_writer *w, const struct server *server)
{
    jw_cstr(w, "version", TSUYU_VERSION);
    jw_int(w, "pid", uv_os_getpid());
    jw_optional(w, "endpoint", server->endpoint);
}

static enum status on_hello(struct request *req)
{
    jw_object(req->out, NULL);
    write_identity(req->out, req->session->server);
    jw_end_object(req->out);
    return STATUS_OK;
}

static void write_catalog(struct json_writer *w, const struct catalog_file *file)
{
    const struct image *image = file->snapshot ? snapshot_image(file->snapshot) : NULL;
    jw_object(w, NULL);
    jw_optional(w, "path", file->path);
    jw_optional(w, "id", image ? image->id : NULL);
    if (image) {
        jw_str(w, "sdkVersion", image->sdk_version);
        jw_uint(w, "externs", image->count.externs);
    }
    if (file->problem)
        jw_cstr(w, "problem", file->problem);
    jw_end_object(w);
}

static void write_percentile(struct request *req, const char *key, const struct latency *latency,
                             unsigned percent)
{
    double microseconds = (double)latency_percentile_ns(latency, percent) / 1e3;
    jw_raw(req->out, key, arena_printf(req->arena, "%.1f", microseconds));
}

static void write_route(struct request *req, const struct route *route)
{
    if (!route->latency)
        return;
    jw_object(req->out, NULL);
    jw_cstr(req->out, "name", route->method->name);
    jw_uint(req->out, "count", route->latency->count);
    write_percentile(req, "medianMicroseconds", route->latency, 50);
    write_percentile(req, "p99Microseconds", route->latency, 99);
    jw_end_object(req->out);
}

static enum status on_status(struct request *req)
{
    const struct server *server = req->session->server;
    struct json_writer *w = req->out;
    jw_object(w, NULL);
    write_identity(w, server);
    jw_optional(w, "log", server->store.files.log_path);
    jw_uint(w, "uptimeSeconds", (uv_hrtime() - server->started_ns) / 1000000000);
    jw_uint(w, "residentBytes", os_resident_bytes());
    jw_uint(w, "clients", server->scheduler.task_count);
    jw_array(w, "catalogs");
    for (const struct catalog_file *file = server->store.files.first; file; file = file->next)
        write_catalog(w, file);
    jw_end_array(w);
    jw_array(w, "methods");
    for (size_t i = 0; i < server->routes.entries.count; i++)
        write_route(req, server->routes.entries.items[i].pointer);
    jw_end_array(w);
    jw_end_object(w);
    return STATUS_OK;
}

static enum status on_stop(struct request *req)
{
    struct server *server = req->session->server;
    if (!server->stop)
        return request_fail(req, RPC_REQUEST_FAILED, "this process is not the daemon");
    server->stop(server);
    return STATUS_OK;
}

static const struct method methods[] = {
    { "daemon/hello", on_hello },
    { "daemon/status", on_status },
    { "daemon/stop", on_stop },
};

const struct method_table daemon_methods = { methods, COUNT_OF(methods) };
