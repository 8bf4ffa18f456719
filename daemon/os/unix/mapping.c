#include "os/mapping.h"

#include "os/native.h"
#include "os/unix/lease.h"

#include <sys/mman.h>
#include <unistd.h>

static enum status map_copy(const char *path, int file, size_t size, struct str *bytes,
                            struct error *err)
{
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (start == MAP_FAILED)
        return os_fail(err, path, -errno);
    if (pread(file, start, size, 0) != (ssize_t)size) {
        munmap(start, size);
        return error_set(err, STATUS_IO, "%s: cannot be read to its end", path);
    }
    *bytes = (struct str){ start, size };
    return STATUS_OK;
}

static enum status size_of_regular(const char *path, int file, size_t *size, struct error *err)
{
    struct stat info;
    if (fstat(file, &info) < 0)
        return os_fail(err, path, -errno);
    if (!S_ISREG(info.st_mode) || info.st_size == 0)
        return error_set(err, STATUS_INVALID, "%s: empty, or not a regular file", path);
    *size = (size_t)info.st_size;
    return STATUS_OK;
}

enum status os_map_file(const char *path, struct str *bytes, struct error *err)
{
    int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0)
        return os_fail(err, path, -errno);
    size_t size = 0;
    enum status status = size_of_regular(path, file, &size, err);
    void *leased = status == STATUS_OK ? lease_map(file, size) : NULL;
    if (leased) {
        *bytes = (struct str){ leased, size };
        return STATUS_OK;
    }
    if (status == STATUS_OK)
        status = map_copy(path, file, size, bytes, err);
    close(file);
    return status;
}

void os_unmap(struct str bytes)
{
    lease_forget(bytes.ptr);
    munmap((void *)bytes.ptr, bytes.len);
}

void os_shed_pages(struct str bytes)
{
    lease_shed(bytes.ptr, bytes.len);
}

/* Linux caches a file in units of up to 2 MB, and maps a whole unit at its first touch, but never
 * across a border between two kinds of advice. */
void os_map_sparingly(struct str bytes)
{
    enum { PIECE_BYTES = 32 << 10 };
    for (size_t at = 0; at + PIECE_BYTES <= bytes.len; at += 2 * PIECE_BYTES)
        madvise((void *)(bytes.ptr + at), PIECE_BYTES, MADV_RANDOM);
}
