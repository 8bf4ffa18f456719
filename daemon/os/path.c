#include "os/path.h"

#include "base/buf.h"
#include "os/native.h"

static bool is_separator(char c)
{
    return c && strchr(native_separators, c);
}

bool os_path_is_absolute(const char *path)
{
    return native_root_length(path) > 0;
}

/* NULL if the file does not exist. */
static const char *follow_links(struct arena *arena, const char *path)
{
    uv_fs_t request;
    bool exists = uv_fs_realpath(NULL, &request, path, NULL) == 0;
    const char *real = exists ? native_full_path(arena, request.ptr) : NULL;
    uv_fs_req_cleanup(&request);
    return real;
}

/* "link/.." is the folder above the link's target, not the one that holds the link. */
static void ascend(struct buf *path)
{
    const char *here = buf_str(path).ptr;
    const char *target = FS(readlink, here) == 0 ? follow_links(path->arena, here) : NULL;
    const char *parent = os_path_parent(path->arena, target ? target : here);
    if (!parent && !target)
        return;
    path->len = 0;
    buf_puts(path, parent ? parent : target);
}

const char *os_path_absolute(struct arena *arena, const char *path)
{
    struct str full = str_from(native_full_path(arena, path));
    size_t root_length = native_root_length(full.ptr);
    if (!root_length) /* the working directory has been removed */
        return full.ptr;

    struct buf result = { .arena = arena };
    buf_append(&result, str_slice(full, 0, root_length));
    for (struct str rest = str_skip(full, root_length), name; rest.len;) {
        str_cut(rest, STR("/"), &name, &rest);
        if (str_is(name, "..")) {
            ascend(&result);
        } else if (name.len && !str_is(name, ".")) {
            if (result.ptr[result.len - 1] != '/')
                buf_putc(&result, '/');
            buf_append(&result, name);
        }
    }
    return buf_str(&result).ptr;
}

const char *os_path_real(struct arena *arena, const char *path)
{
    const char *real = follow_links(arena, path);
    return real ? real : os_path_absolute(arena, path);
}

/* The real path ends as this one does, back to a link or to the start of a relative one. */
const char *os_path_as_stored(struct arena *arena, const char *path)
{
    const char *real = native_ignores_case ? follow_links(arena, path) : NULL;
    if (!real)
        return path;
    size_t end = strlen(path), real_end = strlen(real);
    char *stored = arena_copy(arena, path, end + 1);
    while (end && is_separator(path[end - 1]))
        end--;
    while (end-- && real_end--) {
        if (ascii_lower(path[end]) == ascii_lower(real[real_end]))
            stored[end] = real[real_end];
        else if (!is_separator(path[end]) || real[real_end] != '/')
            break;
    }
    return stored;
}

const char *os_path_join(struct arena *arena, const char *folder, const char *path)
{
    if (!*folder || os_path_is_absolute(path))
        return arena_str(arena, str_from(path)).ptr;
    bool has_separator = is_separator(folder[strlen(folder) - 1]);
    return arena_printf(arena, "%s%s%s", folder, has_separator ? "" : "/", path).ptr;
}

const char *os_path_parent(struct arena *arena, const char *path)
{
    size_t root_length = native_root_length(path), end = strlen(path);
    while (end > root_length && is_separator(path[end - 1]))
        end--;
    if (end == root_length)
        return NULL;
    while (end > root_length && !is_separator(path[end - 1]))
        end--;
    while (end > root_length && is_separator(path[end - 1]))
        end--;
    return end ? arena_str(arena, (struct str){ path, end }).ptr : ".";
}

const char *os_path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1]))
        name--;
    return name;
}
