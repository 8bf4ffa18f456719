/* game_objects.c: GameObject and Component: activation, finding, making and destroying; and
 * object pools. */
#include "lang/uasm/slot_types.h"
#include "vm/builtins/builtins.h"
#include "vm/values/text.h"
#include "vm/world/behaviours.h"
#include "vm/world/clock.h"
#include "vm/world/players.h"
#include "vm/world/properties.h"
#include "vm/world/scene.h"

static struct node *own_node(const struct call *call)
{
    return node_of(call->m->world, call->v[0]);
}

static bool get_part(const struct call *call)
{
    const struct node *node = own_node(call);
    if (node)
        *call->result =
            (is_called(call, "get_transform") ? transform_of(node) : node->game_object)->self;
    return node != NULL;
}

static bool is_active(const struct call *call)
{
    const struct node *node = own_node(call);
    if (!node)
        return false;
    bool is_enabled = call->v[0]->object->entity->is_enabled;
    if (is_called(call, "get_activeSelf"))
        return give(call, node->is_active_self);
    return give(call, is_enabled && (node->is_active || is_called(call, "get_enabled")));
}

static bool set_active(const struct call *call)
{
    struct node *node = own_node(call);
    if (node)
        node_set_active(call->m->world, node, call->v[1]->integer);
    return node != NULL;
}

static bool set_enabled(const struct call *call)
{
    struct entity *entity = entity_of(call->m->world, call->v[0]);
    if (!entity)
        return false;
    entity->is_enabled = call->v[1]->integer;
    if (entity->behaviour)
        behaviour_refresh(call->m->world, entity->behaviour);
    return true;
}

static bool access_name(const struct call *call)
{
    struct machine *m = call->m;
    const struct entity *entity = entity_of(m->world, call->v[0]);
    if (!entity)
        return false;
    if (has_result(call->callee->plan))
        return entity->node ? string_from_utf8(m, entity->node->name, call->result)
                            : property_load(m, call->v[0], STR("name"), TYPE_STRING, call->result);
    if (!entity->node)
        return property_store(m, call->v[0], STR("name"), *call->v[1]);
    struct str name = text_operand(call, 1);
    entity->node->name =
        str_eq(name, entity->node->name) ? entity->node->name : arena_str(m->arena, name);
    return true;
}

static bool get_id(const struct call *call)
{
    const struct entity *entity = entity_if_any(call->m, call->v[0]);
    entity = entity ? entity : entity_of(call->m->world, call->v[0]);
    return entity && give(call, entity->id);
}

enum reach_of_search { IN_SELF, IN_CHILDREN, IN_PARENTS };

struct search {
    struct machine *m;
    type_id type;    /* NO_ID if it goes by `name` */
    struct str name; /* a type's short one */
    value_vec found;
};

static void search_node(struct search *s, const struct node *node)
{
    for (size_t i = 0; i < node->components.count; i++) {
        const struct entity *component = node->components.items[i];
        type_id type = component->self.type;
        if (!component->is_destroyed &&
            (s->type == NO_ID ? str_is(s->name, type_short_name(s->m, type))
                              : uasm_type_is_a(s->m->resolver, type, s->type)))
            vec_push(&s->m->spare, &s->found, component->self);
    }
}

/* The object itself is searched even if it is inactive, except by GetComponentInParent. */
static void search_around(const struct call *call, struct search *s, struct node *start,
                          size_t most)
{
    const struct value *flag = input_of_type(call, 1, TYPE_BOOL);
    bool goes_down = variant_of(call) == IN_CHILDREN, goes_up = variant_of(call) == IN_PARENTS;
    for (struct node *node = start; node && node->parent && s->found.count < most;) {
        if (node->is_active || (flag && flag->integer) || (node == start && !goes_up))
            search_node(s, node);
        node = goes_down ? node_next(node, start) : goes_up ? node->parent : NULL;
    }
}

static bool get_components(const struct call *call)
{
    struct machine *m = call->m;
    struct node *node = own_node(call);
    const struct value *type = input_of_type(call, 1, TYPE_SYSTEM_TYPE);
    bool wants_all = result_type(call) == TYPE_SYSTEM_ARRAY || is_array_type(m, result_type(call));
    if (!node)
        return false;
    if (type && !type->object)
        return halt(m, "The type is null");
    struct search s = { m, type ? type->object->element : NO_ID,
                        type ? STR("") : text_operand(call, 1) };
    search_around(call, &s, node, wants_all ? SIZE_MAX : 1);
    if (!wants_all) {
        *call->result = s.found.count ? s.found.items[0] : (struct value){ 0 };
        return true;
    }
    bool is_generic = result_type(call) == TYPE_SYSTEM_ARRAY;
    if (!new_array(m,
                   is_generic ? type_array(m->resolver, s.type == NO_ID ? TYPE_OBJECT : s.type)
                              : result_type(call),
                   s.found.count, call->result))
        return false;
    for (size_t i = 0; i < s.found.count; i++)
        call->result->object->items[i] = s.found.items[i];
    return true;
}

