/* replacements.h: what to write instead of something that Udon lacks.
 *
 * Each answer is a clause such as "use VRCCameraSettings.ScreenCamera instead", to follow a
 * refusal after "; ". It is empty unless this catalog exposes all that the clause names.
 */
#ifndef RESOLVE_REPLACEMENTS_H
#define RESOLVE_REPLACEMENTS_H

#include "resolve/csharp/bind.h"

/* By name, for what the image may not even have. `type` is a simple or dotted name, without type
 * arguments; or a namespace. `member` is "new" for a constructor, and may be empty. */
struct str replacement_for_name(struct resolver *r, struct str type, struct str member);

/* For a type that Udon cannot hold, and for a member that it does not expose. */
struct str replacement_for_type(struct resolver *r, type_id type);
struct str replacement_for_member(struct resolver *r, member_id member);

struct str replacement_for_query(struct resolver *r, const struct query *query);

/* For a refused use. This also finds an exposed overload, or a cast that helps. */
struct str replacement_for_use(struct resolver *r, const struct query *query,
                               const struct cs_bound *bound);

/* --- The table itself --- */

struct replacement {
    struct str types, members, advice;
    struct str proofs; /* queries, separated by tabs */
};

struct str replacements_tsv(void);
bool replacement_next(struct str *rows, struct replacement *row); /* false at the end */

#endif
