/* events.c: the methods that Udon raises, and the events that a behaviour sends by name. */
#include "lang/udonsharp/check/rules.h"

const struct udon_event *us_event_of(const struct us_binder *b, const struct us_member *member)
{
    if (member->decl->kind != US_DECL_METHOD || us_is_static(member))
        return NULL;
    const struct map_entry *entry = map_find(&b->c->events_by_name, member->decl->name.text);
    return entry ? &b->c->events.items[entry->number] : NULL;
}

/* UdonSharp compares the types that Udon sees, so any behaviour passes for an UdonBehaviour. */
static bool takes_parameters_of(struct us_binder *b, const struct udon_event *event)
{
    const struct us_member *member = b->site.member;
    size_t i = 0;
    if (member->parameters.count != event_parameter_count(event))
        return false;
    us_decl_foreach(parameter, member->decl->parameters) {
        type_id type = member->parameters.items[i];
        struct str wanted = event_type_token(b->r->arena, event->parameters[i++].type);
        if (parameter->modifiers & (US_REF | US_OUT | US_IN))
            return false;
        if (type != b->c->error &&
            !str_eq(type_token(b->r, udonsharp_slot_type(b->r, type)), wanted))
            return false;
    }
    return true;
}

static struct str parameter_list(struct us_binder *b, const struct udon_event *event)
{
    struct buf list = { .arena = b->r->arena };
    for (size_t i = 0; i < event_parameter_count(event); i++) {
        type_id type = event_type_id(b->r->image, event->parameters[i].type);
        buf_printf(&list, "%s%s %s", i ? ", " : "",
                   type == NO_ID ? event->parameters[i].type : us_type_name(b, type),
                   event->parameters[i].name);
    }
    return buf_str(&list);
}

void us_check_event(struct us_binder *b)
{
    static const char *const must_take_player[] = { "OnStationEntered", "OnStationExited",
                                                    "OnOwnershipTransferred" };
    const struct us_member *member = b->site.member;
    struct us_name name = member->decl->name;
    const struct udon_event *event = us_event_of(b, member);
    if (!event) {
        if (str_is(name.text, "Awake") && !(member->decl->modifiers & (US_PUBLIC | US_OVERRIDE)))
            us_reject(b, name.span, US_CODE_UNKNOWN_EVENT,
                      "Udon never raises Awake; use Start or OnEnable");
        return;
    }
    bool fits = member->parameters.count
                    ? (member->decl->modifiers & US_OVERRIDE) || takes_parameters_of(b, event)
                    : str_index(name.text, must_take_player, COUNT_OF(must_take_player)) < 0;
    if (!fits)
        us_reject(b, name.span, US_CODE_EVENT_SIGNATURE,
                  "%s is an event of Udon's; declare it as %s(%.*s), or rename it", event->name,
                  event->name, STR_ARG(parameter_list(b, event)));
}

/* UdonSharpBehaviour's own have no code to jump to. The resolver cannot tell `base` from `this`. */
void us_check_event_call(struct us_binder *b, const struct us_question *call, member_id method)
{
    const struct image_member *record = member_get(b->r, method);
    const struct us_node *name = call->node->call.target;
    if (call->query.value.form != VALUE_THIS || record->owner != b->c->behaviour ||
        !(record->flags & MEMBER_IS_VIRTUAL) ||
        (name->kind == US_MEMBER && name->name.target->kind == US_BASE))
        return;
    const struct udon_event *event = event_find(b->c->events, call->query.member, EVENT_BY_NAME);
    if (event)
        us_when_emitted(
            b, us_reject(b, call->span, US_CODE_UNSUPPORTED_USE,
                         "%s does not override this %s, so UdonSharp cannot call it; write "
                         "SendCustomEvent(\"%s\")",
                         us_type_name(b, call->query.type), event->name, event->entry_point));
}

/* ---- Sending ---- */

struct send {
    struct us_binder *b;
    const struct us_type *receiver;
    struct str name;
    struct span span;
    bool is_network;
    const struct us_value *arguments; /* those after the name */
    size_t argument_count;
};

static bool is_network_callable(const struct us_member *method)
{
    return us_attribute(method->decl, "NetworkCallable") != NULL;
}

static struct str mismatch_of_arguments(const struct send *send, const struct us_member *method)
{
    struct us_binder *b = send->b;
    size_t count = method->parameters.count;
    if (send->argument_count != count)
        return arena_printf(b->r->arena, "takes %zu argument%s, and is sent %zu", count,
                            plural_s(count), send->argument_count);
    for (size_t i = 0; i < count; i++) {
        type_id given = us_instantiated(b, send->arguments[i].type),
                wanted = method->parameters.items[i];
        if (given != b->c->error && given != b->c->null && given != TYPE_OBJECT &&
            wanted != b->c->error && !(type_get(b->r, given).flags & TYPE_IS_OPEN) &&
            udonsharp_slot_type(b->r, given) != udonsharp_slot_type(b->r, wanted))
            return arena_printf(b->r->arena, "takes %s as argument %zu, and %s is sent unconverted",
                                us_type_name(b, wanted), i + 1, us_type_name(b, given));
    }
    return STR("");
}

