/* local.h: one session with a caller in this process, without a loop or a thread. */
#ifndef SERVER_WIRE_LOCAL_H
#define SERVER_WIRE_LOCAL_H

#include "base/str.h"

struct local_server;

struct local_server *local_server_open(void);
void local_server_close(struct local_server *local); /* NULL is fine */

/* Handles a message or batch. The first body that it brings, if any, lasts until the next call. */
struct str local_server_exchange(struct local_server *local, struct str body);

#endif
