/* Past each limit the refusal is clear, and the daemon serves on. */
#include "base/limits.h"
#include "protocol/frame.h"
#include "protocol/message.h"
#include "tests/support/door.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static pid_t daemon_pid;
static struct peer *peer;

static void start(void)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = MAX(files.rlim_cur, (rlim_t)2 * LIMIT_CLIENTS);
    setrlimit(RLIMIT_NOFILE, &files);
    daemon_pid = daemon_start(NULL);
    peer = peer_connect();
}

static void stop(void)
{
    cr_expect_eq(daemon_end(daemon_pid), 0);
}

TestSuite(limits, .init = start, .fini = stop);

static void expect_refusal(const json_t *reply, int code, const char *cause)
{
    cr_expect_eq(error_code(reply), code, "%.200s", json_dump_text(reply));
    expect_contains(text_at(reply, "error.message"), cause);
    peer_call(peer, "daemon/hello", "{}");
}

static json_t *status_of(const char *catalog)
{
    return peer_response(peer, peer_request(peer, "catalog/status", "{'catalog':'%s'}", catalog));
}

static struct str repeat(const char *first, const char *item, size_t count, const char *last)
{
    struct buf text = { .arena = test_arena() };
    struct str piece = str_from(item);
    buf_puts(&text, first);
    for (size_t i = 0; i < count; i++)
        buf_append(&text, piece);
    buf_puts(&text, last);
    return buf_str(&text);
}

Test(limits, message_size_is_refused_at_the_header)
{
    struct peer *sender = peer_connect();
    peer_write(sender, str_from(text_of("Content-Length: %d\r\n\r\n", LIMIT_MESSAGE_BYTES + 1)));
    expect_refusal(peer_receive(sender), RPC_LIMIT_EXCEEDED, text_of("%d", LIMIT_MESSAGE_BYTES));
    cr_expect_null(peer_receive_text(sender).ptr);
}

Test(limits, nesting_values_and_batch_length)
{
    peer_send(peer, repeat("", "[", 100000, ""));
    expect_refusal(peer_receive(peer), RPC_PARSE_ERROR, "depth");
    peer_send(peer, repeat("", "[", 200000, "")); /* on a worker's stack */
    expect_refusal(peer_receive(peer), RPC_PARSE_ERROR, "depth");
    peer_send(peer, repeat("[", "0,", LIMIT_MESSAGE_VALUES, "0]"));
    expect_refusal(peer_receive(peer), RPC_LIMIT_EXCEEDED, "values");
    peer_send(peer, repeat("[", "0,", LIMIT_BATCH_LENGTH, "0]"));
    expect_refusal(peer_receive(peer), RPC_LIMIT_EXCEEDED, "batch");

    /* Commas in a string are not values. */
    peer_call(peer, "daemon/hello", "{'text':'\\'%s'}",
              repeat(",", ",", LIMIT_MESSAGE_VALUES, "").ptr);
}

Test(limits, a_client_may_leave_at_any_point)
{
    struct str batch = repeat("[", "0,", LIMIT_BATCH_LENGTH - 1, "0]");
    const char *request = door_request(1, write_door("catalog.json", "Open"), "Open");
    struct peer *during_parse = peer_connect(), *during_compile = peer_connect();
    struct peer *during_message = peer_connect();
    peer_send(during_parse, batch);
    peer_close(during_parse);
    peer_send(during_compile, str_from(request));
    peer_close(during_compile);
    peer_write(during_message, STR("Content-Length: 10\r\n\r\n{"));
    peer_close(during_message);
    while (daemon_clients(peer) > 1)
        continue;
    cr_expect(has_door(peer, scratch("catalog.json"), "Open"));
}

Test(limits, a_catalog_must_be_a_regular_file_of_a_sane_size)
{
    cr_assert_eq(mkfifo(scratch("fifo"), 0600), 0);
    cr_assert_eq(truncate(write_file(scratch("huge.json"), STR("")), LIMIT_CATALOG_BYTES + 1), 0);
    expect_refusal(status_of(scratch("fifo")), RPC_CATALOG_UNUSABLE, "not a regular file");
    expect_refusal(status_of("/dev/zero"), RPC_CATALOG_UNUSABLE, "not a regular file");
    expect_refusal(status_of(scratch("run")), RPC_CATALOG_UNUSABLE, "a folder");
    expect_refusal(status_of(scratch("huge.json")), RPC_CATALOG_UNUSABLE, "limit");
    expect_refusal(status_of(repeat("/", "a", LIMIT_PATH_BYTES, "").ptr), RPC_LIMIT_EXCEEDED,
                   "limit");
}

