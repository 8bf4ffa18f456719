/* The manual's examples are run, and its links are followed.
 *
 * A line "$ command" in any fenced block runs in a shell, in a folder that the blocks of one page
 * share. That starts as a copy of tests/fixtures/docs/PAGE, or empty. The lines after the command
 * are its standard output, where "..." stands for any number of lines.
 */
#include "base/vec.h"
#include "os/path.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

static str_vec lines_of(struct str text)
{
    str_vec lines = { 0 };
    for (struct str line; text.len;) {
        str_cut(text, STR("\n"), &line, &text);
        vec_push(test_arena(), &lines, line);
    }
    return lines;
}

static str_vec pages(void)
{
    str_vec paths = { 0 };
    glob_t found;
    cr_assert_eq(glob("docs/*.md", 0, NULL, &found), 0);
    vec_push(test_arena(), &paths, STR("README.md"));
    for (size_t i = 0; i < found.gl_pathc; i++)
        vec_push(test_arena(), &paths, arena_str(test_arena(), str_from(found.gl_pathv[i])));
    globfree(&found);
    return paths;
}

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
    const char *script = text_of(
        "cd \"$1\" || exit; binary=$0; tsuyu() { \"$binary\" \"$@\"; }; %.*s", STR_ARG(command));
    struct outcome run = run_program(ARGV("sh", "-c", script, tsuyu_path(), folder), STR(""));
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
    str_vec paths = pages();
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

Test(docs, every_relative_link_leads_to_a_file)
{
    str_vec paths = pages();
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
