/* bind.c: sends a use to the part that binds it, and decides how much its failure proves. */
#include "catalog/events.h"
#include "resolve/csharp/uses.h"

static struct cs_bound start(struct resolver *r, struct argument_list arguments)
{
    return (struct cs_bound){
        .type = type_special(r, KIND_ERROR),
        .member = NO_ID,
        .arguments = arguments,
        .choice.member.id = NO_ID,
    };
}

struct argument_list cs_with_receiver(struct resolver *r, const struct query *query)
{
    struct argument_list rest = query->arguments;
    struct argument *all = arena_alloc(r->arena, (rest.count + 1) * sizeof *all);
    all[0] = (struct argument){ query->type, .value = query->value };
    for (size_t i = 0; i < rest.count; i++)
        all[i + 1] = rest.items[i];
    return (struct argument_list){ all, rest.count + 1 };
}

/* --- What is known --- */

static bool is_in_doubt(const struct resolver *r, const struct argument *argument)
{
    return argument->type >= r->image->count.types && argument->value.form != VALUE_DEFAULT &&
           argument->value.form != VALUE_UNTYPED && !cs_has_known_supertypes(r, argument->type);
}

static bool has_doubtful_input(const struct resolver *r, const struct query *query)
{
    for (size_t i = 0; i < query->arguments.count; i++)
        if (is_in_doubt(r, &query->arguments.items[i]))
            return true;
    for (size_t i = 0; i < query->type_arguments.count; i++)
        if (!cs_has_known_supertypes(r, query->type_arguments.items[i]))
            return true;
    return false;
}

/* Its operators and conversions are among the members that a catalog may leave out. */
static bool has_unlisted_operators(const struct resolver *r, type_id type)
{
    return type > TYPE_DECIMAL && type_definition(r, type) && !cs_is_interface(r, type) &&
           cs_enum_underlying(r, type) == NO_ID && !cs_is_fully_known(r, type);
}

static bool may_convert_unseen(const struct resolver *r, const struct cs_bound *bound)
{
    for (size_t i = 0; i < bound->arguments.count; i++)
        if (has_unlisted_operators(r, bound->arguments.items[i].type))
            return true;
    for (size_t i = 0; i < bound->candidates.count; i++) {
        const struct cs_candidate *candidate = &bound->candidates.items[i];
        if (candidate->verdict == CS_UNDESCRIBED ||
            (candidate->verdict == CS_BAD_ARGUMENT &&
             has_unlisted_operators(r, candidate->formals[candidate->first_bad].type)))
            return true;
    }
    return false;
}

/* A catalog has no default values. The built-in table has those of the exposed members, up to the
 * SDK that it was made from; under a newer one it does not call UdonSharpBehaviour complete. */
bool cs_lacks_defaults(const struct resolver *r, member_id member)
{
    enum knowledge knowledge = r->image->knowledge;
    if (member_is_declared(r, member) || knowledge != KNOWLEDGE_BUILT_IN)
        return !member_is_declared(r, member) && knowledge == KNOWLEDGE_CATALOG;
    type_id behaviour = type_by_runtime_name(r, STR(UDON_SHARP_BEHAVIOUR));
    return str_starts_with(type_get(r, member_get(r, member)->owner).name, STR("VRC.")) &&
           (behaviour == NO_ID || !cs_has_flag(r, behaviour, DEFINITION_IS_COMPLETE));
}

static enum cs_outcome outcome_of_omission(const struct resolver *r, const struct cs_bound *bound)
{
    enum cs_outcome outcome = CS_FAILED;
    for (size_t i = 0; i < bound->candidates.count; i++) {
        const struct cs_candidate *candidate = &bound->candidates.items[i];
        member_id id = candidate->member.id;
        if (candidate->verdict != CS_TOO_FEW_ARGUMENTS || member_is_declared(r, id) ||
            r->image->knowledge == KNOWLEDGE_ASSEMBLIES)
            continue;
        bool is_exposed = member_get(r, id)->flags & MEMBER_IS_EXPOSED;
        if (is_exposed && cs_lacks_defaults(r, id))
            return CS_UNKNOWN;
        if (!is_exposed)
            outcome = CS_UNLISTED;
    }
    return outcome;
}

