/* symbol_search.c: the search through the outlines of every file, open or not.
 *
 * A standard library has tens of thousands of symbols, so the index keeps only their names. The
 * files of the few that are found are outlined again for their places.
 */
#include "resolve/name_match.h"

#include "server/lsp/handlers.h"
#include "server/lsp/uri.h"

enum { FOUND_SYMBOL_LIMIT = 256, NAME_LIMIT = UINT8_MAX /* the rest of a name is not searched */ };

struct indexed_file {
    uint64_t path_hash;
    struct os_stamp stamp;
    struct str names; /* in the outline's order, each after a byte with its length */
};

/* An open document, or else a path and a workspace. An outline is syntax alone, so any will do. */
struct origin {
    struct document *document;
    const char *path;
    struct workspace *workspace;
};

struct hit {
    struct origin origin;
    uint32_t file_number; /* in the order of the search */
    uint32_t index;       /* in its outline */
    uint8_t length;       /* of its name */
    uint8_t match;        /* enum match */
    struct str json;
};

struct search {
    struct editor *editor;
    struct arena *arena;
    struct str query;
    struct map searched; /* paths of files and folders */
    VEC(struct hit) found;
    uint32_t file_count;
};

struct outlined {
    outline_vec outline;
    struct ruler ruler;
};

/* It lasts until the next call. A file that cannot be read has no symbols. */
static struct outlined outline_at(struct editor *editor, struct origin origin)
{
    struct arena *scratch = &editor->scratch;
    arena_reset(scratch);
    if (origin.document) {
        struct subject subject = subject_of_document(editor, origin.document, scratch);
        return (struct outlined){ outline_of(subject.language, &subject.analysis), subject.ruler };
    }
    const struct language *language = language_by_path(str_from(origin.path));
    struct source source;
    struct error ignored;
    if (source_read(scratch, origin.path, &source, &ignored) != STATUS_OK ||
        source_find_bad_byte(source.text) != STR_NOT_FOUND)
        return (struct outlined){ 0 };
    struct analysis a = codebase_analysis(&origin.workspace->codebase, scratch, language, source);
    if (!source_is_compiled(language, &a))
        return (struct outlined){ 0 };
    return (struct outlined){ outline_of(language, &a), ruler_of_source(editor, source) };
}

/* ---- The index ---- */

static struct str read_names(struct editor *editor, struct origin origin)
{
    outline_vec outline = outline_at(editor, origin).outline;
    struct buf names = { .arena = &editor->scratch };
    for (size_t i = 0; i < outline.count; i++) {
        struct str name = outline.items[i].name;
        name.len = MIN(name.len, NAME_LIMIT);
        buf_putc(&names, (char)name.len);
        buf_append(&names, name);
    }
    return buf_str(&names);
}

static struct str indexed_names(struct editor *editor, struct origin origin)
{
    struct symbol_index *index = &editor->index;
    struct indexed_file now = { str_hash(str_from(origin.path)) };
    struct error ignored;
    if (os_stamp_of(origin.path, &now.stamp, &ignored) != STATUS_OK)
        return STR("");
    struct indexed_file *file = map_get(&index->files, STR_OF_OBJECT(now.path_hash));
    if (file && os_stamp_vouches(&file->stamp, &now.stamp))
        return file->names;

    index->replaced_count += file != NULL;
    now.names = arena_str(&index->arena, read_names(editor, origin));
    file = arena_copy(&index->arena, &now, sizeof now);
    map_put(&index->arena, &index->files, STR_OF_OBJECT(file->path_hash), file);
    return file->names;
}

/* ---- Searching ---- */

static int compare_places(const void *left, const void *right)
{
    const struct hit *a = left, *b = right;
    return a->file_number != b->file_number ? COMPARE(a->file_number, b->file_number)
                                            : COMPARE(a->index, b->index);
}

/* Of equal matches, open documents come first and the library last, as they were searched. */
static int compare_hits(const void *left, const void *right)
{
    const struct hit *a = left, *b = right;
    if (a->match != b->match)
        return COMPARE(b->match, a->match);
    return a->length != b->length ? COMPARE(a->length, b->length) : compare_places(a, b);
}

static void keep_best(struct search *search)
{
    vec_sort(&search->found, compare_hits);
    search->found.count = MIN(search->found.count, FOUND_SYMBOL_LIMIT);
}

