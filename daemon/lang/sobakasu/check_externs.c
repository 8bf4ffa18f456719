/* check_externs.c: turns each `extern` into a query for the resolver, and its answer into a type.
 *
 * Only an expression's outermost operation goes to the catalog. No rule of resolution lives here.
 */
#include "lang/sobakasu/checker.h"
#include "resolve/members.h"
#include "resolve/query.h"
#include "resolve/sobakasu/rules.h"

/* One query in the making. */
struct question {
    struct resolver r;
    struct query query;
    struct decl *binding; /* or NULL */
    struct span span;     /* the name or the operator that is asked about */
    bool is_vague;        /* some argument's type is unknown */
    bool is_hopeless;     /* the receiver or a type argument is */
    struct argument_list abi;
    sbk_type_vec type_arguments;
    type_id declared_result;
};

static type_id resolver_type(struct question *q, const struct sbk_type *type, bool *is_unknown)
{
    type_id id = sbk_type_to_resolver(&q->r, type, q->binding);
    *is_unknown |= id >= q->r.image->count.types && type_get(&q->r, id).kind == KIND_ERROR;
    return id;
}

static void set_receiver(struct question *q, const struct sbk_type *type, bool is_static)
{
    q->query.type = resolver_type(q, type, &q->is_hopeless);
    q->query.staticness = is_static ? STATIC_ONLY : INSTANCE_ONLY;
}

static void set_type_arguments(struct question *q, const struct sbk_type *const *types,
                               size_t count)
{
    type_id *ids = arena_array(q->r.arena, type_id, count);
    for (size_t i = 0; i < count; i++)
        ids[i] = resolver_type(q, types[i], &q->is_hopeless);
    q->query.type_arguments = (struct type_list){ ids, count };
}

/* For ranking completions: what the first member that has such a parameter takes there. */
static const struct sbk_type *likely_argument(struct checker *c, struct question *q, size_t index)
{
    if (!c->report.site || q->is_hopeless || q->query.kind == QUERY_OPERATOR)
        return &sbk_unknown;
    member_vec group = member_group(&q->r, q->query.type, q->query.member).candidates;
    for (size_t i = 0; i < group.count; i++) {
        struct range parameters = q->r.image->members[group.items[i]].parameters;
        if (index < parameters.count)
            return sbk_type_from_resolver(
                c->library, &q->r, q->r.image->parameters[parameters.first + index].type, NULL);
    }
    return &sbk_unknown;
}

static void set_arguments(struct checker *c, struct question *q, const struct node *first)
{
    size_t count = sbk_node_count(first);
    struct argument *items = arena_array(c->arena, struct argument, count);
    bool is_abi = first && first->kind == NODE_ABI_PARAMETER;
    for (size_t i = 0; first; first = first->next, i++) {
        const struct sbk_type *type = is_abi ? sbk_type_written(c, first->left)
                                             : sbk_check(c, first, likely_argument(c, q, i));
        items[i] = (struct argument){ resolver_type(q, type, &q->is_vague),
                                      is_abi ? first->op : PASSING_VALUE,
                                      is_abi && (first->flags & NODE_IS_MAYBE) };
        struct decl *parameter =
            is_abi && first->op != PASSING_OUT ? sbk_find_local(c, first->name) : NULL;
        if (parameter)
            sbk_mention(c, first->name_span, parameter, NULL);
    }
    q->query.arguments = (struct argument_list){ items, count };
    if (!is_abi)
        return;

    /* The list names the overload; the arguments are the wrapper's own parameters. */
    q->abi = q->query.arguments;
    q->query.abi = &q->abi;
    items = arena_array(c->arena, struct argument, sbk_decl_count(c->owner->parameters));
    count = 0;
    decl_foreach(parameter, c->owner->parameters)
        items[count++].type = resolver_type(q, sbk_type_of(parameter), &q->is_vague);
    q->query.arguments = (struct argument_list){ items, count };
}

/* The first name of a path that is a .NET type's full name; otherwise NULL. */
static const struct node *clr_root_of(struct checker *c, const struct node *path)
{
    const struct node *root = path;
    for (int count = 0; root->kind == NODE_MEMBER && count < SBK_NESTING_LIMIT; count++)
        root = root->left;
    if (root == path || root->kind != NODE_NAME || root->op != TOKEN_NAME)
        return NULL;
    struct resolver r = { .image = c->library->image, .arena = c->arena };
    return type_by_source_name(&r, sbk_dotted_name(c->arena, path, false), 0) == NO_ID ? NULL
                                                                                       : root;
}