static bool may_be_unlisted_extension(const struct resolver *r, const struct query *query)
{
    return query->kind == QUERY_METHOD && query->staticness == INSTANCE_ONLY && query->imports &&
           r->image->knowledge != KNOWLEDGE_ASSEMBLIES;
}

/* Only an override or a new overload could be missing, and source has no secrets. */
static bool are_all_declared(const struct resolver *r, cs_candidate_vec candidates)
{
    for (size_t i = 0; i < candidates.count; i++)
        if (!member_is_declared(r, candidates.items[i].member.id))
            return false;
    return true;
}

/* A parameter in error takes any argument, so it ties with the overload that is meant. */
static bool has_doubtful_rival(const struct resolver *r, const struct cs_bound *bound)
{
    for (size_t i = 0; i < bound->candidates.count; i++) {
        const struct cs_candidate *rival = &bound->candidates.items[i];
        for (size_t j = 0; rival->verdict == CS_APPLICABLE && j < bound->arguments.count; j++)
            if (cs_fits_anything(r, rival->formals[j].type))
                return true;
    }
    return false;
}

static enum cs_outcome outcome_of_failure(const struct resolver *r, const struct query *query,
                                          const struct cs_bound *bound)
{
    if (has_doubtful_input(r, query) || has_doubtful_rival(r, bound) ||
        !cs_has_known_supertypes(r, query->type))
        return CS_UNKNOWN;

    switch (bound->failure) {
    case CS_NO_MEMBER:
        return cs_is_fully_known(r, query->type) && !may_be_unlisted_extension(r, query)
                   ? CS_FAILED
                   : CS_UNLISTED;
    case CS_NO_OVERLOAD: {
        enum cs_outcome outcome = outcome_of_omission(r, bound);
        bool sees_all = are_all_declared(r, bound->candidates) || cs_is_fully_known(r, query->type);
        return outcome == CS_FAILED && (!sees_all || may_convert_unseen(r, bound)) ? CS_UNLISTED
                                                                                   : outcome;
    }
    case CS_NO_OPERATOR:
    case CS_NO_CONVERSION:
        return may_convert_unseen(r, bound) || has_unlisted_operators(r, query->type) ? CS_UNLISTED
                                                                                      : CS_FAILED;
    case CS_UNDESCRIBED_MEMBER:
        return CS_UNLISTED;
    case CS_IS_NOT_METHOD:
    case CS_NO_ACCESSOR: {
        if (bound->member == NO_ID)
            return CS_FAILED;
        const struct image_member *member = member_get(r, bound->member);
        bool is_delegate = bound->failure == CS_IS_NOT_METHOD && cs_is_delegate(r, member->result);
        return is_delegate || member->kind == MEMBER_EVENT || (member->flags & MEMBER_IS_DECODED)
                   ? CS_UNLISTED
                   : CS_FAILED;
    }
    default:
        return CS_FAILED;
    }
}

/* An argument in error fits every overload, so which one wins means nothing. */
static void doubt_choice(struct resolver *r, struct cs_bound *bound)
{
    bound->outcome = CS_UNKNOWN;
    for (size_t i = 0; i < bound->candidates.count; i++) {
        member_id rival = bound->candidates.items[i].member.id;
        if (rival == NO_ID || member_get(r, rival)->result != bound->type)
            bound->type = type_special(r, KIND_ERROR);
    }
}

static void check_conversions(struct resolver *r, struct cs_bound *bound)
{
    const struct cs_formal *formals = bound->choice.formals;
    for (size_t i = 0; formals && i < bound->arguments.count; i++) {
        if (formals[i].conversion != CS_AMBIGUOUS)
            continue;
        bound->conversion = cs_implicit_value(r, &bound->arguments.items[i], formals[i].type);
        bound->failure = CS_AMBIGUOUS_CONVERSION;
        return;
    }
}

/* --- Conversions --- */

static void set_conversion(struct cs_bound *bound, struct cs_conversion conversion)
{
    bound->form = CS_FORM_CONVERSION;
    bound->conversion = conversion;
    if (conversion.kind == CS_NONE || conversion.kind == CS_AMBIGUOUS)
        bound->failure = conversion.kind == CS_NONE ? CS_NO_CONVERSION : CS_AMBIGUOUS_CONVERSION;
    else if (conversion.kind == CS_USER)
        bound->member = conversion.method.id;
    bound->type = conversion.to;
}

