/* workspaces.c: each document's project, kept as fresh as the disk.
 *
 * A workspace watches its project in the same store that answers the socket. Only the loop thread
 * may touch that, while the rest of this may run on a worker.
 */
#include "base/limits.h"
#include "base/memory.h"
#include "catalog/policy.h"
#include "lang/notices.h"
#include "os/path.h"
#include "server/lsp/handlers.h"
#include "server/lsp/uri.h"

#include <stdlib.h>
#include <uv.h>

/* A slow disk is looked at less often, so that an idle server stays idle. */
enum { IDLE_TIME_PER_LOOK = 100, LONGEST_PAUSE_NS = 2000 * 1000 * 1000 };

/* What a workspace's project is like now. It holds nothing that the store may take back. */
struct sighting {
    struct editor *editor;
    struct workspace *workspace;
    enum look look;

    enum status status;
    const char *problem, *effect;  /* for the user; or NULL */
    struct snapshot *snapshot;     /* retained; NULL if the workspace stays as it is */
    struct shared_project *shared; /* retained; NULL while the project has never been usable */
    const char *catalog;
};

struct watch_order {
    struct watch *watch;
    struct catalog_client *client;
    struct catalog_address address;
};

static void open_watch(void *context)
{
    struct watch_order *order = context;
    watch_open(order->watch, order->client, order->address);
}

static void close_watch(void *watch)
{
    watch_close(watch);
}

