/* transforms.c: UnityEngine.Transform. */
#include "vm/builtins/builtins.h"
#include "vm/values/geometry.h"
#include "vm/world/scene.h"

enum space { SPACE_WORLD, SPACE_SELF }; /* Unity's */

/* What the variants say: of a pose; of what is carried between two spaces; of an axis. */
enum { IS_LOCAL = 1, IS_EULER = 2 };
enum { IS_VECTOR = 0, IS_INWARD = 1, IS_POINT = 2, IS_DIRECTION = 4 };
enum { RIGHT, UP, FORWARD };

/* Defines an extern whose body has the receiver's node. */
#define ON_NODE(function)                                                                          \
    static bool function##_on(const struct call *call, struct node *node);                         \
    static bool function(const struct call *call)                                                  \
    {                                                                                              \
        struct node *node = node_of(call->m->world, call->v[0]);                                   \
        return node && function##_on(call, node);                                                  \
    }                                                                                              \
    static bool function##_on(const struct call *call, struct node *node)

/* The operand after the receiver, or three Singles there. */
static struct vector3 vector_input(const struct call *call)
{
    struct value *const *v = call->v;
    return v[1]->type == TYPE_F32 ? vec(v[1]->f32, v[2]->f32, v[3]->f32) : v[1]->vector;
}

static struct vector3 position_of(const struct node *node)
{
    return node_carry_out(node->parent, node->local.position, true);
}

static bool give_vector(const struct call *call, struct vector3 vector)
{
    call->result->vector = vector;
    return true;
}

static bool give_node(const struct call *call, const struct node *node)
{
    *call->result = node && node->parent ? transform_of(node)->self : (struct value){ 0 };
    return true;
}

static bool is_local(const struct call *call)
{
    return variant_of(call) & IS_LOCAL;
}

static bool is_euler(const struct call *call)
{
    return variant_of(call) & IS_EULER;
}

static struct vector3 axis_of(const struct call *call)
{
    static const struct vector3 axes[] = {
        [RIGHT] = { 1, 0, 0 }, [UP] = { 0, 1, 0 }, [FORWARD] = { 0, 0, 1 }
    };
    return axes[variant_of(call)];
}

/* Into each output: a position, a rotation or both. */
ON_NODE(get_pose)
{
    struct vector4 rotation = is_local(call) ? node->local.rotation : node_rotation(node);
    for (size_t i = 1; i < call->count; i++) {
        if (is_euler(call))
            call->v[i]->vector = rotation_to_euler(rotation);
        else if (call->v[i]->type == call->m->known[KNOWN_VECTOR3])
            call->v[i]->vector = is_local(call) ? node->local.position : position_of(node);
        else
            call->v[i]->vector4 = rotation;
    }
    return true;
}

ON_NODE(set_pose)
{
    bool is_position = !is_euler(call) && call->v[1]->type == call->m->known[KNOWN_VECTOR3];
    if (is_position && is_local(call))
        node->local.position = call->v[1]->vector;
    else if (is_position)
        node_set_position(node, call->v[1]->vector);
    if (is_position && call->count == 2)
        return true;
    const struct value *last = call->v[call->count - 1];
    struct vector4 rotation = is_euler(call) ? rotation_of_euler(last->vector) : last->vector4;
    if (is_local(call))
        node->local.rotation = rotation_normalized(rotation);
    else
        node_set_rotation(node, rotation);
    return true;
}

ON_NODE(access_scale)
{
    if (has_result(call->callee->plan))
        return give_vector(call, is_local(call) ? node->local.scale : node_scale(node));
    node->local.scale = call->v[1]->vector;
    return true;
}

static bool is_same_pose(struct pose a, struct pose b)
{
    struct vector3 moved = subtract(a.position, b.position), grown = subtract(a.scale, b.scale);
    return length(moved) == 0 && length(grown) == 0 && a.rotation.x == b.rotation.x &&
           a.rotation.y == b.rotation.y && a.rotation.z == b.rotation.z;
}

ON_NODE(access_changed)
{
    struct pose now = { position_of(node), node_rotation(node), node_scale(node) };
    if (has_result(call->callee->plan))
        return give(call, !node->is_unchanged || !is_same_pose(now, node->unchanged));
    node->is_unchanged = !call->v[1]->integer;
    node->unchanged = now;
    return true;
}