/* A lone name, and a full .NET name, is a type before it is a variable. */
static struct meaning check_receiver(struct checker *c, const struct node *node)
{
    c->clr_root = clr_root_of(c, node);
    struct meaning meaning = sbk_meaning_as_type(c, node, WANT_ANY);
    if (meaning.kind == MEANS_CALLABLE)
        return (struct meaning){ MEANS_VALUE,
                                 .type = sbk_value_of(c, &meaning, node, &sbk_unknown) };
    if (meaning.kind == MEANS_NAMESPACE)
        sbk_report_unknown_path(c, node, "SBK2002");
    return meaning;
}

static struct meaning set_member(struct checker *c, struct question *q, const struct node *member,
                                 enum query_kind kind)
{
    const struct sbk_type *expected = c->expected;
    c->expected = &sbk_unknown;
    struct meaning receiver = check_receiver(c, member->left);
    c->expected = expected;
    struct site *site = sbk_at_site(c, member, SITE_EXTERN_MEMBER);
    if (site)
        site->base = receiver;
    q->query.kind = kind;
    q->query.member = member->name;
    q->span = member->name_span;
    q->is_hopeless |= !member->name.len;
    set_receiver(q, receiver.type, receiver.kind == MEANS_TYPE);
    return receiver;
}

static struct meaning set_method(struct checker *c, struct question *q, const struct node *call)
{
    const struct node *callee = call->left;
    bool is_generic = callee->kind == NODE_GENERIC;
    struct meaning receiver = set_member(c, q, is_generic ? callee->left : callee, QUERY_METHOD);
    if (is_generic) {
        q->type_arguments = sbk_types_written(c, callee->right);
        set_type_arguments(q, q->type_arguments.items, q->type_arguments.count);
    }
    set_arguments(c, q, call->right);
    return receiver;
}

static struct meaning set_constructor(struct checker *c, struct question *q,
                                      const struct node *node)
{
    diagnostic_vec *diagnostics = c->report.diagnostics;
    size_t before = diagnostics ? diagnostics->count : 0;
    const struct sbk_type *type = sbk_type_written(c, node->left);
    if (diagnostics && diagnostics->count > before && node->left->kind == NODE_MEMBER &&
        node->left->op != TOKEN_COLONS)
        diagnostics->items[before].code = "SBK2066"; /* a runtime name, not a source type's */
    q->query.kind = QUERY_NEW;
    q->query.member = STR("new");
    q->span = (struct span){ node->span.start, node->span.start + sizeof "new" - 1 };
    set_receiver(q, type, true);
    set_arguments(c, q, node->right);
    return (struct meaning){ MEANS_TYPE, .type = type };
}

static void set_operator(struct checker *c, struct question *q, const struct node *node)
{
    q->query.kind = QUERY_OPERATOR;
    q->query.member = node->name;
    q->span = node->name_span;
    set_receiver(q, sbk_check(c, node->left, &sbk_unknown), true);
    q->query.staticness = STATIC_EITHER;
    set_arguments(c, q, node->right);
}

/* ---- Maybe ---- */

static const struct sbk_type *maybe_of(struct checker *c, const struct sbk_type *type)
{
    struct decl *decl = sbk_lookup(c->module, STR("Maybe"), WANT_TYPE);
    if (!decl || decl->kind != DECL_ENUM || !sbk_is_maybe(sbk_type_of(decl)))
        return &sbk_unknown;
    sbk_type_vec parts = { arena_copy(c->arena, &type, sizeof type), 1 };
    return sbk_type_with(c->arena, sbk_type_of(decl), parts);
}

static const struct sbk_type *without_maybe(struct checker *c, const struct sbk_type *type)
{
    if (type->kind != SBK_TUPLE)
        return sbk_is_maybe(type) ? type->arguments[0] : type;
    sbk_type_vec items = { 0 };
    for (size_t i = 0; i < type->count; i++)
        vec_push(c->arena, &items, without_maybe(c, type->arguments[i]));
    return sbk_tuple_of(c->arena, items);
}

