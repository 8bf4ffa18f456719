/* cut.c: first the policy bans groups; then the picked members are kept; then all that they need,
 * until nothing more is added.
 *
 * A type's family is its own members and those that it inherits. A catalog states a member once for
 * all its heirs, so a ban on Light.enabled takes Behaviour.enabled from the others too.
 */
#include "derive/cut.h"

#include "derive/picks.h"
#include "resolve/members.h"

/* Members of one name compete only within one of these. */
enum { GROUP_CALL, GROUP_GET, GROUP_SET, GROUP_KIND_COUNT };

struct cutter {
    struct cut *cut;
    struct resolver resolver;
    const struct image *image;
    struct arena *arena;
    member_vec *families; /* by definition; filled on demand */
    member_id *leaders;   /* by group: its leader in the family at hand, plus one */
    struct map reported;
    bool has_changed;
};

static size_t group_of(const struct cutter *c, member_id id)
{
    const struct image_member *member = &c->image->members[id];
    size_t kind = member_is_getter(member)   ? GROUP_GET
                  : member_is_setter(member) ? GROUP_SET
                                             : GROUP_CALL;
    return (size_t)member->name * GROUP_KIND_COUNT + kind;
}

static void inherit(struct cutter *c, member_vec *family, type_id supertype)
{
    range_foreach(id, c->image->definitions[supertype].members)
        if (c->image->members[id].kind != MEMBER_CONSTRUCTOR)
            vec_push(c->arena, family, id);
}

static member_vec family_of(struct cutter *c, type_id type)
{
    member_vec *family = &c->families[type];
    if (family->count)
        return *family;
    const struct image_definition *definition = &c->image->definitions[type];
    range_foreach(id, definition->members)
        vec_push(c->arena, family, id);
    range_foreach(i, definition->closure)
        inherit(c, family, type_definition_id(&c->resolver, c->image->type_lists[i]));
    if (definition->category == CATEGORY_INTERFACE)
        inherit(c, family, TYPE_OBJECT); /* as in C# */
    return *family;
}

/* Within a type's family, calls `follow` for each member whose group has one that leads. */
static void spread(struct cutter *c, type_id type,
                   bool (*leads)(const struct cutter *, member_vec family, size_t index),
                   void (*follow)(struct cutter *, member_id, member_id leader))
{
    member_vec family = family_of(c, type);
    for (size_t i = 0; i < family.count; i++) {
        member_id *leader = &c->leaders[group_of(c, family.items[i])];
        if (!*leader && leads(c, family, i))
            *leader = family.items[i] + 1;
    }
    for (size_t i = 0; i < family.count; i++) {
        member_id leader = c->leaders[group_of(c, family.items[i])];
        if (leader)
            follow(c, family.items[i], leader - 1);
    }
    for (size_t i = 0; i < family.count; i++)
        c->leaders[group_of(c, family.items[i])] = 0;
}

static void report(struct cutter *c, type_id type, const char *prefix, struct str member,
                   struct str reason)
{
    struct str name = type_text(&c->resolver, type, STYLE_FULL);
    if (member.len)
        name = arena_printf(c->arena, "%s.%s%.*s", name.ptr, prefix, STR_ARG(member));
    bool added;
    map_insert(c->arena, &c->reported, name, &added);
    if (added)
        vec_push(c->arena, &c->cut->dropped, { name, reason });
}

/* A member that Udon lacks cannot be used, so a policy has nothing to say about it. */
static struct str refusal_on(struct cutter *c, member_id member, type_id host)
{
    if (!c->cut->policy)
        return STR("");
    extern_id signature = member_extern_for(&c->resolver, member, host);
    if (signature == NO_ID)
        return STR("");
    return policy_check_member(c->arena, c->cut->policy, c->image, member, host, signature);
}

static struct str constant_refusal(struct cutter *c, type_id type, struct str name)
{
    return policy_check_constant(c->arena, c->cut->policy, c->image, type, name);
}

/* Why the policy leaves nothing of a type but what every heir of its bases has; or nothing. */
static struct str type_refusal(struct cutter *c, type_id type)
{
    struct str refusal = policy_check_type(c->arena, c->cut->policy, c->image, type);
    if (!refusal.len)
        return refusal;
    range_foreach(i, c->image->definitions[type].constants)
        if (!constant_refusal(c, type, image_str(c->image, c->image->constants[i].name)).len)
            return STR("");
    member_vec family = family_of(c, type);
    for (size_t i = 0; i < family.count; i++) {
        const struct image_member *member = &c->image->members[family.items[i]];
        if ((member->flags & MEMBER_IS_EXPOSED) && !refusal_on(c, family.items[i], type).len &&
            (member->owner == type || refusal_on(c, family.items[i], member->owner).len))
            return STR("");
    }
    return refusal;
}

