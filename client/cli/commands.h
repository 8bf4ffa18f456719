/* commands.h: every command, in the order in which help lists them. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "client/cli/command.h"

/* clang-format off */
#define COMMANDS(X) \
    X(resolve) X(search) X(show) X(check) X(format) X(run) X(test) X(diff) \
    X(catalog_generate) X(catalog_validate) X(catalog_format) X(catalog_export) \
    X(bindings_yukata) X(doctor) X(lsp) X(mcp) X(serve) X(start) X(status) X(stop)
/* clang-format on */

#define X(name) extern const struct command name##_command;
COMMANDS(X)
#undef X

#endif
