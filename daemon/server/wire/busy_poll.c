#include "server/wire/busy_poll.h"

#include "os/process.h"

enum { POLL_NS = 60 * 1000, LONGEST_BACKOFF = 255 };

/* While an idle handle is active, the loop does not block. The client may be waiting for this very
 * processor, and must not have to wait out the poll. */
static void on_poll(uv_idle_t *idle)
{
    struct busy_poll *poll = CONTAINER_OF(idle, struct busy_poll, idle);
    os_yield();
    if (uv_hrtime() < poll->until_ns)
        return;
    uv_idle_stop(idle);
    poll->backoff = MIN(poll->backoff * 2 + 1, (unsigned)LONGEST_BACKOFF);
    poll->turns_to_skip = poll->backoff;
}

void busy_poll_init(struct busy_poll *poll, uv_loop_t *loop)
{
    *poll = (struct busy_poll){ 0 };
    uv_idle_init(loop, &poll->idle);
}

void busy_poll_after_reply(struct busy_poll *poll)
{
    if (poll->turns_to_skip) {
        poll->turns_to_skip--;
        return;
    }
    if (uv_is_active((uv_handle_t *)&poll->idle))
        poll->backoff /= 2;
    poll->until_ns = uv_hrtime() + POLL_NS;
    uv_idle_start(&poll->idle, on_poll);
}
