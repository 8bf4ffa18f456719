/* command.c: `tsuyu mcp`, which reads a message from each line of standard input. */
#include "base/limits.h"
#include "client/cli/answers.h"
#include "client/cli/commands.h"
#include "client/mcp/session.h"
#include "os/path.h"
#include "protocol/message.h"

#include <uv.h>

/* False at the end of input. Of a line past the limit, only one byte more is kept. */
static bool read_line(struct buf *line)
{
    line->len = 0;
    int byte;
    while ((byte = getchar()) != EOF && byte != '\n')
        if (line->len <= LIMIT_MESSAGE_BYTES)
            buf_putc(line, (char)byte);
    return byte != EOF || line->len;
}

static bool serve_line(struct mcp_session *session, struct arena *arena, struct str line)
{
    struct buf out = { .arena = arena };
    if (line.len > LIMIT_MESSAGE_BYTES)
        message_write_error(&(struct json_writer){ &out }, NULL, RPC_INVALID_REQUEST,
                            arena_printf(arena, "a message is longer than the limit of %d bytes",
                                         LIMIT_MESSAGE_BYTES));
    else if (str_trim(line).len)
        mcp_answer(session, arena, line, &out);
    if (!out.len)
        return true;
    buf_putc(&out, '\n');
    return fwrite(out.ptr, 1, out.len, stdout) == out.len && fflush(stdout) == 0;
}

/* Some hosts start a server in a folder of their own. */
static enum status enter_project(struct invocation *call)
{
    str_vec catalogs = option_values(call, "catalog");
    for (size_t i = 0; i < catalogs.count; i++)
        catalogs.items[i] = str_from(os_path_absolute(call->arena, catalogs.items[i].ptr));
    const char *folder = option_value(call, "project");
    int result = folder ? uv_chdir(folder) : 0;
    return result == 0
               ? STATUS_OK
               : error_set(&call->error, STATUS_NOT_FOUND, "%s: %s", folder, uv_strerror(result));
}

static enum exit_code run(struct invocation *call)
{
    if (check_rules_option(call) != STATUS_OK || enter_project(call) != STATUS_OK)
        return EXIT_TROUBLE;
    struct mcp_session session = { call };
    struct arena arena = { 0 };
    struct buf line = { 0 };
    while (read_line(&line) && serve_line(&session, &arena, buf_str(&line)))
        arena_reset(&arena);
    mcp_session_free(&session);
    buf_free(&line);
    arena_free(&arena);
    return EXIT_YES;
}

const struct command mcp_command = {
    .name = "mcp",
    .arguments = "",
    .summary = "Serve a coding assistant: search, show, resolve and check as MCP tools",
    .details = "It speaks the Model Context Protocol on standard input and output, and changes no\n"
               "file. Your assistant's host runs it; see docs/assistants.md.",
    .options = { { "project", "DIR",
                   "Serve this project, not the one around the working directory" },
                 OPTION_RULES,
                 OPTION_CATALOG,
                 OPTION_NO_DAEMON },
    .run = run,
};
