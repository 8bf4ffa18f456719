/* workload.h: what the daemon's benchmarks ask, and how they keep a connection busy. */
#ifndef TESTS_WORKLOAD_H
#define TESTS_WORKLOAD_H

#include "tests/bench/bench.h"
#include "tests/support/peer.h"

#define NODE_PATH "build/peers/node"

/* A udon/resolve for each exposed, closed method that has an answer, in a seeded random order. */
struct workload {
    size_t count;
    str_vec params, bodies, frames;
    struct str stream; /* all the frames */
};

/* The queries come from `source`, and name `catalog`. NULL is the starter catalog. */
struct workload workload_make(const char *source, const char *catalog);

struct workload workload_of(const char *method, str_vec params);

/* Of `length` requests from `first` on, which wrap round. */
struct str workload_batch(const struct workload *workload, size_t first, size_t length);

void stop_echo(struct peer *echo);

/* One way to make a round trip: what is sent, to whom, and the process that answers. */
struct trip {
    const char *name;
    const struct workload *workload;
    struct peer *peer;
    pid_t pid;
};

/* Reports each, and holds the first against a bare echo. Whether the two ends share a core changes
 * an echo severalfold, so both placements are measured. */
void compare_with_echo(const struct trip *trips, size_t count);

/* Sends the whole workload on each connection without waiting, and reads every reply. Each must
 * select an extern. Returns the seconds that it took. */
double workload_pipeline(const struct workload *workload, struct peer **peers, size_t peer_count);

/* One request and its reply; each call takes the next. */
void workload_round_trip(const struct workload *workload, struct peer *peer, samples *times);

/* As any program would call jansson. Freeing the tree is not counted against it. */
void time_bare_parse(struct str json, samples *times);

const char *rate_text(double count, double seconds);

#endif
