/* setup.h: what `check` and editors tell a user about a project, as opposed to a file. */
#ifndef LANG_SETUP_H
#define LANG_SETUP_H

#include "discover/place.h"
#include "lang/language.h"

/* It borrows from both, and may allocate in the arena. */
struct environment setup_environment(struct arena *arena, const struct project *project,
                                     const struct image *image);

/* One message for all that the project lacks to analyse a language; empty if it lacks nothing. */
struct str setup_missing(struct arena *arena, const struct place *place,
                         const struct language *language);

/* Slips in tsuyu.json, and policy patterns that match nothing. */
str_vec setup_warnings(struct arena *arena, const struct project *project,
                       const struct image *image);

/* That the catalog is not the installed SDK's, or could not be generated from it; or empty. */
struct str setup_catalog_notice(struct arena *arena, const struct place *place,
                                const struct image *image);

/* Whether two searches found the same catalog, library, packages and state of tsuyu.json. */
bool setup_is_same(const struct project *a, const struct project *b);

#endif
