/* heavy_test.c: one client's heavy work, or one huge input, costs nobody else their turn. Order is
 * checked here, and time in the benchmark. */
#include "base/limits.h"
#include "protocol/message.h"
#include "tests/support/door.h"
#include "tests/support/editor.h"

#include <criterion/criterion.h>
#include <poll.h>
#include <sys/resource.h>

static const char *filler(size_t length)
{
    char *text = arena_array(test_arena(), char, length + 1);
    return memset(text, 'a', length);
}

static bool has_reply(const struct peer *peer)
{
    return poll(&(struct pollfd){ peer->in, POLLIN }, 1, 0) > 0;
}

/* A handler on the loop would let through only the few that come before it. Returns the reply. */
static json_t *expect_others_answered(struct peer *heavy, const char *method, const char *params)
{
    enum { ENOUGH = 5, TRIES = 10 };
    struct peer *other = peer_connect();
    json_t *reply = NULL;
    int answered = 0;
    for (int try = 0; try < TRIES && answered < ENOUGH; try++) {
        int id = peer_request(heavy, method, "%s", params);
        for (answered = 0; !has_reply(heavy); answered++)
            peer_call(other, "daemon/hello", "{}");
        reply = peer_response(heavy, id);
    }
    cr_expect_geq(answered, ENOUGH);

    /* Nor does a client that leaves meanwhile take the worker's memory with it. */
    peer_request(heavy, method, "%s", params);
    peer_close(heavy);
    peer_call(other, "daemon/hello", "{}");
    return reply;
}

Test(heavy, others_are_answered_during_an_export)
{
    const char *address = json_text("{'catalog':'%s'}", NEED_DATA(FULL_CATALOG));
    pid_t daemon = daemon_start(NULL);
    struct peer *exporter = peer_connect();
    peer_call(exporter, "catalog/status", "%s", address);
    json_t *reply = expect_others_answered(exporter, "catalog/export", address);
    cr_expect_gt(strlen(text_at(reply, "result.json")), 1000 * 1000);
    daemon_stop(daemon);
}

Test(heavy, others_are_answered_while_an_editor_searches)
{
    enum { SCRIPTS = 400 };
    const char *world = make_world("world"), *text = world_text("Assets/door.sobakasu"), *path;
    for (int i = 0; i < SCRIPTS; i++)
        path = write_file(text_of("%s/Assets/%d.sobakasu", world, i), str_from(text));
    pid_t daemon = daemon_start(NULL);
    struct peer *editor = peer_connect();
    editor_initialize(editor, "{}");
    editor_open(editor, uri_of(path), text);
    peer_await(editor, "textDocument/publishDiagnostics");
    json_t *reply =
        expect_others_answered(editor, "textDocument/references",
                               at_position(uri_of(path), position_after(text, "mathf::move_")));
    cr_expect_gt(json_array_size(json_at(reply, "result")), SCRIPTS);
    daemon_stop(daemon);
}

Test(heavy, a_small_catalog_does_not_wait_for_large_ones)
{
    enum { LARGE_COUNT = 8 };
    struct str json = read_file(NEED_DATA(OLDER_CATALOG));
    struct peer *waiting[LARGE_COUNT], *small = peer_connect();
    const char *paths[LARGE_COUNT], *door = write_door("door.json", "Open");
    for (int i = 0; i < LARGE_COUNT; i++) {
        paths[i] =
            write_file(scratch(text_of("%d.json", i)), str_from(text_of("%s%*s", json.ptr, i, "")));
        waiting[i] = peer_connect();
    }
    for (int i = 0; i < LARGE_COUNT; i++)
        peer_request(waiting[i], "catalog/status", "{'catalog':'%s'}", paths[i]);
    peer_call(small, "daemon/hello", "{}");
    cr_expect(has_door(small, door, "Open"));
    int finished = 0;
    for (int i = 0; i < LARGE_COUNT; i++)
        finished += has_reply(waiting[i]);
    cr_expect_lt(finished, LARGE_COUNT / 2);
}

