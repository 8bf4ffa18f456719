/* Starting, being the only one, and stopping. */
#include "base/version.h"
#include "tests/support/door.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static bool has_socket(void)
{
    return access(scratch("run/socket"), F_OK) == 0;
}

static pid_t serving_pid(void)
{
    struct outcome status = TSUYU("status", "--json");
    return status.status ? 0 : (pid_t)json_integer_value(json_at(json_of(status.out), "pid"));
}

Test(lifecycle, start_status_and_stop)
{
    struct outcome absent = TSUYU("status");
    cr_expect(absent.status == 1 && !absent.out.len);
    expect_contains(absent.err.ptr, "no daemon is running");

    json_t *started = json_of(TSUYU("start", "--json").out);
    cr_expect_str_eq(text_at(started, "endpoint"), scratch("run/socket"));
    cr_expect_str_eq(text_at(started, "version"), TSUYU_VERSION);
    cr_expect(json_equal(started, json_of(TSUYU("start", "--json").out)));

    const char *catalog = write_door("catalog.json", "Open");
    cr_expect_eq(TSUYU("resolve", "--catalog", catalog, "Door.Open()").status, 0);
    const char *const parts[] = { catalog, "1 extern", "memory", "clients", "udon/", "p99" };
    struct outcome status = TSUYU("status");
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        expect_contains(status.out.ptr, parts[i]);

    cr_expect_eq(TSUYU("stop").status, 0);
    cr_expect_not(has_socket());
    cr_expect_eq(TSUYU("stop").status, 0);
}

Test(lifecycle, a_signal_ends_it_cleanly_with_clients_connected)
{
    pid_t daemon = daemon_start(NULL);
    struct peer *peer = peer_connect();
    peer_call(peer, "catalog/pin", "{}");
    daemon_stop(daemon);
    cr_expect_null(peer_receive_text(peer).ptr);
    cr_expect_not(has_socket());
}

Test(lifecycle, a_signal_ends_it_cleanly_while_it_compiles_and_parses)
{
    enum { PADDING_BYTES = 2 << 20 };
    const char *padding = text_of("%*s", PADDING_BYTES, "");
    const char *catalog =
        write_file(scratch("catalog.json"),
                   arena_concat(test_arena(), door_catalog("Open"), str_from(padding)));
    pid_t daemon = daemon_start(NULL);
    struct peer *compiling = peer_connect(), *parsing = peer_connect();
    peer_call(compiling, "catalog/subscribe", "{}");
    peer_request(parsing, "daemon/hello", "{%s}", padding);
    peer_request(compiling, "catalog/pin", "{'catalog':'%s'}", catalog);
    daemon_stop(daemon);
}

