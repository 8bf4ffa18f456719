/* check_events.c: entry points and variables that are meant for one of Udon's events, but miss. */
#include "base/nearest.h"
#include "catalog/events.h"
#include "lang/uasm/checker.h"
#include "lang/uasm/slot_types.h"
#include "resolve/type_names.h"

/* A program's own events are named freely, so only a slight slip counts. */
enum { LONG_NAME_BYTES = 10 };

static void check_parameter(struct checker *c, const struct udon_event *event,
                            const struct udon_event_parameter *parameter)
{
    uint32_t id = uasm_find_symbol(c->program, UASM_DATA, str_from(parameter->symbol));
    if (id == NO_ID || c->types[id] == NO_ID)
        return;
    struct str token = event_type_token(c->arena, parameter->type);
    type_id given = uasm_heap_type(c->resolver, token);
    if (given == NO_ID || uasm_types_overlap(c->resolver, c->types[id], given))
        return;
    struct span span = uasm_content(c->program->symbols.items[id].type);
    struct diagnostic *problem = report(c, span, WRONG_EVENT_PARAMETER, "%s puts a %.*s in '%s'",
                                        event->entry_point, STR_ARG(token), parameter->symbol);
    diagnostic_suggest(c->arena, problem, span, token);
}

/* The event that a name is a slip for; or NULL. `start` and `Begin` are anyone's to use, but
 * `Start`, `onEnable` and `_strat` are not likely to be meant so. */
static const struct udon_event *intended_event(struct udon_events events, struct str name)
{
    const struct udon_event *named = event_find(events, name, EVENT_BY_NAME);
    if (named || (name.ptr[0] != '_' && !str_starts_with(name, STR("on"))))
        return named;
    struct nearest nearest = nearest_to(name);
    nearest.max_distance = name.len < LONG_NAME_BYTES ? 1 : 2;
    for (size_t i = 0; i < events.count; i++)
        nearest_offer(&nearest, str_from(events.items[i].entry_point));
    return nearest.count ? event_find(events, nearest.names[0], EVENT_BY_ENTRY_POINT) : NULL;
}

/* As SendCustomEvent would need it. */
static bool is_named_in_a_string(const struct checker *c, struct str name)
{
    struct str quoted = arena_printf(c->arena, "\"%.*s\"", STR_ARG(name));
    return str_find(c->program->text, quoted) != STR_NOT_FOUND;
}

static bool report_near_miss(struct checker *c, struct udon_events events, uint32_t id)
{
    const struct uasm_program *program = c->program;
    const struct uasm_symbol *label = &program->symbols.items[id];
    const struct udon_event *event = intended_event(events, label->name);
    if (!event || event->flags & EVENT_IS_NEVER_RAISED)
        return false;
    struct str right = str_from(event->entry_point);
    if (uasm_find_symbol(program, UASM_CODE, right) != NO_ID)
        return false;
    if (is_named_in_a_string(c, label->name))
        return true;

    struct diagnostic *problem =
        report(c, label->name_span, NEAR_EVENT, "Udon raises no event '%.*s'; did you mean '%s'?",
               STR_ARG(label->name), right.ptr);
    struct fix *fix = diagnostic_suggest(c->arena, problem, label->name_span, right);
    fix->edits.count = 0;
    for (size_t i = 0; i < program->mentions.count; i++) {
        if (program->mentions.items[i].symbol == id)
            vec_push(c->arena, &fix->edits, { program->mentions.items[i].span, right });
    }
    return true;
}

void uasm_check_events(struct checker *c)
{
    struct udon_events events = events_of(c->arena, c->environment->image);
    size_t near_misses = 0;
    for (size_t i = 0; i < c->program->labels.count; i++) {
        uint32_t id = c->program->labels.items[i];
        const struct uasm_symbol *label = &c->program->symbols.items[id];
        if (!label->is_exported)
            continue;
        const struct udon_event *event = event_find(events, label->name, EVENT_BY_ENTRY_POINT);
        for (size_t n = 0; event && n < event_parameter_count(event); n++)
            check_parameter(c, event, &event->parameters[n]);
        /* UdonSharp exports every public method, and gives real events their names itself. */
        if (!event && !c->is_from_udonsharp && near_misses < SUGGESTION_LIMIT)
            near_misses += report_near_miss(c, events, id);
    }
}
