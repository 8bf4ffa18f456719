/* names.c: the objects, players and types that a scenario names. */
#include "base/nearest.h"
#include "lang/uasm/slot_types.h"
#include "resolve/members.h"
#include "vm/scenario/trial.h"
#include "vm/values/named.h"
#include "vm/world/players.h"
#include "vm/world/scene.h"

static bool goes_by(struct machine *m, const struct entity *component, struct str name)
{
    if (component->behaviour && str_eq(component->behaviour->runner.program->name, name))
        return true;
    type_id type = type_named(m, name, STR(""));
    return type != NO_ID && uasm_type_is_a(m->resolver, component->self.type, type);
}

struct value scenario_object(struct machine *m, struct str name)
{
    const struct node *node = node_find(&m->world->root, name);
    const struct player *player = player_named(m->world, name);
    if (node || player)
        return (node ? node->game_object : player->entity)->self;
    size_t colon = str_find_last(name, ':');
    node = colon == STR_NOT_FOUND ? NULL : node_find(&m->world->root, str_slice(name, 0, colon));
    for (size_t i = 0; node && i < node->components.count; i++) {
        const struct entity *component = node->components.items[i];
        if (!component->is_destroyed && goes_by(m, component, str_skip(name, colon + 1)))
            return component->self;
    }
    return object_of_any_type(m, name);
}

bool refuse_name(struct machine *m, struct str name)
{
    struct nearest nearest = nearest_to(name);
    struct world *world = m->world;
    subtree_foreach(node, &world->root) {
        if (!node->parent)
            continue;
        struct str path = label_of(m, &node->game_object->self);
        nearest_offer_as(&nearest, node->name, path);
        nearest_offer(&nearest, path);
        for (size_t i = 0; i < node->components.count; i++)
            nearest_offer(&nearest, label_of(m, &node->components.items[i]->self));
    }
    for (size_t i = 0; i < world->players.count; i++)
        nearest_offer(&nearest, world->players.items[i]->name);
    if (!nearest.count)
        return halt(m, "The world has no '%.*s'", STR_ARG(name));
    return halt(m, "The world has no '%.*s'; did you mean '%.*s'?", STR_ARG(name),
                STR_ARG(nearest.names[0]));
}

/* As in the Inspector, an object may stand for one of its components. Here that also says that it
 * has one. UdonSharp declares an array of behaviours as one of Components. */
static bool component_for(struct machine *m, struct node *node, type_id type, struct value *out)
{
    bool wants_behaviour = type == m->known[KNOWN_COMPONENT];
    for (size_t i = 0; i < node->components.count; i++) {
        const struct entity *component = node->components.items[i];
        if (!value_fits(m, &component->self, type) ||
            (out->type && !(wants_behaviour && component->behaviour)))
            continue;
        *out = component->self;
        wants_behaviour &= !component->behaviour;
    }
    if (out->type != TYPE_VOID)
        return true;
    if (!type_is_a(m, type, KNOWN_COMPONENT) || type == m->known[KNOWN_UDON_BEHAVIOUR])
        return halt(m, "'%.*s' has no %s", STR_ARG(node->name), type_short_name(m, type));
    const struct entity *added = component_give(m->world, node, type);
    *out = added ? added->self : *out;
    return added != NULL;
}

bool scenario_named(struct machine *m, struct str name, type_id type, struct value *out)
{
    type_id behaviour = m->known[KNOWN_UDON_BEHAVIOUR];
    bool is_in_scene = type == m->known[KNOWN_GAME_OBJECT] || type_is_a(m, type, KNOWN_COMPONENT) ||
                       (behaviour != NO_ID && uasm_type_is_a(m->resolver, behaviour, type));
    if (!is_in_scene && type != m->known[KNOWN_PLAYER])
        return true;
    struct value object = scenario_object(m, name);
    struct node *node = game_object_node(m, &object);
    if (object.type == TYPE_VOID)
        return type == m->known[KNOWN_UNITY_OBJECT] || refuse_name(m, name);
    if (value_fits(m, &object, type))
        *out = object;
    else if (is_in_scene && node)
        return component_for(m, node, type, out);
    return out->type != TYPE_VOID ||
           halt(m, "'%.*s' is not a %s", STR_ARG(name), type_short_name(m, type));
}

static bool has_member(struct machine *m, type_id type, struct str member)
{
    string_id name = image_find_string(m->resolver->image, member);
    if (!member.len)
        return type_is_a(m, type, KNOWN_COMPONENT);
    return members_named(m->resolver, type, member).count ||
           (name != NO_ID && members_hosted(m->resolver, type, name).count);
}

type_id type_named(struct machine *m, struct str name, struct str member)
{
    const struct image *image = m->resolver->image;
    range_foreach(row, IMAGE_LOOKUP(image, types_by_short_name, image_find_string(image, name))) {
        if (has_member(m, image->types_by_short_name[row].value, member))
            return image->types_by_short_name[row].value;
    }
    type_id type = type_by_runtime_name(m->resolver, name);
    type = type == NO_ID ? type_by_token(m->resolver, name) : type;
    return type != NO_ID && has_member(m, type, member) ? type : NO_ID;
}
