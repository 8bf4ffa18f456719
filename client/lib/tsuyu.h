/* tsuyu.h: the C client of the tsuyu daemon.
 *
 *     struct tsuyu_error error;
 *     tsuyu_client *client;
 *     const char *result;
 *     if (tsuyu_connect(NULL, &client, &error) == TSUYU_OK &&
 *         tsuyu_call(client, "udon/resolve",
 *                    "{\"type\": \"UnityEngine.Mathf\", \"member\": \"Abs\","
 *                    " \"arguments\": [\"f32\"]}", &result, &error) == TSUYU_OK)
 *         puts(result);
 *     else
 *         fprintf(stderr, "%s\n", error.message);
 *     tsuyu_close(client);
 *
 * Parameters and results are JSON text in UTF-8, so any JSON library will do. Every call blocks.
 * A client belongs to one thread at a time; separate clients are independent. The library has no
 * global state and handles no signal. If memory runs out, it ends the process with a message.
 */
#ifndef TSUYU_H
#define TSUYU_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tsuyu_client tsuyu_client;

enum tsuyu_status {
    TSUYU_OK,
    TSUYU_REFUSED,   /* the daemon answered with an error; the connection is still good */
    TSUYU_NO_DAEMON, /* none is running, and none was to be, or could be, started */
    /* After one of these the client can only be closed. Its pins and subscriptions are gone. */
    TSUYU_DISCONNECTED,
    TSUYU_TIMED_OUT,
    TSUYU_FAILED, /* anything else, such as an endpoint that belongs to another user */
};

struct tsuyu_error {
    int code; /* JSON-RPC's, with TSUYU_REFUSED; otherwise 0 */
    char message[1024];
};

/* Zero is the default for each. */
struct tsuyu_options {
    const char *endpoint; /* default: TSUYU_SOCKET, else the one for this user and version */
    const char *program;  /* what to start if no daemon runs; default: "tsuyu" on the PATH */
    bool never_start;
    unsigned timeout_ms; /* for each wait on the daemon; default: 30 seconds */
};

/* `options` may be NULL. On failure *client is NULL. Any number of processes may call this at
 * once: they end up with one daemon. */
enum tsuyu_status tsuyu_connect(const struct tsuyu_options *options, tsuyu_client **client,
                                struct tsuyu_error *error);
void tsuyu_close(tsuyu_client *client); /* NULL is fine */

/* Valid until the client is closed. */
const char *tsuyu_endpoint(const tsuyu_client *client);
const char *tsuyu_daemon_version(const tsuyu_client *client);

/* The text that the functions below give ends in NUL, and is valid until the next of them. */

/* `params` is a JSON object, or NULL. *result is the reply's "result". */
enum tsuyu_status tsuyu_call(tsuyu_client *client, const char *method, const char *params,
                             const char **result, struct tsuyu_error *error);

/* Sends a whole JSON-RPC request or batch, and gives the whole reply. It must hold at least one
 * request with an id, or no reply will come. */
enum tsuyu_status tsuyu_exchange(tsuyu_client *client, const char *message, const char **reply,
                                 struct tsuyu_error *error);

/* Waits for the next notification, such as catalog/changed, and gives the whole message. The last
 * 64 that came during other calls are kept for this. Here TSUYU_TIMED_OUT leaves the connection
 * good. */
enum tsuyu_status tsuyu_next_notification(tsuyu_client *client, const char **message,
                                          struct tsuyu_error *error);

#ifdef __cplusplus
}
#endif

#endif
