#include "vm/callee.h"

#include "catalog/signature.h"
#include "lang/uasm/slot_types.h"
#include "vm/builtins/builtins.h"

static struct plan plan_to_run(struct resolver *r, extern_id id)
{
    struct plan plan = uasm_plan_for_extern(r, id);
    for (size_t i = 0; i < plan.count; i++) {
        struct type type = type_get(r, plan.operands[i].type);
        if (type.flags & TYPE_IS_OPEN)
            plan.operands[i].type = type.kind == KIND_ARRAY ? TYPE_SYSTEM_ARRAY : TYPE_OBJECT;
    }
    /* Vector3.set_x and its like change the slot that they are called on. */
    if (has_receiver(plan) && !has_result(plan) &&
        type_shape(r, plan.operands[0].type) == SHAPE_VALUE)
        plan.operands[0].direction = DIRECTION_INOUT;
    return plan;
}

struct callee callee_of(struct binder *binder, extern_id id)
{
    struct resolver *r = binder->resolver;
    struct str signature = image_str(r->image, id);
    struct callee callee = { id, signature, signature_name(signature), plan_to_run(r, id) };
    if (callee.plan.count > OPERAND_LIMIT)
        callee.plan.count = 0;
    else
        builtin_bind(binder, &callee);
    return callee;
}
