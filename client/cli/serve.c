/* serve.c: `tsuyu serve`, the daemon in the foreground. */
#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/terminal.h"
#include "os/file.h"
#include "os/path.h"
#include "os/process.h"
#include "server/daemon.h"

#include <stdlib.h>

enum { DEFAULT_IDLE_SECONDS = 600, LONGEST_IDLE_SECONDS = 1000 * 1000 * 1000 };

static enum status read_idle_timeout(struct invocation *call, uint64_t *timeout_ms)
{
    const char *source = "--idle-timeout", *text = option_value(call, "idle-timeout");
    if (!text) {
        source = "TSUYU_IDLE_TIMEOUT";
        text = os_environment(call->arena, source);
    }
    char *end = NULL;
    double seconds = text ? strtod(text, &end) : DEFAULT_IDLE_SECONDS;
    if (text && (end == text || *end || !(seconds >= 0 && seconds <= LONGEST_IDLE_SECONDS)))
        return error_set(&call->error, STATUS_INVALID, "%s takes a number of seconds, not '%s'",
                         source, text);
    *timeout_ms = seconds > 0 ? (uint64_t)MAX(seconds * 1000, 1) : 0;
    return STATUS_OK;
}

/* A mistyped path is caught here. What the file holds is a matter for each request. */
static enum status find_default_catalog(struct invocation *call, const char **path)
{
    *path = option_value(call, "catalog");
    if (!*path)
        *path = os_environment(call->arena, "TSUYU_CATALOG");
    if (!*path)
        return STATUS_OK;
    *path = os_path_absolute(call->arena, *path);
    struct os_stamp stamp;
    return os_stamp_of(*path, &stamp, &call->error);
}

static void announce(const char *endpoint)
{
    fprintf(stderr, "tsuyu: listening on %s\n", endpoint);
    fflush(stderr);
}

static enum exit_code run(struct invocation *call)
{
    struct daemon_options options = { option_value(call, "socket"), .on_listening = announce };
    if (read_idle_timeout(call, &options.idle_timeout_ms) != STATUS_OK ||
        find_default_catalog(call, &options.default_catalog) != STATUS_OK)
        return EXIT_TROUBLE;
    enum status status = daemon_run(&options, &call->error);
    if (status == STATUS_BUSY) {
        print_notice(str_from(call->error.message));
        return EXIT_NO;
    }
    return status == STATUS_OK ? EXIT_YES : EXIT_TROUBLE;
}

const struct command serve_command = {
    .name = "serve",
    .summary = "Run the daemon in the foreground",
    .details = "Other commands start it when they need it. Exits 1 if one is already running.\n",
    .options = {
        OPTION_SOCKET,
        { "catalog", "FILE", "Answer from this catalog when a request names none" },
        { "idle-timeout", "SECONDS", "Exit after so long without a client; 0 is never (600)" },
    },
    .run = run,
};
