/* os_endpoint_test.c: the runtime folder, the socket, the lock, and starting a daemon. */
#include "base/version.h"
#include "os/endpoint.h"
#include "os/lock.h"
#include "os/process.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/un.h>
#include <unistd.h>

enum { OTHER_USER = 65534 };

static struct error err;
static struct os_endpoint endpoint;

static enum status find_default(void)
{
    setenv("XDG_RUNTIME_DIR", scratch("run"), 1);
    unsetenv("TSUYU_SOCKET");
    return os_endpoint_find(test_arena(), NULL, &endpoint, &err);
}

static void need_root(void)
{
    if (geteuid() != 0)
        cr_skip_test("only root can act as another user");
}

Test(os_endpoint, the_default_goes_by_version_and_not_by_tmpdir)
{
    const char *const temporary_folders[] = { scratch("one"), scratch("two") };
    for (size_t i = 0; i < COUNT_OF(temporary_folders); i++) {
        setenv("TMPDIR", temporary_folders[i], 1);
        cr_assert_eq(find_default(), STATUS_OK, "%s", err.message);
        cr_expect_str_eq(endpoint.address, scratch("run/tsuyu/" TSUYU_VERSION ".sock"));
    }
    struct stat info;
    cr_expect(stat(scratch("run/tsuyu"), &info) == 0 && (info.st_mode & 0777) == 0700);
}

static void expect_refusal(enum status status, const char *reason)
{
    cr_expect_eq(status, STATUS_DENIED);
    expect_contains(err.message, scratch("run/tsuyu"));
    expect_contains(err.message, reason);
}

Test(os_endpoint, a_runtime_folder_that_others_can_change_is_refused)
{
    const char *folder = scratch("run/tsuyu"), *chosen = scratch("run/tsuyu/socket");
    cr_assert_eq(symlink(scratch(""), folder), 0);
    expect_refusal(find_default(), "is a symbolic link");

    cr_assert(unlink(folder) == 0 && mkdir(folder, 0) == 0 && chmod(folder, 0777) == 0);
    expect_refusal(find_default(), "writable by other users");
    expect_refusal(os_endpoint_find(test_arena(), chosen, &endpoint, &err),
                   "writable by other users");

    cr_assert_eq(chmod(folder, 01777), 0);
    expect_refusal(find_default(), "writable by other users");
    cr_expect_eq(os_endpoint_find(test_arena(), chosen, &endpoint, &err), STATUS_OK);
}

Test(os_endpoint, another_users_runtime_folder_is_refused)
{
    need_root();
    const char *folder = scratch("run/tsuyu");
    cr_assert(mkdir(folder, 0700) == 0 && chown(folder, OTHER_USER, OTHER_USER) == 0);
    expect_refusal(find_default(), "belongs to another user");
    expect_refusal(os_endpoint_find(test_arena(), scratch("run/tsuyu/s"), &endpoint, &err),
                   "belongs to another user");
}

Test(os_endpoint, a_long_path_is_never_truncated)
{
    cr_expect_eq(os_endpoint_find(test_arena(), scratch(text_of("%0200d/s", 0)), &endpoint, &err),
                 STATUS_LIMIT);
    expect_contains(err.message, "too long");
}

Test(os_endpoint, a_lock_has_one_holder)
{
    struct os_lock first, second;
    cr_assert_eq(os_lock_acquire(scratch("lock"), &first, &err), STATUS_OK);
    cr_expect_eq(os_lock_acquire(scratch("lock"), &second, &err), STATUS_BUSY);
    os_lock_release(&first);
    cr_assert_eq(os_lock_acquire(scratch("lock"), &second, &err), STATUS_OK);
    os_lock_release(&second);

    cr_assert_eq(symlink(scratch("elsewhere"), scratch("link")), 0);
    cr_expect_neq(os_lock_acquire(scratch("link"), &first, &err), STATUS_OK);
}

static enum status peer_status;

static void on_connection(uv_stream_t *listener, int result)
{
    static uv_pipe_t accepted;
    uv_pipe_init(listener->loop, &accepted, 0);
    cr_assert(result == 0 && uv_accept(listener, (uv_stream_t *)&accepted) == 0);
    peer_status = os_check_peer(&accepted, &err);
    uv_close((uv_handle_t *)&accepted, NULL);
    uv_close((uv_handle_t *)listener, NULL);
}

