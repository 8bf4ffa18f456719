/* members.c: member records, with those of array capabilities, and their final order. */
#include "catalog/compiler/builder.h"
#include "catalog/mangle.h"
#include "catalog/signature.h"

static void add_parameter(struct builder *b, struct image_member *member, struct str name,
                          struct image_parameter parameter)
{
    parameter.name = builder_string(b, name);
    vec_push(b->arena, &b->parameters, parameter);
    member->parameters.count++;
}

static struct image_parameter typed_parameter(struct builder *b, const struct model_ref *ref,
                                              struct ref_scope scope)
{
    return (struct image_parameter){
        .type = builder_type(b, ref, scope),
        .rank = ref->kind == REF_ARRAY ? ref->number : 0,
    };
}

/* Sobakasu may hold any closed class, interface or array that an exposed member mentions. */
static void mark_mentioned(struct builder *b, type_id id)
{
    struct image_type *type = &b->types.items[id];
    type_id definition = builder_definition_id(b, id);
    bool is_reference =
        type->kind == KIND_ARRAY ||
        (definition != NO_ID && b->named[definition]->category <= CATEGORY_INTERFACE);
    if (is_reference && !(type->flags & TYPE_IS_OPEN))
        type->flags |= TYPE_IS_ABI_AVAILABLE;
    if (definition != NO_ID)
        b->definitions.items[definition].mentions++;
    range_foreach(i, type->arguments)
        mark_mentioned(b, b->type_lists.items[i]);
}

static void mark_operands(struct builder *b, const struct image_member *member)
{
    if (member->flags & MEMBER_IS_STATIC)
        b->definitions.items[member->owner].mentions++;
    else
        mark_mentioned(b, member->owner);
    if (member->generic_parameters.count)
        mark_mentioned(b, TYPE_SYSTEM_TYPE);
    range_foreach(i, member->parameters)
        mark_mentioned(b, b->parameters.items[i].type);
    mark_mentioned(b, member->result);
}

static void add_types(struct builder *b, struct image_member *record, struct ref_scope scope)
{
    const struct model_member *member = scope.member;
    record->generic_parameters = builder_generic_parameters(b, member->generic_parameters, scope);
    record->parameters.first = (uint32_t)b->parameters.count;
    for (size_t i = 0; i < member->parameters.count; i++) {
        const struct model_parameter *declared = &member->parameters.items[i];
        struct image_parameter parameter = typed_parameter(b, declared->type, scope);
        parameter.passing = declared->passing;
        parameter.flags = declared->remarks.flags | (declared->is_params ? PARAMETER_IS_PARAMS : 0);
        note_parameter_remarks(b, (uint32_t)b->parameters.count, &declared->remarks);
        add_parameter(b, record, declared->name, parameter);
    }
    struct image_parameter value = { .type = record->owner };
    if (member->type)
        value = typed_parameter(b, member->type, scope);
    if (member_is_setter(record)) {
        add_parameter(b, record, STR("value"), value);
    } else {
        record->result = value.type;
        record->result_rank = value.rank;
    }
}

static bool is_on_some_host(struct builder *b, struct str signature)
{
    if (!b->extern_tails.entries.count)
        for (extern_id id = 0; id < b->externs.count; id++)
            map_insert(b->arena, &b->extern_tails, signature_tail(builder_str(b, id)), NULL);
    return map_find(&b->extern_tails, signature_tail(signature)) != NULL;
}

/* An added member's serves only to find it on another host. The rest would be a third of a
 * supplement. */
static string_id would_be_signature(struct builder *b, type_id owner,
                                    const struct model_member *member)
{
    if (!member->is_name_only && member->kind != MEMBER_EVENT)
        mangle_member(&b->scratch, b->named[owner], member);
    if ((member->remarks.flags & MEMBER_IS_ADDED) && !is_on_some_host(b, buf_str(&b->scratch)))
        b->scratch.len = 0;
    return builder_scratch_string(b);
}

static void add_member(struct builder *b, type_id owner, const struct model_member *member)
{
    struct image_member record = {
        .kind = member->kind,
        .flags = member->remarks.flags | (member->is_static ? MEMBER_IS_STATIC : 0) |
                 (member->is_exposed ? MEMBER_IS_EXPOSED : 0) |
                 (member->is_name_only ? MEMBER_IS_NAME_ONLY : 0),
        .name = builder_string(b, member->name),
        .owner = owner,
        .result = TYPE_VOID,
    };
    if (!member->is_name_only)
        add_types(b, &record, (struct ref_scope){ b->named[owner], member });

    if (member->is_exposed) {
        record.signature = builder_string(b, member->signature);
        mark_operands(b, &record);
    } else {
        record.signature = would_be_signature(b, owner, member);
    }
    note_member_remarks(b, (member_id)b->members.count, &member->remarks);
    vec_push(b->arena, &b->members, record);
}

