/* show_program.h: `tsuyu show` for a compiled program: its variables, events and code. */
#ifndef CLI_SHOW_PROGRAM_H
#define CLI_SHOW_PROGRAM_H

#include "client/cli/command.h"

/* Whether the argument is the path of an asset, or of the source of one. */
bool names_program(const struct invocation *call);

enum exit_code show_program(struct invocation *call);

#endif
