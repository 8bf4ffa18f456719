/* questions.c: asks the resolver about one use, then reports and records its answer. */
#include "catalog/supplement.h"
#include "lang/udonsharp/check/binder.h"
#include "lang/udonsharp/check/rules.h"

struct us_fact *us_fact(const struct us_binder *b, const struct us_node *node)
{
    return b->typed ? &b->typed->facts[node->id] : NULL;
}

struct argument us_argument(const struct us_value *value)
{
    struct argument argument = { .type = value->type, .value.form = value->form };
    const struct us_constant *constant = &value->constant;
    if (constant->kind == US_NOT_CONSTANT || value->form == VALUE_DEFAULT)
        return argument;
    argument.value.form = VALUE_CONSTANT;
    argument.value.integer = constant->kind == US_CONSTANT_INTEGER ? constant->integer
                             : constant->kind == US_CONSTANT_REAL  ? constant->real != 0
                                                                   : 1;
    return argument;
}

struct us_question us_question(const struct us_binder *b, const struct us_node *node,
                               struct span span, enum query_kind kind,
                               const struct us_value *subject)
{
    bool is_type = subject->meaning == US_MEANS_TYPE;
    return (struct us_question){
        .node = node,
        .span = span,
        .query = { .rules = RULES_CSHARP,
                   .kind = kind,
                   .staticness = is_type                ? STATIC_ONLY
                                 : subject->may_be_type ? STATIC_EITHER
                                                        : INSTANCE_ONLY,
                   .type = subject->type,
                   .value = us_argument(subject).value,
                   .within = b->site.part->type->id,
                   .policy = b->c->environment->policy },
    };
}

static const struct us_node *argument_at(const struct us_question *question, size_t index)
{
    const struct us_node *node = question->arguments;
    for (; node && index; index--)
        node = node->next;
    return node && node->kind == US_ARGUMENT ? node->argument.value : node;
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
    type = us_innermost(b->c, type);
    const struct image_definition *definition = type_definition(b->r, type);
    return type >= WELL_KNOWN_TYPE_COUNT && definition && !us_type_of(b->c, type) &&
           !(definition->flags & DEFINITION_IS_EXPOSED);
}

static bool is_sure(const struct us_binder *b, const struct query *query)
{

    for (size_t i = 0; i < query->arguments.count; i++)
        if (is_outlined(b, query->arguments.items[i].type))
            return false;
    return !is_outlined(b, query->type) && !(query->imports && b->site.scope->has_unknown_using);
}

