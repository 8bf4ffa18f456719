#include "catalog/project.h"

#include "catalog/config.h"
#include "os/folder.h"
#include "os/path.h"
#include "os/process.h"

#define SOBAKASU_LIBRARY "StandardLibrary~" /* within its package */

/* The path of something in a folder, if it is there and of that kind. Either may be NULL. */
static const char *find_in(struct arena *arena, const char *folder, const char *name,
                           enum os_kind kind)
{
    const char *path = folder ? os_path_join(arena, folder, name) : NULL;
    return path && os_kind_of(path) == kind ? path : NULL;
}

/* An archive's files all carry one old date, but their change time is that of the unpacking. */
static int64_t unpacked_at_ns(struct arena *arena, const char *package)
{
    struct os_stamp stamp = { 0 };
    struct error ignored;
    os_stamp_of(os_path_join(arena, package, "package.json"), &stamp, &ignored);
    return stamp.changed_ns;
}

/* Unity names a cached package "<name>@<version or hash>", and may leave an older one behind. */
static const char *find_cached_package(struct arena *arena, const char *unity_root,
                                       const char *name)
{
    os_entry_vec entries = { 0 };
    struct error ignored;
    os_list_folder(arena, os_path_join(arena, unity_root, "Library/PackageCache"), &entries,
                   &ignored);
    const char *newest = NULL;
    for (size_t i = 0; i < entries.count; i++) {
        const struct os_entry *entry = &entries.items[i];
        struct str package, version;
        str_cut(str_from(entry->name), STR("@"), &package, &version);
        if (entry->kind == OS_FOLDER && str_is(package, name) &&
            (!newest || unpacked_at_ns(arena, entry->path) >= unpacked_at_ns(arena, newest)))
            newest = entry->path;
    }
    return newest;
}

const char *project_find_package(struct arena *arena, const char *unity_root, const char *name)
{
    const char *embedded =
        find_in(arena, os_path_join(arena, unity_root, "Packages"), name, OS_FOLDER);
    return embedded ? embedded : find_cached_package(arena, unity_root, name);
}

static void look_for_unity(struct arena *arena, const char *folder, struct project *project)
{
    project->sobakasu_package = project_find_package(arena, folder, SOBAKASU_PACKAGE);
    project->sdk_package = project_find_package(arena, folder, SDK_PACKAGE);
    if (project->sobakasu_package || project->sdk_package ||
        (find_in(arena, folder, "Assets", OS_FOLDER) &&
         find_in(arena, folder, "ProjectSettings", OS_FOLDER)))
        project->unity_root = folder;
}

static void search_upward(struct arena *arena, const char *start, struct project *project)
{
    const char *folder = os_path_absolute(arena, start ? start : ".");
    if (os_kind_of(folder) != OS_FOLDER)
        folder = os_path_parent(arena, folder);
    for (; folder && os_path_is_absolute(folder) && !project->unity_root;
         folder = os_path_parent(arena, folder)) {
        if (!project->config)
            project->config = find_in(arena, folder, PROJECT_CONFIG_NAME, OS_FILE);
        look_for_unity(arena, folder, project);
        if (!project->root && (project->config || project->unity_root))
            project->root = folder;
    }
}

/* A catalog that lies in a copy of Sobakasu's package brings that package's library along. */
static const char *library_beside(struct arena *arena, const char *catalog)
{
    if (!catalog || !str_ends_with(str_from(catalog), STR("/" SOBAKASU_CATALOG)))
        return NULL;
    const char *package = os_path_parent(arena, os_path_parent(arena, catalog));
    return find_in(arena, package, SOBAKASU_LIBRARY, OS_FOLDER);
}

/* `chosen` is a catalog that beats the project's own, or NULL. */
static enum status describe_project(struct arena *arena, const char *start, const char *chosen,
                                    enum catalog_origin origin, struct project *project,
                                    struct error *err)
{
    *project = (struct project){ 0 };
    search_upward(arena, start, project);
    if (project->config)
        TRY(config_read(arena, project, err));

    if (chosen) {
        project->catalog = os_path_absolute(arena, chosen);
        project->origin = origin;
    } else if (!project->catalog) {
        project->catalog = find_in(arena, project->sobakasu_package, SOBAKASU_CATALOG, OS_FILE);
        project->origin = project->catalog ? ORIGIN_PACKAGE : ORIGIN_STARTER;
    }
    if (!project->library)
        project->library = find_in(arena, project->sobakasu_package, SOBAKASU_LIBRARY, OS_FOLDER);
    if (!project->library)
        project->library = library_beside(arena, project->catalog);
    return STATUS_OK;
}

enum status project_find(struct arena *arena, const char *start, const char *catalog_flag,
                         struct project *project, struct error *err)
{
    if (catalog_flag)
        return describe_project(arena, start, catalog_flag, ORIGIN_FLAG, project, err);
    return describe_project(arena, start, os_environment(arena, "TSUYU_CATALOG"),
                            ORIGIN_ENVIRONMENT, project, err);
}

enum status project_open(struct arena *arena, const char *start, struct project *project,
                         struct error *err)
{
    return describe_project(arena, start, NULL, ORIGIN_STARTER, project, err);
}

const char *catalog_origin_name(enum catalog_origin origin)
{
    static const char *const names[] = {
        [ORIGIN_STARTER] = "built in",           [ORIGIN_FLAG] = "--catalog",
        [ORIGIN_ENVIRONMENT] = "TSUYU_CATALOG",  [ORIGIN_CONFIG] = PROJECT_CONFIG_NAME,
        [ORIGIN_PACKAGE] = "Sobakasu's package",
    };
    return names[origin];
}
