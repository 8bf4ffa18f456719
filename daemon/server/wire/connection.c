#include "server/wire/connection.h"

#include "base/limits.h"
#include "server/catalogs/subscriptions.h"

enum { SLICE_NS = 1000 * 1000 };

static bool can_proceed(const struct connection *connection)
{
    const struct session *session = &connection->session;
    return !session->is_over &&
           outbox_bytes(&session->outbox) + connection->bytes_in_flight < LIMIT_QUEUED_OUTPUT_BYTES;
}

bool connection_wants_input(const struct connection *connection)
{
    return !connection->session.is_over && !connection->has_input_ended &&
           inbox_has_room(&connection->inbox);
}

static void take_news(struct connection *connection)
{
    struct session *session = &connection->session;
    if (session->task.has_news) {
        session->task.has_news = false;
        connection->owes_subscriptions = session->subscriptions != NULL;
        connection->hook_clock.has_catalog_news = session_is_editor(session);
    }
    if (!connection->owes_subscriptions || !can_proceed(connection))
        return;
    if (subscriptions_tell(session->subscriptions, connection->tick_epoch, uv_hrtime() + SLICE_NS,
                           &session->outbox))
        connection->owes_subscriptions = false;
    else
        connection_wake(connection);
}

static void run_out_of_input(struct connection *connection)
{
    struct session *session = &connection->session;
    if (session_is_editor(session))
        hooks_run_when_idle(&connection->hook_clock);
    if (connection->has_input_ended && !hooks_are_pending(&connection->hook_clock))
        session->is_over = true;
}

/* An editor cannot help what its user opens, so its session goes on. */
static void refuse_oversized(struct connection *connection, const struct parsed_body *body)
{
    struct message message = message_read(body->message);
    if (message.kind == MESSAGE_REQUEST)
        session_send_error(&connection->session, message.id, body->code, body->refusal);
    else
        hooks_tell_of_oversized(&connection->hook_clock, message.params, body->refusal);
}

/* Gives the dispatcher a message, or refuses one. Returns false if there is none to be had. */
static bool take_message(struct connection *connection)
{
    struct session *session = &connection->session;
    struct parsed_body body;
    connection->inbox.is_editors = session_is_editor(session);
    switch (inbox_take(&connection->inbox, &body)) {
    case INBOX_EMPTY:
        run_out_of_input(connection);
        return false;
    case INBOX_PARSING:
        return false;
    case INBOX_BROKEN:
        session_refuse(session, body.code, body.refusal);
        return false;
    case INBOX_OVERSIZED:
        refuse_oversized(connection, &body);
        break;
    case INBOX_TAKEN:
        session->client.epoch = connection->inbox.message_epoch;
        connection->dispatcher.message = body.message;
        if (body.message)
            return true;
        session_send_error(session, NULL, body.code, body.refusal);
        break;
    }
    connection->dispatcher.clock_ns = uv_hrtime();
    return !session->is_away;
}

/* Returns false if the dispatcher must wait. */
static bool step(struct connection *connection)
{
    struct dispatcher *dispatcher = &connection->dispatcher;
    bool is_editor = session_is_editor(&connection->session);
    if (is_editor)
        dispatcher->is_cancelled =
            inbox_is_cancelled(&connection->inbox, json_object_get(dispatcher->message, "id"));
    enum dispatch_state state = dispatcher_step(dispatcher);
    if (is_editor)
        hooks_note_message(&connection->hook_clock);
    return state != DISPATCH_WAITING;
}

static void run_slice(struct connection *connection)
{
    struct dispatcher *dispatcher = &connection->dispatcher;
    uint64_t start_ns = dispatcher->clock_ns = uv_hrtime();
    while (can_proceed(connection) && (dispatcher->message || take_message(connection))) {
        if (dispatcher->message && !step(connection))
            return;
        if (dispatcher->clock_ns - start_ns > SLICE_NS) {
            connection_wake(connection);
            return;
        }
    }
}

static bool can_tell_editor(const struct session *session)
{
    return session_is_editor(session) && !session->is_over && !session->is_away;
}

void connection_run(struct connection *connection)
{
    struct session *session = &connection->session;
    session->task.is_awake = false;
    take_news(connection);
    if (can_tell_editor(session))
        hooks_tell_news(&connection->hook_clock);
    if (!session->is_away)
        run_slice(connection);
    if (can_tell_editor(session))
        hooks_tell_of_compiling(&connection->hook_clock);
    connection->update(connection);
}

static void on_turn(struct task *task)
{
    connection_run(connection_of(task));
}

static void give_back_memory(struct connection *connection)
{
    inbox_trim(&connection->inbox);
    if (!outbox_bytes(&connection->session.outbox))
        outbox_free(&connection->session.outbox, &connection->session.server->scheduler.workers);
    if (!connection->dispatcher.message)
        dispatcher_free(&connection->dispatcher);
}

static void on_tick(struct task *task)
{
    struct connection *connection = connection_of(task);
    struct session *session = &connection->session;
    connection->tick_epoch = session->server->store.epoch;
    connection->owes_subscriptions = session->subscriptions != NULL;
    connection->hook_clock.is_tick_due = session_is_editor(session);
    if (connection->owes_subscriptions || connection->hook_clock.is_tick_due)
        task_wake(task);
    if (session->server->has_garbage)
        give_back_memory(connection);
}

void connection_init(struct connection *connection, struct server *server,
                     void (*update)(struct connection *connection))
{
    struct session *session = &connection->session;
    *connection = (struct connection){ .dispatcher = { session },
                                       .hook_clock = { session },
                                       .update = update };
    session_init(session, server);
    session->task.run = on_turn;
    session->task.tick = on_tick;
    connection->tick_epoch = ++server->store.epoch;
    connection->inbox = (struct inbox){ &session->task, &server->store.epoch };
}

void connection_free(struct connection *connection)
{
    session_free(&connection->session);
    dispatcher_free(&connection->dispatcher);
    inbox_free(&connection->inbox);
}
