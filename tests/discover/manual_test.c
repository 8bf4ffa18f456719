/* manual_test.c: the manual's commands that need a Unity project, run in the fixture's. Those with
 * their output on the page are in tests/e2e/docs_test.c, and the guide's in tests/csharp/toy. */
#include "tests/discover/fixture.h"

#include <criterion/criterion.h>
#include <glob.h>

static size_t run_commands_of(const char *page, const char *project)
{
    size_t count = 0;
    bool is_shell = false;
    for (struct str line, rest = read_file(page); str_cut(rest, STR("\n"), &line, &rest);) {
        is_shell = str_starts_with(line, STR("```")) ? str_is(line, "```sh") : is_shell;
        if (!is_shell || !str_strip_prefix(&line, STR("tsuyu ")))
            continue;
        const char *script = text_of("cd \"$1\" && \"$0\" %.*s", STR_ARG(line));
        struct outcome run = run_program(ARGV("sh", "-c", script, tsuyu_path(), project), STR(""));
        cr_expect_eq(run.status, 0, "%s: %.*s: %s", page, STR_ARG(line), run.err.ptr);
        count++;
    }
    return count;
}

Test(manual, the_commands_for_a_project_succeed_in_one)
{
    const char *project = install_project();
    write_file(text_of("%s/Assets/idle.uasm", project),
               STR(".data_start\n.data_end\n.code_start\n.code_end\n"));
    write_file(text_of("%s/idle.test.json", project),
               STR("{\"scenarios\": [{\"name\": \"idle\", \"steps\": [{\"frames\": 1}]}]}"));

    glob_t pages;
    size_t count = 0;
    cr_assert_eq(glob("docs/*.md", 0, NULL, &pages), 0);
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        if (strcmp(pages.gl_pathv[i], "docs/compilers.md") != 0)
            count += run_commands_of(pages.gl_pathv[i], project);
    }
    globfree(&pages);
    cr_expect_gt(count, 0);
}
