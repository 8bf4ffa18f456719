#include "lang/udonsharp/declare/compilation.h"

#include "base/memory.h"
#include "lang/files.h"
#include "lang/udonsharp/declare/edits.h"

#include <stdlib.h>

/* Each edit leaves a little in the lasting arena, so the declarations are made anew at times. */
enum { EDITS_PER_DECLARATION = 1000 };

struct us_compilation *us_compilation_open(const struct environment *environment)
{
    struct us_compilation *c = xcalloc(1, sizeof *c);
    c->environment = environment;
    return c;
}

static void free_version(struct us_version *version)
{
    if (version)
        arena_free(&version->arena);
    free(version);
}

static void drop_declarations(struct us_compilation *c)
{
    if (!c->is_declared)
        return;
    for (size_t i = 0; i < c->files.count; i++) {
        struct us_file *file = c->files.items[i];
        if (file->declared != file->current)
            free_version(file->declared);
        *file = (struct us_file){ file->path, file->role, file->program_assets, file->is_shelved,
                                  file->current };
    }
    arena_free(&c->lasting);
    c->is_declared = false;
}

static void drop_files(struct us_compilation *c)
{
    drop_declarations(c);
    for (size_t i = 0; i < c->files.count; i++)
        free_version(c->files.items[i]->current);
    if (c->environment->files)
        files_unfollow(c->environment->files, c);
    arena_free(&c->arena);
    arena_free(&c->scratch);
    *c = (struct us_compilation){ .environment = c->environment };
}

void us_compilation_close(struct us_compilation *c)
{
    drop_files(c);
    free(c);
}

static struct us_file *add_file(struct us_compilation *c, struct us_source source)
{
    struct us_file *file = arena_new(&c->arena, struct us_file);
    struct str path = arena_str(&c->arena, str_from(source.path));
    *file = (struct us_file){ path.ptr, source.role, source.program_assets, source.is_shelved };
    vec_push(&c->arena, &c->files, file);
    map_put(&c->arena, &c->files_by_path, path, file);
    return file;
}

static void find_files(const struct analysis *a)
{
    struct us_compilation *c = a->cache;
    const struct environment *environment = c->environment;
    const char *root = us_sources_root(a->arena, environment, a->source.path);
    if (c->root && strcmp(c->root, root) == 0)
        return;
    drop_files(c);
    c->root = arena_str(&c->arena, str_from(root)).ptr;
    c->sources = us_sources_find(&c->arena, environment, c->root, c);
    c->events = events_of(&c->arena, environment->image);
    for (size_t i = 0; i < c->events.count; i++)
        map_insert(&c->arena, &c->events_by_name, str_from(c->events.items[i].name), NULL)->number =
            i;
    for (size_t i = 0; i < c->sources.files.count; i++)
        add_file(c, c->sources.files.items[i]);
}

/* Takes over a version whose text is in its arena. Returns whether that text is new. */
static bool install(struct us_compilation *c, struct us_file *file, struct us_version *version,
                    struct str text)
{
    struct us_version *old = file->current;
    if (old && str_eq(old->tree.text, text)) {
        free_version(version);
        return false;
    }
    version->tree = us_parse_file(&version->arena, text, &c->sources.dialect);
    if (c->is_declared && old && ++c->edit_count < EDITS_PER_DECLARATION &&
        us_declares_the_same(&old->tree, &version->tree))
        us_move_symbols(file, &old->tree, &version->tree);
    else
        drop_declarations(c);
    if (old != file->declared)
        free_version(old);
    file->current = version;
    return true;
}

/* A file that cannot be read declares nothing. */
static bool read_file(struct us_compilation *c, struct us_file *file)
{
    struct us_version *version = xcalloc(1, sizeof *version);
    struct file content;
    struct error ignored;
    if (files_read(c->environment->files, &version->arena, file->path, &content, &ignored) !=
        STATUS_OK)
        content.text = STR("");
    return install(c, file, version, content.text);
}

enum cache_state us_compilation_update(struct us_compilation *c, str_vec paths)
{
    if (!c->root)
        return CACHE_UNAFFECTED;
    for (size_t i = 0; i < paths.count; i++)
        if (us_sources_depend_on(&c->sources, paths.items[i].ptr))
            return CACHE_STALE;
    enum cache_state state = CACHE_UNAFFECTED;
    for (size_t i = 0; i < paths.count; i++) {
        struct us_file *file = map_get(&c->files_by_path, paths.items[i]);
        if (file && file->current && read_file(c, file))
            state = CACHE_UPDATED;
    }
    return state;
}

struct us_source us_compilation_source(const struct analysis *a)
{
    struct us_compilation *c = a->cache;
    find_files(a);
    const struct us_file *file = map_get(&c->files_by_path, str_from(a->source.path));
    if (file)
        return (struct us_source){ file->path, file->role, file->program_assets, file->is_shelved };
    return (struct us_source){ a->source.path, us_sources_role(&c->sources, a->source.path) };
}

struct us_file *us_compilation_enter(const struct analysis *a)
{
    struct us_compilation *c = a->cache;
    struct us_source source = us_compilation_source(a);
    struct us_file *file = map_get(&c->files_by_path, str_from(a->source.path));
    if (!file) {
        drop_declarations(c);
        file = add_file(c, source);
    }
    for (size_t i = 0; !c->is_declared && i < c->files.count; i++)
        if (!c->files.items[i]->current)
            read_file(c, c->files.items[i]);
    if (!str_eq(us_tree_of(file)->text, a->source.text)) {
        struct us_version *version = xcalloc(1, sizeof *version);
        install(c, file, version, arena_str(&version->arena, a->source.text));
    }
    if (!c->is_declared)
        us_declare(c);
    c->resolver.arena = a->arena;
    return file;
}
