/* session.c: a session's turns, and the messages that it sends of its own accord. */
#include "base/memory.h"
#include "protocol/frame.h"
#include "server/dispatch.h"
#include "server/holds.h"
#include "server/inbox.h"
#include "server/log.h"
#include "server/subscriptions.h"

#include <stdlib.h>

enum {
    SLICE_NS = 1000 * 1000,
    KEPT_BUFFER_BYTES = 320 << 10,
    /* The loop polls between the second and the third, so input that has come goes first. */
    TURNS_UNTIL_DRAINED = 3,
};

void session_init(struct session *session, struct server *server,
                  void (*update)(struct session *session))
{
    *session = (struct session){
        .server = server, .next = server->sessions, .update = update, .exit_status = 1
    };
    server->sessions = session;
    server->session_count++;
}

void session_free(struct session *session)
{
    if (session->hooks && session->hooks->close)
        session->hooks->close(session->state);
    struct session **link = &session->server->sessions;
    while (*link != session)
        link = &(*link)->next;
    *link = session->next;
    session->server->session_count--;
    session->server->has_garbage = true;

    holds_drop_all(session);
    subscriptions_clear(session);
    inbox_free(session);
    session_set_defaults(session, NULL, NULL);
    buf_free(&session->output);
    buf_free(&session->batch_reply);
    buf_free(&session->outgoing);
}

void recycle_buffer(struct buf *buf)
{
    buf->len = 0;
    if (buf->capacity > KEPT_BUFFER_BYTES)
        buf_free(buf);
}

static bool can_proceed(const struct session *session)
{
    return !session->is_over &&
           session->output.len + session->bytes_in_flight < LIMIT_QUEUED_OUTPUT_BYTES;
}

bool session_wants_input(const struct session *session)
{
    return !session->is_over && !session->has_input_ended && inbox_has_room(session);
}

void session_owe_drained(struct session *session)
{
    session->turns_until_drained = MAX(session->turns_until_drained, 1);
    server_wake(session);
}

static void do_deferred_work(struct session *session)
{
    const struct session_hooks *hooks = session->hooks;
    if (session->is_tick_due) {
        session->is_tick_due = false;
        session->epoch = ++session->server->epoch;
        hooks->tick(session->state);
        session_owe_drained(session);
    }
    if (session->turns_until_drained && --session->turns_until_drained == 0 && hooks->drained &&
        hooks->drained(session->state))
        session->turns_until_drained = 1;
    if (session->turns_until_drained)
        server_wake(session);
}

static void run_out_of_input(struct session *session)
{
    if (session->hooks)
        do_deferred_work(session);
    if (session->has_input_ended && !session->turns_until_drained)
        session->is_over = true;
}

static void run_slice(struct session *session)
{
    struct server *server = session->server;
    uint64_t start_ns = server->clock_ns = uv_hrtime();
    while (can_proceed(session)) {
        enum inbox_state state = session->message ? INBOX_TAKEN : inbox_take(session);
        if (state == INBOX_EMPTY)
            run_out_of_input(session);
        if (state != INBOX_TAKEN || (session->message && !dispatch_step(session)))
            return;
        if (session->hooks)
            session->turns_until_drained = TURNS_UNTIL_DRAINED;
        if (server->clock_ns - start_ns > SLICE_NS) {
            server_wake(session);
            return;
        }
    }
}

void session_run(struct session *session)
{
    session->is_awake = false;
    if (session->hooks && !session->is_over && holds_tell_editor(session))
        session_owe_drained(session);
    run_slice(session);
    session->update(session);
}

void session_attach(struct session *session, const struct session_hooks *hooks, void *state)
{
    session->hooks = hooks;
    session->state = state;
}

void *session_state(const struct session *session)
{
    return session->state;
}

void session_wake_after(struct session *session, unsigned delay_ms)
{
    struct server *server = session->server;
    if (!server->loop) {
        session_owe_drained(session);
        return;
    }
    uv_update_time(server->loop);
    session->alarm_ms = uv_now(server->loop) + delay_ms;
    server_set_alarm(server);
}

const char *session_default_catalog(const struct session *session)
{
    return session->server->default_catalog;
}

void session_end(struct session *session, int exit_status)
{
    session->is_over = true;
    session->exit_status = exit_status;
    server_wake(session);
}

void session_refuse(struct session *session, enum rpc_code code, const char *reason)
{
    log_line(session->server->log_path, "closing a connection: %s", reason);
    dispatch_error(session, code, reason);
    session_end(session, 1);
}

void session_set_defaults(struct session *session, const char *catalog, const char *project)
{
    replace_string(&session->default_catalog, catalog);
    replace_string(&session->default_project, project);
}

static struct json_writer *begin_outgoing(struct session *session)
{
    session->outgoing.len = 0;
    session->outgoing_writer = (struct json_writer){ &session->outgoing };
    return &session->outgoing_writer;
}

struct json_writer *session_begin_notification(struct session *session, const char *method)
{
    struct json_writer *w = begin_outgoing(session);
    message_begin_notification(w, str_from(method));
    return w;
}

struct json_writer *session_begin_request(struct session *session, const char *method)
{
    struct json_writer *w = begin_outgoing(session);
    message_begin_request(w, ++session->last_request_id, str_from(method));
    return w;
}

void session_send(struct session *session)
{
    message_end(&session->outgoing_writer);
    frame_write(&session->output, buf_str(&session->outgoing));
    recycle_buffer(&session->outgoing);
}
