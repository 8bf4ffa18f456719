/* diagnose.c: all the faults of a program, and the checks of its externs and addresses. */
#include "base/nearest.h"
#include "catalog/policy.h"
#include "lang/uasm/checker.h"
#include "lang/uasm/features.h"
#include "lang/uasm/slot_types.h"

enum { INSTRUCTION_ALIGNMENT = 4 };

void uasm_report_unknown_extern(const struct resolver *r, diagnostic_vec *out, struct span span,
                                struct str signature)
{
    struct diagnostic *problem = uasm_report(r->arena, out, span, UNKNOWN_EXTERN,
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
                report(c, uasm_content(call->operand), DENIED, "%.*s", STR_ARG(denial));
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

static void check_address(struct checker *c, const struct uasm_instruction *instruction)
{
    struct span span = instruction->operand.span;
    struct uasm_number number;
    uasm_read_number(span_text(c->program->text, span), &number);
    bool is_jump = uasm_is_direct_jump(instruction);
    if (number.integer < 0 || number.integer > UINT32_MAX) {
        report(c, span, BAD_ADDRESS, "An address lies between 0x0 and 0xFFFFFFFF");
    } else if (is_jump && number.integer % INSTRUCTION_ALIGNMENT) {
        struct diagnostic *problem =
            report(c, span, BAD_ADDRESS, "The assembler jumps only to a multiple of four");
        if (number.integer >= c->program->code_bytes)
            diagnostic_suggest(c->arena, problem, span, STR("0xFFFFFFFC"))->is_safe = true;
    } else if (!number.is_unsigned) {
        struct diagnostic *problem =
            report(c, span, BAD_ADDRESS, "The assembler takes an address only with 0x or 'u'");
        struct str right = arena_printf(c->arena, "0x%08X", (unsigned)number.integer);
        diagnostic_suggest(c->arena, problem, span, right)->is_safe = true;
    } else if (is_jump && instruction->target == NO_ID) {
        report(c, span, MISALIGNED_JUMP, "No instruction starts at this address");
    }
}

/* Every version starts the heap with the name and id of the behaviour's class. */
static bool is_from_udonsharp(const struct uasm_program *program)
{
    for (size_t i = 0; i < program->variables.count; i++) {
        if (str_starts_with(program->symbols.items[program->variables.items[i]].name,
                            STR("__refl_")))
            return true;
    }
    return false;
}

void uasm_diagnose(const struct analysis *a, diagnostic_vec *out)
{
    struct uasm_stack *stack = uasm_trace(a);
    const struct uasm_program *program = stack->program;
    struct checker c = {
        .arena = a->arena,
        .environment = a->environment,
        .source = a->source,
        .program = program,
        .stack = stack,
        .resolver = &stack->resolver,
        .types = uasm_symbol_types(&stack->resolver, program),
        .is_from_udonsharp = is_from_udonsharp(program),
        .out = out,
    };
    *out = program->problems;
    uasm_check_variables(&c);
    check_externs(&c);
    for (size_t i = 0; i < program->code.count; i++) {
        if (program->code.items[i].operand.kind == UASM_NUMBER)
            check_address(&c, &program->code.items[i]);
    }
    uasm_check_operands(&c);
    uasm_check_events(&c);
}
