/* navigation.c: from a name to its definition and its other mentions, and renaming them. */
#include "lang/references.h"
#include "server/lsp/handlers.h"

enum { HIGHLIGHT_READ = 2, HIGHLIGHT_WRITE = 3 };

typedef void place_finder(const struct analysis *a, uint32_t offset, location_vec *out);

static void write_places(struct json_writer *w, const struct subject *subject, place_finder *find)
{
    location_vec places = { 0 };
    if (find)
        find(&subject->analysis, subject->offset, &places);
    jw_array(w, NULL);
    for (size_t i = 0; i < places.count; i++) {
        struct address address = address_of(subject, places.items[i].source);
        write_location(w, NULL, address.uri, &address.ruler, places.items[i].span);
    }
    jw_end_array(w);
}

enum status on_definition(struct request *req)
{
    struct subject subject;
    TRY(subject_open_at_position(req, &subject));
    write_places(req->out, &subject, subject.language->definition);
    return STATUS_OK;
}

enum status on_type_definition(struct request *req)
{
    struct subject subject;
    TRY(subject_open_at_position(req, &subject));
    write_places(req->out, &subject, subject.language->type_definition);
    return STATUS_OK;
}

void look_before_search(const struct request *req)
{
    for (struct workspace *w = editor_of(req)->workspaces; w; w = w->next)
        files_look(&w->codebase.files);
}

const struct mention *subject_mention(const struct subject *subject)
{
    const struct mention *mention =
        mention_at(subject->language, &subject->analysis, subject->offset);
    return mention && !(mention->flags & MENTION_IS_LOST) ? mention : NULL;
}

struct reference_search {
    struct json_writer *out;
    const struct subject *subject;
    bool wants_declaration;
};

static void write_references(void *context, const struct analysis *a, mention_vec found)
{
    struct reference_search *search = context;
    struct address address = address_of(search->subject, a->source);
    for (size_t i = 0; i < found.count; i++) {
        if (search->wants_declaration || !(found.items[i].flags & MENTION_DECLARES))
            write_location(search->out, NULL, address.uri, &address.ruler, found.items[i].span);
    }
}

enum status on_references(struct request *req)
{
    struct subject subject;
    struct reference_search search = { req->out, &subject, true };
    TRY(param_bool(req, json_object_get(req->params, "context"), "includeDeclaration",
                   PARAM_OPTIONAL, &search.wants_declaration));
    look_before_search(req);
    TRY(subject_open_at_position(req, &subject));
    const struct mention *wanted = subject_mention(&subject);

    jw_array(req->out, NULL);
    if (wanted)
        references_visit(subject.language, &subject.analysis, wanted, write_references, &search);
    jw_end_array(req->out);
    return STATUS_OK;
}

enum status on_document_highlight(struct request *req)
{
    struct subject subject;
    TRY(subject_open_at_position(req, &subject));
    const struct mention *wanted = subject_mention(&subject);
    mention_vec found = { 0 };
    if (wanted)
        found = occurrences_of(subject.language, &subject.analysis, wanted);

    jw_array(req->out, NULL);
    for (size_t i = 0; i < found.count; i++) {
        bool is_write = found.items[i].flags & (MENTION_DECLARES | MENTION_WRITES);
        jw_object(req->out, NULL);
        write_range(req->out, "range", &subject.ruler, found.items[i].span);
        jw_int(req->out, "kind", is_write ? HIGHLIGHT_WRITE : HIGHLIGHT_READ);
        jw_end_object(req->out);
    }
    jw_end_array(req->out);
    return STATUS_OK;
}

enum status on_prepare_rename(struct request *req)
{
    struct subject subject;
    TRY(subject_open_at_position(req, &subject));
    const struct mention *mention = mention_at(subject.language, &subject.analysis, subject.offset);
    if (!mention)
        return STATUS_OK;
    struct str refusal = rename_refusal(subject.language, &subject.analysis, mention);
    if (refusal.len)
        return request_fail(req, RPC_REQUEST_FAILED, "%.*s", STR_ARG(refusal));
    write_range(req->out, NULL, &subject.ruler, mention->span);
    return STATUS_OK;
}

enum status on_rename(struct request *req)
{
    struct subject subject;
    struct str name;
    TRY(param_str(req, req->params, "newName", PARAM_REQUIRED, &name));
    look_before_search(req);
    TRY(subject_open_at_position(req, &subject));
    if (!subject.language->mentions)
        return STATUS_OK;

    file_edits_vec files = { 0 };
    struct str refusal =
        rename_everywhere(subject.language, &subject.analysis, subject.offset, name, &files);
    if (refusal.len)
        return request_fail(req, RPC_REQUEST_FAILED, "%.*s", STR_ARG(refusal));
    write_workspace_edit(req->out, NULL, &subject, files.items, files.count);
    return STATUS_OK;
}
