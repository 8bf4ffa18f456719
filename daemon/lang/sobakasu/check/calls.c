/* calls.c: calls of source functions and declared operators, and the choice among overloads.
 *
 * An argument costs 0 if it has the parameter's type, 1 for each step that it widens, and 1000 if
 * it is boxed. The lowest sum wins, and a tie fails.
 */
#include "lang/sobakasu/check/calls.h"

#include "resolve/sobakasu/rules.h"

enum { FEW_OVERLOADS = 16 }; /* of more, the one that fits exactly is found in a table */

type_id sbk_type_in_call(const struct checker *c, const struct call *call,
                         const struct decl *member)
{
    type_id type = type_in_use(member);
    if (type < c->library->image->count.types)
        return type;
    type = sbk_substitute(c->types, type, call->of_type, call->of_function);
    const struct decl *function = member->kind == DECL_PARAMETER ? member->parent : member;
    /* Whether today's compiler infers a function's type arguments is not known. */
    bool is_inferred = function->generics && !call->of_function.count;
    return is_inferred && sbk_type(c->types, type).is_open ? SBK_UNKNOWN_TYPE : type;
}

static bool suits_route(const struct call *call, const struct decl *decl)
{
    bool takes_state = decl->flags & DECL_TAKES_STATE;
    switch (call->callee->route) {
    case ROUTE_INSTANCE:
        return (decl->flags & DECL_TAKES_SELF) && !call->passes_state;
    case ROUTE_STATIC:
        return (decl->flags & DECL_IS_STATIC) && !call->passes_state;
    case ROUTE_STATE:
        return takes_state && !call->passes_state;
    case ROUTE_BEHAVIOR:
        return takes_state == call->passes_state;
    default:
        return takes_state || !call->passes_state;
    }
}

bool sbk_is_candidate(const struct checker *c, const struct call *call, const struct decl *decl)
{
    return suits_route(call, decl) && sbk_is_visible(c->module, decl);
}

bool sbk_takes_count(const struct call *call, const struct decl *decl)
{
    return sbk_decl_count(decl->parameters) == call->arguments.count &&
           (!call->of_function.count || sbk_decl_count(decl->generics) == call->of_function.count);
}

static int cost_of(const struct checker *c, const struct call *call, const struct decl *decl)
{
    if (!sbk_takes_count(call, decl) || !sbk_is_candidate(c, call, decl))
        return COST_IMPOSSIBLE;
    int total = decl->generics && !call->of_function.count; /* a plain one comes first */
    const type_id *argument = call->arguments.items;
    decl_foreach(parameter, decl->parameters) {
        type_id wanted = sbk_type_in_call(c, call, parameter), given = *argument++;
        enum sbk_conversion conversion = sbk_conversion(c->types, given, wanted);
        if (conversion == SBK_DOES_NOT_FIT)
            return COST_IMPOSSIBLE;
        total += conversion == SBK_BOXES    ? COST_TO_OBJECT
                 : conversion == SBK_WIDENS ? (int)(wanted - given)
                                            : 0;
    }
    return total;
}

static struct map *file_overloads(struct arena *arena, const decl_vec *overloads)
{
    struct map *by_types = arena_new(arena, struct map);
    for (size_t i = 0; i < overloads->count; i++) {
        size_t count = sbk_decl_count(overloads->items[i]->parameters), j = 0;
        type_id *types = arena_array(arena, type_id, count);
        decl_foreach(parameter, overloads->items[i]->parameters)
            types[j++] = sbk_type_of(parameter);
        map_put(arena, by_types, key_of(types, count * sizeof *types), (void *)overloads->items[i]);
    }
    return by_types;
}

/* So that many calls among many overloads cost their sum, not their product. */
static const struct decl *exact_overload(struct checker *c, const struct call *call)
{
    const decl_vec *overloads = call->callee->overloads;
    struct session *session = c->session;
    struct str key = key_of(&overloads->items, sizeof overloads->items);
    struct map *by_types = map_get(&session->choices, key);
    if (!by_types) {
        by_types = file_overloads(session->arena, overloads);
        map_put(session->arena, &session->choices, key, by_types);
    }
    const struct decl *found =
        map_get(by_types, key_of(call->arguments.items, call->arguments.count * sizeof(type_id)));
    return found && cost_of(c, call, found) == 0 ? found : NULL;
}

