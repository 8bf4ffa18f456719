/* asset_values.h: from the heap of an asset to values. */
#ifndef VM_ASSET_VALUES_H
#define VM_ASSET_VALUES_H

#include "vm/program.h"

/* Fills each slot but those that stand for `this`. False if it halts. */
bool asset_values_read(struct machine *m, struct programs *programs, const struct program *program,
                       struct value *slots);

/* The type that a slot's `this` is to have; NO_ID for any other slot. */
type_id asset_this_type(struct programs *programs, const struct asset_slot *slot);

#endif
