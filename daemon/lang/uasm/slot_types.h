/* slot_types.h: the types of heap variables. */
#ifndef UASM_SLOT_TYPES_H
#define UASM_SLOT_TYPES_H

#include "lang/uasm/program.h"
#include "resolve/plan.h"

/* The type that assembly spells so, or NO_ID if the catalog shows that Udon has none. */
type_id uasm_heap_type(struct resolver *r, struct str token);

/* One for each symbol; NO_ID for a label and wherever the type is missing or unknown. */
type_id *uasm_symbol_types(struct resolver *r, const struct uasm_program *program);

/* The operands as Udon reads them. The instance has the type that declares the member, so
 * UnityEngineRigidbody.__GetComponent__T takes any Component. */
struct plan uasm_plan_for_extern(struct resolver *r, extern_id id);

/* The element of what the type's token may mean as an array; or NO_ID. */
type_id uasm_array_element(struct resolver *r, type_id type);

/* Whether every value of type `from` is also a `to`. */
bool uasm_type_is_a(struct resolver *r, type_id from, type_id to);

/* False only if it is certain that no value has both types. */
bool uasm_types_overlap(struct resolver *r, type_id a, type_id b);

#endif
