/* confine.c: compares paths as they are written, and then as they really are. */
#include "client/mcp/confine.h"

#include "base/limits.h"
#include "lang/source.h"
#include "os/path.h"

struct confinement confinement_to(struct arena *arena, const struct project *project)
{
    const char *root = project->root ? project->root : os_path_absolute(arena, ".");
    bool has_assets = os_kind_of(os_path_join(arena, root, "Assets")) == OS_FOLDER;
    return (struct confinement){ arena, root, os_path_real(arena, root), project->root != NULL,
                                 has_assets ? STR("Assets") : STR(".") };
}

/* Windows spells a drive in either case, and the real path then settles the matter. */
static bool find_within(const char *folder, const char *path, bool ignores_case, struct str *rest)
{
    struct str start = str_from(folder), whole = str_from(path);
    str_strip_suffix(&start, STR("/"));
    struct str head = str_slice(whole, 0, MIN(start.len, whole.len));
    *rest = str_skip(whole, head.len);
    return (ignores_case ? str_eq_ignoring_case(head, start) : str_eq(head, start)) &&
           (!rest->len || str_strip_prefix(rest, STR("/")));
}

/* A file that is not saved yet lies where the nearest folder that exists does. */
static bool is_really_inside(const struct confinement *confinement, const char *path)
{
    while (path && os_kind_of(path) == OS_ABSENT)
        path = os_path_parent(confinement->arena, path);
    return path && find_within(confinement->real_root, os_path_real(confinement->arena, path),
                               false, &(struct str){ 0 });
}

enum status confine_path(const struct confinement *confinement, struct str path, struct str *inside,
                         struct error *err)
{
    struct arena *arena = confinement->arena;
    if (!path.len || path.len >= LIMIT_PATH_BYTES || memchr(path.ptr, '\0', path.len))
        return error_set(err, STATUS_INVALID, "a path is empty, too long, or holds a NUL");
    const char *absolute =
        os_path_absolute(arena, os_path_join(arena, confinement->root, arena_str(arena, path).ptr));
    /* The disk is not asked about what is plainly outside: //host/share would reach that host. */
    struct str rest;
    if (!(find_within(confinement->root, absolute, true, &rest) ||
          find_within(confinement->real_root, absolute, true, &rest)) ||
        !is_really_inside(confinement, absolute))
        return error_set(err, STATUS_DENIED, "%.*s is outside the project, %s", STR_ARG(path),
                         confinement->root);
    *inside = confinement->is_project ? rest : str_from(absolute);
    return STATUS_OK;
}

enum status confine_sources(const struct confinement *confinement, struct str path, str_vec *files,
                            struct error *err)
{
    struct arena *arena = confinement->arena;
    struct str inside;
    str_vec found = { 0 };
    TRY(confine_path(confinement, path, &inside, err));
    TRY(source_find_files(arena, os_path_join(arena, confinement->root, inside.ptr), &found, err));
    for (size_t i = 0; i < found.count; i++)
        if (confine_path(confinement, found.items[i], &inside, &(struct error){ "" }) == STATUS_OK)
            vec_push(arena, files, inside);
    return STATUS_OK;
}
