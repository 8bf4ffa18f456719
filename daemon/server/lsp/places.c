/* places.c: between a language's byte offsets and the protocol's positions, ranges and edits. */
#include "lang/fixes.h"
#include "lang/markup.h"
#include "server/lsp/handlers.h"
#include "server/lsp/uri.h"

struct ruler ruler_of_document(const struct editor *editor, const struct document *document)
{
    struct str text = { document->text.ptr, document->text.len };
    return (struct ruler){ { text, editor->unit },
                           (uint32_t)(text.len - str_without_bom(text).len) };
}

struct ruler ruler_of_source(const struct editor *editor, struct source source)
{
    return (struct ruler){ { source.text, editor->unit } };
}

struct position ruler_position(struct ruler *ruler, uint32_t offset)
{
    return line_cursor_position(&ruler->cursor, offset + ruler->bom_bytes);
}

static uint32_t after_bom(const struct ruler *ruler, uint32_t offset)
{
    return MAX(offset, ruler->bom_bytes) - ruler->bom_bytes;
}

static enum status read_offset(struct request *req, const json_t *object, const char *name,
                               struct line_cursor *cursor, uint32_t *offset)
{
    const json_t *value = NULL;
    struct position position = { 0 };
    TRY(param_object(req, object, name, PARAM_REQUIRED, &value));
    TRY(param_uint(req, value, "line", PARAM_REQUIRED, &position.line));
    TRY(param_uint(req, value, "character", PARAM_REQUIRED, &position.column));
    *offset = line_cursor_offset(cursor, position);
    return STATUS_OK;
}

enum status read_range(struct request *req, const json_t *object, struct line_cursor *cursor,
                       struct span *span)
{
    const json_t *range = NULL;
    uint32_t start = 0, end = (uint32_t)cursor->text.len;
    TRY(param_object(req, object, "range", PARAM_OPTIONAL, &range));
    if (range) {
        TRY(read_offset(req, range, "start", cursor, &start));
        TRY(read_offset(req, range, "end", cursor, &end));
    }
    *span = (struct span){ MIN(start, end), MAX(start, end) };
    return STATUS_OK;
}

enum status subject_open(struct request *req, struct subject *subject)
{
    struct editor *editor = editor_of(req);
    struct document *document;
    struct str uri;
    TRY(document_of_request(req, &document, &uri));
    TRY(workspace_update(editor, document->workspace));
    *subject = subject_of_document(editor, document, req->arena);
    subject->uri = uri;
    return STATUS_OK;
}

static void diagnose_nothing(const struct analysis *a, diagnostic_vec *out)
{
    (void)a;
    (void)out;
}

/* For a file that its compiler does not see, such as a plain MonoBehaviour. */
static const struct language silent_language = { .takes_any_bytes = true,
                                                 .diagnose = diagnose_nothing };

struct subject subject_of_document(struct editor *editor, struct document *document,
                                   struct arena *arena)
{
    struct workspace *workspace = document->workspace;
    struct subject subject = {
        .editor = editor,
        .document = document,
        .language = document->language,
        .uri = str_from(document->uri),
        .analysis = codebase_analysis(&workspace->codebase, arena, document->language,
                                      document_source(document)),
        .ruler = ruler_of_document(editor, document),
    };
    if (!source_is_compiled(subject.language, &subject.analysis))
        subject.language = &silent_language;
    return subject;
}

/* The one whose project or library holds the path, or NULL. */
static struct workspace *workspace_around(const struct editor *editor, const char *path)
{
    for (struct workspace *workspace = editor->workspaces; workspace; workspace = workspace->next) {
        const struct environment *environment = &workspace->codebase.environment;
        if ((environment->root && source_is_within(path, environment->root)) ||
            (environment->library && source_is_within(path, environment->library)))
            return workspace;
    }
    return NULL;
}

enum status subject_open_file(struct request *req, struct str uri, struct subject *subject)
{
    struct editor *editor = editor_of(req);
    TRY(workspaces_update(editor));
    struct document *document = document_by_uri(editor, req->arena, uri);
    if (document) {
        *subject = subject_of_document(editor, document, req->arena);
        return STATUS_OK;
    }

