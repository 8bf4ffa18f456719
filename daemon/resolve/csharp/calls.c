/* calls.c: methods, extension methods and constructors. */
#include "catalog/supplement.h"
#include "resolve/csharp/uses.h"

/* Takes the applicable candidates that the code may not use out of the contest. Returns one. */
static member_id drop_inaccessible(const struct resolver *r, cs_candidate_vec *candidates,
                                   type_id within)
{
    member_id dropped = NO_ID;
    size_t kept = 0, count = candidates->count;
    for (size_t i = 0; i < count; i++) {
        const struct cs_candidate *candidate = &candidates->items[i];
        if (cs_is_accessible(r, candidate->member.id, within)) {
            if (kept++ != i)
                candidates->items[kept - 1] = *candidate;
        } else if (candidate->verdict == CS_APPLICABLE || (i + 1 == count && !kept)) {
            dropped = candidate->member.id;
        }
    }
    candidates->count = kept;
    return dropped;
}

bool cs_choose(struct resolver *r, const struct query *query, enum staticness staticness,
               struct cs_bound *bound)
{
    member_id inaccessible = drop_inaccessible(r, &bound->candidates, query->within);
    cs_narrow(r, bound->candidates, staticness);
    const struct cs_candidate *best = cs_best(r, bound->candidates, bound->arguments);
    if (best) {
        bound->failure = CS_NO_FAILURE;
        bound->choice = *best;
        bound->member = best->member.id;
        bound->type = cs_member_type(r, &best->member, member_get(r, best->member.id)->result,
                                     best->type_arguments);
    } else if (inaccessible != NO_ID && !cs_first(bound->candidates, CS_APPLICABLE)) {
        cs_fail(bound, CS_INACCESSIBLE, inaccessible);
    } else {
        cs_fail(bound, bound->candidates.count ? CS_NO_OVERLOAD : CS_NO_MEMBER, NO_ID);
    }
    return best;
}

static void try_members(struct resolver *r, const struct query *query, cs_member_vec members,
                        enum member_kind kind, struct cs_bound *bound)
{
    cs_candidate_vec *candidates = &bound->candidates;
    candidates->items = arena_alloc(r->arena, members.count * sizeof *candidates->items);
    candidates->capacity = members.count;
    for (size_t i = 0; i < members.count; i++)
        if (member_get(r, members.items[i].id)->kind == kind)
            candidates->items[candidates->count++] =
                cs_try_member(r, members.items[i], query->type_arguments, bound->arguments);
}

/* --- Extension methods --- */

member_vec cs_extensions_named(const struct resolver *r, struct str name)
{
    string_id id = name_find(r, name);
    member_vec found = declared_extensions(r, id);
    struct range rows = supplement_extensions(r->image, id);
    range_foreach(i, rows)
        vec_push(r->arena, &found, r->image->extensions[i].value);
    return found;
}

static bool is_imported(const struct resolver *r, const struct imports *imports, type_id owner)
{
    struct str space = name_text(r, type_definition(r, owner)->space);
    for (size_t i = 0; i < imports->space_count; i++)
        if (str_eq(imports->spaces[i], space))
            return true;
    for (size_t i = 0; i < imports->static_types.count; i++)
        if (imports->static_types.items[i] == owner)
            return true;
    return imports->has_all;
}

/* A receiver takes no numeric or user-defined conversion. */
static bool is_receiver_of(struct resolver *r, type_id receiver, type_id parameter)
{
    enum cs_conversion_kind kind = cs_standard_implicit(r, receiver, parameter);
    return kind == CS_IDENTITY || kind == CS_REFERENCE || kind == CS_BOXING;
}

bool cs_extends(struct resolver *r, member_id extension, const struct query *query)
{
    struct range parameters = member_get(r, extension)->parameters;
    if (!parameters.count)
        return false;
    type_id parameter = parameter_get(r, parameters.first)->type;
    struct type parts = type_get(r, parameter);
    if (!(parts.flags & TYPE_IS_OPEN))
        return is_receiver_of(r, query->type, parameter);

    /* Which form of it the receiver is, inference will tell. */
    if (cs_array_element(r, query->type) != NO_ID)
        return parts.kind != KIND_GENERIC || cs_array_interface_element(r, parameter) != NO_ID;
    if (parts.kind == KIND_GENERIC)
        return cs_instances_of(r, query->type, parts.element).count;
    return parts.kind != KIND_ARRAY;
}

