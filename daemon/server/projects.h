/* projects.h: the settings of the projects that requests name, read again when tsuyu.json changes.
 */
#ifndef SERVER_PROJECTS_H
#define SERVER_PROJECTS_H

#include "base/limits.h"
#include "project/project.h"
#include "server/freshness.h"

struct open_project {
    struct str root;
    char *package_catalog; /* Sobakasu's, if that was the last one needed; it may be gone */
    struct arena arena;    /* holds the next three */
    struct project project;
    struct probes probes;
    const char *own_config;        /* the tsuyu.json in `root` itself, which need not exist */
    const char *automatic_catalog; /* its path, if the project has the SDK and no catalog */
    uint64_t policy_id;            /* the hash of the file that its policy stands in */
    uint64_t config_epoch;         /* 0 until it has been read without a failure */
    uint64_t catalog_epoch;
};

/* { 0 } is empty. When it is full, the project that was used longest ago makes room. */
struct project_set {
    struct open_project *projects[LIMIT_OPEN_PROJECTS];
    size_t count;
};

/* `root` is a C string that check_watched_path accepts. With `needs_catalog`, the project's
 * `catalog` is kept fresh too. The result is valid until the next call in a later epoch. */
enum status project_set_open(struct project_set *set, struct str root, bool needs_catalog,
                             struct freshness freshness, const struct open_project **project,
                             struct error *err);

void project_set_clear(struct project_set *set);

#endif
