#include "resolve/members.h"

#include "catalog/signature.h"

void members_add_own(const struct resolver *r, member_vec *found, type_id owner, string_id name)
{
    const struct image *image = r->image;
    if (owner < image->count.definitions) {
        if (name != NO_ID && name >= image->count.strings)
            return;
        struct range members = name == NO_ID ? image->definitions[owner].members
                                             : image_own_members(image, owner, name);
        range_foreach(id, members)
            vec_push(r->arena, found, id);
    } else if (owner != NO_ID && type_get(r, owner).declared) {
        member_vec members = declared_members(r, type_get(r, owner).declared, name);
        for (size_t i = 0; i < members.count; i++)
            vec_push(r->arena, found, members.items[i]);
    }
}

member_vec members_hosted(const struct resolver *r, type_id host, string_id name)
{
    const struct image *image = r->image;
    member_vec found = { 0 };
    struct str prefix = arena_concat(r->arena, type_token(r, host), AFTER_HOST);
    struct range externs = image_externs_with_prefix(image, prefix);
    range_foreach(id, externs)
        if (name == NO_ID || image->members[image->externs[id].member].name == name)
            vec_push(r->arena, &found, image->externs[id].member);
    return found;
}

/* With a `name` of NO_ID, every member. A supertype with closed arguments, such as
 * IEquatable<Vector3>, gives none. */
static member_vec collect(const struct resolver *r, type_id type, string_id name)
{
    if (type_get(r, type).kind == KIND_OPAQUE)
        return members_hosted(r, type, name);
    member_vec found = { 0 };
    members_add_own(r, &found, type_definition_id(r, type), name);

    size_t kept = found.count, first_inherited = found.count;
    struct type_list supertypes = type_supertypes(r, type);
    for (size_t i = 0; i < supertypes.count; i++)
        members_add_own(r, &found, supertypes.items[i], name);
    for (size_t i = first_inherited; i < found.count; i++)
        if (member_get(r, found.items[i])->kind != MEMBER_CONSTRUCTOR)
            found.items[kept++] = found.items[i];
    found.count = kept;
    return found;
}

member_vec members_named(const struct resolver *r, type_id type, struct str name)
{
    string_id id = name_find(r, name);
    return id == NO_ID ? (member_vec){ 0 } : collect(r, type, id);
}

member_vec members_unsorted(const struct resolver *r, type_id type)
{
    return collect(r, type, NO_ID);
}

struct named_member {
    struct str name;
    size_t place;
    member_id id;
};

static int compare_named(const void *left, const void *right)
{
    const struct named_member *a = left, *b = right;
    int order = str_compare(a->name, b->name);
    return order ? order : COMPARE(a->place, b->place);
}

member_vec members_all(const struct resolver *r, type_id type)
{
    member_vec all = members_unsorted(r, type);
    struct named_member *named = arena_array(r->arena, struct named_member, all.count);
    for (size_t i = 0; i < all.count; i++) {
        struct str name = member_name(r, all.items[i]);
        named[i] = (struct named_member){ name, i, all.items[i] };
    }
    sort_items(named, all.count, sizeof *named, compare_named);
    for (size_t i = 0; i < all.count; i++)
        all.items[i] = named[i].id;
    return all;
}

/* Equal but for the names of method type parameters. */
static bool same_by_position(const struct resolver *r, type_id left, type_id right)
{
    if (left == right)
        return true;
    struct type a = type_get(r, left), b = type_get(r, right);
    if (!(a.flags & b.flags & TYPE_IS_OPEN) || a.kind != b.kind ||
        a.arguments.count != b.arguments.count)
        return false;
    if (a.element == NO_ID)
        return a.kind == KIND_METHOD_PARAMETER && a.number == b.number;
    for (size_t i = 0; i < a.arguments.count; i++)
        if (!same_by_position(r, a.arguments.items[i], b.arguments.items[i]))
            return false;
    return same_by_position(r, a.element, b.element);
}

/* A property hides a field. */
static uint32_t hiding_kind(const struct image_member *member)
{
    if (member_is_getter(member))
        return MEMBER_PROPERTY_GETTER;
    return member_is_setter(member) ? MEMBER_PROPERTY_SETTER : member->kind;
}

bool members_collide(const struct resolver *r, member_id a, member_id b)
{
    const struct image_member *left = member_get(r, a), *right = member_get(r, b);
    if (left->parameters.count != right->parameters.count ||
        left->generic_parameters.count != right->generic_parameters.count ||
        hiding_kind(left) != hiding_kind(right) ||
        ((left->flags ^ right->flags) & MEMBER_IS_STATIC))
        return false;
    for (uint32_t i = 0; i < left->parameters.count; i++) {
        const struct image_parameter *p = parameter_get(r, left->parameters.first + i);
        const struct image_parameter *q = parameter_get(r, right->parameters.first + i);
        if (p->passing != q->passing || !same_by_position(r, p->type, q->type))
            return false;
    }
    return true;
}

extern_id member_extern_on(const struct resolver *r, member_id member, type_id host)
{
    const struct image *image = r->image;
    struct str signature = name_text(r, member_get(r, member)->signature);
    size_t dot = str_find(signature, AFTER_HOST);
    if (dot == STR_NOT_FOUND)
        return NO_ID;
    type_id definition = type_definition_id(r, host);
    if (definition != NO_ID && definition >= image->count.definitions)
        return NO_ID; /* a source type */
    struct str prefix = definition != NO_ID ? image_str(image, image->definitions[definition].host)
                                            : type_token(r, host);
    return image_find_extern(image, arena_concat(r->arena, prefix, str_skip(signature, dot)));
}

