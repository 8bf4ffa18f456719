/* runner.c: the ops for Udon's own instructions, and the loop around them.
 *
 * Steps are counted by position: only a jump that is taken moves the horizon, by its distance. The
 * ops return every few thousand instructions, which bounds the C stack in a build that does not
 * turn their calls into jumps. They also return before a call that causes events, so no op is in
 * progress while another event runs, and the program may be translated anew at any such time.
 */
#include "vm/steps.h"

#include "vm/aliases.h"

#include <inttypes.h>
#include <uv.h>

enum { SLICE_STEPS = 4096, CALLS_BETWEEN_CLOCKS = 64, NS_PER_S = 1000000000 };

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

static struct str slot_name(const struct runner *runner, const struct value *slot)
{
    return runner->program->variables.items[slot - runner->slots].name;
}

static bool check_type(struct runner *runner, const struct value *slot, type_id type,
                       struct str role)
{
    struct machine *m = runner->m;
    return value_fits(m, slot, type) ||
           halt(m, "'%.*s' holds %s%s, but '%.*s' needs a %s", STR_ARG(slot_name(runner, slot)),
                slot->type == TYPE_VOID ? "" : "a ", type_name(m, slot->type), STR_ARG(role),
                type_name(m, type));
}

static bool is_within_limits(struct machine *m, bool looks_at_clock)
{
    if (m->steps_left < 0)
        return stop(m, "The event did not end within %" PRIu64 " steps", m->limits.steps);
    if (looks_at_clock && m->limits.seconds && uv_hrtime() > m->deadline_ns)
        return stop(m, "The event did not end within %" PRIu64 " seconds", m->limits.seconds);
    return true;
}

void step_return(const struct op *op, struct runner *runner, int64_t horizon)
{
    runner->instruction = op->instruction;
    runner->horizon = horizon;
}

bool run_step(struct machine *m, step_fn *step, struct value *const *operands, size_t count)
{
    struct op ops[] = { { step }, { step_return } };
    struct runner runner = { m };
    memcpy(ops[0].v, operands, count * sizeof *operands);
    step(ops, &runner, 0);
    return !runner.has_halted;
}

bool callee_invoke(struct machine *m, const struct callee *callee, struct value **operands)
{
    size_t count = callee->plan.count;
    struct call call = { m, callee, operands, count, count ? operands[count - 1] : NULL };
    m->text.len = 0;
    if (callee->step)
        return run_step(m, callee->step, operands, count);
    return callee->function ? callee->function(&call) : stop_unsupplied(m, callee);
}

static bool check_input(struct runner *runner, const struct value *slot,
                        const struct operand *operand)
{
    if (operand->role != ROLE_INSTANCE || slot->type != TYPE_VOID)
        return check_type(runner, slot, operand->type, operand->name);
    bool is_public = runner->program->variables.items[slot - runner->slots].is_exported;
    return halt(runner->m, "'%.*s' is null%s", STR_ARG(slot_name(runner, slot)),
                is_public ? "; a compiled program lacks the values that the Inspector gives" : "");
}

/* Outputs are made apart and stored last, because a slot may be an input too, or of another type.
 * It stays out of line so that its arrays are gone before the next step is called. */
__attribute__((noinline)) static bool call_checked(const struct op *op, struct runner *runner)
{
    struct machine *m = runner->m;
    const struct callee *callee = op->callee;
    size_t count = callee->plan.count;
    struct value *slots[OPERAND_LIMIT], *v[OPERAND_LIMIT], outputs[OPERAND_LIMIT];
    if (!gather(runner, op->operands, count, slots) ||
        !is_within_limits(m, ++m->call_count % CALLS_BETWEEN_CLOCKS == 0))
        return false;
    for (size_t i = 0; i < count; i++) {
        const struct operand *operand = &callee->plan.operands[i];
        /* Udon reads null as any type's default value. */
        bool is_made = operand->direction == DIRECTION_OUT ||
                       (slots[i]->type == TYPE_VOID && default_value(m, operand->type).type);
        v[i] = is_made ? &outputs[i] : slots[i];
        if (is_made)
            outputs[i] = default_value(m, operand->type);
        else if (!check_input(runner, slots[i], operand))
            return false;
    }

    collect_garbage(m);
    arena_reset(&m->spare);
    if (!callee_invoke(m, callee, v) || m->is_stopped)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (v[i] != slots[i] && callee->plan.operands[i].direction != DIRECTION_IN)
            *slots[i] = outputs[i];
    }
    return true;
}

