/* Live reload: no test here waits between a write and the query that must see it. */
#include "catalog/load.h"
#include "project/packages.h"
#include "project/project.h"
#include "protocol/message.h"
#include "tests/support/door.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

static pid_t daemon_pid;
static struct peer *peer;
static const char *path;

static void start(void)
{
    path = write_door("sdk/catalog.json", "Open");
    daemon_pid = daemon_start(NULL);
    peer = peer_connect();
}

static void stop(void)
{
    cr_expect_eq(daemon_end(daemon_pid), 0);
}

TestSuite(reload, .init = start, .fini = stop);

static const char *id_of(const char *method)
{
    char id[CATALOG_ID_SIZE];
    catalog_id_of(door_catalog(method), id);
    return text_of("%s", id);
}

static json_t *ask(struct peer *asker, const char *method)
{
    return peer_call(asker, method, "{'catalog':'%s'}", path);
}

static void expect_serving(struct peer *asker, const char *method, bool is_stale)
{
    json_t *result = resolve_door(asker, path, method);
    cr_expect_str_eq(text_at(result, "selected.signature"),
                     text_of("TestDoor.__%s__SystemInt32", method));
    cr_expect_str_eq(text_at(result, "catalog"), id_of(method));
    cr_expect_str_eq(json_dump_text(json_at(result, "stale")), is_stale ? "true" : "(none)");
}

Test(reload, saved_by_rename)
{
    static const char *const methods[] = { "Shut", "Lock", "Open" };
    expect_serving(peer, "Open", false);
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        cr_assert_eq(rename(write_door("sdk/new.json", methods[i]), path), 0);
        expect_serving(peer, methods[i], false);
    }
}

Test(reload, folder_deleted_and_recreated)
{
    expect_serving(peer, "Open", false);
    cr_assert(unlink(path) == 0 && rmdir(scratch("sdk")) == 0);
    expect_serving(peer, "Open", true);
    expect_contains(text_at(ask(peer, "catalog/status"), "problem"), "catalog.json");
    write_door("sdk/catalog.json", "Shut");
    expect_serving(peer, "Shut", false);
}

Test(reload, truncated_half_written_and_finished_later)
{
    struct str next = door_catalog("Shut");
    expect_serving(peer, "Open", false);
    for (size_t len = 0; len < next.len - 1; len += 100) {
        write_file(path, str_slice(next, 0, len));
        expect_serving(peer, "Open", true);
        json_t *status = ask(peer, "catalog/status");
        cr_expect_str_eq(text_at(status, "id"), id_of("Open"));
        expect_contains(text_at(status, "problem"), path);
    }
    write_file(path, next);
    expect_serving(peer, "Shut", false);
    cr_expect_null(json_at(ask(peer, "catalog/status"), "problem"));
}

/* Quick enough that many of the writes fall within one tick of the file system's clock. */
Test(reload, new_bytes_with_the_same_size_and_time)
{
    const struct timespec times[] = { { 1000000000, 1 }, { 1000000000, 1 } };
    for (int i = 0; i < 100; i++) {
        const char *method = i % 2 ? "Open" : "Shut";
        write_door("sdk/catalog.json", method);
        cr_assert_eq(utimensat(AT_FDCWD, path, times, 0), 0);
        expect_serving(peer, method, false);
    }
}

Test(reload, a_catalog_that_was_never_good_is_an_error)
{
    write_file(path, STR("{\n\"formatVersion\": "));
    peer_send(peer, str_from(door_request(1, path, "Open")));
    json_t *reply = peer_receive(peer);
    cr_expect_eq(error_code(reply), RPC_CATALOG_UNUSABLE);
    expect_contains(text_at(reply, "error.message"), text_of("%s: line 2", path));
    write_door("sdk/catalog.json", "Open");
    expect_serving(peer, "Open", false);
}

Test(reload, the_command_line_refuses_a_stale_answer_as_it_would_alone)
{
    cr_expect_eq(TSUYU("resolve", "--catalog", path, "Door.Open()").status, 0);
    write_file(path, STR("{"));
    struct outcome served = TSUYU("resolve", "--catalog", path, "Door.Open()");
    struct outcome alone = TSUYU("resolve", "--catalog", path, "--no-daemon", "Door.Open()");
    cr_expect(served.status == 2 && alone.status == 2);
    cr_expect_str_empty(served.out.ptr);
    expect_contains(served.err.ptr, path);
    cr_expect_str_eq(served.err.ptr, alone.err.ptr);
}

static json_t *next_change(const char *old_method, const char *new_method)
{
    json_t *change;
    do /* the timer may catch a file in the middle of being written */
        change = json_at(peer_await(peer, "catalog/changed"), "params");
    while (strcmp(text_at(change, "newId"), id_of(new_method)) != 0);
    cr_expect_str_eq(text_at(change, "path"), path);
    cr_expect_str_eq(text_at(change, "oldId"), old_method ? id_of(old_method) : "");
    return change;
}