static void set_declared_result(struct checker *c, struct question *q)
{
    const struct sbk_type *declared =
        q->binding->annotation ? sbk_type_of(q->binding) : &sbk_unknown;
    if (q->query.is_maybe && q->binding->annotation && declared->kind == SBK_CLR &&
        declared->id != TYPE_OBJECT)
        sbk_error(c, q->binding->annotation->span, "SBK2160",
                  "'maybe extern' gives a Maybe, not the declared %s",
                  sbk_type_text(c->arena, c->module, declared).ptr);
    bool has_maybe = q->query.is_maybe;
    for (size_t i = 0; i < q->abi.count; i++)
        has_maybe |= q->abi.items[i].is_maybe;
    declared = q->is_vague ? &sbk_unknown : has_maybe ? without_maybe(c, declared) : declared;
    q->declared_result = sbk_type_to_resolver(&q->r, declared, q->binding);
    q->query.declared_result = &q->declared_result;
}

/* ---- Asking ---- */

static bool is_absence(const char *code)
{
    return !strcmp(code, "SBK2083") || !strcmp(code, "SBK2084");
}

/* Whether a diagnostic holds whatever the catalog lacks and whatever the unknown types are. */
static bool is_certain(const struct question *q, const char *code)
{
    if (!strcmp(code, "denied") || !strcmp(code, "SBK2119") || !strcmp(code, "SBK2087"))
        return true;
    return !q->r.image->is_partial && (!q->is_vague || is_absence(code));
}

static void report_failure(struct checker *c, const struct question *q,
                           const struct resolution *answer, struct sbk_reach *reach)
{
    for (size_t i = 0; i < answer->diagnostics.count; i++) {
        const struct resolve_diagnostic *found = &answer->diagnostics.items[i];
        if (!is_certain(q, found->code))
            continue;
        reach->is_denied = !strcmp(found->code, "denied");
        if (c->report.reaches && (reach->is_denied || is_absence(found->code)))
            reach->refusal = arena_str(c->report.arena, found->message);
        struct str message = found->message;
        if (answer->candidates.count == 1 && !strcmp(found->code, "SBK2085"))
            message = arena_printf(c->arena, "%.*s (%.*s)", STR_ARG(message),
                                   STR_ARG(answer->candidates.items[0].reason));
        struct diagnostic *diagnostic =
            sbk_error(c, q->span, found->code, "%.*s", STR_ARG(message));
        struct nearest nearest = { .count = MIN(answer->suggestions.count, NEAREST_COUNT) };
        for (size_t j = 0; j < nearest.count; j++)
            nearest.names[j] = answer->suggestions.items[j];
        if (is_absence(found->code))
            sbk_suggest(c, diagnostic, &nearest);
        if (diagnostic)
            diagnostic->severity = found->severity;
        return;
    }
}

static const struct sbk_type *result_of(struct checker *c, struct question *q,
                                        const struct selection *selected)
{
    if (selected->member == NO_ID)
        return sbk_type_from_resolver(c->library, &q->r, selected->result, NULL);
    sbk_type_vec items = { 0 };
    for (size_t i = 0; i < selected->outputs.count; i++) {
        const struct output *output = &selected->outputs.items[i];
        const struct sbk_type *type =
            sbk_type_from_resolver(c->library, &q->r, output->type, q->binding);
        type = output->is_maybe ? maybe_of(c, type) : type;
        if (selected->outputs.count == 1)
            return type;
        vec_push(c->arena, &items, type);
    }
    return sbk_tuple_of(c->arena, items);
}

static void mention_selected(struct checker *c, const struct question *q,
                             const struct sbk_reach *reach, const struct sbk_type *type)
{
    static const uint8_t kinds[] = { SYMBOL_METHOD, SYMBOL_PROPERTY, SYMBOL_PROPERTY,
                                     SYMBOL_CONSTRUCTOR, SYMBOL_OPERATOR };
    enum symbol_kind kind = reach->constant.len ? SYMBOL_VARIANT : kinds[q->query.kind];
    sbk_mention_other(c, (struct sbk_mention){ q->span, kind, .type = type,
                                               .signature = reach->signature,
                                               .constant = reach->constant });
}

