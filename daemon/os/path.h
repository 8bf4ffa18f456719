/* path.h: paths as text. They are UTF-8 everywhere, and every result is separated by '/'.
 *
 * On Windows '\' is accepted too, and an absolute path starts with "C:/" or "//server/share/".
 */
#ifndef OS_PATH_H
#define OS_PATH_H

#include "base/arena.h"

bool os_path_is_absolute(const char *path);

/* From the working directory, without ".", ".." or doubled separators. The file need not exist,
 * and symbolic links stay as they are written. */
const char *os_path_absolute(struct arena *arena, const char *path);

/* With every symbolic link followed: one spelling for one file. As above if it does not exist. */
const char *os_path_real(struct arena *arena, const char *path);

/* The same text, but where the system ignores the case of letters, in the case that the disk has.
 */
const char *os_path_as_stored(struct arena *arena, const char *path);

/* `path` itself if it is absolute. */
const char *os_path_join(struct arena *arena, const char *folder, const char *path);

const char *os_path_parent(struct arena *arena,
                           const char *path); /* NULL for a root; "." for "a" */
const char *os_path_name(const char *path);   /* the last component, borrowed from `path` */

#endif
