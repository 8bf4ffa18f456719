/* server.h: what the sessions of one process share, and whose turn it is.
 *
 *     transport ─ bytes ─▶ session ─ messages ─▶ dispatch ─▶ handlers
 *                             └─▶ holds, subscriptions ─▶ catalogs ─▶ snapshots
 *
 * A session runs when its input comes, for one short slice; what is left waits for the next round
 * of the loop. Whatever else concerns a session only wakes it, so nothing is ever re-entered.
 */
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

#include "base/buf.h"
#include "base/map.h"
#include "server/catalogs.h"
#include "server/latency.h"
#include "server/projects.h"
#include "server/vigil.h"

struct route {
    const struct method *method;
    const struct method_table *table;
    struct latency *latency; /* NULL until it is called */
};

struct server {
    uv_loop_t *loop; /* NULL for a server that only ever has one caller, who waits */
    uv_idle_t round;
    uv_timer_t ticker, alarm;
    struct vigil vigil;
    struct session *sessions;
    size_t session_count, parse_runs;

    struct arena arena;
    struct map routes; /* a method's name to its struct route */
    struct catalog_set catalogs;
    struct project_set projects;
    uint64_t epoch;
    uint64_t swept_epoch, swept_ms; /* when unused catalogs were last closed */

    bool has_garbage; /* a message or a session has ended since memory was last given back */

    /* For the handler that is running. */
    struct arena request_arena;
    struct buf reply;
    uint64_t clock_ns; /* when the last one ended, or the slice began */

    /* Whoever runs the server may set these; it keeps the strings. */
    const char *default_catalog;
    const char *log_path;
    const char *endpoint;
    void (*stop)(struct server *server);
    uint64_t sweep_interval_ms; /* an unused catalog is closed after one to two of these */
    uint64_t started_ns;
};

/* The server must not move afterwards. */
void server_init(struct server *server, uv_loop_t *loop);

/* Lets the loop end once every session is gone. After that, server_free. */
void server_close(struct server *server);
void server_free(struct server *server);

/* Gives the session a turn in the next round. */
void server_wake(struct session *session);

/* After a session's `alarm_ms` has changed. */
void server_set_alarm(struct server *server);

#endif
