/* dispatch.h: from a parsed message to its handler, and from there to a reply. */
#ifndef SERVER_DISPATCH_H
#define SERVER_DISPATCH_H

#include "server/transport.h"

/* Handles `session->message`, or the next element if that is a batch. Returns false, having done
 * nothing, if it must wait for a catalog; the session will be woken. */
bool dispatch_step(struct session *session);

/* Sends an error whose id is null. */
void dispatch_error(struct session *session, enum rpc_code code, const char *text);

#endif
