/* udon.c: the table of udon/ methods, and what is done around each. */
#include "server/rpc/udon.h"

#include "server/methods.h"

static enum status serve(struct request *req, enum status (*handle)(struct udon_call *call))
{
    struct udon_call call;
    enum rule_set rules = RULES_SOBAKASU;
    TRY(udon_param_rules(req, req->params, &rules));
    TRY(udon_call_begin(&call, req, rules, rules != RULES_SOBAKASU && handle == udon_resolve));
    TRY(handle(&call));
    if (call.wants_shapes)
        udon_write_shapes(&call);
    udon_write_diagnostics(&call);
    return STATUS_OK;
}

#define UDON_METHODS(X)                                                                            \
    X("udon/resolve", udon_resolve)                                                                \
    X("udon/signature", udon_signature)                                                            \
    X("udon/search", udon_search)                                                                  \
    X("udon/type", udon_type)                                                                      \
    X("udon/namespaces", udon_namespaces)                                                          \
    X("udon/exists", udon_exists)                                                                  \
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
static const struct method methods[] = { { "udon/resolveMany", udon_resolve_many, NEEDS_CATALOG },
                                         UDON_METHODS(X) };
#undef X

const struct method_table udon_methods = { methods, COUNT_OF(methods) };
