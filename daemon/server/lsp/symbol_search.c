/* symbol_search.c: the search through the outlines of every file, open or not.
 *
 * A standard library has tens of thousands of symbols under far fewer names. So the index keeps
 * each name once, and a search matches each once.
 */
#include "resolve/name_match.h"

#include "server/lsp/handlers.h"
#include "server/lsp/uri.h"

enum { FOUND_SYMBOL_LIMIT = 256 };

struct symbol {
    uint32_t name, container; /* in the index's `names` */
    struct position start;
    uint16_t width; /* in columns */
    uint8_t kind;   /* enum symbol_kind */
};

struct file_symbols {
    struct os_stamp stamp; /* of a file that is not open */
    struct symbol *items;
    size_t count;
};

struct hit {
    const struct symbol *symbol;
    const char *path;
    const struct document *document; /* or NULL */
    uint32_t order;
    uint16_t length; /* of its name */
    uint8_t match;   /* enum match */
};

struct search {
    struct editor *editor;
    struct arena *arena;
    struct str query;
    struct map searched;  /* paths of files and folders */
    VEC(uint8_t) matches; /* for each name so far */
    VEC(struct hit) found;
    uint32_t hit_count;
};

/* ---- The index ---- */

static uint32_t intern(struct symbol_index *index, struct str name)
{
    struct map_entry *entry = map_find(&index->names, name);
    if (!entry)
        entry = map_insert(&index->arena, &index->names, arena_str(&index->arena, name), NULL);
    return (uint32_t)(entry - index->names.entries.items);
}

static struct file_symbols copy_symbols(struct arena *arena, struct symbol_index *index,
                                        outline_vec outline, struct ruler *ruler)
{
    struct file_symbols file = { .items = arena_array(arena, struct symbol, outline.count),
                                 outline.count };
    uint32_t parents[OUTLINE_DEPTH_LIMIT + 1] = { intern(index, STR("")) };
    for (size_t i = 0; i < outline.count; i++) {
        const struct outline_item *item = &outline.items[i];
        struct position start = ruler_position(ruler, item->name_span.start);
        struct position end = ruler_position(ruler, item->name_span.end);
        uint32_t width = end.line == start.line ? end.column - start.column : 0;
        file.items[i] = (struct symbol){ intern(index, item->name), parents[item->depth], start,
                                         (uint16_t)MIN(width, UINT16_MAX), item->kind };
        parents[item->depth + 1] = file.items[i].name;
    }
    return file;
}

/* An outline is syntax alone, so any workspace will do. A file that cannot be read has none. */
static struct file_symbols read_symbols(struct editor *editor, struct workspace *workspace,
                                        const char *path)
{
    struct arena *scratch = &editor->scratch;
    const struct language *language = language_by_path(str_from(path));
    struct file_symbols file = { 0 };
    struct source source;
    struct error ignored;
    if (source_read(scratch, path, &source, &ignored) == STATUS_OK &&
        source_find_bad_byte(source.text) == STR_NOT_FOUND) {
        struct analysis a = codebase_analysis(&workspace->codebase, scratch, language, source);
        struct ruler ruler = ruler_of_source(editor, source);
        if (source_is_compiled(language, &a))
            file = copy_symbols(&editor->index.arena, &editor->index, outline_of(language, &a),
                                &ruler);
    }
    arena_reset(scratch);
    return file;
}

/* ---- Searching ---- */

/* Of equal matches, open documents come first and the library last, as they were searched. */
static int compare_hits(const void *left, const void *right)
{
    const struct hit *a = left, *b = right;
    if (a->match != b->match)
        return COMPARE(b->match, a->match);
    return a->length != b->length ? COMPARE(a->length, b->length) : COMPARE(a->order, b->order);
}

static void keep_best(struct search *search)
{
    vec_sort(&search->found, compare_hits);
    search->found.count = MIN(search->found.count, FOUND_SYMBOL_LIMIT);
}

static void collect(struct search *search, struct file_symbols file, struct hit hit)
{
    const struct map *names = &search->editor->index.names;
    while (search->matches.count < names->entries.count)
        vec_push(search->arena, &search->matches,
                 match_kind(search->query, names->entries.items[search->matches.count].key));
    for (size_t i = 0; i < file.count; i++) {
        hit.symbol = &file.items[i];
        hit.match = search->matches.items[hit.symbol->name];
        if (hit.match == MATCH_NONE)
            continue;
        hit.length = search->query.len
                         ? (uint16_t)MIN(names->entries.items[hit.symbol->name].key.len, UINT16_MAX)
                         : 0;
        hit.order = search->hit_count++;
        vec_push(search->arena, &search->found, hit);
        if (search->found.count == 4 * FOUND_SYMBOL_LIMIT)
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
    struct editor *editor = search->editor;
    struct subject subject = subject_of_document(editor, document, &editor->scratch);
    outline_vec outline = outline_of(subject.language, &subject.analysis);
    if (!document->path || is_first_visit(search, document->path))
        collect(search, copy_symbols(search->arena, &editor->index, outline, &subject.ruler),
                (struct hit){ .document = document });
    arena_reset(&editor->scratch);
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
    collect(search, *file, (struct hit){ .path = path.ptr });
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

static void write_hit(struct json_writer *w, const struct search *search, const struct hit *hit)
{
    const struct editor *editor = search->editor;
    const struct map_entry *names = editor->index.names.entries.items;
    const struct symbol *symbol = hit->symbol;
    begin_symbol(w, names[symbol->name].key, names[symbol->container].key,
                 symbol_kind_number(symbol->kind, editor->can[CAN_ALL_WORKSPACE_SYMBOL_KINDS]));
    jw_object(w, "location");
    jw_str(w, "uri",
           hit->document ? str_from(hit->document->uri) : uri_from_path(search->arena, hit->path));
    jw_object(w, "range");
    write_position(w, "start", symbol->start);
    write_position(w, "end",
                   (struct position){ symbol->start.line, symbol->start.column + symbol->width });
    jw_end_object(w);
    jw_end_object(w);
    jw_end_object(w);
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
    jw_array(req->out, NULL);
    for (size_t i = 0; i < search.found.count; i++)
        write_hit(req->out, &search, &search.found.items[i]);
    jw_end_array(req->out);
    return STATUS_OK;
}
