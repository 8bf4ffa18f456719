/* events.c: which events `on` takes, and holding a handler to its event's signature. */
#include "lang/sobakasu/check/events.h"

#include "lang/sobakasu/check/checker.h"
#include "resolve/type_names.h"

/* Unity sends these, and the compiler knows and refuses them. */
/* clang-format off */
static const char *const unsupported[] = {
    "trigger_enter", "trigger_stay", "trigger_exit", "trigger_enter_2d", "trigger_stay_2d",
    "trigger_exit_2d", "collision_enter", "collision_stay", "collision_exit", "collision_enter_2d",
    "collision_stay_2d", "collision_exit_2d", "animator_ik", "animator_move", "audio_filter_read",
    "became_visible", "became_invisible", "controller_collider_hit", "draw_gizmos",
    "draw_gizmos_selected", "joint_break", "joint_break_2d", "mouse_down", "mouse_drag",
    "mouse_enter", "mouse_exit", "mouse_over", "mouse_up", "mouse_up_as_button",
    "particle_collision", "particle_trigger", "post_render", "pre_cull", "pre_render",
    "render_image", "render_object", "transform_children_changed", "transform_parent_changed",
    "validate", "will_render_object", "reset",
};
/* clang-format on */

static const struct udon_event *find_supported(struct str name, unsigned spellings)
{
    const struct udon_event *event = event_find(events_built_in(), name, spellings);
    return event && (event->flags & EVENT_IS_IN_SOBAKASU) ? event : NULL;
}

const struct udon_event *sbk_event_named(struct str name)
{
    return find_supported(name, EVENT_BY_SOBAKASU_NAME);
}

/* The earliest compilers took Unity's name: `on Interact`. */
static const struct udon_event *event_of(const struct decl *handler)
{
    struct str name = handler->name.text;
    return find_supported(name, name.len && ascii_is_upper(name.ptr[0]) ? EVENT_BY_NAME
                                                                        : EVENT_BY_SOBAKASU_NAME);
}

/* Sobakasu leaves out the parameter of `deserialization`. */
static size_t parameter_count(const struct udon_event *event)
{
    return strcmp(event->sobakasu_name, "deserialization") == 0 ? 0 : event_parameter_count(event);
}

struct str sbk_event_type_name(const char *type)
{
    int builtin = str_index(str_from(type), well_known_names, TYPE_F64 + 1);
    return str_from(builtin >= 0 ? type_alias((type_id)builtin) : strrchr(type, '.') + 1);
}

type_id sbk_event_type_named(struct library *library, struct str short_name)
{
    struct udon_events events = events_built_in();
    for (size_t i = 0; short_name.len && ascii_is_upper(short_name.ptr[0]) && i < events.count;
         i++) {
        const struct udon_event *event = &events.items[i];
        if (!(event->flags & EVENT_IS_IN_SOBAKASU) || !event->parameters[0].name)
            continue;
        for (size_t j = 0, count = parameter_count(event); j < count; j++) {
            struct str type = str_from(event->parameters[j].type);
            if (str_ends_with(type, short_name) &&
                str_eq(sbk_event_type_name(type.ptr), short_name))
                return sbk_clr_type_named(library, type);
        }
    }
    return NO_ID;
}

void sbk_append_event_signature(struct buf *out, const struct udon_event *event, bool takes_state)
{
    const char *before = takes_state ? ", " : "(";
    buf_puts(out, takes_state ? "(state" : "");
    for (size_t i = 0; i < parameter_count(event); i++) {
        buf_printf(out, "%s%s: %s", before, event->parameters[i].name,
                   sbk_event_type_name(event->parameters[i].type).ptr);
        before = ", ";
    }
    buf_puts(out, *before == ',' ? ")" : "");
    if (event->result)
        buf_printf(out, ": %s", sbk_event_type_name(event->result).ptr);
}

static type_id result_of(struct library *library, const struct udon_event *event)
{
    return event->result ? sbk_clr_type_named(library, str_from(event->result)) : TYPE_VOID;
}

type_id sbk_event_result(const struct decl *handler)
{
    const struct udon_event *event = event_of(handler);
    type_id declared = sbk_type_of(handler);
    if (!event || (handler->annotation && declared != result_of(handler->module->library, event)))
        return SBK_ERROR_TYPE;
    return result_of(handler->module->library, event);
}

/* ---- Handlers ---- */

static void report_unknown(struct checker *c, const struct decl *decl)
{
    struct name name = decl->name;
    struct udon_events events = events_of(c->arena, c->library->image);
    if (str_index(name.text, unsupported, COUNT_OF(unsupported)) >= 0) {
        sbk_report(c, name.span, CODE_UNSUPPORTED_EVENT,
                   "Sobakasu does not support the event '%.*s'; remove the handler",
                   STR_ARG(name.text));
        return;
    }
    if (!is_earlier(c) && event_find(events, name.text, EVENT_BY_SOBAKASU_NAME)) {
        sbk_report(c, name.span, CODE_NEWER_EVENT,
                   "Udon has the event '%.*s', but the installed Sobakasu may not take it",
                   STR_ARG(name.text));
        return;
    }
    struct str wanted = name.text;
    str_strip_prefix(&wanted, STR("on_"));
    struct nearest nearest = nearest_to(wanted);
    for (size_t i = 0; i < events.count; i++)
        if (events.items[i].flags & EVENT_IS_IN_SOBAKASU)
            nearest_offer(&nearest, str_from(events.items[i].sobakasu_name));
    nearest.wanted = name.text;
    sbk_suggest(
        c, sbk_report(c, name.span, CODE_UNKNOWN_EVENT, "unknown event '%.*s'", STR_ARG(name.text)),
        name.span, &nearest);
}