Test(limits, one_clients_pins_leave_room_for_others)
{
    struct peer *greedy = peer_connect();
    for (int i = 0; i < LIMIT_CLIENT_PINS; i++)
        peer_call(greedy, "catalog/pin", "{'catalog':'%s'}",
                  write_door(text_of("%d.json", i), "Open"));
    int id = peer_request(greedy, "catalog/pin", "{}");
    expect_refusal(peer_response(greedy, id), RPC_LIMIT_EXCEEDED, "catalogs are in use");
    peer_call(greedy, "catalog/pin", "{'catalog':'%s'}", scratch("0.json"));

    for (int i = 0; i < 2 * LIMIT_OPEN_CATALOGS; i++)
        cr_expect(has_door(peer, write_door(text_of("other%d.json", i), "Last"), "Last"));
    cr_expect_eq(json_array_size(json_at(peer_call(peer, "daemon/status", "{}"), "catalogs")),
                 LIMIT_CLIENT_PINS + LIMIT_OPEN_CATALOGS);
    peer_call(peer, "catalog/pin", "{}");
}

Test(limits, any_number_of_projects_take_turns)
{
    const char *catalog = write_door("0/own.json", "Open");
    write_file(scratch("0/tsuyu.json"), STR("{\"catalog\": \"own.json\"}"));
    for (int i = 0; i <= LIMIT_OPEN_PROJECTS; i++) {
        write_file(scratch(text_of("%d/README", i)), STR(""));
        peer_call(peer, "catalog/release", "{'project':'%s'}", scratch(text_of("%d", i)));
    }
    json_t *status = peer_call(peer, "catalog/status", "{'project':'%s'}", scratch("0"));
    cr_expect_str_eq(text_at(status, "path"), catalog);
}

Test(limits, clients)
{
    struct peer *last = NULL;
    for (int i = 1; i < LIMIT_CLIENTS; i++)
        last = peer_connect();
    peer_call(last, "daemon/hello", "{}");
    expect_refusal(peer_receive(peer_connect()), RPC_LIMIT_EXCEEDED, "clients");
    expect_contains(TSUYU("status").err.ptr, "limit of 512 clients");

    peer_close(last);
    while (daemon_clients(peer) >= LIMIT_CLIENTS)
        continue;
    peer_call(peer_connect(), "daemon/hello", "{}");
}

static struct str send_what_fits(struct peer *sender, struct str bytes)
{
    ssize_t count = bytes.len ? send(sender->out, bytes.ptr, bytes.len, MSG_DONTWAIT) : 0;
    if (count < 0 && errno != EAGAIN)
        die("send: %s", strerror(errno));
    return str_skip(bytes, (size_t)MAX(count, 0));
}

Test(limits, a_client_that_never_reads_is_paused_and_loses_nothing)
{
    enum { COUNT = 100000, ID_BYTES = 200 };
    struct buf one = { .arena = test_arena() };
    frame_write(&one, str_from(json_text("{'jsonrpc':'2.0','id':'%0*d','method':'catalog/release'}",
                                         ID_BYTES, 0)));
    struct str rest = repeat("", buf_str(&one).ptr, COUNT, "");
    struct peer *deaf = peer_connect();

    /* Each answer to the other client is a round of the loop, in which this one could go on.
     * Its first requests are parsed off the loop, so rounds count only once one is answered. */
    int answered = 0;
    for (int still_rounds = 0; still_rounds < 10;) {
        rest = send_what_fits(deaf, rest);
        int now = daemon_answers(peer, "catalog/release");
        still_rounds = now && now == answered ? still_rounds + 1 : 0;
        answered = now;
    }
    cr_expect(answered > 0 && answered < LIMIT_QUEUED_OUTPUT_BYTES / ID_BYTES);
    cr_expect_gt(rest.len, (size_t)COUNT / 2 * one.len);

    for (int i = 0; i < COUNT; i++) {
        if (i % 100 == 0)
            rest = send_what_fits(deaf, rest);
        if (!str_ends_with(peer_receive_text(deaf), STR("{\"released\":false}}")))
            cr_assert_fail("reply %d is missing", i);
    }
}