static extern_id own_extern(const struct image_member *member)
{
    return member->flags & MEMBER_IS_EXPOSED ? member->signature : NO_ID;
}

extern_id member_extern_for(const struct resolver *r, member_id member, type_id receiver)
{
    const struct image_member *record = member_get(r, member);
    extern_id own = own_extern(record);
    if (own != NO_ID && (record->owner == receiver || (record->flags & MEMBER_IS_STATIC)))
        return own;

    /* Only the owner and what inherits from it can host the member. */
    extern_id found = member_extern_on(r, member, receiver);
    if (found == NO_ID && type_get(r, receiver).kind == KIND_ARRAY)
        return member_extern_for(r, member, TYPE_SYSTEM_ARRAY);
    struct type_list supertypes = type_supertypes(r, receiver);
    for (size_t i = 0; found == NO_ID && i < supertypes.count; i++)
        if (type_has_supertype(r, supertypes.items[i], record->owner))
            found = member_extern_on(r, member, supertypes.items[i]);
    return found != NO_ID ? found : own;
}

/* Adds a member to the run with its name that ends the list, unless a nearer one there hides it. */
static void add_visible(const struct resolver *r, reach_vec *visible, struct reach reach)
{
    const struct image_member *member = member_get(r, reach.member);
    for (size_t i = visible->count;
         i-- > 0 && member_get(r, visible->items[i].member)->name == member->name;) {
        struct reach *nearer = &visible->items[i];
        if (member_get(r, nearer->member)->owner == member->owner ||
            !members_collide(r, nearer->member, reach.member))
            continue;
        if (nearer->signature == NO_ID && reach.signature != NO_ID)
            *nearer = reach;
        return;
    }
    vec_push(r->arena, visible, reach);
}

reach_vec members_visible(const struct resolver *r, type_id type)
{
    reach_vec visible = { 0 };
    bool is_array = type_get(r, type).kind == KIND_ARRAY;
    for (enum array_operation operation = 0; operation < ARRAY_OPERATION_COUNT; operation++) {
        member_id intrinsic = type_array_intrinsic(r, type, operation);
        if (intrinsic != NO_ID)
            vec_push(r->arena, &visible, { intrinsic, member_get(r, intrinsic)->signature });
    }

    member_vec all = members_all(r, is_array ? TYPE_SYSTEM_ARRAY : type);
    for (size_t i = 0; i < all.count; i++) {
        const struct image_member *member = member_get(r, all.items[i]);
        struct reach reach = { all.items[i], member_extern_for(r, all.items[i], type) };
        bool is_intrinsic = is_array && reach.signature != NO_ID &&
                            member_get(r, r->image->externs[reach.signature].member)->owner == type;
        if (!is_intrinsic && !member_repeats_constant(r->image, member))
            add_visible(r, &visible, reach);
    }
    return visible;
}

bool member_repeats_constant(const struct image *image, const struct image_member *member)
{
    return !(member->flags & MEMBER_IS_EXPOSED) && member->owner < image->count.definitions &&
           image->definitions[member->owner].category == CATEGORY_ENUM;
}

static void drop_hidden(const struct resolver *r, member_vec *candidates)
{
    size_t kept = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        size_t nearer = 0;
        while (nearer < kept &&
               !members_collide(r, candidates->items[nearer], candidates->items[i]))
            nearer++;
        if (nearer == kept)
            candidates->items[kept++] = candidates->items[i];
    }
    candidates->count = kept;
}

struct member_group member_group(const struct resolver *r, type_id type, struct str name)
{
    member_vec all = members_named(r, type, name);
    type_id self = type_definition_id(r, type);
    struct member_group group = { 0 };
    bool inherits = false;
    for (size_t i = 0; i < all.count; i++) {
        const struct image_member *member = member_get(r, all.items[i]);
        if (member->flags & MEMBER_IS_DECODED)
            continue;
        inherits |= member->owner != self;
        member_vec *list = member->flags & MEMBER_IS_EXPOSED ? &group.candidates : &group.rejected;
        vec_push(r->arena, list, all.items[i]);
    }
    /* A type's own conversion operators may differ by result alone, and do not hide one another. */
    if (inherits)
        drop_hidden(r, &group.candidates);
    return group;
}

extern_id member_rehosted(const struct resolver *r, member_id member, type_id receiver)
{
    const struct image_member *record = member_get(r, member);
    if ((record->flags & MEMBER_IS_STATIC) || record->owner == type_definition_id(r, receiver))
        return record->signature;
    extern_id rehosted = member_extern_on(r, member, receiver);
    return rehosted != NO_ID ? rehosted : record->signature;
}

uint32_t enum_constant(const struct resolver *r, type_id type, struct str name)
{
    const struct image_definition *definition = type_definition(r, type);
    if (!definition || !definition->constants.count)
        return NO_ID;
    string_id wanted = image_find_string(r->image, name);
    range_foreach(i, definition->constants)
        if (r->image->constants[i].name == wanted)
            return i;
    return NO_ID;
}
