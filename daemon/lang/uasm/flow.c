/* flow.c: follows a variable's value backwards, from where it is read to where it was made.
 *
 * Most variables only ever get their declared type, and need no search. For the others a search
 * stops at the first value that fits, so a correct program costs a few steps for each read.
 */
#include "lang/uasm/flow.h"

#include "lang/uasm/slot_types.h"

/* All the searches of a program share these steps. Those that run out find no fault. */
enum { STEPS_PER_INSTRUCTION = 16, SPARE_STEPS = 1 << 16 };

/* The lists below are chained through indices, and end in NO_ID. */
struct write {
    uint32_t instruction, target;
    uint32_t source; /* the variable that is copied, or NO_ID */
    type_id type;    /* without a source: what an extern gives, or NO_ID if that is not known */
    uint32_t next_at_instruction, next_to_target, next_from_source;
};

struct variable {
    uint32_t writes, copies; /* to it, and from it */
    bool is_retyped;         /* it may get another type than its declared one */
    bool is_cast;            /* through a COPY */
    bool escapes;            /* its address is pushed for an instruction that is not known */
};

struct point {
    uint32_t writes;
    uint32_t jumps, next_jump; /* those that land here; the next with this one's target */
    uint32_t block;            /* equal within a run that is entered and left only at its ends */
    uint32_t copied;           /* of a COPY: its source variable, or NO_ID */
};

/* The value that a variable has just before the instruction `at`, or at one of the times below. */
struct question {
    uint32_t symbol, at;
    uint32_t writer; /* the write nearest to the reader on the way here */
};

enum { AT_ANY_TIME = NO_ID, AFTER_ANY_WRITE = NO_ID - 1 };

struct uasm_flow {
    struct uasm_stack *stack;
    const struct uasm_program *program;
    struct arena *arena;
    const type_id *types;
    struct variable *variables; /* one for each symbol */
    struct point *points;       /* one for each instruction */
    VEC(struct write) writes;
    bool has_blind_copy; /* one whose target is not known */
    size_t steps_left;
};

/* ---- Finding the writes ---- */

static void find_blocks(struct uasm_flow *flow)
{
    const struct uasm_instruction *code = flow->program->code.items;
    uint32_t count = (uint32_t)flow->program->code.count;
    for (uint32_t i = 0; i < count; i++)
        flow->points[i] = (struct point){ NO_ID, NO_ID, NO_ID, .copied = NO_ID };
    for (uint32_t i = 0; i < count; i++) {
        if (uasm_is_direct_jump(&code[i]) && code[i].target < count) {
            flow->points[i].next_jump = flow->points[code[i].target].jumps;
            flow->points[code[i].target].jumps = i;
        }
    }
    for (uint32_t i = 1; i < count; i++) {
        bool starts_block = flow->points[i].jumps != NO_ID || flow->stack->steps[i].is_entrance ||
                            uasm_is_direct_jump(&code[i - 1]);
        flow->points[i].block = flow->points[i - 1].block + starts_block;
    }
}

static void add_write(struct uasm_flow *flow, struct write write)
{
    uint32_t id = (uint32_t)flow->writes.count;
    write.next_at_instruction = flow->points[write.instruction].writes;
    flow->points[write.instruction].writes = id;
    write.next_to_target = flow->variables[write.target].writes;
    flow->variables[write.target].writes = id;
    if (write.source != NO_ID) {
        write.next_from_source = flow->variables[write.source].copies;
        flow->variables[write.source].copies = id;
    }
    vec_push(flow->arena, &flow->writes, write);
}

static void read_push(struct uasm_flow *flow, uint32_t index, uint32_t symbol)
{
    uint32_t consumer = flow->stack->steps[index].consumer;
    const struct uasm_instruction *code = flow->program->code.items;
    if (consumer == NO_ID || flow->points[consumer].block != flow->points[index].block ||
        !uasm_has_certain_plan(flow->stack, &code[consumer])) {
        flow->variables[symbol].escapes = true;
        return;
    }
    const struct operand *operand = uasm_operand_of(flow->stack, index);
    bool is_copy = code[consumer].opcode == UASM_COPY;
    if (operand->direction != DIRECTION_IN)
        add_write(flow, (struct write){ consumer, symbol, flow->points[consumer].copied,
                                        is_copy ? NO_ID : operand->type });
    else if (is_copy)
        flow->points[consumer].copied = symbol;
}

