/* udon_resolve.c: udon/resolve, from its parameters to a query and from the answer to JSON. */
#include "resolve/answer.h"
#include "server/rpc/udon.h"

static enum status param_arguments(struct udon_call *call, const char *name,
                                   struct argument_list *list)
{
    struct request *req = call->req;
    str_vec texts = { 0 };
    TRY(param_strs(req, req->params, name, PARAM_OPTIONAL, &texts));
    if (texts.count > ARGUMENT_COUNT_LIMIT)
        return error_set(&req->error, STATUS_LIMIT, "%s: more than %d", name, ARGUMENT_COUNT_LIMIT);
    struct argument *items = arena_alloc(req->arena, texts.count * sizeof *items);
    for (size_t i = 0; i < texts.count; i++) {
        enum status status = spell_argument(&call->speller, texts.items[i], &items[i]);
        if (status != STATUS_OK)
            return error_wrap(&req->error, status, "%s[%zu]", name, i);
    }
    *list = (struct argument_list){ items, texts.count };
    return STATUS_OK;
}

static bool has_param(const struct request *req, const char *name)
{
    const json_t *value = json_object_get(req->params, name);
    return value && !json_is_null(value);
}

static enum status read_fields(struct udon_call *call, struct query *query)
{
    struct request *req = call->req;
    int kind = QUERY_METHOD;
    TRY(param_choice(req, req->params, "kind", PARAM_OPTIONAL, query_kind_names,
                     COUNT_OF(query_kind_names), &kind));
    query->kind = kind;
    struct str type;
    TRY(param_str(req, req->params, "type", PARAM_REQUIRED, &type));
    if (kind != QUERY_NEW && kind != QUERY_CONVERT)
        TRY(param_str(req, req->params, "member", PARAM_REQUIRED, &query->member));
    enum status status = spell_subject(&call->speller, type, query);
    if (status != STATUS_OK)
        return error_wrap(&req->error, status, "type");
    TRY(udon_param_types(call, "typeArguments", PARAM_OPTIONAL, &query->type_arguments));
    TRY(param_arguments(call, "arguments", &query->arguments));
    if (kind == QUERY_CONVERT && query->arguments.count != 1)
        return error_set(&req->error, STATUS_INVALID,
                         "arguments: convert takes one, the target type");

    if (!has_param(req, "abi"))
        return STATUS_OK;
    if (kind != QUERY_METHOD && kind != QUERY_NEW)
        return error_set(&req->error, STATUS_INVALID,
                         "abi: only methods and constructors have that form");
    struct argument_list *abi = arena_new(req->arena, struct argument_list);
    TRY(param_arguments(call, "abi", abi));
    query->abi = abi;
    if (!has_param(req, "arguments"))
        query->arguments = abi_inputs(req->arena, abi);
    return STATUS_OK;
}

/* What may go with either form of a query. */
static enum status read_modifiers(struct udon_call *call, struct query *query)
{
    struct request *req = call->req;
    if (has_param(req, "static")) {
        bool is_static;
        TRY(param_bool(req, req->params, "static", PARAM_REQUIRED, &is_static));
        query->staticness = is_static ? STATIC_ONLY : INSTANCE_ONLY;
    }
    TRY(param_bool(req, req->params, "maybe", PARAM_OPTIONAL, &query->is_maybe));
    type_id declared = NO_ID;
    TRY(udon_param_type(call, "declaredResult", PARAM_OPTIONAL, AS_VALUE, &declared));
    if (declared != NO_ID)
        query->declared_result = arena_copy(req->arena, &declared, sizeof declared);
    if (query->rules != RULES_SOBAKASU && (query->abi || query->is_maybe || query->declared_result))
        return error_set(&req->error, STATUS_INVALID,
                         "abi, maybe and declaredResult belong to the sobakasu rules");
    return STATUS_OK;
}

/* Copying a slot upcasts and boxes, so those steps are no work for the caller and are left out. */
static void write_conversions(struct udon_call *call, const struct selection *selection)
{
    static const char *const kinds[] = { "numeric",  "reference", "boxing",
                                         "unboxing", "enum",      "user" };
    struct json_writer *out = call->out;
    jw_array(out, "conversions");
    for (size_t i = 0; i < selection->conversions.count; i++) {
        const struct conversion *step = &selection->conversions.items[i];
        if (step->via == NO_ID &&
            (step->kind == CONVERSION_REFERENCE || step->kind == CONVERSION_BOXING))
            continue;
        jw_object(out, NULL);
        jw_uint(out, "operand", step->operand);
        if (selection->params && selection->params->operand == step->operand)
            jw_uint(out, "element", step->element);
        jw_cstr(out, "kind", kinds[step->kind]);
        udon_write_type(call, "from", step->from);
        udon_write_type(call, "to", step->to);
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

static void append_output(struct buf *text, const struct resolver *r, struct output output)
{
    buf_puts(text, output.is_maybe ? "Maybe<" : "");
    type_append(text, r, output.type, STYLE_FULL);
    buf_puts(text, output.is_maybe ? ">" : "");
}

static void write_result_with_maybe(struct udon_call *call, const struct selection *selection)
{
    struct buf text = { .arena = call->r->arena };
    bool is_tuple = selection->outputs.count > 1;
    for (size_t i = 0; i < selection->outputs.count; i++) {
        buf_puts(&text, i ? ", " : is_tuple ? "(" : "");
        append_output(&text, call->r, selection->outputs.items[i]);
    }
    buf_puts(&text, is_tuple ? ")" : "");
    jw_str(call->out, "result", buf_str(&text));
    udon_write_signature(call, "validityCheck", selection->validity_check);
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
    if (selection->validity_check != NO_ID)
        write_result_with_maybe(call, selection);
    else
        udon_write_type(call, "result", selection->result);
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
    write_conversions(call, selection);
    if (selection->params)
        write_params_array(call, selection->params);
    if (selection->defaults.count)
        write_defaults(call, selection);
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

enum status udon_resolve(struct udon_call *call)
{
    struct request *req = call->req;
    struct query query = { .rules = call->speller.rules };
    struct str text = { 0 };
    TRY(param_str(req, req->params, "query", PARAM_OPTIONAL, &text));
    call->speller.takes_short_names |= text.ptr != NULL;
    call->speller.policy = req->policy;
    TRY(text.ptr ? spell_query(&call->speller, text, &query) : read_fields(call, &query));
    TRY(read_modifiers(call, &query));
    query.policy = req->policy;

    resolve_spelled(call->r, &query, &call->answer);
    if (call->answer.selected)
        write_selection(call, call->answer.selected);
    else
        write_failure(call);
    return STATUS_OK;
}
