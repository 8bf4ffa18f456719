/* discover.h: from assemblies in memory to a catalog. It reads no file and runs no code. */
#ifndef DISCOVER_DISCOVER_H
#define DISCOVER_DISCOVER_H

#include "base/buf.h"
#include "catalog/model.h"
#include "discover/udon_names.h"

/* Start one with the model's two versions alone. Its owner frees `json`, even after a failure. */
struct discovered {
    struct model model;
    struct buf json;  /* passes catalog_validate */
    str_vec warnings; /* lesser gaps */
};

/* Works in the arena of `set`, which has been indexed. `names` holds the externs and gains the
 * rest. An assembly that Udon's types need and the set lacks is STATUS_NOT_FOUND. */
enum status discover(struct assemblies *set, struct udon_names *names, struct discovered *catalog,
                     struct error *err);

#endif
