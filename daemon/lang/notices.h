/* notices.h: what a user is told about a project's settings that only the languages can judge. */
#ifndef LANG_NOTICES_H
#define LANG_NOTICES_H

#include "project/project.h"

/* Appends a line for each code under `disable` that no language has. */
void note_unknown_codes(struct arena *arena, const struct project *project, str_vec *notices);

/* project_notices, and those. For whoever is about to check the project's sources. */
str_vec checking_notices(struct arena *arena, const struct project *project,
                         const struct image *image);

#endif
