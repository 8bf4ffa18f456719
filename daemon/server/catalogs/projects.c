#include "server/catalogs/projects.h"

#include "base/limits.h"
#include "base/memory.h"
#include "os/path.h"
#include "project/automatic.h"
#include "project/supplement.h"

#include <stdlib.h>

enum { RETRY_NS = 1000 * 1000 * 1000, LOOP_PROBE_LIMIT = 1000 };

/* While it runs, the loop leaves the entry's address and `shared` alone. */
struct open_job {
    struct job job;
    struct project_entry *entry;
    uint64_t epoch;

    struct shared_project *shared;
    struct probes probes;
    bool needs_generating;
    struct loaded_catalog unsaved;
    enum status status;
    struct error error;
};

static void find(struct job *base)
{
    struct open_job *job = CONTAINER_OF(base, struct open_job, job);
    struct arena *arena = &job->shared->arena;
    struct project *project = &job->shared->project;
    const char *start = job->entry->start;
    struct project_options options = { start, job->entry->catalog, .probes = &job->probes };
    job->status = project_find(arena, options, project, &job->error);
    if (job->status != STATUS_OK)
        return;
    project->readings = &job->shared->readings;
    job->needs_generating = automatic_catalog_is_due(arena, &job->probes, project);

    /* A mistyped folder would get the policy of what is around it, or none. */
    probes_enter(&job->probes, PROBES_OF_SETTINGS);
    if (!is_same_text(start, project->root) && probe_kind(&job->probes, start) == OS_ABSENT)
        job->status = error_set(&job->error, STATUS_NOT_FOUND, "%s: no such folder", start);
    probes_enter(&job->probes, PROBES_OF_REST);
}

static void generate(struct job *base)
{
    struct open_job *job = CONTAINER_OF(base, struct open_job, job);
    struct project *project = &job->shared->project;
    job->needs_generating = false;
    automatic_catalog_generate(&job->shared->arena, &job->probes, project);
    if (project->unsaved.len)
        job->status = catalog_load_text(project->unsaved, &job->unsaved, &job->error);
}

static void take_project(struct project_entry *entry, struct shared_project *shared,
                         const struct loaded_catalog *unsaved)
{
    prepared_release(entry->prepared);
    prepared_release(entry->prepared_for_pin);
    shared_project_release(entry->shared);
    entry->prepared = entry->prepared_for_pin = NULL;
    entry->shared = shared;
    catalog_file_hold(&entry->unsaved, NULL);
    if (!shared)
        return;
    const struct project *project = &shared->project;
    if (project->unsaved.len)
        catalog_file_hold(&entry->unsaved,
                          file_set_add_loaded(entry->set->files, project->catalog, unsaved));
    if (project->origin != ORIGIN_STARTER)
        replace_string(&entry->package_catalog,
                       project->origin == ORIGIN_PACKAGE ? project->catalog : NULL);
}

static void note_look(struct project_entry *entry, enum look look, uint64_t epoch)
{
    for (enum look covered = 0; covered <= look; covered++)
        entry->looked_epochs[covered] = MAX(entry->looked_epochs[covered], epoch);
}

static bool answers_alike(const struct shared_project *earlier, const struct project *project)
{
    return earlier && project_equal(&earlier->project, project) &&
           project_assemblies_hold(&earlier->project) &&
           project_documentation_holds(&earlier->project);
}

static void adopt(struct job *base)
{
    struct open_job *job = CONTAINER_OF(base, struct open_job, job);
    struct project_entry *entry = job->entry;
    struct scheduler *scheduler = entry->set->files->scheduler;
    scheduler_spread_news(scheduler);
    bool is_open = job->status == STATUS_OK;
    if (is_open && job->needs_generating) {
        entry->is_generating = !entry->probes.is_incomplete; /* a retry is no news to a user */
        job->job.work = generate;
        job_start(&scheduler->workers, LANE_CATALOG, &job->job);
        return;
    }
    if (is_open && !answers_alike(entry->shared, &job->shared->project)) {
        take_project(entry, job->shared, &job->unsaved);
    } else {
        if (!is_open)
            take_project(entry, NULL, NULL);
        shared_project_release(job->shared);
        catalog_unload(&job->unsaved);
    }
    replace_string(&entry->problem, is_open ? NULL : job->error.message);
    probes_free(&entry->probes);
    entry->probes = job->probes;
    note_look(entry, LOOK_AT_ALL, job->epoch);
    entry->retry_ns = uv_hrtime() + RETRY_NS;
    entry->is_opening = entry->is_generating = false;
    free(job);
}

