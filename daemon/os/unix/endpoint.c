/* endpoint.c: choosing the socket's path, and listening on it. */
#include "os/endpoint.h"

#include "base/version.h"
#include "os/native.h"
#include "os/path.h"
#include "os/process.h"

#include <sys/un.h>
#include <unistd.h>

#define SOCKET_NAME TSUYU_VERSION ".sock"

enum {
    ADDRESS_LIMIT = sizeof((struct sockaddr_un){ 0 }).sun_path - 1,
    PROBE_TIMEOUT_MS = 1000,
};

/* XDG_RUNTIME_DIR is passed over when it is not ours, as after su, or leaves no room for the name.
 * TMPDIR plays no part: it differs between a user's shells. */
static const char *default_address(struct arena *arena)
{
    const char *runtime = os_environment(arena, "XDG_RUNTIME_DIR");
    struct stat info;
    if (runtime && os_path_is_absolute(runtime) && stat(runtime, &info) == 0 &&
        S_ISDIR(info.st_mode) && info.st_uid == geteuid()) {
        const char *address = os_path_join(arena, runtime, "tsuyu/" SOCKET_NAME);
        if (strlen(address) <= ADDRESS_LIMIT)
            return address;
    }
    return arena_printf(arena, "/tmp/tsuyu-%lu/" SOCKET_NAME, (unsigned long)geteuid()).ptr;
}

/* Our own folder must be private. NULL if it is. */
static const char *fault_of_own_folder(const struct stat *info)
{
    if (S_ISLNK(info->st_mode))
        return "is a symbolic link";
    if (info->st_uid != geteuid())
        return "belongs to another user";
    return info->st_mode & (S_IWGRP | S_IWOTH) ? "is writable by other users" : NULL;
}

/* One that the user chose may be shared as /tmp is, where nobody can remove another's files. */
static const char *fault_of_chosen_folder(const struct stat *info)
{
    if (info->st_uid != geteuid() && info->st_uid != 0)
        return "belongs to another user";
    bool is_open = (info->st_mode & S_IWOTH) && !(info->st_mode & S_ISVTX);
    return is_open ? "is writable by other users" : NULL;
}

static enum status prepare_folder(const char *folder, bool is_chosen, struct error *err)
{
    int (*look)(const char *, struct stat *) = is_chosen ? stat : lstat;
    struct stat info;
    if (look(folder, &info) < 0) {
        TRY(os_make_folder_as(folder, 0700, err));
        if (look(folder, &info) < 0)
            return os_fail(err, folder, -errno);
    }
    const char *fault = is_chosen ? fault_of_chosen_folder(&info) : fault_of_own_folder(&info);
    if (!fault && !S_ISDIR(info.st_mode))
        fault = "is not a folder";
    if (fault)
        return error_set(err, STATUS_DENIED,
                         "%s %s, so it cannot hold the daemon's socket; "
                         "set TSUYU_SOCKET to a path in a private folder",
                         folder, fault);
    return STATUS_OK;
}

enum status os_endpoint_find(struct arena *arena, const char *chosen, struct os_endpoint *endpoint,
                             struct error *err)
{
    if (!chosen)
        chosen = os_environment(arena, "TSUYU_SOCKET");
    const char *address = os_path_absolute(arena, chosen ? chosen : default_address(arena));
    if (strlen(address) > ADDRESS_LIMIT)
        return error_set(err, STATUS_LIMIT,
                         "the socket's path is too long (%zu bytes; the system allows %d): %s",
                         strlen(address), ADDRESS_LIMIT, address);
    const char *folder = os_path_parent(arena, address);
    TRY(prepare_folder(folder ? folder : address, chosen != NULL, err));
    *endpoint = (struct os_endpoint){ address, arena_printf(arena, "%s.lock", address).ptr,
                                      arena_printf(arena, "%s.start", address).ptr };
    return STATUS_OK;
}

static enum status clear_address(const struct os_endpoint *endpoint, struct error *err)
{
    struct stat info;
    if (lstat(endpoint->address, &info) < 0)
        return STATUS_OK;
    if (!S_ISSOCK(info.st_mode))
        return error_set(err, STATUS_INVALID, "%s exists and is not a socket", endpoint->address);

    struct os_stream *stream = NULL;
    enum status status = os_connect(endpoint, PROBE_TIMEOUT_MS, &stream, err);
    os_stream_close(stream);
    if (status == STATUS_OK)
        return error_set(err, STATUS_BUSY, "%s: a server is listening there", endpoint->address);
    if (status != STATUS_NOT_FOUND)
        return status;
    unlink(endpoint->address);
    return STATUS_OK;
}

static uint64_t inode_at(const char *path)
{
    struct stat info;
    return lstat(path, &info) == 0 ? info.st_ino : 0;
}

/* Not uv_pipe_bind: on closing, libuv would remove whichever socket has the name by then. */
static int bind_listener(uv_pipe_t *listener, struct os_endpoint *endpoint)
{
    int descriptor = socket(AF_UNIX, SOCK_STREAM, 0);
    if (descriptor < 0)
        return -errno;
    int result = uv_pipe_open(listener, descriptor);
    if (result < 0) {
        close(descriptor);
        return result;
    }
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    snprintf(address.sun_path, sizeof address.sun_path, "%s", endpoint->address);
    if (fcntl(descriptor, F_SETFD, FD_CLOEXEC) < 0 ||
        bind(descriptor, (const struct sockaddr *)&address, sizeof address) < 0)
        return -errno;
    endpoint->inode = inode_at(endpoint->address);
    return 0;
}

enum status os_listen(uv_pipe_t *listener, struct os_endpoint *endpoint,
                      uv_connection_cb on_connection, struct error *err)
{
    TRY(clear_address(endpoint, err));
    /* Nobody can connect before uv_listen, so the mode is set in time. */
    int result = bind_listener(listener, endpoint);
    if (result == 0)
        result = FS(chmod, endpoint->address, 0600);
    if (result == 0)
        result = uv_listen((uv_stream_t *)listener, SOMAXCONN, on_connection);
    return result < 0 ? os_fail(err, endpoint->address, result) : STATUS_OK;
}

/* An open listener keeps its inode, so no other file can have that number. */
bool os_is_listening(const struct os_endpoint *endpoint)
{
    return endpoint->inode && inode_at(endpoint->address) == endpoint->inode;
}

void os_stop_listening(uv_pipe_t *listener, const struct os_endpoint *endpoint)
{
    if (os_is_listening(endpoint))
        unlink(endpoint->address);
    uv_close((uv_handle_t *)listener, NULL);
}
