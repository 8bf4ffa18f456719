/* types.c: gives each distinct type one id, and indexes the types by their names. */
#include "catalog/compiler/builder.h"
#include "catalog/mangle.h"

static type_id append_type(struct builder *b, struct image_type type)
{
    type.array = NO_ID;
    vec_push(b->arena, &b->types, type);
    return (type_id)b->types.count - 1;
}

static type_id add_type(struct builder *b, struct image_type type)
{
    type_id id = append_type(b, type);
    if (type.flags & TYPE_IS_OPEN)
        return id;

    bool added;
    struct map_entry *entry =
        map_insert(b->arena, &b->token_ids, builder_str(b, type.token), &added);
    if (added)
        entry->number = id;
    return id;
}

static void add_named(struct builder *b, const struct model_type *type)
{
    mangle_type_name(&b->scratch, type->name);
    struct image_type record = { .kind = KIND_NAMED, .element = NO_ID };
    record.token = builder_scratch_string(b);
    record.name = builder_string(b, type->name);
    /* No extern means a type that the catalog lacks: UnityEngineCubemapArray is Cubemap[]. */
    bool is_added = type->remarks.flags & DEFINITION_IS_ADDED;
    b->named[is_added ? append_type(b, record) : add_type(b, record)] = type;
}

/* What stands in for a well-known type that the catalog lacks. It is not in the model. */
static const struct model_type *undeclared_type(struct builder *b, type_id id)
{
    bool is_struct = id == TYPE_VOID || (id >= TYPE_BOOL && id <= TYPE_DECIMAL);
    struct model_type *type = arena_new(b->arena, struct model_type);
    type->name = str_from(well_known_names[id]);
    type->namespace_len = strlen("System");
    type->category = is_struct ? CATEGORY_STRUCT : CATEGORY_CLASS;
    return type;
}

void build_named_types(struct builder *b)
{
    size_t count = b->model->types.count;
    b->named = arena_array(b->arena, const struct model_type *, count + WELL_KNOWN_TYPE_COUNT);
    b->named_ids = arena_array(b->arena, type_id, count);
    for (size_t i = 0; i < count; i++)
        b->named_ids[i] = NO_ID;

    for (type_id id = 0; id < WELL_KNOWN_TYPE_COUNT; id++) {
        const struct model_type *type = model_find_type(b->model, str_from(well_known_names[id]));
        if (type)
            b->named_ids[type->index] = id;
        add_named(b, type ? type : undeclared_type(b, id));
    }
    for (size_t i = 0; i < count; i++) {
        if (b->named_ids[i] == NO_ID) {
            b->named_ids[i] = (type_id)b->types.count;
            add_named(b, b->model->types.items[i]);
        }
    }
    b->types.items[TYPE_VOID].flags = TYPE_IS_AGGREGATE;
    b->definitions.count = b->types.count;
    b->definitions.items = arena_array(b->arena, struct image_definition, b->definitions.count);
}

/* The entry for a structure, given as a run of numbers; `added` tells whether it is new. */
static struct map_entry *find_structure(struct builder *b, const uint32_t *numbers, size_t count,
                                        bool *added)
{
    struct str key = { (const char *)numbers, count * sizeof *numbers };
    struct map_entry *entry = map_insert(b->arena, &b->type_ids, key, added);
    if (*added) {
        entry->key = arena_str(b->arena, key);
        entry->number = b->types.count;
    }
    return entry;
}

type_id builder_leaf_type(struct builder *b, enum type_kind kind, struct str name, uint32_t number)
{
    bool added;
    string_id text = builder_string(b, name);
    type_id id = (type_id)find_structure(b, (uint32_t[]){ kind, text, number }, 3, &added)->number;
    if (added)
        add_type(b, (struct image_type){ .kind = kind,
                                         .flags = kind == KIND_OPAQUE ? 0 : TYPE_IS_OPEN,
                                         .name = text,
                                         .token = text,
                                         .element = NO_ID,
                                         .number = number });
    return id;
}

type_id builder_array(struct builder *b, type_id element)
{
    struct image_type inner = b->types.items[element];
    if (inner.array != NO_ID)
        return inner.array;

    struct image_type array = { .kind = KIND_ARRAY, .element = element };
    array.flags = inner.flags & (TYPE_IS_OPEN | TYPE_IS_AGGREGATE);
    array.name = builder_string(b, STR(""));
    array.token =
        builder_string(b, arena_concat(b->arena, builder_str(b, inner.token), STR("Array")));
    type_id id = add_type(b, array);
    b->types.items[element].array = id;
    return id;
}