    const char *path = uri_to_path(req->arena, uri);
    const struct language *language = language_by_path(uri);
    struct workspace *workspace = path && language ? workspace_around(editor, path) : NULL;
    struct source source;
    if (!workspace)
        return request_fail(req, RPC_INVALID_PARAMS, "%s is no source of an open project", uri.ptr);
    TRY(source_read(req->arena, path, &source, &req->error));
    if (source_find_bad_byte(source.text) != STR_NOT_FOUND)
        return request_fail(req, RPC_REQUEST_FAILED, "%s is not UTF-8", path);
    *subject = (struct subject){
        .editor = editor,
        .language = language,
        .uri = uri,
        .analysis = codebase_analysis(&workspace->codebase, req->arena, language, source),
        .ruler = ruler_of_source(editor, source),
    };
    return STATUS_OK;
}

enum status subject_read_position(struct request *req, const json_t *object, const char *name,
                                  struct subject *subject)
{
    TRY(read_offset(req, object, name, &subject->ruler.cursor, &subject->offset));
    subject->offset = after_bom(&subject->ruler, subject->offset);
    return STATUS_OK;
}

enum status subject_open_at_position(struct request *req, struct subject *subject)
{
    TRY(subject_open(req, subject));
    return subject_read_position(req, req->params, "position", subject);
}

struct address address_of(const struct subject *subject, struct source source)
{
    if (strcmp(source.path, subject->analysis.source.path) == 0)
        return (struct address){ subject->uri, subject->ruler };
    const struct editor *editor = subject->editor;
    const struct document *document = document_by_path(editor, source.path);
    if (document && str_eq(document_source(document).text, source.text))
        return (struct address){ str_from(document->uri), ruler_of_document(editor, document) };
    return (struct address){ document ? str_from(document->uri)
                                      : uri_from_path(subject->analysis.arena, source.path),
                             ruler_of_source(editor, source) };
}

enum status subject_read_range(struct request *req, struct subject *subject, struct span *span)
{
    TRY(read_range(req, req->params, &subject->ruler.cursor, span));
    span->start = after_bom(&subject->ruler, span->start);
    span->end = after_bom(&subject->ruler, span->end);
    return STATUS_OK;
}

void write_position(struct json_writer *w, const char *key, struct position position)
{
    jw_object(w, key);
    jw_uint(w, "line", position.line);
    jw_uint(w, "character", position.column);
    jw_end_object(w);
}

void write_range(struct json_writer *w, const char *key, struct ruler *ruler, struct span span)
{
    jw_object(w, key);
    write_position(w, "start", ruler_position(ruler, span.start));
    write_position(w, "end", ruler_position(ruler, span.end));
    jw_end_object(w);
}

void write_location(struct json_writer *w, const char *key, struct str uri, struct ruler *ruler,
                    struct span span)
{
    jw_object(w, key);
    jw_str(w, "uri", uri);
    write_range(w, "range", ruler, span);
    jw_end_object(w);
}

void write_new_text(struct json_writer *w, const char *key, struct subject *subject,
                    struct str text)
{
    const struct analysis *a = &subject->analysis;
    jw_str(w, key, with_line_ends(a->arena, text, source_line_end(a->source.text)));
}

void write_edits(struct json_writer *w, const char *key, struct subject *subject,
                 const struct edit *edits, size_t count)
{
    jw_array(w, key);
    for (size_t i = 0; i < count; i++) {
        jw_object(w, NULL);
        write_range(w, "range", &subject->ruler, edits[i].span);
        write_new_text(w, "newText", subject, edits[i].text);
        jw_end_object(w);
    }
    jw_end_array(w);
}

void write_workspace_edit(struct json_writer *w, const char *key, struct subject *subject,
                          const struct file_edits *files, size_t count)
{
    jw_object(w, key);
    jw_object(w, "changes");
    for (size_t i = 0; i < count; i++) {
        struct address address = address_of(subject, files[i].source);
        struct subject edited = *subject;
        edited.analysis.source = files[i].source;
        edited.ruler = address.ruler;
        jw_key(w, address.uri);
        write_edits(w, NULL, &edited, files[i].edits.items, files[i].edits.count);
    }
    jw_end_object(w);
    jw_end_object(w);
}

void write_markup(struct json_writer *w, const char *key, const struct subject *subject,
                  enum capability markdown, struct str text)
{
    if (text.len == 0)
        return;
    bool is_markdown = subject->editor->can[markdown];
    jw_object(w, key);
    jw_cstr(w, "kind", is_markdown ? "markdown" : "plaintext");
    jw_str(w, "value", is_markdown ? text : markdown_to_plain(subject->analysis.arena, text));
    jw_end_object(w);
}
