/* failures.c: why a query has no answer, under the codes that the C# compiler gives. */
#include "resolve/csharp/binding.h"

const char *cs_member_name(const struct resolver *r, member_id member)
{
    return member_text(r, member, STYLE_CSHARP).ptr;
}

/* Whether some argument is already in error, so that a failure would only echo that. */
static bool has_unknown_argument(const struct cs_binding *b)
{
    for (size_t i = 0; i < b->arguments.count; i++)
        if (type_get(b->r, b->arguments.items[i].type).kind == KIND_ERROR)
            return true;
    return false;
}

void cs_report_unexposed(const struct cs_binding *b, struct str what, struct str advice)
{
    cs_error(b, "not-exposed", "C# would use %.*s, which is not exposed to Udon%s%.*s",
             STR_ARG(what), advice.len ? "; " : "", STR_ARG(advice));
}

/* A catalog lists no members of an unexposed type, so there a miss says nothing about C#. */
void cs_report_missing_member(const struct cs_binding *b)
{
    const struct query *query = b->query;
    const char *type = cs_type_name(b->r, query->type);
    if (type_definition(b->r, query->type) &&
        !cs_has_flag(b->r, query->type, DEFINITION_IS_EXPOSED))
        cs_report_unexposed(b, arena_printf(b->r->arena, "a member of the type %s", type),
                            (struct str){ 0 });
    else if (query->kind == QUERY_NEW)
        cs_error(b, "CS1729", "%s has no public constructor", type);
    else if (query->kind != QUERY_METHOD && b->arguments.count > (query->kind == QUERY_SET))
        cs_error(b, "CS0021", "%s has no indexer", type);
    else
        cs_error(b, query->staticness == STATIC_ONLY ? "CS0117" : "CS1061",
                 "the catalog has no member '%.*s' on %s", STR_ARG(query->member), type);
}

void cs_report_staticness(const struct cs_binding *b, member_id member)
{
    const char *name = cs_member_name(b->r, member);
    if (b->query->staticness == STATIC_ONLY)
        cs_error(b, "CS0120", "%s needs an instance", name);
    else
        cs_error(b, "CS0176", "%s is reached through its type, not through an instance", name);
}

bool cs_check_unambiguous(const struct cs_binding *b, struct cs_conversion conversion)
{
    if (conversion.kind == CS_AMBIGUOUS)
        cs_error(b, cs_is_null(b->r, conversion.from) ? "CS0037" : "CS0457",
                 "the conversion from %s to %s is ambiguous between %s and %s",
                 cs_type_name(b->r, conversion.from), cs_type_name(b->r, conversion.to),
                 cs_member_name(b->r, conversion.method.id),
                 cs_member_name(b->r, conversion.rival.id));
    return conversion.kind != CS_AMBIGUOUS;
}

bool cs_check_arguments(const struct cs_binding *b, const struct cs_candidate *candidate)
{
    for (size_t i = 0; i < b->arguments.count; i++) {
        type_id from = b->arguments.items[i].type, to = candidate->formals[i].type;
        if (!cs_check_unambiguous(b, cs_implicit(b->r, from, to)))
            return false;
    }
    return true;
}

bool cs_check_assignable(const struct cs_binding *b, type_id from, type_id to)
{
    struct resolver *r = b->r;
    if (cs_converts(r, from, to))
        return true;

    const char *source = cs_type_name(r, from), *target = cs_type_name(r, to);

    if (cs_is_null(r, from))
        cs_error(b, "CS0037", "%s is a value type, so it cannot be null", target);
    else if (cs_cast(r, from, to).kind == CS_NONE)
        cs_error(b, "CS0029", "%s does not convert to %s", source, target);
    else
        cs_error(b, "CS0266", "%s converts to %s only with a cast", source, target);
    return false;
}

static struct cs_violation bad_argument(const struct cs_binding *b,
                                        const struct cs_candidate *candidate)
{
    struct arena *arena = b->r->arena;
    size_t number = candidate->first_bad + 1;
    const struct argument *argument = &b->arguments.items[candidate->first_bad];
    const struct cs_formal *formal = &candidate->formals[candidate->first_bad];
    const char *source = cs_type_name(b->r, argument->type);
    const char *target = cs_type_name(b->r, formal->type);

    if (argument->passing == formal->passing && formal->passing != PASSING_VALUE)
        return (struct cs_violation){
            "CS1503", arena_printf(arena,
                                   "argument %zu is passed with '%s', so it must be exactly "
                                   "%s, not %s",
                                   number, passing_names[formal->passing], target, source)
        };
    if (formal->passing == PASSING_REF || formal->passing == PASSING_OUT)
        return (struct cs_violation){ "CS1620",
                                      arena_printf(arena, "argument %zu must be passed with '%s'",
                                                   number, passing_names[formal->passing]) };
    if (argument->passing != PASSING_VALUE)
        return (struct cs_violation){
            "CS1615", arena_printf(arena, "argument %zu must not be passed with '%s'", number,
                                   passing_names[argument->passing])
        };
    return (struct cs_violation){
        "CS1503", arena_printf(arena, "argument %zu: %s does not convert implicitly to %s", number,
                               source, target)
    };
}

