/* ink.h: text for a terminal: its colours, and its width. */
#ifndef DESCRIBE_INK_H
#define DESCRIBE_INK_H

#include "base/buf.h"

enum ink { INK_PLAIN, INK_BOLD, INK_DIM, INK_RED, INK_GREEN, INK_YELLOW, INK_CYAN };

/* Control characters other than tab and newline come out as U+FFFD, so that a catalog or a source
 * file cannot drive the terminal. */
void ink_append(struct buf *out, enum ink ink, struct str text);

/* Terminal columns: two for most Japanese characters. */
size_t text_columns(struct str text);

#endif
