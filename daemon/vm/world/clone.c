/* clone.c: Instantiate. A copy gets the Inspector's values and stored properties of its original;
 * its other variables start as the program has them. */
#include "vm/heap.h"
#include "vm/world/behaviours.h"
#include "vm/world/properties.h"
#include "vm/world/scene.h"

struct cloner {
    struct world *world;
    struct arena arena;
    struct map copies; /* by the address of the original entity */
    VEC(struct entity *) originals;
};

static struct str key_of(struct entity *const *entity)
{
    return (struct str){ (const char *)entity, sizeof(struct entity *) };
}

static void pair(struct cloner *c, struct entity *original, struct entity *copy)
{
    copy->is_enabled = original->is_enabled;
    copy->self.type = original->self.type;
    copy->self.object->fields = original->self.object->fields; /* entities are never freed */
    map_put(&c->arena, &c->copies, arena_str(&c->arena, key_of(&original)), copy);
    vec_push(&c->arena, &c->originals, original);
}

static struct entity *copy_component(struct cloner *c, struct node *copy,
                                     const struct entity *original)
{
    if (!original->behaviour)
        return component_add(c->world, copy, original->self.type);
    const struct runner *runner = &original->behaviour->runner;
    struct behaviour *behaviour = behaviour_add(c->world, copy, runner->program);
    if (!behaviour)
        return NULL;
    heap_finish_copy(behaviour, original->behaviour);
    return behaviour->entity;
}

static struct node *copy_tree(struct cloner *c, struct node *original, struct node *parent,
                              struct str name)
{
    size_t child_count = original->children.count;
    struct node *copy = node_new(c->world, parent, name);
    if (!copy)
        return NULL;
    copy->local = original->local;
    copy->is_active_self = original->is_active_self;
    copy->is_active &= copy->is_active_self;
    copy->sync = original->sync;
    pair(c, original->game_object, copy->game_object);
    for (size_t i = 0; i < original->components.count; i++) {
        struct entity *component = original->components.items[i];
        if (component->is_destroyed)
            continue;
        struct entity *twin = i ? copy_component(c, copy, component) : transform_of(copy);
        if (!twin)
            return NULL;
        pair(c, component, twin);
    }
    for (size_t i = 0; i < child_count; i++) {
        if (!copy_tree(c, original->children.items[i], copy, original->children.items[i]->name))
            return NULL;
    }
    return copy;
}

static struct value redirected(const struct cloner *c, struct value value)
{
    struct entity *original = entity_if_any(c->world->m, &value);
    const struct entity *copy = original ? map_get(&c->copies, key_of(&original)) : NULL;
    return copy ? copy->self : value;
}

static bool copy_value(const struct cloner *c, struct value value, struct value *out)
{
    const struct object *array = object_of(c->world->m, &value, OBJECT_ARRAY);
    value = redirected(c, value);
    if (!array_copy_of(c->world->m, &value, out))
        return false;
    for (size_t i = 0; array && i < array->length; i++)
        out->object->items[i] = redirected(c, array->items[i]);
    return true;
}

static bool copy_properties(const struct cloner *c, const struct object *original,
                            struct object *copy)
{
    if (!original->companion)
        return true;
    if (!properties_copy(c->world->m, original, copy))
        return false;
    const struct object *stored = copy->companion;
    for (size_t i = 1; i < stored->length; i += 2) {
        if (!copy_value(c, stored->items[i], &stored->items[i]))
            return false;
    }
    return true;
}

static bool copy_variables(const struct cloner *c, const struct runner *original,
                           struct behaviour *copy)
{
    for (uint32_t i = 0; i < original->program->variables.count; i++) {
        struct value value;
        if (!original->program->variables.items[i].is_exported)
            continue;
        if (!copy_value(c, original->slots[i], &value))
            return false;
        runner_store(&copy->runner, i, value);
    }
    behaviour_refresh(c->world, copy);
    return true;
}

static bool copy_state(const struct cloner *c, const struct entity *original, struct entity *copy)
{
    return copy_properties(c, original->self.object, copy->self.object) &&
           (!original->behaviour ||
            copy_variables(c, &original->behaviour->runner, copy->behaviour));
}

struct node *node_clone(struct world *world, struct node *original)
{
    struct cloner c = { world };
    struct node *copy = copy_tree(&c, original, &world->root,
                                  arena_concat(&c.arena, original->name, STR("(Clone)")));
    for (size_t i = 0; copy && i < c.originals.count; i++) {
        if (!copy_state(&c, c.originals.items[i], c.copies.entries.items[i].pointer))
            copy = NULL;
    }
    arena_free(&c.arena);
    return copy;
}
