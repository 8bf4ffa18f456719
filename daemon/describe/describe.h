/* describe.h: what tsuyu knows, laid out once for commands, editors and assistants.
 *
 * Each function adds to a page. On a supplement's image they tell its documentation too.
 */
#ifndef DESCRIBE_DESCRIBE_H
#define DESCRIBE_DESCRIBE_H

#include "catalog/events.h"
#include "catalog/policy.h"
#include "describe/page.h"
#include "resolve/query.h"
#include "resolve/search.h"

struct describer {
    struct page page;
    struct resolver *r;
    enum rule_set rules;
    enum type_style style;       /* theirs */
    const struct policy *policy; /* or NULL */
};

static inline struct describer describer_of(struct resolver *r, enum rule_set rules)
{
    return (struct describer){
        { r->arena }, r, rules, rules == RULES_SOBAKASU ? STYLE_SHORT : STYLE_CSHARP
    };
}

/* resolution.c */
void describe_resolution(struct describer *d, const struct resolution *answer);
void describe_diagnostics(struct describer *d, const struct resolution *answer);
void describe_extern(struct describer *d, extern_id id);
void describe_unknown_extern(struct describer *d, struct str signature);

/* The type of what a use gives, with Maybe where Sobakasu tests it. */
struct str selection_result_text(const struct resolver *r, const struct selection *selection);

/* member.c: the overloads and accessors of one name, as a type offers them. */
void describe_members(struct describer *d, reach_vec members);

/* What follows a member's declaration: its text, and a warning if it is obsolete. */
void describe_member_remarks(struct describer *d, member_id member);

/* Whether the rule set compiles a member that has no extern, as UdonSharp does Instantiate. */
bool member_is_rewritten(struct describer *d, member_id member);

/* Why the policy refuses a member that a script could otherwise use; or nothing. */
struct str member_denial(struct describer *d, struct reach reach);
void describe_denial(struct describer *d, struct str denial);

/* A declaration beside its signature, or beside why it cannot be used. */
struct page_row member_row(struct describer *d, struct reach reach);
struct page_cell not_exposed_cell(struct describer *d, struct str replacement);

/* type.c: a screen or two; or with `shows_all` every member and its signature. */
void describe_type(struct describer *d, type_id type, bool shows_all);
struct str constant_denial(struct describer *d, type_id type, uint32_t constant);

/* event.c */
void describe_event(struct describer *d, const struct udon_event *event);
struct str event_declaration(struct describer *d, const struct udon_event *event);

/* hits.c */
void describe_hits(struct describer *d, const struct search_page *page);
const struct udon_event *hit_event(const struct resolver *r, const struct hit *hit);
struct str hit_declaration(struct describer *d, const struct hit *hit);

#endif
