/* write.c: format 2, a function for each kind of record. What is empty or false is left out. */
#include "catalog/write.h"

#include "catalog/format2.h"
#include "catalog/order.h"
#include "catalog/read.h"
#include "catalog/write_v1.h"
#include "protocol/json_writer.h"

static void write_flag(struct json_writer *w, const char *key, bool is_set)
{
    if (is_set)
        jw_bool(w, key, true);
}

static void write_refs(struct json_writer *w, const char *key, model_ref_vec refs);

static void write_ref(struct json_writer *w, const char *key, const struct model_ref *ref)
{
    if (ref->kind == REF_NAMED) {
        jw_str(w, key, ref->type->name);
        return;
    }
    jw_object(w, key);
    if (ref->kind == REF_ARRAY) {
        write_ref(w, "array", ref->element);
        if (ref->number > 1)
            jw_uint(w, "rank", ref->number);
    } else if (ref->kind == REF_GENERIC) {
        jw_str(w, "generic", ref->type->name);
        write_refs(w, "arguments", ref->arguments);
    } else {
        jw_uint(w, ref->kind == REF_TYPE_PARAMETER ? "typeParameter" : "methodParameter",
                ref->number);
    }
    jw_end_object(w);
}

static void write_refs(struct json_writer *w, const char *key, model_ref_vec refs)
{
    if (!refs.count)
        return;
    jw_array(w, key);
    for (size_t i = 0; i < refs.count; i++)
        write_ref(w, NULL, refs.items[i]);
    jw_end_array(w);
}

static void write_generic_parameters(struct json_writer *w, model_generic_parameter_vec parameters)
{
    if (!parameters.count)
        return;
    jw_array(w, "genericParameters");
    for (size_t i = 0; i < parameters.count; i++) {
        const struct model_generic_parameter *parameter = &parameters.items[i];
        jw_object(w, NULL);
        jw_str(w, "name", parameter->name);
        if (parameter->variance != VARIANCE_NONE)
            jw_cstr(w, "variance", variance_names[parameter->variance]);
        for (unsigned bit = 0; bit < CONSTRAINT_FLAG_COUNT; bit++)
            write_flag(w, constraint_key(bit), parameter->constraint_flags & 1U << bit);
        write_refs(w, "constraints", parameter->constraints);
        jw_end_object(w);
    }
    jw_end_array(w);
}

static void write_parameters(struct json_writer *w, const struct model_member *member)
{
    if (!member->parameters.count)
        return;
    jw_array(w, "parameters");
    for (size_t i = 0; i < member->parameters.count; i++) {
        const struct model_parameter *parameter = &member->parameters.items[i];
        jw_object(w, NULL);
        jw_str(w, "name", parameter->name);
        write_ref(w, "type", parameter->type);
        if (parameter->passing != PASSING_VALUE)
            jw_cstr(w, "passing", passing_names[parameter->passing]);
        write_flag(w, "params", parameter->is_params);
        jw_end_object(w);
    }
    jw_end_array(w);
}

static void write_member(struct json_writer *w, const struct model_member *member)
{
    bool has_result = member->kind == MEMBER_METHOD || member->kind == MEMBER_OPERATOR;
    jw_object(w, NULL);
    if (member->kind != MEMBER_CONSTRUCTOR) {
        jw_str(w, "name", member->name);
        write_generic_parameters(w, member->generic_parameters);
        if (!has_result)
            write_ref(w, member_type_key(member->kind), member->type);
    }
    write_parameters(w, member);
    if (has_result)
        write_ref(w, member_type_key(member->kind), member->type);
    if (member->is_exposed)
        jw_str(w, "udonSignature", member->signature);
    jw_end_object(w);
}

/* The keys that lead to a record: to a list, through up to two objects. */
struct place {
    const char *keys[3];
    size_t count;
};

/* Closes what holds the last record and not the next, and opens what the next one needs. Records
 * come sorted, so each container is opened once, and none is empty. */
static void move_to(struct json_writer *w, struct place *at, struct place next)
{
    size_t shared = 0;
    while (shared < MIN(at->count, next.count) && !strcmp(at->keys[shared], next.keys[shared]))
        shared++;
    for (size_t i = at->count; i > shared; i--)
        (i == at->count ? jw_end_array : jw_end_object)(w);
    for (size_t i = shared; i < next.count; i++)
        (i + 1 == next.count ? jw_array : jw_object)(w, next.keys[i]);
    *at = next;
}

static struct place place_of_member(const struct model_member *member)
{
    const char *group = exposure_key(member->is_exposed), *list = member_list_key(member->kind);
    if (member->kind == MEMBER_CONSTRUCTOR || member->kind == MEMBER_OPERATOR)
        return (struct place){ { group, list }, 2 };
    return (struct place){ { group, member->is_static ? "static" : "instance", list }, 3 };
}

