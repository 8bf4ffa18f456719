/* network.c: receivers, and `send`. */
#include "lang/sobakasu/check/checker.h"

enum { SENT_LEAF_LIMIT = 8 };

void sbk_check_receiver(struct checker *c, const struct decl *decl)
{
    const struct behavior_name *own = map_get(&c->module->behavior_names, decl->name.text);
    if (!c->diagnostics || !own)
        return;
    if (own->receiver != decl)
        sbk_report_twice(c, decl, own->receiver, CODE_RECEIVER_TWICE, "a receiver");
    uint64_t leaf_count = 0;
    decl_foreach(parameter, decl->parameters) {
        type_id type = sbk_type_of(parameter);
        struct layout layout = sbk_layout(c, type);
        bool is_aggregate = sbk_is_aggregate(c->types, type);
        const struct decl *declaration =
            is_aggregate ? sbk_type_declaration(c->viewer, type) : NULL;
        if (is_aggregate && (!declaration || declaration->kind != DECL_STRUCT))
            sbk_report(c, parameter->annotation->span, CODE_AGGREGATE_SENT,
                       "%s cannot be sent: a receiver takes no enum, tuple or array of structs; "
                       "send its parts",
                       sbk_show(c, type));
        else if (layout.unsynced[SYNC_NONE] != NO_ID)
            sbk_report(c, parameter->annotation->span, CODE_NOT_SENDABLE,
                       "%s cannot be sent; a receiver takes what 'sync' takes, such as numbers and "
                       "strings",
                       sbk_show(c, layout.unsynced[SYNC_NONE]));
        else if (!sbk_decl_facts(parameter)->is_duplicate)
            leaf_count += layout.leaf_count;
    }
    if (leaf_count > SENT_LEAF_LIMIT)
        sbk_report(c, decl->name.span, CODE_TOO_MUCH_SENT,
                   "a receiver takes %d values at most, each field counted, and this takes %llu; "
                   "send some in an array",
                   SENT_LEAF_LIMIT, (unsigned long long)leaf_count);
}

/* ---- send ---- */

struct send {
    const struct node *path, *arguments; /* the latter after any `state` */
    enum route route;
    bool has_list, passes_state;
};

/* False if what follows `send` names no receiver in any dialect. */
static bool read_send(struct checker *c, const struct node *call, struct send *send)
{
    *send = (struct send){ call, NULL, ROUTE_UNQUALIFIED, call->kind == NODE_CALL };
    if (send->has_list) {
        enter_node(c, call, ROLE_NONE, NO_ID)->type = TYPE_VOID;
        send->path = call->call.callee;
        send->arguments = call->call.arguments;
    }
    send->passes_state = send->arguments && sbk_check_state_argument(c, send->arguments);
    if (send->passes_state)
        send->arguments = send->arguments->next;
    if (send->path->kind != NODE_MEMBER)
        return send->path->kind == NODE_NAME;
    const struct node *base = send->path->path.base;
    if (base->kind != NODE_NAME || is_earlier(c) ||
        (base->path.token != TOKEN_STATE && base->path.token != TOKEN_BEHAVIOR))
        return false;
    sbk_meaning_of(c, base, AS_CONTAINER, ROLE_SENT);
    sbk_check_member_separator(c, send->path, base->path.token == TOKEN_STATE);
    send->route = base->path.token == TOKEN_STATE ? ROUTE_STATE : ROUTE_BEHAVIOR;
    return true;
}

static void report_unknown_receiver(struct checker *c, struct name name,
                                    const struct behavior_name *own)
{
    if ((own && own->functions.count) || sbk_lookup(c->module, name.text)->functions.count) {
        sbk_report(c, name.span, CODE_SEND_TO_FUNCTION,
                   "'%.*s' is a function; only what is declared with 'receive' can be sent",
                   STR_ARG(name.text));
        return;
    }
    struct nearest nearest = nearest_to(name.text);
    const struct map *names = &c->module->behavior_names;
    for (size_t i = 0; sbk_wants_suggestions(c) && i < names->entries.count; i++)
        if (((const struct behavior_name *)names->entries.items[i].pointer)->receiver)
            nearest_offer(&nearest, names->entries.items[i].key);
    sbk_suggest(c,
                sbk_once(c,
                         sbk_report(c, name.span, CODE_UNKNOWN_RECEIVER,
                                    "there is no receiver '%.*s'", STR_ARG(name.text)),
                         NULL),
                name.span, &nearest);
}

