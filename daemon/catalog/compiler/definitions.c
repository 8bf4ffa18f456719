/* definitions.c: each named type's header, constants and supertype closure. */
#include "catalog/compiler/builder.h"
#include "catalog/mangle.h"

struct range builder_generic_parameters(struct builder *b, model_generic_parameter_vec parameters,
                                        struct ref_scope scope)
{
    struct range range = { (uint32_t)b->generic_parameters.count, (uint32_t)parameters.count };
    for (size_t i = 0; i < parameters.count; i++) {
        const struct model_generic_parameter *parameter = &parameters.items[i];
        string_id name = builder_string(b, parameter->name);
        struct range constraints = builder_type_list(b, parameter->constraints, scope);
        vec_push(b->arena, &b->generic_parameters,
                 { name, parameter->variance, parameter->constraint_flags, constraints });
    }
    return range;
}

/* Outer`1+Inner is Outer.Inner in source code. */
static string_id source_name(struct builder *b, const struct model_type *type)
{
    buf_append(&b->scratch, str_slice(type->name, 0, type->namespace_len));
    put_source_name(&b->scratch, str_skip(type->name, type->namespace_len));
    return builder_scratch_string(b);
}

static bool is_declared(const struct builder *b, type_id id)
{
    return b->named[id]->ref.type != NULL;
}

static type_id base_of(struct builder *b, const struct model_type *type)
{
    if (type->base)
        return builder_type(b, type->base, (struct ref_scope){ type });
    type_id implied = type->category == CATEGORY_ENUM     ? TYPE_SYSTEM_ENUM
                      : type->category == CATEGORY_STRUCT ? TYPE_SYSTEM_VALUE_TYPE
                                                          : NO_ID;
    return implied != NO_ID && is_declared(b, implied) ? implied : NO_ID;
}

static uint32_t definition_flags(const struct builder *b, type_id id)
{
    const struct model_type *type = b->named[id];
    return type->remarks.flags | (is_declared(b, id) ? DEFINITION_IS_DECLARED : 0) |
           (type->is_exposed ? DEFINITION_IS_EXPOSED : 0) |
           (type->is_abstract ? DEFINITION_IS_ABSTRACT : 0) |
           (type->is_sealed ? DEFINITION_IS_SEALED : 0) |
           (type->has_parameterless_constructor ? DEFINITION_HAS_PARAMETERLESS_CONSTRUCTOR : 0);
}

static void build_definition(struct builder *b, type_id id)
{
    const struct model_type *type = b->named[id];
    struct ref_scope scope = { type };
    struct image_definition *definition = &b->definitions.items[id];
    definition->category = type->category;
    definition->flags = definition_flags(b, id);
    note_type_remarks(b, id, &type->remarks);

    definition->source_name = source_name(b, type);
    struct str dotted = builder_str(b, definition->source_name);
    definition->short_name = builder_string(b, str_skip(dotted, str_find_last(dotted, '.') + 1));
    definition->space = builder_string(b, str_slice(type->name, 0, type->namespace_len));
    mangle_host(&b->scratch, type->name);
    definition->host = builder_scratch_string(b);

    definition->base = base_of(b, type);
    definition->underlying = type->underlying ? b->named_ids[type->underlying->index] : NO_ID;
    definition->interfaces = builder_type_list(b, type->interfaces, scope);
    definition->generic_parameters = builder_generic_parameters(b, type->generic_parameters, scope);

    definition->constants =
        (struct range){ (uint32_t)b->constants.count, (uint32_t)type->constants.count };
    for (size_t i = 0; i < type->constants.count; i++) {
        string_id name = builder_string(b, type->constants.items[i].name);
        vec_push(b->arena, &b->constants,
                 { name, builder_string(b, type->constants.items[i].value) });
    }
}

struct supertype {
    type_id type;
    uint32_t closure_size;
    struct str name;
};

struct closure_pass {
    struct builder *b;
    bool *is_visited;        /* by definition */
    type_id *last_listed_by; /* by type: the definition whose closure last took it, plus one */
    VEC(struct supertype) found;
};

/* A larger closure means a nearer type. */
static int compare_supertypes(const void *left, const void *right)
{
    const struct supertype *a = left, *b = right;
    if (a->closure_size != b->closure_size)
        return COMPARE(b->closure_size, a->closure_size);
    int order = str_compare(a->name, b->name);
    return order ? order : COMPARE(a->type, b->type);
}

static void list_supertype(struct closure_pass *pass, type_id id, type_id super)
{
    struct builder *b = pass->b;
    type_id definition = builder_definition_id(b, super);
    if (b->types.items[super].flags & TYPE_IS_OPEN)
        super = definition;
    if (pass->last_listed_by[super] == id + 1)
        return;
    pass->last_listed_by[super] = id + 1;
    vec_push(b->arena, &pass->found,
             { super, b->definitions.items[definition].closure.count, b->named[definition]->name });
}

/* The base, which may be NO_ID, and then the interfaces. */
static type_id direct_supertype(const struct builder *b, type_id id, uint32_t index)
{
    const struct image_definition *definition = &b->definitions.items[id];
    return index ? b->type_lists.items[definition->interfaces.first + index - 1] : definition->base;
}

static void build_closure(struct closure_pass *pass, type_id id)
{
    struct builder *b = pass->b;
    struct image_definition *definition = &b->definitions.items[id];
    if (pass->is_visited[id])
        return;
    pass->is_visited[id] = true;
    for (uint32_t i = definition->base == NO_ID; i <= definition->interfaces.count; i++)
        build_closure(pass, builder_definition_id(b, direct_supertype(b, id, i)));

    pass->found.count = 0;
    for (uint32_t i = definition->base == NO_ID; i <= definition->interfaces.count; i++) {
        type_id super = direct_supertype(b, id, i);
        list_supertype(pass, id, super);
        range_foreach(j, b->definitions.items[builder_definition_id(b, super)].closure)
            list_supertype(pass, id, b->type_lists.items[j]);
    }
    vec_sort(&pass->found, compare_supertypes);
    definition->closure =
        (struct range){ (uint32_t)b->type_lists.count, (uint32_t)pass->found.count };
    for (size_t i = 0; i < pass->found.count; i++)
        vec_push(b->arena, &b->type_lists, pass->found.items[i].type);
}

void build_definitions(struct builder *b)
{
    for (type_id id = 0; id < b->definitions.count; id++)
        build_definition(b, id);

    struct closure_pass pass = { b, arena_array(b->arena, bool, b->definitions.count),
                                 arena_array(b->arena, type_id, b->types.count) };
    for (type_id id = 0; id < b->definitions.count; id++)
        build_closure(&pass, id);
}
