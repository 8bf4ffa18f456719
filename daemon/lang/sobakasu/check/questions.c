/* questions.c: asking the resolver, and telling its answer. No rule of resolution lives here. */
#include "lang/sobakasu/check/questions.h"

#include "resolve/members.h"
#include "resolve/sobakasu/rules.h"

enum { SHOWN_CANDIDATE_LIMIT = 4, KEPT_ANSWER_LIMIT = 20000 };

/* A question in the resolver's terms. */
struct asking {
    struct resolver r;
    struct query query;
    struct argument_list abi;
    type_id vague;    /* the gravest vague type among its parts; or 0 */
    bool is_hopeless; /* the receiver or a type argument is vague */
};

static type_id translate(struct checker *c, struct asking *a, type_id type, bool is_essential)
{
    type_id id = sbk_type_to_resolver(c->types, &a->r, type);
    if (id >= a->r.image->count.types && type_get(&a->r, id).kind == KIND_ERROR) {
        a->vague = type == SBK_ERROR_TYPE || a->vague == SBK_ERROR_TYPE ? SBK_ERROR_TYPE
                                                                        : SBK_UNKNOWN_TYPE;
        a->is_hopeless |= is_essential;
    }
    return id;
}

static struct argument_list translate_arguments(struct checker *c, struct asking *a,
                                                struct type_list types, const struct node *abi)
{
    struct argument *items = arena_array(c->arena, struct argument, types.count);
    for (size_t i = 0; i < types.count; i++) {
        items[i].type = translate(c, a, types.items[i], false);
        if (abi) {
            items[i].passing = abi->parameter.passing;
            items[i].is_maybe = abi->flags & NODE_IS_MAYBE;
            abi = abi->next;
        }
    }
    return (struct argument_list){ items, types.count };
}

static void prepare(struct checker *c, const struct question *q, struct asking *a)
{
    *a = (struct asking){ { .image = c->library->image, .arena = c->arena },
                          { .kind = q->kind,
                            .staticness = q->staticness,
                            .member = q->member,
                            .is_maybe = q->is_maybe,
                            .policy = c->library->environment->policy,
                            .omits_alternative = true } };
    a->query.type = translate(c, a, q->receiver, true);
    a->query.arguments = translate_arguments(c, a, q->arguments, NULL);
    type_id *given = arena_array(c->arena, type_id, q->type_arguments.count);
    for (size_t i = 0; i < q->type_arguments.count; i++)
        given[i] = translate(c, a, q->type_arguments.items[i], true);
    a->query.type_arguments = (struct type_list){ given, q->type_arguments.count };
    a->abi = translate_arguments(c, a, q->abi_types, q->abi);
    a->query.abi = q->abi ? &a->abi : NULL;
}

/* ---- Failures ---- */

static bool is_absence(enum sbk_code code)
{
    return code == CODE_UNKNOWN_CLR_MEMBER || code == CODE_UNEXPOSED_CLR_MEMBER;
}

/* Whether a diagnostic holds whatever the catalog lacks and whatever the vague types are. */
static bool is_certain(const struct asking *a, enum sbk_code code)
{
    if (code == CODE_DENIED || code == CODE_AGGREGATE_EXTERN || code == CODE_EXTERN_FORM)
        return true;
    return !a->r.image->is_partial && (!a->vague || is_absence(code));
}

static bool resolves_as(struct asking *a, enum query_kind kind, enum staticness staticness)
{
    struct query other = a->query;
    other.kind = kind;
    other.staticness = staticness;
    return resolve(&a->r, &other).selected;
}

/* The member may exist, but as another sort of thing than was written. */
static bool advise_other_sort(struct checker *c, const struct question *q, struct asking *a,
                              struct diagnostic *diagnostic)
{
    bool is_static = q->staticness == STATIC_ONLY;
    if (!q->form || q->kind > QUERY_SET)
        return false;
    if (q->kind == QUERY_METHOD && !q->arguments.count &&
        resolves_as(a, QUERY_GET, q->staticness)) {
        sbk_advise(c, diagnostic, "it is a property, so leave out the parentheses");
        sbk_add_fix(c, diagnostic, "Remove '()'", (struct span){ q->span.end, q->form->span.end },
                    STR(""));
    } else if (q->kind == QUERY_GET && resolves_as(a, QUERY_METHOD, q->staticness)) {
        sbk_advise(c, diagnostic, "it is a method, so add '()'");
        sbk_add_fix(c, diagnostic, "Add '()'", empty_at(q->span.end), STR("()"));
    } else if (resolves_as(a, q->kind, is_static ? INSTANCE_ONLY : STATIC_ONLY)) {
        sbk_advise(c, diagnostic, "%s",
                   is_static ? "it needs a value of that type before it"
                             : "it is static, so write the type's full name before it");
    } else {
        return false;
    }
    return true;
}

