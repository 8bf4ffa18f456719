/* survey.h: all that assemblies tell beyond a catalog, as the lines of catalog/declarations.h. */
#ifndef DISCOVER_SURVEY_H
#define DISCOVER_SURVEY_H

#include "catalog/model.h"
#include "discover/assemblies.h"
#include "discover/sources.h"

/* Whether a survey reads this file: one of the engine, the SDK, Unity's packages or .NET's core.
 * A project's own scripts are left out, as they change with every edit. */
bool survey_wants(const char *file_name);

/* Reads those of `sources` that it wants. The lines live in the arena of `catalog`. */
enum status survey(const struct sources *sources, const struct model *catalog, str_vec *lines,
                   struct error *err);

/* The same, from assemblies that have been read and indexed. */
enum status survey_assemblies(struct assemblies *set, const struct model *catalog, str_vec *lines,
                              struct error *err);

#endif
