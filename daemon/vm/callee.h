/* callee.h: an extern, bound to the code that does its work.
 *
 * That code gets its operands as pointers to values, in push order. Every input has its plan's
 * type or is null, and every output of a value type has that type already.
 */
#ifndef VM_CALLEE_H
#define VM_CALLEE_H

#include "base/map.h"
#include "vm/machine.h"

enum { STEP_OPERAND_LIMIT = 4, OPERAND_LIMIT = 24 }; /* twice the most that an extern has */

struct op;
struct runner;

/* Does an op's work and then calls the next op's step, which an optimizing compiler turns into a
 * jump. `horizon` is the instruction index at which the ops have to return to their caller. */
typedef void step_fn(const struct op *op, struct runner *runner, int64_t horizon);

/* A program is a flat array of these, with its pushes folded into `v`. */
struct op {
    step_fn *step;
    struct value *v[STEP_OPERAND_LIMIT];
    union {
        const struct op *target;     /* of a jump */
        const struct callee *callee; /* of a call that is checked at run time */
    };
    union {
        int64_t distance;        /* of a jump, in instructions from the next one */
        struct value **operands; /* of a checked call; NULL for those on the stack */
    };
    uint32_t instruction, target_instruction;
};

#define NEXT_STEP() op[1].step(op + 1, runner, horizon)

/* A step calls this instead of the next one. */
void step_halt(const struct op *op, struct runner *runner, const char *format, ...)
    PRINTF_LIKE(3, 4);

struct call {
    struct machine *m;
    const struct callee *callee;
    struct value **v;
    size_t count;
    struct value *result; /* the last operand; an output is never one of the inputs */
};

/* At most one of `step` and `function` is set. A step allocates nothing, and reads before it
 * writes. */
struct callee {
    extern_id id; /* NO_ID if the catalog lacks it; then only the signature is known */
    struct str signature;
    struct str name; /* get_deltaTime; as a C string it goes on to the signature's end */
    struct plan plan;
    step_fn *step;
    bool (*function)(const struct call *call); /* false if it halts */
    bool is_pure;                              /* its result follows from its inputs' slots alone */
    /* It may run events. They change slots, collect garbage and reset the spare arena, so it takes
     * what it needs of its inputs before them, and makes its outputs after. */
    bool causes_events;
    const void *context; /* the built-in's row, or the plugin's method */
    int64_t variant;     /* the row's */
};

/* Finds what is built in for the externs of one catalog. Start one as { resolver }. */
struct binder {
    struct resolver *resolver;
    struct map rows_by_name; /* made at the first need, in the resolver's arena */
};

/* With what is built in for it, if anything is. */
struct callee callee_of(struct binder *binder, extern_id id);

/* Calls it from outside a program, or on behalf of another callee. The outputs are prepared. */
bool callee_invoke(struct machine *m, const struct callee *callee, struct value **operands);

static inline bool has_receiver(struct plan plan)
{
    return plan.count && plan.operands[0].role == ROLE_INSTANCE;
}

static inline bool has_result(struct plan plan)
{
    return plan.count && plan.operands[plan.count - 1].role == ROLE_RESULT;
}

#endif
