/* lsp_protocol_test.c: an editor's session from start to end, and keeping its buffers in step. */
#include "tests/support/editor.h"

#include <criterion/criterion.h>
#include <signal.h>

#define START "{\"line\":0,\"character\":0}"

static int error_code(const json_t *error)
{
    return (int)json_integer_value(json_at(error, "code"));
}

static const char *world_uri(const char *name)
{
    return uri_of(text_of("%s/Assets/%s", make_world("world"), name));
}

/* The names and places in an outline show what the server takes the buffer to be. */
static const char *outline(struct peer *peer, const char *uri)
{
    json_t *symbols =
        peer_call(peer, "textDocument/documentSymbol", "{'textDocument':{'uri':'%s'}}", uri);
    struct buf text = { .arena = test_arena() };
    for (size_t i = 0; i < json_array_size(symbols); i++) {
        const json_t *symbol = json_array_get(symbols, i);
        buf_printf(&text, "%s%s@%s:%s", i ? " " : "", text_at(symbol, "name"),
                   json_dump_text(json_at(symbol, "location.range.start.line")),
                   json_dump_text(json_at(symbol, "location.range.start.character")));
    }
    return buf_str(&text).ptr;
}

Test(lsp_protocol, requests_keep_to_the_lifecycle)
{
    scratch("");
    struct peer *peer = peer_spawn(ARGV("lsp", "--stdio"));
    cr_expect_eq(error_code(peer_call_error(peer, "workspace/symbol", "{'query':''}")), -32002);

    json_t *capabilities = editor_initialize(peer, "{}");
    cr_expect_str_eq(text_at(capabilities, "positionEncoding"), "utf-16");
    cr_expect_eq(json_integer_value(json_at(capabilities, "textDocumentSync.change")), 2);
    cr_expect_eq(error_code(peer_call_error(peer, "initialize", "{}")), -32600);
    cr_expect_eq(error_code(peer_call_error(peer, "textDocument/codeLens", "{}")), -32601);
    cr_expect_eq(error_code(peer_call_error(peer, "textDocument/hover", "{}")), -32602);
    json_t *unopened =
        peer_call_error(peer, "textDocument/hover", "%s", at_position("file:///a.uasm", START));
    expect_contains(text_at(unopened, "message"), "is not open");

    peer_call(peer, "shutdown", "null");
    cr_expect_eq(error_code(peer_call_error(peer, "workspace/symbol", "{'query':''}")), -32600);
    peer_notify(peer, "exit", "null");
    cr_expect_eq(wait_for_exit(peer->pid), 0);
}

Test(lsp_protocol, the_server_ends_with_its_editor)
{
    struct peer *abrupt = editor_start("{}");
    peer_notify(abrupt, "exit", "null");
    cr_expect_eq(wait_for_exit(abrupt->pid), 1);

    struct peer *closed = editor_start("{}");
    editor_open(closed, world_uri("a.sobakasu"), "const A = 1;");
    peer_close(closed);
    cr_expect_eq(wait_for_exit(closed->pid), 1);
}

Test(lsp_protocol, the_server_ends_with_an_editor_that_left_its_input_open)
{
    /* Another server stands in for the editor's process. */
    struct peer *editor = editor_start("{}"), *orphan = peer_spawn(ARGV("lsp"));
    peer_call(orphan, "initialize", "{'processId':%d,'capabilities':{}}", (int)editor->pid);
    kill(editor->pid, SIGKILL);
    wait_for_exit(editor->pid);
    cr_expect_eq(wait_for_exit(orphan->pid), 1);
}

Test(lsp_protocol, sessions_on_the_socket_stay_apart)
{
    const char *uri = world_uri("a.sobakasu");
    pid_t daemon = daemon_start(NULL);
    struct peer *first = peer_connect(), *second = peer_connect();
    editor_initialize(first, "{}");
    editor_initialize(second, "{}");
    editor_open(first, uri, "const FIRST = 1;");
    editor_open(second, uri, "const SECOND = 2;");
    cr_expect_str_eq(outline(first, uri), "FIRST@0:6");

    peer_call(first, "shutdown", "null");
    peer_notify(first, "exit", "null");
    while (peer_receive_text(first).ptr)
        continue;
    cr_expect_str_eq(outline(second, uri), "SECOND@0:6");
    daemon_stop(daemon);
}

