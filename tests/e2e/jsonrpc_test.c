/* JSON-RPC 2.0 on the socket: every kind of message, batches, and pipelining. */
#include "protocol/frame.h"
#include "tests/support/door.h"

#include <criterion/criterion.h>
#include <sys/socket.h>

#define RELEASE "'jsonrpc':'2.0','method':'catalog/release'"

/* "id:code" for each response, with 0 for a result; a batch's are in brackets. */
static const char *outline(const json_t *reply)
{
    if (!json_is_array(reply)) {
        cr_expect_str_eq(text_at(reply, "jsonrpc"), "2.0");
        cr_expect_eq(json_object_size(reply), 3, "%s", json_dump_text(reply));
        cr_expect(json_at(reply, "result") || *text_at(reply, "error.message"));
        return text_of("%s:%d", json_dump_text(json_at(reply, "id")), error_code(reply));
    }
    const char *text = "";
    for (size_t i = 0; i < json_array_size(reply); i++)
        text = text_of("%s%s%s", text, i ? " " : "", outline(json_array_get(reply, i)));
    return text_of("[%s]", text);
}

Test(jsonrpc, every_kind_of_message)
{
    static const struct {
        const char *body, *reply; /* "" if there must be none */
    } cases[] = {
        { "{" RELEASE ",'id':1}", "1:0" },
        { "{" RELEASE ",'id':'\xE6\x89\x89'}", "\"\xE6\x89\x89\":0" },
        { "{" RELEASE ",'id':null}", "null:0" },
        { "{" RELEASE ",'id':-9007199254740993}", "-9007199254740993:0" },
        { "{" RELEASE ",'id':1.5}", "1.5:0" },
        { "{" RELEASE ",'id':1,'params':null}", "1:0" },
        { "{" RELEASE ",'id':1,'params':[]}", "1:0" },
        { "\xEF\xBB\xBF {\r\n'id':1,'params':{'unknown':1}," RELEASE "}\r\n", "1:0" },

        { "{" RELEASE "}", "" },
        { "{" RELEASE ",'params':{'catalog':7}}", "" },
        { "{'jsonrpc':'2.0','method':'no/such'}", "" },
        { "{'jsonrpc':'2.0','id':1,'result':null}", "" },
        { "{'jsonrpc':'2.0','id':null,'error':{'code':1,'message':''}}", "" },

        { "", "null:-32700" },
        { "{" RELEASE ",'id':1", "null:-32700" },
        { "{" RELEASE ",'id':1} x", "null:-32700" },
        { "{" RELEASE ",'id':'\xFF'}", "null:-32700" },
        { "[{" RELEASE ",'id':1},{'jsonrpc']", "null:-32700" },

        { "7", "null:-32600" },
        { "{}", "null:-32600" },
        { "{'jsonrpc':'2.0','method':1,'params':'x'}", "null:-32600" },
        { "{'jsonrpc':'2.0','id':2}", "2:-32600" },
        { "{'jsonrpc':'1.0','id':2,'method':'catalog/release'}", "2:-32600" },
        { "{'id':2,'method':'catalog/release'}", "2:-32600" },
        { "{" RELEASE ",'id':[]}", "null:-32600" },
        { "{" RELEASE ",'id':true}", "null:-32600" },
        { "{" RELEASE ",'id':2,'params':3}", "2:-32600" },

        { "{'jsonrpc':'2.0','id':3,'method':'no/such'}", "3:-32601" },
        { "{'jsonrpc':'2.0','id':3,'method':''}", "3:-32601" },
        { "{'jsonrpc':'2.0','id':3,'method':'catalog/release\\u0000'}", "3:-32601" },
        { "{" RELEASE ",'id':4,'params':['x']}", "4:-32602" },

        { "[]", "null:-32600" },
        { "[1]", "[null:-32600]" },
        { "[[]]", "[null:-32600]" },
        { "[{" RELEASE "},{" RELEASE "}]", "" },
        { "[{" RELEASE ",'id':1},{" RELEASE "},{'a':1},{'jsonrpc':'2.0','id':'b','method':'c'}]",
          "[1:0 null:-32600 \"b\":-32601]" },
    };
    pid_t daemon = daemon_start(NULL);
    struct peer *peer = peer_connect();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        peer_send(peer, str_from(double_quoted(cases[i].body)));
        peer_send(peer, str_from(double_quoted("{" RELEASE ",'id':'end'}")));
        const char *reply = *cases[i].reply ? outline(peer_receive(peer)) : "";
        const char *end = outline(peer_receive(peer));
        cr_expect_str_eq(reply, cases[i].reply, "%s: %s", cases[i].body, reply);
        cr_assert_str_eq(end, "\"end\":0", "%s: %s", cases[i].body, end);
    }
    daemon_stop(daemon);
}

