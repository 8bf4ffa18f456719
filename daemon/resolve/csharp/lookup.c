/* lookup.c: C#'s view of the shared member lookup. */
#include "resolve/csharp/lookup.h"

/* A class does not inherit its interfaces' members. But the catalog omits what an unexposed base
 * declares, so an extern hosted on the class is the evidence that it has the member. */
static bool is_visible(const struct resolver *r, member_id member, type_id receiver)
{
    return !cs_is_interface(r, r->image->members[member].owner) || cs_is_interface(r, receiver) ||
           member_extern_on(r, member, receiver) != NO_ID;
}

/* A catalog does not tell `override` from `new`. Repeating a whole signature is nearly always the
 * former. */
static bool overrides(const struct resolver *r, member_id nearer, member_id farther)
{
    const struct image_member *a = &r->image->members[nearer], *b = &r->image->members[farther];
    bool is_field = a->kind == MEMBER_FIELD_GETTER || a->kind == MEMBER_FIELD_SETTER;
    return a->owner != b->owner && a->kind == b->kind && a->result == b->result && !is_field &&
           !((a->flags | b->flags) & (MEMBER_IS_STATIC | MEMBER_IS_NAME_ONLY)) &&
           !cs_is_interface(r, a->owner) && members_collide(r, nearer, farther);
}

static void add_member(struct resolver *r, cs_member_vec *found, type_id receiver, member_id id)
{
    type_id owner = r->image->members[id].owner;
    for (size_t i = 0; i < found->count; i++) {
        if (!overrides(r, found->items[i].id, id))
            continue;
        if (!cs_is_interface(r, owner))
            found->items[i].introduced_by = owner;
        return;
    }
    if (!is_visible(r, id, receiver))
        return;

    struct cs_member member = { id, owner, owner };
    const struct image_definition *definition = type_definition(r, owner);
    if (definition && definition->generic_parameters.count) {
        cs_type_vec instances = cs_instances_of(r, receiver, owner);
        if (instances.count)
            member.owner = instances.items[0];
    }
    vec_push(r->arena, found, member);
}

/* The records of some of IUdonEventReceiver's externs are on UdonBehaviour. */
static void add_hosted(struct resolver *r, cs_member_vec *found, type_id host, struct str name)
{
    string_id id = image_find_string(r->image, name);
    member_vec hosted = id == NO_ID ? (member_vec){ 0 } : members_hosted(r, host, id);
    for (size_t i = 0; i < hosted.count; i++)
        vec_push(r->arena, found, (struct cs_member){ hosted.items[i], host, host });
}

cs_member_vec cs_lookup(struct resolver *r, type_id receiver, struct str name)
{
    cs_member_vec found = { 0 };
    type_id type = cs_array_element(r, receiver) == NO_ID ? receiver : TYPE_SYSTEM_ARRAY;
    member_vec members = members_named(r, type, name);
    for (size_t i = 0; i < members.count; i++)
        add_member(r, &found, type, members.items[i]);

    if (!found.count && cs_is_interface(r, type))
        add_hosted(r, &found, type, name);

    /* Interfaces and type parameters have no base, yet they have the members of object. */
    if (type == TYPE_OBJECT || type_has_supertype(r, type, TYPE_OBJECT) || str_is(name, "new"))
        return found;
    members = members_named(r, TYPE_OBJECT, name);
    for (size_t i = 0; i < members.count; i++)
        add_member(r, &found, type, members.items[i]);
    return found;
}

type_id cs_member_type(struct resolver *r, const struct cs_member *member, type_id declared,
                       struct type_list type_arguments)
{
    if (!(type_get(r, declared).flags & TYPE_IS_OPEN))
        return declared;
    return type_substitute(r, declared, type_get(r, member->owner).arguments, type_arguments);
}

extern_id cs_member_extern(struct resolver *r, member_id member, type_id receiver)
{
    if (cs_array_element(r, receiver) != NO_ID) {
        type_id carrier = cs_array_carrier(r, receiver);
        receiver = carrier == NO_ID ? TYPE_SYSTEM_ARRAY : carrier;
    }
    extern_id found = member_extern_for(r, member, receiver);
    if (found != NO_ID)
        return found;

    /* Enum.ToString has no extern, but SystemObject.__ToString__SystemString dispatches to it. */
    const struct image_member *record = &r->image->members[member];
    member_vec others = members_named(r, record->owner, image_str(r->image, record->name));
    for (size_t i = 0; found == NO_ID && i < others.count; i++)
        if (overrides(r, member, others.items[i]))
            found = member_extern_for(r, others.items[i], receiver);
    return found;
}

static bool has_externs(const struct resolver *r, type_id array)
{
    return type_array_intrinsic(r, array, ARRAY_GETTER) != NO_ID;
}

type_id cs_array_carrier(struct resolver *r, type_id array)
{
    if (has_externs(r, array))
        return array;
    type_id element = cs_array_element(r, array);
    if (!cs_is_reference(r, element))
        return NO_ID;

    for (const struct image_definition *definition = type_definition(r, element);
         definition && definition->base != NO_ID;
         definition = type_definition(r, definition->base)) {
        if (has_externs(r, type_array(r, definition->base)))
            return type_array(r, definition->base);
    }
    type_id objects = type_array(r, TYPE_OBJECT);
    return has_externs(r, objects) ? objects : NO_ID;
}
