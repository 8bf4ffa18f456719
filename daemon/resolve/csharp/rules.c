/* rules.c: the entry to the `csharp` rule set, which binds a query and then plans its extern. */
#include "catalog/supplement.h"
#include "resolve/csharp/planning.h"

void cs_report_unexposed(const struct cs_plan *p, struct str what, struct str advice)
{
    cs_error(p, "not-exposed", "C# would use %.*s, which is not exposed to Udon%s%.*s",
             STR_ARG(what), advice.len ? "; " : "", STR_ARG(advice));
}

void cs_list_candidate(const struct cs_plan *p, const struct cs_candidate *candidate)
{
    member_id member = candidate->member.id;
    if (member == NO_ID || (candidate->is_lifted && candidate->verdict == CS_BAD_ARGUMENT))
        return;
    struct str why = cs_candidate_reason(p->r, p->query, &p->bound, candidate);
    answer_reject(p->r, p->answer, member, cs_member_extern(p->r, member, p->query->type), "%.*s",
                  STR_ARG(why));
}

/* Then a failure would only echo what has been reported. */
static bool has_argument_in_error(const struct resolver *r, struct argument_list arguments)
{
    for (size_t i = 0; i < arguments.count; i++)
        if (arguments.items[i].value.form == VALUE_COMPUTED &&
            type_get(r, arguments.items[i].type).kind == KIND_ERROR)
            return true;
    return false;
}

static void report_explanation(const struct cs_plan *p, struct cs_explanation explanation)
{
    cs_error(p, explanation.code, "%.*s", STR_ARG(explanation.message));
    p->answer->suggestions = explanation.suggestions;
}

/* Which overload a variable of unknown type would pick does not matter if Udon has none. */
static bool is_hopeless(const struct cs_plan *p)
{
    const struct cs_bound *bound = &p->bound;
    bool is_open = false;
    for (size_t i = 0; i < bound->arguments.count; i++)
        is_open |= bound->arguments.items[i].value.form == VALUE_UNTYPED;
    for (size_t i = 0; is_open && i < bound->candidates.count; i++)
        is_open =
            cs_member_extern(p->r, bound->candidates.items[i].member.id, p->query->type) == NO_ID;
    return is_open;
}

static void report_failure(const struct cs_plan *p)
{
    const struct cs_bound *bound = &p->bound;
    if (bound->failure == CS_NO_OVERLOAD && is_hopeless(p))
        cs_report_unexposed(p, str_from(cs_member_name(p->r, bound->candidates.items[0].member.id)),
                            STR(""));
    else if (bound->failure != CS_NO_OVERLOAD || !has_argument_in_error(p->r, bound->arguments))
        report_explanation(p, cs_explain(p->r, p->query, bound));
    if (bound->failure == CS_AMBIGUOUS_CONVERSION || bound->failure == CS_NO_ACCESSOR)
        return;
    for (size_t i = 0; i < bound->candidates.count; i++)
        cs_list_candidate(p, &bound->candidates.items[i]);
}

static bool is_well_formed(const struct cs_plan *p)
{
    const struct query *query = p->query;
    if (query->kind == QUERY_SET && !query->arguments.count)
        cs_error(p, "bad-query", "a setter takes its value as the last argument");
    else if (query->kind == QUERY_CONVERT && query->arguments.count != 1)
        cs_error(p, "bad-query", "a conversion takes one argument: the type to convert to");
    else
        return true;
    return false;
}

static bool check_assignment(struct cs_plan *p, const struct argument *value, type_id to)
{
    p->assignment = cs_bind_assignment(p->r, value, to);
    if (p->assignment.failure)
        report_explanation(p, cs_explain_assignment(p->r, &p->assignment));
    return !p->assignment.failure;
}

/* The value takes no part in choosing among indexers; it is checked afterwards. */
static bool add_value(struct cs_plan *p, struct argument_list all)
{
    struct cs_bound *bound = &p->bound;
    size_t last = all.count - 1;
    p->arguments = all;
    if (!check_assignment(p, &all.items[last], bound->type))
        return false;

    struct cs_formal *formals = arena_array(p->r->arena, struct cs_formal, all.count);
    for (size_t i = 0; i < last; i++)
        formals[i] = bound->choice.formals[i];
    uint32_t position = bound->member == NO_ID
                            ? (uint32_t)last
                            : cs_call_parameters(member_get(p->r, bound->member)).count;
    formals[last] = (struct cs_formal){ bound->type, bound->type, .parameter = position };
    bound->choice.formals = formals;
    return true;
}

static void report_obsolete(const struct cs_plan *p, enum severity severity, const char *what,
                            struct str why)
{
    answer_diagnose(p->r, p->answer, severity, severity == SEVERITY_ERROR ? "CS0619" : "CS0618",
                    "%s is obsolete%s%.*s", what, why.len ? ": " : "", STR_ARG(why));
}

/* Returns whether the member that is named has the flag. */
static bool report_obsolete_member(const struct cs_plan *p, enum member_flag flag,
                                   enum severity severity)
{
    member_id member = cs_named_member(p->r, p->query, &p->bound);
    if (member == NO_ID || !(member_get(p->r, member)->flags & flag))
        return false;
    report_obsolete(p, severity, member_brief(p->r, member).ptr,
                    supplement_member_obsolete(p->r->image, member));
    return true;
}

