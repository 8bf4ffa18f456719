/* unity.c: Unity's files and folders. One table covers every platform: a place that belongs to
 * another simply is not there.
 */
#include "discover/unity.h"

#include "os/folder.h"
#include "os/path.h"
#include "os/process.h"
#include "protocol/json.h"

enum { SETTINGS_SIZE_LIMIT = 1 << 20, VERSION_LIMIT = 64, RESOURCES_HEADER_BYTES = 96 };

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

struct user_folder {
    const char *variable, *path;
};

/* Where Unity Hub keeps its settings. */
static const struct user_folder hub_folders[] = {
    { "APPDATA", "/UnityHub" },         { "XDG_CONFIG_HOME", "/unityhub" },
    { "XDG_CONFIG_HOME", "/UnityHub" }, { "HOME", "/.config/unityhub" },
    { "HOME", "/.config/UnityHub" },    { "HOME", "/Library/Application Support/UnityHub" },
};

/* An administrator's settings for every user. */
static const struct user_folder machine_folders[] = {
    { "ALLUSERSPROFILE", "/Unity/config" },
    { NULL, "/usr/share/unity3d/config" },
    { NULL, "/Library/Application Support/Unity/config" },
};

/* Each holds a folder for each editor. */
static const struct user_folder default_installs[] = {
    { "ProgramFiles", "/Unity/Hub/Editor" },
    { "HOME", "/Unity/Hub/Editor" },
    { NULL, "/Applications/Unity/Hub/Editor" },
};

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

/* "2022.3.22f1" or China's "2022.3.22f1c1", if the text starts with such a version; else empty. */
static struct str leading_version(struct str text)
{
    static const char *const marks[] = { ".", ".", "abfpx", "c", "" };
    size_t at = 0, end = 0;
    for (size_t part = 0; part < COUNT_OF(marks); part++) {
        size_t start = at;
        while (at < text.len && ascii_is_digit(text.ptr[at]))
            at++;
        if (at > start && part >= 3)
            end = at;
        if (at == start || at == text.len || !text.ptr[at] || !strchr(marks[part], text.ptr[at++]))
            break;
    }
    return str_slice(text, 0, end);
}

static struct str first_version_in(struct str text)
{
    for (size_t at = 0; at < text.len; at++) {
        struct str version = leading_version(str_skip(text, at));
        if (version.len)
            return version;
    }
    return STR("");
}

/* The header of the engine's own resources says which version wrote them. Failing that, Unity Hub
 * names an editor's folder after its version. */
static struct str editor_version(struct arena *arena, const char *data)
{
    char header[RESOURCES_HEADER_BYTES];
    const char *resources = os_path_join(arena, data, "Resources/unity default resources");
    struct str version = first_version_in(os_read_start(resources, header, sizeof header));
    for (const char *folder = data; folder && !version.len; folder = os_path_parent(arena, folder))
        version = first_version_in(str_from(os_path_name(folder)));
    return arena_str(arena, version);
}

struct unity_install unity_install_at(struct arena *arena, const char *path)
{
    path = os_path_absolute(arena, path);
    if (os_kind_of(path) == OS_FILE)
        path = os_path_parent(arena, path);
    struct unity_install install = { path, path };
    if (find_layout(arena, path, &install))
        path = os_path_parent(arena, os_path_parent(arena, install.engine));
    install.version = editor_version(arena, path);
    return install;
}

static const char *user_path(struct arena *arena, const struct user_folder *folder)
{
    if (!folder->variable)
        return os_path_is_absolute(folder->path) ? folder->path : NULL;
    const char *start = os_environment(arena, folder->variable);
    return start ? arena_printf(arena, "%s%s", os_path_absolute(arena, start), folder->path).ptr
                 : NULL;
}

/* An open editor leaves its address in the project. A project may come from a stranger, and on
 * Windows merely looking at //host/share signs in to that host, so only a local path counts. */
