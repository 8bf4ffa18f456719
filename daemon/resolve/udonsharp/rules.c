/* rules.c: the entry to the `udonsharp` rule set, which gives UdonSharp's verdict on a query. */
#include "resolve/csharp/planning.h"
#include "resolve/udonsharp/judge.h"

static const char *const codes[] = {
    [UDONSHARP_CANNOT_TELL] = "not-in-catalog",  [UDONSHARP_MISCOMPILES] = "miscompiled",
    [UDONSHARP_NOT_EXPOSED] = "not-exposed",     [UDONSHARP_NO_SLOT_TYPE] = "no-slot-type",
    [UDONSHARP_NOT_SUPPORTED] = "not-supported", [UDONSHARP_DENIED] = "denied",
};

static void report(const struct cs_plan *p, const struct udonsharp_verdict *verdict)
{
    if (verdict->message.len)
        cs_error(p, codes[verdict->ruling], "%s", verdict->message.ptr);
    else
        cs_error(p, codes[verdict->ruling], "the catalog does not say whether %s compiles",
                 query_text(p->r, p->query).ptr);

    p->answer->replacement = verdict->replacement;
    member_id chosen = p->bound.member;
    if (verdict->ruling == UDONSHARP_DENIED) {
        if (chosen != NO_ID)
            answer_reject(p->r, p->answer, chosen, verdict->signature, DENIED_WINNER);
        return;
    }
    if (chosen != NO_ID)
        answer_reject(p->r, p->answer, chosen, NO_ID, "C# picks it, but UdonSharp refuses it");
    for (size_t i = 0; i < p->bound.candidates.count; i++) {
        member_id other = p->bound.candidates.items[i].member.id;
        if (other != chosen && other != NO_ID &&
            cs_member_extern(p->r, other, p->query->type) != NO_ID)
            cs_list_candidate(p, &p->bound.candidates.items[i]);
    }
}

/* The verdict numbers its steps by argument. */
static void attach_steps(const struct cs_plan *p, const struct judge *j, size_t first_operand)
{
    const struct cs_candidate *choice = &p->bound.choice;
    for (size_t i = 0; i < j->steps.count; i++) {
        struct conversion step = j->steps.items[i];
        size_t argument = step.operand;
        step.operand = 0;
        if (argument != SIZE_MAX && !j->is_rewritten && j->verdict.signature != NO_ID) {
            uint32_t position = choice->formals[argument].parameter;
            step.operand = first_operand + position;
            step.element = choice->is_expanded && argument > position ? argument - position : 0;
        }
        if (p->bound.form != CS_FORM_CONVERSION || step.via != j->verdict.signature)
            vec_push(p->r->arena, &p->answer->selected->conversions, step);
    }
}

static void select_verdict(const struct cs_plan *p, const struct judge *j)
{
    struct resolver *r = p->r;
    const struct cs_bound *bound = &p->bound;
    extern_id signature = j->verdict.signature;
    type_id result = p->query->kind == QUERY_SET ? TYPE_VOID : bound->type;
    if (signature == NO_ID) {
        answer_select_value(r, p->answer, result)->constant = bound->constant;
        attach_steps(p, j, 0);
        return;
    }

    /* The member that C# chose has the names and defaults that the user knows. */
    const struct image_extern *call = &r->image->externs[signature];
    bool is_plain = bound->form == CS_FORM_MEMBER && !j->is_rewritten;
    member_id member = is_plain ? bound->member : call->member;
    struct selection *selection = answer_select(r, p->answer, member, signature,
                                                call->host == NO_ID ? p->query->type : call->host,
                                                bound->choice.type_arguments);
    size_t first_operand = !(member_get(r, member)->flags & MEMBER_IS_STATIC);
    selection->result = result;
    attach_steps(p, j, first_operand);
    if (is_plain)
        cs_plan_omitted(p, &bound->choice, first_operand);
}

/* UdonSharp drops the sign and then misreads a bare name. */
static bool is_plus_of_variable(const struct query *query)
{
    return query->kind == QUERY_OPERATOR && !query->arguments.count && str_is(query->member, "+") &&
           query->value.form != VALUE_CONSTANT;
}

static bool may_omit_unknown_default(const struct cs_plan *p)
{
    const struct cs_candidate *longer = cs_first(p->bound.candidates, CS_TOO_FEW_ARGUMENTS);
    return p->bound.failure && p->bound.outcome == CS_UNKNOWN && longer &&
           cs_lacks_defaults(p->r, longer->member.id);
}

static void warn_if_slotless(const struct cs_plan *p)
{
    if (p->bound.form == CS_FORM_ENUM_CONSTANT &&
        udonsharp_judge_type(p->r, p->bound.type).ruling == UDONSHARP_NO_SLOT_TYPE)
        cs_warning(p, codes[UDONSHARP_NO_SLOT_TYPE],
                   "Udon cannot hold a %s, so this compiles only where it is cast to a number",
                   cs_type_name(p->r, p->bound.type));
}

void resolve_udonsharp(struct resolver *r, const struct query *query, struct resolution *answer)
{
    struct cs_plan p;
    if (!cs_plan_bind(&p, r, query, answer))
        return;

    /* Where the catalog does not list all members or defaults, C# may well accept the use. */
    bool is_unlisted = (p.bound.failure == CS_NO_MEMBER && p.bound.outcome == CS_UNLISTED &&
                        !cs_is_fully_known(r, query->type)) ||
                       may_omit_unknown_default(&p);
    if (!is_unlisted && !cs_plan_check(&p))
        return;

    struct judge j = judge_start(r, p.query, &p.bound, NULL);
    if (is_plus_of_variable(query))
        judge_rule(&j, UDONSHARP_NOT_SUPPORTED,
                   "UdonSharp fails on + before a variable; leave the sign out");
    (query->is_compound ? judge_compound_use : judge_use)(&j);
    if (query->kind == QUERY_SET && !is_unlisted) {
        j.argument = p.arguments.count - 1;
        judge_conversion(&j, &p.arguments.items[j.argument], p.assignment.conversion);
    }
    if (judge_has_refused(&j) || j.verdict.ruling == UDONSHARP_CANNOT_TELL) {
        report(&p, &j.verdict);
        return;
    }

    select_verdict(&p, &j);
    cs_warn_if_obsolete(&p);
    warn_if_slotless(&p);
    if (j.verdict.ruling == UDONSHARP_MISCOMPILES)
        cs_warning(&p, codes[UDONSHARP_MISCOMPILES], "%s", j.verdict.message.ptr);
    else if (j.lowering)
        answer_diagnose(r, answer, SEVERITY_HINT, "lowered", "%s", j.lowering);
}
