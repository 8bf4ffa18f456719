/* spelling_names.h: which type a name within a spelling means, and what to say if it means none. */
#ifndef RESOLVE_SPELLING_NAMES_H
#define RESOLVE_SPELLING_NAMES_H

#include "resolve/spelling.h"

/* A name as it was written, and as a source name: with dots alone between its segments. */
struct spelled_name {
    struct str written, dotted;
};

/* After a diagnostic, the error type. */
type_id spell_name(struct speller *s, struct spelled_name name, struct type_list arguments,
                   enum type_role role);

/* NO_ID, and no diagnostic, unless the name means one type. */
type_id spell_short_name(const struct speller *s, struct str name);

/* The generic definition, if `list` is just the names of its own parameters, as in List<T> where
 * the caller has no T. Otherwise NO_ID, and no diagnostic. */
type_id spell_definition(const struct speller *s, struct spelled_name name, struct str list);

#endif
