/* steps.h: the ops that translate.c chooses from, beside the steps of built-in externs.
 *
 * An operand that is NULL in an op is popped from the runner's stack.
 */
#ifndef VM_STEPS_H
#define VM_STEPS_H

#include "vm/runner.h"

step_fn step_push, step_pop, step_call, step_call_out, step_jump, step_jump_indirect, step_return;

/* These look at their operands' types. */
step_fn step_copy, step_branch;

/* These are for slots whose types are certain. */
step_fn step_copy_word, step_copy_f32, step_copy_vector3, step_branch_on_boolean;

/* Runs one step by itself; false if it halts. */
bool run_step(struct machine *m, step_fn *step, struct value *const *operands, size_t count);

/* Fills the runner's entries, replacing any ops that it had. */
void translate(struct runner *runner);

#endif
