/* workspaces.c: each document's project, kept as fresh as the disk. */
#include "base/memory.h"
#include "os/path.h"
#include "project/notices.h"
#include "server/lsp/handlers.h"
#include "server/lsp/uri.h"

#include <stdlib.h>
#include <uv.h>

/* A slow disk is looked at less often, so that an idle server stays idle. */
enum { IDLE_TIME_PER_LOOK = 100, LONGEST_PAUSE_NS = 2000 * 1000 * 1000 };

static void workspace_free(struct workspace *workspace)
{
    codebase_close(&workspace->codebase);
    snapshot_release(workspace->snapshot);
    arena_free(&workspace->arena);
    free(workspace->problem);
    free(workspace);
}

void workspace_leave(struct editor *editor, struct document *document)
{
    struct workspace *workspace = document->workspace;
    document->workspace = NULL;
    if (!workspace || --workspace->document_count > 0)
        return;

    for (struct workspace **link = &editor->workspaces; *link; link = &(*link)->next) {
        if (*link == workspace) {
            *link = workspace->next;
            break;
        }
    }
    workspace_free(workspace);
}

static enum status find_project(const struct editor *editor, const struct document *document,
                                struct workspace *found, struct error *err)
{
    const char *start = document->path;
    if (!start && editor->folders.count)
        start = editor->folders.items[0].ptr;
    struct project_options options = { start ? start : ".", editor->catalog };
    return project_find(&found->arena, options, &found->project, err);
}

static struct str follow_sdk(struct editor *editor, const struct project *project)
{
    if (project->origin != ORIGIN_SDK)
        return STR("");
    return session_follow_sdk(editor->session, project->catalog, project->unity_root);
}

/* Takes over what `found` holds, and returns the workspace that stands for it. */
static struct workspace *adopt(struct editor *editor, struct workspace *found)
{
    for (struct workspace *known = editor->workspaces; known; known = known->next) {
        if (project_equal(&known->project, &found->project)) {
            arena_free(&found->arena);
            return known;
        }
    }
    struct workspace *workspace = xcalloc(1, sizeof *workspace);
    *workspace = *found;
    workspace->next = editor->workspaces;
    editor->workspaces = workspace;
    documents_share(editor, workspace);
    return workspace;
}

void workspace_join(struct editor *editor, struct document *document)
{
    struct workspace found = { 0 };
    struct error err;
    bool is_found = find_project(editor, document, &found, &err) == STATUS_OK;
    if (!is_found) {
        window_warn_once(editor, str_from(err.message));
        arena_free(&found.arena);
        if (document->workspace)
            return;
        found.project = (struct project){ .catalog = editor->catalog };
    }

    struct workspace *workspace = adopt(editor, &found);
    if (workspace == document->workspace)
        return;
    bool has_moved = document->workspace != NULL;
    workspace_leave(editor, document);
    document->workspace = workspace;
    workspace->document_count++;
    if (document == &editor->visitor)
        return;

    editor->needs_refresh |= has_moved;
    diagnostics_schedule(editor, document);
    const struct project *project = &workspace->project;
    session_set_defaults(editor->session, project->origin == ORIGIN_SDK ? NULL : project->catalog,
                         project->root);
    if (is_found)
        window_warn_once(editor, project_lack_notice(&editor->scratch, project,
                                                     document->language->needs_library));
    workspace_update(editor, workspace);
}

static void tell_if_stale(struct editor *editor, const struct workspace *workspace)
{
    const struct project *project = &workspace->project;
    const struct image *image = workspace->codebase.environment.image;
    if (!workspace->snapshot || image->is_partial) /* then note_problem has spoken */
        return;
    window_warn_once(editor, follow_sdk(editor, project));
    window_warn_once(editor, project_catalog_notice(&editor->scratch, project, image));
}

static void take_snapshot(struct editor *editor, struct workspace *workspace,
                          struct snapshot *snapshot)
{
    const struct project *project = &workspace->project;
    const struct image *image = snapshot_image(snapshot);
    codebase_use(&workspace->codebase, environment_of(project, image));
    snapshot_release(workspace->snapshot);
    workspace->snapshot = snapshot_retain(snapshot);

