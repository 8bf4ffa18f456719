/* translate.c: from instructions to ops, doing at bind time what need not be done at each pass.
 *
 * - A PUSH that is popped before the next jump or landing becomes an operand of its consumer.
 * - A slot that only ever receives its declared type needs no check.
 * - A temporary that is computed from constants is computed here, once.
 * - A result that is only copied elsewhere is written there directly.
 */
#include "lang/uasm/slot_types.h"
#include "vm/steps.h"

enum { LONGEST_RUN = 256 }; /* of instructions between two looks at the horizon */

/* An instruction with the slots that it pops. A PUSH here is one that needs the real stack. */
struct node {
    enum uasm_opcode opcode;
    uint32_t instruction;
    uint32_t run;    /* the last landing: control reaches the node only through all between */
    uint32_t target; /* of a jump */
    const struct callee *callee;
    uint32_t *slots; /* symbols, in push order; NO_ID for one from the real stack */
    size_t count;
};

struct slot_facts {
    uint32_t reads, writes;
    size_t first_read, last_read; /* indices of nodes */
    bool is_on_stack;             /* so any instruction may be the one that pops it */
    bool is_loose;                /* it may hold something other than its declared type */
};

struct translator {
    struct runner *runner;
    struct machine *m;
    const struct program *program;
    struct arena *arena;
    VEC(struct node) nodes;
    VEC(struct node) pushes; /* not popped yet */
    struct slot_facts *facts;
    bool may_jump_anywhere;
    VEC(struct op) ops;
};

static void add_landing(struct translator *t, const struct value *address)
{
    uint32_t index = address->type == TYPE_U32
                         ? program_instruction_at(t->program, (uint64_t)address->integer)
                         : NO_ID;
    if (index != NO_ID)
        t->runner->is_landing[index] = true;
}

/* Return addresses are constants, and UdonSharp keeps the cases of a switch in an array. */
static void find_indirect_landings(struct translator *t)
{
    for (size_t i = 0; i < t->program->variables.count; i++) {
        const struct object *array = object_of(t->m, &t->runner->slots[i], OBJECT_ARRAY);
        add_landing(t, &t->runner->slots[i]);
        for (size_t n = 0; array && array->element == TYPE_U32 && n < array->length; n++)
            add_landing(t, &array->items[n]);
    }
    for (size_t i = 0; i < t->program->externs.count; i++) {
        struct plan plan = t->runner->callees[i].plan;
        for (size_t n = 0; n < plan.count; n++)
            t->may_jump_anywhere |= plan.operands[n].direction != DIRECTION_IN &&
                                    uasm_type_is_a(t->m->resolver, TYPE_U32, plan.operands[n].type);
    }
}

static void find_landings(struct translator *t)
{
    const struct program *program = t->program;
    bool *is_landing = t->runner->is_landing;
    is_landing[0] = is_landing[program->code.count] = true;
    for (size_t i = 0; i < program->entries.count; i++)
        is_landing[program->entries.items[i].instruction] = true;

    bool jumps_indirectly = false;
    for (size_t i = 0; i < program->code.count; i++) {
        const struct instruction *instruction = &program->code.items[i];
        if (uasm_opcodes[instruction->opcode].operand == UASM_PLACE &&
            instruction->operand != NO_ID)
            is_landing[instruction->operand] = true;
        jumps_indirectly |= instruction->opcode == UASM_JUMP_INDIRECT;
        is_landing[i + 1] |= instruction->opcode == UASM_JUMP ||
                             instruction->opcode == UASM_JUMP_INDIRECT ||
                             (instruction->opcode == UASM_EXTERN &&
                              t->runner->callees[instruction->operand].causes_events);
    }
    if (jumps_indirectly)
        find_indirect_landings(t);
}

static void spill_pushes(struct translator *t)
{
    for (size_t i = 0; i < t->pushes.count; i++)
        vec_push(t->arena, &t->nodes, t->pushes.items[i]);
    t->pushes.count = 0;
}

static size_t pop_count(const struct node *node)
{
    if (node->callee)
        return node->callee->plan.count;
    if (node->opcode == UASM_COPY)
        return 2;
    return node->opcode == UASM_POP || node->opcode == UASM_JUMP_IF_FALSE;
}

static void add_instruction(struct translator *t, uint32_t index, uint32_t run)
{
    const struct instruction *instruction = &t->program->code.items[index];
    struct node node = { instruction->opcode, index, run, instruction->operand };
    if (node.opcode == UASM_NOP || node.opcode == UASM_ANNOTATION)
        return;
    if (node.opcode == UASM_EXTERN)
        node.callee = &t->runner->callees[instruction->operand];

    bool names_slot = uasm_opcodes[node.opcode].operand == UASM_SLOT;
    node.count = names_slot ? 1 : pop_count(&node);
    node.slots = arena_array(t->arena, uint32_t, node.count);
    for (size_t i = node.count; i-- > 0;) {
        if (names_slot)
            node.slots[i] = instruction->operand;
        else
            node.slots[i] = t->pushes.count ? t->pushes.items[--t->pushes.count].slots[0] : NO_ID;
    }

    if (node.opcode == UASM_JUMP_INDIRECT || uasm_opcodes[node.opcode].operand == UASM_PLACE ||
        (node.callee && node.callee->causes_events))
        spill_pushes(t);
    if (node.opcode == UASM_PUSH)
        vec_push(t->arena, &t->pushes, node);
    else if (node.opcode != UASM_POP || node.slots[0] == NO_ID)
        vec_push(t->arena, &t->nodes, node);
}

