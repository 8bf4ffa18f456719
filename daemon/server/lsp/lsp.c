/* lsp.c: the life of an editor's session, and the table of its methods. */
#include "base/memory.h"
#include "base/version.h"
#include "server/lsp/handlers.h"
#include "server/lsp/uri.h"
#include "server/methods.h"

#include <stdlib.h>
#include <uv.h>

enum { FOLDER_LIMIT = 256 };

static void close_everything(struct editor *editor)
{
    while (editor->documents)
        document_close(editor, editor->documents);
    workspace_leave(editor, &editor->visitor);
}

static void on_close(void *state)
{
    struct editor *editor = state;
    close_everything(editor);
    arena_free(&editor->index.arena);
    arena_free(&editor->scratch);
    arena_free(&editor->arena);
    free(editor);
}

static void on_catalog_event(void *state, enum catalog_event event)
{
    struct editor *editor = state;
    if (event == CATALOG_COMPILING)
        window_show_progress(editor, "Loading the Udon API catalog");
    editor->has_catalog_news = true;
}

static void on_oversized(void *state, const json_t *params, const char *reason)
{
    document_refuse(state, json_get_str(json_object_get(params, "textDocument"), "uri"), reason);
}

static void on_response(void *state, uint64_t id, bool is_error)
{
    window_take_response(state, id, is_error);
}

static void on_tick(void *state)
{
    struct editor *editor = state;
    /* Its end of our input can outlive the editor, in a process that inherited it. */
    if (editor->process_id && uv_kill(editor->process_id, 0) == UV_ESRCH)
        session_end(editor->session, 1);
    else if (uv_hrtime() >= editor->next_look_ns)
        workspaces_look(editor);
}

static bool on_drained(void *state)
{
    struct editor *editor = state;
    if (editor->has_catalog_news && workspaces_update(editor) == STATUS_OK) {
        editor->has_catalog_news = false;
        window_end_progress(editor);
    }
    if (editor->needs_refresh)
        window_refresh(editor);
    arena_reset(&editor->scratch);
    return diagnostics_publish_next(editor);
}

static void add_folder(struct editor *editor, struct str uri)
{
    const char *path =
        editor->folders.count < FOLDER_LIMIT ? uri_to_path(&editor->arena, uri) : NULL;
    if (path)
        vec_push(&editor->arena, &editor->folders, str_from(path));
}

static void add_folders(struct editor *editor, const json_t *folders)
{
    for (size_t i = 0; i < json_array_size(folders); i++)
        add_folder(editor, json_get_str(json_array_get(folders, i), "uri"));
}

static void remove_folder(struct editor *editor, const char *path)
{
    size_t kept = 0;
    for (size_t i = 0; i < editor->folders.count; i++) {
        if (!path || !str_is(editor->folders.items[i], path))
            editor->folders.items[kept++] = editor->folders.items[i];
    }
    editor->folders.count = kept;
}

static enum status on_did_change_folders(struct request *req)
{
    const json_t *event = json_object_get(req->params, "event");
    const json_t *removed = json_object_get(event, "removed");
    for (size_t i = 0; i < json_array_size(removed); i++) {
        struct str uri = json_get_str(json_array_get(removed, i), "uri");
        remove_folder(editor_of(req), uri_to_path(req->arena, uri));
    }
    add_folders(editor_of(req), json_object_get(event, "added"));
    return STATUS_OK;
}

/* An editor in another container or on another machine has an id that means nothing here. */
static int visible_process(const json_t *id)
{
    json_int_t number = json_integer_value(id);
    return number > 0 && number <= INT32_MAX && uv_kill((int)number, 0) == 0 ? (int)number : 0;
}

static enum status on_initialize(struct request *req)
{
    static const struct session_hooks hooks = {
        .close = on_close,
        .catalog = on_catalog_event,
        .tick = on_tick,
        .drained = on_drained,
        .oversized = on_oversized,
        .response = on_response,
    };
    if (editor_of(req))
        return request_fail(req, RPC_INVALID_REQUEST, "this session is already initialized");