/* Today's rules. While the file has the earlier layout, that is the mistake. */
static void check_send_form(struct checker *c, const struct node *node, const struct send *send,
                            const struct decl *receiver)
{
    bool takes_state = receiver->flags & DECL_TAKES_STATE,
         gives_state = send->passes_state || send->route == ROUTE_STATE;

    const char *qualifier = takes_state ? "state." : "behavior::";
    struct name name = send->path->path.name;
    if (c->routine && !c->owner->parent)
        c->routine->needs_behavior = true;
    if (!is_today(c) || (sbk_is_migrating(c) && c->self_type == NO_ID))
        return;
    struct diagnostic *diagnostic = NULL;
    if (!sbk_is_in_behavior(c->owner))
        diagnostic = sbk_report(
            c, (struct span){ node->span.start, node->span.start + (uint32_t)strlen("send") },
            CODE_SEND_OUTSIDE, "only a member of 'behavior' can send");
    else if (!send->has_list || send->route == ROUTE_UNQUALIFIED)
        diagnostic =
            sbk_report(c, send->path->span, send->has_list ? CODE_SEND_UNQUALIFIED : CODE_SEND_CALL,
                       "'send' takes a call with its qualifier and parentheses: '%s%.*s(...)'",
                       qualifier, STR_ARG(name.text));
    else if (takes_state != gives_state)
        diagnostic = sbk_report(
            c, send->path->span, takes_state ? CODE_SEND_STATE_OMITTED : CODE_SEND_STATE_UNWANTED,
            "'%.*s' %s 'state'; write '%s%.*s(...)'", STR_ARG(name.text),
            takes_state ? "takes" : "does not take", qualifier, STR_ARG(name.text));
    if (c->self_type == NO_ID && !send->passes_state)
        sbk_await_migration(c, diagnostic);
}

static void check_sent_arguments(struct checker *c, const struct send *send,
                                 const struct decl *receiver)
{
    size_t count = sbk_node_count(send->arguments);
    if (count != sbk_decl_count(receiver->parameters)) {
        sbk_check_each(c, send->arguments);
        if (!(receiver->flags & DECL_IS_BROKEN))
            sbk_report(c, send->path->path.name.span, CODE_SEND_COUNT,
                       "'%.*s' does not take %zu argument%s; it is declared as %s",
                       STR_ARG(receiver->name.text), count, plural_s(count),
                       sbk_show_signature(c, receiver, NO_ID));
        return;
    }
    const struct node *argument = send->arguments;
    for (const struct decl *parameter = receiver->parameters; parameter && argument;
         parameter = parameter->next, argument = argument->next) {
        type_id wanted = sbk_part_type(parameter, NO_ID);
        sbk_check_stored(c, argument, sbk_check(c, argument, wanted).type, wanted,
                         CODE_SEND_MISMATCH, "the parameter ", parameter->name.text);
    }
}

/* The four words win over locals of the same name. */
static void check_target(struct checker *c, const struct node *node)
{
    static const char *const words[] = { "all", "others", "owner", "self" };
    type_id wanted =
        sbk_clr_type_named(c->library, STR("VRC.Udon.Common.Interfaces.NetworkEventTarget"));
    if (node->kind == NODE_NAME && str_index(node->path.name.text, words, COUNT_OF(words)) >= 0) {
        enter_node(c, node, ROLE_SEND_TARGET, wanted)->type = wanted;
        return;
    }
    size_t before = c->diagnostics ? c->diagnostics->count : 0;
    type_id type = sbk_check(c, node, NO_ID).type;
    if (c->diagnostics && c->diagnostics->count > before && node->kind == NODE_NAME) {
        struct diagnostic *diagnostic = &c->diagnostics->items[before];
        struct nearest nearest = nearest_to(node->path.name.text);
        for (size_t i = 0; i < COUNT_OF(words); i++)
            nearest_offer(&nearest, str_from(words[i]));
        if (nearest.count && !diagnostic->fixes.count)
            sbk_suggest(c, diagnostic, node->span, &nearest);
        else
            sbk_advise(c, diagnostic, "a target is 'all', 'others', 'owner' or 'self'");
    }
    if (!sbk_is_vague(type) && sbk_type(c->types, type).definition != wanted)
        sbk_report(c, node->span, CODE_SEND_TARGET,
                   "expected 'all', 'others', 'owner', 'self' or a NetworkEventTarget, found %s",
                   sbk_show(c, type));
}

void sbk_check_send(struct checker *c, const struct node *node)
{
    struct send send;
    const struct decl *receiver = NULL;
    if (read_send(c, node->send.call, &send)) {
        struct name name = send.path->path.name;
        const struct behavior_name *own = map_get(&c->module->behavior_names, name.text);
        struct typed *facts = enter_node(c, send.path, ROLE_SENT, NO_ID);
        facts->target = receiver = own ? own->receiver : NULL;
        facts->meaning = receiver ? MEANS_FUNCTION : MEANS_NOTHING;
        facts->flags = send.has_list ? TYPED_IS_CALLEE : 0;
        if (!receiver && !c->module->syntax.has_errors)
            report_unknown_receiver(c, name, own);
    } else {
        sbk_report(c, send.path->span,
                   is_earlier(c) ? CODE_UNEXPECTED_TOKEN : CODE_SEND_UNQUALIFIED,
                   "expected a receiver of this script after 'send'");
    }
    if (receiver) {
        check_send_form(c, node, &send, receiver);
        check_sent_arguments(c, &send, receiver);
        sbk_note_call(c, receiver, NO_ID,
                      &(struct call_edge){ .path = send.path->span,
                                           .name = send.path->path.name.span,
                                           .route = send.route,
                                           .is_send = true,
                                           .has_list = send.has_list,
                                           .passes_state = send.passes_state });
    } else {
        sbk_check_each(c, send.arguments);
    }
    check_target(c, node->send.target);
}
