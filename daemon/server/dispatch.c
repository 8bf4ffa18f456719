#include "server/dispatch.h"

#include "base/limits.h"
#include "base/nearest.h"

enum { ECHOED_NAME_BYTES = 100, LOOP_TIME_NS = 1500 * 1000 };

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

static enum status take_catalog(struct call *call)
{
    struct request *req = &call->request;
    struct catalog_view *view = &call->view;
    struct catalog_address address;
    TRY(request_address(req, &address));
    if (req->method->needs & NEEDS_KEPT)
        req->look = LOOK_AT_ALL;
    TRY(request_view(req, address, 0, view));
    req->look = view_coverage(view);
    req->image = snapshot_image(view->snapshot);
    req->supplement = snapshot_supplement(view->snapshot);
    if (!view->entry)
        return STATUS_OK;
    call->prepared = project_entry_prepare(view->entry, view->file, view->snapshot);
    req->project = &view->entry->shared->project;
    req->policy = prepared_policy(call->prepared);
    req->supplement = prepared_supplement(call->prepared);
    return STATUS_OK;
}

/* Starts the reply afresh, so it may be run again. */
static enum status run_handler(struct dispatcher *dispatcher)
{
    struct call *call = &dispatcher->call;
    struct request *req = &call->request;
    dispatcher->reply.len = dispatcher->reply_start;
    call->writer = (struct json_writer){ &dispatcher->reply };
    message_begin_result(req->out, req->id);
    if (req->image) {
        jw_object(req->out, NULL);
        jw_str(req->out, "catalog", (struct str){ req->image->id, CATALOG_ID_SIZE - 1 });
    }
    if (call->view.problem) {
        jw_bool(req->out, "stale", true);
        jw_cstr(req->out, "problem", call->view.problem);
    }
    TRY(req->method->handle(req));
    if (req->image)
        jw_end_object(req->out);
    message_end(req->out);
    return STATUS_OK;
}

static void work(void *context)
{
    struct dispatcher *dispatcher = context;
    struct call *call = &dispatcher->call;
    struct request *req = &call->request;
    struct prepared *keeper = req->method->needs & NEEDS_KEPT ? call->prepared : NULL;
    struct kept for_now = { 0 };
    uint64_t start_ns = uv_hrtime();
    req->kept = keeper ? prepared_lock(keeper) : &for_now;
    if (call->prepared)
        req->policy = prepared_policy(call->prepared);
    call->status = run_handler(dispatcher);
    if (keeper)
        prepared_unlock(keeper);
    kept_clear(&for_now);
    req->kept = NULL;
    arena_reset(&call->arena);
    prepared_release(call->prepared);
    snapshot_release(call->view.snapshot);
    call->worker_ns = uv_hrtime() - start_ns;
}

static void send_to_worker(struct dispatcher *dispatcher)
{
    struct call *call = &dispatcher->call;
    struct catalog_view *view = &call->view;
    snapshot_retain(view->snapshot);
    prepared_retain(call->prepared);
    if (view->problem)
        view->problem = arena_str(&call->arena, str_from(view->problem)).ptr;
    call->request.deadline_ns = 0;
    call->request.wish = WANTS_NOTHING;
    call->request.code = 0;
    call->has_left = true;
    if (call->route->table->is_editors) {
        session_run_editor(dispatcher->session, work, dispatcher);
    } else {
        call->request.session = NULL;
        session_run_on_worker(dispatcher->session, LANE_REQUEST, work, dispatcher);
    }
    if (!dispatcher->session->is_away)
        call->worker_ns = 0; /* it ran here, and so the turn's clock has counted it */
}

static enum status try_on_loop(struct dispatcher *dispatcher)
{
    struct call *call = &dispatcher->call;
    struct request *req = &call->request;
    if (req->id && dispatcher->is_cancelled)
        return request_fail(req, RPC_CANCELLED, "the request was cancelled");
    if (json_array_size(req->params))
        return request_fail(req, RPC_INVALID_PARAMS, "parameters go by name, in an object");
    if (json_is_array(req->params))
        req->params = NULL;

    req->method = call->route->method;
    if (call->route->table->admit)
        TRY(call->route->table->admit(req));
    if (req->method->needs & NEEDS_CATALOG) {
        TRY(take_catalog(call));
        if (req->session->server->scheduler.loop)
            req->deadline_ns = dispatcher->clock_ns + LOOP_TIME_NS;
    }
    if (!(req->method->needs & NEEDS_WORKER) && !call->route->table->is_editors)
        return run_handler(dispatcher);
    req->wish = WANTS_WORKER;
    return STATUS_BUSY;
}

static enum status admit_message(struct dispatcher *dispatcher, const struct message *message)
{
    struct request *req = &dispatcher->call.request;
    if (json_string_length(req->id) > LIMIT_ID_BYTES) {
        req->id = json_null();
        return error_set(&req->error, STATUS_LIMIT, "an id is longer than the limit of %d bytes",
                         LIMIT_ID_BYTES);
    }
    if (message->kind == MESSAGE_INVALID) {
        req->id = req->id ? req->id : json_null();
        return request_fail(req, RPC_INVALID_REQUEST, "%s", message->fault);
    }
    if (req->id && dispatcher->reply_start > LIMIT_BATCH_REPLY_BYTES)
        return error_set(&req->error, STATUS_LIMIT, "the batch's reply is at its limit");
    return dispatcher->call.route ? STATUS_OK : refuse_method(req, message->method);
}

