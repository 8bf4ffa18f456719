#include "server/session.h"

#include "base/memory.h"
#include "server/catalogs/subscriptions.h"
#include "server/log.h"

void session_init(struct session *session, struct server *server)
{
    *session = (struct session){ .server = server, .exit_status = 1 };
    session->client = (struct catalog_client){ &server->store, &session->task };
    task_start(&session->task, &server->scheduler);
}

void session_free(struct session *session)
{
    if (session_is_editor(session) && session->hooks->close)
        session->hooks->close(session->state);
    task_end(&session->task);
    subscriptions_clear(&session->subscriptions);
    client_free(&session->client);
    session_set_defaults(session, NULL, NULL);
    outbox_free(&session->outbox);
    buf_free(&session->outgoing);
    session->server->has_garbage = true;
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
    task_set_alarm(&session->task, delay_ms);
}

const char *session_default_catalog(const struct session *session)
{
    return session->server->store.default_catalog;
}

void session_end(struct session *session, int exit_status)
{
    session->is_over = true;
    session->exit_status = exit_status;
    task_wake(&session->task);
}

void session_refuse(struct session *session, enum rpc_code code, const char *reason)
{
    log_line(session->server->store.files.log_path, "closing a connection: %s", reason);
    session_send_error(session, NULL, code, reason);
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
    outbox_put(&session->outbox, &session->outgoing);
}

void session_send_error(struct session *session, const json_t *id, enum rpc_code code,
                        const char *text)
{
    message_write_error(begin_outgoing(session), id, code, str_from(text));
    outbox_put(&session->outbox, &session->outgoing);
}