void step_call_out(const struct op *op, struct runner *runner, int64_t horizon)
{
    runner->pending_call = op;
    step_return(op, runner, horizon);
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
                    (condition->type == TYPE_VOID ||
                     check_type(runner, condition, TYPE_BOOL, STR("condition")));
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
    if (!check_type(runner, op->v[0], TYPE_U32, STR("address"))) {
        stop_at(op, runner);
        return;
    }
    uint32_t target = program_instruction_at(runner->program, (uint64_t)op->v[0]->integer);
    if (target == NO_ID)
        step_halt(op, runner, "No instruction starts at 0x%08" PRIX64, op->v[0]->integer);
    else
        jump_to(runner->entries[target], target, runner, horizon + target - op->instruction - 1);
}

void runner_open(struct runner *runner, struct machine *m, const struct program *program,
                 const struct callee *callees)
{
    size_t count = program->variables.count;
    *runner = (struct runner){ m, program, callees, .is_stale = true };
    runner->slots = arena_array(m->arena, struct value, count);
    runner->exposures = arena_array(m->arena, uint8_t, count);
    runner->is_landing = arena_array(m->arena, bool, program->code.count + 1);
    for (size_t i = 0; i < count; i++)
        runner->slots[i] = default_value(m, program->variables.items[i].type);
    add_roots(m, runner->slots, count);
}

void runner_close(struct runner *runner)
{
    arena_free(&runner->code);
}

void runner_expose(struct runner *runner, uint32_t variable, enum exposure exposure)
{
    if (runner->exposures[variable] >= exposure)
        return;
    runner->exposures[variable] = (uint8_t)exposure;
    runner->is_stale = true;
}

void runner_store(struct runner *runner, uint32_t variable, struct value value)
{
    bool fits = value_fits(runner->m, &value, runner->program->variables.items[variable].type);
    runner_expose(runner, variable, fits ? EXPOSURE_WRITTEN : EXPOSURE_RETYPED);
    runner->slots[variable] = value;
}

/* Runs ops until they return, and then the call that they returned for, if any. */
static bool run_slice(struct runner *runner)
{
    struct machine *m = runner->m;
    if (!runner->is_landing[runner->instruction]) {
        /* The program computed an address in the middle of a run of instructions. */
        runner->is_landing[runner->instruction] = runner->is_stale = true;
    }
    if (runner->is_stale)
        translate(runner);
    const struct op *op = runner->entries[runner->instruction];
    int64_t slice = MIN(m->steps_left, SLICE_STEPS);
    runner->has_halted = false;
    runner->pending_call = NULL;
    op->step(op, runner, runner->instruction + slice);
    if (runner->has_halted)
        return false;
    m->steps_left -= slice - (runner->horizon - runner->instruction);
    if (!runner->pending_call)
        return true;

    uint32_t instruction = runner->instruction;
    m->steps_left--;
    bool has_returned = call_checked(runner->pending_call, runner);
    runner->instruction = instruction + has_returned;
    return has_returned;
}

bool runner_run(struct runner *runner, uint32_t instruction)
{
    struct machine *m = runner->m;
    runner->instruction = instruction;
    if (m->event_depth == EVENT_DEPTH_LIMIT)
        return stop(m, "Events nest more than %d deep", EVENT_DEPTH_LIMIT);
    if (!m->event_depth++) {
        m->steps_left = (int64_t)MIN(m->limits.steps, INT64_MAX);
        m->deadline_ns = uv_hrtime() + m->limits.seconds * NS_PER_S;
    }
    size_t stack_count = runner->stack.count;
    bool is_running = true;
    for (size_t slices = 0; is_running && runner->instruction < runner->program->code.count;
         slices++)
        is_running = is_within_limits(m, slices % CALLS_BETWEEN_CLOCKS == 1) && run_slice(runner);
    runner->stack.count = MIN(runner->stack.count, stack_count);
    m->event_depth--;
    return is_running;
}
