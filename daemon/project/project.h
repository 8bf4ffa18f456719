/* project.h: which catalog, standard library and settings apply to a file.
 *
 * This is the one answer for commands, the socket and the editor. The search goes upward and ends
 * at the first Unity project, so projects never mix. Nothing is written inside a project. Any
 * thread may call these, and read a project that is open.
 */
#ifndef PROJECT_PROJECT_H
#define PROJECT_PROJECT_H

#include "catalog/load.h"
#include "project/readings.h"

#define PROJECT_CONFIG_NAME "tsuyu.json"
#define SOBAKASU_CATALOG "UdonApiCatalog~/udon-api-catalog.json" /* within its package */
#define SOBAKASU_LIBRARY "StandardLibrary~"                      /* likewise */

/* Where the catalog comes from. Each beats those before it. */
enum catalog_origin {
    ORIGIN_STARTER, /* nothing gives one */
    ORIGIN_SDK,     /* the automatic one, generated into the cache */
    ORIGIN_PACKAGE,
    ORIGIN_CONFIG,
    ORIGIN_ENVIRONMENT,
    ORIGIN_FLAG,
};

struct project_options {
    const char *start;   /* a folder, or a file, which need not exist; NULL is no project at all */
    const char *catalog; /* one that beats the project's own; or NULL */
    bool reads_environment; /* TSUYU_CATALOG stands in for `catalog`. The daemon never sets it */
    struct probes *probes;  /* takes note of what was looked at; may be NULL */
};

/* Every path is absolute, and NULL if there is no such thing. All of it lives in the arena. */
struct project {
    const char *root; /* what a client sends as `project`: tsuyu.json's folder, else Unity's */

    const char *catalog; /* NULL for the starter. One that is named need not exist */
    enum catalog_origin origin;
    const char *library; /* the folder of Sobakasu's standard library */

    /* From tsuyu.json. */
    const char *config;
    uint64_t config_hash;        /* of its content */
    const struct policy *policy; /* NULL without `allow` and `deny` */
    const char *rules;           /* the name of a rule set; or NULL */
    const char *supplement;      /* a saved one, which need not exist */
    struct os_stamp supplement_stamp;
    str_vec disabled_codes; /* diagnostics that are turned off */
    str_vec warnings;       /* such as unknown keys */

    /* From the Unity project. A version is a C string, and UNKNOWN_VERSION if it is not known. */
    const char *unity_root;       /* the folder that holds Assets and Packages */
    const char *sobakasu_package; /* its folder; so the project has Sobakasu */
    const char *sdk_package, *sdk_base_package;
    struct str sdk_version, unity_version;
    bool has_scripts; /* Unity has compiled the SDK's, so a supplement can be made from them */

    /* How generating went. */
    struct str sdk_notice; /* one line for the user; usually empty */
    bool is_stale;         /* it failed, and `catalog` is an earlier one */
    struct str unsaved;    /* the JSON, if the cache would not take it; `catalog` only names it */

    struct readings *readings; /* set by an owner that outlasts one command; or NULL */
};

/* Costs a few dozen stat calls, or a fraction of a second when it has to generate the catalog.
 * Fails only on an unusable tsuyu.json. Given a project's `root`, it finds that project again. */
enum status project_open(struct arena *arena, struct project_options options,
                         struct project *project, struct error *err);

/* The quick part of that, for a caller that needs no catalog or has project/automatic.h do the rest
 * elsewhere. An ORIGIN_SDK catalog is only named. */
enum status project_find(struct arena *arena, struct project_options options,
                         struct project *project, struct error *err);

/* The `root` that those would give, without reading any settings. */
const char *project_root_of(struct arena *arena, const char *start);

/* Loads the project's catalog, and compiles its policy for that image, which must outlive it. */
enum status project_load(struct arena *arena, struct project *project,
                         struct loaded_catalog *catalog, struct error *err);

bool project_equal(const struct project *a, const struct project *b); /* would answer alike */

const char *catalog_origin_name(enum catalog_origin origin); /* "--catalog", "tsuyu.json", ... */

#endif