Test(reload, a_subscriber_hears_without_asking)
{
    cr_assert_eq(unlink(path), 0);
    cr_expect_str_eq(json_dump_text(json_at(ask(peer, "catalog/subscribe"), "id")), "null");
    write_door("sdk/catalog.json", "Open");
    next_change(NULL, "Open");

    write_door("sdk/catalog.json", "Shut");
    json_t *change = next_change("Open", "Shut");
    cr_expect_eq(json_integer_value(json_at(change, "added")), 1);
    cr_expect_eq(json_integer_value(json_at(change, "removed")), 1);

    write_file(path, STR("{"));
    change = next_change("Shut", "Shut");
    expect_contains(text_at(change, "problem"), path);

    ask(peer, "catalog/unsubscribe");
    peer->unclaimed.count = 0;
    write_door("sdk/catalog.json", "Lock");
    expect_serving(peer, "Lock", false);
    cr_expect_eq(peer->unclaimed.count, 0);
}

Test(reload, a_pin_holds_for_its_connection_alone)
{
    struct peer *other = peer_connect();
    cr_expect_str_eq(text_at(ask(peer, "catalog/pin"), "id"), id_of("Open"));
    write_door("sdk/catalog.json", "Shut");
    expect_serving(other, "Shut", false);
    expect_serving(peer, "Open", false);
    cr_expect_str_eq(json_dump_text(json_at(ask(peer, "catalog/status"), "pinned")), "true");

    cr_expect_str_eq(json_dump_text(json_at(ask(peer, "catalog/release"), "released")), "true");
    cr_expect_str_eq(json_dump_text(json_at(ask(peer, "catalog/release"), "released")), "false");
    expect_serving(peer, "Shut", false);
}

Test(reload, the_same_id_can_be_pinned_again_after_a_restart)
{
    ask(peer, "catalog/pin");
    daemon_stop(daemon_pid);
    write_door("sdk/catalog.json", "Shut");
    daemon_pid = daemon_start(NULL);
    peer = peer_connect();

    peer_call(peer, "catalog/pin", "{'catalog':'%s','id':'%s'}", path, id_of("Open"));
    expect_serving(peer, "Open", false);
    int id = peer_request(peer, "catalog/pin", "{'catalog':'%s','id':'%s'}", path, id_of("Gone"));
    cr_expect_eq(error_code(peer_response(peer, id)), RPC_SNAPSHOT_GONE);
    expect_serving(peer, "Open", false);
}

/* A mapping is what a snapshot costs. */
Test(reload, a_disconnect_releases_the_pin)
{
    const char *maps = text_of("/proc/%d/maps", (int)daemon_pid);
    if (access(maps, R_OK) != 0)
        cr_skip_test("needs /proc");
    const char *open_id = id_of("Open");
    struct peer *pinner = peer_connect();
    ask(pinner, "catalog/pin");
    write_door("sdk/catalog.json", "Shut");
    expect_serving(peer, "Shut", false);
    cr_expect_not_null(strstr(read_file(maps).ptr, open_id));

    peer_close(pinner);
    enum { LOOKS = 10000 }; /* a worker unmaps it, a moment after the client has gone */
    int looks = 0;
    while (looks < LOOKS && (daemon_clients(peer) > 1 || strstr(read_file(maps).ptr, open_id)))
        looks++;
    cr_expect_lt(looks, LOOKS);
}

/* The other client is served in the middle of the batch, and swaps the catalog there. */
Test(reload, a_long_batch_sees_one_snapshot_and_starves_nobody)
{
    enum { COUNT = 40000 };
    struct buf batch = { .arena = test_arena() };
    const char *request = door_request(1, path, "Open");
    for (int i = 0; i < COUNT; i++)
        buf_printf(&batch, "%c%s", i ? ',' : '[', request);
    buf_putc(&batch, ']');
    struct peer *other = peer_connect();
    peer_send(peer, buf_str(&batch));

    int answered = 0;
    for (struct pollfd reply = { peer->in, POLLIN }; !answered && !poll(&reply, 1, 0);)
        answered = daemon_answers(other, "udon/resolve");
    cr_expect(answered > 0 && answered < COUNT);
    write_door("sdk/catalog.json", "Shut");
    expect_serving(other, "Shut", false);

    struct str replies = peer_receive_text(peer);
    cr_expect_eq(count_of(replies, id_of("Open")), COUNT);
}

static json_t *resolve_in(const char *project)
{
    return peer_response(
        peer, peer_request(peer, "udon/resolve",
                           "{'catalog':'%s','project':'%s','type':'Test.Door','member':'Open'}",
                           path, scratch(project)));
}

