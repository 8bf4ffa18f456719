#include "os/process.h"

#include "os/file.h"
#include "os/native.h"
#include "os/path.h"

const char *os_environment(struct arena *arena, const char *name)
{
    char probe[1];
    size_t size = sizeof probe;
    if (uv_os_getenv(name, probe, &size) != UV_ENOBUFS)
        return NULL;
    char *value = arena_alloc(arena, size);
    return uv_os_getenv(name, value, &size) == 0 ? value : NULL;
}

enum status os_executable_path(struct arena *arena, const char **path, struct error *err)
{
    char found[8192];
    size_t size = sizeof found;
    int result = uv_exepath(found, &size);
    if (result < 0)
        return os_fail(err, "the path of this program", result);
    /* Linux marks a program that an upgrade has replaced; its successor has the plain name. */
    struct str name = { found, size };
    str_strip_suffix(&name, STR(" (deleted)"));
    *path = os_path_absolute(arena, arena_str(arena, name).ptr);
    return STATUS_OK;
}

size_t os_resident_bytes(void)
{
    size_t bytes = 0;
    uv_resident_set_memory(&bytes);
    return bytes;
}

static bool is_program(const char *path)
{
    enum { MAY_EXECUTE = 1 };
    return os_kind_of(path) == OS_FILE && FS(access, path, MAY_EXECUTE) == 0;
}

const char *os_find_program(struct arena *arena, const char *name)
{
    if (os_path_name(name) != name)
        return is_program(name) ? os_path_absolute(arena, name) : NULL;
    if (!str_ends_with(str_from(name), str_from(native_program_suffix)))
        name = arena_printf(arena, "%s%s", name, native_program_suffix).ptr;

    const char *folders = os_environment(arena, "PATH");
    for (struct str rest = str_from(folders ? folders : ""), folder; rest.len;) {
        str_cut(rest, str_from(native_list_separator), &folder, &rest);
        const char *path = os_path_join(arena, arena_str(arena, folder).ptr, name);
        if (os_path_is_absolute(path) && is_program(path))
            return path;
    }
    return NULL;
}

str_vec os_daemon_environment(struct arena *arena)
{
    str_vec variables = { 0 };
    uv_env_item_t *items;
    int count;
    if (uv_os_environ(&items, &count) < 0)
        return variables;
    for (int i = 0; i < count; i++) {
        const char *name = items[i].name, *value = items[i].value;
        if (strcmp(name, "TSUYU_CACHE_DIR") == 0 && *value)
            value = os_path_absolute(arena, value);
        if (strcmp(name, "TSUYU_CATALOG") != 0 && strcmp(name, "TSUYU_UNITY") != 0)
            vec_push(arena, &variables, arena_printf(arena, "%s=%s", name, value));
    }
    uv_os_free_environ(items, count);
    return variables;
}
