/* holds.h: which snapshot answers a session's request, and what keeps catalogs open for it. */
#ifndef SERVER_HOLDS_H
#define SERVER_HOLDS_H

#include "server/request.h"
#include "server/transport.h"

/* A session's claims on one catalog file. It goes at the end of a message that leaves it none. */
struct hold {
    struct hold *next;
    struct catalog_file *file;
    struct snapshot *pinned;
    char *pinned_project; /* if the pin named a project alone, which may later mean another file */

    /* Until the message ends. */
    struct snapshot *batch_snapshot;
    char *batch_problem;

    /* An editor's, with what its hook has yet to hear. */
    bool is_watched;
    bool was_told_compiling, is_owed_settling;
    uint64_t told_version;
};

struct hold *holds_find(const struct session *session, const struct catalog_file *file);
struct hold *holds_take(struct session *session, struct catalog_file *file); /* finds or adds */
void holds_unpin(struct hold *hold);
void holds_end_message(struct session *session);
void holds_drop_all(struct session *session);

/* The file that a request's `catalog` and `project` mean. Sets the request's `policy` too.
 * A project that the session has pinned goes on meaning the file that it meant then. */
enum status request_catalog_file(struct request *req, struct catalog_file **file);
enum status request_unpinned_catalog_file(struct request *req, struct catalog_file **file);

/* NULL if the request names a catalog, or no project. */
const char *request_lone_project(const struct request *req);

/* Takes over the reference, and replaces an earlier pin of that file or project. */
void request_pin(struct request *req, struct catalog_file *file, struct snapshot *snapshot);

/* The snapshot that serves the request: the pinned one, else its batch's, else the newest.
 * STATUS_BUSY while it must wait. If there is none, it fails and `view` has the problem. */
enum status request_snapshot(struct request *req, struct catalog_file *file,
                             struct catalog_view *view);
enum status request_unpinned_snapshot(struct request *req, struct catalog_file *file,
                                      struct catalog_view *view);

/* Looks at the files whose changes an editor wants to hear of. */
void holds_refresh_watched(struct session *session);

/* Calls the editor's hook with whatever it has not heard. Returns whether there was anything. */
bool holds_tell_editor(struct session *session);

#endif
