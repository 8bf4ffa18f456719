/* diagnose.c: the faults of a program that only a catalog shows. */
#include "catalog/policy.h"
#include "lang/uasm/features.h"
#include "lang/uasm/slot_types.h"
#include "lang/uasm/stack.h"
#include "lang/uasm/values.h"
#include "resolve/type_names.h"

struct checker {
    struct arena *arena;
    const struct environment *environment;
    const struct uasm_program *program;
    struct uasm_stack *stack;
    struct resolver *resolver;
    type_id *types; /* of each symbol; NO_ID once it may hold something else */
    diagnostic_vec *out;
};

#define report(c, span, code, ...)                                                                 \
    diagnostic_add((c)->arena, (c)->out, span, SEVERITY_ERROR, code, __VA_ARGS__)

static void report_unknown_type(struct checker *c, struct uasm_token type)
{
    const struct image *image = c->environment->image;
    struct str token = uasm_text(c->program, type);
    struct diagnostic *problem =
        report(c, uasm_content(type), "unknown-type", "Udon has no type '%.*s'", STR_ARG(token));
    if (c->out->count > SUGGESTION_LIMIT)
        return;

    struct nearest nearest = nearest_to(token);
    nearest.max_distance = MIN(nearest.max_distance, 3); /* namespaces make all tokens alike */
    for (size_t i = 0; i < image->count.types_by_token; i++) {
        if (i == 0 || image->types_by_token[i].key != image->types_by_token[i - 1].key)
            nearest_offer(&nearest, image_str(image, image->types_by_token[i].key));
    }
    uasm_suggest(c->arena, problem, &nearest);
}

static void check_variable(struct checker *c, uint32_t symbol)
{
    const struct uasm_symbol *variable = &c->program->symbols.items[symbol];
    if (c->types[symbol] == NO_ID && variable->type.kind == UASM_TYPE &&
        !c->environment->image->is_partial)
        report_unknown_type(c, variable->type);
    else
        uasm_check_value(c->arena, c->program, variable, c->out);
}

/* Format 1 and catalogs made without that part of the SDK say nothing about syncing. */
static bool knows_sync_modes(const struct checker *c)
{
    return !c->environment->image->is_partial && type_sync_modes(c->resolver, TYPE_I32);
}

static void check_sync(struct checker *c, const struct uasm_sync *sync)
{
    type_id type = c->types[sync->symbol];
    if (type == NO_ID || !knows_sync_modes(c))
        return;
    unsigned modes = type_sync_modes(c->resolver, type);
    if (modes & 1U << sync->mode)
        return;
    struct str token = type_token(c->resolver, type);
    if (!modes) {
        report(c, sync->mode_span, "unsupported-sync", "Udon cannot sync a %.*s", STR_ARG(token));
        return;
    }
    /* The SDK no longer offers such a mode, but it assembles one, and its example scene has a
     * `smooth` Color. So the program is not broken. */
    struct diagnostic *problem =
        diagnostic_add(c->arena, c->out, sync->mode_span, SEVERITY_WARNING, "unsupported-sync",
                       "Udon can sync a %.*s, but does not support '%s' interpolation for it",
                       STR_ARG(token), sync_mode_names[sync->mode]);
    for (int mode = sync->mode; mode >= 0; mode--) {
        if (modes & 1U << mode)
            diagnostic_suggest(c->arena, problem, sync->mode_span, str_from(sync_mode_names[mode]));
    }
}

void uasm_report_unknown_extern(const struct resolver *r, diagnostic_vec *out, struct span span,
                                struct str signature)
{
    struct diagnostic *problem =
        diagnostic_add(r->arena, out, span, SEVERITY_ERROR, "unknown-extern",
                       "Udon has no extern '%.*s'", STR_ARG(signature));
    if (out->count > SUGGESTION_LIMIT)
        return;
    str_vec suggestions = extern_suggestions(r, signature);
    struct nearest nearest = { .count = MIN(suggestions.count, NEAREST_COUNT) };
    for (size_t i = 0; i < nearest.count; i++)
        nearest.names[i] = suggestions.items[i];
    uasm_suggest(r->arena, problem, &nearest);
}