static struct str reason(const struct cs_binding *b, const struct cs_candidate *candidate)
{
    static const char *const fixed[CS_HIDDEN + 1] = {
        [CS_APPLICABLE] = "it fits, but no better than another",
        [CS_WORSE] = "it fits, but another fits better",
        [CS_NOT_INFERRED] = "the arguments do not decide its type arguments",
        [CS_TOO_FEW_ARGUMENTS] = "it takes more arguments",
        [CS_TOO_MANY_ARGUMENTS] = "it takes fewer arguments",
        [CS_UNDESCRIBED] = "it is not exposed, and the catalog does not give its parameters",
        [CS_WRONG_ARITY] = "it takes another number of type arguments",
        [CS_HIDDEN] = "it fits, but so does a member of a more derived type",
    };
    if (fixed[candidate->verdict])
        return str_from(fixed[candidate->verdict]);
    if (candidate->verdict == CS_WRONG_STATICNESS)
        return b->query->staticness == STATIC_ONLY ? STR("it needs an instance")
                                                   : STR("it is static");
    if (candidate->verdict == CS_BAD_ARGUMENT)
        return bad_argument(b, candidate).message;
    return candidate->violation.message;
}

void cs_list_candidate(const struct cs_binding *b, const struct cs_candidate *candidate)
{
    member_id member = candidate->member.id;
    if (member == NO_ID || (candidate->is_lifted && candidate->verdict == CS_BAD_ARGUMENT))
        return;
    struct str why = reason(b, candidate);
    answer_reject(b->r, b->answer, member, cs_member_extern(b->r, member, b->query->type), "%.*s",
                  STR_ARG(why));
}

static bool is_closer(const struct cs_binding *b, const struct cs_candidate *x,
                      const struct cs_candidate *y)
{
    if (x->verdict != y->verdict)
        return x->verdict < y->verdict;
    if (x->bad_count != y->bad_count)
        return x->bad_count < y->bad_count;
    return cs_member_extern(b->r, y->member.id, b->query->type) == NO_ID &&
           cs_member_extern(b->r, x->member.id, b->query->type) != NO_ID;
}

/* The candidate that came closest, other than `except`. */
static const struct cs_candidate *closest(const struct cs_binding *b, cs_candidate_vec candidates,
                                          const struct cs_candidate *except)
{
    const struct cs_candidate *best = NULL;
    for (size_t i = 0; i < candidates.count; i++) {
        const struct cs_candidate *candidate = &candidates.items[i];
        if (candidate != except && (!best || is_closer(b, candidate, best)))
            best = candidate;
    }
    return best ? best : except;
}

static void report_count(const struct cs_binding *b, cs_candidate_vec candidates,
                         const struct cs_candidate *best, size_t count)
{
    const struct image_member *member = &b->r->image->members[best->member.id];
    if (cs_count(candidates, CS_TOO_FEW_ARGUMENTS) == 1) {
        string_id name = b->r->image->parameters[member->parameters.first + count].name;
        cs_error(b, "CS7036",
                 "no argument is given for '%s' of %s; a catalog has no default values",
                 image_str(b->r->image, name).ptr, cs_member_name(b->r, best->member.id));
    } else if (member->kind == MEMBER_CONSTRUCTOR) {
        cs_error(b, "CS1729", "no constructor of %s takes %zu argument%s",
                 cs_type_name(b->r, b->query->type), count, plural_s(count));
    } else {
        cs_error(b, "CS1501", "no overload of %s.%.*s takes %zu argument%s",
                 cs_type_name(b->r, b->query->type), STR_ARG(b->query->member), count,
                 plural_s(count));
    }
}

static void report_closest(const struct cs_binding *b, cs_candidate_vec candidates)
{
    const struct cs_candidate *best = closest(b, candidates, NULL);
    const char *name = cs_member_name(b->r, best->member.id);
    size_t arity = b->r->image->members[best->member.id].generic_parameters.count;
    struct cs_violation violation = best->violation;

    switch (best->verdict) {
    case CS_APPLICABLE:
    case CS_WORSE:
    case CS_HIDDEN:
        cs_error(b, "CS0121", "the call is ambiguous between %s and %s", name,
                 cs_member_name(b->r, closest(b, candidates, best)->member.id));
        break;
    case CS_WRONG_STATICNESS:
        cs_report_staticness(b, best->member.id);
        break;
    case CS_BAD_ARGUMENT:
        violation = bad_argument(b, best);
        /* fall through */
    case CS_VIOLATES_CONSTRAINT:
    case CS_BAD_PARAMETER_TYPE:
        cs_error(b, violation.code, "%.*s, in %s", STR_ARG(violation.message), name);
        break;
    case CS_NOT_INFERRED:
        cs_error(b, "CS0411", "the type arguments of %s cannot be inferred; write them out", name);
        break;
    case CS_TOO_FEW_ARGUMENTS:
    case CS_TOO_MANY_ARGUMENTS:
        report_count(b, candidates, best, b->arguments.count - (b->query->kind == QUERY_SET));
        break;
    case CS_UNDESCRIBED:
        cs_report_unexposed(b, str_from(name), (struct str){ 0 });
        break;
    case CS_WRONG_ARITY:
        cs_error(b, arity ? "CS0305" : "CS0308", "%s takes %zu type argument%s, not %zu", name,
                 arity, plural_s(arity), b->query->type_arguments.count);
        break;
    }
}

void cs_report_candidates(const struct cs_binding *b, cs_candidate_vec candidates)
{
    if (!candidates.count)
        cs_report_missing_member(b);
    else if (!has_unknown_argument(b))
        report_closest(b, candidates);

    for (size_t i = 0; i < candidates.count; i++)
        cs_list_candidate(b, &candidates.items[i]);
}
