#include "server/local_transport.h"

#include "base/memory.h"
#include "protocol/frame.h"
#include "server/transport.h"

#include <stdlib.h>

struct local_server {
    struct server server;
    struct session session;
};

static void keep_output(struct session *session)
{
    (void)session;
}

struct local_server *local_server_open(void)
{
    struct local_server *local = xcalloc(1, sizeof *local);
    server_init(&local->server, NULL);
    session_init(&local->session, &local->server, keep_output);
    return local;
}

void local_server_close(struct local_server *local)
{
    if (!local)
        return;
    session_free(&local->session);
    server_free(&local->server);
    free(local);
}

struct str local_server_exchange(struct local_server *local, struct str body)
{
    struct session *session = &local->session;
    session->output.len = 0;
    frame_write(&session->input, body);
    do
        session_run(session);
    while (session->is_awake);

    struct frame frame;
    struct error ignored; /* the session wrote the frame */
    frame_read(buf_str(&session->output), LIMIT_REPLY_BYTES, &frame, &ignored);
    return frame.body;
}
