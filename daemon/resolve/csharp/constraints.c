/* constraints.c: `where` clauses. A constraint may mention any type parameter, its own included. */
#include "resolve/csharp/generics.h"

struct scope {
    struct type_list of_type, of_method;
};

static struct cs_violation violation(struct resolver *r, const char *code,
                                     const struct image_generic_parameter *parameter,
                                     type_id argument, const char *requirement)
{
    struct str name = name_text(r, parameter->name);
    return (struct cs_violation){
        code,
        arena_printf(r->arena, "%.*s cannot be %s: it must be %s", STR_ARG(name),
                     cs_type_name(r, argument), requirement),
    };
}

static bool has_default_constructor(const struct resolver *r, type_id type)
{
    return cs_is_value(r, type) ||
           (cs_has_flag(r, type, DEFINITION_HAS_PARAMETERLESS_CONSTRUCTOR) &&
            !cs_has_flag(r, type, DEFINITION_IS_ABSTRACT));
}

static bool satisfies(struct resolver *r, type_id argument, type_id constraint)
{
    enum cs_conversion_kind kind = cs_standard_implicit(r, argument, constraint);
    if (kind == CS_BOXING && !cs_is_plain_value(r, argument))
        return cs_derives_from(r, argument, constraint);
    return kind == CS_IDENTITY || kind == CS_REFERENCE || kind == CS_BOXING;
}

static struct cs_violation check(struct resolver *r,
                                 const struct image_generic_parameter *parameter, type_id argument,
                                 struct scope scope)
{
    /* The constraints on a caller's own type parameter are not known here. */
    if (!cs_has_known_supertypes(r, argument) ||
        type_get(r, argument).kind == KIND_CALLER_PARAMETER)
        return (struct cs_violation){ 0 };
    if (!cs_is_reference(r, argument) && !cs_is_value(r, argument))
        return violation(r, "CS0306", parameter, argument, "a .NET type that has values");
    if (cs_is_static_class(r, argument))
        return violation(r, "CS0718", parameter, argument, "something other than a static class");

    uint32_t flags = parameter->constraint_flags;
    if ((flags & CONSTRAINT_REFERENCE_TYPE) && !cs_is_reference(r, argument))
        return violation(r, "CS0452", parameter, argument, "a reference type");
    if ((flags & CONSTRAINT_VALUE_TYPE) && !cs_is_plain_value(r, argument))
        return violation(r, "CS0453", parameter, argument, "a non-nullable value type");

    struct type_list constraints = type_list_get(r, parameter->constraints);
    for (size_t i = 0; i < constraints.count; i++) {
        type_id bound = type_substitute(r, constraints.items[i], scope.of_type, scope.of_method);
        if (satisfies(r, argument, bound))
            continue;
        const char *code = cs_is_reference(r, argument)     ? "CS0311"
                           : cs_is_plain_value(r, argument) ? "CS0315"
                           : cs_is_interface(r, bound)      ? "CS0313"
                                                            : "CS0312";
        return violation(r, code, parameter, argument,
                         arena_printf(r->arena, "a kind of %s", cs_type_name(r, bound)).ptr);
    }
    if ((flags & CONSTRAINT_DEFAULT_CONSTRUCTOR) && !has_default_constructor(r, argument))
        return violation(r, "CS0310", parameter, argument,
                         "a type with a public parameterless constructor");
    return (struct cs_violation){ 0 };
}

static struct cs_violation check_all(struct resolver *r, struct range parameters,
                                     struct type_list arguments, struct scope scope)
{
    struct cs_violation found = { 0 };
    for (size_t i = 0; !found.code && i < MIN(arguments.count, parameters.count); i++)
        found = check(r, generic_parameter_get(r, parameters.first + i), arguments.items[i], scope);
    return found;
}

struct cs_violation cs_check_method_constraints(struct resolver *r, const struct cs_member *method,
                                                struct type_list type_arguments)
{
    struct scope scope = { type_get(r, method->owner).arguments, type_arguments };
    return check_all(r, member_get(r, method->id)->generic_parameters, type_arguments, scope);
}

struct cs_violation cs_check_type_constraints(struct resolver *r, type_id type)
{
    struct type t = type_get(r, type);
    if (t.kind == KIND_ARRAY)
        return cs_check_type_constraints(r, t.element);

    const struct image_definition *definition = type_definition(r, type);
    if (t.kind != KIND_GENERIC || !definition)
        return (struct cs_violation){ 0 };

    struct scope scope = { .of_type = t.arguments };
    struct cs_violation found = check_all(r, definition->generic_parameters, t.arguments, scope);
    for (size_t i = 0; !found.code && i < t.arguments.count; i++)
        found = cs_check_type_constraints(r, t.arguments.items[i]);
    return found;
}
