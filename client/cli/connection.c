#include "client/cli/connection.h"

#include "base/limits.h"
#include "base/version.h"
#include "catalog/load.h"
#include "client/cli/terminal.h"
#include "os/process.h"
#include "project/notices.h"
#include "server/wire/local.h"

#include <assert.h>

/* Requests go in batches of about this size, all under the pin that the first batch takes. */
enum { BATCH_BYTES = 64 << 10 };

struct connection {
    struct invocation *call;
    struct project project;
    tsuyu_client *client; /* one of these two is set */
    struct local_server *local;
    const char *pinned_id; /* NULL until the first batch */
    bool is_pinned;
    bool has_rested; /* since the last command, so its daemon may have been stopped */

    struct buf requests; /* as JSON, back to back */
    VEC(size_t) starts;  /* of each in `requests` */
    struct json_writer writer;
};

static struct project_options options_of(struct invocation *call, const char *start)
{
    return (struct project_options){ start, option_value(call, "catalog"),
                                     .reads_environment = true };
}

enum status command_project(struct invocation *call, const char *start, struct project *project)
{
    return project_open(call->arena, options_of(call, start), project, &call->error);
}

enum tsuyu_status connect_to_daemon(struct arena *arena, const char *endpoint, bool may_start,
                                    tsuyu_client **client, struct tsuyu_error *error)
{
    struct tsuyu_options options = { .endpoint = endpoint };
    struct error ignored;
    options.never_start =
        !may_start || os_executable_path(arena, &options.program, &ignored) != STATUS_OK;
    return tsuyu_connect(&options, client, error);
}

static void fall_back(struct connection *connection, const char *reason)
{
    if (reason)
        print_notice(
            arena_printf(connection->call->arena, "answering without the daemon: %s", reason));
    tsuyu_close(connection->client);
    connection->client = NULL;
    connection->local = local_server_open();
    connection->is_pinned = false;
}

/* A mistyped `deny` pattern denies nothing, and a damaged supplement adds nothing. Only those two
 * settings need the catalog here. An unusable one is left for the first batch. */
static void report_settings(struct arena *arena, const struct project *project)
{
    struct loaded_catalog catalog;
    struct error ignored;
    if ((project->policy || project->supplement) &&
        catalog_load(project->catalog, &catalog, &ignored) == STATUS_OK) {
        print_notices(project_settings_notices(arena, project, &catalog.image));
        catalog_unload(&catalog);
    } else {
        print_notices(project->warnings);
    }
}

static bool wants_daemon(const struct connection *connection)
{
    return !option_is_set(connection->call, "no-daemon") && !connection->project.unsaved.len;
}

static void reach_handlers(struct connection *connection)
{
    struct tsuyu_error error;
    tsuyu_close(connection->client);
    connection->client = NULL;
    connection->is_pinned = connection->has_rested = false;
    if (!wants_daemon(connection))
        fall_back(connection, NULL);
    else if (connect_to_daemon(connection->call->arena, NULL, true, &connection->client, &error) !=
             TSUYU_OK)
        fall_back(connection, error.message);
    else if (strcmp(tsuyu_daemon_version(connection->client), TSUYU_VERSION) != 0)
        fall_back(connection, "it is of another version");
}

/* It and its project are in the arena. `probes` may be NULL. */
static enum status open_in(struct arena *arena, struct probes *probes, struct invocation *call,
                           struct connection **out)
{
    struct connection *connection = arena_new(arena, struct connection);
    struct project *project = &connection->project;
    struct project_options options = options_of(call, ".");
    options.probes = probes;
    *out = NULL;
    connection->call = call;
    TRY(project_open(arena, options, project, &call->error));
    if (project->sdk_notice.len)
        print_notice(project->sdk_notice);
    report_settings(call->arena, project);
    reach_handlers(connection);
    *out = connection;
    return STATUS_OK;
}

enum status connection_open(struct invocation *call, struct connection **out)
{
    return open_in(call->arena, NULL, call, out);
}

/* The next batch pins anew, which is when the daemon looks at the catalog. */
static void begin_afresh(struct connection *connection, struct invocation *call)
{
    connection->requests.len = 0;
    *connection = (struct connection){ call,
                                       connection->project,
                                       connection->client,
                                       connection->local,
                                       .has_rested = true,
                                       .requests = connection->requests };
}

enum status connection_resume(struct lasting_connection *lasting, struct invocation *call,
                              struct connection **out)
{
    struct connection *last = *out = lasting->connection;
    if (last) {
        begin_afresh(last, call);
        bool has_fallen_back = wants_daemon(last) && !last->client;
        if (!has_fallen_back && !lasting->probes.is_incomplete && probes_hold(&lasting->probes))
            return STATUS_OK;
    }
    lasting_connection_close(lasting);
    TRY(open_in(&lasting->arena, &lasting->probes, call, out));
    lasting->connection = *out;
    return STATUS_OK;
}

void lasting_connection_close(struct lasting_connection *lasting)
{
    connection_close(lasting->connection);
    lasting->connection = NULL;
    probes_free(&lasting->probes);
    arena_free(&lasting->arena);
}

void connection_close(struct connection *connection)
{
    if (!connection)
        return;
    tsuyu_close(connection->client);
    local_server_close(connection->local);
    buf_free(&connection->requests);
}

const struct project *connection_project(const struct connection *connection)
{
    return &connection->project;
}

