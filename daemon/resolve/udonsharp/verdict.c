/* verdict.c: the entries to UdonSharp's verdict, and what holds for every kind of use. */
#include "catalog/policy.h"
#include "resolve/replacements.h"
#include "resolve/udonsharp/judge.h"

struct judge judge_alone(struct resolver *r)
{
    return (struct judge){
        .r = r,
        .verdict = { .signature = NO_ID, .argument = SIZE_MAX },
        .argument = SIZE_MAX,
    };
}

struct judge judge_start(struct resolver *r, const struct query *query,
                         const struct cs_bound *bound, const struct udonsharp_instance *instance)
{
    struct judge j = judge_alone(r);
    j.policy = query->policy;
    j.query = query;
    j.bound = bound;
    j.instance = instance;
    return j;
}

void judge_rule(struct judge *j, enum udonsharp_ruling ruling, const char *format, ...)
{
    if (judge_has_refused(j))
        return;
    va_list args;
    va_start(args, format);
    j->verdict.message = arena_vprintf(j->r->arena, format, args);
    va_end(args);

    /* What the starter catalog lacks, Udon may well have. */
    bool is_absence = ruling == UDONSHARP_NOT_EXPOSED || ruling == UDONSHARP_NO_SLOT_TYPE;
    j->verdict.ruling = is_absence && j->r->image->is_partial ? UDONSHARP_CANNOT_TELL : ruling;
}

static void deny(struct judge *j, struct str refusal)
{
    if (refusal.len)
        judge_rule(j, UDONSHARP_DENIED, "%.*s", STR_ARG(refusal));
}

extern_id judge_allowed(struct judge *j, extern_id signature, member_id member)
{
    struct resolver *r = j->r;
    if (!j->policy)
        return signature;
    if (member != NO_ID) {
        type_id host = j->query->kind < QUERY_OPERATOR ? j->query->type : NO_ID;
        deny(j, policy_check_member(r->arena, j->policy, r->image, member, host, signature));
    } else if (signature != NO_ID) {
        deny(j, policy_check_extern(r->arena, j->policy, r->image, signature));
    }
    return signature;
}

bool udonsharp_may_be_constant(struct str name)
{
    str_strip_prefix(&name, STR("k"));
    return name.len && !ascii_is_lower(name.ptr[0]);
}

static bool could_be_constant(const struct judge *j)
{
    const struct query *query = j->query;
    if (query->kind == QUERY_NEW)
        return udonsharp_folds(j->r, query, NO_ID);
    return query->kind == QUERY_GET && query->staticness != INSTANCE_ONLY &&
           j->bound->failure == CS_NO_MEMBER && !query->arguments.count &&
           udonsharp_may_be_constant(query->member);
}

/* A newer SDK's UdonSharpBehaviour may offer more of what Udon exposes on an UdonBehaviour. */
static bool could_be_new_to_behaviours(const struct judge *j)
{
    struct resolver *r = j->r;
    const struct unity_types *unity = unity_types(r);
    if (unity->udon_behaviour == NO_ID || !udonsharp_is_behaviour(r, j->query->type) ||
        cs_has_flag(r, unity->udonsharp_behaviour, DEFINITION_IS_COMPLETE))
        return false;
    cs_member_vec members = cs_lookup(r, unity->udon_behaviour, j->query->member);
    for (size_t i = 0; i < members.count; i++)
        if (members.items[i].owner == unity->udon_behaviour &&
            cs_member_extern(r, members.items[i].id, unity->udon_behaviour) != NO_ID)
            return true;
    return false;
}

static void judge_unlisted(struct judge *j)
{
    struct resolver *r = j->r;
    if (could_be_constant(j) || could_be_new_to_behaviours(j)) {
        j->verdict.ruling = UDONSHARP_CANNOT_TELL;
        return;
    }
    struct cs_explanation why = cs_explain(r, j->query, j->bound);
    if (j->bound->failure != CS_NO_MEMBER) {
        judge_rule(j, UDONSHARP_NOT_EXPOSED, "%s", why.message.ptr);
        return;
    }

    struct buf text = { .arena = r->arena };
    const char *type = cs_type_name(r, j->query->type);
    if (j->query->kind == QUERY_NEW)
        buf_printf(&text, "no constructor of %s is exposed to Udon", type);
    else if (j->query->kind != QUERY_METHOD && j->query->arguments.count)
        buf_printf(&text, "%s has no indexer that is exposed to Udon", type);
    else
        buf_printf(&text, "%s has no member '%.*s' that is exposed to Udon", type,
                   STR_ARG(j->query->member));
    if (why.suggestions.count && !replacement_for_use(r, j->query, j->bound).len) {
        buf_puts(&text, "; did you mean ");
        buf_put_choices(&text, why.suggestions.items, why.suggestions.count);
        buf_putc(&text, '?');
    }
    judge_rule(j, UDONSHARP_NOT_EXPOSED, "%s", buf_str(&text).ptr);
}

