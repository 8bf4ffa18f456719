/* nearest.h: "did you mean". Offer it every known name; it keeps the few that lie closest.
 *
 * Distance counts insertions, deletions, replacements and swaps of neighbours, ignoring ASCII case.
 * The result does not depend on the order of the offers.
 */
#ifndef BASE_NEAREST_H
#define BASE_NEAREST_H

#include "base/vec.h"

enum {
    NEAREST_COUNT = 3,
    ANY_DISTANCE = 400, /* also the length of the longest name that is compared */
};

struct nearest {
    struct str wanted;
    size_t max_distance;
    size_t count;
    struct str names[NEAREST_COUNT]; /* closest first; borrowed from the offers */
    size_t distances[NEAREST_COUNT];
};

/* Accepts about one slip in three characters; a caller may change `max_distance`. */
struct nearest nearest_to(struct str wanted);

void nearest_offer(struct nearest *nearest, struct str name);

/* Measures `compared` but keeps `name`, such as a short name and its full one. */
void nearest_offer_as(struct nearest *nearest, struct str compared, struct str name);

/* Appends the names that `list` does not hold yet, while it has fewer than `limit`. */
void nearest_collect(const struct nearest *nearest, struct arena *arena, str_vec *list,
                     size_t limit);

#endif