static struct cs_candidate try_extension(struct resolver *r, const struct query *query,
                                         member_id id, struct argument_list arguments)
{
    const struct image_member *record = member_get(r, id);
    struct argument *copy = arena_copy(r->arena, arguments.items, arguments.count * sizeof *copy);
    if (parameter_get(r, record->parameters.first)->passing == PASSING_REF)
        copy[0].passing = PASSING_REF; /* `this ref` takes no keyword at the call */

    struct cs_candidate candidate =
        cs_try_member(r, (struct cs_member){ id, record->owner, record->owner },
                      query->type_arguments, (struct argument_list){ copy, arguments.count });
    if (candidate.verdict == CS_APPLICABLE &&
        !is_receiver_of(r, query->type, candidate.formals[0].type)) {
        candidate.verdict = CS_BAD_ARGUMENT;
        candidate.first_bad = 0;
    }
    return candidate;
}

/* The nearest scope with an applicable method decides. A failure there says more than "no such
 * member", but less than an instance method's. */
static void bind_extension(struct resolver *r, const struct query *query, struct cs_bound *bound)
{
    member_vec all = cs_extensions_named(r, query->member);
    for (const struct imports *scope = query->imports; all.count && scope; scope = scope->outer) {
        struct cs_bound attempt = *bound;
        attempt.is_extension = true;
        attempt.arguments = cs_with_receiver(r, query);
        attempt.candidates = (cs_candidate_vec){ 0 };
        for (size_t i = 0; i < all.count; i++)
            if (is_imported(r, scope, member_get(r, all.items[i])->owner) &&
                cs_extends(r, all.items[i], query))
                vec_push(r->arena, &attempt.candidates,
                         try_extension(r, query, all.items[i], attempt.arguments));

        bool decides = cs_choose(r, query, STATIC_EITHER, &attempt) ||
                       cs_first(attempt.candidates, CS_APPLICABLE);
        if (decides || (bound->failure == CS_NO_MEMBER && attempt.failure != CS_NO_MEMBER))
            *bound = attempt;
        if (decides)
            return;
    }
}

/* A simple name has no receiver to extend. A variable that is named like its type has one. */
static bool has_receiver(const struct query *query)
{
    return query->staticness == INSTANCE_ONLY ||
           (query->staticness == STATIC_EITHER && query->value.form != VALUE_THIS);
}

void cs_bind_call(struct resolver *r, const struct query *query, struct cs_bound *bound)
{
    cs_member_vec members = cs_lookup(r, query->type, query->member);
    try_members(r, query, members, MEMBER_METHOD, bound);
    if (members.count && !bound->candidates.count)
        cs_fail(bound, CS_IS_NOT_METHOD, members.items[0].id);
    else if (cs_choose(r, query, query->staticness, bound))
        return;

    if (query->imports && has_receiver(query) && !cs_first(bound->candidates, CS_APPLICABLE))
        bind_extension(r, query, bound);
}

/* --- Constructors --- */

static bool has_parameterless(const struct resolver *r, cs_member_vec constructors)
{
    for (size_t i = 0; i < constructors.count; i++) {
        const struct image_member *member = member_get(r, constructors.items[i].id);
        if (!member->parameters.count && !(member->flags & MEMBER_IS_NAME_ONLY))
            return true;
    }
    return false;
}

static bool has_implicit_constructor(const struct resolver *r, type_id type,
                                     cs_member_vec constructors)
{
    if (cs_is_value(r, type))
        return !has_parameterless(r, constructors);
    type_id definition = type_definition_id(r, type);
    return !constructors.count && definition != NO_ID && type_get(r, definition).declared;
}

void cs_bind_construction(struct resolver *r, const struct query *query, struct cs_bound *bound)
{
    type_id type = query->type;
    cs_member_vec constructors = cs_lookup(r, type, STR("new"));
    if (cs_has_flag(r, type, DEFINITION_IS_ABSTRACT) || cs_is_interface(r, type)) {
        cs_fail(bound, CS_NO_INSTANCES, NO_ID);
    } else if (!bound->arguments.count && has_implicit_constructor(r, type, constructors)) {
        bound->form = CS_FORM_DEFAULT_VALUE;
    } else {
        try_members(r, query, constructors, MEMBER_CONSTRUCTOR, bound);
        cs_choose(r, query, STATIC_EITHER, bound);
    }
}
