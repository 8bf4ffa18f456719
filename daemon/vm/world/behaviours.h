/* behaviours.h: programs on objects, and the events that reach them.
 *
 * An event that halts ends its behaviour for good, and is listed in the world's `halts`. Whoever
 * caused the event goes on, unless the machine is stopped.
 */
#ifndef WORLD_BEHAVIOURS_H
#define WORLD_BEHAVIOURS_H

#include "vm/world/world.h"

/* Its variables have the values of the asset, or of `this`; see heap.h for the rest. NULL if it has
 * halted. */
struct behaviour *behaviour_add(struct world *world, struct node *node,
                                const struct program *program);

/* A custom event, or NULL. It reaches even a behaviour that is inactive or has not started. */
void behaviour_run(struct world *world, struct behaviour *behaviour,
                   const struct entry_point *event);

/* One of Udon's own, with its arguments. It is dropped before the behaviour's start; the result is
 * whether it ran. */
bool behaviour_raise(struct world *world, struct behaviour *behaviour, const char *entry_point,
                     const struct value *arguments, size_t count);
void node_raise(struct world *world, const struct node *node, const char *entry_point,
                const struct value *arguments, size_t count);
void world_raise(struct world *world, const char *entry_point, const struct value *arguments,
                 size_t count);

void behaviour_start(struct world *world, struct behaviour *behaviour); /* _onEnable and _start */
void behaviour_end(struct world *world, struct behaviour *behaviour);   /* before it is destroyed */

/* After it, or its object, was switched on or off. */
void behaviour_refresh(struct world *world, struct behaviour *behaviour);

/* SetProgramVariable, which runs the variable's change event. */
void behaviour_set(struct world *world, struct behaviour *behaviour, uint32_t variable,
                   struct value value);

/* The local part of a network event. False, with a halt, if VRChat would refuse it. */
bool behaviour_receive(struct world *world, struct behaviour *behaviour, struct player *sender,
                       struct str event, const struct value *arguments, size_t count);

#endif