static struct range add_type_list(struct builder *b, const type_id *types, size_t count)
{
    struct range list = { (uint32_t)b->type_lists.count, (uint32_t)count };
    for (size_t i = 0; i < count; i++)
        vec_push(b->arena, &b->type_lists, types[i]);
    return list;
}

static type_id generic_type(struct builder *b, const struct model_ref *ref, struct ref_scope scope)
{
    uint32_t key[2 + PARAMETER_COUNT_LIMIT] = { KIND_GENERIC, b->named_ids[ref->type->index] };
    struct image_type generic = { .kind = KIND_GENERIC, .element = key[1] };
    for (size_t i = 0; i < ref->arguments.count; i++) {
        key[2 + i] = builder_type(b, ref->arguments.items[i], scope);
        generic.flags |= b->types.items[key[2 + i]].flags & TYPE_IS_OPEN;
    }

    bool added;
    type_id id = (type_id)find_structure(b, key, 2 + ref->arguments.count, &added)->number;
    if (!added)
        return id;
    mangle_ref(&b->scratch, ref, scope.owner, scope.member);
    generic.token = builder_scratch_string(b);
    generic.name = builder_string(b, STR(""));
    generic.arguments = add_type_list(b, key + 2, ref->arguments.count);
    return add_type(b, generic);
}

type_id builder_type(struct builder *b, const struct model_ref *ref, struct ref_scope scope)
{
    if (ref->kind == REF_NAMED)
        return b->named_ids[ref->type->index];
    if (ref->kind == REF_ARRAY)
        return builder_array(b, builder_type(b, ref->element, scope));
    if (ref->kind == REF_GENERIC)
        return generic_type(b, ref, scope);

    /* A parameter's token is its name. */
    mangle_ref(&b->scratch, ref, scope.owner, scope.member);
    struct str name = builder_str(b, builder_scratch_string(b));
    bool of_method = ref->kind == REF_METHOD_PARAMETER;
    return builder_leaf_type(b, of_method ? KIND_METHOD_PARAMETER : KIND_TYPE_PARAMETER, name,
                             ref->number);
}

struct range builder_type_list(struct builder *b, model_ref_vec refs, struct ref_scope scope)
{
    type_id *types = arena_array(b->arena, type_id, refs.count);
    for (size_t i = 0; i < refs.count; i++)
        types[i] = builder_type(b, refs.items[i], scope);
    return add_type_list(b, types, refs.count);
}

type_id builder_definition_id(const struct builder *b, type_id type)
{
    if (b->types.items[type].kind == KIND_GENERIC)
        return b->types.items[type].element;
    return type < b->definitions.count ? type : NO_ID;
}

int compare_entries(const void *left, const void *right)
{
    const struct image_entry *a = left, *b = right;
    return a->key != b->key ? COMPARE(a->key, b->key) : COMPARE(a->value, b->value);
}

static void index_names(struct builder *b, type_id id)
{
    const struct image_definition *definition = &b->definitions.items[id];
    if (!(definition->flags & DEFINITION_IS_DECLARED) && id > TYPE_F64)
        return;
    string_id runtime_name = b->types.items[id].name;
    vec_push(b->arena, &b->types_by_name, { runtime_name, id });
    if (definition->source_name != runtime_name)
        vec_push(b->arena, &b->types_by_name, { definition->source_name, id });

    size_t namespace_len = b->named[id]->namespace_len;
    struct str path =
        str_skip(builder_str(b, definition->source_name), namespace_len + (namespace_len > 0));
    string_id nested_name = builder_string(b, path);
    vec_push(b->arena, &b->types_by_short_name, { definition->short_name, id });
    if (nested_name != definition->short_name)
        vec_push(b->arena, &b->types_by_short_name, { nested_name, id });
}

void build_type_indexes(struct builder *b)
{
    for (type_id id = 0; id < b->types.count; id++) {
        struct image_type type = b->types.items[id];
        if (type.kind == KIND_NAMED)
            index_names(b, id);
        if (type.kind == KIND_GENERIC)
            vec_push(b->arena, &b->generics_by_name, { b->types.items[type.element].name, id });
        if (!(type.flags & TYPE_IS_OPEN))
            vec_push(b->arena, &b->types_by_token, { type.token, id });
    }
    vec_sort(&b->types_by_name, compare_entries);
    vec_sort(&b->types_by_short_name, compare_entries);
    vec_sort(&b->types_by_token, compare_entries);
    vec_sort(&b->generics_by_name, compare_entries);
}
