/* properties.h: what was stored in an object of the engine, which does nothing else with it.
 *
 * A key is the name of what reads it: "volume", "GetWalkSpeed", "GetBool(open)". Without an owner
 * the property is static, and its key starts with the type: "RenderSettings.fog".
 */
#ifndef WORLD_PROPERTIES_H
#define WORLD_PROPERTIES_H

#include "vm/world/world.h"

bool property_store(struct machine *m, const struct value *owner, struct str key,
                    struct value value);

/* What was stored, or else the field of that name from a heap file or a scenario, as a `type`.
 * *is_set says whether there is either. */
bool property_find(struct machine *m, const struct value *owner, struct str key, type_id type,
                   struct value *out, bool *is_set);

/* The same, but it stops the world, saying what to add, if nobody has set it. */
bool property_load(struct machine *m, const struct value *owner, struct str key, type_id type,
                   struct value *out);

/* The getter or setter of a property or field, exposed or not; or NO_ID. */
member_id member_for_property(struct machine *m, type_id owner, struct str name, bool wants_setter);
type_id property_type(struct machine *m, type_id owner, struct str name); /* Object if unknown */

/* Replaces all that was stored in `to`. */
bool properties_copy(struct machine *m, const struct object *from, struct object *to);

#endif
