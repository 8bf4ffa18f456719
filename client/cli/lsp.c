/* lsp.c: `tsuyu lsp`. */
#include "client/cli/commands.h"
#include "os/path.h"
#include "os/process.h"
#include "server/wire/stdio.h"

static enum exit_code run_lsp(struct invocation *call)
{
    const char *catalog = option_value(call, "catalog");
    if (!catalog)
        catalog = os_environment(call->arena, "TSUYU_CATALOG");
    return (enum exit_code)serve_stdio(catalog ? os_path_absolute(call->arena, catalog) : NULL);
}

const struct command lsp_command = {
    .name = "lsp",
    .arguments = "",
    .summary = "Serve an editor: the language server for UdonSharp, Sobakasu and assembly",
    .details =
        "It speaks LSP 3.17 on standard input and output, and finds each file's catalog and\n"
        "standard library by itself. Your editor runs it; see docs/editors.md.",
    .options = { OPTION_CATALOG, { "stdio", NULL, "Accepted because editors pass it" } },
    .run = run_lsp,
};
