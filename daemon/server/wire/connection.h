/* connection.h: a session as its transport sees it: bytes in, turns, and bytes out.
 *
 * A transport embeds the connection, appends what it reads to the inbox's `input`, and calls
 * connection_run. After every turn its `update` is called, to send the outbox, to read or pause as
 * connection_wants_input says, and to close once the session is over and all is sent.
 */
#ifndef SERVER_WIRE_CONNECTION_H
#define SERVER_WIRE_CONNECTION_H

#include "server/dispatch.h"
#include "server/wire/hook_clock.h"
#include "server/wire/inbox.h"

struct connection {
    struct session session;
    struct inbox inbox;
    struct dispatcher dispatcher;
    struct hook_clock hook_clock;
    uint64_t tick_epoch;     /* of the last look for its subscriptions */
    bool owes_subscriptions; /* a look, or the rest of one */

    /* The transport's. */
    void (*update)(struct connection *connection); /* it may free the connection */
    size_t bytes_in_flight;                        /* taken from the outbox, and not yet written */
    bool has_input_ended;
};

void connection_init(struct connection *connection, struct server *server,
                     void (*update)(struct connection *connection));

/* Its content; the memory is the transport's. Only once its session has wound down. */
void connection_free(struct connection *connection);

void connection_run(struct connection *connection);
bool connection_wants_input(const struct connection *connection);

static inline void connection_wake(struct connection *connection)
{
    task_wake(&connection->session.task);
}

static inline struct connection *connection_of(struct task *task)
{
    return CONTAINER_OF(task, struct connection, session.task);
}

#endif
