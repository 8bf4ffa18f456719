/* networking.c: Networking, VRCPlayerApi and PlayerData, as the local player sees them. */
#include "vm/builtins/builtins.h"
#include "vm/values/named.h"
#include "vm/values/table.h"
#include "vm/values/text.h"
#include "vm/world/players.h"
#include "vm/world/properties.h"
#include "vm/world/scene.h"

/* NULL after a halt. */
static struct player *player_of(const struct call *call, size_t operand)
{
    const struct entity *entity =
        require_object(call, operand) ? entity_of(call->m->world, call->v[operand]) : NULL;
    if (entity && !entity->player)
        (void)stop(call->m, "%s is not one of a scenario's \"players\"",
                   label_of(call->m, call->v[operand]).ptr);
    return entity ? entity->player : NULL;
}

static bool give_player(const struct call *call, const struct player *player)
{
    *call->result = player ? player->entity->self : (struct value){ 0 };
    return true;
}

static struct player *master_of(const struct call *call)
{
    return call->m->world->players.items[0];
}

static bool get_known_player(const struct call *call)
{
    return give_player(call, is_called(call, "get_Master") ? master_of(call)
                                                           : call->m->world->local_player);
}

static bool is_master(const struct call *call)
{
    const struct player *player =
        call->count == 2 ? player_of(call, 0) : call->m->world->local_player;
    return player &&
           give(call, player == (is_called(call, "get_isLocal") ? call->m->world->local_player
                                                                : master_of(call)));
}

static bool get_name(const struct call *call)
{
    const struct player *player = player_of(call, 0);
    return player && string_from_utf8(call->m, player->name, call->result);
}

static bool get_id(const struct call *call)
{
    if (!is_alive(call->m, call->v[0]))
        return give(call, -1);
    const struct player *player = player_of(call, 0);
    return player && give(call, player->id);
}

static bool get_count(const struct call *call)
{
    return give(call, (int64_t)call->m->world->players.count);
}

static bool get_by_id(const struct call *call)
{
    const struct world *world = call->m->world;
    for (size_t i = 0; i < world->players.count; i++) {
        if (world->players.items[i]->id == call->v[0]->integer)
            return give_player(call, world->players.items[i]);
    }
    return true;
}

static bool get_players(const struct call *call)
{
    const struct world *world = call->m->world;
    *call->result = *call->v[0];
    if (call->count == 1
            ? !new_array(call->m, result_type(call), world->players.count, call->result)
            : !require_object(call, 0))
        return false;
    for (size_t i = 0; i < call->result->object->length; i++)
        call->result->object->items[i] =
            i < world->players.count ? world->players.items[i]->entity->self : (struct value){ 0 };
    return true;
}

/* GetOwner(object), IsOwner([player,] object) or SetOwner(player, object) */
static bool use_owner(const struct call *call)
{
    struct world *world = call->m->world;
    bool has_player = input_count(call) == 2;
    if (has_player && !is_alive(call->m, call->v[0]))
        return true; /* nobody owns anything, or can be made to */
    struct player *player = has_player ? player_of(call, 0) : world->local_player;
    struct node *node = player ? node_of(world, call->v[has_player]) : NULL;
    if (!node)
        return false;
    if (is_called(call, "GetOwner"))
        return give_player(call, owner_of(world, node));
    if (is_called(call, "IsOwner"))
        return give(call, owner_of(world, node) == player);
    owner_set(world, node, player, true);
    return true;
}

static bool teleport(const struct call *call)
{
    const struct player *player = player_of(call, 0);
    if (player != call->m->world->local_player)
        return player != NULL; /* only a player's own client can move them */
    return property_store(call->m, call->v[0], STR("GetPosition"), *call->v[1]) &&
           property_store(call->m, call->v[0], STR("GetRotation"), *call->v[2]);
}

/* A tag is null until someone sets it. */
static bool get_tag(const struct call *call)
{
    struct str key = arena_printf(&call->m->spare, "GetPlayerTag(%s)", text_operand(call, 1).ptr);
    bool is_set;
    return property_find(call->m, call->v[0], key, TYPE_STRING, call->result, &is_set);
}

static bool clear_tags(const struct call *call)
{
    if (!player_of(call, 0))
        return false;
    const struct object *stored = call->v[0]->object->companion;
    for (size_t i = 0; stored && i < stored->length; i += 2) {
        struct str key = units_to_utf8(&call->m->spare, units_of(&stored->items[i]));
        if (str_starts_with(key, STR("GetPlayerTag(")))
            stored->items[i + 1] = (struct value){ 0 };
    }
    return true;
}

static bool require_key(const struct call *call, size_t operand)
{
    return str_trim(text_operand(call, operand)).len || halt(call->m, "The key is null or blank");
}

static bool save(const struct call *call)
{
    struct world *world = call->m->world;
    struct value value;
    return require_key(call, 0) && array_copy_of(call->m, call->v[1], &value) &&
           player_save(world, world->local_player, *call->v[0], value);
}

/* Each takes a player and a key. A value of another type is as good as none. */
static bool load(const struct call *call)
{
    struct machine *m = call->m;
    const struct player *player = player_of(call, 0);
    if (!player || !require_key(call, 1))
        return false;
    const struct value *saved = table_find(m, player->data.object, call->v[1]);
    if (!saved || is_called(call, "HasKey"))
        return !saved || give(call, true);
    if (is_called(call, "IsType"))
        return give(call, call->v[2]->object && call->v[2]->object->element == saved->type);
    if (is_called(call, "GetType") || is_called(call, "TryGetType"))
        return type_value(m, saved->type, call->v[2]) && (call->count == 3 || give(call, true));
    if (!value_fits(m, saved, operand_type(call, 2)))
        return true;
    return array_copy_of(m, saved, call->v[2]) && (call->count == 3 || give(call, true));
}

const struct builtin networking_builtins[] = {
    { "Networking.get_LocalPlayer|get_Master VRCPlayerApi", get_known_player },
    { "Networking|VRCPlayerApi.get_IsMaster|get_isMaster|get_isLocal ...", is_master },
    { "Networking|VRCPlayerApi.GetOwner|IsOwner ...", use_owner },
    { "Networking.SetOwner VRCPlayerApi GameObject", use_owner, .causes_events = true },
    { "Networking.IsObjectReady GameObject Boolean", give_variant, .variant = true },
    { "VRCPlayerApi.get_displayName ...", get_name },
    { "VRCPlayerApi.get_playerId|GetPlayerId ...", get_id },
    { "VRCPlayerApi.GetPlayerCount Int32", get_count },
    { "VRCPlayerApi.GetPlayerById ...", get_by_id },
    { "VRCPlayerApi.GetPlayers ...", get_players },
    { "VRCPlayerApi.TeleportTo ...", teleport },
    { "VRCPlayerApi.GetPlayerTag ...", get_tag },
    { "VRCPlayerApi.ClearPlayerTags VRCPlayerApi", clear_tags },
    { "PlayerData.Set* String any", save },
    { "PlayerData.Get*|TryGet*|HasKey|IsType VRCPlayerApi String ...", load },
    { 0 },
};
