/* patterns.h: many patterns held against one name at once, in a time that their number hardly
 * moves.
 *
 * In a pattern, * stands for any text. It covers a name that it matches up to the end of one of its
 * parts: before a '.' or a '[', or at the very end.
 *
 * The patterns are sorted, so those that start alike are a range, and a walk narrows a few ranges
 * by one character at a time. A set is immutable, and any thread may walk it.
 */
#ifndef CATALOG_PATTERNS_H
#define CATALOG_PATTERNS_H

#include "base/vec.h"

struct pattern {
    struct str text; /* a C string, without ** */
    uint32_t id;     /* the owner's */
};

typedef VEC(struct pattern) pattern_set; /* no two are equal */
typedef VEC(uint32_t) pattern_ids;

void patterns_sort(pattern_set *set); /* before the first walk */

/* The patterns from `first` up to `end`, whose first `depth` characters have been matched. */
struct strand {
    uint32_t first, end, depth;
};

struct walk {
    struct arena *arena;
    const pattern_set *set;
    VEC(struct strand) strands; /* without any, nothing more can match */
    pattern_ids covering;       /* so far; an id may repeat */
};

/* Starts it, or starts it again in the memory that it has. The first time it is { arena }. */
void walk_start(struct walk *walk, const pattern_set *set);

/* The same, but at the place of another walk, and with nothing covering yet. */
void walk_resume(struct walk *walk, const struct walk *from);

void walk_feed(struct walk *walk, struct str text);
void walk_end(struct walk *walk); /* of the name; it may still be fed a longer one */

#endif
