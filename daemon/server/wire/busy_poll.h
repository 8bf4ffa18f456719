/* busy_poll.h: staying awake for a moment after a reply.
 *
 * A compiler asks its next question microseconds after each answer, and waking a sleeping processor
 * costs several times what the answer does. So the loop polls briefly instead of sleeping. Each
 * time that this is in vain it is tried less often, so slow clients, busy machines and a client on
 * the same processor pay almost nothing.
 */
#ifndef SERVER_WIRE_BUSY_POLL_H
#define SERVER_WIRE_BUSY_POLL_H

#include <uv.h>

struct busy_poll {
    uv_idle_t idle; /* the owner closes it */
    uint64_t until_ns;
    unsigned rounds; /* of the present poll */
    unsigned turns_to_skip, backoff;
};

void busy_poll_init(struct busy_poll *poll, uv_loop_t *loop);
void busy_poll_after_reply(struct busy_poll *poll);

#endif