static const struct sbk_type *ask(struct checker *c, struct question *q, member_id *chosen)
{
    struct sbk_reach reach = { q->span, NO_ID };
    const struct sbk_type *type = &sbk_unknown;
    if (!q->is_hopeless) {
        q->query.policy = c->library->environment->policy;
        q->query.omits_alternative = true;
        struct resolution answer = resolve(&q->r, &q->query);
        report_failure(c, q, &answer, &reach);
        const struct selection *selected = answer.selected;
        if (selected) {
            *chosen = selected->member;
            reach.signature = selected->signature;
            if (q->binding && q->binding->generics && q->type_arguments.count && c->report.reaches)
                reach.type_arguments =
                    sbk_type_copy(c->report.arena, sbk_tuple_of(c->arena, q->type_arguments));
            if (selected->constant.len && (c->report.reaches || c->report.mentions))
                reach.constant =
                    arena_printf(c->report.arena, "%s.%.*s = %.*s",
                                 type_text(&q->r, q->query.type, STYLE_FULL).ptr,
                                 STR_ARG(q->query.member), STR_ARG(selected->constant));
            type = result_of(c, q, selected);
            mention_selected(c, q, &reach, type);
        }
    }
    if (c->report.reaches)
        vec_push(c->report.arena, &c->report.reaches->list, reach);
    return type;
}

static const struct sbk_type *report_form(struct checker *c, const struct node *node)
{
    diagnostic_vec *diagnostics = c->report.diagnostics;
    c->report.diagnostics = NULL;
    sbk_check(c, node, c->expected);
    c->report.diagnostics = diagnostics;
    sbk_error(
        c, node->span, "SBK2087",
        "'extern' takes a method call, a property, an assignment to one, 'new' or an operator");
    return &sbk_unknown;
}

const struct sbk_type *sbk_check_extern(struct checker *c, const struct node *node,
                                        struct decl *binding)
{
    struct question q = { .r = { .image = c->library->image, .arena = c->arena },
                          .binding = binding };
    const struct node *form = node->left;
    const struct node *callee = form->kind == NODE_CALL ? form->left : form;
    callee = callee->kind == NODE_GENERIC ? callee->left : callee;
    struct meaning receiver = { MEANS_UNKNOWN };
    if (form->kind == NODE_MEMBER) {
        set_member(c, &q, form, QUERY_GET);
    } else if (form->kind == NODE_CALL && callee->kind == NODE_MEMBER) {
        receiver = set_method(c, &q, form);
    } else if (form->kind == NODE_ASSIGN && !form->name.len && form->left->kind == NODE_MEMBER) {
        set_member(c, &q, form->left, QUERY_SET);
        set_arguments(c, &q, form->right);
    } else if (form->kind == NODE_NEW) {
        receiver = set_constructor(c, &q, form);
    } else if (form->kind == NODE_UNARY || form->kind == NODE_BINARY) {
        set_operator(c, &q, form);
    } else {
        return report_form(c, form);
    }
    q.query.is_maybe = node->flags & NODE_IS_MAYBE;
    if (binding)
        set_declared_result(c, &q);

    member_id chosen = NO_ID;
    const struct sbk_type *type = ask(c, &q, &chosen);
    if (receiver.kind != MEANS_UNKNOWN && sbk_at_call(c, form)) {
        c->report.call->callee = receiver;
        c->report.call->extern_member = q.query.member;
        c->report.call->chosen_member = chosen;
    }
    return form->kind == NODE_NEW && chosen == NO_ID && !q.query.abi ? receiver.type : type;
}

void sbk_check_wrapper_constraints(struct checker *c, struct span span, struct decl *wrapper,
                                   const struct bindings *bindings)
{
    const struct reaches *reaches = sbk_reaches_of(wrapper);
    for (size_t i = 0; i < reaches->list.count; i++) {
        const struct sbk_reach *reach = &reaches->list.items[i];
        if (!reach->type_arguments || reach->wrapper)
            continue;
        struct question q = { .r = { .image = c->library->image, .arena = c->arena } };
        const struct sbk_type *given = sbk_substitute(c->arena, reach->type_arguments, bindings);
        set_type_arguments(&q, given->arguments, given->count);
        if (q.is_hopeless || !given->count)
            continue;
        struct resolution answer = { 0 };
        sobakasu_check_type_arguments(&q.r, q.r.image->externs[reach->signature].member,
                                      q.query.type_arguments, &answer);
        q.span = span;
        report_failure(c, &q, &answer, &(struct sbk_reach){ 0 });
    }
}