static void find_writes(struct uasm_flow *flow)
{
    for (size_t i = 0; i < flow->program->symbols.count; i++)
        flow->variables[i] = (struct variable){ NO_ID, NO_ID };
    for (uint32_t i = 0; i < flow->program->code.count; i++) {
        const struct uasm_instruction *instruction = &flow->program->code.items[i];
        if (instruction->opcode == UASM_PUSH && instruction->symbol != NO_ID)
            read_push(flow, i, instruction->symbol);
        else if (instruction->opcode == UASM_COPY && flow->points[i].writes == NO_ID)
            flow->has_blind_copy = true;
    }
}

static bool may_hold_anything(const struct uasm_flow *flow, uint32_t symbol)
{
    return flow->has_blind_copy && flow->variables[symbol].escapes;
}

typedef VEC(uint32_t) symbol_vec;

static void retype(struct uasm_flow *flow, uint32_t symbol, bool is_cast, symbol_vec *pending)
{
    struct variable *variable = &flow->variables[symbol];
    variable->is_cast |= is_cast;
    if (!variable->is_retyped)
        vec_push(flow->arena, pending, symbol);
    variable->is_retyped = true;
}

static void find_retyped(struct uasm_flow *flow)
{
    symbol_vec pending = { 0 };
    for (uint32_t symbol = 0; symbol < flow->program->symbols.count; symbol++) {
        if (may_hold_anything(flow, symbol))
            retype(flow, symbol, true, &pending);
    }
    for (size_t i = 0; i < flow->writes.count; i++) {
        const struct write *write = &flow->writes.items[i];
        type_id type = write->source == NO_ID ? write->type : flow->types[write->source];
        if (type != flow->types[write->target])
            retype(flow, write->target, write->type == NO_ID, &pending);
    }
    while (pending.count) {
        uint32_t id = flow->variables[pending.items[--pending.count]].copies;
        for (; id != NO_ID; id = flow->writes.items[id].next_from_source)
            retype(flow, flow->writes.items[id].target, true, &pending);
    }
}

struct uasm_flow *uasm_follow_values(struct uasm_stack *stack, const type_id *types)
{
    struct arena *arena = stack->resolver.arena;
    const struct uasm_program *program = stack->program;
    struct uasm_flow *flow = arena_new(arena, struct uasm_flow);
    *flow = (struct uasm_flow){
        stack,
        program,
        arena,
        types,
        arena_alloc(arena, program->symbols.count * sizeof *flow->variables),
        arena_alloc(arena, program->code.count * sizeof *flow->points),
        .steps_left = SPARE_STEPS + STEPS_PER_INSTRUCTION * program->code.count,
    };
    find_blocks(flow);
    find_writes(flow);
    find_retyped(flow);
    return flow;
}

bool uasm_is_cast(const struct uasm_flow *flow, uint32_t symbol)
{
    return flow->variables[symbol].is_cast;
}

/* ---- Searching ---- */

struct search {
    struct uasm_flow *flow;
    struct arena arena;
    type_id wanted;
    VEC(struct question) pending;
    struct map asked;
    struct uasm_misfit misfit;
    bool may_fit;
};

static bool take_step(struct search *s)
{
    if (s->flow->steps_left)
        s->flow->steps_left--;
    else
        s->may_fit = true;
    return !s->may_fit;
}

static void ask(struct search *s, struct question question)
{
    const uint32_t key[] = { question.symbol, question.at };
    bool is_new;
    map_insert(&s->arena, &s->asked, arena_str(&s->arena, STR_OF_OBJECT(key)), &is_new);
    if (is_new)
        vec_push(&s->arena, &s->pending, question);
}

static void meet_type(struct search *s, type_id type, uint32_t writer)
{
    if (type == NO_ID || uasm_types_overlap(&s->flow->stack->resolver, type, s->wanted))
        s->may_fit = true;
    else if (s->misfit.type == NO_ID)
        s->misfit = (struct uasm_misfit){ type, writer };
}

static void meet_write(struct search *s, const struct write *write, uint32_t writer)
{
    writer = writer == NO_ID ? write->instruction : writer;
    if (write->source == NO_ID)
        meet_type(s, write->type, writer);
    else
        ask(s, (struct question){ write->source, write->instruction, writer });
}

