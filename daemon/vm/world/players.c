#include "vm/world/players.h"

#include "catalog/events.h"
#include "resolve/type_names.h"
#include "vm/values/compare.h"
#include "vm/values/table.h"
#include "vm/world/behaviours.h"
#include "vm/world/properties.h"
#include "vm/world/scene.h"

struct player *player_add(struct world *world, struct str name)
{
    struct machine *m = world->m;
    struct player *player = arena_new(m->arena, struct player);
    *player = (struct player){ entity_new(world, m->known[KNOWN_PLAYER], name),
                               arena_str(m->arena, name), ++world->last_player_id };
    if (!player->entity || !new_growing(m, OBJECT_TABLE, TYPE_OBJECT, &player->data) ||
        !new_growing(m, OBJECT_TABLE, TYPE_OBJECT, &player->data_states))
        return NULL;
    add_roots(m, &player->data, 1);
    add_roots(m, &player->data_states, 1);
    add_roots(m, &player->last_infos, 1);
    player->entity->player = player;
    vec_push(m->arena, &world->players, player);
    world->local_player = world->local_player ? world->local_player : player;
    return player;
}

struct player *player_named(const struct world *world, struct str name)
{
    for (size_t i = 0; i < world->players.count; i++) {
        if (str_eq(world->players.items[i]->name, name))
            return world->players.items[i];
    }
    return NULL;
}

static bool list_data(struct machine *m, struct player *player, bool is_restored,
                      struct value *infos)
{
    type_id info = type_by_token(m->resolver, STR("VRCSDK3PersistencePlayerDataInfo"));
    type_id state = type_by_token(m->resolver, STR("VRCSDK3PersistencePlayerDataState"));
    const struct object *data = player->data.object;
    if (info == NO_ID || state == NO_ID ||
        !new_array(m, type_array(m->resolver, info), data->length / 2, infos))
        return false;
    for (size_t i = 0; i < data->length; i += 2) {
        struct value *item = &infos->object->items[i / 2];
        const struct value *change = table_find(m, player->data_states.object, &data->items[i]);
        int64_t how = is_restored ? DATA_RESTORED : change ? change->integer : DATA_UNCHANGED;
        if (!new_blank(m, info, item) || !property_store(m, item, STR("Key"), data->items[i]) ||
            !property_store(m, item, STR("State"), integer_value(state, how)))
            return false;
    }
    return true;
}

static void announce_data(struct world *world, struct player *player, bool is_restored)
{
    struct value arguments[2] = { player->entity->self };
    struct object *states = player->data_states.object;
    bool has_news = table_count(states) && list_data(world->m, player, is_restored, &arguments[1]);
    table_clear(states);
    if (!has_news)
        return;
    player->last_infos = arguments[1];
    world_raise(world, "_onPlayerDataUpdated", arguments, COUNT_OF(arguments));
}

void players_announce_data(struct world *world)
{
    for (size_t i = 0; i < world->players.count; i++)
        announce_data(world, world->players.items[i], false);
}

void player_announce(struct world *world, struct player *player)
{
    world_raise(world, "_onPlayerJoined", &player->entity->self, 1);
    announce_data(world, player, true);
    world_raise(world, "_onPlayerRestored", &player->entity->self, 1);
}

bool player_save(struct world *world, struct player *player, struct value key, struct value value)
{
    struct machine *m = world->m;
    const struct value *old = table_find(m, player->data.object, &key);
    if (old && values_equal(m, old, &value))
        return true;
    struct value state = integer_value(TYPE_I32, old ? DATA_CHANGED : DATA_ADDED);
    return table_put(m, player->data.object, key, value) &&
           (table_find(m, player->data_states.object, &key) ||
            table_put(m, player->data_states.object, key, state));
}

struct player *owner_of(const struct world *world, const struct node *node)
{
    return node->owner && !node->owner->entity->is_destroyed ? node->owner
                                                             : world->players.items[0];
}

static bool is_transfer_allowed(struct world *world, const struct node *node,
                                const struct player *owner)
{
    const struct value arguments[] = { world->local_player->entity->self, owner->entity->self };
    for (size_t i = 0; i < node->components.count; i++) {
        struct behaviour *behaviour = node->components.items[i]->behaviour;
        uint32_t result =
            behaviour ? program_variable(behaviour->runner.program, STR(EVENT_RESULT_SYMBOL))
                      : NO_ID;
        if (result == NO_ID)
            continue;
        runner_expose(&behaviour->runner, result, EXPOSURE_READ);
        const struct value *answer = &behaviour->runner.slots[result];
        if (behaviour_raise(world, behaviour, "_onOwnershipRequest", arguments,
                            COUNT_OF(arguments)) &&
            answer->type == TYPE_BOOL && !answer->integer)
            return false;
    }
    return true;
}

void owner_set(struct world *world, struct node *node, struct player *owner, bool asks)
{
    if (owner_of(world, node) == owner || (asks && !is_transfer_allowed(world, node, owner)))
        return;
    node->owner = owner;
    node_raise(world, node, "_onOwnershipTransferred", &owner->entity->self, 1);
}

void owner_serialize(struct world *world, struct behaviour *behaviour)
{
    struct machine *m = world->m;
    const struct node *node = behaviour->entity->node;
    behaviour->wants_serialization = false;
    if (node->sync != SYNC_METHOD_MANUAL || !behaviour->is_awake || world->players.count == 1 ||
        owner_of(world, node) != world->local_player)
        return;
    behaviour_raise(world, behaviour, "_onPreSerialization", NULL, 0);
    type_id type = type_by_token(m->resolver, STR("VRCUdonCommonSerializationResult"));
    struct value result;
    if (type != NO_ID && new_foreign(m, type, STR("{\"success\":true}"), &result))
        behaviour_raise(world, behaviour, "_onPostSerialization", &result, 1);
}

/* Mastery and objects pass on first, and the player is valid until everyone has been told. */
void player_leave(struct world *world, struct player *player)
{
    struct arena arena = { 0 };
    VEC(struct behaviour *) orphans = { 0 };
    for (size_t i = 0; i < world->behaviours.count; i++) {
        if (owner_of(world, world->behaviours.items[i]->entity->node) == player)
            vec_push(&arena, &orphans, world->behaviours.items[i]);
    }
    subtree_foreach(node, &world->root)
        node->owner = node->owner == player ? NULL : node->owner;
    bool was_master = world->players.items[0] == player;
    size_t kept = 0;
    for (size_t i = 0; i < world->players.count; i++) {
        if (world->players.items[i] != player)
            world->players.items[kept++] = world->players.items[i];
    }
    world->players.count = kept;

    const struct value *master = &world->players.items[0]->entity->self;
    if (was_master)
        world_raise(world, "_onMasterTransferred", master, 1);
    for (size_t i = 0; i < orphans.count; i++)
        behaviour_raise(world, orphans.items[i], "_onOwnershipTransferred", master, 1);
    world_raise(world, "_onPlayerLeft", &player->entity->self, 1);
    player->entity->is_destroyed = true;
    arena_free(&arena);
}
