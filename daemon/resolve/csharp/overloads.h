/* overloads.h: which candidates accept the arguments, and which of those is best.
 *
 * Where the language standard and Roslyn differ, this follows Roslyn, which Unity uses.
 */
#ifndef RESOLVE_CSHARP_OVERLOADS_H
#define RESOLVE_CSHARP_OVERLOADS_H

#include "resolve/csharp/generics.h"

/* From the best outcome down. When nothing wins, the best verdict of any candidate is reported. */
enum cs_verdict {
    CS_APPLICABLE,
    CS_WORSE,
    CS_WRONG_STATICNESS,
    CS_VIOLATES_CONSTRAINT,
    CS_BAD_ARGUMENT,
    CS_BAD_PARAMETER_TYPE, /* the type arguments make a parameter's type illegal */
    CS_NOT_INFERRED,
    CS_TOO_FEW_ARGUMENTS,
    CS_NAME_TAKEN, /* a named argument's parameter has an argument already */
    CS_UNKNOWN_NAME,
    CS_NAME_OUT_OF_PLACE, /* and a positional argument follows */
    CS_TOO_MANY_ARGUMENTS,
    CS_UNDESCRIBED, /* a format 1 catalog gives only its name */
    CS_WRONG_ARITY,
    CS_HIDDEN, /* applicable, but so is a member of a more derived type */
};

struct cs_candidate {
    struct cs_member member; /* its id is NO_ID for an operator that is built into C# */
    enum cs_verdict verdict;
    struct cs_formal *formals; /* one for each argument */
    struct type_list type_arguments;
    bool is_expanded;       /* the last arguments become a `params` array */
    uint32_t omitted_count; /* of parameters that take their defaults */
    /* CS_BAD_ARGUMENT and the faults of names; for too few, the first parameter that has none. */
    size_t bad_count, first_bad;
    struct cs_violation violation; /* CS_VIOLATES_CONSTRAINT, CS_BAD_PARAMETER_TYPE */

    /* Operators. */
    type_id result;
    bool is_lifted;
    unsigned priority; /* between two that have one, the lower wins */
};

typedef VEC(struct cs_candidate) cs_candidate_vec;

/* The parameters that a call's arguments fill: a setter's value is not among them. */
struct range cs_call_parameters(const struct image_member *member);

/* Tries a member in its normal form, then in its expanded one. */
struct cs_candidate cs_try_member(struct resolver *r, struct cs_member member,
                                  struct type_list type_arguments, struct argument_list arguments);

/* Whether one of the first `count` arguments goes to the parameter at that position. */
bool cs_has_argument_for(const struct cs_candidate *candidate, size_t count, uint32_t position);

/* Sets the verdict of a candidate whose formals are known. */
void cs_match_arguments(struct resolver *r, struct cs_candidate *candidate,
                        struct argument_list arguments);

/* Rules out applicable members that are hidden, of the wrong staticness, or against a constraint.
 */
void cs_narrow(struct resolver *r, cs_candidate_vec candidates, enum staticness staticness);

/* The applicable candidate that beats all others, or NULL. Those that another beats become worse.
 */
struct cs_candidate *cs_best(struct resolver *r, cs_candidate_vec candidates,
                             struct argument_list arguments);

size_t cs_count(cs_candidate_vec candidates, enum cs_verdict verdict);
struct cs_candidate *cs_first(cs_candidate_vec candidates, enum cs_verdict verdict); /* or NULL */

#endif
