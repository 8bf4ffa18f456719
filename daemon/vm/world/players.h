/* players.h: who is in the instance, what they own, and their saved data. */
#ifndef WORLD_PLAYERS_H
#define WORLD_PLAYERS_H

#include "vm/world/world.h"

#define DEFAULT_PLAYER_NAME "Local Player"

/* The SDK's PlayerData.State. */
enum data_state { DATA_UNCHANGED, DATA_ADDED, DATA_REMOVED, DATA_CHANGED, DATA_RESTORED };

/* The first one is the master, and the local player until another is made so. NULL after a halt. */
struct player *player_add(struct world *world, struct str name);
struct player *player_named(const struct world *world, struct str name); /* or NULL */

/* The events of a player who has been added: joined, data updated, restored. */
void player_announce(struct world *world, struct player *player);
void player_leave(struct world *world, struct player *player); /* not the local one */

struct player *owner_of(const struct world *world, const struct node *node);

/* With `asks`, the object's behaviours may refuse. */
void owner_set(struct world *world, struct node *node, struct player *owner, bool asks);

/* Answers RequestSerialization with its two events. Only an owner sends, and only to someone. */
void owner_serialize(struct world *world, struct behaviour *behaviour);

bool player_save(struct world *world, struct player *player, struct value key, struct value value);

/* Raises _onPlayerDataUpdated for what was saved since the last time. */
void players_announce_data(struct world *world);

#endif
