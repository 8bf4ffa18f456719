#include "lang/asset/origin.h"

#include "lang/asset/asset.h"
#include "lang/asset/payload.h"
#include "lang/asset/yaml.h"
#include "lang/paths.h"
#include "lang/source.h"
#include "os/path.h"

enum {
    LINK_SIZE_LIMIT = 16 << 20,     /* larger assets are meshes and such */
    CHECKOUT_SLACK_NS = 1000000000, /* a checkout writes the two files in any order */
};

bool origin_is_asset(const char *path)
{
    return path_ends_with(path, ASSET_EXTENSION);
}

bool origin_is_script(const char *path)
{
    return path_ends_with(path, ".cs") || path_ends_with(path, ".sobakasu");
}

static const char *without_ending(struct arena *arena, const char *path)
{
    struct str text = str_from(path);
    size_t dot = str_find_last(text, '.');
    return arena_str(arena, str_slice(text, 0, MIN(dot, text.len))).ptr;
}

static struct str guid_in(struct arena *arena, const char *path, const char *key)
{
    struct arena scratch = { 0 };
    struct str text, guid = { 0 };
    struct error unused;
    if (os_read_file(&scratch, path, LINK_SIZE_LIMIT, &text, NULL, &unused) == STATUS_OK)
        guid = arena_str(arena, yaml_guid(text, key));
    arena_free(&scratch);
    return guid;
}

static struct str guid_of(struct arena *arena, const char *path)
{
    return guid_in(arena, arena_printf(arena, "%s.meta", path).ptr, "guid");
}

static bool has_content(const char *path, bool (*is_right)(struct str yaml))
{
    struct arena scratch = { 0 };
    struct str text;
    struct error unused;
    bool has = os_read_file(&scratch, path, ASSET_SIZE_LIMIT, &text, NULL, &unused) == STATUS_OK &&
               is_right(text);
    arena_free(&scratch);
    return has;
}

static bool is_compiled_asset(const char *path)
{
    return has_content(path, payload_is_in);
}

/* The nearest Unity project; without one, the path's own folder, or the one above the assets. */
static const char *root_of(struct arena *arena, const char *path)
{
    const char *own = os_path_absolute(arena, path);
    const char *parent = os_path_parent(arena, own);
    own = parent && os_kind_of(own) != OS_FOLDER ? parent : own;
    const char *outside =
        path_ends_with(own, "/" COMPILED_FOLDER) ? os_path_parent(arena, own) : own;
    for (const char *folder = own; folder; folder = os_path_parent(arena, folder)) {
        if (os_kind_of(os_path_join(arena, folder, "Assets/" COMPILED_FOLDER)) == OS_FOLDER ||
            os_kind_of(os_path_join(arena, folder, "ProjectSettings")) == OS_FOLDER)
            return folder;
    }
    return outside;
}

static bool may_lead_to_program(void *arena, const struct os_entry *entry)
{
    if (entry->kind == OS_FOLDER)
        return source_folder_is_searched(arena, entry);
    return origin_is_asset(entry->name) || language_by_path(str_from(entry->name));
}

static void enter_project(struct origins *origins, const char *path)
{
    const char *root = root_of(origins->arena, path);
    if (!origins->root || strcmp(origins->root, root) != 0)
        *origins = (struct origins){ origins->arena, root };
}

static os_entry_vec files_of(struct origins *origins)
{
    struct error unused; /* what cannot be listed is not found */
    if (!origins->files.count)
        os_walk_folder(origins->arena, origins->root, may_lead_to_program, origins->arena,
                       &origins->files, &unused);
    return origins->files;
}

static bool lies_among_compiled(const struct os_entry *file)
{
    return strstr(file->path, "/" COMPILED_FOLDER "/") != NULL;
}

static const char *compiled_from(struct origins *origins, const char *program_source)
{
    struct arena *arena = origins->arena;
    struct str guid = guid_of(arena, program_source);
    if (!guid.len)
        return NULL;
    const char *name = arena_concat(arena, guid, STR(ASSET_EXTENSION)).ptr;
    const char *usual =
        arena_printf(arena, "%s/Assets/" COMPILED_FOLDER "/%s", origins->root, name).ptr;
    if (os_kind_of(usual) == OS_FILE)
        return usual;
    os_entry_vec files = files_of(origins);
    for (size_t i = 0; i < files.count; i++) {
        if (!strcmp(files.items[i].name, name))
            return files.items[i].path;
    }
    return NULL;
}

static const char *compiled_through(struct origins *origins, const char *link, struct str script)
{
    bool is_link = script.len && str_eq(guid_in(origins->arena, link, "sourceCsScript"), script);
    return is_link ? compiled_from(origins, link) : NULL;
}

static bool is_class_of(const char *asset_path, const char *script)
{
    struct arena scratch = { 0 };
    struct asset asset;
    struct error unused;
    bool is_same = asset_read(&scratch, asset_path, &asset, &unused) == STATUS_OK;
    if (is_same) {
        size_t dot = str_find_last(asset.class_name, '.');
        is_same = str_is(str_skip(asset.class_name, dot == STR_NOT_FOUND ? 0 : dot + 1),
                         without_ending(&scratch, os_path_name(script)));
    }
    arena_free(&scratch);
    return is_same;
}

