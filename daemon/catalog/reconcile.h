/* reconcile.h: members that a catalog files as unexposed although Udon has them. */
#ifndef CATALOG_RECONCILE_H
#define CATALOG_RECONCILE_H

#include "catalog/model.h"

/* Exposes each member whose signature is in the unmodeled list, and takes it off that list, as for
 * SystemString.__Split__SystemCharArray__SystemStringArray. Doing it twice changes nothing. */
void model_reconcile(struct model *model);

/* The same for a model whose list holds every node of an SDK. An operator that is not listed under
 * its .NET name is also looked for under Udon's: op_Multiplication for op_Multiply. */
void model_decide_exposure(struct model *model);

#endif
