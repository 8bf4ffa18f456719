/* import_types.c: a type's header: category, generic parameters, base and interfaces. */
#include "discover/import.h"

#include "catalog/image.h"

enum type_attribute { TYPE_INTERFACE = 0x20, TYPE_ABSTRACT = 0x80, TYPE_SEALED = 0x100 };

enum generic_attribute {
    GENERIC_COVARIANT = 0x01,
    GENERIC_CONTRAVARIANT = 0x02,
    GENERIC_REFERENCE_TYPE = 0x04,
    GENERIC_VALUE_TYPE = 0x08,
    GENERIC_DEFAULT_CONSTRUCTOR = 0x10,
};

model_generic_parameter_vec import_generic_parameters(const struct import_scope *scope,
                                                      metadata_token owner)
{
    model_generic_parameter_vec parameters = { 0 };
    struct rows rows = metadata_owned_by(scope->metadata, GENERIC_PARAM_OWNER, owner);
    rows_foreach(row, rows) {
        if (parameters.count == PARAMETER_COUNT_LIMIT) {
            metadata_damaged(scope->metadata, "too many generic parameters");
            break;
        }
        uint32_t flags = metadata_number(scope->metadata, GENERIC_PARAM_FLAGS, row);
        struct model_generic_parameter parameter = {
            .name = metadata_name(scope->metadata, GENERIC_PARAM_NAME, row),
            .variance = flags & GENERIC_COVARIANT       ? VARIANCE_OUT
                        : flags & GENERIC_CONTRAVARIANT ? VARIANCE_IN
                                                        : VARIANCE_NONE,
            .constraint_flags =
                (flags & GENERIC_REFERENCE_TYPE ? CONSTRAINT_REFERENCE_TYPE : 0) |
                (flags & GENERIC_VALUE_TYPE ? CONSTRAINT_VALUE_TYPE : 0) |
                (flags & GENERIC_DEFAULT_CONSTRUCTOR ? CONSTRAINT_DEFAULT_CONSTRUCTOR : 0),
        };
        vec_push(scope->importer->model->arena, &parameters, parameter);
    }
    return parameters;
}

void import_constraints(const struct import_scope *scope, metadata_token owner,
                        const model_generic_parameter_vec *parameters)
{
    struct metadata *metadata = scope->metadata;
    uint32_t first = metadata_owned_by(metadata, GENERIC_PARAM_OWNER, owner).first;
    for (uint32_t i = 0; i < parameters->count; i++) {
        metadata_token parameter = token_of(TABLE_GENERIC_PARAM, first + i);
        struct rows rows = metadata_owned_by(metadata, CONSTRAINT_OWNER, parameter);
        rows_foreach(row, rows) {
            const struct model_ref *constraint =
                import_token(scope, metadata_link(metadata, CONSTRAINT_TYPE, row), CATEGORY_CLASS);
            if (constraint)
                vec_push(scope->importer->model->arena, &parameters->items[i].constraints,
                         constraint);
        }
    }
}

static struct import_scope scope_of(struct importer *importer, struct model_type *type)
{
    struct assembly *assembly = importer->sources.items[type->index]->assembly;
    return (struct import_scope){ importer, assembly, &assembly->metadata, type };
}

/* Metadata has no word for a struct or an enum: the base type tells. */
static enum category category_of(const struct import_scope *scope, uint32_t row)
{
    if (metadata_number(scope->metadata, TYPE_DEF_FLAGS, row) & TYPE_INTERFACE)
        return CATEGORY_INTERFACE;
    metadata_token extends = metadata_link(scope->metadata, TYPE_DEF_EXTENDS, row);
    if (!token_row(extends) || token_table(extends) == TABLE_TYPE_SPEC)
        return CATEGORY_CLASS;
    const struct definition *base =
        assemblies_resolve(scope->importer->assemblies, scope->assembly, extends);
    if (base && str_is(base->name, "System.Enum"))
        return CATEGORY_ENUM;
    if (base && str_is(base->name, "System.ValueType") && !str_is(scope->type->name, "System.Enum"))
        return CATEGORY_STRUCT;
    return CATEGORY_CLASS;
}

/* All that is known of an undefined type's parameters is their number: Outer`1+Inner`2 has 3. */
static void invent_generic_parameters(struct arena *arena, struct model_type *type)
{
    struct str before, rest = type->name;
    while (str_cut(rest, STR("`"), &before, &rest)) {
        size_t arity = 0;
        for (size_t i = 0; i < MIN(rest.len, 2) && ascii_is_digit(rest.ptr[i]); i++)
            arity = arity * 10 + (size_t)(rest.ptr[i] - '0');
        while (arity-- > 0 && type->generic_parameters.count < PARAMETER_COUNT_LIMIT) {
            struct model_generic_parameter parameter = {
                .name = arena_printf(arena, "T%zu", type->generic_parameters.count + 1),
            };
            vec_push(arena, &type->generic_parameters, parameter);
        }
    }
}

struct model_type *import_type(struct importer *importer, const struct definition *definition,
                               enum category guess)
{
    struct model *model = importer->model;
    struct model_type *type = model_find_type(model, definition->name);
    if (type)
        return type;
    type = model_add_type(model, definition->name, definition->namespace_len);
    vec_push(model->arena, &importer->sources, definition);
    if (!definition->assembly) {
        type->category = guess;
        invent_generic_parameters(model->arena, type);
        return type;
    }
    struct import_scope scope = scope_of(importer, type);
    scope.assembly->is_used = true;
    type->category = category_of(&scope, definition->row);
    type->generic_parameters =
        import_generic_parameters(&scope, token_of(TABLE_TYPE_DEF, definition->row));
    return type;
}