static bool is_banned(const struct cut *cut, member_id member)
{
    return cut->refusals[member].len > 0;
}

/* A member that an allowed one hides could never win, so its group can do without it: a ban on
 * Texture leaves RenderTexture its own `width`. So can an heir's group without one of Object's,
 * which wins only where nothing else applies: a ban on Transform.Equals leaves bool its own. */
static bool is_banned_in_sight(const struct cutter *c, member_vec family, size_t index)
{
    member_id id = family.items[index];
    bool is_last_resort = c->image->members[id].owner == TYPE_OBJECT &&
                          c->image->members[family.items[0]].owner != TYPE_OBJECT;
    if (!is_banned(c->cut, id) || is_last_resort)
        return false;
    for (size_t i = 0; i < index; i++) {
        const struct image_member *nearer = &c->image->members[family.items[i]];
        if (nearer->name == c->image->members[id].name && !is_banned(c->cut, family.items[i]) &&
            (nearer->flags & (MEMBER_IS_EXPOSED | MEMBER_IS_DECODED)) == MEMBER_IS_EXPOSED &&
            nearer->owner != c->image->members[id].owner &&
            members_collide(&c->resolver, family.items[i], id))
            return false;
    }
    return true;
}

static void ban_with(struct cutter *c, member_id member, member_id leader)
{
    if (is_banned(c->cut, member))
        return;
    c->cut->refusals[member] = c->cut->refusals[leader];
    c->has_changed = true;
}

static void ban_groups(struct cutter *c)
{
    struct cut *cut = c->cut;
    /* A member's own type comes first, so that the reason names it and not some heir. */
    for (member_id id = 0; id < c->image->count.members; id++) {
        type_id owner = c->image->members[id].owner;
        if (owner < c->image->count.definitions && cut->is_picked[owner])
            cut->refusals[id] = refusal_on(c, id, owner);
    }
    for (type_id type = 0; type < c->image->count.definitions; type++) {
        member_vec family = cut->is_picked[type] ? family_of(c, type) : (member_vec){ 0 };
        for (size_t i = 0; i < family.count; i++)
            if (!is_banned(cut, family.items[i]))
                cut->refusals[family.items[i]] = refusal_on(c, family.items[i], type);
    }
    do {
        c->has_changed = false;
        for (type_id type = 0; type < c->image->count.definitions; type++)
            if (cut->is_picked[type])
                spread(c, type, is_banned_in_sight, ban_with);
    } while (c->has_changed);
}

static void keep_type(struct cutter *c, type_id id)
{
    const struct image_type *type = &c->image->types[id];
    if (type->kind == KIND_NAMED && !c->cut->has_type[id] && type_definition(&c->resolver, id))
        c->has_changed = c->cut->has_type[id] = true;
    if (type->element != NO_ID)
        keep_type(c, type->element);
    range_foreach(i, type->arguments)
        keep_type(c, c->image->type_lists[i]);
}

static void keep_types(struct cutter *c, struct range list)
{
    range_foreach(i, list)
        keep_type(c, c->image->type_lists[i]);
}

static void keep_constraints(struct cutter *c, struct range generic_parameters)
{
    range_foreach(i, generic_parameters)
        keep_types(c, c->image->generic_parameters[i].constraints);
}

static void keep_member(struct cutter *c, member_id id)
{
    const struct image_member *member = &c->image->members[id];
    c->has_changed = c->cut->has_member[id] = true;
    keep_type(c, member->owner);
    keep_type(c, member->result);
    keep_constraints(c, member->generic_parameters);
    range_foreach(i, member->parameters)
        keep_type(c, c->image->parameters[i].type);
}

/* Keeps a member that was not asked for, unless the policy touches its group. */
static void keep_support(struct cutter *c, member_id id)
{
    const struct image_member *member = &c->image->members[id];
    if (c->cut->has_member[id] || member->owner >= c->image->count.definitions)
        return;
    struct range namesakes = image_own_members(c->image, member->owner, member->name);
    range_foreach(other, namesakes)
        if (group_of(c, other) == group_of(c, id) &&
            (is_banned(c->cut, other) || refusal_on(c, other, member->owner).len))
            return;
    keep_member(c, id);
}

static void keep_support_named(struct cutter *c, type_id type, struct str name)
{
    if (type == NO_ID)
        return;
    struct range group = image_own_members(c->image, type, image_find_string(c->image, name));
    range_foreach(id, group)
        keep_support(c, id);
}

