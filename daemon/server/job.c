#include "server/job.h"

#include "base/macros.h"

static void on_work(uv_work_t *request)
{
    struct job *job = CONTAINER_OF(request, struct job, request);
    job->work(job);
}

static void on_finish(uv_work_t *request, int status)
{
    (void)status; /* jobs are never cancelled */
    struct job *job = CONTAINER_OF(request, struct job, request);
    job->finish(job);
}

void job_start(uv_loop_t *loop, struct job *job)
{
    if (loop) {
        uv_queue_work(loop, &job->request, on_work, on_finish);
        return;
    }
    job->work(job);
    job->finish(job);
}
