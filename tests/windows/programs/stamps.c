/* stamps.c: takes a file's stamp by its path and by reading it, under a libuv that gives each way
 * another device, as 1.49 and 1.50 do. It succeeds if the stamps are equal. */
#include "os/file.h"

#include <uv.h>

__typeof__(uv_fs_fstat) __real_uv_fs_fstat, __wrap_uv_fs_fstat;

static bool was_changed;

int __wrap_uv_fs_fstat(uv_loop_t *loop, uv_fs_t *request, uv_file file, uv_fs_cb done)
{
    int result = __real_uv_fs_fstat(loop, request, file, done);
    request->statbuf.st_dev++;
    was_changed = true;
    return result;
}

int main(int argc, char **argv)
{
    struct arena arena = { 0 };
    struct os_stamp by_path, by_reading;
    struct str content;
    struct error err;
    if (argc != 2 || os_stamp_of(argv[1], &by_path, &err) != STATUS_OK ||
        os_read_file(&arena, argv[1], SIZE_MAX, &content, &by_reading, &err) != STATUS_OK ||
        !was_changed)
        return 2;
    return !os_stamp_equal(&by_path, &by_reading);
}
