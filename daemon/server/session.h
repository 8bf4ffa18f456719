/* session.h: one client's conversation, as handlers see it, on whichever transport.
 *
 * A session's messages are handled one at a time, in the order in which they came. Everything here
 * runs on the loop thread, and no hook is ever called from within a handler or another hook.
 */
#ifndef SERVER_SESSION_H
#define SERVER_SESSION_H

#include "protocol/message.h"
#include "server/snapshot.h"

struct session;

enum catalog_event_kind {
    CATALOG_COMPILING, /* new content is being loaded; CATALOG_SETTLED will follow */
    CATALOG_SETTLED,   /* the snapshot or the problem changed, or a load ended without either */
};

/* Borrowed for the length of the call. */
struct catalog_event {
    enum catalog_event_kind kind;
    const char *path;
    struct snapshot *snapshot; /* the one that serves; NULL if there has been no good one */
    const char *problem;       /* why the file on disk is unusable; or NULL */
};

/* Each may be NULL, and is given the state that session_attach took. */
struct session_hooks {
    void (*close)(void *state); /* the last call: free the state, send nothing */

    /* News of any catalog that session_catalog was asked for. */
    void (*catalog)(void *state, const struct catalog_event *event);

    void (*tick)(void *state); /* about every SESSION_TICK_MS */

    /* Every message at hand has been answered: the time for work that a later edit would undo.
     * Also called after the two hooks above. Return true to be called again, after any new input.
     */
    bool (*drained)(void *state);
};

enum { SESSION_TICK_MS = 250 };

/* Makes this an editor's session. From here on a request is answered with RPC_CANCELLED, and its
 * handler is not run, if a $/cancelRequest for it has arrived by the time its turn comes. */
void session_attach(struct session *session, const struct session_hooks *hooks, void *state);
void *session_state(const struct session *session); /* NULL before session_attach */

/* Has `drained` called once more after the delay. A new call replaces an earlier one. */
void session_wake_after(struct session *session, unsigned delay_ms);

/* Sends what is queued, handles nothing more, and closes. On stdio the process then exits with
 * `exit_status`; it exits with 1 if the input ends first. */
void session_end(struct session *session, int exit_status);

/* A message to the client, from a handler or a hook; a handler's goes out before its reply. Write
 * the params as one value with a NULL key, then call session_send. One at a time. The client's
 * responses are passed over. */
struct json_writer *session_begin_notification(struct session *session, const char *method);
struct json_writer *session_begin_request(struct session *session, const char *method);
void session_send(struct session *session);

struct catalog_view {
    struct snapshot *snapshot; /* borrowed until the handler or hook returns; retain to keep */
    const char *problem;       /* likewise. Set if this is only the last good snapshot */
};

/* The catalog at an absolute path, no older than the message being handled; NULL is the starter
 * catalog. The session keeps it open and hears of its changes from then on.
 *
 * STATUS_BUSY: it is being loaded, and `view` holds the previous snapshot, if any. A handler that
 * has changed nothing yet may return that status: it is run again after the load, and later
 * messages wait behind it. Anyone else can wait for CATALOG_SETTLED or `drained`.
 * Any other failure: there has never been a usable catalog there. */
enum status session_catalog(struct session *session, const char *path, struct catalog_view *view,
                            struct error *err);

/* Has the catalog at `path` generated off the loop, from the SDK of the project at `root`, whenever
 * session_catalog finds that due. Returns the latest attempt's notice, borrowed; often empty. */
struct str session_follow_sdk(struct session *session, const char *path, const char *root);

/* What the serving process was given as its default; or NULL. */
const char *session_default_catalog(const struct session *session);

/* For this session's udon/... and catalog/... requests that name neither. Copied; may be NULL. */
void session_set_defaults(struct session *session, const char *catalog, const char *project);

#endif
