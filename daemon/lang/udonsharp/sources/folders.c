/* folders.c: the folders from which Unity takes scripts. */
#include "lang/udonsharp/sources/layout.h"

#include "discover/unity.h"
#include "os/path.h"
#include "project/project.h"
#include "project/shares.h"

/* Their types are in the catalog, or of no use to a behaviour. */
static bool is_vendors(struct str package)
{
    return str_starts_with(package, STR("com.unity.")) ||
           str_starts_with(package, STR("com.vrchat.")) ||
           str_starts_with(package, STR("com.skytomo221.sobakasu"));
}

static bool is_imported(void *cache, const struct os_entry *entry)
{
    (void)cache;
    const char *name = entry->name;
    if (name[0] == '.' || path_ends_with(name, "~"))
        return false;
    if (entry->kind == OS_FOLDER)
        return strcmp(name, "SerializedUdonPrograms") != 0;
    return path_ends_with(name, ".cs") || path_ends_with(name, ".asset") ||
           path_ends_with(name, ".asmdef") || path_ends_with(name, ".asmref");
}

/* Below a folder that is no Unity project there may be anything, other projects too. */
static bool is_loose_source(void *cache, const struct os_entry *entry)
{
    static const char *const marks[] = { PROJECT_CONFIG_NAME, "ProjectSettings", ".git" };
    static const char *const generated[] = { "Library", "Temp", "node_modules", "obj" };
    if (!is_imported(cache, entry))
        return false;
    if (entry->kind != OS_FOLDER)
        return true;

    struct arena scratch = { 0 };
    struct str name = str_from(entry->name);
    bool is_wanted = !is_vendors(name) && str_index(name, generated, COUNT_OF(generated)) < 0;
    for (size_t i = 0; is_wanted && i < COUNT_OF(marks); i++)
        is_wanted = os_kind_of(os_path_join(&scratch, entry->path, marks[i])) == OS_ABSENT;
    arena_free(&scratch);
    return is_wanted;
}

static bool is_neighbour(void *cache, const struct os_entry *entry)
{
    return entry->kind == OS_FILE && is_imported(cache, entry);
}

static void list(struct us_search *s, const char *folder, file_filter *wants)
{
    os_entry_vec found = files_list(s->environment->files, s->scratch, folder, wants, s->cache);
    for (size_t i = 0; i < found.count; i++)
        vec_push(s->scratch, &s->found, found.items[i]);
}

struct packages_seen {
    struct map present; /* by name */
    str_vec needed;
};

static void need_each(struct us_search *s, struct packages_seen *seen, const json_t *dependencies)
{
    const char *name;
    json_t *version;
    json_object_foreach((json_t *)dependencies, name, version)
        vec_push(s->scratch, &seen->needed, str_from(name));
}

static void need_dependencies(struct us_search *s, struct packages_seen *seen,
                              const json_t *manifest)
{
    need_each(s, seen, json_object_get(manifest, "dependencies"));
    need_each(s, seen, json_object_get(manifest, "vpmDependencies"));
}

static void add_package(struct us_search *s, struct packages_seen *seen, const char *folder)
{
    const json_t *manifest =
        us_search_read_json(s, os_path_join(s->scratch, folder, PACKAGE_MANIFEST));
    struct str name = json_get_str(manifest, "name");
    bool is_new = true;
    if (name.len)
        map_insert(s->scratch, &seen->present, name, &is_new);
    if (!is_new || is_vendors(name))
        return;
    need_dependencies(s, seen, manifest);
    vec_push(s->arena, &s->sources->layout->packages, arena_str(s->arena, str_from(folder)));
    list(s, folder, is_imported);
}

static void add_packages_in(struct us_search *s, struct packages_seen *seen, const char *folder)
{
    os_entry_vec entries = { 0 };
    struct error unused;
    os_list_folder(s->scratch, folder, &entries, &unused);
    for (size_t i = 0; i < entries.count; i++) {
        const struct os_entry *entry = &entries.items[i];
        if (entry->kind == OS_FOLDER && is_imported(NULL, entry) &&
            !is_vendors(str_from(entry->name)))
            add_package(s, seen, entry->path);
    }
}

/* In Unity's order of preference. Installing a package rewrites one of the manifests. */
static void add_packages(struct us_search *s, struct packages_seen *seen, const char *root)
{
    const char *folder = os_path_join(s->scratch, root, "Packages");
    add_packages_in(s, seen, folder);

    json_t *version, *dependencies = json_object_get(
                         us_search_read_json(s, os_path_join(s->scratch, folder, "manifest.json")),
                         "dependencies");
    const char *name;
    json_object_foreach(dependencies, name, version) {
        struct str written = json_str(version);
        const char *path = str_strip_prefix(&written, STR("file:"))
                               ? path_written_in(s->scratch, folder, written)
                               : NULL;
        if (path && os_kind_of(path) == OS_FOLDER)
            add_package(s, seen, os_path_absolute(s->scratch, path));
    }
    add_packages_in(s, seen, os_path_join(s->scratch, root, "Library/PackageCache"));

    const json_t *vpm = us_search_read_json(s, os_path_join(s->scratch, root, VPM_MANIFEST));
    need_each(s, seen, dependencies);
    need_each(s, seen, json_object_get(vpm, "locked"));
}

static bool is_whole(struct arena *arena, const char *folder)
{
    return strcmp(os_path_name(folder), "Assets") == 0 ||
           os_kind_of(os_path_join(arena, folder, PACKAGE_MANIFEST)) == OS_FILE ||
           os_kind_of(os_path_join(arena, folder, ".git")) != OS_ABSENT;
}

const char *us_sources_root(struct arena *arena, const struct environment *environment,
                            const char *path)
{
    if (environment->unity_root || environment->root)
        return environment->unity_root ? environment->unity_root : environment->root;
    if (!os_path_is_absolute(path))
        return "";
    const char *own = os_path_parent(arena, path);
    for (const char *folder = own; folder; folder = os_path_parent(arena, folder)) {
        if (is_whole(arena, folder))
            return folder;
    }
    return own;
}

void us_list_folders(struct us_search *s)
{
    struct us_layout *layout = s->sources->layout;
    struct packages_seen seen = { 0 };
    layout->assets = str_from(layout->root);
    if (s->environment->unity_root) {
        layout->assets = str_from(os_path_join(s->arena, layout->root, "Assets"));
        list(s, layout->assets.ptr, is_imported);
        add_packages(s, &seen, layout->root);
    } else if (s->environment->root || (*layout->root && is_whole(s->scratch, layout->root))) {
        const json_t *manifest =
            us_search_read_json(s, os_path_join(s->scratch, layout->root, PACKAGE_MANIFEST));
        if (json_object_get(manifest, "unity") || json_object_get(manifest, "vpmDependencies"))
            need_dependencies(s, &seen, manifest);
        list(s, layout->root, is_loose_source);
    } else if (*layout->root) {
        list(s, layout->root, is_neighbour);
    }

    for (size_t i = 0; i < seen.needed.count; i++) {
        struct str name = seen.needed.items[i];
        s->sources->has_unseen_code |= !is_vendors(name) && !map_find(&seen.present, name);
    }
}
