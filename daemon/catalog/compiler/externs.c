/* externs.c: the sorted table of all externs, and the member that gives each its layout.
 *
 * Two thirds of the externs are bare strings in the catalog. Most of those are a base's member
 * under a derived type's name (UnityEngineMeshCollider.__get_enabled__SystemBoolean), or one of
 * System.Array's under an array's (SystemInt32Array.__Clone__SystemObject). The rest are decoded.
 */
#include "catalog/compiler/builder.h"
#include "catalog/signature.h"

static void add_extern(struct builder *b, struct str signature)
{
    if (builder_string(b, signature) == b->externs.count)
        vec_push(b->arena, &b->externs, { NO_ID, NO_ID });
}

void build_extern_table(struct builder *b)
{
    const struct model *model = b->model;
    str_vec modeled = { 0 };
    size_t member_count = 0;
    for (size_t i = 0; i < model->types.count; i++) {
        const struct model_type *type = model->types.items[i];
        member_count += type->members.count;
        for (size_t j = 0; j < type->members.count; j++)
            if (type->members.items[j].is_exposed)
                vec_push(b->arena, &modeled, type->members.items[j].signature);
    }
    for (size_t i = 0; i < model->arrays.count; i++)
        for (size_t j = 0; j < ARRAY_OPERATION_COUNT; j++)
            vec_push(b->arena, &modeled, model->arrays.items[i].signatures[j]);
    vec_sort(&modeled, str_compare_items);
    map_reserve(b->arena, &b->string_ids, model->unmodeled.count + 2 * member_count);

    /* The unmodeled list is sorted already. Its other names are graph nodes such as Branch. */
    size_t next = 0;
    for (size_t i = 0; i < model->unmodeled.count; i++) {
        struct str bare = model->unmodeled.items[i];
        while (next < modeled.count && str_compare(modeled.items[next], bare) < 0)
            add_extern(b, modeled.items[next++]);
        if (is_signature(bare))
            add_extern(b, bare);
    }
    while (next < modeled.count)
        add_extern(b, modeled.items[next++]);
}

struct tie_pass {
    struct builder *b;
    struct map *tails; /* by definition: its members, by the part of a signature after ".__" */
    struct map guests; /* a host that is not its type's token, to that type: UdonBehaviour */
};

static member_id own_member(struct tie_pass *pass, type_id owner, struct str tail)
{
    struct builder *b = pass->b;
    struct map *tails = &pass->tails[owner];
    struct range members = b->definitions.items[owner].members;
    if (!tails->entries.count && members.count) {
        map_reserve(b->arena, tails, members.count);
        range_foreach(id, members) {
            struct str own_tail = signature_tail(builder_str(b, b->members.items[id].signature));
            if (own_tail.len)
                map_insert(b->arena, tails, own_tail, NULL)->number = id;
        }
    }
    const struct map_entry *entry = map_find(tails, tail);
    return entry ? (member_id)entry->number : NO_ID;
}

static member_id nearest_member(struct tie_pass *pass, type_id type, struct str tail)
{
    struct builder *b = pass->b;
    if (type >= b->definitions.count)
        return NO_ID;
    member_id member = own_member(pass, type, tail);
    range_foreach(i, b->definitions.items[type].closure) {
        if (member != NO_ID)
            break;
        member = own_member(pass, builder_definition_id(b, b->type_lists.items[i]), tail);
    }
    return member;
}

/* The types that the text before ".__" can stand for; NO_ID where it cannot. */
struct host {
    struct str text;
    type_id spelled, guest;
    type_id array; /* UnityEngineTexture2DArray is both a class and Texture2D[] */
};

static struct host find_host(struct tie_pass *pass, struct str text)
{
    struct host host = { text, builder_type_by_token(pass->b, text), NO_ID, NO_ID };
    const struct map_entry *guest = map_find(&pass->guests, text);
    if (guest)
        host.guest = (type_id)guest->number;
    if (str_strip_suffix(&text, STR("Array"))) {
        type_id element = builder_type_by_token(pass->b, text);
        host.array = element != NO_ID ? builder_array(pass->b, element) : NO_ID;
    }
    return host;
}

static struct image_extern tie_bare(struct tie_pass *pass, extern_id id, const struct host *host,
                                    struct str tail)
{
    type_id receiver = host->spelled != NO_ID ? host->spelled : host->guest;
    member_id member = nearest_member(pass, host->spelled, tail);
    if (member == NO_ID)
        member = nearest_member(pass, host->guest, tail);
    if (member != NO_ID)
        return (struct image_extern){ member, receiver };

    if (host->array != NO_ID)
        member = nearest_member(pass, TYPE_SYSTEM_ARRAY, tail);
    if (member != NO_ID)
        return (struct image_extern){ member, host->array };

    if (receiver == NO_ID)
        receiver = builder_leaf_type(pass->b, KIND_OPAQUE, host->text, 0);
    return (struct image_extern){ decode_extern(pass->b, id, receiver), receiver };
}

/* Several members can share a signature: IUdonEventReceiver's and UdonBehaviour's, or the getters
 * of Object[] and of an array that borrows it. The one whose type the signature spells wins. */
static void tie_modeled(struct builder *b)
{
    for (member_id id = 0; id < b->members.count; id++) {
        const struct image_member *member = &b->members.items[id];
        if (!(member->flags & MEMBER_IS_EXPOSED))
            continue;
        struct image_extern *tie = &b->externs.items[member->signature];
        struct str host = signature_host(builder_str(b, member->signature));
        if (str_eq(host, builder_str(b, b->types.items[member->owner].token)))
            *tie = (struct image_extern){ id, member->owner };
        else if (tie->member == NO_ID)
            tie->member = id;
    }
}

/* A base whose members only a supplement knows is used as much as its busiest heir. */
static void lend_mentions(struct builder *b, struct image_extern tie)
{
    const struct image_member *member = &b->members.items[tie.member];
    if (!(member->flags & MEMBER_IS_ADDED) || tie.host >= b->definitions.count)
        return;
    uint32_t *mentions = &b->definitions.items[member->owner].mentions;
    *mentions = MAX(*mentions, b->definitions.items[tie.host].mentions);
}

void tie_externs(struct builder *b)
{
    struct tie_pass pass = { b, arena_array(b->arena, struct map, b->definitions.count) };
    for (type_id id = 0; id < b->definitions.count; id++) {
        string_id host = b->definitions.items[id].host;
        if (host != b->types.items[id].token)
            map_insert(b->arena, &pass.guests, builder_str(b, host), NULL)->number = id;
    }
    tie_modeled(b);

    struct host host = { .spelled = NO_ID, .guest = NO_ID, .array = NO_ID };
    for (extern_id id = 0; id < b->externs.count; id++) {
        struct image_extern *tie = &b->externs.items[id];
        if (tie->host != NO_ID)
            continue;
        struct str host_text, tail;
        str_cut(builder_str(b, id), AFTER_HOST, &host_text, &tail);
        if (!str_eq(host_text, host.text))
            host = find_host(&pass, host_text);
        if (tie->member == NO_ID)
            *tie = tie_bare(&pass, id, &host, tail);
        else
            tie->host = host.spelled != NO_ID ? host.spelled : b->members.items[tie->member].owner;
        b->members.items[tie->member].copies += b->members.items[tie->member].signature != id;
        lend_mentions(b, *tie);
    }
}
