/* socket_transport.h: a session on an accepted socket or named pipe. */
#ifndef SERVER_SOCKET_TRANSPORT_H
#define SERVER_SOCKET_TRANSPORT_H

#include "server/transport.h"

/* Accepts a waiting connection, and serves or refuses it. Either way it counts as a session until
 * it has closed; then `on_closed` is called. */
void socket_session_accept(struct server *server, uv_stream_t *listener,
                           void (*on_closed)(struct server *server));

/* Closes it without waiting for the client to read what is queued. */
void socket_session_abort(struct session *session);

#endif
