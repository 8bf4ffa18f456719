/* paths.c: how Unix spells paths, and where it keeps a user's caches. */
#include "os/native.h"
#include "os/path.h"
#include "os/process.h"

#include <limits.h>
#include <unistd.h>

#ifdef __APPLE__
#define CACHES_IN_HOME "Library/Caches"
#else
#define CACHES_IN_HOME ".cache"
#endif

const char native_separators[] = "/";
const char native_list_separator[] = ":";
const char native_program_suffix[] = "";
const bool native_ignores_case = false;
const bool native_has_device_numbers = true;
const bool native_open_files_are_fixed = false;

size_t native_root_length(const char *path)
{
    return path[0] == '/';
}

const char *native_full_path(struct arena *arena, const char *path)
{
    char here[PATH_MAX];
    return os_path_join(arena, path[0] != '/' && getcwd(here, sizeof here) ? here : "", path);
}

const char *native_cache_folder(struct arena *arena)
{
    const char *caches = os_environment(arena, "XDG_CACHE_HOME");
    if (caches && os_path_is_absolute(caches))
        return os_path_join(arena, caches, "tsuyu");
    char home[PATH_MAX];
    size_t size = sizeof home;
    if (uv_os_homedir(home, &size) < 0 || !os_path_is_absolute(home))
        return NULL;
    return os_path_join(arena, home, CACHES_IN_HOME "/tsuyu");
}
