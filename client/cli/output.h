/* output.h: a command's result, to standard output or to the file that -o names. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "base/buf.h"
#include "client/cli/command.h"
#include "derive/cut.h"

/* The bytes go out as they are. A file is replaced atomically, but never a source file, a project's
 * settings, or a file that the command line names as an input too. */
enum exit_code write_output(struct invocation *call, struct str content);

/* The same for content that loses nothing of the command's input, which it may therefore replace.
 */
enum exit_code write_output_in_place(struct invocation *call, struct str content);

/* Fails if -o names this file, for a command that finds some of its inputs by itself. */
enum status output_spares(struct invocation *call, const char *input);

/* Appends text from a catalog, with U+FFFD for each control character, line breaks too. */
void put_visible(struct buf *out, struct str text);

/* One line on standard error for each. */
void print_notices(str_vec notices);
void print_omissions(struct invocation *call, const char *verb, omission_vec omissions);

#endif
