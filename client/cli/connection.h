/* connection.h: a command's way to the handlers: through the daemon, which is started on demand, or
 * else in this process. The answers are the same.
 *
 * A failure is described in the invocation's `error`; the command then returns EXIT_TROUBLE.
 */
#ifndef CLI_CONNECTION_H
#define CLI_CONNECTION_H

#include "client/cli/command.h"
#include "client/lib/tsuyu.h"
#include "project/project.h"
#include "protocol/message.h"

/* clang-format off */
#define OPTION_SOCKET { "socket", "PATH", "Use this endpoint instead of the usual one" }
/* clang-format on */

/* The project around `start`, with the catalog that --catalog or the environment names. */
enum status command_project(struct invocation *call, const char *start, struct project *project);

struct connection;

/* Finds the catalog and the project from --catalog, the environment and the working directory, and
 * honours --no-daemon. If the starter catalog serves, the first batch says so on standard error. */
enum status connection_open(struct invocation *call, struct connection **out);
void connection_close(struct connection *connection); /* NULL is fine */

/* One for a process that asks again and again, each time as a fresh command would. { 0 } is closed.
 */
struct lasting_connection {
    struct connection *connection;
    struct arena arena;
    struct probes probes;
};

/* As connection_open, but it goes on with the last one while its project is the same. */
enum status connection_resume(struct lasting_connection *lasting, struct invocation *call,
                              struct connection **out);
void lasting_connection_close(struct lasting_connection *lasting);

const struct project *connection_project(const struct connection *connection);

/* Queues a request. The writer is inside its params, which hold `catalog` and `project` already:
 * add the other fields, and leave the object open. */
struct json_writer *connection_request(struct connection *connection, const char *method);

struct reply {
    json_t *result;     /* NULL if the request was refused */
    struct str refusal; /* then, why */
};

typedef VEC(struct reply) reply_vec;

/* Sends what is queued, and gives a reply to each, in order and all from one snapshot. It fails as
 * a whole if the catalog or tsuyu.json on disk is unusable. The replies live in `arena`. */
enum status connection_batch(struct connection *connection, struct arena *arena,
                             reply_vec *replies);

/* The same for one queued request, whose refusal is a failure too; in the invocation's arena. */
enum status connection_call(struct connection *connection, json_t **result);

/* The daemon itself, with no fallback. What it starts is this very program. */
enum tsuyu_status connect_to_daemon(struct arena *arena, const char *endpoint, bool may_start,
                                    tsuyu_client **client, struct tsuyu_error *error);

#endif
