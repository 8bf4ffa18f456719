/* query.c: runs a rule set, applies the policy, and adds what helps after a failure. */
#include "catalog/policy.h"
#include "resolve/answer.h"
#include "resolve/replacements.h"
#include "resolve/suggestions.h"

const char *const rule_set_names[] = { "sobakasu", "csharp", "udonsharp" };
const char *const query_kind_names[] = { "method", "get", "set", "new", "operator", "convert" };
const char *const conversion_kind_names[] = { "numeric",  "reference", "boxing",
                                              "unboxing", "enum",      "user" };

static struct resolution apply_rules(struct resolver *r, const struct query *query)
{
    struct resolution answer = { .alternative = NO_ID };
    if (query->rules == RULES_CSHARP)
        resolve_csharp(r, query, &answer);
    else if (query->rules == RULES_UDONSHARP)
        resolve_udonsharp(r, query, &answer);
    else
        resolve_sobakasu(r, query, &answer);
    return answer;
}

static bool has_exposed_candidate(const struct resolution *answer)
{
    for (size_t i = 0; i < answer->candidates.count; i++)
        if (answer->candidates.items[i].signature != NO_ID)
            return true;
    return false;
}

static bool has_verdict(const struct resolution *answer, const char *code)
{
    return strcmp(answer->diagnostics.items[answer->diagnostics.count - 1].code, code) == 0;
}

static void add_to_verdict(struct resolver *r, struct resolution *answer, struct str text)
{
    struct str *message = &answer->diagnostics.items[answer->diagnostics.count - 1].message;
    *message = arena_concat(r->arena, *message, text);
}

static void offer_members_of(struct resolver *r, const struct query *query, type_id host,
                             struct resolution *answer)
{
    size_t before = answer->candidates.count;
    member_vec members = members_named(r, host, query->member);
    for (size_t i = 0; i < members.count; i++) {
        const struct image_member *member = &r->image->members[members.items[i]];
        bool is_unseen = query->rules == RULES_SOBAKASU && (member->flags & MEMBER_IS_DECODED);
        if (member->owner == host && (member->flags & MEMBER_IS_EXPOSED) &&
            query_admits(query, member))
            answer_reject(r, answer, members.items[i], member->signature, "Udon has this instead%s",
                          is_unseen ? ", for the csharp rules" : "");
    }
    if (answer->candidates.count > before && !answer->replacement.len)
        add_to_verdict(r, answer,
                       arena_printf(r->arena, "; Udon has %s.%.*s instead",
                                    type_text(r, host, STYLE_SHORT).ptr, STR_ARG(query->member)));
}

/* Shader.PropertyToID is VRCShader's in Udon, and Object.Instantiate is VRCInstantiate's. */
static void offer_stand_ins(struct resolver *r, const struct query *query,
                            struct resolution *answer)
{
    const struct image *image = r->image;
    const struct image_definition *definition = type_definition(r, query->type);
    if (!definition || !answer->candidates.count)
        return;
    struct str twin =
        arena_concat(r->arena, STR(STAND_IN_PREFIX), image_str(image, definition->short_name));
    struct range rows = IMAGE_LOOKUP(image, types_by_short_name, image_find_string(image, twin));
    range_foreach(i, rows)
        offer_members_of(r, query, image->types_by_short_name[i].value, answer);

    type_id host = type_by_token(r, arena_concat(r->arena, STR(STAND_IN_PREFIX), query->member));
    if (host != NO_ID)
        offer_members_of(r, query, host, answer);
}

/* An operator's advice is the rule set's own, since it depends on the promoted types. */
static void offer_replacement(struct resolver *r, const struct query *query,
                              struct resolution *answer)
{
    bool is_misuse = has_exposed_candidate(answer) && !has_verdict(answer, "not-exposed");
    if (answer->replacement.len || query->kind == QUERY_OPERATOR || is_misuse ||
        r->image->is_partial)
        return;
    answer->replacement = replacement_for_query(r, query);
    if (answer->replacement.len)
        add_to_verdict(r, answer, arena_concat(r->arena, STR("; "), answer->replacement));
}

static void try_other_rules(struct resolver *r, const struct query *query,
                            struct resolution *answer)
{
    if (query->omits_alternative || query->rules == RULES_UDONSHARP || query->abi ||
        query->is_maybe || query->declared_result)
        return;
    struct query other = *query;
    other.rules = query->rules == RULES_SOBAKASU ? RULES_CSHARP : RULES_SOBAKASU;
    struct resolution second = apply_rules(r, &other);
    if (!second.selected || resolution_has_error(&second))
        return;
    answer->alternative = second.selected->signature;
    struct str choice =
        answer->alternative == NO_ID
            ? STR("accept it")
            : arena_concat(r->arena, STR("select "), image_str(r->image, answer->alternative));
    add_to_verdict(
        r, answer,
        arena_printf(r->arena, "; the %s rules would %s", rule_set_names[other.rules], choice.ptr));
}

