#include "server/log.h"

#include "base/buf.h"
#include "base/limits.h"
#include "os/file.h"

#include <time.h>
#include <uv.h>

static void make_room(struct arena *arena, const char *path, size_t bytes)
{
    struct os_stamp stamp;
    struct error ignored;
    if (os_stamp_of(path, &stamp, &ignored) != STATUS_OK || stamp.size + bytes <= LIMIT_LOG_BYTES)
        return;
    uv_fs_t call;
    uv_fs_rename(NULL, &call, path, arena_printf(arena, "%s.old", path).ptr, NULL);
    uv_fs_req_cleanup(&call);
}

static void append(const char *path, const struct buf *line)
{
    uv_fs_t call;
    uv_file file =
        uv_fs_open(NULL, &call, path, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_APPEND, 0600, NULL);
    uv_fs_req_cleanup(&call);
    if (file < 0)
        return;
    uv_buf_t bytes = uv_buf_init(line->ptr, (unsigned)line->len);
    uv_fs_write(NULL, &call, file, &bytes, 1, -1, NULL);
    uv_fs_req_cleanup(&call);
    uv_fs_close(NULL, &call, file, NULL);
    uv_fs_req_cleanup(&call);
}

void log_line(const char *path, const char *format, ...)
{
    if (!path)
        return;
    struct arena arena = { 0 };
    struct buf line = { .arena = &arena };
    char when[sizeof "2000-01-01T00:00:00Z"] = "";
    time_t now = time(NULL);
    strftime(when, sizeof when, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    buf_printf(&line, "%s [%d] ", when, (int)uv_os_getpid());

    va_list args;
    va_start(args, format);
    buf_vprintf(&line, format, args);
    va_end(args);

    /* A path or a catalog's text must not forge a line or drive a terminal. */
    for (size_t i = 0; i < line.len; i++)
        if ((unsigned char)line.ptr[i] < ' ' || line.ptr[i] == '\x7F')
            line.ptr[i] = '?';
    buf_putc(&line, '\n');

    make_room(&arena, path, line.len);
    append(path, &line);
    arena_free(&arena);
}
