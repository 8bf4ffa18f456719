/* endpoint.h: where the daemon listens: a Unix socket, or a named pipe on Windows.
 *
 * Each end checks that the other belongs to the same user.
 */
#ifndef OS_ENDPOINT_H
#define OS_ENDPOINT_H

#include "base/arena.h"
#include "base/error.h"

#include <uv.h>

struct os_endpoint {
    const char *address;         /* what a client in any language opens; valid as `chosen` again */
    const char *lock_path;       /* the daemon holds this lock for as long as it listens */
    const char *start_lock_path; /* a client holds this one from starting a daemon to its answer */
    uint64_t inode;              /* of the socket that os_listen made; otherwise 0 */
};

/* `chosen` if it is not NULL, else TSUYU_SOCKET, else the one for this user and version. Makes its
 * folder, and refuses one that others could tamper with (STATUS_DENIED) or an address that the
 * system would truncate (STATUS_LIMIT). */
enum status os_endpoint_find(struct arena *arena, const char *chosen, struct os_endpoint *endpoint,
                             struct error *err);

/* The daemon's end. The caller holds the lock and has initialized `listener`, which it stops even
 * after a failure. A socket that nobody answers on is replaced; one that answers is STATUS_BUSY.
 */
enum status os_listen(uv_pipe_t *listener, struct os_endpoint *endpoint,
                      uv_connection_cb on_connection, struct error *err);

/* False once the socket has been removed or replaced, so that no client can reach the listener. */
bool os_is_listening(const struct os_endpoint *endpoint);

/* Closes the listener and removes its socket, but not a successor's. Release the lock after it. */
void os_stop_listening(uv_pipe_t *listener, const struct os_endpoint *endpoint);

/* After uv_accept: STATUS_DENIED unless the peer is a process of this user on this machine. */
enum status os_check_peer(uv_pipe_t *accepted, struct error *err);

/* The client's end. It blocks, needs no loop and raises no signal. */
struct os_stream;

/* STATUS_NOT_FOUND if no daemon listens; STATUS_DENIED if another user's does. `timeout_ms` bounds
 * the connecting, and each later wait for the daemon to take or give a byte; 0 is no bound. */
enum status os_connect(const struct os_endpoint *endpoint, unsigned timeout_ms,
                       struct os_stream **stream, struct error *err);

/* Both are STATUS_NOT_FOUND once the daemon has closed its end, and STATUS_BUSY on a timeout. A
 * write takes all of `bytes`; a read gives at least one byte. */
enum status os_stream_write(struct os_stream *stream, struct str bytes, struct error *err);
enum status os_stream_read(struct os_stream *stream, char *buffer, size_t capacity, size_t *length,
                           struct error *err);

void os_stream_close(struct os_stream *stream); /* NULL is fine */

#endif