static void bind_cast(struct resolver *r, const struct query *query, struct cs_bound *bound)
{
    type_id to = query->arguments.items[0].type;
    bound->arguments = (struct argument_list){ cs_with_receiver(r, query).items, 1 };
    struct cs_conversion conversion = cs_implicit_value(r, bound->arguments.items, to);
    bound->needs_cast = conversion.kind == CS_NONE;
    set_conversion(bound,
                   bound->needs_cast ? cs_cast_value(r, bound->arguments.items, to) : conversion);
    if (bound->failure == CS_NO_CONVERSION && has_unlisted_operators(r, to))
        bound->outcome = CS_UNLISTED;
}

struct cs_bound cs_bind_assignment(struct resolver *r, const struct argument *value, type_id to)
{
    struct cs_bound bound =
        start(r, (struct argument_list){ arena_copy(r->arena, value, sizeof *value), 1 });
    set_conversion(&bound, cs_implicit_value(r, value, to));
    if (!bound.failure)
        return bound;

    bound.needs_cast = cs_cast_value(r, value, to).kind != CS_NONE;
    if (is_in_doubt(r, value) || !cs_has_known_supertypes(r, to))
        bound.outcome = CS_UNKNOWN;
    else if (!bound.needs_cast && (may_convert_unseen(r, &bound) || has_unlisted_operators(r, to)))
        bound.outcome = CS_UNLISTED;
    else
        bound.outcome = CS_FAILED;
    return bound;
}

static bool takes_all(struct resolver *r, type_id type, struct argument_list values)
{
    for (size_t i = 0; i < values.count; i++)
        if (cs_implicit_value(r, &values.items[i], type).kind == CS_NONE)
            return false;
    return true;
}

type_id cs_common_type(struct resolver *r, struct argument_list values)
{
    type_vec tried = { 0 }, viable = { 0 };
    for (size_t i = 0; i < values.count; i++) {
        const struct argument *value = &values.items[i];
        if (is_in_doubt(r, value))
            return type_special(r, KIND_ERROR);
        if (cs_is_null(r, value->type) || value->value.form == VALUE_DEFAULT ||
            type_is_among(tried, value->type))
            continue;
        vec_push(r->arena, &tried, value->type);
        if (takes_all(r, value->type, values))
            vec_push(r->arena, &viable, value->type);
    }
    return cs_widest(r, viable);
}

/* --- The entry --- */

static void dispatch(struct resolver *r, const struct query *query, struct cs_bound *bound)
{
    if (query->kind == QUERY_OPERATOR)
        cs_bind_operator(r, query, bound);
    else if (query->kind == QUERY_CONVERT)
        bind_cast(r, query, bound);
    else if (cs_is_null(r, query->type) || query->type == TYPE_VOID)
        cs_fail(bound, CS_NO_MEMBERS, NO_ID);
    else if (query->kind == QUERY_METHOD)
        cs_bind_call(r, query, bound);
    else if (query->kind != QUERY_NEW)
        cs_bind_accessor(r, query, bound);
    else if (cs_array_element(r, query->type) != NO_ID)
        cs_bind_array(r, query, bound);
    else
        cs_bind_construction(r, query, bound);
}

struct cs_bound cs_bind(struct resolver *r, const struct query *query)
{
    struct cs_bound bound = start(r, query->arguments);
    if (cs_fits_anything(r, query->type) && query->kind != QUERY_CONVERT) {
        bound.outcome = CS_UNKNOWN;
        return bound;
    }

    dispatch(r, query, &bound);
    if (!bound.failure)
        check_conversions(r, &bound);
    if (bound.failure) {
        enum cs_outcome outcome = outcome_of_failure(r, query, &bound);
        bound.outcome = MAX(bound.outcome, outcome);
    } else if (bound.candidates.count > 1 && has_doubtful_input(r, query)) {
        doubt_choice(r, &bound);
    }
    if (query->kind == QUERY_NEW)
        bound.type = query->type;
    return bound;
}

bool cs_has_member(struct resolver *r, type_id type, struct str name)
{
    return cs_lookup(r, type, name).count || enum_constant(r, type, name) != NO_ID;
}
