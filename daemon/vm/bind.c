#include "vm/bind.h"

#include "catalog/policy.h"
#include "catalog/signature.h"
#include "lang/uasm/features.h"
#include "vm/builtins/builtins.h"
#include "vm/nyash/plugins.h"

struct binder {
    struct machine *m;
    const struct policy *policy;
    struct plugins *plugins;
    diagnostic_vec *refusals;
};

#define refuse(b, span, code, ...)                                                                 \
    diagnostic_add((b)->m->arena, (b)->refusals, span, SEVERITY_ERROR, code, __VA_ARGS__)

static struct plan plan_to_run(struct machine *m, extern_id id)
{
    struct plan plan = plan_for_extern(&m->resolver, id);
    for (size_t i = 0; i < plan.count; i++) {
        struct type type = type_get(&m->resolver, plan.operands[i].type);
        if (type.flags & TYPE_IS_OPEN)
            plan.operands[i].type = type.kind == KIND_ARRAY ? TYPE_SYSTEM_ARRAY : TYPE_OBJECT;
    }
    /* Vector3.set_x and its like change the slot that they are called on. */
    if (has_receiver(plan) && type_shape(&m->resolver, plan.operands[0].type) == SHAPE_VALUE &&
        (!has_result(plan) || form_of(m, plan.operands[0].type) == FORM_OBJECT))
        plan.operands[0].direction = DIRECTION_INOUT;
    return plan;
}

static void refuse_unknown(struct binder *b, struct span span, struct str signature)
{
    if (b->m->resolver.image->is_partial) {
        refuse(b, span, "not-in-catalog",
               "The starter catalog does not have '%.*s'; name a full one with --catalog",
               STR_ARG(signature));
        return;
    }
    uasm_report_unknown_extern(&b->m->resolver, b->refusals, span, signature);
}

static void bind_extern(struct binder *b, struct span span, struct str signature,
                        struct callee *callee)
{
    struct machine *m = b->m;
    callee->id = image_find_extern(m->resolver.image, signature);
    if (callee->id == NO_ID) {
        refuse_unknown(b, span, signature);
        return;
    }
    struct str denial = policy_check_extern(m->arena, b->policy, m->resolver.image, callee->id);
    if (denial.len) {
        refuse(b, span, "denied", "%.*s", STR_ARG(denial));
        return;
    }
    callee->name = signature_name(image_str(m->resolver.image, callee->id));
    callee->plan = plan_to_run(m, callee->id);

    if (!plugins_bind(b->plugins, callee))
        refuse(b, span, "not-supplied", "'%.*s': %s", STR_ARG(signature), m->fault.message);
    else if (!callee->function && !builtin_bind(m, callee))
        refuse(b, span, "not-supplied", "'%.*s' is not built in; supply it with --mock or --plugin",
               STR_ARG(signature));
}

const struct callee *bind_externs(struct machine *m, const struct policy *policy,
                                  struct plugins *plugins, diagnostic_vec *refusals)
{
    const struct uasm_program *program = m->program;
    struct binder b = { m, policy, plugins, refusals };
    struct callee *callees =
        arena_array(m->arena, struct callee, program->signatures.entries.count);
    uint32_t bound_count = 0; /* signatures are numbered in the order of their first use */
    for (size_t i = 0; i < program->code.count; i++) {
        const struct uasm_instruction *instruction = &program->code.items[i];
        struct span span = uasm_content(instruction->operand);
        enum uasm_operand kind = uasm_opcodes[instruction->opcode].operand;
        if (kind == UASM_SLOT && instruction->symbol == NO_ID)
            refuse(&b, span, "unknown-symbol", "This is not one of the program's variables");
        else if (kind == UASM_SIGNATURE && instruction->target == NO_ID)
            refuse(&b, span, "unknown-extern", "This extern's signature is not fixed in the text");
        else if (kind == UASM_SIGNATURE && instruction->target == bound_count)
            bind_extern(&b, span, program->signatures.entries.items[instruction->target].key,
                        &callees[bound_count++]);
    }
    return callees;
}
