/* file.h: whole files. Nothing stays open between calls, and any thread may make them.
 *
 * A failure reads "<path>: <cause>". An absent file is STATUS_NOT_FOUND.
 */
#ifndef OS_FILE_H
#define OS_FILE_H

#include "base/arena.h"
#include "base/error.h"

enum os_kind { OS_ABSENT, OS_FILE, OS_FOLDER, OS_SPECIAL };

enum os_kind os_kind_of(const char *path); /* follows symbolic links */
bool os_name_is_taken(const char *path);   /* even by a link that leads nowhere */

/* What changes when a file does. */
struct os_stamp {
    uint64_t device, inode, size;
    int64_t modified_ns, changed_ns;
    /* The file changed so shortly before this was taken that it could change again and keep the
     * same stamp. Only its content can then tell. */
    bool is_recent;
};

/* Refuses anything but a regular file, with STATUS_INVALID. One system call on Unix. */
enum status os_stamp_of(const char *path, struct os_stamp *stamp, struct error *err);

/* The kind and the stamp of anything, in one call. The stamp of what is absent is zero. */
enum os_kind os_look(const char *path, struct os_stamp *stamp);

/* Whether it has a change time that is finer than those of FAT and exFAT, which keep no real one.
 */
static inline bool os_stamp_is_fine(const struct os_stamp *stamp)
{
    enum { EXFAT_TICK_NS = 10 * 1000 * 1000 };
    return stamp->changed_ns % EXFAT_TICK_NS != 0;
}

/* Whether the two describe the same state of the same file. `is_recent` plays no part. */
bool os_stamp_equal(const struct os_stamp *a, const struct os_stamp *b);

/* Whether both lead to one regular file, through any link or spelling. */
bool os_is_same_file(const char *a, const char *b);

int64_t os_stamp_age_s(const struct os_stamp *stamp); /* since the file was modified */

/* Whether a file that was read under the stamp `then` surely has the same content `now`. */
static inline bool os_stamp_vouches(const struct os_stamp *then, const struct os_stamp *now)
{
    return !then->is_recent && os_stamp_equal(then, now);
}

/* Reads a regular file; a FIFO, device or folder is refused without blocking, and a file of more
 * than `limit_bytes` with STATUS_LIMIT. The content is aligned to eight and followed by a NUL.
 * `stamp`, which may be NULL, is taken before the first byte is read. */
enum status os_read_file(struct arena *arena, const char *path, size_t limit_bytes,
                         struct str *content, struct os_stamp *stamp, struct error *err);

/* The same, but through a small buffer: `take` gets the content piece by piece. */
enum status os_scan_file(const char *path, size_t limit_bytes,
                         void (*take)(void *context, struct str piece), void *context,
                         struct os_stamp *stamp, struct error *err);

/* As much of a file's start as the buffer holds; nothing if it cannot be read. */
struct str os_read_start(const char *path, char *buffer, size_t capacity);

/* All of standard input, followed by a NUL. */
enum status os_read_input(struct arena *arena, size_t limit_bytes, struct str *content,
                          struct error *err);

/* Writes a temporary file beside `path`, syncs it and renames it, so a reader sees all of the old
 * content or all of the new. A symbolic link is written through, an existing file keeps its mode,
 * and a device or FIFO such as /dev/stdout is simply written to. The folder must exist. */
enum status os_write_file(const char *path, struct str content, struct error *err);

/* As atomic, but it replaces whatever has the name, and does not wait for the disk, which can take
 * as long as compiling a catalog. For content that proves itself: a power cut may leave any bytes.
 */
enum status os_write_cache_file(const char *path, struct str content, struct error *err);

bool os_is_temporary(const char *name); /* whether an interrupted write could have left it */

/* For a user's file, which is worth a short wait and a report. One that is absent is fine. */
enum status os_delete_file(const char *path, struct error *err);

bool os_remove_file(const char *path); /* whether it was there and is gone */
void os_touch_file(const char *path);  /* sets its modification time to now, if it can */

#endif
