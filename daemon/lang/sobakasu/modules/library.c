/* library.c: listing the library, reading its modules, and telling its dialect. */
#include "lang/sobakasu/modules/library.h"

#include "base/memory.h"
#include "lang/files.h"
#include "lang/source.h"

#include <stdlib.h>

enum {
    STEM_LIMIT = 128,
    KEPT_TYPE_LIMIT = 100000, /* each name that is typed may add a type, so the cache starts anew */
};

/* ---- Listing ---- */

static bool is_source_or_folder(void *context, const struct os_entry *entry)
{
    (void)context;
    return entry->kind == OS_FOLDER ? entry->name[0] != '.'
                                    : str_ends_with(str_from(entry->name), STR(".sobakasu"));
}

static struct module *new_module(struct library *library, struct arena *arena, struct str name)
{
    struct module *module = arena_new(arena, struct module);
    module->self = (struct decl){ .kind = DECL_MODULE, .name.text = name, .module = module };
    module->library = library;
    module->arena = arena;
    module->syntax = (struct syntax){ .text = STR(""), .module = module };
    return module;
}

static struct module *child_of(struct module *parent, struct str name)
{
    struct map_entry *entry = map_insert(parent->arena, &parent->children, name, NULL);
    if (!entry->pointer) {
        struct module *child = new_module(parent->library, parent->arena, name);
        child->parent = parent;
        child->saved = child;
        entry->pointer = child;
    }
    return entry->pointer;
}

/* What a type's name and its file's name have in common: the letters and digits, in lower case. */
static struct str stem_of(struct str name, char stem[STEM_LIMIT])
{
    size_t len = 0;
    str_strip_suffix(&name, STR("_binding"));
    for (size_t i = 0; i < name.len && len < STEM_LIMIT; i++)
        if (name.ptr[i] != '_')
            stem[len++] = ascii_lower(name.ptr[i]);
    return (struct str){ stem, len };
}

static void index_by_stem(struct library *library, struct module *module)
{
    char stem[STEM_LIMIT];
    struct arena *arena = &library->arena;
    struct str key = arena_str(arena, stem_of(module->self.name.text, stem));
    struct map_entry *entry = map_insert(arena, &library->by_stem, key, NULL);
    if (!entry->pointer)
        entry->pointer = arena_new(arena, module_vec);
    vec_push(arena, (module_vec *)entry->pointer, module);
}

static void add_file(struct library *library, const char *path)
{
    struct str rest = str_skip(str_from(path), strlen(library->environment->library)), folder;
    str_strip_prefix(&rest, STR("/"));
    if (!str_strip_suffix(&rest, STR(".library.sobakasu")))
        str_strip_suffix(&rest, STR(".sobakasu"));
    struct module *module = library->root;
    while (str_cut(rest, STR("/"), &folder, &rest))
        module = child_of(module, folder);
    module = child_of(module, folder);
    map_put(&library->arena, &library->by_path, str_from(path), module);
    if (module->path) /* a.library.sobakasu sorts before a.sobakasu, and wins */
        return;
    module->path = path;
    index_by_stem(library, module);
}

/* The earlier compilers came with a small library, written by hand. The releases between them and
 * today's added the generated modules, and took up the later forms one by one. */
static enum dialect dialect_of(const struct library *library)
{
    unsigned spellings = library->prelude->syntax.spellings;
    if (str_ends_with(str_from(library->prelude->path), STR(".library.sobakasu")))
        return spellings & SPELLS_EARLIER ? DIALECT_UNSURE : DIALECT_TODAY;
    const struct map *top = &library->root->children;
    bool is_generated = map_get(top, STR("system")) || map_get(top, STR("primitive_operators"));
    bool is_later = is_generated || (spellings & (SPELLS_LONG_KEYWORDS | SPELLS_COLON_PATHS));
    return is_later ? DIALECT_UNSURE : DIALECT_EARLIER;
}

static void list_library(struct library *library)
{
    const char *folder = library->environment->library;
    if (library->is_listed || !folder)
        return;
    library->is_listed = true;
    os_entry_vec files = files_list(library->environment->files, &library->arena, folder,
                                    is_source_or_folder, library);
    if (!files.count)
        return;
    library->root = new_module(library, &library->arena, STR(""));
    map_reserve(&library->arena, &library->by_path, files.count);
    map_reserve(&library->arena, &library->by_stem, files.count);
    for (size_t i = 0; i < files.count; i++)
        add_file(library, files.items[i].path);
    struct module *prelude = map_get(&library->root->children, STR("prelude"));
    if (!prelude || !prelude->path)
        return;
    library->prelude = sbk_load(prelude);
    library->dialect = dialect_of(library);
}

/* ---- Loading ---- */

static void add_namesake(struct module *module, const struct decl *decl)
{
    struct namesake *added = arena_alloc(module->arena, sizeof *added);
    *added = (struct namesake){ decl, NULL, added };
    struct map_entry *entry = map_insert(module->arena, &module->names, decl->name.text, NULL);
    struct namesake *first = entry->pointer;
    if (first)
        first->last = first->last->next = added;
    else
        entry->pointer = added;
}

