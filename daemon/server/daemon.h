/* daemon.h: the process that serves the endpoint, from taking its lock to giving it up. */
#ifndef SERVER_DAEMON_H
#define SERVER_DAEMON_H

#include "base/error.h"

#include <stdint.h>

struct daemon_options {
    const char *endpoint;        /* NULL for the usual one */
    const char *default_catalog; /* absolute, or NULL */
    uint64_t idle_timeout_ms;    /* how long to live without a client; 0 is for ever */
    void (*on_listening)(const char *endpoint);
};

/* Serves until it is stopped, signalled or idle. STATUS_BUSY if another daemon has the endpoint. */
enum status daemon_run(const struct daemon_options *options, struct error *err);

#endif
