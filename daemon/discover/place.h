/* place.h: which catalog serves a file or folder, and what its user should be told about that.
 *
 * This is project_find, and one step more: a Unity project that has the VRChat SDK and no catalog
 * gets one generated into the cache. Its path stays the same when the SDK changes and it is
 * generated again. Nothing is written inside the project. Any thread may call these.
 */
#ifndef DISCOVER_PLACE_H
#define DISCOVER_PLACE_H

#include "catalog/project.h"

struct place {
    struct project project; /* its `catalog` is the one to use; NULL is the starter */
    bool is_automatic;      /* that catalog is the generated one; `origin` stays ORIGIN_STARTER */
    /* Why the SDK's catalog could not be generated or refreshed, and what serves instead. One line,
     * to be shown once; usually empty. */
    struct str notice;
};

/* Takes and fails as project_find does. It costs a few dozen stat calls, or a fraction of a
 * second when it generates. A long-lived caller asks again now and then, to follow the SDK. */
enum status place_find(struct arena *arena, const char *start, const char *catalog_flag,
                       struct place *place, struct error *err);

/* The slow step of place_find by itself, for a place whose `project` has an SDK. */
void place_use_automatic_catalog(struct arena *arena, struct place *place);

/* If the project's catalog, which is for `catalog_sdk_version`, is not for the SDK that is
 * installed: one line that says so and ends with the command that mends it. Otherwise empty, also
 * when either version is unknown. */
struct str stale_catalog_notice(struct arena *arena, const struct project *project,
                                struct str catalog_sdk_version);

#endif
