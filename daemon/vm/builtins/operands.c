/* operands.c: reading and checking the operands of a built-in extern. */
#include "vm/builtins/builtins.h"
#include "vm/steps.h"
#include "vm/values/text.h"
#include "vm/world/scene.h"

#include <inttypes.h>

bool give_variant(const struct call *call)
{
    return give(call, variant_of(call));
}

const struct value *input_of_type(const struct call *call, size_t start, type_id type)
{
    for (size_t i = start; i < input_count(call); i++) {
        if (operand_type(call, i) == type)
            return call->v[i];
    }
    return NULL;
}

const struct value *enum_input(const struct call *call)
{
    for (size_t i = 0; i < input_count(call); i++) {
        if (is_enum_type(call->m, operand_type(call, i)))
            return call->v[i];
    }
    return NULL;
}

bool halt_on_null(const struct call *call, size_t operand)
{
    return halt(call->m, "'%.*s' is null", STR_ARG(call->callee->plan.operands[operand].name));
}

bool halt_on_range(const struct call *call, size_t operand)
{
    return halt(call->m, "'%.*s' is %" PRId64 ", which is out of range",
                STR_ARG(call->callee->plan.operands[operand].name), call->v[operand]->integer);
}

bool require_up_to(const struct call *call, size_t operand, size_t highest)
{
    return (uint64_t)call->v[operand]->integer <= highest || halt_on_range(call, operand);
}

static bool has_integer(const struct call *call, size_t operand)
{
    return operand < input_count(call) &&
           (operand_type(call, operand) == TYPE_I32 || operand_type(call, operand) == TYPE_I64);
}

bool stretch_of(const struct call *call, size_t operand, size_t length, struct stretch *out)
{
    *out = (struct stretch){ 0, length };
    if (!has_integer(call, operand))
        return true;
    out->start = (size_t)call->v[operand]->integer;
    if (!require_up_to(call, operand, length))
        return false;
    if (!has_integer(call, operand + 1))
        return true;
    out->end = out->start + (size_t)call->v[operand + 1]->integer;
    return require_up_to(call, operand + 1, length - out->start);
}

bool stretch_backward(const struct call *call, size_t operand, size_t length, struct stretch *out)
{
    *out = (struct stretch){ 0, length };
    if (!length || !has_integer(call, operand))
        return true;
    out->end = (size_t)call->v[operand]->integer + 1;
    if (!require_up_to(call, operand, length - 1))
        return false;
    if (!has_integer(call, operand + 1))
        return true;
    out->start = out->end - (size_t)call->v[operand + 1]->integer;
    return require_up_to(call, operand + 1, out->end);
}

struct str text_operand(const struct call *call, size_t operand)
{
    return units_to_utf8(&call->m->spare, units_of(call->v[operand]));
}

bool require_owner(const struct call *call, struct value **owner)
{
    *owner = has_receiver(call->callee->plan) ? call->v[0] : NULL;
    return !*owner || is_alive(call->m, *owner) || entity_of(call->m->world, *owner);
}

bool prepare_bulks(const struct call *call)
{
    for (size_t i = 0; i < call->count; i++) {
        struct value *value = call->v[i];
        bool is_input = call->callee->plan.operands[i].direction == DIRECTION_IN;
        if (is_bulky_type(call->m, value->type) && !(is_input && value->object) &&
            !renew_bulk(call->m, value))
            return false;
    }
    return true;
}

bool run_with_bulks(const struct call *call)
{
    const struct builtin *builtin = call->callee->context;
    return prepare_bulks(call) && run_step(call->m, builtin->step, call->v, call->count);
}
