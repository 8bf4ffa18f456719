/* selection.c: from the member that C# picks to the externs that Udon runs. */
#include "catalog/supplement.h"
#include "resolve/csharp/planning.h"
#include "resolve/csharp/steps.h"
#include "resolve/udonsharp/verdict.h"

struct planner {
    struct resolver *r;
    struct selection *selection;
    struct str obstacle;
};

static void attach(struct planner *planner, const struct cs_route *route, size_t operand,
                   size_t element)
{
    if (!planner->obstacle.len)
        planner->obstacle = route->obstacle;
    for (size_t i = 0; i < route->steps.count; i++) {
        struct conversion step = route->steps.items[i];
        step.operand = operand;
        step.element = element;
        vec_push(planner->r->arena, &planner->selection->conversions, step);
    }
}

static extern_id array_extern(const struct resolver *r, type_id array,
                              enum array_operation operation)
{
    return r->image->members[type_array_intrinsic(r, array, operation)].signature;
}

static struct str plan_params(const struct cs_plan *p, const struct cs_candidate *candidate,
                              size_t first_operand)
{
    struct resolver *r = p->r;
    struct selection *selection = p->answer->selected;
    uint32_t position = member_get(r, candidate->member.id)->parameters.count - 1;
    type_id array = selection->plan.operands[first_operand + position].type;
    if (cs_array_carrier(r, array) != array)
        return arena_printf(r->arena, "a new %s", cs_type_name(r, array));

    struct params_array *params = arena_new(r->arena, struct params_array);
    *params = (struct params_array){
        .operand = first_operand + position,
        .type = array,
        .constructor = array_extern(r, array, ARRAY_CONSTRUCTOR),
        .setter = array_extern(r, array, ARRAY_SETTER),
    };
    for (size_t i = 0; i < p->arguments.count; i++)
        params->length += candidate->formals[i].parameter == position;
    selection->params = params;
    return STR("");
}

struct str cs_plan_omitted(const struct cs_plan *p, const struct cs_candidate *candidate,
                           size_t first_operand)
{
    struct resolver *r = p->r;
    struct range parameters = cs_call_parameters(member_get(r, candidate->member.id));
    uint32_t count = candidate->omitted_count ? parameters.count - candidate->is_expanded : 0;
    for (uint32_t i = 0; i < count; i++) {
        if (cs_has_argument_for(candidate, p->arguments.count, i))
            continue;
        struct stated_value value = supplement_default(r->image, parameters.first + i);
        vec_push(r->arena, &p->answer->selected->defaults,
                 { first_operand + i, value.has_text, value.text });
    }
    return candidate->is_expanded ? plan_params(p, candidate, first_operand) : STR("");
}

/* An argument first becomes what C# asks for, then what the extern takes: for `<` on enums, an
 * enum and then an int. */
static void plan_arguments(struct planner *planner, const struct cs_candidate *candidate,
                           struct argument_list arguments, size_t first_operand)
{
    struct resolver *r = planner->r;
    size_t fixed = SIZE_MAX, element_count = 0;
    if (candidate->is_expanded)
        fixed = member_get(r, candidate->member.id)->parameters.count - 1;

    for (size_t i = 0; i < arguments.count; i++) {
        const struct cs_formal *formal = &candidate->formals[i];
        size_t operand = first_operand + formal->parameter;
        bool is_element = formal->parameter == fixed;
        struct cs_route route = { 0 };
        cs_route_add(r, &route, cs_implicit_value(r, &arguments.items[i], formal->type));
        if (!is_element && formal->conversion != CS_CONSTANT)
            cs_route_add_built_in(r, &route, formal->type,
                                  planner->selection->plan.operands[operand].type);
        attach(planner, &route, operand, is_element ? element_count++ : 0);
    }
}

static void set_result(struct selection *selection, type_id type)
{
    selection->result = type;
    if (selection->outputs.count)
        selection->outputs.items[0].type = type;
}

static struct str finish(const struct cs_plan *p, const struct planner *planner)
{
    if (planner->obstacle.len)
        p->answer->selected = NULL;
    return planner->obstacle;
}

struct str cs_select(const struct cs_plan *p, const struct cs_candidate *candidate,
                     extern_id signature, type_id result)
{
    struct resolver *r = p->r;
    member_id member = candidate->member.id;
    bool is_static = r->image->members[member].flags & MEMBER_IS_STATIC;
    type_id receiver = p->query->type, host = r->image->externs[signature].host;
    if (is_static || host == NO_ID || cs_standard_implicit(r, receiver, host) == CS_NONE)
        host = receiver;

    struct selection *selection =
        answer_select(r, p->answer, member, signature, host, candidate->type_arguments);
    struct planner planner = { r, selection, cs_plan_omitted(p, candidate, !is_static) };
    if (!is_static) {
        struct cs_route route = { 0 };
        cs_route_add_built_in(r, &route, receiver, host);
        attach(&planner, &route, 0, 0);
    }
    plan_arguments(&planner, candidate, p->arguments, !is_static);

    if (result != NO_ID && result != selection->result) {
        struct cs_route route = { 0 };
        cs_route_add_built_in(r, &route, selection->result, result);
        attach(&planner, &route, selection->plan.count - 1, 0);
        set_result(selection, result);
        if (!planner.obstacle.len)
            cs_route_warn(r, &route, p->answer);
    }
    return finish(p, &planner);
}

