#include "server/catalogs/files.h"

#include "base/limits.h"
#include "base/memory.h"
#include "os/path.h"
#include "os/process.h"
#include "server/log.h"

#include <stdlib.h>

enum { QUICK_COMPILE_BYTES = 512 << 10 };

/* While it runs, the loop leaves the file's `path`, `snapshot` and `seen` alone. */
struct load_job {
    struct job job;
    struct catalog_file *file;
    uint64_t epoch;
    bool is_large;

    enum { SAME_AS_SEEN, SAME_AS_SNAPSHOT, NEEDS_COMPILING, LOADED, UNUSABLE } outcome;
    struct catalog_identity identity;
    char *real_path;
    struct loaded_catalog catalog;
    struct catalog_change change;
    struct error error;
};

/* Both lists of externs are sorted by signature. */
static size_t count_shared_externs(const struct image *a, const struct image *b)
{
    size_t shared = 0;
    for (extern_id i = 0, j = 0; i < a->count.externs && j < b->count.externs;) {
        int order = str_compare(image_str(a, i), image_str(b, j));
        shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return shared;
}

struct catalog_change catalog_change_between(const struct snapshot *old, const struct image *next)
{
    const struct image *before = old ? snapshot_image(old) : NULL;
    struct catalog_change change = { 0 };
    if (before)
        memcpy(change.old_id, before->id, CATALOG_ID_SIZE);
    if (!next)
        return change;
    size_t shared = before ? count_shared_externs(before, next) : 0;
    change.added = next->count.externs - shared;
    change.removed = before ? before->count.externs - shared : 0;
    return change;
}

static void note_load(struct load_job *job, enum status status)
{
    const struct image *image = &job->catalog.image;
    job->outcome = status == STATUS_OK ? LOADED : UNUSABLE;

    /* Bad content stays bad, but any other failure may pass without the file changing. */
    job->identity = (struct catalog_identity){ .stamp = job->catalog.stamp };
    if (status == STATUS_OK || status == STATUS_INVALID)
        memcpy(job->identity.id, image->id, CATALOG_ID_SIZE);
    if (status == STATUS_OK)
        job->change = catalog_change_between(job->file->snapshot, image);
}

static void compile(struct job *base)
{
    struct load_job *job = CONTAINER_OF(base, struct load_job, job);
    note_load(job, catalog_load(job->file->path, &job->catalog, &job->error));
    if (job->file->set->scheduler->loop && job->catalog.was_compiled)
        os_trim_memory();
}

/* Hashing is a hundred times quicker than compiling, and often shows that there is nothing to do.
 */
static void examine(struct job *base)
{
    struct load_job *job = CONTAINER_OF(base, struct load_job, job);
    const struct catalog_file *file = job->file;
    struct arena arena = { 0 };
    job->real_path = file->path ? xstrdup(os_path_real(&arena, file->path)) : NULL;
    arena_free(&arena);

    bool is_identified = (file->seen.id[0] || file->snapshot) &&
                         catalog_identify(file->path, &job->identity, &job->error) == STATUS_OK;
    if (is_identified && strcmp(job->identity.id, file->seen.id) == 0)
        job->outcome = SAME_AS_SEEN;
    else if (is_identified && file->snapshot &&
             strcmp(job->identity.id, snapshot_image(file->snapshot)->id) == 0)
        job->outcome = SAME_AS_SNAPSHOT;
    else if (!job->is_large)
        compile(base);
    else if (catalog_load_if_compiled(file->path, &job->catalog))
        note_load(job, STATUS_OK);
    else
        job->outcome = NEEDS_COMPILING;
}

static void log_state(const struct catalog_file *file)
{
    if (file->problem)
        log_line(file->set->log_path, "unusable: %s", file->problem);
    else
        log_line(file->set->log_path, "serving %s as %s: %zu externs added, %zu removed",
                 catalog_file_name(file), snapshot_image(file->snapshot)->id, file->change.added,
                 file->change.removed);
}

static void adopt(struct job *base)
{
    struct load_job *job = CONTAINER_OF(base, struct load_job, job);
    struct catalog_file *file = job->file;
    if (job->outcome == NEEDS_COMPILING) {
        job->job.work = compile;
        job_start(&file->set->scheduler->workers, LANE_CATALOG, &job->job);
        return;
    }
    file->is_loading = file->is_compiling = false;
    file->seen = job->identity;
    file->looked_epoch = job->epoch;
    free(file->real_path);
    file->real_path = job->real_path;

    bool has_changed =
        job->outcome != SAME_AS_SEEN &&
        replace_string(&file->problem, job->outcome == UNUSABLE ? job->error.message : NULL);
    if (job->outcome == LOADED) {
        snapshot_release(file->snapshot);
        file->snapshot = snapshot_create(&file->set->scheduler->workers, &job->catalog);
        file->change = job->change;
    }
    if (has_changed || job->outcome == LOADED)
        log_state(file);
    scheduler_spread_news(file->set->scheduler);
    free(job);
}

static void start_loading(struct catalog_file *file, uint64_t epoch, const struct os_stamp *stamp)
{
    struct scheduler *scheduler = file->set->scheduler;
    struct load_job *job = xcalloc(1, sizeof *job);
    bool is_large = scheduler->loop && stamp->size > QUICK_COMPILE_BYTES;
    *job = (struct load_job){ { examine, adopt }, file, epoch, is_large };
    bool is_retry = file->problem && !file->seen.id[0];
    file->is_loading = true;
    file->is_compiling = !is_retry && !os_stamp_equal(&file->seen.stamp, stamp);
    job_start(&scheduler->workers, LANE_SHORT, &job->job);
}

static void look(struct catalog_file *file, uint64_t epoch)
{
    struct os_stamp stamp = { 0 };
    struct error err;
    if (file->path && os_stamp_of(file->path, &stamp, &err) != STATUS_OK) {
        file->seen = (struct catalog_identity){ 0 };
        file->looked_epoch = epoch;
        if (!replace_string(&file->problem, err.message))
            return;
        log_state(file);
        scheduler_spread_news(file->set->scheduler);
    } else if (file->seen.id[0] && os_stamp_vouches(&file->seen.stamp, &stamp)) {
        file->looked_epoch = epoch;
    } else {
        start_loading(file, epoch, &stamp);
    }
}

bool catalog_file_refresh(struct catalog_file *file, struct freshness freshness)
{
    file->used_epoch = freshness.now;
    if (file->is_in_memory)
        return true;
    if (file->looked_epoch < freshness.needed && !file->is_loading)
        look(file, freshness.now);
    return file->looked_epoch >= freshness.needed;
}

void catalog_file_hold(struct catalog_file **slot, struct catalog_file *file)
{
    if (file)
        file->holders++;
    if (*slot)
        (*slot)->holders--;
    *slot = file;
}

static bool is_closable(const struct catalog_file *file)
{
    return !file->holders && !file->is_loading;
}

static void close_file(struct catalog_file **link)
{
    struct catalog_file *file = *link;
    *link = file->next;
    file->set->count--;
    snapshot_release(file->snapshot);
    free(file->problem);
    free(file->real_path);
    free(file->path);
    free(file);
}

/* Mistyped paths go first, so that they never push out a catalog that works. */
static uint64_t worth(const struct catalog_file *file)
{
    return file->snapshot && !file->is_in_memory ? file->used_epoch : 0;
}

/* Held files do not make way, and each client has its own limit on those. */
static void make_room(struct file_set *set)
{
    struct catalog_file **least = NULL;
    size_t closable = 0;
    for (struct catalog_file **link = &set->first; *link; link = &(*link)->next) {
        if (!is_closable(*link))
            continue;
        closable++;
        if (!least || worth(*link) <= worth(*least))
            least = link;
    }
    if (closable >= LIMIT_OPEN_CATALOGS)
        close_file(least);
}

static struct catalog_file *add_file(struct file_set *set, const char *path)
{
    make_room(set);
    struct catalog_file *file = xcalloc(1, sizeof *file);
    *file = (struct catalog_file){ set, set->first, path ? xstrdup(path) : NULL };
    set->count++;
    return set->first = file;
}

struct catalog_file *file_set_find(const struct file_set *set, const char *path)
{
    struct catalog_file *file = set->first;
    while (file && (file->is_in_memory || !is_same_text(file->path, path)))
        file = file->next;
    return file;
}

struct catalog_file *file_set_open(struct file_set *set, const char *path)
{
    struct catalog_file *file = file_set_find(set, path);
    if (file)
        return file;
    struct arena arena = { 0 };
    const char *plain = path ? os_path_absolute(&arena, path) : NULL;
    file = file_set_find(set, plain);
    if (!file)
        file = add_file(set, plain);
    arena_free(&arena);
    return file;
}

struct catalog_file *file_set_add_loaded(struct file_set *set, const char *name,
                                         const struct loaded_catalog *catalog)
{
    struct catalog_file *file = add_file(set, name);
    file->is_in_memory = true;
    file->snapshot = snapshot_create(&set->scheduler->workers, catalog);
    return file;
}

void file_set_close_unused(struct file_set *set, uint64_t epoch)
{
    for (struct catalog_file **link = &set->first; *link;) {
        if (is_closable(*link) && (*link)->used_epoch < epoch)
            close_file(link);
        else
            link = &(*link)->next;
    }
}
