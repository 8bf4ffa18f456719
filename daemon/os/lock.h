/* lock.h: an exclusive lock between processes, which ends with its holder however that ends. */
#ifndef OS_LOCK_H
#define OS_LOCK_H

#include "base/error.h"

#include <uv.h>

struct os_lock {
    uv_os_fd_t handle;
};

/* Never waits: STATUS_BUSY if it is held. Makes the file, which is empty and never removed. */
enum status os_lock_acquire(const char *path, struct os_lock *lock, struct error *err);
void os_lock_release(struct os_lock *lock);

#endif
