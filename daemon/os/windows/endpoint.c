/* endpoint.c: choosing the pipe's name, and listening on it. */
#include "os/endpoint.h"

#include "base/version.h"
#include "os/folder.h"
#include "os/path.h"
#include "os/process.h"
#include "os/windows/win32.h"

#include <aclapi.h>
#include <inttypes.h>
#include <sddl.h>

#define PIPE_PREFIX "\\\\.\\pipe\\"

enum { ADDRESS_LIMIT = 256, WAITING_INSTANCES = 16 };

static enum status default_address(struct arena *arena, const char **address, struct error *err)
{
    PSID user = win32_user_of(arena, GetCurrentProcess());
    char *name;
    if (!user || !ConvertSidToStringSidA(user, &name))
        return win32_fail(err, "the identity of this user");
    *address = arena_printf(arena, PIPE_PREFIX "tsuyu-%s-" TSUYU_VERSION, name).ptr;
    LocalFree(name);
    return STATUS_OK;
}

/* Anything but a local pipe's name stands for one, so a setting made for Unix works here too, and
 * no address leads to another machine. */
static const char *chosen_address(struct arena *arena, const char *chosen)
{
    if (str_starts_with(str_from(chosen), STR(PIPE_PREFIX)))
        return arena_str(arena, str_from(chosen)).ptr;
    uint64_t hash = str_hash(str_from(os_path_absolute(arena, chosen)));
    return arena_printf(arena, PIPE_PREFIX "tsuyu-%016" PRIx64, hash).ptr;
}

enum status os_endpoint_find(struct arena *arena, const char *chosen, struct os_endpoint *endpoint,
                             struct error *err)
{
    if (!chosen)
        chosen = os_environment(arena, "TSUYU_SOCKET");
    if (chosen)
        endpoint->address = chosen_address(arena, chosen);
    else
        TRY(default_address(arena, &endpoint->address, err));
    if (strlen(endpoint->address) > ADDRESS_LIMIT)
        return error_set(err, STATUS_LIMIT,
                         "the pipe's name is too long (the system allows %d): %s", ADDRESS_LIMIT,
                         endpoint->address);

    /* Not under TSUYU_CACHE_DIR: all who share the pipe must share the lock. */
    const char *home = native_cache_folder(arena);
    if (!home)
        return error_set(err, STATUS_NOT_FOUND, "LOCALAPPDATA is not set");
    const char *folder = os_path_join(arena, home, "locks");
    uint64_t hash = str_hash(str_from(endpoint->address));
    endpoint->lock_path = arena_printf(arena, "%s/%016" PRIx64 ".lock", folder, hash).ptr;
    endpoint->start_lock_path = arena_printf(arena, "%s/%016" PRIx64 ".start", folder, hash).ptr;
    return os_make_folder(folder, err);
}

/* The default would let everyone open the pipe for reading. All instances share the first's list.
 * 0, or one of libuv's error codes. */
static int admit_only_this_user(uv_pipe_t *listener)
{
    enum { LIST_BYTES = sizeof(ACL) + sizeof(ACCESS_ALLOWED_ACE) + SECURITY_MAX_SID_SIZE };
    HANDLE pipe;
    int result = uv_fileno((uv_handle_t *)listener, &pipe);
    if (result < 0)
        return result;
    struct arena arena = { 0 };
    PSID user = win32_user_of(&arena, GetCurrentProcess());
    ACL *list = arena_alloc(&arena, LIST_BYTES);
    DWORD cause = user && InitializeAcl(list, LIST_BYTES, ACL_REVISION) &&
                          AddAccessAllowedAce(list, ACL_REVISION, FILE_ALL_ACCESS, user)
                      ? SetSecurityInfo(pipe, SE_KERNEL_OBJECT, DACL_SECURITY_INFORMATION, NULL,
                                        NULL, list, NULL)
                      : GetLastError();
    arena_free(&arena);
    return uv_translate_sys_error((int)cause);
}

enum status os_listen(uv_pipe_t *listener, struct os_endpoint *endpoint,
                      uv_connection_cb on_connection, struct error *err)
{
    uv_pipe_pending_instances(listener, WAITING_INSTANCES);
    int result = uv_pipe_bind(listener, endpoint->address);
    if (result == UV_EADDRINUSE)
        return error_set(err, STATUS_BUSY, "%s: a server is listening there", endpoint->address);
    if (result == 0)
        result = admit_only_this_user(listener);
    if (result == 0)
        result = uv_listen((uv_stream_t *)listener, SOMAXCONN, on_connection);
    return result < 0 ? os_fail(err, endpoint->address, result) : STATUS_OK;
}

/* A pipe lasts as long as its listener. */
bool os_is_listening(const struct os_endpoint *endpoint)
{
    (void)endpoint;
    return true;
}

void os_stop_listening(uv_pipe_t *listener, const struct os_endpoint *endpoint)
{
    (void)endpoint;
    uv_close((uv_handle_t *)listener, NULL);
}

/* libuv cannot make a pipe with PIPE_REJECT_REMOTE_CLIENTS, so this is asked of each client. Only a
 * remote one has a computer name, and its process id would mean nothing here. */
static bool is_remote(HANDLE pipe)
{
    /* Wine has neither this function nor remote clients. */
    BOOL(WINAPI * get_name)
    (HANDLE, wchar_t *, ULONG) =
        (void *)GetProcAddress(GetModuleHandleW(L"kernel32"), "GetNamedPipeClientComputerNameW");
    wchar_t name[256];
    return get_name && (get_name(pipe, name, sizeof name) || GetLastError() != ERROR_PIPE_LOCAL);
}

enum status os_check_peer(uv_pipe_t *accepted, struct error *err)
{
    HANDLE pipe;
    ULONG client;
    if (uv_fileno((uv_handle_t *)accepted, &pipe) < 0 || is_remote(pipe))
        return error_set(err, STATUS_DENIED, "refused a client on another machine");
    if (!GetNamedPipeClientProcessId(pipe, &client) || !win32_is_own_process(client))
        return error_set(err, STATUS_DENIED, "refused a client that belongs to another user");
    return STATUS_OK;
}
