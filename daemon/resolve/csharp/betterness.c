/* betterness.c: ranking applicable candidates. A better one is no worse on any argument and better
 * on some; tie-breaks apply only between equal lists of parameter types. */
#include "resolve/csharp/overloads.h"

/* Which of two things is preferred. Or-ing the outcomes of several comparisons sums them up. */
enum preference { NEITHER = 0, FIRST = 1, SECOND = 2, CONFLICT = FIRST | SECOND };

static enum preference prefer(bool first, bool second)
{
    return first == second ? NEITHER : first ? FIRST : SECOND;
}

static enum preference unless_conflict(enum preference preference)
{
    return preference == CONFLICT ? NEITHER : preference;
}

static enum preference better_target(struct resolver *r, type_id argument, type_id a, type_id b)
{
    if (a == b)
        return NEITHER;
    if (argument == a || argument == b)
        return prefer(argument == a, argument == b);

    bool a_is_narrower = cs_converts(r, a, b), b_is_narrower = cs_converts(r, b, a);
    if (a_is_narrower || b_is_narrower)
        return prefer(a_is_narrower, b_is_narrower);

    a = cs_without_nullable(r, a);
    b = cs_without_nullable(r, b);
    return prefer(type_is_signed(a) && type_is_unsigned(b),
                  type_is_signed(b) && type_is_unsigned(a));
}

/* A type is more specific than a type parameter: List<int> than List<T>. */
static enum preference more_specific(const struct resolver *r, type_id a, type_id b)
{
    struct type x = type_get(r, a), y = type_get(r, b);
    bool x_is_parameter = x.kind == KIND_METHOD_PARAMETER || x.kind == KIND_TYPE_PARAMETER;
    bool y_is_parameter = y.kind == KIND_METHOD_PARAMETER || y.kind == KIND_TYPE_PARAMETER;
    if (x_is_parameter || y_is_parameter)
        return prefer(y_is_parameter, x_is_parameter);
    if (x.kind == KIND_ARRAY && y.kind == KIND_ARRAY)
        return more_specific(r, x.element, y.element);

    enum preference sum = NEITHER;
    for (size_t i = 0; i < MIN(x.arguments.count, y.arguments.count); i++)
        sum |= more_specific(r, x.arguments.items[i], y.arguments.items[i]);
    return unless_conflict(sum);
}

static size_t declared_count(const struct resolver *r, const struct cs_candidate *candidate)
{
    return member_get(r, candidate->member.id)->parameters.count;
}

static type_id params_type(struct resolver *r, const struct cs_candidate *candidate)
{
    struct range parameters = member_get(r, candidate->member.id)->parameters;
    type_id declared = parameter_get(r, parameters.first + parameters.count - 1)->type;
    return cs_member_type(r, &candidate->member, declared, candidate->type_arguments);
}

static enum preference break_tie(const struct resolver *r, const struct cs_candidate *a,
                                 const struct cs_candidate *b, size_t argument_count)
{
    enum preference preference = prefer(!a->type_arguments.count, !b->type_arguments.count);
    if (!preference)
        preference = prefer(!a->is_expanded, !b->is_expanded);
    if (!preference && a->is_expanded)
        preference = prefer(declared_count(r, a) > declared_count(r, b),
                            declared_count(r, b) > declared_count(r, a));
    if (preference)
        return preference;

    for (size_t i = 0; i < argument_count; i++)
        preference |= more_specific(r, a->formals[i].declared, b->formals[i].declared);
    return unless_conflict(preference) ? preference : prefer(!a->is_lifted, !b->is_lifted);
}

/* This decides string.Concat(), where no argument tells string[] from object[]. */
static enum preference narrower_params(struct resolver *r, const struct cs_candidate *a,
                                       const struct cs_candidate *b)
{
    if (!a->is_expanded || !b->is_expanded || declared_count(r, a) != declared_count(r, b))
        return NEITHER;
    type_id x = params_type(r, a), y = params_type(r, b);
    return prefer(cs_converts(r, x, y), cs_converts(r, y, x));
}

/* Roslyn applies this even where the parameters' types differ. It makes "a,b".Split(',') take the
 * overload with an optional parameter, not the one with `params`. */
static enum preference fewer_defaults(const struct cs_candidate *a, const struct cs_candidate *b)
{
    enum preference preference = prefer(!a->is_expanded, !b->is_expanded);
    return preference ? preference : prefer(!a->omitted_count, !b->omitted_count);
}

static bool beats(struct resolver *r, const struct cs_candidate *a, const struct cs_candidate *b,
                  struct argument_list arguments)
{
    if (a->priority && b->priority && a->priority != b->priority)
        return a->priority < b->priority;

    enum preference by_type = NEITHER, by_passing = NEITHER;
    bool has_same_types = true;
    for (size_t i = 0; i < arguments.count; i++) {
        const struct cs_formal *x = &a->formals[i], *y = &b->formals[i];
        if (arguments.items[i].value.form != VALUE_UNTYPED)
            by_type |= better_target(r, arguments.items[i].type, x->type, y->type);
        by_passing |= prefer(x->passing == PASSING_VALUE, y->passing == PASSING_VALUE);
        has_same_types &= x->type == y->type;
    }

    enum preference preference = unless_conflict(by_type);
    if (!preference && a->omitted_count != b->omitted_count) {
        preference = fewer_defaults(a, b);
        has_same_types = false;
    }
    if (!preference && has_same_types)
        preference = break_tie(r, a, b, arguments.count);
    if (!preference)
        preference = unless_conflict(by_passing);
    if (!preference && has_same_types)
        preference = narrower_params(r, a, b);
    return preference == FIRST;
}

static bool competes(const struct cs_candidate *candidate)
{
    return candidate->verdict == CS_APPLICABLE || candidate->verdict == CS_WORSE;
}

static bool beats_all(struct resolver *r, const struct cs_candidate *leader,
                      cs_candidate_vec candidates, struct argument_list arguments)
{
    for (size_t i = 0; i < candidates.count; i++) {
        const struct cs_candidate *other = &candidates.items[i];
        if (other != leader && competes(other) && !beats(r, leader, other, arguments))
            return false;
    }
    return true;
}

static bool is_beaten(struct resolver *r, const struct cs_candidate *candidate,
                      cs_candidate_vec candidates, struct argument_list arguments)
{
    for (size_t i = 0; i < candidates.count; i++) {
        const struct cs_candidate *other = &candidates.items[i];
        if (other != candidate && competes(other) && beats(r, other, candidate, arguments))
            return true;
    }
    return false;
}

struct cs_candidate *cs_best(struct resolver *r, cs_candidate_vec candidates,
                             struct argument_list arguments)
{
    /* If one beats all the others, a single pass ends on it. */
    struct cs_candidate *leader = NULL;
    for (size_t i = 0; i < candidates.count; i++) {
        struct cs_candidate *candidate = &candidates.items[i];
        if (competes(candidate) && (!leader || beats(r, candidate, leader, arguments)))
            leader = candidate;
    }
    if (leader && !beats_all(r, leader, candidates, arguments))
        leader = NULL;

    for (size_t i = 0; i < candidates.count; i++) {
        struct cs_candidate *candidate = &candidates.items[i];
        if (competes(candidate) && candidate != leader &&
            (leader || is_beaten(r, candidate, candidates, arguments)))
            candidate->verdict = CS_WORSE;
    }
    return leader;
}
