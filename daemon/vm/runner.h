/* runner.h: one copy of a program with a heap of its own, and the running of its code. */
#ifndef VM_RUNNER_H
#define VM_RUNNER_H

#include "vm/program.h"

enum { STACK_LIMIT = 1 << 20, EVENT_DEPTH_LIMIT = 1000 };

/* What may happen to a variable from outside its program. The less, the faster the ops. */
enum exposure {
    EXPOSURE_NONE,
    EXPOSURE_READ,
    EXPOSURE_WRITTEN,
    EXPOSURE_RETYPED, /* with a value that does not fit its type, which Udon allows */
};

struct runner {
    struct machine *m;
    const struct program *program;
    const struct callee *callees; /* one for each of the program's externs */
    struct value *slots;          /* one for each of its variables */
    uint8_t *exposures;           /* likewise: enum exposure */

    /* For each instruction, and for the end: whether a jump may land there, and then its op. */
    bool *is_landing;
    const struct op **entries;
    struct arena code; /* holds the ops */
    bool is_stale;     /* they must be made before any runs */

    VEC(struct value *) stack; /* only the addresses that stay there across a jump */

    /* What the ops leave when they return. */
    uint32_t instruction; /* to go on from, or that halted */
    int64_t horizon;
    const struct op *pending_call;
    bool has_halted;
};

/* Every slot starts with its type's default value, and may be set directly until something runs. */
void runner_open(struct runner *runner, struct machine *m, const struct program *program,
                 const struct callee *callees);
void runner_close(struct runner *runner);

/* To be read from outside, a variable must be exposed before the code that writes it runs. */
void runner_expose(struct runner *runner, uint32_t variable, enum exposure exposure);
void runner_store(struct runner *runner, uint32_t variable, struct value value);

/* Runs from an instruction to the end of the event, which may be inside another. If it halts, the
 * result is false, the machine's `fault` says why and the runner's `instruction` where. */
bool runner_run(struct runner *runner, uint32_t instruction);

#endif