Test(lifecycle, a_reader_that_has_left_is_no_trouble)
{
    int output[2], errors = open(scratch("errors"), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    cr_assert(pipe(output) == 0 && close(output[0]) == 0);
    cr_expect_eq(wait_for_exit(spawn(ARGV(tsuyu_path(), "--help"), -1, output[1], errors)), 0);
    cr_expect_str_empty(read_file(scratch("errors")).ptr);
}

Test(lifecycle, a_stale_socket_is_replaced_and_a_live_one_never)
{
    pid_t killed = daemon_start(NULL);
    kill(killed, SIGKILL);
    wait_for_exit(killed);
    cr_assert(has_socket());
    cr_expect_eq(serving_pid(), 0);

    pid_t daemon = daemon_start(NULL);
    for (int round = 0; round < 2; round++) {
        struct outcome second = TSUYU("serve");
        cr_expect_eq(second.status, 1);
        expect_contains(second.err.ptr, "already running");
        cr_expect_eq(serving_pid(), daemon);
        unlink(scratch("run/socket.lock")); /* then only the answer on the socket can tell */
    }
    daemon_stop(daemon);
}

Test(lifecycle, it_exits_when_its_socket_is_removed)
{
    pid_t daemon = daemon_start(NULL);
    cr_assert_eq(unlink(scratch("run/socket")), 0);
    cr_expect_eq(wait_for_exit(daemon), 0);
}

/* As when the runtime folder is cleaned, and a client comes before the daemon has noticed. */
Test(lifecycle, it_gives_way_to_a_successor_and_leaves_its_socket)
{
    pid_t first = daemon_start(NULL);
    cr_assert_eq(rename(scratch("run"), scratch("gone")), 0);
    pid_t second = daemon_start(NULL);
    cr_expect_eq(wait_for_exit(first), 0);
    cr_expect_eq(TSUYU("status").status, 0);
    daemon_stop(second);
}

/* The held catalog's changes, which a timer finds, are what lets time pass here. */
Test(lifecycle, idleness_closes_catalogs_and_without_clients_ends_it)
{
    pid_t daemon = daemon_start(ARGV("--idle-timeout", "1"));
    struct peer *peer = peer_connect();
    peer_call(peer, "catalog/subscribe", "{'catalog':'%s'}", write_door("held.json", "Open"));
    cr_expect(has_door(peer, write_door("unused.json", "Open"), "Open"));
    json_t *catalogs;
    for (int i = 0;; i++) {
        catalogs = json_at(peer_call(peer, "daemon/status", "{}"), "catalogs");
        if (json_array_size(catalogs) < 2)
            break;
        write_door("held.json", text_of("Open%d", i));
        peer_await(peer, "catalog/changed");
    }
    cr_expect_str_eq(text_at(catalogs, "0.path"), scratch("held.json"));
    peer_close(peer);
    cr_expect_eq(wait_for_exit(daemon), 0);
    cr_expect_not(has_socket());
}

/* Another daemon's longer idleness is what lets time pass here. */
Test(lifecycle, it_waits_for_a_slow_starter)
{
    int start_lock = open(scratch("run/socket.start"), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    cr_assert_eq(flock(start_lock, LOCK_EX), 0);
    pid_t daemon = daemon_start(ARGV("--idle-timeout", "0.001"));
    cr_expect_eq(TSUYU("serve", "--socket", scratch("run/other"), "--idle-timeout", "0.1").status,
                 0);
    cr_expect_eq(serving_pid(), daemon);
    close(start_lock);
    cr_expect_eq(wait_for_exit(daemon), 0);
}

/* Returns how many daemons came up. */
static int query_all_at_once(int count)
{
    const char *catalog = write_door("catalog.json", "Open"), *output = scratch("output");
    int file = open(output, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    pid_t *clients = arena_array(test_arena(), pid_t, (size_t)count);
    for (int i = 0; i < count; i++)
        clients[i] = spawn(ARGV(tsuyu_path(), "resolve", "--catalog", catalog, "Door.Open()"), -1,
                           file, file);
    for (int i = 0; i < count; i++)
        cr_expect_eq(wait_for_exit(clients[i]), 0);
    close(file);
    cr_expect_eq(count_of(read_file(output), "TestDoor.__Open__SystemInt32"), count);
    cr_expect_eq(count_of(read_file(output), "without the daemon"), 0, "%s", read_file(output).ptr);
    return count_of(read_file(scratch("cache/daemon.log")), "is listening");
}

Test(lifecycle, sixty_four_cold_clients_share_one_daemon)
{
    cr_expect_eq(query_all_at_once(64), 1);
}

Test(lifecycle, sixty_four_clients_during_idle_exits)
{
    setenv("TSUYU_IDLE_TIMEOUT", "0.001", 1);
    cr_expect_geq(query_all_at_once(64), 1);
}

Test(lifecycle, a_started_daemon_takes_nothing_from_its_starter)
{
    int output[2], extra[2];
    setenv("TSUYU_CATALOG", write_door("catalog.json", "Open"), 1);
    cr_assert(pipe(output) == 0 && pipe(extra) == 0);
    pid_t client = spawn(ARGV(tsuyu_path(), "start"), -1, output[1], output[1]);
    close(output[1]);
    close(extra[1]);
    cr_expect_eq(wait_for_exit(client), 0);

    char said[512];
    while (read(output[0], said, sizeof said) > 0)
        continue;
    cr_expect_eq(read(extra[0], said, 1), 0);
    cr_assert(has_socket());
    cr_expect_str_eq(
        json_dump_text(json_at(peer_call(peer_connect(), "catalog/status", "{}"), "starter")),
        "true");
}

Test(lifecycle, without_a_usable_endpoint_the_answer_is_the_same)
{
    struct outcome served = TSUYU("resolve", "--json", "Mathf.Abs(f32)");
    expect_contains(served.err.ptr, "starter catalog");
    setenv("TSUYU_SOCKET", text_of("%s/socket", write_file(scratch("file"), STR(""))), 1);
    struct outcome alone = TSUYU("resolve", "--json", "Mathf.Abs(f32)");
    cr_expect(served.status == 0 && alone.status == 0);
    cr_expect_str_eq(alone.out.ptr, served.out.ptr);
    expect_contains(alone.err.ptr, "without the daemon");
    cr_expect_eq(TSUYU("start").status, 2);
}

/* Plays a daemon of some version that greets one client and is gone at its first query. */
static void expect_fallback(const char *version, const char *notice)
{
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    snprintf(address.sun_path, sizeof address.sun_path, "%s", scratch("run/socket"));
    int listener = socket(AF_UNIX, SOCK_STREAM, 0);
    cr_assert(bind(listener, (struct sockaddr *)&address, sizeof address) == 0 &&
              listen(listener, 1) == 0);
    int file = open(scratch("output"), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t client = spawn(ARGV(tsuyu_path(), "resolve", "Mathf.Abs(f32)"), -1, file, file);

    struct peer peer = { .input.arena = test_arena() };
    peer.in = peer.out = accept(listener, NULL, NULL);
    peer_receive(&peer);
    peer_send(&peer,
              str_from(json_text("{'jsonrpc':'2.0','id':1,'result':{'version':'%s'}}", version)));
    peer_receive_text(&peer);
    peer_close(&peer);
    cr_expect_eq(wait_for_exit(client), 0);
    close(listener);
    close(file);
    unlink(address.sun_path);
    expect_contains(read_file(scratch("output")).ptr, "UnityEngineMathf.__Abs__SystemSingle");
    expect_contains(read_file(scratch("output")).ptr, notice);
}

Test(lifecycle, a_daemon_that_dies_or_differs_costs_no_answer)
{
    expect_fallback(TSUYU_VERSION, "without the daemon");
    expect_fallback("99.0.0", "another version");
}

Test(lifecycle, bad_usage)
{
    expect_contains(TSUYU("serve", "--idle-timeout", "soon").err.ptr, "number of seconds");
    expect_contains(TSUYU("serve", "--idle-timeout", "-1").err.ptr, "number of seconds");
    expect_contains(TSUYU("serve", "--catalog", scratch("absent.json")).err.ptr, "absent.json");
}
