/* reach.h: what UdonSharp compiles, found by following uses from the behaviours.
 *
 * A summary is what stays of a member's check: what it uses, and whether anything was found. It
 * lasts until the member's text or any declaration changes, so an edit costs one member's check.
 * Following all uses needs every summary, and is done only when a verdict depends on it.
 *
 * UdonSharp binds every member of a behaviour, but emits a virtual one only for a program that
 * keeps or calls it. What is bound and never emitted is dormant, and some refusals pass it by.

 */
#ifndef UDONSHARP_CHECK_REACH_H
#define UDONSHARP_CHECK_REACH_H

#include "lang/udonsharp/check/findings.h"

struct us_summary {
    struct us_member *member;
    struct type_list arguments; /* of one instance of a generic method; or none */
    struct us_summary *next;    /* the member's first leads to its instances */
    bool has_findings, is_rejected;
    const struct us_use *uses;
    size_t use_count;

    uint32_t reached_at;             /* as the compilation's, if it is compiled */
    const struct us_use *reached_by; /* the use in a behaviour that leads here; NULL within one */

    bool is_dormant;

    /* See call_graph.c. */
    uint32_t visited_at, index, low_link;
    const struct us_summary *cycle;  /* the same for all that call one another */
    const struct us_member *failure; /* a rejected static method that it is, or leads to */
};

/* us_check_member in the scratch arena. It keeps the summary of a member that has none. */
void us_summarize(struct us_compilation *c, struct us_member *member, struct type_list arguments,
                  struct us_findings *findings);
struct us_summary *us_summary_of(struct us_compilation *c, struct us_member *member);

/* Marks all summaries and types that are compiled, unless nothing has changed since. */
void us_reach(struct us_compilation *c);

/* Whether every program that has the member overrides it. */
bool us_is_replaced(const struct us_member *member);

static inline struct span us_use_span(const struct us_use *use)
{
    uint32_t start = use->from->decl->span.start;
    return (struct span){ start + use->span.start, start + use->span.end };
}

/* Adds a warning for each call by which the member comes back to itself, or leads to an error that
 * is reported in another file. */
void us_check_calls(struct us_compilation *c, struct us_member *member,
                    struct us_findings *findings);

#endif