static void begin_request(const struct connection *connection, struct json_writer *w, size_t id,
                          const char *method)
{
    message_begin_request(w, id, str_from(method));
    jw_object(w, NULL);
    if (connection->project.catalog && !connection->project.unsaved.len)
        jw_cstr(w, "catalog", connection->project.catalog);
    if (connection->project.root)
        jw_cstr(w, "project", connection->project.root);
}

static void end_request(struct json_writer *w)
{
    if (!w->depth)
        return;
    jw_end_object(w);
    message_end(w);
}

struct json_writer *connection_request(struct connection *connection, const char *method)
{
    end_request(&connection->writer);
    vec_push(connection->call->arena, &connection->starts, connection->requests.len);
    connection->writer = (struct json_writer){ &connection->requests };
    begin_request(connection, &connection->writer, connection->starts.count, method);
    return &connection->writer;
}

static struct str request_at(struct connection *connection, size_t index)
{
    bool is_last = index + 1 == connection->starts.count;
    return str_slice(buf_str(&connection->requests), connection->starts.items[index],
                     is_last ? connection->requests.len : connection->starts.items[index + 1]);
}

/* Writes a batch of the requests from `first` on, and returns how many of them it holds. */
static size_t write_batch(struct connection *connection, size_t first, struct buf *batch)
{
    struct json_writer w = { batch };
    batch->len = 0;
    jw_array(&w, NULL);
    if (!connection->is_pinned) {
        struct json_writer pin = { batch };
        begin_request(connection, &pin, 0, "catalog/pin");
        if (connection->pinned_id)
            jw_cstr(&pin, "id", connection->pinned_id);
        end_request(&pin);
        w.has_elements = true;
    }
    size_t next = first;
    while (next < connection->starts.count && (next == first || batch->len < BATCH_BYTES))
        jw_raw(&w, NULL, request_at(connection, next++));
    jw_end_array(&w);
    return next - first;
}

static struct reply read_reply(const json_t *message)
{
    return (struct reply){ json_object_get(message, "result"),
                           json_get_str(json_object_get(message, "error"), "message") };
}

static enum status take_pin(struct connection *connection, struct reply pin)
{
    struct invocation *call = connection->call;
    struct str problem = pin.result ? json_get_str(pin.result, "problem") : pin.refusal;
    if (problem.len)
        return error_set(&call->error, STATUS_INVALID, "%s", problem.ptr);
    if (!connection->pinned_id && json_is_true(json_object_get(pin.result, "starter")))
        print_notice(STR("using the built-in starter catalog, which has only a part of the API; "
                         "run in a Unity project, or pass --catalog"));
    connection->pinned_id = arena_str(call->arena, json_get_str(pin.result, "id")).ptr;
    connection->is_pinned = true;
    return STATUS_OK;
}

static enum status exchange_batch(struct connection *connection, struct buf *batch,
                                  struct arena *arena, reply_vec *replies)
{
    struct invocation *call = connection->call;
    size_t count = write_batch(connection, replies->count, batch);
    if (batch->len > LIMIT_MESSAGE_BYTES)
        return error_set(&call->error, STATUS_LIMIT, "a query is longer than the limit of %d bytes",
                         LIMIT_MESSAGE_BYTES);
    const char *text = NULL;
    struct tsuyu_error error;
    enum tsuyu_status status =
        connection->client ? tsuyu_exchange(connection->client, buf_str(batch).ptr, &text, &error)
                           : TSUYU_OK;
    if (status != TSUYU_OK) {
        if (connection->has_rested && status == TSUYU_DISCONNECTED)
            reach_handlers(connection);
        else
            fall_back(connection, error.message);
        return STATUS_OK; /* the caller comes back for the same requests */
    }
    json_t *answers;
    TRY(message_parse(
        arena, text ? str_from(text) : local_server_exchange(connection->local, buf_str(batch)),
        &answers, &call->error));
    size_t first = connection->is_pinned ? 0 : 1;
    if (json_array_size(answers) != first + count)
        return error_set(&call->error, STATUS_INVALID, "the request was refused: %.*s",
                         STR_ARG(read_reply(answers).refusal));
    if (!connection->is_pinned)
        TRY(take_pin(connection, read_reply(json_array_get(answers, 0))));
    for (size_t i = 0; i < count; i++)
        vec_push(arena, replies, read_reply(json_array_get(answers, first + i)));
    return STATUS_OK;
}

enum status connection_batch(struct connection *connection, struct arena *arena, reply_vec *replies)
{
    struct buf batch = { 0 };
    enum status status = STATUS_OK;
    end_request(&connection->writer);
    *replies = (reply_vec){ 0 };
    while (status == STATUS_OK &&
           (replies->count < connection->starts.count || !connection->is_pinned))
        status = exchange_batch(connection, &batch, arena, replies);
    buf_free(&batch);
    connection->requests.len = connection->starts.count = 0;
    return status;
}

enum status connection_call(struct connection *connection, json_t **result)
{
    reply_vec replies;
    TRY(connection_batch(connection, connection->call->arena, &replies));
    assert(replies.count == 1);
    *result = replies.items[0].result;
    if (!*result)
        return error_set(&connection->call->error, STATUS_INVALID, "%.*s",
                         STR_ARG(replies.items[0].refusal));
    return STATUS_OK;
}
