/* steps.c: what each step of a scenario does. */
#include "catalog/events.h"
#include "vm/scenario/trial.h"
#include "vm/values/value_json.h"
#include "vm/world/behaviours.h"
#include "vm/world/clock.h"
#include "vm/world/players.h"
#include "vm/world/properties.h"
#include "vm/world/scene.h"

#include <math.h>

static bool set_members(struct machine *m, struct str prefix, const json_t *values)
{
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)values, name, value) {
        if (!scenario_set(m, arena_concat(m->arena, prefix, str_from(name)), value))
            return false;
    }
    return true;
}

static bool set(struct trial *t, const json_t *step)
{
    return set_members(&t->stage.machine, STR(""), json_object_get(step, "set"));
}

struct sending {
    const json_t *arguments; /* or NULL */
    struct player *sender;   /* or NULL */
    struct value values[UDON_EVENT_PARAMETER_LIMIT];
};

/* A player that is left out is the sender, or the local one. Anything else is zero or null. */
static bool read_arguments(struct machine *m, struct sending *s, const type_id *types, size_t count,
                           bool may_omit)
{
    size_t given = json_array_size(s->arguments);
    if (json_is_object(s->arguments))
        return halt(m, "This event's arguments are a list");
    if (given > count || (given < count && !may_omit))
        return halt(m, "The event takes %zu argument%s", count, plural_s(count));
    for (size_t i = 0; i < count; i++) {
        s->values[i] = types[i] == m->known[KNOWN_PLAYER]
                           ? (s->sender ? s->sender : m->world->local_player)->entity->self
                           : default_value(m, types[i]);
        if (i < given && !value_read(m, json_array_get(s->arguments, i), types[i], &s->values[i]))
            return error_wrap(&m->fault, false, "argument %zu", i + 1);
    }
    return true;
}

static bool is_interactive(struct machine *m, const struct behaviour *behaviour)
{
    struct value is_disabled = { 0 };
    bool is_set;
    property_find(m, &behaviour->entity->self, STR("DisableInteractive"), TYPE_BOOL, &is_disabled,
                  &is_set);
    return behaviour->entity->node->is_active && !is_disabled.integer;
}

static bool send_built_in(struct trial *t, struct behaviour *behaviour,
                          const struct udon_event *event, struct sending *s)
{
    struct machine *m = &t->stage.machine;
    type_id types[UDON_EVENT_PARAMETER_LIMIT];
    size_t count = event_parameter_count(event);
    for (size_t i = 0; i < count; i++) {
        types[i] = event_type_id(m->resolver->image, event->parameters[i].type);
        types[i] = types[i] == NO_ID ? TYPE_OBJECT : types[i];
    }
    if (!read_arguments(m, s, types, count, true))
        return false;
    const char *label = label_of(m, &behaviour->entity->self).ptr;
    if (!strcmp(event->name, "Interact") && !is_interactive(m, behaviour))
        return trial_fail_plainly(
            t, "Nobody can interact with %s: it is inactive, or has DisableInteractive", label);
    return behaviour_raise(m->world, behaviour, event->entry_point, s->values, count) ||
           trial_fail_plainly(t, "%s has %s, so Udon drops the event", label,
                              behaviour->has_halted ? "halted" : "not started");
}

/* A compiled program does not show the order of a method's parameters, so they go by name. */
static bool call_method(struct machine *m, struct behaviour *behaviour,
                        const struct entry_point *method, const json_t *arguments)
{
    const struct program *program = behaviour->runner.program;
    const char *name;
    json_t *json;
    if (json_array_size(arguments))
        return halt(m, "A method's arguments go by name, as in \"with\": {\"speed\": 2}");
    json_object_foreach((json_t *)arguments, name, json) {
        uint32_t variable = program_parameter(program, method, str_from(name));
        struct value value;
        if (variable == NO_ID)
            return halt(m,
                        "No parameter '%s' can be told for the method; \"set\" the variable that "
                        "'tsuyu show' lists",
                        name);
        if (!value_read(m, json, program->variables.items[variable].type, &value))
            return error_wrap(&m->fault, false, "%s", name);
        runner_store(&behaviour->runner, variable, value);
    }
    behaviour_run(m->world, behaviour, method);
    return true;
}

static bool send_custom(struct trial *t, struct behaviour *behaviour,
                        const struct entry_point *event, struct sending *s)
{
    struct machine *m = &t->stage.machine;
    const struct program *program = behaviour->runner.program;
    type_id types[UDON_EVENT_PARAMETER_LIMIT];
    size_t count = MIN(event->parameters.count, UDON_EVENT_PARAMETER_LIMIT);
    for (size_t i = 0; i < count; i++) {
        uint32_t variable = program_variable(program, event->parameters.items[i]);
        types[i] = variable == NO_ID ? TYPE_OBJECT : program->variables.items[variable].type;
    }
    if (!s->sender && !count)
        return call_method(m, behaviour, event, s->arguments);
    if (!read_arguments(m, s, types, count, false))
        return false;
    return behaviour_receive(m->world, behaviour, s->sender ? s->sender : m->world->local_player,
                             event->name, s->values, count) ||
           trial_fail_plainly(t, "%s", m->fault.message);
}

