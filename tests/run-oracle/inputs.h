/* inputs.h: operands for the oracle: half of them edge cases, the rest seeded. */
#ifndef RUN_ORACLE_INPUTS_H
#define RUN_ORACLE_INPUTS_H

#include "vm/machine.h"

bool can_make_input(const struct resolver *r, type_id type, bool has_assemblies);
struct value make_input(struct machine *m, uint64_t *seed, struct str signature,
                        const struct operand *operand);

#endif
