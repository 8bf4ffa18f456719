/* check_calls.c: calls of source functions, operators, and building variants and structs.
 *
 * Types choose among overloads but are never a reason to complain: wrappers and .NET paths are one
 * type here and may be two to the compiler. Only the number of arguments is checked.
 */
#include "lang/sobakasu/checker.h"
#include "resolve/sobakasu/rules.h"

/* One call against its overloads. */
struct call {
    const struct meaning *callee;
    bool passes_state;
    sbk_type_vec type_arguments, arguments;
    size_t count; /* of the arguments, which are typed later */
};

static bool fits_count(const struct call *call, const struct decl *decl)
{
    bool takes_state = decl->flags & DECL_TAKES_STATE;
    if (call->passes_state ? !takes_state : takes_state && !call->callee->may_omit_state)
        return false;
    return sbk_decl_count(decl->parameters) == call->count;
}

static void bind_written(const struct call *call, struct decl *decl, struct bindings *bindings)
{
    bindings->count = 0;
    if (decl->parent && decl->parent->generics)
        sbk_unify(bindings, sbk_type_of(decl->parent), call->callee->type);
    size_t i = 0;
    decl_foreach(parameter, decl->generics)
        if (i < call->type_arguments.count)
            sbk_unify(bindings, sbk_type_of(parameter), call->type_arguments.items[i++]);
}

/* Arguments convert as they do for an extern. */
static int argument_cost(struct checker *c, const struct sbk_type *from, const struct sbk_type *to)
{
    if (sbk_types_match(from, to))
        return 0;
    if (to->kind != SBK_CLR || to->id >= COUNT_OF(sbk_builtins))
        return COST_IMPOSSIBLE;
    struct resolver r = { .image = c->library->image, .arena = c->arena };
    int cost = sobakasu_conversion_cost(&r, sbk_type_to_resolver(&r, from, NULL), to->id);
    return cost ? cost : to->id == TYPE_OBJECT ? COST_TO_OBJECT : COST_IMPOSSIBLE;
}

static int overload_cost(struct checker *c, const struct call *call, struct decl *decl)
{
    if (sbk_decl_count(decl->generics) != call->type_arguments.count)
        return COST_IMPOSSIBLE;
    if (call->callee->follows_state && !(decl->flags & DECL_TAKES_STATE))
        return COST_IMPOSSIBLE;
    struct bindings bindings;
    bind_written(call, decl, &bindings);
    int total = 0;
    size_t i = 0;
    decl_foreach(parameter, decl->parameters) {
        const struct sbk_type *type = sbk_substitute(c->arena, sbk_type_of(parameter), &bindings);
        int cost = argument_cost(c, call->arguments.items[i++], type);
        if (cost == COST_IMPOSSIBLE)
            return cost;
        total += cost;
    }
    return total;
}

static const struct sbk_type *result_of(struct checker *c, const struct call *call,
                                        struct decl *decl, const struct sbk_type *expected)
{
    const struct sbk_type *result = sbk_type_of(decl);
    if (!result->is_open)
        return result;
    struct bindings bindings;
    bind_written(call, decl, &bindings);
    size_t i = 0;
    decl_foreach(parameter, decl->parameters)
        sbk_unify(&bindings, sbk_type_of(parameter), call->arguments.items[i++]);
    sbk_unify(&bindings, result, expected);
    return sbk_substitute(c->arena, result, &bindings);
}

struct choice {
    struct decl *decl; /* the likeliest; NULL if none takes that many arguments */
    bool is_sure, applies;
    const struct sbk_type *result;
};

/* With an argument of unknown type every overload that applies may be the one. */
static struct choice choose(struct checker *c, const struct call *call,
                            const struct sbk_type *expected)
{
    bool is_vague = false;
    for (size_t i = 0; i < call->arguments.count; i++)
        is_vague |= call->arguments.items[i]->is_vague;
    struct choice choice = { .result = &sbk_unknown };
    unsigned best = 0;
    for (size_t i = 0; i < call->callee->overload_count; i++) {
        struct decl *decl = call->callee->overloads[i];
        if (!fits_count(call, decl))
            continue;
        int cost = overload_cost(c, call, decl);
        unsigned rank = cost == COST_IMPOSSIBLE ? UINT32_MAX : is_vague ? 0 : (unsigned)cost;
        if (choice.decl && rank > best)
            continue;
        const struct sbk_type *result = result_of(c, call, decl, expected);
        if (!choice.decl || rank < best) {
            choice = (struct choice){ decl, true, cost != COST_IMPOSSIBLE, result };
            best = rank;
            continue;
        }
        choice.is_sure = false;
        if (result->is_vague || !sbk_types_match(result, choice.result))
            choice.result = &sbk_unknown;
    }
    return choice;
}

