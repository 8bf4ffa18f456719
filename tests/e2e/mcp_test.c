/* `tsuyu mcp` on what the reference clients of tests/mcp never send. */
#include "os/file.h"
#include "os/path.h"
#include "tests/support/door.h"

#include <criterion/criterion.h>
#include <unistd.h>

#define META(revision)                                                                             \
    "'_meta':{'io.modelcontextprotocol/protocolVersion':'" revision "',"                           \
    "'io.modelcontextprotocol/clientCapabilities':{}}"
#define REQUEST(method, params)                                                                    \
    "{'jsonrpc':'2.0','id':1,'method':'" method "','params':{" params "}}"
#define INITIALIZE(revision) REQUEST("initialize", "'protocolVersion':'" revision "'")
#define CHECK(arguments)                                                                           \
    REQUEST("tools/call", META("2026-07-28") ",'name':'check','arguments':{" arguments "}")
#define RESOLVE(arguments)                                                                         \
    REQUEST("tools/call", META("2026-07-28") ",'name':'resolve','arguments':{" arguments "}")

static const char *answers_to(const char *lines)
{
    write_file(scratch("world/tsuyu.json"), STR("{}"));
    struct outcome run =
        run_tsuyu(ARGV("mcp", "--project", scratch("world")), str_from(double_quoted(lines)));
    cr_expect_eq(run.status, 0, "%s", run.err.ptr);
    return run.out.ptr;
}

Test(mcp, each_fault_has_the_code_that_the_protocol_gives_it)
{
    static const char *const cases[][2] = {
        { "{", "\"code\":-32700" },
        { "[]", "\"code\":-32600" },
        { "{'jsonrpc':'2.0','id':null,'method':'ping'}", "\"code\":-32600" },
        { REQUEST("prompts/list", META("2026-07-28")), "\"code\":-32601" },
        { REQUEST("tools/list", ""), "\"code\":-32602" },
        { REQUEST("tools/list", "'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28'}"),
          "\"code\":-32602" },
        { REQUEST("server/discover", META("2099-01-01")),
          "\"code\":-32022,\"message\":\"Unsupported protocol "
          "version\",\"data\":{\"supported\":[\"2026-07-28\"," },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_contains(answers_to(cases[i][0]), cases[i][1]);
}

Test(mcp, a_handshake_settles_on_a_revision_that_both_know)
{
    expect_contains(answers_to(INITIALIZE("2024-11-05")), "\"protocolVersion\":\"2024-11-05\"");
    expect_contains(answers_to(INITIALIZE("2099-01-01")), "\"protocolVersion\":\"2025-11-25\"");
}

Test(mcp, only_requests_are_answered_each_on_one_line)
{
    cr_expect_str_eq(answers_to("\xEF\xBB\xBF" REQUEST(
                         "ping", "") "\r\n\r\n"
                                     "{'jsonrpc':'2.0','method':'notifications/initialized'}\n"
                                     "[{'jsonrpc':'2.0','method':'notifications/cancelled'}]\n"
                                     "[" REQUEST("ping", "") "]"),
                     "{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{}}\n"
                     "[{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{}}]\n");
}

Test(mcp, a_query_is_csharp_outside_a_project_unless_it_names_its_rules)
{
    struct outcome outside =
        run_tsuyu(ARGV("mcp", "--project",
                       os_path_parent(test_arena(), write_file(scratch("bare/a.txt"), STR("")))),
                  str_from(double_quoted(RESOLVE("'query':'gameObject.SetActive(true)'"))));
    expect_contains(outside.out.ptr, "It compiles");
    expect_contains(answers_to(RESOLVE("'query':'Vector3 * int'")), "It compiles");
    expect_contains(answers_to(RESOLVE("'query':'Vector3 * int','rules':'sobakasu'")), "SBK2027");
}

Test(mcp, a_script_that_udonsharp_passes_over_is_not_called_clean)
{
    write_file(scratch("world/ProjectSettings/ProjectVersion.txt"), STR(""));
    const char *script = write_file(scratch("world/Assets/Editor/Tool.cs"), STR("class Tool {}"));
    expect_contains(answers_to(CHECK("'path':'Door.cs','text':'class Door {}'")),
                    "nothing was checked");
    cr_expect_null(strstr(answers_to(CHECK("'path':'Assets/Door.cs','text':'class Door {}'")),
                          "nothing was checked"));
    expect_contains(TSUYU("check", "--catalog", NEED_DATA(FULL_CATALOG), script).err.ptr,
                    "nothing was checked");
}

static const char *opening_in(struct peer *server)
{
    peer_write(server, str_from(double_quoted(
                           RESOLVE("'query':'Test.Door.Open()','rules':'sobakasu'") "\n")));
    struct buf line = { .arena = test_arena() };
    for (char byte; read(server->in, &byte, 1) == 1 && byte != '\n';)
        buf_putc(&line, byte);
    return buf_str(&line).ptr;
}

/* With a stamp that is too recent to trust, the project would simply be opened again. */
static void write_settings(const char *json)
{
    const char *path = write_file(scratch("world/tsuyu.json"), str_from(double_quoted(json)));
    for (struct os_stamp stamp; os_look(path, &stamp) && stamp.is_recent;)
        usleep(10 * 1000);
}

Test(mcp, a_session_follows_its_project_and_outlasts_the_daemon)
{
    write_door("world/c.json", "Open");
    write_settings("{'catalog':'c.json'}");
    struct peer *server = peer_spawn(ARGV("mcp", "--project", scratch("world")));
    expect_contains(opening_in(server), "It compiles");
    write_door("world/c.json", "Shut");
    cr_expect_null(strstr(opening_in(server), "It compiles"));

    write_door("world/d.json", "Open");
    write_settings("{'catalog':'d.json'}");
    expect_contains(opening_in(server), "It compiles");
    cr_expect_eq(TSUYU("stop").status, 0);
    expect_contains(opening_in(server), "It compiles");
    cr_expect_eq(TSUYU("status").status, 0, "it answered without starting a new daemon");

    write_settings("{'catalog':'d.json','deny':['Test.Door']}");
    expect_contains(opening_in(server), "denied");
    peer_close(server);
    cr_expect_eq(wait_for_exit(server->pid), 0);
}

Test(mcp, a_link_leads_to_nothing_outside_the_project)
{
    write_file(scratch("elsewhere/secret.uasm"), STR("secret"));
    write_file(scratch("world/Assets/own.uasm"), STR("own"));
    cr_assert_eq(symlink(scratch("elsewhere"), scratch("world/Assets/link")), 0);
    expect_contains(answers_to(CHECK("'paths':['Assets/link/secret.uasm']")),
                    "is outside the project");
    expect_contains(answers_to(CHECK("'path':'Assets/link/new/a.uasm','text':''")),
                    "is outside the project");

    write_file(scratch("world/Assets/sibling.uasm"), STR("sibling"));
    cr_assert_eq(symlink(scratch("elsewhere/secret.uasm"), scratch("world/Assets/secret.uasm")), 0);
    const char *whole = answers_to(CHECK(""));
    expect_contains(whole, "Assets/sibling.uasm:1:1");
    expect_contains(whole, "Assets/own.uasm:1:1");
    cr_expect_null(strstr(whole, "secret"), "%s", whole);
}
