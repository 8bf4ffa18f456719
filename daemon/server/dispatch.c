#include "server/dispatch.h"

#include "base/nearest.h"
#include "protocol/frame.h"
#include "server/holds.h"
#include "server/inbox.h"

enum { ECHOED_NAME_BYTES = 100 };

/* Each function below leaves its reply, if there is one, in the server's `reply`. */
static void write_error(struct server *server, const json_t *id, enum rpc_code code,
                        const char *text)
{
    server->reply.len = 0;
    message_write_error(&(struct json_writer){ &server->reply }, id, code, str_from(text));
}

static enum status refuse_method(struct request *req, struct str name)
{
    const struct map *routes = &req->session->server->routes;
    name.len = MIN(name.len, (size_t)ECHOED_NAME_BYTES);
    struct nearest nearest = nearest_to(name);
    nearest.max_distance = MIN(nearest.max_distance, 2);
    for (size_t i = 0; req->id && i < routes->entries.count; i++)
        nearest_offer(&nearest, routes->entries.items[i].key);
    if (!nearest.count)
        return request_fail(req, RPC_METHOD_NOT_FOUND, "unknown method '%.*s'", STR_ARG(name));
    return request_fail(req, RPC_METHOD_NOT_FOUND, "unknown method '%.*s'; did you mean '%s'?",
                        STR_ARG(name), nearest.names[0].ptr);
}

static enum status call_with_catalog(struct request *req)
{
    struct catalog_file *file;
    struct catalog_view view;
    TRY(request_catalog_file(req, &file));
    TRY(request_snapshot(req, file, &view));
    req->image = snapshot_image(view.snapshot);

    jw_object(req->out, NULL);
    jw_str(req->out, "catalog", (struct str){ req->image->id, CATALOG_ID_SIZE - 1 });
    if (view.problem)
        jw_bool(req->out, "stale", true);
    TRY(req->method->handle(req));
    jw_end_object(req->out);
    return STATUS_OK;
}

static enum status call(struct request *req, const struct route *route)
{
    if (req->id && req->session->hooks && inbox_is_cancelled(req->session, req->id))
        return request_fail(req, RPC_CANCELLED, "the request was cancelled");
    if (json_array_size(req->params))
        return request_fail(req, RPC_INVALID_PARAMS, "parameters go by name, in an object");
    if (json_is_array(req->params))
        req->params = NULL;

    req->method = route->method;
    if (route->table->admit)
        TRY(route->table->admit(req));
    message_begin_result(req->out, req->id);
    TRY(req->method->needs & NEEDS_CATALOG ? call_with_catalog(req) : req->method->handle(req));
    message_end(req->out);
    return STATUS_OK;
}

static enum rpc_code code_for(enum status status)
{
    if (status == STATUS_INVALID)
        return RPC_INVALID_PARAMS;
    return status == STATUS_LIMIT ? RPC_LIMIT_EXCEEDED : RPC_REQUEST_FAILED;
}

static void record_latency(struct server *server, struct route *route, uint64_t duration_ns)
{
    if (!route->latency)
        route->latency = arena_new(&server->arena, struct latency);
    latency_record(route->latency, duration_ns);
}

/* Returns false if the request must wait. */
static bool answer(struct session *session, const struct message *message, struct route *route)
{
    struct server *server = session->server;
    struct json_writer out = { &server->reply };
    struct request req = { .session = session,
                           .arena = &server->request_arena,
                           .id = message->id,
                           .params = message->params,
                           .out = &out };
    session->is_waiting = false;
    enum status status = route ? call(&req, route) : refuse_method(&req, message->method);
    if (status == STATUS_BUSY && session->is_waiting)
        return false;
    if (!req.id)
        server->reply.len = 0;
    else if (status != STATUS_OK)
        write_error(server, req.id, req.code ? req.code : code_for(status), req.error.message);
    return true;
}

static bool handle(struct session *session, const json_t *value)
{
    struct server *server = session->server;
    struct message message = message_read(value);
    struct route *route = map_get(&server->routes, message.method);
    bool is_done = true;
    recycle_buffer(&server->reply);
    if (message.kind == MESSAGE_INVALID)
        write_error(server, message.id, RPC_INVALID_REQUEST, message.fault);
    else if (message.kind == MESSAGE_REQUEST && session->batch_reply.len > LIMIT_BATCH_REPLY_BYTES)
        write_error(server, message.id, RPC_LIMIT_EXCEEDED, "the batch's reply is at its limit");
    else if (message.kind != MESSAGE_RESPONSE)
        is_done = answer(session, &message, route);
    arena_reset(&server->request_arena);

    uint64_t now_ns = uv_hrtime();
    if (route && is_done)
        record_latency(server, route, now_ns - server->clock_ns);
    server->clock_ns = now_ns;
    return is_done;
}

static void finish(struct session *session, struct buf *reply)
{
    if (reply->len)
        frame_write(&session->output, buf_str(reply));
    recycle_buffer(reply);
    holds_end_message(session);
    inbox_finish_message(session);
}

static bool step_batch(struct session *session)
{
    struct server *server = session->server;
    struct buf *replies = &session->batch_reply;
    if (!handle(session, json_array_get(session->message, session->batch_index)))
        return false;
    if (server->reply.len) {
        buf_putc(replies, replies->len ? ',' : '[');
        buf_append(replies, buf_str(&server->reply));
    }
    if (++session->batch_index < json_array_size(session->message))
        return true;
    session->batch_index = 0;
    if (replies->len)
        buf_putc(replies, ']');
    finish(session, replies);
    return true;
}

bool dispatch_step(struct session *session)
{
    struct server *server = session->server;
    if (!json_is_array(session->message)) {
        if (!handle(session, session->message))
            return false;
    } else if (json_array_size(session->message) == 0) {
        write_error(server, NULL, RPC_INVALID_REQUEST, "a batch must not be empty");
    } else if (json_array_size(session->message) > LIMIT_BATCH_LENGTH) {
        struct error cause;
        error_format(&cause, "a batch is longer than the limit of %d requests", LIMIT_BATCH_LENGTH);
        write_error(server, NULL, RPC_LIMIT_EXCEEDED, cause.message);
    } else {
        return step_batch(session);
    }
    finish(session, &server->reply);
    return true;
}

void dispatch_error(struct session *session, enum rpc_code code, const char *text)
{
    write_error(session->server, NULL, code, text);
    frame_write(&session->output, buf_str(&session->server->reply));
}
