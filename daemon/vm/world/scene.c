#include "vm/world/scene.h"

#include "protocol/json_writer.h"
#include "vm/values/geometry.h"
#include "vm/values/named.h"
#include "vm/values/value_json.h"
#include "vm/world/behaviours.h"

static struct entity *entity_for(struct world *world, const struct value *object)
{
    struct machine *m = world->m;
    if (world->entity_count == ENTITY_LIMIT) {
        (void)stop(m, "The world has had more than %d objects and components", ENTITY_LIMIT);
        return NULL;
    }
    struct entity *entity = arena_new(m->arena, struct entity);
    *entity = (struct entity){ *object, ++world->entity_count, .is_enabled = true };
    object->object->entity = entity;
    share_object(m, object);
    return entity;
}

struct entity *entity_new(struct world *world, type_id type, struct str name)
{
    struct value object;
    return new_named(world->m, type == NO_ID ? TYPE_OBJECT : type, name, &object)
               ? entity_for(world, &object)
               : NULL;
}

struct entity *entity_if_any(const struct machine *m, const struct value *value)
{
    const struct object *object = object_of(m, value, OBJECT_FOREIGN);
    return object ? object->entity : NULL;
}

struct node *game_object_node(const struct machine *m, const struct value *value)
{
    const struct entity *entity = entity_if_any(m, value);
    return entity && entity->node && entity == entity->node->game_object ? entity->node : NULL;
}

bool is_alive(const struct machine *m, const struct value *value)
{
    const struct entity *entity = entity_if_any(m, value);
    return value->type != TYPE_VOID && !(entity && entity->is_destroyed);
}

/* A heap file gives a Transform's place among its fields. */
static bool read_pose(struct machine *m, const json_t *fields, struct pose *pose)
{
    static const char *const names[] = { "localPosition", "position", "localScale" };
    struct vector3 *const places[] = { &pose->position, &pose->position, &pose->scale };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct value vector;
        const json_t *json = json_object_get(fields, names[i]);
        if (json_array_size(json) == 3 && value_read(m, json, m->known[KNOWN_VECTOR3], &vector))
            *places[i] = vector.vector;
    }
    return !m->is_stopped;
}

bool entity_adopt(struct world *world, struct entity *entity, const struct value *object)
{
    struct machine *m = world->m;
    json_t *fields = foreign_fields(m, object);
    entity->self.object->entity = NULL;
    entity->self = *object;
    object->object->entity = entity;
    share_object(m, object);
    if (json_get_str(fields, "name").len)
        entity->node->name = arena_str(m->arena, json_get_str(fields, "name"));
    return entity != transform_of(entity->node) || m->known[KNOWN_VECTOR3] == NO_ID ||
           read_pose(m, fields, &entity->node->local);
}

/* A GameObject and components of one name belong together. */
static struct entity *place(struct world *world, const struct value *object)
{
    struct machine *m = world->m;
    bool is_game_object = type_is_a(m, object->type, KNOWN_GAME_OBJECT);
    if (!is_game_object && !type_is_a(m, object->type, KNOWN_COMPONENT))
        return entity_for(world, object);
    struct str name = name_of(m, object);
    struct node *node = name.len ? node_find(&world->root, name) : NULL;
    if (!node && !(node = node_new(world, &world->root, name)))
        return NULL;
    struct entity *entity =
        is_game_object ? node->game_object : component_give(world, node, object->type);
    if (!entity)
        return NULL;
    struct object *former = entity->self.object; /* the program may hold that one already */
    bool is_adopted = entity_adopt(world, entity, object);
    former->entity = entity;
    return is_adopted ? entity : NULL;
}

struct entity *entity_of(struct world *world, const struct value *value)
{
    struct machine *m = world->m;
    const struct object *object = object_of(m, value, OBJECT_FOREIGN);
    if (!object)
        (void)halt(m, "The object is null");
    else if (!object->entity)
        return place(world, value);
    else if (object->entity->is_destroyed)
        (void)halt(m, "%s %s", label_of(m, value).ptr,
                   object->entity->player ? "has left" : "has been destroyed");
    else
        return object->entity;
    return NULL;
}

struct node *node_of(struct world *world, const struct value *value)
{
    const struct entity *entity = entity_of(world, value);
    if (entity && !entity->node)
        (void)halt(world->m, "A %s is on no GameObject", type_name(world->m, value->type));
    return entity ? entity->node : NULL;
}

struct str name_of(struct machine *m, const struct value *value)
{
    const struct entity *entity = entity_if_any(m, value);
    return entity && entity->node ? entity->node->name
                                  : json_get_str(foreign_fields(m, value), "name");
}

static void put_path(struct buf *out, const struct node *node)
{
    if (node->parent && node->parent->parent) {
        put_path(out, node->parent);
        buf_putc(out, '/');
    }
    buf_append(out, node->name);
}

struct str label_of(struct machine *m, const struct value *value)
{
    const struct entity *entity = entity_if_any(m, value);
    struct buf label = { .arena = &m->spare };
    if (entity && entity->node)
        put_path(&label, entity->node);
    else
        buf_append(&label, name_of(m, value));
    if (entity && entity->behaviour)
        buf_printf(&label, ":%.*s", STR_ARG(entity->behaviour->runner.program->name));
    else if (!label.len || (entity && entity->node && entity != entity->node->game_object))
        buf_printf(&label, "%s%s", label.len ? ":" : "", type_short_name(m, value->type));
    return buf_str(&label);
}

static void number_children(struct node *parent, size_t from)
{
    for (size_t i = from; i < parent->children.count; i++)
        parent->children.items[i]->index = (uint32_t)i;
}

