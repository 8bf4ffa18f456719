/* suggestions.h: the members that a misspelt name may have meant. */
#ifndef RESOLVE_SUGGESTIONS_H
#define RESOLVE_SUGGESTIONS_H

#include "resolve/query.h"

/* Nearest first, of those that can be used under the rule set. */
str_vec suggest_member_names(const struct resolver *r, type_id type, struct str name,
                             enum rule_set rules);

#endif
