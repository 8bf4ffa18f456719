#include "server/catalogs/prepared.h"

#include "base/memory.h"
#include "catalog/policy.h"

#include <stdlib.h>

struct prepared {
    atomic_size_t references;
    struct workers *workers;
    struct shared_project *shared;
    struct snapshot *snapshot;
    struct project_supplement *supplement;

    struct job job;
    struct arena arena; /* the job's */
    const struct policy *_Atomic policy;

    uv_mutex_t mutex;
    struct kept kept;
};

struct shared_project *shared_project_create(void)
{
    return shared_project_retain(xcalloc(1, sizeof(struct shared_project)));
}

struct shared_project *shared_project_retain(struct shared_project *shared)
{
    shared->references++;
    return shared;
}

void shared_project_release(struct shared_project *shared)
{
    if (!shared || --shared->references)
        return;
    readings_free(&shared->readings);
    arena_free(&shared->arena);
    free(shared);
}

void kept_clear(struct kept *kept)
{
    if (kept->state)
        kept->close(kept->state);
    *kept = (struct kept){ 0 };
}

static void compile_policy(struct job *job)
{
    struct prepared *prepared = CONTAINER_OF(job, struct prepared, job);
    prepared->policy = policy_compile(&prepared->arena, prepared->shared->project.policy,
                                      snapshot_image(prepared->snapshot));
}

static void finish_compiling(struct job *job)
{
    prepared_release(CONTAINER_OF(job, struct prepared, job));
}

struct prepared *prepared_create(struct workers *workers, struct shared_project *shared,
                                 struct snapshot *snapshot)
{
    struct prepared *prepared = xcalloc(1, sizeof *prepared);
    prepared->references = 1;
    prepared->workers = workers;
    prepared->shared = shared_project_retain(shared);
    prepared->snapshot = snapshot_retain(snapshot);
    prepared->policy = shared->project.policy;
    prepared->supplement = project_supplement_open(&shared->project, snapshot_image(snapshot));
    uv_mutex_init(&prepared->mutex);
    if (shared->project.policy) {
        prepared_retain(prepared);
        prepared->job = (struct job){ compile_policy, finish_compiling };
        job_start(workers, LANE_CATALOG, &prepared->job);
    }
    return prepared;
}

void prepared_retain(struct prepared *prepared)
{
    if (prepared)
        prepared->references++;
}

static void free_prepared(void *object)
{
    struct prepared *prepared = object;
    kept_clear(&prepared->kept);
    uv_mutex_destroy(&prepared->mutex);
    project_supplement_close(prepared->supplement);
    arena_free(&prepared->arena);
    snapshot_release(prepared->snapshot);
    shared_project_release(prepared->shared);
    free(prepared);
}

void prepared_release(struct prepared *prepared)
{
    if (prepared && --prepared->references == 0)
        discard(prepared->workers, free_prepared, prepared);
}

bool prepared_is_for(const struct prepared *prepared, const struct snapshot *snapshot)
{
    return prepared && prepared->snapshot == snapshot;
}

const struct policy *prepared_policy(const struct prepared *prepared)
{
    return prepared->policy;
}

struct project_supplement *prepared_supplement(const struct prepared *prepared)
{
    return prepared->supplement;
}

struct kept *prepared_lock(struct prepared *prepared)
{
    uv_mutex_lock(&prepared->mutex);
    return &prepared->kept;
}

void prepared_unlock(struct prepared *prepared)
{
    uv_mutex_unlock(&prepared->mutex);
}
