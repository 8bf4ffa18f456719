/* questions.c: asks the resolver about one use, and records its answer. */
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
    if (verdict.ruling != UDONSHARP_ACCEPTS)
        us_report_refusal(b, question, bound, &verdict);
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
    bool may_be_dormant = member->decl->modifiers & (US_VIRTUAL | US_OVERRIDE);
    if (owner->is_behaviour && !us_is_static(member) &&
        !(is_direct && (is_method || may_be_dormant)))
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

void us_settle(struct us_binder *b, const struct us_question *question,
               const struct cs_bound *bound)
{
    struct us_fact *fact = us_fact(b, question->node);
    if (fact) {
        fact->member = bound->member;
        fact->candidates = bound->candidates;
    }
    if (bound->outcome == CS_FAILED)
        us_report_failure(b, question, bound);
    if (bound->outcome == CS_FAILED ||
        (bound->outcome == CS_BOUND &&
         us_check_obsolete_member(b, question->span,
                                  cs_named_member(b->r, &question->query, bound)))) {
        us_note_unbound(b, question->span);
        return;
    }
    if (!b->is_compiled)
        return;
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
        us_report_conversion(b, &question, &bound);
        return us_error_value(b);
    }
    if (b->is_compiled) {
        us_check_nameof(b, node, to);
        struct udonsharp_verdict verdict = verdict_on(b, &question, &bound);
        note_verdict(b, NULL, node->span, &verdict);
        us_when_emitted(b, us_report_verdict(b, node->span, &verdict));
    }
    result.constant = us_fold_conversion(b, &value, to);
    return result;
}
