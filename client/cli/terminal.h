/* terminal.h: output for people. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "base/str.h"

#include <stdio.h>

enum ink { INK_PLAIN, INK_BOLD, INK_DIM, INK_RED, INK_GREEN, INK_YELLOW, INK_CYAN };

bool is_terminal(FILE *stream); /* stdout or stderr */

/* Writes text, in colour on a terminal unless NO_COLOR is set. Control characters other than tab
 * and newline come out as U+FFFD, so that a catalog or a source file cannot drive the terminal. */
void print_ink(FILE *stream, enum ink ink, struct str text);

/* The same, then spaces up to `columns`. */
void print_padded(FILE *stream, enum ink ink, struct str text, size_t columns);

/* Terminal columns: two for most Japanese characters. */
size_t text_columns(struct str text);

/* One line on standard error: "tsuyu: <text>". */
void print_notice(struct str text);

#endif
