/* call_failures.c: why no overload fits a call, and what is declared instead. */
#include "lang/sobakasu/check/calls.h"

enum { SHOWN_OVERLOAD_LIMIT = 4 };

static bool is_of_type(const struct call *call)
{
    return call->callee->route == ROUTE_INSTANCE || call->callee->route == ROUTE_STATIC;
}

static bool is_operator(const struct call *call)
{
    return !sbk_is_path(call->path);
}

static const char *show_arguments(struct checker *c, const struct call *call)
{
    struct buf out = { .arena = c->arena };
    for (size_t i = 0; i < call->arguments.count; i++)
        buf_printf(&out, "%s%s", i ? ", " : "", sbk_show(c, call->arguments.items[i]));
    return buf_str(&out).ptr;
}

/* Lists the candidates, or those among them that take as many arguments as were given. */
static void advise_overloads(struct checker *c, struct diagnostic *diagnostic,
                             const struct call *call, bool only_by_count)
{
    const decl_vec *overloads = call->callee->overloads;
    struct buf list = { .arena = c->arena };
    size_t count = 0;
    for (size_t i = 0; i < overloads->count && count <= SHOWN_OVERLOAD_LIMIT; i++) {
        const struct decl *decl = overloads->items[i];
        if (!sbk_is_candidate(c, call, decl) || (only_by_count && !sbk_takes_count(call, decl)))
            continue;
        buf_printf(&list, "%s%s", count ? ", " : "",
                   count == SHOWN_OVERLOAD_LIMIT ? "..."
                                                 : sbk_show_signature(c, decl, call->callee->type));
        count++;
    }
    sbk_advise(c, diagnostic, "%s %s", count == 1 ? "it is declared as" : "there are",
               buf_str(&list).ptr);
}

static void report_state_route(struct checker *c, const struct call *call, struct str name)
{
    struct span qualifier = { call->path->span.start, call->name.start };
    if (call->callee->route == ROUTE_BEHAVIOR && !call->passes_state) {
        struct diagnostic *diagnostic =
            sbk_report(c, call->name, CODE_STATE_OMITTED,
                       "'%.*s' takes 'state'; write 'state.%.*s'", STR_ARG(name), STR_ARG(name));
        if (c->owner->flags & DECL_TAKES_STATE)
            sbk_add_fix(c, diagnostic, "Call it through 'state.'", qualifier, STR("state."));
        return;
    }
    if (call->passes_state) {
        sbk_report(c, call->node->call.arguments->span, CODE_STATE_AS_VALUE,
                   "'%.*s' does not take 'state' as an argument; leave it out", STR_ARG(name));
        return;
    }
    sbk_add_fix(c,
                sbk_report(c, call->name, CODE_STATE_UNWANTED,
                           "'%.*s' does not take 'state'; call it through 'behavior::'",
                           STR_ARG(name)),
                "Call it through 'behavior::'", qualifier, STR("behavior::"));
}

static enum sbk_code count_code(const struct call *call)
{
    const decl_vec *overloads = call->callee->overloads;
    if (is_operator(call))
        return CODE_NO_METHOD_FITS;
    if (!is_of_type(call))
        return overloads->count > 1 ? CODE_NO_FUNCTION_FITS
               : call->node         ? CODE_ARGUMENT_COUNT
                                    : CODE_ARGUMENTS_NEEDED;
    for (size_t i = 1; i < overloads->count; i++)
        if (sbk_decl_count(overloads->items[i]->parameters) !=
            sbk_decl_count(overloads->items[0]->parameters))
            return CODE_METHOD_ARGUMENT_COUNT;
    return CODE_ARGUMENT_COUNT;
}

/* No overload can be called in this way. */
static void report_route(struct checker *c, const struct call *call)
{
    const decl_vec *overloads = call->callee->overloads;
    struct str name = overloads->items[0]->name.text;
    bool is_visible = false, is_static = call->callee->route == ROUTE_STATIC;
    for (size_t i = 0; i < overloads->count; i++)
        is_visible |= sbk_is_visible(c->module, overloads->items[i]);
    if (!is_visible)
        sbk_report(c, call->name, CODE_PRIVATE, "'%.*s' is private to the module '%.*s'",
                   STR_ARG(name), STR_ARG(overloads->items[0]->module->self.name.text));
    else if (!is_of_type(call) || call->passes_state)
        report_state_route(c, call, name);
    else
        sbk_report(c, call->name, count_code(call), "'%.*s' is called on %s %s, not on %s",
                   STR_ARG(name), is_static ? "a value of" : "the type",
                   sbk_show(c, call->callee->type), is_static ? "the type" : "a value");
}

