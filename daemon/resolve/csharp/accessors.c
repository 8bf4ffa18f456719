/* accessors.c: reading and writing properties, fields, indexers and array elements. */
#include "resolve/csharp/binding.h"

static bool is_indexer(const struct image_member *member)
{
    return (member_is_getter(member) || member_is_setter(member)) &&
           cs_call_parameters(member).count;
}

static bool is_wanted(const struct cs_binding *b, const struct image_member *member)
{
    return b->query->kind == QUERY_SET ? member_is_setter(member) : member_is_getter(member);
}

static struct argument_list indices_of(const struct cs_binding *b)
{
    return (struct argument_list){ b->arguments.items,
                                   b->arguments.count - (b->query->kind == QUERY_SET) };
}

static type_id value_type(const struct resolver *r, const struct image_member *accessor)
{
    struct range parameters = accessor->parameters;
    if (!member_is_setter(accessor) || !parameters.count)
        return accessor->result;
    return r->image->parameters[parameters.first + parameters.count - 1].type;
}

/* Whether two accessors belong to one property. An override may declare only one of the pair. */
static bool are_paired(const struct resolver *r, member_id first, member_id second)
{
    const struct image_member *a = &r->image->members[first], *b = &r->image->members[second];
    struct range x = cs_call_parameters(a), y = cs_call_parameters(b);
    if ((a->flags | b->flags) & MEMBER_IS_NAME_ONLY)
        return a->owner == b->owner;
    if (x.count != y.count || value_type(r, a) != value_type(r, b))
        return false;
    for (uint32_t i = 0; i < x.count; i++)
        if (r->image->parameters[x.first + i].type != r->image->parameters[y.first + i].type)
            return false;
    return a->owner == b->owner || !((a->flags | b->flags) & MEMBER_IS_STATIC);
}

/* The accessor that the query needs, of the property that `member` belongs to; or NULL. */
static const struct cs_member *wanted_accessor(const struct cs_binding *b, cs_member_vec members,
                                               member_id member)
{
    for (size_t i = 0; i < members.count; i++) {
        member_id other = members.items[i].id;
        if (is_wanted(b, &b->r->image->members[other]) && are_paired(b->r, member, other))
            return &members.items[i];
    }
    return NULL;
}

static void report_missing_accessor(const struct cs_binding *b, member_id member)
{
    const struct image_member *record = &b->r->image->members[member];
    const char *name = cs_member_name(b->r, member);
    bool is_set = b->query->kind == QUERY_SET;
    if (record->kind == MEMBER_EVENT)
        cs_error(b, "CS0070", "%s is an event, which can only be subscribed to", name);
    else if (!member_is_getter(record) && !member_is_setter(record))
        cs_error(b, is_set ? "CS1656" : "CS0428", "%s is a method; call it", name);
    else if (!is_set)
        cs_error(b, "CS0154", "%s can only be set", name);
    else if (record->kind == MEMBER_PROPERTY_GETTER)
        cs_error(b, "CS0200", "%s is read-only", name);
    else
        cs_error(b, record->flags & MEMBER_IS_STATIC ? "CS0198" : "CS0191", "%s is read-only",
                 name);
}

/* The value takes no part in choosing among indexers; it is checked afterwards. */
static bool add_value(const struct cs_binding *b, struct cs_candidate *candidate, type_id type)
{
    if (b->query->kind != QUERY_SET)
        return true;
    struct cs_binding indexing = *b;
    indexing.arguments = indices_of(b);
    if (!cs_check_arguments(&indexing, candidate))
        return false;

    size_t last = indexing.arguments.count;
    candidate->formals[last] = (struct cs_formal){ .declared = type, .type = type };
    return cs_check_assignable(b, b->arguments.items[last].type, type);
}

static void select_accessor(const struct cs_binding *b, struct cs_candidate choice,
                            cs_member_vec members)
{
    struct resolver *r = b->r;
    const struct cs_member *accessor = wanted_accessor(b, members, choice.member.id);
    if (!accessor) {
        report_missing_accessor(b, choice.member.id);
        return;
    }

    const struct image_member *record = &r->image->members[accessor->id];
    type_id type = cs_member_type(r, accessor, value_type(r, record), (struct type_list){ 0 });
    choice.member = *accessor;
    if ((record->flags & MEMBER_IS_NAME_ONLY) ||
        record->parameters.count < (b->query->kind == QUERY_SET))
        cs_report_unexposed(b, member_text(r, accessor->id, STYLE_CSHARP), (struct str){ 0 });
    else if (add_value(b, &choice, type))
        cs_select_member(b, &choice, (cs_candidate_vec){ 0 });
}

