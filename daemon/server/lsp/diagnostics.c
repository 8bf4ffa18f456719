/* diagnostics.c: publishing diagnostics when the typing pauses, and their quick fixes. */
#include "lang/fixes.h"
#include "project/notices.h"
#include "server/lsp/handlers.h"

#include <uv.h>

enum {
    /* An editor asks for completions within a few milliseconds of the edit, if it asks at all. */
    PAUSE_MS = 25,
    PUBLISHED_LIMIT = 1000,
    NS_PER_MS = 1000 * 1000,
};

void diagnostics_schedule(struct editor *editor, struct document *document)
{
    document->needs_diagnostics = true;
    editor->quiet_from_ns = uv_hrtime() + (uint64_t)PAUSE_MS * NS_PER_MS;
}

/* Editors show a file in another encoding rightly, or with U+FFFD; either way, not as ASCII. */
static struct span first_foreign_line(struct str text)
{
    uint32_t at = 0;
    while (at < text.len && (unsigned char)text.ptr[at] < 0x80)
        at++;
    return source_line_at(text, at < text.len ? at : 0);
}

static diagnostic_vec diagnose(struct subject *subject)
{
    struct analysis *a = &subject->analysis;
    a->wants_hints = subject->editor->can[CAN_DIM];
    if (subject->document->is_misencoded)
        return source_encoding_error(a->arena, first_foreign_line(a->source.text));

    diagnostic_vec list = source_diagnose(subject->language, a);
    list.count = MIN(list.count, PUBLISHED_LIMIT);
    return list;
}

static void write_notes(struct json_writer *w, const struct subject *subject,
                        const struct diagnostic *diagnostic)
{
    jw_array(w, "relatedInformation");
    for (size_t i = 0; i < diagnostic->notes.count; i++) {
        const struct note *note = &diagnostic->notes.items[i];
        struct address address = address_of(subject, note->location.source);
        jw_object(w, NULL);
        write_location(w, "location", address.uri, &address.ruler, note->location.span);
        jw_str(w, "message", note->message);
        jw_end_object(w);
    }
    jw_end_array(w);
}

static void write_diagnostic(struct json_writer *w, struct subject *subject,
                             const struct diagnostic *diagnostic)
{
    jw_object(w, NULL);
    write_range(w, "range", &subject->ruler, diagnostic->span);
    static const int numbers[] = {
        [SEVERITY_ERROR] = 1, [SEVERITY_WARNING] = 2, [SEVERITY_HINT] = 4
    };
    jw_int(w, "severity", numbers[diagnostic->severity]);
    if (diagnostic->severity == SEVERITY_HINT)
        jw_raw(w, "tags", STR("[1]")); /* unnecessary */
    jw_cstr(w, "code", diagnostic->code);
    jw_cstr(w, "source", "tsuyu");
    jw_str(w, "message", diagnostic->message);
    if (diagnostic->notes.count)
        write_notes(w, subject, diagnostic);
    jw_end_object(w);
}

static void publish(struct subject *subject, diagnostic_vec list)
{
    struct editor *editor = subject->editor;
    const struct document *document = subject->document;
    struct json_writer *w =
        session_begin_notification(editor->session, "textDocument/publishDiagnostics");
    jw_object(w, NULL);
    jw_cstr(w, "uri", document->uri);
    jw_int(w, "version", document->version);
    jw_array(w, "diagnostics");
    for (size_t i = 0; i < list.count; i++)
        write_diagnostic(w, subject, &list.items[i]);
    jw_end_array(w);
    jw_end_object(w);
    session_send(editor->session);
}

void diagnostics_clear(struct editor *editor, struct document *document)
{
    publish(&(struct subject){ editor, document }, (diagnostic_vec){ 0 });
}

static uint64_t revision_of(const struct document *document)
{
    return document->workspace->codebase.revisions[language_index(document->language)];
}

/* Marks the documents that a change of another file, or of the catalog, has reached. */
static void follow_other_files(struct editor *editor)
{
    for (struct workspace *workspace = editor->workspaces; workspace; workspace = workspace->next)
        codebase_update(&workspace->codebase);
    for (struct document *document = editor->documents; document; document = document->next) {
        if (document->needs_diagnostics || document->revision == revision_of(document))
            continue;
        document->needs_diagnostics = true;
        editor->needs_refresh = true;
    }
}

static void diagnose_and_publish(struct editor *editor, struct document *document)
{
    struct subject subject = subject_of_document(editor, document, &editor->scratch);
    const struct workspace *workspace = document->workspace;
    if (workspace->shared && subject.language == document->language)
        window_warn_once(editor, project_lack_notice(&editor->scratch, &workspace->project,
                                                     document->language->needs_library));
    diagnostic_vec list = diagnose(&subject);
    publish(&subject, list);

    document->revision = revision_of(document);
    document->needs_diagnostics = document->has_fixes = false;
    for (size_t i = 0; i < list.count; i++)
        document->has_fixes |= list.items[i].fixes.count > 0;
    arena_reset(&editor->scratch);
}

