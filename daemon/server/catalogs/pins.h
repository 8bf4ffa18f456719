/* pins.h: snapshots that one client keeps, whatever becomes of their files. NULL is an empty list.
 *
 * A pin holds for its file under any name. One that was made by naming a project alone also holds
 * for that project, which an update may move to another file.
 */
#ifndef SERVER_CATALOGS_PINS_H
#define SERVER_CATALOGS_PINS_H

#include "server/catalogs/store.h"

struct pin {
    struct pin *next;
    struct project_entry *entry; /* held; or NULL */
    struct catalog_file *file;   /* held */
    char *real_path;             /* the file's, when it was pinned */
    struct snapshot *snapshot;
    char *problem;  /* the view's, when it was pinned */
    uint64_t epoch; /* of the request that made it */
};

/* The pin of the view's project, or else of its file if that is set; or NULL. */
struct pin *pins_find(struct pin *pins, const struct catalog_view *view);

/* Retains the view's snapshot, and replaces the pins that would be found for it. */
enum status pins_add(struct pin **pins, const struct catalog_view *view, uint64_t epoch,
                     size_t limit, struct error *err);

bool pins_remove(struct pin **pins, const struct catalog_view *view); /* whether there was one */
void pins_clear(struct pin **pins);

#endif
