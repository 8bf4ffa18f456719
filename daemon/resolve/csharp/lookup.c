/* lookup.c: C#'s view of the shared member lookup. */
#include "resolve/csharp/lookup.h"

/* A class does not inherit its interfaces' members. But the catalog omits what an unexposed base
 * declares, so an extern hosted on the class is the evidence that it has the member. */
static bool is_visible(const struct resolver *r, member_id member, type_id receiver)
{
    return !cs_is_interface(r, member_get(r, member)->owner) || cs_is_interface(r, receiver) ||
           cs_is_type_parameter(r, receiver) || member_extern_on(r, member, receiver) != NO_ID;
}

/* Whether the nearer overrides the farther, or hides it by repeating its whole signature. */
static bool replaces(const struct resolver *r, member_id nearer, member_id farther)
{
    const struct image_member *a = member_get(r, nearer), *b = member_get(r, farther);
    return a->owner != b->owner && a->kind == b->kind && a->result == b->result &&
           !member_is_field(a) &&
           !((a->flags | b->flags) & (MEMBER_IS_STATIC | MEMBER_IS_NAME_ONLY)) &&
           !cs_is_interface(r, a->owner) && members_collide(r, nearer, farther);
}

/* A catalog does not tell `override` from `new`; it is nearly always the former. */
static bool is_override(const struct resolver *r, member_id id)
{
    return (member_get(r, id)->flags & MEMBER_IS_OVERRIDE) ||
           (!member_is_declared(r, id) && r->image->knowledge != KNOWLEDGE_ASSEMBLIES);
}

static void add_member(struct resolver *r, cs_member_vec *found, type_id receiver, member_id id)
{
    type_id owner = member_get(r, id)->owner;
    for (size_t i = 0; i < found->count; i++) {
        if (!replaces(r, found->items[i].id, id))
            continue;
        if (cs_is_interface(r, owner))
            return;
        if (is_override(r, found->items[i].id))
            found->items[i].introduced_by = owner;
        else if (member_get(r, id)->kind == MEMBER_METHOD)
            continue; /* it is hidden only where the nearer applies, and may have other defaults */
        return;
    }
    if (!is_visible(r, id, receiver))
        return;

    struct cs_member member = { id, owner, owner };
    const struct image_definition *definition = type_definition(r, owner);
    if (definition && definition->generic_parameters.count) {
        type_vec instances = cs_instances_of(r, receiver, owner);
        if (instances.count)
            member.owner = instances.items[0];
    }
    vec_push(r->arena, found, member);
}

/* The records of some of IUdonEventReceiver's externs are on UdonBehaviour. */
static void add_hosted(struct resolver *r, cs_member_vec *found, type_id host, string_id name)
{
    member_vec hosted = members_hosted(r, host, name);
    for (size_t i = 0; i < hosted.count; i++)
        vec_push(r->arena, found, (struct cs_member){ hosted.items[i], host, host });
}

/* A class whose members are not listed has those of its interfaces at least. */
static void add_implied(struct resolver *r, cs_member_vec *found, type_id type, string_id name)
{
    struct type_list supertypes = type_supertypes(r, type);
    for (size_t i = 0; !found->count && i < supertypes.count; i++)
        if (cs_is_interface(r, supertypes.items[i]) &&
            cs_has_flag(r, supertypes.items[i], DEFINITION_IS_EXPOSED))
            add_hosted(r, found, supertypes.items[i], name);
}

/* Interfaces have no base, yet they have the members of object. */
static member_vec with_inherited(const struct resolver *r, type_id type, string_id name)
{
    member_vec members = { 0 };
    members_add_own(r, &members, type_definition_id(r, type), name);
    if (members.count && member_get(r, members.items[0])->kind == MEMBER_CONSTRUCTOR)
        return members;

    bool has_object = type == TYPE_OBJECT;
    struct type_list supertypes = type_supertypes(r, type);
    for (size_t i = 0; i < supertypes.count; i++) {
        members_add_own(r, &members, type_definition_id(r, supertypes.items[i]), name);
        has_object |= supertypes.items[i] == TYPE_OBJECT;
    }
    if (!has_object)
        members_add_own(r, &members, TYPE_OBJECT, name);
    return members;
}

static cs_member_vec look_up(struct resolver *r, type_id type, string_id id)
{
    cs_member_vec found = { 0 };
    type_id definition = type_definition_id(r, type);
    if (type_get(r, type).kind == KIND_OPAQUE)
        add_hosted(r, &found, type, id);

    member_vec members = with_inherited(r, type, id);
    for (size_t i = 0; i < members.count; i++) {
        const struct image_member *member = member_get(r, members.items[i]);
        if (member->kind != MEMBER_CONSTRUCTOR || member->owner == definition)
            add_member(r, &found, type, members.items[i]);
    }
    if (!found.count && cs_is_interface(r, type))
        add_hosted(r, &found, type, id);
    if (!found.count && !cs_is_interface(r, type) && !cs_is_fully_known(r, type))
        add_implied(r, &found, type, id);
    return found;
}

static cs_member_vec remembered(struct resolver *r, type_id type, string_id name)
{
    const struct id_entry *known = id_table_find(&r->memos.lookups, id_pair(type, name));
    if (known)
        return known->pointer ? *(const cs_member_vec *)known->pointer : (cs_member_vec){ 0 };

    cs_member_vec found = look_up(r, type, name);
    struct id_entry *entry = id_table_insert(r->lasting, &r->memos.lookups, id_pair(type, name));
    if (found.count) {
        found.items = arena_copy(r->lasting, found.items, found.count * sizeof *found.items);
        found.capacity = found.count;
        entry->pointer = arena_copy(r->lasting, &found, sizeof found);
    }
    return found;
}

cs_member_vec cs_lookup(struct resolver *r, type_id receiver, struct str name)
{
    string_id id = name_find(r, name);
    if (id == NO_ID)
        return (cs_member_vec){ 0 };
    type_id type = cs_array_element(r, receiver) == NO_ID ? receiver : TYPE_SYSTEM_ARRAY;
    return (r->lasting ? remembered : look_up)(r, type, id);
}

bool cs_is_accessible(const struct resolver *r, member_id member, type_id within)
{
    const struct image_member *record = member_get(r, member);
    bool is_protected = record->flags & MEMBER_IS_PROTECTED;
    if (!is_protected && !(member_is_declared(r, member) && declared_member(r, member)->is_private))
        return true;

    while (within) {
        type_id definition = type_definition_id(r, within);
        if (definition == NO_ID)
            return true; /* the code's own type is in error */
        if (definition == record->owner ||
            (is_protected && (cs_derives_from(r, definition, record->owner) ||
                              !cs_has_known_supertypes(r, definition))))
            return true;
        const struct declared_type *declared = type_get(r, definition).declared;
        within = declared ? declared->enclosing : 0;
    }
    return false;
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
    const struct image_member *record = member_get(r, member);
    member_vec others = members_named(r, record->owner, name_text(r, record->name));
    for (size_t i = 0; found == NO_ID && i < others.count; i++)
        if (replaces(r, member, others.items[i]))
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
