/* decompile.c: each kind of record, back to what it was compiled from. */
#include "catalog/decompile.h"

struct decompiler {
    const struct image *image;
    const struct image_part *part; /* or NULL */
    struct arena *arena;
    struct model *model;
    struct model_type **types; /* by definition */
};

static void declare(struct decompiler *d, type_id id)
{
    const struct image_definition *definition = &d->image->definitions[id];
    d->types[id] = model_add_type(d->model, image_str(d->image, d->image->types[id].name),
                                  image_str(d->image, definition->space).len);
    d->types[id]->category = definition->category;
}

static model_ref_vec refs_of(struct decompiler *d, struct range list);

static const struct model_ref *ref_of(struct decompiler *d, type_id id, uint32_t rank)
{
    const struct image_type *type = &d->image->types[id];
    if (type->kind == KIND_NAMED && !d->types[id]) /* a well-known one, such as an implied void */
        declare(d, id);
    if (type->kind == KIND_NAMED)
        return &d->types[id]->ref;
    if (type->kind == KIND_ARRAY)
        return model_array_ref(d->model, ref_of(d, type->element, 1), MAX(rank, 1));
    if (type->kind == KIND_GENERIC)
        return model_generic_ref(d->model, d->types[type->element], refs_of(d, type->arguments));
    bool is_of_type = type->kind == KIND_TYPE_PARAMETER;
    return model_parameter_ref(d->model, is_of_type ? REF_TYPE_PARAMETER : REF_METHOD_PARAMETER,
                               type->number);
}

static model_ref_vec refs_of(struct decompiler *d, struct range list)
{
    model_ref_vec refs = { 0 };
    range_foreach(i, list)
        vec_push(d->arena, &refs, ref_of(d, d->image->type_lists[i], 1));
    return refs;
}

static model_generic_parameter_vec generic_parameters_of(struct decompiler *d, struct range range)
{
    model_generic_parameter_vec parameters = { 0 };
    range_foreach(i, range) {
        const struct image_generic_parameter *parameter = &d->image->generic_parameters[i];
        vec_push(d->arena, &parameters,
                 { image_str(d->image, parameter->name), parameter->variance,
                   parameter->constraint_flags, refs_of(d, parameter->constraints) });
    }
    return parameters;
}

static struct model_member member_of(struct decompiler *d, const struct image_member *record)
{
    struct model_member member = {
        .kind = record->kind,
        .is_static = record->flags & MEMBER_IS_STATIC,
        .is_exposed = record->flags & MEMBER_IS_EXPOSED,
        .is_name_only = record->flags & MEMBER_IS_NAME_ONLY,
        .name = image_str(d->image, record->name),
        .generic_parameters = generic_parameters_of(d, record->generic_parameters),
    };
    if (member.is_exposed)
        member.signature = image_str(d->image, record->signature);
    range_foreach(i, record->parameters) {
        const struct image_parameter *parameter = &d->image->parameters[i];
        vec_push(d->arena, &member.parameters,
                 { image_str(d->image, parameter->name),
                   ref_of(d, parameter->type, parameter->rank), parameter->passing,
                   parameter->flags & PARAMETER_IS_PARAMS });
    }
    if (member_is_setter(record) && member.parameters.count)
        member.type = member.parameters.items[--member.parameters.count].type;
    else if (member.kind != MEMBER_CONSTRUCTOR && !member.is_name_only)
        member.type = ref_of(d, record->result, record->result_rank);
    return member;
}

static bool has_member(const struct decompiler *d, member_id id)
{
    return (!d->part || d->part->has_member[id]) &&
           !(d->image->members[id].flags & MEMBER_IS_DECODED);
}

static void describe_type(struct decompiler *d, type_id id)
{
    const struct image *image = d->image;
    const struct image_definition *definition = &image->definitions[id];
    struct model_type *type = d->types[id];
    type->is_exposed = definition->flags & DEFINITION_IS_EXPOSED;
    type->is_abstract = definition->flags & DEFINITION_IS_ABSTRACT;
    type->is_sealed = definition->flags & DEFINITION_IS_SEALED;
    type->has_parameterless_constructor =
        definition->flags & DEFINITION_HAS_PARAMETERLESS_CONSTRUCTOR;
    type->generic_parameters = generic_parameters_of(d, definition->generic_parameters);
    type->interfaces = refs_of(d, definition->interfaces);
    if (type->category == CATEGORY_CLASS && definition->base != NO_ID)
        type->base = ref_of(d, definition->base, 1);
    if (definition->underlying != NO_ID)
        type->underlying = d->types[definition->underlying];

    range_foreach(i, definition->constants) {
        struct str name = image_str(image, image->constants[i].name);
        if (!d->part || d->part->has_constant(d->part->context, id, name))
            vec_push(d->arena, &type->constants,
                     { name, image_str(image, image->constants[i].value) });
    }
    range_foreach(i, definition->members)
        if (has_member(d, i))
            vec_push(d->arena, &type->members, member_of(d, &image->members[i]));
}

static void add_capabilities(struct decompiler *d, type_id id)
{
    const struct image_type *type = &d->image->types[id];
    if (type->sync_modes)
        vec_push(d->arena, &d->model->syncs, { ref_of(d, id, 1), type->sync_modes });
    if (!type->intrinsics.count || !has_member(d, type->intrinsics.first))
        return;
    struct model_array array = { ref_of(d, id, 1) };
    range_foreach(member, type->intrinsics)
        array.signatures[member - type->intrinsics.first] =
            image_str(d->image, d->image->members[member].signature);
    vec_push(d->arena, &d->model->arrays, array);
}

static void add_types(struct decompiler *d)
{
    const struct image *image = d->image;
    for (type_id id = 0; id < image->count.definitions; id++)
        if (d->part ? d->part->has_type[id] : image->definitions[id].flags & DEFINITION_IS_DECLARED)
            declare(d, id);
}

void image_decompile(struct arena *arena, const struct image *image, const struct image_part *part,
                     struct model *model)
{
    *model =
        (struct model){ arena, image->format_version, image->unity_version, image->sdk_version };
    struct decompiler d = { image, part, arena, model,
                            arena_array(arena, struct model_type *, image->count.definitions) };
    add_types(&d);
    for (type_id id = 0; id < image->count.definitions; id++)
        if (d.types[id])
            describe_type(&d, id);
    for (type_id id = 0; id < image->count.types; id++)
        if (!part || part->can_spell(part->context, id))
            add_capabilities(&d, id);
    for (extern_id id = 0; id < image->count.externs; id++)
        if (!part || part->has_extern(part->context, id))
            vec_push(arena, &model->unmodeled, image_str(image, id));
}
