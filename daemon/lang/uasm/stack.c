/* stack.c: follows the operand stack through a program.
 *
 * An address may stay on the stack across jumps: UdonSharp keeps return addresses there. So a PUSH
 * is paired with its consumer only within a straight run of code, and the depth that reaches an
 * instruction is an upper bound over all paths.
 */
#include "lang/uasm/stack.h"

#include "lang/uasm/slot_types.h"

enum { NOT_REACHED = UASM_ANY_DEPTH - 1 };

const struct uasm_extern *uasm_extern_of(const struct uasm_stack *stack,
                                         const struct uasm_instruction *instruction)
{
    static const struct uasm_extern unknown = { NO_ID };
    bool is_named = instruction->opcode == UASM_EXTERN && instruction->target != NO_ID;
    return is_named ? &stack->externs[instruction->target] : &unknown;
}

struct plan uasm_plan_of(const struct uasm_stack *stack, const struct uasm_instruction *instruction)
{
    static struct operand dropped[] = {
        { ROLE_ARGUMENT, DIRECTION_IN, STR_INIT("dropped"), TYPE_OBJECT },
    };
    static struct operand condition[] = {
        { ROLE_ARGUMENT, DIRECTION_IN, STR_INIT("condition"), TYPE_BOOL },
    };
    static struct operand copied[] = {
        { ROLE_ARGUMENT, DIRECTION_IN, STR_INIT("source"), TYPE_OBJECT },
        { ROLE_ARGUMENT, DIRECTION_OUT, STR_INIT("target"), TYPE_OBJECT },
    };
    switch (instruction->opcode) {
    case UASM_POP:
        return (struct plan){ dropped, COUNT_OF(dropped) };
    case UASM_JUMP_IF_FALSE:
        return (struct plan){ condition, COUNT_OF(condition) };
    case UASM_COPY:
        return (struct plan){ copied, COUNT_OF(copied) };
    default:
        return uasm_extern_of(stack, instruction)->plan;
    }
}

const struct operand *uasm_operand_of(const struct uasm_stack *stack, size_t index)
{
    struct uasm_step step = stack->steps[index];
    if (step.consumer == NO_ID)
        return NULL;
    return &uasm_plan_of(stack, &stack->program->code.items[step.consumer]).operands[step.operand];
}

bool uasm_has_certain_plan(const struct uasm_stack *stack,
                           const struct uasm_instruction *instruction)
{
    return instruction->opcode != UASM_EXTERN || uasm_extern_of(stack, instruction)->is_certain;
}

bool uasm_underflows(const struct uasm_stack *stack, size_t index)
{
    const struct uasm_instruction *instruction = &stack->program->code.items[index];
    return uasm_has_certain_plan(stack, instruction) &&
           uasm_plan_of(stack, instruction).count > stack->steps[index].depth;
}

/* Whether an indirect jump may land at an instruction. One that follows a jump, and that nothing
 * refers to, is either a return address or dead code, which compilers leave unbalanced. */
enum landing { NO_LANDING, LANDING, LANDING_OR_DEAD };

static enum landing *find_landings(struct arena *arena, const struct uasm_program *program)
{
    enum landing *landings = arena_array(arena, enum landing, program->code.count + 1);
    for (size_t i = 0; i < program->code.count; i++) {
        if (!uasm_falls_through(&program->code.items[i]))
            landings[i + 1] = LANDING_OR_DEAD;
    }
    for (size_t i = 0; i < program->labels.count; i++) {
        const struct uasm_symbol *label = &program->symbols.items[program->labels.items[i]];
        if (label->is_exported || landings[label->instruction] == NO_LANDING)
            landings[label->instruction] = LANDING;
    }
    for (size_t i = 0; i < program->code.count; i++) {
        const struct uasm_instruction *jump = &program->code.items[i];
        if (uasm_is_direct_jump(jump) && jump->target != NO_ID &&
            landings[jump->target] != NO_LANDING)
            landings[jump->target] = LANDING;
    }
    for (size_t i = 0; i < program->variables.count; i++) {
        const struct uasm_symbol *variable = &program->symbols.items[program->variables.items[i]];
        int64_t address;
        if (!str_eq(uasm_text(program, variable->type), STR("SystemUInt32")) ||
            !uasm_integer_of(program, variable->value, &address))
            continue;
        uint32_t index = uasm_instruction_at(program, (uint64_t)address);
        if (index != NO_ID)
            landings[index] = LANDING;
    }
    return landings;
}

struct flow {
    struct uasm_stack *stack;
    const enum landing *landings;
    uint16_t indirect_depth;
    VEC(uint32_t) pending;
};

/* A bound that has to grow is given up, so each changes at most twice. */
static bool raise_bound(uint16_t *bound, uint16_t depth)
{
    if (*bound != NOT_REACHED && depth <= *bound)
        return false;
    *bound = *bound == NOT_REACHED ? depth : UASM_ANY_DEPTH;
    return true;
}

