/* overloads.c: ranks a group's members and selects the winner. */
#include "resolve/sobakasu/contest.h"

static size_t input_count(const struct image *image, const struct image_member *member)
{
    size_t count = 0;
    range_foreach(i, member->parameters)
        count += image->parameters[i].passing != PASSING_OUT;
    return count;
}

static struct fit fit_arguments(const struct contest *c, const struct image_member *member)
{
    const struct image *image = c->r->image;
    struct fit fit = { FITS, .position = input_count(image, member) };
    if (fit.position != c->arguments.count)
        return (struct fit){ WRONG_COUNT, .position = fit.position };

    size_t position = 0;
    range_foreach(i, member->parameters) {
        if (image->parameters[i].passing == PASSING_OUT)
            continue;
        const struct argument *argument = &c->arguments.items[position];
        type_id needed = type_substitute(c->r, image->parameters[i].type, (struct type_list){ 0 },
                                         c->query->type_arguments);
        int cost = sobakasu_conversion_cost(c->r, argument->type, needed);
        if (cost == COST_IMPOSSIBLE || argument->passing != PASSING_VALUE)
            return (struct fit){ WRONG_ARGUMENT, .position = position, .needed = needed };
        fit.cost += cost;
        position++;
    }
    return fit;
}

static struct fit fit_member(const struct contest *c, member_id id)
{
    const struct query *query = c->query;
    const struct image_member *member = &c->r->image->members[id];
    if (!query_admits(query, member))
        return (struct fit){ WRONG_KIND };
    if (query->abi && !sobakasu_abi_matches(c->r, id, query->abi))
        return (struct fit){ WRONG_ABI };
    if (member->generic_parameters.count != query->type_arguments.count)
        return (struct fit){ WRONG_ARITY };
    if (sobakasu_constraint_failure(c->r, id, query->type_arguments).len)
        return (struct fit){ WRONG_TYPE_ARGUMENT };
    /* A host's own type parameters are never substituted, so List<i32> is not List`1. */
    if (!(member->flags & MEMBER_IS_STATIC) && member->owner != query->type &&
        member->owner == type_definition_id(c->r, query->type))
        return (struct fit){ WRONG_RECEIVER };
    return fit_arguments(c, member);
}

/* The abi form does not rank: whatever fits, ties. */
struct fit contest_judge(const struct contest *c, member_id id)
{
    struct fit fit = fit_member(c, id);
    fit.cost = c->query->abi ? 0 : fit.cost;
    return fit;
}

static struct standings rank(const struct contest *c)
{
    struct standings standings = { .best = NO_ID };
    for (size_t i = 0; i < c->group.candidates.count; i++) {
        member_id id = c->group.candidates.items[i];
        struct fit fit = contest_judge(c, id);
        standings.admitted += fit.verdict != WRONG_KIND;
        standings.of_right_arity += fit.verdict == FITS || fit.verdict > WRONG_ARITY;
        /* Fatal in Sobakasu, even when another overload wins. */
        if (fit.verdict == WRONG_TYPE_ARGUMENT)
            sobakasu_check_type_arguments(c->r, id, c->query->type_arguments, c->answer);
        if (fit.verdict != FITS || (standings.winners && fit.cost > standings.best_cost))
            continue;
        standings.winners = fit.cost < standings.best_cost ? 1 : standings.winners + 1;
        standings.best = id;
        standings.best_cost = fit.cost;
    }
    return standings;
}

/* Widening picks the overload, but the slot still has the narrow type until an extern converts it.
 */
static void list_conversions(const struct contest *c, struct selection *selection)
{
    size_t position = 0;
    for (size_t i = 0; i < selection->plan.count; i++) {
        const struct operand *operand = &selection->plan.operands[i];
        if (operand->role != ROLE_ARGUMENT || operand->direction == DIRECTION_OUT)
            continue;
        type_id from = c->arguments.items[position++].type;
        int cost = sobakasu_conversion_cost(c->r, from, operand->type);
        if (cost > 0 && cost < COST_TO_OBJECT)
            vec_push(c->r->arena, &selection->conversions,
                     { i, CONVERSION_NUMERIC, from, operand->type,
                       numeric_conversion_extern(c->r, from, operand->type) });
    }
}