static bool report_obsolete_type(const struct cs_plan *p)
{
    type_id type = cs_innermost_element(p->r, p->query->type);
    if (!cs_has_flag(p->r, type, DEFINITION_IS_OBSOLETE_ERROR))
        return false;
    report_obsolete(p, SEVERITY_ERROR, cs_type_name(p->r, type),
                    supplement_type_obsolete(p->r->image, type_definition_id(p->r, type)));
    return true;
}

void cs_warn_if_obsolete(const struct cs_plan *p)
{
    if (p->answer->selected)
        report_obsolete_member(p, MEMBER_IS_OBSOLETE, SEVERITY_WARNING);
}

bool cs_plan_bind(struct cs_plan *p, struct resolver *r, const struct query *query,
                  struct resolution *answer)
{
    static const struct imports everything = { .has_all = true };
    p->r = r;
    p->answer = answer;
    p->lean = *query;
    p->query = &p->lean;
    if (!query->imports)
        p->lean.imports = &everything;
    if (!is_well_formed(p))
        return false;

    p->lean.arguments.count -= query->kind == QUERY_SET;
    p->bound = cs_bind(r, p->query);
    p->arguments = p->bound.arguments;
    return true;
}

/* An int that fits needs no cast. */
static bool casts_constant_out_of_range(const struct cs_plan *p)
{
    return p->bound.needs_cast && p->query->type == TYPE_I32 &&
           p->query->value.form == VALUE_CONSTANT && type_is_integer(p->bound.type);
}

bool cs_plan_check(struct cs_plan *p)
{
    struct argument_list all = p->query->arguments;
    if (p->bound.failure) {
        report_failure(p);
        return false;
    }
    if (p->bound.outcome == CS_UNKNOWN && p->bound.member == NO_ID)
        return false;
    if (casts_constant_out_of_range(p)) {
        cs_error(p, "CS0221", "%lld does not fit in %s", (long long)p->query->value.integer,
                 cs_type_name(p->r, p->bound.type));
        return false;
    }
    if (report_obsolete_type(p) ||
        report_obsolete_member(p, MEMBER_IS_OBSOLETE_ERROR, SEVERITY_ERROR))
        return false;
    if (p->query->kind == QUERY_SET)
        return add_value(p, (struct argument_list){ all.items, all.count + 1 });

    const struct argument *stored =
        p->query->is_compound ? cs_compound_value(p->r, p->query, &p->bound) : NULL;
    return !stored || check_assignment(p, stored, p->query->type);
}

static void select_array(const struct cs_plan *p)
{
    static const enum array_operation operations[] = {
        [QUERY_NEW] = ARRAY_CONSTRUCTOR,
        [QUERY_GET] = ARRAY_GETTER,
        [QUERY_SET] = ARRAY_SETTER,
    };
    struct resolver *r = p->r;
    type_id array = p->query->type, carrier = cs_array_carrier(r, array);
    if (carrier == NO_ID) {
        cs_report_unexposed(p, arena_printf(r->arena, "the array type %s", cs_type_name(r, array)),
                            STR(""));
        return;
    }

    enum array_operation operation = operations[p->query->kind];
    struct cs_candidate call = p->bound.choice;
    call.member.id = type_array_intrinsic(r, carrier, operation);
    struct str obstacle = cs_select(p, &call, member_get(r, call.member.id)->signature,
                                    operation == ARRAY_GETTER ? p->bound.type : NO_ID);
    if (obstacle.len)
        cs_report_unexposed(p, obstacle, STR(""));
    else if (operation == ARRAY_CONSTRUCTOR && carrier != array)
        cs_warning(p, "array-stand-in", "Udon cannot create %s, so this creates %s",
                   cs_type_name(r, array), cs_type_name(r, carrier));
}

static void select_cast(const struct cs_plan *p)
{
    struct cs_conversion conversion = p->bound.conversion;
    if (p->bound.needs_cast)
        cs_warning(p, "CS0266", "the conversion from %s to %s is explicit only: it needs a cast",
                   cs_type_name(p->r, conversion.from), cs_type_name(p->r, conversion.to));
    struct str obstacle = cs_select_conversion(p, conversion);
    if (obstacle.len)
        cs_report_unexposed(p, obstacle, STR(""));
}

/* A constant needs no extern, though Udon has one for some. */
static bool is_plain_constant(const struct cs_plan *p)
{
    const struct cs_bound *bound = &p->bound;
    return bound->form == CS_FORM_ENUM_CONSTANT ||
           (bound->constant.len && cs_member_extern(p->r, bound->member, p->query->type) == NO_ID);
}

void resolve_csharp(struct resolver *r, const struct query *query, struct resolution *answer)
{
    struct cs_plan p;
    if (!cs_plan_bind(&p, r, query, answer) || !cs_plan_check(&p))
        return;

    if (is_plain_constant(&p))
        answer_select_value(r, answer, p.bound.type)->constant = p.bound.constant;
    else if (p.bound.form == CS_FORM_DEFAULT_VALUE)
        answer_select_value(r, answer, query->type); /* which a fresh slot holds */
    else if (p.bound.form == CS_FORM_ARRAY)
        select_array(&p);
    else if (p.bound.form == CS_FORM_PREDEFINED)
        cs_select_predefined(&p);
    else if (p.bound.form == CS_FORM_CONVERSION)
        select_cast(&p);
    else
        cs_select_member(&p);
    cs_warn_if_obsolete(&p);
}
