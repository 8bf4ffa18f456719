/* project.h: which catalog, standard library and policy apply to a file.
 *
 * A flag beats TSUYU_CATALOG, which beats tsuyu.json, which beats what the Unity project holds.
 * The search goes upward and ends at the first Unity project, so projects never mix.
 */
#ifndef CATALOG_PROJECT_H
#define CATALOG_PROJECT_H

#include "base/vec.h"
#include "os/file.h"

#define PROJECT_CONFIG_NAME "tsuyu.json"
#define SOBAKASU_PACKAGE "com.skytomo221.sobakasu"
#define SOBAKASU_CATALOG "UdonApiCatalog~/udon-api-catalog.json" /* within its package */
#define SDK_PACKAGE "com.vrchat.worlds"

enum catalog_origin {
    ORIGIN_STARTER, /* nothing names a catalog */
    ORIGIN_FLAG,
    ORIGIN_ENVIRONMENT,
    ORIGIN_CONFIG,
    ORIGIN_PACKAGE,
};

/* Every path is absolute, and NULL if there is no such thing. All of it lives in the arena. */
struct project {
    const char *root;    /* what a client sends as `project`: tsuyu.json's folder, else Unity's */
    const char *catalog; /* one that a flag, variable or tsuyu.json names need not exist */
    enum catalog_origin origin;
    const char *library; /* the folder of Sobakasu's standard library */

    const char *config; /* tsuyu.json */
    struct os_stamp config_stamp;
    const struct policy *policy; /* NULL without `allow` and `deny` */
    str_vec warnings;            /* about tsuyu.json, such as unknown keys; to be shown once */

    const char *unity_root;       /* the folder that holds Assets and Packages */
    const char *sobakasu_package; /* its folder, under Packages or Library/PackageCache */
    const char *sdk_package;      /* likewise; with ORIGIN_STARTER, a catalog can be generated */
};

/* For clients. `start` is a source file, which need not exist, or a folder; NULL is the working
 * directory. `catalog_flag` may be NULL. Fails only on an unusable tsuyu.json. */
enum status project_find(struct arena *arena, const char *start, const char *catalog_flag,
                         struct project *project, struct error *err);

/* For the daemon, which takes nothing from its own environment: the same without flag or variable.
 * Given a project's `root`, it finds that project again. */
enum status project_open(struct arena *arena, const char *start, struct project *project,
                         struct error *err);

/* The folder of a package in a Unity project, embedded or cached; NULL if it is not installed. */
const char *project_find_package(struct arena *arena, const char *unity_root, const char *name);

const char *catalog_origin_name(enum catalog_origin origin); /* "--catalog", "tsuyu.json", ... */

#endif
