/* impact.h: what a change of catalog does to one source file. */
#ifndef LANG_IMPACT_H
#define LANG_IMPACT_H

#include "lang/language.h"

struct impact {
    struct span span;
    struct str before;  /* what it resolved to; empty for a new error that is about no extern */
    struct str after;   /* what it resolves to now; empty if it is broken */
    struct str wrapper; /* the library function that it goes through, or empty */
    struct str reason;  /* the error that the place has now, or empty */
};

typedef VEC(struct impact) impact_vec;

/* The two analyses differ in their catalogs alone. The result is in order of place, in the arena of
 * `after`. What was broken already, or only now resolves, is no impact. */
impact_vec impact_find(const struct language *language, const struct analysis *before,
                       const struct analysis *after);

#endif
