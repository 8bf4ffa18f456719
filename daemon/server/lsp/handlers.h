/* handlers.h: the handlers in lsp.c's table, and what they share to read and write places. */
#ifndef SERVER_LSP_HANDLERS_H
#define SERVER_LSP_HANDLERS_H

#include "lang/references.h"
#include "server/lsp/editor.h"

#define FIX_ALL_KIND "source.fixAll.tsuyu" /* the code action that an editor can run on saving */

/* A text, as the editor counts places in it. */
struct ruler {
    struct line_cursor cursor;
    uint32_t bom_bytes; /* what the editor counts before a language's offset 0 */
};

struct ruler ruler_of_document(const struct editor *editor, const struct document *document);
struct ruler ruler_of_source(const struct editor *editor, struct source source);
struct position ruler_position(struct ruler *ruler, uint32_t offset);

/* The document that a request is about, ready to be analysed. */
struct subject {
    struct editor *editor;
    struct document *document; /* NULL after subject_open_file, for a file that is not open */
    const struct language *language;
    struct str uri; /* in this request's spelling */
    struct analysis analysis;
    struct ruler ruler;
    uint32_t offset; /* of the request's `position` */
};

/* Only after workspace_update has succeeded. */
struct subject subject_of_document(struct editor *editor, struct document *document,
                                   struct arena *arena);

/* Each is STATUS_BUSY while the catalog loads, which makes the request wait. */
enum status subject_open(struct request *req, struct subject *subject);
enum status subject_open_at_position(struct request *req, struct subject *subject);

enum status subject_open_file(struct request *req, struct str uri, struct subject *subject);

/* Sets the subject's `offset`. */
enum status subject_read_position(struct request *req, const json_t *object, const char *name,
                                  struct subject *subject);

/* A search of the project reads its files as they are now, so the caches must know of the same. */
void look_before_search(const struct request *req);

/* The one at `offset`, if its meaning is known; else NULL. */
const struct mention *subject_mention(const struct subject *subject);

/* How the editor names a file and counts in it. */
struct address {
    struct str uri;
    struct ruler ruler;
};

struct address address_of(const struct subject *subject, struct source source);

/* The `range` in `object`, in order; the whole text if there is none. */
enum status read_range(struct request *req, const json_t *object, struct line_cursor *cursor,
                       struct span *span);
enum status subject_read_range(struct request *req, struct subject *subject, struct span *span);

/* Of completion and signature help, where two lists would stand in each other's way. */
static inline bool is_left_to_another_server(const struct subject *subject)
{
    return subject->editor->can[HAS_CSHARP_SERVER] &&
           subject->language == language_by_id(STR("csharp"));
}

void write_position(struct json_writer *w, const char *key, struct position position);
void write_range(struct json_writer *w, const char *key, struct ruler *ruler, struct span span);
void write_location(struct json_writer *w, const char *key, struct str uri, struct ruler *ruler,
                    struct span span);

/* Text to insert, with the document's line ends. */
void write_new_text(struct json_writer *w, const char *key, struct subject *subject,
                    struct str text);
void write_edits(struct json_writer *w, const char *key, struct subject *subject,
                 const struct edit *edits, size_t count);
void write_workspace_edit(struct json_writer *w, const char *key, struct subject *subject,
                          const struct file_edits *files, size_t count);

/* Writes nothing for empty text. `markdown` names the capability that covers this place. */
void write_markup(struct json_writer *w, const char *key, const struct subject *subject,
                  enum capability markdown, struct str text);

/* symbols.c */
enum { OUTLINE_DEPTH_LIMIT = 16 };
outline_vec outline_of(const struct language *language, const struct analysis *a);
void begin_symbol(struct json_writer *w, struct str name, struct str container, int kind);

/* kinds.c. Without `all_kinds`, only those of the protocol's first version are used. */
int completion_kind_number(enum symbol_kind kind, bool all_kinds);
int symbol_kind_number(enum symbol_kind kind, bool all_kinds);
int token_type_number(enum symbol_kind kind);
void write_token_legend(struct json_writer *w, const char *key);

enum status on_did_open(struct request *req);
enum status on_did_change(struct request *req);
enum status on_did_save(struct request *req);
enum status on_did_close(struct request *req);
enum status on_project(struct request *req);
enum status on_code_action(struct request *req);
enum status on_completion(struct request *req);
enum status on_completion_resolve(struct request *req);
enum status on_hover(struct request *req);
enum status on_signature_help(struct request *req);
enum status on_definition(struct request *req);
enum status on_type_definition(struct request *req);
enum status on_prepare_call_hierarchy(struct request *req);
enum status on_incoming_calls(struct request *req);
enum status on_outgoing_calls(struct request *req);
enum status on_formatting(struct request *req);
enum status on_references(struct request *req);
enum status on_document_highlight(struct request *req);
enum status on_prepare_rename(struct request *req);
enum status on_rename(struct request *req);
enum status on_document_symbol(struct request *req);
enum status on_workspace_symbol(struct request *req);
enum status on_inlay_hint(struct request *req);
enum status on_semantic_tokens(struct request *req);
enum status on_folding_range(struct request *req);

#endif
