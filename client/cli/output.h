/* output.h: a command's result, to standard output or to the file that -o names. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "base/buf.h"
#include "client/cli/command.h"

/* The bytes go out as they are. A file is replaced atomically. */
enum exit_code write_output(struct invocation *call, struct str content);

/* Appends text from a catalog, with U+FFFD for each control character, line breaks too. */
void put_visible(struct buf *out, struct str text);

#endif