static void advise_candidates(struct checker *c, struct asking *a, struct diagnostic *diagnostic,
                              const struct resolution *answer)
{
    struct buf list = { .arena = c->arena };
    size_t count = 0;
    for (size_t i = 0; i < answer->candidates.count && count <= SHOWN_CANDIDATE_LIMIT; i++) {
        const struct candidate *candidate = &answer->candidates.items[i];
        if (candidate->signature == NO_ID)
            continue;
        buf_puts(&list, count ? ", " : "");
        buf_append(&list, count++ == SHOWN_CANDIDATE_LIMIT
                              ? STR("...")
                              : member_text(&a->r, candidate->member, STYLE_SHORT));
    }
    if (answer->candidates.count == 1)
        sbk_advise(c, diagnostic, "%.*s", STR_ARG(answer->candidates.items[0].reason));
    if (count)
        sbk_advise(c, diagnostic, "Udon has %s", buf_str(&list).ptr);
}

static void advise(struct checker *c, const struct question *q, struct asking *a,
                   struct diagnostic *diagnostic, const struct resolution *answer,
                   enum sbk_code code)
{
    if (code == CODE_AGGREGATE_EXTERN)
        sbk_advise(c, diagnostic, "pass its parts");
    if (code == CODE_MAYBE_RESULT)
        sbk_advise(c, diagnostic, "leave out 'maybe'");
    if (code == CODE_NO_EXTERN_FITS)
        advise_candidates(c, a, diagnostic, answer);
    if (!is_absence(code) || advise_other_sort(c, q, a, diagnostic) || q->kind == QUERY_NEW)
        return;
    struct nearest nearest = { q->member, .count = MIN(answer->suggestions.count, NEAREST_COUNT) };
    for (size_t i = 0; i < nearest.count; i++)
        nearest.names[i] = answer->suggestions.items[i];
    if (q->form)
        sbk_suggest(c, diagnostic, q->span, &nearest);
}

/* Returns whether something is surely wrong. */
static bool report_failure(struct checker *c, const struct question *q, struct asking *a,
                           const struct resolution *answer, struct sbk_reach *reach)
{
    for (size_t i = 0; i < answer->diagnostics.count; i++) {
        const struct resolve_diagnostic *found = &answer->diagnostics.items[i];
        enum sbk_code code = sbk_code_named(found->code);
        if (code == SBK_CODE_COUNT || !is_certain(a, code) ||
            (is_earlier(c) && code == CODE_NO_EXTERN_FITS && sbk_may_omit_array(c, q, answer)))
            continue;
        /* The earlier compiler finds the operators that .NET declares as it does methods. */
        if (is_earlier(c) && code == CODE_BINARY_OPERATOR && answer->candidates.count &&
            sbk_is_declared_operator(q))
            code = CODE_NO_EXTERN_FITS;
        reach->is_denied = code == CODE_DENIED;
        if (reach->is_denied || is_absence(code))
            reach->refusal = found->message;
        struct diagnostic *diagnostic =
            sbk_report(c, q->span, code, "%.*s", STR_ARG(found->message));
        if (diagnostic && sbk_wants_suggestions(c))
            advise(c, q, a, diagnostic, answer, code);
        return true;
    }
    return false;
}

/* ---- Results ---- */

/* Today the library marks the enum, so a module need not see its name. */
static type_id maybe_of(struct checker *c, const struct question *q, type_id type)
{
    if (is_earlier(c) && sbk_element_of(c->types, type) != NO_ID) {
        sbk_report(c, q->span, CODE_NO_EXTERN_FITS,
                   "the installed Sobakasu cannot test an array for null; leave out 'maybe'");
        return SBK_ERROR_TYPE;
    }
    const struct named *named = sbk_lookup(c->module, STR("Maybe"));
    const struct decl *decl = named->type;
    if (decl && decl->kind == DECL_ENUM && sbk_decl_count(decl->generics) == 1)
        return sbk_applied(c->types, sbk_type_named_by(decl), (struct type_list){ &type, 1 });
    if (!is_earlier(c) || named->is_unsure)
        return SBK_UNKNOWN_TYPE;
    sbk_report(c, q->span, q->is_maybe ? CODE_MAYBE_RESULT : CODE_BOUND_KIND,
               "'maybe' needs the enum Maybe<T> in scope");
    return SBK_ERROR_TYPE;
}

