/* check_operands.c: whether each instruction gets enough operands, and of the types it reads. */
#include "lang/uasm/checker.h"
#include "lang/uasm/flow.h"
#include "lang/uasm/slot_types.h"
#include "resolve/type_names.h"

static void report_underflow(struct checker *c, size_t index)
{
    const struct uasm_instruction *instruction = &c->program->code.items[index];
    struct plan plan = uasm_plan_of(c->stack, instruction);
    struct buf names = { .arena = c->arena };
    for (size_t i = 0; i < plan.count; i++)
        buf_printf(&names, "%s%.*s", i ? ", " : "", STR_ARG(plan.operands[i].name));
    report(c, instruction->span, TOO_FEW_OPERANDS,
           "This %s pops %zu operand%s (%s), but the stack holds %u",
           uasm_opcodes[instruction->opcode].name.ptr, plan.count, plural_s(plan.count),
           buf_str(&names).ptr, c->stack->steps[index].depth);
}

static void report_misfit(struct checker *c, const struct uasm_instruction *user,
                          const struct operand *operand, struct uasm_misfit misfit)
{
    struct str name = c->program->symbols.items[user->symbol].name;
    bool is_as_declared = misfit.type == c->types[user->symbol];
    struct diagnostic *problem =
        report(c, user->operand.span, WRONG_SLOT_TYPE,
               "'%.*s' %s a %.*s, but operand '%.*s' needs a %.*s", STR_ARG(name),
               is_as_declared ? "is" : "now holds", STR_ARG(type_token(c->resolver, misfit.type)),
               STR_ARG(operand->name), STR_ARG(type_token(c->resolver, operand->type)));
    if (is_as_declared)
        return;
    struct location writer = { c->source, c->program->code.items[misfit.writer].span };
    vec_push(c->arena, &problem->notes,
             { writer, STR("It gets the value here, and with it the type; nothing is converted") });
}

/* `user` names the variable, and the instruction at `reader` takes it as `operand`. */
static void check_slot(struct checker *c, struct uasm_flow *flow,
                       const struct uasm_instruction *user, uint32_t reader,
                       const struct operand *operand)
{
    if (user->symbol == NO_ID || c->types[user->symbol] == NO_ID)
        return;
    struct uasm_misfit misfit = { c->types[user->symbol], NO_ID };
    if (operand->direction != DIRECTION_OUT)
        misfit = uasm_find_misfit(flow, user->symbol, reader, operand->type);
    else if (uasm_is_cast(flow, user->symbol) ||
             uasm_types_overlap(c->resolver, misfit.type, operand->type))
        return;
    if (misfit.type != NO_ID)
        report_misfit(c, user, operand, misfit);
}

/* The assembler makes a variable for a string that stands as an operand. */
static void check_string(struct checker *c, const struct uasm_instruction *user,
                         const struct operand *operand)
{
    if (!uasm_types_overlap(c->resolver, TYPE_STRING, operand->type))
        report(c, user->operand.span, WRONG_SLOT_TYPE,
               "This is a string, but operand '%.*s' needs a %.*s", STR_ARG(operand->name),
               STR_ARG(type_token(c->resolver, operand->type)));
}

void uasm_check_operands(struct checker *c)
{
    static const struct operand address = { .name = STR_INIT("address"), .type = TYPE_U32 };
    const struct uasm_instruction *code = c->program->code.items;
    struct uasm_flow *flow = uasm_follow_values(c->stack, c->types);
    for (uint32_t i = 0; i < c->program->code.count; i++) {
        bool is_indirect = code[i].opcode == UASM_JUMP_INDIRECT;
        const struct operand *operand = is_indirect ? &address : uasm_operand_of(c->stack, i);
        uint32_t reader = is_indirect ? i : c->stack->steps[i].consumer;
        if (uasm_underflows(c->stack, i))
            report_underflow(c, i);
        if (!operand || !uasm_has_certain_plan(c->stack, &code[reader]))
            continue;
        if (code[i].operand.kind == UASM_STRING)
            check_string(c, &code[i], operand);
        else
            check_slot(c, flow, &code[i], reader, operand);
    }
}