ON_NODE(access_axis)
{
    if (has_result(call->callee->plan))
        return give_vector(call, rotate(node_rotation(node), axis_of(call)));
    struct vector3 way = call->v[1]->vector;
    node_set_rotation(node, variant_of(call) == FORWARD ? rotation_looking(way, vec(0, 1, 0))
                                                        : rotation_between(axis_of(call), way));
    return true;
}

ON_NODE(carry)
{
    struct vector3 given = vector_input(call);
    bool is_inward = variant_of(call) & IS_INWARD;
    if (variant_of(call) & IS_DIRECTION)
        return give_vector(
            call,
            rotate(is_inward ? rotation_inverse(node_rotation(node)) : node_rotation(node), given));
    bool is_point = variant_of(call) & IS_POINT;
    return give_vector(call, (is_inward ? node_carry_in : node_carry_out)(node, given, is_point));
}

ON_NODE(get_matrix)
{
    struct vector3 (*carried)(const struct node *, struct vector3, bool) =
        variant_of(call) & IS_INWARD ? node_carry_in : node_carry_out;
    if (!prepare_bulks(call))
        return false;
    call->result->object->bulk->matrix =
        affine(carried(node, vec(1, 0, 0), false), carried(node, vec(0, 1, 0), false),
               carried(node, vec(0, 0, 1), false), carried(node, vec(0, 0, 0), true));
    return true;
}

static bool is_in_world_space(const struct call *call)
{
    return enum_input(call) && enum_input(call)->integer == SPACE_WORLD;
}

ON_NODE(translate_by)
{
    const struct value *other = input_of_type(call, 1, call->m->known[KNOWN_TRANSFORM]);
    const struct node *frame = node;
    if (is_in_world_space(call) || (other && !is_alive(call->m, other)))
        frame = &call->m->world->root;
    else if (other && !(frame = node_of(call->m->world, other)))
        return false;
    node_set_position(node,
                      add(position_of(node), rotate(node_rotation(frame), vector_input(call))));
    return true;
}

ON_NODE(turn)
{
    bool has_axis = call->v[1]->type != TYPE_F32 && call->count > 2 && call->v[2]->type == TYPE_F32;
    struct vector4 by = has_axis ? rotation_about(call->v[1]->vector, call->v[2]->f32)
                                 : rotation_of_euler(vector_input(call));
    if (is_in_world_space(call))
        node_set_rotation(node, rotation_times(by, node_rotation(node)));
    else
        node->local.rotation = rotation_normalized(rotation_times(node->local.rotation, by));
    return true;
}

ON_NODE(orbit)
{
    struct vector3 centre = call->v[1]->vector;
    struct vector4 by = rotation_about(call->v[2]->vector, call->v[3]->f32);
    node_set_position(node, add(centre, rotate(by, subtract(position_of(node), centre))));
    node_set_rotation(node, rotation_times(by, node_rotation(node)));
    return true;
}

ON_NODE(look_at)
{
    struct vector3 target = call->v[1]->vector;
    if (operand_type(call, 1) != call->m->known[KNOWN_VECTOR3]) {
        const struct node *other =
            is_alive(call->m, call->v[1]) ? node_of(call->m->world, call->v[1]) : node;
        if (!other)
            return false;
        target = position_of(other);
    }
    struct vector3 way = subtract(target, position_of(node));
    if (length(way) > EPSILON)
        node_set_rotation(
            node, rotation_looking(way, call->count == 3 ? call->v[2]->vector : vec(0, 1, 0)));
    return true;
}

ON_NODE(get_relative)
{
    while (is_called(call, "get_root") && node->parent->parent)
        node = node->parent;
    return give_node(call, is_called(call, "get_root") ? node : node->parent);
}

ON_NODE(get_number)
{
    return give(call,
                is_called(call, "get_childCount") ? (int64_t)node->children.count : node->index);
}

ON_NODE(get_child)
{
    if ((uint64_t)call->v[1]->integer >= node->children.count)
        return halt(call->m, "%s has no child %d", label_of(call->m, &node->game_object->self).ptr,
                    (int)call->v[1]->integer);
    return give_node(call, node->children.items[call->v[1]->integer]);
}

ON_NODE(find)
{
    struct str path = text_operand(call, 1);
    return require_object(call, 1) && give_node(call, path.len ? node_find(node, path) : node);
}

ON_NODE(is_child_of)
{
    const struct node *other = node_of(call->m->world, call->v[1]);
    return other && give(call, node_is_within(node, other));
}

