/* store.h: the catalogs and projects that one process has open, and which an address means. */
#ifndef SERVER_CATALOGS_STORE_H
#define SERVER_CATALOGS_STORE_H

#include "server/catalogs/projects.h"

struct catalog_store {
    struct file_set files;
    struct project_set projects;
    uint64_t epoch;
    uint64_t swept_epoch, swept_ms; /* when unused ones were last closed */

    /* Whoever runs the server may set these. */
    const char *default_catalog;
    uint64_t sweep_interval_ms; /* an unused one is closed after one to two of these */
};

/* Borrowed until the store is next asked, unless they are held or retained. */
struct catalog_view {
    struct project_entry *entry; /* NULL if no project is named */
    struct catalog_file *file;   /* NULL while the project is unusable, or being opened */
    struct snapshot *snapshot;   /* NULL if the file has never been usable */
    const char *problem;         /* set if a fresh command would answer otherwise, or warn of it */
    bool is_pinned;
    uint64_t epoch; /* that it is as fresh as: the message's, or its pin's */
};

void store_init(struct catalog_store *store, struct scheduler *scheduler);
void store_sweep(struct catalog_store *store, uint64_t now_ms);
void store_free(struct catalog_store *store);

/* Each of these is STATUS_BUSY until news comes, with what it waits for in the view. */

/* Brings view->entry up to date. Fails if the project is unusable. */
enum status store_view_project(struct catalog_view *view, enum look look,
                               struct freshness freshness, struct error *err);

/* After that, sets view->file: the project's own catalog, else the last good snapshot of one that
 * has gone from Sobakasu's package, else `named`, the default or the starter. */
enum status store_view_file(struct catalog_store *store, struct catalog_view *view,
                            const char *named, struct freshness freshness, struct error *err);

/* After that, the newest snapshot. Fails if there has never been one. */
enum status store_view_snapshot(struct catalog_view *view, struct freshness freshness,
                                struct error *err);

#endif
