/* built_in.h: what a supplement knows with a catalog alone. */
#ifndef CATALOG_BUILT_IN_H
#define CATALOG_BUILT_IN_H

#include "base/error.h"
#include "catalog/model.h"

struct str built_in_supplement_txt(void); /* the table, in the text of declarations.h */
struct str search_vocabulary_txt(void);

/* Adds it to a model of a whole catalog, wherever assemblies have not told more. */
enum status built_in_add(struct model *model, bool is_partial, struct error *err);

#endif
