/* launcher.h: getting a daemon started, by one of the clients that find none.
 *
 * The daemon's own lock is what makes it the only one. A second lock, among clients, spares the
 * machine a crowd of daemons that would each find that out, and keeps the new one from idling out
 * before its launcher has connected.
 */
#ifndef LIB_LAUNCHER_H
#define LIB_LAUNCHER_H

#include "os/endpoint.h"
#include "os/lock.h"
#include "os/process.h"

struct launcher {
    const char *program;
    const struct os_endpoint *endpoint;
    struct os_lock lock;
    struct os_child child;
    bool has_lock, has_child;
};

/* Call it after each failure to connect. It fails once it is clear that no daemon will come. */
enum status launcher_advance(struct launcher *launcher, struct error *err);
void launcher_finish(struct launcher *launcher);

#endif
