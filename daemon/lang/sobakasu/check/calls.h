/* calls.h: one call of a source function or a declared operator, against its overloads. */
#ifndef SOBAKASU_CHECK_CALLS_H
#define SOBAKASU_CHECK_CALLS_H

#include "lang/sobakasu/check/checker.h"

struct call {
    const struct path_meaning *callee;
    const struct node *path; /* the name, or the operation */
    const struct node *node; /* with its parentheses; or NULL */
    struct span name;
    const struct node *first_argument; /* after any `state` */
    struct type_list arguments, of_type, of_function;
    bool passes_state, is_vague;
};

struct choice {
    const struct decl *decl; /* the cheapest; or NULL */
    bool is_tied, results_differ;
};

/* The type of a parameter, or a function's result, in this call. */
type_id sbk_type_in_call(const struct checker *c, const struct call *call,
                         const struct decl *member);

/* Whether the function can be called in this way at all, and with this many arguments. */
bool sbk_is_candidate(const struct checker *c, const struct call *call, const struct decl *decl);
bool sbk_takes_count(const struct call *call, const struct decl *decl);

/* False where an overload may have been lost, or may lie in a module that is not known. */
bool sbk_report_failed_call(struct checker *c, const struct call *call,
                            const struct choice *choice);

#endif
