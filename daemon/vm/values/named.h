/* named.h: foreign objects that a heap file, a scenario or a mock knows by a name or a key.
 *
 * One key is one object, however many places mention it. It is made at the first mention.
 */
#ifndef VM_NAMED_H
#define VM_NAMED_H

#include "vm/machine.h"

/* `fields` is a JSON object, which a NUL follows. */
bool object_by_key(struct machine *m, struct str key, struct str fields, type_id type,
                   struct value *out);
bool object_by_name(struct machine *m, struct str name, type_id type, struct value *out);
bool is_object_named(struct machine *m, const struct value *value, struct str name);
struct str key_of_name(struct machine *m, struct str name, type_id type);

/* The first that was made under this name, such as a material or a clip; or null. */
struct value object_of_any_type(const struct machine *m, struct str name);

/* A new object that has a name, and is not the one that a heap file means by it. */
bool new_named(struct machine *m, type_id type, struct str name, struct value *out);

/* The one System.Type object of a type; or of a name, if the type is NO_ID. */
bool type_value(struct machine *m, type_id type, struct value *out);
bool type_value_named(struct machine *m, type_id type, struct str name, struct value *out);

#endif