Test(reload, each_project_has_its_own_fresh_policy)
{
    static const struct {
        const char *config, *at, *text; /* a NULL config is no file */
    } steps[] = {
        { NULL, "result.selected.signature", "TestDoor" },
        { "{\"deny\": [\"Test.Door\"]}", "result.diagnostics.0.code", "denied" },
        { "{\"deny\": [\"Test.Doom\"]}", "result.selected.signature", "TestDoor" },
        { "{\"deny\": [", "error.message", "tsuyu.json" },
        { "{\"deny\": [\"Test.Door\"]}", "result.diagnostics.0.code", "denied" },
        { NULL, "result.selected.signature", "TestDoor" },
    };
    write_file(scratch("free/tsuyu.json"), STR("{}"));
    const char *config = write_file(scratch("strict/tsuyu.json"), STR(""));
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (steps[i].config)
            write_file(config, str_from(steps[i].config));
        else
            unlink(config);
        expect_contains(text_at(resolve_in("strict"), steps[i].at), steps[i].text);
        cr_expect_eq(json_array_size(json_at(resolve_in("free"), "result.diagnostics")), 0);
    }
}

static const char *policy_id_after(const char *config)
{
    write_file(scratch("project/tsuyu.json"), str_from(double_quoted(config)));
    return text_at(peer_call(peer, "catalog/status", "{'project':'%s'}", scratch("project")),
                   "policy");
}

Test(reload, the_status_tells_policies_apart)
{
    const char *first = policy_id_after("{'deny':['A']}");
    cr_expect_str_not_empty(first);
    cr_expect_str_neq(policy_id_after("{'deny':['B']}"), first);
    cr_expect_str_eq(policy_id_after("{'deny':['A']}"), first);
    cr_expect_str_empty(policy_id_after("{}"));
}

static const char *id_for_project(const char *method)
{
    return text_at(peer_call(peer, method, "{'project':'%s'}", scratch("world")), "id");
}

static void move_project_to(const char *method)
{
    write_door(text_of("world/%s.json", method), method);
    write_file(scratch("world/tsuyu.json"), str_from(json_text("{'catalog':'%s.json'}", method)));
}

Test(reload, a_pin_holds_when_the_project_moves_to_another_file)
{
    move_project_to("Open");
    cr_expect_str_eq(id_for_project("catalog/pin"), id_of("Open"));
    move_project_to("Shut");
    cr_expect_str_eq(id_for_project("catalog/status"), id_of("Open"));
    cr_expect_str_eq(id_for_project("catalog/pin"), id_of("Shut"));
    move_project_to("Lock");
    cr_expect_str_eq(id_for_project("catalog/status"), id_of("Shut"));
    id_for_project("catalog/release");
    cr_expect_str_eq(id_for_project("catalog/status"), id_of("Lock"));
}

#define IN_PACKAGE(version)                                                                        \
    "world/Library/PackageCache/" SOBAKASU_PACKAGE "@" version "/" SOBAKASU_CATALOG

static void remove_package_cache(void)
{
    cr_assert_eq(rename(scratch("world/Library/PackageCache"), scratch("removed")), 0);
}

Test(reload, a_project_keeps_its_catalog_while_the_package_is_replaced)
{
    write_door(IN_PACKAGE("1"), "Open");
    cr_expect_str_eq(id_for_project("catalog/status"), id_of("Open"));
    remove_package_cache();
    json_t *result =
        peer_call(peer, "udon/resolve", "{'project':'%s','query':'Door.Open()'}", scratch("world"));
    cr_expect_str_eq(text_at(result, "catalog"), id_of("Open"));
    cr_expect(json_is_true(json_at(result, "stale")));
    write_door(IN_PACKAGE("2"), "Shut");
    cr_expect_str_eq(id_for_project("catalog/status"), id_of("Shut"));
}

/* A tick may fall between two steps of an update, and report a problem first. */
static json_t *await_change_to(const char *method)
{
    json_t *change;
    do
        change = json_at(peer_await(peer, "catalog/changed"), "params");
    while (strcmp(text_at(change, "newId"), id_of(method)) != 0);
    return change;
}

Test(reload, a_subscription_follows_its_project_to_another_file)
{
    write_door(IN_PACKAGE("1"), "Open");
    cr_expect_str_eq(id_for_project("catalog/subscribe"), id_of("Open"));
    remove_package_cache();
    write_door("staged/" SOBAKASU_PACKAGE "@2/" SOBAKASU_CATALOG, "Shut");
    cr_assert_eq(rename(scratch("staged"), scratch("world/Library/PackageCache")), 0);
    json_t *change = await_change_to("Shut");
    cr_expect_str_eq(text_at(change, "path"), scratch(IN_PACKAGE("2")));
    cr_expect_str_eq(text_at(change, "oldId"), id_of("Open"));
    cr_expect(json_get_int(change, "added") == 1 && json_get_int(change, "removed") == 1);

    write_door(IN_PACKAGE("2"), "Lock");
    cr_expect_str_eq(text_at(await_change_to("Lock"), "oldId"), id_of("Shut"));
}

Test(reload, a_mistyped_project_is_refused)
{
    json_t *error = peer_call_error(peer, "catalog/status", "{'project':'%s'}", scratch("wrold"));
    expect_contains(text_at(error, "message"), "wrold: no such folder");
    error = peer_call_error(peer, "catalog/status", "{'project':'%s','catalog':'%s'}",
                            scratch("wrold"), path);
    expect_contains(text_at(error, "message"), "wrold: no such folder");
}
