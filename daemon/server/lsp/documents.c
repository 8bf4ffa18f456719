/* documents.c: keeping each open buffer in step with the editor's. */
#include "base/memory.h"
#include "server/lsp/handlers.h"
#include "server/lsp/uri.h"

#include <stdlib.h>

enum { DOCUMENT_LIMIT = 4096 };

struct document *document_by_path(const struct editor *editor, const char *path)
{
    for (struct document *document = editor->documents; document; document = document->next) {
        if (document->path && strcmp(document->path, path) == 0)
            return document;
    }
    return NULL;
}

struct document *document_by_uri(const struct editor *editor, struct arena *arena, struct str uri)
{
    for (struct document *document = editor->documents; document; document = document->next) {
        if (strcmp(document->uri, uri.ptr) == 0)
            return document;
    }
    const char *path = uri_to_path(arena, uri);
    return path ? document_by_path(editor, path) : NULL;
}

static enum status read_uri(struct request *req, const json_t **item, struct str *uri)
{
    TRY(param_object(req, req->params, "textDocument", PARAM_REQUIRED, item));
    return param_str(req, *item, "uri", PARAM_REQUIRED, uri);
}

enum status document_of_request(struct request *req, struct document **document, struct str *uri)
{
    const json_t *item = NULL;
    TRY(read_uri(req, &item, uri));
    *document = document_by_uri(editor_of(req), req->arena, *uri);
    if (!*document)
        return request_fail(req, RPC_INVALID_PARAMS,
                            "%s is not open as Sobakasu, Udon assembly or C#", uri->ptr);
    return STATUS_OK;
}

struct source document_source(const struct document *document)
{
    struct str text = { document->text.ptr, document->text.len };
    return (struct source){ document->path ? document->path : "untitled", str_without_bom(text) };
}

static void share(struct workspace *workspace, const struct document *document)
{
    if (document->path)
        files_set_unsaved(&workspace->codebase.files, document->path,
                          document_source(document).text);
}

static void share_everywhere(struct editor *editor, const struct document *document)
{
    for (struct workspace *workspace = editor->workspaces; workspace; workspace = workspace->next)
        share(workspace, document);
}

void documents_share(struct editor *editor, struct workspace *workspace)
{
    for (struct document *document = editor->documents; document; document = document->next)
        share(workspace, document);
}

void document_close(struct editor *editor, struct document *document)
{
    struct document **link = &editor->documents;
    while (*link != document)
        link = &(*link)->next;
    *link = document->next;
    editor->document_count--;
    if (editor->last_list.document == document)
        editor->last_list.document = NULL;

    workspace_leave(editor, document);
    for (struct workspace *other = editor->workspaces; other && document->path; other = other->next)
        files_drop_unsaved(&other->codebase.files, document->path);
    buf_free(&document->text);
    free(document->path);
    free(document->uri);
    free(document);
}

void document_refuse(struct editor *editor, struct str uri, const char *reason)
{
    window_warn_once(editor, arena_printf(&editor->scratch, "%s is not served: it is %s",
                                          uri.len ? uri.ptr : "a message", reason));
    struct document *document = uri.len ? document_by_uri(editor, &editor->scratch, uri) : NULL;
    if (!document)
        return;
    diagnostics_clear(editor, document);
    document_close(editor, document);
}

static void replace_text(struct buf *text, struct span span, struct str replacement)
{
    buf_reserve(text, replacement.len);
    memmove(text->ptr + span.start + replacement.len, text->ptr + span.end, text->len - span.end);
    memcpy(text->ptr + span.start, replacement.ptr, replacement.len);
    text->len = text->len - (span.end - span.start) + replacement.len;
    buf_str(text);
}

/* The compiler reads the file and not the buffer, so it is the file that must be UTF-8. */
static void check_encoding(struct document *document, struct arena *arena)
{
    struct source saved;
    struct error ignored;
    document->is_misencoded = document->path && !document->language->takes_any_bytes &&
                              source_read(arena, document->path, &saved, &ignored) == STATUS_OK &&
                              source_find_bad_byte(saved.text) != STR_NOT_FOUND;
}

