/* dispatch.h: from a parsed message to its handlers, and from there to a reply in the outbox. */
#ifndef SERVER_DISPATCH_H
#define SERVER_DISPATCH_H

#include "server/request.h"
#include "server/session.h"

/* One request while it is answered. It owns all that a worker needs. */
struct call {
    struct request request;
    struct arena arena;
    struct json_writer writer;
    struct route *route;
    struct catalog_view view;
    struct prepared *prepared; /* it and the view's snapshot are counted while on a worker */

    bool has_left; /* for a worker; once the session is back, `status` is what came of it */
    enum status status;
    uint64_t worker_ns;
};

/* One session's message or batch while it is handled. Start it as { session }. */
struct dispatcher {
    struct session *session;
    const json_t *message; /* borrowed until DISPATCH_DONE; NULL between messages */
    bool is_cancelled;     /* the owner may set it between steps */
    uint64_t clock_ns;     /* when the last step ended; the owner sets it when a turn begins */

    size_t batch_index;
    struct buf reply;
    size_t reply_start; /* of the current request's part */
    struct call call;
};

enum dispatch_state {
    DISPATCH_DONE,
    DISPATCH_MORE,    /* of a batch */
    DISPATCH_WAITING, /* for a catalog or a worker; the session's task will be woken */
};

/* Handles `message`, or its next element if it is a batch. Not while the session is away. */
enum dispatch_state dispatcher_step(struct dispatcher *dispatcher);

void dispatcher_free(struct dispatcher *dispatcher); /* between messages it stays usable */

#endif
