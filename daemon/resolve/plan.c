#include "resolve/plan.h"

const char *const operand_role_names[] = { "instance", "argument", "type", "result" };
const char *const operand_direction_names[] = { "in", "out", "inout" };

/* A bit for each method type parameter that the type mentions. */
static uint64_t mentioned_parameters(const struct image *image, type_id id)
{
    const struct image_type *type = &image->types[id];
    if (!(type->flags & TYPE_IS_OPEN))
        return 0;
    if (type->kind == KIND_METHOD_PARAMETER)
        return (uint64_t)1 << type->number;
    uint64_t bits = type->kind == KIND_ARRAY ? mentioned_parameters(image, type->element) : 0;
    range_foreach(i, type->arguments)
        bits |= mentioned_parameters(image, image->type_lists[i]);
    return bits;
}

struct plan plan_for_member(struct resolver *r, member_id id, type_id receiver,
                            struct type_list type_arguments)
{
    static const enum operand_direction directions[] = {
        [PASSING_VALUE] = DIRECTION_IN,
        [PASSING_IN] = DIRECTION_IN,
        [PASSING_OUT] = DIRECTION_OUT,
        [PASSING_REF] = DIRECTION_INOUT,
    };
    const struct image *image = r->image;
    const struct image_member *member = &image->members[id];
    const struct type_list none = { 0 };
    size_t most = 2 + member->parameters.count + member->generic_parameters.count;
    struct plan plan = { arena_alloc(r->arena, most * sizeof *plan.operands) };

    if (!(member->flags & MEMBER_IS_STATIC))
        plan.operands[plan.count++] =
            (struct operand){ ROLE_INSTANCE, DIRECTION_IN, STR("instance"), receiver };

    uint64_t mentioned = 0;
    range_foreach(i, member->parameters) {
        const struct image_parameter *parameter = &image->parameters[i];
        mentioned |= mentioned_parameters(image, parameter->type);
        plan.operands[plan.count++] =
            (struct operand){ ROLE_ARGUMENT, directions[parameter->passing],
                              image_str(image, parameter->name),
                              type_substitute(r, parameter->type, none, type_arguments) };
    }

    /* GetComponent<T>() is told its T; Array.IndexOf<T>(T[], T) learns it from its arguments. */
    range_foreach(i, member->generic_parameters)
        if (!(mentioned >> (i - member->generic_parameters.first) & 1))
            plan.operands[plan.count++] =
                (struct operand){ ROLE_TYPE, DIRECTION_IN,
                                  image_str(image, image->generic_parameters[i].name),
                                  TYPE_SYSTEM_TYPE };

    if (member->result != TYPE_VOID)
        plan.operands[plan.count++] =
            (struct operand){ ROLE_RESULT, DIRECTION_OUT, STR("result"),
                              type_substitute(r, member->result, none, type_arguments) };
    return plan;
}

struct plan plan_for_extern(struct resolver *r, extern_id id)
{
    const struct image_extern *tie = &r->image->externs[id];
    return plan_for_member(r, tie->member, tie->host, (struct type_list){ 0 });
}

bool extern_is_inferred(const struct image *image, extern_id id)
{
    return image->members[image->externs[id].member].flags & MEMBER_IS_DECODED;
}
