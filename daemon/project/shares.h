/* shares.h: paths that a project's files name, which must not lead to another machine.
 *
 * A project may come from a stranger, and on Windows merely looking at //host/share signs in to
 * that host. A team shares its files between systems, so every system reads them alike.
 */
#ifndef PROJECT_SHARES_H
#define PROJECT_SHARES_H

#include "base/arena.h"

/* Whether `written` is on a network share or a device, other than the one that holds `folder`.
 * Both are separated by '/'. It makes no system call. */
bool path_leaves_machine(const char *folder, struct str written);

/* The absolute path that a file in `folder` means, where '\' separates too; NULL if it leaves. */
const char *path_written_in(struct arena *arena, const char *folder, struct str written);

#endif
