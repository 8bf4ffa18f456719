/* navigation.c: from a name to its definition and its other mentions, and renaming them. */
#include "server/lsp/handlers.h"

enum { HIGHLIGHT_READ = 2, HIGHLIGHT_WRITE = 3 };

enum status on_definition(struct request *req)
{
    struct subject subject;
    location_vec places = { 0 };
    TRY(subject_open_at_position(req, &subject));
    if (subject.language->definition)
        subject.language->definition(&subject.analysis, subject.offset, &places);

    jw_array(req->out, NULL);
    for (size_t i = 0; i < places.count; i++) {
        const struct location *place = &places.items[i];
        if (place->source.text.ptr == subject.analysis.source.text.ptr) {
            write_location(req->out, NULL, subject.uri, &subject.ruler, place->span);
            continue;
        }
        struct ruler ruler = ruler_of_source(subject.editor, place->source);
        write_location(req->out, NULL, uri_of_path(subject.editor, req->arena, place->source.path),
                       &ruler, place->span);
    }
    jw_end_array(req->out);
    return STATUS_OK;
}

static enum status find_occurrences(struct request *req, struct subject *subject,
                                    struct occurrences *found)
{
    *found = (struct occurrences){ 0 };
    TRY(subject_open_at_position(req, subject));
    if (subject->language->occurrences)
        subject->language->occurrences(&subject->analysis, subject->offset, found);
    return STATUS_OK;
}

enum status on_references(struct request *req)
{
    struct subject subject;
    struct occurrences found;
    bool wants_declaration = true;
    TRY(param_bool(req, json_object_get(req->params, "context"), "includeDeclaration",
                   PARAM_OPTIONAL, &wants_declaration));
    TRY(find_occurrences(req, &subject, &found));

    jw_array(req->out, NULL);
    for (size_t i = 0; i < found.items.count; i++) {
        if (wants_declaration || !found.items.items[i].is_declaration)
            write_location(req->out, NULL, subject.uri, &subject.ruler, found.items.items[i].span);
    }
    jw_end_array(req->out);
    return STATUS_OK;
}

enum status on_document_highlight(struct request *req)
{
    struct subject subject;
    struct occurrences found;
    TRY(find_occurrences(req, &subject, &found));

    jw_array(req->out, NULL);
    for (size_t i = 0; i < found.items.count; i++) {
        const struct occurrence *mention = &found.items.items[i];
        jw_object(req->out, NULL);
        write_range(req->out, "range", &subject.ruler, mention->span);
        jw_int(req->out, "kind", mention->is_declaration ? HIGHLIGHT_WRITE : HIGHLIGHT_READ);
        jw_end_object(req->out);
    }
    jw_end_array(req->out);
    return STATUS_OK;
}

enum status on_prepare_rename(struct request *req)
{
    struct subject subject;
    struct occurrences found;
    TRY(find_occurrences(req, &subject, &found));
    if (found.rename_refusal.len)
        return request_fail(req, RPC_REQUEST_FAILED, "%.*s", STR_ARG(found.rename_refusal));

    for (size_t i = 0; i < found.items.count; i++) {
        if (span_touches(found.items.items[i].span, subject.offset)) {
            write_range(req->out, NULL, &subject.ruler, found.items.items[i].span);
            break;
        }
    }
    return STATUS_OK;
}

enum status on_rename(struct request *req)
{
    struct subject subject;
    struct str name;
    TRY(param_str(req, req->params, "newName", PARAM_REQUIRED, &name));
    TRY(subject_open_at_position(req, &subject));
    if (!subject.language->rename)
        return STATUS_OK;

    edit_vec edits = { 0 };
    struct str refusal = subject.language->rename(&subject.analysis, subject.offset, name, &edits);
    if (refusal.len)
        return request_fail(req, RPC_REQUEST_FAILED, "%.*s", STR_ARG(refusal));
    write_workspace_edit(req->out, NULL, &subject, edits);
    return STATUS_OK;
}
