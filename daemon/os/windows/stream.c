/* stream.c: the client's end of the pipe. It is overlapped only so that a wait can time out. */
#include "os/endpoint.h"

#include "base/memory.h"
#include "os/windows/win32.h"

#include <stdlib.h>

enum { TRANSFER_BYTES = 64 << 10, BUSY_WAIT_MS = 100 };

struct os_stream {
    HANDLE pipe, done;
    DWORD timeout_ms;
};

static enum status open_pipe(struct arena *arena, const char *address, struct os_stream *stream,
                             struct error *err)
{
    /* Whoever serves the pipe may learn who we are, but not act as us. */
    const DWORD flags = FILE_FLAG_OVERLAPPED | SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION;
    const wchar_t *name = win32_wide(arena, str_from(address));
    for (ULONGLONG start_ms = GetTickCount64();
         stream->timeout_ms == INFINITE || GetTickCount64() - start_ms <= stream->timeout_ms;) {
        stream->pipe =
            CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING, flags, NULL);
        if (stream->pipe != INVALID_HANDLE_VALUE)
            return STATUS_OK;
        if (GetLastError() == ERROR_FILE_NOT_FOUND)
            return error_set(err, STATUS_NOT_FOUND, "no daemon is listening on %s", address);
        if (GetLastError() != ERROR_PIPE_BUSY)
            return win32_fail(err, address);
        /* Briefly, because the wait does not end when a daemon exits. */
        WaitNamedPipeW(name, BUSY_WAIT_MS);
    }
    return error_set(err, STATUS_BUSY, "the daemon on %s accepts no connection", address);
}

static enum status check_server(const char *address, HANDLE pipe, struct error *err)
{
    ULONG server;
    if (GetNamedPipeServerProcessId(pipe, &server) && win32_is_own_process(server))
        return STATUS_OK;
    if (!PeekNamedPipe(pipe, NULL, 0, NULL, NULL, NULL)) /* it has just exited */
        return error_set(err, STATUS_NOT_FOUND, "no daemon is listening on %s", address);
    return error_set(err, STATUS_DENIED, "the server on %s belongs to another user", address);
}

enum status os_connect(const struct os_endpoint *endpoint, unsigned timeout_ms,
                       struct os_stream **stream, struct error *err)
{
    struct os_stream *opened = xcalloc(1, sizeof *opened);
    opened->timeout_ms = timeout_ms ? timeout_ms : INFINITE;
    struct arena arena = { 0 };
    enum status status = open_pipe(&arena, endpoint->address, opened, err);
    arena_free(&arena);
    if (status == STATUS_OK)
        status = check_server(endpoint->address, opened->pipe, err);
    if (status == STATUS_OK && !(opened->done = CreateEventW(NULL, TRUE, FALSE, NULL)))
        status = win32_fail(err, endpoint->address);

    if (status == STATUS_OK)
        *stream = opened;
    else
        os_stream_close(opened);
    return status;
}

static int cause_of_failure(void)
{
    DWORD cause = GetLastError();
    if (cause == ERROR_BROKEN_PIPE || cause == ERROR_NO_DATA || cause == ERROR_PIPE_NOT_CONNECTED)
        return UV_EOF;
    return cause == ERROR_OPERATION_ABORTED ? UV_ETIMEDOUT : uv_translate_sys_error((int)cause);
}

/* `is_done` is what ReadFile or WriteFile returned. */
static enum status finish(struct os_stream *stream, OVERLAPPED *transfer, BOOL is_done,
                          DWORD *length, struct error *err)
{
    if (!is_done && GetLastError() != ERROR_IO_PENDING)
        return os_fail_stream(err, cause_of_failure());
    if (!is_done && WaitForSingleObject(stream->done, stream->timeout_ms) != WAIT_OBJECT_0)
        CancelIoEx(stream->pipe, transfer);
    if (!GetOverlappedResult(stream->pipe, transfer, length, TRUE))
        return os_fail_stream(err, cause_of_failure());
    return STATUS_OK;
}

enum status os_stream_write(struct os_stream *stream, struct str bytes, struct error *err)
{
    for (DWORD sent = 0; bytes.len; bytes = str_skip(bytes, sent)) {
        OVERLAPPED transfer = { .hEvent = stream->done };
        DWORD size = (DWORD)MIN(bytes.len, TRANSFER_BYTES);
        BOOL is_done = WriteFile(stream->pipe, bytes.ptr, size, NULL, &transfer);
        TRY(finish(stream, &transfer, is_done, &sent, err));
    }
    return STATUS_OK;
}

enum status os_stream_read(struct os_stream *stream, char *buffer, size_t capacity, size_t *length,
                           struct error *err)
{
    DWORD received = 0;
    while (!received) {
        OVERLAPPED transfer = { .hEvent = stream->done };
        DWORD size = (DWORD)MIN(capacity, TRANSFER_BYTES);
        BOOL is_done = ReadFile(stream->pipe, buffer, size, NULL, &transfer);
        TRY(finish(stream, &transfer, is_done, &received, err));
    }
    *length = received;
    return STATUS_OK;
}

void os_stream_close(struct os_stream *stream)
{
    if (!stream)
        return;
    if (stream->pipe != INVALID_HANDLE_VALUE)
        CloseHandle(stream->pipe);
    if (stream->done)
        CloseHandle(stream->done);
    free(stream);
}
