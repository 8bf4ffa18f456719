#include "server/latency.h"

#include "base/macros.h"

enum { STEPS = 1 << LATENCY_STEP_BITS };

/* A bucket's number is a tiny floating-point value: the shift, then the bits after the leading 1.
 */
void latency_record(struct latency *latency, uint64_t duration_ns)
{
    duration_ns = MAX(duration_ns, STEPS);
    unsigned shift = 63 - (unsigned)__builtin_clzll(duration_ns) - LATENCY_STEP_BITS;
    latency->buckets[shift * STEPS + (duration_ns >> shift) % STEPS]++;
    latency->count++;
}

uint64_t latency_percentile_ns(const struct latency *latency, unsigned percent)
{
    uint64_t seen = 0;
    for (unsigned i = 0; i < COUNT_OF(latency->buckets); i++) {
        seen += latency->buckets[i];
        uint64_t width = (uint64_t)1 << (i / STEPS);
        if (seen && seen * 100 >= latency->count * percent)
            return (STEPS + i % STEPS) * width + width / 2;
    }
    return 0;
}
