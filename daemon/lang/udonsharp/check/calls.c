/* calls.c: arguments, calls of methods, and nameof. */
#include "lang/udonsharp/check/binder.h"

static struct us_value bind_declaration(struct us_binder *b, const struct us_node *node)
{
    bool is_var = us_is_var(b, node->variable.type);
    struct us_value value =
        us_value_of(is_var ? b->c->error : us_bind_slot_type(b, node->variable.type));
    value.form = is_var ? VALUE_UNTYPED : VALUE_COMPUTED;
    if (str_is(node->variable.name.text, "_"))
        us_reject_discard(b, node->variable.name.span);
    else
        us_note_local(b, node,
                      us_declare_local(b, node->variable.name, US_LOCAL_VARIABLE, value.type));
    return value;
}

/* A variable that is passed by reference is read, and then assigned. */
static struct us_value bind_reference(struct us_binder *b, const struct us_node *node,
                                      enum passing passing)
{
    if (node->kind == US_DECLARATION)
        return bind_declaration(b, node);
    if (passing == PASSING_OUT)
        us_assign_part(b, node);
    bool assigns_only = passing == PASSING_OUT && node->kind == US_NAME;
    struct us_value value = us_bind_place(b, node, assigns_only ? US_WRITE : US_READ);
    if (!us_is_error(b, &value) && passing != PASSING_IN &&
        (value.place == US_PLACE_PROPERTY || value.place == US_PLACE_NONE || value.constant.kind))
        us_error(b, node->span, US_CODE_PROPERTY_BY_REFERENCE,
                 "only a variable can be passed with '%s'; use a local, and assign it afterwards",
                 passing_names[passing]);
    return value;
}

struct us_arguments us_bind_arguments(struct us_binder *b, const struct us_node *first)
{
    size_t count = us_node_count(first), i = 0;
    if (!count)
        return (struct us_arguments){ 0 };
    struct argument *list = arena_alloc(b->r->arena, count * sizeof *list);
    struct us_value *values = arena_alloc(b->r->arena, count * sizeof *values);
    us_node_foreach(node, first) {
        bool is_argument = node->kind == US_ARGUMENT;
        const struct us_node *value = us_argument_value(node);
        enum passing passing = is_argument ? node->argument.passing : PASSING_VALUE;
        values[i] =
            passing == PASSING_VALUE ? us_bind_value(b, value) : bind_reference(b, value, passing);
        list[i] = us_argument(&values[i]);
        list[i].passing = passing;
        list[i++].name = is_argument ? node->argument.name.text : STR("");
    }
    return (struct us_arguments){ { list, count }, values };
}

static bool is_nameof(const struct us_node *node)
{
    return node->kind == US_CALL && node->call.target->kind == US_NAME &&
           str_is(node->call.target->name.name.text, "nameof");
}

/* UdonSharp takes the conversion's operator for the method that is called. */
void us_check_nameof(struct us_binder *b, const struct us_node *node, type_id to)
{
    if (is_nameof(node) && cs_implicit(b->r, TYPE_STRING, to).kind == CS_USER)
        us_reject(b, node->span, US_CODE_MISCOMPILED,
                  "UdonSharp may fail on a nameof that becomes a %s; keep it in a const first",
                  us_type_name(b, to));
}

void us_finish_arguments(struct us_binder *b, const struct us_node *first,
                         const struct cs_bound *bound)
{
    if (bound->outcome != CS_BOUND || !bound->choice.formals)
        return;
    const struct cs_formal *formal = bound->choice.formals + (bound->is_extension ? 1 : 0);
    us_node_foreach(node, first) {
        const struct us_node *value = us_argument_value(node);
        struct us_local *local =
            value->kind == US_DECLARATION ? us_find_local(b, value->variable.name.text) : NULL;
        if (local && us_is_var(b, value->variable.type)) {
            local->type = formal->type;
            us_note_local(b, value, local);
            us_check_slot(b, value->variable.name.span, local->type);
        }
        us_check_nameof(b, value, formal->type);
        formal++;
    }
}

/* UdonSharp looks for a named argument only for as many parameters as there are arguments. */
static void check_named_arguments(struct us_binder *b, const struct us_node *first,
                                  const struct cs_bound *bound)
{
    size_t i = bound->is_extension ? 1 : 0;
    us_node_foreach(node, first) {
        const struct cs_formal *formal = &bound->choice.formals[i++];
        if (node->kind != US_ARGUMENT || !node->argument.name.text.len ||
            formal->parameter < bound->arguments.count)
            continue;
        struct range parameters = member_get(b->r, bound->member)->parameters;
        if (!(parameter_get(b->r, parameters.first + formal->parameter)->flags &
              PARAMETER_IS_PARAMS))
            us_reject(b, node->argument.name.span, US_CODE_MISCOMPILED,
                      "UdonSharp drops '%.*s' and passes its default, because an optional argument "
                      "before it is left out; write that one too",
                      STR_ARG(node->argument.name.text));
    }
}

/* UdonSharp counts an extension method's receiver among the arguments before its `params`. */
static void check_extension_params(struct us_binder *b, const struct us_question *call,
                                   const struct cs_bound *bound)
{
    struct range parameters = member_get(b->r, bound->member)->parameters;
    if (!bound->is_extension || parameters.count < 2 ||
        !(parameter_get(b->r, parameters.first + parameters.count - 1)->flags &
          PARAMETER_IS_PARAMS))
        return;
    us_node_foreach(argument, call->arguments)
        if (argument->kind == US_ARGUMENT && argument->argument.name.text.len)
            return;
    bool has_items = bound->arguments.count >= parameters.count;
    us_reject(b, call->span, has_items ? US_CODE_MISCOMPILED : US_CODE_UNSUPPORTED_USE,
              "UdonSharp %s when an extension method has 'params'; call it as a static method",
              has_items ? "drops an argument" : "fails");
}

