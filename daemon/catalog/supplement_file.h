/* supplement_file.h: a supplement saved as JSON, for a machine that has no Unity.
 *
 *     { "supplementVersion": 1, "target": {...}, "declarations": ["class System.Object", ...] }
 *
 * Each declaration is a line of declarations.h. The file holds no documentation.
 */
#ifndef CATALOG_SUPPLEMENT_FILE_H
#define CATALOG_SUPPLEMENT_FILE_H

#include "base/error.h"
#include "catalog/model.h"

#define SUPPLEMENT_VERSION_KEY "supplementVersion"

/* `catalog` gives the versions of the SDK and of Unity. */
void supplement_file_write(const struct model *catalog, str_vec declarations, struct buf *out);

/* Adds what the text declares to a model. The caller adds the file's name to a failure. */
enum status supplement_file_read(struct str json, struct model *model, struct error *err);

#endif
