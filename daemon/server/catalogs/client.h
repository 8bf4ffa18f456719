/* client.h: one session's side of the store: which snapshot answers it, and what it keeps open.
 *
 * STATUS_BUSY from here sets `is_waiting`, and the task is woken when there is news. A handler that
 * has changed nothing yet may return that status: it is run again then, and later messages wait.
 */
#ifndef SERVER_CATALOGS_CLIENT_H
#define SERVER_CATALOGS_CLIENT_H

#include "server/catalogs/pins.h"

/* Start one as { store, task }. */
struct catalog_client {
    struct catalog_store *store;
    struct task *task;
    uint64_t epoch; /* of the message or tick being handled */
    struct pin *pins;
    struct watch *watches;

    /* Until the message ends. */
    bool is_in_batch, is_waiting;
    struct pin *batch_pins; /* a batch sees one snapshot */
    struct project_entry *awaited_entry;
    struct catalog_file *awaited_file;
    struct {
        char id[CATALOG_ID_SIZE];  /* empty until a pin has asked the cache */
        struct snapshot *snapshot; /* NULL if that has none */
    } recovered;
};

enum view_flag {
    VIEW_UNPINNED = 1 << 0,
    VIEW_FILE_ONLY = 1 << 1, /* no snapshot is needed */
};

/* The pinned snapshot, else the batch's, else one that is no older than the message. The project is
 * looked at as far as that takes, and at least as far as `look`. */
enum status client_view(struct catalog_client *client, struct catalog_address address,
                        enum look look, unsigned flags, struct catalog_view *view,
                        struct error *err);

/* How far the view's project has been looked at. A client that pins wants the API to stand still,
 * so a look since then counts. */
enum look view_coverage(const struct catalog_view *view);

/* The starter catalog, for a caller that must have one. It fails only with STATUS_BUSY. */
enum status client_view_starter(struct catalog_client *client, struct catalog_view *view);

void client_end_message(struct catalog_client *client);
void client_free(struct catalog_client *client); /* after its watches are closed */

/* An address that a client follows: it keeps the project and the file open, and brings news. */
struct watch {
    struct catalog_client *client;
    struct watch *next;
    struct project_entry *entry; /* held */
    struct catalog_file *file;   /* held: what the address meant when it was last viewed */
};

/* The watch must not move afterwards. Even an address without a project gets an entry. */
void watch_open(struct watch *watch, struct catalog_client *client, struct catalog_address address);
void watch_close(struct watch *watch); /* { 0 } is fine */

/* No older than the epoch, whatever the client has pinned. */
enum status watch_view(struct watch *watch, enum look look, uint64_t epoch,
                       struct catalog_view *view, struct error *err);

/* Whether a catalog that the client watches is being generated or compiled. */
bool client_awaits_compiling(const struct catalog_client *client);

#endif
