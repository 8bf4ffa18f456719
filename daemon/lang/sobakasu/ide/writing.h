/* writing.h: declarations as a person is shown them. Each buffer grows in an arena. */
#ifndef SOBAKASU_IDE_WRITING_H
#define SOBAKASU_IDE_WRITING_H

#include "lang/sobakasu/ide/walk.h"

/* A type as its annotation has it, with each path cut to its last name. */
void sbk_append_written_type(struct buf *out, const struct node *type);

/* `<T>(self, a: f32) -> T`, from the syntax alone. `parameters` may be NULL; it gets where each
 * parameter lies in `out`, with `state` first if `lists_state`. */
void sbk_append_signature(struct buf *out, const struct decl *function, bool lists_state,
                          span_vec *parameters);

/* ` -> T` for a binding that does not write its result; otherwise nothing. */
void sbk_append_inferred_result(struct buf *out, struct module *viewer, const struct decl *binding);

/* The declaration on one line, without its body. `type` is what is known of a value, or NO_ID. */
void sbk_append_header(struct buf *out, struct module *viewer, const struct decl *decl,
                       type_id type);

/* The `///` lines right above a declaration, as a paragraph of Markdown. */
void sbk_append_doc_comment(struct buf *out, const struct decl *decl);

/* Header, doc comment and the externs behind it, as Markdown. */
void sbk_append_documentation(struct buf *out, struct module *viewer, const struct decl *decl,
                              type_id type);

void sbk_append_extern(struct buf *out, const struct library *library, extern_id signature);

#endif
