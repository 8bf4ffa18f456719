/* socket.h: connections on a listening socket or named pipe. */
#ifndef SERVER_WIRE_SOCKET_H
#define SERVER_WIRE_SOCKET_H

#include "server/wire/busy_poll.h"
#include "server/wire/connection.h"

/* What the connections of one listener share. */
struct socket_host {
    struct server *server;
    struct busy_poll busy_poll;
    void (*on_closed)(struct socket_host *host);
};

/* Accepts a waiting connection, and serves or refuses it. Either way it counts as a task until it
 * has closed; then `on_closed` is called. */
void socket_accept(struct socket_host *host, uv_stream_t *listener);

/* Closes it without waiting for the client to read what is queued. */
void socket_abort(struct connection *connection);

#endif
