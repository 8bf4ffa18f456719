/* spawn.c: starting a daemon that is nobody's child.
 *
 * The launcher forks a watcher, which forks the daemon. The watcher reports the daemon's exit
 * status on a socket, and leaves as soon as the launcher closes its end, whereupon init adopts the
 * daemon. The launcher may have threads, so both children keep to async-signal-safe calls.
 */
#include "os/process.h"

#include "os/native.h"

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/syscall.h>
#endif

enum { REPORT_SOCKET = 3, WATCH_INTERVAL_MS = 2, CANNOT_RUN = 127, SIGNALLED = 128 };

struct launch {
    const char *program;
    const char *const *argv;
    const char **environment;
    int descriptor_limit;
};

static const char **environment_array(struct arena *arena)
{
    str_vec variables = os_daemon_environment(arena);
    const char **array = arena_array(arena, const char *, variables.count + 1);
    for (size_t i = 0; i < variables.count; i++)
        array[i] = variables.items[i].ptr;
    return array;
}

static void close_from(int first, int limit)
{
#ifdef SYS_close_range
    if (syscall(SYS_close_range, first, ~0U, 0) == 0)
        return;
#endif
    for (int descriptor = first; descriptor < limit; descriptor++)
        close(descriptor);
}

static _Noreturn void become_daemon(const struct launch *launch)
{
    close(REPORT_SOCKET);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    umask(077);
    if (setsid() >= 0 && chdir("/") == 0)
        execve(launch->program, (char *const *)launch->argv, (char *const *)launch->environment);
    _exit(CANNOT_RUN);
}

static _Noreturn void report(int exit_status)
{
    unsigned char byte = (unsigned char)exit_status;
    _exit(write(REPORT_SOCKET, &byte, 1) != 1);
}

static _Noreturn void become_watcher(const struct launch *launch, int socket)
{
    dup2(socket, REPORT_SOCKET);
    close_from(REPORT_SOCKET + 1, launch->descriptor_limit);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        close(stream);
        if (open("/dev/null", O_RDWR) != stream)
            report(CANNOT_RUN);
    }
    signal(SIGCHLD, SIG_DFL);
    pid_t daemon = fork();
    if (daemon == 0)
        become_daemon(launch);
    if (daemon < 0)
        report(CANNOT_RUN);

    struct pollfd launcher = { .fd = REPORT_SOCKET, .events = POLLIN };
    for (int status; poll(&launcher, 1, WATCH_INTERVAL_MS) == 0;)
        if (waitpid(daemon, &status, WNOHANG) == daemon)
            report(WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status));
    _exit(0);
}

static enum status fork_watcher(const struct launch *launch, struct os_child *child,
                                struct error *err)
{
    uv_os_sock_t ends[2];
    int result = uv_socketpair(SOCK_STREAM, 0, ends, UV_NONBLOCK_PIPE, 0);
    if (result < 0)
        return os_fail(err, launch->program, result);

    /* The launcher's signal handlers must never run in its children. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t watcher = fork();
    if (watcher == 0)
        become_watcher(launch, ends[1]);
    result = -errno;
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    close(ends[1]);
    if (watcher < 0) {
        close(ends[0]);
        return os_fail(err, launch->program, result);
    }
    *child = (struct os_child){ .handle = ends[0], .watcher_pid = watcher };
    return STATUS_OK;
}

enum status os_spawn_daemon(const char *const *argv, struct os_child *child, struct error *err)
{
    struct arena arena = { 0 };
    struct launch launch = {
        .program = os_find_program(&arena, argv[0]),
        .argv = argv,
        .environment = environment_array(&arena),
        .descriptor_limit = getdtablesize(),
    };
    enum status status = launch.program
                             ? fork_watcher(&launch, child, err)
                             : error_set(err, STATUS_NOT_FOUND, "%s: no such program", argv[0]);
    arena_free(&arena);
    return status;
}

bool os_child_has_ended(struct os_child *child, int *exit_status)
{
    unsigned char byte;
    if (read(child->handle, &byte, 1) != 1)
        return false;
    *exit_status = byte;
    return true;
}

void os_child_release(struct os_child *child)
{
    shutdown(child->handle, SHUT_RDWR);
    close(child->handle);
    while (waitpid(child->watcher_pid, NULL, 0) < 0 && errno == EINTR)
        continue;
}
