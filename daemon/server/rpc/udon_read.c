/* udon_read.c: types and queries, from a request's parameters. */
#include "base/limits.h"
#include "resolve/answer.h"
#include "server/rpc/udon.h"

enum { LOOP_TEXT_BYTES = 192, LOOP_TEXT_NAMES = 6, LOOP_SCOPE_NAMES = 64 };

/* Each unknown name is compared with all that are known. */
enum status udon_mind_text(struct udon_call *call, struct str text)
{
    if (text.len > LOOP_TEXT_BYTES)
        return request_needs_worker(call->req);
    size_t names = 1;
    for (size_t i = 0; i < text.len; i++)
        names += text.ptr[i] == ',' || text.ptr[i] == '<';
    return names > LOOP_TEXT_NAMES ? request_needs_worker(call->req) : STATUS_OK;
}

static bool is_cut_short(struct str text)
{
    size_t open = 0;
    for (size_t i = 0; i < text.len; i++)
        open += (size_t)ascii_is_one_of(text.ptr[i], "<[(") - ascii_is_one_of(text.ptr[i], ">])");
    return open || !text.len;
}

/* A compiler meets types that have no spelling, such as pointers. To it they are one more miss.
 * Half a spelling is its own mistake, though not one that a whole list should fail for. */
static enum status take_as_miss(struct udon_call *call, struct str text, enum status status,
                                type_id *type)
{
    if (status != STATUS_INVALID || (is_cut_short(text) && !call->is_in_list))
        return status;
    answer_diagnose(call->r, &call->answer, SEVERITY_ERROR, "bad-type", "%s",
                    call->req->error.message);
    *type = type_special(call->r, KIND_ERROR);
    return STATUS_OK;
}

static enum status read_spelling(struct udon_call *call, const json_t *value, struct str *text)
{
    *text = json_str(value);
    if (!text->ptr)
        return error_set(&call->req->error, STATUS_INVALID, "a type must be a string or a handle");
    if (text->len > LIMIT_NAME_BYTES)
        return error_set(&call->req->error, STATUS_LIMIT,
                         "a type is spelled with more than %d bytes", LIMIT_NAME_BYTES);
    if (text->len > LOOP_TEXT_BYTES || memchr(text->ptr, '<', text->len))
        TRY(udon_mind_text(call, *text));
    return call->answer.diagnostics.count ? request_mind_time(call->req) : STATUS_OK;
}

static enum status read_type(struct udon_call *call, const json_t *value, enum type_role role,
                             type_id *type)
{
    struct str text;
    if (json_is_integer(value))
        return udon_read_handle(call, value, type);
    TRY(read_spelling(call, value, &text));
    return take_as_miss(call, text, spell_type(&call->speller, text, role, type), type);
}

enum status udon_read_subject(struct udon_call *call, const json_t *value, struct query *query)
{
    struct str text;
    if (json_is_integer(value))
        return udon_read_handle(call, value, &query->type);
    TRY(read_spelling(call, value, &text));
    return take_as_miss(call, text, spell_subject(&call->speller, text, query), &query->type);
}

static enum status read_argument(struct udon_call *call, const json_t *value,
                                 struct argument *argument)
{
    struct str text;
    *argument = (struct argument){ 0 };
    if (json_is_integer(value))
        return udon_read_handle(call, value, &argument->type);
    TRY(read_spelling(call, value, &text));
    return take_as_miss(call, text, spell_argument(&call->speller, text, argument),
                        &argument->type);
}

enum status udon_read_arguments(struct udon_call *call, const char *name, const json_t *array,
                                struct range range, struct argument_list *list)
{
    struct error *err = &call->req->error;
    if (range.count > ARGUMENT_COUNT_LIMIT)
        return error_set(err, STATUS_LIMIT, "%s: more than %d", name, ARGUMENT_COUNT_LIMIT);
    struct argument *items = arena_alloc(call->r->arena, range.count * sizeof *items);
    for (uint32_t i = 0; i < range.count; i++) {
        enum status status = read_argument(call, json_array_get(array, range.first + i), &items[i]);
        if (status != STATUS_OK)
            return error_wrap(err, status, "%s[%u]", name, (unsigned)i);
    }
    *list = (struct argument_list){ items, range.count };
    return STATUS_OK;
}

static enum status naming(struct udon_call *call, const char *name, enum status status)
{
    return status == STATUS_OK ? status : error_wrap(&call->req->error, status, "%.100s", name);
}

static const json_t *param(const struct udon_call *call, const char *name)
{
    const json_t *value = json_object_get(call->params, name);
    return json_is_null(value) ? NULL : value;
}

