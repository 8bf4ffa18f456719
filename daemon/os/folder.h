/* folder.h: listing and making folders, and the ones that belong to the user. */
#ifndef OS_FOLDER_H
#define OS_FOLDER_H

#include "base/vec.h"
#include "os/file.h"

struct os_entry {
    const char *name;
    const char *path;  /* the folder joined with the name */
    enum os_kind kind; /* of a symbolic link's target */
    bool may_be_link;
};

typedef VEC(struct os_entry) os_entry_vec;

/* Appends a folder's entries, in bytewise order of their names. */
enum status os_list_folder(struct arena *arena, const char *folder, os_entry_vec *entries,
                           struct error *err);

enum { OS_WALK_DEPTH_LIMIT = 64 };

/* Appends every regular file below a folder that `wants` accepts, depth first and in order. `wants`
 * is asked about folders too, and one that it declines is not entered. Links are followed, but no
 * folder is entered twice. */
enum status os_walk_folder(struct arena *arena, const char *folder,
                           bool (*wants)(void *context, const struct os_entry *entry),
                           void *context, os_entry_vec *files, struct error *err);

/* With its missing parents. An existing folder is fine. */
enum status os_make_folder(const char *folder, struct error *err);

/* TSUYU_CACHE_DIR, or the platform's place for the user's caches: absolute, and made if it is
 * missing, for the user alone. It may still be read-only or full. */
enum status os_cache_folder(struct arena *arena, const char **folder, struct error *err);

#endif
