/* latency.h: a histogram of durations, exact to within 7%. { 0 } is empty. */
#ifndef SERVER_LATENCY_H
#define SERVER_LATENCY_H

#include <stdint.h>

enum { LATENCY_STEP_BITS = 3 }; /* each doubling is split into eight buckets */

struct latency {
    uint64_t count;
    uint64_t buckets[64 << LATENCY_STEP_BITS];
};

void latency_record(struct latency *latency, uint64_t duration_ns);
uint64_t latency_percentile_ns(const struct latency *latency, unsigned percent);

#endif
