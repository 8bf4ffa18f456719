/* message.h: JSON-RPC 2.0 messages, read from a tree and written to a stream. */
#ifndef PROTOCOL_MESSAGE_H
#define PROTOCOL_MESSAGE_H

#include "protocol/json.h"
#include "protocol/json_writer.h"

enum rpc_code {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,

    /* From LSP. */
    RPC_NOT_INITIALIZED = -32002,
    RPC_CANCELLED = -32800,
    RPC_REQUEST_FAILED = -32803,

    /* Our own. */
    RPC_CATALOG_UNUSABLE = -32010,
    RPC_PROJECT_UNUSABLE = -32011,
    RPC_SNAPSHOT_GONE = -32012,
    RPC_LIMIT_EXCEEDED = -32013,
};

enum message_kind { MESSAGE_INVALID, MESSAGE_REQUEST, MESSAGE_NOTIFICATION, MESSAGE_RESPONSE };

/* Everything is borrowed from the tree, and NULL or empty where the message lacks it. */
struct message {
    enum message_kind kind;
    const char *fault; /* why it is MESSAGE_INVALID */
    json_t *id;
    struct str method;
    json_t *params;
};

/* json_parse for a frame's body. An editor's buffer can hold what JSON parsers refuse, and refusing
 * the edit would leave its text out of step: NUL is kept, and half a surrogate pair is U+FFFD. */
enum status message_parse(struct arena *arena, struct str body, json_t **out, struct error *err);

/* Classifies one message, which is a whole body or an element of a batch. */
struct message message_read(const json_t *value);

/* Each opens a message up to its last value, "params" or "result". The caller writes that value,
 * with a NULL key, and then calls message_end. A NULL `id` is written as null. */
void message_begin_request(struct json_writer *w, uint64_t id, struct str method);
void message_begin_notification(struct json_writer *w, struct str method);
void message_begin_result(struct json_writer *w, const json_t *id);

/* Params that were not written are left out, and such a result is null. */
void message_end(struct json_writer *w);

void message_write_error(struct json_writer *w, const json_t *id, enum rpc_code code,
                         struct str text);

/* A string, or null for NULL. */
static inline void jw_optional(struct json_writer *w, const char *key, const char *text)
{
    if (text)
        jw_cstr(w, key, text);
    else
        jw_null(w, key);
}

#endif