/* For a repository that leaves out .meta files: the one asset that names the script's class. */
static const char *compiled_by_class(struct origins *origins, const char *script)
{
    os_entry_vec files = files_of(origins);
    const char *found = NULL;
    for (size_t i = 0; i < files.count; i++) {
        if (!lies_among_compiled(&files.items[i]) || !is_class_of(files.items[i].path, script))
            continue;
        if (found)
            return NULL;
        found = files.items[i].path;
    }
    return found;
}

static const char *compiled_from_script(struct origins *origins, const char *script)
{
    struct arena *arena = origins->arena;
    struct str guid = guid_of(arena, script);
    const char *beside =
        arena_printf(arena, "%s" ASSET_EXTENSION, without_ending(arena, script)).ptr;
    const char *found = compiled_through(origins, beside, guid);
    if (found || is_compiled_asset(beside))
        return found ? found : beside;
    if (!guid.len)
        return compiled_by_class(origins, script);
    os_entry_vec files = files_of(origins);
    for (size_t i = 0; !found && i < files.count; i++) {
        if (path_ends_with(files.items[i].name, ASSET_EXTENSION) &&
            !lies_among_compiled(&files.items[i]))
            found = compiled_through(origins, files.items[i].path, guid);
    }
    return found;
}

static bool links_to_program(struct str yaml)
{
    return yaml_find(yaml, "serializedUdonProgramAsset", &(struct str){ 0 });
}

enum status origin_find_asset(struct origins *origins, const char *source, const char **asset,
                              struct error *err)
{
    struct os_stamp stamp;
    TRY(os_stamp_of(source, &stamp, err));
    *asset = source;
    if (path_ends_with(source, ASSET_EXTENSION) && !has_content(source, links_to_program))
        return STATUS_OK;
    enter_project(origins, source);
    bool is_script = path_ends_with(source, ".cs");
    *asset = is_script ? compiled_from_script(origins, source) : compiled_from(origins, source);
    if (*asset)
        return STATUS_OK;
    return error_set(err, STATUS_NOT_FOUND,
                     "%s is a source, and no compiled program of it is in Assets/" COMPILED_FOLDER
                     "; %sopen the project in Unity, let it compile, and save",
                     source, is_script ? "give it an UdonSharp program asset, " : "");
}

static const char *path_of_guid(struct origins *origins, struct str guid)
{
    bool is_indexed = origins->by_guid.entries.count > 0;
    os_entry_vec files = files_of(origins);
    for (size_t i = 0; !is_indexed && i < files.count; i++) {
        const char *path = files.items[i].path;
        struct str own =
            lies_among_compiled(&files.items[i]) ? STR("") : guid_of(origins->arena, path);
        map_put(origins->arena, &origins->by_guid, own, (void *)path);
    }
    return guid.len ? map_get(&origins->by_guid, guid) : NULL;
}

/* The script, or else the program source; NULL if the project has none. */
static const char *source_in_project(struct origins *origins, const char *asset)
{
    const char *source =
        path_of_guid(origins, str_from(without_ending(origins->arena, os_path_name(asset))));
    const char *script =
        source ? path_of_guid(origins, guid_in(origins->arena, source, "sourceCsScript")) : NULL;
    return script ? script : source;
}

/* By way of the path that the user gave, if it lies there; else from the working directory. */
static struct str shown_path(struct arena *arena, const char *file, const char *given)
{
    const char *base = os_path_absolute(arena, given);
    if (os_kind_of(base) == OS_FOLDER && source_is_within(file, base))
        return str_from(os_path_join(arena, given, file + strlen(base) + 1));
    base = os_path_absolute(arena, ".");
    return str_from(!os_path_is_absolute(given) && source_is_within(file, base)
                        ? file + strlen(base) + 1
                        : file);
}

enum status origin_find_all(struct origins *origins, const char *path, compiled_vec *out,
                            struct error *err)
{
    struct arena *arena = origins->arena;
    const char *asset, *folder = os_path_absolute(arena, path);
    if (os_kind_of(path) != OS_FOLDER) {
        TRY(origin_find_asset(origins, path, &asset, err));
        enter_project(origins, asset);
        const char *source = source_in_project(origins, asset);
        vec_push(
            arena, out,
            { asset, source, source ? shown_path(arena, source, path) : str_from(path), true });
        return STATUS_OK;
    }
    enter_project(origins, folder);
    os_entry_vec files = files_of(origins);
    for (size_t i = 0; i < files.count; i++) {
        asset = files.items[i].path;
        bool is_in_folder = !strcmp(os_path_parent(arena, asset), folder);
        if (!path_ends_with(asset, ASSET_EXTENSION) ||
            !(lies_among_compiled(&files.items[i]) || (is_in_folder && is_compiled_asset(asset))))
            continue;
        const char *source = source_in_project(origins, asset);
        bool is_wanted =
            source_is_within(asset, folder) || (source && source_is_within(source, folder));
        bool is_new = false;
        if (is_wanted)
            map_insert(arena, &origins->listed, str_from(asset), &is_new);
        if (is_new)
            vec_push(arena, out,
                     { asset, source, shown_path(arena, source ? source : asset, path) });
    }
    return STATUS_OK;
}

bool origin_is_newer(const char *source, const char *asset)
{
    struct os_stamp saved, compiled;
    struct error unused;
    return os_stamp_of(source, &saved, &unused) == STATUS_OK &&
           os_stamp_of(asset, &compiled, &unused) == STATUS_OK &&
           saved.modified_ns - CHECKOUT_SLACK_NS > compiled.modified_ns;
}
