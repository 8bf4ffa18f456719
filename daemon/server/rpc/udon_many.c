/* udon_many.c: udon/resolveMany, a list of positional queries with lean results.
 *
 * Parsing costs more than resolving, and goes by the byte. So this method differs from udon/resolve
 * only in how little is said: both fill the same query.
 */
#include "base/limits.h"
#include "resolve/type_names.h"
#include "server/rpc/udon.h"

enum { QUERIES_PER_LOOK_AT_CLOCK = 16 };

struct list {
    struct request *req;
    enum rule_set rules;
    struct udon_call calls[COUNT_OF(rule_set_names)]; /* each is begun when it is first needed */
    struct arena scratch;                             /* for one query */
};

static enum status begin_call(struct list *list, enum rule_set rules)
{
    struct udon_call *call = &list->calls[rules];
    TRY(udon_call_begin(call, list->req, rules, need_of_rules(rules)));
    call->is_in_list = call->speller.is_quiet = true;
    call->wants_shapes = false;
    call->r->lasting = list->req->arena;
    call->r->arena = &list->scratch;
    return STATUS_OK;
}

static enum status call_for(struct list *list, enum rule_set rules, struct udon_call **call)
{
    *call = &list->calls[rules];
    if (!(*call)->req)
        TRY(begin_call(list, rules));
    (*call)->answer = (struct resolution){ .alternative = NO_ID };
    return STATUS_OK;
}

/* "Name", "get:Name", "set:Name", "new", "as", or an operator's symbol. */
static enum status read_member(struct request *req, struct str text, struct query *query)
{
    if (!text.len)
        return error_set(&req->error, STATUS_INVALID, "a query is [type, member, argument...]");
    if (text.len > LIMIT_NAME_BYTES)
        return error_set(&req->error, STATUS_LIMIT, "a member is longer than the limit of %d bytes",
                         LIMIT_NAME_BYTES);
    if (str_strip_prefix(&text, STR("get:")))
        query->kind = QUERY_GET;
    else if (str_strip_prefix(&text, STR("set:")))
        query->kind = QUERY_SET;
    else if (str_eq(text, STR("new")))
        query->kind = QUERY_NEW;
    else if (str_eq(text, STR("as")))
        query->kind = QUERY_CONVERT;
    else if (!is_name_byte(text.ptr[0]))
        query->kind = QUERY_OPERATOR;
    if (query->kind != QUERY_NEW && query->kind != QUERY_CONVERT)
        query->member = text;
    return STATUS_OK;
}

static enum status read_query(struct list *list, const json_t *value, struct udon_call **call,
                              struct query *query)
{
    enum { FIRST_ARGUMENT = 2 };
    uint32_t count = (uint32_t)json_array_size(value);
    const json_t *options = count > FIRST_ARGUMENT ? json_array_get(value, count - 1) : NULL;
    options = json_is_object(options) ? options : NULL;
    *query = (struct query){ .rules = list->rules };
    if (options)
        TRY(udon_param_rules(list->req, options, &query->rules));
    TRY(call_for(list, query->rules, call));
    (*call)->params = options;
    if (json_is_string(value))
        return udon_read_text(*call, json_str(value), query);

    TRY(read_member(list->req, json_str(json_array_get(value, 1)), query));
    TRY(udon_read_subject(*call, json_array_get(value, 0), query));
    struct range arguments = { FIRST_ARGUMENT, count - FIRST_ARGUMENT - (options != NULL) };
    TRY(udon_read_arguments(*call, "arguments", value, arguments, &query->arguments));
    TRY(udon_read_details(*call, query));
    return options ? udon_read_modifiers(*call, query) : STATUS_OK;
}

static char layout_letter(const struct operand *operand)
{
    static const char roles[] = { [ROLE_INSTANCE] = 'i', [ROLE_TYPE] = 't', [ROLE_RESULT] = 'r' };
    static const char directions[] = {
        [DIRECTION_IN] = 'a', [DIRECTION_INOUT] = 'b', [DIRECTION_OUT] = 'o'
    };
    if (operand->role == ROLE_ARGUMENT)
        return directions[operand->direction];
    return roles[operand->role];
}