/* One document at a time, so that a request waits for at most one. */
bool diagnostics_publish_next(struct editor *editor)
{
    uint64_t now_ns = uv_hrtime();
    if (now_ns < editor->quiet_from_ns) {
        unsigned delay_ms = (unsigned)((editor->quiet_from_ns - now_ns) / NS_PER_MS) + 1;
        session_wake_after(editor->session, delay_ms);
        return false;
    }
    follow_other_files(editor);
    for (struct document *document = editor->documents; document; document = document->next) {
        if (!document->needs_diagnostics)
            continue;
        if (workspace_update(editor, document->workspace) == STATUS_OK) {
            diagnose_and_publish(editor, document);
            return true;
        }
    }
    return false;
}

/* Whether the request's `only` names the kind, or one that it belongs to. */
static bool asks_for(const struct request *req, const char *kind)
{
    const json_t *only = json_object_get(json_object_get(req->params, "context"), "only");
    for (size_t i = 0; i < json_array_size(only); i++) {
        struct str rest = str_from(kind);
        if (str_strip_prefix(&rest, json_str(json_array_get(only, i))) &&
            (!rest.len || rest.ptr[0] == '.'))
            return true;
    }
    return false;
}

static void write_fixes(struct json_writer *w, struct subject *subject,
                        const struct diagnostic *diagnostic)
{
    for (size_t i = 0; i < diagnostic->fixes.count; i++) {
        jw_object(w, NULL);
        jw_str(w, "title", diagnostic->fixes.items[i].title);
        jw_cstr(w, "kind", "quickfix");
        jw_bool(w, "isPreferred", i == 0);
        jw_array(w, "diagnostics");
        write_diagnostic(w, subject, diagnostic);
        jw_end_array(w);
        struct file_edits file = { subject->analysis.source, diagnostic->fixes.items[i].edits };
        write_workspace_edit(w, "edit", subject, &file, 1);
        jw_end_object(w);
    }
}

/* What `check --fix` would do, as one edit from the first line that changes to the last. */
static void write_all_fixes(struct json_writer *w, struct subject *subject, const char *kind,
                            size_t least_count)
{
    size_t count = 0;
    struct source source = subject->analysis.source;
    struct str old = source.text,
               new = fixes_apply_safe(subject->language, &subject->analysis, &count);
    if (count < least_count)
        return;
    size_t head = 0, tail = 0, shorter = MIN(old.len, new.len);
    while (head < shorter && old.ptr[head] == new.ptr[head])
        head++;
    head = source_line_at(old, (uint32_t)head).start;
    while (head + tail < shorter && old.ptr[old.len - tail - 1] == new.ptr[new.len - tail - 1])
        tail++;
    while (tail > 0 && tail < old.len && old.ptr[old.len - tail - 1] != '\n')
        tail--;
    struct edit edit = { { (uint32_t)head, (uint32_t)(old.len - tail) },
                         str_slice(new, head, new.len - tail) };

    jw_object(w, NULL);
    jw_cstr(w, "title", "Apply every safe fix in this file");
    jw_cstr(w, "kind", kind);
    write_workspace_edit(w, "edit", subject, &(struct file_edits){ source, { &edit, 1 } }, 1);
    jw_end_object(w);
}

static void write_quick_fixes(struct json_writer *w, struct subject *subject, struct span range)
{
    diagnostic_vec list = diagnose(subject);
    fixes_drop_unsound(subject->language, &subject->analysis, list, range);
    bool has_safe_fix = false;
    for (size_t i = 0; i < list.count; i++) {
        if (!spans_touch(list.items[i].span, range))
            continue;
        write_fixes(w, subject, &list.items[i]);
        has_safe_fix |= diagnostic_safe_fix(&list.items[i]) != NULL;
    }
    if (has_safe_fix)
        write_all_fixes(w, subject, "quickfix", 2);
}

enum status on_code_action(struct request *req)
{
    struct subject subject;
    struct span range;
    TRY(subject_open(req, &subject));
    TRY(subject_read_range(req, &subject, &range));

    /* Editors ask whenever the cursor moves, and mostly there is nothing to fix. */
    const struct document *document = subject.document;
    bool may_fix =
        subject.editor->can[CAN_QUICK_FIX] && (document->has_fixes || document->needs_diagnostics);
    bool asks_for_any =
        json_array_size(json_object_get(json_object_get(req->params, "context"), "only")) == 0;
    jw_array(req->out, NULL);
    if (may_fix && (asks_for_any || asks_for(req, "quickfix")))
        write_quick_fixes(req->out, &subject, range);
    if (may_fix && asks_for(req, FIX_ALL_KIND))
        write_all_fixes(req->out, &subject, FIX_ALL_KIND, 1);
    jw_end_array(req->out);
    return STATUS_OK;
}