/* Whether what a look adds to those before it is as it was. */
static bool step_holds(struct project_entry *entry, enum look step)
{
    switch (step) {
    case LOOK_AT_SETTINGS:
        return probes_hold_in(&entry->probes, PROBES_OF_SETTINGS);
    case LOOK_PATIENTLY:
        return probes_hold_in(&entry->probes, PROBES_OF_REST);
    case LOOK_AT_CATALOG:
        return !entry->probes.is_incomplete;
    case LOOK_AT_ASSEMBLIES:
        return project_assemblies_hold(&entry->shared->project);
    case LOOK_AT_ALL:
        entry->retry_ns = uv_hrtime() + RETRY_NS;
        return project_documentation_holds(&entry->shared->project);
    }
    return false;
}

/* Only the steps that have not been taken since the needed epoch are taken now. */
static bool is_current(struct project_entry *entry, enum look look, struct freshness freshness)
{
    if (!entry->shared || entry->probes.list.count > LOOP_PROBE_LIMIT)
        return false;
    if (look == LOOK_PATIENTLY && uv_hrtime() >= entry->retry_ns)
        look = LOOK_AT_ALL;
    uint64_t epoch = freshness.now;
    for (enum look step = 0; step <= look; step++) {
        if (entry->looked_epochs[step] >= freshness.needed)
            epoch = MIN(epoch, entry->looked_epochs[step]);
        else if (!step_holds(entry, step))
            return false;
    }
    note_look(entry, look, epoch);
    return true;
}

static void start_opening(struct project_entry *entry, uint64_t epoch)
{
    struct open_job *job = xcalloc(1, sizeof *job);
    *job = (struct open_job){ { find, adopt }, entry, epoch, shared_project_create() };
    entry->is_opening = true;
    job_start(&entry->set->files->scheduler->workers, LANE_SHORT, &job->job);
}

bool project_entry_refresh(struct project_entry *entry, enum look look, struct freshness freshness)
{
    entry->used_epoch = freshness.now;
    if (entry->looked_epochs[look] < freshness.needed && !entry->is_opening &&
        !is_current(entry, look, freshness))
        start_opening(entry, freshness.now);
    return entry->looked_epochs[look] >= freshness.needed;
}

void project_entry_hold(struct project_entry **slot, struct project_entry *entry)
{
    if (entry)
        entry->holders++;
    if (*slot)
        (*slot)->holders--;
    *slot = entry;
}

/* Two slots, so that a client with an old pin and one without do not undo each other's work. */
struct prepared *project_entry_prepare(struct project_entry *entry, const struct catalog_file *file,
                                       struct snapshot *snapshot)
{
    struct prepared **slot =
        snapshot == file->snapshot ? &entry->prepared : &entry->prepared_for_pin;
    if (!prepared_is_for(*slot, snapshot)) {
        prepared_release(*slot);
        *slot = prepared_create(&entry->set->files->scheduler->workers, entry->shared, snapshot);
    }
    return *slot;
}

static bool is_closable(const struct project_entry *entry)
{
    return !entry->holders && !entry->is_opening;
}

static void close_entry(struct project_entry **link)
{
    struct project_entry *entry = *link;
    *link = entry->next;
    take_project(entry, NULL, NULL);
    probes_free(&entry->probes);
    free(entry->package_catalog);
    free(entry->problem);
    free(entry->catalog);
    free(entry->start);
    free(entry);
}

static void make_room(struct project_set *set)
{
    struct project_entry **oldest = NULL;
    size_t closable = 0;
    for (struct project_entry **link = &set->first; *link; link = &(*link)->next) {
        if (!is_closable(*link))
            continue;
        closable++;
        if (!oldest || (*link)->used_epoch <= (*oldest)->used_epoch)
            oldest = link;
    }
    if (closable >= LIMIT_OPEN_PROJECTS)
        close_entry(oldest);
}

static struct project_entry *find_entry(const struct project_set *set,
                                        struct catalog_address address)
{
    struct project_entry *entry = set->first;
    while (entry && !(is_same_text(entry->start, address.project) &&
                      is_same_text(entry->catalog, address.catalog)))
        entry = entry->next;
    return entry;
}

struct project_entry *project_set_open(struct project_set *set, struct catalog_address address)
{
    struct project_entry *entry = find_entry(set, address);
    if (entry)
        return entry;
    struct arena arena = { 0 };
    if (address.project)
        address.project = os_path_absolute(&arena, address.project);
    entry = find_entry(set, address);
    if (!entry) {
        make_room(set);
        entry = xcalloc(1, sizeof *entry);
        *entry = (struct project_entry){ set, set->first };
        replace_string(&entry->start, address.project);
        replace_string(&entry->catalog, address.catalog);
        set->first = entry;
    }
    arena_free(&arena);
    return entry;
}

void project_set_close_unused(struct project_set *set, uint64_t epoch)
{
    for (struct project_entry **link = &set->first; *link;) {
        if (is_closable(*link) && (*link)->used_epoch < epoch)
            close_entry(link);
        else
            link = &(*link)->next;
    }
}