static void keep_operators(struct cutter *c, type_id first, type_id last)
{
    for (type_id type = first; type <= last; type++)
        range_foreach(id, c->image->definitions[type].members)
            if (c->image->members[id].kind == MEMBER_OPERATOR)
                keep_support(c, id);
}

/* What an answer about any type can name: `maybe`'s check, the conversions between numbers, and
 * the operators that a value reaches as an object, a string or a bool. */
static void keep_common_support(struct cutter *c)
{
    const struct resolver *r = &c->resolver;
    keep_support_named(c, type_by_runtime_name(r, STR("VRC.SDKBase.Utilities")), STR("IsValid"));
    type_id convert = type_by_runtime_name(r, STR("System.Convert"));
    for (type_id type = TYPE_CHAR; type_is_numeric(type); type++) {
        struct str name = image_str(c->image, c->image->definitions[type].short_name);
        keep_support_named(c, convert, arena_concat(c->arena, STR("To"), name));
    }
    keep_support_named(c, type_by_runtime_name(r, STR("System.Math")), STR("Truncate"));
    keep_operators(c, TYPE_OBJECT, TYPE_BOOL);
    keep_support_named(c, TYPE_STRING, STR("Concat")); /* what C# calls for string + T */
}

static void keep_pick(struct cutter *c, struct pick pick)
{
    const struct image *image = c->image;
    bool is_whole = pick.member == NO_ID;
    bool acts_as_number =
        type_is_numeric(pick.type) || image->definitions[pick.type].underlying != NO_ID;
    keep_type(c, pick.type);
    member_vec family = family_of(c, pick.type);
    for (size_t i = 0; i < family.count; i++) {
        member_id id = family.items[i];
        const struct image_member *member = &image->members[id];
        struct str name = image_str(image, member->name);
        if (!is_whole && member->name != pick.member)
            continue;
        acts_as_number |= type_is_numeric(member->result) && str_is(name, "op_Implicit");
        c->cut->is_wanted[id] = !is_banned(c->cut, id);
        if (c->cut->is_wanted[id])
            keep_member(c, id);
        else if (member->flags & MEMBER_IS_EXPOSED)
            report(c, member->owner, accessor_prefix(member->kind), name, c->cut->refusals[id]);
    }
    /* Vector3 declares f32 * Vector3, which is asked of f32. */
    range_foreach(i, image->types[pick.type].operators)
        if (is_whole || image->members[image->member_lists[i]].name == pick.member)
            keep_support(c, image->member_lists[i]);
    if (is_whole && acts_as_number)
        keep_operators(c, TYPE_CHAR, TYPE_DECIMAL);
    range_foreach(i, image->definitions[pick.type].constants) {
        struct str name = image_str(image, image->constants[i].name);
        struct str refusal = constant_refusal(c, pick.type, name);
        if (refusal.len)
            report(c, pick.type, "", name, refusal);
    }
}

static bool is_kept(const struct cutter *c, member_vec family, size_t index)
{
    return c->cut->has_member[family.items[index]];
}

static void keep_with(struct cutter *c, member_id member, member_id leader)
{
    (void)leader;
    keep_support(c, member);
}

static void keep_needs_of(struct cutter *c, type_id type)
{
    const struct image_definition *definition = &c->image->definitions[type];
    keep_types(c, definition->closure);
    keep_types(c, definition->interfaces);
    keep_constraints(c, definition->generic_parameters);
    if (definition->base != NO_ID)
        keep_type(c, definition->base);

    struct str name = image_str(c->image, c->image->types[type].name);
    size_t plus = str_find_last(name, '+');
    type_id enclosing = plus == STR_NOT_FOUND
                            ? NO_ID
                            : type_by_runtime_name(&c->resolver, str_slice(name, 0, plus));
    if (enclosing != NO_ID)
        keep_type(c, enclosing);

    /* Under C#'s rules an argument may reach a parameter through either type's conversions. */
    keep_support_named(c, type, STR("op_Implicit"));
    keep_support_named(c, type, STR("op_Explicit"));
    spread(c, type, is_kept, keep_with);
}

static void keep_needs(struct cutter *c)
{
    for (type_id type = 0; type < WELL_KNOWN_TYPE_COUNT; type++)
        if (type != TYPE_DECIMAL)
            keep_type(c, type);
    do {
        c->has_changed = false;
        for (type_id type = 0; type < c->image->count.definitions; type++)
            if (c->cut->has_type[type])
                keep_needs_of(c, type);
    } while (c->has_changed);
}

