/* asset_values.h: from the heap of an asset to values. */
#ifndef VM_ASSET_VALUES_H
#define VM_ASSET_VALUES_H

#include "vm/program.h"

/* Fills each slot that can be read, but those that stand for `this`. False if it halts. */
bool asset_values_read(struct machine *m, struct programs *programs, const struct program *program,
                       struct value *slots);

#endif
