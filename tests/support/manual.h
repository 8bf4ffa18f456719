/* manual.h: the pages of the manual, and the commands that they show. */
#ifndef TESTS_MANUAL_H
#define TESTS_MANUAL_H

#include "tests/support/harness.h"

str_vec manual_pages(void); /* their paths, README.md first */

/* In their order, all but the "$" lines, which have their output beside them:
 *
 * - each line of an `sh` block, and a line or a CI step that starts with "tsuyu " in any other;
 * - a Python block or an MCP host's entry that starts tsuyu, as a shell would run it;
 * - code in a sentence or a table, if it has a space and follows "run", has the word tsuyu, make or
 *   sudo, or is one of tsuyu's commands with an option;
 * - the first column of a table of make's targets or VS Code's commands.
 */
str_vec manual_commands(const char *page);

/* Whether tests/discover/manual_test.c runs it. */
bool is_for_a_project(struct str command);

/* Runs it in that folder, where `tsuyu` is the program under test. */
struct outcome run_in_shell(const char *folder, struct str script, struct str input);

#endif
