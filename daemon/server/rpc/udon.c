/* udon.c: the table of udon/ methods, and the parameters and diagnostics that all of them have. */
#include "server/rpc/udon.h"

#include "protocol/json.h"
#include "server/methods.h"

static enum status naming(struct udon_call *call, const char *name, enum status status)
{
    return status == STATUS_OK ? status : error_wrap(&call->req->error, status, "%s", name);
}

enum status udon_param_type(struct udon_call *call, const char *name, enum presence presence,
                            enum type_role role, type_id *type)
{
    struct str text = { 0 };
    TRY(param_str(call->req, call->req->params, name, presence, &text));
    return text.ptr ? naming(call, name, spell_type(&call->speller, text, role, type)) : STATUS_OK;
}

enum status udon_param_types(struct udon_call *call, const char *name, enum presence presence,
                             struct type_list *types)
{
    str_vec texts = { 0 };
    TRY(param_strs(call->req, call->req->params, name, presence, &texts));
    if (texts.count > PARAMETER_COUNT_LIMIT)
        return error_set(&call->req->error, STATUS_LIMIT, "%s: more than %d types", name,
                         PARAMETER_COUNT_LIMIT);
    type_id *items = arena_array(call->req->arena, type_id, texts.count);
    for (size_t i = 0; i < texts.count; i++)
        TRY(naming(call, name, spell_type(&call->speller, texts.items[i], AS_VALUE, &items[i])));
    *types = (struct type_list){ items, texts.count };
    return STATUS_OK;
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
        struct str spelling;
        type_id type;
        TRY(param_str(call->req, aliases, name, PARAM_REQUIRED, &spelling));
        TRY(naming(call, name, spell_type(&call->speller, spelling, AS_CONSTRUCTED, &type)));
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

static void write_diagnostics(struct udon_call *call)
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

static enum status serve(struct request *req, enum status (*handle)(struct udon_call *call))
{
    struct resolver r = { .image = req->image, .arena = req->arena };
    struct udon_call call = { req, req->out, &r, .answer.alternative = NO_ID };
    call.speller = (struct speller){ &r, .answer = &call.answer, .err = &req->error };

    int rules = RULES_SOBAKASU;
    const json_t *scope = NULL;
    TRY(param_choice(req, req->params, "rules", PARAM_OPTIONAL, rule_set_names,
                     COUNT_OF(rule_set_names), &rules));
    call.speller.rules = rules;
    if (rules != RULES_SOBAKASU && handle == udon_resolve)
        TRY(request_supplement(req, &r.image));
    TRY(param_bool(req, req->params, "shortNames", PARAM_OPTIONAL,
                   &call.speller.takes_short_names));
    TRY(param_object(req, req->params, "scope", PARAM_OPTIONAL, &scope));
    if (scope)
        TRY(naming(&call, "scope", read_scope(&call, scope)));

    TRY(handle(&call));
    write_diagnostics(&call);
    return STATUS_OK;
}

#define UDON_METHODS(X)                                                                            \
    X("udon/resolve", udon_resolve)                                                                \
    X("udon/signature", udon_signature)                                                            \
    X("udon/search", udon_search)                                                                  \
    X("udon/type", udon_type)                                                                      \
    X("udon/constant", udon_constant)                                                              \
    X("udon/array", udon_array)                                                                    \
    X("udon/sync", udon_sync)                                                                      \
    X("udon/members", udon_members)                                                                \
    X("udon/operators", udon_operators)                                                            \
    X("udon/exactOperator", udon_exact_operator)                                                   \
    X("udon/checkTypeArguments", udon_check_type_arguments)

#define X(name, handler)                                                                           \
    static enum status serve_##handler(struct request *req)                                        \
    {                                                                                              \
        return serve(req, handler);                                                                \
    }
UDON_METHODS(X)
#undef X

#define X(name, handler) { name, serve_##handler, NEEDS_CATALOG },
static const struct method methods[] = { UDON_METHODS(X) };
#undef X

const struct method_table udon_methods = { methods, COUNT_OF(methods) };
