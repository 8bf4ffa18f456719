/* write_v1.h: format 1, written from its JSON tree, because the model keeps less than it holds. */
#ifndef CATALOG_WRITE_V1_H
#define CATALOG_WRITE_V1_H

#include "base/buf.h"

#include <jansson.h>

/* catalog_read_losslessly must have accepted the tree. */
void write_format_1(struct arena *arena, const json_t *tree, struct buf *out);

#endif
