/* failures.c: turns the resolver's failures and refusals into diagnostics, with their fixes. */
#include "lang/udonsharp/check/binder.h"

static const struct us_node *argument_at(const struct us_question *question, size_t index)
{
    const struct us_node *node = question->arguments;
    for (; node && index; index--)
        node = node->next;
    return node ? us_argument_value(node) : NULL;
}

static struct span blamed_span(const struct us_question *question, size_t argument)
{
    const struct us_node *node = argument == SIZE_MAX ? NULL : argument_at(question, argument);
    return node ? node->span : question->span;
}

static void offer_argument_fix(struct us_binder *b, struct diagnostic *diagnostic,
                               const struct us_question *question, const struct cs_bound *bound,
                               size_t index)
{
    const struct us_node *node = argument_at(question, index);
    size_t shift = bound->is_extension ? 1 : 0;
    for (size_t i = 0; node && i < bound->candidates.count; i++) {
        const struct cs_candidate *candidate = &bound->candidates.items[i];
        if (candidate->verdict != CS_BAD_ARGUMENT || candidate->first_bad != index + shift)
            continue;
        const struct cs_formal *formal = &candidate->formals[candidate->first_bad];
        const struct argument *given = &question->query.arguments.items[index];
        if (formal->passing == PASSING_VALUE && given->passing == PASSING_VALUE)
            us_offer_conversion(b, diagnostic, node, given->type, formal->type);
        if (diagnostic->fixes.count)
            return;
    }
}

/* An extension method of the user's that no `using` brings. */
static void offer_extension_using(struct us_binder *b, struct diagnostic *diagnostic,
                                  struct str name)
{
    for (size_t i = 0; i < b->c->types.count; i++) {
        const struct us_type *type = b->c->types.items[i];
        const struct us_member *member =
            type->modifiers & US_STATIC ? us_own_member(type, name) : NULL;
        const struct us_decl *first = member ? member->decl->parameters : NULL;
        if (first && (first->modifiers & US_EXTENDS) && type->parts->scope->space.len)
            us_offer_using(b, diagnostic, type->parts->scope->space);
    }
}

static void offer_names(struct us_binder *b, struct diagnostic *diagnostic,
                        const struct us_question *question, const struct cs_explanation *why,
                        bool is_in_message)
{
    if (question->query.kind == QUERY_METHOD)
        offer_extension_using(b, diagnostic, question->query.member);
    if (diagnostic->fixes.count)
        return;
    if (is_in_message)
        us_suggest(b, diagnostic, question->span, why->suggestions.items, why->suggestions.count);
    else
        us_suggest_names(b, diagnostic, question->span, why->suggestions.items,
                         why->suggestions.count);
}

/* Of a type that Udon lacks, tsuyu knows the outline: no protected member, no pointer. */
static bool is_outlined(const struct us_binder *b, type_id type)
{
    type = cs_innermost_element(b->r, type);
    const struct image_definition *definition = type_definition(b->r, type);
    return type >= WELL_KNOWN_TYPE_COUNT && definition && !us_type_of(b->c, type) &&
           !(definition->flags & DEFINITION_IS_EXPOSED) && definition->category != CATEGORY_ENUM;
}

/* As in `items.RemoveAll(names.Contains)`. */
static bool may_name_extension(const struct us_binder *b, const struct query *query)
{
    if (query->kind != QUERY_GET || query->staticness != INSTANCE_ONLY)
        return false;
    return cs_extensions_named(b->r, query->member).count ||
           (b->r->image->knowledge != KNOWLEDGE_ASSEMBLIES &&
            us_is_imported(b->site.scope, STR("System.Linq")));
}

static bool is_sure(const struct us_binder *b, const struct query *query)
{
    if (may_name_extension(b, query))
        return false;
    for (size_t i = 0; i < query->arguments.count; i++)
        if (is_outlined(b, query->arguments.items[i].type))
            return false;
    return !is_outlined(b, query->type) && !(query->imports && b->site.scope->has_unknown_using);
}

