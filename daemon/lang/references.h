/* references.h: every mention of one thing in a project, whether its files are open or not.
 *
 * Nothing is indexed. A file is read for each search, and analysed only if it spells a name of the
 * thing.
 */
#ifndef LANG_REFERENCES_H
#define LANG_REFERENCES_H

#include "lang/language.h"

int mention_compare(const void *left, const void *right); /* by place, for sorting */

/* Those that touch the range and spell `name`, or any name if that is empty, in order. */
mention_vec mentions_in(const struct language *language, const struct analysis *a,
                        struct span range, struct str name);

/* The one that a cursor is on, or NULL. Between a name and an operator, it is the name. */
const struct mention *mention_at(const struct language *language, const struct analysis *a,
                                 uint32_t offset);

bool referent_equals(struct referent a, struct referent b);

/* Those of one text that spell and mean what `wanted` does. */
mention_vec occurrences_of(const struct language *language, const struct analysis *a,
                           const struct mention *wanted);

/* The analysis, whose arena is scratch space, ends with the call. `found` is in order. */
typedef void reference_visitor(void *context, const struct analysis *a, mention_vec found);

/* Visits each source that mentions the referent of `wanted`, by its own name or by any alias. The
 * analysed text comes first. A file that cannot be read is passed over. */
void references_visit(const struct language *language, const struct analysis *a,
                      const struct mention *wanted, reference_visitor *visit, void *context);

/* ---- Renaming ---- */

struct file_edits {
    struct source source;
    edit_vec edits; /* in order */
};

typedef VEC(struct file_edits) file_edits_vec;

/* Why no new name would do; empty if one may. */
struct str rename_refusal(const struct language *language, const struct analysis *a,
                          const struct mention *mention);

/* Gives the edits of every use, the analysed text's first; or none, and returns why. */
struct str rename_everywhere(const struct language *language, const struct analysis *a,
                             uint32_t offset, struct str name, file_edits_vec *out);

#endif
