#include "server/wire/busy_poll.h"

#include "os/process.h"

enum { POLL_NS = 60 * 1000, LONGEST_BACKOFF = 255 };

static void back_off(struct busy_poll *poll)
{
    uv_idle_stop(&poll->idle);
    poll->backoff = MIN(poll->backoff * 2 + 1, (unsigned)LONGEST_BACKOFF);
    poll->turns_to_skip = poll->backoff;
}

/* While an idle handle is active, the loop does not block. The client may be waiting for this very
 * processor, and must not have to wait out the poll. */
static void on_poll(uv_idle_t *idle)
{
    struct busy_poll *poll = CONTAINER_OF(idle, struct busy_poll, idle);
    os_yield();
    poll->rounds++;
    if (uv_hrtime() >= poll->until_ns)
        back_off(poll);
}

void busy_poll_init(struct busy_poll *poll, uv_loop_t *loop)
{
    *poll = (struct busy_poll){ 0 };
    uv_idle_init(loop, &poll->idle);
}

void busy_poll_after_reply(struct busy_poll *poll)
{
    /* Input that the first round finds has been no wait, so the loop would not have slept. */
    bool was_polling = uv_is_active((uv_handle_t *)&poll->idle);
    if (was_polling && poll->rounds == 1)
        back_off(poll);
    else if (was_polling)
        poll->backoff /= 2;
    if (poll->turns_to_skip) {
        poll->turns_to_skip--;
        return;
    }
    poll->rounds = 0;
    poll->until_ns = uv_hrtime() + POLL_NS;
    uv_idle_start(&poll->idle, on_poll);
}
