/* source.c: source/check, which is `tsuyu check` on a project whose caches stay hot. */
#include "base/limits.h"
#include "base/memory.h"
#include "lang/codebase.h"
#include "lang/fixes.h"
#include "lang/notices.h"
#include "lang/report.h"
#include "os/path.h"
#include "project/notices.h"
#include "server/methods.h"

#include <stdlib.h>

enum { DEFAULT_TEXT_LIMIT = 50 };

enum format { FORMAT_JSON, FORMAT_TEXT };

/* What is kept for a project from one request to the next. */
struct hot_project {
    struct project project; /* empty if there is none */
    struct codebase codebase;
    struct arena arena;
    str_vec notices;
};

struct wanted_file {
    struct str shown; /* as the request spelled it */
    const char *path;
    struct str text; /* `ptr` is NULL for the disk's */
};

struct check {
    struct request *req;
    struct hot_project *hot;
    VEC(struct wanted_file) files;
    struct map indices; /* in `files`, by path */
    struct map roots;   /* of the projects around folders, by path */

    int format, unit;
    uint32_t limit; /* of the diagnostics that are written */
    size_t written_count;
    struct buf text;
    struct tally tally;
    struct map notices; /* only the keys matter */
};

static void close_project(void *state)
{
    struct hot_project *hot = state;
    codebase_close(&hot->codebase);
    arena_free(&hot->arena);
    free(hot);
}

static struct hot_project *open_project(struct request *req)
{
    struct hot_project *hot = req->kept->state;
    if (hot)
        return hot;
    hot = xcalloc(1, sizeof *hot);
    if (req->project)
        hot->project = *req->project;
    hot->project.policy = req->policy;
    codebase_use(&hot->codebase, environment_of(&hot->project, req->image));
    hot->notices = checking_notices(&hot->arena, &hot->project, req->image);
    *req->kept = (struct kept){ hot, close_project };
    return hot;
}

/* ---- The parameters ---- */

/* A text beats the disk's, in whichever order a file and its folder are named. */
static void want(struct check *check, struct wanted_file file)
{
    bool is_new;
    struct map_entry *entry =
        map_insert(check->req->arena, &check->indices, str_from(file.path), &is_new);
    if (is_new) {
        entry->number = check->files.count;
        vec_push(check->req->arena, &check->files, file);
    } else if (file.text.ptr) {
        check->files.items[entry->number].text = file.text;
    }
}

static enum status want_from_disk(struct check *check, struct wanted_file named)
{
    struct arena *arena = check->req->arena;
    str_vec found = { 0 };
    TRY(source_find_files(arena, named.path, &found, &check->req->error));
    struct str folder = named.shown;
    str_strip_suffix(&folder, STR("/"));
    for (size_t i = 0; i < found.count; i++) {
        struct str rest = str_skip(found.items[i], strlen(named.path));
        want(check, (struct wanted_file){ arena_concat(arena, folder, rest), found.items[i].ptr });
    }
    return STATUS_OK;
}

/* The search goes up through every folder, so the files of one share it. */
static const char *root_around(struct check *check, const char *path)
{
    struct arena *arena = check->req->arena;
    bool is_new, is_file = language_by_path(str_from(path)) && os_kind_of(path) != OS_FOLDER;
    const char *folder = is_file ? os_path_parent(arena, path) : path;
    struct map_entry *known = map_insert(arena, &check->roots, str_from(folder), &is_new);
    if (is_new)
        known->pointer = (void *)project_root_of(arena, folder);
    return known->pointer;
}

static enum status locate(struct check *check, struct wanted_file *file)
{
    struct request *req = check->req;
    const char *root = check->hot->project.root, *path = file->shown.ptr;
    if (strlen(path) != file->shown.len || file->shown.len >= LIMIT_PATH_BYTES)
        return request_fail(req, RPC_INVALID_PARAMS, "'files' holds a text that is no path");
    if (!root && !os_path_is_absolute(path)) {
        file->path = path;
        return file->text.ptr
                   ? STATUS_OK
                   : request_fail(req, RPC_INVALID_PARAMS,
                                  "%s: without a project, a path must be absolute", path);
    }
    file->path = os_path_absolute(req->arena, root ? os_path_join(req->arena, root, path) : path);

    const char *own_root = req->project ? root_around(check, file->path) : NULL;
    if (own_root && (!root || strcmp(own_root, root) != 0))
        return request_fail(req, RPC_INVALID_PARAMS, "%s belongs to another project, %s", path,
                            own_root);
    return STATUS_OK;
}

/* A path, or {path, text}. */
static enum status read_file_parameter(struct check *check, const json_t *value)
{
    struct request *req = check->req;
    struct wanted_file file = { json_str(value) };
    if (!json_is_string(value)) {
        TRY(param_str(req, value, "path", PARAM_REQUIRED, &file.shown));
        TRY(param_str(req, value, "text", PARAM_OPTIONAL, &file.text));
    }
    TRY(locate(check, &file));
    if (!file.text.ptr)
        return want_from_disk(check, file);
    TRY(source_check_suffix(file.shown.ptr, &req->error));
    want(check, file);
    return STATUS_OK;
}

