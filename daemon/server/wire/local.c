#include "server/wire/local.h"

#include "base/limits.h"
#include "base/memory.h"
#include "protocol/frame.h"
#include "server/methods.h"
#include "server/wire/connection.h"

#include <stdlib.h>

struct local_server {
    struct server server;
    struct connection connection;
    struct buf replies;
};

static void keep_output(struct connection *connection)
{
    struct local_server *local = CONTAINER_OF(connection, struct local_server, connection);
    for (struct buf *bytes; (bytes = outbox_next(&connection->session.outbox));) {
        buf_append(&local->replies, buf_str(bytes));
        recycle_buffer(bytes);
    }
}

struct local_server *local_server_open(void)
{
    struct local_server *local = xcalloc(1, sizeof *local);
    server_init(&local->server, NULL, method_tables);
    connection_init(&local->connection, &local->server, keep_output);
    return local;
}

void local_server_close(struct local_server *local)
{
    if (!local)
        return;
    session_wind_down(&local->connection.session);
    connection_free(&local->connection);
    buf_free(&local->replies);
    server_free(&local->server);
    free(local);
}

struct str local_server_exchange(struct local_server *local, struct str body)
{
    struct connection *connection = &local->connection;
    local->replies.len = 0;
    frame_write(&connection->inbox.input, body);
    do
        connection_run(connection);
    while (connection->session.task.is_awake);

    struct frame frame;
    struct error ignored; /* the session wrote the frame */
    frame_read(buf_str(&local->replies), LIMIT_REPLY_BYTES, &frame, &ignored);
    return frame.body;
}
