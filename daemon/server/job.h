/* job.h: work that is too long for the loop thread. */
#ifndef SERVER_JOB_H
#define SERVER_JOB_H

#include <uv.h>

struct job {
    void (*work)(struct job *job);   /* on another thread */
    void (*finish)(struct job *job); /* then on the loop's; it may free the job */
    uv_work_t request;
};

/* Without a loop nobody else is waiting, so both steps run before this returns. */
void job_start(uv_loop_t *loop, struct job *job);

#endif