static void judge_default_value(struct judge *j)
{
    struct resolver *r = j->r;
    type_id type = judge_actual(j, j->query->type);
    if (is_source_type(r, type) && !cs_is_type_parameter(r, type) &&
        cs_enum_underlying(r, type) == NO_ID)
        judge_rule(
            j, UDONSHARP_NOT_SUPPORTED,
            "UdonSharp cannot create an instance of %s; keep the data in a behaviour, arrays "
            "or a DataDictionary instead",
            cs_type_name(r, type));
}

static void judge_form(struct judge *j)
{
    const struct cs_bound *bound = j->bound;
    struct resolver *r = j->r;
    switch (bound->form) {
    case CS_FORM_MEMBER:
        if (!bound->choice.is_lifted)
            judge_member(j);
        break;
    case CS_FORM_ENUM_CONSTANT:
        if (j->policy)
            deny(j, policy_check_constant(r->arena, j->policy, r->image, j->query->type,
                                          j->query->member));
        break;
    case CS_FORM_DEFAULT_VALUE:
        judge_default_value(j);
        break;
    case CS_FORM_ARRAY:
        judge_array(j);
        break;
    case CS_FORM_PREDEFINED:
        judge_predefined(j);
        break;
    case CS_FORM_CONVERSION:
        j->verdict.signature = judge_conversion(j, bound->arguments.items, bound->conversion);
        break;
    }
}

static void add_replacement(struct judge *j)
{
    struct udonsharp_verdict *verdict = &j->verdict;
    if (verdict->ruling != UDONSHARP_NOT_EXPOSED || verdict->argument != SIZE_MAX ||
        j->query->needs_no_advice)
        return;
    struct str instead = verdict->replacement = replacement_for_use(j->r, j->query, j->bound);
    if (instead.len)
        verdict->message =
            arena_printf(j->r->arena, "%s; %.*s", verdict->message.ptr, STR_ARG(instead));
}

void judge_use(struct judge *j)
{
    const struct cs_bound *bound = j->bound;
    if (bound->outcome == CS_UNLISTED) {
        judge_unlisted(j);
    } else if (bound->outcome != CS_BOUND) {
        j->verdict.ruling = UDONSHARP_CANNOT_TELL;
    } else {
        judge_form(j);
        if (bound->choice.formals)
            judge_arguments(j);
        /* A constant that is cast to a number at once never gets a slot. */
        if (!bound->constant.len && j->query->kind != QUERY_SET)
            judge_type(j, bound->type);
    }
    add_replacement(j);
}

void judge_compound_use(struct judge *j)
{
    /* The others work as they do on their own. */
    const struct cs_bound *bound = j->bound;
    if (bound->outcome == CS_BOUND && bound->form == CS_FORM_PREDEFINED &&
        bound->arguments.count == 2 && bound->type != TYPE_STRING && !bound->choice.is_lifted) {
        judge_compound(j);
        add_replacement(j);
    } else {
        judge_use(j);
    }
}

struct udonsharp_verdict udonsharp_judge(struct resolver *r, const struct query *query,
                                         const struct cs_bound *bound,
                                         const struct udonsharp_instance *instance)
{
    struct judge j = judge_start(r, query, bound, instance);
    judge_use(&j);
    return j.verdict;
}

struct udonsharp_verdict udonsharp_judge_compound(struct resolver *r, const struct query *query,
                                                  const struct cs_bound *bound,
                                                  const struct udonsharp_instance *instance)
{
    struct judge j = judge_start(r, query, bound, instance);
    judge_compound_use(&j);
    return j.verdict;
}

struct udonsharp_verdict udonsharp_judge_assignment(struct resolver *r, const struct policy *policy,
                                                    const struct cs_bound *bound,
                                                    const struct udonsharp_instance *instance)
{
    struct judge j = judge_alone(r);
    j.policy = policy;
    j.instance = instance;
    if (bound->outcome == CS_BOUND)
        j.verdict.signature = judge_conversion(&j, bound->arguments.items, bound->conversion);
    else if (bound->outcome == CS_UNLISTED)
        judge_rule(&j, UDONSHARP_NOT_EXPOSED, "%s", cs_explain_assignment(r, bound).message.ptr);
    else
        j.verdict.ruling = UDONSHARP_CANNOT_TELL;
    return j.verdict;
}
