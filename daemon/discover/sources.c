/* sources.c: which DLLs count in the SDK, the project and the editor, and which must be there. */
#include "discover/sources.h"

#include "base/buf.h"
#include "os/path.h"
#include "os/process.h"

/* Every command and the editor may show this, and only one command has the option. */
#define UNITY_ADVICE                                                                               \
    "name the Unity editor's folder in " UNITY_VARIABLE ", or with 'catalog generate --unity'"

static const char *const wrapper_files[] = { "VRC.Udon.Wrapper.dll",
                                             "VRC.Udon.VRCWrapperModules.dll" };

/* How the names of the wanted DLLs start. */
static const char *const any_name[] = { "", NULL };
static const char *const engine_names[] = { "UnityEngine.", NULL };
static const char *const runtime_names[] = { "mscorlib.", "netstandard.", "System.", NULL };

static bool is_wanted(void *prefixes, const struct os_entry *entry)
{
    struct str name = str_from(entry->name);
    if (str_starts_with(name, STR("."))) /* hidden from Unity, as is a folder that ends in ~ */
        return false;
    if (entry->kind == OS_FOLDER)
        return !str_ends_with(name, STR("~"));
    /* The editor loads its twin, VRCCore-Editor.dll, which defines the same types. */
    if (!str_ends_with(name, STR(".dll")) || str_is(name, "VRCCore-Standalone.dll"))
        return false;
    for (const char *const *prefix = prefixes; *prefix; prefix++)
        if (str_starts_with(name, str_from(*prefix)))
            return true;
    return false;
}

static enum status add_folder(struct sources *sources, const char *folder,
                              const char *const *prefixes, struct error *err)
{
    str_vec *folders = &sources->folders;
    if (!folders->count || !str_is(folders->items[folders->count - 1], folder))
        vec_push(sources->arena, folders, str_from(folder));
    return os_walk_folder(sources->arena, folder, is_wanted, (void *)prefixes, &sources->assemblies,
                          err);
}

static const char *find_file(const struct sources *sources, const char *name)
{
    for (size_t i = 0; i < sources->assemblies.count; i++)
        if (strcmp(sources->assemblies.items[i].name, name) == 0)
            return sources->assemblies.items[i].path;
    return NULL;
}

static const char *list_of(struct arena *arena, str_vec places, size_t first)
{
    struct buf list = { .arena = arena };
    if (first < places.count)
        buf_put_list(&list, places.items + first, places.count - first);
    return buf_str(&list).ptr;
}

const char *sources_folder_list(const struct sources *sources, size_t first)
{
    return list_of(sources->arena, sources->folders, first);
}

static enum status require_wrappers(const struct sources *sources, size_t first, struct error *err)
{
    bool are_needed = !sources->externs && !sources->needs_no_wrappers;
    for (size_t i = 0; are_needed && i < COUNT_OF(wrapper_files); i++)
        if (!find_file(sources, wrapper_files[i]))
            return error_set(err, STATUS_NOT_FOUND,
                             "the wrapper assembly %s is missing; looked in %s; install the VRChat "
                             "SDK again, or give 'catalog generate' a list of --externs",
                             wrapper_files[i], sources_folder_list(sources, first));
    return STATUS_OK;
}

enum status sources_add_sdk(struct sources *sources, const struct unity_project *project,
                            struct error *err)
{
    if (!project->sdk)
        return error_set(
            err, STATUS_NOT_FOUND,
            "the VRChat Worlds SDK, " SDK_PACKAGE ", is missing; looked in "
            "%s/Packages and %s/Library/PackageCache; add it with the Creator Companion",
            project->root, project->root);
    size_t first_folder = sources->folders.count;
    sources->sdk_version = unity_package_version(sources->arena, project->sdk);
    TRY(add_folder(sources, project->sdk, any_name, err));
    if (project->sdk_base)
        TRY(add_folder(sources, project->sdk_base, any_name, err));
    return require_wrappers(sources, first_folder, err);
}

enum status sources_add_scripts(struct sources *sources, const struct unity_project *project,
                                struct error *err)
{
    const char *folder = os_path_join(sources->arena, project->root, SCRIPT_ASSEMBLIES);
    size_t before = sources->assemblies.count;
    bool exists = os_kind_of(folder) == OS_FOLDER;
    if (exists)
        TRY(add_folder(sources, folder, any_name, err));
    if (sources->assemblies.count > before)
        return STATUS_OK;
    return error_set(err, STATUS_NOT_FOUND,
                     "%s is %s; open the project in Unity once, so that it compiles its packages",
                     folder, exists ? "empty" : "missing");
}

