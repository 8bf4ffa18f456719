/* spawn.c: starting a daemon that holds on to nothing of its launcher's.
 *
 * uv_spawn would pass on every inheritable handle, so a pipe that captures the launcher's output
 * would stay open for the daemon's whole life.
 */
#include "os/process.h"

#include "base/buf.h"
#include "base/version.h"
#include "os/folder.h"
#include "os/path.h"
#include "os/windows/win32.h"

#include <inttypes.h>

enum { PROGRAM_LIMIT_BYTES = 256 << 20, COPY_KEEP_S = 24 * 60 * 60 };

/* Windows refuses to remove a copy that is running. */
static void remove_old_copies(struct arena *arena, const char *folder)
{
    os_entry_vec entries = { 0 };
    struct error ignored;
    os_list_folder(arena, folder, &entries, &ignored);
    for (size_t i = 0; i < entries.count; i++) {
        const struct os_entry *entry = &entries.items[i];
        struct os_stamp stamp;
        if ((str_starts_with(str_from(entry->name), STR("tsuyu-")) ||
             os_is_temporary(entry->name)) &&
            os_stamp_of(entry->path, &stamp, &ignored) == STATUS_OK &&
            os_stamp_age_s(&stamp) > COPY_KEEP_S)
            os_remove_file(entry->path);
    }
}

static bool has_content(struct arena *arena, const char *path, struct str content)
{
    struct str found;
    struct error ignored;
    return os_read_file(arena, path, content.len, &found, NULL, &ignored) == STATUS_OK &&
           str_eq(found, content);
}

/* A running program cannot be replaced, and a daemon would stand in the way of a package update.
 * Without a usable cache the original has to do. */
static const char *cached_copy(struct arena *arena, const char *program)
{
    const char *cache;
    struct str content;
    struct error ignored;
    if (os_cache_folder(arena, &cache, &ignored) != STATUS_OK ||
        os_read_file(arena, program, PROGRAM_LIMIT_BYTES, &content, NULL, &ignored) != STATUS_OK)
        return program;
    const char *folder = os_path_join(arena, cache, "programs");
    const char *copy = arena_printf(arena, "%s/tsuyu-" TSUYU_VERSION "-%016" PRIx64 ".exe", folder,
                                    str_hash(content))
                           .ptr;
    if (has_content(arena, copy, content))
        return copy;

    remove_old_copies(arena, folder);
    if (os_make_folder(folder, &ignored) == STATUS_OK)
        os_write_file(copy, content, &ignored); /* another launcher may get there first */
    return has_content(arena, copy, content) ? copy : program;
}

/* As CommandLineToArgvW reads it: backslashes are special only before a quote. */
static void append_quoted(struct buf *line, const char *argument)
{
    buf_putc(line, '"');
    for (const char *at = argument;; at++) {
        size_t backslashes = strspn(at, "\\");
        at += backslashes;
        if (*at == '"' || !*at)
            backslashes = 2 * backslashes + (*at == '"');
        while (backslashes--)
            buf_putc(line, '\\');
        if (!*at)
            break;
        buf_putc(line, *at);
    }
    buf_putc(line, '"');
}

static wchar_t *command_line(struct arena *arena, const char *program, const char *const *argv)
{
    struct buf line = { .arena = arena };
    append_quoted(&line, program);
    while (*++argv) {
        buf_putc(&line, ' ');
        append_quoted(&line, *argv);
    }
    return win32_wide(arena, buf_str(&line));
}

static wchar_t *environment_block(struct arena *arena)
{
    str_vec variables = os_daemon_environment(arena);
    struct buf block = { .arena = arena };
    for (size_t i = 0; i < variables.count; i++) {
        buf_append(&block, variables.items[i]);
        buf_putc(&block, '\0');
    }
    buf_putc(&block, '\0');
    return win32_wide(arena, buf_str(&block));
}

static enum status create_process(struct arena *arena, const char *program, const char *const *argv,
                                  struct os_child *child, struct error *err)
{
    const wchar_t *application = win32_wide(arena, str_from(program));
    const wchar_t *root = win32_wide(arena, (struct str){ program, native_root_length(program) });
    wchar_t *line = command_line(arena, program, argv), *environment = environment_block(arena);

    /* An editor's job would take the daemon down with it, but not every job may be left. */
    const DWORD detached = DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT;
    const DWORD attempts[] = { detached | CREATE_BREAKAWAY_FROM_JOB, detached };
    for (size_t i = 0; i < COUNT_OF(attempts); i++) {
        STARTUPINFOW startup = { .cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES };
        PROCESS_INFORMATION process;
        if (!CreateProcessW(application, line, NULL, NULL, FALSE, attempts[i], environment, root,
                            &startup, &process))
            continue;
        CloseHandle(process.hThread);
        *child = (struct os_child){ .handle = process.hProcess };
        return STATUS_OK;
    }
    return win32_fail(err, program);
}

enum status os_spawn_daemon(const char *const *argv, struct os_child *child, struct error *err)
{
    struct arena arena = { 0 };
    const char *program = os_find_program(&arena, argv[0]);
    enum status status =
        program ? create_process(&arena, cached_copy(&arena, program), argv, child, err)
                : error_set(err, STATUS_NOT_FOUND, "%s: no such program", argv[0]);
    arena_free(&arena);
    return status;
}

bool os_child_has_ended(struct os_child *child, int *exit_status)
{
    DWORD code;
    if (WaitForSingleObject(child->handle, 0) != WAIT_OBJECT_0 ||
        !GetExitCodeProcess(child->handle, &code))
        return false;
    *exit_status = (int)code;
    return true;
}

void os_child_release(struct os_child *child)
{
    CloseHandle(child->handle);
}
