/* runner.c: the ops for Udon's own instructions, and the loop around them.
 *
 * Steps are counted by position: only a jump that is taken moves the horizon, by its distance. The
 * ops return every few thousand instructions, which bounds the C stack in a build that does not
 * turn their calls into jumps.
 */
#include "vm/steps.h"

#include <inttypes.h>

enum { SLICE_STEPS = 4096, OPERAND_LIMIT = 2 * PARAMETER_COUNT_LIMIT + 2 };

static void stop_at(const struct op *op, struct runner *runner)
{
    runner->instruction = op->instruction;
    runner->has_halted = true;
}

void step_halt(const struct op *op, struct runner *runner, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(runner->m->fault.message, sizeof runner->m->fault.message, format, args);
    va_end(args);
    stop_at(op, runner);
}

/* Fills `out` with the operands that the op names, and pops the others. */
static bool gather(struct runner *runner, struct value *const *named, size_t count,
                   struct value **out)
{
    for (size_t i = count; i-- > 0;) {
        if (!named[i] && !runner->stack.count)
            return halt(runner->m, "The stack has too few operands");
        out[i] = named[i] ? named[i] : runner->stack.items[--runner->stack.count];
    }
    return true;
}

static struct str slot_name(const struct machine *m, const struct value *slot)
{
    return m->program->symbols.items[slot - m->slots].name;
}

static bool check_type(struct machine *m, const struct value *slot, type_id type, struct str role)
{
    return value_fits(m, slot, type) ||
           halt(m, "'%.*s' holds %s%s, but '%.*s' needs a %s", STR_ARG(slot_name(m, slot)),
                slot->type == TYPE_VOID ? "" : "a ", type_name(m, slot->type), STR_ARG(role),
                type_name(m, type));
}

void step_return(const struct op *op, struct runner *runner, int64_t horizon)
{
    runner->instruction = op->instruction;
    runner->horizon = horizon;
}

bool run_step(struct runner *runner, step_fn *step, struct value *const *operands, size_t count)
{
    struct op ops[] = { { step }, { step_return } };
    memcpy(ops[0].v, operands, count * sizeof *operands);
    step(ops, runner, 0);
    bool has_halted = runner->has_halted;
    runner->has_halted = false;
    return !has_halted;
}

/* Outputs are made apart and stored last, because a slot may be an input too, or of another type.
 * It stays out of line so that its arrays are gone before the next step is called. */
__attribute__((noinline)) static bool call_checked(const struct op *op, struct runner *runner)
{
    struct machine *m = runner->m;
    const struct callee *callee = op->callee;
    size_t count = callee->plan.count;
    struct value *slots[OPERAND_LIMIT], *v[OPERAND_LIMIT], outputs[OPERAND_LIMIT];
    if (!gather(runner, op->operands, count, slots))
        return false;
    for (size_t i = 0; i < count; i++) {
        const struct operand *operand = &callee->plan.operands[i];
        bool is_output = operand->direction == DIRECTION_OUT;
        v[i] = is_output ? &outputs[i] : slots[i];
        if (is_output)
            outputs[i] = default_value(m, operand->type);
        else if (operand->role == ROLE_INSTANCE && slots[i]->type == TYPE_VOID)
            return halt(m, "'%.*s' is null", STR_ARG(slot_name(m, slots[i])));
        else if (!check_type(m, slots[i], operand->type, operand->name))
            return false;
    }

    collect_garbage(m);
    arena_reset(&m->spare);
    m->text.len = 0;
    struct call call = { m, callee, v, count, count ? v[count - 1] : NULL };
    if (!(callee->step ? run_step(runner, callee->step, v, count) : callee->function(&call)))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (v[i] != slots[i])
            *slots[i] = outputs[i];
    }
    return true;
}

void step_call(const struct op *op, struct runner *runner, int64_t horizon)
{
    if (call_checked(op, runner))
        NEXT_STEP();
    else
        stop_at(op, runner);
}

void step_push(const struct op *op, struct runner *runner, int64_t horizon)
{
    if (runner->stack.count == STACK_LIMIT) {
        step_halt(op, runner, "The stack holds more than %d addresses", STACK_LIMIT);
        return;
    }
    vec_push(runner->m->arena, &runner->stack, op->v[0]);
    NEXT_STEP();
}

