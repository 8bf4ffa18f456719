/* udon_members.c: the steps of Sobakasu's resolution, for a compiler that ranks for itself. */
#include "resolve/sobakasu/rules.h"
#include "server/rpc/udon.h"

static void write_exposed(struct udon_call *call, const char *key, member_vec members,
                          type_id receiver)
{
    jw_array(call->out, key);
    for (size_t i = 0; i < members.count; i++)
        udon_write_member(call, NULL, members.items[i],
                          member_rehosted(call->r, members.items[i], receiver));
    jw_end_array(call->out);
}

static enum status param_group(struct udon_call *call, type_id *type, struct member_group *group)
{
    struct str name;
    TRY(udon_param_type(call, "type", PARAM_REQUIRED, AS_RECEIVER, type));
    TRY(param_str(call->req, call->req->params, "member", PARAM_REQUIRED, &name));
    *group = member_group(call->r, *type, name);
    return STATUS_OK;
}

enum status udon_members(struct udon_call *call)
{
    type_id type;
    struct member_group group;
    TRY(param_group(call, &type, &group));
    jw_bool(call->out, "found", group.candidates.count || group.rejected.count);
    write_exposed(call, "candidates", group.candidates, type);
    jw_array(call->out, "rejected");
    for (size_t i = 0; i < group.rejected.count; i++)
        udon_write_member(call, NULL, group.rejected.items[i], NO_ID);
    jw_end_array(call->out);
    return STATUS_OK;
}

enum status udon_operators(struct udon_call *call)
{
    type_id type;
    struct str name;
    TRY(udon_param_type(call, "type", PARAM_REQUIRED, AS_VALUE, &type));
    TRY(param_str(call->req, call->req->params, "name", PARAM_REQUIRED, &name));
    write_exposed(call, "candidates", sobakasu_operator_group(call->r, type, name), type);
    return STATUS_OK;
}

enum status udon_exact_operator(struct udon_call *call)
{
    struct str name;
    struct type_list operands;
    type_id result;
    TRY(param_str(call->req, call->req->params, "name", PARAM_REQUIRED, &name));
    TRY(udon_param_types(call, "operands", PARAM_REQUIRED, &operands));
    TRY(udon_param_type(call, "result", PARAM_REQUIRED, AS_VALUE, &result));
    if (operands.count != 1 && operands.count != 2)
        return error_set(&call->req->error, STATUS_INVALID, "operands: an operator has one or two");

    /* Here alone, a source type that is bound to a .NET type does not count as that type. */
    member_vec exact = { 0 };
    if (!call->speller.has_used_scope)
        exact = sobakasu_exact_operators(call->r, name, operands, result);
    jw_array(call->out, "signatures");
    for (size_t i = 0; i < exact.count; i++)
        udon_write_signature(call, NULL, call->r->image->members[exact.items[i]].signature);
    jw_end_array(call->out);

    if (exact.count != 1 && !call->answer.diagnostics.count) {
        const char *none = operands.count == 1 ? "SBK2026" : "SBK2027";
        answer_diagnose(call->r, &call->answer, SEVERITY_ERROR, exact.count ? "SBK2028" : none,
                        "%s %s has exactly these types", exact.count ? "more than one" : "no",
                        name.ptr);
    }
    return STATUS_OK;
}

enum status udon_check_type_arguments(struct udon_call *call)
{
    struct resolver *r = call->r;
    struct str signature;
    struct type_list arguments;
    TRY(param_str(call->req, call->req->params, "signature", PARAM_REQUIRED, &signature));
    TRY(udon_param_types(call, "typeArguments", PARAM_REQUIRED, &arguments));
    extern_id id = image_find_extern(r->image, signature);
    member_id method = id != NO_ID ? r->image->externs[id].member : NO_ID;

    if (method == NO_ID) {
        answer_diagnose(r, &call->answer, SEVERITY_ERROR, "SBK2083", "the catalog has no extern %s",
                        signature.ptr);
    } else if (r->image->members[method].generic_parameters.count != arguments.count) {
        answer_diagnose(
            r, &call->answer, SEVERITY_ERROR, "SBK2127", "%s does not take %zu type argument%s",
            member_text(r, method, STYLE_SHORT).ptr, arguments.count, plural_s(arguments.count));
    } else if (!call->answer.diagnostics.count) {
        sobakasu_check_type_arguments(r, method, arguments, &call->answer);
    }
    jw_bool(call->out, "valid", !call->answer.diagnostics.count);
    return STATUS_OK;
}
