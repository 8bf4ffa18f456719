/* reconcile.h: members that a catalog files as unexposed although Udon has them. */
#ifndef CATALOG_RECONCILE_H
#define CATALOG_RECONCILE_H

#include "catalog/model.h"

/* Exposes each member whose signature is in the unmodeled list, and takes it off that list, as for
 * SystemString.__Split__SystemCharArray__SystemStringArray. Doing it twice changes nothing. */
void model_reconcile(struct model *model);

#endif
