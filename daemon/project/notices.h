/* notices.h: what a user is told about a project, as opposed to a file. Each is one line. */
#ifndef PROJECT_NOTICES_H
#define PROJECT_NOTICES_H

#include "base/map.h"
#include "project/project.h"

/* All of the next two. `image` is the project's catalog. */
str_vec project_notices(struct arena *arena, const struct project *project,
                        const struct image *image);

/* That the catalog could not be generated from the installed SDK; or that it is for another SDK,
 * and then ending with the command that mends it. Otherwise empty. */
struct str project_catalog_notice(struct arena *arena, const struct project *project,
                                  const struct image *image);

/* Slips in tsuyu.json, and policy patterns that match nothing. */
str_vec project_settings_notices(struct arena *arena, const struct project *project,
                                 const struct image *image);

/* One message for all that the project lacks to analyse a file; empty if it lacks nothing. */
struct str project_lack_notice(struct arena *arena, const struct project *project,
                               bool needs_library);

/* What to do about a missing standard library. */
struct str project_library_advice(struct arena *arena, const struct project *project);

/* Files on the way up from `start` that look like settings and have no effect. `seen` holds the
 * folders that earlier calls have covered, with its keys in the arena. */
str_vec project_ignored_settings(struct arena *arena, const struct project *project,
                                 const char *start, struct map *seen);

#endif
