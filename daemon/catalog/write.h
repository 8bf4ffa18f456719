/* write.h: the one text of a catalog: UTF-8, LF, two spaces, upstream's key and record order. */
#ifndef CATALOG_WRITE_H
#define CATALOG_WRITE_H

#include "base/error.h"
#include "catalog/model.h"
#include "protocol/json_writer.h"

/* Sorts the model and appends it as format 2. It must not have been read from format 1. */
void catalog_write(struct model *model, struct buf *out);

/* The same records, in the layout that the writer is set to. */
void catalog_write_to(struct model *model, struct json_writer *w);

/* Appends the catalog `json` in its own format version, with the same content. Fails as
 * catalog_read_losslessly does. */
enum status catalog_format(struct arena *arena, struct str json, struct buf *out,
                           struct error *err);

/* Bits of enum sync_mode as a list of names, which replies spell the same way. */
void catalog_write_sync_modes(struct json_writer *w, const char *key, unsigned modes);

#endif
