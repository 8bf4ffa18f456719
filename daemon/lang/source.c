/* source.c: finding and reading source files. */
#include "lang/source.h"

#include "base/map.h"
#include "lang/paths.h"
#include "os/folder.h"
#include "os/path.h"

enum status source_read(struct arena *arena, const char *path, struct source *out,
                        struct error *err)
{
    struct str content;
    TRY(os_read_file(arena, path, SOURCE_SIZE_LIMIT, &content, NULL, err));
    *out = (struct source){ os_path_absolute(arena, path), str_without_bom(content) };
    return STATUS_OK;
}

enum status source_write(struct arena *arena, struct source old, struct str text, struct error *err)
{
    struct str content;
    TRY(os_read_file(arena, old.path, SOURCE_SIZE_LIMIT, &content, NULL, err));
    if (!str_eq(str_without_bom(content), old.text))
        return error_set(err, STATUS_BUSY, "%s: changed meanwhile, so it is left as it is",
                         old.path);
    struct str bom = str_slice(content, 0, content.len - old.text.len);
    return os_write_file(old.path, arena_concat(arena, bom, text), err);
}

bool source_is_within(const char *path, const char *folder)
{
    return path_below(str_from(path), str_from(folder)).len > 0;
}

static bool is_installed_package(struct arena *arena, const char *folder, const char *parent)
{
    struct str name = str_from(os_path_name(folder));
    if (!str_is(str_from(os_path_name(parent)), "Packages"))
        return str_is(name, "PackageCache") && str_is(str_from(os_path_name(parent)), "Library");
    /* Sobakasu's may have any name, but only it holds a standard library. */
    return str_starts_with(name, STR("com.vrchat.")) ||
           os_kind_of(os_path_join(arena, folder, "StandardLibrary~")) == OS_FOLDER;
}

bool source_is_installed(struct arena *arena, const char *path)
{
    path = os_path_absolute(arena, path);
    for (const char *parent; (parent = os_path_parent(arena, path)); path = parent) {
        if (is_installed_package(arena, path, parent))
            return true;
    }
    return false;
}

/* What Unity makes beside Assets. A folder of the user's may have the same name. */
static bool is_unity_output(struct arena *arena, const struct os_entry *folder)
{
    static const char *const names[] = { "Library", "Logs", "Temp" };
    if (str_index(str_from(folder->name), names, COUNT_OF(names)) < 0)
        return false;
    const char *parent = os_path_parent(arena, folder->path);
    return os_kind_of(os_path_join(arena, parent, "Assets")) == OS_FOLDER;
}

bool source_folder_is_searched(struct arena *arena, const struct os_entry *folder)
{
    return folder->name[0] != '.' && !path_ends_with(folder->name, "~") &&
           !is_unity_output(arena, folder);
}

static bool leads_to_source(void *arena, const struct os_entry *entry)
{
    if (entry->kind == OS_FOLDER)
        return source_folder_is_searched(arena, entry);
    return entry->name[0] != '.' && language_by_path(str_from(entry->name));
}

enum status source_check_suffix(const char *path, struct error *err)
{
    if (language_by_path(str_from(path)))
        return STATUS_OK;
    return error_set(err, STATUS_INVALID, "%s: not a .cs, .sobakasu or .uasm file", path);
}

enum status source_find_files(struct arena *arena, const char *path, str_vec *out,
                              struct error *err)
{
    path = os_path_as_stored(arena, path);
    if (strchr(path, '*') && os_kind_of(path) == OS_ABSENT) /* Windows' shells pass it on */
        return error_set(err, STATUS_NOT_FOUND, "%s: wildcards are not expanded; name the folder",
                         path);
    if (os_kind_of(path) != OS_FOLDER) {
        struct os_stamp stamp;
        TRY(os_stamp_of(path, &stamp, err));
        TRY(source_check_suffix(path, err));
        vec_push(arena, out, arena_str(arena, str_from(path)));
        return STATUS_OK;
    }

    os_entry_vec files = { 0 };
    TRY(os_walk_folder(arena, path, leads_to_source, arena, &files, err));
    for (size_t i = 0; i < files.count; i++)
        vec_push(arena, out, str_from(files.items[i].path));
    return STATUS_OK;
}

enum status source_find_all(struct arena *arena, str_vec paths, str_vec *out, struct error *err)
{
    str_vec found = { 0 };
    for (size_t i = 0; i < paths.count; i++)
        TRY(source_find_files(arena, paths.items[i].ptr, &found, err));
    if (found.count == 0)
        return error_set(err, STATUS_NOT_FOUND, "no .cs, .sobakasu or .uasm file in %s",
                         paths.count == 1 ? paths.items[0].ptr : "those folders");

    struct map seen = { 0 };
    for (size_t i = 0; i < found.count; i++) {
        bool is_new;
        const char *absolute = os_path_absolute(arena, found.items[i].ptr);
        map_insert(arena, &seen, str_from(absolute), &is_new);
        if (is_new)
            vec_push(arena, out, found.items[i]);
    }
    return STATUS_OK;
}
