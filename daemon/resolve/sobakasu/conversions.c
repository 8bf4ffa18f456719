/* conversions.c: which types fit where, as arguments and as type arguments. */
#include "resolve/sobakasu/rules.h"

int sobakasu_conversion_cost(const struct resolver *r, type_id from, type_id to)
{
    if (from == to)
        return 0;
    if (sobakasu_widens(from, to))
        return (int)(to - from);

    struct type source = type_get(r, from);
    if (source.kind == KIND_NEVER || source.kind == KIND_ERROR ||
        type_get(r, to).kind == KIND_ERROR)
        return 0;
    bool boxes =
        to == TYPE_OBJECT && !(source.flags & TYPE_IS_AGGREGATE) && source.kind != KIND_NULL;
    return boxes ? COST_TO_OBJECT : COST_IMPOSSIBLE;
}

static bool has_default_constructor(const struct image_definition *definition)
{
    const uint32_t both = DEFINITION_HAS_PARAMETERLESS_CONSTRUCTOR | DEFINITION_IS_ABSTRACT;
    return definition->category >= CATEGORY_STRUCT ||
           (definition->category == CATEGORY_CLASS &&
            (definition->flags & both) == DEFINITION_HAS_PARAMETERLESS_CONSTRUCTOR);
}

/* What the argument would have to be, or NULL if it suits the parameter. */
static const char *unmet_constraint(const struct resolver *r,
                                    const struct image_generic_parameter *parameter,
                                    type_id argument)
{
    struct type parts = type_get(r, argument);
    if (parts.kind == KIND_CALLER_PARAMETER)
        return parts.number ? NULL : "a concrete type, or a type parameter of the binding itself";
    const struct image_definition *definition = type_definition(r, argument);
    if (!definition || argument == TYPE_VOID)
        return "a class, interface, struct or enum of the catalog";

    bool is_value = definition->category >= CATEGORY_STRUCT;
    if ((parameter->constraint_flags & CONSTRAINT_REFERENCE_TYPE) && is_value)
        return "a reference type";
    if ((parameter->constraint_flags & CONSTRAINT_VALUE_TYPE) && !is_value)
        return "a struct or an enum";
    if ((parameter->constraint_flags & CONSTRAINT_DEFAULT_CONSTRUCTOR) &&
        !has_default_constructor(definition))
        return "a type with a public parameterless constructor";

    range_foreach(i, parameter->constraints) {
        type_id bound = r->image->type_lists[i];
        bool is_open = r->image->types[bound].flags & TYPE_IS_OPEN;
        if (is_open || (argument != bound && !type_has_supertype(r, argument, bound)))
            return arena_printf(r->arena, "a kind of %s%s", type_text(r, bound, STYLE_SHORT).ptr,
                                is_open ? ", which Sobakasu cannot check" : "")
                .ptr;
    }
    return NULL;
}

struct str sobakasu_constraint_failure(const struct resolver *r, member_id method,
                                       struct type_list type_arguments)
{
    struct range parameters = r->image->members[method].generic_parameters;
    for (size_t i = 0; i < type_arguments.count; i++) {
        const struct image_generic_parameter *parameter =
            &r->image->generic_parameters[parameters.first + i];
        const char *need = unmet_constraint(r, parameter, type_arguments.items[i]);
        if (need)
            return arena_printf(r->arena, "%s is %s but must be %s",
                                image_str(r->image, parameter->name).ptr,
                                type_text(r, type_arguments.items[i], STYLE_SHORT).ptr, need);
    }
    return STR("");
}

void sobakasu_check_type_arguments(struct resolver *r, member_id method,
                                   struct type_list type_arguments, struct resolution *answer)
{
    struct str failure = sobakasu_constraint_failure(r, method, type_arguments);
    if (failure.len)
        answer_diagnose(r, answer, SEVERITY_ERROR, "SBK2126", "in %s, %s",
                        member_text(r, method, STYLE_SHORT).ptr, failure.ptr);
}
