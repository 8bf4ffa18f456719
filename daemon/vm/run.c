#include "vm/run.h"

#include "catalog/events.h"
#include "vm/heap.h"
#include "vm/values/dates.h"
#include "vm/world/behaviours.h"
#include "vm/world/clock.h"
#include "vm/world/players.h"
#include "vm/world/scene.h"

#include <time.h>

static enum status find_events(struct run *run, const struct program *program,
                               const struct run_request *request, struct error *err)
{
    const struct entry_point *event;
    if (!request->events.count && !request->frame_count &&
        !program_event(program, STR("_onEnable")))
        return program_find_event(program, STR("_start"), &event, err);
    for (size_t i = 0; i < request->events.count; i++) {
        TRY(program_find_event(program, request->events.items[i], &event, err));
        vec_push(run->stage.machine.arena, &run->events, event);
    }
    return STATUS_OK;
}

/* There is one player, so that is who an event is about unless someone says otherwise. */
static void give_player_arguments(struct run *run, const struct heap_loader *loader)
{
    struct runner *runner = &run->behaviour->runner;
    const struct value *player = &run->stage.world.local_player->entity->self;
    for (size_t i = 0; i < run->events.count; i++) {
        const struct udon_event *event =
            event_find(events_built_in(), run->events.items[i]->name, EVENT_BY_ENTRY_POINT);
        for (size_t n = 0; event && n < event_parameter_count(event); n++) {
            uint32_t variable =
                program_variable(runner->program, str_from(event->parameters[n].symbol));
            if (variable != NO_ID && !loader->is_given[variable] &&
                runner->program->variables.items[variable].type == player->type)
                runner->slots[variable] = *player;
        }
    }
}

static enum status load_heap(struct run *run, const struct run_request *request, struct error *err)
{
    struct heap_loader loader = heap_loader_for(run->behaviour);
    struct map assigned = { 0 };
    for (size_t i = 0; i < request->heap_files.count; i++)
        TRY(heap_load_file(&loader, request->heap_files.items[i].ptr, err));
    for (size_t i = 0; i < request->assignments.count; i++) {
        struct str name, value;
        bool is_first;
        str_cut(request->assignments.items[i], STR("="), &name, &value);
        map_insert(run->stage.machine.arena, &assigned, name, &is_first);
        if (!is_first)
            return error_set(err, STATUS_INVALID,
                             "'%.*s' is set twice, but every --set comes before the first event; "
                             "to change a variable between events, use 'tsuyu test'",
                             STR_ARG(name));
        TRY(heap_assign(&loader, request->assignments.items[i], err));
    }
    heap_finish(&loader, &run->refusals, &run->guessed_fields);
    give_player_arguments(run, &loader);
    return STATUS_OK;
}

enum status run_open(struct run *run, struct programs *programs, const struct program *program,
                     const struct run_request *request, struct error *err)
{
    struct machine *m = &run->stage.machine;
    struct world *world = &run->stage.world;
    *run = (struct run){ .refusals = program->refusals };
    if (run->refusals.count)
        return STATUS_OK;
    TRY(stage_open(&run->stage, programs->arena, programs, &request->options, err));
    TRY(find_events(run, program, request, err));
    m->log = request->log;
    world->start_ticks = TICKS_OF_1970 + (int64_t)time(NULL) * TICKS_PER_SECOND;
    world_seed(world, request->seed);

    struct node *node =
        player_add(world, STR(DEFAULT_PLAYER_NAME)) ? node_new(world, &world->root, STR("")) : NULL;
    run->behaviour = node ? behaviour_add(world, node, program) : NULL;
    if (!node || !run->behaviour)
        return error_set(err, STATUS_INVALID, "%s: %s", program->path, m->fault.message);
    node->name = program->name; /* only now, so that it is no field that would hide a mock's */
    for (size_t i = 0; i < request->observed.count; i++) {
        uint32_t variable;
        TRY(program_find_variable(program, request->observed.items[i], &variable, err));
        runner_expose(&run->behaviour->runner, variable, EXPOSURE_READ);
    }
    return load_heap(run, request, err);
}

void run_close(struct run *run)
{
    stage_close(&run->stage);
}

const struct halt_report *run_events(struct run *run, uint64_t frame_count)
{
    struct world *world = &run->stage.world;
    struct behaviour *behaviour = run->behaviour;
    size_t first = run->events.count && str_is(run->events.items[0]->name, "_onEnable");
    bool has_met_start = false;
    if (first == run->events.count && first && !frame_count)
        behaviour_run(world, behaviour, run->events.items[0]);
    else
        behaviour_start(world, behaviour);
    for (size_t i = first; i < run->events.count && !world->halts.count; i++) {
        bool is_start = str_is(run->events.items[i]->name, "_start");
        if (!is_start || has_met_start)
            behaviour_run(world, behaviour, run->events.items[i]);
        has_met_start |= is_start;
    }
    if (!world->halts.count)
        clock_run_frames(world, frame_count);
    return world->halts.count ? &world->halts.items[0] : NULL;
}

const struct value *run_variable(const struct run *run, struct str name)
{
    const struct runner *runner = &run->behaviour->runner;
    return &runner->slots[program_variable(runner->program, name)];
}
