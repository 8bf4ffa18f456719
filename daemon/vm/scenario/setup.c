/* setup.c: builds a scenario's world. All objects exist before any value is read. */
#include "os/file.h"
#include "os/path.h"
#include "project/project.h"
#include "project/shares.h"
#include "vm/heap.h"
#include "vm/scenario/trial.h"
#include "vm/values/dates.h"
#include "vm/world/behaviours.h"
#include "vm/world/players.h"
#include "vm/world/scene.h"

struct unfinished {
    struct behaviour *behaviour;
    const json_t *variables;
};

typedef VEC(struct unfinished) unfinished_vec;

static bool add_players(struct trial *t)
{
    struct world *world = &t->stage.world;
    const json_t *names = trial_setting(t, "players"), *local = trial_setting(t, "localPlayer");
    for (size_t i = 0; i < MAX(json_array_size(names), 1); i++) {
        struct str name =
            json_array_size(names) ? json_str(json_array_get(names, i)) : STR(DEFAULT_PLAYER_NAME);
        if (player_named(world, name))
            return halt(world->m, "There are two players named '%.*s'", STR_ARG(name));
        if (!player_add(world, name))
            return false;
    }
    if (local)
        world->local_player = player_named(world, json_str(local));
    return world->local_player || halt(world->m, "The local player must be one of \"players\"");
}

/* With its parents, if they are missing. */
static struct node *node_at(struct world *world, struct str path)
{
    struct node *node = &world->root;
    for (bool has_more = true; node && has_more;) {
        struct str name;
        has_more = str_cut(path, STR("/"), &name, &path);
        struct node *known = node_find(node, name);
        node = known ? known : node_new(world, node, name);
    }
    return node;
}

static bool add_component(struct machine *m, struct node *node, struct str name)
{
    type_id type = type_named(m, name, STR(""));
    if (type == NO_ID || !type_is_a(m, type, KNOWN_COMPONENT))
        return halt(m, "The catalog has no component '%.*s'", STR_ARG(name));
    return component_give(m->world, node, type) != NULL;
}

static bool refuse_program(struct machine *m, const struct program *program,
                           diagnostic_vec refusals)
{
    return halt(m, "%s", program_refusal_text(m->arena, program, &refusals.items[0]).ptr);
}

/* A path starts beside the scenario, or else at its project's root, as Unity writes paths. NULL if
 * it is on a foreign network share. */
static const char *locate_program(struct trial *t, struct str written)
{
    struct arena *arena = &t->arena;
    const char *folder = os_path_parent(arena, os_path_absolute(arena, t->file->path));
    const char *path = path_written_in(arena, folder, written);
    if (!path)
        return NULL;
    const char *root = os_name_is_taken(path) ? NULL : project_root_of(arena, folder);
    const char *from_root = root ? path_written_in(arena, root, written) : NULL;
    struct str shown = str_from(from_root && os_name_is_taken(from_root) ? from_root : path);
    str_strip_prefix(&shown, arena_printf(arena, "%s/", os_path_absolute(arena, ".")));
    return shown.ptr;
}

static struct behaviour *add_behaviour(struct trial *t, struct node *node, const char *written)
{
    struct world *world = &t->stage.world;
    const struct program *program;
    const char *path = locate_program(t, str_from(written));
    if (!path) {
        error_format(&world->m->fault,
                     "%s is on a network share, and the scenario is not on that share", written);
        return NULL;
    }
    if (program_load(world->programs, path, &program, &world->m->fault) != STATUS_OK ||
        (program->refusals.count && !refuse_program(world->m, program, program->refusals)))
        return NULL;
    return behaviour_add(world, node, program);
}

static bool add_object(struct trial *t, struct str path, const json_t *json,
                       unfinished_vec *unfinished)
{
    struct world *world = &t->stage.world;
    struct node *node = node_at(world, path);
    const json_t *components = json_object_get(json, "components");
    const char *name;
    json_t *variables;
    if (!node)
        return false;
    if (json_object_get(json, "sync"))
        node->sync = str_index(json_get_str(json, "sync"), sync_method_names, SYNC_METHOD_COUNT);
    node_set_active(world, node, !json_is_false(json_object_get(json, "active")));
    for (size_t i = 0; i < json_array_size(components); i++) {
        if (!add_component(world->m, node, json_str(json_array_get(components, i))))
            return false;
    }
    json_object_foreach(json_object_get(json, "behaviours"), name, variables) {
        struct behaviour *behaviour = add_behaviour(t, node, name);
        if (!behaviour)
            return false;
        vec_push(&t->arena, unfinished, { behaviour, variables });
    }
    return true;
}

static bool give_values(struct machine *m, struct unfinished item)
{
    const struct program *program = item.behaviour->runner.program;
    struct heap_loader loader = heap_loader_for(item.behaviour);
    struct error err;
    diagnostic_vec refusals = { 0 };
    str_vec guessed = { 0 };
    if (heap_load_json(&loader, item.variables, &err) != STATUS_OK)
        return halt(m, "%s: %s", label_of(m, &item.behaviour->entity->self).ptr, err.message);
    heap_finish(&loader, &refusals, &guessed);
    return !refusals.count || refuse_program(m, program, refusals);
}

bool trial_set_up(struct trial *t)
{
    struct world *world = &t->stage.world;
    struct map objects = trial_settings(t, "objects"), values = trial_settings(t, "set");
    unfinished_vec unfinished = { 0 };
    struct value date = { 0 };
    date_parse(json_str(trial_setting(t, "date")), &date);
    world->start_ticks = date.integer;
    world_seed(world, (uint32_t)json_number_value(trial_setting(t, "seed")));
    if (!add_players(t))
        return false;
    for (size_t i = 0; i < objects.entries.count; i++) {
        const struct map_entry *entry = &objects.entries.items[i];
        if (!add_object(t, entry->key, entry->pointer, &unfinished))
            return false;
    }
    for (size_t i = 0; i < unfinished.count; i++) {
        if (!give_values(world->m, unfinished.items[i]))
            return false;
    }
    for (size_t i = 0; i < values.entries.count; i++) {
        if (!scenario_set(world->m, values.entries.items[i].key, values.entries.items[i].pointer))
            return false;
    }
    return true;
}
