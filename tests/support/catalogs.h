/* catalogs.h: variants of a catalog for tests and benchmarks. The same seed gives the same text. */
#ifndef TESTS_CATALOGS_H
#define TESTS_CATALOGS_H

#include "catalog/load.h"
#include "catalog/model.h"
#include "catalog/policy.h"
#include "tests/support/quotes.h"

/* The same catalog, of either format, on one line. Its keys, and every list whose order carries no
 * meaning, are in random order. */
struct str shuffled_catalog(struct str json, uint64_t seed);

/* A valid catalog of format 2, about `times` as large. Beside each type stand copies under random
 * names, such as UnityEngine.TransformKivo, with their own members, arrays and bare signatures. A
 * query about the original types keeps its answer. */
struct str scaled_catalog(struct str json, unsigned times, uint64_t seed);

/* A small catalog of either format, about a lamp. In both arguments ' stands for "; the text that
 * is replaced must occur exactly once. NULL changes nothing. */
struct str lamp_catalog(int format_version, const char *old_text, const char *new_text);

/* Through the scratch folder's cache. NULL is the starter catalog. */
struct loaded_catalog loaded_from(const char *path);

struct model model_of(struct str json);
const struct image *image_of(struct str json);
const struct policy *policy_of(const char *config); /* tsuyu.json, with ' for " */

#endif
