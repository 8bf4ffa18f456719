/* server.h: what the sessions of one process share.
 *
 * Calls run one way, and news comes back only by waking a task:
 *
 *     wire/ ─▶ dispatch ─▶ rpc/, lsp/ ─▶ request, session ─▶ server ─▶ catalogs/ ─▶ scheduler, job
 */
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

#include "base/map.h"
#include "server/catalogs/store.h"
#include "server/latency.h"

struct method_table;

struct route {
    const struct method *method;
    const struct method_table *table;
    struct latency *latency; /* NULL until it is called */
};

enum { SERVER_TICK_MS = 250 };

struct server {
    struct scheduler scheduler;
    struct catalog_store store;
    struct arena arena;
    struct map routes; /* a method's name to its struct route */
    uv_timer_t ticker;
    uint64_t started_ns;
    bool has_garbage; /* a message or a session has ended since memory was last given back */

    /* A daemon sets these. */
    const char *endpoint;
    void (*stop)(struct server *server);
};

/* `tables` ends in NULL. The server must not move afterwards. */
void server_init(struct server *server, uv_loop_t *loop, const struct method_table *const *tables);

/* Lets the loop end once every session is gone. After that, server_free. */
void server_close(struct server *server);
void server_free(struct server *server);

#endif
