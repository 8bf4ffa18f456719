/* uses.h: the parts of cs_bind, one for each kind of use. Each fills in a `bound` that starts as a
 * success with the query's arguments; cs_bind then decides how much a failure proves. */
#ifndef RESOLVE_CSHARP_USES_H
#define RESOLVE_CSHARP_USES_H

#include "resolve/csharp/bind.h"

void cs_bind_call(struct resolver *r, const struct query *query, struct cs_bound *bound);
void cs_bind_construction(struct resolver *r, const struct query *query, struct cs_bound *bound);
void cs_bind_accessor(struct resolver *r, const struct query *query, struct cs_bound *bound);
void cs_bind_array(struct resolver *r, const struct query *query, struct cs_bound *bound);
void cs_bind_operator(struct resolver *r, const struct query *query, struct cs_bound *bound);

static inline void cs_fail(struct cs_bound *bound, enum cs_failure failure, member_id member)
{
    bound->failure = failure;
    bound->member = member;
}

/* The receiver or first operand, and then the query's arguments. */
struct argument_list cs_with_receiver(struct resolver *r, const struct query *query);

/* Makes the best of bound->candidates the choice, or fails. */
bool cs_choose(struct resolver *r, const struct query *query, enum staticness staticness,
               struct cs_bound *bound);

bool cs_extends(struct resolver *r, member_id extension, const struct query *query);

/* Whether the member may have optional parameters that are not known as such. */
bool cs_lacks_defaults(const struct resolver *r, member_id member);

/* What a field, property or indexer holds, as declared. */
type_id cs_value_type(const struct resolver *r, const struct image_member *accessor);

/* Why one candidate lost, and the message for a value that does not convert. */
struct str cs_candidate_reason(struct resolver *r, const struct query *query,
                               const struct cs_bound *bound, const struct cs_candidate *candidate);
const char *cs_member_name(const struct resolver *r, member_id member);
const char *cs_operation_text(const struct resolver *r, struct str symbol,
                              const struct cs_formal *operands, size_t count);

#endif