static void write_path(struct json_writer *w, struct str path)
{
    jw_array(w, "path");
    for (bool goes_on = true; goes_on;) {
        struct str segment;
        goes_on = str_cut(path, STR("+"), &segment, &path);
        jw_str(w, NULL, segment);
    }
    jw_end_array(w);
}

static void write_enum(struct json_writer *w, const struct model_type *type)
{
    jw_str(w, "underlyingType", type->underlying->name);
    if (!type->constants.count)
        return;
    jw_array(w, "constants");
    for (size_t i = 0; i < type->constants.count; i++) {
        jw_object(w, NULL);
        jw_str(w, "name", type->constants.items[i].name);
        jw_str(w, "value", type->constants.items[i].value);
        jw_end_object(w);
    }
    jw_end_array(w);
}

static void write_header(struct json_writer *w, const struct model_type *type)
{
    write_generic_parameters(w, type->generic_parameters);
    if (type->category == CATEGORY_CLASS) {
        write_flag(w, "abstract", type->is_abstract);
        write_flag(w, "sealed", type->is_sealed);
        write_flag(w, "hasPublicParameterlessConstructor", type->has_parameterless_constructor);
        if (type->base)
            write_ref(w, "baseType", type->base);
    }
    write_refs(w, "interfaces", type->interfaces);
}

static void write_type(struct json_writer *w, const struct model_type *type)
{
    jw_object(w, NULL);
    write_path(w, model_path(type));
    (type->category == CATEGORY_ENUM ? write_enum : write_header)(w, type);
    struct place at = { 0 };
    for (size_t i = 0; i < type->members.count; i++) {
        move_to(w, &at, place_of_member(&type->members.items[i]));
        write_member(w, &type->members.items[i]);
    }
    move_to(w, &at, (struct place){ 0 });
    jw_end_object(w);
}

/* Writes the namespace that starts at type `next`, and returns where the following one starts. */
static size_t write_namespace(struct json_writer *w, const struct model *model, size_t next)
{
    struct str name = model_namespace(model->types.items[next]);
    jw_object(w, NULL);
    jw_str(w, "name", name);
    struct place at = { 0 };
    for (; next < model->types.count; next++) {
        const struct model_type *type = model->types.items[next];
        if (!str_eq(model_namespace(type), name))
            break;
        move_to(
            w, &at,
            (struct place){ { exposure_key(type->is_exposed), category_key(type->category) }, 2 });
        write_type(w, type);
    }
    move_to(w, &at, (struct place){ 0 });
    jw_end_object(w);
    return next;
}

static void write_capabilities(struct json_writer *w, const struct model *model)
{
    struct place at = { 0 };
    for (size_t i = 0; i < model->arrays.count; i++) {
        move_to(w, &at, (struct place){ { "capabilities", "arrays" }, 2 });
        jw_object(w, NULL);
        write_ref(w, "type", model->arrays.items[i].type);
        for (size_t op = 0; op < ARRAY_OPERATION_COUNT; op++)
            jw_str(w, array_operation_names[op], model->arrays.items[i].signatures[op]);
        jw_end_object(w);
    }
    for (size_t i = 0; i < model->syncs.count; i++) {
        move_to(w, &at, (struct place){ { "capabilities", "synchronization" }, 2 });
        jw_object(w, NULL);
        write_ref(w, "type", model->syncs.items[i].type);
        catalog_write_sync_modes(w, "modes", model->syncs.items[i].modes);
        jw_end_object(w);
    }
    move_to(w, &at, (struct place){ 0 });
}

void catalog_write_to(struct model *model, struct json_writer *w)
{
    model_sort(model);
    jw_object(w, NULL);
    jw_uint(w, "formatVersion", 2);
    jw_object(w, "target");
    jw_str(w, "unityVersion", model->unity_version);
    jw_str(w, "vrchatSdkVersion", model->sdk_version);
    jw_end_object(w);
    jw_array(w, "namespaces");
    for (size_t next = 0; next < model->types.count;)
        next = write_namespace(w, model, next);
    jw_end_array(w);
    write_capabilities(w, model);
    if (model->unmodeled.count)
        jw_strs(w, "unmodeledUdonSignatures", model->unmodeled.items, model->unmodeled.count);
    jw_end_object(w);
}

void catalog_write(struct model *model, struct buf *out)
{
    catalog_write_to(model, &(struct json_writer){ out, .pretty = true });
    buf_putc(out, '\n');
}

enum status catalog_format(struct arena *arena, struct str json, struct buf *out, struct error *err)
{
    struct model model;
    const json_t *tree;
    TRY(catalog_read_losslessly(arena, json, &model, &tree, err));
    if (model.format_version == 1)
        write_format_1(arena, tree, out);
    else
        catalog_write(&model, out);
    return STATUS_OK;
}

void catalog_write_sync_modes(struct json_writer *w, const char *key, unsigned modes)
{
    jw_array(w, key);
    for (unsigned mode = 0; mode < SYNC_MODE_COUNT; mode++)
        if (modes & 1U << mode)
            jw_cstr(w, NULL, sync_mode_names[mode]);
    jw_end_array(w);
}