Test(jsonrpc, errors_name_their_cause)
{
    static const struct {
        const char *method, *params, *message;
    } cases[] = {
        { "catalog/statsu", "{}",
          "unknown method 'catalog/statsu'; did you mean 'catalog/status'?" },
        { "catalog/status", "{'catalog':1}", "parameter 'catalog' must be a string" },
        { "catalog/status", "{'catalog':'a.json'}",
          "parameter 'catalog' must be an absolute path" },
        { "catalog/status", "{'catalog':''}", "parameter 'catalog' must be an absolute path" },
        { "catalog/status", "{'catalog':'/a\\u0000'}", "'catalog' must be an absolute path" },
        { "catalog/status", "{'project':'.'}", "parameter 'project' must be an absolute path" },
        { "catalog/pin", "{'id':'../../x'}", "parameter 'id' must be a catalog's id" },
        { "udon/resolve", "{}", "parameter 'type' is missing" },
        { "udon/resolve", "{'type':'i32','member':'a','static':0}",
          "'static' must be true or false" },
        { "udon/resolve", "{'type':'i32','member':'a','kind':'x'}",
          "'kind' must be one of: method" },
    };
    pid_t daemon = daemon_start(NULL);
    struct peer *peer = peer_connect();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *error =
            peer_call_error(peer, cases[i].method, "%s", double_quoted(cases[i].params));
        expect_contains(text_at(error, "message"), cases[i].message);
    }
    daemon_stop(daemon);
}

Test(jsonrpc, broken_framing_is_explained_and_ends_only_that_connection)
{
    pid_t daemon = daemon_start(NULL);
    struct peer *bystander = peer_connect(), *peer = peer_connect();
    peer_request(peer, "daemon/hello", "{}");
    peer_write(peer, STR("{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"daemon/hello\"}"));
    cr_expect_str_eq(outline(peer_receive(peer)), "1:0");
    const char *message = text_at(peer_receive(peer), "error.message");
    expect_contains(message, "Content-Length");
    cr_expect_null(peer_receive_text(peer).ptr);
    peer_call(bystander, "daemon/hello", "{}");
    daemon_stop(daemon);
}

/* Two catalogs that must be compiled first, cut into writes at random, and then half-closed. */
Test(jsonrpc, pipelined_requests_are_answered_in_order)
{
    enum { COUNT = 2000 };
    const char *catalogs[] = { write_door("a.json", "Open"), write_door("b.json", "Shut") };
    struct buf stream = { .arena = test_arena() };
    for (int id = 1; id <= COUNT; id++)
        frame_write(&stream, str_from(door_request(id, catalogs[id % 2], "Open")));

    pid_t daemon = daemon_start(NULL);
    struct peer *peer = peer_connect();
    uint64_t seed = 2;
    for (struct str rest = buf_str(&stream); rest.len;) {
        size_t len = 1 + random_below(&seed, 1U << random_below(&seed, 14));
        len = MIN(len, rest.len);
        peer_write(peer, str_slice(rest, 0, len));
        rest = str_skip(rest, len);
    }
    shutdown(peer->out, SHUT_WR);
    for (int id = 1; id <= COUNT; id++) {
        json_t *reply = peer_receive(peer);
        if (json_integer_value(json_at(reply, "id")) != id ||
            json_is_object(json_at(reply, "result.selected")) != (id % 2 == 0))
            cr_assert_fail("request %d got %s", id, json_dump_text(reply));
    }
    cr_expect_null(peer_receive_text(peer).ptr);
    daemon_stop(daemon);
}

/* Deep enough to be parsed off the loop, where a broken message must keep its place. */
Test(jsonrpc, faults_in_a_deep_pipeline_are_answered_in_their_turn)
{
    enum { COUNT = 3000, BROKEN_EVERY = 7 };
    struct buf stream = { .arena = test_arena() };
    for (int id = 1; id <= COUNT; id++)
        frame_write(&stream, str_from(json_text("{" RELEASE ",'id':%d%s", id,
                                                id % BROKEN_EVERY ? "}" : "")));
    buf_puts(&stream, "Content-Length: x\r\n");

    pid_t daemon = daemon_start(NULL);
    struct peer *peer = peer_connect();
    peer_write(peer, buf_str(&stream));
    for (int id = 1; id <= COUNT; id++) {
        json_t *reply = peer_receive(peer);
        if (id % BROKEN_EVERY ? json_integer_value(json_at(reply, "id")) != id
                              : error_code(reply) != -32700)
            cr_assert_fail("request %d got %s", id, json_dump_text(reply));
    }
    json_t *last = peer_receive(peer);
    expect_contains(text_at(last, "error.message"), "Content-Length");
    daemon_stop(daemon);
}

Test(jsonrpc, which_catalog_serves)
{
    const char *named = write_door("named.json", "Named"),
               *usual = write_door("usual.json", "Usual");
    const char *own = write_door("project/own.json", "Own");
    write_file(scratch("project/tsuyu.json"), STR("{\"catalog\": \"own.json\"}"));
    write_file(scratch("bare/tsuyu.json"), STR("{}"));
    const struct {
        const char *params, *path;
    } cases[] = {
        { "{}", usual },
        { json_text("{'project':'%s'}", scratch("bare")), usual },
        { json_text("{'project':'%s'}", scratch("project")), own },
        { json_text("{'project':'%s','catalog':'%s'}", scratch("project"), named), named },
    };
    pid_t daemon = daemon_start(ARGV("--catalog", usual));
    struct peer *peer = peer_connect();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(text_at(peer_call(peer, "catalog/status", "%s", cases[i].params), "path"),
                         cases[i].path);
    daemon_stop(daemon);
}