static void attach(struct world *world, struct node *node, struct node *parent, size_t index)
{
    index = MIN(index, parent->children.count);
    vec_push(world->m->arena, &parent->children, node);
    struct node **at = parent->children.items + index;
    memmove(at + 1, at, (parent->children.count - 1 - index) * sizeof(struct node *));
    *at = node;
    node->parent = parent;
    number_children(parent, index);
}

static void detach(struct node *node)
{
    struct node *parent = node->parent, **at = parent->children.items + node->index;
    memmove(at, at + 1, (--parent->children.count - node->index) * sizeof(struct node *));
    number_children(parent, node->index);
}

static size_t depth_of(const struct node *node, const struct node *top)
{
    size_t depth = 0;
    for (; node != top; node = node->parent)
        depth++;
    return depth;
}

static bool require_depth(struct world *world, const struct node *parent, size_t height)
{
    return depth_of(parent, &world->root) + height < NODE_DEPTH_LIMIT ||
           stop(world->m, "Objects nest more than %d deep", NODE_DEPTH_LIMIT);
}

struct entity *component_add(struct world *world, struct node *node, type_id type)
{
    struct entity *entity = entity_new(world, type, node->name);
    if (entity) {
        entity->node = node;
        vec_push(world->m->arena, &node->components, entity);
    }
    return entity;
}

struct entity *component_give(struct world *world, struct node *node, type_id type)
{
    if (!type_is_a(world->m, type, KNOWN_TRANSFORM))
        return component_add(world, node, type);
    transform_of(node)->self.type = type;
    return transform_of(node);
}

struct node *node_new(struct world *world, struct node *parent, struct str name)
{
    struct machine *m = world->m;
    struct node *node = arena_new(m->arena, struct node);
    node->name = arena_str(m->arena, name);
    node->local = (struct pose){ vec(0, 0, 0), NO_ROTATION, vec(1, 1, 1) };
    node->is_active_self = true;
    node->is_active = parent->is_active;
    node->game_object = entity_new(world, m->known[KNOWN_GAME_OBJECT], name);
    if (!node->game_object || !require_depth(world, parent, 0) ||
        !component_add(world, node, m->known[KNOWN_TRANSFORM]))
        return NULL;
    node->game_object->node = node;
    attach(world, node, parent, SIZE_MAX);
    return node;
}

struct node *node_next(const struct node *node, const struct node *top)
{
    if (node->children.count)
        return node->children.items[0];
    for (; node != top; node = node->parent) {
        if (node->index + 1 < node->parent->children.count)
            return node->parent->children.items[node->index + 1];
    }
    return NULL;
}

bool node_is_within(const struct node *node, const struct node *top)
{
    while (node && node != top)
        node = node->parent;
    return node != NULL;
}

struct node *node_find(const struct node *top, struct str path)
{
    struct str name, rest;
    bool goes_on = str_cut(path, STR("/"), &name, &rest);
    for (size_t i = 0; i < top->children.count; i++) {
        struct node *child = top->children.items[i];
        if (str_eq(child->name, name) && (!goes_on || (child = node_find(child, rest))))
            return child;
    }
    return NULL;
}

typedef VEC(struct entity *) entity_vec;

/* The events may change the tree, so all who are to get one are listed first. */
static entity_vec components_below(struct arena *arena, struct node *top, bool only_behaviours)
{
    entity_vec found = { 0 };
    subtree_foreach(node, top) {
        for (size_t i = 0; i < node->components.count; i++) {
            if (!only_behaviours || node->components.items[i]->behaviour)
                vec_push(arena, &found, node->components.items[i]);
        }
    }
    return found;
}

void node_set_active(struct world *world, struct node *node, bool is_active)
{
    node->is_active_self = is_active;
    if (node->is_active == (is_active && node->parent->is_active))
        return;
    subtree_foreach(each, node)
        each->is_active = each->is_active_self && each->parent->is_active;
    struct arena arena = { 0 };
    entity_vec affected = components_below(&arena, node, true);
    for (size_t i = 0; i < affected.count; i++)
        behaviour_refresh(world, affected.items[i]->behaviour);
    arena_free(&arena);
}

bool node_set_parent(struct world *world, struct node *node, struct node *parent, size_t index)
{
    if (node_is_within(parent, node))
        return true; /* Unity ignores it */
    subtree_foreach(each, node) {
        if (!each->children.count && !require_depth(world, parent, depth_of(each, node)))
            return false;
    }
    detach(node);
    attach(world, node, parent, index);
    node_set_active(world, node, node->is_active_self);
    return true;
}

static void destroy_component(struct world *world, struct entity *entity)
{
    if (entity->is_destroyed)
        return;
    entity->is_enabled = false;
    if (entity->behaviour)
        behaviour_end(world, entity->behaviour);
    entity->is_destroyed = true;
}

void entity_destroy(struct world *world, struct entity *entity)
{
    struct node *node = entity->node;
    if (entity->is_destroyed || (node && entity == transform_of(node)))
        return;
    if (!node || entity != node->game_object) {
        destroy_component(world, entity);
        return;
    }
    node_set_active(world, node, false);
    struct arena arena = { 0 };
    entity_vec behaviours = components_below(&arena, node, true);
    for (size_t i = 0; i < behaviours.count; i++)
        destroy_component(world, behaviours.items[i]);
    entity_vec rest = components_below(&arena, node, false);
    if (!entity->is_destroyed) /* as an event may have done */
        detach(node);
    for (size_t i = 0; i < rest.count; i++)
        rest.items[i]->is_destroyed = rest.items[i]->node->game_object->is_destroyed = true;
    arena_free(&arena);
}
