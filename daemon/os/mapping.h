/* mapping.h: a file's bytes, mapped read-only.
 *
 * They stay as they were, whatever becomes of the file. Only Windows has a gap: it refuses to
 * truncate or recreate a mapped file, but lets a program write into it.
 */
#ifndef OS_MAPPING_H
#define OS_MAPPING_H

#include "base/error.h"
#include "base/str.h"

/* No descriptor stays open. An empty file is STATUS_INVALID. Any thread may call these. */
enum status os_map_file(const char *path, struct str *bytes, struct error *err);
void os_unmap(struct str bytes);

#endif
