#include "server/catalogs.h"

#include "base/memory.h"
#include "os/process.h"
#include "project/project.h"
#include "server/job.h"

#include <stdlib.h>

/* While it runs, the loop leaves the file's `path`, `snapshot` and `seen` alone. */
struct load_job {
    struct job job;
    struct catalog_file *file;
    uint64_t epoch;

    enum { SAME_AS_SEEN, SAME_AS_SNAPSHOT, LOADED, UNUSABLE } outcome;
    struct catalog_identity identity;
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

struct catalog_change catalog_change_to(const struct catalog_file *file, const struct image *next)
{
    const struct image *old = file->snapshot ? snapshot_image(file->snapshot) : NULL;
    struct catalog_change change = { old ? old->id : NULL };
    if (!next)
        return change;
    size_t shared = old ? count_shared_externs(old, next) : 0;
    change.added = next->count.externs - shared;
    change.removed = old ? old->count.externs - shared : 0;
    return change;
}

static void load(struct load_job *job)
{
    const struct catalog_file *file = job->file;
    const struct image *image = &job->catalog.image;
    enum status status = catalog_load(file->path.ptr, &job->catalog, &job->error);
    job->outcome = status == STATUS_OK ? LOADED : UNUSABLE;

    /* Bad content stays bad, but any other failure may pass without the file changing. */
    job->identity = (struct catalog_identity){ .stamp = job->catalog.stamp };
    if (status == STATUS_OK || status == STATUS_INVALID)
        memcpy(job->identity.id, image->id, CATALOG_ID_SIZE);
    if (file->set->loop)
        os_trim_memory();
    if (status == STATUS_OK)
        job->change = catalog_change_to(file, image);
}

/* Hashing is a hundred times quicker than compiling, and often shows that there is nothing to do.
 */
static void examine(struct job *base)
{
    struct load_job *job = CONTAINER_OF(base, struct load_job, job);
    const struct catalog_file *file = job->file;
    bool is_identified = (file->seen.id[0] || file->snapshot) &&
                         catalog_identify(file->path.ptr, &job->identity, &job->error) == STATUS_OK;
    if (is_identified && strcmp(job->identity.id, file->seen.id) == 0)
        job->outcome = SAME_AS_SEEN;
    else if (is_identified && file->snapshot &&
             strcmp(job->identity.id, snapshot_image(file->snapshot)->id) == 0)
        job->outcome = SAME_AS_SNAPSHOT;
    else
        load(job);
}

static void announce(struct catalog_file *file, struct catalog_change change)
{
    file->version++;
    file->set->on_news(file, &change);
}

static void adopt(struct job *base)
{
    struct load_job *job = CONTAINER_OF(base, struct load_job, job);
    struct catalog_file *file = job->file;
    struct snapshot *old = file->snapshot;
    file->is_loading = file->is_compiling = false;
    file->seen = job->identity;
    file->looked_epoch = job->epoch;

    bool has_changed =
        job->outcome != SAME_AS_SEEN &&
        replace_string(&file->problem, job->outcome == UNUSABLE ? job->error.message : NULL);
    if (job->outcome == LOADED)
        file->snapshot = snapshot_create(&job->catalog);
    if (has_changed || job->outcome == LOADED)
        announce(file, job->change);
    else
        file->set->on_news(file, NULL);
    if (job->outcome == LOADED)
        snapshot_release(old);
    free(job);
}

static void start_loading(struct catalog_file *file, uint64_t epoch, bool expects_new_content)
{
    struct load_job *job = xcalloc(1, sizeof *job);
    *job = (struct load_job){
        { examine, adopt }, file, epoch, .change = catalog_change_to(file, NULL)
    };
    file->is_loading = true;
    file->is_compiling = expects_new_content;
    file->set->on_news(file, NULL);
    job_start(file->set->loop, &job->job);
}

static void look(struct catalog_file *file, uint64_t epoch)
{
    struct os_stamp stamp = { 0 };
    struct error err;
    if (file->path.ptr && os_stamp_of(file->path.ptr, &stamp, &err) != STATUS_OK) {
        file->seen = (struct catalog_identity){ 0 };
        file->looked_epoch = epoch;
        if (replace_string(&file->problem, file->sdk_notice ? file->sdk_notice : err.message))
            announce(file, catalog_change_to(file, NULL));
    } else if (file->seen.id[0] && os_stamp_vouches(&file->seen.stamp, &stamp)) {
        file->looked_epoch = epoch;
    } else {
        bool is_retry = file->problem && !file->seen.id[0];
        start_loading(file, epoch, !is_retry && !os_stamp_equal(&file->seen.stamp, &stamp));
    }
}

/* An SDK is dozens of files, too many to look at for each request. */
enum { SDK_LOOK_INTERVAL_NS = 1000 * 1000 * 1000 };

struct sdk_job {
    struct job job;
    struct catalog_file *file;
    uint64_t epoch;
    char *notice;
};

/* After a failure the file stays as it was. */
static void follow_sdk(struct job *base)
{
    struct sdk_job *job = CONTAINER_OF(base, struct sdk_job, job);
    struct arena arena = { 0 };
    struct project project;
    struct error ignored;
    project_open(&arena, (struct project_options){ job->file->sdk_project }, &project, &ignored);
    job->notice = project.sdk_notice.len ? xstrdup(project.sdk_notice.ptr) : NULL;
    arena_free(&arena);
}

static void look_after_sdk(struct job *base)
{
    struct sdk_job *job = CONTAINER_OF(base, struct sdk_job, job);
    struct catalog_file *file = job->file;
    file->is_loading = file->is_compiling = false;
    free(file->sdk_notice);
    file->sdk_notice = job->notice;
    file->sdk_due_ns = uv_hrtime() + SDK_LOOK_INTERVAL_NS;
    look(file, job->epoch);
    file->set->on_news(file, NULL);
    free(job);
}

static void start_following_sdk(struct catalog_file *file, uint64_t epoch)
{
    struct sdk_job *job = xcalloc(1, sizeof *job);
    *job = (struct sdk_job){ { follow_sdk, look_after_sdk }, file, epoch };
    file->is_loading = true;
    file->is_compiling = !file->snapshot && !file->problem;
    job_start(file->set->loop, &job->job);
}

void catalog_file_follow_sdk(struct catalog_file *file, const char *project)
{
    if (!file->sdk_project)
        file->sdk_project = xstrdup(project);
}

bool catalog_file_refresh(struct catalog_file *file, struct freshness freshness)
{
    file->used_epoch = freshness.now;
    if (file->looked_epoch < freshness.needed && !file->is_loading) {
        if (file->sdk_project && uv_hrtime() >= file->sdk_due_ns)
            start_following_sdk(file, freshness.now);
        else
            look(file, freshness.now);
    }
    return file->looked_epoch >= freshness.needed;
}

static bool is_closable(const struct catalog_file *file)
{
    return !file->holders && !file->is_loading;
}

static void close_file(struct catalog_set *set, size_t index)
{
    struct catalog_file *file = set->files[index];
    set->files[index] = set->files[--set->count];
    snapshot_release(file->snapshot);
    free(file->problem);
    free(file->sdk_project);
    free(file->sdk_notice);
    free((char *)file->path.ptr);
    free(file);
}

/* Mistyped paths go first, so that they never push out a catalog that works. */
static uint64_t worth(const struct catalog_file *file)
{
    return file->snapshot ? file->used_epoch : 0;
}

static enum status make_room(struct catalog_set *set, struct error *err)
{
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < set->count; i++)
        if (is_closable(set->files[i]) &&
            (least == SIZE_MAX || worth(set->files[i]) < worth(set->files[least])))
            least = i;
    if (least == SIZE_MAX)
        return error_set(err, STATUS_LIMIT,
                         "%d catalogs are in use, which is the limit; release or unsubscribe one",
                         LIMIT_OPEN_CATALOGS);
    close_file(set, least);
    return STATUS_OK;
}

