/* file_write.c: replacing and removing files, so that no reader ever sees half of one. */
#include "os/file.h"

#include "os/native.h"
#include "os/path.h"

#include <stdatomic.h>

#define TEMPORARY_PREFIX ".tsuyu-"
#define TEMPORARY_SUFFIX ".tmp"

enum {
    /* Linux caches a file in pieces as large as its writes, and maps a whole piece at a touch. */
    WRITE_LIMIT = 512 << 10,
    LONGEST_PAUSE_MS = 512, /* between tries to replace an open file; a second in all */
};

/* Waits, if the failure may come from a file that someone has open for a moment. */
static bool should_retry(int result, unsigned *pause_ms)
{
    if (!native_open_files_are_fixed || *pause_ms > LONGEST_PAUSE_MS ||
        (result != UV_EPERM && result != UV_EACCES && result != UV_EBUSY))
        return false;
    uv_sleep(*pause_ms);
    *pause_ms *= 2;
    return true;
}

/* The next four give 0, or one of libuv's error codes. */

static int write_all(uv_file file, struct str content)
{
    while (content.len) {
        uv_buf_t rest = uv_buf_init((char *)content.ptr, (unsigned)MIN(content.len, WRITE_LIMIT));
        int written = FS(write, file, &rest, 1, -1);
        if (written <= 0)
            return written ? written : UV_EIO;
        content = str_skip(content, (size_t)written);
    }
    return 0;
}

static int write_stream(const char *path, struct str content)
{
    uv_file file = FS(open, path, UV_FS_O_WRONLY | UV_FS_O_APPEND | UV_FS_O_NOCTTY, 0);
    if (file < 0)
        return file;
    int result = write_all(file, content);
    FS(close, file);
    return result;
}

/* `old` is NULL if there is no file yet. A cache's file is not worth waiting for. */
static int write_and_rename(const char *temporary, const char *path, const uv_stat_t *old,
                            struct str content, bool is_lasting)
{
    uv_file file = FS(open, temporary, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL, 0666);
    if (file < 0)
        return file;
    if (old) /* some file systems have no modes, so this may fail */
        FS(fchmod, file, (int)(old->st_mode & 0777));

    int result = write_all(file, content);
    if (result == 0 && is_lasting)
        result = FS(fsync, file);
    int closed = FS(close, file);
    if (result == 0 && (result = closed) == 0) {
        unsigned pause_ms = 1;
        do
            result = FS(rename, temporary, path);
        while (is_lasting && should_retry(result, &pause_ms));
    }
    if (result < 0)
        FS(unlink, temporary);
    return result;
}

static int replace_file(struct arena *arena, const char *path, const uv_stat_t *old,
                        struct str content, bool is_lasting)
{
    static atomic_uint serial;
    struct str name = arena_printf(arena, TEMPORARY_PREFIX "%d-%u-%x" TEMPORARY_SUFFIX,
                                   (int)uv_os_getpid(), serial++, (unsigned)uv_hrtime());
    const char *temporary = os_path_join(arena, os_path_parent(arena, path), name.ptr);
    os_begin_write();
    int result = write_and_rename(temporary, path, old, content, is_lasting);
    os_end_write();
    return result;
}

enum status os_write_file(const char *path, struct str content, struct error *err)
{
    enum { MAY_WRITE = 2 };
    static const char *const own_streams[] = { "/dev/stdout", "/dev/stderr" };
    struct arena arena = { 0 };
    uv_stat_t old;
    int result;
    if (os_stat(path, &old) < 0)
        result = replace_file(&arena, os_path_absolute(&arena, path), NULL, content, true);
    else if (S_ISDIR(old.st_mode))
        result = UV_EISDIR;
    else if (!S_ISREG(old.st_mode) ||
             str_index(str_from(path), own_streams, COUNT_OF(own_streams)) >= 0)
        result = write_stream(path, content);
    else if ((result = FS(access, path, MAY_WRITE)) == 0)
        result = replace_file(&arena, os_path_real(&arena, path), &old, content, true);
    arena_free(&arena);
    return result < 0 ? os_fail(err, path, result) : STATUS_OK;
}

enum status os_write_cache_file(const char *path, struct str content, struct error *err)
{
    struct arena arena = { 0 };
    int result = replace_file(&arena, path, NULL, content, false);
    arena_free(&arena);
    return result < 0 ? os_fail(err, path, result) : STATUS_OK;
}

bool os_is_temporary(const char *name)
{
    return str_starts_with(str_from(name), STR(TEMPORARY_PREFIX)) &&
           str_ends_with(str_from(name), STR(TEMPORARY_SUFFIX));
}

bool os_remove_file(const char *path)
{
    return FS(unlink, path) == 0;
}

enum status os_delete_file(const char *path, struct error *err)
{
    int result;
    unsigned pause_ms = 1;
    do
        result = FS(unlink, path);
    while (should_retry(result, &pause_ms));
    return result < 0 && result != UV_ENOENT ? os_fail(err, path, result) : STATUS_OK;
}
