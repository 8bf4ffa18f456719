/* layout.h: what formatters share: saying what white space belongs before each token or comment.
 *
 * Only white space is ever edited, so no token or comment can be lost, and a line end that stays
 * keeps its kind.
 */
#ifndef LANG_LAYOUT_H
#define LANG_LAYOUT_H

#include "lang/language.h"

enum { BLANK_LINE = 2 }; /* as a number of line breaks; a formatter keeps no more */

/* Start one as { arena, text, edits }. */
struct layout {
    struct arena *arena;
    struct str text;
    edit_vec *edits;
    uint32_t end; /* of the last piece that was placed */
};

/* The line breaks that are written between the last piece and `offset`, up to BLANK_LINE. */
unsigned layout_breaks_before(const struct layout *layout, uint32_t offset);

/* Puts the next piece after so many line breaks and then spaces. The first gets no line break. */
void layout_place(struct layout *layout, struct span piece, unsigned breaks, unsigned spaces);

void layout_finish(struct layout *layout); /* ends the last line */

#endif
