/* picks.h: the types and members that a person names for an export. */
#ifndef DERIVE_PICKS_H
#define DERIVE_PICKS_H

#include "resolve/types.h"

struct pick {
    type_id type;
    string_id member; /* NO_ID for all of them */
};

typedef VEC(struct pick) pick_vec;

/* Without names, every declared type. */
enum status picks_find(struct resolver *r, str_vec names, pick_vec *picks, struct error *err);

#endif