struct model_type *import_named(struct importer *importer, struct str name)
{
    const struct definition *definition = assemblies_find_public(importer->assemblies, name);
    return definition ? import_type(importer, definition, CATEGORY_CLASS) : NULL;
}

/* NULL unless it names a type, with or without arguments. */
static const struct model_ref *import_supertype(const struct import_scope *scope,
                                                metadata_token token, enum category guess)
{
    const struct model_ref *supertype = import_token(scope, token, guess);
    if (supertype && supertype->type)
        return supertype;
    metadata_damaged(scope->metadata, "a base or interface is no class or interface");
    return NULL;
}

static void import_supertypes(const struct import_scope *scope, uint32_t type_row)
{
    struct model_type *type = scope->type;
    metadata_token extends = metadata_link(scope->metadata, TYPE_DEF_EXTENDS, type_row);
    if (token_row(extends))
        type->base = import_supertype(scope, extends, CATEGORY_CLASS);

    struct rows rows = metadata_owned_by(scope->metadata, INTERFACE_IMPL_CLASS,
                                         token_of(TABLE_TYPE_DEF, type_row));
    rows_foreach(row, rows) {
        metadata_token token = metadata_link(scope->metadata, INTERFACE_IMPL_INTERFACE, row);
        const struct model_ref *interface = import_supertype(scope, token, CATEGORY_INTERFACE);
        if (interface)
            vec_push(scope->importer->model->arena, &type->interfaces, interface);
    }
}

static void complete_type(struct importer *importer, struct model_type *type)
{
    const struct definition *definition = importer->sources.items[type->index];
    if (definition->enclosing)
        import_type(importer, definition->enclosing, CATEGORY_CLASS);
    if (!definition->assembly || definition->assembly->metadata.damage)
        return;

    struct import_scope scope = scope_of(importer, type);
    uint32_t row = definition->row;
    import_constraints(&scope, token_of(TABLE_TYPE_DEF, row), &type->generic_parameters);
    import_supertypes(&scope, row);
    if (type->category == CATEGORY_ENUM)
        import_constants(&scope, row);
    if (type->category == CATEGORY_CLASS) {
        uint32_t flags = metadata_number(scope.metadata, TYPE_DEF_FLAGS, row);
        type->is_abstract = flags & TYPE_ABSTRACT;
        type->is_sealed = flags & TYPE_SEALED;
        type->has_parameterless_constructor =
            !type->is_abstract && !type->generic_parameters.count &&
            has_public_parameterless_constructor(scope.metadata, row);
    }
    if (importer->is_for_supplement) {
        type->remarks.flags = DEFINITION_IS_COMPLETE;
        import_obsolete(&scope, token_of(TABLE_TYPE_DEF, row), &type->remarks,
                        DEFINITION_IS_OBSOLETE, DEFINITION_IS_OBSOLETE_ERROR);
    }
    import_members(&scope, row);
}

/* A breadth-first walk over what a type's direct supertypes inherit. */
struct inheritance {
    const struct model_type **reached_from; /* by model_type.index: the last type to get there */
    const struct model_type *queue[SUPERTYPE_LIMIT];
    size_t count;
};

static void reach(struct inheritance *walk, const struct model_type *start,
                  const struct model_ref *supertype)
{
    if (!supertype || walk->reached_from[supertype->type->index] == start ||
        walk->count == SUPERTYPE_LIMIT)
        return;
    walk->reached_from[supertype->type->index] = start;
    walk->queue[walk->count++] = supertype->type;
}

static void reach_above(struct inheritance *walk, const struct model_type *start,
                        const struct model_type *type)
{
    reach(walk, start, type->base);
    for (size_t i = 0; i < type->interfaces.count; i++)
        reach(walk, start, type->interfaces.items[i]);
}

/* Compilers list inherited interfaces again, IEnumerable beside IList; a catalog does not. */
static void drop_inherited_interfaces(struct inheritance *walk, struct model_type *type)
{
    walk->count = 0;
    if (type->base)
        reach_above(walk, type, type->base->type);
    for (size_t i = 0; i < type->interfaces.count; i++)
        reach_above(walk, type, type->interfaces.items[i]->type);
    for (size_t i = 0; i < walk->count; i++)
        reach_above(walk, type, walk->queue[i]);

    size_t kept = 0;
    for (size_t i = 0; i < type->interfaces.count; i++)
        if (walk->reached_from[type->interfaces.items[i]->type->index] != type)
            type->interfaces.items[kept++] = type->interfaces.items[i];
    type->interfaces.count = type->category == CATEGORY_ENUM ? 0 : kept;
}

enum status import_finish(struct importer *importer, struct error *err)
{
    struct model *model = importer->model;
    for (size_t i = 0; i < model->types.count; i++) /* it grows meanwhile */
        complete_type(importer, model->types.items[i]);
    TRY(assemblies_check(importer->assemblies, err));

    struct inheritance walk = {
        .reached_from = arena_array(model->arena, const struct model_type *, model->types.count),
    };
    for (size_t i = 0; i < model->types.count; i++)
        drop_inherited_interfaces(&walk, model->types.items[i]);
    for (size_t i = 0; i < model->types.count; i++)
        if (model->types.items[i]->category != CATEGORY_CLASS)
            model->types.items[i]->base = NULL; /* implied by the category */
    return STATUS_OK;
}
