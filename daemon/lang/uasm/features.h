/* features.h: the operations of uasm_language. lang/language.h says what each one does. */
#ifndef UASM_FEATURES_H
#define UASM_FEATURES_H

#include "base/buf.h"
#include "lang/uasm/program.h"

void uasm_diagnose(const struct analysis *a, diagnostic_vec *out);
void uasm_complete(const struct analysis *a, uint32_t offset, struct completions *out);

void uasm_hover(const struct analysis *a, uint32_t offset, struct hover *out);
void uasm_signature_help(const struct analysis *a, uint32_t offset, struct signature_help *out);
void uasm_hints(const struct analysis *a, struct span range, hint_vec *out);
void uasm_extern_uses(const struct analysis *a, extern_use_vec *out);

void uasm_definition(const struct analysis *a, uint32_t offset, location_vec *out);
void uasm_mentions(const struct analysis *a, struct span range, struct str name, mention_vec *out);
struct str uasm_judge_name(const struct analysis *a, const struct mention *mention,
                           struct str written, struct str *name);
const struct diagnostic *uasm_format(const struct analysis *a, edit_vec *out);
void uasm_outline(const struct analysis *a, outline_vec *out);
void uasm_folds(const struct analysis *a, fold_vec *out);
void uasm_highlights(const struct analysis *a, struct span range, highlight_vec *out);

/* ---- Shared among them ---- */

const struct uasm_mention *uasm_mention_at(const struct uasm_program *program, uint32_t offset);
enum symbol_kind uasm_symbol_kind(const struct uasm_symbol *symbol);

struct resolver;
void uasm_report_unknown_extern(const struct resolver *r, diagnostic_vec *out, struct span span,
                                struct str signature);

/* `word` is the token under the cursor. */
void uasm_offer_externs(const struct analysis *a, struct uasm_token word, struct completions *list);

struct udon_event;
void uasm_describe_event(struct buf *out, const struct udon_event *event);

/* What to show an extern as. */
enum symbol_kind uasm_extern_kind(const struct image *image, extern_id id);

#endif
