/* writer.c: replaces a file as tsuyu does, but stops while the temporary file exists. It then
 * prints one byte, and goes on once Ctrl-C has come and has had its chance to end the process. */
#include "os/file.h"
#include "os/process.h"

#include <stdio.h>
#include <uv.h>

enum { CHANCE_MS = 300 };

__typeof__(uv_fs_fsync) __real_uv_fs_fsync, __wrap_uv_fs_fsync;

static HANDLE interrupted;

/* The handler that was set last is called first, and this one passes the event on. */
static BOOL WINAPI notice(DWORD event)
{
    (void)event;
    SetEvent(interrupted);
    return FALSE;
}

int __wrap_uv_fs_fsync(uv_loop_t *loop, uv_fs_t *request, uv_file file, uv_fs_cb done)
{
    putchar('.');
    fflush(stdout);
    WaitForSingleObject(interrupted, INFINITE);
    Sleep(CHANCE_MS);
    return __real_uv_fs_fsync(loop, request, file, done);
}

int main(int argc, char **argv)
{
    struct error err;
    os_process_setup(&argc, &argv);
    interrupted = CreateEventA(NULL, TRUE, FALSE, NULL);
    SetConsoleCtrlHandler(notice, TRUE);
    return argc != 2 || os_write_file(argv[1], STR("new"), &err) != STATUS_OK;
}
