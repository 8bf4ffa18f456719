/* udon_types.c: questions about one type: what it is, its constants, and its capabilities. */
#include "resolve/answer.h"
#include "server/rpc/udon.h"

static bool is_unknown(const struct udon_call *call)
{
    return call->answer.diagnostics.count > 0;
}

/* An exact lookup's miss is an answer, so it has no diagnostic. */
static enum status find_type(struct udon_call *call, type_id *type)
{
    struct request *req = call->req;
    struct str runtime_name = { 0 }, source_name = { 0 }, token = { 0 };
    uint32_t arity = 0;
    TRY(param_str(req, req->params, "runtimeName", PARAM_OPTIONAL, &runtime_name));
    TRY(param_str(req, req->params, "sourceName", PARAM_OPTIONAL, &source_name));
    TRY(param_str(req, req->params, "token", PARAM_OPTIONAL, &token));
    TRY(param_uint(req, req->params, "arity", PARAM_OPTIONAL, &arity));
    if (runtime_name.ptr) {
        *type = type_by_runtime_name(call->r, runtime_name);
    } else if (source_name.ptr) {
        *type = type_by_source_name(call->r, source_name, arity);
    } else if (token.ptr) {
        *type = type_by_token(call->r, token);
    } else {
        TRY(udon_param_type(call, "type", PARAM_REQUIRED, AS_VALUE, type));
        *type = is_unknown(call) ? NO_ID : *type;
    }
    return STATUS_OK;
}

static void write_definition(struct udon_call *call, type_id id)
{
    const struct image *image = call->r->image;
    const struct image_definition *definition = &image->definitions[id];
    struct json_writer *out = call->out;
    jw_str(out, "runtimeName", image_str(image, image->types[id].name));
    jw_cstr(out, "category", category_names[definition->category]);
    jw_bool(out, "exposed", definition->flags & DEFINITION_IS_EXPOSED);
    jw_bool(out, "abstract", definition->flags & DEFINITION_IS_ABSTRACT);
    jw_bool(out, "sealed", definition->flags & DEFINITION_IS_SEALED);
    udon_write_generic_parameters(call, definition->generic_parameters);
    udon_write_type(call, "base", definition->base);
    udon_write_types(call, "supertypes", type_list_of(image, definition->closure));
    if (definition->category != CATEGORY_ENUM)
        return;
    udon_write_type(call, "underlying", definition->underlying);
    jw_array(out, "constants");
    range_foreach(i, definition->constants) {
        jw_object(out, NULL);
        jw_str(out, "name", image_str(image, image->constants[i].name));
        jw_str(out, "value", image_str(image, image->constants[i].value));
        jw_end_object(out);
    }
    jw_end_array(out);
}

static void write_all_members(struct udon_call *call, type_id type)
{
    reach_vec members = members_visible(call->r, type);
    jw_array(call->out, "members");
    for (size_t i = 0; i < members.count; i++) {
        type_id owner = call->r->image->members[members.items[i].member].owner;
        jw_object(call->out, NULL);
        udon_write_member_fields(call, members.items[i].member, members.items[i].signature);
        jw_bool(call->out, "inherited",
                owner != type && owner != type_definition_id(call->r, type));
        jw_end_object(call->out);
    }
    jw_end_array(call->out);
}

static void write_handle(struct udon_call *call, type_id type)
{
    uint64_t handle = type == NO_ID ? NO_HANDLE : udon_handle_of(call, type);
    if (handle == NO_HANDLE)
        jw_null(call->out, "handle");
    else
        jw_uint(call->out, "handle", handle);
}

static void write_type_fields(struct udon_call *call, type_id type)
{
    static const char *const shapes[] = { "void", "value", "enum", "reference" };
    struct json_writer *out = call->out;
    udon_write_type(call, "name", type);
    jw_str(out, "token", type_token(call->r, type));
    jw_cstr(out, "shape", shapes[type_shape(call->r, type)]);
    jw_bool(out, "abiAvailable", type_is_abi_available(call->r, type));
    udon_write_sync_modes(call, "syncModes", type);
    if (type_definition(call->r, type))
        write_definition(call, type_definition_id(call->r, type));
}

