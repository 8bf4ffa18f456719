/* failures.c: why each candidate lost, and the compiler's code for the failure as a whole. */
#include "resolve/sobakasu/contest.h"

static struct str kind_reason(const struct contest *c, const struct image_member *member)
{
    struct query either = *c->query;
    either.staticness = STATIC_EITHER;
    if (query_admits(&either, member))
        return member->flags & MEMBER_IS_STATIC ? STR("it is static") : STR("it needs an instance");
    if (member_is_getter(member))
        return STR("it is read, without parentheses");
    if (member_is_setter(member))
        return STR("it is assigned to");
    return member->kind == MEMBER_OPERATOR ? STR("it is an operator") : STR("it is called");
}

static struct str argument_reason(const struct contest *c, struct fit fit)
{
    const struct argument *argument = &c->arguments.items[fit.position];
    const char *noun = c->query->kind == QUERY_OPERATOR ? "operand" : "argument";
    if (argument->passing != PASSING_VALUE)
        return arena_printf(c->r->arena, "%s %zu is marked %s, which only the abi form takes", noun,
                            fit.position + 1, passing_names[argument->passing]);
    return arena_printf(c->r->arena, "%s %zu is %s, which does not convert to %s", noun,
                        fit.position + 1, type_text(c->r, argument->type, STYLE_SHORT).ptr,
                        type_text(c->r, fit.needed, STYLE_SHORT).ptr);
}

static struct str loss_reason(const struct contest *c, member_id id, struct fit fit, int best_cost)
{
    struct arena *arena = c->r->arena;
    const struct image_member *member = &c->r->image->members[id];
    size_t arity = member->generic_parameters.count;
    switch (fit.verdict) {
    case WRONG_KIND:
        return kind_reason(c, member);
    case WRONG_ABI:
        return arity ? STR("the abi form takes no generic method") : STR("its parameters differ");
    case WRONG_ARITY:
        return arena_printf(arena, "it takes %zu type argument%s, not %zu", arity, plural_s(arity),
                            c->query->type_arguments.count);
    case WRONG_TYPE_ARGUMENT:
        return sobakasu_constraint_failure(c->r, id, c->query->type_arguments);
    case WRONG_RECEIVER:
        return STR("Sobakasu cannot call a member of a generic type");
    case WRONG_COUNT:
        return arena_printf(arena, "it takes %zu %s%s, not %zu", fit.position,
                            c->query->kind == QUERY_OPERATOR ? "operand" : "argument",
                            plural_s(fit.position), c->arguments.count);
    case WRONG_ARGUMENT:
        return argument_reason(c, fit);
    default:
        if (fit.cost == best_cost)
            return arena_printf(arena, "it ties, at a conversion cost of %d", fit.cost);
        return arena_printf(arena, "its conversions cost %d, against %d", fit.cost, best_cost);
    }
}

/* After a tie only the applicable members are of interest. */
void contest_list_losers(const struct contest *c, const struct standings *standings)
{
    for (size_t i = 0; i < c->group.candidates.count; i++) {
        member_id id = c->group.candidates.items[i];
        struct fit fit = contest_judge(c, id);
        bool is_relevant = standings->winners ? fit.verdict == FITS
                                              : fit.verdict != WRONG_KIND || !standings->admitted;
        if (is_relevant)
            answer_reject(c->r, c->answer, id, member_rehosted(c->r, id, c->query->type), "%s",
                          loss_reason(c, id, fit, standings->best_cost).ptr);
    }
    for (size_t i = 0; !standings->winners && i < c->group.rejected.count; i++) {
        member_id id = c->group.rejected.items[i];
        if (!standings->admitted || query_admits(c->query, &c->r->image->members[id]))
            answer_reject(c->r, c->answer, id, NO_ID, "%s",
                          member_extern_for(c->r, id, c->query->type) == NO_ID
                              ? "it is not exposed to Udon"
                              : "Udon has it on a derived type, where Sobakasu does not look");
    }
}

/* What the query looks for: "static getter 'position'", or just "member 'position'". */
static const char *sought(const struct contest *c)
{
    static const char *const staticness[] = { "", "static ", "instance " };
    const struct query *query = c->query;
    if (query->kind == QUERY_NEW)
        return "constructor";
    if (!c->group.candidates.count)
        return arena_printf(c->r->arena, "member '%.*s'", STR_ARG(query->member)).ptr;
    const char *noun = query->kind == QUERY_GET   ? "getter"
                       : query->kind == QUERY_SET ? "setter"
                                                  : "method";
    return arena_printf(c->r->arena, "%s%s '%.*s'", staticness[query->staticness], noun,
                        STR_ARG(query->member))
        .ptr;
}

/* Udon has some externs, such as Type.Name's, that the catalog records as no member's own. */
static bool udon_has_it(const struct contest *c)
{
    const struct query *query = c->query;
    member_vec all = members_named(c->r, query->type, contest_member_name(query));
    for (size_t i = 0; i < all.count; i++)
        if (query_admits(query, &c->r->image->members[all.items[i]]) &&
            member_extern_for(c->r, all.items[i], query->type) != NO_ID)
            return true;
    return false;
}

void contest_diagnose_miss(const struct contest *c, const struct standings *standings)
{
    const struct query *query = c->query;
    struct resolver *r = c->r;
    const char *type = type_text(r, query->type, STYLE_SHORT).ptr;
    size_t arity = query->type_arguments.count;
    if (query->abi)
        answer_diagnose(r, c->answer, SEVERITY_ERROR, "SBK2085", "no exposed overload matches %s",
                        query_text(r, query).ptr);
    else if (arity && standings->admitted && !standings->of_right_arity)
        answer_diagnose(r, c->answer, SEVERITY_ERROR, "SBK2127",
                        "%s has no %s with %zu type argument%s", type, sought(c), arity,
                        plural_s(arity));
    else if (standings->admitted)
        answer_diagnose(r, c->answer, SEVERITY_ERROR, "SBK2085", "no overload fits %s",
                        query_text(r, query).ptr);
    else if (udon_has_it(c))
        answer_diagnose(r, c->answer, SEVERITY_ERROR,
                        c->group.rejected.count ? "SBK2084" : "SBK2083",
                        "Udon has the %s of %s, but Sobakasu cannot reach it", sought(c), type);
    else if (c->group.rejected.count)
        answer_diagnose(r, c->answer, SEVERITY_ERROR, "SBK2084",
                        "the %s of %s exists in .NET but is not exposed to Udon", sought(c), type);
    else
        answer_diagnose(r, c->answer, SEVERITY_ERROR, "SBK2083", "%s has no %s", type, sought(c));
}
