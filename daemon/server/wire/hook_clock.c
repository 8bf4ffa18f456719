#include "server/wire/hook_clock.h"

/* The loop polls between the second and the third, so input that has come goes first. */
enum { TURNS_UNTIL_DRAINED = 3 };

static void owe_drained(struct hook_clock *clock)
{
    clock->turns_until_drained = MAX(clock->turns_until_drained, 1);
    task_wake(&clock->session->task);
}

static void tell_editor(struct hook_clock *clock, enum catalog_event event)
{
    clock->session->hooks->catalog(clock->session->state, event);
    owe_drained(clock);
}

/* The turn that follows also retries a handler that found the store busy just before the news. */
void hooks_tell_news(struct hook_clock *clock)
{
    struct task *task = &clock->session->task;
    if (clock->has_catalog_news)
        tell_editor(clock, CATALOG_SETTLED);
    if (task->has_alarm_rung)
        owe_drained(clock);
    clock->has_catalog_news = task->has_alarm_rung = false;
}

void hooks_tell_of_compiling(struct hook_clock *clock)
{
    bool is_compiling = client_awaits_compiling(&clock->session->client);
    if (is_compiling && !clock->was_told_compiling)
        tell_editor(clock, CATALOG_COMPILING);
    clock->was_told_compiling = is_compiling;
}

void hooks_note_message(struct hook_clock *clock)
{
    clock->turns_until_drained = TURNS_UNTIL_DRAINED;
}

static void run_due(void *context)
{
    struct hook_clock *clock = context;
    struct session *session = clock->session;
    if (clock->runs_tick)
        session->hooks->tick(session->state);
    if (clock->runs_drained && session->hooks->drained(session->state))
        clock->turns_until_drained = 1;
}

void hooks_run_when_idle(struct hook_clock *clock)
{
    struct session *session = clock->session;
    clock->runs_tick = clock->is_tick_due;
    clock->is_tick_due = false;
    if (clock->runs_tick) {
        session->client.epoch = ++session->server->store.epoch;
        owe_drained(clock);
    }
    clock->runs_drained = clock->turns_until_drained && --clock->turns_until_drained == 0;
    if (clock->runs_tick || clock->runs_drained)
        session_run_editor(session, run_due, clock);
    if (!session->is_away && clock->turns_until_drained)
        task_wake(&session->task);
}

static void run_oversized(void *context)
{
    struct hook_clock *clock = context;
    clock->session->hooks->oversized(clock->session->state, clock->oversized_params,
                                     clock->oversized_reason);
}

void hooks_tell_of_oversized(struct hook_clock *clock, const json_t *params, const char *reason)
{
    clock->oversized_params = params;
    clock->oversized_reason = reason;
    session_run_editor(clock->session, run_oversized, clock);
}
