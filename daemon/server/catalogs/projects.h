/* projects.h: the projects that requests name, each as a fresh command would find it.
 *
 * The loop only asks a project's probes again. If one fails, the project is opened anew on a
 * worker, and the scheduler spreads the news.
 */
#ifndef SERVER_CATALOGS_PROJECTS_H
#define SERVER_CATALOGS_PROJECTS_H

#include "server/catalogs/files.h"
#include "server/catalogs/prepared.h"

/* What a request names. Each is an absolute path, or NULL. */
struct catalog_address {
    const char *catalog, *project;
};

/* How far a project is compared with the disk. Each covers those before it. */
enum look {
    LOOK_AT_SETTINGS,
    LOOK_PATIENTLY,     /* at the catalog; but at a failed SDK, and at the rest, once a second */
    LOOK_AT_CATALOG,    /* at what decides it and the library, and what it is generated from */
    LOOK_AT_ASSEMBLIES, /* of the supplement */
    LOOK_AT_ALL,        /* and at their documentation */
};

struct project_entry {
    struct project_set *set;
    struct project_entry *next;
    char *start, *catalog; /* its address; `start` is without "." and ".." */

    struct shared_project *shared; /* the same for as long as the project is; NULL with a problem */
    char *problem;                 /* why it is unusable; or NULL */
    struct catalog_file *unsaved;  /* held: its automatic catalog, if only memory has that */
    char *package_catalog;         /* Sobakasu's, if that was its last own one; it may be gone */
    struct prepared *prepared, *prepared_for_pin;

    struct probes probes;
    uint64_t looked_epochs[LOOK_AT_ALL + 1];
    uint64_t retry_ns; /* when incomplete probes are worth no more */
    bool is_opening, is_generating;

    size_t holders; /* one that is held or opening is never closed */
    uint64_t used_epoch;
};

struct project_set {
    struct file_set *files;
    struct project_entry *first;
};

/* Finds or adds, without looking. Unless it is held, the result is valid until the next call. */
struct project_entry *project_set_open(struct project_set *set, struct catalog_address address);

/* Closes those that nobody holds or has used since the epoch began. */
void project_set_close_unused(struct project_set *set, uint64_t epoch);

/* Whether `shared` and `problem` are up to date. If not, news follows: ask again then. */
bool project_entry_refresh(struct project_entry *entry, enum look look, struct freshness freshness);

/* Moves a hold from *slot to `entry`. Either may be NULL. */
void project_entry_hold(struct project_entry **slot, struct project_entry *entry);

/* For a snapshot of `file`. Borrowed until the entry next changes or prepares. */
struct prepared *project_entry_prepare(struct project_entry *entry, const struct catalog_file *file,
                                       struct snapshot *snapshot);

#endif
