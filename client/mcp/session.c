/* session.c: revisions, discovery, and the two methods for tools. */
#include "client/mcp/session.h"

#include "base/version.h"
#include "client/mcp/tools.h"
#include "protocol/message.h"

#define META_PREFIX "io.modelcontextprotocol/"
#define INSTRUCTIONS                                                                               \
    "tsuyu answers from this project's own VRChat SDK. Udon runs only a part of Unity, .NET and "  \
    "C#, so do not trust your memory of those: find an API with search, read it with show, and "   \
    "run check on every UdonSharp or Sobakasu script that you write or change."

enum { UNSUPPORTED_REVISION = -32022, LISTING_LIFETIME_MS = 60 * 60 * 1000 };

static const char *const stateless_revisions[] = { "2026-07-28" };
static const char *const handshake_revisions[] = { "2025-11-25", "2025-06-18", "2025-03-26",
                                                   "2024-11-05" };

struct exchange {
    struct mcp_session *session;
    struct arena *arena;
    struct message request;
    struct json_writer *out;
    bool is_stateless;
};

static void refuse(struct exchange *x, enum rpc_code code, const char *text)
{
    message_write_error(x->out, x->request.id, code, str_from(text));
}

static void write_server_info(struct json_writer *out, const char *key)
{
    jw_object(out, key);
    jw_cstr(out, "name", "tsuyu");
    jw_cstr(out, "version", TSUYU_VERSION);
    jw_end_object(out);
}

static void begin_result(struct exchange *x, bool may_be_cached)
{
    message_begin_result(x->out, x->request.id);
    jw_object(x->out, NULL);
    if (!x->is_stateless)
        return;
    jw_cstr(x->out, "resultType", "complete");
    jw_object(x->out, "_meta");
    write_server_info(x->out, META_PREFIX "serverInfo");
    jw_end_object(x->out);
    if (may_be_cached) {
        jw_uint(x->out, "ttlMs", LISTING_LIFETIME_MS);
        jw_cstr(x->out, "cacheScope", "public");
    }
}

static void end_result(struct exchange *x)
{
    jw_end_object(x->out);
    message_end(x->out);
}

static void write_offer(struct json_writer *out)
{
    jw_raw(out, "capabilities", STR("{\"tools\":{}}"));
    jw_cstr(out, "instructions", INSTRUCTIONS);
}

static void write_revisions(struct json_writer *out, const char *key)
{
    jw_array(out, key);
    for (size_t i = 0; i < COUNT_OF(stateless_revisions); i++)
        jw_cstr(out, NULL, stateless_revisions[i]);
    for (size_t i = 0; i < COUNT_OF(handshake_revisions); i++)
        jw_cstr(out, NULL, handshake_revisions[i]);
    jw_end_array(out);
}

static void on_discover(struct exchange *x)
{
    begin_result(x, true);
    write_revisions(x->out, "supportedVersions");
    write_offer(x->out);
    end_result(x);
}

/* A client whose revision is unknown is offered the newest, and decides. */
static void on_initialize(struct exchange *x)
{
    int asked = str_index(json_get_str(x->request.params, "protocolVersion"), handshake_revisions,
                          COUNT_OF(handshake_revisions));
    x->session->has_shaken_hands = true;
    begin_result(x, false);
    jw_cstr(x->out, "protocolVersion", handshake_revisions[MAX(asked, 0)]);
    write_server_info(x->out, "serverInfo");
    write_offer(x->out);
    end_result(x);
}

static void on_ping(struct exchange *x)
{
    begin_result(x, false);
    end_result(x);
}

static const json_t *all_tools(struct mcp_session *session)
{
    json_t *tools;
    struct error ignored; /* the text is our own */
    if (!session->tools &&
        json_parse(&session->arena, mcp_tools_json(), 0, &tools, &ignored) == STATUS_OK)
        session->tools = tools;
    return session->tools;
}

static void on_list(struct exchange *x)
{
    begin_result(x, true);
    jw_value(x->out, "tools", all_tools(x->session));
    end_result(x);
}

/* A tool's failure is a result, so that the assistant can read it and do better. */
static void on_call(struct exchange *x)
{
    const json_t *tools = all_tools(x->session), *tool = NULL;
    const json_t *arguments = json_object_get(x->request.params, "arguments");
    for (size_t i = 0; i < json_array_size(tools); i++)
        if (str_eq(json_get_str(json_array_get(tools, i), "name"),
                   json_get_str(x->request.params, "name")))
            tool = json_array_get(tools, i);
    if (!tool || (arguments && !json_is_object(arguments) && !json_is_null(arguments))) {
        refuse(x, RPC_INVALID_PARAMS,
               tool ? "'arguments' must be an object" : "there is no such tool");
        return;
    }
    struct invocation call = *x->session->command;
    call.arena = x->arena;
    struct str text = { 0 };
    bool has_failed =
        tool_call(&call, &x->session->connection, tool, arguments, &text) != STATUS_OK;

    begin_result(x, false);
    jw_array(x->out, "content");
    jw_object(x->out, NULL);
    jw_cstr(x->out, "type", "text");
    jw_str(x->out, "text", has_failed ? str_from(call.error.message) : text);
    jw_end_object(x->out);
    jw_end_array(x->out);
    jw_bool(x->out, "isError", has_failed);
    end_result(x);
}

