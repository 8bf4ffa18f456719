/* writing.h: Sobakasu text for people and for editors: names, headers, doc comments and `use`. */
#ifndef SOBAKASU_WRITING_H
#define SOBAKASU_WRITING_H

#include "lang/sobakasu/events.h"
#include "lang/sobakasu/names.h"

/* A name as it must be typed: between back-quotes if it is no word, or a reserved one. The result
 * may borrow from `name`. */
struct str sbk_spelled(struct arena *arena, struct str name);

struct str sbk_with_separator(struct arena *arena, struct str dotted, const char *separator);

/* A type as its annotation has it, with each path cut to its last name. */
void sbk_append_written_type(struct buf *out, const struct node *type);

/* `<T>(self, a: f32) -> T`, from the syntax alone. `parameters` may be NULL; it gets where each
 * parameter lies in `out`, with `state` first if `lists_state`. */
void sbk_append_signature(struct buf *out, const struct decl *function, bool lists_state,
                          span_vec *parameters);

/* The declaration on one line, without its body. `type` is what is known of a value, or NULL. */
void sbk_append_header(struct buf *out, const struct module *viewer, struct decl *decl,
                       const struct sbk_type *type);

/* The `///` lines right above a declaration, as a paragraph of Markdown. */
void sbk_append_doc_comment(struct buf *out, const struct decl *decl);

/* Header, doc comment and the externs behind it, as Markdown. `out` grows in an arena. */
void sbk_append_documentation(struct buf *out, const struct module *viewer, struct decl *decl,
                              const struct sbk_type *type);

/* `(state, player: VRCPlayerApi)` and the result, if there is any of it. */
void sbk_append_event_signature(struct buf *out, const struct event *event, bool takes_state);

/* Adds `use` lines to one file: after its last, or else before its first declaration. */
struct importer {
    struct arena *arena;
    const char *separator;
    uint32_t offset;
    struct str before, after;
};

struct importer sbk_importer(struct arena *arena, const struct module *module);
struct str sbk_import_path(const struct importer *importer, const struct exported *exported);
struct edit sbk_import_edit(const struct importer *importer, const struct exported *exported);

struct str sbk_edited(struct arena *arena, struct str source, edit_vec edits); /* given in order */

#endif
