/* native.h: what the portable code of this folder and each platform's code ask of one another. */
#ifndef OS_NATIVE_H
#define OS_NATIVE_H

#include "base/error.h"
#include "base/vec.h"

#include <uv.h>

/* Supplied by each platform. */

extern const char native_separators[];     /* within a path */
extern const char native_list_separator[]; /* within PATH */
extern const char native_program_suffix[];
extern const bool native_ignores_case; /* in names of files */

/* Of "/", "C:/" or "//server/share/"; 0 if the path is relative. */
size_t native_root_length(const char *path);

/* Absolute and separated by '/', but perhaps with "." and ".." in it. */
const char *native_full_path(struct arena *arena, const char *path);

/* Our folder in the platform's place for caches; NULL if the user has none. */
const char *native_cache_folder(struct arena *arena);

/* False on Windows, where libuv 1.49 and 1.50 give one device for a path and another for the open
 * file. */
extern const bool native_has_device_numbers;

/* Whether a program that has a file open, as a virus scanner has, keeps it from being replaced. */
extern const bool native_open_files_are_fixed;

/* All that the user types. False if standard input can be read as bytes, like any file. */
bool native_read_console(struct arena *arena, struct str *text);

/* Ends the process as the interrupt that was put off would have. */
void native_end_interrupted(void);

/* Supplied by the portable code. */

/* Between these two, an interrupt is put off. */
void os_begin_write(void);
void os_end_write(void);

/* For the handler of an interrupt. True if it may end the process; otherwise os_end_write will. */
bool os_stop_new_writes(void);

/* Reports one of libuv's error codes as "<subject>: <cause>". */
static inline enum status os_fail(struct error *err, const char *subject, int code)
{
    error_format(err, "%s: %s", subject, uv_strerror(code));
    if (code == UV_ENOENT || code == UV_ENOTDIR)
        return STATUS_NOT_FOUND;
    return code == UV_EACCES || code == UV_EPERM ? STATUS_DENIED : STATUS_IO;
}

/* The same for a client's connection, where UV_EOF and UV_ETIMEDOUT have their own meanings. */
static inline enum status os_fail_stream(struct error *err, int code)
{
    if (code == UV_EOF)
        return error_set(err, STATUS_NOT_FOUND, "the daemon closed the connection");
    if (code == UV_ETIMEDOUT)
        return error_set(err, STATUS_BUSY, "the daemon did not respond in time");
    return os_fail(err, "the connection to the daemon", code);
}

/* Releases a finished synchronous request and passes its result on. */
static inline int os_finish(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    return result;
}

/* FS(unlink, path) is uv_fs_unlink without a loop, for calls that only give a number. */
#define FS(operation, ...)                                                                         \
    __extension__({                                                                                \
        uv_fs_t request_;                                                                          \
        os_finish(&request_, uv_fs_##operation(NULL, &request_, __VA_ARGS__, NULL));               \
    })

/* Follows symbolic links. 0, or one of libuv's error codes. */
int os_stat(const char *path, uv_stat_t *info);

enum status os_make_folder_as(const char *folder, int mode, struct error *err);

/* The absolute path of a program, or NULL. A bare name is looked for on PATH alone. */
const char *os_find_program(struct arena *arena, const char *name);

/* Each "NAME=value" that os_spawn_daemon passes on. */
str_vec os_daemon_environment(struct arena *arena);

#endif
