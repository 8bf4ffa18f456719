#include "os/lock.h"

#include "os/windows/win32.h"

enum status os_lock_acquire(const char *path, struct os_lock *lock, struct error *err)
{
    HANDLE file;
    TRY(win32_open(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, &file, err));
    if (LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                   &(OVERLAPPED){ 0 })) {
        lock->handle = file;
        return STATUS_OK;
    }
    enum status status =
        GetLastError() == ERROR_LOCK_VIOLATION
            ? error_set(err, STATUS_BUSY, "%s: another process holds this lock", path)
            : win32_fail(err, path);
    CloseHandle(file);
    return status;
}

/* Closing alone would unlock only when the system gets round to it. */
void os_lock_release(struct os_lock *lock)
{
    UnlockFileEx(lock->handle, 0, 1, 0, &(OVERLAPPED){ 0 });
    CloseHandle(lock->handle);
    lock->handle = NULL;
}
