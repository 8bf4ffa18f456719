/* markup.h: what the languages write for an editor: Markdown, and snippets. */
#ifndef LANG_MARKUP_H
#define LANG_MARKUP_H

#include "describe/markdown.h"
#include "resolve/plan.h"

/* An extern: its signature, the .NET member, and what to push for it, in order. On a supplement's
 * image, in which the extern has the same id, its documentation too. */
void markdown_extern(struct buf *out, struct resolver *r, extern_id id);

void snippet_text(struct buf *out, struct str text);                       /* shown as it stands */
void snippet_placeholder(struct buf *out, size_t number, struct str text); /* ${1:text} */

#endif
