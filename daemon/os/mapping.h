/* mapping.h: a file's bytes, mapped read-only.
 *
 * They stay as they were, whatever becomes of the file. Only Windows has a gap: it refuses to
 * truncate or recreate a mapped file, but lets a program write into it.
 */
#ifndef OS_MAPPING_H
#define OS_MAPPING_H

#include "base/error.h"
#include "base/str.h"

/* An empty file is STATUS_INVALID. Any thread may call these. */
enum status os_map_file(const char *path, struct str *bytes, struct error *err);
void os_unmap(struct str bytes);

/* Stops these bytes from counting as the process's memory until they are next read, where the
 * system can bring them back. They may be any bytes, mapped or not, and never change. */
void os_shed_pages(struct str bytes);

/* For a mapping that lives long and is read sparsely: from now on a read brings in only the pages
 * near it, at the price of more faults. */
void os_map_sparingly(struct str bytes);

#endif
