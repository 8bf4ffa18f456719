/* lifecycle.c: `tsuyu start`, `status` and `stop`. */
#include "catalog/load.h"
#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/terminal.h"
#include "project/notices.h"

enum { LABEL_COLUMNS = 10, METHOD_COLUMNS = 34 };

/* EXIT_NO, with the invocation's error set, if no daemon runs and none is to be started. */
static enum exit_code ask(struct invocation *call, bool may_start, const char *method,
                          struct str *result)
{
    tsuyu_client *client;
    struct tsuyu_error error;
    const char *text = NULL;
    enum tsuyu_status status =
        connect_to_daemon(call->arena, option_value(call, "socket"), may_start, &client, &error);
    if (status == TSUYU_OK)
        status = tsuyu_call(client, method, NULL, &text, &error);
    if (status == TSUYU_OK)
        *result = arena_str(call->arena, str_from(text));
    tsuyu_close(client);
    if (status == TSUYU_OK)
        return EXIT_YES;
    error_format(&call->error, "%s", error.message);
    bool is_absent = status == TSUYU_NO_DAEMON || status == TSUYU_DISCONNECTED;
    return is_absent && !may_start ? EXIT_NO : EXIT_TROUBLE;
}

/* Prints the method's result as JSON, or for people. */
static enum exit_code report(struct invocation *call, bool may_start, const char *method,
                             void (*print)(struct arena *arena, const json_t *result))
{
    struct str text = { 0 };
    json_t *result;
    enum exit_code code = ask(call, may_start, method, &text);
    if (code == EXIT_NO)
        print_notice(str_from(call->error.message));
    if (code != EXIT_YES)
        return code;
    if (option_is_set(call, "json"))
        puts(text.ptr);
    else if (json_parse(call->arena, text, 0, &result, &call->error) == STATUS_OK)
        print(call->arena, result);
    else
        return EXIT_TROUBLE;
    return EXIT_YES;
}

static void print_identity(struct arena *arena, const json_t *daemon)
{
    print_ink(stdout, INK_PLAIN,
              arena_printf(arena, "tsuyu %.*s is running as process %lld on %.*s\n",
                           STR_ARG(json_get_str(daemon, "version")), json_get_int(daemon, "pid"),
                           STR_ARG(json_get_str(daemon, "endpoint"))));
}

static void print_field(const char *label, enum ink ink, struct str value)
{
    print_padded(stdout, INK_DIM, str_from(label), LABEL_COLUMNS);
    print_ink(stdout, ink, value);
    putchar('\n');
}

static void print_catalog(struct arena *arena, const json_t *catalog)
{
    struct str path = json_get_str(catalog, "path"), id = json_get_str(catalog, "id");
    struct str sdk = json_get_str(catalog, "sdkVersion");
    struct str problem = json_get_str(catalog, "problem");
    long long externs = json_get_int(catalog, "externs");
    print_field("catalog", INK_BOLD, path.len ? path : STR("the built-in starter"));
    if (id.len)
        print_field("", INK_PLAIN,
                    arena_printf(arena, "%lld extern%s, SDK %s, id %s", externs,
                                 plural_s((size_t)externs), sdk.len ? sdk.ptr : "unknown", id.ptr));
    if (problem.len)
        print_field("", INK_RED, problem);
}

static void print_status(struct arena *arena, const json_t *status)
{
    long long seconds = json_get_int(status, "uptimeSeconds");
    print_identity(arena, status);
    print_field(
        "uptime", INK_PLAIN,
        arena_printf(arena, "%lld:%02lld:%02lld", seconds / 3600, seconds / 60 % 60, seconds % 60));
    print_field(
        "memory", INK_PLAIN,
        arena_printf(arena, "%.1f MB", (double)json_get_int(status, "residentBytes") / 0x1p20));
    print_field("clients", INK_PLAIN,
                arena_printf(arena, "%lld, with this one", json_get_int(status, "clients")));
    if (json_get_str(status, "log").len)
        print_field("log", INK_PLAIN, json_get_str(status, "log"));

    size_t i;
    const json_t *item;
    json_array_foreach(json_object_get(status, "catalogs"), i, item)
        print_catalog(arena, item);
    print_ink(stdout, INK_DIM,
              arena_printf(arena, "\n%-*s %10s %11s %11s\n", METHOD_COLUMNS, "method", "requests",
                           "median", "p99"));
    json_array_foreach(json_object_get(status, "methods"), i, item) {
        print_padded(stdout, INK_PLAIN, json_get_str(item, "name"), METHOD_COLUMNS);
        printf(" %10lld %8.1f us %8.1f us\n", json_get_int(item, "count"),
               json_number_value(json_object_get(item, "medianMicroseconds")),
               json_number_value(json_object_get(item, "p99Microseconds")));
    }
}

/* About the project in the working directory, whether or not the daemon has its catalog open. */
static void warn_of_stale_catalog(struct invocation *call)
{
    struct project project;
    struct loaded_catalog catalog;
    struct error ignored; /* a query would report it */
    if (command_project(call, ".", &project) != STATUS_OK || !project.sdk_package ||
        project_load(call->arena, &project, &catalog, &ignored) != STATUS_OK)
        return;
    struct str notice = project_catalog_notice(call->arena, &project, &catalog.image);
    if (notice.len)
        print_notice(notice);
    catalog_unload(&catalog);
}

static enum exit_code run_start(struct invocation *call)
{
    return report(call, true, "daemon/hello", print_identity);
}

static enum exit_code run_status(struct invocation *call)
{
    warn_of_stale_catalog(call);
    return report(call, false, "daemon/status", print_status);
}

static enum exit_code run_stop(struct invocation *call)
{
    struct str result;
    enum exit_code code = ask(call, false, "daemon/stop", &result);
    if (code == EXIT_NO)
        print_notice(str_from(call->error.message));
    return code == EXIT_TROUBLE ? EXIT_TROUBLE : EXIT_YES;
}

const struct command start_command = {
    .name = "start",
    .summary = "Make sure that the daemon is running, and say where",
    .options = { OPTION_SOCKET, OPTION_JSON },
    .run = run_start,
};

const struct command status_command = {
    .name = "status",
    .summary = "Show the daemon's catalogs, clients, memory and latencies",
    .details = "Exits 1 if no daemon is running.\n",
    .options = { OPTION_SOCKET, OPTION_JSON },
    .run = run_status,
};

const struct command stop_command = {
    .name = "stop",
    .summary = "Stop the daemon, if it is running",
    .details = "This is always safe: the next query starts a new one.\n",
    .options = { OPTION_SOCKET },
    .run = run_stop,
};