Test(heavy, a_name_and_an_id_have_limits)
{
    static const char *const cases[][2] = {
        { "udon/resolve", "'type':'i32','member'" },
        { "udon/members", "'type':'i32','member'" },
        { "udon/constant", "'type':'i32','name'" },
        { "udon/operators", "'type':'i32','name'" },
        { "udon/signature", "'signature'" },
        { "udon/search", "'query'" },
        { "udon/resolve", "'query'" },
    };
    struct peer *peer = peer_connect();
    const char *text = filler(100 * 1000);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *error =
            peer_call_error(peer, cases[i][0], "{%s:'%s'}", double_quoted(cases[i][1]), text);
        cr_expect_eq(json_get_int(error, "code"), RPC_LIMIT_EXCEEDED, "%s", json_dump_text(error));
    }
    peer_send(peer,
              str_from(json_text("{'jsonrpc':'2.0','id':'%s','method':'daemon/hello'}", text)));
    cr_expect_eq(error_code(peer_receive(peer)), RPC_LIMIT_EXCEEDED);
}

static void expect_huge_file_refused(struct peer *editor)
{
    const char *world = make_world("world"), *uri = uri_of(text_of("%s/Assets/huge.uasm", world));
    peer_notify(editor, "textDocument/didOpen",
                "{'textDocument':{'text':'\\'uri\\':%s\\\\','languageId':'uasm','uri':'%s'}}",
                filler(LIMIT_MESSAGE_BYTES), uri);
    const char *message = text_at(peer_await(editor, "window/showMessage"), "params.message");
    expect_contains(message, "huge.uasm");
    expect_contains(message, "32 MiB");
    peer_call(editor, "tsuyu/project", "{'uri':'%s'}", uri);
}

Test(heavy, an_editors_huge_file_is_refused_by_name)
{
    struct peer *editor = editor_start("{}");
    expect_huge_file_refused(editor);
    editor_quit(editor);
}

Test(heavy, an_editors_huge_file_is_refused_on_the_socket_too)
{
    struct peer *editor = peer_connect();
    editor_initialize(editor, "{}");
    expect_huge_file_refused(editor);
}

Test(heavy, a_path_has_a_limit_of_depth)
{
    struct buf deep = { .arena = test_arena() };
    buf_puts(&deep, scratch("a"));
    for (int i = 0; i < LIMIT_PATH_DEPTH; i++)
        buf_puts(&deep, "/a");
    struct peer *peer = peer_connect();
    json_t *errors[] = {
        peer_call_error(peer, "catalog/status", "{'project':'%s'}", buf_str(&deep).ptr),
        peer_call_error(peer, "source/check", "{'files':['%s.uasm']}", buf_str(&deep).ptr),
    };
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        expect_contains(text_at(errors[i], "message"), "deeper than the limit");
}

Test(heavy, one_project_too_many_is_refused_by_name)
{
    struct peer *editor = editor_start("{}");
    for (int i = 0; i <= LIMIT_EDITOR_PROJECTS; i++) {
        write_door(text_of("p%d/c.json", i), "Open");
        write_file(scratch(text_of("p%d/tsuyu.json", i)), STR("{\"catalog\": \"c.json\"}"));
        editor_open(editor, uri_of(scratch(text_of("p%d/a.uasm", i))), "");
    }
    const char *last = scratch(text_of("p%d", LIMIT_EDITOR_PROJECTS));
    expect_contains(text_at(peer_await(editor, "window/showMessage"), "params.message"), last);
    json_t *error = peer_call_error(editor, "tsuyu/project", "{'uri':'%s'}", uri_of(last));
    expect_contains(text_at(error, "message"), last);
    json_t *first = peer_call(editor, "tsuyu/project", "{'uri':'%s'}", uri_of(scratch("p0")));
    cr_expect_str_eq(text_at(first, "catalog"), scratch("p0/c.json"));
    editor_quit(editor);
}

static long peak_kilobytes_of_check(const char *folder)
{
    struct rusage usage;
    cr_assert_eq(TSUYU("check", scratch(folder)).status, 0);
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss;
}

Test(heavy, many_folders_share_one_project)
{
    enum { FOLDERS = 300, SETTINGS_BYTES = 500 * 1000 };
    write_door("p/c.json", "Open");
    write_file(scratch("p/tsuyu.json"),
               str_from(json_text("{'catalog':'c.json','$schema':'%s'}", filler(SETTINGS_BYTES))));
    for (int i = 0; i < FOLDERS; i++)
        write_file(scratch(text_of("p/%d/a.uasm", i)),
                   STR(".data_start\n.data_end\n.code_start\n.code_end\n"));
    long one = peak_kilobytes_of_check("p/0");
    cr_expect_lt(peak_kilobytes_of_check("p") - one, FOLDERS * (SETTINGS_BYTES / 1000) / 2);
}
