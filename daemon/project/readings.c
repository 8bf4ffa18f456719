/* readings.c: a list that only grows, so that its readers need no lock. */
#include "project/readings.h"

#include "base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>

static bool has_hash(const struct readings *readings, uint64_t hash)
{
    for (const struct supplement_reading *each = readings->newest; each; each = each->next)
        if (each->hash == hash)
            return true;
    return false;
}

static void free_probes(struct supplement_reading *reading)
{
    probes_free(&reading->assemblies);
    probes_free(&reading->documentation);
}

void readings_add(struct readings *readings, struct supplement_reading reading)
{
    if (!readings || has_hash(readings, reading.hash)) {
        free_probes(&reading);
        return;
    }
    struct supplement_reading *added = xcalloc(1, sizeof *added);
    *added = reading;
    while (!atomic_compare_exchange_weak(&readings->newest, &added->next, added))
        continue;
}

void readings_free(struct readings *readings)
{
    for (struct supplement_reading *each = readings->newest, *next; each; each = next) {
        next = each->next;
        free_probes(each);
        free(each);
    }
}
