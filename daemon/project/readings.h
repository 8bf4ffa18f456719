/* readings.h: the files that a project's supplements were made from, for a daemon to look at again.
 *
 * A supplement is made long after its project was opened, on any thread, and from some hundred
 * files that other requests need not care about. So these stand apart from the project's probes.
 */
#ifndef PROJECT_READINGS_H
#define PROJECT_READINGS_H

#include "project/probes.h"

/* { 0 } is empty. Any thread may add to it, while one looks at it. */
struct readings {
    struct supplement_reading *_Atomic newest;
};

struct supplement_reading {
    struct probes assemblies, documentation;
    uint64_t hash;    /* of what they found */
    bool lacks_unity; /* which may be installed anywhere, so no probe shows it */
    struct supplement_reading *next;
};

/* Takes the probes. `readings` may be NULL. */
void readings_add(struct readings *readings, struct supplement_reading reading);

void readings_free(struct readings *readings);

#endif
