/* files.h: the open catalog files, each with the snapshot that serves for it.
 *
 * A file is read off the loop, and its snapshot is swapped on it. While the file is unusable the
 * last good snapshot stays, and `problem` says why. The scheduler spreads news of each change.
 */
#ifndef SERVER_CATALOGS_FILES_H
#define SERVER_CATALOGS_FILES_H

#include "server/catalogs/freshness.h"
#include "server/catalogs/snapshot.h"
#include "server/scheduler.h"

struct catalog_change {
    char old_id[CATALOG_ID_SIZE]; /* empty if there was no snapshot */
    size_t added, removed;        /* externs */
};

struct catalog_file {
    struct file_set *set;
    struct catalog_file *next;
    char *path;        /* without "." and ".."; NULL for the starter catalog */
    char *real_path;   /* with links followed, as of the last load; or NULL */
    bool is_in_memory; /* `path` only names it */

    struct snapshot *snapshot;    /* NULL until a good one has been seen */
    char *problem;                /* or NULL */
    struct catalog_change change; /* that led to the snapshot */

    struct catalog_identity seen; /* the content that they stem from; an empty id if unknown */
    uint64_t looked_epoch;
    bool is_loading;   /* a job is reading it */
    bool is_compiling; /* and expects new content, not just to confirm the old */

    size_t holders; /* a file that is held or loading is never closed */
    uint64_t used_epoch;
};

struct file_set {
    struct scheduler *scheduler;
    const char *log_path; /* or NULL */
    struct catalog_file *first;
    size_t count;
};

/* Finds or adds the file at an absolute path, or NULL, without looking at it. Unless it is held,
 * the result is valid only until the next call that adds one. */
struct catalog_file *file_set_open(struct file_set *set, const char *path);
struct catalog_file *file_set_find(const struct file_set *set, const char *path); /* or NULL */

/* Takes over a catalog that no file holds. */
struct catalog_file *file_set_add_loaded(struct file_set *set, const char *name,
                                         const struct loaded_catalog *catalog);

/* Closes the files that nobody holds or has used since the epoch began. */
void file_set_close_unused(struct file_set *set, uint64_t epoch);

/* Whether `snapshot` and `problem` are up to date. If not, news follows: ask again then. */
bool catalog_file_refresh(struct catalog_file *file, struct freshness freshness);

/* Moves a hold from *slot to `file`. Either may be NULL. */
void catalog_file_hold(struct catalog_file **slot, struct catalog_file *file);

/* Either may be NULL. Without a new one, nothing counts as added or removed. */
struct catalog_change catalog_change_between(const struct snapshot *old, const struct image *next);

static inline const char *catalog_file_name(const struct catalog_file *file)
{
    return file->path ? file->path : "the starter catalog";
}

#endif