    struct editor *editor = xcalloc(1, sizeof *editor);
    editor->session = req->session;
    editor->process_id = visible_process(json_object_get(req->params, "processId"));
    const char *catalog = session_default_catalog(req->session);
    if (catalog)
        editor->catalog = arena_str(&editor->arena, str_from(catalog)).ptr;
    capabilities_read(editor, req->params);
    add_folders(editor, json_object_get(req->params, "workspaceFolders"));
    if (editor->folders.count == 0)
        add_folder(editor, json_get_str(req->params, "rootUri"));
    session_attach(req->session, &hooks, editor);

    jw_object(req->out, NULL);
    capabilities_write(editor, req->out);
    jw_raw(req->out, "serverInfo", STR("{\"name\":\"tsuyu\",\"version\":\"" TSUYU_VERSION "\"}"));
    jw_end_object(req->out);
    return STATUS_OK;
}

static enum status on_shutdown(struct request *req)
{
    struct editor *editor = editor_of(req);
    editor->is_shut_down = true;
    close_everything(editor);
    return STATUS_OK;
}

static enum status on_exit_notification(struct request *req)
{
    const struct editor *editor = editor_of(req);
    session_end(req->session, editor && editor->is_shut_down ? 0 : 1);
    return STATUS_OK;
}

enum { NEEDS_RUNNING = FIRST_TABLE_NEED }; /* between `initialize` and `shutdown` */

static enum status admit(struct request *req)
{
    const struct editor *editor = editor_of(req);
    if (!(req->method->needs & NEEDS_RUNNING))
        return STATUS_OK;
    if (!editor)
        return request_fail(req, RPC_NOT_INITIALIZED, "send 'initialize' first");
    if (editor->is_shut_down)
        return request_fail(req, RPC_INVALID_REQUEST, "this session is shut down");
    return STATUS_OK;
}

static const struct method methods[] = {
    { "initialize", on_initialize, 0 },
    { "shutdown", on_shutdown, NEEDS_RUNNING },
    { "exit", on_exit_notification, 0 },
    { "textDocument/didOpen", on_did_open, NEEDS_RUNNING },
    { "textDocument/didChange", on_did_change, NEEDS_RUNNING },
    { "textDocument/didSave", on_did_save, NEEDS_RUNNING },
    { "textDocument/didClose", on_did_close, NEEDS_RUNNING },
    { "textDocument/completion", on_completion, NEEDS_RUNNING },
    { "completionItem/resolve", on_completion_resolve, NEEDS_RUNNING },
    { "textDocument/hover", on_hover, NEEDS_RUNNING },
    { "textDocument/signatureHelp", on_signature_help, NEEDS_RUNNING },
    { "textDocument/definition", on_definition, NEEDS_RUNNING },
    { "textDocument/typeDefinition", on_type_definition, NEEDS_RUNNING },
    { "textDocument/prepareCallHierarchy", on_prepare_call_hierarchy, NEEDS_RUNNING },
    { "callHierarchy/incomingCalls", on_incoming_calls, NEEDS_RUNNING },
    { "callHierarchy/outgoingCalls", on_outgoing_calls, NEEDS_RUNNING },
    { "textDocument/formatting", on_formatting, NEEDS_RUNNING },
    { "textDocument/rangeFormatting", on_formatting, NEEDS_RUNNING },
    { "textDocument/references", on_references, NEEDS_RUNNING },
    { "textDocument/documentHighlight", on_document_highlight, NEEDS_RUNNING },
    { "textDocument/prepareRename", on_prepare_rename, NEEDS_RUNNING },
    { "textDocument/rename", on_rename, NEEDS_RUNNING },
    { "textDocument/codeAction", on_code_action, NEEDS_RUNNING },
    { "textDocument/documentSymbol", on_document_symbol, NEEDS_RUNNING },
    { "textDocument/inlayHint", on_inlay_hint, NEEDS_RUNNING },
    { "textDocument/semanticTokens/full", on_semantic_tokens, NEEDS_RUNNING },
    { "textDocument/semanticTokens/range", on_semantic_tokens, NEEDS_RUNNING },
    { "textDocument/foldingRange", on_folding_range, NEEDS_RUNNING },
    { "workspace/symbol", on_workspace_symbol, NEEDS_RUNNING },
    { "workspace/didChangeWorkspaceFolders", on_did_change_folders, NEEDS_RUNNING },
    { "tsuyu/project", on_project, NEEDS_RUNNING },
};

const struct method_table lsp_methods = { methods, COUNT_OF(methods), admit, .is_editors = true };
