#include "vm/world/clock.h"

#include "vm/world/behaviours.h"
#include "vm/world/players.h"
#include "vm/world/scene.h"

#include <math.h>

enum { SHORTEST_DELAY_US = 1000, DELAY_GRAIN_US = 100, LONGEST_DELAY = 1 << 30 };

bool clock_schedule(struct world *world, struct delayed delayed, double delay)
{
    if (world->delayed.count == DELAYED_LIMIT)
        return stop(world->m, "More than %d delayed events are waiting", DELAYED_LIMIT);
    delay = delay > 0 ? MIN(delay, LONGEST_DELAY) : 0;
    /* 0.1f is a little more than five frames, which is not what its writer meant. */
    int64_t delay_us = llround(delay * US_PER_S / DELAY_GRAIN_US) * DELAY_GRAIN_US;
    if (!delayed.doomed)
        delay_us = MAX(delay_us, SHORTEST_DELAY_US);
    delayed.due =
        delayed.counts_frames ? world->frame + MAX((int64_t)delay, 1) : world->time_us + delay_us;
    delayed.order = world->delayed_count++;
    vec_push(world->m->arena, &world->delayed, delayed);
    return true;
}

static int compare_due(const void *a, const void *b)
{
    const struct delayed *x = a, *y = b;
    if (x->counts_frames != y->counts_frames)
        return x->counts_frames ? 1 : -1;
    return x->due != y->due ? COMPARE(x->due, y->due) : COMPARE(x->order, y->order);
}

static void run_due(struct world *world, enum phase phase)
{
    size_t kept = 0;
    world->due.count = 0;
    for (size_t i = 0; i < world->delayed.count; i++) {
        struct delayed item = world->delayed.items[i];
        if (item.phase == phase && item.due <= (item.counts_frames ? world->frame : world->time_us))
            vec_push(world->m->arena, &world->due, item);
        else
            world->delayed.items[kept++] = item;
    }
    world->delayed.count = kept;
    vec_sort(&world->due, compare_due);
    for (size_t i = 0; i < world->due.count; i++) {
        const struct delayed *item = &world->due.items[i];
        if (item->doomed)
            entity_destroy(world, item->doomed);
        else
            behaviour_run(world, item->behaviour, item->event);
    }
}

static void run_phase(struct world *world, enum phase phase)
{
    world->phase = phase;
    for (size_t i = 0, end = world->behaviours.count; i < end; i++) {
        struct behaviour *behaviour = world->behaviours.items[i];
        if (!behaviour->is_awake || (!behaviour->has_started && phase != PHASE_UPDATE))
            continue;
        if (!behaviour->has_started)
            behaviour_start(world, behaviour);
        behaviour_run(world, behaviour, behaviour->frame_events[phase]);
    }
    run_due(world, phase);
}

static int compare_turns(const void *a, const void *b)
{
    const struct behaviour *x = *(struct behaviour *const *)a, *y = *(struct behaviour *const *)b;
    int32_t first = x->runner.program->update_order, second = y->runner.program->update_order;
    return first != second ? COMPARE(first, second) : COMPARE(x->entity->id, y->entity->id);
}

/* No event is in progress, so the destroyed can go. */
static void arrange_turns(struct world *world)
{
    size_t kept = 0;
    for (size_t i = 0; i < world->behaviours.count; i++) {
        struct behaviour *behaviour = world->behaviours.items[i];
        if (behaviour->entity->is_destroyed)
            runner_close(&behaviour->runner);
        else
            world->behaviours.items[kept++] = behaviour;
    }
    world->behaviours.count = kept;
    vec_sort(&world->behaviours, compare_turns);
}

static void run_frame(struct world *world, int64_t duration_us)
{
    arrange_turns(world);
    run_phase(world, PHASE_FIXED_UPDATE);
    world->frame++;
    world->time_us += duration_us;
    run_phase(world, PHASE_UPDATE);
    run_phase(world, PHASE_LATE_UPDATE);
    run_phase(world, PHASE_POST_LATE_UPDATE);
    for (size_t i = 0; i < world->behaviours.count; i++) {
        if (world->behaviours.items[i]->wants_serialization)
            owner_serialize(world, world->behaviours.items[i]);
    }
    players_announce_data(world);
    run_due(world, PHASE_END_OF_FRAME);
}

void clock_run_first_frame(struct world *world)
{
    run_frame(world, 0);
}

void clock_run_frames(struct world *world, uint64_t count)
{
    for (size_t halt_count = world->halts.count; count && world->halts.count == halt_count; count--)
        run_frame(world, FRAME_US);
}