/* Leaves NULL if it is absent. Anything but a handle must be a string. */
static enum status param_type_value(struct udon_call *call, const char *name,
                                    enum presence presence, const json_t **value)
{
    *value = param(call, name);
    if (json_is_integer(*value))
        return STATUS_OK;
    return param_str(call->req, call->params, name, presence, &(struct str){ 0 });
}

enum status udon_param_type(struct udon_call *call, const char *name, enum presence presence,
                            enum type_role role, type_id *type)
{
    const json_t *value;
    TRY(param_type_value(call, name, presence, &value));
    return value ? naming(call, name, read_type(call, value, role, type)) : STATUS_OK;
}

enum status udon_param_types(struct udon_call *call, const char *name, enum presence presence,
                             struct type_list *types)
{
    const json_t *values = NULL;
    TRY(param_array(call->req, call->params, name, presence, &values));
    size_t count = json_array_size(values);
    if (count > PARAMETER_COUNT_LIMIT)
        return error_set(&call->req->error, STATUS_LIMIT, "%s: more than %d types", name,
                         PARAMETER_COUNT_LIMIT);
    type_id *items = arena_array(call->r->arena, type_id, count);
    for (size_t i = 0; i < count; i++)
        TRY(naming(call, name, read_type(call, json_array_get(values, i), AS_VALUE, &items[i])));
    *types = (struct type_list){ items, count };
    return STATUS_OK;
}

static enum status param_arguments(struct udon_call *call, const char *name,
                                   struct argument_list *list)
{
    const json_t *values = NULL;
    TRY(param_array(call->req, call->params, name, PARAM_OPTIONAL, &values));
    return udon_read_arguments(call, name, values,
                               (struct range){ 0, (uint32_t)json_array_size(values) }, list);
}

static enum status read_abi(struct udon_call *call, struct query *query)
{
    if (query->kind != QUERY_METHOD && query->kind != QUERY_NEW)
        return error_set(&call->req->error, STATUS_INVALID,
                         "abi: only methods and constructors have that form");
    struct argument_list *abi = arena_new(call->r->arena, struct argument_list);
    TRY(param_arguments(call, "abi", abi));
    query->abi = abi;
    if (!query->arguments.count && !param(call, "arguments"))
        query->arguments = abi_inputs(call->r->arena, abi);
    return STATUS_OK;
}

enum status udon_read_details(struct udon_call *call, struct query *query)
{
    if (query->kind == QUERY_CONVERT && query->arguments.count != 1)
        return error_set(&call->req->error, STATUS_INVALID,
                         "arguments: convert takes one, the target type");
    if (!call->params)
        return STATUS_OK;
    TRY(udon_param_types(call, "typeArguments", PARAM_OPTIONAL, &query->type_arguments));
    return param(call, "abi") ? read_abi(call, query) : STATUS_OK;
}

enum status udon_read_modifiers(struct udon_call *call, struct query *query)
{
    struct request *req = call->req;
    if (param(call, "static")) {
        bool is_static;
        TRY(param_bool(req, call->params, "static", PARAM_REQUIRED, &is_static));
        query->staticness = is_static ? STATIC_ONLY : INSTANCE_ONLY;
    }
    TRY(param_bool(req, call->params, "maybe", PARAM_OPTIONAL, &query->is_maybe));
    type_id declared = NO_ID;
    TRY(udon_param_type(call, "declaredResult", PARAM_OPTIONAL, AS_VALUE, &declared));
    if (declared != NO_ID)
        query->declared_result = arena_copy(call->r->arena, &declared, sizeof declared);
    if (query->rules != RULES_SOBAKASU && (query->abi || query->is_maybe || query->declared_result))
        return error_set(&req->error, STATUS_INVALID,
                         "abi, maybe and declaredResult belong to the sobakasu rules");
    return STATUS_OK;
}

enum status udon_read_text(struct udon_call *call, struct str text, struct query *query)
{
    TRY(udon_mind_text(call, text));
    bool takes_short_names = call->speller.takes_short_names;
    call->speller.takes_short_names = true;
    TRY(spell_query(&call->speller, text, query));
    TRY(udon_read_modifiers(call, query));
    call->speller.takes_short_names = takes_short_names;
    return STATUS_OK;
}

enum status udon_read_query(struct udon_call *call, struct query *query)
{
    struct request *req = call->req;
    struct str text = { 0 };
    TRY(param_str(req, call->params, "query", PARAM_OPTIONAL, &text));
    if (text.ptr)
        return udon_read_text(call, text, query);

