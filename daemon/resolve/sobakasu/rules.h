/* rules.h: how the Sobakasu compiler picks an extern, oddities included.
 *
 * It converts only within a numeric family and to object, adds up the costs, and breaks no tie.
 * We differ from it only where its choice makes a wrong program: see docs/sobakasu-rules.md.
 */
#ifndef RESOLVE_SOBAKASU_RULES_H
#define RESOLVE_SOBAKASU_RULES_H

#include "resolve/answer.h"

enum { COST_TO_OBJECT = 1000, COST_IMPOSSIBLE = -1 };

/* The members of a numeric family have consecutive ids, narrowest first. */
static inline bool sobakasu_widens(type_id from, type_id to)
{
    return from < to && ((type_is_signed(from) && type_is_signed(to)) ||
                         (type_is_unsigned(from) && type_is_unsigned(to)) ||
                         (type_is_floating(from) && type_is_floating(to)));
}

int sobakasu_conversion_cost(const struct resolver *r, type_id from, type_id to);

/* Why the type arguments do not suit a generic method of that arity; empty if they do. */
struct str sobakasu_constraint_failure(const struct resolver *r, member_id method,
                                       struct type_list type_arguments);

/* The same as a diagnostic. */
void sobakasu_check_type_arguments(struct resolver *r, member_id method,
                                   struct type_list type_arguments, struct resolution *answer);

/* The exposed operators of that .NET name whose first parameter has the operand's type. */
member_vec sobakasu_operator_group(const struct resolver *r, type_id operand, struct str name);

/* Those with exactly these operand and result types, one for each distinct signature. */
member_vec sobakasu_exact_operators(const struct resolver *r, struct str name,
                                    struct type_list operands, type_id result);

/* Whether a member has the parameter list that the abi form spells. */
bool sobakasu_abi_matches(const struct resolver *r, member_id member,
                          const struct argument_list *abi);

/* Applies `maybe` and the wrapper's return type to a selection, which a failure withdraws. */
void sobakasu_finish_binding(struct resolver *r, const struct query *query,
                             struct resolution *answer);

#endif