/* With an argument of a vague type, every overload that fits may be the one. */
static struct choice choose(struct checker *c, const struct call *call)
{
    const decl_vec *overloads = call->callee->overloads;
    bool has_table =
        overloads->count > FEW_OVERLOADS && c->session && !call->is_vague && !call->of_type.count;
    struct choice choice = { has_table ? exact_overload(c, call) : NULL };
    if (choice.decl)
        return choice;
    int best = 0;
    for (size_t i = 0; i < overloads->count; i++) {
        const struct decl *decl = overloads->items[i];
        int cost = cost_of(c, call, decl);
        if (cost == COST_IMPOSSIBLE || (choice.decl && cost > best && !call->is_vague))
            continue;
        if (choice.decl && (cost == best || call->is_vague)) {
            choice.is_tied = true;
            choice.results_differ |=
                sbk_type_in_call(c, call, decl) != sbk_type_in_call(c, call, choice.decl);
        } else {
            choice = (struct choice){ decl };
            best = cost;
        }
    }
    return choice;
}

/* ---- Calling ---- */

static void note_callee(struct checker *c, const struct call *call, const struct decl *decl,
                        bool is_doubtful)
{
    struct typed *facts = facts_of(c, call->path);
    facts->target = decl;
    facts->meaning = MEANS_FUNCTION;
    facts->overloads = call->callee->overloads;
    sbk_note_call(c, decl, call->callee->type,
                  &(struct call_edge){ .path = call->path->span,
                                       .name = call->name,
                                       .route = call->callee->route,
                                       .has_list = call->node,
                                       .passes_state = call->passes_state,
                                       .is_doubtful = is_doubtful });
}

static void accept(struct checker *c, const struct call *call, const struct decl *decl)
{
    note_callee(c, call, decl, false);
    const struct node *argument = call->first_argument;
    const type_id *type = call->arguments.items;
    for (const struct decl *parameter = decl->parameters; parameter && argument;
         parameter = parameter->next, argument = argument->next)
        sbk_note_passed(c, argument, *type++, sbk_type_in_call(c, call, parameter));
    sbk_note_wrapper(c, call->name, decl);
    if (call->of_function.count && (decl->flags & DECL_IS_BINDING))
        sbk_check_constraints(c, call->name, decl, call->of_function);
    if (!(decl->flags & DECL_IS_MUTABLE))
        return;
    if (call->path->kind == NODE_MEMBER)
        sbk_check_mutable_receiver(c, call->path->path.base, call->name);
    else if (call->path->kind == NODE_BINARY || call->path->kind == NODE_UNARY)
        sbk_check_mutable_receiver(c, call->path->operation.left, call->name);
}

/* Gives what the call most likely returns. */
static type_id refuse(struct checker *c, const struct call *call, const struct choice *choice)
{
    const decl_vec *overloads = call->callee->overloads;
    const struct decl *likeliest = choice->decl ? choice->decl : overloads->items[0];
    type_id vague = sbk_report_failed_call(c, call, choice) ? SBK_ERROR_TYPE : SBK_UNKNOWN_TYPE;
    note_callee(c, call, likeliest, true);
    for (size_t i = 0; i < overloads->count; i++)
        sbk_decl_facts(overloads->items[i])->is_used = true;
    bool is_sure = choice->decl ? !choice->results_differ : overloads->count == 1 && call->node;
    return is_sure ? sbk_type_in_call(c, call, likeliest) : vague;
}

/* Only a function that has one overload and is called by a plain name tells its arguments what
 * they should be. Today's ways into the behavior may too, so they are given the benefit. */
static void check_arguments(struct checker *c, struct call *call)
{
    enum route route = call->callee->route;
    bool is_guided =
        call->callee->overloads->count == 1 && (route == ROUTE_NAME || route >= ROUTE_STATE);
    const struct decl *parameter = call->callee->overloads->items[0]->parameters;
    size_t count = sbk_node_count(call->first_argument), i = 0;
    type_id *types = arena_alloc(c->arena, count * sizeof *types);
    node_foreach(argument, call->first_argument) {
        type_id likely = parameter ? sbk_type_in_call(c, call, parameter) : NO_ID;
        types[i] = sbk_check(c, argument, is_guided ? likely : NO_ID).type;
        facts_of(c, argument)->expected = likely;
        call->is_vague |= sbk_is_vague(types[i++]);
        parameter = parameter ? parameter->next : NULL;
    }
    call->arguments = (struct type_list){ types, count };
}

static struct type_list arguments_of_type(const struct checker *c, type_id id)
{
    if (id < c->library->image->count.types || id == NO_ID)
        return (struct type_list){ 0 };
    struct sbk_type type = sbk_type(c->types, id);
    return type.kind == SBK_SOURCE ? type.parts : (struct type_list){ 0 };
}

