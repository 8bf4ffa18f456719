/* output.h: a command's result, to standard output or to a file that an option names. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "client/cli/command.h"
#include "derive/cut.h"

enum output_kind { OUTPUT_CATALOG, OUTPUT_SUPPLEMENT, OUTPUT_VALIDATION, OUTPUT_JUNIT };

/* Fails if the option's file holds anything but an earlier output of this kind, or has a name by
 * which tsuyu would later read it as something else. Commands ask before they start their work. */
enum status output_check_kind(struct invocation *call, const char *option, enum output_kind kind);

/* The same, and fails too if the command line names that file as an input. */
enum status output_check(struct invocation *call, const char *option, enum output_kind kind);

/* The bytes go as they are to standard output, or atomically to the file that -o names. */
enum status output_write(struct invocation *call, struct str content);

/* One line on standard error for each. */
void print_omissions(struct invocation *call, const char *verb, omission_vec omissions);

#endif
