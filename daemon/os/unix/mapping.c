#include "os/mapping.h"

#include "os/native.h"

#include <sys/mman.h>
#include <unistd.h>

static enum status map_descriptor(const char *path, int file, struct str *bytes, struct error *err)
{
    struct stat info;
    if (fstat(file, &info) < 0)
        return os_fail(err, path, -errno);
    if (!S_ISREG(info.st_mode) || info.st_size == 0)
        return error_set(err, STATUS_INVALID, "%s: empty, or not a regular file", path);
    void *start = mmap(NULL, (size_t)info.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    if (start == MAP_FAILED)
        return os_fail(err, path, -errno);
    *bytes = (struct str){ start, (size_t)info.st_size };
    return STATUS_OK;
}

enum status os_map_file(const char *path, struct str *bytes, struct error *err)
{
    int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0)
        return os_fail(err, path, -errno);
    enum status status = map_descriptor(path, file, bytes, err);
    close(file);
    return status;
}

void os_unmap(struct str bytes)
{
    munmap((void *)bytes.ptr, bytes.len);
}
