/* udon.c: the table of udon/ methods, and what is done around each. */
#include "server/rpc/udon.h"

#include "server/methods.h"

enum trait {
    READS_DOCUMENTATION = 1 << 0,
    RESOLVES = 1 << 1,
    CAN_GIVE_TEXT = 1 << 2,
};

static void write_text(struct udon_call *call, enum page_format format)
{
    struct buf text = { .arena = call->r->arena };
    page_write(&call->describer.page, format, &text);
    jw_str(call->out, "text", buf_str(&text));
}

static enum status serve(struct request *req, enum status (*handle)(struct udon_call *call),
                         unsigned traits)
{
    struct udon_call call;
    enum rule_set rules = RULES_SOBAKASU;
    int format = -1;
    TRY(udon_param_rules(req, req->params, &rules));
    if (traits & CAN_GIVE_TEXT)
        TRY(param_choice(req, req->params, "format", PARAM_OPTIONAL, page_format_names,
                         COUNT_OF(page_format_names), &format));
    enum knowledge_need need = traits & RESOLVES ? need_of_rules(rules) : NEED_CATALOG;
    if (traits & READS_DOCUMENTATION || (need == NEED_SUPPLEMENT && format >= 0))
        need = NEED_DOCUMENTATION;
    TRY(udon_call_begin(&call, req, rules, need));
    call.wants_text = format >= 0;
    TRY(handle(&call));
    if (call.wants_text)
        write_text(&call, (enum page_format)format);
    if (call.wants_shapes)
        udon_write_shapes(&call);
    udon_write_diagnostics(&call);
    return STATUS_OK;
}

#define UDON_METHODS(X)                                                                            \
    X("udon/resolve", udon_resolve, RESOLVES | CAN_GIVE_TEXT)                                      \
    X("udon/signature", udon_signature, 0)                                                         \
    X("udon/search", udon_search, READS_DOCUMENTATION | CAN_GIVE_TEXT)                             \
    X("udon/show", udon_show, READS_DOCUMENTATION | CAN_GIVE_TEXT)                                 \
    X("udon/events", udon_events, READS_DOCUMENTATION)                                             \
    X("udon/type", udon_type, 0)                                                                   \
    X("udon/namespaces", udon_namespaces, 0)                                                       \
    X("udon/exists", udon_exists, 0)                                                               \
    X("udon/constant", udon_constant, 0)                                                           \
    X("udon/array", udon_array, 0)                                                                 \
    X("udon/sync", udon_sync, 0)                                                                   \
    X("udon/members", udon_members, 0)                                                             \
    X("udon/operators", udon_operators, 0)                                                         \
    X("udon/exactOperator", udon_exact_operator, 0)                                                \
    X("udon/checkTypeArguments", udon_check_type_arguments, 0)

#define X(name, handler, traits)                                                                   \
    static enum status serve_##handler(struct request *req)                                        \
    {                                                                                              \
        return serve(req, handler, traits);                                                        \
    }
UDON_METHODS(X)
#undef X

#define X(name, handler, traits) { name, serve_##handler, NEEDS_CATALOG },
static const struct method methods[] = { { "udon/resolveMany", udon_resolve_many, NEEDS_CATALOG },
                                         UDON_METHODS(X) };
#undef X

const struct method_table udon_methods = { methods, COUNT_OF(methods) };
