/* mapping.h: a file's bytes, mapped read-only.
 *
 * Only for files that are replaced and never rewritten: a mapping follows its file.
 */
#ifndef OS_MAPPING_H
#define OS_MAPPING_H

#include "base/error.h"
#include "base/str.h"

/* No descriptor stays open. An empty file is STATUS_INVALID. */
enum status os_map_file(const char *path, struct str *bytes, struct error *err);
void os_unmap(struct str bytes);

#endif
