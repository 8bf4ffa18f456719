/* connection.h: a command's way to the handlers: through the daemon, which is started on demand, or
 * else in this process. The answers are the same.
 *
 * A failure is described in the invocation's `error`; the command then returns EXIT_TROUBLE.
 */
#ifndef CLI_CONNECTION_H
#define CLI_CONNECTION_H

#include "client/cli/command.h"
#include "protocol/message.h"

struct connection;

/* Finds the catalog and the project from --catalog, the environment and the working directory, and
 * honours --no-daemon. If the starter catalog will serve, says so on standard error. */
enum status connection_open(struct invocation *call, struct connection **out);
void connection_close(struct connection *connection); /* NULL is fine */

/* Queues a request. The writer is inside its params, which hold `catalog` and `project` already:
 * add the other fields, and leave the object open. */
struct json_writer *connection_request(struct connection *connection, const char *method);

/* In the invocation's arena. */
struct reply {
    json_t *result;     /* NULL if the request was refused */
    struct str refusal; /* then, why */
};

typedef VEC(struct reply) reply_vec;

/* Sends what is queued, and gives a reply to each, in order and all from one snapshot. It fails as
 * a whole if the catalog or tsuyu.json on disk is unusable. */
enum status connection_batch(struct connection *connection, reply_vec *replies);

/* The same for one queued request, whose refusal is a failure too. */
enum status connection_call(struct connection *connection, json_t **result);

#endif