/* The new pose comes first, because the move may cause events. */
static bool move_to(struct world *world, struct node *node, struct node *parent,
                    bool stays_in_place)
{
    if (parent == node->parent || node_is_within(parent, node))
        return true;
    if (stays_in_place) {
        struct node *former = node->parent;
        struct pose pose = { position_of(node), node_rotation(node), node_scale(node) };
        node->parent = parent;
        node_set_position(node, pose.position);
        node_set_rotation(node, pose.rotation);
        node->local.scale = vec(1, 1, 1);
        struct vector3 unit = node_scale(node);
        node->local.scale = unscale(pose.scale, unit);
        node->parent = former;
    }
    return node_set_parent(world, node, parent, SIZE_MAX);
}

ON_NODE(set_parent)
{
    struct world *world = call->m->world;
    struct node *parent = is_alive(call->m, call->v[1]) ? node_of(world, call->v[1]) : &world->root;
    return parent && move_to(world, node, parent, call->count == 2 || call->v[2]->integer);
}

ON_NODE(detach_children)
{
    for (size_t left = node->children.count; left && node->children.count; left--) {
        if (!move_to(call->m->world, node->children.items[0], &call->m->world->root, true))
            return false;
    }
    return true;
}

ON_NODE(set_index)
{
    size_t index = (size_t)(call->count == 2 ? call->v[1]->integer : variant_of(call));
    return node_set_parent(call->m->world, node, node->parent, index);
}

const struct builtin transform_builtins[] = {
    { "Transform.get_position|get_rotation|GetPositionAndRotation ...", get_pose },
    { "Transform.get_localPosition|get_localRotation ...", get_pose, .variant = IS_LOCAL },
    { "Transform.GetLocalPositionAndRotation ...", get_pose, .variant = IS_LOCAL },
    { "Transform.get_eulerAngles ...", get_pose, .variant = IS_EULER },
    { "Transform.get_localEulerAngles ...", get_pose, .variant = IS_LOCAL | IS_EULER },
    { "Transform.set_position|set_rotation|SetPositionAndRotation ...", set_pose },
    { "Transform.set_localPosition|set_localRotation ...", set_pose, .variant = IS_LOCAL },
    { "Transform.SetLocalPositionAndRotation ...", set_pose, .variant = IS_LOCAL },
    { "Transform.set_eulerAngles ...", set_pose, .variant = IS_EULER },
    { "Transform.set_localEulerAngles ...", set_pose, .variant = IS_LOCAL | IS_EULER },
    { "Transform.get_lossyScale ...", access_scale },
    { "Transform.get_localScale|set_localScale ...", access_scale, .variant = IS_LOCAL },
    { "Transform.get_right|set_right ...", access_axis, .variant = RIGHT },
    { "Transform.get_up|set_up ...", access_axis, .variant = UP },
    { "Transform.get_forward|set_forward ...", access_axis, .variant = FORWARD },
    { "Transform.TransformPoint ...", carry, .variant = IS_POINT },
    { "Transform.TransformDirection ...", carry, .variant = IS_DIRECTION },
    { "Transform.TransformVector ...", carry, .variant = IS_VECTOR },
    { "Transform.InverseTransformPoint ...", carry, .variant = IS_POINT | IS_INWARD },
    { "Transform.InverseTransformDirection ...", carry, .variant = IS_DIRECTION | IS_INWARD },
    { "Transform.InverseTransformVector ...", carry, .variant = IS_VECTOR | IS_INWARD },
    { "Transform.get_localToWorldMatrix ...", get_matrix },
    { "Transform.get_worldToLocalMatrix ...", get_matrix, .variant = IS_INWARD },
    { "Transform.get_hasChanged|set_hasChanged ...", access_changed },
    { "Transform.Translate ...", translate_by },
    { "Transform.Rotate ...", turn },
    { "Transform.RotateAround any Vector3 Vector3 Single", orbit },
    { "Transform.LookAt ...", look_at },
    { "Transform.get_parent|get_root ...", get_relative },
    { "Transform.get_childCount|GetSiblingIndex ...", get_number },
    { "Transform.GetChild ...", get_child },
    { "Transform.Find ...", find },
    { "Transform.IsChildOf ...", is_child_of },
    { "Transform.set_parent|SetParent ...", set_parent, .causes_events = true },
    { "Transform.DetachChildren ...", detach_children, .causes_events = true },
    { "Transform.SetSiblingIndex|SetAsFirstSibling ...", set_index },
    { "Transform.SetAsLastSibling ...", set_index, .variant = INT32_MAX },
    { 0 },
};
