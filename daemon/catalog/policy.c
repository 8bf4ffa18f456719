/* policy.c: holding a policy against one use of a member. */
#include "catalog/mangle.h"
#include "catalog/policy_rules.h"
#include "catalog/signature.h"

#define NO_RULE UINT32_MAX

/* A use of a member or a constant. */
struct use {
    const struct image *image;
    type_id host, owner;
    struct str name;
    struct str accessor;      /* "get_", "set_" or nothing */
    struct str signatures[2]; /* the one called, then the member's own */
};

/* The search of one list for the first rule that covers a use. */
struct search {
    const struct rule_list *list;
    const struct use *use;
    struct walk type, member;
    uint32_t first;
};

struct str policy_type_name(const struct image *image, type_id id)
{
    while (image->types[id].element != NO_ID)
        id = image->types[id].element;
    const struct image_type *type = &image->types[id];
    return image_str(image,
                     type->kind == KIND_NAMED ? image->definitions[id].source_name : type->token);
}

void walk_type(struct walk *walk, const pattern_set *set, const struct image *image, type_id type)
{
    walk_start(walk, set);
    walk_feed(walk, policy_type_name(image, type));
    walk_feed(walk, image->types[type].kind == KIND_ARRAY ? STR("[].") : STR("."));
}

void walk_member(struct walk *walk, const struct walk *type, struct str accessor, struct str name)
{
    walk_resume(walk, type);
    walk_feed(walk, name);
    walk_end(walk);
    if (!accessor.len)
        return;
    size_t found = walk->covering.count;
    walk_resume(walk, type);
    walk->covering.count = found;
    walk_feed(walk, accessor);
    walk_feed(walk, name);
    walk_end(walk);
}

/* UdonBehaviour's externs are spelled as IUdonEventReceiver's, and assembly has only that. */
size_t find_namesakes(const struct image *image, struct str signature,
                      type_id namesakes[NAMESAKE_LIMIT])
{
    if (!str_starts_with(signature, STR(EVENT_RECEIVER_HOST ".")))
        return 0;
    size_t count = 0;
    string_id host = image_find_string(image, STR(EVENT_RECEIVER_HOST));
    for (type_id type = 0; type < image->count.definitions && count < NAMESAKE_LIMIT; type++)
        if (image->definitions[type].host == host)
            namesakes[count++] = type;
    return count;
}

static void take_first(struct search *s, const struct walk *walk)
{
    for (size_t i = 0; i < walk->covering.count; i++)
        s->first = MIN(s->first, walk->covering.items[i]);
}

static void walk_on(struct search *s, type_id type)
{
    walk_type(&s->type, &s->list->names, s->use->image, type);
    walk_member(&s->member, &s->type, s->use->accessor, s->use->name);
}

static void search_on(struct search *s, type_id type)
{
    walk_on(s, type);
    take_first(s, &s->type);
    take_first(s, &s->member);
}

static void search_signature(struct search *s, struct str signature)
{
    if (!signature.len)
        return;
    const struct map_entry *whole = map_find(&s->list->originals, signature);
    if (whole)
        s->first = MIN(s->first, (uint32_t)whole->number);
    walk_start(&s->member, &s->list->starred_signatures);
    walk_feed(&s->member, signature);
    walk_end(&s->member);
    take_first(s, &s->member);
}

static struct search search_list(struct arena *arena, const struct rule_list *list,
                                 const struct use *use)
{
    struct search s = { list, use, { arena }, { arena }, NO_RULE };
    if (!list->rules.count)
        return s;
    type_id namesakes[NAMESAKE_LIMIT];
    for (size_t i = find_namesakes(use->image, use->signatures[0], namesakes); i--;)
        search_on(&s, namesakes[i]);
    search_on(&s, use->host);
    if (use->owner != use->host)
        search_on(&s, use->owner);
    search_signature(&s, use->signatures[0]);
    if (use->signatures[1].ptr != use->signatures[0].ptr)
        search_signature(&s, use->signatures[1]);
    return s;
}

static bool inherits_from(const struct image *image, type_id heir, type_id ancestor)
{
    if (heir >= image->count.definitions)
        return false;
    range_foreach(i, image->definitions[heir].closure)
        if (image->type_lists[i] == ancestor)
            return true;
    return false;
}

