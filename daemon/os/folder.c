#include "os/folder.h"

#include "base/map.h"
#include "os/native.h"
#include "os/path.h"
#include "os/process.h"

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const struct os_entry *)a)->name, ((const struct os_entry *)b)->name);
}

static enum os_kind kind_of_entry(const uv_dirent_t *entry, const char *path)
{
    if (entry->type == UV_DIRENT_FILE)
        return OS_FILE;
    return entry->type == UV_DIRENT_DIR ? OS_FOLDER : os_kind_of(path);
}

enum status os_list_folder(struct arena *arena, const char *folder, os_entry_vec *entries,
                           struct error *err)
{
    uv_fs_t request;
    int result = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    size_t first = entries->count;
    for (uv_dirent_t found; result >= 0 && uv_fs_scandir_next(&request, &found) == 0;) {
        const char *path = os_path_join(arena, folder, found.name);
        vec_push(arena, entries,
                 (struct os_entry){ os_path_name(path), path, kind_of_entry(&found, path),
                                    found.type != UV_DIRENT_FILE && found.type != UV_DIRENT_DIR });
    }
    if (os_finish(&request, result) < 0)
        return os_fail(err, folder, result);
    if (entries->count > first)
        sort_items(entries->items + first, entries->count - first, sizeof *entries->items,
                   compare_entries);
    return STATUS_OK;
}

struct walk {
    struct arena *arena;
    bool (*wants)(void *context, const struct os_entry *entry);
    void *context;
    os_entry_vec *files;
    struct map entered; /* by real path */
};

/* Asking the system takes a call for each part of the path. */
static const char *real_path_of(struct arena *arena, const struct os_entry *entry,
                                const char *real_parent)
{
    return entry->may_be_link ? os_path_real(arena, entry->path)
                              : os_path_join(arena, real_parent, entry->name);
}

static enum status walk_below(struct walk *walk, const char *folder, const char *real, int depth,
                              struct error *err)
{
    bool is_new;
    map_insert(walk->arena, &walk->entered, str_from(real), &is_new);
    if (!is_new)
        return STATUS_OK;
    if (depth > OS_WALK_DEPTH_LIMIT)
        return error_set(err, STATUS_LIMIT, "%s: more than %d folders deep", folder,
                         OS_WALK_DEPTH_LIMIT);

    os_entry_vec entries = { 0 };
    TRY(os_list_folder(walk->arena, folder, &entries, err));
    for (size_t i = 0; i < entries.count; i++) {
        const struct os_entry *entry = &entries.items[i];
        if (entry->kind == OS_FILE && walk->wants(walk->context, entry))
            vec_push(walk->arena, walk->files, *entry);
        else if (entry->kind == OS_FOLDER && walk->wants(walk->context, entry))
            TRY(walk_below(walk, entry->path, real_path_of(walk->arena, entry, real), depth + 1,
                           err));
    }
    return STATUS_OK;
}

enum status os_walk_folder(struct arena *arena, const char *folder,
                           bool (*wants)(void *context, const struct os_entry *entry),
                           void *context, os_entry_vec *files, struct error *err)
{
    struct walk walk = { arena, wants, context, files };
    return walk_below(&walk, folder, os_path_real(arena, folder), 0, err);
}

/* `folder` is absolute. 0, or one of libuv's error codes. */
static int make_with_parents(struct arena *arena, const char *folder, int mode)
{
    if (os_kind_of(folder) == OS_FOLDER)
        return 0;
    const char *parent = os_path_parent(arena, folder);
    int result = parent && os_path_is_absolute(parent) ? make_with_parents(arena, parent, mode) : 0;
    if (result == 0)
        result = FS(mkdir, folder, mode);
    if (result != UV_EEXIST)
        return result;
    return os_kind_of(folder) == OS_FOLDER ? 0 : UV_ENOTDIR; /* another process may be faster */
}

enum status os_make_folder_as(const char *folder, int mode, struct error *err)
{
    enum { PATH_LIMIT = 4096 }; /* bounds the recursion */
    struct arena arena = { 0 };
    int result = strlen(folder) < PATH_LIMIT
                     ? make_with_parents(&arena, os_path_absolute(&arena, folder), mode)
                     : UV_ENAMETOOLONG;
    arena_free(&arena);
    return result < 0 ? os_fail(err, folder, result) : STATUS_OK;
}

enum status os_make_folder(const char *folder, struct error *err)
{
    return os_make_folder_as(folder, 0777, err);
}

enum status os_cache_folder(struct arena *arena, const char **folder, struct error *err)
{
    const char *path = os_environment(arena, "TSUYU_CACHE_DIR");
    if (!path)
        path = native_cache_folder(arena);
    if (!path)
        return error_set(err, STATUS_NOT_FOUND, "no home folder for a cache; set TSUYU_CACHE_DIR");
    *folder = os_path_absolute(arena, path);
    return os_make_folder_as(*folder, 0700, err);
}
