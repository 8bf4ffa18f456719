/* session.h: one client's conversation, as handlers see it, on whichever transport.
 *
 * A session's messages are handled one at a time, in the order in which they came, and no hook is
 * ever called from within a handler or another hook. Where an editor shares the loop with other
 * clients, its handlers and hooks run on a worker. They may use the calls that are marked for
 * editors, and must go through run_on_loop for anything else of the server.
 */
#ifndef SERVER_SESSION_H
#define SERVER_SESSION_H

#include "protocol/message.h"
#include "server/catalogs/client.h"
#include "server/outbox.h"
#include "server/server.h"

enum catalog_event {
    CATALOG_COMPILING, /* new content is being loaded; CATALOG_SETTLED will follow */
    CATALOG_SETTLED,   /* a load has ended, and may have changed something */
};

/* What makes a session an editor's. Each is given the state that session_attach took. */
struct session_hooks {
    void (*close)(void *state); /* the last call: free the state, send nothing */

    /* News of the catalogs that the session watches. It stays on the loop, so it is quick. */
    void (*catalog)(void *state, enum catalog_event event);

    void (*tick)(void *state); /* about every SERVER_TICK_MS */

    /* Every message at hand has been answered: the time for work that a later edit would undo.
     * Also called after the two hooks above. Return true to be called again, after any new input.
     */
    bool (*drained)(void *state);

    /* A message was too large to be handled. In `params`, which may be NULL, long texts are null.
     */
    void (*oversized)(void *state, const json_t *params, const char *reason);

    void (*response)(void *state, uint64_t id, bool is_error); /* to ours; as quick */
};

struct session {
    struct task task;
    struct server *server;
    struct outbox outbox;
    struct catalog_client client;
    struct subscription *subscriptions;
    char *default_catalog, *default_project;
    bool is_over;
    int exit_status;
    bool shares_loop; /* with other clients; the transport sets it */

    /* While it is away, it handles nothing else and cannot be freed. */
    bool is_away;
    struct errand {
        struct job job;
        void (*work)(void *context);
        void *context;
    } errand;

    const struct session_hooks *hooks;
    void *state;

    struct buf outgoing; /* between session_begin_... and session_send */
    struct json_writer outgoing_writer;
    uint64_t last_request_id;
};

/* The owner then sets the task's callbacks. The session must not move afterwards. */
void session_init(struct session *session, struct server *server);

/* Whether it can be freed now, and quickly. If not, it gets another turn: ask again then. */
bool session_wind_down(struct session *session);
void session_free(struct session *session);

/* Sends the session away until a worker has done the work, and then wakes its task. */
void session_run_on_worker(struct session *session, enum job_lane lane, void (*work)(void *context),
                           void *context);

/* The same for an editor's code, which runs here and now if nobody else has to wait for it. */
void session_run_editor(struct session *session, void (*work)(void *context), void *context);

/* For a message that reaches no handler. `id` may be NULL. */
void session_send_error(struct session *session, const json_t *id, enum rpc_code code,
                        const char *text);

/* Sends an error that answers no particular request, and ends the session. */
void session_refuse(struct session *session, enum rpc_code code, const char *reason);

/* ---- For editors too ---- */

/* Makes this an editor's session. From here on a request is answered with RPC_CANCELLED, and its
 * handler is not run, if a $/cancelRequest for it has arrived by the time its turn comes. */
void session_attach(struct session *session, const struct session_hooks *hooks, void *state);
void *session_state(const struct session *session); /* NULL before session_attach */

static inline bool session_is_editor(const struct session *session)
{
    return session->hooks != NULL;
}

/* Has `drained` called once more after the delay. A new call replaces an earlier one. */
void session_wake_after(struct session *session, unsigned delay_ms);

/* Sends what is queued, handles nothing more, and closes. On stdio the process then exits with
 * `exit_status`; it exits with 1 if the input ends first. */
void session_end(struct session *session, int exit_status);

/* A message to the client, from a handler or a hook; a handler's goes out before its reply. Write
 * the params as one value with a NULL key, then call session_send. One at a time. A request's id is
 * `last_request_id`. */
struct json_writer *session_begin_notification(struct session *session, const char *method);
struct json_writer *session_begin_request(struct session *session, const char *method);
void session_send(struct session *session);

/* What the serving process was given as its default; or NULL. */
const char *session_default_catalog(const struct session *session);

/* For this session's udon/... and catalog/... requests that name neither. Copied; may be NULL. */
void session_set_defaults(struct session *session, const char *catalog, const char *project);

#endif
