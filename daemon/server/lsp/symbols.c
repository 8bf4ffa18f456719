/* symbols.c: a document's outline, and the search through the outlines of every file. */
#include "resolve/name_match.h"

#include "server/lsp/handlers.h"
#include "server/lsp/uri.h"

enum { OUTLINE_DEPTH_LIMIT = 16, FOUND_SYMBOL_LIMIT = 256 };

/* Editors reject an item without a name, which unfinished code can have; its children go too. */
outline_vec outline_of(const struct language *language, const struct analysis *a)
{
    outline_vec outline = { 0 };
    if (language->outline)
        language->outline(a, &outline);

    size_t kept = 0;
    uint32_t deepest_allowed = 0;
    for (size_t i = 0; i < outline.count; i++) {
        struct outline_item item = outline.items[i];
        if (item.depth > deepest_allowed || item.depth == OUTLINE_DEPTH_LIMIT)
            continue;
        bool is_named = str_trim(item.name).len > 0;
        deepest_allowed = item.depth + is_named;
        if (is_named)
            outline.items[kept++] = item;
    }
    outline.count = kept;
    return outline;
}

/* Writes the items from `at` that lie at `depth`, and returns the index after their children. */
static size_t write_tree(struct json_writer *w, const char *key, struct subject *subject,
                         outline_vec outline, size_t at, uint32_t depth)
{
    bool all_kinds = subject->editor->can[CAN_ALL_DOCUMENT_SYMBOL_KINDS];
    jw_array(w, key);
    while (at < outline.count && outline.items[at].depth == depth) {
        const struct outline_item *item = &outline.items[at++];
        struct ruler ahead = subject->ruler;
        jw_object(w, NULL);
        jw_str(w, "name", item->name);
        if (item->detail.len)
            jw_str(w, "detail", item->detail);
        jw_int(w, "kind", symbol_kind_number(item->kind, all_kinds));
        write_range(w, "range", &ahead, item->span);
        write_range(w, "selectionRange", &subject->ruler, item->name_span);
        if (at < outline.count && outline.items[at].depth > depth)
            at = write_tree(w, "children", subject, outline, at, depth + 1);
        jw_end_object(w);
    }
    jw_end_array(w);
    return at;
}

/* A symbol that stands alone, with all that it needs copied out of its file. */
struct symbol {
    struct str name, container;
    enum symbol_kind kind;
    struct position start, end;
};

struct file_symbols {
    struct str uri;
    struct os_stamp stamp; /* of a file that is not open */
    struct symbol *items;
    size_t count;
};

struct hit {
    const struct symbol *symbol;
    struct str uri;
    enum match match;
    size_t order;
};

struct search {
    struct editor *editor;
    struct arena *arena;
    struct str query;
    struct map searched; /* paths of files and folders */
    VEC(struct hit) found;
};

static struct file_symbols copy_symbols(struct arena *arena, outline_vec outline, struct str uri,
                                        struct ruler *ruler)
{
    struct file_symbols file = { uri, .items = arena_array(arena, struct symbol, outline.count),
                                 .count = outline.count };
    struct str parents[OUTLINE_DEPTH_LIMIT + 1] = { 0 };
    for (size_t i = 0; i < outline.count; i++) {
        const struct outline_item *item = &outline.items[i];
        struct symbol *symbol = &file.items[i];
        *symbol = (struct symbol){ arena_str(arena, item->name), parents[item->depth], item->kind };
        symbol->start = ruler_position(ruler, item->name_span.start);
        symbol->end = ruler_position(ruler, item->name_span.end);
        parents[item->depth + 1] = symbol->name;
    }
    return file;
}

static void collect(struct search *search, struct file_symbols file)
{
    for (size_t i = 0; i < file.count; i++) {
        struct hit hit = { &file.items[i], file.uri, match_kind(search->query, file.items[i].name),
                           search->found.count };
        if (hit.match != MATCH_NONE)
            vec_push(search->arena, &search->found, hit);
    }
}

static void write_symbols(struct json_writer *w, const struct search *search, bool all_kinds)
{
    jw_array(w, NULL);
    for (size_t i = 0; i < search->found.count; i++) {
        const struct symbol *symbol = search->found.items[i].symbol;
        jw_object(w, NULL);
        jw_str(w, "name", symbol->name);
        jw_int(w, "kind", symbol_kind_number(symbol->kind, all_kinds));
        if (symbol->container.len)
            jw_str(w, "containerName", symbol->container);
        jw_object(w, "location");
        jw_str(w, "uri", search->found.items[i].uri);
        jw_object(w, "range");
        write_position(w, "start", symbol->start);
        write_position(w, "end", symbol->end);
        jw_end_object(w);
        jw_end_object(w);
        jw_end_object(w);
    }
    jw_end_array(w);
}

