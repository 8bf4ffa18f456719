/* Standard input may be a pipe, a socket, a file or a console, and only a blocking read works on
 * all of them everywhere. So a thread reads, and hands the loop one piece at a time. Writing blocks
 * the loop, which has nobody else to serve. */
#include "server/wire/stdio.h"

#include "base/limits.h"
#include "server/methods.h"
#include "server/wire/connection.h"

enum { READ_BYTES = 64 << 10, INPUT_FILE = 0, OUTPUT_FILE = 1, RETRY_MS = 1 };

/* Static, because the reader may be blocked in a read until the process ends. */
static struct {
    uv_loop_t loop;
    struct server server;
    struct connection connection;
    uv_async_t arrival;
    uv_sem_t may_read;

    uv_mutex_t mutex; /* guards the next two, and `arrival` against being closed */
    bool has_piece, is_closed;
    size_t piece_bytes; /* 0 at the end of the input */
    char piece[READ_BYTES];
} stdio;

typedef int transfer_function(uv_loop_t *, uv_fs_t *, uv_file, const uv_buf_t[], unsigned, int64_t,
                              uv_fs_cb);

/* Returns 0 at the end of the stream or after a failure. */
static size_t transfer(transfer_function *function, uv_file file, char *bytes, size_t count)
{
    for (;;) {
        uv_fs_t call;
        uv_buf_t buffer = uv_buf_init(bytes, (unsigned)count);
        int result = function(NULL, &call, file, &buffer, 1, -1, NULL);
        uv_fs_req_cleanup(&call);
        if (result != UV_EAGAIN && result != UV_EINTR)
            return (size_t)MAX(result, 0);
        uv_sleep(RETRY_MS); /* the parent left the stream non-blocking */
    }
}

static void read_input(void *unused)
{
    (void)unused;
    for (bool is_open = true; is_open; uv_sem_wait(&stdio.may_read)) {
        stdio.piece_bytes = transfer(uv_fs_read, INPUT_FILE, stdio.piece, READ_BYTES);
        uv_mutex_lock(&stdio.mutex);
        stdio.has_piece = true;
        is_open = stdio.piece_bytes && !stdio.is_closed;
        if (!stdio.is_closed)
            uv_async_send(&stdio.arrival);
        uv_mutex_unlock(&stdio.mutex);
    }
}

/* Returns whether there was a piece, and room for it. */
static bool take_piece(void)
{
    uv_mutex_lock(&stdio.mutex);
    bool takes = stdio.has_piece && connection_wants_input(&stdio.connection);
    stdio.has_piece &= !takes;
    uv_mutex_unlock(&stdio.mutex);
    if (!takes)
        return false;
    buf_append(&stdio.connection.inbox.input, (struct str){ stdio.piece, stdio.piece_bytes });
    stdio.connection.has_input_ended = !stdio.piece_bytes;
    uv_sem_post(&stdio.may_read);
    return true;
}

static void on_arrival(uv_async_t *arrival)
{
    (void)arrival;
    if (take_piece())
        connection_run(&stdio.connection);
}

static void close_transport(void)
{
    uv_mutex_lock(&stdio.mutex);
    stdio.is_closed = true;
    uv_close((uv_handle_t *)&stdio.arrival, NULL);
    uv_mutex_unlock(&stdio.mutex);
    server_close(&stdio.server);
}

static bool send_all(struct buf *bytes)
{
    size_t sent = 0;
    for (size_t step = 1; step && sent < bytes->len; sent += step)
        step = transfer(uv_fs_write, OUTPUT_FILE, bytes->ptr + sent, bytes->len - sent);
    bool is_sent = sent == bytes->len;
    recycle_buffer(bytes);
    return is_sent;
}

static void update(struct connection *connection)
{
    struct session *session = &connection->session;
    bool was_paused = outbox_bytes(&session->outbox) >= LIMIT_QUEUED_OUTPUT_BYTES;
    for (struct buf *bytes; (bytes = outbox_next(&session->outbox));)
        session->is_over |= !send_all(bytes);

    if (session->is_over)
        close_transport();
    else if (take_piece() || was_paused)
        connection_wake(connection);
}

int serve_stdio(const char *default_catalog)
{
    uv_thread_t reader;
    if (uv_loop_init(&stdio.loop) || uv_async_init(&stdio.loop, &stdio.arrival, on_arrival) ||
        uv_mutex_init(&stdio.mutex) || uv_sem_init(&stdio.may_read, 0) ||
        uv_thread_create(&reader, read_input, NULL)) {
        fputs("tsuyu: cannot start: the system is out of threads or descriptors\n", stderr);
        return 2;
    }
    server_init(&stdio.server, &stdio.loop, method_tables);
    stdio.server.store.default_catalog = default_catalog;
    connection_init(&stdio.connection, &stdio.server, update);

    uv_run(&stdio.loop, UV_RUN_DEFAULT);
    if (stdio.connection.has_input_ended) /* otherwise it may be in a read that never ends */
        uv_thread_join(&reader);
    session_wind_down(&stdio.connection.session);
    connection_free(&stdio.connection);
    uv_run(&stdio.loop, UV_RUN_DEFAULT); /* what that left to the workers */
    server_free(&stdio.server);
    uv_loop_close(&stdio.loop);
    return stdio.connection.session.exit_status;
}
