#include "project/project.h"

#include "catalog/policy.h"
#include "discover/sources.h"
#include "os/path.h"
#include "os/process.h"
#include "project/automatic.h"
#include "project/config.h"
#include "project/packages.h"

struct search {
    struct arena *arena;
    struct probes *probes;
    struct project *project;
};

/* The path of something in a folder, which may be NULL, if it is there and of that kind. */
static const char *find_in(const struct search *s, const char *folder, const char *name,
                           enum os_kind kind)
{
    const char *path = folder ? os_path_join(s->arena, folder, name) : NULL;
    return path && probe_kind(s->probes, path) == kind ? path : NULL;
}

/* Whatever has the name counts, so that a broken link cannot turn a policy off. */
static void look_for_config(const struct search *s, const char *folder)
{
    const char *path = os_path_join(s->arena, folder, PROJECT_CONFIG_NAME);
    if (!probe_name(s->probes, path))
        return;
    s->project->config = path;
    probes_enter(s->probes, PROBES_OF_REST);
}

static void look_for_unity(const struct search *s, const char *folder)
{
    bool has_folders =
        find_in(s, folder, "Assets", OS_FOLDER) && find_in(s, folder, "ProjectSettings", OS_FOLDER);
    if (has_folders)
        probes_enter(s->probes, PROBES_OF_REST);
    struct packages packages = packages_find(s->arena, s->probes, folder);
    if (!has_folders && !packages.sobakasu && !packages.sdk)
        return;
    s->project->unity_root = folder;
    s->project->sobakasu_package = packages.sobakasu;
    s->project->sdk_package = packages.sdk;
    s->project->sdk_base_package = packages.sdk_base;
}

/* A file is searched like a folder, and holds nothing. */
static void search_upward(const struct search *s, const char *start)
{
    struct project *project = s->project;
    for (const char *folder = start ? os_path_absolute(s->arena, start) : NULL;
         folder && os_path_is_absolute(folder) && !project->unity_root;
         folder = os_path_parent(s->arena, folder)) {
        if (!project->config)
            look_for_config(s, folder);
        look_for_unity(s, folder);
        if (!project->root && (project->config || project->unity_root))
            project->root = folder;
    }
}

const char *project_root_of(struct arena *arena, const char *start)
{
    struct project project = { 0 };
    search_upward(&(struct search){ arena, NULL, &project }, start);
    return project.root;
}

static void learn_of_sdk(const struct search *s)
{
    struct project *project = s->project;
    project->sdk_version = project->unity_version = STR(UNKNOWN_VERSION);
    if (!project->sdk_package)
        return;
    probe_content(s->probes, os_path_join(s->arena, project->sdk_package, PACKAGE_MANIFEST));
    probe_content(s->probes, os_path_join(s->arena, project->unity_root, UNITY_VERSION_FILE));
    project->has_scripts = find_in(s, project->unity_root, SCRIPT_ASSEMBLIES, OS_FOLDER) != NULL;
    project->sdk_version = unity_package_version(s->arena, project->sdk_package);
    project->unity_version = unity_project_version(s->arena, project->unity_root);
}

static bool offer(const struct search *s, enum catalog_origin origin, const char *catalog)
{
    if (catalog) {
        s->project->catalog = os_path_absolute(s->arena, catalog);
        s->project->origin = origin;
    }
    return catalog != NULL;
}

static void choose_catalog(const struct search *s, struct project_options options)
{
    struct project *project = s->project;
    const char *variable =
        options.reads_environment ? os_environment(s->arena, "TSUYU_CATALOG") : NULL;
    if (offer(s, ORIGIN_FLAG, options.catalog) || offer(s, ORIGIN_ENVIRONMENT, variable) ||
        offer(s, ORIGIN_CONFIG, project->catalog) ||
        offer(s, ORIGIN_PACKAGE, find_in(s, project->sobakasu_package, SOBAKASU_CATALOG, OS_FILE)))
        return;
    if (project->sdk_package)
        offer(s, ORIGIN_SDK, automatic_catalog_path(s->arena, project));
}

/* A catalog that lies in a copy of Sobakasu's package brings that package's library along. */
static void choose_library(const struct search *s)
{
    struct project *project = s->project;
    const char *catalog = project->catalog;
    if (!project->library)
        project->library = find_in(s, project->sobakasu_package, SOBAKASU_LIBRARY, OS_FOLDER);
    if (!project->library && str_ends_with(str_from_optional(catalog), STR("/" SOBAKASU_CATALOG)))
        project->library = find_in(s, os_path_parent(s->arena, os_path_parent(s->arena, catalog)),
                                   SOBAKASU_LIBRARY, OS_FOLDER);
}

enum status project_find(struct arena *arena, struct project_options options,
                         struct project *project, struct error *err)
{
    const struct search s = { arena, options.probes, project };
    *project = (struct project){ 0 };
    search_upward(&s, options.start);
    probes_enter(options.probes, PROBES_OF_SETTINGS);
    if (project->config)
        TRY(config_read(arena, options.probes, project, err));
    probes_enter(options.probes, PROBES_OF_REST);
    learn_of_sdk(&s);
    choose_catalog(&s, options);
    choose_library(&s);
    return STATUS_OK;
}

enum status project_open(struct arena *arena, struct project_options options,
                         struct project *project, struct error *err)
{
    TRY(project_find(arena, options, project, err));
    project_remember_editor(arena, project, os_environment(arena, UNITY_VARIABLE));
    if (automatic_catalog_is_due(arena, options.probes, project))
        automatic_catalog_generate(arena, options.probes, project);
    return STATUS_OK;
}

enum status project_load(struct arena *arena, struct project *project,
                         struct loaded_catalog *catalog, struct error *err)
{
    TRY(project->unsaved.len ? catalog_load_text(project->unsaved, catalog, err)
                             : catalog_load(project->catalog, catalog, err));
    project->policy = policy_compile(arena, project->policy, &catalog->image);
    return STATUS_OK;
}

bool project_equal(const struct project *a, const struct project *b)
{
    return is_same_text(a->root, b->root) && is_same_text(a->catalog, b->catalog) &&
           a->origin == b->origin && is_same_text(a->library, b->library) &&
           is_same_text(a->config, b->config) && a->config_hash == b->config_hash &&
           os_stamp_equal(&a->supplement_stamp, &b->supplement_stamp) &&
           is_same_text(a->unity_root, b->unity_root) &&
           is_same_text(a->sobakasu_package, b->sobakasu_package) &&
           is_same_text(a->sdk_package, b->sdk_package) &&
           is_same_text(a->sdk_base_package, b->sdk_base_package) &&
           a->has_scripts == b->has_scripts && str_eq(a->sdk_version, b->sdk_version) &&
           str_eq(a->unity_version, b->unity_version) && str_eq(a->sdk_notice, b->sdk_notice) &&
           str_eq(a->unsaved, b->unsaved);
}

const char *catalog_origin_name(enum catalog_origin origin)
{
    static const char *const names[] = {
        [ORIGIN_STARTER] = "built in",           [ORIGIN_SDK] = "generated from the SDK",
        [ORIGIN_PACKAGE] = "Sobakasu's package", [ORIGIN_CONFIG] = PROJECT_CONFIG_NAME,
        [ORIGIN_ENVIRONMENT] = "TSUYU_CATALOG",  [ORIGIN_FLAG] = "--catalog",
    };
    return names[origin];
}