static void add_to_behavior(struct module *module, const struct decl *decl)
{
    struct map_entry *entry =
        map_insert(module->arena, &module->behavior_names, decl->name.text, NULL);
    if (!entry->pointer)
        entry->pointer = arena_new(module->arena, struct behavior_name);
    struct behavior_name *name = entry->pointer;
    const struct decl **slot = decl->kind == DECL_STATE ? &name->state : &name->receiver;
    if (decl->kind == DECL_FUNCTION)
        vec_push(module->arena, &name->functions, decl);
    else if (!*slot)
        *slot = decl;
}

static void declare_all(struct module *module, const struct decl *first)
{
    decl_foreach(decl, first) {
        if (decl->kind == DECL_STATE_BLOCK || decl->kind == DECL_BEHAVIOR)
            declare_all(module, decl->members);
        else if (!decl->name.text.len || decl->kind == DECL_EVENT)
            continue;
        else if (decl->parent || decl->kind == DECL_STATE || decl->kind == DECL_RECEIVER)
            add_to_behavior(module, decl);
        else
            add_namesake(module, decl);
    }
}

static void parse_module(struct module *module, diagnostic_vec *diagnostics)
{
    module->is_loaded = true;
    sbk_parse_file(module->arena, &module->syntax,
                   (struct syntax_errors){ module->arena, diagnostics });
    map_reserve(module->arena, &module->names, sbk_decl_count(module->syntax.declarations));
    declare_all(module, module->syntax.declarations);
}

/* UTF-16 without a byte order mark may be valid UTF-8, full of NULs. */
static bool is_utf8(struct str text)
{
    return source_find_bad_byte(text) == STR_NOT_FOUND && !memchr(text.ptr, 0, text.len);
}

/* A library is parsed in no dialect: where it strays from its prelude's, that is its own affair. */
struct module *sbk_load(struct module *module)
{
    if (module->is_loaded || !module->path)
        return module;
    struct file file;
    struct error err;
    module->is_unreadable = files_read(module->library->environment->files, module->arena,
                                       module->path, &file, &err) != STATUS_OK ||
                            !is_utf8(file.text);
    if (!module->is_unreadable)
        module->syntax.text = file.text;
    parse_module(module, NULL);
    module->syntax.has_errors |= module->is_unreadable;
    return module;
}

struct module *sbk_open_module(const struct analysis *a, struct cursor *cursor,
                               diagnostic_vec *diagnostics)
{
    struct library *library = a->cache;
    list_library(library);
    struct str path = str_from(a->source.path);
    struct module *saved = map_get(&library->by_path, path);
    struct module *module = new_module(library, a->arena, saved ? saved->self.name.text : STR(""));
    if (saved) {
        module->saved = saved;
        module->parent = saved->parent;
        module->children = saved->children;
    }
    module->path = saved ? saved->path : a->source.path;
    module->is_open = true;
    module->is_script = !saved && !str_ends_with(path, STR(".library.sobakasu"));
    module->syntax = (struct syntax){ a->source.text, library->dialect, cursor, module };
    parse_module(module, diagnostics);
    return module;
}

/* ---- The cache ---- */

void *sbk_library_open(const struct environment *environment)
{
    struct library *library = xcalloc(1, sizeof *library);
    library->environment = environment;
    library->image = environment->image;
    library->types = (struct sbk_types){ environment->image, &library->arena };
    return library;
}

enum cache_state sbk_library_update(void *cache, str_vec paths)
{
    const struct library *library = cache;
    for (size_t i = 0; library->is_listed && i < paths.count; i++) {
        if (str_starts_with(paths.items[i], str_from(library->environment->library)))
            return CACHE_STALE;
    }
    return library->types.extras.count > KEPT_TYPE_LIMIT ? CACHE_STALE : CACHE_UNAFFECTED;
}

void sbk_library_close(void *cache)
{
    struct library *library = cache;
    arena_free(&library->arena);
    free(library);
}

/* ---- Indexes ---- */

module_vec sbk_modules_named_after(struct library *library, struct str type_name)
{
    char stem[STEM_LIMIT];
    const module_vec *modules = map_get(&library->by_stem, stem_of(type_name, stem));
    return modules ? *modules : (module_vec){ 0 };
}

/* Only `public module` and `public use name;` lead further, so no type's own file is read. */
static void collect_exports(struct library *library, struct module *module)
{
    struct arena *arena = &library->arena;
    for (size_t i = 0; !module->path && i < module->children.entries.count; i++) {
        struct module *child = module->children.entries.items[i].pointer;
        if (child == library->prelude)
            continue;
        vec_push(arena, &library->exports, { module, &child->self });
        collect_exports(library, child);
    }
    decl_foreach(decl, sbk_load(module)->syntax.declarations) {
        bool is_primitive = decl->kind == DECL_TYPE && sbk_builtin_named(decl->name.text) != NO_ID;
        if (!(decl->flags & DECL_IS_PUBLIC) || !decl->name.text.len || is_primitive)
            continue;
        struct module *child = map_get(&module->children, decl->name.text);
        const export_vec *all = &library->exports;
        if (!all->count || all->items[all->count - 1].module != module ||
            !str_eq(all->items[all->count - 1].decl->name.text, decl->name.text))
            vec_push(arena, &library->exports, { module, child ? &child->self : decl });
        if (child && !child->self.flags &&
            (child->children.entries.count || decl->kind == DECL_CHILD)) {
            child->self.flags = DECL_IS_PUBLIC;
            collect_exports(library, child);
        }
    }
}

const export_vec *sbk_exports(struct library *library)
{
    if (library->root && !library->exports.count)
        collect_exports(library, library->root);
    return &library->exports;
}