static void report_failure(struct us_binder *b, const struct us_question *question,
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

static void note_extern(struct us_binder *b, struct span span, struct str signature)
{
    if (b->findings->externs)
        vec_push(b->findings->arena, b->findings->externs, (struct extern_use){ span, signature });
}

void us_note_unbound(struct us_binder *b, struct span span)
{
    if (b->is_compiled)
        note_extern(b, span, STR(""));
}

static void note_verdict(struct us_binder *b, const struct us_node *node, struct span span,
                         const struct udonsharp_verdict *verdict)
{
    struct us_fact *fact = node ? us_fact(b, node) : NULL;
    if (fact && verdict->signature != NO_ID)
        fact->signature = verdict->signature;
    if (fact && udonsharp_rejects(verdict))
        fact->refusal = verdict->message;
    if (verdict->signature != NO_ID)
        note_extern(b, span, image_str(b->r->image, verdict->signature));
    else if (verdict->ruling != UDONSHARP_ACCEPTS && verdict->ruling != UDONSHARP_MISCOMPILES)
        us_note_unbound(b, span);
}

static struct udonsharp_verdict verdict_on(struct us_binder *b, const struct us_question *question,
                                           const struct cs_bound *bound)
{
    const struct query *query = &question->query;
    if (question->is_accepted)
        return (struct udonsharp_verdict){ UDONSHARP_ACCEPTS, question->signature };
    struct udonsharp_verdict verdict;
    if (question->asking == US_ASKING_ASSIGNMENT)
        verdict = udonsharp_judge_assignment(b->r, query->policy, bound, b->instance);
    else if (question->asking == US_ASKING_COMPOUND)
        verdict = udonsharp_judge_compound(b->r, query, bound, b->instance);
    else
        verdict = udonsharp_judge(b->r, query, bound, b->instance);
    if (question->key && verdict.ruling == UDONSHARP_ACCEPTS)
        us_memo_keep(b->c, question->key, bound, verdict.signature);
    return verdict;
}

/* Only an extension method that no table lists could have the name, and few but LINQ's exist. */
static bool is_invented(const struct us_binder *b, const struct query *query,
                        const struct cs_bound *bound)
{
    return bound->failure == CS_NO_MEMBER && query->imports &&
           cs_is_fully_known(b->r, query->type) &&
           !us_is_imported(b->site.scope, STR("System.Linq"));
}

static void judge(struct us_binder *b, const struct us_question *question,
                  const struct cs_bound *bound)
{
    const struct query *query = &question->query;
    struct udonsharp_verdict verdict = verdict_on(b, question, bound);
    note_verdict(b, question->node, question->span, &verdict);
    if (bound->form == CS_FORM_ENUM_CONSTANT && b->findings->externs)
        note_extern(b, question->span,
                    arena_printf(b->findings->arena, "%s.%.*s = %.*s", us_type_name(b, bound->type),
                                 STR_ARG(query->member), STR_ARG(bound->constant)));
    if (verdict.ruling == UDONSHARP_ACCEPTS)
        return;
    struct diagnostic *diagnostic =
        us_report_verdict(b, blamed_span(question, verdict.argument), &verdict);
    if (diagnostic && is_invented(b, query, bound))
        diagnostic->code = us_codes[US_CODE_NO_MEMBER].name;
    if (diagnostic && bound->failure == CS_NO_MEMBER && us_may_suggest(b)) {
        struct cs_explanation why = cs_explain(b->r, query, bound);
        offer_names(b, diagnostic, question, &why, true);
    }
}

static struct type_list lasting_arguments(struct us_binder *b, struct type_list arguments)
{
    if (!arguments.count)
        return arguments;
    type_id *types = arena_array(&b->c->lasting, type_id, arguments.count);
    for (size_t i = 0; i < arguments.count; i++)
        types[i] = us_instantiated(b, arguments.items[i]);
    return (struct type_list){ types, arguments.count };
}

static void use_member(struct us_binder *b, const struct us_question *question,
                       const struct cs_bound *bound, struct us_member *member)
{
    struct us_type *owner = member->part->type;
    bool is_direct = us_is_static(member) || question->query.value.form == VALUE_THIS;
    bool is_method = member->decl->kind == US_DECL_METHOD;
    us_check_use(b, question, member);
    if (owner->is_external)
        return;
    if (us_is_constant(member) || member->decl->kind == US_DECL_FIELD) {
        us_use_type(b, question->span, owner->id);
        return;
    }
    if (owner->is_behaviour && !us_is_static(member) && !(is_direct && is_method))
        return;
    uint32_t start = b->site.member->decl->span.start;
    vec_push(b->r->arena, &b->findings->uses,
             (struct us_use){ b->site.member,
                              { question->span.start - start, question->span.end - start },
                              owner,
                              member,
                              lasting_arguments(b, bound->choice.type_arguments),
                              is_direct && is_method });
}

static bool is_obsolete_error(struct us_binder *b, const struct us_question *question,
                              member_id member)
{
    if (member == NO_ID || !(member_get(b->r, member)->flags & MEMBER_IS_OBSOLETE_ERROR))
        return false;
    us_reject(b, question->span, US_CODE_OBSOLETE, "'%.*s' is obsolete; %.*s",
              STR_ARG(member_name(b->r, member)),
              STR_ARG(supplement_member_obsolete(b->r->image, member)));
    return true;
}

void us_settle(struct us_binder *b, const struct us_question *question,
               const struct cs_bound *bound)
{
    struct us_fact *fact = us_fact(b, question->node);
    if (fact) {
        fact->member = bound->member;
        fact->candidates = bound->candidates;
    }
    if (bound->outcome == CS_FAILED)
        report_failure(b, question, bound);
    if (!b->is_compiled)
        return;
    if (bound->outcome == CS_FAILED || is_obsolete_error(b, question, bound->member)) {
        us_note_unbound(b, question->span);
        return;
    }
    judge(b, question, bound);
    struct us_member *member =
        bound->outcome == CS_BOUND ? us_member_of(b->c, bound->member) : NULL;
    if (member)
        use_member(b, question, bound, member);
}

/* Features want the candidates, and an instance of a generic method has verdicts of its own. */
struct cs_bound us_resolve(struct us_binder *b, struct us_question *question)
{
    const struct query *query = &question->query;
    struct cs_bound bound;
    struct us_memo_key key;
    question->key = NULL;
    question->is_accepted = false;
    if (!b->typed && !b->instance) {
        us_memo_key(b->c, query, question->asking, &key);
        question->is_accepted = us_memo_find(b->c, &key, &bound, &question->signature);
        if (question->is_accepted)
            return bound;
        question->key = arena_copy(b->r->arena, &key, sizeof key);
    }
    if (question->asking != US_ASKING_ASSIGNMENT)
        return cs_bind(b->r, query);
    struct argument value = { .type = query->type, .value = query->value };
    return cs_bind_assignment(b->r, &value, query->arguments.items[0].type);
}

struct cs_bound us_ask(struct us_binder *b, struct us_question *question)
{
    struct cs_bound bound = us_resolve(b, question);
    us_settle(b, question, &bound);
    return bound;
}

struct us_value us_convert(struct us_binder *b, const struct us_node *node, struct us_value value,
                           type_id to)
{
    if (value.type == to)
        return value;
    struct us_value result = us_value_of(to);
    if (value.form == VALUE_DEFAULT && to != b->c->error) {
        result.constant = us_default_constant(b, to);
        return result;
    }
    if (us_is_error(b, &value) || to == b->c->error)
        return us_error_value(b);
    struct us_question question = us_question(b, node, node->span, QUERY_CONVERT, &value);
    question.asking = US_ASKING_ASSIGNMENT;
    question.query.arguments = (struct argument_list){ &(struct argument){ .type = to }, 1 };
    struct cs_bound bound = us_resolve(b, &question);
    if (bound.outcome == CS_FAILED) {
        struct cs_explanation why = cs_explain_assignment(b->r, &bound);
        us_offer_conversion(b, us_explain(b, node->span, &why, is_sure(b, &question.query)), node,
                            value.type, to);
        return us_error_value(b);
    }
    if (b->is_compiled) {
        struct udonsharp_verdict verdict = verdict_on(b, &question, &bound);
        note_verdict(b, NULL, node->span, &verdict);
        us_report_verdict(b, node->span, &verdict);
    }
    result.constant = us_fold_conversion(b, &value, to);
    return result;
}
