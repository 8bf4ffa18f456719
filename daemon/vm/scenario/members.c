/* members.c: the variables and properties that a scenario reads and sets.
 *
 * A property goes through the extern that a program would use, so mocks and stubs apply.
 */
#include "resolve/members.h"
#include "base/nearest.h"
#include "vm/builtins/builtins.h"
#include "vm/scenario/trial.h"
#include "vm/values/table.h"
#include "vm/values/text.h"
#include "vm/values/value_json.h"
#include "vm/world/behaviours.h"
#include "vm/world/players.h"
#include "vm/world/properties.h"
#include "vm/world/scene.h"

enum { PATH_LENGTH_LIMIT = 1024 };

enum member_sort { SORT_NONE, SORT_VARIABLE, SORT_PROPERTY, SORT_METHOD, SORT_OWNER, SORT_SAVED };

struct place {
    enum member_sort sort;
    struct value owner; /* null for a static member */
    type_id owner_type, type;
    struct str name;   /* with its arguments */
    uint32_t variable; /* of SORT_VARIABLE */
    member_id member;  /* of SORT_PROPERTY and SORT_METHOD */
};

static const struct value *owner_if_any(const struct place *place)
{
    return place->owner.type == TYPE_VOID ? NULL : &place->owner;
}

static struct str bare_name(struct str name)
{
    return str_slice(name, 0, MIN(str_find(name, STR("(")), name.len));
}

/* GetFloat(_Speed). What only has a Set method is stored under its Get name all the same. */
static void find_method(struct machine *m, struct place *place)
{
    const struct image *image = m->resolver->image;
    struct str bare = bare_name(place->name), noun = bare;
    size_t count = bare.len < place->name.len;
    for (size_t i = bare.len; i < place->name.len; i++)
        count += place->name.ptr[i] == ',';
    member_vec members = members_named(m->resolver, place->owner_type, bare);
    bool is_setter = !members.count && str_strip_prefix(&noun, STR("Get"));
    if (is_setter)
        members = members_named(m->resolver, place->owner_type,
                                arena_concat(&m->spare, STR("Set"), noun));
    for (size_t i = 0; i < members.count && !place->sort; i++) {
        const struct image_member *method = &image->members[members.items[i]];
        if (method->kind != MEMBER_METHOD || method->parameters.count != count + is_setter ||
            (!is_setter && method->result == TYPE_VOID))
            continue;
        place->sort = SORT_METHOD;
        place->member = members.items[i];
        place->type =
            is_setter ? image->parameters[method->parameters.first + count].type : method->result;
    }
}

static struct place find_in(struct machine *m, struct value owner, type_id type, struct str name)
{
    struct place place = { SORT_NONE, owner, type, TYPE_OBJECT, name };
    const struct entity *entity = entity_if_any(m, &owner);
    if (entity && entity->behaviour) {
        const struct program *program = entity->behaviour->runner.program;
        place.variable = program_variable(program, name);
        if (place.variable != NO_ID) {
            place.sort = SORT_VARIABLE;
            place.type = program->variables.items[place.variable].type;
            return place;
        }
    }
    if (entity && entity->node && str_is(name, "owner"))
        return (struct place){ SORT_OWNER, owner, type, m->known[KNOWN_PLAYER], name };
    if (entity && entity->player && str_starts_with(name, STR("PlayerData(")) &&
        str_ends_with(name, STR(")")))
        return (struct place){ SORT_SAVED, owner, type, TYPE_OBJECT,
                               str_slice(name, strlen("PlayerData("), name.len - 1) };
    if (is_array_type(m, type))
        place.owner_type = TYPE_SYSTEM_ARRAY;
    place.member = member_for_property(m, place.owner_type, name, false);
    if (place.member == NO_ID) {
        find_method(m, &place);
        return place;
    }
    place.sort = SORT_PROPERTY;
    place.type = m->resolver->image->members[place.member].result;
    return place;
}

