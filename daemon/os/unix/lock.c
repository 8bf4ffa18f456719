#include "os/lock.h"

#include "os/native.h"

#include <sys/file.h>
#include <unistd.h>

static enum status lock_descriptor(const char *path, int file, struct error *err)
{
    struct stat info;
    if (fstat(file, &info) < 0)
        return os_fail(err, path, -errno);
    if (info.st_uid != geteuid())
        return error_set(err, STATUS_DENIED, "%s: belongs to another user", path);
    if (flock(file, LOCK_EX | LOCK_NB) == 0)
        return STATUS_OK;
    if (errno == EWOULDBLOCK)
        return error_set(err, STATUS_BUSY, "%s: another process holds this lock", path);
    return os_fail(err, path, -errno);
}

enum status os_lock_acquire(const char *path, struct os_lock *lock, struct error *err)
{
    int file = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
    if (file < 0)
        return os_fail(err, path, -errno);
    enum status status = lock_descriptor(path, file, err);
    if (status == STATUS_OK)
        lock->handle = file;
    else
        close(file);
    return status;
}

void os_lock_release(struct os_lock *lock)
{
    close(lock->handle);
    lock->handle = -1;
}
