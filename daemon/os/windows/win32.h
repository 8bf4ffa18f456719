/* win32.h: what the Windows files share: UTF-16, error codes and users' identities. */
#ifndef OS_WINDOWS_WIN32_H
#define OS_WINDOWS_WIN32_H

#include "os/native.h"

wchar_t *win32_wide(struct arena *arena, struct str text); /* followed by a NUL */
char *win32_utf8(struct arena *arena, const wchar_t *text);

/* Reports GetLastError() as "<subject>: <cause>". */
static inline enum status win32_fail(struct error *err, const char *subject)
{
    DWORD cause = GetLastError();
    int code = uv_translate_sys_error((int)cause);
    if (code == UV_UNKNOWN)
        return error_set(err, STATUS_IO, "%s: Windows error %lu", subject, cause);
    return os_fail(err, subject, code);
}

/* Lets others read, write, rename and delete the file meanwhile. */
enum status win32_open(const char *path, DWORD access, DWORD disposition, HANDLE *file,
                       struct error *err);

/* The user that a process runs as; NULL if we may not know. */
PSID win32_user_of(struct arena *arena, HANDLE process);

bool win32_is_own_process(ULONG process_id);

#endif
