#include "server/wire/connection.h"

#include "base/limits.h"
#include "server/catalogs/subscriptions.h"

enum {
    SLICE_NS = 1000 * 1000,
    /* The loop polls between the second and the third, so input that has come goes first. */
    TURNS_UNTIL_DRAINED = 3,
};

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

static void owe_drained(struct connection *connection)
{
    struct hook_clock *clock = &connection->hook_clock;
    clock->turns_until_drained = MAX(clock->turns_until_drained, 1);
    connection_wake(connection);
}

static void tell_editor(struct connection *connection, enum catalog_event_kind kind)
{
    struct session *session = &connection->session;
    if (session->hooks->catalog)
        session->hooks->catalog(session->state, &(struct catalog_event){ kind });
    owe_drained(connection);
}

static void tell_editor_of_compiling(struct connection *connection)
{
    bool is_compiling = client_awaits_compiling(&connection->session.client);
    if (is_compiling && !connection->hook_clock.was_told_compiling)
        tell_editor(connection, CATALOG_COMPILING);
    connection->hook_clock.was_told_compiling = is_compiling;
}

static void take_news(struct connection *connection)
{
    struct session *session = &connection->session;
    struct task *task = &session->task;
    bool has_news = task->has_news, has_alarm_rung = task->has_alarm_rung;
    task->has_news = task->has_alarm_rung = false;
    if (has_news && can_proceed(connection))
        subscriptions_tell(session->subscriptions, connection->tick_epoch, &session->outbox);
    if (has_news && session_is_editor(session))
        tell_editor(connection, CATALOG_SETTLED);
    if (has_alarm_rung)
        owe_drained(connection);
}

static void do_deferred_work(struct connection *connection)
{
    struct session *session = &connection->session;
    struct hook_clock *clock = &connection->hook_clock;
    const struct session_hooks *hooks = session->hooks;
    if (clock->is_tick_due) {
        clock->is_tick_due = false;
        session->client.epoch = ++session->server->store.epoch;
        hooks->tick(session->state);
        owe_drained(connection);
    }
    if (clock->turns_until_drained && --clock->turns_until_drained == 0 && hooks->drained &&
        hooks->drained(session->state))
        clock->turns_until_drained = 1;
    if (clock->turns_until_drained)
        connection_wake(connection);
}

static void run_out_of_input(struct connection *connection)
{
    struct session *session = &connection->session;
    if (session_is_editor(session))
        do_deferred_work(connection);
    if (connection->has_input_ended && !connection->hook_clock.turns_until_drained)
        session->is_over = true;
}

/* An editor cannot help what its user opens, so its session goes on. */
static void refuse_oversized(struct session *session, const struct parsed_body *body)
{
    struct message message = message_read(body->message);
    if (message.kind == MESSAGE_REQUEST)
        session_send_error(session, message.id, body->code, body->refusal);
    else if (session->hooks->oversized)
        session->hooks->oversized(session->state, message.params, body->refusal);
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
        refuse_oversized(session, &body);
        break;
    case INBOX_TAKEN:
        session->client.epoch = connection->inbox.message_epoch;
        connection->dispatcher.message = body.message;
        if (body.message)
            return true;
        session_send_error(session, NULL, body.code, body.refusal);
        break;
    }
    inbox_finish_message(&connection->inbox);
    connection->dispatcher.clock_ns = uv_hrtime();
    return true;
}

/* Returns false if the dispatcher must wait. */
static bool step(struct connection *connection)
{
    struct dispatcher *dispatcher = &connection->dispatcher;
    if (session_is_editor(&connection->session))
        dispatcher->is_cancelled =
            inbox_is_cancelled(&connection->inbox, json_object_get(dispatcher->message, "id"));
    enum dispatch_state state = dispatcher_step(dispatcher);
    if (state == DISPATCH_DONE)
        inbox_finish_message(&connection->inbox);
    if (session_is_editor(&connection->session))
        connection->hook_clock.turns_until_drained = TURNS_UNTIL_DRAINED;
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

void connection_run(struct connection *connection)
{
    connection->session.task.is_awake = false;
    if (!connection->session.is_over)
        take_news(connection);
    run_slice(connection);
    if (session_is_editor(&connection->session) && !connection->session.is_over)
        tell_editor_of_compiling(connection);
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
        outbox_free(&connection->session.outbox);
    if (!connection->dispatcher.message)
        dispatcher_free(&connection->dispatcher);
}

static void on_tick(struct task *task)
{
    struct connection *connection = connection_of(task);
    struct session *session = &connection->session;
    connection->tick_epoch = session->server->store.epoch;
    if (session->subscriptions && can_proceed(connection)) {
        subscriptions_tell(session->subscriptions, connection->tick_epoch, &session->outbox);
        task_wake(task);
    }
    connection->hook_clock.is_tick_due = session_is_editor(session) && session->hooks->tick;
    if (connection->hook_clock.is_tick_due)
        task_wake(task);
    if (session->server->has_garbage)
        give_back_memory(connection);
}

void connection_init(struct connection *connection, struct server *server,
                     void (*update)(struct connection *connection))
{
    struct session *session = &connection->session;
    *connection = (struct connection){ .dispatcher = { session }, .update = update };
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
