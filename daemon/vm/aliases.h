/* aliases.h: the names that a mock class, a plugin's box or a stub may have to stand for a type.
 *
 * They are its Udon name and its short name, then those of each supertype, nearest first. The list
 * lives until the next extern is called.
 */
#ifndef VM_ALIASES_H
#define VM_ALIASES_H

#include "vm/callee.h"

enum { OWN_ALIAS_COUNT = 2 };

str_vec type_aliases(struct machine *m, type_id type);

/* Those that may supply an extern. Constructors and operators are not inherited. */
str_vec host_aliases(struct machine *m, const struct callee *callee);

/* Stops the world at an extern that nothing supplies, and says how to supply it. Gives false. */
bool stop_unsupplied(struct machine *m, const struct callee *callee);

#endif