static void reach(struct flow *flow, uint32_t index, uint16_t depth)
{
    if (index < flow->stack->program->code.count &&
        raise_bound(&flow->stack->steps[index].depth, depth))
        vec_push(flow->stack->resolver.arena, &flow->pending, index);
}

static void enter(struct flow *flow, uint32_t index, uint16_t depth)
{
    if (index < flow->stack->program->code.count)
        flow->stack->steps[index].is_entrance = true;
    reach(flow, index, depth);
}

static void reach_landings(struct flow *flow, uint16_t depth)
{
    if (!raise_bound(&flow->indirect_depth, depth))
        return;
    for (uint32_t i = 0; i < flow->stack->program->code.count; i++) {
        if (flow->landings[i] != NO_LANDING)
            enter(flow, i, flow->landings[i] == LANDING ? flow->indirect_depth : UASM_ANY_DEPTH);
    }
}

static uint16_t depth_after(const struct uasm_stack *stack, uint32_t index)
{
    const struct uasm_instruction *instruction = &stack->program->code.items[index];
    size_t depth = stack->steps[index].depth;
    if (depth + 1 >= NOT_REACHED || !uasm_has_certain_plan(stack, instruction))
        return UASM_ANY_DEPTH;
    if (instruction->opcode == UASM_PUSH)
        return (uint16_t)(depth + 1);
    return (uint16_t)(depth - MIN(depth, uasm_plan_of(stack, instruction).count));
}

static void bound_depths(struct uasm_stack *stack, const enum landing *landings)
{
    const struct uasm_program *program = stack->program;
    struct flow flow = { stack, landings, NOT_REACHED };
    for (size_t i = 0; i < program->labels.count; i++) {
        const struct uasm_symbol *label = &program->symbols.items[program->labels.items[i]];
        if (label->is_exported)
            enter(&flow, label->instruction, 0);
    }
    while (flow.pending.count) {
        uint32_t index = flow.pending.items[--flow.pending.count];
        const struct uasm_instruction *instruction = &program->code.items[index];
        uint16_t depth = depth_after(stack, index);
        if (instruction->opcode == UASM_JUMP_INDIRECT)
            reach_landings(&flow, depth);
        if (uasm_is_direct_jump(instruction))
            reach(&flow, instruction->target, depth);
        if (uasm_falls_through(instruction))
            reach(&flow, index + 1, depth);
    }
    for (size_t i = 0; i < program->code.count; i++) {
        if (stack->steps[i].depth == NOT_REACHED)
            stack->steps[i].depth = UASM_ANY_DEPTH;
    }
}

/* Whichever way a run is entered, a PUSH in it lies as far below the top when it is popped. */
static void pair_pushes(struct uasm_stack *stack)
{
    VEC(uint32_t) pushes = { 0 };
    for (uint32_t i = 0; i < stack->program->code.count; i++) {
        const struct uasm_instruction *instruction = &stack->program->code.items[i];
        if (instruction->opcode == UASM_PUSH) {
            vec_push(stack->resolver.arena, &pushes, i);
            continue;
        }
        bool is_unknown =
            instruction->opcode == UASM_EXTERN && uasm_extern_of(stack, instruction)->id == NO_ID;
        if (is_unknown || !uasm_falls_through(instruction) || uasm_underflows(stack, i))
            pushes.count = 0;
        for (size_t n = uasm_plan_of(stack, instruction).count; n > 0 && pushes.count; n--) {
            struct uasm_step *push = &stack->steps[pushes.items[--pushes.count]];
            push->consumer = i;
            push->operand = (uint16_t)(n - 1);
        }
        if (!uasm_has_certain_plan(stack, instruction))
            pushes.count = 0;
    }
}

struct uasm_stack *uasm_trace_program(struct arena *arena, const struct image *image,
                                      const struct uasm_program *program)
{
    struct uasm_stack *stack = arena_new(arena, struct uasm_stack);
    stack->program = program;
    stack->resolver = (struct resolver){ .image = image, .arena = arena };

    stack->externs = arena_array(arena, struct uasm_extern, program->signatures.entries.count);
    for (size_t i = 0; i < program->signatures.entries.count; i++) {
        extern_id id = image_find_extern(image, program->signatures.entries.items[i].key);
        stack->externs[i].id = id;
        if (id == NO_ID)
            continue;
        stack->externs[i].plan = uasm_plan_for_extern(&stack->resolver, id);
        stack->externs[i].is_certain = !extern_is_inferred(image, id);
    }

    stack->steps = arena_alloc(arena, program->code.count * sizeof *stack->steps);
    for (size_t i = 0; i < program->code.count; i++)
        stack->steps[i] = (struct uasm_step){ NO_ID, .depth = NOT_REACHED };
    bound_depths(stack, find_landings(arena, program));
    pair_pushes(stack);
    return stack;
}

struct uasm_stack *uasm_trace(const struct analysis *a)
{
    return uasm_trace_program(a->arena, a->environment->image,
                              uasm_parse(a->arena, a->source.text));
}
