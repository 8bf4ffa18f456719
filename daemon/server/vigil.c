#include "server/vigil.h"

#include "base/macros.h"

enum { VIGIL_NS = 60 * 1000, LONGEST_BACKOFF = 255 };

/* While an idle handle is active, the loop does not block. */
static void on_poll(uv_idle_t *poller)
{
    struct vigil *vigil = CONTAINER_OF(poller, struct vigil, poller);
    if (uv_hrtime() < vigil->until_ns)
        return;
    uv_idle_stop(poller);
    vigil->backoff = MIN(vigil->backoff * 2 + 1, (unsigned)LONGEST_BACKOFF);
    vigil->turns_to_skip = vigil->backoff;
}

void vigil_init(struct vigil *vigil, uv_loop_t *loop)
{
    *vigil = (struct vigil){ 0 };
    uv_idle_init(loop, &vigil->poller);
}

void vigil_after_reply(struct vigil *vigil)
{
    if (vigil->turns_to_skip) {
        vigil->turns_to_skip--;
        return;
    }
    if (uv_is_active((uv_handle_t *)&vigil->poller))
        vigil->backoff /= 2;
    vigil->until_ns = uv_hrtime() + VIGIL_NS;
    uv_idle_start(&vigil->poller, on_poll);
}