static void build_nodes(struct translator *t)
{
    uint32_t run = 0, last_pause = 0;
    for (uint32_t i = 0; i < t->program->code.count; i++) {
        /* A jump to the next instruction, best made where no PUSH is waiting. */
        if (i - last_pause >= (t->pushes.count ? 2 * LONGEST_RUN : LONGEST_RUN)) {
            spill_pushes(t);
            vec_push(t->arena, &t->nodes, { UASM_JUMP, i - 1, run, i });
            t->runner->is_landing[i] = true;
            last_pause = i;
        }
        if (t->runner->is_landing[i]) {
            spill_pushes(t);
            run = i;
        }
        add_instruction(t, i, run);
    }
}

static enum operand_direction direction_of(const struct node *node, size_t operand)
{
    if (node->callee)
        return node->callee->plan.operands[operand].direction;
    return node->opcode == UASM_COPY && operand == 1 ? DIRECTION_OUT : DIRECTION_IN;
}

static void count_uses(struct translator *t)
{
    bool writes_through_stack = false;
    for (size_t n = 0; n < t->nodes.count; n++) {
        const struct node *node = &t->nodes.items[n];
        for (size_t i = 0; i < node->count; i++) {
            enum operand_direction direction = direction_of(node, i);
            if (node->slots[i] == NO_ID) {
                writes_through_stack |= direction != DIRECTION_IN;
                continue;
            }
            struct slot_facts *facts = &t->facts[node->slots[i]];
            facts->is_on_stack |= node->opcode == UASM_PUSH;
            facts->writes += direction != DIRECTION_IN;
            if (direction == DIRECTION_OUT)
                continue;
            facts->first_read = facts->reads++ ? facts->first_read : n;
            facts->last_read = n;
        }
    }
    for (size_t i = 0; i < t->program->variables.count; i++) {
        bool is_written_unseen = writes_through_stack && t->facts[i].is_on_stack;
        enum exposure exposure = t->runner->exposures[i];
        t->facts[i].writes += is_written_unseen || exposure >= EXPOSURE_WRITTEN;
        t->facts[i].is_loose =
            is_written_unseen || exposure == EXPOSURE_RETYPED ||
            !value_fits(t->m, &t->runner->slots[i], t->program->variables.items[i].type);
    }
}

/* The type that every value of the slot has. */
static type_id certain_type(const struct translator *t, uint32_t slot)
{
    return slot == NO_ID || t->facts[slot].is_loose ? TYPE_OBJECT
                                                    : t->program->variables.items[slot].type;
}

static void find_loose_slots(struct translator *t)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t n = 0; n < t->nodes.count; n++) {
            const struct node *node = &t->nodes.items[n];
            for (size_t i = 0; i < node->count; i++) {
                if (direction_of(node, i) == DIRECTION_IN)
                    continue;
                type_id written = node->callee ? node->callee->plan.operands[i].type
                                               : certain_type(t, node->slots[0]);
                if (!uasm_type_is_a(t->m->resolver, written, certain_type(t, node->slots[i])))
                    has_changed = t->facts[node->slots[i]].is_loose = true;
            }
        }
    }
}

/* Whether the callee's step can work on the slots as they are. */
static bool needs_no_check(const struct translator *t, const struct node *node)
{
    for (size_t i = 0; node->callee->step && i < node->count; i++) {
        const struct operand *operand = &node->callee->plan.operands[i];
        type_id type = certain_type(t, node->slots[i]);
        bool fits = operand->direction == DIRECTION_IN
                        ? uasm_type_is_a(t->m->resolver, type, operand->type)
                        : type == operand->type;
        if (node->slots[i] == NO_ID || !fits)
            return false;
    }
    return node->callee->step != NULL;
}

/* The node's result, if nothing but the later nodes of its own run can see that; or NO_ID. */
static uint32_t temporary_of(const struct translator *t, size_t n)
{
    const struct node *node = &t->nodes.items[n];
    if (t->may_jump_anywhere || !has_result(node->callee->plan))
        return NO_ID;
    uint32_t slot = node->slots[node->count - 1];
    const struct slot_facts *facts = &t->facts[slot];
    bool is_local =
        facts->reads && facts->first_read > n && t->nodes.items[facts->last_read].run == node->run;
    return is_local && !facts->is_on_stack && t->runner->exposures[slot] == EXPOSURE_NONE ? slot
                                                                                          : NO_ID;
}

