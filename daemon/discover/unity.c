/* unity.c: Unity's files and folders. One table covers every platform: a place that belongs to
 * another simply is not there.
 */
#include "discover/unity.h"

#include "os/file.h"
#include "os/path.h"
#include "os/process.h"
#include "protocol/json.h"

enum { SETTINGS_SIZE_LIMIT = 1 << 20, VERSION_LIMIT = 64 };

#define ENGINE_FOLDER "Managed/UnityEngine"

/* From a folder that a user may call the installation to the one that holds Managed. */
static const char *const data_folders[] = {
    ".",
    "Editor/Data",
    "Data",
    "Unity.app/Contents",
    "Contents",
    "Unity.app/Contents/Resources/Scripting",
    "Contents/Resources/Scripting",
    "Resources/Scripting",
};

/* What the editor itself runs on, and last the reference assemblies that scripts compile with. */
static const char *const runtime_folders[] = {
    "MonoBleedingEdge/lib/mono/unityjit-win32", "MonoBleedingEdge/lib/mono/unityjit-linux",
    "MonoBleedingEdge/lib/mono/unityjit-macos", "MonoBleedingEdge/lib/mono/unityjit",
    "UnityReferenceAssemblies/unity-4.8-api",
};

struct user_place {
    const char *variable, *path;
};

/* Each holds one JSON string: the folder that the user chose for Unity Hub's editors. */
static const struct user_place hub_settings[] = {
    { "APPDATA", "/UnityHub/secondaryInstallPath.json" },
    { "HOME", "/.config/UnityHub/secondaryInstallPath.json" },
    { "HOME", "/Library/Application Support/UnityHub/secondaryInstallPath.json" },
};

/* The version completes each. */
static const struct user_place default_installs[] = {
    { "ProgramFiles", "/Unity/Hub/Editor/" },
    { "ProgramFiles", "/Unity " },
    { "HOME", "/Unity/Hub/Editor/" },
    { NULL, "/Applications/Unity/Hub/Editor/" },
};

/* These files only give hints, so one that cannot be read is as good as absent. */
static struct str read_settings(struct arena *arena, const char *path)
{
    struct str text;
    struct error ignored;
    if (!path || os_read_file(arena, path, SETTINGS_SIZE_LIMIT, &text, NULL, &ignored) != STATUS_OK)
        return STR("");
    return text;
}

json_t *unity_read_json(struct arena *arena, const char *path)
{
    json_t *value;
    struct error ignored;
    struct str text = read_settings(arena, path);
    return json_parse(arena, text, 0, &value, &ignored) == STATUS_OK ? value : NULL;
}

/* A version goes into paths, messages and catalogs, so it must look like one. */
static struct str as_version(struct arena *arena, struct str text)
{
    text = arena_str(arena, str_trim(text));
    size_t valid = strspn(text.ptr, "0123456789.+-_abcdefghijklmnopqrstuvwxyz"
                                    "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return text.len && valid == text.len && valid <= VERSION_LIMIT ? text : STR(UNKNOWN_VERSION);
}

struct str unity_project_version(struct arena *arena, const char *unity_root)
{
    struct str text = read_settings(arena, os_path_join(arena, unity_root, UNITY_VERSION_FILE));
    struct str before, after, line;
    if (!str_cut(text, STR("m_EditorVersion:"), &before, &after))
        return STR(UNKNOWN_VERSION);
    str_cut(after, STR("\n"), &line, &after);
    return as_version(arena, line);
}

struct str unity_package_version(struct arena *arena, const char *package_folder)
{
    const char *manifest = os_path_join(arena, package_folder, PACKAGE_MANIFEST);
    return as_version(arena, json_get_str(unity_read_json(arena, manifest), "version"));
}

static bool has(struct arena *arena, const char *folder, const char *path)
{
    return os_kind_of(os_path_join(arena, folder, path)) != OS_ABSENT;
}

static bool find_layout(struct arena *arena, const char *path, struct unity_install *install)
{
    for (size_t i = 0; i < COUNT_OF(data_folders); i++) {
        const char *data = os_path_absolute(arena, os_path_join(arena, path, data_folders[i]));
        if (!has(arena, data, ENGINE_FOLDER))
            continue;
        *install = (struct unity_install){ os_path_join(arena, data, ENGINE_FOLDER), data };
        for (size_t j = 0; j < COUNT_OF(runtime_folders) && install->runtime == data; j++) {
            const char *runtime = os_path_join(arena, data, runtime_folders[j]);
            if (has(arena, runtime, "mscorlib.dll"))
                install->runtime = runtime;
        }
        return true;
    }
    return false;
}

struct unity_install unity_install_at(struct arena *arena, const char *path)
{
    path = os_path_absolute(arena, path);
    if (os_kind_of(path) == OS_FILE)
        path = os_path_parent(arena, path);
    struct unity_install install = { path, path };
    find_layout(arena, path, &install);
    return install;
}

static const char *user_path(struct arena *arena, const struct user_place *place)
{
    if (!place->variable)
        return place->path;
    const char *start = os_environment(arena, place->variable);
    return start ? arena_printf(arena, "%s%s", os_path_absolute(arena, start), place->path).ptr
                 : NULL;
}

/* An open editor leaves its address in the project. A project may come from a stranger, and on
 * Windows merely looking at //host/share signs in to that host, so only a local path counts. */
static struct str running_editor(struct arena *arena, const char *unity_root, struct str version)
{
    json_t *instance =
        unity_read_json(arena, os_path_join(arena, unity_root, "Library/EditorInstance.json"));
    struct str path = json_get_str(instance, "app_contents_path");
    bool is_local = path.len && os_path_is_absolute(path.ptr) && strspn(path.ptr, "/\\") < 2;
    return is_local && str_eq(json_get_str(instance, "version"), version) ? path : STR("");
}

bool unity_find_install(struct arena *arena, const char *unity_root, struct str version,
                        struct unity_install *install, str_vec *searched)
{
    size_t first = searched->count;
    struct str running = running_editor(arena, unity_root, version);
    if (running.len)
        vec_push(arena, searched, running);
    for (size_t i = 0; i < COUNT_OF(hub_settings); i++) {
        struct str chosen = json_str(unity_read_json(arena, user_path(arena, &hub_settings[i])));
        if (chosen.len)
            vec_push(arena, searched, str_from(os_path_join(arena, chosen.ptr, version.ptr)));
    }
    for (size_t i = 0; i < COUNT_OF(default_installs); i++) {
        const char *start = user_path(arena, &default_installs[i]);
        if (start)
            vec_push(arena, searched, arena_concat(arena, str_from(start), version));
    }

    for (size_t i = first; i < searched->count; i++)
        if (find_layout(arena, searched->items[i].ptr, install))
            return true;
    return false;
}