static int64_t read_version(const struct request *req)
{
    return json_integer_value(
        json_object_get(json_object_get(req->params, "textDocument"), "version"));
}

enum status on_did_open(struct request *req)
{
    struct editor *editor = editor_of(req);
    const json_t *item = NULL;
    struct str uri, text;
    TRY(read_uri(req, &item, &uri));
    TRY(param_str(req, item, "text", PARAM_REQUIRED, &text));

    const struct language *language = language_by_id(json_get_str(item, "languageId"));
    if (!language)
        language = language_by_path(uri);
    if (!language)
        return STATUS_OK;

    struct document *earlier = document_by_uri(editor, req->arena, uri);
    if (earlier)
        document_close(editor, earlier);
    if (editor->document_count == DOCUMENT_LIMIT) {
        window_warn_once(editor, arena_printf(req->arena, "at most %d files can be open at once",
                                              DOCUMENT_LIMIT));
        return STATUS_OK;
    }

    const char *path = uri_to_path(req->arena, uri);
    struct document *document = xcalloc(1, sizeof *document);
    *document = (struct document){
        .next = editor->documents,
        .uri = xstrdup(uri.ptr),
        .path = path ? xstrdup(path) : NULL,
        .language = language,
        .version = read_version(req),
    };
    editor->documents = document;
    editor->document_count++;
    replace_text(&document->text, (struct span){ 0 }, text);
    share_everywhere(editor, document);
    check_encoding(document, req->arena);
    if (!workspace_join(editor, document))
        document_close(editor, document);
    return STATUS_OK;
}

static enum status apply_change(struct request *req, struct document *document,
                                const json_t *change)
{
    struct line_cursor cursor = ruler_of_document(editor_of(req), document).cursor;
    struct span span;
    struct str text;
    TRY(read_range(req, change, &cursor, &span));
    TRY(param_str(req, change, "text", PARAM_REQUIRED, &text));
    if (document->text.len - (span.end - span.start) + text.len > SOURCE_SIZE_LIMIT)
        return error_set(&req->error, STATUS_LIMIT, "it is larger than %d MB",
                         SOURCE_SIZE_LIMIT >> 20);
    replace_text(&document->text, span, text);
    return STATUS_OK;
}

enum status on_did_change(struct request *req)
{
    struct editor *editor = editor_of(req);
    struct document *document;
    struct str uri;
    const json_t *changes = NULL;
    TRY(document_of_request(req, &document, &uri));
    TRY(param_array(req, req->params, "contentChanges", PARAM_REQUIRED, &changes));

    for (size_t i = 0; i < json_array_size(changes); i++) {
        if (apply_change(req, document, json_array_get(changes, i)) == STATUS_OK)
            continue;
        /* Answers about a text that is out of step would be wrong, and their edits harmful. */
        window_warn(editor, arena_printf(req->arena, "cannot follow an edit to %s (%s); reopen it",
                                         uri.ptr, req->error.message));
        diagnostics_clear(editor, document);
        document_close(editor, document);
        return STATUS_OK;
    }
    document->version = read_version(req);
    share_everywhere(editor, document);
    diagnostics_schedule(editor, document);
    return STATUS_OK;
}

enum status on_did_save(struct request *req)
{
    struct document *document;
    struct str uri;
    TRY(document_of_request(req, &document, &uri));

    bool was_misencoded = document->is_misencoded;
    check_encoding(document, req->arena);
    if (document->is_misencoded != was_misencoded)
        diagnostics_schedule(editor_of(req), document);
    workspaces_look(editor_of(req));
    return STATUS_OK;
}

enum status on_did_close(struct request *req)
{
    struct document *document;
    struct str uri;
    TRY(document_of_request(req, &document, &uri));
    diagnostics_clear(editor_of(req), document);
    document_close(editor_of(req), document);
    return STATUS_OK;
}
