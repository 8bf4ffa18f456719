#include "lang/sobakasu/library.h"

#include "base/memory.h"
#include "lang/files.h"

#include <stdlib.h>

enum { STEM_LIMIT = 128 };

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
    module->self = (struct decl){ .kind = DECL_MODULE, .name = name, .module = module };
    module->library = library;
    module->arena = arena;
    module->syntax = (struct syntax){ .text = STR(""), .cursor = NO_CURSOR };
    return module;
}

static struct module *child_of(struct module *parent, struct str name)
{
    struct map_entry *entry = map_insert(parent->arena, &parent->children, name, NULL);
    if (!entry->pointer) {
        struct module *child = new_module(parent->library, parent->arena, name);
        child->parent = parent;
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
    struct str key = arena_str(arena, stem_of(module->self.name, stem));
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
    library->prelude = map_get(&library->root->children, STR("prelude"));
    if (library->prelude)
        sbk_load(library->prelude);
}

/* ---- Loading ---- */

void sbk_declare(struct arena *arena, struct map *names, struct decl *decl)
{
    struct map_entry *entry = map_insert(arena, names, decl->name, NULL);
    struct decl *first = entry->pointer;
    if (!first) {
        entry->pointer = decl;
        return;
    }
    /* Past the limit the order is lost, but a file of nothing but twins costs linear time. */
    for (unsigned i = 0; first->twin && i < SBK_NESTING_LIMIT; i++)
        first = first->twin;
    decl->twin = first->twin;
    first->twin = decl;
}

static void declare_all(struct module *module, struct decl *first)
{
    decl_foreach(decl, first) {
        bool is_behavior = decl->parent || decl->kind == DECL_STATE || decl->kind == DECL_RECEIVER;
        if (decl->kind == DECL_STATE_BLOCK || decl->kind == DECL_BEHAVIOR)
            declare_all(module, decl->members);
        else if (decl->kind == DECL_IMPORT && !decl->name.len)
            vec_push(module->arena, &module->globs, decl);
        else if (decl->name.len && decl->kind != DECL_EVENT)
            sbk_declare(module->arena, is_behavior ? &module->behavior_names : &module->names,
                        decl);
    }
}

static void parse_module(struct module *module, diagnostic_vec *diagnostics)
{
    module->is_loaded = true;
    sbk_parse_file(module->arena, &module->syntax, module, diagnostics);
    map_reserve(module->arena, &module->names, sbk_decl_count(module->syntax.declarations));
    declare_all(module, module->syntax.declarations);
}

struct module *sbk_load(struct module *module)
{
    if (module->is_loaded || !module->path)
        return module;
    struct file file;
    struct error err;
    bool is_read = files_read(module->library->environment->files, module->arena, module->path,
                              &file, &err) == STATUS_OK;
    module->syntax.text = file.text;
    parse_module(module, NULL);
    module->syntax.has_errors |= !is_read;
    vec_push(module->arena, &module->library->loaded, module);
    return module;
}

struct module *sbk_open_module(const struct analysis *a, uint32_t cursor,
                               diagnostic_vec *diagnostics)
{
    struct library *library = a->cache;
    list_library(library);
    struct str path = str_from(a->source.path);
    const struct module *saved = map_get(&library->by_path, path);
    struct module *module = new_module(library, a->arena, saved ? saved->self.name : STR(""));
    if (saved) {
        module->parent = saved->parent;
        module->children = saved->children;
    }
    module->path = saved ? saved->path : a->source.path;
    module->is_open = true;
    module->is_script = !saved && !str_ends_with(path, STR(".library.sobakasu"));
    module->syntax = (struct syntax){ .text = a->source.text, .cursor = cursor };
    parse_module(module, diagnostics);
    return module;
}

/* ---- The cache ---- */

void *sbk_library_open(const struct environment *environment)
{
    struct library *library = xcalloc(1, sizeof *library);
    library->environment = environment;
    library->image = environment->image;
    return library;
}

enum cache_state sbk_library_update(void *cache, str_vec paths)
{
    const struct library *library = cache;
    for (size_t i = 0; library->is_listed && i < paths.count; i++) {
        if (str_starts_with(paths.items[i], str_from(library->environment->library)))
            return CACHE_STALE;
    }
    return CACHE_UNAFFECTED;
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
        bool is_primitive = decl->kind == DECL_TYPE && decl->name.len && decl->name.ptr[0] >= 'a';
        if (!(decl->flags & DECL_IS_PUBLIC) || !decl->name.len || is_primitive)
            continue;
        struct module *child = map_get(&module->children, decl->name);
        const export_vec *all = &library->exports;
        if (!all->count || all->items[all->count - 1].module != module ||
            !str_eq(all->items[all->count - 1].decl->name, decl->name))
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

void sbk_append_module_path(struct buf *out, const struct module *module, const char *separator)
{
    if (module->parent && module->parent->parent) {
        sbk_append_module_path(out, module->parent, separator);
        buf_puts(out, separator);
    }
    buf_append(out, module->self.name);
}

static struct clr_space *add_space(struct library *library, struct str dotted, bool is_exposed)
{
    struct clr_space *space = map_get(&library->spaces, dotted);
    if (space && space->is_exposed >= is_exposed)
        return space;
    size_t dot = str_find_last(dotted, '.');
    struct str outer = str_slice(dotted, 0, dot == STR_NOT_FOUND ? 0 : dot);
    struct clr_space *parent = dotted.len ? add_space(library, outer, is_exposed) : NULL;
    if (!space) {
        space = arena_new(&library->arena, struct clr_space);
        *space = (struct clr_space){ str_skip(dotted, dot == STR_NOT_FOUND ? 0 : dot + 1), NO_ID };
        map_put(&library->arena, &library->spaces, dotted, space);
        if (parent) {
            space->next = parent->first_child;
            parent->first_child = space;
        }
    }
    space->is_exposed = is_exposed;
    return space;
}

const struct clr_space *sbk_clr_space(struct library *library, struct str dotted)
{
    const struct image *image = library->image;
    if (!library->spaces.entries.count) {
        add_space(library, STR(""), true);
        for (type_id id = 0; id < image->count.definitions; id++) {
            const struct image_definition *definition = &image->definitions[id];
            bool is_exposed = (definition->flags & DEFINITION_IS_EXPOSED) ||
                              (image->types[id].flags & TYPE_IS_ABI_AVAILABLE) ||
                              IMAGE_LOOKUP(image, generics_by_name, image->types[id].name).count;
            struct clr_space *space =
                add_space(library, image_str(image, definition->source_name), is_exposed);
            space->type = MIN(space->type, id);
        }
    }
    return map_get(&library->spaces, dotted);
}

/* ---- Dialects ---- */

/* Of an earlier and a later spelling: the library's choice, else the file's, else the later. */
static bool prefers_earlier(const struct module *module, unsigned earlier, unsigned later)
{
    const struct module *prelude = module->library->prelude;
    unsigned spellings = prelude ? prelude->syntax.spellings : 0;
    if (!(spellings & (earlier | later)))
        spellings = module->syntax.spellings;
    return (spellings & (earlier | later)) == earlier;
}

/* Only a file shows this; the releases that were seen take `on interact` alone. */
static bool capitalizes_events(const struct module *module)
{
    decl_foreach(decl, module->syntax.declarations)
        if (decl->kind == DECL_EVENT && decl->name.len &&
            !span_touches(decl->name_span, module->syntax.cursor))
            return decl->name.ptr[0] < 'a';
    return false;
}

struct dialect sbk_dialect(const struct module *module)
{
    bool is_dotted = prefers_earlier(module, SPELLS_DOTTED_PATHS, SPELLS_COLON_PATHS);
    bool is_short = prefers_earlier(module, SPELLS_SHORT_KEYWORDS, SPELLS_LONG_KEYWORDS);
    unsigned own = module->syntax.spellings;
    return (struct dialect){
        .separator = is_dotted ? "." : "::",
        .function = is_short ? "fn" : "function",
        .implementation = is_short ? "impl" : "implementation",
        .public = is_short ? "pub" : "public",
        .mutable = is_short ? "mut" : "mutable",
        .module = is_short ? "mod" : "module",
        .has_blocks = (own & SPELLS_BLOCKS) || (!is_short && !(own & SPELLS_LOOSE_BEHAVIOR)),
        .capitalizes_events = capitalizes_events(module),
        .has_explicit_self = !is_dotted || (own & SPELLS_SELF_PARAMETER),
    };
}