static struct us_value bind_nameof(struct us_binder *b, const struct us_node *argument)
{
    const struct us_node *node = us_argument_value(argument);
    struct us_value value = us_value_of(TYPE_STRING);
    value.constant.kind = US_CONSTANT_UNKNOWN;
    if (node->kind != US_NAME && node->kind != US_MEMBER)
        return value;
    bool was_compiled = b->is_compiled;
    b->is_compiled = false;
    struct us_value named = us_bind_any(b, node, US_MENTION);
    b->is_compiled = was_compiled;
    if (named.meaning == US_MEANS_MISSING && node->kind == US_NAME && !node->name.type_arguments)
        us_report_missing(b, node, US_NEED_NAME);
    value.constant = (struct us_constant){ US_CONSTANT_STRING, .text = node->name.name.text };
    return value;
}

static struct us_value bind_implied_receiver(struct us_binder *b, const struct us_node *name)
{
    struct str text = name->name.name.text;
    struct us_value receiver;
    struct us_local *local = us_find_local(b, text);
    if (local && (local->type == b->c->error || cs_is_delegate(b->r, local->type)))
        return us_error_value(b);
    if (us_find_receiver(b, text, &receiver) || us_find_static_import(b, text, &receiver))
        return receiver;
    struct us_found found = us_find_name(&b->site, text, us_node_count(name->name.type_arguments));
    if (local) {
        us_note_local(b, name, local);
        us_error(b, name->span, US_CODE_NOT_A_METHOD, "'%.*s' is a variable, not a method",
                 STR_ARG(text));
    } else if (found.meaning == US_MEANS_TYPE && !b->site.part->type->is_incomplete) {
        struct diagnostic *diagnostic =
            us_error(b, name->span, US_CODE_NOT_A_METHOD, "%s is a type; write 'new' before it",
                     us_type_name(b, found.type));
        diagnostic_fix(b->findings->arena, diagnostic, STR("Add 'new'"),
                       (struct span){ name->span.start, name->span.start }, STR("new "));
    } else if (text.len) {
        us_report_missing(b, name, US_NEED_METHOD);
    }
    return us_error_value(b);
}

/* The name that is called gets the fact of the call. */
static void share_fact(struct us_binder *b, const struct us_node *call, type_id result)
{
    struct us_fact *fact = us_fact(b, call->call.target);
    if (!fact)
        return;
    *fact = *us_fact(b, call);
    fact->meaning = US_MEANS_METHOD;
    fact->type = result;
}

static bool may_be_unseen_extension(const struct us_binder *b, const struct query *query,
                                    const struct cs_bound *bound)
{
    return bound->outcome != CS_BOUND && query->imports && us_may_lack_types(b->c) &&
           (bound->failure == CS_NO_MEMBER || bound->failure == CS_NO_OVERLOAD ||
            bound->failure == CS_IS_NOT_METHOD);
}

static bool may_be_delegate(const struct us_binder *b, const struct cs_bound *bound)
{
    return bound->failure == CS_IS_NOT_METHOD &&
           member_get(b->r, bound->member)->result == b->c->error;
}

static struct us_value call_method(struct us_binder *b, const struct us_node *node,
                                   const struct us_value *receiver)
{
    const struct us_node *name = node->call.target;
    struct type_list type_arguments = us_bind_types(b, name->name.type_arguments);
    struct us_arguments arguments = us_bind_arguments(b, node->call.arguments);
    if (us_is_error(b, receiver) || !name->name.name.text.len) {
        us_note_unbound(b, name->name.name.span);
        return us_error_value(b);
    }
    struct us_question question =
        us_question(b, node, name->name.name.span, QUERY_METHOD, receiver);
    question.arguments = node->call.arguments;
    question.query.member = name->name.name.text;
    question.query.type_arguments = type_arguments;
    question.query.arguments = arguments.list;
    if (name->kind == US_MEMBER && receiver->meaning == US_MEANS_VALUE)
        question.query.imports = &b->site.scope->imports;
    struct cs_bound bound = us_resolve(b, &question);
    if (may_be_unseen_extension(b, &question.query, &bound) || may_be_delegate(b, &bound))
        bound.outcome = CS_UNKNOWN;
    us_settle_simple(b, &question, &bound);
    us_finish_arguments(b, node->call.arguments, &bound);
    share_fact(b, node, bound.type);
    if (bound.outcome == CS_BOUND && b->is_compiled) {
        check_named_arguments(b, node->call.arguments, &bound);
        check_extension_params(b, &question, &bound);
        if (!us_member_of(b->c, bound.member)) {
            us_check_send(b, &question, &arguments);
            us_check_event_call(b, &question, bound.member);
        }
    }
    return us_value_of(bound.type);
}

struct us_value us_bind_call(struct us_binder *b, const struct us_node *node)
{
    const struct us_node *target = node->call.target, *first = node->call.arguments;
    struct us_value receiver;
    if (target->kind == US_MEMBER) {
        receiver = us_bind_receiver(b, target);
        return call_method(b, node, &receiver);
    }
    if (target->kind != US_NAME) {
        us_bind_value(b, target);
        us_bind_arguments(b, first);
        return us_error_value(b);
    }
    if (is_nameof(node) && first && !first->next && !us_find_receiver(b, STR("nameof"), &receiver))
        return bind_nameof(b, first);
    receiver = bind_implied_receiver(b, target);
    return call_method(b, node, &receiver);
}
