/* freshness.h: when to look at the disk again.
 *
 * An answer must reflect every write that ended before its request was sent. So a session starts a
 * new epoch whenever it turns to input that it has not yet dated, and a file is looked at unless
 * that has been done in this epoch or a later one. A thousand pipelined requests share one look.
 */
#ifndef SERVER_CATALOGS_FRESHNESS_H
#define SERVER_CATALOGS_FRESHNESS_H

#include <stdint.h>

struct freshness {
    uint64_t needed; /* the epoch of the message being handled */
    uint64_t now;    /* the newest epoch: a look that starts now serves all up to it */
};

#endif
