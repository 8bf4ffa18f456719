/* applicability.c: whether a member accepts a list of arguments. */
#include "resolve/csharp/overloads.h"

struct range cs_call_parameters(const struct image_member *member)
{
    struct range parameters = member->parameters;
    if (member_is_setter(member) && parameters.count)
        parameters.count--;
    return parameters;
}

static enum cs_conversion_kind conversion_for(struct resolver *r, const struct cs_formal *formal,
                                              const struct argument *argument)
{
    if (argument->passing == PASSING_VALUE)
        return formal->passing == PASSING_VALUE || formal->passing == PASSING_IN
                   ? cs_implicit_value(r, argument, formal->type).kind
                   : CS_NONE;
    bool is_same = argument->type == formal->type || cs_fits_anything(r, argument->type) ||
                   cs_fits_anything(r, formal->type);
    return is_same && argument->passing == formal->passing ? CS_IDENTITY : CS_NONE;
}

static void note_bad_argument(struct cs_candidate *candidate, size_t index)
{
    if (!candidate->bad_count++)
        candidate->first_bad = index;
    candidate->verdict = CS_BAD_ARGUMENT;
}

void cs_match_arguments(struct resolver *r, struct cs_candidate *candidate,
                        struct argument_list arguments)
{
    candidate->verdict = CS_APPLICABLE;
    for (size_t i = 0; i < arguments.count; i++) {
        struct cs_formal *formal = &candidate->formals[i];
        formal->conversion = conversion_for(r, formal, &arguments.items[i]);
        if (formal->conversion == CS_NONE)
            note_bad_argument(candidate, i);
    }
}

/* A parameter's position, or `parameters.count` if none has the name. */
static uint32_t position_of(const struct resolver *r, struct range parameters, struct str name)
{
    uint32_t position = 0;
    while (position < parameters.count &&
           !str_eq(name_text(r, parameter_get(r, parameters.first + position)->name), name))
        position++;
    return position;
}

bool cs_has_argument_for(const struct cs_candidate *candidate, size_t count, uint32_t position)
{
    for (size_t i = 0; i < count; i++)
        if (candidate->formals[i].parameter == position)
            return true;
    return false;
}

/* Gives each argument its parameter. */
static enum cs_verdict place_arguments(const struct resolver *r, struct cs_candidate *candidate,
                                       struct range parameters, struct argument_list arguments)
{
    size_t displaced = SIZE_MAX;
    for (size_t i = 0; i < arguments.count; i++) {
        struct str name = arguments.items[i].name;
        uint32_t position = candidate->is_expanded ? MIN(i, parameters.count - 1) : (uint32_t)i;
        candidate->first_bad = name.len ? i : displaced;
        if (name.len) {
            position = position_of(r, parameters, name);
            if (position == parameters.count)
                return CS_UNKNOWN_NAME;
            if (cs_has_argument_for(candidate, i, position))
                return CS_NAME_TAKEN;
            if (position != i)
                displaced = MIN(displaced, i);
        } else if (displaced != SIZE_MAX) {
            return CS_NAME_OUT_OF_PLACE;
        } else if (position >= parameters.count) {
            return CS_TOO_MANY_ARGUMENTS;
        }
        candidate->formals[i].parameter = position;
    }

    uint32_t first_open = displaced == SIZE_MAX ? (uint32_t)arguments.count : 0;
    for (uint32_t i = first_open; i + candidate->is_expanded < parameters.count; i++) {
        if (displaced != SIZE_MAX && cs_has_argument_for(candidate, arguments.count, i))
            continue;
        candidate->first_bad = i;
        if (!(parameter_get(r, parameters.first + i)->flags & PARAMETER_IS_OPTIONAL))
            return CS_TOO_FEW_ARGUMENTS;
        candidate->omitted_count++;
    }
    return CS_APPLICABLE;
}

static void declare_formals(struct resolver *r, struct cs_candidate *candidate,
                            struct argument_list arguments)
{
    const struct image_member *member = member_get(r, candidate->member.id);
    struct range parameters = cs_call_parameters(member);
    for (size_t i = 0; i < arguments.count; i++) {
        struct cs_formal *formal = &candidate->formals[i];
        const struct image_parameter *parameter =
            parameter_get(r, parameters.first + formal->parameter);
        bool is_element = candidate->is_expanded && formal->parameter + 1 == parameters.count;
        formal->declared = is_element ? cs_array_element(r, parameter->type) : parameter->type;
        formal->passing = parameter->passing;

        /* A bare signature spells `ref`, `out` and `in` alike. */
        if ((member->flags & MEMBER_IS_DECODED) && parameter->passing != PASSING_VALUE &&
            arguments.items[i].passing != PASSING_VALUE)
            formal->passing = arguments.items[i].passing;
    }
}

static struct cs_violation check_parameter_types(struct resolver *r,
                                                 const struct cs_candidate *candidate,
                                                 struct range parameters)
{
    struct cs_violation violation = { 0 };
    range_foreach(i, parameters) {
        type_id declared = parameter_get(r, i)->type;
        type_id type = cs_member_type(r, &candidate->member, declared, candidate->type_arguments);
        if (type != declared && !violation.code)
            violation = cs_check_type_constraints(r, type);
    }
    return violation;
}