static void pass_on_response(struct session *session, const json_t *response)
{
    if (session_is_editor(session))
        session->hooks->response(session->state, (uint64_t)json_get_int(response, "id"),
                                 json_is_object(json_object_get(response, "error")));
}

static void begin_call(struct dispatcher *dispatcher, const json_t *value, enum look look)
{
    struct call *call = &dispatcher->call;
    struct message message = message_read(value);
    call->route = map_get(&dispatcher->session->server->routes, message.method);
    call->view = (struct catalog_view){ 0 };
    call->prepared = NULL;
    call->has_left = false;
    call->worker_ns = 0;
    call->request = (struct request){ .session = dispatcher->session,
                                      .arena = &call->arena,
                                      .id = message.kind == MESSAGE_RESPONSE ? NULL : message.id,
                                      .params = message.params,
                                      .out = &call->writer,
                                      .look = look };
    if (message.kind == MESSAGE_RESPONSE)
        pass_on_response(dispatcher->session, value);
    dispatcher->session->client.is_waiting = false;
    call->status = admit_message(dispatcher, &message);
    if (call->status == STATUS_OK)
        call->status = try_on_loop(dispatcher);
    if (call->status == STATUS_BUSY && call->request.wish == WANTS_WORKER)
        send_to_worker(dispatcher);
}

static enum rpc_code code_for(enum status status)
{
    if (status == STATUS_INVALID)
        return RPC_INVALID_PARAMS;
    return status == STATUS_LIMIT ? RPC_LIMIT_EXCEEDED : RPC_REQUEST_FAILED;
}

static void end_call(struct dispatcher *dispatcher)
{
    struct call *call = &dispatcher->call;
    const struct request *req = &call->request;
    if (!req->id || call->status != STATUS_OK)
        dispatcher->reply.len = dispatcher->reply_start;
    if (req->id && call->status != STATUS_OK)
        message_write_error(&(struct json_writer){ &dispatcher->reply }, req->id,
                            req->code ? req->code : code_for(call->status),
                            str_from(req->error.message));

    uint64_t now_ns = uv_hrtime();
    if (call->route && !call->route->latency)
        call->route->latency = arena_new(&dispatcher->session->server->arena, struct latency);
    if (call->route)
        latency_record(call->route->latency, call->worker_ns + now_ns - dispatcher->clock_ns);
    dispatcher->clock_ns = now_ns;
}

/* Appends its reply, if it has one, from `reply_start` on. Returns false if it must wait. */
static bool answer(struct dispatcher *dispatcher, const json_t *value)
{
    struct call *call = &dispatcher->call;
    struct session *session = dispatcher->session;
    if (!call->has_left)
        begin_call(dispatcher, value, LOOK_AT_SETTINGS);
    if (!session->is_away && call->status == STATUS_BUSY && call->request.wish == WANTS_LOOK)
        begin_call(dispatcher, value, call->request.look);
    if (session->is_away && call->has_left)
        return false;
    call->has_left = false;
    arena_reset(&call->arena);
    if (call->status == STATUS_BUSY && session->client.is_waiting)
        return false;
    end_call(dispatcher);
    return true;
}

static enum dispatch_state end_message(struct dispatcher *dispatcher)
{
    struct session *session = dispatcher->session;
    if (dispatcher->reply.len)
        outbox_put(&session->outbox, &dispatcher->reply);
    client_end_message(&session->client);
    session->server->has_garbage = true;
    dispatcher->message = NULL;
    dispatcher->is_cancelled = false;
    dispatcher->batch_index = dispatcher->reply_start = 0;
    return DISPATCH_DONE;
}

/* Each reply is followed by a comma, and the last comma becomes the closing bracket. */
static enum dispatch_state step_batch(struct dispatcher *dispatcher)
{
    struct buf *reply = &dispatcher->reply;
    if (!dispatcher->reply_start) {
        buf_putc(reply, '[');
        dispatcher->reply_start = 1;
        dispatcher->session->client.is_in_batch = true;
    }
    if (!answer(dispatcher, json_array_get(dispatcher->message, dispatcher->batch_index)))
        return DISPATCH_WAITING;
    if (reply->len > dispatcher->reply_start)
        buf_putc(reply, ',');
    dispatcher->reply_start = reply->len;
    if (++dispatcher->batch_index < json_array_size(dispatcher->message))
        return DISPATCH_MORE;
    if (--reply->len)
        buf_putc(reply, ']');
    return end_message(dispatcher);
}

enum dispatch_state dispatcher_step(struct dispatcher *dispatcher)
{
    const json_t *message = dispatcher->message;
    if (!json_is_array(message))
        return answer(dispatcher, message) ? end_message(dispatcher) : DISPATCH_WAITING;
    if (json_array_size(message) > LIMIT_BATCH_LENGTH) {
        struct error cause;
        error_format(&cause, "a batch is longer than the limit of %d requests", LIMIT_BATCH_LENGTH);
        session_send_error(dispatcher->session, NULL, RPC_LIMIT_EXCEEDED, cause.message);
    } else if (json_array_size(message) == 0) {
        session_send_error(dispatcher->session, NULL, RPC_INVALID_REQUEST,
                           "a batch must not be empty");
    } else {
        return step_batch(dispatcher);
    }
    return end_message(dispatcher);
}

void dispatcher_free(struct dispatcher *dispatcher)
{
    discard_buf(&dispatcher->session->server->scheduler.workers, &dispatcher->reply);
    arena_free(&dispatcher->call.arena);
}
