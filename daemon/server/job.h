/* job.h: work that is too long for the loop thread.
 *
 * Long jobs wait in lanes of their own, so they never take the threads that short ones need. A
 * thread is started only when a job finds the others of its lane busy.
 */
#ifndef SERVER_JOB_H
#define SERVER_JOB_H

#include "base/buf.h"

#include <uv.h>

enum job_lane {
    LANE_SHORT,   /* a few milliseconds */
    LANE_CATALOG, /* compiling or generating one */
    LANE_REQUEST, /* parsing or answering a heavy one */
    LANE_EDITOR,  /* whatever an editor on the socket needs */
    LANE_COUNT,
};

enum { LANE_WIDTH_LIMIT = 3 };

struct job {
    void (*work)(struct job *job);   /* on another thread */
    void (*finish)(struct job *job); /* then on the loop's; it may free or restart the job */

    struct lane *lane;
    struct job *next;
};

struct job_queue {
    struct job *first, *last;
};

struct lane {
    struct workers *workers;
    struct job_queue waiting;
    uv_cond_t has_job;

    /* These are the loop thread's. */
    unsigned width, unfinished, thread_count;
    uv_thread_t threads[LANE_WIDTH_LIMIT];
};

struct workers {
    uv_loop_t *loop;
    struct lane lanes[LANE_COUNT];
    struct job_queue worked; /* for the loop to finish */
    uv_async_t bell;         /* tells it so, and keeps it alive while a job is unfinished */
    uv_mutex_t mutex;        /* guards every queue, and the next */
    bool is_ending;
};

/* They must not move afterwards. Without a loop nobody else is waiting, so a job's two steps run
 * before job_start returns. */
void workers_init(struct workers *workers, uv_loop_t *loop);

/* Once the loop has ended: joins the threads. From here on it is as if there were no loop. */
void workers_end(struct workers *workers);

bool workers_are_busy(const struct workers *workers);
bool workers_have_room(const struct workers *workers, enum job_lane lane); /* for a job, now */

void job_start(struct workers *workers, enum job_lane lane, struct job *job);

/* Any thread may call the rest. */

/* Has the loop thread make the call, and waits until it has. */
void run_on_loop(void (*function)(void *context), void *context);

/* Has any thread but the loop's free the object: unmapping many megabytes is a job too. */
void discard(struct workers *workers, void (*free_object)(void *object), void *object);

/* Each leaves its argument empty. */
void discard_buf(struct workers *workers, struct buf *buf);
void discard_arena(struct workers *workers, struct arena *arena);

#endif
