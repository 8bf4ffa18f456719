/* suggestions.c: near misses among a type's members. */
#include "resolve/suggestions.h"

#include "catalog/events.h"
#include "resolve/members.h"

enum { SUGGESTION_LIMIT = 5, SHORTEST_SHARED_PART = 3 };

static bool contains_ignoring_case(struct str text, struct str part)
{
    for (size_t start = 0; start + part.len <= text.len; start++)
        if (ascii_lower(text.ptr[start]) == ascii_lower(part.ptr[0]) &&
            str_eq_ignoring_case(str_slice(text, start, start + part.len), part))
            return true;
    return false;
}

/* Misspellings, and names that hold the wanted one or lie within it: position and localPosition. */
struct neighbours {
    struct nearest misspelled, related;
};

static void offer_neighbour(struct neighbours *neighbours, struct str name)
{
    struct str wanted = neighbours->misspelled.wanted;
    if (str_eq(name, wanted))
        return;
    nearest_offer(&neighbours->misspelled, name);
    if (MIN(name.len, wanted.len) >= SHORTEST_SHARED_PART &&
        (contains_ignoring_case(name, wanted) || contains_ignoring_case(wanted, name)))
        nearest_offer(&neighbours->related, name);
}

static bool is_usable(const struct resolver *r, type_id type, member_id id, enum rule_set rules)
{
    const struct image_member *member = member_get(r, id);
    if (member->kind == MEMBER_CONSTRUCTOR || member->kind == MEMBER_OPERATOR)
        return false;
    if (rules == RULES_SOBAKASU)
        return (member->flags & (MEMBER_IS_EXPOSED | MEMBER_IS_DECODED)) == MEMBER_IS_EXPOSED;
    return member_is_declared(r, id) ||
           (member->flags & (MEMBER_IS_EXPOSED | MEMBER_IS_CONSTANT)) ||
           str_is(type_get(r, member->owner).name, UDON_SHARP_BEHAVIOUR) ||
           (member->copies && member_extern_for(r, id, type) != NO_ID);
}

str_vec suggest_member_names(const struct resolver *r, type_id type, struct str name,
                             enum rule_set rules)
{
    struct neighbours neighbours = { nearest_to(name), nearest_to(name) };
    neighbours.related.max_distance = ANY_DISTANCE;

    if (rules != RULES_SOBAKASU && type_get(r, type).kind == KIND_ARRAY)
        type = TYPE_SYSTEM_ARRAY;
    member_vec members = members_unsorted(r, type);
    string_id offered = NO_ID; /* overloads and accessors stand together */
    for (size_t i = 0; i < members.count; i++) {
        string_id id = member_get(r, members.items[i])->name;
        if (id != offered && is_usable(r, type, members.items[i], rules)) {
            offer_neighbour(&neighbours, name_text(r, id));
            offered = id;
        }
    }
    const struct image_definition *definition = type_definition(r, type);
    if (definition)
        range_foreach(i, definition->constants)
            offer_neighbour(&neighbours, image_str(r->image, r->image->constants[i].name));

    str_vec names = { 0 };
    nearest_collect(&neighbours.misspelled, r->arena, &names, SUGGESTION_LIMIT);
    nearest_collect(&neighbours.related, r->arena, &names, SUGGESTION_LIMIT);
    return names;
}