static bool compute_now(struct translator *t, size_t n, const struct op *op)
{
    const struct node *node = &t->nodes.items[n];
    uint32_t result = temporary_of(t, n);
    if (result == NO_ID || !node->callee->is_pure || t->facts[result].writes != 1)
        return false;
    for (size_t i = 0; i + 1 < node->count; i++) {
        if (t->facts[node->slots[i]].writes)
            return false;
    }
    if (!run_step(t->m, op->step, op->v, node->count))
        return false; /* it is to halt if and when it is reached */
    t->facts[result].writes = 0;
    return true;
}

static void absorb_copy(struct translator *t, size_t n, struct op *op)
{
    uint32_t result = temporary_of(t, n);
    if (result == NO_ID || t->facts[result].last_read != n + 1 || t->facts[result].reads != 1)
        return;
    struct node *copy = &t->nodes.items[n + 1];
    if (copy->opcode != UASM_COPY || copy->slots[1] == NO_ID ||
        certain_type(t, copy->slots[1]) != certain_type(t, result))
        return;
    op->v[t->nodes.items[n].count - 1] = &t->runner->slots[copy->slots[1]];
    copy->opcode = UASM_NOP;
}

static step_fn *copy_step(const struct translator *t, const struct node *node)
{
    type_id type = certain_type(t, node->slots[0]);
    if (type != certain_type(t, node->slots[1]))
        return step_copy;
    if (type == t->m->known[KNOWN_VECTOR3])
        return step_copy_vector3;
    if (type == TYPE_F32)
        return step_copy_f32;
    return type == TYPE_F64 || form_of(t->m, type) == FORM_INTEGER ? step_copy_word : step_copy;
}

static step_fn *step_for(const struct translator *t, const struct node *node)
{
    switch (node->opcode) {
    case UASM_PUSH:
        return step_push;
    case UASM_POP:
        return step_pop;
    case UASM_COPY:
        return copy_step(t, node);
    case UASM_JUMP:
        return step_jump;
    case UASM_JUMP_IF_FALSE:
        return certain_type(t, node->slots[0]) == TYPE_BOOL ? step_branch_on_boolean : step_branch;
    case UASM_JUMP_INDIRECT:
        return step_jump_indirect;
    default:
        if (node->callee->causes_events)
            return step_call_out;
        return needs_no_check(t, node) ? node->callee->step : step_call;
    }
}

static void emit(struct translator *t, size_t n)
{
    const struct node *node = &t->nodes.items[n];
    if (node->opcode == UASM_NOP)
        return;
    struct op op = { step_for(t, node), .instruction = node->instruction,
                     .target_instruction = NO_ID };
    struct value **operands = op.v;
    bool is_checked = op.step == step_call || op.step == step_call_out;
    if (is_checked) {
        op.callee = node->callee;
        operands = op.operands = arena_array(&t->runner->code, struct value *, node->count);
    } else if (uasm_opcodes[node->opcode].operand == UASM_PLACE) {
        op.target_instruction = node->target;
        op.distance = (int64_t)node->target - node->instruction - 1;
    }
    for (size_t i = 0; i < node->count; i++)
        operands[i] = node->slots[i] == NO_ID ? NULL : &t->runner->slots[node->slots[i]];

    if (node->callee && !is_checked) {
        if (compute_now(t, n, &op))
            return;
        absorb_copy(t, n, &op);
    }
    vec_push(&t->runner->code, &t->ops, op);
}

static void emit_ops(struct translator *t)
{
    struct runner *runner = t->runner;
    uint32_t count = (uint32_t)t->program->code.count;
    size_t *starts = arena_array(t->arena, size_t, count + 1);
    size_t n = 0;
    for (uint32_t i = 0; i <= count; i++) {
        if (!runner->is_landing[i])
            continue;
        for (; n < t->nodes.count && t->nodes.items[n].run < i; n++)
            emit(t, n);
        starts[i] = t->ops.count;
    }
    vec_push(&runner->code, &t->ops, { step_return, .instruction = count });

    runner->entries = arena_array(&runner->code, const struct op *, count + 1);
    for (uint32_t i = 0; i <= count; i++)
        runner->entries[i] = runner->is_landing[i] ? &t->ops.items[starts[i]] : NULL;
    for (size_t i = 0; i < t->ops.count; i++) {
        struct op *op = &t->ops.items[i];
        if (op->step != step_return && op->target_instruction != NO_ID)
            op->target = runner->entries[op->target_instruction];
    }
}

void translate(struct runner *runner)
{
    struct arena arena = { 0 };
    struct translator t = { runner, runner->m, runner->program, &arena };
    t.facts = arena_array(&arena, struct slot_facts, t.program->variables.count);
    arena_reset(&runner->code);
    runner->is_stale = false;
    find_landings(&t);
    build_nodes(&t);
    count_uses(&t);
    find_loose_slots(&t);
    emit_ops(&t);
    arena_free(&arena);
}
