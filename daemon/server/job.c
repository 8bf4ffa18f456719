#include "server/job.h"

#include "base/memory.h"

#include <stdlib.h>

enum { DISCARD_INLINE_BYTES = 2 << 20 };

#define THREAD_COUNT "8" /* the sum of the widths */
static const unsigned widths[LANE_COUNT] = {
    [LANE_SHORT] = 3, [LANE_CATALOG] = 2, [LANE_REQUEST] = 3
};

void workers_init(struct workers *workers, uv_loop_t *loop)
{
    if (loop)
        uv_os_setenv("UV_THREADPOOL_SIZE", THREAD_COUNT); /* libuv takes it no other way */
    for (enum job_lane lane = 0; lane < LANE_COUNT; lane++)
        workers->lanes[lane] = (struct lane){ .loop = loop, .width = widths[lane] };
}

bool workers_are_busy(const struct workers *workers)
{
    for (enum job_lane lane = 0; lane < LANE_COUNT; lane++)
        if (workers->lanes[lane].running)
            return true;
    return false;
}

bool workers_have_room(const struct workers *workers, enum job_lane lane)
{
    return workers->lanes[lane].loop && workers->lanes[lane].running < workers->lanes[lane].width;
}

static void on_work(uv_work_t *request)
{
    struct job *job = CONTAINER_OF(request, struct job, request);
    job->work(job);
}

static void on_finish(uv_work_t *request, int status);

static void start_next(struct lane *lane)
{
    struct job *job = lane->first;
    if (!job || lane->running == lane->width)
        return;
    lane->first = job->next;
    lane->running++;
    uv_queue_work(lane->loop, &job->request, on_work, on_finish);
}

static void on_finish(uv_work_t *request, int status)
{
    (void)status; /* jobs are never cancelled */
    struct job *job = CONTAINER_OF(request, struct job, request);
    job->lane->running--;
    start_next(job->lane);
    job->finish(job);
}

void job_start(struct workers *workers, enum job_lane lane_id, struct job *job)
{
    struct lane *lane = &workers->lanes[lane_id];
    if (!lane->loop) {
        job->work(job);
        job->finish(job);
        return;
    }
    job->lane = lane;
    job->next = NULL;
    if (lane->first)
        lane->last->next = job;
    else
        lane->first = job;
    lane->last = job;
    start_next(lane);
}

struct discard_job {
    struct job job;
    struct buf buf;
    struct arena arena;
};

static void free_content(struct job *job)
{
    struct discard_job *discard = CONTAINER_OF(job, struct discard_job, job);
    buf_free(&discard->buf);
    arena_free(&discard->arena);
}

static void free_job(struct job *job)
{
    free(CONTAINER_OF(job, struct discard_job, job));
}

static void discard(struct workers *workers, struct buf buf, struct arena arena)
{
    struct discard_job *job = xcalloc(1, sizeof *job);
    *job = (struct discard_job){ { free_content, free_job }, buf, arena };
    job_start(workers, LANE_SHORT, &job->job);
}

void discard_buf(struct workers *workers, struct buf *buf)
{
    if (buf->capacity > DISCARD_INLINE_BYTES)
        discard(workers, *buf, (struct arena){ 0 });
    else
        buf_free(buf);
    *buf = (struct buf){ 0 };
}

void discard_arena(struct workers *workers, struct arena *arena)
{
    discard(workers, (struct buf){ 0 }, *arena);
    *arena = (struct arena){ 0 };
}