type_id sbk_call_function(struct checker *c, const struct path_meaning *callee,
                          const struct node *path, const struct node *node)
{
    struct call call = { callee, path, node, .of_type = arguments_of_type(c, callee->type) };
    if (path->kind == NODE_GENERIC)
        call.of_function = sbk_written_types(c, path->generic.arguments);
    while (call.path->kind == NODE_GENERIC)
        call.path = call.path->generic.base;
    call.name = call.path->path.name.span;
    const struct node *first = node ? node->call.arguments : NULL;
    call.passes_state = first && sbk_check_state_argument(c, first);
    call.first_argument = call.passes_state ? first->next : first;
    check_arguments(c, &call);

    struct choice choice = choose(c, &call);
    bool is_chosen = choice.decl && !choice.is_tied;
    if (is_chosen)
        accept(c, &call, choice.decl);
    type_id result =
        is_chosen ? sbk_type_in_call(c, &call, choice.decl) : refuse(c, &call, &choice);
    return facts_of(c, call.path)->type = result;
}

const struct decl *sbk_call_operator(struct checker *c, const struct node *node,
                                     const decl_vec *overloads, type_id left, type_id right,
                                     bool reports)
{
    if (!overloads->count)
        return NULL;
    struct path_meaning callee = function_meaning(overloads, ROUTE_INSTANCE, left);
    struct call call = { &callee,
                         node,
                         NULL,
                         node->operation.symbol,
                         node->operation.right,
                         { &right, right != NO_ID },
                         arguments_of_type(c, left) };
    struct choice choice = choose(c, &call);
    if (choice.decl && !choice.is_tied) {
        accept(c, &call, choice.decl);
        return choice.decl;
    }
    if (reports)
        refuse(c, &call, &choice);
    return NULL;
}

static void report_not_callable(struct checker *c, const struct node *node,
                                const struct path_meaning *meaning)
{
    const struct node *callee = node->call.callee;
    const struct decl *decl = meaning->decl;
    bool is_state = decl && decl->kind == DECL_STATE;
    enum sbk_code code = callee->kind == NODE_MEMBER
                             ? (is_state ? CODE_STATE_CALLED : CODE_UNKNOWN_MEMBER)
                         : is_state ? CODE_UNKNOWN_NAME
                                    : CODE_NOT_CALLABLE;
    const char *found =
        meaning->kind == MEANS_TYPE ? "a type"
        : meaning->kind == MEANS_VALUE
            ? arena_printf(c->arena, "a value of %s", sbk_show(c, meaning->type)).ptr
            : "a module";
    struct diagnostic *diagnostic =
        sbk_report(c, callee->span, code, "expected a function before '(', found %s", found);
    if (meaning->kind == MEANS_TYPE && decl && decl->kind == DECL_STRUCT && !decl->value) {
        sbk_advise(c, diagnostic, "write '%.*s { field: value }'", STR_ARG(decl->name.text));
    } else if (meaning->kind == MEANS_TYPE &&
               sbk_members_named(c->viewer, meaning->type, STR("new"))->functions.count) {
        struct str suffix = is_earlier(c) ? STR(".new") : STR("::new");
        sbk_advise(c, diagnostic, "call '%.*s%s'", STR_ARG(sbk_text_of(c, callee->span)),
                   suffix.ptr);
        sbk_add_fix(c, diagnostic, "Call 'new'", empty_at(callee->span.end), suffix);
    } else if (meaning->kind == MEANS_VALUE && !node->call.arguments) {
        sbk_advise(c, diagnostic, "leave out the parentheses");
        sbk_add_fix(c, diagnostic, "Remove '()'", (struct span){ callee->span.end, node->span.end },
                    STR(""));
    }
}

struct sbk_value sbk_check_call(struct checker *c, const struct node *node, type_id expected)
{
    const struct node *callee = node->call.callee;
    struct path_meaning meaning = sbk_meaning_of(c, callee, AS_CALLEE, ROLE_VALUE);
    if (meaning.kind == MEANS_FUNCTION)
        return computed(sbk_call_function(c, &meaning, callee, node));
    if (meaning.kind == MEANS_VARIANT)
        return sbk_build_variant(c, &meaning, callee, node, expected);
    sbk_check_each(c, node->call.arguments);
    if (meaning.kind <= MEANS_VALUE && sbk_is_vague(meaning.type))
        return computed(meaning.type);
    bool is_length = meaning.kind == MEANS_VALUE && callee->kind == NODE_MEMBER && !meaning.decl;
    if (is_length && node->call.arguments)
        sbk_report(c, callee->path.name.span, CODE_ARGUMENT_COUNT, "'length' takes no arguments");
    else if (!is_length)
        report_not_callable(c, node, &meaning);
    return computed(is_length ? TYPE_I32 : SBK_ERROR_TYPE);
}
