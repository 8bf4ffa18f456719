/* operator_externs.c: Udon has externs for most of C#'s own operators, on the primitive types. */
#include "resolve/csharp/planning.h"
#include "resolve/csharp/predefined.h"

/* An enum computes as its underlying type, and a small integer as an int. */
static type_id computed_as(struct resolver *r, type_id type)
{
    type_id underlying = cs_enum_underlying(r, type);
    if (underlying == NO_ID)
        return type;
    return cs_standard_implicit(r, underlying, TYPE_I32) == CS_NONE ? underlying : TYPE_I32;
}

static bool takes(const struct resolver *r, const struct image_member *member, size_t count,
                  type_id left, type_id right)
{
    struct range parameters = member->parameters;
    return parameters.count == count && parameter_get(r, parameters.first)->type == left &&
           parameter_get(r, parameters.first + parameters.count - 1)->type == right;
}

static extern_id predefined_extern(struct resolver *r, const struct cs_operator *op,
                                   const struct cs_candidate *choice)
{
    type_id left = choice->formals[0].type, right = choice->formals[1].type;
    if (left == TYPE_OBJECT || right == TYPE_OBJECT) {
        if (op->family == CS_ADDITION)
            return image_find_extern(r->image, CS_CONCAT_EXTERN);
    } else if (cs_enum_underlying(r, left) != NO_ID || cs_enum_underlying(r, right) != NO_ID) {
        left = right = computed_as(r, cs_enum_underlying(r, left) != NO_ID ? left : right);
    }
    if (left > TYPE_DECIMAL)
        return NO_ID;

    member_vec members = members_named(r, left, op->name);
    for (size_t i = 0; i < members.count; i++) {
        const struct image_member *member = member_get(r, members.items[i]);
        if ((member->flags & MEMBER_IS_EXPOSED) && takes(r, member, op->operand_count, left, right))
            return member->signature;
    }
    return NO_ID;
}

static struct str advice_for(const struct cs_operator *op, const struct cs_candidate *choice)
{
    if (choice->is_lifted)
        return STR("Udon has no nullable value types");
    if (op->family == CS_COMPLEMENT)
        return STR("write x ^ ~0 with a constant");
    if (str_is(op->symbol, "%"))
        return STR("write a - a / b * b");
    return (struct str){ 0 };
}

void cs_select_predefined(const struct cs_plan *p)
{
    struct resolver *r = p->r;
    const struct cs_operator *op = cs_find_operator(p->query->member, p->arguments.count);
    struct cs_candidate choice = p->bound.choice;
    if (op->family == CS_INCREMENT) {
        cs_error(p, "CS1019", "Udon has no extern for '%s'; ask about + or -", op->symbol.ptr);
        return;
    }

    struct str obstacle = { 0 };
    extern_id signature = predefined_extern(r, op, &choice);
    if (signature != NO_ID) {
        choice.member.id = r->image->externs[signature].member;
        obstacle = cs_select(p, &choice, signature, choice.result);
    } else if (op->family == CS_PLUS && !choice.is_lifted) {
        obstacle = cs_select_conversion(p, cs_implicit(r, p->query->type, choice.result));
    }

    if (!p->answer->selected) {
        const char *text = cs_operation_text(r, op->symbol, choice.formals, op->operand_count);
        cs_report_unexposed(p,
                            arena_printf(r->arena, "the operator %s%s%.*s", text,
                                         obstacle.len ? " with " : "", STR_ARG(obstacle)),
                            obstacle.len ? STR("") : advice_for(op, &choice));
    } else if (op->family == CS_CONDITIONAL) {
        cs_warning(p, "no-short-circuit",
                   "the extern needs both operands; to skip the second as "
                   "C# does, jump on the first instead");
    }
}
