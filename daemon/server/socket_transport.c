#include "server/socket_transport.h"

#include "base/memory.h"
#include "os/endpoint.h"
#include "server/log.h"

#include <stdlib.h>

enum { READ_BYTES = 64 << 10 };

struct socket_session {
    struct session session;
    uv_pipe_t pipe;
    uv_write_t write;
    struct buf sending; /* what `write` is working on */
    bool is_reading;
    void (*on_closed)(struct server *server);
};

static uv_stream_t *stream_of(struct socket_session *client)
{
    return (uv_stream_t *)&client->pipe;
}

static bool is_closing(const struct socket_session *client)
{
    return uv_is_closing((const uv_handle_t *)&client->pipe);
}

static void on_close(uv_handle_t *handle)
{
    struct socket_session *client = handle->data;
    struct server *server = client->session.server;
    session_free(&client->session);
    client->on_closed(server);
    buf_free(&client->sending);
    free(client);
}

static void close_client(struct socket_session *client)
{
    client->session.is_over = true;
    if (!is_closing(client))
        uv_close((uv_handle_t *)&client->pipe, on_close);
}

void socket_session_abort(struct session *session)
{
    close_client(CONTAINER_OF(session, struct socket_session, session));
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *room)
{
    (void)suggested;
    struct socket_session *client = handle->data;
    *room = uv_buf_init(buf_reserve(&client->session.input, READ_BYTES), READ_BYTES);
}

static void update(struct session *session);

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *room)
{
    (void)room;
    struct socket_session *client = stream->data;
    struct session *session = &client->session;
    if (count < 0)
        session->has_input_ended = true;
    else
        session->input.len += (size_t)count;

    /* After a full buffer libuv reads again at once: running now would take many turns in a row. */
    if (session->is_awake || count == READ_BYTES) {
        server_wake(session);
        update(session);
    } else {
        session_run(session);
        if (!session->is_over && !catalog_set_is_loading(&session->server->catalogs))
            vigil_after_reply(&session->server->vigil);
    }
}

static void on_written(uv_write_t *write, int status)
{
    struct socket_session *client = CONTAINER_OF(write, struct socket_session, write);
    client->session.bytes_in_flight = 0;
    buf_free(&client->sending);
    if (status < 0)
        close_client(client);
    else
        server_wake(&client->session);
}

/* Nearly always the first call takes everything, and no write request is needed. */
static bool send_output(struct socket_session *client)
{
    struct session *session = &client->session;
    struct buf output = session->output;
    uv_buf_t bytes = uv_buf_init(output.ptr, (unsigned)output.len);
    int written = uv_try_write(stream_of(client), &bytes, 1);
    if (written < 0 && written != UV_EAGAIN)
        return false;
    size_t sent = (size_t)MAX(written, 0);
    if (sent == output.len) {
        if (sent >= LIMIT_QUEUED_OUTPUT_BYTES)
            server_wake(session);
        recycle_buffer(&session->output);
        return true;
    }
    session->output = (struct buf){ 0 };
    client->sending = output;
    session->bytes_in_flight = output.len - sent;
    bytes = uv_buf_init(output.ptr + sent, (unsigned)session->bytes_in_flight);
    return uv_write(&client->write, stream_of(client), &bytes, 1, on_written) == 0;
}

static bool set_reading(struct socket_session *client, bool is_reading)
{
    if (client->is_reading == is_reading)
        return true;
    client->is_reading = is_reading;
    return (is_reading ? uv_read_start(stream_of(client), on_allocate, on_read)
                       : uv_read_stop(stream_of(client))) == 0;
}

static void update(struct session *session)
{
    struct socket_session *client = CONTAINER_OF(session, struct socket_session, session);
    if (is_closing(client))
        return;
    bool is_working = !session->output.len || session->bytes_in_flight || send_output(client);
    if (!is_working || !set_reading(client, session_wants_input(session)) ||
        (session->is_over && !session->bytes_in_flight))
        close_client(client);
}

void socket_session_accept(struct server *server, uv_stream_t *listener,
                           void (*on_closed)(struct server *server))
{
    struct socket_session *client = xcalloc(1, sizeof *client);
    struct error err;
    session_init(&client->session, server, update);
    uv_pipe_init(server->loop, &client->pipe, 0);
    client->pipe.data = client;
    client->on_closed = on_closed;

    if (uv_accept(listener, stream_of(client)) != 0) {
        close_client(client);
    } else if (os_check_peer(&client->pipe, &err) != STATUS_OK) {
        log_line(server->log_path, "refused a connection: %s", err.message);
        close_client(client);
    } else if (server->session_count > LIMIT_CLIENTS) {
        error_format(&err, "the daemon is at its limit of %d clients", LIMIT_CLIENTS);
        session_refuse(&client->session, RPC_LIMIT_EXCEEDED, err.message);
    }
    update(&client->session);
}