void us_report_failure(struct us_binder *b, const struct us_question *question,
                       const struct cs_bound *bound)
{
    struct cs_explanation why = cs_explain(b->r, &question->query, bound);
    struct diagnostic *diagnostic =
        us_explain(b, blamed_span(question, why.argument), &why,
                   question->node->kind == US_ATTRIBUTE || is_sure(b, &question->query));
    if (!us_may_suggest(b))
        return;
    if (bound->failure == CS_NO_MEMBER)
        offer_names(b, diagnostic, question, &why, false);
    else if (bound->failure == CS_NO_OVERLOAD && why.argument != SIZE_MAX)
        offer_argument_fix(b, diagnostic, question, bound, why.argument);
}

struct diagnostic *us_report_verdict(struct us_binder *b, struct span span,
                                     const struct udonsharp_verdict *verdict)
{
    static const enum us_code codes[] = {
        [UDONSHARP_MISCOMPILES] = US_CODE_MISCOMPILED,
        [UDONSHARP_NOT_EXPOSED] = US_CODE_NOT_EXPOSED,
        [UDONSHARP_NO_SLOT_TYPE] = US_CODE_TYPE_NOT_EXPOSED,
        [UDONSHARP_NOT_SUPPORTED] = US_CODE_UNSUPPORTED_USE,
        [UDONSHARP_DENIED] = US_CODE_DENIED,
    };
    if (verdict->ruling < UDONSHARP_MISCOMPILES)
        return NULL;
    return us_reject(b, span, codes[verdict->ruling], "%.*s", STR_ARG(verdict->message));
}

void us_report_conversion(struct us_binder *b, const struct us_question *question,
                          const struct cs_bound *bound)
{
    const struct query *query = &question->query;
    struct cs_explanation why = cs_explain_assignment(b->r, bound);
    struct diagnostic *diagnostic = us_explain(b, question->span, &why, is_sure(b, query));
    us_offer_conversion(b, diagnostic, question->node, query->type, query->arguments.items[0].type);
}

/* Only an extension method that no table lists could have the name, and few but LINQ's exist. */
static bool is_invented(const struct us_binder *b, const struct query *query)
{
    return query->imports && cs_is_fully_known(b->r, query->type) &&
           !us_is_imported(b->site.scope, STR("System.Linq"));
}

/* UdonSharp looks for the extern of a call, an operator or a field as it binds, and for that of an
 * accessor, a conversion or a compound assignment as it emits. */
static bool is_met_in_binding(const struct us_binder *b, const struct us_question *question,
                              const struct cs_bound *bound, const struct udonsharp_verdict *verdict)
{
    const struct image_member *member =
        bound->member == NO_ID ? NULL : member_get(b->r, bound->member);
    if (verdict->ruling == UDONSHARP_NO_SLOT_TYPE || verdict->argument != SIZE_MAX)
        return false;
    switch (question->query.kind) {
    case QUERY_NEW:
        return true;
    case QUERY_METHOD: /* but for an event */
        return !member || member->owner != b->c->behaviour || !(member->flags & MEMBER_IS_VIRTUAL);
    case QUERY_OPERATOR:
        return question->asking == US_ASKING_USE || !question->query.arguments.count;
    default:
        return member && member_is_field(member);
    }
}

void us_report_refusal(struct us_binder *b, const struct us_question *question,
                       const struct cs_bound *bound, const struct udonsharp_verdict *verdict)
{
    struct diagnostic *diagnostic =
        us_report_verdict(b, blamed_span(question, verdict->argument), verdict);
    if (verdict->ruling != UDONSHARP_DENIED && !is_met_in_binding(b, question, bound, verdict))
        us_when_emitted(b, diagnostic);
    if (!diagnostic || bound->failure != CS_NO_MEMBER)
        return;
    if (is_invented(b, &question->query))
        diagnostic->code = us_codes[US_CODE_NO_MEMBER].name;
    if (us_may_suggest(b)) {
        struct cs_explanation why = cs_explain(b->r, &question->query, bound);
        offer_names(b, diagnostic, question, &why, true);
    }
}