/* ---- Type bindings ---- */

static void find_bound_site(struct checker *c, const struct node *path)
{
    for (; path; path = path->left) {
        struct site *site = sbk_at_site(c, path, SITE_BOUND_TYPE);
        if (site)
            site->base.space = path->left ? sbk_dotted_name(c->arena, path->left, false) : STR("");
    }
}

static void check_bound_shape(struct checker *c, const struct decl *decl, type_id id)
{
    struct resolver r = { .image = c->library->image, .arena = c->arena };
    struct str name = image_str(r.image, r.image->types[id].name);
    enum shape shape = type_shape(&r, id);
    if (!c->report.diagnostics || (type_alias(id) && str_is(decl->name, type_alias(id))))
        return;
    const struct decl *first = sbk_type_declaration(c->module, sbk_clr_type(c->library, id));
    if (type_alias(id))
        sbk_error(c, decl->value->span, "SBK2070", "%s is built in, as %s", name.ptr,
                  type_alias(id));
    else if (first && first != decl)
        sbk_error(c, decl->value->span, "SBK2069", "%s is bound already, as '%.*s'", name.ptr,
                  STR_ARG(first->name));
    else if (r.image->is_partial)
        return;
    else if (!type_is_abi_available(&r, id))
        sbk_error(c, decl->value->span, "SBK2067", "%s is not exposed to Udon", name.ptr);
    else if (decl->kind != DECL_TYPE &&
             shape != (decl->kind == DECL_ENUM ? SHAPE_ENUM : SHAPE_VALUE))
        sbk_error(c, decl->value->span, "SBK2164", "%s is not %s", name.ptr,
                  decl->kind == DECL_ENUM ? "an enum" : "a struct");
}

const struct sbk_type *sbk_check_bound_type(struct checker *c, const struct decl *decl)
{
    struct resolver r = { .image = c->library->image, .arena = c->arena };
    struct str written = sbk_dotted_name(c->arena, decl->value, true);
    find_bound_site(c, decl->value);
    type_id id = type_by_runtime_name(&r, written);
    if (id != NO_ID) {
        const struct sbk_type *type = sbk_clr_type(c->library, id);
        sbk_mention_other(c, (struct sbk_mention){ decl->value->name_span, sbk_symbol_kind(decl),
                                                   .type = type, .signature = NO_ID });
        check_bound_shape(c, decl, id);
        return type;
    }
    struct str dotted = sbk_dotted_name(c->arena, decl->value, false);
    if ((id = type_by_source_name(&r, dotted, 0)) == NO_ID) {
        sbk_report_unknown_path(c, decl->value, "SBK2066");
        return sbk_clr_type_absent(c->arena, dotted);
    }
    struct str name = image_str(r.image, r.image->types[id].name);
    struct diagnostic *diagnostic =
        sbk_error(c, decl->value->span, "SBK2066", "a nested type follows a '+': %s", name.ptr);
    if (diagnostic)
        diagnostic_suggest(c->report.arena, diagnostic, decl->value->span, name);
    return sbk_clr_type(c->library, id);
}

void sbk_check_bound_member(struct checker *c, struct decl *decl, bool is_set)
{
    const struct sbk_type *owner = sbk_type_of(decl->parent);
    bool is_static = decl->kind == DECL_VARIANT;
    struct site *site = sbk_at_site(c, decl->value, SITE_BOUND_MEMBER);
    if (site)
        site->base = (struct meaning){ is_static ? MEANS_TYPE : MEANS_VALUE, .type = owner };
    struct question q = { .r = { .image = c->library->image, .arena = c->arena },
                          .query = { .kind = is_set ? QUERY_SET : QUERY_GET,
                                     .member = decl->value->name },
                          .span = decl->value->name_span,
                          .is_hopeless = owner->kind != SBK_CLR };
    set_receiver(&q, owner, is_static);
    struct argument value = { is_set ? resolver_type(&q, sbk_type_of(decl), &q.is_vague) : NO_ID };
    q.query.arguments = (struct argument_list){ &value, is_set };
    member_id chosen;
    ask(c, &q, &chosen);
}
