/* accessors.c: reading and writing properties, fields, indexers and array elements. */
#include "catalog/supplement.h"
#include "resolve/csharp/uses.h"

static bool is_indexer(const struct image_member *member)
{
    return (member_is_getter(member) || member_is_setter(member)) &&
           cs_call_parameters(member).count;
}

type_id cs_value_type(const struct resolver *r, const struct image_member *accessor)
{
    struct range parameters = accessor->parameters;
    if (!member_is_setter(accessor) || !parameters.count)
        return accessor->result;
    return parameter_get(r, parameters.first + parameters.count - 1)->type;
}

/* Whether two accessors belong to one property. An override may declare only one of the pair. */
static bool are_paired(const struct resolver *r, member_id first, member_id second)
{
    const struct image_member *a = member_get(r, first), *b = member_get(r, second);
    struct range x = cs_call_parameters(a), y = cs_call_parameters(b);
    if ((a->flags | b->flags) & MEMBER_IS_NAME_ONLY)
        return a->owner == b->owner;
    if (x.count != y.count || cs_value_type(r, a) != cs_value_type(r, b))
        return false;
    for (uint32_t i = 0; i < x.count; i++)
        if (parameter_get(r, x.first + i)->type != parameter_get(r, y.first + i)->type)
            return false;
    return a->owner == b->owner || !((a->flags | b->flags) & MEMBER_IS_STATIC);
}

/* The accessor that the query needs, of the property that `member` belongs to; or NULL. */
static const struct cs_member *wanted_accessor(const struct resolver *r, const struct query *query,
                                               cs_member_vec members, member_id member)
{
    for (size_t i = 0; i < members.count; i++) {
        const struct image_member *other = member_get(r, members.items[i].id);
        if ((query->kind == QUERY_SET ? member_is_setter(other) : member_is_getter(other)) &&
            (members.items[i].id == member || are_paired(r, member, members.items[i].id)))
            return &members.items[i];
    }
    return NULL;
}

/* The choice so far is either accessor of a property. */
static void choose_accessor(struct resolver *r, const struct query *query, cs_member_vec members,
                            struct cs_bound *bound)
{
    const struct cs_member *accessor = wanted_accessor(r, query, members, bound->choice.member.id);
    if (accessor)
        bound->choice.member = *accessor;
    bound->member = bound->choice.member.id;
    const struct image_member *record = member_get(r, bound->member);
    bound->type =
        cs_member_type(r, &bound->choice.member, cs_value_type(r, record), (struct type_list){ 0 });

    if (!accessor) {
        bound->failure = CS_NO_ACCESSOR;
    } else if (!cs_is_accessible(r, bound->member, query->within)) {
        bound->failure = CS_INACCESSIBLE;
    } else if (record->flags & MEMBER_IS_NAME_ONLY) {
        bound->failure = CS_UNDESCRIBED_MEMBER;
        bound->type = type_special(r, KIND_ERROR);
    } else if ((record->flags & MEMBER_IS_CONSTANT) && !member_is_declared(r, bound->member)) {
        bound->constant = supplement_constant(r->image, bound->member).text;
    }
}

static const struct cs_member *nearest_accessible(const struct resolver *r, cs_member_vec members,
                                                  type_id within)
{
    for (size_t i = 0; i < members.count; i++)
        if (cs_is_accessible(r, members.items[i].id, within))
            return &members.items[i];
    return NULL;
}

static void bind_property(struct resolver *r, const struct query *query, struct cs_bound *bound)
{
    cs_member_vec members = cs_lookup(r, query->type, query->member);
    const struct cs_member *nearest = nearest_accessible(r, members, query->within);
    if (!nearest) {
        cs_fail(bound, members.count ? CS_INACCESSIBLE : CS_NO_MEMBER,
                members.count ? members.items[0].id : NO_ID);
        return;
    }

    const struct image_member *record = member_get(r, nearest->id);
    if (is_indexer(record)) {
        cs_fail(bound, CS_IS_INDEXER, nearest->id);
    } else if (record->kind == MEMBER_METHOD) {
        cs_fail(bound, CS_IS_METHOD, nearest->id);
    } else if (query->staticness ==
               (record->flags & MEMBER_IS_STATIC ? INSTANCE_ONLY : STATIC_ONLY)) {
        cs_fail(bound, CS_STATICNESS, nearest->id);
    } else {
        bound->choice.member = *nearest;
        choose_accessor(r, query, members, bound);
    }
}

