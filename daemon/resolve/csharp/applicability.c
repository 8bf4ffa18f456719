/* applicability.c: whether a member accepts a list of arguments. */
#include "resolve/csharp/overloads.h"

struct range cs_call_parameters(const struct image_member *member)
{
    struct range parameters = member->parameters;
    if (member_is_setter(member) && parameters.count)
        parameters.count--;
    return parameters;
}

static bool accepts(struct resolver *r, const struct cs_formal *formal,
                    const struct argument *argument)
{
    if (argument->passing == PASSING_VALUE)
        return (formal->passing == PASSING_VALUE || formal->passing == PASSING_IN) &&
               cs_converts(r, argument->type, formal->type);
    return argument->passing == formal->passing &&
           (argument->type == formal->type || cs_fits_anything(r, argument->type));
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
    for (size_t i = 0; i < arguments.count; i++)
        if (!accepts(r, &candidate->formals[i], &arguments.items[i]))
            note_bad_argument(candidate, i);
}

static const struct image_parameter *parameter_for(const struct resolver *r,
                                                   struct range parameters, size_t argument)
{
    return &r->image->parameters[parameters.first + MIN(argument, parameters.count - 1)];
}

static struct cs_formal *declare_formals(struct resolver *r, const struct cs_candidate *candidate,
                                         struct argument_list arguments)
{
    const struct image_member *member = &r->image->members[candidate->member.id];
    struct range parameters = cs_call_parameters(member);
    struct cs_formal *formals = arena_array(r->arena, struct cs_formal, arguments.count + 1);
    for (size_t i = 0; i < arguments.count; i++) {
        const struct image_parameter *parameter = parameter_for(r, parameters, i);
        bool is_element = candidate->is_expanded && i + 1 >= parameters.count;
        formals[i].declared = is_element ? cs_array_element(r, parameter->type) : parameter->type;
        formals[i].passing = parameter->passing;

        /* A bare signature spells `ref`, `out` and `in` alike. */
        if ((member->flags & MEMBER_IS_DECODED) && parameter->passing != PASSING_VALUE &&
            arguments.items[i].passing != PASSING_VALUE)
            formals[i].passing = arguments.items[i].passing;
    }
    return formals;
}

static struct cs_candidate try_form(struct resolver *r, struct cs_candidate candidate,
                                    struct argument_list arguments)
{
    const struct image_member *member = &r->image->members[candidate.member.id];
    struct range parameters = cs_call_parameters(member);
    size_t arity = member->generic_parameters.count;

    candidate.formals = declare_formals(r, &candidate, arguments);
    if (arity && !candidate.type_arguments.count &&
        !cs_infer(r, arity, candidate.formals, arguments, &candidate.type_arguments)) {
        candidate.verdict = CS_NOT_INFERRED;
        return candidate;
    }

    for (size_t i = 0; i < arguments.count; i++) {
        struct cs_formal *formal = &candidate.formals[i];
        formal->type =
            cs_member_type(r, &candidate.member, formal->declared, candidate.type_arguments);
        if (formal->type != formal->declared && !candidate.violation.code)
            candidate.violation = cs_check_type_constraints(r, formal->type);
    }
    if (candidate.violation.code) {
        candidate.verdict = CS_BAD_PARAMETER_TYPE;
        return candidate;
    }

    cs_match_arguments(r, &candidate, arguments);

    /* No type in a query has several dimensions, so only null fits such a parameter. */
    for (size_t i = 0; candidate.verdict == CS_APPLICABLE && i < arguments.count; i++)
        if (parameter_for(r, parameters, i)->rank > 1 &&
            cs_array_element(r, arguments.items[i].type) != NO_ID)
            note_bad_argument(&candidate, i);
    return candidate;
}

static bool ends_in_params(const struct resolver *r, const struct image_member *member)
{
    struct range parameters = member->parameters;
    if (!parameters.count)
        return false;
    const struct image_parameter *last = parameter_for(r, parameters, parameters.count - 1);
    return (last->flags & PARAMETER_IS_PARAMS) && cs_array_element(r, last->type) != NO_ID;
}

struct cs_candidate cs_try_member(struct resolver *r, struct cs_member member,
                                  struct type_list type_arguments, struct argument_list arguments)
{
    const struct image_member *record = &r->image->members[member.id];
    size_t count = cs_call_parameters(record).count;
    struct cs_candidate form = { .member = member, .type_arguments = type_arguments };
    struct cs_candidate normal = form;

    if (record->flags & MEMBER_IS_NAME_ONLY)
        normal.verdict = CS_UNDESCRIBED;
    else if (type_arguments.count && type_arguments.count != record->generic_parameters.count)
        normal.verdict = CS_WRONG_ARITY;
    else if (arguments.count != count)
        normal.verdict = arguments.count < count ? CS_TOO_FEW_ARGUMENTS : CS_TOO_MANY_ARGUMENTS;
    else
        normal = try_form(r, form, arguments);

    if (normal.verdict == CS_APPLICABLE || normal.verdict == CS_WRONG_ARITY ||
        !ends_in_params(r, record) || arguments.count + 1 < count)
        return normal;

    form.is_expanded = true;
    struct cs_candidate expanded = try_form(r, form, arguments);
    return expanded.verdict == CS_APPLICABLE || arguments.count != count ? expanded : normal;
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

        bool is_static = r->image->members[candidate->member.id].flags & MEMBER_IS_STATIC;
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
