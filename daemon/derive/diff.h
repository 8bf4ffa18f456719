/* diff.h: what differs between two catalogs. Text borrows from the images or lives in the arena. */
#ifndef DERIVE_DIFF_H
#define DERIVE_DIFF_H

#include "base/vec.h"
#include "catalog/image.h"

enum change_verb { CHANGE_REMOVED, CHANGE_CHANGED, CHANGE_ADDED, CHANGE_VERB_COUNT };

enum change_subject {
    SUBJECT_TYPE,
    SUBJECT_MEMBER,
    SUBJECT_OVERLOAD, /* a member whose name the other catalog has too */
    SUBJECT_CONSTANT,
    SUBJECT_CAPABILITY,
    SUBJECT_EXTERN, /* an inherited member's, under the heir's name */
    SUBJECT_COUNT,
};

extern const char *const change_verb_names[CHANGE_VERB_COUNT];
extern const char *const change_subject_names[SUBJECT_COUNT];

struct change {
    struct str type; /* a runtime name; that of the element for an array */
    enum change_verb verb;
    enum change_subject subject;
    struct str text;      /* as the new catalog has it, or the old one if it was removed */
    struct str note;      /* what changed, or "not exposed"; may be empty */
    struct str signature; /* of an exposed member or an extern; otherwise empty */
};

struct diff {
    const struct image *older, *newer;
    str_vec added_externs, removed_externs; /* sorted */
    VEC(struct change) changes;             /* by type, then subject, verb and text */
};

struct diff diff_images(struct arena *arena, const struct image *older, const struct image *newer);

static inline bool diff_is_empty(const struct diff *diff)
{
    return !diff->changes.count && !diff->added_externs.count && !diff->removed_externs.count;
}

#endif
