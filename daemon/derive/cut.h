/* cut.h: the part of an image that some types need, less what a policy refuses.
 *
 * Members go in and out by whole overload groups, inherited overloads included, so a question that
 * the part answers has the same winner as in the whole.
 */
#ifndef DERIVE_CUT_H
#define DERIVE_CUT_H

#include "catalog/policy.h"
#include "protocol/json_writer.h"

/* Something that was asked for and left out. */
struct omission {
    struct str name, reason;
};

typedef VEC(struct omission) omission_vec;

void omissions_write(struct json_writer *w, const char *key, omission_vec omissions);

struct cut {
    const struct image *image;
    const struct policy *policy;
    bool *is_picked;      /* by definition: asked for, and not refused as a whole */
    bool *has_type;       /* by definition */
    bool *is_wanted;      /* by member: a picked type has or inherits it, and it is allowed */
    bool *has_member;     /* by member */
    struct str *refusals; /* by member: why its group is left out, if it is */
    omission_vec dropped; /* groups, constants, types and arrays, ordered by name */
};

/* A name is a type's, full or short, or Type.Member; no names pick everything. Fails on a name that
 * is unknown or ambiguous, and on a catalog of format 1. The cut lives in the arena. */
enum status cut_make(struct arena *arena, const struct image *image, const struct policy *policy,
                     str_vec names, struct cut *cut, struct error *err);

/* Whether every named type within `type` is in the cut. */
bool cut_can_spell(const struct cut *cut, type_id type);

#endif
