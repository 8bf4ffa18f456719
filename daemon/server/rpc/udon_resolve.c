/* udon_resolve.c: udon/resolve, and its whole answer as JSON. */
#include "resolve/answer.h"
#include "server/rpc/udon.h"

static void write_conversions(struct udon_call *call, const struct selection *selection)
{
    struct json_writer *out = call->out;
    jw_array(out, "conversions");
    for (size_t i = 0; i < selection->conversions.count; i++) {
        const struct conversion *step = &selection->conversions.items[i];
        if (conversion_is_a_copy(step))
            continue;
        jw_object(out, NULL);
        jw_uint(out, "operand", step->operand);
        if (selection->params && selection->params->operand == step->operand)
            jw_uint(out, "element", step->element);
        jw_cstr(out, "kind", conversion_kind_names[step->kind]);
        udon_write_type(call, "from", step->from);
        udon_write_type(call, "to", step->to);
        jw_str(out, "fromHeap", type_token(call->r, step->from));
        jw_str(out, "toHeap", type_token(call->r, step->to));
        udon_write_signature(call, "signature", step->via);
        jw_end_object(out);
    }
    jw_end_array(out);
}

static void write_params_array(struct udon_call *call, const struct params_array *array)
{
    jw_object(call->out, "params");
    jw_uint(call->out, "operand", array->operand);
    udon_write_type(call, "type", array->type);
    jw_uint(call->out, "length", array->length);
    udon_write_signature(call, "constructor", array->constructor);
    udon_write_signature(call, "setter", array->setter);
    jw_end_object(call->out);
}

static void write_defaults(struct udon_call *call, const struct selection *selection)
{
    jw_array(call->out, "defaults");
    for (size_t i = 0; i < selection->defaults.count; i++) {
        const struct default_argument *omitted = &selection->defaults.items[i];
        jw_object(call->out, NULL);
        jw_uint(call->out, "operand", omitted->operand);
        if (omitted->has_value)
            jw_str(call->out, "value", omitted->value);
        else
            jw_null(call->out, "value");
        jw_end_object(call->out);
    }
    jw_end_array(call->out);
}

void udon_write_preparations(struct udon_call *call, const struct selection *selection,
                             bool always_lists_conversions)
{
    bool lists_conversions = always_lists_conversions;
    for (size_t i = 0; i < selection->conversions.count; i++)
        lists_conversions |= !conversion_is_a_copy(&selection->conversions.items[i]);
    if (lists_conversions)
        write_conversions(call, selection);
    if (selection->params)
        write_params_array(call, selection->params);
    if (selection->defaults.count)
        write_defaults(call, selection);
}

static void write_logical_signature(struct udon_call *call, const struct selection *selection)
{
    jw_array(call->out, "inputs");
    for (size_t i = 0; i < selection->plan.count; i++) {
        const struct operand *operand = &selection->plan.operands[i];
        if (operand->role != ROLE_TYPE && operand->direction != DIRECTION_OUT)
            udon_write_type(call, NULL, operand->type);
    }
    jw_end_array(call->out);
    if (selection->validity_check == NO_ID) {
        udon_write_type(call, "result", selection->result);
        return;
    }
    jw_str(call->out, "result", selection_result_text(call->r, selection));
    udon_write_signature(call, "validityCheck", selection->validity_check);
}

static void write_selection(struct udon_call *call, const struct selection *selection)
{
    jw_object(call->out, "selected");
    if (selection->constant.len)
        jw_str(call->out, "constant", selection->constant);
    else if (selection->member != NO_ID)
        udon_write_member_fields(call, selection->member, selection->signature);
    else
        udon_write_signature(call, "signature", selection->signature);
    udon_write_operands(call, selection->plan);
    udon_write_preparations(call, selection, true);
    write_logical_signature(call, selection);
    jw_end_object(call->out);
}

static void write_failure(struct udon_call *call)
{
    const struct resolution *answer = &call->answer;
    jw_null(call->out, "selected");
    jw_array(call->out, "candidates");
    for (size_t i = 0; i < answer->candidates.count; i++) {
        const struct candidate *candidate = &answer->candidates.items[i];
        jw_object(call->out, NULL);
        udon_write_member_fields(call, candidate->member, candidate->signature);
        jw_str(call->out, "reason", candidate->reason);
        jw_end_object(call->out);
    }
    jw_end_array(call->out);
    jw_strs(call->out, "suggestions", answer->suggestions.items, answer->suggestions.count);
    if (answer->replacement.len)
        jw_str(call->out, "replacement", answer->replacement);
    if (answer->alternative != NO_ID)
        udon_write_signature(call, "otherRules", answer->alternative);
}

void udon_write_resolution(struct udon_call *call)
{
    if (call->wants_text) {
        jw_bool(call->out, "found", call->answer.selected && !resolution_has_error(&call->answer));
        describe_resolution(&call->describer, &call->answer);
    } else if (call->answer.selected) {
        write_selection(call, call->answer.selected);
    } else {
        write_failure(call);
    }
}

enum status udon_resolve(struct udon_call *call)
{
    struct query query = { .rules = call->speller.rules };
    TRY(udon_read_query(call, &query));
    query.policy = call->req->policy;
    resolve_spelled(call->r, &query, &call->answer);
    udon_write_resolution(call);
    return STATUS_OK;
}
