/* libuv's own pool has one queue for all jobs, and starts every thread for the first of them. */
#include "server/job.h"

#include "base/memory.h"

#include <stdlib.h>

enum { DISCARD_INLINE_BYTES = 1 << 20, STACK_BYTES = 8 << 20 };

static const unsigned widths[LANE_COUNT] = {
    [LANE_SHORT] = 3, [LANE_CATALOG] = 2, [LANE_REQUEST] = 3, [LANE_EDITOR] = 3
};

static _Thread_local struct workers *employer; /* NULL unless this thread is a worker */

static void enqueue(struct job_queue *queue, struct job *job)
{
    job->next = NULL;
    if (queue->first)
        queue->last->next = job;
    else
        queue->first = job;
    queue->last = job;
}

/* ---- On a worker ---- */

static void hand_to_loop(struct job *job)
{
    uv_mutex_lock(&employer->mutex);
    enqueue(&employer->worked, job);
    uv_mutex_unlock(&employer->mutex);
    uv_async_send(&employer->bell);
}

/* NULL when the workers end. */
static struct job *await_job(struct lane *lane)
{
    uv_mutex_lock(&employer->mutex);
    while (!lane->waiting.first && !employer->is_ending)
        uv_cond_wait(&lane->has_job, &employer->mutex);
    struct job *job = lane->waiting.first;
    if (job)
        lane->waiting.first = job->next;
    uv_mutex_unlock(&employer->mutex);
    return job;
}

static void serve_lane(void *context)
{
    struct lane *lane = context;
    employer = lane->workers;
    for (struct job *job; (job = await_job(lane));) {
        job->work(job);
        hand_to_loop(job);
    }
}

/* A job of no lane, which has only its second step. */
struct loop_call {
    struct job job;
    void (*function)(void *context);
    void *context;
    uv_sem_t is_done;
};

static void make_call(struct job *job)
{
    struct loop_call *call = CONTAINER_OF(job, struct loop_call, job);
    call->function(call->context);
    uv_sem_post(&call->is_done);
}

void run_on_loop(void (*function)(void *context), void *context)
{
    if (!employer) {
        function(context);
        return;
    }
    struct loop_call call = { { .finish = make_call }, function, context };
    if (uv_sem_init(&call.is_done, 0) != 0)
        abort();
    hand_to_loop(&call.job);
    uv_sem_wait(&call.is_done);
    uv_sem_destroy(&call.is_done);
}

/* ---- On the loop ---- */

static void finish_jobs(uv_async_t *bell)
{
    struct workers *workers = CONTAINER_OF(bell, struct workers, bell);
    uv_mutex_lock(&workers->mutex);
    struct job *job = workers->worked.first;
    workers->worked.first = NULL;
    uv_mutex_unlock(&workers->mutex);
    for (struct job *next; job; job = next) {
        next = job->next;
        if (job->lane)
            job->lane->unfinished--;
        job->finish(job);
    }
    if (!workers_are_busy(workers))
        uv_unref((uv_handle_t *)bell);
}

void workers_init(struct workers *workers, uv_loop_t *loop)
{
    *workers = (struct workers){ loop };
    if (!loop)
        return;
    if (uv_mutex_init(&workers->mutex) != 0 ||
        uv_async_init(loop, &workers->bell, finish_jobs) != 0)
        abort();
    uv_unref((uv_handle_t *)&workers->bell);
    for (enum job_lane lane = 0; lane < LANE_COUNT; lane++) {
        workers->lanes[lane] = (struct lane){ workers, .width = widths[lane] };
        if (uv_cond_init(&workers->lanes[lane].has_job) != 0)
            abort();
    }
}

void workers_end(struct workers *workers)
{
    if (!workers->loop)
        return;
    uv_mutex_lock(&workers->mutex);
    workers->is_ending = true;
    uv_mutex_unlock(&workers->mutex);
    for (struct lane *lane = workers->lanes; lane < workers->lanes + LANE_COUNT; lane++) {
        uv_cond_broadcast(&lane->has_job);
        while (lane->thread_count)
            uv_thread_join(&lane->threads[--lane->thread_count]);
        uv_cond_destroy(&lane->has_job);
    }
    uv_mutex_destroy(&workers->mutex);
    uv_close((uv_handle_t *)&workers->bell, NULL);
    uv_run(workers->loop, UV_RUN_NOWAIT);
    workers->loop = NULL;
}

bool workers_are_busy(const struct workers *workers)
{
    for (enum job_lane lane = 0; lane < LANE_COUNT; lane++)
        if (workers->lanes[lane].unfinished)
            return true;
    return false;
}

bool workers_have_room(const struct workers *workers, enum job_lane lane)
{
    return workers->loop && workers->lanes[lane].unfinished < workers->lanes[lane].width;
}

/* A lane that has one thread can do without more. */
static void add_thread(struct lane *lane)
{
    static const uv_thread_options_t options = { UV_THREAD_HAS_STACK_SIZE, STACK_BYTES };
    if (uv_thread_create_ex(&lane->threads[lane->thread_count], &options, serve_lane, lane) == 0) {
        lane->thread_count++;
    } else if (!lane->thread_count) {
        fputs("tsuyu: the system is out of threads\n", stderr);
        _Exit(2);
    }
}

void job_start(struct workers *workers, enum job_lane lane_id, struct job *job)
{
    if (!workers->loop) {
        job->work(job);
        job->finish(job);
        return;
    }
    struct lane *lane = job->lane = &workers->lanes[lane_id];
    uv_mutex_lock(&workers->mutex);
    enqueue(&lane->waiting, job);
    uv_mutex_unlock(&workers->mutex);
    uv_ref((uv_handle_t *)&workers->bell);
    uv_cond_signal(&lane->has_job);
    if (++lane->unfinished > lane->thread_count && lane->thread_count < lane->width)
        add_thread(lane);
}

/* ---- Discarding ---- */

struct discard_job {
    struct job job;
    void (*free_object)(void *object);
    void *object;
};

static void free_content(struct job *job)
{
    struct discard_job *own = CONTAINER_OF(job, struct discard_job, job);
    own->free_object(own->object);
}

static void free_job(struct job *job)
{
    free(CONTAINER_OF(job, struct discard_job, job));
}

void discard(struct workers *workers, void (*free_object)(void *object), void *object)
{
    if (employer) {
        free_object(object);
        return;
    }
    struct discard_job *job = xcalloc(1, sizeof *job);
    *job = (struct discard_job){ { free_content, free_job }, free_object, object };
    job_start(workers, LANE_SHORT, &job->job);
}

void discard_buf(struct workers *workers, struct buf *buf)
{
    if (buf->capacity > DISCARD_INLINE_BYTES)
        discard(workers, free, buf->ptr);
    else
        buf_free(buf);
    *buf = (struct buf){ 0 };
}

static void free_arena(void *arena)
{
    arena_free(arena);
    free(arena);
}

void discard_arena(struct workers *workers, struct arena *arena)
{
    struct arena *moved = xcalloc(1, sizeof *moved);
    *moved = *arena;
    *arena = (struct arena){ 0 };
    discard(workers, free_arena, moved);
}