static void workspace_free(struct workspace *workspace)
{
    codebase_close(&workspace->codebase);
    snapshot_release(workspace->snapshot);
    shared_project_release(workspace->shared);
    run_on_loop(close_watch, &workspace->watch);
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

static const char *root_of(const struct workspace *workspace)
{
    return workspace->watch.entry->start;
}

static enum status find_workspace(struct editor *editor, const char *root, struct workspace **out,
                                  struct error *err)
{
    size_t count = 0;
    for (*out = editor->workspaces; *out; *out = (*out)->next, count++)
        if (is_same_text(root_of(*out), root))
            return STATUS_OK;
    if (root && count >= LIMIT_EDITOR_PROJECTS)
        return error_set(err, STATUS_LIMIT,
                         "%s is not served: at most %d projects can be open at once", root,
                         LIMIT_EDITOR_PROJECTS);

    struct workspace *workspace = *out = xcalloc(1, sizeof *workspace);
    workspace->next = editor->workspaces;
    editor->workspaces = workspace;
    run_on_loop(open_watch, &(struct watch_order){ &workspace->watch,
                                                   &editor->session->client,
                                                   { editor->catalog, root } });
    documents_share(editor, workspace);
    return STATUS_OK;
}

/* A library may lie outside the project that names it, and its files are that project's still. */
static const char *root_for(const struct editor *editor, struct arena *arena, const char *path)
{
    for (const struct workspace *known = editor->workspaces; known; known = known->next) {
        const char *library = known->project.library, *root = root_of(known);
        if (library && root && source_is_within(path, library) && !source_is_within(path, root))
            return root;
    }
    return project_root_of(arena, path);
}

static enum status move_to_project(struct editor *editor, struct document *document,
                                   struct error *err)
{
    const char *start = document->path;
    if (!start)
        start = editor->folders.count ? editor->folders.items[0].ptr : ".";
    struct arena arena = { 0 };
    struct workspace *workspace;
    enum status status = find_workspace(editor, root_for(editor, &arena, start), &workspace, err);
    arena_free(&arena);
    if (status != STATUS_OK || workspace == document->workspace)
        return status;
    workspace_leave(editor, document);
    document->workspace = workspace;
    workspace->document_count++;
    return STATUS_OK;
}

bool workspace_join(struct editor *editor, struct document *document)
{
    const struct workspace *earlier = document->workspace;
    bool is_new = !earlier;
    struct error err;
    if (move_to_project(editor, document, &err) != STATUS_OK) {
        window_warn_once(editor, str_from(err.message));
        return false;
    }
    if (document->workspace == earlier)
        return true;
    editor->needs_refresh |= !is_new;
    diagnostics_schedule(editor, document);
    session_set_defaults(editor->session, editor->catalog, root_of(document->workspace));
    workspace_update(editor, document->workspace);
    return true;
}

static void tell_of_project(struct editor *editor, const struct workspace *workspace)
{
    str_vec notices = checking_notices(&editor->scratch, &workspace->project,
                                       snapshot_image(workspace->snapshot));
    for (size_t i = 0; i < notices.count; i++)
        window_warn_once(editor, notices.items[i]);
}

static void take_up(struct editor *editor, struct workspace *workspace, const struct sighting *seen)
{
    struct workspace earlier = *workspace;
    const struct image *image = snapshot_image(seen->snapshot);
    struct project *project = &workspace->project;
    workspace->arena = (struct arena){ 0 };
    workspace->shared = seen->shared;
    workspace->snapshot = seen->snapshot;
    snapshot_map_sparingly(seen->snapshot);
    *project = seen->shared ? seen->shared->project : (struct project){ root_of(workspace) };
    project->policy = policy_compile(&workspace->arena, project->policy, image);
    if (seen->catalog) /* it may be one that has gone from the project */
        project->catalog = arena_str(&workspace->arena, str_from(seen->catalog)).ptr;
    codebase_use(&workspace->codebase, environment_of(project, image));

    snapshot_release(earlier.snapshot);
    shared_project_release(earlier.shared);
    arena_free(&earlier.arena);
    editor->needs_refresh |= earlier.snapshot != NULL;
    tell_of_project(editor, workspace);
}

/* A file that is being written has one fault after another; the first is enough. An editor shows
 * only the start of a long message, so the effect goes before the problem and its path. */
static void note_problem(struct editor *editor, struct workspace *workspace, const char *problem,
                         const char *effect)
{
    bool is_news = (problem != NULL) != (workspace->problem != NULL);
    replace_string(&workspace->problem, problem);
    editor->needs_refresh |= is_news;
    if (is_news && problem && effect)
        window_warn(editor, arena_printf(&editor->scratch, "%s. %s", effect, problem));
}

static const char *copy_text(struct editor *editor, const char *text)
{
    return text ? arena_str(&editor->scratch, str_from(text)).ptr : NULL;
}

static enum status ask_store(struct sighting *seen)
{
    struct workspace *workspace = seen->workspace;
    struct catalog_client *client = &seen->editor->session->client;
    struct catalog_view view;
    struct error err;
    enum status status = watch_view(&workspace->watch, seen->look, client->epoch, &view, &err);
    if (status == STATUS_BUSY)
        return status;
    struct shared_project *shared = view.entry->shared;
    seen->problem = copy_text(seen->editor, status == STATUS_OK ? view.problem : err.message);
    if (!shared && workspace->snapshot) {
        seen->effect = "The new settings cannot be read, and wait until they are mended";
        return STATUS_OK;
    }

    if (status != STATUS_OK || !shared) {
        TRY(client_view_starter(client, &view));
        seen->effect = "The catalog or the settings cannot be read, so externs are not checked";
    } else if (view.problem != shared->project.sdk_notice.ptr) { /* the notices tell of that */
        seen->effect = "The catalog cannot be read; the last good catalog is still in use";
    }
    if (shared != workspace->shared || view.snapshot != workspace->snapshot) {
        seen->snapshot = snapshot_retain(view.snapshot);
        seen->shared = shared ? shared_project_retain(shared) : NULL;
        seen->catalog = copy_text(seen->editor, view.file->path);
    }
    return STATUS_OK;
}

static void take_sighting(void *context)
{
    struct sighting *seen = context;
    seen->status = ask_store(seen);
}

static enum status follow_project(struct editor *editor, struct workspace *workspace,
                                  enum look look)
{
    struct sighting seen = { editor, workspace, look };
    run_on_loop(take_sighting, &seen);
    TRY(seen.status);
    if (seen.snapshot)
        take_up(editor, workspace, &seen);
    note_problem(editor, workspace, seen.problem, seen.effect);
    return STATUS_OK;
}

enum status workspace_update(struct editor *editor, struct workspace *workspace)
{
    return follow_project(editor, workspace, LOOK_PATIENTLY);
}

enum status workspaces_update(struct editor *editor)
{
    enum status status = STATUS_OK;
    for (struct workspace *workspace = editor->workspaces; workspace; workspace = workspace->next)
        if (workspace_update(editor, workspace) != STATUS_OK)
            status = STATUS_BUSY;
    return status;
}

void workspaces_look(struct editor *editor)
{
    uint64_t start_ns = uv_hrtime();
    for (struct document *document = editor->documents; document; document = document->next)
        workspace_join(editor, document);
    workspaces_update(editor);
    for (struct workspace *workspace = editor->workspaces; workspace; workspace = workspace->next)
        files_look(&workspace->codebase.files);
    uint64_t pause_ns = (uv_hrtime() - start_ns) * IDLE_TIME_PER_LOOK;
    editor->next_look_ns = start_ns + MIN(pause_ns, LONGEST_PAUSE_NS);
}

/* Where a catalog that the user builds will be found. A Sobakasu without the folder reads none. */
static const char *catalog_home(struct arena *arena, const struct project *project)
{
    if (project->origin > ORIGIN_SDK)
        return project->catalog;
    if (!project->sobakasu_package)
        return NULL;
    const char *path = os_path_join(arena, project->sobakasu_package, SOBAKASU_CATALOG);
    return os_kind_of(os_path_parent(arena, path)) == OS_FOLDER ? path : NULL;
}

enum status workspace_visit(struct editor *editor, const char *path, struct error *err)
{
    editor->visitor.path = (char *)path;
    enum status status = move_to_project(editor, &editor->visitor, err);
    editor->visitor.path = NULL;
    return status;
}

/* Any file or folder will do: the API can be searched from a project that has no script yet. */
enum status on_project(struct request *req)
{
    struct editor *editor = editor_of(req);
    struct str uri;
    TRY(param_str(req, req->params, "uri", PARAM_REQUIRED, &uri));
    TRY(workspace_visit(editor, uri_to_path(req->arena, uri), &req->error));

    struct workspace *workspace = editor->visitor.workspace;
    TRY(follow_project(editor, workspace, LOOK_AT_ALL));
    const struct project *project = &workspace->project;
    const struct image *image = snapshot_image(workspace->snapshot);

    jw_object(req->out, NULL);
    jw_optional(req->out, "project", project->root);
    jw_optional(req->out, "catalog", image->is_partial ? NULL : project->catalog);
    jw_optional(req->out, "catalogHome", catalog_home(req->arena, project));
    jw_optional(req->out, "library", project->library);
    jw_str(req->out, "sdkVersion", image->sdk_version);
    jw_str(req->out, "unityVersion", image->unity_version);
    if (workspace->problem)
        jw_cstr(req->out, "problem", workspace->problem);
    jw_end_object(req->out);
    return STATUS_OK;
}
