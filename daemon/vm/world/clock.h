/* clock.h: frames, and what waits for them. Time passes only when a frame is run. */
#ifndef WORLD_CLOCK_H
#define WORLD_CLOCK_H

#include "vm/world/world.h"

enum { DELAYED_LIMIT = 100000, FRAME_LIMIT = 10000000 /* that one command or step may ask for */ };

/* The first frame of a world takes no time, as in Unity. */
void clock_run_first_frame(struct world *world);

/* It ends early once a behaviour has halted. */
void clock_run_frames(struct world *world, uint64_t count);

/* `delayed` has all but its `due` and `order`. The delay is in frames or seconds, as it says. */
bool clock_schedule(struct world *world, struct delayed delayed, double delay);

static inline double clock_seconds(const struct world *world)
{
    return (double)world->time_us / US_PER_S;
}

#endif