static void bind_property(const struct cs_binding *b)
{
    struct resolver *r = b->r;
    cs_member_vec members = cs_lookup(r, b->query->type, b->query->member);
    if (!members.count) {
        cs_report_missing_member(b);
        return;
    }

    struct cs_formal value;
    struct cs_candidate nearest = { .member = members.items[0], .formals = &value };
    const struct image_member *record = &r->image->members[nearest.member.id];
    if (is_indexer(record))
        cs_error(b, "CS7036", "%s is an indexer; give the index as an argument",
                 cs_member_name(r, nearest.member.id));
    else if (record->kind == MEMBER_METHOD)
        report_missing_accessor(b, nearest.member.id);
    else if (b->query->staticness ==
             (record->flags & MEMBER_IS_STATIC ? INSTANCE_ONLY : STATIC_ONLY))
        cs_report_staticness(b, nearest.member.id);
    else
        select_accessor(b, nearest, members);
}

/* An indexer's name is arbitrary in .NET. Besides Item, its own classes use only Chars. */
static cs_member_vec indexer_accessors(const struct cs_binding *b)
{
    cs_member_vec members = cs_lookup(b->r, b->query->type, b->query->member);
    if (!members.count && str_is(b->query->member, "Item"))
        return cs_lookup(b->r, b->query->type, STR("Chars"));
    return members;
}

static bool has_partner(const struct resolver *r, cs_candidate_vec candidates, member_id member)
{
    for (size_t i = 0; i < candidates.count; i++)
        if (are_paired(r, candidates.items[i].member.id, member))
            return true;
    return false;
}

static void bind_indexer(const struct cs_binding *b)
{
    struct resolver *r = b->r;
    struct argument_list indices = indices_of(b);
    cs_member_vec members = indexer_accessors(b);
    cs_candidate_vec candidates = { 0 };
    for (size_t i = 0; i < members.count; i++) {
        struct cs_member member = members.items[i];
        if (is_indexer(&r->image->members[member.id]) && !has_partner(r, candidates, member.id))
            vec_push(r->arena, &candidates,
                     cs_try_member(r, member, (struct type_list){ 0 }, indices));
    }

    cs_narrow(r, candidates, b->query->staticness);
    const struct cs_candidate *best = cs_best(r, candidates, indices);
    if (!best)
        cs_report_candidates(b, candidates);
    else if (best->is_expanded && b->query->kind == QUERY_SET)
        cs_report_unexposed(b, STR("a setter with a params index"), STR("pass the array itself"));
    else
        select_accessor(b, *best, members);
}

/* C# indexes with the first of these that fits. Udon's externs take only an int. */
static type_id index_type(struct resolver *r, type_id index)
{
    static const type_id types[] = { TYPE_I32, TYPE_U32, TYPE_I64, TYPE_U64 };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (cs_converts(r, index, types[i]))
            return types[i];
    return TYPE_I32;
}

void cs_bind_array(const struct cs_binding *b, enum array_operation operation)
{
    struct resolver *r = b->r;
    type_id array = b->query->type, element = cs_array_element(r, array);
    struct argument_list indices = indices_of(b);
    if (indices.count != 1) {
        cs_error(b, "CS0022", "%s has one dimension, so it takes one number, not %zu",
                 cs_type_name(r, array), indices.count);
        return;
    }

    struct cs_formal formals[2] = { { .type = index_type(r, indices.items[0].type) } };
    struct cs_candidate call = { .formals = formals };
    if (!cs_check_assignable(b, indices.items[0].type, formals[0].type) ||
        !add_value(b, &call, element) || !cs_check_arguments(b, &call))
        return;

    type_id carrier = cs_array_carrier(r, array);
    if (carrier == NO_ID) {
        cs_report_unexposed(b, arena_printf(r->arena, "the array type %s", cs_type_name(r, array)),
                            (struct str){ 0 });
        return;
    }

    call.member.id = type_array_intrinsic(r, carrier, operation);
    struct str obstacle = cs_select(b, &call, r->image->members[call.member.id].signature,
                                    operation == ARRAY_GETTER ? element : NO_ID);
    if (obstacle.len)
        cs_report_unexposed(b, obstacle, (struct str){ 0 });
    else if (operation == ARRAY_CONSTRUCTOR && carrier != array)
        cs_warning(b, "array-stand-in", "Udon cannot create %s, so this creates %s",
                   cs_type_name(r, array), cs_type_name(r, carrier));
}

void cs_bind_accessor(const struct cs_binding *b)
{
    const struct query *query = b->query;
    bool is_set = query->kind == QUERY_SET;
    if (is_set && !b->arguments.count) {
        cs_error(b, "bad-query", "a setter takes its value as the last argument");
        return;
    }

    bool has_indices = indices_of(b).count;
    if (has_indices && cs_array_element(b->r, query->type) != NO_ID &&
        str_is(query->member, "Item"))
        cs_bind_array(b, is_set ? ARRAY_SETTER : ARRAY_GETTER);
    else if (has_indices)
        bind_indexer(b);
    else if (enum_constant(b->r, query->type, query->member) == NO_ID)
        bind_property(b);
    else if (!answer_enum_constant(b->r, query, b->answer))
        cs_error(b, query->staticness == INSTANCE_ONLY ? "CS0176" : "CS0131",
                 "%s.%.*s is a constant: it can only be read, through its type",
                 cs_type_name(b->r, query->type), STR_ARG(query->member));
}
