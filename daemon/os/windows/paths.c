/* paths.c: how Windows spells paths, and where it keeps a user's caches. */
#include "os/path.h"
#include "os/process.h"
#include "os/windows/win32.h"

const char native_separators[] = "/\\";
const char native_list_separator[] = ";";
const char native_program_suffix[] = ".exe";
const bool native_ignores_case = true;
const bool native_has_device_numbers = false;
const bool native_open_files_are_fixed = true;

static bool has_drive(const char *path)
{
    char letter = ascii_lower(path[0]);
    return letter >= 'a' && letter <= 'z' && path[1] == ':';
}

size_t native_root_length(const char *path)
{
    if (has_drive(path))
        return strspn(path + 2, native_separators) ? 3 : 0;
    size_t length = strspn(path, native_separators);
    if (length != 2)
        return MIN(length, 1);
    for (int name = 0; name < 2; name++) { /* the server and the share */
        length += strcspn(path + length, native_separators);
        length += path[length] != '\0';
    }
    return length;
}

const char *native_full_path(struct arena *arena, const char *path)
{
    const wchar_t *given = win32_wide(arena, str_from(*path ? path : "."));
    DWORD size = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *wide = arena_array(arena, wchar_t, size + 1);
    DWORD length = GetFullPathNameW(given, size, wide, NULL);
    char *full = win32_utf8(arena, length && length < size ? wide : given);

    for (char *at = full; (at = strchr(at, '\\'));)
        *at = '/';
    if (str_starts_with(str_from(full), STR("//?/")) && has_drive(full + 4))
        full += 4;
    if (has_drive(full)) /* editors write "c:", shells "C:" */
        full[0] = (char)(ascii_lower(full[0]) - 'a' + 'A');
    return full;
}

const char *native_cache_folder(struct arena *arena)
{
    const char *local = os_environment(arena, "LOCALAPPDATA");
    return local ? os_path_join(arena, local, "tsuyu") : NULL;
}
