/* policy_rules.h: a policy's insides, for the three files that read, compile and apply it. */
#ifndef CATALOG_POLICY_RULES_H
#define CATALOG_POLICY_RULES_H

#include "base/map.h"
#include "catalog/patterns.h"
#include "catalog/policy.h"

struct rule {
    struct str written, reason;
    struct str pattern; /* with dots alone between names, and without arity */
    uint32_t original;  /* the first rule with this pattern, which alone is in the sets */
};

/* `allow` or `deny`. A pattern's id is its rule's index. */
struct rule_list {
    VEC(struct rule) rules;
    struct map originals; /* by pattern; a whole signature is looked up here */
    pattern_set names, starred_signatures;
};

enum verdict {
    MAY_BE_DENIED = 1 << 0, /* on some host; the rules then say on which, and why */
    IS_LISTED = 1 << 1,     /* by `allow`, on every host */
};

struct policy {
    struct rule_list allow, deny;

    /* Once it is compiled. */
    const struct image_member *members; /* tells the image */
    uint8_t *member_verdicts, *extern_verdicts;
    str_vec unmatched;
};

/* Of an array's element, or a generic type's definition. */
struct str policy_type_name(const struct image *image, type_id id);

/* Starts a walk, and feeds it up to a member's name: "UnityEngine.Light[]." */
void walk_type(struct walk *walk, const pattern_set *set, const struct image *image, type_id type);

/* From `type` on, "position" and then "get_position". Only what those add is in `covering`. */
void walk_member(struct walk *walk, const struct walk *type, struct str accessor, struct str name);

/* The types whose externs Udon cannot tell apart, if this is such an extern. */
enum { NAMESAKE_LIMIT = 3 };
size_t find_namesakes(const struct image *image, struct str signature,
                      type_id namesakes[NAMESAKE_LIMIT]);

#endif
