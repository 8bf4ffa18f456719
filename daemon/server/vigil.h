/* vigil.h: staying awake for a moment after a reply.
 *
 * A compiler asks its next question microseconds after each answer, and waking a sleeping processor
 * costs several times what the answer does. So the loop polls briefly instead of sleeping. Each
 * time that this is in vain it is tried less often, so slow clients and busy machines pay almost
 * nothing.
 */
#ifndef SERVER_VIGIL_H
#define SERVER_VIGIL_H

#include <uv.h>

struct vigil {
    uv_idle_t poller; /* the owner closes it */
    uint64_t until_ns;
    unsigned turns_to_skip, backoff;
};

void vigil_init(struct vigil *vigil, uv_loop_t *loop);
void vigil_after_reply(struct vigil *vigil);

#endif
