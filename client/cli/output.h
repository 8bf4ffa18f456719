/* output.h: a command's result, to standard output or to the file that -o names. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "base/buf.h"
#include "client/cli/command.h"
#include "derive/cut.h"

/* The bytes go out as they are. A file is replaced atomically. */
enum exit_code write_output(struct invocation *call, struct str content);

/* Appends text from a catalog, with U+FFFD for each control character, line breaks too. */
void put_visible(struct buf *out, struct str text);

/* One line on standard error for each. */
void print_notices(str_vec notices);
void print_omissions(struct invocation *call, const char *verb, omission_vec omissions);

#endif