/* What the starter catalog lacks, Udon may well have. */
static void excuse_partial_catalog(struct resolver *r, const struct query *query,
                                   struct resolution *answer)
{
    struct resolve_diagnostic *verdict = &answer->diagnostics.items[answer->diagnostics.count - 1];
    if (has_verdict(answer, "SBK2084") || has_verdict(answer, "not-exposed")) {
        verdict->code = query->rules == RULES_SOBAKASU ? "SBK2083" : "not-in-catalog";
        verdict->message =
            arena_printf(r->arena, "found no extern for %s", query_text(r, query).ptr);
    }
    size_t kept = 0;
    for (size_t i = 0; i < answer->candidates.count; i++)
        if (answer->candidates.items[i].signature != NO_ID)
            answer->candidates.items[kept++] = answer->candidates.items[i];
    answer->candidates.count = kept;
    if (!kept)
        add_to_verdict(r, answer, STR(" (the starter catalog holds only a part of Udon)"));
}

bool resolution_has_error(const struct resolution *answer)
{
    for (size_t i = 0; i < answer->diagnostics.count; i++)
        if (answer->diagnostics.items[i].severity == SEVERITY_ERROR)
            return true;
    return false;
}

static struct str refusal_of_helper(struct resolver *r, const struct query *query, extern_id helper)
{
    if (helper == NO_ID)
        return STR("");
    struct str refusal = policy_check_extern(r->arena, query->policy, r->image, helper);
    if (!refusal.len)
        return refusal;
    return arena_printf(r->arena, "%s needs %s, but %.*s", query_text(r, query).ptr,
                        image_str(r->image, helper).ptr, STR_ARG(refusal));
}

/* A compiler emits these externs beside the winner's. */
static struct str refusal_of_helpers(struct resolver *r, const struct query *query,
                                     const struct selection *winner)
{
    struct str refusal = refusal_of_helper(r, query, winner->validity_check);
    for (size_t i = 0; i < winner->conversions.count && !refusal.len; i++)
        refusal = refusal_of_helper(r, query, winner->conversions.items[i].via);
    if (!refusal.len && winner->params)
        refusal = refusal_of_helper(r, query, winner->params->constructor);
    if (!refusal.len && winner->params && winner->params->length)
        refusal = refusal_of_helper(r, query, winner->params->setter);
    return refusal;
}

/* A policy never changes which overload wins. It rejects the winner. */
static void apply_policy(struct resolver *r, const struct query *query, struct resolution *answer)
{
    const struct selection *winner = answer->selected;
    struct str refusal = { 0 };
    if (winner->constant.len)
        refusal =
            policy_check_constant(r->arena, query->policy, r->image, query->type, query->member);
    else if (winner->member != NO_ID)
        refusal = policy_check_member(r->arena, query->policy, r->image, winner->member,
                                      query->kind < QUERY_OPERATOR ? query->type : NO_ID,
                                      winner->signature);
    if (!refusal.len)
        refusal = refusal_of_helpers(r, query, winner);
    if (!refusal.len)
        return;
    answer->selected = NULL;
    answer_diagnose(r, answer, SEVERITY_ERROR, "denied", "%.*s", STR_ARG(refusal));
    if (winner->member != NO_ID)
        answer_reject(r, answer, winner->member, winner->signature, DENIED_WINNER);
}

/* UdonSharp's failures come with their near names, and VRCInstantiate is no C#. */
static void offer_neighbours(struct resolver *r, const struct query *query,
                             struct resolution *answer)
{
    if (query->rules == RULES_UDONSHARP || query->kind > QUERY_SET || has_exposed_candidate(answer))
        return;
    if (!answer->suggestions.count)
        answer->suggestions = suggest_member_names(r, query->type, query->member, query->rules);
    offer_stand_ins(r, query, answer);
}

struct resolution resolve(struct resolver *r, const struct query *query)
{
    struct resolution answer = apply_rules(r, query);
    if (answer.selected && query->policy) {
        apply_policy(r, query, &answer);
        return answer;
    }
    if (answer.selected || !answer.diagnostics.count || has_verdict(&answer, "denied"))
        return answer;

    if (r->image->is_partial)
        excuse_partial_catalog(r, query, &answer);
    if (query->needs_no_advice)
        return answer;
    offer_replacement(r, query, &answer);
    offer_neighbours(r, query, &answer);
    try_other_rules(r, query, &answer);
    return answer;
}

void resolve_spelled(struct resolver *r, const struct query *query, struct resolution *answer)
{
    if (resolution_has_error(answer))
        return;
    struct resolution spelling = *answer;
    *answer = resolve(r, query);
    for (size_t i = 0; i < spelling.diagnostics.count; i++)
        vec_push(r->arena, &answer->diagnostics, spelling.diagnostics.items[i]);
}
