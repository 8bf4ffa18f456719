/* The daemon writes every message's envelope in one fixed way, so a result is cut out of its reply
 * without being parsed. Only errors and the greeting go through jansson, on its usual allocator. */
#include "client/lib/tsuyu.h"

#include "base/memory.h"
#include "client/lib/channel.h"
#include "client/lib/launcher.h"
#include "protocol/json.h"
#include "protocol/message.h"

#include <stdlib.h>

enum {
    DEFAULT_TIMEOUT_MS = 30 * 1000,
    START_TIMEOUT_MS = 10 * 1000,
    SHORTEST_PAUSE_US = 100,
    LONGEST_PAUSE_US = 50 * 1000,
    KEPT_NOTIFICATIONS = 64,
};

#define ENVELOPE "{\"jsonrpc\":\"2.0\","

struct tsuyu_client {
    struct arena arena;
    struct os_endpoint endpoint;
    const char *daemon_version;
    struct channel channel;
    struct buf request, answer;
    struct buf notifications[KEPT_NOTIFICATIONS]; /* a ring */
    size_t notifications_kept, notifications_given;
};

static enum tsuyu_status report(struct tsuyu_error *error, enum tsuyu_status status,
                                const char *message)
{
    error->code = 0;
    snprintf(error->message, sizeof error->message, "%s", message);
    return status;
}

/* A reply that came late would be taken for the next call's, so the connection ends here. */
static enum tsuyu_status break_off(tsuyu_client *client, enum status status,
                                   const struct error *cause, struct tsuyu_error *error)
{
    channel_close(&client->channel);
    if (status == STATUS_NOT_FOUND)
        return report(error, TSUYU_DISCONNECTED, cause->message);
    return report(error, status == STATUS_BUSY ? TSUYU_TIMED_OUT : TSUYU_FAILED, cause->message);
}

static const char *give(tsuyu_client *client, struct str text)
{
    client->answer.len = 0;
    buf_append(&client->answer, text);
    return buf_str(&client->answer).ptr;
}

static void keep_notification(tsuyu_client *client, struct str body)
{
    struct buf *slot = &client->notifications[client->notifications_kept++ % KEPT_NOTIFICATIONS];
    slot->len = 0;
    buf_append(slot, body);
    if (client->notifications_kept - client->notifications_given > KEPT_NOTIFICATIONS)
        client->notifications_given++;
}

static enum status check_open(const tsuyu_client *client, struct error *err)
{
    return client->channel.stream ? STATUS_OK
                                  : error_set(err, STATUS_NOT_FOUND, "the connection has ended");
}

static enum status exchange(tsuyu_client *client, struct str message, struct str *reply,
                            struct error *err)
{
    TRY(check_open(client, err));
    /* A daemon that hangs up on a message, or on a client too many, has said why first. */
    enum status status = channel_send(&client->channel, message, err);
    if (status != STATUS_OK && status != STATUS_NOT_FOUND)
        return status;
    for (;;) {
        TRY(channel_receive(&client->channel, reply, err));
        if (!str_starts_with(*reply, STR(ENVELOPE "\"method\":")))
            return STATUS_OK;
        keep_notification(client, *reply);
    }
}

enum tsuyu_status tsuyu_exchange(tsuyu_client *client, const char *message, const char **reply,
                                 struct tsuyu_error *error)
{
    struct str body;
    struct error err;
    enum status status = exchange(client, str_from(message), &body, &err);
    if (status != STATUS_OK)
        return break_off(client, status, &err, error);
    *reply = give(client, body);
    return TSUYU_OK;
}

static enum tsuyu_status read_refusal(struct str reply, struct tsuyu_error *error)
{
    json_t *root = json_loadb(reply.ptr, reply.len, JSON_ALLOW_NUL, NULL);
    const json_t *refusal = json_object_get(root, "error");
    const char *message = json_string_value(json_object_get(refusal, "message"));
    enum tsuyu_status status =
        message ? report(error, TSUYU_REFUSED, message)
                : report(error, TSUYU_FAILED, "the reply is not one of a tsuyu daemon");
    error->code = (int)json_get_int(refusal, "code");
    json_decref(root);
    return status;
}

enum tsuyu_status tsuyu_call(tsuyu_client *client, const char *method, const char *params,
                             const char **result, struct tsuyu_error *error)
{
    struct json_writer w = { &client->request };
    client->request.len = 0;
    message_begin_request(&w, 1, str_from(method)); /* one call at a time needs no other id */
    if (params)
        jw_raw(&w, NULL, str_from(params));
    message_end(&w);

    struct str reply;
    struct error err;
    enum status status = exchange(client, buf_str(&client->request), &reply, &err);
    if (status != STATUS_OK)
        return break_off(client, status, &err, error);
    if (!str_strip_prefix(&reply, STR(ENVELOPE "\"id\":1,\"result\":")))
        return read_refusal(reply, error);
    str_strip_suffix(&reply, STR("}"));
    *result = give(client, reply);
    return TSUYU_OK;
}