/* To an object, it goes to each behaviour there that has it. */
static bool send_event(struct trial *t, const json_t *step)
{
    struct machine *m = &t->stage.machine;
    struct str path = json_get_str(step, "send"), from = json_get_str(step, "from");
    struct sending s = { json_object_get(step, "with"), player_named(m->world, from) };
    size_t dot = str_find_last(path, '.'), sent_count = 0;
    if (dot == STR_NOT_FOUND)
        return halt(m, "Expected an object and an event, as in Door.Interact");
    struct value object = scenario_object(m, str_slice(path, 0, dot));
    const struct entity *target = entity_if_any(m, &object);
    if (!target || !target->node || (from.len && !s.sender))
        return refuse_name(m, target && target->node ? from : str_slice(path, 0, dot));

    /* This cause stands unless a behaviour has the event, or says which ones it has instead. */
    error_format(&m->fault, "%s has no behaviour", label_of(m, &object).ptr);
    for (size_t i = 0; i < target->node->components.count; i++) {
        struct behaviour *behaviour = target->node->components.items[i]->behaviour;
        const struct entry_point *event;
        struct error miss;
        if (!behaviour || (target->behaviour && target->behaviour != behaviour))
            continue;
        if (program_find_event(behaviour->runner.program, str_skip(path, dot + 1), &event,
                               sent_count ? &miss : &m->fault) != STATUS_OK)
            continue;
        const struct udon_event *known =
            event_find(events_built_in(), event->name, EVENT_BY_ENTRY_POINT);
        sent_count++;
        if (!(known ? send_built_in(t, behaviour, known, &s)
                    : send_custom(t, behaviour, event, &s)))
            return false;
        if (!known && s.sender && !event->is_network_callable)
            break; /* that has reached the whole object */
    }
    return sent_count > 0;
}

static bool let_time_pass(struct trial *t, const json_t *step)
{
    double seconds = json_number_value(json_object_get(step, "wait"));
    uint64_t count = (uint64_t)json_number_value(json_object_get(step, "frames")) +
                     ((uint64_t)llround(seconds * US_PER_S) + FRAME_US - 1) / FRAME_US;
    for (int64_t end = t->stage.world.frame + (int64_t)count;
         t->stage.world.frame < end && !t->stage.machine.is_stopped;)
        clock_run_frames(&t->stage.world, (uint64_t)(end - t->stage.world.frame));
    return true;
}

static bool join(struct trial *t, const json_t *step)
{
    struct machine *m = &t->stage.machine;
    struct str name = json_get_str(step, "join");
    if (player_named(m->world, name))
        return halt(m, "%.*s is here already", STR_ARG(name));
    struct player *player = player_add(m->world, name);
    if (!player ||
        !set_members(m, arena_concat(m->arena, name, STR(".")), json_object_get(step, "with")))
        return false;
    player_announce(m->world, player);
    return true;
}

static bool leave(struct trial *t, const json_t *step)
{
    struct machine *m = &t->stage.machine;
    struct player *player = player_named(m->world, json_get_str(step, "leave"));
    if (!player)
        return refuse_name(m, json_get_str(step, "leave"));
    if (player == m->world->local_player)
        return halt(m, "The local player cannot leave: the world is seen from there");
    player_leave(m->world, player);
    return true;
}

static bool expect(struct trial *t, const json_t *step)
{
    struct machine *m = &t->stage.machine;
    const char *path;
    json_t *expected;
    json_object_foreach(json_object_get(step, "expect"), path, expected) {
        struct value value;
        if (!scenario_get(m, str_from(path), &value))
            return m->is_stopped && trial_fail_plainly(t, "Nothing has set %s", path);
        if (!value_matches(m, &value, expected))
            return trial_fail(t, json_text_of(&t->arena, expected), value_text(m, &value),
                              "%s differs", path);
    }
    return true;
}

/* One line is looked for among the others; a list is all of them. */
static bool expect_log(struct trial *t, const json_t *step)
{
    const json_t *expected = json_object_get(step, "logged");
    str_vec log = t->result.log;
    size_t same = 0;
    for (size_t i = 0; i < log.count; i++) {
        const json_t *line = json_is_array(expected) ? json_array_get(expected, i) : expected;
        same += line && str_eq(json_str(line), log.items[i]);
    }
    if (json_is_array(expected) ? same == log.count && same == json_array_size(expected) : same > 0)
        return true;
    struct buf got = { .arena = &t->arena };
    jw_strs(&(struct json_writer){ &got }, NULL, log.items, log.count);
    t->result.log.count = 0;
    return trial_fail(t, json_text_of(&t->arena, expected), buf_str(&got),
                      json_is_array(expected) ? "The log differs" : "The log lacks the line");
}

static bool expect_halt(struct trial *t, const json_t *step)
{
    const struct world *world = &t->stage.world;
    const json_t *expected = json_object_get(step, "halted");
    struct buf got = { .arena = &t->arena };
    if (t->expected_halt_count == world->halts.count)
        return trial_fail(t, json_text_of(&t->arena, expected), STR("null"), "No behaviour halted");
    struct str message = world->halts.items[t->expected_halt_count++].message;
    jw_str(&(struct json_writer){ &got }, NULL, message);
    return str_find(message, json_str(expected)) != STR_NOT_FOUND ||
           trial_fail(t, json_text_of(&t->arena, expected), buf_str(&got),
                      "A behaviour halted for another reason");
}

bool trial_step(struct trial *t, const json_t *step)
{
    static bool (*const steps[STEP_KIND_COUNT])(struct trial *, const json_t *) = {
        [STEP_SET] = set,
        [STEP_SEND] = send_event,
        [STEP_WAIT] = let_time_pass,
        [STEP_FRAMES] = let_time_pass,
        [STEP_JOIN] = join,
        [STEP_LEAVE] = leave,
        [STEP_EXPECT] = expect,
        [STEP_LOGGED] = expect_log,
        [STEP_CALLED] = trial_expect_call,
        [STEP_HALTED] = expect_halt,
    };
    arena_reset(&t->stage.machine.spare);
    t->stage.machine.text.len = 0;
    return steps[step_kind_of(step)](t, step);
}