static void check_externs(struct checker *c)
{
    bool *is_reported = arena_array(c->arena, bool, c->program->symbols.count);
    for (size_t i = 0; i < c->program->code.count; i++) {
        const struct uasm_instruction *call = &c->program->code.items[i];
        if (call->opcode != UASM_EXTERN || call->target == NO_ID)
            continue;
        extern_id id = uasm_extern_of(c->stack, call)->id;
        if (id != NO_ID) {
            struct str denial =
                policy_check_extern(c->arena, c->environment->policy, c->environment->image, id);
            if (denial.len)
                report(c, uasm_content(call->operand), "denied", "%.*s", STR_ARG(denial));
            continue;
        }
        if (c->environment->image->is_partial ||
            (call->symbol != NO_ID && is_reported[call->symbol]))
            continue;
        if (call->symbol != NO_ID)
            is_reported[call->symbol] = true;
        struct span span = uasm_signature_span(c->program, call);
        uasm_report_unknown_extern(c->resolver, c->out, span, span_text(c->program->text, span));
    }
}

static void report_underflow(struct checker *c, size_t index)
{
    const struct uasm_instruction *instruction = &c->program->code.items[index];
    struct plan plan = uasm_plan_of(c->stack, instruction);
    struct buf names = { .arena = c->arena };
    for (size_t i = 0; i < plan.count; i++)
        buf_printf(&names, "%s%.*s", i ? ", " : "", STR_ARG(plan.operands[i].name));
    report(c, instruction->span, "too-few-operands",
           "This %s pops %zu operand%s (%s), but the stack holds %u",
           uasm_opcodes[instruction->opcode].name.ptr, plan.count, plural_s(plan.count),
           buf_str(&names).ptr, c->stack->steps[index].depth);
}

static type_id type_of(const struct checker *c, const struct uasm_instruction *instruction)
{
    return instruction->symbol == NO_ID ? NO_ID : c->types[instruction->symbol];
}

/* A variable takes the type of whatever is copied into it, so compilers can cast with COPY. */
static void forget_copy_targets(struct checker *c)
{
    size_t count = c->program->code.count;
    type_id *copied = arena_alloc(c->arena, count * sizeof *copied);
    memset(copied, 0xff, count * sizeof *copied);
    VEC(uint32_t) retyped = { 0 };
    for (size_t i = 0; i < count; i++) {
        const struct uasm_instruction *push = &c->program->code.items[i];
        struct uasm_step step = c->stack->steps[i];
        if (step.consumer == NO_ID || c->program->code.items[step.consumer].opcode != UASM_COPY)
            continue;
        type_id type = type_of(c, push), source = copied[step.consumer];
        if (step.operand == 0)
            copied[step.consumer] = type;
        else if (type != NO_ID && source != NO_ID && !uasm_type_is_a(c->resolver, source, type))
            vec_push(c->arena, &retyped, push->symbol);
    }
    for (size_t i = 0; i < retyped.count; i++)
        c->types[retyped.items[i]] = NO_ID;
}

static void check_slot(struct checker *c, const struct uasm_instruction *user,
                       const struct operand *operand)
{
    type_id type = type_of(c, user);
    if (type == NO_ID || uasm_types_overlap(c->resolver, type, operand->type))
        return;
    report(c, user->operand.span, "wrong-slot-type", "'%.*s' is a %.*s, but '%.*s' needs a %.*s",
           STR_ARG(c->program->symbols.items[user->symbol].name),
           STR_ARG(type_token(c->resolver, type)), STR_ARG(operand->name),
           STR_ARG(type_token(c->resolver, operand->type)));
}

static void check_operands(struct checker *c)
{
    static const struct operand address = { .name = STR_INIT("address"), .type = TYPE_U32 };
    for (size_t i = 0; i < c->program->code.count; i++) {
        const struct uasm_instruction *instruction = &c->program->code.items[i];
        const struct operand *operand = uasm_operand_of(c->stack, i);
        if (operand) {
            const struct uasm_instruction *consumer =
                &c->program->code.items[c->stack->steps[i].consumer];
            if (consumer->opcode != UASM_EXTERN || uasm_extern_of(c->stack, consumer)->is_certain)
                check_slot(c, instruction, operand);
        } else if (instruction->opcode == UASM_JUMP_INDIRECT) {
            check_slot(c, instruction, &address);
        } else if (uasm_underflows(c->stack, i)) {
            report_underflow(c, i);
        }
    }
}

void uasm_diagnose(const struct analysis *a, diagnostic_vec *out)
{
    struct uasm_stack *stack = uasm_trace(a);
    const struct uasm_program *program = stack->program;
    struct checker c = {
        a->arena, a->environment,   program,
        stack,    &stack->resolver, uasm_symbol_types(&stack->resolver, program),
        out,
    };
    *out = program->problems;
    for (size_t i = 0; i < program->variables.count; i++)
        check_variable(&c, program->variables.items[i]);
    for (size_t i = 0; i < program->syncs.count; i++)
        check_sync(&c, &program->syncs.items[i]);
    check_externs(&c);
    forget_copy_targets(&c);
    check_operands(&c);
}
