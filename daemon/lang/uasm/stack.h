/* stack.h: what each instruction of a program pops, and which PUSH supplied it. */
#ifndef UASM_STACK_H
#define UASM_STACK_H

#include "lang/uasm/program.h"
#include "resolve/plan.h"

struct uasm_extern {
    extern_id id; /* NO_ID if the catalog does not have it; its plan is then empty */
    struct plan plan;
    bool is_certain; /* the plan is known, and is no guess */
};

struct uasm_step {
    /* For a PUSH: the instruction that pops it in the same straight run, or NO_ID; and as which
     * operand, counting in push order. */
    uint32_t consumer;
    uint16_t operand;
    uint16_t depth;   /* no path brings more addresses than this here; or UASM_ANY_DEPTH */
    bool is_entrance; /* an event starts here, or an indirect jump may land */
};

enum { UASM_ANY_DEPTH = UINT16_MAX };

struct uasm_stack {
    const struct uasm_program *program;
    struct resolver resolver;
    struct uasm_extern *externs; /* one for each of the program's signatures */
    struct uasm_step *steps;     /* one for each instruction */
};

struct uasm_stack *uasm_trace_program(struct arena *arena, const struct image *image,
                                      const struct uasm_program *program);

/* The same for the analysis's text, in its arena. */
struct uasm_stack *uasm_trace(const struct analysis *a);

const struct uasm_extern *uasm_extern_of(const struct uasm_stack *stack,
                                         const struct uasm_instruction *instruction);

/* The operands of any instruction, in push order. */
struct plan uasm_plan_of(const struct uasm_stack *stack,
                         const struct uasm_instruction *instruction);

/* False for an extern that the catalog lacks, or whose operands it only guesses. */
bool uasm_has_certain_plan(const struct uasm_stack *stack,
                           const struct uasm_instruction *instruction);

/* What the PUSH at `index` supplies; NULL if that is not known. */
const struct operand *uasm_operand_of(const struct uasm_stack *stack, size_t index);

/* Whether the instruction at `index` pops more than any path can have pushed. */
bool uasm_underflows(const struct uasm_stack *stack, size_t index);

#endif
