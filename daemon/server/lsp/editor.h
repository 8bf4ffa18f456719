/* editor.h: one editor's session: what it can show, its open documents, and their projects.
 *
 * An edit only changes a buffer. A request analyses that buffer afresh, and diagnostics wait for a
 * pause, so they never stand between a keystroke and its completion list.
 */
#ifndef SERVER_LSP_EDITOR_H
#define SERVER_LSP_EDITOR_H

#include "base/map.h"
#include "lang/codebase.h"
#include "lang/source.h"
#include "project/project.h"
#include "server/request.h"
#include "server/session.h"

enum capability {
    CAN_SNIPPET,
    CAN_INSERT_OR_REPLACE,
    CAN_LABEL_DETAILS,
    CAN_DEFAULT_EDIT_RANGE,
    CAN_ALL_COMPLETION_KINDS,
    CAN_COMPLETION_MARKDOWN,
    CAN_HOVER_MARKDOWN,
    CAN_SIGNATURE_MARKDOWN,
    CAN_PARAMETER_OFFSETS,
    CAN_NEST_SYMBOLS,
    CAN_ALL_DOCUMENT_SYMBOL_KINDS,
    CAN_ALL_WORKSPACE_SYMBOL_KINDS,
    CAN_PREPARE_RENAME,
    CAN_QUICK_FIX,
    CAN_DIM,
    CAN_PROGRESS,
    CAN_REFRESH_TOKENS,
    CAN_REFRESH_HINTS,
    CAN_TRIGGER_SUGGEST,
    CAN_TRIGGER_HELP,
    CAN_PROJECT_CHANGED,
    HAS_CSHARP_SERVER, /* another server completes C#, so ours would only repeat it */
    CAPABILITY_COUNT,
};

/* What the documents of one project share. */
struct workspace {
    struct workspace *next;
    struct watch watch;
    struct shared_project *shared; /* retained; NULL until it has been usable */
    struct project project;        /* borrows from that, with its policy compiled into `arena` */
    struct arena arena;
    size_t document_count;

    struct snapshot *snapshot; /* retained; NULL until the first load ends */
    char *problem;             /* why the catalog or tsuyu.json is unusable; or NULL */
    struct codebase codebase;
};

struct document {
    struct document *next;
    char *uri;  /* as the editor spelled it */
    char *path; /* NULL for a buffer that has no file */
    const struct language *language;
    struct workspace *workspace;
    struct buf text; /* with the byte order mark, if the editor sent one */
    int64_t version;

    uint64_t revision;      /* its language's in the codebase, when diagnostics were published */
    bool is_misencoded;     /* on disk; an editor decodes such a file before we see it */
    bool needs_diagnostics; /* the published ones may be out of date */
    bool has_fixes;         /* among the published ones */
};

/* The names in files that are not open, kept from one workspace search to the next. */
struct symbol_index {
    struct arena arena;
    struct map files;      /* by the hash of a path */
    size_t replaced_count; /* of entries that only take up room now */
};

struct editor {
    struct session *session;
    struct arena arena;   /* lives as long as the session */
    struct arena scratch; /* for work outside a request */
    bool can[CAPABILITY_COUNT];
    enum column_unit unit;
    int process_id; /* the editor's, if we can see it; else 0 */
    bool is_shut_down;

    const char *catalog; /* overrides every project's; or NULL */
    str_vec folders;     /* those the editor has open */
    struct document *documents;
    size_t document_count;
    struct workspace *workspaces;
    struct document visitor; /* a path that tsuyu/project asked about; not in `documents` */

    struct symbol_index index;

    struct map told;        /* the messages that have been shown */
    uint64_t next_look_ns;  /* when projects and libraries are next compared with the disk */
    uint64_t quiet_from_ns; /* when diagnostics may run */
    bool needs_refresh;     /* colours and hints are out of date, though no text changed */
    bool has_catalog_news;  /* some workspace may have to take up another snapshot */

    bool is_showing_progress;
    const char *progress_title; /* until the editor has accepted the token; else NULL */
    uint64_t progress_request;  /* the id of the request that offers it */
    uint64_t progress_token;

    struct {
        struct document *document; /* NULL once it closes */
        uint32_t offset, number;
    } last_list; /* the completion list whose items may be asked about */
};

static inline struct editor *editor_of(const struct request *req)
{
    return session_state(req->session);
}

/* capabilities.c */
void capabilities_read(struct editor *editor, const json_t *params);
void capabilities_write(const struct editor *editor, struct json_writer *w);

/* documents.c. A document that is not open is NULL, or a failed request. */
struct document *document_by_path(const struct editor *editor, const char *path);
struct document *document_by_uri(const struct editor *editor, struct arena *arena, struct str uri);
enum status document_of_request(struct request *req, struct document **document, struct str *uri);
struct source document_source(const struct document *document);

/* Lets a workspace read what is typed in every document, its own or not. */
void documents_share(struct editor *editor, struct workspace *workspace);
void document_refuse(struct editor *editor, struct str uri, const char *reason); /* and close */
void document_close(struct editor *editor, struct document *document);

/* workspaces.c */

/* Finds the document's project, and moves it if that has changed. False if that is refused. */
bool workspace_join(struct editor *editor, struct document *document);
void workspace_leave(struct editor *editor, struct document *document);

/* Keeps the project of a path open without a document, until the next visit. NULL is the first of
 * the editor's folders. */
enum status workspace_visit(struct editor *editor, const char *path, struct error *err);

/* Takes up the newest catalog. STATUS_BUSY while it loads; a bad one is no failure. */
enum status workspace_update(struct editor *editor, struct workspace *workspace);
enum status workspaces_update(struct editor *editor);

/* Compares every project and library with the disk. */
void workspaces_look(struct editor *editor);

/* diagnostics.c */
void diagnostics_schedule(struct editor *editor, struct document *document);
bool diagnostics_publish_next(struct editor *editor); /* whether more are due */
void diagnostics_clear(struct editor *editor, struct document *document);

/* window.c: what the editor shows outside any document. */
void window_warn(struct editor *editor, struct str message);
void window_warn_once(struct editor *editor, struct str message);    /* empty is no message */
void window_show_progress(struct editor *editor, const char *title); /* unless one is showing */
void window_take_response(struct editor *editor, uint64_t id, bool is_error);
void window_end_progress(struct editor *editor);
void window_refresh(struct editor *editor);

#endif
