/* relay.c: a Windows program that joins its standard streams to the daemon's named pipe, which
 * tests on the Linux side of Wine cannot open. It writes one byte first, once it has connected. */
#include "os/endpoint.h"
#include "os/windows/win32.h"

static HANDLE daemon_pipe;

static bool finish(HANDLE handle, OVERLAPPED *transfer, BOOL is_done, DWORD *length)
{
    return is_done || (GetLastError() == ERROR_IO_PENDING &&
                       GetOverlappedResult(handle, transfer, length, TRUE));
}

/* The end of either direction is the end of the process. */
static _Noreturn void copy(HANDLE from, HANDLE to)
{
    char bytes[64 << 10];
    OVERLAPPED transfer = { .hEvent = CreateEventW(NULL, TRUE, FALSE, NULL) };
    DWORD length, written;
    while (
        finish(from, &transfer, ReadFile(from, bytes, sizeof bytes, &length, &transfer), &length) &&
        length &&
        finish(to, &transfer, WriteFile(to, bytes, length, &written, &transfer), &written))
        continue;
    ExitProcess(0);
}

static DWORD WINAPI copy_requests(void *unused)
{
    (void)unused;
    copy(GetStdHandle(STD_INPUT_HANDLE), daemon_pipe);
}

int main(void)
{
    struct arena arena = { 0 };
    struct os_endpoint endpoint;
    struct error err;
    if (os_endpoint_find(&arena, NULL, &endpoint, &err) != STATUS_OK)
        return 1;
    do
        daemon_pipe = CreateFileA(endpoint.address, GENERIC_READ | GENERIC_WRITE, 0, NULL,
                                  OPEN_EXISTING, FILE_FLAG_OVERLAPPED, NULL);
    while (daemon_pipe == INVALID_HANDLE_VALUE && GetLastError() == ERROR_PIPE_BUSY &&
           WaitNamedPipeA(endpoint.address, NMPWAIT_WAIT_FOREVER));

    DWORD written;
    if (daemon_pipe == INVALID_HANDLE_VALUE ||
        !WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), "+", 1, &written, NULL))
        return 1;
    CreateThread(NULL, 0, copy_requests, NULL, 0, NULL);
    copy(daemon_pipe, GetStdHandle(STD_OUTPUT_HANDLE));
}
