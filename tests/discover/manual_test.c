/* manual_test.c: each tsuyu command that the manual shows without its output succeeds in a Unity
 * project. The commands of one page share a project. */
#include "tests/discover/fixture.h"
#include "tests/support/editor.h"
#include "tests/support/manual.h"

#include <criterion/criterion.h>

/* What a reader puts in place of the first of each pair. */
static const char *const placeholders[][2] = {
    { "[PATH]", "Assets" },
    { "PATH...", "Assets" },
    { "COMMAND", "check" },
    { "C:/Users/you/MyWorld", "." },
    { "claude mcp add tsuyu -- ", "" },
    { "codex mcp add tsuyu -- ", "" },
};

/* A sentence may name one of these, and leave out the operands that it needs. */
static const char *const operands[][2] = {
    { "tsuyu check", "Assets" },
    { "tsuyu check --fix", "Assets" },
    { "tsuyu check --json", "Assets" },
    { "tsuyu format", "Assets" },
    { "tsuyu run", "Assets/idle.uasm" },
    { "tsuyu search", "position" },
    { "tsuyu serve --catalog", "api.json" },
};

static const char *make_project(const char *name)
{
    static const char script[] =
        "cp -R \"My World\" $name && cp -RL \"$fixture\"/* $name && cd $name && mkdir Tests &&"
        "cp door.test.json Tests && cp ../starter.json api.json &&"
        "printf '.data_start .data_end .code_start .export _start _start: JUMP, 0xFFFFFFFC "
        ".code_end'"
        " >Assets/idle.uasm && tsuyu format Assets &&"
        "tsuyu catalog generate -o old.json && cp old.json new.json &&"
        "cp old.json udon-api-catalog.json && echo '{\"catalog\": \"api.json\"}' >tsuyu.json";
    const char *whole =
        text_of("name=%s fixture='%s'; %s", name, fixture_path("docs/testing"), script);
    struct outcome made = run_in_shell(scratch(""), str_from(whole), STR(""));
    cr_assert_eq(made.status, 0, "%s", made.err.ptr);
    return scratch(name);
}

static const char *filled_in(const char *command)
{
    for (size_t i = 0; i < COUNT_OF(placeholders); i++) {
        if (strstr(command, placeholders[i][0]))
            command = replaced(command, placeholders[i][0], placeholders[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        if (strcmp(command, operands[i][0]) == 0)
            return text_of("%s %s", command, operands[i][1]);
    }
    return command;
}

/* These need what other tests build: the guide's compiler, and the Python plugin. */
static bool is_run_elsewhere(const char *command)
{
    if (strstr(command, "piano.uasm"))
        return strstr(read_file("tests/csharp/toy").ptr, command);
    return strcmp(command, "tsuyu run --mock") == 0 &&
           strstr(read_file("tests/python/mock_test.c").ptr, "\"--mock\"");
}

static const char *framed(const char *message)
{
    const char *body = json_text("{'jsonrpc':'2.0',%s}", double_quoted(message));
    return text_of("Content-Length: %zu\r\n\r\n%s", strlen(body), body);
}

/* For a command that reads its standard input: what it is given, and a part of its answer. */
static struct str input_for(struct str command, const char **answer)
{
    *answer = "serverInfo";
    if (str_starts_with(command, STR("tsuyu mcp")))
        return str_from(json_text("{'jsonrpc':'2.0','id':1,'method':'initialize','params':"
                                  "{'protocolVersion':'2025-06-18','capabilities':{}}}\n"));
    if (str_starts_with(command, STR("tsuyu lsp")))
        return str_from(text_of("%s%s%s",
                                framed("'id':1,'method':'initialize','params':{'capabilities':{}}"),
                                framed("'id':2,'method':'shutdown'"), framed("'method':'exit'")));
    *answer = str_ends_with(command, STR(" -")) ? "UnityEngineTime.__get_time" : "";
    return STR("Time.time\n");
}

static void run_command(const char *page, const char *project, const char *shown)
{
    struct str command = str_from(filled_in(shown));
    const char *answer;
    struct str input = input_for(command, &answer);
    if (str_starts_with(command, STR("tsuyu serve"))) /* or it would stay for ten minutes */
        command = str_from(text_of("tsuyu stop; %s --idle-timeout 0.001", command.ptr));
    struct outcome run = run_in_shell(project, command, input);
    int worst = str_starts_with(command, STR("tsuyu resolve '")); /* "no" is an answer too */
    cr_expect(run.status <= worst && strstr(run.out.ptr, answer), "%s: `%s` exited with %d:\n%s%s",
              page, shown, run.status, run.out.ptr, run.err.ptr);
}

Test(manual, the_commands_for_a_project_succeed_in_one)
{
    install_project();
    write_file(scratch("starter.json"), starter_json());
    str_vec pages = manual_pages();
    size_t count = 0;
    for (size_t i = 0; i < pages.count; i++) {
        const char *page = pages.items[i].ptr, *project = make_project(text_of("page%zu", i));
        str_vec commands = manual_commands(page);
        for (size_t k = 0; k < commands.count; k++) {
            if (!is_for_a_project(commands.items[k]) || is_run_elsewhere(commands.items[k].ptr))
                continue;
            run_command(page, project, commands.items[k].ptr);
            count++;
        }
    }
    cr_expect_gt(count, 0);
}
