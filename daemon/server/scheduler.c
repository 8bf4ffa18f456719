#include "server/scheduler.h"

void scheduler_init(struct scheduler *scheduler, uv_loop_t *loop)
{
    *scheduler = (struct scheduler){ .loop = loop };
    workers_init(&scheduler->workers, loop);
    if (!loop)
        return;
    uv_idle_init(loop, &scheduler->round);
    uv_timer_init(loop, &scheduler->alarm);
}

void scheduler_close(struct scheduler *scheduler)
{
    uv_close((uv_handle_t *)&scheduler->round, NULL);
    uv_close((uv_handle_t *)&scheduler->alarm, NULL);
}

void scheduler_spread_news(struct scheduler *scheduler)
{
    for (struct task *task = scheduler->tasks; task; task = task->next) {
        if (task->wants_news) {
            task->has_news = true;
            task_wake(task);
        }
    }
}

void task_start(struct task *task, struct scheduler *scheduler)
{
    task->scheduler = scheduler;
    task->next = scheduler->tasks;
    scheduler->tasks = task;
    scheduler->task_count++;
}

void task_end(struct task *task)
{
    struct task **link = &task->scheduler->tasks;
    while (*link != task)
        link = &(*link)->next;
    *link = task->next;
    task->scheduler->task_count--;
}

static void on_round(uv_idle_t *round)
{
    struct scheduler *scheduler = CONTAINER_OF(round, struct scheduler, round);
    uv_idle_stop(round);
    for (struct task *task = scheduler->tasks, *next; task; task = next) {
        next = task->next;
        if (task->is_awake)
            task->run(task);
    }
}

void task_wake(struct task *task)
{
    struct scheduler *scheduler = task->scheduler;
    task->is_awake = true;
    if (scheduler->loop && !uv_is_closing((uv_handle_t *)&scheduler->round))
        uv_idle_start(&scheduler->round, on_round);
}

/* Rings those that are due, and waits for the first of the others. */
static void on_alarm(uv_timer_t *alarm)
{
    struct scheduler *scheduler = CONTAINER_OF(alarm, struct scheduler, alarm);
    uint64_t first_ms = UINT64_MAX, now_ms = uv_now(scheduler->loop);
    for (struct task *task = scheduler->tasks; task; task = task->next) {
        if (task->alarm_ms > now_ms) {
            first_ms = MIN(first_ms, task->alarm_ms);
        } else if (task->alarm_ms) {
            task->alarm_ms = 0;
            task->has_alarm_rung = true;
            task_wake(task);
        }
    }
    if (first_ms != UINT64_MAX)
        uv_timer_start(alarm, on_alarm, first_ms - now_ms, 0);
}

void task_set_alarm(struct task *task, unsigned delay_ms)
{
    struct scheduler *scheduler = task->scheduler;
    if (!scheduler->loop) {
        task->has_alarm_rung = task->is_awake = true;
        return;
    }
    uv_update_time(scheduler->loop);
    task->alarm_ms = uv_now(scheduler->loop) + delay_ms;
    on_alarm(&scheduler->alarm);
}