/* A GameObject stands for its behaviours' variables, for itself, and then for its components. */
static bool find_on_object(struct machine *m, struct value owner, struct str name,
                           struct place *out)
{
    const struct node *node = game_object_node(m, &owner);
    *out = find_in(m, owner, owner.type, name);
    for (size_t i = 0; node && i < node->components.count; i++) {
        const struct entity *component = node->components.items[i];
        struct place place = find_in(m, component->self, component->self.type, name);
        if (place.sort == SORT_VARIABLE && out->sort == SORT_VARIABLE)
            return halt(m, "Two behaviours have that variable; name one, as in %s.%.*s",
                        label_of(m, &place.owner).ptr, STR_ARG(name));
        if (place.sort == SORT_VARIABLE || (place.sort && !out->sort))
            *out = place;
    }
    return true;
}

static void offer_members(struct machine *m, const struct value *owner, struct nearest *nearest)
{
    const struct entity *entity = entity_if_any(m, owner);
    const struct image *image = m->resolver->image;
    member_vec members = members_unsorted(m->resolver, owner->type);
    for (size_t i = 0; i < members.count; i++)
        nearest_offer(nearest, image_str(image, image->members[members.items[i]].name));
    const struct program *program =
        entity && entity->behaviour ? entity->behaviour->runner.program : NULL;
    for (size_t i = 0; program && i < program->variables.count; i++)
        nearest_offer(nearest, program->variables.items[i].name);
}

static bool refuse_member(struct machine *m, const struct value *owner, struct str name)
{
    const struct node *node = game_object_node(m, owner);
    struct nearest nearest = nearest_to(name);
    offer_members(m, owner, &nearest);
    for (size_t i = 0; node && i < node->components.count; i++)
        offer_members(m, &node->components.items[i]->self, &nearest);
    if (!nearest.count || str_eq(nearest.names[0], name))
        return halt(m, "%s has no variable or property '%.*s'", label_of(m, owner).ptr,
                    STR_ARG(name));
    return halt(m, "%s has no variable or property '%.*s'; did you mean '%.*s'?",
                label_of(m, owner).ptr, STR_ARG(name), STR_ARG(nearest.names[0]));
}

/* The last one that is not among arguments. */
static size_t last_dot(struct str path)
{
    int depth = 0;
    for (size_t i = path.len; i-- > 0;) {
        depth += (path.ptr[i] == ')') - (path.ptr[i] == '(');
        if (path.ptr[i] == '.' && depth <= 0)
            return i;
    }
    return STR_NOT_FOUND;
}

static bool read_place(struct machine *m, const struct place *place, struct value *out);

static bool find_place(struct machine *m, struct str path, struct place *out)
{
    size_t dot = last_dot(path);
    if (dot == STR_NOT_FOUND || path.len > PATH_LENGTH_LIMIT)
        return halt(m, "Expected an object and its member, as in Door.isOpen");
    struct str prefix = str_slice(path, 0, dot), name = str_skip(path, dot + 1);
    struct value owner = scenario_object(m, prefix);
    type_id type = owner.type == TYPE_VOID ? type_named(m, prefix, bare_name(name)) : NO_ID;
    if (type != NO_ID) {
        *out = find_in(m, owner, type, name);
        if (out->sort && m->resolver->image->members[out->member].flags & MEMBER_IS_STATIC)
            return true;
    }
    if (owner.type == TYPE_VOID && last_dot(prefix) == STR_NOT_FOUND)
        return refuse_name(m, prefix);
    if (owner.type == TYPE_VOID && !(find_place(m, prefix, out) && read_place(m, out, &owner)))
        return false;
    if (owner.type == TYPE_VOID)
        return halt(m, "%.*s is null", STR_ARG(prefix));
    return find_on_object(m, owner, name, out) && (out->sort || refuse_member(m, &owner, name));
}

static struct str key_of(struct machine *m, const struct place *place)
{
    if (owner_if_any(place))
        return place->name;
    return arena_printf(&m->spare, "%s.%.*s",
                        type_short_name(m, m->resolver->image->members[place->member].owner),
                        STR_ARG(place->name));
}

/* Its `id` is NO_ID if Udon has no extern for the member. */
static struct callee accessor_of(struct machine *m, const struct place *place, member_id member)
{
    extern_id id =
        member == NO_ID ? NO_ID : member_extern_for(m->resolver, member, place->owner_type);
    struct callee callee =
        id == NO_ID ? (struct callee){ NO_ID } : programs_callee(m->world->programs, id);
    world_bind(m->world, &callee);
    return callee;
}

