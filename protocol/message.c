#include "protocol/message.h"

#include <ctype.h>

enum { ESCAPE_BYTES = sizeof "\\uD800" - 1 };
enum half { NOT_HALF, HIGH_HALF, LOW_HALF };

static enum half surrogate_escape_at(struct str text, size_t at)
{
    if (text.len - at < ESCAPE_BYTES || text.ptr[at] != '\\' || text.ptr[at + 1] != 'u' ||
        ascii_lower(text.ptr[at + 2]) != 'd' || !isxdigit((unsigned char)text.ptr[at + 4]) ||
        !isxdigit((unsigned char)text.ptr[at + 5]))
        return NOT_HALF;
    char digit = ascii_lower(text.ptr[at + 3]);
    if (digit == '8' || digit == '9' || digit == 'a' || digit == 'b')
        return HIGH_HALF;
    return digit >= 'c' && digit <= 'f' ? LOW_HALF : NOT_HALF;
}

/* Returns whether there was a lone half. U+FFFD is one UTF-16 unit too, so positions hold. */
static bool replace_lone_surrogates(struct arena *arena, struct str *body)
{
    char *copy = NULL;
    for (size_t at = 0; at < body->len;) {
        enum half half = surrogate_escape_at(*body, at);
        if (half == NOT_HALF) {
            at += body->ptr[at] == '\\' ? 2 : 1;
        } else if (half == HIGH_HALF && surrogate_escape_at(*body, at + ESCAPE_BYTES) == LOW_HALF) {
            at += 2 * ESCAPE_BYTES;
        } else {
            if (!copy)
                body->ptr = copy = arena_copy(arena, body->ptr, body->len);
            memcpy(copy + at, "\\uFFFD", ESCAPE_BYTES);
            at += ESCAPE_BYTES;
        }
    }
    return copy != NULL;
}

enum status message_parse(struct arena *arena, struct str body, json_t **out, struct error *err)
{
    enum status status = json_parse(arena, body, JSON_ALLOW_NUL, out, err);
    if (status != STATUS_OK && replace_lone_surrogates(arena, &body))
        status = json_parse(arena, body, JSON_ALLOW_NUL, out, err);
    return status;
}

static struct message invalid(json_t *id, const char *fault)
{
    return (struct message){ .kind = MESSAGE_INVALID, .fault = fault, .id = id };
}

struct message message_read(const json_t *value)
{
    if (!json_is_object(value))
        return invalid(NULL, "a message must be an object");
    json_t *id = json_object_get(value, "id"), *method = json_object_get(value, "method");
    if (id && !json_is_string(id) && !json_is_number(id) && !json_is_null(id))
        return invalid(NULL, "'id' must be a string, a number or null");
    if (!str_is(json_get_str(value, "jsonrpc"), "2.0"))
        return invalid(id, "'jsonrpc' must be \"2.0\"");

    if (id && !method && (json_object_get(value, "result") || json_object_get(value, "error")))
        return (struct message){ .kind = MESSAGE_RESPONSE, .id = id };
    if (!json_is_string(method))
        return invalid(id, "'method' must be a string");

    /* JSON-RPC has no null params, but editors send them with `shutdown` and `exit`. */
    json_t *params = json_object_get(value, "params");
    if (params && !json_is_object(params) && !json_is_array(params) && !json_is_null(params))
        return invalid(id, "'params' must be an object or an array");
    return (struct message){ .kind = id ? MESSAGE_REQUEST : MESSAGE_NOTIFICATION,
                             .id = id,
                             .method = json_str(method),
                             .params = json_is_null(params) ? NULL : params };
}

static void begin_message(struct json_writer *w)
{
    jw_object(w, NULL);
    jw_raw(w, "jsonrpc", STR("\"2.0\""));
}

void message_begin_request(struct json_writer *w, uint64_t id, struct str method)
{
    begin_message(w);
    jw_uint(w, "id", id);
    jw_str(w, "method", method);
    jw_key(w, STR("params"));
}

void message_begin_notification(struct json_writer *w, struct str method)
{
    begin_message(w);
    jw_str(w, "method", method);
    jw_key(w, STR("params"));
}

void message_begin_result(struct json_writer *w, const json_t *id)
{
    begin_message(w);
    jw_value(w, "id", id);
    jw_key(w, STR("result"));
}

void message_end(struct json_writer *w)
{
    static const struct str params_key = STR_INIT(",\"params\":");
    if (w->after_key && str_ends_with(buf_str(w->out), params_key))
        w->out->len -= params_key.len;
    else if (w->after_key)
        jw_null(w, NULL);
    jw_end_object(w);
}

void message_write_error(struct json_writer *w, const json_t *id, enum rpc_code code,
                         struct str text)
{
    begin_message(w);
    jw_value(w, "id", id);
    jw_object(w, "error");
    jw_int(w, "code", code);
    jw_str(w, "message", text);
    jw_end_object(w);
    jw_end_object(w);
}
