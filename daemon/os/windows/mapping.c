#include "os/mapping.h"

#include "os/windows/win32.h"

static enum status map_handle(const char *path, HANDLE file, struct str *bytes, struct error *err)
{
    LARGE_INTEGER size;
    if (!GetFileSizeEx(file, &size) || size.QuadPart == 0)
        return error_set(err, STATUS_INVALID, "%s: empty, or not a regular file", path);
    HANDLE section = CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL);
    if (!section)
        return win32_fail(err, path);
    *bytes = (struct str){ MapViewOfFile(section, FILE_MAP_READ, 0, 0, (size_t)size.QuadPart),
                           (size_t)size.QuadPart };
    enum status status = bytes->ptr ? STATUS_OK : win32_fail(err, path);
    CloseHandle(section);
    return status;
}

enum status os_map_file(const char *path, struct str *bytes, struct error *err)
{
    HANDLE file;
    TRY(win32_open(path, GENERIC_READ, OPEN_EXISTING, &file, err));
    enum status status = map_handle(path, file, bytes, err);
    CloseHandle(file);
    return status;
}

void os_unmap(struct str bytes)
{
    UnmapViewOfFile(bytes.ptr);
}

/* Unlocking pages that were never locked takes them out of the working set. */
void os_shed_pages(struct str bytes)
{
    VirtualUnlock((void *)bytes.ptr, bytes.len);
}

/* Windows does so unasked. */
void os_map_sparingly(struct str bytes)
{
    (void)bytes;
}
