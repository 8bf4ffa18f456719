#include "vm/world/behaviours.h"

#include "catalog/events.h"
#include "vm/heap.h"
#include "vm/values/compare.h"
#include "vm/world/scene.h"

static const struct callee *callees_for(struct world *world, const struct program *program)
{
    struct arena *arena = world->m->arena;
    struct str key = { (const char *)&program, sizeof(const struct program *) };
    struct callee *callees = map_get(&world->callees, key);
    if (callees)
        return callees;
    callees = arena_array(arena, struct callee, program->externs.count);
    for (size_t i = 0; i < program->externs.count; i++) {
        callees[i] = program->externs.items[i];
        world_bind(world, &callees[i]);
    }
    map_put(arena, &world->callees, arena_str(arena, key), callees);
    return callees;
}

static bool reads_variables(const struct program *program)
{
    for (size_t i = 0; i < program->externs.count; i++) {
        if (str_ends_with(program->externs.items[i].name, STR("ProgramVariable")) ||
            str_is(program->externs.items[i].name, "Instantiate"))
            return true;
    }
    return false;
}

/* Anyone may read a variable by its name, but nobody knows those of a compiler's temporaries. A
 * program that is alone, and reads none itself, can be read only when its run is over. */
static void expose_variables(struct world *world, struct runner *runner)
{
    const struct program *program = runner->program;
    if (!world->is_watched && !reads_variables(program))
        return;
    for (uint32_t i = 0; i < program->variables.count; i++) {
        struct str name = program->variables.items[i].name;
        if (name.len && !str_starts_with(name, STR("__intnl_")) &&
            !str_starts_with(name, STR("__const_")))
            runner_expose(runner, i, EXPOSURE_WRITTEN);
    }
}

struct behaviour *behaviour_add(struct world *world, struct node *node,
                                const struct program *program)
{
    static const struct str frame_events[PHASE_COUNT] = {
        STR_INIT("_update"),
        STR_INIT("_lateUpdate"),
        STR_INIT("_postLateUpdate"),
        STR_INIT("_fixedUpdate"),
    };
    struct machine *m = world->m;
    if (!machine_charge(m, program->variables.count, sizeof(struct value)))
        return NULL;
    struct behaviour *behaviour = arena_new(m->arena, struct behaviour);
    behaviour->entity = component_add(world, node, m->known[KNOWN_UDON_BEHAVIOUR]);
    if (!behaviour->entity)
        return NULL;
    behaviour->entity->behaviour = behaviour;
    behaviour->is_awake = node->is_active;
    for (size_t i = 0; i < PHASE_COUNT; i++)
        behaviour->frame_events[i] = program_event(program, frame_events[i]);
    runner_open(&behaviour->runner, m, program, callees_for(world, program));
    expose_variables(world, &behaviour->runner);
    vec_push(m->arena, &world->behaviours, behaviour);
    return heap_begin(behaviour) ? behaviour : NULL;
}

void behaviour_run(struct world *world, struct behaviour *behaviour,
                   const struct entry_point *event)
{
    struct machine *m = world->m;
    if (!event || behaviour->has_halted || behaviour->entity->is_destroyed || m->is_stopped)
        return;
    size_t known_count = world->halts.count;
    if (runner_run(&behaviour->runner, event->instruction))
        return;
    behaviour->has_halted = true;
    behaviour->entity->is_enabled = behaviour->is_awake = false;
    /* A stop passes through every event in progress, and belongs to the innermost. */
    bool is_reported = m->is_stopped && world->halts.count > known_count &&
                       str_is(world->halts.items[world->halts.count - 1].message, m->fault.message);
    if (!is_reported)
        vec_push(m->arena, &world->halts,
                 { behaviour, behaviour->runner.instruction,
                   arena_str(m->arena, str_from(m->fault.message)) });
}

static void store_if_any(struct behaviour *behaviour, struct str name, struct value value)
{
    uint32_t variable = program_variable(behaviour->runner.program, name);
    if (variable != NO_ID)
        runner_store(&behaviour->runner, variable, value);
}

bool behaviour_raise(struct world *world, struct behaviour *behaviour, const char *entry_point,
                     const struct value *arguments, size_t count)
{
    const struct entry_point *event =
        program_event(behaviour->runner.program, str_from(entry_point));
    if (!event || !behaviour->has_started || behaviour->has_halted ||
        behaviour->entity->is_destroyed)
        return false;
    const struct udon_event *known =
        count ? event_find(events_built_in(), event->name, EVENT_BY_ENTRY_POINT) : NULL;
    for (size_t i = 0; known && i < MIN(count, event_parameter_count(known)); i++)
        store_if_any(behaviour, str_from(known->parameters[i].symbol), arguments[i]);
    behaviour_run(world, behaviour, event);
    return true;
}