enum era { STATELESS = 1 << 0, BEFORE_HANDSHAKE = 1 << 1, AFTER_HANDSHAKE = 1 << 2 };

static const struct mcp_method {
    const char *name;
    void (*handle)(struct exchange *x);
    unsigned eras;
} methods[] = {
    { "server/discover", on_discover, STATELESS },
    { "initialize", on_initialize, BEFORE_HANDSHAKE | AFTER_HANDSHAKE },
    { "ping", on_ping, BEFORE_HANDSHAKE | AFTER_HANDSHAKE },
    { "tools/list", on_list, STATELESS | AFTER_HANDSHAKE },
    { "tools/call", on_call, STATELESS | AFTER_HANDSHAKE },
};

static void refuse_revision(struct exchange *x, struct str revision)
{
    jw_object(x->out, NULL);
    jw_cstr(x->out, "jsonrpc", "2.0");
    jw_value(x->out, "id", x->request.id);
    jw_object(x->out, "error");
    jw_int(x->out, "code", UNSUPPORTED_REVISION);
    jw_cstr(x->out, "message", "Unsupported protocol version");
    jw_object(x->out, "data");
    write_revisions(x->out, "supported");
    jw_str(x->out, "requested", revision);
    jw_end_object(x->out);
    jw_end_object(x->out);
    jw_end_object(x->out);
}

static void serve_request(struct exchange *x)
{
    const json_t *meta = json_object_get(x->request.params, "_meta");
    struct str revision = json_get_str(meta, META_PREFIX "protocolVersion");
    const struct mcp_method *method = NULL;
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        method = str_is(x->request.method, methods[i].name) ? &methods[i] : method;
    x->is_stateless = revision.ptr && !(method && method->handle == on_initialize) &&
                      str_index(revision, handshake_revisions, COUNT_OF(handshake_revisions)) < 0;
    enum era era = x->is_stateless                ? STATELESS
                   : x->session->has_shaken_hands ? AFTER_HANDSHAKE
                                                  : BEFORE_HANDSHAKE;

    if (x->is_stateless &&
        str_index(revision, stateless_revisions, COUNT_OF(stateless_revisions)) < 0)
        refuse_revision(x, revision);
    else if (x->is_stateless &&
             !json_is_object(json_object_get(meta, META_PREFIX "clientCapabilities")))
        refuse(x, RPC_INVALID_PARAMS, "_meta lacks " META_PREFIX "clientCapabilities");
    else if (method && (method->eras & era))
        method->handle(x);
    else if (method && !x->is_stateless)
        refuse(x, RPC_INVALID_PARAMS, "_meta lacks " META_PREFIX "protocolVersion 2026-07-28");
    else
        refuse(x, RPC_METHOD_NOT_FOUND, "there is no such method");
}

/* Each request is answered before the next is read, so no notification needs anything done. */
static void serve_message(struct exchange *x, const json_t *value)
{
    x->request = message_read(value);
    if (x->request.kind == MESSAGE_INVALID)
        refuse(x, RPC_INVALID_REQUEST, x->request.fault);
    else if (x->request.kind == MESSAGE_REQUEST && json_is_null(x->request.id))
        refuse(x, RPC_INVALID_REQUEST, "a request's id must not be null");
    else if (x->request.kind == MESSAGE_REQUEST)
        serve_request(x);
}

void mcp_answer(struct mcp_session *session, struct arena *arena, struct str line, struct buf *out)
{
    struct exchange x = { session, arena, .out = &(struct json_writer){ out } };
    json_t *value;
    struct error err;
    if (message_parse(arena, line, &value, &err) != STATUS_OK) {
        refuse(&x, RPC_PARSE_ERROR, err.message);
    } else if (!json_array_size(value)) {
        serve_message(&x, value);
    } else { /* only revision 2025-03-26 sends a batch */
        size_t start = out->len;
        jw_array(x.out, NULL);
        for (size_t i = 0; i < json_array_size(value); i++)
            serve_message(&x, json_array_get(value, i));
        bool has_answers = x.out->has_elements;
        jw_end_array(x.out);
        out->len = has_answers ? out->len : start;
    }
}

void mcp_session_free(struct mcp_session *session)
{
    lasting_connection_close(&session->connection);
    arena_free(&session->arena);
}
