/* operators.c: operators are found by their first operand's exact type, whoever declares them. */
#include "resolve/sobakasu/rules.h"

member_vec sobakasu_operator_group(const struct resolver *r, type_id operand, struct str name)
{
    const struct image *image = r->image;
    type_id definition = type_definition_id(r, operand);
    type_id key = definition != NO_ID ? definition : operand;
    member_vec group = { 0 };
    if (key >= image->count.types)
        return group;

    string_id wanted = image_find_string(image, name);
    range_foreach(i, image->types[key].operators) {
        const struct image_member *member = &image->members[image->member_lists[i]];
        if (member->name == wanted &&
            (member->flags & (MEMBER_IS_EXPOSED | MEMBER_IS_DECODED)) == MEMBER_IS_EXPOSED)
            vec_push(r->arena, &group, image->member_lists[i]);
    }
    return group;
}

static bool is_exact(const struct image *image, const struct image_member *member,
                     struct type_list operands, type_id result)
{
    if (member->result != result || member->parameters.count != operands.count)
        return false;
    for (size_t i = 0; i < operands.count; i++)
        if (image->parameters[member->parameters.first + i].type != operands.items[i])
            return false;
    return true;
}

member_vec sobakasu_exact_operators(const struct resolver *r, struct str name,
                                    struct type_list operands, type_id result)
{
    const struct image_member *members = r->image->members;
    member_vec group = sobakasu_operator_group(r, operands.items[0], name), exact = { 0 };
    for (size_t i = 0; i < group.count; i++) {
        const struct image_member *member = &members[group.items[i]];
        bool is_new = is_exact(r->image, member, operands, result);
        for (size_t j = 0; is_new && j < exact.count; j++)
            is_new = members[exact.items[j]].signature != member->signature;
        if (is_new)
            vec_push(r->arena, &exact, group.items[i]);
    }
    /* Udon calls ! op_UnaryNegation. On any type but Boolean that name means minus. */
    if (!exact.count && operands.items[0] == TYPE_BOOL && str_is(name, "op_LogicalNot"))
        return sobakasu_exact_operators(r, STR("op_UnaryNegation"), operands, result);
    return exact;
}