/* The first overload that takes that many arguments tells what each is likely to be. While the
 * call is being typed there may be more to come. Among rivals that is a guess, which may rank
 * completions but must not give `[1.0]` the type `[i32]`. */
static void check_arguments(struct checker *c, struct call *call, const struct node *first,
                            const struct sbk_type *expected)
{
    struct decl *guide = NULL;
    size_t rivals = 0;
    for (size_t i = 0; first && i < call->callee->overload_count; i++)
        if (fits_count(call, call->callee->overloads[i]) && rivals++ == 0)
            guide = call->callee->overloads[i];
    if (!guide && call->callee->overload_count)
        guide = call->callee->overloads[0];
    struct bindings bindings = { 0 };
    struct decl *parameter = guide ? guide->parameters : NULL;
    if (parameter) {
        bind_written(call, guide, &bindings);
        sbk_unify(&bindings, sbk_type_of(guide), expected);
    }
    for (const struct node *argument = first; argument; argument = argument->next) {
        const struct sbk_type *hint = parameter ? sbk_type_of(parameter) : &sbk_unknown;
        bool holds_cursor =
            c->report.site && span_touches(argument->span, c->module->syntax.cursor);
        hint =
            rivals > 1 && !holds_cursor ? &sbk_unknown : sbk_substitute(c->arena, hint, &bindings);
        vec_push(c->arena, &call->arguments, sbk_check(c, argument, hint));
        parameter = parameter ? parameter->next : NULL;
    }
}

static void report_count(struct checker *c, const struct call *call, const struct node *name)
{
    const struct meaning *callee = call->callee;
    const struct decl *first = callee->overloads[0];
    if (!c->report.diagnostics || first->module->syntax.has_errors ||
        (callee->type->kind != SBK_UNKNOWN &&
         !sbk_member_scopes(c->module, callee->type)->is_known))
        return;
    uint64_t counts = 0;
    for (size_t i = 0; i < callee->overload_count; i++)
        counts |= 1ULL << MIN(sbk_decl_count(callee->overloads[i]->parameters), 63);
    const char *code = first->kind == DECL_VARIANT ? "SBK2114" : "SBK2004";
    if (call->count < 63 && (counts >> call->count & 1)) {
        sbk_error(c, name->name_span, code, "'%.*s' %s 'state' as its first argument",
                  STR_ARG(name->name), call->passes_state ? "does not take" : "takes");
        return;
    }
    str_vec choices = { 0 };
    for (uint64_t rest = counts; rest; rest &= rest - 1)
        vec_push(c->arena, &choices, arena_printf(c->arena, "%d", __builtin_ctzll(rest)));
    struct buf text = { .arena = c->arena };
    buf_put_choices(&text, choices.items, choices.count);
    sbk_error(c, name->name_span, code, "'%.*s' takes %s argument%s, not %zu", STR_ARG(name->name),
              buf_str(&text).ptr, counts == 2 ? "" : "s", call->count);
}

const struct sbk_type *sbk_check_call(struct checker *c, const struct meaning *meaning,
                                      const struct node *callee, const struct node *node,
                                      const struct sbk_type *expected)
{
    bool is_callable = meaning->kind == MEANS_CALLABLE;
    struct call call = { is_callable ? meaning : &(const struct meaning){ 0 } };
    const struct node *first = node ? node->right : NULL;
    c->in_send = false;
    if (first && first->kind == NODE_NAME && first->op == TOKEN_STATE) {
        sbk_meaning_of(c, first, WANT_VALUE);
        call.passes_state = true;
        first = first->next;
    }
    if (is_callable && callee->kind == NODE_GENERIC) {
        call.type_arguments = sbk_types_written(c, callee->right);
        callee = callee->left;
    }
    call.count = sbk_node_count(first);
    check_arguments(c, &call, first, expected);
    if (!is_callable) /* `xs.length()` is the one value that may be called */
        return meaning->kind == MEANS_VALUE && !call.count ? meaning->type : &sbk_unknown;

    struct choice choice = choose(c, &call, expected);
    if (sbk_at_call(c, node)) {
        c->report.call->callee = *meaning;
        c->report.call->chosen = choice.applies ? choice.decl : NULL;
    }
    sbk_mention(c, callee->name_span, choice.decl ? choice.decl : meaning->overloads[0], NULL);
    if (!choice.decl)
        report_count(c, &call, callee);
    else if (choice.is_sure)
        sbk_note_wrapper(c, callee->name_span, choice.decl);
    if (choice.is_sure && choice.applies && call.type_arguments.count && c->report.diagnostics &&
        (choice.decl->flags & DECL_IS_BINDING)) {
        struct bindings bindings;
        bind_written(&call, choice.decl, &bindings);
        sbk_check_wrapper_constraints(c, callee->name_span, choice.decl, &bindings);
    }
    return choice.result;
}