/* A path may start anywhere, unless it starts with a slash. Only what is active is found. */
static bool find(const struct call *call)
{
    struct node *root = &call->m->world->root;
    struct str path = text_operand(call, 0);
    bool is_rooted = str_strip_prefix(&path, STR("/"));
    for (struct node *top = root; top; top = is_rooted ? NULL : node_next(top, root)) {
        const struct node *found = node_find(top, path);
        if (found && found->is_active) {
            *call->result = found->game_object->self;
            break;
        }
    }
    return true;
}

static bool instantiate(const struct call *call)
{
    struct node *original = own_node(call),
                *copy = original ? node_clone(call->m->world, original) : NULL;
    if (copy)
        *call->result = copy->game_object->self;
    return copy != NULL;
}

static bool destroy(const struct call *call)
{
    struct world *world = call->m->world;
    const struct value *delay = input_of_type(call, 1, TYPE_F32);
    if (!is_alive(call->m, call->v[0]))
        return true;
    struct entity *entity = entity_of(world, call->v[0]);
    if (!entity)
        return false;
    if (!is_called(call, "DestroyImmediate"))
        return clock_schedule(world,
                              (struct delayed){ .doomed = entity, .phase = PHASE_END_OF_FRAME },
                              delay ? delay->f32 : 0);
    entity_destroy(world, entity);
    return true;
}

/* NULL after a halt. *is_allowed says whether the local player may use it. */
static const struct object *pool_of(const struct call *call, bool *is_allowed)
{
    struct machine *m = call->m;
    const struct node *node = own_node(call);
    struct value pool;
    if (!node || !property_load(m, call->v[0], STR("Pool"),
                                type_array(m->resolver, m->known[KNOWN_GAME_OBJECT]), &pool))
        return NULL;
    *is_allowed = owner_of(m->world, node) == m->world->local_player;
    if (!*is_allowed)
        log_error(m, arena_printf(&m->spare, "Only the owner may use the pool %.*s",
                                  STR_ARG(node->name)));
    if (!pool.object)
        (void)halt(m, "The pool is null");
    return pool.object;
}

/* The search goes on after the object that was spawned last. */
static bool spawn(const struct call *call)
{
    struct machine *m = call->m;
    struct value last = integer_value(TYPE_I32, -1);
    bool is_allowed, is_set;
    const struct object *pool = pool_of(call, &is_allowed);
    if (!pool || !property_find(m, call->v[0], STR("lastSpawned"), TYPE_I32, &last, &is_set))
        return false;
    for (size_t i = 0; is_allowed && i < pool->length; i++) {
        last.integer = (int64_t)(((uint64_t)last.integer + 1) % pool->length);
        struct node *node = is_alive(m, &pool->items[last.integer])
                                ? node_of(m->world, &pool->items[last.integer])
                                : NULL;
        if (!node || node->is_active)
            continue;
        if (!property_store(m, call->v[0], STR("lastSpawned"), last))
            return false;
        node_set_active(m->world, node, true);
        node_raise(m->world, node, "_onSpawn", NULL, 0);
        *call->result = node->game_object->self;
        break;
    }
    return true;
}

static bool take_back(const struct call *call)
{
    bool is_allowed;
    const struct object *pool = pool_of(call, &is_allowed);
    for (size_t i = 0; pool && is_allowed && is_alive(call->m, call->v[1]) && i < pool->length;
         i++) {
        struct node *node = pool->items[i].object == call->v[1]->object
                                ? node_of(call->m->world, call->v[1])
                                : NULL;
        if (node) {
            node_set_active(call->m->world, node, false);
            break;
        }
    }
    return pool != NULL;
}

#define SWITCHED "Behaviour|IUdonEventReceiver|Collider|Renderer"

const struct builtin game_object_builtins[] = {
    { "GameObject|Component.get_transform|get_gameObject any any", get_part },
    { "GameObject.get_activeSelf|get_activeInHierarchy GameObject Boolean", is_active },
    { "GameObject.SetActive GameObject Boolean", set_active, .causes_events = true },
    { SWITCHED ".get_enabled|get_isActiveAndEnabled any Boolean", is_active },
    { SWITCHED ".set_enabled any Boolean", set_enabled, .causes_events = true },
    { "UnityEngineObject.get_name|set_name any String", access_name },
    { "UnityEngineObject.GetInstanceID|GetHashCode any Int32", get_id },
    { "GameObject|Component.GetComponent|GetComponents ...", get_components, .variant = IN_SELF },
    { "GameObject|Component.GetComponentInChildren|GetComponentsInChildren ...", get_components,
      .variant = IN_CHILDREN },
    { "GameObject|Component.GetComponentInParent|GetComponentsInParent ...", get_components,
      .variant = IN_PARENTS },
    { "GameObject.Find String GameObject", find },
    { "VRCInstantiate.Instantiate GameObject GameObject", instantiate },
    { "UnityEngineObject|Networking.Destroy|DestroyImmediate ...", destroy, .causes_events = true },
    { "VRCObjectPool.TryToSpawn any GameObject", spawn, .causes_events = true },
    { "VRCObjectPool.Return any GameObject", take_back, .causes_events = true },
    { 0 },
};
