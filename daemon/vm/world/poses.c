/* poses.c: where a node is. Only its pose within its parent is stored. */
#include "vm/values/geometry.h"
#include "vm/world/scene.h"

struct vector3 node_carry_out(const struct node *node, struct vector3 point, bool is_point)
{
    for (; node->parent; node = node->parent)
        point = add(rotate(node->local.rotation, scale(node->local.scale, point)),
                    is_point ? node->local.position : vec(0, 0, 0));
    return point;
}

struct vector3 node_carry_in(const struct node *node, struct vector3 point, bool is_point)
{
    if (!node->parent)
        return point;
    const struct pose *pose = &node->local;
    point = rotate(rotation_inverse(pose->rotation),
                   subtract(node_carry_in(node->parent, point, is_point),
                            is_point ? pose->position : vec(0, 0, 0)));
    return unscale(point, pose->scale);
}

struct vector4 node_rotation(const struct node *node)
{
    struct vector4 rotation = NO_ROTATION;
    for (; node->parent; node = node->parent)
        rotation = rotation_times(node->local.rotation, rotation);
    return rotation;
}

/* How long one of the node's axes comes out, along where it points. */
static float scale_along(const struct node *node, struct vector3 axis)
{
    return dot(node_carry_out(node, axis, false), rotate(node_rotation(node), axis));
}

struct vector3 node_scale(const struct node *node)
{
    if (node->parent && !node->parent->parent)
        return node->local.scale;
    return vec(scale_along(node, vec(1, 0, 0)), scale_along(node, vec(0, 1, 0)),
               scale_along(node, vec(0, 0, 1)));
}

void node_set_position(struct node *node, struct vector3 position)
{
    node->local.position = node_carry_in(node->parent, position, true);
}

void node_set_rotation(struct node *node, struct vector4 rotation)
{
    node->local.rotation = rotation_normalized(
        rotation_times(rotation_inverse(node_rotation(node->parent)), rotation));
}
