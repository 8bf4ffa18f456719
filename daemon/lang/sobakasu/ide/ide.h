/* ide.h: the editor's operations, each as struct language describes it.
 *
 * They read what check/typed.h stores, and judge nothing themselves.
 */
#ifndef SOBAKASU_IDE_H
#define SOBAKASU_IDE_H

#include "lang/language.h"

/* complete.c */
void sbk_complete(const struct analysis *a, uint32_t offset, struct completions *out);

/* signature_help.c */
void sbk_signature_help(const struct analysis *a, uint32_t offset, struct signature_help *out);

/* lookup.c */
void sbk_hover(const struct analysis *a, uint32_t offset, struct hover *out);
void sbk_definition(const struct analysis *a, uint32_t offset, location_vec *out);
void sbk_type_definition(const struct analysis *a, uint32_t offset, location_vec *out);

/* mentions.c */
void sbk_mentions(const struct analysis *a, struct span range, struct str name, mention_vec *out);
struct str sbk_judge_name(const struct analysis *a, const struct mention *mention,
                          struct str written, struct str *name);

/* aliases.c */
void sbk_aliases(const struct analysis *a, alias_vec *out);
bool sbk_has_wildcard(struct str text);

/* hidden_errors.c */
bool sbk_was_hidden(const struct diagnostic *fixed, const struct fix *fix,
                    const struct diagnostic *appeared, diagnostic_vec after);

/* decorations.c */
void sbk_hints(const struct analysis *a, struct span range, hint_vec *out);
void sbk_highlights(const struct analysis *a, struct span range, highlight_vec *out);

/* outline.c */
void sbk_outline(const struct analysis *a, outline_vec *out);
void sbk_folds(const struct analysis *a, fold_vec *out);

#endif