static enum status add_part(struct sources *sources, const char *folder,
                            const char *const *prefixes, const char *core_file, struct error *err)
{
    if (os_kind_of(folder) == OS_FOLDER)
        TRY(add_folder(sources, folder, prefixes, err));
    if (find_file(sources, core_file))
        return STATUS_OK;
    return error_set(err, STATUS_NOT_FOUND,
                     "the core assembly %s is missing; looked in %s; " UNITY_ADVICE, core_file,
                     folder);
}

static enum status add_install(struct sources *sources, struct unity_install install,
                               struct error *err)
{
    TRY(add_part(sources, install.runtime, runtime_names, "mscorlib.dll", err));
    return add_part(sources, install.engine, engine_names, "UnityEngine.CoreModule.dll", err);
}

/* Taken as loose DLLs, Unity Hub's folder of all editors would mix their versions. */
static enum status add_named_editor(struct sources *sources, const char *unity, struct error *err)
{
    struct arena *arena = sources->arena;
    struct str wanted = sources->unity_version;
    const char *own = unity_editor_in(arena, unity, wanted);
    struct unity_install install =
        unity_install_at(arena, os_kind_of(own) == OS_FOLDER ? own : unity);
    if (install.version.len)
        sources->unity_version = install.version;
    if (!str_is(wanted, UNKNOWN_VERSION) && !str_eq(sources->unity_version, wanted))
        sources->warning =
            arena_printf(arena, "the editor in %s is Unity %s, but the project is for %s", unity,
                         install.version.ptr, wanted.ptr);
    return add_install(sources, install, err);
}

enum status sources_add_editor(struct sources *sources, const struct unity_project *project,
                               const char *unity, struct error *err)
{
    struct arena *arena = sources->arena;
    struct str version = unity_project_version(arena, project->root);
    sources->unity_version = version;
    if (!unity)
        unity = os_environment(arena, UNITY_VARIABLE);

    struct unity_install install;
    str_vec searched = { 0 };
    bool is_known = !str_is(version, UNKNOWN_VERSION);
    if (!unity && is_known &&
        unity_find_install(arena, project->root, version, &install, &searched))
        return add_install(sources, install, err);
    if (!unity && project->last_editor && os_kind_of(project->last_editor) != OS_ABSENT)
        unity = project->last_editor;
    if (unity)
        return add_named_editor(sources, unity, err);
    if (!is_known)
        return error_set(err, STATUS_NOT_FOUND,
                         "%s/" UNITY_VERSION_FILE " does not say which Unity editor has this "
                         "project's core assemblies; " UNITY_ADVICE,
                         project->root);
    return error_set(err, STATUS_NOT_FOUND,
                     "Unity %s, which has mscorlib.dll and the other core assemblies, is missing; "
                     "looked in %s; " UNITY_ADVICE,
                     version.ptr, list_of(arena, searched, 0));
}

/* Loose assemblies still tell their SDK's version if they lie in its package. */
static void learn_sdk_version(struct sources *sources)
{
    for (size_t i = 0; i < sources->assemblies.count && !sources->sdk_version.len; i++) {
        const char *path = sources->assemblies.items[i].path;
        if (!strstr(path, "/" SDK_PACKAGE))
            continue;
        while (path && !str_starts_with(str_from(os_path_name(path)), STR(SDK_PACKAGE)))
            path = os_path_parent(sources->arena, path);
        if (path)
            sources->sdk_version = unity_package_version(sources->arena, path);
    }
}

enum status sources_add_paths(struct sources *sources, str_vec paths, const char *unity,
                              struct error *err)
{
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = os_path_absolute(sources->arena, paths.items[i].ptr);
        if (os_kind_of(path) != OS_FILE) {
            TRY(add_folder(sources, path, any_name, err));
            continue;
        }
        vec_push(sources->arena, &sources->folders, str_from(path));
        vec_push(sources->arena, &sources->assemblies,
                 (struct os_entry){ os_path_name(path), path, OS_FILE });
    }
    learn_sdk_version(sources);
    TRY(require_wrappers(sources, 0, err));
    return unity ? add_install(sources, unity_install_at(sources->arena, unity), err) : STATUS_OK;
}
