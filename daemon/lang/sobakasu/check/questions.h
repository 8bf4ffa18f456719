/* questions.h: one query for the resolver, in the checker's types. */
#ifndef SOBAKASU_CHECK_QUESTIONS_H
#define SOBAKASU_CHECK_QUESTIONS_H

#include "lang/sobakasu/check/checker.h"
#include "resolve/query.h"

struct question {
    enum query_kind kind;
    enum staticness staticness;
    struct str member;
    type_id receiver;
    struct type_list arguments, type_arguments;
    const struct node *abi; /* the first of a binding's exact parameters; or NULL */
    struct type_list abi_types;
    bool is_maybe;
    struct span span;        /* the name or the operator that is asked about */
    const struct node *form; /* all of the operation, for fixes; or NULL */
};

struct extern_answer {
    type_id type;     /* vague if it does not resolve */
    member_id member; /* NO_ID then, and for a constant */
    struct sbk_reach reach;
    bool is_refused; /* as opposed to not known */
};

/* Reports what is wrong, and notes what it reaches. */
struct extern_answer sbk_ask(struct checker *c, const struct question *q);

/* For the earlier dialect, given the member that today's rules select. False after an error. */
bool sbk_check_earlier_extern(struct checker *c, const struct question *q, member_id id);

/* Whether that compiler may take a call that today's rules refuse, since it lacks an [Out] array.
 */
bool sbk_may_omit_array(const struct checker *c, const struct question *q,
                        const struct resolution *answer);

bool sbk_is_declared_operator(const struct question *q);
bool sbk_is_builtin_operator(const struct question *q, type_id result);

#endif
