/* capabilities.h: what Udon can do that no assembly declares. */
#ifndef DISCOVER_CAPABILITIES_H
#define DISCOVER_CAPABILITIES_H

#include "discover/import.h"
#include "discover/udon_names.h"

/* Those of the synchronizable types that some assembly defines. Before import_finish. */
void add_synchronization(struct importer *importer);

/* Offers each operator that a primitive might have, as an unexposed member. */
void offer_primitive_operators(struct model *model);
void drop_unexposed_primitive_operators(struct model *model);

/* Gives an array capability to each type that has the four externs for one. */
void add_arrays(struct model *model, const struct udon_names *names);

#endif
