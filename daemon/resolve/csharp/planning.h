/* planning.h: the `csharp` rule set's answer, from what C# chose to the externs that Udon runs. */
#ifndef RESOLVE_CSHARP_PLANNING_H
#define RESOLVE_CSHARP_PLANNING_H

#include "resolve/answer.h"
#include "resolve/csharp/uses.h"

struct cs_plan {
    struct resolver *r;
    const struct query *query; /* without a setter's value */
    struct resolution *answer;
    struct cs_bound bound;
    struct argument_list arguments; /* the bound ones, and then a setter's value */
    struct cs_bound assignment;     /* of that value */
    struct query lean;              /* what `query` points to */
};

#define cs_error(p, code, ...)                                                                     \
    answer_diagnose((p)->r, (p)->answer, SEVERITY_ERROR, code, __VA_ARGS__)
#define cs_warning(p, code, ...)                                                                   \
    answer_diagnose((p)->r, (p)->answer, SEVERITY_WARNING, code, __VA_ARGS__)

/* --- rules.c --- */

/* The first binds a query, and the second reports what C# has against it or against a setter's
 * value. Each is false if there is nothing more to do. */
bool cs_plan_bind(struct cs_plan *p, struct resolver *r, const struct query *query,
                  struct resolution *answer);
bool cs_plan_check(struct cs_plan *p);

/* `what` is what C# would use; `advice` may be empty. */
void cs_report_unexposed(const struct cs_plan *p, struct str what, struct str advice);
void cs_warn_if_obsolete(const struct cs_plan *p); /* once something is selected */
void cs_list_candidate(const struct cs_plan *p, const struct cs_candidate *candidate);

/* --- selection.c --- */

/* Selects `signature` for a candidate whose formals are complete. `result` is the expression's type
 * where it is not what the extern returns, else NO_ID. If Udon lacks a part of the plan, nothing is
 * selected and that part is returned; otherwise the text is empty. */
struct str cs_select(const struct cs_plan *p, const struct cs_candidate *candidate,
                     extern_id signature, type_id result);

/* Adds to the selection what the caller must make up: default arguments and a `params` array.
 * Returns what Udon lacks for that, if anything. */
struct str cs_plan_omitted(const struct cs_plan *p, const struct cs_candidate *candidate,
                           size_t first_operand);

/* Selects the member that C# picks. If Udon lacks it, says so and offers the best of the other
 * candidates that Udon has. */
void cs_select_member(const struct cs_plan *p);

/* The same for a conversion on its own, which may need no call at all. */
struct str cs_select_conversion(const struct cs_plan *p, struct cs_conversion conversion);

/* --- operator_externs.c --- */

void cs_select_predefined(const struct cs_plan *p);

#endif
