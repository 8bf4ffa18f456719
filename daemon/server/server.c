#include "server/server.h"

#include "os/process.h"
#include "server/holds.h"
#include "server/log.h"
#include "server/methods.h"
#include "server/subscriptions.h"

enum { DEFAULT_SWEEP_INTERVAL_MS = 5 * 60 * 1000 };

/* Sessions are freed only by the loop's close callbacks, so the list holds still here. */
static void on_round(uv_idle_t *round)
{
    struct server *server = CONTAINER_OF(round, struct server, round);
    uv_idle_stop(round);
    for (struct session *session = server->sessions; session; session = session->next)
        if (session->is_awake)
            session_run(session);
}

void server_wake(struct session *session)
{
    struct server *server = session->server;
    session->is_awake = true;
    if (server->loop && !uv_is_closing((uv_handle_t *)&server->round))
        uv_idle_start(&server->round, on_round);
}

static void on_alarm(uv_timer_t *alarm)
{
    struct server *server = CONTAINER_OF(alarm, struct server, alarm);
    for (struct session *session = server->sessions; session; session = session->next) {
        if (session->alarm_ms && session->alarm_ms <= uv_now(server->loop)) {
            session->alarm_ms = 0;
            session_owe_drained(session);
        }
    }
    server_set_alarm(server);
}

void server_set_alarm(struct server *server)
{
    uint64_t first_ms = UINT64_MAX, now_ms = uv_now(server->loop);
    for (const struct session *session = server->sessions; session; session = session->next)
        if (session->alarm_ms)
            first_ms = MIN(first_ms, session->alarm_ms);
    if (first_ms != UINT64_MAX)
        uv_timer_start(&server->alarm, on_alarm, MAX(first_ms, now_ms) - now_ms, 0);
}

/* What a burst of requests or clients needed goes back to the system. */
static void give_back_memory(struct server *server)
{
    for (struct session *session = server->sessions; session; session = session->next) {
        if (!session->input.len)
            buf_free(&session->input);
        if (!session->output.len)
            buf_free(&session->output);
    }
    os_trim_memory();
    server->has_garbage = false;
}

static void on_tick(uv_timer_t *ticker)
{
    struct server *server = CONTAINER_OF(ticker, struct server, ticker);
    server->epoch++;
    for (struct session *session = server->sessions; session; session = session->next) {
        subscriptions_refresh(session);
        holds_refresh_watched(session);
        if (session->hooks && session->hooks->tick) {
            session->is_tick_due = true;
            server_wake(session);
        }
    }
    if (server->has_garbage)
        give_back_memory(server);
    if (uv_now(server->loop) - server->swept_ms >= server->sweep_interval_ms) {
        catalog_set_close_unused(&server->catalogs, server->swept_epoch);
        server->swept_epoch = ++server->epoch;
        server->swept_ms = uv_now(server->loop);
    }
}

static void on_catalog_news(struct catalog_file *file, const struct catalog_change *change)
{
    struct server *server = CONTAINER_OF(file->set, struct server, catalogs);
    if (change && file->problem)
        log_line(server->log_path, "unusable: %s", file->problem);
    else if (change)
        log_line(server->log_path, "serving %s as %s: %zu externs added, %zu removed",
                 catalog_file_name(file), snapshot_image(file->snapshot)->id, change->added,
                 change->removed);
    for (struct session *session = server->sessions; session; session = session->next) {
        if (change)
            subscriptions_take_news(session, file, change);
        if (holds_find(session, file))
            server_wake(session);
    }
}

static void add_routes(struct server *server, const struct method_table *table)
{
    for (size_t i = 0; i < table->count; i++) {
        struct route *route = arena_new(&server->arena, struct route);
        *route = (struct route){ &table->methods[i], table };
        map_put(&server->arena, &server->routes, str_from(route->method->name), route);
    }
}

void server_init(struct server *server, uv_loop_t *loop)
{
    *server = (struct server){ .loop = loop,
                               .catalogs = { loop, on_catalog_news },
                               .sweep_interval_ms = DEFAULT_SWEEP_INTERVAL_MS,
                               .started_ns = uv_hrtime() };
    for (const struct method_table *const *table = method_tables; *table; table++)
        add_routes(server, *table);
    if (!loop)
        return;
    uv_idle_init(loop, &server->round);
    vigil_init(&server->vigil, loop);
    uv_timer_init(loop, &server->alarm);
    uv_timer_init(loop, &server->ticker);
    uv_timer_start(&server->ticker, on_tick, SESSION_TICK_MS, SESSION_TICK_MS);
}

void server_close(struct server *server)
{
    uv_close((uv_handle_t *)&server->round, NULL);
    uv_close((uv_handle_t *)&server->vigil.poller, NULL);
    uv_close((uv_handle_t *)&server->alarm, NULL);
    uv_close((uv_handle_t *)&server->ticker, NULL);
}

void server_free(struct server *server)
{
    catalog_set_close_unused(&server->catalogs, UINT64_MAX);
    project_set_clear(&server->projects);
    buf_free(&server->reply);
    arena_free(&server->request_arena);
    arena_free(&server->arena);
}
