/* scene.h: the tree of objects. What gives NULL or false has halted. */
#ifndef WORLD_SCENE_H
#define WORLD_SCENE_H

#include "vm/world/world.h"

struct entity *entity_new(struct world *world, type_id type, struct str name);

/* NULL, without a halt, unless the value is an object that the world knows. */
struct entity *entity_if_any(const struct machine *m, const struct value *value);

/* An object from a heap file or a mock gets its entity now, and a GameObject or a component gets a
 * node at the top of the tree. It halts on null, and on what has been destroyed. */
struct entity *entity_of(struct world *world, const struct value *value);
struct node *node_of(struct world *world, const struct value *value);

/* Makes the entity stand for another object of its type, which has none yet. */
bool entity_adopt(struct world *world, struct entity *entity, const struct value *object);

/* The node whose GameObject the value is; NULL for anything else, such as one of its components. */
struct node *game_object_node(const struct machine *m, const struct value *value);

bool is_alive(const struct machine *m, const struct value *value); /* not null, nor destroyed */

/* An object's name; for a component, its GameObject's. Empty if it has none. */
struct str name_of(struct machine *m, const struct value *value);

/* An object as a scenario names it: Hall/Door, Hall/Door:AudioSource, a player's name. */
struct str label_of(struct machine *m, const struct value *value);

struct node *node_new(struct world *world, struct node *parent, struct str name);
struct entity *component_add(struct world *world, struct node *node, type_id type);

/* The same, but a kind of Transform, such as RectTransform, is what the node's own becomes. */
struct entity *component_give(struct world *world, struct node *node, type_id type);

static inline struct entity *transform_of(const struct node *node)
{
    return node->components.items[0];
}

/* The node after this one in the tree below `top`, parents first; NULL after the last. */
struct node *node_next(const struct node *node, const struct node *top);

#define subtree_foreach(each, top)                                                                 \
    for (struct node *each = (top); each; each = node_next(each, top))

bool node_is_within(const struct node *node, const struct node *top); /* or is `top` */
struct node *node_find(const struct node *top, struct str path);      /* NULL, without a halt */

/* These three may cause events. */
void node_set_active(struct world *world, struct node *node, bool is_active);
bool node_set_parent(struct world *world, struct node *node, struct node *parent, size_t index);
void entity_destroy(struct world *world, struct entity *entity);

/* Between a node's own space and the world's. What is no point is only turned and scaled. */
struct vector3 node_carry_out(const struct node *node, struct vector3 point, bool is_point);
struct vector3 node_carry_in(const struct node *node, struct vector3 point, bool is_point);
struct vector4 node_rotation(const struct node *node);
struct vector3 node_scale(const struct node *node); /* exact unless a parent skews it */
void node_set_position(struct node *node, struct vector3 position);
void node_set_rotation(struct node *node, struct vector4 rotation);

/* A copy of the tree below a node, at the top. What pointed into the tree points into the copy. */
struct node *node_clone(struct world *world, struct node *original);

#endif
