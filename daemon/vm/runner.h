/* runner.h: runs the events of a bound program. */
#ifndef VM_RUNNER_H
#define VM_RUNNER_H

#include "vm/callee.h"

enum { STACK_LIMIT = 1 << 20 };

struct runner {
    struct machine *m;
    const struct callee *callees; /* one for each of the program's signatures */
    const bool *is_observed;      /* for each symbol: it is looked at after the run */

    /* For each instruction, and for the end: whether a jump may land there, and then its op. */
    bool *is_landing;
    const struct op **entries;
    struct arena code; /* holds the ops */

    VEC(struct value *) stack; /* only the addresses that stay there across a jump */

    /* What the ops leave when they return. */
    uint32_t instruction; /* to go on from, or that halted */
    int64_t horizon;
    bool has_halted;
};

/* The slots must have their first values; from here on only the program may change them. */
void runner_open(struct runner *runner, struct machine *m, const struct callee *callees,
                 const bool *is_observed);
void runner_close(struct runner *runner);

/* Runs from an instruction to the end of the event. If it halts, the result is false, the machine's
 * `fault` says why and the runner's `instruction` where. */
bool runner_run(struct runner *runner, uint32_t instruction, uint64_t step_limit);

#endif