/* The types that these descriptions mention in turn are left to another question. */
void udon_write_shapes(struct udon_call *call)
{
    call->wants_shapes = false;
    jw_object(call->out, "shapes");
    for (size_t i = 0; i < call->mentioned.entries.count; i++) {
        const struct map_entry *entry = &call->mentioned.entries.items[i];
        jw_key(call->out, entry->key);
        jw_object(call->out, NULL);
        write_handle(call, (type_id)entry->number);
        write_type_fields(call, (type_id)entry->number);
        jw_end_object(call->out);
    }
    jw_end_object(call->out);
}

void udon_write_type_info(struct udon_call *call, type_id type, bool has_members)
{
    write_handle(call, type);
    if (type == NO_ID) {
        jw_null(call->out, "type");
        return;
    }
    jw_object(call->out, "type");
    write_type_fields(call, type);
    if (has_members)
        write_all_members(call, type);
    jw_end_object(call->out);
}

enum status udon_type(struct udon_call *call)
{
    type_id type;
    bool wants_members = false;
    TRY(param_bool(call->req, call->req->params, "members", PARAM_OPTIONAL, &wants_members));
    if (wants_members)
        TRY(request_needs_worker(call->req));
    TRY(find_type(call, &type));
    udon_write_type_info(call, type, wants_members);
    return STATUS_OK;
}

enum status udon_constant(struct udon_call *call)
{
    const struct image *image = call->r->image;
    type_id type;
    struct str name;
    TRY(udon_param_type(call, "type", PARAM_REQUIRED, AS_RECEIVER, &type));
    TRY(param_str(call->req, call->req->params, "name", PARAM_REQUIRED, &name));
    uint32_t index = enum_constant(call->r, type, name);
    if (index != NO_ID) {
        jw_str(call->out, "value", image_str(image, image->constants[index].value));
        return STATUS_OK;
    }
    jw_null(call->out, "value");
    if (!is_unknown(call))
        answer_diagnose(call->r, &call->answer, SEVERITY_ERROR, "SBK2083",
                        "%s has no constant '%s'", type_text(call->r, type, STYLE_SHORT).ptr,
                        name.ptr);
    return STATUS_OK;
}

enum status udon_array(struct udon_call *call)
{
    struct resolver *r = call->r;
    type_id type;
    TRY(udon_param_type(call, "type", PARAM_REQUIRED, AS_VALUE, &type));
    bool is_supported = type_array_intrinsic(r, type, ARRAY_GETTER) != NO_ID;
    jw_bool(call->out, "public", is_supported);
    if (!is_supported) {
        jw_null(call->out, "intrinsics");
        if (!is_unknown(call))
            answer_diagnose(r, &call->answer, SEVERITY_ERROR, "SBK2091", "%s has no array type %s",
                            r->image->is_partial ? "the starter catalog" : "Udon",
                            type_text(r, type, STYLE_SHORT).ptr);
        return STATUS_OK;
    }
    jw_object(call->out, "intrinsics");
    for (enum array_operation operation = 0; operation < ARRAY_OPERATION_COUNT; operation++)
        udon_write_signature(call, array_operation_names[operation],
                             r->image->members[type_array_intrinsic(r, type, operation)].signature);
    jw_end_object(call->out);
    return STATUS_OK;
}

enum status udon_sync(struct udon_call *call)
{
    struct resolver *r = call->r;
    type_id type;
    int mode = SYNC_NONE;
    TRY(udon_param_type(call, "type", PARAM_REQUIRED, AS_VALUE, &type));
    TRY(param_choice(call->req, call->req->params, "mode", PARAM_OPTIONAL, sync_mode_names,
                     SYNC_MODE_COUNT, &mode));
    bool is_supported = type_sync_modes(r, type) >> mode & 1;
    jw_bool(call->out, "synchronizable", is_supported);
    udon_write_sync_modes(call, "modes", type);
    if (is_supported || is_unknown(call))
        return STATUS_OK;
    if (r->image->format_version == 1)
        answer_diagnose(r, &call->answer, SEVERITY_ERROR, "not-in-catalog",
                        "a format 1 catalog does not say which types can be synchronized");
    else
        answer_diagnose(r, &call->answer, SEVERITY_ERROR,
                        type_get(r, type).flags & TYPE_IS_AGGREGATE ? "SBK2118" : "SBK2061",
                        "%s cannot be synchronized with the mode %s",
                        type_text(r, type, STYLE_SHORT).ptr, sync_mode_names[mode]);
    return STATUS_OK;
}