    str_vec warnings = project_settings_notices(&editor->scratch, project, image);
    for (size_t i = 0; i < warnings.count; i++)
        window_warn_once(editor, warnings.items[i]);
    tell_if_stale(editor, workspace);
}

/* A file that is being written has one fault after another; the first is enough. */
static void note_problem(struct editor *editor, struct workspace *workspace, const char *problem)
{
    if ((problem != NULL) == (workspace->problem != NULL))
        return;
    replace_string(&workspace->problem, problem);
    editor->needs_refresh = true;
    if (!problem)
        return;
    const char *effect = workspace->codebase.environment.image->is_partial
                             ? "externs are not checked until it is mended"
                             : "the last good catalog is still in use";
    window_warn(editor, arena_printf(&editor->scratch, "%s; %s", problem, effect));
}

enum status workspace_update(struct editor *editor, struct workspace *workspace)
{
    struct catalog_view view;
    struct error err, starter_error;
    follow_sdk(editor, &workspace->project);
    enum status status = session_catalog(editor->session, workspace->project.catalog, &view, &err);
    if (status == STATUS_BUSY)
        return status;
    if (status != STATUS_OK) {
        TRY(session_catalog(editor->session, NULL, &view, &starter_error));
        view.problem = err.message;
    }
    if (view.snapshot != workspace->snapshot)
        take_snapshot(editor, workspace, view.snapshot);
    note_problem(editor, workspace, view.problem);
    return STATUS_OK;
}

enum status workspaces_update(struct editor *editor)
{
    for (struct workspace *workspace = editor->workspaces; workspace; workspace = workspace->next)
        TRY(workspace_update(editor, workspace));
    return STATUS_OK;
}

void workspaces_look(struct editor *editor)
{
    uint64_t start_ns = uv_hrtime();
    for (struct document *document = editor->documents; document; document = document->next)
        workspace_join(editor, document);
    for (struct workspace *workspace = editor->workspaces; workspace; workspace = workspace->next) {
        files_look(&workspace->codebase.files);
        tell_if_stale(editor, workspace);
    }
    uint64_t pause_ns = (uv_hrtime() - start_ns) * IDLE_TIME_PER_LOOK;
    editor->next_look_ns = start_ns + MIN(pause_ns, LONGEST_PAUSE_NS);
}

static void write_path(struct json_writer *w, const char *key, const char *path)
{
    if (path)
        jw_cstr(w, key, path);
    else
        jw_null(w, key);
}

/* Where a catalog that the user builds will be found. */
static const char *catalog_home(struct arena *arena, const struct project *project)
{
    if (project->origin > ORIGIN_SDK)
        return project->catalog;
    if (project->sobakasu_package)
        return os_path_join(arena, project->sobakasu_package, SOBAKASU_CATALOG);
    return NULL;
}

/* Any file or folder will do: the API can be searched from a project that has no script yet. */
enum status on_project(struct request *req)
{
    struct editor *editor = editor_of(req);
    struct str uri;
    TRY(param_str(req, req->params, "uri", PARAM_REQUIRED, &uri));
    editor->visitor.path = (char *)uri_to_path(req->arena, uri);
    workspace_join(editor, &editor->visitor);
    editor->visitor.path = NULL;

    struct workspace *workspace = editor->visitor.workspace;
    TRY(workspace_update(editor, workspace));
    const struct project *project = &workspace->project;
    const struct image *image = workspace->codebase.environment.image;

    jw_object(req->out, NULL);
    write_path(req->out, "project", project->root);
    write_path(req->out, "catalog", image->is_partial ? NULL : project->catalog);
    write_path(req->out, "catalogHome", catalog_home(req->arena, project));
    write_path(req->out, "library", project->library);
    jw_str(req->out, "sdkVersion", image->sdk_version);
    jw_str(req->out, "unityVersion", image->unity_version);
    if (workspace->problem)
        jw_cstr(req->out, "problem", workspace->problem);
    jw_end_object(req->out);
    return STATUS_OK;
}
