#include "project/shares.h"

#include "os/path.h"

/* "//host/share", or empty. \??\ starts a name in Windows' own namespace, where shares are too.
 */
static struct str share_of(struct str path)
{
    if (!str_starts_with(path, STR("//")) && !str_starts_with(path, STR("/?\?/")))
        return STR("");
    struct str name, rest = str_skip(path, 2);
    str_cut(rest, STR("/"), &name, &rest);
    bool has_more = str_cut(rest, STR("/"), &name, &rest);
    return has_more ? str_slice(path, 0, path.len - rest.len - 1) : path;
}

bool path_leaves_machine(const char *folder, struct str written)
{
    struct str share = share_of(written);
    return share.len && !str_eq_ignoring_case(share, share_of(str_from(folder)));
}

const char *path_written_in(struct arena *arena, const char *folder, struct str written)
{
    char *text = (char *)arena_str(arena, written).ptr;
    for (char *at = text; (at = strchr(at, '\\'));)
        *at = '/';
    if (path_leaves_machine(folder, str_from(text)))
        return NULL;
    return os_path_absolute(arena, os_path_join(arena, folder, text));
}
