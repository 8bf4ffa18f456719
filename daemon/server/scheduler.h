/* scheduler.h: whose turn it is on the loop.
 *
 * A task runs for one short slice; what is left waits for the next round. Whatever else concerns a
 * task only wakes it, so nothing is ever re-entered, and no lower part calls a higher one.
 */
#ifndef SERVER_SCHEDULER_H
#define SERVER_SCHEDULER_H

#include "server/job.h"

struct task {
    void (*run)(struct task *task);  /* may end the task, but no other */
    void (*tick)(struct task *task); /* a few times a second */

    struct scheduler *scheduler;
    struct task *next;
    bool is_awake;
    bool wants_news, has_news; /* of catalogs and projects; the task clears the latter */
    bool has_alarm_rung;       /* likewise */
    uint64_t alarm_ms;         /* on the loop's clock; 0 if none is set */
};

struct scheduler {
    uv_loop_t *loop; /* NULL for a server that only ever has one caller, who waits */
    uv_idle_t round;
    uv_timer_t alarm;
    struct workers workers;
    struct task *tasks;
    size_t task_count;
};

/* It must not move afterwards. */
void scheduler_init(struct scheduler *scheduler, uv_loop_t *loop);
void scheduler_close(struct scheduler *scheduler);

/* Wakes each task that wants news. */
void scheduler_spread_news(struct scheduler *scheduler);

void task_start(struct task *task, struct scheduler *scheduler);
void task_end(struct task *task);

void task_wake(struct task *task);                         /* gives it a turn in the next round */
void task_set_alarm(struct task *task, unsigned delay_ms); /* replaces an earlier one */

#endif