/* The listener serves one connection when the default loop runs. */
static enum status listen_once(uv_pipe_t *listener)
{
    cr_assert_eq(os_endpoint_find(test_arena(), scratch("run/s"), &endpoint, &err), STATUS_OK);
    uv_pipe_init(uv_default_loop(), listener, 0);
    return os_listen(listener, &endpoint, on_connection, &err);
}

static struct sockaddr_un raw_address(void)
{
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    snprintf(address.sun_path, sizeof address.sun_path, "%s", scratch("run/s"));
    return address;
}

Test(os_endpoint, only_a_dead_socket_is_replaced)
{
    static uv_pipe_t listeners[3];
    write_file(scratch("run/s"), STR("precious"));
    cr_expect_eq(listen_once(&listeners[0]), STATUS_INVALID);
    cr_assert_eq(unlink(scratch("run/s")), 0);

    struct sockaddr_un address = raw_address();
    int other = socket(AF_UNIX, SOCK_STREAM, 0);
    cr_assert(bind(other, (struct sockaddr *)&address, sizeof address) == 0 &&
              listen(other, 4) == 0);
    cr_expect_eq(listen_once(&listeners[1]), STATUS_BUSY);
    close(other);
    cr_expect_eq(listen_once(&listeners[2]), STATUS_OK, "%s", err.message);
    struct stat info;
    cr_expect(stat(endpoint.address, &info) == 0 && (info.st_mode & 0777) == 0600);
}

Test(os_endpoint, a_stream_tells_silence_from_closing)
{
    static uv_pipe_t listener;
    cr_assert_eq(listen_once(&listener), STATUS_OK);
    struct os_stream *stream;
    cr_assert_eq(os_connect(&endpoint, 10, &stream, &err), STATUS_OK);
    char byte;
    size_t length;
    cr_expect_eq(os_stream_read(stream, &byte, 1, &length, &err), STATUS_BUSY);

    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    cr_expect_eq(peer_status, STATUS_OK);
    cr_expect_eq(os_stream_read(stream, &byte, 1, &length, &err), STATUS_NOT_FOUND);
    cr_expect_eq(os_stream_write(stream, STR("x"), &err), STATUS_NOT_FOUND);
    os_stream_close(stream);
    cr_expect_eq(os_connect(&endpoint, 10, &stream, &err), STATUS_NOT_FOUND);
}

Test(os_endpoint, each_end_refuses_another_user)
{
    need_root();
    static uv_pipe_t listener;
    cr_assert_eq(listen_once(&listener), STATUS_OK);
    cr_assert(chmod(scratch(""), 0755) == 0 && chmod(scratch("run"), 0755) == 0 &&
              chmod(endpoint.address, 0666) == 0);

    struct os_stream *stream;
    cr_assert_eq(seteuid(OTHER_USER), 0);
    cr_expect_eq(os_connect(&endpoint, 0, &stream, &err), STATUS_DENIED);
    cr_assert_eq(seteuid(0), 0);
    expect_contains(err.message, "belongs to another user");

    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    cr_expect_eq(peer_status, STATUS_DENIED);
}

static int run_as_daemon(const char *script)
{
    struct os_child child;
    cr_assert_eq(os_spawn_daemon(ARGV("sh", "-c", script), &child, &err), STATUS_OK);
    int exit_status;
    while (!os_child_has_ended(&child, &exit_status))
        sched_yield();
    os_child_release(&child);
    return exit_status;
}

Test(os_process, a_daemon_inherits_nothing)
{
    cr_assert_eq(chdir(scratch("")), 0);
    cr_assert_eq(dup2(open(scratch("extra"), O_CREAT | O_WRONLY, 0600), 9), 9);
    signal(SIGTERM, SIG_IGN);
    setenv("TSUYU_CATALOG", "catalog.json", 1);
    setenv("TSUYU_CACHE_DIR", "here", 1);

    cr_expect_eq(run_as_daemon("test -e /dev/fd/9"), 1);
    cr_expect_eq(run_as_daemon("test /dev/fd/1 -ef /dev/null && test /dev/fd/2 -ef /dev/null"), 0);
    cr_expect_eq(run_as_daemon("test \"$(pwd)\" = / && test -z \"$TSUYU_CATALOG\""), 0);
    cr_expect_eq(run_as_daemon(text_of("test \"$TSUYU_CACHE_DIR\" = %s", scratch("here"))), 0);
    cr_expect_eq(run_as_daemon("kill -TERM $$"), 128 + SIGTERM);

    struct os_child child;
    cr_expect_eq(os_spawn_daemon(ARGV("./absent"), &child, &err), STATUS_NOT_FOUND);
}