static bool has_id(const pattern_ids *ids, uint32_t id)
{
    for (size_t i = 0; i < ids->count; i++)
        if (ids->items[i] == id)
            return true;
    return false;
}

/* A ban on Behaviour.name holds for a Light, although Object declares the member. One on all of
 * Behaviour does not take from a Light what both merely inherit. */
static void search_between(struct search *s, type_id between)
{
    walk_on(s, between);
    walk_end(&s->type);
    for (size_t i = 0; i < s->member.covering.count; i++)
        if (!has_id(&s->type.covering, s->member.covering.items[i]))
            s->first = MIN(s->first, s->member.covering.items[i]);
}

static const struct rule *find_denial(struct arena *arena, const struct rule_list *deny,
                                      const struct use *use)
{
    const struct image *image = use->image;
    struct search s = search_list(arena, deny, use);
    if (deny->names.count && use->host != use->owner && use->host < image->count.definitions)
        range_foreach(i, image->definitions[use->host].closure)
            if (s.first == NO_RULE && inherits_from(image, image->type_lists[i], use->owner))
                search_between(&s, image->type_lists[i]);
    return s.first == NO_RULE ? NULL : &deny->rules.items[s.first];
}

static struct str check(struct arena *arena, const struct policy *policy, const struct use *use)
{
    const struct rule *denial = find_denial(arena, &policy->deny, use);
    if (!denial &&
        (!policy->allow.rules.count || search_list(arena, &policy->allow, use).first != NO_RULE))
        return (struct str){ 0 };

    struct buf message = { .arena = arena };
    buf_append(&message, policy_type_name(use->image, use->host));
    if (use->name.len)
        buf_printf(&message, "%s.%.*s", use->image->types[use->host].kind == KIND_ARRAY ? "[]" : "",
                   STR_ARG(use->name));
    if (!denial)
        buf_puts(&message, " is not in the allow list of tsuyu.json");
    else
        buf_printf(&message, " is denied by \"%.*s\" in tsuyu.json%s%.*s", STR_ARG(denial->written),
                   denial->reason.len ? ": " : "", STR_ARG(denial->reason));
    return buf_str(&message);
}

/* Compiling has tried each exposed member on its own type and on that type's heirs. */
static bool is_known_to_be_allowed(const struct policy *policy, const struct image *image,
                                   member_id id, type_id host, extern_id signature)
{
    const struct image_member *member = &image->members[id];
    if (policy->members != image->members || !(member->flags & MEMBER_IS_EXPOSED) ||
        signature >= image->count.externs)
        return false;
    unsigned verdict = policy->member_verdicts[id] | policy->extern_verdicts[signature] |
                       policy->extern_verdicts[member->signature];
    if (verdict & MAY_BE_DENIED || (policy->allow.rules.count && !(verdict & IS_LISTED)))
        return false;
    return host == member->owner ? host < image->count.definitions
                                 : inherits_from(image, host, member->owner);
}

struct str policy_check_member(struct arena *arena, const struct policy *policy,
                               const struct image *image, member_id id, type_id host,
                               extern_id signature)
{
    if (!policy)
        return (struct str){ 0 };
    const struct image_member *member = &image->members[id];
    if (host >= image->count.types)
        host = member->owner;
    if (signature == NO_ID)
        signature = member->signature;
    if (is_known_to_be_allowed(policy, image, id, host, signature))
        return (struct str){ 0 };
    struct use use = {
        .image = image,
        .host = host,
        .owner = member->owner,
        .name = image_str(image, member->name),
        .accessor = str_from(accessor_prefix(member->kind)),
        .signatures = { image_str(image, signature), image_str(image, member->signature) },
    };
    return check(arena, policy, &use);
}

struct str policy_check_extern(struct arena *arena, const struct policy *policy,
                               const struct image *image, extern_id signature)
{
    const struct image_extern *entry = &image->externs[signature];
    return policy_check_member(arena, policy, image, entry->member, entry->host, signature);
}

struct str policy_check_constant(struct arena *arena, const struct policy *policy,
                                 const struct image *image, type_id type, struct str name)
{
    if (!policy)
        return (struct str){ 0 };
    return check(arena, policy, &(struct use){ image, type, type, name });
}

struct str policy_check_type(struct arena *arena, const struct policy *policy,
                             const struct image *image, type_id type)
{
    return policy_check_constant(arena, policy, image, type, STR(""));
}
