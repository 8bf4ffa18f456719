/* files.h: a project's source files, from path to text and version.
 *
 * An editor's unsaved text stands in for what is on disk. The store keeps no text of its own. It
 * follows the files and folders that a language's cache has read, and says which of them changed.
 * Paths are absolute. { 0 } is an empty store; one thread uses it at a time.
 */
#ifndef LANG_FILES_H
#define LANG_FILES_H

#include "base/map.h"
#include "os/folder.h"

struct file {
    struct str text;  /* without a byte order mark, and followed by a NUL; it may not be UTF-8 */
    uint64_t version; /* the same for the same text */
};

struct files {
    struct arena arena;
    struct map entries; /* by path */
    VEC(struct followed_folder *) folders;
    VEC(struct file_entry *) suspects; /* what may have changed since changes were last taken */
};

typedef bool file_filter(void *context, const struct os_entry *entry);

/* ---- For languages. With NULL for the store, each of these just reads the disk. ---- */

/* Copies the text into `arena`. From now on the file is followed, also if it is absent. */
enum status files_read(struct files *files, struct arena *arena, const char *path, struct file *out,
                       struct error *err);

/* The same without following it: for text that no cache keeps. */
enum status files_peek(const struct files *files, struct arena *arena, const char *path,
                       struct file *out, struct error *err);

/* As os_walk_folder. From now on a file that enters or leaves this list is a change, so `context`
 * must live as long as the cache that asks. What cannot be listed counts as absent. */
os_entry_vec files_list(struct files *files, struct arena *arena, const char *folder,
                        file_filter *wants, void *context);

/* ---- For hosts ---- */

/* The text is borrowed until it is set again or dropped. */
void files_set_unsaved(struct files *files, const char *path, struct str text);
void files_drop_unsaved(struct files *files, const char *path);

str_vec files_unsaved_paths(const struct files *files, struct arena *arena); /* NULL has none */
void files_copy_unsaved(struct files *to, const struct files *from);         /* likewise */

/* Compares all that is followed with the disk: a stat for each file, and a walk for each folder. */
void files_look(struct files *files);

/* The followed paths that have changed, appeared or gone since the last call. They are C strings
 * that live as long as the store. */
str_vec files_take_changes(struct files *files, struct arena *arena);

void files_unfollow(struct files *files, const void *context); /* the folders listed with it */
void files_close(struct files *files);                         /* leaves it empty and usable */

#endif