static bool invoke(struct machine *m, const struct callee *callee, struct value owner,
                   struct value *value)
{
    struct trial *t = trial_of(m);
    struct value *operands[] = { &owner, value };
    if (callee->plan.count != 1U + (owner.type != TYPE_VOID))
        return halt(m, "It is static, or needs an index");
    /* What the scenario itself does is not recorded, but what the events that it causes do is. */
    t->unrecorded_depth = m->event_depth + 1;
    bool has_returned = callee_invoke(m, callee, operands + (owner.type == TYPE_VOID));
    t->unrecorded_depth = 0;
    return has_returned;
}

static bool read_place(struct machine *m, const struct place *place, struct value *out)
{
    const struct entity *entity = entity_if_any(m, &place->owner);
    *out = default_value(m, place->type);
    if (place->sort == SORT_VARIABLE) {
        *out = entity->behaviour->runner.slots[place->variable];
    } else if (place->sort == SORT_OWNER) {
        *out = owner_of(m->world, entity->node)->entity->self;
    } else if (place->sort == SORT_SAVED) {
        struct value key;
        const struct value *saved = string_from_utf8(m, place->name, &key)
                                        ? table_find(m, entity->player->data.object, &key)
                                        : NULL;
        *out = saved ? *saved : *out;
    } else {
        struct callee getter =
            accessor_of(m, place, place->sort == SORT_PROPERTY ? place->member : NO_ID);
        return getter.id == NO_ID
                   ? property_load(m, owner_if_any(place), key_of(m, place), place->type, out)
                   : invoke(m, &getter, place->owner, out);
    }
    return true;
}

static bool write_property(struct machine *m, const struct place *place, struct value value)
{
    if (place->owner.type == m->known[KNOWN_GAME_OBJECT] && str_is(place->name, "activeSelf")) {
        struct node *node = node_of(m->world, &place->owner);
        if (node)
            node_set_active(m->world, node, value.integer);
        return node != NULL;
    }
    if (owner_if_any(place) && !is_reference_type(m, place->owner.type))
        return halt(m, "A struct can only be set as a whole");
    struct callee setter =
        accessor_of(m, place, member_for_property(m, place->owner_type, place->name, true));
    if (setter.id != NO_ID)
        return invoke(m, &setter, place->owner, &value);
    extern_id getter = member_extern_for(m->resolver, place->member, place->owner_type);
    if (place->sort == SORT_PROPERTY && getter != NO_ID &&
        !is_stored_property(programs_callee(m->world->programs, getter)))
        return halt(m, "It follows from other things; to fix its value, use \"stubs\"");
    return property_store(m, owner_if_any(place), key_of(m, place), value);
}

static bool write_place(struct machine *m, const struct place *place, const json_t *json)
{
    const struct entity *entity = entity_if_any(m, &place->owner);
    struct value value, key;
    if (!value_read(m, json, place->type, &value))
        return false;
    const struct entity *given = entity_if_any(m, &value);
    if (place->sort == SORT_SAVED)
        return string_from_utf8(m, place->name, &key) &&
               player_save(m->world, entity->player, key, value);
    if (place->sort == SORT_OWNER && !(given && given->player))
        return halt(m, "An owner is one of the players");
    if (place->sort == SORT_OWNER)
        owner_set(m->world, entity->node, given->player, false);
    else if (place->sort == SORT_VARIABLE && m->world->frame)
        behaviour_set(m->world, entity->behaviour, place->variable, value);
    else if (place->sort == SORT_VARIABLE)
        runner_store(&entity->behaviour->runner, place->variable, value);
    else
        return write_property(m, place, value);
    return true;
}

bool scenario_get(struct machine *m, struct str path, struct value *out)
{
    struct place place;
    m->text.len = 0;
    return (find_place(m, path, &place) && read_place(m, &place, out)) ||
           error_wrap(&m->fault, false, "%.*s", STR_ARG(path));
}

bool scenario_set(struct machine *m, struct str path, const json_t *json)
{
    struct place place;
    m->text.len = 0;
    return (find_place(m, path, &place) && write_place(m, &place, json)) ||
           error_wrap(&m->fault, false, "%.*s", STR_ARG(path));
}
