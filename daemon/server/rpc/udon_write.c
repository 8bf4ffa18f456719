/* udon_write.c: the JSON of types, members and operands. protocol/openrpc.json has their schemas.
 */
#include "catalog/write.h"
#include "resolve/answer.h"
#include "resolve/search.h"
#include "server/rpc/udon.h"

void udon_write_diagnostics(struct udon_call *call)
{
    jw_array(call->out, "diagnostics");
    for (size_t i = 0; i < call->answer.diagnostics.count; i++) {
        const struct resolve_diagnostic *diagnostic = &call->answer.diagnostics.items[i];
        jw_object(call->out, NULL);
        jw_cstr(call->out, "code", diagnostic->code);
        jw_cstr(call->out, "severity", severity_name(diagnostic->severity));
        jw_str(call->out, "message", diagnostic->message);
        jw_end_object(call->out);
    }
    jw_end_array(call->out);
}

struct str udon_mention(struct udon_call *call, type_id type)
{
    struct str spelling = type_text(call->r, type, STYLE_FULL);
    if (call->wants_shapes)
        map_insert(call->r->arena, &call->mentioned, spelling, NULL)->number = type;
    return spelling;
}

void udon_write_type(struct udon_call *call, const char *key, type_id type)
{
    if (type == NO_ID)
        jw_null(call->out, key);
    else
        jw_str(call->out, key, udon_mention(call, type));
}

void udon_write_types(struct udon_call *call, const char *key, struct type_list types)
{
    jw_array(call->out, key);
    for (size_t i = 0; i < types.count; i++)
        udon_write_type(call, NULL, types.items[i]);
    jw_end_array(call->out);
}

void udon_write_signature(struct udon_call *call, const char *key, extern_id id)
{
    if (id == NO_ID)
        jw_null(call->out, key);
    else
        jw_str(call->out, key, image_str(call->r->image, id));
}

void udon_write_operands(struct udon_call *call, struct plan plan)
{
    struct json_writer *out = call->out;
    jw_array(out, "operands");
    for (const struct operand *operand = plan.operands; plan.count--; operand++) {
        jw_object(out, NULL);
        jw_cstr(out, "role", operand_role_names[operand->role]);
        jw_str(out, "name", operand->name);
        jw_str(out, "type", type_token(call->r, operand->type));
        jw_cstr(out, "direction", operand_direction_names[operand->direction]);
        jw_end_object(out);
    }
    jw_end_array(out);
}

void udon_write_generic_parameters(struct udon_call *call, struct range parameters)
{
    const struct image *image = call->r->image;
    struct json_writer *out = call->out;
    if (!parameters.count)
        return;
    jw_array(out, "typeParameters");
    range_foreach(i, parameters) {
        const struct image_generic_parameter *parameter = &image->generic_parameters[i];
        jw_object(out, NULL);
        jw_str(out, "name", image_str(image, parameter->name));
        jw_bool(out, "referenceType", parameter->constraint_flags & CONSTRAINT_REFERENCE_TYPE);
        jw_bool(out, "valueType", parameter->constraint_flags & CONSTRAINT_VALUE_TYPE);
        jw_bool(out, "defaultConstructor",
                parameter->constraint_flags & CONSTRAINT_DEFAULT_CONSTRUCTOR);
        udon_write_types(call, "constraints", type_list_of(image, parameter->constraints));
        jw_end_object(out);
    }
    jw_end_array(out);
}

void udon_write_sync_modes(struct udon_call *call, const char *key, type_id type)
{
    catalog_write_sync_modes(call->out, key, type_sync_modes(call->r, type));
}

static void write_parameters(struct udon_call *call, struct range parameters)
{
    struct json_writer *out = call->out;
    jw_array(out, "parameters");
    range_foreach(i, parameters) {
        const struct image_parameter *parameter = &call->r->image->parameters[i];
        jw_object(out, NULL);
        jw_str(out, "name", image_str(call->r->image, parameter->name));
        udon_write_type(call, "type", parameter->type);
        if (parameter->passing != PASSING_VALUE)
            jw_cstr(out, "passing", passing_names[parameter->passing]);
        if (parameter->flags & PARAMETER_IS_PARAMS)
            jw_bool(out, "params", true);
        jw_end_object(out);
    }
    jw_end_array(out);
}

void udon_write_member_fields(struct udon_call *call, member_id id, extern_id signature)
{
    const struct image_member *member = &call->r->image->members[id];
    struct json_writer *out = call->out;
    enum type_style style = query_style(&(struct query){ .rules = call->speller.rules });
    jw_str(out, "declaration", member_text(call->r, id, style));
    udon_write_signature(call, "signature", signature);
    udon_write_type(call, "owner", member->owner);
    jw_str(out, "name", image_str(call->r->image, member->name));
    jw_cstr(out, "kind", use_kind_names[member_use(member)]);
    jw_bool(out, "static", member->flags & MEMBER_IS_STATIC);
    udon_write_generic_parameters(call, member->generic_parameters);
    if (!(member->flags & MEMBER_IS_NAME_ONLY)) {
        write_parameters(call, member->parameters);
        udon_write_type(call, "returns", member->result);
    }
    if (member->flags & MEMBER_IS_DECODED)
        jw_bool(out, "inferred", true);
    struct str denial = member_denial(&call->describer, (struct reach){ id, signature });
    if (denial.len)
        jw_str(out, "denied", denial);
}

void udon_write_member(struct udon_call *call, const char *key, member_id member,
                       extern_id signature)
{
    jw_object(call->out, key);
    udon_write_member_fields(call, member, signature);
    jw_end_object(call->out);
}
