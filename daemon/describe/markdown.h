/* markdown.h: Markdown in which the user's text stays text. */
#ifndef DESCRIBE_MARKDOWN_H
#define DESCRIBE_MARKDOWN_H

#include "base/buf.h"

void markdown_text(struct buf *out, struct str text); /* shown as it stands */
/* Markdown that the user wrote, as in a doc comment. HTML and images in it become text, and no
 * code is left open. */
void markdown_prose(struct buf *out, struct str markdown);
void markdown_code(struct buf *out, struct str text); /* inline */

/* Each of these starts a new paragraph if `out` is not empty. */
void markdown_paragraph(struct buf *out);
void markdown_block(struct buf *out, const char *language, struct str code);

/* Drops the markup that the functions above write, for editors that show plain text. */
struct str markdown_to_plain(struct arena *arena, struct str markdown);

#endif
