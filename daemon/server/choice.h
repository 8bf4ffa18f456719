/* choice.h: which catalog file a `catalog` and a `project` mean.
 *
 * `catalog` wins. Then comes the project's own, the one generated from its SDK, the last good
 * snapshot of one that has gone from Sobakasu's package, the daemon's default, and the starter.
 */
#ifndef SERVER_CHOICE_H
#define SERVER_CHOICE_H

#include "server/server.h"

/* Valid until the next choice, unless the file is held. */
struct catalog_choice {
    struct catalog_file *file;
    const struct open_project *project; /* NULL if none is named, or it is unusable */
    struct error notice;                /* why its SDK gives no catalog; usually empty */
};

/* Either path may be { 0 }; `root` is one that check_watched_path accepts. STATUS_BUSY until it is
 * known whether the project's SDK gives a catalog: ask again at the news of `file`. */
enum status choose_catalog(struct server *server, struct str catalog, struct str root,
                           struct freshness freshness, struct catalog_choice *choice,
                           struct error *err);

#endif