void step_pop(const struct op *op, struct runner *runner, int64_t horizon)
{
    if (!runner->stack.count) {
        step_halt(op, runner, "The stack has too few operands");
        return;
    }
    runner->stack.count--;
    NEXT_STEP();
}

__attribute__((noinline)) static bool copy_checked(const struct op *op, struct runner *runner)
{
    struct value *v[2];
    if (!gather(runner, op->v, 2, v))
        return false;
    *v[1] = *v[0];
    return true;
}

void step_copy(const struct op *op, struct runner *runner, int64_t horizon)
{
    if (copy_checked(op, runner))
        NEXT_STEP();
    else
        stop_at(op, runner);
}

/* Each moves no more than was stored, or the processor would wait for the store to complete. */
#define COPY_STEP(name, field)                                                                     \
    void name(const struct op *op, struct runner *runner, int64_t horizon)                         \
    {                                                                                              \
        op->v[1]->field = op->v[0]->field;                                                         \
        NEXT_STEP();                                                                               \
    }

COPY_STEP(step_copy_word, integer)
COPY_STEP(step_copy_f32, f32)
COPY_STEP(step_copy_vector3, vector)

static inline void jump_to(const struct op *target, uint32_t instruction, struct runner *runner,
                           int64_t horizon)
{
    if (__builtin_expect(horizon >= instruction && target, true)) {
        target->step(target, runner, horizon);
        return;
    }
    runner->instruction = instruction;
    runner->horizon = horizon;
}

void step_jump(const struct op *op, struct runner *runner, int64_t horizon)
{
    if (op->target_instruction == NO_ID)
        step_halt(op, runner, "No instruction starts at this address");
    else
        jump_to(op->target, op->target_instruction, runner, horizon + op->distance);
}

void step_branch_on_boolean(const struct op *op, struct runner *runner, int64_t horizon)
{
    if (op->v[0]->integer)
        NEXT_STEP();
    else
        step_jump(op, runner, horizon);
}

__attribute__((noinline)) static const struct value *condition_of(const struct op *op,
                                                                  struct runner *runner)
{
    struct value *condition;
    bool is_valid = gather(runner, op->v, 1, &condition) &&
                    check_type(runner->m, condition, TYPE_BOOL, STR("condition"));
    return is_valid ? condition : NULL;
}

void step_branch(const struct op *op, struct runner *runner, int64_t horizon)
{
    const struct value *condition = condition_of(op, runner);
    if (!condition)
        stop_at(op, runner);
    else if (condition->integer)
        NEXT_STEP();
    else
        step_jump(op, runner, horizon);
}

void step_jump_indirect(const struct op *op, struct runner *runner, int64_t horizon)
{
    if (!check_type(runner->m, op->v[0], TYPE_U32, STR("address"))) {
        stop_at(op, runner);
        return;
    }
    uint32_t target = uasm_instruction_at(runner->m->program, (uint64_t)op->v[0]->integer);
    if (target == NO_ID)
        step_halt(op, runner, "No instruction starts at 0x%08" PRIX64, op->v[0]->integer);
    else
        jump_to(runner->entries[target], target, runner, horizon + target - op->instruction - 1);
}

void runner_open(struct runner *runner, struct machine *m, const struct callee *callees,
                 const bool *is_observed)
{
    *runner = (struct runner){ m, callees, is_observed };
    runner->is_landing = arena_array(m->arena, bool, m->program->code.count + 1);
    translate(runner);
}

void runner_close(struct runner *runner)
{
    arena_free(&runner->code);
}

bool runner_run(struct runner *runner, uint32_t instruction, uint64_t step_limit)
{
    runner->stack.count = 0;
    runner->has_halted = false;
    runner->instruction = instruction;
    int64_t steps_left = (int64_t)MIN(step_limit, INT64_MAX);
    while (runner->instruction < runner->m->program->code.count) {
        if (steps_left < 0)
            return halt(runner->m, "The event did not end within %" PRIu64 " steps", step_limit);
        if (!runner->entries[runner->instruction]) {
            /* The program computed an address in the middle of a run of instructions. */
            runner->is_landing[runner->instruction] = true;
            translate(runner);
        }
        const struct op *op = runner->entries[runner->instruction];
        int64_t slice = MIN(steps_left, SLICE_STEPS);
        op->step(op, runner, runner->instruction + slice);
        if (runner->has_halted)
            return false;
        steps_left -= slice - (runner->horizon - runner->instruction);
    }
    return true;
}