/* Why the event does not reach the method; empty if it does. */
static struct str obstacle(const struct send *send, const struct us_member *method)
{
    const struct udon_event *event = us_event_of(send->b, method);
    if (method->decl->kind != US_DECL_METHOD || us_is_static(method))
        return STR("is no instance method");
    if (event)
        return arena_printf(send->b->r->arena, "is a built-in event, which Udon knows as %s",
                            event->entry_point);
    if (!(method->decl->modifiers & (US_PUBLIC | US_INTERNAL)))
        return STR("is not public");
    if (is_network_callable(method) || (method->decl->modifiers & US_OVERRIDE))
        return send->is_network ? mismatch_of_arguments(send, method) : STR("");
    if (method->parameters.count)
        return send->is_network ? STR("has parameters, but no [NetworkCallable]")
                                : STR("has parameters, so it cannot be called by name");
    if (send->is_network && send->name.ptr[0] == '_')
        return STR("starts with an underscore, and has no [NetworkCallable]");
    return send->is_network ? mismatch_of_arguments(send, method) : STR("");
}

/* Returns whether a method of `type` receives the event, and otherwise keeps one that does not. */
static bool receives(const struct send *send, const struct us_type *type,
                     const struct us_member **unfit)
{
    for (const struct us_member *method = us_own_member(type, send->name); method;
         method = method->namesake) {
        if (!obstacle(send, method).len)
            return true;
        *unfit = *unfit ? *unfit : method;
    }
    return type->is_incomplete;
}

static void report_unknown(const struct send *send)
{
    struct us_binder *b = send->b;
    struct diagnostic *diagnostic =
        us_reject(b, send->span, US_CODE_UNKNOWN_EVENT,
                  "%.*s has no method of this name, so the event does nothing",
                  STR_ARG(send->receiver->name));
    struct nearest nearest = nearest_to(send->name);
    if (us_text(b, send->span).ptr[0] != '"' || !us_may_suggest(b))
        return;
    for (const struct us_type *type = send->receiver; type; type = type->base)
        for (size_t i = 0; i < type->members.entries.count; i++) {
            const struct us_member *member = type->members.entries.items[i].pointer;
            if (!obstacle(send, member).len)
                nearest_offer(&nearest, member->decl->name.text);
        }
    us_suggest_names(b, diagnostic, (struct span){ send->span.start + 1, send->span.end - 1 },
                     nearest.names, nearest.count);
}

static void check_send(const struct send *send)
{
    struct us_binder *b = send->b;
    const struct us_member *unfit = NULL;
    if (receives(send, send->receiver, &unfit))
        return;
    for (const struct us_type *type = send->receiver->base; type; type = type->base)
        if (receives(send, type, &unfit))
            return;
    for (const struct us_type *type = send->receiver; (type = us_next_heir(send->receiver, type));)
        if (receives(send, type, &unfit))
            return;
    if (!unfit) {
        report_unknown(send);
        return;
    }
    struct diagnostic *diagnostic =
        us_reject(b, send->span, US_CODE_UNKNOWN_EVENT, "the event does nothing: '%.*s' %.*s",
                  STR_ARG(send->name), STR_ARG(obstacle(send, unfit)));
    if (send->is_network && unfit->part->file == b->site.part->file &&
        !is_network_callable(unfit) && (unfit->decl->modifiers & US_PUBLIC) &&
        unfit->decl->kind == US_DECL_METHOD)
        us_offer_attribute(b->c, b->findings->arena, diagnostic, unfit,
                           "VRC.SDK3.UdonNetworkCalling", "NetworkCallable");
}

/* UdonSharp makes up such names for accessors and for methods with parameters. */
static bool is_generated_name(const struct us_binder *b, struct str name)
{
    return str_starts_with(name, STR("__")) || str_starts_with(name, STR("get_")) ||
           str_starts_with(name, STR("_onVarChange_")) ||
           (name.ptr[0] == '_' && event_find(b->c->events, name, EVENT_BY_ENTRY_POINT));
}

/* NetworkCalling's method takes the receiver first, as `(IUdonEventReceiver)this`. */
static const struct us_type *receiver_of(const struct us_binder *b, const struct us_question *call)
{
    if (call->query.staticness != STATIC_ONLY)
        return us_type_of(b->c, call->query.type);
    const struct us_node *node = call->arguments;
    while (node && (node->kind == US_ARGUMENT || node->kind == US_CAST))
        node = node->kind == US_CAST ? node->cast.operand : node->argument.value;
    return node && node->kind == US_THIS ? b->site.part->type : NULL;
}

void us_check_send(struct us_binder *b, const struct us_question *call,
                   const struct us_arguments *arguments)
{
    if (!str_starts_with(call->query.member, STR("SendCustom")))
        return;
    struct send send = { b, receiver_of(b, call),
                         .is_network = str_is(call->query.member, "SendCustomNetworkEvent") };
    size_t position = (send.is_network ? 1 : 0) + (call->query.staticness == STATIC_ONLY ? 1 : 0);
    if (!send.receiver || arguments->list.count <= position ||
        arguments->list.items[position].name.len ||
        arguments->values[position].constant.kind != US_CONSTANT_STRING)
        return;
    const struct us_node *name = call->arguments;
    for (size_t i = 0; i < position; i++)
        name = name->next;
    send.name = arguments->values[position].constant.text;
    send.span = name->span;
    send.arguments = arguments->values + position + 1;
    send.argument_count = arguments->list.count - position - 1;
    if (send.name.len && !is_generated_name(b, send.name))
        check_send(&send);
}
