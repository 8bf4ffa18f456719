/* catalogs.h: the open catalog files, each with the snapshot that serves for it.
 *
 * A file is read off the loop, and its snapshot is swapped on it. While the file is unusable the
 * last good snapshot stays, and `problem` says why.
 */
#ifndef SERVER_CATALOGS_H
#define SERVER_CATALOGS_H

#include "base/limits.h"
#include "server/freshness.h"
#include "server/snapshot.h"

#include <uv.h>

struct catalog_file {
    struct catalog_set *set;
    struct str path;           /* a C string; { 0 } for the starter catalog */
    struct snapshot *snapshot; /* NULL until a good one has been seen */
    char *problem;             /* or NULL */
    uint64_t version;          /* counts the changes of those two */

    struct catalog_identity seen; /* the content that they stem from; an empty id if unknown */
    uint64_t looked_epoch;
    bool is_loading;   /* a job is reading it */
    bool is_compiling; /* and expects new content, not just to confirm the old */

    char *sdk_project;   /* the project from whose SDK it is generated; or NULL */
    char *sdk_notice;    /* what a user should know about its generation; or NULL */
    uint64_t sdk_due_ns; /* when that SDK is to be looked at again */

    size_t holders; /* a file that is held or loading is never closed */
    uint64_t used_epoch;
};

struct catalog_change {
    const char *old_id;    /* NULL if there was no snapshot */
    size_t added, removed; /* externs */
};

struct catalog_set {
    uv_loop_t *loop; /* may be NULL */
    /* A file's `is_loading` or `version` changed. `change` is set only for the latter. */
    void (*on_news)(struct catalog_file *file, const struct catalog_change *change);
    struct catalog_file *files[LIMIT_OPEN_CATALOGS];
    size_t count;
};

/* Finds or adds the file, without looking at it. `path` is a C string, or { 0 }. Unless it is held,
 * the file is valid only until the next call on the set. */
enum status catalog_set_open(struct catalog_set *set, struct str path, struct catalog_file **file,
                             struct error *err);

struct catalog_file *catalog_set_find(const struct catalog_set *set, struct str path); /* or NULL */

/* From the file's snapshot to another image. Without one, nothing counts as added or removed. */
struct catalog_change catalog_change_to(const struct catalog_file *file, const struct image *next);

/* From now on, looking at the file starts with generating it, if the project's SDK has changed. */
void catalog_file_follow_sdk(struct catalog_file *file, const char *project);

/* Closes the files that nobody holds or has used since the epoch began. */
void catalog_set_close_unused(struct catalog_set *set, uint64_t epoch);

bool catalog_set_is_loading(const struct catalog_set *set);

/* Whether `snapshot` and `problem` are up to date. If not, on_news follows: ask again then. */
bool catalog_file_refresh(struct catalog_file *file, struct freshness freshness);

static inline const char *catalog_file_name(const struct catalog_file *file)
{
    return file->path.ptr ? file->path.ptr : "the starter catalog";
}

#endif
