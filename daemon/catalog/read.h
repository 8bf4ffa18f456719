/* read.h: catalog JSON, of either format, to a model. */
#ifndef CATALOG_READ_H
#define CATALOG_READ_H

#include "base/error.h"
#include "catalog/model.h"

/* Fills *model, in `arena`, with what the text says: nothing is reconciled or sorted. A failure
 * gives the JSON path or line and the cause; the caller adds the file's name. */
enum status catalog_read(struct arena *arena, struct str json, struct model *model,
                         struct error *err);

#endif