static void write_slots(struct udon_call *call, struct plan plan)
{
    char *layout = arena_alloc(call->r->arena, plan.count);
    for (size_t i = 0; i < plan.count; i++)
        layout[i] = layout_letter(&plan.operands[i]);
    jw_str(call->out, "layout", (struct str){ layout, plan.count });
    jw_array(call->out, "slots");
    for (size_t i = 0; i < plan.count; i++)
        jw_str(call->out, NULL, type_token(call->r, plan.operands[i].type));
    jw_end_array(call->out);
}

static void write_selection(struct udon_call *call, const struct selection *selection)
{
    if (selection->constant.len)
        jw_str(call->out, "constant", selection->constant);
    write_slots(call, selection->plan);
    uint64_t handle = udon_handle_of(call, selection->result);
    if (handle != NO_HANDLE)
        jw_uint(call->out, "result", handle);
    else
        udon_write_type(call, "result", selection->result);
    udon_write_preparations(call, selection, false);
    if (selection->validity_check != NO_ID)
        udon_write_signature(call, "validityCheck", selection->validity_check);
}

static void write_first_code(struct udon_call *call, const char *key, enum severity severity)
{
    for (size_t i = 0; i < call->answer.diagnostics.count; i++) {
        if (call->answer.diagnostics.items[i].severity == severity) {
            jw_cstr(call->out, key, call->answer.diagnostics.items[i].code);
            return;
        }
    }
}

static enum status answer_query(struct list *list, const json_t *value)
{
    struct udon_call *call;
    struct query query;
    TRY(read_query(list, value, &call, &query));
    query.policy = list->req->policy;
    query.needs_no_advice = true;
    resolve_spelled(call->r, &query, &call->answer);

    const struct selection *selection = call->answer.selected;
    jw_object(call->out, NULL);
    udon_write_signature(call, "signature", selection ? selection->signature : NO_ID);
    if (selection)
        write_selection(call, selection);
    write_first_code(call, "code", SEVERITY_ERROR);
    write_first_code(call, "warning", SEVERITY_WARNING);
    jw_end_object(call->out);
    return STATUS_OK;
}

/* An alias that names no type would make each query that uses it a miss without a code. */
static enum status begin_list(struct list *list)
{
    struct request *req = list->req;
    TRY(udon_param_rules(req, req->params, &list->rules));
    struct udon_call *call = &list->calls[list->rules];
    TRY(begin_call(list, list->rules));
    if (resolution_has_error(&call->answer))
        return error_set(&req->error, STATUS_INVALID, "scope: %.*s",
                         STR_ARG(call->answer.diagnostics.items[0].message));
    return STATUS_OK;
}

static enum status answer_all(struct list *list, const json_t *queries)
{
    struct request *req = list->req;
    TRY(begin_list(list));
    jw_array(req->out, "results");
    for (size_t i = 0; i < json_array_size(queries); i++) {
        enum status status = answer_query(list, json_array_get(queries, i));
        if (status != STATUS_OK)
            return error_wrap(&req->error, status, "queries[%zu]", i);
        arena_reset(&list->scratch);
        if (i % QUERIES_PER_LOOK_AT_CLOCK == QUERIES_PER_LOOK_AT_CLOCK - 1)
            TRY(request_mind_time(req));
    }
    jw_end_array(req->out);
    return STATUS_OK;
}

enum status udon_resolve_many(struct request *req)
{
    const json_t *queries = NULL;
    TRY(param_array(req, req->params, "queries", PARAM_REQUIRED, &queries));
    if (json_array_size(queries) > LIMIT_BATCH_LENGTH)
        return error_set(&req->error, STATUS_LIMIT, "queries: more than the limit of %d",
                         LIMIT_BATCH_LENGTH);
    struct list list = { req };
    enum status status = answer_all(&list, queries);
    arena_free(&list.scratch);
    return status;
}