static enum status read_parameters(struct check *check)
{
    static const char *const formats[] = { [FORMAT_JSON] = "json", [FORMAT_TEXT] = "text" };
    struct request *req = check->req;
    const json_t *files = NULL;
    TRY(param_choice(req, req->params, "format", PARAM_OPTIONAL, formats, COUNT_OF(formats),
                     &check->format));
    TRY(param_choice(req, req->params, "columns", PARAM_OPTIONAL, column_unit_names,
                     COLUMN_UNIT_COUNT, &check->unit));
    check->limit = check->format == FORMAT_TEXT ? DEFAULT_TEXT_LIMIT : UINT32_MAX;
    TRY(param_uint(req, req->params, "limit", PARAM_OPTIONAL, &check->limit));
    TRY(param_array(req, req->params, "files", PARAM_REQUIRED, &files));
    for (size_t i = 0; i < json_array_size(files); i++)
        TRY(read_file_parameter(check, json_array_get(files, i)));
    return STATUS_OK;
}

/* ---- Checking ---- */

static void add_notice(struct check *check, struct str notice)
{
    if (notice.len && !map_find(&check->notices, notice))
        map_insert(check->req->arena, &check->notices, arena_str(check->req->arena, notice), NULL);
}

static enum status check_file(struct check *check, struct arena *scratch,
                              const struct wanted_file *wanted)
{
    struct codebase *codebase = &check->hot->codebase;
    const struct language *language = language_by_path(str_from(wanted->path));
    struct file file;
    TRY(files_peek(&codebase->files, scratch, wanted->path, &file, &check->req->error));
    struct analysis a =
        codebase_analysis(codebase, scratch, language, (struct source){ wanted->path, file.text });
    if (!source_is_compiled(language, &a))
        return STATUS_OK;
    struct project project = check->hot->project;
    if (!project.catalog && !check->req->image->is_partial)
        project.catalog = "the request's";
    add_notice(check, project_lack_notice(scratch, &project, language->needs_library));

    diagnostic_vec list = source_diagnose(language, &a);
    if (check->format != FORMAT_TEXT && check->written_count < check->limit)
        fixes_drop_unsound(language, &a, list, WHOLE_TEXT);
    struct reported_file reported = { wanted->shown,
                                      wanted->path,
                                      { file.text, (enum column_unit)check->unit } };
    tally_file(&check->tally, list);
    for (size_t i = 0; i < list.count && check->written_count < check->limit; i++) {
        if (check->format == FORMAT_TEXT)
            report_lines(&check->text, &reported, &list.items[i]);
        else
            report_json(check->req->out, &reported, &list.items[i]);
        check->written_count++;
    }
    return STATUS_OK;
}

/* Each text is seen from the other files too, and only until this returns. */
static enum status check_files(struct check *check)
{
    struct files *files = &check->hot->codebase.files;
    for (size_t i = 0; i < check->files.count; i++) {
        if (check->files.items[i].text.ptr)
            files_set_unsaved(files, check->files.items[i].path, check->files.items[i].text);
    }
    files_look(files);

    struct arena scratch = { 0 };
    enum status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < check->files.count; i++) {
        status = check_file(check, &scratch, &check->files.items[i]);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    for (size_t i = 0; i < check->files.count; i++) {
        if (check->files.items[i].text.ptr)
            files_drop_unsaved(files, check->files.items[i].path);
    }
    return status;
}

static void write_summary(struct check *check)
{
    struct json_writer *w = check->req->out;
    size_t left_out = check->tally.errors + check->tally.warnings - check->written_count;
    if (check->format == FORMAT_TEXT) {
        if (left_out)
            buf_printf(&check->text, "... and %zu more\n", left_out);
        tally_append(&check->text, check->tally);
        jw_str(w, "text", buf_str(&check->text));
    }
    tally_write(w, check->tally);
    jw_array(w, "notices");
    for (size_t i = 0; i < check->notices.entries.count; i++)
        jw_str(w, NULL, check->notices.entries.items[i].key);
    jw_end_array(w);
}

static enum status on_check(struct request *req)
{
    struct check check = { req, open_project(req), .unit = COLUMN_CHARACTERS,
                           .text = { .arena = req->arena } };
    TRY(read_parameters(&check));
    for (size_t i = 0; i < check.hot->notices.count; i++)
        add_notice(&check, check.hot->notices.items[i]);

    if (check.format == FORMAT_JSON)
        jw_array(req->out, "diagnostics");
    TRY(check_files(&check));
    if (check.files.count && !check.tally.files)
        add_notice(&check, STR(NOTHING_COMPILED_NOTICE));
    if (check.format == FORMAT_JSON)
        jw_end_array(req->out);
    write_summary(&check);
    return STATUS_OK;
}

/* A request that names no project is about that of its first file. */
static enum status admit(struct request *req)
{
    const json_t *first = json_array_get(json_object_get(req->params, "files"), 0);
    struct str path = json_is_string(first) ? json_str(first) : json_get_str(first, "path");
    if (json_is_string(json_object_get(req->params, "project")) || !path.len ||
        path.len >= LIMIT_PATH_BYTES || !os_path_is_absolute(path.ptr))
        return STATUS_OK;
    TRY(request_check_path(req, "files", path));
    req->default_project = project_root_of(req->arena, path.ptr);
    return STATUS_OK;
}

static const struct method methods[] = {
    { "source/check", on_check, NEEDS_CATALOG | NEEDS_WORKER | NEEDS_KEPT },
};

const struct method_table source_methods = { methods, COUNT_OF(methods), admit };