    int kind = QUERY_METHOD;
    const json_t *subject;
    TRY(param_choice(req, call->params, "kind", PARAM_OPTIONAL, query_kind_names,
                     COUNT_OF(query_kind_names), &kind));
    query->kind = kind;
    TRY(param_type_value(call, "type", PARAM_REQUIRED, &subject));
    if (kind != QUERY_NEW && kind != QUERY_CONVERT)
        TRY(param_str(req, call->params, "member", PARAM_REQUIRED, &query->member));
    TRY(naming(call, "type", udon_read_subject(call, subject, query)));
    TRY(param_arguments(call, "arguments", &query->arguments));
    TRY(udon_read_details(call, query));
    return udon_read_modifiers(call, query);
}

static void declare(struct udon_call *call, struct str name, type_id type)
{
    map_insert(call->req->arena, &call->speller.scope, name, NULL)->number = type;
}

/* Aliases are read last and all at once, so that none depends on the order of the object's keys. */
static enum status read_aliases(struct udon_call *call, const json_t *aliases)
{
    VEC(struct map_entry) read = { 0 };
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)aliases, name, value) {
        type_id type;
        TRY(request_mind_time(call->req));
        TRY(naming(call, name, read_type(call, value, AS_CONSTRUCTED, &type)));
        vec_push(call->req->arena, &read, { str_from(name), .number = type });
    }
    for (size_t i = 0; i < read.count; i++)
        declare(call, read.items[i].key, (type_id)read.items[i].number);
    call->speller.has_used_scope = false;
    return STATUS_OK;
}

/* The names that the caller's source code declares. */
static enum status read_scope(struct udon_call *call, const json_t *scope)
{
    struct request *req = call->req;
    str_vec parameters = { 0 }, forwardable = { 0 }, aggregates = { 0 };
    const json_t *aliases = NULL;
    TRY(param_strs(req, scope, "typeParameters", PARAM_OPTIONAL, &parameters));
    TRY(param_strs(req, scope, "forwardable", PARAM_OPTIONAL, &forwardable));
    TRY(param_strs(req, scope, "aggregates", PARAM_OPTIONAL, &aggregates));
    TRY(param_object(req, scope, "aliases", PARAM_OPTIONAL, &aliases));
    if (parameters.count + forwardable.count + aggregates.count > LOOP_SCOPE_NAMES)
        TRY(request_needs_worker(req));
    for (size_t i = 0; i < parameters.count; i++)
        declare(call, parameters.items[i],
                type_caller_parameter(call->r, parameters.items[i], false));
    for (size_t i = 0; i < forwardable.count; i++)
        declare(call, forwardable.items[i],
                type_caller_parameter(call->r, forwardable.items[i], true));
    for (size_t i = 0; i < aggregates.count; i++)
        declare(call, aggregates.items[i], type_source_aggregate(call->r, aggregates.items[i]));
    return read_aliases(call, aliases);
}

enum status udon_param_rules(struct request *req, const json_t *object, enum rule_set *rules)
{
    int index = (int)*rules;
    TRY(param_choice(req, object, "rules", PARAM_OPTIONAL, rule_set_names, COUNT_OF(rule_set_names),
                     &index));
    *rules = (enum rule_set)index;
    return STATUS_OK;
}

enum status udon_call_begin(struct udon_call *call, struct request *req, enum rule_set rules,
                            enum knowledge_need need)
{
    *call = (struct udon_call){ req,
                                req->params,
                                req->out,
                                &call->resolver,
                                .resolver = { req->image, req->arena },
                                .answer.alternative = NO_ID,
                                .handles = { req->image, req->arena },
                                .first_handle = udon_first_handle(req->image) };
    call->speller = (struct speller){ call->r, rules, .policy = req->policy,
                                      .answer = &call->answer, .err = &req->error };
    call->describer = describer_of(call->r, rules);
    call->describer.policy = req->policy;
    if (need != NEED_CATALOG)
        TRY(request_supplement(req, need == NEED_DOCUMENTATION ? LOOK_AT_ALL : LOOK_AT_ASSEMBLIES,
                               &call->r->image));

    const json_t *scope = NULL;
    TRY(param_bool(req, req->params, "shortNames", PARAM_OPTIONAL,
                   &call->speller.takes_short_names));
    TRY(param_bool(req, req->params, "shapes", PARAM_OPTIONAL, &call->wants_shapes));
    TRY(param_object(req, req->params, "scope", PARAM_OPTIONAL, &scope));
    return scope ? naming(call, "scope", read_scope(call, scope)) : STATUS_OK;
}