Test(lsp_protocol, edits_land_where_the_editor_meant)
{
    static const struct {
        const char *encoding, *text;
        int from[2], to[2];
        const char *inserted, *outline;
    } cases[] = {
        { "utf-16", "/*扉🚪*/const A = 1;", { 0, 13 }, { 0, 14 }, "B", "B@0:13" },
        { "utf-8", "/*扉🚪*/const A = 1;", { 0, 17 }, { 0, 18 }, "B", "B@0:17" },
        { "utf-32", "/*扉🚪*/const A = 1;", { 0, 12 }, { 0, 13 }, "B", "B@0:12" },
        { "utf-16", "/*🚪*/const A = 1;", { 0, 3 }, { 0, 4 }, "", "A@0:10" }, /* inside a pair */
        { "utf-8", "/*扉*/const A = 1;", { 0, 4 }, { 0, 5 }, "", "A@0:10" },
        { "utf-16", "const A = 1;\r\n", { 0, 99 }, { 0, 99 }, "const B = 2;", "A@0:6 B@0:18" },
        { "utf-16", "const A = 1;\r\n", { 9, 9 }, { 99, 0 }, "const 扉 = 2;", "A@0:6 扉@1:6" },
        { "utf-16", "const A = 1;\r\nconst B = 2;", { 0, 12 }, { 1, 0 }, "", "A@0:6 B@0:18" },
        { "utf-16", "const A = 1;\rconst B = 2;", { 1, 6 }, { 1, 7 }, "C", "A@0:6 C@1:6" },
        { "utf-16", "/**/const A = 1;", { 0, 2 }, { 0, 2 }, "\\ud83d\\u0000", "A@0:12" },
        { "utf-16", "\uFEFFconst A = 1;", { 0, 7 }, { 0, 8 }, "B", "B@0:7" },
    };
    const char *uri = world_uri("a.sobakasu");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct peer *peer =
            editor_start(json_text("{'general':{'positionEncodings':['%s']}}", cases[i].encoding));
        editor_open(peer, uri, cases[i].text);
        editor_edit(peer, uri, 2,
                    json_text("{'line':%d,'character':%d}", cases[i].from[0], cases[i].from[1]),
                    json_text("{'line':%d,'character':%d}", cases[i].to[0], cases[i].to[1]),
                    text_of("\"%s\"", cases[i].inserted));
        const char *found = outline(peer, uri);
        cr_expect_str_eq(found, cases[i].outline, "case %zu gave %s", i, found);
        editor_quit(peer);
    }
}

Test(lsp_protocol, changes_apply_in_order_and_a_broken_one_is_told)
{
    const char *uri = world_uri("a.sobakasu");
    struct peer *peer = editor_start("{}");
    editor_open(peer, uri, "const OLD = 1;");
    peer_notify(
        peer, "textDocument/didChange",
        "{'textDocument':{'uri':'%s','version':2},'contentChanges':[{'text':'const B = 1;'},"
        "{'range':{'start':%s,'end':%s},'text':'const A = 1;\\n'}]}",
        uri, START, START);
    cr_expect_str_eq(outline(peer, uri), "A@0:6 B@1:6");

    editor_edit(peer, uri, 3, "{}", START, "\"x\"");
    expect_contains(text_at(peer_await(peer, "window/showMessage"), "params.message"), "reopen it");
    editor_quit(peer);
}

Test(lsp_protocol, one_file_is_one_document_in_any_spelling)
{
    static const char *const spellings[][2] = {
        { "file:///c%3A/My%20World/%E6%89%89.sobakasu", "file:///C:/My World/扉.sobakasu" },
        { "file:///C:/w/a.sobakasu", "file:///c%3a/w/a.sobakasu" },
    };
    const char *text = "const A = 1; const B = A;";
    struct peer *peer = editor_start("{}");
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const char *opened = spellings[i][0], *other = spellings[i][1];
        editor_open(peer, opened, text);
        editor_edit(peer, other, 2, START, START, "\"\\n\"");
        json_t *published;
        do
            published = peer_await(peer, "textDocument/publishDiagnostics");
        while (json_integer_value(json_at(published, "params.version")) != 2);
        cr_expect_str_eq(text_at(published, "params.uri"), opened);

        const char *place = at_position(other, position_after(text_of("\n%s", text), "B = A"));
        cr_expect_str_eq(text_at(peer_call(peer, "textDocument/definition", "%s", place), "0.uri"),
                         other);
    }
    editor_quit(peer);
}

Test(lsp_protocol, a_cancelled_request_is_not_run)
{
    struct peer *peer = editor_start("{}");
    struct buf both = { .arena = test_arena() };
    const char *bodies[] = {
        json_text("{'jsonrpc':'2.0','id':70,'method':'workspace/symbol','params':{'query':''}}"),
        json_text("{'jsonrpc':'2.0','method':'$/cancelRequest','params':{'id':70}}"),
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        buf_printf(&both, "Content-Length: %zu\r\n\r\n%s", strlen(bodies[i]), bodies[i]);
    peer_write(peer, buf_str(&both));
    cr_expect_eq(error_code(json_at(peer_response(peer, 70), "error")), -32800);
    editor_quit(peer);
}