static void select_member(const struct contest *c, member_id id)
{
    const struct query *query = c->query;
    struct selection *selection =
        answer_select(c->r, c->answer, id, member_rehosted(c->r, id, query->type), query->type,
                      query->type_arguments);
    list_conversions(c, selection);

    /* The result is every output: none is (), one is itself, more are a tuple. */
    size_t count = selection->outputs.count;
    type_id *outputs = arena_array(c->r->arena, type_id, count);
    for (size_t i = 0; i < count; i++)
        outputs[i] = selection->outputs.items[i].type;
    selection->result =
        count == 1 ? outputs[0] : type_tuple(c->r, (struct type_list){ outputs, count });
}

/* Returns false if nothing applies, which each caller reports in its own way. */
static bool settle(const struct contest *c, const struct standings *standings)
{
    if (standings->winners == 1) {
        select_member(c, standings->best);
        return true;
    }
    contest_list_losers(c, standings);
    if (standings->winners)
        answer_diagnose(c->r, c->answer, SEVERITY_ERROR, "SBK2086",
                        "%s is ambiguous: %zu overloads fit equally well",
                        query_text(c->r, c->query).ptr, standings->winners);
    return standings->winners > 0;
}

static void resolve_member(struct contest *c)
{
    const struct query *query = c->query;
    if (answer_enum_constant(c->r, query, c->answer))
        return;
    c->group = member_group(c->r, query->type, contest_member_name(query));
    struct standings standings = rank(c);
    if (!settle(c, &standings))
        contest_diagnose_miss(c, &standings);
}

static void resolve_operator(struct contest *c)
{
    struct resolver *r = c->r;
    const struct query *query = c->query;
    struct str name = operator_name(query->member, 1 + query->arguments.count);
    if (!name.len) {
        answer_diagnose(r, c->answer, SEVERITY_ERROR, "SBK2087",
                        "%s is no operator that extern takes", query_text(r, query).ptr);
        return;
    }
    struct argument *operands = arena_array(r->arena, struct argument, 2);
    operands[0].type = query->type;
    if (query->arguments.count)
        operands[1] = query->arguments.items[0];
    c->arguments = (struct argument_list){ operands, 1 + query->arguments.count };

    c->group.candidates = sobakasu_operator_group(r, query->type, name);
    if (!c->group.candidates.count && str_is(query->member, "!")) {
        c->group.candidates =
            sobakasu_exact_operators(r, name, (struct type_list){ &query->type, 1 }, query->type);
    }
    struct standings standings = rank(c);
    if (!settle(c, &standings))
        answer_diagnose(r, c->answer, SEVERITY_ERROR,
                        query->arguments.count ? "SBK2027" : "SBK2026",
                        "no exposed operator fits %s", query_text(r, query).ptr);
}

static bool is_aggregate(const struct resolver *r, type_id type)
{
    return type_get(r, type).flags & TYPE_IS_AGGREGATE;
}

/* A constructor's arguments are not checked here: an aggregate there merely fits no overload. */
static type_id aggregate_at_boundary(const struct resolver *r, const struct query *query)
{
    if ((query->kind == QUERY_NEW || query->kind == QUERY_OPERATOR) && is_aggregate(r, query->type))
        return query->type;
    for (size_t i = 0; query->kind != QUERY_NEW && i < query->arguments.count; i++)
        if (is_aggregate(r, query->arguments.items[i].type))
            return query->arguments.items[i].type;
    return NO_ID;
}

void resolve_sobakasu(struct resolver *r, const struct query *query, struct resolution *answer)
{
    struct contest contest = { r, query, query->arguments, .answer = answer };
    type_id aggregate = aggregate_at_boundary(r, query);
    if (query->kind == QUERY_CONVERT)
        answer_diagnose(r, answer, SEVERITY_ERROR, "SBK2087", "Sobakasu has no casts");
    else if (aggregate != NO_ID)
        answer_diagnose(r, answer, SEVERITY_ERROR, "SBK2119",
                        "%s cannot be passed to an extern: Udon has no such type",
                        type_text(r, aggregate, STYLE_SHORT).ptr);
    else if (query->kind == QUERY_OPERATOR)
        resolve_operator(&contest);
    else
        resolve_member(&contest);
    sobakasu_finish_binding(r, query, answer);
}