/* Udon lets null pass for any type, so one variable can serve as every null of a program. */
static bool is_always_null(const struct uasm_flow *flow, uint32_t symbol)
{
    const struct uasm_symbol *variable = &flow->program->symbols.items[symbol];
    return flow->variables[symbol].writes == NO_ID && !variable->is_exported &&
           str_eq(uasm_text(flow->program, variable->value), STR("null")) &&
           flow->types[symbol] != NO_ID &&
           type_shape(&flow->stack->resolver, flow->types[symbol]) == SHAPE_REFERENCE;
}

static void meet_every_write(struct search *s, struct question q)
{
    uint32_t id = s->flow->variables[q.symbol].writes;
    for (; id != NO_ID && take_step(s); id = s->flow->writes.items[id].next_to_target)
        meet_write(s, &s->flow->writes.items[id], q.writer);
}

/* SendCustomEvent, SetActive and their like run other events before they return. Each of those is
 * given an object of the scene. */
static bool may_run_events(const struct uasm_flow *flow, const struct uasm_instruction *instruction)
{
    if (instruction->opcode != UASM_EXTERN)
        return false;
    const struct resolver *r = &flow->stack->resolver;
    const struct uasm_extern *callee = uasm_extern_of(flow->stack, instruction);
    for (size_t i = 0; i < callee->plan.count; i++) {
        const struct operand *operand = &callee->plan.operands[i];
        if (operand->direction != DIRECTION_OUT && operand->type >= WELL_KNOWN_TYPE_COUNT &&
            type_get(r, operand->type).kind != KIND_ARRAY &&
            type_shape(r, operand->type) == SHAPE_REFERENCE)
            return true;
    }
    return !callee->is_certain;
}

/* Whether the instruction at `q.at` writes the variable. */
static bool meet_writes_at(struct search *s, struct question q)
{
    bool is_written = false;
    uint32_t id = s->flow->points[q.at].writes;
    for (; id != NO_ID; id = s->flow->writes.items[id].next_at_instruction) {
        if (s->flow->writes.items[id].target == q.symbol) {
            meet_write(s, &s->flow->writes.items[id], q.writer);
            is_written = true;
        }
    }
    return is_written;
}

/* Goes back to the last write of the variable, or to where paths meet. */
static void walk_back(struct search *s, struct question q)
{
    const struct uasm_flow *flow = s->flow;
    const struct uasm_instruction *code = flow->program->code.items;
    if (flow->stack->steps[q.at].is_entrance) {
        ask(s, (struct question){ q.symbol, AT_ANY_TIME, q.writer });
        return;
    }
    uint32_t jump = flow->points[q.at].jumps;
    for (; jump != NO_ID && take_step(s); jump = flow->points[jump].next_jump)
        ask(s, (struct question){ q.symbol, jump, q.writer });

    while (q.at > 0 && uasm_falls_through(&code[q.at - 1]) && take_step(s)) {
        q.at--;
        if (meet_writes_at(s, q))
            return;
        if (may_run_events(flow, &code[q.at]))
            ask(s, (struct question){ q.symbol, AFTER_ANY_WRITE, q.writer });
        if (flow->stack->steps[q.at].is_entrance || flow->points[q.at].jumps != NO_ID) {
            ask(s, q);
            return;
        }
    }
}

static void answer(struct search *s, struct question q)
{
    const struct uasm_flow *flow = s->flow;
    const struct variable *variable = &flow->variables[q.symbol];
    if (may_hold_anything(flow, q.symbol) || is_always_null(flow, q.symbol)) {
        s->may_fit = true;
        return;
    }
    /* An extern that the catalog does not describe is trusted to keep to the declared type. */
    if (!variable->is_retyped || variable->escapes || q.at == AT_ANY_TIME)
        meet_type(s, flow->types[q.symbol], q.writer);
    if (!variable->is_retyped)
        return;
    if (q.at == AT_ANY_TIME || q.at == AFTER_ANY_WRITE)
        meet_every_write(s, q);
    else
        walk_back(s, q);
}

struct uasm_misfit uasm_find_misfit(struct uasm_flow *flow, uint32_t symbol, uint32_t reader,
                                    type_id wanted)
{
    struct search s = { flow, .wanted = wanted, .misfit = { NO_ID } };
    if (!flow->variables[symbol].is_retyped)
        meet_type(&s, flow->types[symbol], NO_ID);
    else if (wanted != TYPE_OBJECT)
        answer(&s, (struct question){ symbol, reader, NO_ID });
    while (s.pending.count && take_step(&s))
        answer(&s, s.pending.items[--s.pending.count]);
    arena_free(&s.arena);
    return s.may_fit ? (struct uasm_misfit){ NO_ID } : s.misfit;
}
