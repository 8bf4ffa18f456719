/* parse_run.h: consecutive frames of one session, parsed off the loop.
 *
 * That keeps a large message from holding up other clients. And since parsing is half the cost of a
 * request, a deep pipeline goes faster when one run is parsed while the one before is answered.
 */
#ifndef SERVER_WIRE_PARSE_RUN_H
#define SERVER_WIRE_PARSE_RUN_H

#include "base/vec.h"
#include "protocol/message.h"
#include "server/scheduler.h"

struct parsed_body {
    json_t *message; /* NULL if the body is refused */
    enum rpc_code code;
    const char *refusal;
};

struct parse_run {
    struct job job;
    struct workers *workers;
    struct task *task; /* NULL once it is released */
    uint64_t epoch;    /* of its messages */
    bool is_parsed;    /* until then, the rest belongs to another thread */

    struct arena arena;
    struct buf owner; /* of the frames, until they are parsed */
    struct str frames;
    VEC(struct parsed_body) bodies;
    size_t taken;
};

/* On the calling thread. The result is in the arena. */
struct parsed_body parse_body(struct arena *arena, struct str body);

/* Takes over `owner`, which holds whole and well-formed `frames`. The task is woken at the end. */
struct parse_run *parse_run_start(struct task *task, struct buf owner, struct str frames);
void parse_run_release(struct parse_run *run); /* at any time; NULL is fine */

#endif
