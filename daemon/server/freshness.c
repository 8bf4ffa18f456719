#include "server/freshness.h"

#include "base/limits.h"
#include "os/path.h"

enum status check_watched_path(const char *what, struct str path, struct error *err)
{
    if (path.len >= LIMIT_PATH_BYTES)
        return error_set(err, STATUS_LIMIT, "parameter '%s' is longer than the limit of %d bytes",
                         what, LIMIT_PATH_BYTES);
    if (strlen(path.ptr) != path.len || !os_path_is_absolute(path.ptr))
        return error_set(err, STATUS_INVALID, "parameter '%s' must be an absolute path", what);
    return STATUS_OK;
}
