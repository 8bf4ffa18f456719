/* features.h: the editor's operations, each as struct language describes it. */
#ifndef SOBAKASU_FEATURES_H
#define SOBAKASU_FEATURES_H

#include "lang/language.h"
#include "lang/sobakasu/old_names.h"

/* complete.c */
void sbk_complete(const struct analysis *a, uint32_t offset, struct completions *out);

/* help.c */
void sbk_signature_help(const struct analysis *a, uint32_t offset, struct signature_help *out);

/* mentions.c */
void sbk_hover(const struct analysis *a, uint32_t offset, struct hover *out);
void sbk_definition(const struct analysis *a, uint32_t offset, location_vec *out);
void sbk_mentions(const struct analysis *a, struct span range, struct str name, mention_vec *out);
struct str sbk_judge_name(const struct analysis *a, const struct mention *mention,
                          struct str written, struct str *name);
void sbk_hints(const struct analysis *a, struct span range, hint_vec *out);
void sbk_highlights(const struct analysis *a, struct span range, highlight_vec *out);

/* outline.c */
void sbk_outline(const struct analysis *a, outline_vec *out);
void sbk_folds(const struct analysis *a, fold_vec *out);

#endif
