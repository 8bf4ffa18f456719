/* lookup.h: what a name that a person gives stands for. */
#ifndef DESCRIBE_LOOKUP_H
#define DESCRIBE_LOOKUP_H

#include "describe/describe.h"
#include "resolve/spelling.h"

enum named_kind { NAMED_EXTERN, NAMED_TYPE, NAMED_MEMBER, NAMED_CONSTANT, NAMED_EVENT };

extern const char *const named_kind_names[NAMED_EVENT + 1];

struct named {
    enum named_kind kind; /* of a miss: what it looked like */
    bool is_found;
    struct str signature;
    type_id type;      /* also of a constant */
    uint32_t constant; /* in image.constants */
    reach_vec members;
    const struct udon_event *event;
};

/* The text is a type, a member, an event in any language's spelling, or any line that holds a
 * signature. A miss leaves its diagnostics with the speller. Fails only on malformed text. */
enum status named_find(struct speller *speller, struct str text, struct named *named);

void describe_named(struct describer *d, const struct named *named, bool shows_all);

#endif