/* An indexer's name is arbitrary in .NET. Besides Item, its own classes use only Chars. */
static cs_member_vec indexer_accessors(struct resolver *r, const struct query *query)
{
    cs_member_vec members = cs_lookup(r, query->type, query->member);
    if (!members.count && str_is(query->member, "Item"))
        return cs_lookup(r, query->type, STR("Chars"));
    return members;
}

static bool has_partner(const struct resolver *r, cs_candidate_vec candidates, member_id member)
{
    for (size_t i = 0; i < candidates.count; i++)
        if (are_paired(r, candidates.items[i].member.id, member))
            return true;
    return false;
}

static void bind_indexer(struct resolver *r, const struct query *query, struct cs_bound *bound)
{
    cs_member_vec members = indexer_accessors(r, query);
    for (size_t i = 0; i < members.count; i++) {
        struct cs_member member = members.items[i];
        if (is_indexer(member_get(r, member.id)) && !has_partner(r, bound->candidates, member.id))
            vec_push(r->arena, &bound->candidates,
                     cs_try_member(r, member, (struct type_list){ 0 }, bound->arguments));
    }
    if (cs_choose(r, query, query->staticness, bound))
        choose_accessor(r, query, members, bound);
}

/* C# indexes with the first of these that fits. */
static struct cs_formal index_formal(struct resolver *r, const struct argument *index)
{
    static const type_id types[] = { TYPE_I32, TYPE_U32, TYPE_I64, TYPE_U64 };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        enum cs_conversion_kind kind = cs_implicit_value(r, index, types[i]).kind;
        if (kind != CS_NONE)
            return (struct cs_formal){ types[i], types[i], .conversion = kind };
    }
    return (struct cs_formal){ TYPE_I32, TYPE_I32 };
}

void cs_bind_array(struct resolver *r, const struct query *query, struct cs_bound *bound)
{
    bound->form = CS_FORM_ARRAY;
    bound->type = cs_array_element(r, query->type);
    if (bound->arguments.count != 1) {
        cs_fail(bound, CS_WRONG_RANK, NO_ID);
        return;
    }
    struct cs_formal formal = index_formal(r, bound->arguments.items);
    bound->choice.formals = arena_copy(r->arena, &formal, sizeof formal);
    if (formal.conversion == CS_NONE)
        cs_fail(bound, CS_BAD_INDEX, NO_ID);
}

static void bind_enum_constant(const struct resolver *r, const struct query *query, uint32_t index,
                               struct cs_bound *bound)
{
    bound->form = CS_FORM_ENUM_CONSTANT;
    bound->type = query->type;
    bound->constant = image_str(r->image, r->image->constants[index].value);
    if (query->staticness == INSTANCE_ONLY)
        cs_fail(bound, CS_STATICNESS, NO_ID);
    else if (query->kind == QUERY_SET)
        cs_fail(bound, CS_NO_ACCESSOR, NO_ID);
}

member_id cs_named_member(struct resolver *r, const struct query *query,
                          const struct cs_bound *bound)
{
    if (bound->form != CS_FORM_ENUM_CONSTANT)
        return bound->member;
    cs_member_vec fields = cs_lookup(r, query->type, query->member);
    return fields.count ? fields.items[0].id : NO_ID;
}

void cs_bind_accessor(struct resolver *r, const struct query *query, struct cs_bound *bound)
{
    if (bound->arguments.count) {
        bool is_element =
            cs_array_element(r, query->type) != NO_ID && str_is(query->member, "Item");
        (is_element ? cs_bind_array : bind_indexer)(r, query, bound);
        return;
    }
    uint32_t constant = enum_constant(r, query->type, query->member);
    if (constant == NO_ID)
        bind_property(r, query, bound);
    else
        bind_enum_constant(r, query, constant, bound);
}