enum status on_document_symbol(struct request *req)
{
    struct subject subject;
    TRY(subject_open(req, &subject));
    outline_vec outline = outline_of(subject.language, &subject.analysis);
    if (subject.editor->can[CAN_NEST_SYMBOLS]) {
        write_tree(req->out, NULL, &subject, outline, 0, 0);
        return STATUS_OK;
    }
    struct search everything = { subject.editor, req->arena };
    collect(&everything, copy_symbols(req->arena, outline, subject.uri, &subject.ruler));
    write_symbols(req->out, &everything, subject.editor->can[CAN_ALL_DOCUMENT_SYMBOL_KINDS]);
    return STATUS_OK;
}

static bool is_first_visit(struct search *search, const char *path)
{
    bool is_new;
    map_insert(search->arena, &search->searched, str_from(path), &is_new);
    return is_new;
}

static void search_document(struct search *search, struct document *document)
{
    struct subject subject =
        subject_of_document(search->editor, document, &search->editor->scratch);
    if (!document->path || is_first_visit(search, document->path))
        collect(search, copy_symbols(search->arena, outline_of(subject.language, &subject.analysis),
                                     subject.uri, &subject.ruler));
    arena_reset(&search->editor->scratch);
}

/* An outline is syntax alone, so any workspace will do. A file that cannot be read has none. */
static struct file_symbols read_symbols(struct editor *editor, struct workspace *workspace,
                                        const char *path)
{
    struct arena *scratch = &editor->scratch, *kept = &editor->index.arena;
    const struct language *language = language_by_path(str_from(path));
    struct file_symbols file = { 0 };
    struct source source;
    struct error ignored;
    if (source_read(scratch, path, &source, &ignored) == STATUS_OK &&
        source_find_bad_byte(source.text) == STR_NOT_FOUND) {
        struct analysis a = codebase_analysis(&workspace->codebase, scratch, language, source);
        struct ruler ruler = ruler_of_source(editor, source);
        file = copy_symbols(kept, outline_of(language, &a), uri_from_path(kept, path), &ruler);
    }
    arena_reset(scratch);
    return file;
}

static void search_file(struct search *search, struct workspace *workspace, struct str path)
{
    struct symbol_index *index = &search->editor->index;
    struct os_stamp stamp;
    struct error ignored;
    if (os_stamp_of(path.ptr, &stamp, &ignored) != STATUS_OK)
        return;
    struct file_symbols *file = map_get(&index->files, path);
    if (!file || !os_stamp_vouches(&file->stamp, &stamp)) {
        index->replaced_count += file != NULL;
        file = arena_new(&index->arena, struct file_symbols);
        *file = read_symbols(search->editor, workspace, path.ptr);
        file->stamp = stamp;
        map_put(&index->arena, &index->files, arena_str(&index->arena, path), file);
    }
    collect(search, *file);
}

static void search_folder(struct search *search, struct workspace *workspace, const char *folder)
{
    str_vec paths = { 0 };
    struct error ignored; /* what can be read is searched */
    if (folder && is_first_visit(search, folder))
        source_find_files(search->arena, folder, &paths, &ignored);
    for (size_t i = 0; i < paths.count; i++) {
        if (language_by_path(paths.items[i])->outline && is_first_visit(search, paths.items[i].ptr))
            search_file(search, workspace, paths.items[i]);
    }
}

/* Of equal matches, open documents come first and the library last, as they were searched. */
static int compare_symbols(const void *left, const void *right)
{
    const struct hit *a = left, *b = right;
    if (a->match != b->match)
        return COMPARE(b->match, a->match);
    size_t a_length = a->symbol->name.len, b_length = b->symbol->name.len;
    return a_length != b_length ? COMPARE(a_length, b_length) : COMPARE(a->order, b->order);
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

    if (search.query.len)
        vec_sort(&search.found, compare_symbols);
    search.found.count = MIN(search.found.count, FOUND_SYMBOL_LIMIT);
    write_symbols(req->out, &search, editor->can[CAN_ALL_WORKSPACE_SYMBOL_KINDS]);
    return STATUS_OK;
}
