/* fixes.h: applying edits to a text, and a language's safe fixes until none is left. */
#ifndef LANG_FIXES_H
#define LANG_FIXES_H

#include "lang/language.h"

/* By place. Insertions at one place keep their order. */
void edits_sort(edit_vec *edits);

/* The edits are sorted and do not overlap. What they insert gets the text's own line ends. */
struct str edits_apply(struct arena *arena, struct str text, edit_vec edits);

/* `inserted`, with each line end made `line_end`. */
struct str with_line_ends(struct arena *arena, struct str inserted, struct str line_end);

const struct fix *diagnostic_safe_fix(const struct diagnostic *diagnostic); /* or NULL */

/* For a host that offers fixes. Most are guesses, so those of each diagnostic that touches the
 * range are made on trial, and kept only if they take it away and bring no other error. `list` is
 * the analysed text's, from source_diagnose. Past a limit of work the rest are kept untried. */
void fixes_drop_unsound(const struct language *language, const struct analysis *a,
                        diagnostic_vec list, struct span range);

/* Diagnoses and fixes the analysed text again and again. The result is in the analysis's arena. */
struct str fixes_apply_safe(const struct language *language, const struct analysis *a,
                            size_t *count);

#endif