void node_raise(struct world *world, const struct node *node, const char *entry_point,
                const struct value *arguments, size_t count)
{
    for (size_t i = 0; i < node->components.count; i++) {
        if (node->components.items[i]->behaviour)
            behaviour_raise(world, node->components.items[i]->behaviour, entry_point, arguments,
                            count);
    }
}

void world_raise(struct world *world, const char *entry_point, const struct value *arguments,
                 size_t count)
{
    for (size_t i = 0, end = world->behaviours.count; i < end; i++)
        behaviour_raise(world, world->behaviours.items[i], entry_point, arguments, count);
}

void behaviour_start(struct world *world, struct behaviour *behaviour)
{
    behaviour->has_started = true;
    behaviour_raise(world, behaviour, "_onEnable", NULL, 0);
    behaviour_raise(world, behaviour, "_start", NULL, 0);
}

void behaviour_end(struct world *world, struct behaviour *behaviour)
{
    behaviour_refresh(world, behaviour);
    bool has_started = behaviour->has_started;
    behaviour->has_started = false; /* so that its _onDestroy cannot cause another */
    if (has_started)
        behaviour_run(world, behaviour,
                      program_event(behaviour->runner.program, STR("_onDestroy")));
}

void behaviour_refresh(struct world *world, struct behaviour *behaviour)
{
    bool is_awake = behaviour->entity->is_enabled && behaviour->entity->node->is_active;
    if (is_awake == behaviour->is_awake)
        return;
    behaviour->is_awake = is_awake;
    behaviour_raise(world, behaviour, is_awake ? "_onEnable" : "_onDisable", NULL, 0);
}

void behaviour_set(struct world *world, struct behaviour *behaviour, uint32_t variable,
                   struct value value)
{
    struct machine *m = world->m;
    struct runner *runner = &behaviour->runner;
    struct str name = runner->program->variables.items[variable].name;
    const struct entry_point *event =
        program_event(runner->program, arena_concat(&m->spare, STR("_onVarChange_"), name));
    struct value old = runner->slots[variable];
    if (event && values_equal(m, &old, &value))
        return;
    runner_store(runner, variable, value);
    if (event)
        store_if_any(behaviour, arena_concat(&m->spare, STR("_old_"), name), old);
    behaviour_run(world, behaviour, event);
}

static bool take_arguments(struct machine *m, struct behaviour *behaviour,
                           const struct entry_point *event, const struct value *arguments,
                           size_t count)
{
    const struct program *program = behaviour->runner.program;
    if (count != event->parameters.count)
        return halt(m, "The network event '%.*s' takes %zu argument%s, not %zu",
                    STR_ARG(event->name), event->parameters.count,
                    plural_s(event->parameters.count), count);
    for (size_t i = 0; i < count; i++) {
        uint32_t variable = program_variable(program, event->parameters.items[i]);
        if (variable != NO_ID &&
            !value_fits(m, &arguments[i], program->variables.items[variable].type))
            return halt(m, "Argument %zu of the network event '%.*s' must be a %s, not a %s", i + 1,
                        STR_ARG(event->name), type_name(m, program->variables.items[variable].type),
                        type_name(m, arguments[i].type));
    }
    for (size_t i = 0; i < count; i++)
        store_if_any(behaviour, event->parameters.items[i], arguments[i]);
    return true;
}

/* Without metadata, an event is sent to the object and not to one behaviour. */
static void run_on_object(struct world *world, const struct node *node, struct str event)
{
    struct arena arena = { 0 };
    event = arena_str(&arena, event);
    for (size_t i = 0; i < node->components.count; i++) {
        struct behaviour *each = node->components.items[i]->behaviour;
        if (each)
            behaviour_run(world, each, program_event(each->runner.program, event));
    }
    arena_free(&arena);
}

bool behaviour_receive(struct world *world, struct behaviour *behaviour, struct player *sender,
                       struct str event, const struct value *arguments, size_t count)
{
    struct machine *m = world->m;
    const struct entry_point *entry = program_event(behaviour->runner.program, event);
    bool is_callable = entry && entry->is_network_callable;
    if (behaviour->entity->node->sync == SYNC_METHOD_NONE)
        return halt(m, "The network event '%.*s' is refused: the sync mode is None",
                    STR_ARG(event));
    if (!is_callable && (count || str_starts_with(event, STR("_"))))
        return halt(
            m, "The network event '%.*s' is refused: only one that is [NetworkCallable] may %s",
            STR_ARG(event), count ? "take arguments" : "start with an underscore");
    if (is_callable && !take_arguments(m, behaviour, entry, arguments, count))
        return false;
    struct player *former = world->calling_player;
    world->calling_player = sender;
    if (is_callable)
        behaviour_run(world, behaviour, entry);
    else
        run_on_object(world, behaviour->entity->node, event);
    world->calling_player = former;
    return true;
}
