/* stream.c: a connected socket: who is at its other end, and the client's blocking use of it. */
#include "os/endpoint.h"

#include "base/memory.h"
#include "os/native.h"

#include <stdlib.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0 /* macOS has SO_NOSIGPIPE instead */
#endif

struct os_stream {
    int socket;
};

static bool peer_is_this_user(int socket)
{
#ifdef __linux__
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
#else
    uid_t user;
    gid_t group;
    return getpeereid(socket, &user, &group) == 0 && user == geteuid();
#endif
}

enum status os_check_peer(uv_pipe_t *accepted, struct error *err)
{
    uv_os_fd_t socket;
    if (uv_fileno((uv_handle_t *)accepted, &socket) < 0 || !peer_is_this_user(socket))
        return error_set(err, STATUS_DENIED, "refused a client that belongs to another user");
    return STATUS_OK;
}

/* With the timeouts in the socket, a round trip is two system calls and needs no poll. */
static int open_socket(unsigned timeout_ms)
{
#ifdef SOCK_CLOEXEC
    int opened = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
#else
    int opened = socket(AF_UNIX, SOCK_STREAM, 0);
#endif
    if (opened < 0)
        return -errno;
#ifdef SO_NOSIGPIPE
    fcntl(opened, F_SETFD, FD_CLOEXEC);
    setsockopt(opened, SOL_SOCKET, SO_NOSIGPIPE, &(int){ 1 }, sizeof(int));
#endif
    struct timeval timeout = { timeout_ms / 1000, (suseconds_t)(timeout_ms % 1000) * 1000 };
    setsockopt(opened, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    setsockopt(opened, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    return opened;
}

static enum status connect_socket(int socket, const char *path, struct error *err)
{
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    if (strlen(path) >= sizeof address.sun_path)
        return os_fail(err, path, UV_ENAMETOOLONG);
    memcpy(address.sun_path, path, strlen(path));

    while (connect(socket, (struct sockaddr *)&address, sizeof address) < 0 && errno != EISCONN) {
        if (errno == ENOENT || errno == ECONNREFUSED || errno == ECONNRESET)
            return error_set(err, STATUS_NOT_FOUND, "no daemon is listening on %s", path);
        if (errno == EAGAIN)
            return error_set(err, STATUS_BUSY, "the daemon on %s accepts no connection", path);
        if (errno != EINTR)
            return os_fail(err, path, -errno);
    }
    if (!peer_is_this_user(socket))
        return error_set(err, STATUS_DENIED, "the server on %s belongs to another user", path);
    return STATUS_OK;
}

enum status os_connect(const struct os_endpoint *endpoint, unsigned timeout_ms,
                       struct os_stream **stream, struct error *err)
{
    int socket = open_socket(timeout_ms);
    if (socket < 0)
        return os_fail(err, endpoint->address, socket);
    enum status status = connect_socket(socket, endpoint->address, err);
    if (status != STATUS_OK) {
        close(socket);
        return status;
    }
    *stream = xcalloc(1, sizeof **stream);
    (*stream)->socket = socket;
    return STATUS_OK;
}

static int cause_of_failure(void)
{
    if (errno == EPIPE || errno == ECONNRESET || errno == ENOTCONN)
        return UV_EOF;
    return errno == EAGAIN ? UV_ETIMEDOUT : -errno;
}

enum status os_stream_write(struct os_stream *stream, struct str bytes, struct error *err)
{
    while (bytes.len) {
        ssize_t sent = send(stream->socket, bytes.ptr, bytes.len, MSG_NOSIGNAL);
        if (sent >= 0)
            bytes = str_skip(bytes, (size_t)sent);
        else if (errno != EINTR)
            return os_fail_stream(err, cause_of_failure());
    }
    return STATUS_OK;
}

enum status os_stream_read(struct os_stream *stream, char *buffer, size_t capacity, size_t *length,
                           struct error *err)
{
    ssize_t received;
    do
        received = recv(stream->socket, buffer, capacity, 0);
    while (received < 0 && errno == EINTR);
    if (received <= 0)
        return os_fail_stream(err, received ? cause_of_failure() : UV_EOF);
    *length = (size_t)received;
    return STATUS_OK;
}

void os_stream_close(struct os_stream *stream)
{
    if (stream)
        close(stream->socket);
    free(stream);
}