/* A capability has all four operations or none. */
static void keep_array(struct cutter *c, type_id type)
{
    struct range operations = c->image->types[type].intrinsics;
    range_foreach(id, operations) {
        struct str refusal =
            policy_check_member(c->arena, c->cut->policy, c->image, id, NO_ID, NO_ID);
        if (!refusal.len)
            continue;
        type_id element = c->image->types[type].element;
        if (element < c->image->count.definitions && c->cut->is_picked[element])
            report(c, type, "", STR(""), refusal);
        return;
    }
    range_foreach(id, operations)
        c->cut->has_member[id] = true;
}

/* VRCInstantiate.__Instantiate__... belongs to no type, so it follows those that it takes. */
static void keep_ownerless(struct cutter *c, member_id id)
{
    const struct image_member *member = &c->image->members[id];
    bool is_kept = cut_can_spell(c->cut, member->owner) && cut_can_spell(c->cut, member->result);
    range_foreach(i, member->parameters)
        is_kept &= cut_can_spell(c->cut, c->image->parameters[i].type);
    struct str refusal = policy_check_member(c->arena, c->cut->policy, c->image, id, NO_ID, NO_ID);
    if (is_kept && refusal.len && c->image->types[member->owner].kind == KIND_OPAQUE)
        report(c, member->owner, "", image_str(c->image, member->name), refusal);
    c->cut->has_member[id] = is_kept;
}

static int compare_omissions(const void *left, const void *right)
{
    const struct omission *a = left, *b = right;
    return str_compare(a->name, b->name);
}

static void cut_picks(struct cutter *c, pick_vec picks, bool are_named)
{
    for (size_t i = 0; i < picks.count; i++) {
        type_id type = picks.items[i].type;
        struct str refusal = type_refusal(c, type);
        c->cut->is_picked[type] = !refusal.len;
        if (refusal.len && (are_named || c->image->definitions[type].flags & DEFINITION_IS_EXPOSED))
            report(c, type, "", STR(""), refusal);
    }
    ban_groups(c);
    bool has_whole_type = false;
    for (size_t i = 0; i < picks.count; i++) {
        if (!c->cut->is_picked[picks.items[i].type])
            continue;
        keep_pick(c, picks.items[i]);
        has_whole_type |= picks.items[i].member == NO_ID;
    }
    if (has_whole_type)
        keep_common_support(c);
    keep_needs(c);
    for (type_id type = 0; type < c->image->count.types; type++)
        if (cut_can_spell(c->cut, type))
            keep_array(c, type);
    for (member_id id = 0; id < c->image->count.members; id++)
        if (c->image->members[id].owner >= c->image->count.definitions &&
            (c->image->members[id].flags & MEMBER_IS_DECODED))
            keep_ownerless(c, id);
    vec_sort(&c->cut->dropped, compare_omissions);
}

enum status cut_make(struct arena *arena, const struct image *image, const struct policy *policy,
                     str_vec names, struct cut *cut, struct error *err)
{
    if (image->format_version == 1)
        return error_set(err, STATUS_INVALID,
                         "the catalog is of format 1, which holds too little: it does not tell "
                         "classes from interfaces or fields from properties; generate one of "
                         "format 2 with 'tsuyu catalog generate'");
    struct cutter c = { cut, { image, arena }, image, arena };
    pick_vec picks = { 0 };
    TRY(picks_find(&c.resolver, names, &picks, err));

    *cut = (struct cut){
        .image = image,
        .policy = policy,
        .is_picked = arena_array(arena, bool, image->count.definitions),
        .has_type = arena_array(arena, bool, image->count.definitions),
        .is_wanted = arena_array(arena, bool, image->count.members),
        .has_member = arena_array(arena, bool, image->count.members),
        .refusals = arena_array(arena, struct str, image->count.members),
    };
    c.families = arena_array(arena, member_vec, image->count.definitions);
    c.leaders = arena_array(arena, member_id, (size_t)image->count.strings * GROUP_KIND_COUNT);
    cut_picks(&c, picks, names.count > 0);
    return STATUS_OK;
}

bool cut_can_spell(const struct cut *cut, type_id id)
{
    const struct image_type *type = &cut->image->types[id];
    if (type->kind == KIND_NAMED)
        return cut->has_type[id];
    range_foreach(i, type->arguments)
        if (!cut_can_spell(cut, cut->image->type_lists[i]))
            return false;
    return type->element == NO_ID || cut_can_spell(cut, type->element);
}

void omissions_write(struct json_writer *w, const char *key, omission_vec omissions)
{
    jw_array(w, key);
    for (size_t i = 0; i < omissions.count; i++) {
        jw_object(w, NULL);
        jw_str(w, "name", omissions.items[i].name);
        jw_str(w, "reason", omissions.items[i].reason);
        jw_end_object(w);
    }
    jw_end_array(w);
}
