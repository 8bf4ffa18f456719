#include "server/daemon.h"

#include "base/version.h"
#include "os/endpoint.h"
#include "os/folder.h"
#include "os/lock.h"
#include "os/path.h"
#include "server/log.h"
#include "server/methods.h"
#include "server/wire/socket.h"

#include <signal.h>

enum {
    ENDPOINT_CHECK_MS = 1000,
    FAREWELL_MS = 500, /* for clients to read their last replies */
};

static const int stop_signals[] = { SIGTERM, SIGINT, SIGHUP };

struct daemon {
    struct server server;
    struct socket_host host;
    const struct daemon_options *options;
    struct os_endpoint endpoint;
    struct os_lock lock;
    const char *log_path; /* or NULL */
    uv_pipe_t listener;
    uv_signal_t signals[COUNT_OF(stop_signals)];
    uv_timer_t deadline; /* of idleness, and then of the farewell */
    uv_timer_t endpoint_check;
    bool is_stopping;
};

static struct daemon *daemon_of(struct server *server)
{
    return CONTAINER_OF(server, struct daemon, server);
}

static void close_handles(struct daemon *daemon)
{
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        uv_close((uv_handle_t *)&daemon->signals[i], NULL);
    uv_close((uv_handle_t *)&daemon->deadline, NULL);
    uv_close((uv_handle_t *)&daemon->host.busy_poll.idle, NULL);
    server_close(&daemon->server);
}

static void on_farewell_over(uv_timer_t *timer)
{
    struct daemon *daemon = timer->loop->data;
    for (struct task *task = daemon->server.scheduler.tasks; task; task = task->next)
        socket_abort(connection_of(task));
}

/* The endpoint is given up first, so that a successor can start while this one winds down. */
static void stop(struct daemon *daemon, const char *reason)
{
    if (daemon->is_stopping)
        return;
    daemon->is_stopping = true;
    log_line(daemon->log_path, "stopping: %s", reason);
    os_stop_listening(&daemon->listener, &daemon->endpoint);
    uv_close((uv_handle_t *)&daemon->endpoint_check, NULL);
    os_lock_release(&daemon->lock);

    for (struct task *task = daemon->server.scheduler.tasks; task; task = task->next)
        session_end(&connection_of(task)->session, 0);
    if (daemon->server.scheduler.tasks)
        uv_timer_start(&daemon->deadline, on_farewell_over, FAREWELL_MS, 0);
    else
        close_handles(daemon);
}

static void on_stop_request(struct server *server)
{
    stop(daemon_of(server), "a client asked");
}

static void on_signal(uv_signal_t *handle, int number)
{
    (void)number;
    stop(handle->loop->data, "a signal came");
}

static bool is_client_coming(const struct daemon *daemon)
{
    struct os_lock lock;
    struct error ignored;
    enum status status = os_lock_acquire(daemon->endpoint.start_lock_path, &lock, &ignored);
    if (status == STATUS_OK)
        os_lock_release(&lock);
    return status == STATUS_BUSY;
}

/* A launcher polls for its daemon. With a short timeout it could miss one after another. */
static void on_idle(uv_timer_t *timer)
{
    struct daemon *daemon = timer->loop->data;
    if (is_client_coming(daemon))
        uv_timer_start(timer, on_idle, daemon->options->idle_timeout_ms, 0);
    else
        stop(daemon, "no client came");
}

/* Without its socket nobody can reach this daemon, yet its lock would keep out a new one. */
static void on_endpoint_check(uv_timer_t *timer)
{
    struct daemon *daemon = timer->loop->data;
    if (!os_is_listening(&daemon->endpoint))
        stop(daemon, "the socket was removed");
}

static void on_session_closed(struct socket_host *host)
{
    struct daemon *daemon = daemon_of(host->server);
    if (daemon->server.scheduler.tasks)
        return;
    if (daemon->is_stopping)
        close_handles(daemon);
    else if (daemon->options->idle_timeout_ms)
        uv_timer_start(&daemon->deadline, on_idle, daemon->options->idle_timeout_ms, 0);
}

static void on_connection(uv_stream_t *listener, int status)
{
    struct daemon *daemon = listener->loop->data;
    if (status < 0) {
        log_line(daemon->log_path, "cannot accept: %s", uv_strerror(status));
        return;
    }
    uv_timer_stop(&daemon->deadline);
    socket_accept(&daemon->host, listener);
}

static void set_up(struct daemon *daemon, uv_loop_t *loop)
{
    struct server *server = &daemon->server;
    loop->data = daemon;
    server_init(server, loop, method_tables);
    daemon->host = (struct socket_host){ server, .on_closed = on_session_closed };
    busy_poll_init(&daemon->host.busy_poll, loop);
    server->store.default_catalog = daemon->options->default_catalog;
    server->endpoint = daemon->endpoint.address;
    server->stop = on_stop_request;
    if (daemon->options->idle_timeout_ms)
        server->store.sweep_interval_ms = daemon->options->idle_timeout_ms / 2;

    const char *cache;
    struct error ignored;
    if (os_cache_folder(&server->arena, &cache, &ignored) == STATUS_OK)
        daemon->log_path = os_path_join(&server->arena, cache, LOG_NAME);
    server->store.files.log_path = daemon->log_path;

    uv_pipe_init(loop, &daemon->listener, 0);
    uv_timer_init(loop, &daemon->deadline);
    uv_timer_init(loop, &daemon->endpoint_check);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_signal_init(loop, &daemon->signals[i]);
        uv_signal_start(&daemon->signals[i], on_signal, stop_signals[i]);
    }
}

/* Releases the lock, whatever happens. */
static enum status serve(struct daemon *daemon, struct error *err)
{
    uv_loop_t loop;
    int failure = uv_loop_init(&loop);
    if (failure) {
        os_lock_release(&daemon->lock);
        return error_set(err, STATUS_IO, "cannot start: %s", uv_strerror(failure));
    }
    set_up(daemon, &loop);
    enum status status = os_listen(&daemon->listener, &daemon->endpoint, on_connection, err);
    if (status == STATUS_OK) {
        log_line(daemon->log_path, "tsuyu " TSUYU_VERSION " is listening on %s",
                 daemon->endpoint.address);
        daemon->options->on_listening(daemon->endpoint.address);
        uv_timer_start(&daemon->endpoint_check, on_endpoint_check, ENDPOINT_CHECK_MS,
                       ENDPOINT_CHECK_MS);
        on_session_closed(&daemon->host);
    } else {
        stop(daemon, err->message);
    }
    uv_run(&loop, UV_RUN_DEFAULT);
    server_free(&daemon->server);
    uv_loop_close(&loop);
    return status;
}

enum status daemon_run(const struct daemon_options *options, struct error *err)
{
    struct arena arena = { 0 };
    struct daemon daemon = { .options = options };
    enum status status = os_endpoint_find(&arena, options->endpoint, &daemon.endpoint, err);
    if (status == STATUS_OK)
        status = os_lock_acquire(daemon.endpoint.lock_path, &daemon.lock, err);
    if (status == STATUS_OK)
        status = serve(&daemon, err);
    if (status == STATUS_BUSY)
        error_format(err, "a daemon is already running on %s", daemon.endpoint.address);
    arena_free(&arena);
    return status;
}