enum tsuyu_status tsuyu_next_notification(tsuyu_client *client, const char **message,
                                          struct tsuyu_error *error)
{
    struct str body;
    struct error err;
    if (client->notifications_given < client->notifications_kept) {
        body = buf_str(&client->notifications[client->notifications_given++ % KEPT_NOTIFICATIONS]);
    } else {
        enum status status = check_open(client, &err);
        if (status == STATUS_OK)
            status = channel_receive(&client->channel, &body, &err);
        if (status == STATUS_BUSY)
            return report(error, TSUYU_TIMED_OUT, err.message);
        if (status != STATUS_OK)
            return break_off(client, status, &err, error);
    }
    *message = give(client, body);
    return TSUYU_OK;
}

/* A daemon that is about to exit may accept a connection and drop it. One that has answered stays
 * for as long as the connection does. */
static enum tsuyu_status greet(tsuyu_client *client, unsigned timeout_ms, struct tsuyu_error *error)
{
    struct error err;
    enum status status = os_connect(&client->endpoint, timeout_ms, &client->channel.stream, &err);
    if (status != STATUS_OK) {
        client->channel.stream = NULL;
        return break_off(client, status, &err, error);
    }
    const char *greeting = "";
    enum tsuyu_status outcome = tsuyu_call(client, "daemon/hello", NULL, &greeting, error);
    if (outcome != TSUYU_OK)
        return outcome;
    json_t *root = json_loads(greeting, 0, NULL);
    client->daemon_version = arena_str(&client->arena, json_get_str(root, "version")).ptr;
    json_decref(root);
    return TSUYU_OK;
}

static enum tsuyu_status start_and_greet(tsuyu_client *client, const char *program,
                                         unsigned timeout_ms, struct tsuyu_error *error)
{
    struct launcher launcher = { program, &client->endpoint };
    struct error err;
    enum tsuyu_status outcome = TSUYU_DISCONNECTED;
    uint64_t start_ns = uv_hrtime();
    while (outcome == TSUYU_DISCONNECTED) {
        uint64_t waited_us = (uv_hrtime() - start_ns) / 1000;
        if (waited_us / 1000 > MIN(timeout_ms, (unsigned)START_TIMEOUT_MS)) {
            error_format(&err, "no daemon came up on %s", client->endpoint.address);
            break;
        }
        if (launcher_advance(&launcher, &err) != STATUS_OK)
            break;
        if (launcher.has_child || !launcher.has_lock)
            os_pause((unsigned)MIN(SHORTEST_PAUSE_US + waited_us / 16, (uint64_t)LONGEST_PAUSE_US));
        outcome = greet(client, timeout_ms, error);
    }
    launcher_finish(&launcher);
    return outcome == TSUYU_DISCONNECTED ? report(error, TSUYU_NO_DAEMON, err.message) : outcome;
}

static enum tsuyu_status reach_daemon(tsuyu_client *client, const struct tsuyu_options *options,
                                      struct tsuyu_error *error)
{
    struct error err;
    if (os_endpoint_find(&client->arena, options->endpoint, &client->endpoint, &err) != STATUS_OK)
        return report(error, TSUYU_FAILED, err.message);
    unsigned timeout_ms = options->timeout_ms ? options->timeout_ms : DEFAULT_TIMEOUT_MS;
    enum tsuyu_status outcome = greet(client, timeout_ms, error);
    if (outcome != TSUYU_DISCONNECTED)
        return outcome;
    if (!options->never_start)
        return start_and_greet(client, options->program ? options->program : "tsuyu", timeout_ms,
                               error);
    error_format(&err, "no daemon is running on %s", client->endpoint.address);
    return report(error, TSUYU_NO_DAEMON, err.message);
}

enum tsuyu_status tsuyu_connect(const struct tsuyu_options *options, tsuyu_client **client,
                                struct tsuyu_error *error)
{
    static const struct tsuyu_options defaults;
    *client = xcalloc(1, sizeof **client);
    enum tsuyu_status outcome = reach_daemon(*client, options ? options : &defaults, error);
    if (outcome != TSUYU_OK) {
        tsuyu_close(*client);
        *client = NULL;
    }
    return outcome;
}

void tsuyu_close(tsuyu_client *client)
{
    if (!client)
        return;
    channel_close(&client->channel);
    for (size_t i = 0; i < KEPT_NOTIFICATIONS; i++)
        buf_free(&client->notifications[i]);
    buf_free(&client->request);
    buf_free(&client->answer);
    arena_free(&client->arena);
    free(client);
}

const char *tsuyu_endpoint(const tsuyu_client *client)
{
    return client->endpoint.address;
}

const char *tsuyu_daemon_version(const tsuyu_client *client)
{
    return client->daemon_version;
}
