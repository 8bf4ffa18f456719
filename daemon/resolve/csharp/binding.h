/* binding.h: one query under C#'s rules, from its candidates to its answer. */
#ifndef RESOLVE_CSHARP_BINDING_H
#define RESOLVE_CSHARP_BINDING_H

#include "resolve/answer.h"
#include "resolve/csharp/overloads.h"

struct cs_binding {
    struct resolver *r;
    const struct query *query;
    struct resolution *answer;
    struct argument_list arguments; /* all: an operator's first operand and a setter's value too */
};

#define cs_error(b, code, ...)                                                                     \
    answer_diagnose((b)->r, (b)->answer, SEVERITY_ERROR, code, __VA_ARGS__)
#define cs_warning(b, code, ...)                                                                   \
    answer_diagnose((b)->r, (b)->answer, SEVERITY_WARNING, code, __VA_ARGS__)

void cs_bind_accessor(const struct cs_binding *b); /* `get` and `set` */
void cs_bind_array(const struct cs_binding *b, enum array_operation operation);
void cs_bind_operator(const struct cs_binding *b);

/* --- selection.c: the call plan --- */

/* Selects `signature` for a candidate whose formals are complete. `result` is the expression's type
 * where it is not what the extern returns, else NO_ID. If Udon lacks a part of the plan, nothing is
 * selected and that part is returned; otherwise the text is empty. */
struct str cs_select(const struct cs_binding *b, const struct cs_candidate *candidate,
                     extern_id signature, type_id result);

/* Selects the member that C# picks. If Udon lacks it, says so and offers the best of the other
 * candidates that Udon has. */
void cs_select_member(const struct cs_binding *b, const struct cs_candidate *choice,
                      cs_candidate_vec candidates);

/* The same for a conversion on its own, which may need no call at all. */
struct str cs_select_conversion(const struct cs_binding *b, struct cs_conversion conversion);

/* --- failures.c: diagnostics --- */

/* `what` is what C# would use; `advice` may be empty. */
void cs_report_unexposed(const struct cs_binding *b, struct str what, struct str advice);

void cs_report_missing_member(const struct cs_binding *b);
void cs_report_staticness(const struct cs_binding *b, member_id member);

/* Explains why no candidate wins, and lists them all. */
void cs_report_candidates(const struct cs_binding *b, cs_candidate_vec candidates);
void cs_list_candidate(const struct cs_binding *b, const struct cs_candidate *candidate);

/* Each returns true if all is well, and otherwise reports why not. */
bool cs_check_assignable(const struct cs_binding *b, type_id from, type_id to);
bool cs_check_unambiguous(const struct cs_binding *b, struct cs_conversion conversion);
bool cs_check_arguments(const struct cs_binding *b, const struct cs_candidate *candidate);

const char *cs_member_name(const struct resolver *r, member_id member);

#endif
