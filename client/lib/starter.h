/* starter.h: getting a daemon started, by one of the clients that find none.
 *
 * The daemon's own lock is what makes it the only one. A second lock, among clients, spares the
 * machine a crowd of daemons that would each find that out, and keeps the new one from idling out
 * before its starter has connected.
 */
#ifndef LIB_STARTER_H
#define LIB_STARTER_H

#include "os/endpoint.h"
#include "os/lock.h"
#include "os/process.h"

struct starter {
    const char *program;
    const struct os_endpoint *endpoint;
    struct os_lock lock;
    struct os_child child;
    bool has_lock, has_child;
};

/* Call it after each failure to connect. It fails once it is clear that no daemon will come. */
enum status starter_advance(struct starter *starter, struct error *err);
void starter_finish(struct starter *starter);

#endif
