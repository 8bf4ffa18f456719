/* contest.h: what overloads.c finds out about each candidate, and failures.c puts into words. */
#ifndef RESOLVE_SOBAKASU_CONTEST_H
#define RESOLVE_SOBAKASU_CONTEST_H

#include "resolve/sobakasu/rules.h"

/* One query against one group. The arguments include an operator's first operand. */
struct contest {
    struct resolver *r;
    const struct query *query;
    struct argument_list arguments;
    struct member_group group;
    struct resolution *answer;
};

enum verdict {
    FITS,
    WRONG_KIND,
    WRONG_ABI,
    WRONG_ARITY,
    WRONG_TYPE_ARGUMENT,
    WRONG_RECEIVER,
    WRONG_COUNT,
    WRONG_ARGUMENT,
};

struct fit {
    enum verdict verdict;
    int cost;        /* of one that fits */
    size_t position; /* the argument that does not; for WRONG_COUNT, how many are needed */
    type_id needed;
};

struct standings {
    size_t admitted, of_right_arity, winners;
    member_id best;
    int best_cost;
};

static inline struct str contest_member_name(const struct query *query)
{
    return query->kind == QUERY_NEW ? STR("new") : query->member;
}

struct fit contest_judge(const struct contest *c, member_id id);

void contest_list_losers(const struct contest *c, const struct standings *standings);
void contest_diagnose_miss(const struct contest *c, const struct standings *standings);

#endif
