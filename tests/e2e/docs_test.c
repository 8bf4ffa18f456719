/* The manual's examples are run, and its links are followed.
 *
 * A line "$ command" in any fenced block runs in a shell, in a folder that the blocks of one page
 * share. That starts as a copy of tests/fixtures/docs/PAGE, or empty. The lines after the command
 * are its standard output, where "..." stands for any number of lines. Every other command
 * must be one that another test runs.
 */
#include "os/path.h"
#include "tests/support/manual.h"

#include <criterion/criterion.h>
#include <sys/stat.h>
#include <unistd.h>

static bool lines_match(const str_vec *expected, size_t e, const str_vec *actual, size_t a)
{
    if (e == expected->count)
        return a == actual->count;
    if (str_is(expected->items[e], "..."))
        return lines_match(expected, e + 1, actual, a) ||
               (a < actual->count && lines_match(expected, e, actual, a + 1));
    return a < actual->count && str_eq(expected->items[e], actual->items[a]) &&
           lines_match(expected, e + 1, actual, a + 1);
}

static void check_command(const char *page, const char *folder, struct str command,
                          const str_vec *expected)
{
    struct outcome run = run_in_shell(folder, command, STR(""));
    str_vec actual = lines_of(run.out),
            with_errors = lines_of(arena_concat(test_arena(), run.out, run.err));
    cr_expect(lines_match(expected, 0, &actual, 0) || lines_match(expected, 0, &with_errors, 0),
              "%s: %.*s printed:\n%s%s", page, STR_ARG(command), run.out.ptr, run.err.ptr);
}

static size_t check_page(const char *page, const char *folder)
{
    str_vec lines = lines_of(read_file(page)), expected = { 0 };
    struct str command = { 0 };
    size_t count = 0;
    bool is_fenced = false;
    for (size_t i = 0; i < lines.count; i++) {
        struct str line = lines.items[i];
        bool is_fence = str_starts_with(line, STR("```"));
        bool is_command = is_fenced && str_strip_prefix(&line, STR("$ "));
        if (!is_fence && !is_command) {
            vec_push(test_arena(), &expected, line);
            continue;
        }
        if (command.len)
            check_command(page, folder, command, &expected);
        count += is_command;
        command = is_command ? line : STR("");
        expected.count = 0;
        is_fenced ^= is_fence;
    }
    return count;
}

Test(docs, the_commands_print_what_the_pages_show)
{
    str_vec paths = manual_pages();
    size_t count = 0;
    for (size_t i = 0; i < paths.count; i++) {
        const char *folder = scratch(text_of("page%zu", i));
        struct str name = str_from(os_path_name(paths.items[i].ptr));
        str_strip_suffix(&name, STR(".md"));
        const char *files = text_of("tests/fixtures/docs/%.*s", STR_ARG(name));
        if (access(files, F_OK) == 0)
            cr_assert_eq(run_program(ARGV("cp", "-RL", files, folder), STR("")).status, 0);
        else
            mkdir(folder, 0700);
        count += check_page(paths.items[i].ptr, folder);
    }
    cr_expect_gt(count, 0);
}

/* A line that is not a comment has those words in a row. */
static bool file_has(const char *path, const char *words)
{
    const char *script = "grep -v '^ *\\(#\\|//\\)' \"$0\" | grep -qwF -e \"$1\"";
    return run_program(ARGV("sh", "-c", script, path, words), STR("")).status == 0;
}

/* The variables that follow a target only say where to install, or how much to do. */
static bool is_made_by_a_test(struct str arguments)
{
    struct str target;
    str_cut(arguments, STR(" "), &target, &arguments);
    if (str_is(target, "test")) /* `check` has it */
        target = STR("check");
    str_vec in_ci = lines_of(run_program(ARGV(".ci/run", "--list"), STR("")).out);
    for (size_t i = 0; i < in_ci.count; i++) {
        if (str_eq(in_ci.items[i], target))
            return true;
    }
    return file_has("tests/install/run", text_of("in_clone make %.*s", STR_ARG(target)));
}

static bool is_run_by_a_test(struct str command)
{
    static const char *const scripts[] = { "tests/editors/vscode.ts",
                                           "tests/editors/vscode.test.ts", "tests/install/run",
                                           "tests/install/use-library" };
    if (is_for_a_project(command))
        return true;
    str_strip_prefix(&command, STR("sudo "));
    if (str_strip_prefix(&command, STR("make ")))
        return is_made_by_a_test(command);
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        if (file_has(scripts[i], command.ptr))
            return true;
    }
    return false;
}

Test(docs, every_other_command_is_run_by_some_test)
{
    str_vec paths = manual_pages();
    for (size_t i = 0; i < paths.count; i++) {
        str_vec commands = manual_commands(paths.items[i].ptr);
        for (size_t k = 0; k < commands.count; k++)
            cr_expect(is_run_by_a_test(commands.items[k]), "%s: no test runs `%s`",
                      paths.items[i].ptr, commands.items[k].ptr);
    }
}

Test(docs, a_command_is_found_wherever_it_stands)
{
    static const char page[] =
        "Run `brew\nupdate`, `check --fix` or `scoop install tsuyu`, but not `a + b` or "
        "`tsuyu`.\n\n"
        "| Target | Does |\n|---|---|\n| `this`, `that` | See `make more` |\n\n"
        "```sh\nfetch it  # a comment\n```\n```yaml\n- run: tsuyu check\n```\n";
    static const char *const expected[] = {
        "brew update", "tsuyu check --fix", "scoop install tsuyu", "make this", "make that",
        "make more",   "fetch it",          "tsuyu check"
    };
    str_vec found = manual_commands(write_file(scratch("page.md"), str_from(page)));
    cr_assert_eq(found.count, COUNT_OF(expected));
    for (size_t i = 0; i < found.count; i++) {
        cr_expect_str_eq(found.items[i].ptr, expected[i]);
        cr_expect_eq(is_run_by_a_test(found.items[i]),
                     str_starts_with(found.items[i], STR("tsuyu ")));
    }
}

Test(docs, every_relative_link_leads_to_a_file)
{
    str_vec paths = manual_pages();
    for (size_t i = 0; i < paths.count; i++) {
        struct str text = read_file(paths.items[i].ptr), before, target, anchor;
        while (str_cut(text, STR("]("), &before, &text)) {
            str_cut(text, STR(")"), &target, &text);
            str_cut(target, STR("#"), &target, &anchor);
            bool is_file =
                str_ends_with(target, STR(".md")) || str_find(target, STR("/")) != STR_NOT_FOUND;
            if (is_file && !str_starts_with(target, STR("http")))
                cr_expect_eq(access(text_of("%s%.*s", i ? "docs/" : "", STR_ARG(target)), F_OK), 0,
                             "%s: %.*s", paths.items[i].ptr, STR_ARG(target));
        }
    }
}