static void add_array_members(struct builder *b, const struct model_array *capability)
{
    type_id array = builder_type(b, capability->type, (struct ref_scope){ 0 });
    type_id element = b->types.items[array].element;
    const struct {
        enum member_kind kind;
        const char *name, *integer; /* the name of its Int32 parameter */
        type_id result;
    } shapes[] = {
        [ARRAY_CONSTRUCTOR] = { MEMBER_CONSTRUCTOR, "new", "length", array },
        [ARRAY_GETTER] = { MEMBER_METHOD, "Get", "index", element },
        [ARRAY_SETTER] = { MEMBER_METHOD, "Set", "index", TYPE_VOID },
        [ARRAY_LENGTH] = { MEMBER_PROPERTY_GETTER, "Length", NULL, TYPE_I32 },
    };
    for (size_t i = 0; i < ARRAY_OPERATION_COUNT; i++) {
        struct image_member record = {
            .kind = shapes[i].kind,
            .flags = MEMBER_IS_EXPOSED | (i == ARRAY_CONSTRUCTOR ? MEMBER_IS_STATIC : 0),
            .owner = array,
            .result = shapes[i].result,
            .parameters.first = (uint32_t)b->parameters.count,
        };
        record.name = builder_string(b, str_from(shapes[i].name));
        record.signature = builder_string(b, capability->signatures[i]);
        if (shapes[i].integer)
            add_parameter(b, &record, str_from(shapes[i].integer),
                          (struct image_parameter){ .type = TYPE_I32 });
        if (i == ARRAY_SETTER)
            add_parameter(b, &record, STR("value"), (struct image_parameter){ .type = element });
        vec_push(b->arena, &b->members, record);
    }
    b->types.items[array].flags |= TYPE_IS_ABI_AVAILABLE;
    b->types.items[array].intrinsics =
        (struct range){ (uint32_t)b->members.count - ARRAY_OPERATION_COUNT, ARRAY_OPERATION_COUNT };
}

void build_members(struct builder *b)
{
    for (type_id id = 0; id < b->definitions.count; id++) {
        const struct model_type *type = b->named[id];
        b->definitions.items[id].members =
            (struct range){ (uint32_t)b->members.count, (uint32_t)type->members.count };
        for (size_t i = 0; i < type->members.count; i++)
            add_member(b, id, &type->members.items[i]);
    }
    for (size_t i = 0; i < b->model->arrays.count; i++)
        add_array_members(b, &b->model->arrays.items[i]);
    for (size_t i = 0; i < b->model->syncs.count; i++) {
        type_id type = builder_type(b, b->model->syncs.items[i].type, (struct ref_scope){ 0 });
        b->types.items[type].sync_modes |= b->model->syncs.items[i].modes;
    }
}

struct sort_key {
    uint64_t group; /* owner, then name */
    uint64_t place; /* rank in the group, then the member's id so far */
};

static int compare_keys(const void *left, const void *right)
{
    const struct sort_key *a = left, *b = right;
    return a->group != b->group ? COMPARE(a->group, b->group) : COMPARE(a->place, b->place);
}

/* Constructors, instance members, static ones, operators; last whatever was decoded. */
static uint64_t rank_in_group(const struct image_member *member)
{
    bool comes_late = (member->flags & MEMBER_IS_STATIC) && member->kind != MEMBER_CONSTRUCTOR;
    unsigned part = member->flags & MEMBER_IS_DECODED ? 2 : comes_late;
    return part * (MEMBER_OPERATOR + 1) + member->kind;
}

static void index_operators(struct builder *b)
{
    VEC(struct sort_key) keys = { 0 };
    for (member_id id = 0; id < b->members.count; id++) {
        const struct image_member *member = &b->members.items[id];
        if (member->kind != MEMBER_OPERATOR || !member->parameters.count)
            continue;
        type_id first = b->parameters.items[member->parameters.first].type;
        type_id definition = builder_definition_id(b, first);
        vec_push(b->arena, &keys, { definition != NO_ID ? definition : first, id });
    }
    vec_sort(&keys, compare_keys);
    for (size_t i = 0; i < keys.count; i++) {
        struct range *operators = &b->types.items[keys.items[i].group].operators;
        if (!operators->count++)
            operators->first = (uint32_t)i;
        vec_push(b->arena, &b->member_lists, (member_id)keys.items[i].place);
    }
}

void sort_members(struct builder *b)
{
    size_t count = b->members.count;
    struct sort_key *keys = arena_array(b->arena, struct sort_key, count);
    for (member_id id = 0; id < count; id++) {
        const struct image_member *member = &b->members.items[id];
        keys[id] = (struct sort_key){ (uint64_t)member->owner << 32, id };
        if (member->owner < b->definitions.count) { /* an array's four stay as they are */
            keys[id].group |= member->name;
            keys[id].place |= rank_in_group(member) << 32;
        }
    }
    sort_items(keys, count, sizeof *keys, compare_keys);

    struct image_member *sorted = arena_array(b->arena, struct image_member, count);
    member_id *new_ids = arena_array(b->arena, member_id, count);
    for (type_id id = 0; id < b->definitions.count; id++)
        b->definitions.items[id].members = (struct range){ 0 };
    for (member_id id = 0; id < count; id++) {
        member_id old_id = (member_id)keys[id].place;
        sorted[id] = b->members.items[old_id];
        new_ids[old_id] = id;
        if (sorted[id].owner >= b->definitions.count)
            continue;
        struct range *members = &b->definitions.items[sorted[id].owner].members;
        if (!members->count++)
            members->first = id;
    }
    b->members.items = sorted;

    for (size_t i = 0; i < b->externs.count; i++)
        b->externs.items[i].member = new_ids[b->externs.items[i].member];
    for (size_t i = 0; i < b->types.count; i++)
        if (b->types.items[i].intrinsics.count)
            b->types.items[i].intrinsics.first = new_ids[b->types.items[i].intrinsics.first];
    move_member_remarks(b, new_ids);
    index_operators(b);
}
