/* searcher.h: the two ways to search, which search.c combines. */
#ifndef RESOLVE_SEARCHER_H
#define RESOLVE_SEARCHER_H

#include "resolve/search.h"

struct scored {
    struct hit hit;
    uint16_t score;
    bool is_exact;  /* the text spells its whole name, and nothing else but its type's */
    bool is_plain;  /* no term lies only in the middle of a word */
    uint64_t order; /* among equal scores */
};

typedef VEC(struct scored) scored_vec;

enum { SCORE_LIMIT = 2048 }; /* every score is below it */

int compare_scored(const void *left, const void *right); /* the best first */

/* Whether the filters other than the text let it through. */
bool search_admits(const struct resolver *r, const struct search *search, const struct hit *hit);

struct hit member_hit(const struct image *image, member_id id);

/* UdonBehaviour repeats the externs of IUdonEventReceiver, from which it inherits. */
bool member_is_twin(const struct image *image, member_id id);

/* search_names.c: each term is a part of a name or of its type's. Unsorted. False, with nothing
 * found, if the text has too many terms. */
bool search_by_names(struct resolver *r, const struct search *search, bool allows_slips,
                     scored_vec *found);

/* search_words.c: the text is ordinary words. One hit for each name, unsorted. */
struct question;
scored_vec search_by_words(struct resolver *r, const struct search *search,
                           const struct question *question);

#endif
