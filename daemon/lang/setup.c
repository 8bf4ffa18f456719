/* setup.c: advice on a project's set-up. */
#include "lang/setup.h"

#include "catalog/policy.h"
#include "discover/unity.h"

#define CATALOG_ADVICE "run 'tsuyu catalog generate', or set \"catalog\" in tsuyu.json"
#define LIBRARY_ADVICE "install Sobakasu in the Unity project, or set \"library\" in tsuyu.json"

struct environment setup_environment(struct arena *arena, const struct project *project,
                                     const struct image *image)
{
    struct str installed =
        project->sdk_package ? unity_package_version(arena, project->sdk_package) : STR("");
    return (struct environment){
        .image = image,
        .policy = project->policy,
        .library = project->library,
        .root = project->root,
        .unity_root = project->unity_root,
        .package = project->sobakasu_package,
        .sdk_version = installed.len ? installed : image->sdk_version,
    };
}

struct str setup_missing(struct arena *arena, const struct place *place,
                         const struct language *language)
{
    const struct project *project = &place->project;
    bool lacks_catalog = !project->catalog && place->notice.len == 0; /* a notice says why */
    bool lacks_library = language->needs_library && !project->library;
    const char *files = project->root ? project->root : "files outside a Unity project";
    if (lacks_catalog && lacks_library)
        return arena_printf(arena,
                            "no Udon API catalog or standard library for %s, so externs and "
                            "imports are not checked; install Sobakasu in the Unity project, or "
                            "set \"catalog\" and \"library\" in tsuyu.json",
                            files);
    if (lacks_catalog)
        return arena_printf(
            arena, "no Udon API catalog for %s, so externs are not checked; " CATALOG_ADVICE,
            files);
    if (lacks_library)
        return arena_printf(
            arena, "no standard library for %s, so imports are not checked; " LIBRARY_ADVICE,
            files);
    return (struct str){ 0 };
}

str_vec setup_warnings(struct arena *arena, const struct project *project,
                       const struct image *image)
{
    str_vec warnings = policy_unmatched(arena, project->policy, image);
    for (size_t i = 0; i < project->warnings.count; i++)
        vec_push(arena, &warnings, project->warnings.items[i]);
    return warnings;
}

struct str setup_catalog_notice(struct arena *arena, const struct place *place,
                                const struct image *image)
{
    if (place->notice.len || image->is_partial)
        return place->notice;
    return stale_catalog_notice(arena, &place->project, image->sdk_version);
}

static bool is_same_path(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool setup_is_same(const struct project *a, const struct project *b)
{
    return is_same_path(a->root, b->root) && is_same_path(a->catalog, b->catalog) &&
           is_same_path(a->library, b->library) && is_same_path(a->config, b->config) &&
           is_same_path(a->sdk_package, b->sdk_package) &&
           is_same_path(a->sobakasu_package, b->sobakasu_package) &&
           os_stamp_equal(&a->config_stamp, &b->config_stamp);
}
