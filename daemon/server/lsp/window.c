/* window.c: messages, progress, and asking the editor to redraw. */
#include "server/lsp/editor.h"

enum { MESSAGE_TYPE_WARNING = 2, TOLD_LIMIT = 1024 };

/* A message can quote a project's files, and VS Code would make [text](command:...) a link. */
static struct str message_text(struct arena *arena, struct str message)
{
    struct buf text = { .arena = arena };
    struct str before;
    buf_puts(&text, "tsuyu: ");
    while (str_cut(message, STR("]("), &before, &message))
        buf_printf(&text, "%.*s] (", STR_ARG(before));
    buf_append(&text, before);
    return buf_str(&text);
}

void window_warn(struct editor *editor, struct str message)
{
    struct json_writer *w = session_begin_notification(editor->session, "window/showMessage");
    jw_object(w, NULL);
    jw_int(w, "type", MESSAGE_TYPE_WARNING);
    jw_str(w, "message", message_text(&editor->scratch, message));
    jw_end_object(w);
    session_send(editor->session);
}

void window_warn_once(struct editor *editor, struct str message)
{
    if (message.len == 0 || map_find(&editor->told, message) ||
        editor->told.entries.count == TOLD_LIMIT)
        return;
    map_insert(&editor->arena, &editor->told, arena_str(&editor->arena, message), NULL);
    window_warn(editor, message);
}

/* A NULL title ends it. */
static void send_progress(struct editor *editor, const char *title)
{
    struct json_writer *w = session_begin_notification(editor->session, "$/progress");
    jw_object(w, NULL);
    jw_uint(w, "token", editor->progress_token);
    jw_object(w, "value");
    jw_cstr(w, "kind", title ? "begin" : "end");
    if (title)
        jw_cstr(w, "title", title);
    jw_end_object(w);
    jw_end_object(w);
    session_send(editor->session);
}

/* The token may be used only once the editor has accepted it. */
void window_show_progress(struct editor *editor, const char *title)
{
    if (!editor->can[CAN_PROGRESS] || editor->is_showing_progress)
        return;
    editor->is_showing_progress = true;
    struct json_writer *w =
        session_begin_request(editor->session, "window/workDoneProgress/create");
    jw_object(w, NULL);
    jw_uint(w, "token", ++editor->progress_token);
    jw_end_object(w);
    session_send(editor->session);
    editor->progress_title = title;
    editor->progress_request = editor->session->last_request_id;
}

/* If the work is over by now, the editor still needs an end to give up the token. */
void window_take_response(struct editor *editor, uint64_t id, bool is_error)
{
    if (!editor->progress_title || id != editor->progress_request)
        return;
    if (!is_error)
        send_progress(editor, editor->progress_title);
    if (!is_error && !editor->is_showing_progress)
        send_progress(editor, NULL);
    editor->is_showing_progress &= !is_error;
    editor->progress_title = NULL;
}

void window_end_progress(struct editor *editor)
{
    if (editor->is_showing_progress && !editor->progress_title)
        send_progress(editor, NULL);
    editor->is_showing_progress = false;
}

static void ask_for(struct editor *editor, enum capability capability, const char *method)
{
    if (!editor->can[capability])
        return;
    session_begin_request(editor->session, method);
    session_send(editor->session);
}

void window_refresh(struct editor *editor)
{
    editor->needs_refresh = false;
    ask_for(editor, CAN_REFRESH_TOKENS, "workspace/semanticTokens/refresh");
    ask_for(editor, CAN_REFRESH_HINTS, "workspace/inlayHint/refresh");
    if (editor->can[CAN_PROJECT_CHANGED]) {
        session_begin_notification(editor->session, "tsuyu/projectChanged");
        session_send(editor->session);
    }
}
