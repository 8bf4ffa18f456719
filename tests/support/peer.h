/* peer.h: the other end of a real tsuyu process, on its socket or its standard streams.
 *
 * Like the harness, nothing here returns failure, and waiting too long for a message is one.
 * JSON is written with printf formats in which ' stands for ", as in "{'type':'%s'}"; the arguments
 * are put in as they are.
 */
#ifndef TESTS_PEER_H
#define TESTS_PEER_H

#include "base/vec.h"
#include "tests/support/quotes.h"

struct peer {
    int in, out; /* what it reads from and writes to */
    pid_t pid;   /* of `tsuyu lsp`; 0 on a socket */
    struct buf input;
    size_t consumed;
    int last_id;
    VEC(json_t *) unclaimed; /* messages that came while another was awaited */
};

/* Runs `tsuyu serve` on the scratch socket with these further arguments, as in
 * daemon_start(ARGV("--catalog", path)) or daemon_start(NULL), and waits until it listens. */
pid_t daemon_start(const char *const *arguments);
int daemon_end(pid_t pid);   /* signals it, and returns its exit status */
void daemon_stop(pid_t pid); /* it must exit cleanly, which under the sanitizers means no leak */

struct peer *peer_connect(void); /* to the scratch socket; starts a daemon if there is none */
struct peer *peer_connect_to(const char *path);           /* another server's */
struct peer *peer_spawn(const char *const *arguments);    /* such as ARGV("lsp") */
struct peer *peer_spawn_program(const char *const *argv); /* another language server */
void peer_close(struct peer *peer);

const char *json_text(const char *format, ...) PRINTF_LIKE(1, 2);
const char *json_quote(struct str text);         /* as a JSON string, with its quotes */
const char *json_dump_text(const json_t *value); /* compact; "(none)" for NULL */

/* A result as text, less its first field, so that answers from two catalogs can be compared. */
const char *without_catalog_id(const json_t *result);

/* The value at a path such as "selected.operands.0.name", or NULL; and as a C string, or "". */
json_t *json_at(const json_t *value, const char *path);
const char *text_at(const json_t *value, const char *path);

void peer_write(struct peer *peer, struct str bytes); /* as they are */
void peer_send(struct peer *peer, struct str body);   /* framed */

/* The next body, valid until the peer is used again; { 0 } if the stream has ended. */
struct str peer_receive_text(struct peer *peer);
json_t *peer_receive(struct peer *peer);

int peer_request(struct peer *peer, const char *method, const char *params, ...)
    PRINTF_LIKE(3, 4); /* returns its id */
void peer_notify(struct peer *peer, const char *method, const char *params, ...) PRINTF_LIKE(3, 4);

json_t *peer_response(struct peer *peer, int id);          /* the whole message */
json_t *peer_await(struct peer *peer, const char *method); /* likewise, the oldest unclaimed one */

/* A request and its answer: the result, or the error object. The other kind ends the test. */
json_t *peer_call(struct peer *peer, const char *method, const char *params, ...) PRINTF_LIKE(3, 4);
json_t *peer_call_error(struct peer *peer, const char *method, const char *params, ...)
    PRINTF_LIKE(3, 4);

#endif
