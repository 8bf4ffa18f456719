/* terminal.h: output for people. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "base/vec.h"
#include "describe/ink.h"

#include <stdio.h>

bool is_terminal(FILE *stream);  /* stdout or stderr */
bool wants_colour(FILE *stream); /* on a terminal, unless NO_COLOR is set */

/* As ink_append writes it, and in colour only where that is wanted. */
void print_ink(FILE *stream, enum ink ink, struct str text);

/* The same, then a line break; or spaces up to `columns`. */
void print_line(FILE *stream, enum ink ink, struct str text);
void print_padded(FILE *stream, enum ink ink, struct str text, size_t columns);

/* One line on standard error: "tsuyu: <text>". */
void print_notice(struct str text);
void print_notices(str_vec notices);

/* Appends text from a catalog, with U+FFFD for each control character, line breaks too. */
void put_visible(struct buf *out, struct str text);

#endif
