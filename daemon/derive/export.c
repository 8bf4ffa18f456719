/* export.c: turns a cut of an image back into a model, for the one writer.
 *
 * It reads no file, so a pinned snapshot exports what it answers from.
 */
#include "derive/export.h"

#include "catalog/reconcile.h"
#include "catalog/write.h"

struct exporter {
    const struct image *image;
    const struct cut *cut;
    struct arena *arena;
    struct model model;
    struct model_type **types; /* by definition */
};

static model_ref_vec refs_of(struct exporter *e, struct range list);

static const struct model_ref *ref_of(struct exporter *e, type_id id, uint32_t rank)
{
    const struct image_type *type = &e->image->types[id];
    if (type->kind == KIND_NAMED)
        return &e->types[id]->ref;
    if (type->kind == KIND_ARRAY)
        return model_array_ref(&e->model, ref_of(e, type->element, 1), MAX(rank, 1));
    if (type->kind == KIND_GENERIC)
        return model_generic_ref(&e->model, e->types[type->element], refs_of(e, type->arguments));
    bool is_of_type = type->kind == KIND_TYPE_PARAMETER;
    return model_parameter_ref(&e->model, is_of_type ? REF_TYPE_PARAMETER : REF_METHOD_PARAMETER,
                               type->number);
}

static model_ref_vec refs_of(struct exporter *e, struct range list)
{
    model_ref_vec refs = { 0 };
    range_foreach(i, list)
        vec_push(e->arena, &refs, ref_of(e, e->image->type_lists[i], 1));
    return refs;
}

static model_generic_parameter_vec generic_parameters_of(struct exporter *e, struct range range)
{
    model_generic_parameter_vec parameters = { 0 };
    range_foreach(i, range) {
        const struct image_generic_parameter *parameter = &e->image->generic_parameters[i];
        vec_push(e->arena, &parameters,
                 { image_str(e->image, parameter->name), parameter->variance,
                   parameter->constraint_flags, refs_of(e, parameter->constraints) });
    }
    return parameters;
}

static struct model_member member_of(struct exporter *e, const struct image_member *record)
{
    struct model_member member = {
        .kind = record->kind,
        .is_static = record->flags & MEMBER_IS_STATIC,
        .is_exposed = record->flags & MEMBER_IS_EXPOSED,
        .name = image_str(e->image, record->name),
        .generic_parameters = generic_parameters_of(e, record->generic_parameters),
    };
    if (member.is_exposed)
        member.signature = image_str(e->image, record->signature);
    range_foreach(i, record->parameters) {
        const struct image_parameter *parameter = &e->image->parameters[i];
        vec_push(e->arena, &member.parameters,
                 { image_str(e->image, parameter->name),
                   ref_of(e, parameter->type, parameter->rank), parameter->passing,
                   parameter->flags & PARAMETER_IS_PARAMS });
    }
    if (member_is_setter(record) && member.parameters.count)
        member.type = member.parameters.items[--member.parameters.count].type;
    else if (member.kind != MEMBER_CONSTRUCTOR)
        member.type = ref_of(e, record->result, record->result_rank);
    return member;
}

static void describe_type(struct exporter *e, type_id id)
{
    const struct image *image = e->image;
    const struct image_definition *definition = &image->definitions[id];
    struct model_type *type = e->types[id];
    type->category = definition->category;
    type->is_exposed = definition->flags & DEFINITION_IS_EXPOSED;
    type->is_abstract = definition->flags & DEFINITION_IS_ABSTRACT;
    type->is_sealed = definition->flags & DEFINITION_IS_SEALED;
    type->has_parameterless_constructor =
        definition->flags & DEFINITION_HAS_PARAMETERLESS_CONSTRUCTOR;
    type->generic_parameters = generic_parameters_of(e, definition->generic_parameters);
    type->interfaces = refs_of(e, definition->interfaces);
    if (type->category == CATEGORY_CLASS && definition->base != NO_ID)
        type->base = ref_of(e, definition->base, 1);
    if (definition->underlying != NO_ID)
        type->underlying = e->types[definition->underlying];

    range_foreach(i, definition->constants) {
        struct str name = image_str(image, image->constants[i].name);
        if (!policy_check_constant(e->arena, e->cut->policy, image, id, name).len)
            vec_push(e->arena, &type->constants,
                     { name, image_str(image, image->constants[i].value) });
    }
    range_foreach(i, definition->members)
        if (e->cut->has_member[i] && !(image->members[i].flags & MEMBER_IS_DECODED))
            vec_push(e->arena, &type->members, member_of(e, &image->members[i]));
}

static void add_capabilities(struct exporter *e, type_id id)
{
    const struct image_type *type = &e->image->types[id];
    if (type->sync_modes)
        vec_push(e->arena, &e->model.syncs, { ref_of(e, id, 1), type->sync_modes });
    if (!type->intrinsics.count || !e->cut->has_member[type->intrinsics.first])
        return;
    struct model_array array = { ref_of(e, id, 1) };
    range_foreach(member, type->intrinsics)
        array.signatures[member - type->intrinsics.first] =
            image_str(e->image, e->image->members[member].signature);
    vec_push(e->arena, &e->model.arrays, array);
}

static bool has_extern(struct exporter *e, extern_id id)
{
    const struct image_extern *tie = &e->image->externs[id];
    return e->cut->has_member[tie->member] && cut_can_spell(e->cut, tie->host) &&
           !policy_check_extern(e->arena, e->cut->policy, e->image, id).len;
}

static void fill_model(struct exporter *e)
{
    const struct image *image = e->image;
    for (type_id id = 0; id < image->count.definitions; id++)
        if (e->cut->has_type[id])
            e->types[id] = model_add_type(&e->model, image_str(image, image->types[id].name),
                                          image_str(image, image->definitions[id].space).len);
    for (type_id id = 0; id < image->count.definitions; id++)
        if (e->cut->has_type[id])
            describe_type(e, id);
    for (type_id id = 0; id < image->count.types; id++)
        if (cut_can_spell(e->cut, id))
            add_capabilities(e, id);
    for (extern_id id = 0; id < image->count.externs; id++)
        if (has_extern(e, id))
            vec_push(e->arena, &e->model.unmodeled, image_str(image, id));
    model_reconcile(&e->model); /* takes those off the list that are on a record */
}

static struct str version_or_unknown(struct str version)
{
    return version.len ? version : STR("unknown");
}

enum status catalog_export(struct arena *arena, const struct image *image,
                           const struct policy *policy, str_vec names, struct export_result *result,
                           struct error *err)
{
    struct cut cut;
    TRY(cut_make(arena, image, policy, names, &cut, err));
    struct exporter e = {
        .image = image,
        .cut = &cut,
        .arena = arena,
        .model = { arena, 2, version_or_unknown(image->unity_version),
                   version_or_unknown(image->sdk_version) },
        .types = arena_array(arena, struct model_type *, image->count.definitions),
    };
    fill_model(&e);
    if (!e.model.types.count)
        return error_set(err, STATUS_DENIED, "the policy leaves no type to export");

    struct buf json = { .arena = arena };
    catalog_write(&e.model, &json);
    *result = (struct export_result){ buf_str(&json), e.model.types.count, 0, cut.dropped };
    for (size_t i = 0; i < e.model.types.count; i++)
        result->member_count += e.model.types.items[i]->members.count;
    return STATUS_OK;
}
