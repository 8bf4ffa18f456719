/* compile.h: catalog JSON to the bytes of an image. The same catalog gives the same bytes. */
#ifndef CATALOG_COMPILE_H
#define CATALOG_COMPILE_H

#include "base/buf.h"
#include "catalog/image.h"
#include "catalog/model.h"

/* Reads, reconciles and compiles, appending to the empty buffer *out. `id` is the hash of `json`.
 * Fails as catalog_read does. Uses no shared state, so any thread may call it. */
enum status image_compile(struct str json, const char id[CATALOG_ID_SIZE], bool is_partial,
                          struct buf *out, struct error *err);

/* The same for a model that holds all of `catalog`, and more. It works in the model's arena. */
enum status image_compile_supplement(struct model *model, const struct image *catalog,
                                     enum knowledge knowledge, struct buf *out, struct error *err);

#endif