static void collect(struct search *search, struct origin origin, struct str names)
{
    struct hit hit = { origin, search->file_count++ };
    for (; names.len; hit.index++) {
        struct str name = { names.ptr + 1, (uint8_t)names.ptr[0] };
        names = str_skip(names, 1 + name.len);
        hit.match = (uint8_t)match_kind(search->query, name);
        if (hit.match == MATCH_NONE)
            continue;
        hit.length = search->query.len ? (uint8_t)name.len : 0;
        vec_push(search->arena, &search->found, hit);
        if (search->found.count == 2 * FOUND_SYMBOL_LIMIT)
            keep_best(search);
    }
}

static bool is_first_visit(struct search *search, const char *path)
{
    bool is_new;
    map_insert(search->arena, &search->searched, str_from(path), &is_new);
    return is_new;
}

static void search_document(struct search *search, struct document *document)
{
    struct origin origin = { document };
    if (!document->path || is_first_visit(search, document->path))
        collect(search, origin, read_names(search->editor, origin));
}

static void search_folder(struct search *search, struct workspace *workspace, const char *folder)
{
    str_vec paths = { 0 };
    struct error ignored; /* what can be read is searched */
    if (folder && is_first_visit(search, folder))
        source_find_files(search->arena, folder, &paths, &ignored);
    for (size_t i = 0; i < paths.count; i++) {
        struct origin origin = { NULL, paths.items[i].ptr, workspace };
        if (language_by_path(paths.items[i])->outline && is_first_visit(search, origin.path))
            collect(search, origin, indexed_names(search->editor, origin));
    }
}

/* ---- Answering ---- */

static struct str container_of(outline_vec outline, size_t index)
{
    uint32_t depth = outline.items[index].depth;
    while (depth && outline.items[index].depth >= depth)
        index--;
    return depth ? outline.items[index].name : STR("");
}

static struct str json_of_hit(const struct search *search, const struct hit *hit,
                              struct outlined *file)
{
    const struct outline_item *item = &file->outline.items[hit->index];
    const struct document *document = hit->origin.document;
    struct buf text = { .arena = &search->editor->scratch };
    struct json_writer w = { &text };
    begin_symbol(
        &w, item->name, container_of(file->outline, hit->index),
        symbol_kind_number(item->kind, search->editor->can[CAN_ALL_WORKSPACE_SYMBOL_KINDS]));
    write_location(&w, "location",
                   document ? str_from(document->uri) : uri_from_path(text.arena, hit->origin.path),
                   &file->ruler, item->name_span);
    jw_end_object(&w);
    return arena_str(search->arena, buf_str(&text));
}

/* A file that has just lost symbols leaves some hits without their JSON. */
static void describe_hits(struct search *search)
{
    struct outlined file = { 0 };
    vec_sort(&search->found, compare_places);
    for (size_t i = 0; i < search->found.count; i++) {
        struct hit *hit = &search->found.items[i];
        if (i == 0 || hit->file_number != hit[-1].file_number)
            file = outline_at(search->editor, hit->origin);
        if (hit->index < file.outline.count)
            hit->json = json_of_hit(search, hit, &file);
    }
    arena_reset(&search->editor->scratch);
    vec_sort(&search->found, compare_hits);
}

enum status on_workspace_symbol(struct request *req)
{
    struct editor *editor = editor_of(req);
    struct search search = { editor, req->arena };
    TRY(param_str(req, req->params, "query", PARAM_REQUIRED, &search.query));
    if (!editor->workspaces && editor->folders.count)
        TRY(workspace_visit(editor, NULL, &req->error));
    TRY(workspaces_update(editor));
    if (editor->index.replaced_count > editor->index.files.entries.count) {
        arena_free(&editor->index.arena);
        editor->index = (struct symbol_index){ 0 };
    }

    for (struct document *document = editor->documents; document; document = document->next)
        search_document(&search, document);
    for (struct workspace *w = editor->workspaces; w; w = w->next) {
        for (size_t i = 0; i < editor->folders.count; i++)
            search_folder(&search, w, editor->folders.items[i].ptr);
        search_folder(&search, w, w->project.root);
        search_folder(&search, w, w->project.library);
    }

    keep_best(&search);
    describe_hits(&search);
    jw_array(req->out, NULL);
    for (size_t i = 0; i < search.found.count; i++) {
        if (search.found.items[i].json.len)
            jw_raw(req->out, NULL, search.found.items[i].json);
    }
    jw_end_array(req->out);
    return STATUS_OK;
}
