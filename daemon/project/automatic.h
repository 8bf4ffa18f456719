/* automatic.h: the catalog that is generated into the cache for a project that has only the SDK.
 *
 * Its path stays the same when the SDK changes and it is generated again.
 */
#ifndef PROJECT_AUTOMATIC_H
#define PROJECT_AUTOMATIC_H

#include "discover/unity.h"
#include "project/project.h"

/* Where the project's is, or will be. */
const char *automatic_catalog_path(struct arena *arena, const struct project *project);

/* Whether the project's catalog is the automatic one, and is missing or behind the SDK. */
bool automatic_catalog_is_due(struct arena *arena, struct probes *probes,
                              const struct project *project);

/* Brings it up to date, or else leaves the project with the earlier one or the starter, and a
 * notice. Processes may race: one of them works and the others wait for it. */
void automatic_catalog_generate(struct arena *arena, struct probes *probes,
                                struct project *project);

/* What discover/sources.h needs to find the project's assemblies. `project` has a Unity root. */
struct unity_project project_unity(struct arena *arena, const struct project *project);

/* Notes the editor that a user named, for a process that knows no TSUYU_UNITY, as the daemon.
 * `editor` may be NULL. */
void project_remember_editor(struct arena *arena, const struct project *project,
                             const char *editor);

#endif
