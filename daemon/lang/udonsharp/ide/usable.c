/* usable.c: the member is put to the checker's own rules, with the arguments that it declares. */
#include "lang/udonsharp/ide/usable.h"

#include "resolve/udonsharp/verdict.h"

static bool is_accepted(const struct us_site *site, struct query query, member_id id,
                        type_id type_argument)
{
    struct resolver *r = &site->c->resolver;
    const struct image_member *member = member_get(r, id);
    size_t arity = member->generic_parameters.count;
    type_id *type_arguments = arena_array(r->arena, type_id, arity);
    for (size_t i = 0; i < arity; i++)
        type_arguments[i] = type_argument;
    query.type_arguments = (struct type_list){ type_arguments, arity };

    bool extends = (member->flags & MEMBER_IS_EXTENSION) && query.staticness != STATIC_ONLY;
    struct argument *arguments = arena_array(r->arena, struct argument, member->parameters.count);
    query.arguments.items = arguments;
    for (uint32_t i = extends; i < member->parameters.count; i++) {
        const struct image_parameter *parameter = parameter_get(r, member->parameters.first + i);
        arguments[query.arguments.count++] = (struct argument){
            type_substitute(r, parameter->type, type_get(r, query.type).arguments,
                            query.type_arguments),
            parameter->passing,
        };
    }

    struct cs_bound bound = cs_bind(r, &query);
    if (bound.outcome != CS_BOUND)
        return false;
    struct udonsharp_verdict verdict = udonsharp_judge(r, &query, &bound, NULL);
    return !udonsharp_rejects(&verdict);
}

bool us_is_usable(const struct us_site *site, type_id receiver, enum staticness staticness,
                  member_id id)
{
    struct resolver *r = &site->c->resolver;
    const struct image_member *member = member_get(r, id);
    struct query query = {
        .rules = RULES_CSHARP,
        .kind = member->kind == MEMBER_METHOD        ? QUERY_METHOD
                : member->kind == MEMBER_CONSTRUCTOR ? QUERY_NEW
                                                     : QUERY_GET,
        .staticness = staticness,
        .type = receiver,
        .member = member_name(r, id),
        .within = site->part ? site->part->type->id : 0,
        .imports = &site->scope->imports,
        .policy = site->c->environment->policy,
    };
    if (member->flags & MEMBER_IS_OBSOLETE_ERROR)
        return false;
    if (!member->generic_parameters.count)
        return is_accepted(site, query, id, NO_ID);

    /* One of these suits each generic method that UdonSharp knows, and nearly any of the user's. */
    type_id samples[] = { cs_type_in_namespace(r, STR("UnityEngine"), STR("Transform"), 0),
                          cs_type_in_namespace(r, STR("UnityEngine"), STR("GameObject"), 0),
                          TYPE_I32 };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        if (samples[i] != NO_ID && is_accepted(site, query, id, samples[i]))
            return true;
    }
    return member_is_declared(r, id) && !(member->flags & MEMBER_IS_EXTENSION) &&
           (staticness != INSTANCE_ONLY || !(member->flags & MEMBER_IS_STATIC)) &&
           cs_is_accessible(r, id, query.within);
}
