#include "server/server.h"

#include "os/process.h"
#include "server/method.h"

static void on_tick(uv_timer_t *ticker)
{
    struct server *server = CONTAINER_OF(ticker, struct server, ticker);
    server->store.epoch++;
    for (struct task *task = server->scheduler.tasks; task; task = task->next)
        task->tick(task);
    store_sweep(&server->store, uv_now(ticker->loop));

    /* What a burst of requests or clients needed goes back to the system. Trimming would have to
     * wait for the heap of a busy worker. */
    if (server->has_garbage && !workers_are_busy(&server->scheduler.workers)) {
        os_trim_memory();
        server->has_garbage = false;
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

void server_init(struct server *server, uv_loop_t *loop, const struct method_table *const *tables)
{
    *server = (struct server){ .started_ns = uv_hrtime() };
    scheduler_init(&server->scheduler, loop);
    store_init(&server->store, &server->scheduler);
    for (; *tables; tables++)
        add_routes(server, *tables);
    if (!loop)
        return;
    uv_timer_init(loop, &server->ticker);
    uv_timer_start(&server->ticker, on_tick, SERVER_TICK_MS, SERVER_TICK_MS);
}

void server_close(struct server *server)
{
    scheduler_close(&server->scheduler);
    uv_close((uv_handle_t *)&server->ticker, NULL);
}

void server_free(struct server *server)
{
    workers_end(&server->scheduler.workers);
    store_free(&server->store);
    arena_free(&server->arena);
}
