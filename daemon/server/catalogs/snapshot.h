/* snapshot.h: one validated, immutable catalog image, kept for as long as someone reads it.
 *
 * Any thread may read it, and change the count.
 */
#ifndef SERVER_CATALOGS_SNAPSHOT_H
#define SERVER_CATALOGS_SNAPSHOT_H

#include "project/supplement.h"
#include "server/job.h"

struct snapshot;

/* Takes over a loaded catalog. The caller owns one reference. In the end a worker unmaps it. */
struct snapshot *snapshot_create(struct workers *workers, const struct loaded_catalog *catalog);

struct snapshot *snapshot_retain(struct snapshot *snapshot); /* returns it; NULL is fine */
void snapshot_release(struct snapshot *snapshot);            /* NULL is fine */

/* For an editor, which reads a small part of the image for hours. See os_map_sparingly. */
void snapshot_map_sparingly(const struct snapshot *snapshot);

/* Borrowed: valid while the caller holds the snapshot. */
const struct image *snapshot_image(const struct snapshot *snapshot);
struct project_supplement *snapshot_supplement(const struct snapshot *snapshot); /* of no project */

#endif
