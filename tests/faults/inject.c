/* inject.c: a preloaded library that spoils the Nth change that a process makes to its cache.
 *
 * FAULT_STEP is N, from 1. FAULT_KIND is "once", "onward" (a disk that stays full), "kill" or
 * "interrupt".
 * When the fault strikes, the file FAULT_MARK is made, so a test knows when N has passed the last.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Writes are cut short, so that an image takes several and a fault can leave half of one. */
enum { WRITE_LIMIT_BYTES = 48 << 10 };

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

static bool is_in_cache(const char *path)
{
    const char *cache = setting("TSUYU_CACHE_DIR");
    return strncmp(path, cache, strlen(cache)) == 0 && !strstr(path, ".log");
}

static bool is_cache_file(int file)
{
    char link[64], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    return readlink(link, path, sizeof path - 1) > 0 && is_in_cache(path);
}

static bool strikes(int cause)
{
    static atomic_long steps;
    long step = ++steps, chosen = strtol(setting("FAULT_STEP"), NULL, 10);
    if (step < chosen || (step > chosen && strcmp(setting("FAULT_KIND"), "onward") != 0))
        return false;
    close(creat(setting("FAULT_MARK"), 0600));
    if (strcmp(setting("FAULT_KIND"), "kill") == 0)
        raise(SIGKILL);
    if (strcmp(setting("FAULT_KIND"), "interrupt") == 0)
        return raise(SIGINT) != 0;
    errno = cause;
    return true;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */

int mkdir(const char *path, mode_t mode)
{
    return is_in_cache(path) && strikes(EROFS) ? -1 : REAL(mkdir)(path, mode);
}

ssize_t write(int file, const void *bytes, size_t size)
{
    if (!is_cache_file(file))
        return REAL(write)(file, bytes, size);
    if (strikes(ENOSPC))
        return -1;
    return REAL(write)(file, bytes, size < WRITE_LIMIT_BYTES ? size : WRITE_LIMIT_BYTES);
}

int rename(const char *from, const char *to)
{
    return is_in_cache(to) && strikes(EACCES) ? -1 : REAL(rename)(from, to);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