struct catalog_file *catalog_set_find(const struct catalog_set *set, struct str path)
{
    for (size_t i = 0; i < set->count; i++)
        if (str_eq(set->files[i]->path, path) && !set->files[i]->path.ptr == !path.ptr)
            return set->files[i];
    return NULL;
}

enum status catalog_set_open(struct catalog_set *set, struct str path, struct catalog_file **file,
                             struct error *err)
{
    *file = catalog_set_find(set, path);
    if (*file)
        return STATUS_OK;
    if (path.ptr)
        TRY(check_watched_path("catalog", path, err));
    if (set->count == LIMIT_OPEN_CATALOGS)
        TRY(make_room(set, err));
    *file = set->files[set->count++] = xcalloc(1, sizeof **file);
    (*file)->set = set;
    if (path.ptr)
        (*file)->path = str_from(xstrdup(path.ptr));
    return STATUS_OK;
}

void catalog_set_close_unused(struct catalog_set *set, uint64_t epoch)
{
    for (size_t i = set->count; i--;)
        if (is_closable(set->files[i]) && set->files[i]->used_epoch < epoch)
            close_file(set, i);
}

bool catalog_set_is_loading(const struct catalog_set *set)
{
    for (size_t i = 0; i < set->count; i++)
        if (set->files[i]->is_loading)
            return true;
    return false;
}
