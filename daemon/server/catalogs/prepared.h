/* prepared.h: a project as requests share it, and what is worked out once for it and a snapshot.
 *
 * Both are counted, so a request keeps what it began with. Any thread may change the counts.
 */
#ifndef SERVER_CATALOGS_PREPARED_H
#define SERVER_CATALOGS_PREPARED_H

#include "project/project.h"
#include "server/catalogs/snapshot.h"
#include "server/job.h"

#include <stdatomic.h>

/* Immutable once it is shared, but for its readings. */
struct shared_project {
    struct project project;
    struct readings readings;
    struct arena arena;
    atomic_size_t references;
};

struct shared_project *shared_project_create(void); /* empty; the caller owns one reference */
struct shared_project *shared_project_retain(struct shared_project *shared);
void shared_project_release(struct shared_project *shared); /* NULL is fine */

/* What a method keeps from one request to the next. It may borrow from the request's project,
 * policy and snapshot. `close` is called on any thread. */
struct kept {
    void *state; /* NULL at first */
    void (*close)(void *state);
};

void kept_clear(struct kept *kept);

struct prepared;

/* Starts to compile the policy. The caller owns one reference. */
struct prepared *prepared_create(struct workers *workers, struct shared_project *shared,
                                 struct snapshot *snapshot);
void prepared_retain(struct prepared *prepared);  /* NULL is fine */
void prepared_release(struct prepared *prepared); /* likewise */

bool prepared_is_for(const struct prepared *prepared, const struct snapshot *snapshot);

/* Compiled if that is done; it gives the same answers before. On any thread. */
const struct policy *prepared_policy(const struct prepared *prepared);

struct project_supplement *prepared_supplement(const struct prepared *prepared);

/* For workers: one at a time has what is kept. */
struct kept *prepared_lock(struct prepared *prepared);
void prepared_unlock(struct prepared *prepared);

#endif
