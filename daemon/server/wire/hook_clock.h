/* hook_clock.h: when an editor's hooks are called. Start one as { session }.
 *
 * But for noting that something is due, no call may be made while the session is away.
 */
#ifndef SERVER_WIRE_HOOK_CLOCK_H
#define SERVER_WIRE_HOOK_CLOCK_H

#include "server/session.h"

struct hook_clock {
    struct session *session;
    bool is_tick_due, has_catalog_news; /* the owner sets these */
    bool was_told_compiling;

    /* The worker's, while the session is away. */
    unsigned turns_until_drained;
    bool runs_tick, runs_drained;
    const json_t *oversized_params;
    const char *oversized_reason;
};

/* At the start of each turn, and at its end. */
void hooks_tell_news(struct hook_clock *clock);
void hooks_tell_of_compiling(struct hook_clock *clock);

void hooks_note_message(struct hook_clock *clock); /* it puts `drained` off */

/* Each of these may send the session away. The arguments are borrowed until it is back. */
void hooks_run_when_idle(struct hook_clock *clock);
void hooks_tell_of_oversized(struct hook_clock *clock, const json_t *params, const char *reason);

static inline bool hooks_are_pending(const struct hook_clock *clock)
{
    return clock->session->is_away || clock->turns_until_drained;
}

#endif
