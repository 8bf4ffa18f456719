/* spelling_variables.h: the names in pasted code that are no types. */
#ifndef RESOLVE_SPELLING_VARIABLES_H
#define RESOLVE_SPELLING_VARIABLES_H

#include "resolve/spelling.h"

/* UdonSharpBehaviour under the C# rule sets, if the image has it; else NO_ID. */
type_id spell_this(const struct speller *s);
bool is_member_of_this(const struct speller *s, struct str name);

/* Whether the name is a variable of the code that was pasted, under the udonsharp rules. */
bool is_variable_name(const struct speller *s, struct str name);

/* A variable's type is a guess from its name, as AudioSource for doorAudioSource. Without one, it
 * fits any parameter. A hint says which it is. */
struct argument spell_variable(struct speller *s, struct str name, enum type_role role);

#define UNKNOWN_VARIABLE "unknown-variable"

#endif
