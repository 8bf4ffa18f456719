/* job.h: work that is too long for the loop thread.
 *
 * Long jobs wait in lanes of their own, so they never take the threads that short ones need.
 */
#ifndef SERVER_JOB_H
#define SERVER_JOB_H

#include "base/buf.h"

#include <uv.h>

enum job_lane {
    LANE_SHORT,   /* a few milliseconds */
    LANE_CATALOG, /* compiling or generating one */
    LANE_REQUEST, /* parsing or answering a heavy one */
    LANE_COUNT,
};

struct job {
    void (*work)(struct job *job);   /* on another thread */
    void (*finish)(struct job *job); /* then on the loop's; it may free or restart the job */

    struct lane *lane;
    struct job *next;
    uv_work_t request;
};

struct lane {
    uv_loop_t *loop;
    struct job *first, *last; /* those that wait */
    unsigned running, width;
};

struct workers {
    struct lane lanes[LANE_COUNT];
};

/* Without a loop nobody else is waiting, so a job's two steps run before job_start returns. */
void workers_init(struct workers *workers, uv_loop_t *loop);
bool workers_are_busy(const struct workers *workers);
bool workers_have_room(const struct workers *workers, enum job_lane lane); /* for a job, now */

void job_start(struct workers *workers, enum job_lane lane, struct job *job);

/* Each frees its argument and leaves it empty. Unmapping many megabytes is a job too. */
void discard_buf(struct workers *workers, struct buf *buf);
void discard_arena(struct workers *workers, struct arena *arena);

#endif