static struct str running_editor(struct arena *arena, const char *unity_root, struct str version)
{
    json_t *instance =
        unity_read_json(arena, os_path_join(arena, unity_root, "Library/EditorInstance.json"));
    struct str path = json_get_str(instance, "app_contents_path");
    bool is_local = path.len && os_path_is_absolute(path.ptr) && strspn(path.ptr, "/\\") < 2 &&
                    !strchr(path.ptr, '?');
    return is_local && str_eq(json_get_str(instance, "version"), version) ? path : STR("");
}

/* The places that may hold the editor of one version, the likeliest first. */
struct candidates {
    struct arena *arena;
    struct str version;
    str_vec *paths;
};

static void add_path(const struct candidates *c, struct str path)
{
    if (path.len)
        vec_push(c->arena, c->paths, path);
}

const char *unity_editor_in(struct arena *arena, const char *folder, struct str version)
{
    const char *plain = os_path_join(arena, folder, version.ptr);
    os_entry_vec entries = { 0 };
    struct error ignored;
    if (os_kind_of(plain) != OS_FOLDER)
        os_list_folder(arena, folder, &entries, &ignored);
    for (size_t i = 0; i < entries.count; i++) {
        struct str rest = str_from(entries.items[i].name);
        if (str_strip_prefix(&rest, version) && str_starts_with(rest, STR("-")))
            return entries.items[i].path;
    }
    return plain;
}

static void add_folder_of_editors(const struct candidates *c, struct str folder)
{
    if (folder.len)
        add_path(c, str_from(unity_editor_in(c->arena, folder.ptr, c->version)));
}

static json_t *read_in(const struct candidates *c, const char *folder, const char *name)
{
    return folder ? unity_read_json(c->arena, os_path_join(c->arena, folder, name)) : NULL;
}

static void add_machine_wide(const struct candidates *c, const char *folder, const char *name)
{
    add_folder_of_editors(
        c, json_get_str(read_in(c, folder, name), "machineWideSecondaryInstallLocation"));
}

/* Those that a user has added to the Hub by hand. Each has one program, or a list of them. */
static void add_located(const struct candidates *c, const char *hub)
{
    const json_t *editors = json_object_get(read_in(c, hub, "editors-v2.json"), "data");
    for (size_t i = 0; i < json_array_size(editors); i++) {
        const json_t *editor = json_array_get(editors, i);
        const json_t *location = json_object_get(editor, "location");
        if (!str_eq(json_get_str(editor, "version"), c->version))
            continue;
        add_path(c, json_str(location));
        for (size_t j = 0; j < json_array_size(location); j++)
            add_path(c, json_str(json_array_get(location, j)));
    }
}

static void add_candidates(const struct candidates *c, const char *unity_root)
{
    struct arena *arena = c->arena;
    add_path(c, running_editor(arena, unity_root, c->version));
    for (size_t i = 0; i < COUNT_OF(hub_folders); i++) {
        const char *hub = user_path(arena, &hub_folders[i]);
        add_folder_of_editors(c, json_str(read_in(c, hub, "secondaryInstallPath.json")));
        add_machine_wide(c, hub, "Settings");
        add_machine_wide(c, hub, "settings.json");
        add_located(c, hub);
    }
    for (size_t i = 0; i < COUNT_OF(machine_folders); i++)
        add_machine_wide(c, user_path(arena, &machine_folders[i]), "services-config.json");
    for (size_t i = 0; i < COUNT_OF(default_installs); i++)
        add_folder_of_editors(c, str_from_optional(user_path(arena, &default_installs[i])));

    /* Where Unity's own installer puts one. */
    const char *start = user_path(arena, &(struct user_folder){ "ProgramFiles", "/Unity " });
    if (start)
        add_path(c, arena_concat(arena, str_from(start), c->version));
}

bool unity_find_install(struct arena *arena, const char *unity_root, struct str version,
                        struct unity_install *install, str_vec *searched)
{
    size_t first = searched->count;
    add_candidates(&(struct candidates){ arena, version, searched }, unity_root);
    for (size_t i = first; i < searched->count; i++) {
        const char *path = searched->items[i].ptr;
        if (find_layout(arena, os_kind_of(path) == OS_FILE ? os_path_parent(arena, path) : path,
                        install))
            return true;
    }
    return false;
}
