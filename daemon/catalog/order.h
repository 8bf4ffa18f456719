/* order.h: the one order of a catalog's records, which is upstream's. */
#ifndef CATALOG_ORDER_H
#define CATALOG_ORDER_H

#include "catalog/model.h"

/* Sorts every list whose order carries no meaning, so that equal catalogs become identical models,
 * and renumbers model_type.index. Types and members then stand as format 2 lists them. */
void model_sort(struct model *model);

/* .NET's ordinal order, which compares UTF-16 code units. */
int compare_ordinal(struct str a, struct str b);

#endif
