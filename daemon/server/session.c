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

static void close_editor(void *context)
{
    struct session *session = context;
    session->hooks->close(session->state);
    session_attach(session, NULL, NULL);
}

bool session_wind_down(struct session *session)
{
    if (!session->is_away && session_is_editor(session))
        session_run_editor(session, close_editor, session);
    return !session->is_away;
}

void session_free(struct session *session)
{
    task_end(&session->task);
    subscriptions_clear(&session->subscriptions);
    client_free(&session->client);
    session_set_defaults(session, NULL, NULL);
    outbox_free(&session->outbox, &session->server->scheduler.workers);
    buf_free(&session->outgoing);
    session->server->has_garbage = true;
}

static void do_errand(struct job *job)
{
    struct errand *errand = CONTAINER_OF(job, struct errand, job);
    errand->work(errand->context);
}

static void come_back(struct job *job)
{
    struct session *session = CONTAINER_OF(job, struct session, errand.job);
    session->is_away = false;
    task_wake(&session->task);
}

void session_run_on_worker(struct session *session, enum job_lane lane, void (*work)(void *context),
                           void *context)
{
    session->is_away = true;
    session->errand = (struct errand){ { do_errand, come_back }, work, context };
    job_start(&session->server->scheduler.workers, lane, &session->errand.job);
}

void session_run_editor(struct session *session, void (*work)(void *context), void *context)
{
    if (session->shares_loop)
        session_run_on_worker(session, LANE_EDITOR, work, context);
    else
        work(context);
}

/* The arguments of a change that only the loop thread may make. */
struct change {
    struct session *session;
    const struct session_hooks *hooks;
    unsigned delay_ms;
    int exit_status;
};

static void set_hooks(void *context)
{
    struct change *change = context;
    change->session->hooks = change->hooks;
}

void session_attach(struct session *session, const struct session_hooks *hooks, void *state)
{
    session->state = state;
    run_on_loop(set_hooks, &(struct change){ session, hooks });
}

void *session_state(const struct session *session)
{
    return session->state;
}

static void set_alarm(void *context)
{
    struct change *change = context;
    task_set_alarm(&change->session->task, change->delay_ms);
}

void session_wake_after(struct session *session, unsigned delay_ms)
{
    run_on_loop(set_alarm, &(struct change){ session, .delay_ms = delay_ms });
}

const char *session_default_catalog(const struct session *session)
{
    return session->server->store.default_catalog;
}

static void set_over(void *context)
{
    struct change *change = context;
    change->session->is_over = true;
    change->session->exit_status = change->exit_status;
    task_wake(&change->session->task);
}

void session_end(struct session *session, int exit_status)
{
    run_on_loop(set_over, &(struct change){ session, .exit_status = exit_status });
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

static void put_outgoing(void *context)
{
    struct session *session = context;
    outbox_put(&session->outbox, &session->outgoing);
}

void session_send(struct session *session)
{
    message_end(&session->outgoing_writer);
    run_on_loop(put_outgoing, session);
}

void session_send_error(struct session *session, const json_t *id, enum rpc_code code,
                        const char *text)
{
    message_write_error(begin_outgoing(session), id, code, str_from(text));
    put_outgoing(session);
}