static void check_name(struct checker *c, const struct decl *decl, const struct udon_event *event)
{
    struct str name = str_from(event->sobakasu_name);
    if (c->dialect != DIALECT_UNSURE && !str_eq(decl->name.text, name))
        sbk_add_fix(c,
                    sbk_report(c, decl->name.span, CODE_UNKNOWN_EVENT,
                               "'%.*s' is an earlier spelling; write '%s'",
                               STR_ARG(decl->name.text), name.ptr),
                    NULL, decl->name.span, name)
            ->is_safe = true;
    struct map_entry *entry = map_insert(c->session->arena, &c->session->events, name, NULL);
    const struct decl *first = entry->pointer;
    if (first && !(first->flags & DECL_LACKS_BRACE))
        sbk_note_other(c,
                       sbk_report(c, decl->name.span, CODE_EVENT_TWICE,
                                  "this event is handled already; join the two bodies"),
                       first);
    else
        entry->pointer = (void *)decl;
    const struct behavior_name *rival =
        map_get(&c->module->behavior_names, str_from(event->entry_point));
    if (rival && rival->receiver)
        sbk_report(c, rival->receiver->name.span, CODE_RECEIVER_NAME_TAKEN,
                   "'%s' is Udon's own name for 'on %s'; rename the receiver", event->entry_point,
                   name.ptr);
}

/* A public member keeps its name in the program, where the event's own variables stand too. */
static void check_symbol(struct checker *c, const struct udon_event *event, const char *symbol)
{
    const struct behavior_name *rival = map_get(&c->module->behavior_names, str_from(symbol));
    if (rival && rival->state && (rival->state->flags & DECL_IS_PUBLIC) &&
        !sbk_is_aggregate(c->types, sbk_type_of(rival->state)))
        sbk_report(c, rival->state->name.span, CODE_SYMBOL_TAKEN,
                   "'%s' is Udon's own variable for 'on %s'; rename the member", symbol,
                   event->sobakasu_name);
}

static void check_surroundings(struct checker *c, const struct decl *decl,
                               const struct udon_event *event)
{
    for (size_t i = 0; i < parameter_count(event); i++)
        check_symbol(c, event, event->parameters[i].symbol);
    if (event->result)
        check_symbol(c, event, EVENT_RESULT_SYMBOL);
    struct str name = str_from(event->sobakasu_name);
    bool is_of_station = str_starts_with(name, STR("station_"));
    if (is_of_station || str_starts_with(name, STR("pickup")) || str_is(name, "drop"))
        sbk_report(
            c, decl->name.span, CODE_EVENT_COMPONENT,
            "'%s' is raised only on an object with a %s component; make sure that this one has it",
            name.ptr, is_of_station ? "VRC Station" : "VRC Pickup");
}

/* The first part of the signature that is wrong. */
static enum sbk_code find_misfit(struct checker *c, const struct decl *decl,
                                 const struct udon_event *event, struct span *span)
{
    sbk_decl_facts(decl)->lacks_parameters =
        sbk_decl_count(decl->parameters) < parameter_count(event);
    if (sbk_decl_count(decl->parameters) != parameter_count(event))
        return CODE_EVENT_PARAMETER_COUNT;
    const struct udon_event_parameter *wanted = event->parameters;
    decl_foreach(parameter, decl->parameters) {
        type_id type = sbk_type_of(parameter);
        *span = parameter->annotation->span;
        if (type != sbk_clr_type_named(c->library, str_from(wanted++->type)) &&
            !sbk_is_vague(type)) {
            sbk_find_fault(c, parameter);
            return CODE_EVENT_PARAMETER_TYPE;
        }
    }
    *span = decl->annotation ? decl->annotation->span : decl->name.span;
    type_id result = sbk_type_of(decl);
    if (result == result_of(c->library, event) || sbk_is_vague(result))
        return SBK_CODE_COUNT;
    return decl->annotation ? CODE_EVENT_RESULT_TYPE : CODE_EVENT_RESULT_MISSING;
}

static const char *misfit_text(enum sbk_code code)
{
    return code == CODE_EVENT_PARAMETER_COUNT  ? "the number of parameters is wrong"
           : code == CODE_EVENT_RESULT_MISSING ? "the result type is missing"
                                               : "this type is wrong";
}

void sbk_check_event(struct checker *c, const struct decl *decl)
{
    if (!c->diagnostics || !decl->name.text.len)
        return;
    const struct udon_event *event = event_of(decl);
    if (!event) {
        report_unknown(c, decl);
        return;
    }
    check_name(c, decl, event);
    check_surroundings(c, decl, event);
    struct span span = decl->name.span;
    enum sbk_code code = find_misfit(c, decl, event, &span);
    if (code == SBK_CODE_COUNT)
        return;
    struct buf signature = { .arena = c->arena };
    sbk_append_event_signature(&signature, event, decl->flags & DECL_TAKES_STATE);
    struct diagnostic *diagnostic =
        sbk_report(c, span, code, "%s; this event is handled as 'on %s%s'", misfit_text(code),
                   event->sobakasu_name, buf_str(&signature).ptr);
    if (code == CODE_EVENT_RESULT_MISSING)
        sbk_add_fix(c, diagnostic, "Add the result type", empty_at(decl->list.end),
                    arena_concat(c->arena, STR(": "), sbk_event_type_name(event->result)));
    else if (!decl->parameters) /* the body may use the names of any that it has */
        sbk_add_fix(c, diagnostic, "Write the event's signature",
                    (struct span){ decl->name.span.end, decl->body.start },
                    arena_concat(c->arena, buf_str(&signature), STR(" ")));
}