/* The one overload that takes that many arguments is held to each of them. */
static void report_arguments(struct checker *c, const struct call *call, const struct decl *decl,
                             enum sbk_code code)
{
    const struct node *argument = call->first_argument;
    const type_id *type = call->arguments.items;
    decl_foreach(parameter, decl->parameters) {
        type_id wanted = sbk_type_in_call(c, call, parameter);
        if (sbk_conversion(c->types, *type, wanted) == SBK_DOES_NOT_FIT)
            sbk_check_stored(c, argument, *type, wanted, code, "the parameter ",
                             parameter->name.text);
        argument = argument->next;
        type++;
    }
}

static void report_operands(struct checker *c, const struct call *call, struct str name)
{
    type_id left = call->callee->type;
    struct diagnostic *diagnostic =
        sbk_report(c, call->name, CODE_NO_METHOD_FITS, "there is no operator '%.*s' for %s and %s",
                   STR_ARG(name), sbk_show(c, left), show_arguments(c, call));
    sbk_once(c, diagnostic, current_scope(c));
    sbk_blame_operands(c, call->path);
    if (left <= TYPE_F64)
        sbk_advise_on_operands(c, diagnostic, call->path, left, call->arguments.items[0]);
    else
        advise_overloads(c, diagnostic, call, false);
}

static void report_no_fit(struct checker *c, const struct call *call)
{
    const decl_vec *overloads = call->callee->overloads;
    struct str name = overloads->items[0]->name.text;
    const struct decl *by_count = NULL;
    size_t candidates = 0, rivals = 0, count = call->arguments.count;
    for (size_t i = 0; i < overloads->count; i++) {
        bool is_one = sbk_is_candidate(c, call, overloads->items[i]);
        candidates += is_one;
        if (is_one && sbk_takes_count(call, overloads->items[i]) && rivals++ == 0)
            by_count = overloads->items[i];
    }
    enum sbk_code code = is_of_type(call)       ? CODE_NO_METHOD_FITS
                         : overloads->count > 1 ? CODE_NO_FUNCTION_FITS
                                                : CODE_TYPE_MISMATCH;
    if (!candidates)
        report_route(c, call);
    else if (is_operator(call) && count)
        report_operands(c, call, name);
    else if (!rivals)
        advise_overloads(c,
                         sbk_report(c, call->name, count_code(call),
                                    "'%.*s' does not take %zu argument%s%s", STR_ARG(name), count,
                                    plural_s(count),
                                    call->of_function.count ? " with these type arguments" : ""),
                         call, false);
    else if (rivals == 1)
        report_arguments(c, call, by_count, code);
    else
        advise_overloads(c,
                         sbk_report(c, call->name, code, "no overload of '%.*s' takes (%s)",
                                    STR_ARG(name), show_arguments(c, call)),
                         call, true);
}

/* Two declarations of one signature are the mistake, and not the calls that they tie in. So is a
 * parameter in error, which takes anything. */
static bool has_faulty_overload(struct checker *c, const struct call *call)
{
    const decl_vec *overloads = call->callee->overloads;
    for (size_t i = 0; i < overloads->count; i++) {
        const struct decl *decl = overloads->items[i];
        struct checker its = sbk_checker(decl, c->arena);
        if (decl->module->is_open)
            sbk_check_signature_is_new(&its, decl);
        if (sbk_decl_facts(decl)->is_duplicate)
            return true;
        decl_foreach(parameter, decl->parameters)
            if (sbk_type_in_call(c, call, parameter) == SBK_ERROR_TYPE)
                return true;
    }
    return false;
}

bool sbk_report_failed_call(struct checker *c, const struct call *call, const struct choice *choice)
{
    const struct decl *first = call->callee->overloads->items[0];
    if (first->module->syntax.has_errors || (choice->decl && call->is_vague) ||
        (is_of_type(call) && !is_operator(call) &&
         !sbk_knows_members(c, call->callee->type, call->name)))
        return false;
    if (c->diagnostics && !choice->decl)
        report_no_fit(c, call);
    else if (c->diagnostics && !has_faulty_overload(c, call))
        advise_overloads(c,
                         sbk_report(c, call->name,
                                    is_of_type(call) ? CODE_METHODS_TIE : CODE_FUNCTIONS_TIE,
                                    "several overloads of '%.*s' take (%s) equally well, so give "
                                    "the exact types of one",
                                    STR_ARG(first->name.text), show_arguments(c, call)),
                         call, true);
    return true;
}