static type_id result_of(struct checker *c, const struct question *q, const struct asking *a,
                         const struct selection *selected)
{
    if (selected->member == NO_ID)
        return q->receiver;
    type_id *items = arena_array(c->arena, type_id, selected->outputs.count);
    for (size_t i = 0; i < selected->outputs.count; i++) {
        const struct output *output = &selected->outputs.items[i];
        type_id type = sbk_wrapper_of(
            c->module, sbk_type_from_resolver(c->types, &a->r, output->type, q->type_arguments));
        items[i] = output->is_maybe ? maybe_of(c, q, type) : type;
    }
    return selected->outputs.count == 1
               ? items[0]
               : sbk_tuple_of(c->types, (struct type_list){ items, selected->outputs.count });
}

static struct extern_answer resolve_question(struct checker *c, const struct question *q,
                                             bool *is_clean)
{
    struct asking a;
    prepare(c, q, &a);
    struct extern_answer answer = { a.vague ? a.vague : SBK_UNKNOWN_TYPE,
                                    NO_ID,
                                    { NO_ID, .type_arguments = NO_ID } };
    if (a.is_hopeless || !q->member.len)
        return answer;
    struct resolution resolution = resolve(&a.r, &a.query);
    answer.is_refused = report_failure(c, q, &a, &resolution, &answer.reach);
    if (answer.is_refused)
        answer.type = SBK_ERROR_TYPE;
    const struct selection *selected = resolution.selected;
    if (!selected)
        return answer;
    answer.type = result_of(c, q, &a, selected);
    answer.member = selected->member;
    answer.reach.signature = selected->signature;
    if (c->owner->generics && q->type_arguments.count)
        answer.reach.type_arguments = sbk_tuple_of(c->types, q->type_arguments);
    if (selected->constant.len)
        answer.reach.constant =
            arena_printf(c->arena, "%s.%.*s = %.*s", type_text(&a.r, a.query.type, STYLE_FULL).ptr,
                         STR_ARG(q->member), STR_ARG(selected->constant));
    *is_clean = !resolution.diagnostics.count && !a.vague;
    return answer;
}

/* Most questions come again and again. One that no module's own types play a part in has one answer
 * for the whole library; the earlier dialect's result also depends on the bindings in scope. */
static struct str key_of_question(struct checker *c, const struct question *q)
{
    if (q->abi || q->is_maybe || q->type_arguments.count)
        return STR("");
    const uint32_t head[] = { q->kind, q->staticness, q->receiver, (uint32_t)q->arguments.count };
    struct buf key = { .arena = c->arena };
    buf_append(&key, key_of(head, sizeof head));
    buf_append(&key, key_of(q->arguments.items, q->arguments.count * sizeof(type_id)));
    buf_append(&key, q->member);
    return buf_str(&key);
}

struct extern_answer sbk_ask(struct checker *c, const struct question *q)
{
    struct library *library = c->library;
    struct str key = key_of_question(c, q);
    const struct extern_answer *known = key.len ? map_get(&library->answers, key) : NULL;
    bool is_clean = false;
    struct extern_answer answer = known ? *known : resolve_question(c, q, &is_clean);
    if (is_clean && key.len && (answer.type <= TYPE_F64 || !is_earlier(c)) &&
        library->answers.entries.count < KEPT_ANSWER_LIMIT) {
        struct extern_answer *kept = arena_copy(&library->arena, &answer, sizeof answer);
        kept->reach.constant = arena_str(&library->arena, answer.reach.constant);
        map_put(&library->arena, &library->answers, arena_str(&library->arena, key), kept);
    }
    sbk_note_reach(c, q->span, &answer.reach);
    return answer;
}

void sbk_check_constraints(struct checker *c, struct span span, const struct decl *wrapper,
                           struct type_list type_arguments)
{
    const struct reaches *reaches = c->diagnostics ? sbk_reaches_of(wrapper) : NULL;
    for (size_t i = 0; reaches && i < reaches->list.count; i++) {
        const struct sbk_reach *reach = &reaches->list.items[i];
        if (reach->type_arguments == NO_ID)
            continue;
        type_id given = sbk_substitute(c->types, reach->type_arguments, (struct type_list){ 0 },
                                       type_arguments);
        struct question q = { .receiver = TYPE_OBJECT,
                              .type_arguments = sbk_type(c->types, given).parts,
                              .span = span };
        struct asking a;
        prepare(c, &q, &a);
        struct resolution answer = { 0 };
        if (!a.is_hopeless && q.type_arguments.count)
            sobakasu_check_type_arguments(&a.r, a.r.image->externs[reach->signature].member,
                                          a.query.type_arguments, &answer);
        report_failure(c, &q, &a, &answer, &(struct sbk_reach){ 0 });
    }
}