static struct cs_candidate try_form(struct resolver *r, struct cs_candidate candidate,
                                    struct argument_list arguments)
{
    const struct image_member *member = member_get(r, candidate.member.id);
    struct range parameters = cs_call_parameters(member);
    size_t arity = member->generic_parameters.count;

    candidate.formals = arena_array(r->arena, struct cs_formal, arguments.count);
    candidate.verdict = place_arguments(r, &candidate, parameters, arguments);
    if (candidate.verdict != CS_APPLICABLE)
        return candidate;

    declare_formals(r, &candidate, arguments);
    if (arity && !candidate.type_arguments.count &&
        !cs_infer(r, arity, candidate.formals, arguments, &candidate.type_arguments)) {
        candidate.verdict = CS_NOT_INFERRED;
        return candidate;
    }

    for (size_t i = 0; i < arguments.count; i++) {
        struct cs_formal *formal = &candidate.formals[i];
        formal->type =
            cs_member_type(r, &candidate.member, formal->declared, candidate.type_arguments);
    }
    if (arity)
        candidate.violation = check_parameter_types(r, &candidate, parameters);
    if (candidate.violation.code) {
        candidate.verdict = CS_BAD_PARAMETER_TYPE;
        return candidate;
    }

    cs_match_arguments(r, &candidate, arguments);

    /* No type in a query has several dimensions, so only null fits such a parameter. */
    for (size_t i = 0; candidate.verdict == CS_APPLICABLE && i < arguments.count; i++)
        if (parameter_get(r, parameters.first + candidate.formals[i].parameter)->rank > 1 &&
            cs_array_element(r, arguments.items[i].type) != NO_ID)
            note_bad_argument(&candidate, i);
    return candidate;
}

static bool ends_in_params(const struct resolver *r, const struct image_member *member)
{
    struct range parameters = member->parameters;
    if (!parameters.count)
        return false;
    const struct image_parameter *last = parameter_get(r, parameters.first + parameters.count - 1);
    return (last->flags & PARAMETER_IS_PARAMS) && cs_array_element(r, last->type) != NO_ID;
}

struct cs_candidate cs_try_member(struct resolver *r, struct cs_member member,
                                  struct type_list type_arguments, struct argument_list arguments)
{
    const struct image_member *record = member_get(r, member.id);
    struct cs_candidate form = { .member = member, .type_arguments = type_arguments };
    struct cs_candidate normal = form;

    if (record->flags & MEMBER_IS_NAME_ONLY)
        normal.verdict = CS_UNDESCRIBED;
    else if (type_arguments.count && type_arguments.count != record->generic_parameters.count)
        normal.verdict = CS_WRONG_ARITY;
    else
        normal = try_form(r, form, arguments);

    if (normal.verdict == CS_APPLICABLE || normal.verdict == CS_WRONG_ARITY ||
        !ends_in_params(r, record))
        return normal;

    form.is_expanded = true;
    struct cs_candidate expanded = try_form(r, form, arguments);
    bool normal_has_wrong_count =
        normal.verdict == CS_TOO_FEW_ARGUMENTS || normal.verdict == CS_TOO_MANY_ARGUMENTS;
    return expanded.verdict == CS_APPLICABLE || normal_has_wrong_count ? expanded : normal;
}

static bool is_hidden(const struct resolver *r, const struct cs_candidate *candidate,
                      cs_candidate_vec candidates)
{
    for (size_t i = 0; i < candidates.count; i++) {
        const struct cs_candidate *other = &candidates.items[i];
        if (other->verdict == CS_APPLICABLE &&
            cs_derives_from(r, other->member.introduced_by, candidate->member.introduced_by))
            return true;
    }
    return false;
}

void cs_narrow(struct resolver *r, cs_candidate_vec candidates, enum staticness staticness)
{
    for (size_t i = 0; i < candidates.count; i++) {
        struct cs_candidate *candidate = &candidates.items[i];
        if (candidate->verdict == CS_APPLICABLE && is_hidden(r, candidate, candidates))
            candidate->verdict = CS_HIDDEN;
    }

    for (size_t i = 0; i < candidates.count; i++) {
        struct cs_candidate *candidate = &candidates.items[i];
        if (candidate->verdict != CS_APPLICABLE && candidate->verdict != CS_BAD_PARAMETER_TYPE)
            continue;

        bool is_static = member_get(r, candidate->member.id)->flags & MEMBER_IS_STATIC;
        struct cs_violation violation =
            cs_check_method_constraints(r, &candidate->member, candidate->type_arguments);
        if (candidate->verdict == CS_APPLICABLE &&
            staticness == (is_static ? INSTANCE_ONLY : STATIC_ONLY)) {
            candidate->verdict = CS_WRONG_STATICNESS;
        } else if (violation.code) {
            candidate->verdict = CS_VIOLATES_CONSTRAINT;
            candidate->violation = violation;
        }
    }
}

size_t cs_count(cs_candidate_vec candidates, enum cs_verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < candidates.count; i++)
        count += candidates.items[i].verdict == verdict;
    return count;
}

struct cs_candidate *cs_first(cs_candidate_vec candidates, enum cs_verdict verdict)
{
    for (size_t i = 0; i < candidates.count; i++)
        if (candidates.items[i].verdict == verdict)
            return &candidates.items[i];
    return NULL;
}