/* What the earlier compilers had built in, and the library declares today. */
static const struct sbk_type *primitive_result(struct str name, const struct sbk_type *left,
                                               const struct sbk_type *right)
{
    bool is_closed = left->kind == SBK_CLR &&
                     (left->id == TYPE_BOOL || left->id == TYPE_I32 || left->id == TYPE_I64 ||
                      (left->id >= TYPE_U32 && left->id <= TYPE_F64));
    bool is_shift = str_eq(name, STR("<<")) || str_eq(name, STR(">>"));
    const struct sbk_type *operand = is_shift ? &sbk_builtins[TYPE_I32] : left;
    return is_closed && (right ? right == operand : left->id != TYPE_U32) ? left : &sbk_unknown;
}

const struct sbk_type *sbk_check_operator(struct checker *c, const struct node *node,
                                          const struct sbk_type *left, const struct sbk_type *right)
{
    struct str name = right ? node->name : arena_concat(c->arena, STR("@"), node->name);
    const decl_vec *owners = &sbk_member_scopes(c->module, left)->owners;
    decl_vec overloads = { 0 };
    for (size_t i = 0; i < owners->count; i++)
        for (struct decl *decl = sbk_member(owners->items[i], name); decl; decl = decl->twin)
            vec_push(c->arena, &overloads, decl);

    struct meaning callee = { MEANS_CALLABLE, .type = left, .overloads = overloads.items,
                              .overload_count = overloads.count };
    struct call call = { &callee, .arguments = { &right, right != NULL }, .count = right != NULL };
    struct choice choice = choose(c, &call, &sbk_unknown);
    if (!choice.applies)
        return primitive_result(name, left, right);
    if (choice.is_sure) {
        sbk_mention(c, node->name_span, choice.decl, NULL);
        sbk_note_wrapper(c, node->name_span, choice.decl);
    }
    return choice.result;
}

struct decl *sbk_check_field(struct checker *c, const struct node *record, const struct node *name,
                             struct decl *owner)
{
    struct site *site = sbk_at_site(c, name, SITE_FIELD);
    if (site) {
        site->base.decl = owner;
        site->record = record;
    }
    struct decl *field = owner ? sbk_member(owner, name->name) : NULL;
    if (field || !owner || owner->module->syntax.has_errors || !c->report.diagnostics)
        return field;
    struct nearest nearest = nearest_to(name->name);
    decl_foreach(member, sbk_wants_suggestions(c) ? owner->members : NULL)
        nearest_offer(&nearest, member->name);
    sbk_suggest(c,
                sbk_error(c, name->name_span, c->in_pattern ? "SBK2130" : "SBK2106",
                          "%.*s has no field '%.*s'", STR_ARG(owner->name), STR_ARG(name->name)),
                &nearest);
    return NULL;
}

static void report_missing_field(struct checker *c, const struct node *node, struct decl *owner)
{
    if (owner->value || owner->module->syntax.has_errors)
        return;
    decl_foreach(field, owner->members) {
        const struct node *given = node->right;
        while (given && !str_eq(given->name, field->name))
            given = given->next;
        if (!given) {
            sbk_error(c, node->left->span, "SBK2107", "%.*s needs its field '%.*s'",
                      STR_ARG(owner->name), STR_ARG(field->name));
            return;
        }
    }
}

const struct sbk_type *sbk_check_record(struct checker *c, const struct node *node,
                                        const struct sbk_type *expected)
{
    struct meaning meaning = sbk_meaning_as_type(c, node->left, WANT_VALUE | WANT_TYPE);
    struct decl *owner = NULL;
    if (meaning.kind == MEANS_TYPE) {
        owner = sbk_type_declaration(c->module, meaning.type);
    } else if (meaning.kind == MEANS_CALLABLE) {
        owner = meaning.overloads[0];
        sbk_mention(c, node->left->name_span, owner, NULL);
    }
    if (owner && owner->kind != DECL_STRUCT && owner->kind != DECL_VARIANT)
        owner = NULL;

    const struct sbk_type *whole = owner ? sbk_type_of(owner) : &sbk_unknown;
    struct bindings bindings = { 0 };
    sbk_unify(&bindings, whole, meaning.type);
    sbk_unify(&bindings, whole, expected);
    size_t known = 0, count = 0;
    node_foreach(given, node->right) {
        struct decl *field = sbk_check_field(c, node, given, owner);
        const struct sbk_type *declared = field ? sbk_type_of(field) : &sbk_unknown;
        const struct sbk_type *hint = sbk_substitute(c->arena, declared, &bindings);
        if (field)
            sbk_mention(c, given->name_span, field, hint);
        sbk_unify(&bindings, declared, sbk_check(c, given->left, hint));
        known += field != NULL;
        count++;
    }
    if (owner && known == count && count < sbk_decl_count(owner->members))
        report_missing_field(c, node, owner);
    return sbk_substitute(c->arena, whole, &bindings);
}