static struct str try_member(const struct cs_plan *p, const struct cs_candidate *candidate)
{
    struct resolver *r = p->r;
    member_id member = candidate->member.id;
    extern_id signature = cs_member_extern(r, member, p->query->type);
    if (signature == NO_ID)
        return member_text(r, member, STYLE_CSHARP);
    if (candidate->is_lifted)
        return arena_printf(r->arena, "the nullable form of %s", cs_member_name(r, member));
    struct str obstacle = cs_select(p, candidate, signature, NO_ID);
    if (!obstacle.len)
        return obstacle;
    return arena_printf(r->arena, "%s with %s", cs_member_name(r, member), obstacle.ptr);
}

static bool is_possible(const struct cs_plan *p, const struct cs_candidate *candidate)
{
    struct resolution scratch = { 0 };
    struct cs_plan trial = *p;
    trial.answer = &scratch;
    return !try_member(&trial, candidate).len;
}

/* What C# would pick if it saw only what Udon has; or NULL. */
static const struct cs_candidate *best_exposed(const struct cs_plan *p, cs_candidate_vec candidates)
{
    cs_candidate_vec exposed = { 0 };
    for (size_t i = 0; i < candidates.count; i++) {
        struct cs_candidate candidate = candidates.items[i];
        if ((candidate.verdict == CS_WORSE || candidate.verdict == CS_HIDDEN) &&
            is_possible(p, &candidate)) {
            candidate.verdict = CS_APPLICABLE;
            vec_push(p->r->arena, &exposed, candidate);
        }
    }
    if (p->query->kind == QUERY_METHOD)
        cs_narrow(p->r, exposed, p->bound.is_extension ? STATIC_EITHER : p->query->staticness);
    cs_best(p->r, exposed, p->arguments);
    return cs_first(exposed, CS_APPLICABLE);
}

static void warn_of_broken_get_component(const struct cs_plan *p)
{
    struct type_list wanted = p->bound.choice.type_arguments;
    if (wanted.count && udonsharp_is_get_component(p->r, p->bound.member) &&
        udonsharp_avoids_get_component(p->r, wanted.items[0]))
        cs_warning(p, "broken-extern",
                   "this extern does not find a %s, so UdonSharp avoids it; use the overload that "
                   "takes a Type, and cast",
                   cs_type_name(p->r, wanted.items[0]));
}

void cs_select_member(const struct cs_plan *p)
{
    const struct cs_candidate *choice = &p->bound.choice;
    bool is_accessor = p->query->kind == QUERY_GET || p->query->kind == QUERY_SET;
    cs_candidate_vec candidates = is_accessor ? (cs_candidate_vec){ 0 } : p->bound.candidates;
    if (choice->is_expanded && p->query->kind == QUERY_SET) {
        cs_report_unexposed(p, STR("a setter with a params index"), STR("pass the array itself"));
        return;
    }
    struct str obstacle = try_member(p, choice);
    if (!obstacle.len) {
        warn_of_broken_get_component(p);
        return;
    }

    struct resolver *r = p->r;
    member_id chosen = choice->member.id, offered = NO_ID;
    answer_reject(r, p->answer, chosen, cs_member_extern(r, chosen, p->query->type),
                  "C# picks it, but Udon cannot call it");

    struct str advice = STR("");
    const struct cs_candidate *offer = best_exposed(p, candidates);
    if (offer) {
        offered = offer->member.id;
        extern_id signature = cs_member_extern(r, offered, p->query->type);
        answer_reject(r, p->answer, offered, signature,
                      "it is exposed and fits; C# prefers another");
        advice = arena_printf(r->arena, "%s is exposed and fits: %s", cs_member_name(r, offered),
                              image_str(r->image, signature).ptr);
    }
    cs_report_unexposed(p, obstacle, advice);

    for (size_t i = 0; i < candidates.count; i++)
        if (candidates.items[i].member.id != chosen && candidates.items[i].member.id != offered)
            cs_list_candidate(p, &candidates.items[i]);
}

/* The step that stands for the whole: the user's operator, or else the last call. */
static size_t principal_step(const struct cs_route *route)
{
    size_t principal = route->steps.count;
    for (size_t i = 0; i < route->steps.count; i++) {
        if (route->steps.items[i].kind == CONVERSION_USER)
            return i;
        if (route->steps.items[i].via != NO_ID)
            principal = i;
    }
    return principal;
}

struct str cs_select_conversion(const struct cs_plan *p, struct cs_conversion conversion)
{
    struct resolver *r = p->r;
    struct cs_route route = { 0 };
    cs_route_add(r, &route, conversion);
    if (route.obstacle.len)
        return route.obstacle;

    struct selection *selection;
    size_t principal = principal_step(&route);
    if (principal == route.steps.count) {
        selection = answer_select_value(r, p->answer, conversion.to);
    } else {
        extern_id signature = route.steps.items[principal].via;
        const struct image_extern *call = &r->image->externs[signature];
        selection = answer_select(r, p->answer, call->member, signature, call->host,
                                  (struct type_list){ 0 });
        set_result(selection, conversion.to);
    }

    for (size_t i = 0; i < route.steps.count; i++) {
        struct conversion step = route.steps.items[i];
        step.operand = i > principal ? selection->plan.count - 1 : 0;
        if (i != principal)
            vec_push(r->arena, &selection->conversions, step);
    }
    cs_route_warn(r, &route, p->answer);
    return route.obstacle;
}
