/* transport.h: a session as its transport, and the rest of the server, see it.
 *
 * A transport embeds the session, appends what it reads to `input`, and calls session_run. After
 * every turn its `update` is called, to send `output`, to read or pause as session_wants_input
 * says, and to close once `is_over` is set and all is sent.
 */
#ifndef SERVER_TRANSPORT_H
#define SERVER_TRANSPORT_H

#include "server/server.h"
#include "server/session.h"

struct session {
    struct server *server;
    struct session *next;
    void (*update)(struct session *session);

    /* Shared with the transport. */
    struct buf input, output;
    size_t bytes_in_flight; /* taken from `output`, and not yet written */
    bool has_input_ended;
    int exit_status;

    /* Offsets into `input`: handled, dated by `input_epoch`, and searched for cancellations. */
    size_t consumed, dated, searched;
    uint64_t input_epoch;
    uint64_t epoch; /* of the message or tick being handled */
    bool is_awake, is_over;

    /* The message or batch being handled. */
    struct arena message_arena;
    struct parse_run *run, *next_run; /* messages that come before those in `input` */
    json_t *message;
    size_t batch_index;
    struct buf batch_reply;

    struct hold *holds;
    struct subscription *subscriptions;
    bool is_waiting; /* the running handler was told that a catalog is loading */
    char *default_catalog, *default_project;

    /* An editor's. */
    const struct session_hooks *hooks;
    void *state;
    bool is_tick_due;
    unsigned turns_until_drained;
    uint64_t alarm_ms; /* on the loop's clock; 0 if none is set */
    struct arena cancelled_arena;
    struct map cancelled; /* request ids as JSON text */

    struct buf outgoing; /* between session_begin_... and session_send */
    struct json_writer outgoing_writer;
    uint64_t last_request_id;
};

void session_init(struct session *session, struct server *server,
                  void (*update)(struct session *session));
void session_free(struct session *session); /* its content; the memory is the transport's */

void session_run(struct session *session);
void session_owe_drained(struct session *session); /* has that hook called in its next free turn */
bool session_wants_input(const struct session *session);

/* Sends an error that answers no particular request, and ends the session. */
void session_refuse(struct session *session, enum rpc_code code, const char *reason);

/* Empties a buffer, and frees it if one large message has left it oversized. */
void recycle_buffer(struct buf *buf);

static inline struct freshness session_freshness(const struct session *session)
{
    return (struct freshness){ session->epoch, session->server->epoch };
}

#endif
