#include "server/wire/socket.h"

#include "base/limits.h"
#include "base/memory.h"
#include "os/endpoint.h"
#include "server/log.h"

#include <stdlib.h>

enum { READ_BYTES = 64 << 10 };

struct socket_peer {
    struct connection connection;
    struct socket_host *host;
    uv_pipe_t pipe;
    uv_write_t write;
    struct buf sending; /* what `write` is working on */
    bool is_reading, is_closed;
};

static uv_stream_t *stream_of(struct socket_peer *peer)
{
    return (uv_stream_t *)&peer->pipe;
}

static bool is_closing(const struct socket_peer *peer)
{
    return uv_is_closing((const uv_handle_t *)&peer->pipe);
}

static struct workers *workers_of(const struct socket_peer *peer)
{
    return &peer->host->server->scheduler.workers;
}

static void free_unless_in_use(struct socket_peer *peer)
{
    if (!peer->is_closed || !session_wind_down(&peer->connection.session))
        return;
    connection_free(&peer->connection);
    peer->host->on_closed(peer->host);
    free(peer);
}

static void on_close(uv_handle_t *handle)
{
    struct socket_peer *peer = handle->data;
    peer->is_closed = true;
    free_unless_in_use(peer);
}

static void close_peer(struct socket_peer *peer)
{
    peer->connection.session.is_over = true;
    if (!is_closing(peer))
        uv_close((uv_handle_t *)&peer->pipe, on_close);
}

void socket_abort(struct connection *connection)
{
    close_peer(CONTAINER_OF(connection, struct socket_peer, connection));
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *room)
{
    (void)suggested;
    struct socket_peer *peer = handle->data;
    *room = uv_buf_init(buf_reserve(&peer->connection.inbox.input, READ_BYTES), READ_BYTES);
}

static void update(struct connection *connection);

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *room)
{
    (void)room;
    struct socket_peer *peer = stream->data;
    struct connection *connection = &peer->connection;
    if (count < 0)
        connection->has_input_ended = true;
    else
        connection->inbox.input.len += (size_t)count;

    /* After a full buffer libuv reads again at once: running now would take many turns in a row. */
    if (connection->session.task.is_awake || count == READ_BYTES) {
        connection_wake(connection);
        update(connection);
    } else {
        connection_run(connection);
        if (!connection->session.is_over && !workers_are_busy(workers_of(peer)))
            busy_poll_after_reply(&peer->host->busy_poll);
    }
}

static void on_written(uv_write_t *write, int status)
{
    struct socket_peer *peer = CONTAINER_OF(write, struct socket_peer, write);
    peer->connection.bytes_in_flight = 0;
    discard_buf(workers_of(peer), &peer->sending);
    if (status < 0)
        close_peer(peer);
    else
        connection_wake(&peer->connection);
}

/* Nearly always the first call takes everything, and no write request is needed. */
static bool send_bytes(struct socket_peer *peer, struct buf *bytes)
{
    uv_buf_t rest = uv_buf_init(bytes->ptr, (unsigned)bytes->len);
    int written = uv_try_write(stream_of(peer), &rest, 1);
    size_t sent = (size_t)MAX(written, 0);
    if (written < 0 && written != UV_EAGAIN) {
        discard_buf(workers_of(peer), bytes);
        return false;
    }
    if (sent == bytes->len) {
        recycle_buffer(bytes);
        return true;
    }
    peer->sending = *bytes;
    *bytes = (struct buf){ 0 };
    peer->connection.bytes_in_flight = peer->sending.len - sent;
    rest = uv_buf_init(peer->sending.ptr + sent, (unsigned)peer->connection.bytes_in_flight);
    if (uv_write(&peer->write, stream_of(peer), &rest, 1, on_written) == 0)
        return true;
    discard_buf(workers_of(peer), &peer->sending);
    return false;
}

static bool send_outbox(struct socket_peer *peer)
{
    struct connection *connection = &peer->connection;
    struct outbox *outbox = &connection->session.outbox;
    if (outbox_bytes(outbox) >= LIMIT_QUEUED_OUTPUT_BYTES && !connection->bytes_in_flight)
        connection_wake(connection); /* it was paused */
    for (struct buf *bytes; !connection->bytes_in_flight && (bytes = outbox_next(outbox));)
        if (!send_bytes(peer, bytes))
            return false;
    return true;
}

static bool set_reading(struct socket_peer *peer, bool is_reading)
{
    if (peer->is_reading == is_reading)
        return true;
    peer->is_reading = is_reading;
    return (is_reading ? uv_read_start(stream_of(peer), on_allocate, on_read)
                       : uv_read_stop(stream_of(peer))) == 0;
}

static void update(struct connection *connection)
{
    struct socket_peer *peer = CONTAINER_OF(connection, struct socket_peer, connection);
    if (is_closing(peer))
        free_unless_in_use(peer);
    else if (!send_outbox(peer) || !set_reading(peer, connection_wants_input(connection)) ||
             (connection->session.is_over && !connection->bytes_in_flight))
        close_peer(peer);
}

void socket_accept(struct socket_host *host, uv_stream_t *listener)
{
    struct server *server = host->server;
    struct socket_peer *peer = xcalloc(1, sizeof *peer);
    struct error err;
    connection_init(&peer->connection, server, update);
    peer->connection.session.shares_loop = true;
    uv_pipe_init(listener->loop, &peer->pipe, 0);
    peer->pipe.data = peer;
    peer->host = host;

    if (uv_accept(listener, stream_of(peer)) != 0) {
        close_peer(peer);
    } else if (os_check_peer(&peer->pipe, &err) != STATUS_OK) {
        log_line(server->store.files.log_path, "refused a connection: %s", err.message);
        close_peer(peer);
    } else if (server->scheduler.task_count > LIMIT_CLIENTS) {
        error_format(&err, "the daemon is at its limit of %d clients", LIMIT_CLIENTS);
        session_refuse(&peer->connection.session, RPC_LIMIT_EXCEEDED, err.message);
    }
    update(&peer->connection);
}
