/* check_test.c: `tsuyu check`. */
#include "tests/support/editor.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define TYPO "use unity::time;\nfunction f { /*扉🚪*/ time::delta_tmie; }\n"

static void enter_world(void)
{
    cr_assert_eq(chdir(make_world("world")), 0);
}

TestSuite(check, .init = enter_world);

Test(check, a_clean_project_prints_nothing)
{
    write_file("Library/cached.uasm", STR("not assembly"));
    write_file("Assets/.hidden/a.sobakasu", STR("not a script"));
    struct outcome clean = TSUYU("check", ".", WORLD_LIBRARY);
    cr_expect_eq(clean.status, 0);
    cr_expect_str_eq(text_of("%s%s", clean.out.ptr, clean.err.ptr), "");
    cr_expect_eq(TSUYU("check", "Library").status, 1);
}

Test(check, a_finding_is_one_line_however_the_file_was_saved)
{
    const char *saved[] = { TYPO, "\uFEFF" TYPO, replaced(TYPO, "\n", "\r\n") };
    for (size_t i = 0; i < COUNT_OF(saved); i++) {
        write_file("Assets/Library/扉 1.sobakasu", str_from(saved[i]));
        struct outcome found = TSUYU("check", "Assets", "./Assets/Library");
        cr_expect_eq(found.status, 1);
        cr_expect_eq(count_lines(found.out.ptr), 1, "%s", found.out.ptr);
        cr_expect(str_starts_with(found.out, STR("Assets/Library/扉 1.sobakasu:2:27: error: ")),
                  "%s", found.out.ptr);
        cr_expect(str_ends_with(found.out, STR("]\n")));
    }
}

Test(check, a_warning_is_printed_and_does_not_fail)
{
    write_file("Assets/new.sobakasu", STR("behavior { on avatar_changed {} }"));
    struct outcome warned = TSUYU("check", "Assets");
    cr_expect_eq(warned.status, 0);
    expect_contains(warned.out.ptr, "warning: Udon has the event");
}

Test(check, json_has_places_and_fixes)
{
    write_file("Assets/typo.sobakasu", STR(TYPO));
    json_t *report = json_of(TSUYU("check", "--json", "Assets").out);
    cr_expect_eq(json_integer_value(json_at(report, "files")), 3);
    cr_expect_eq(json_integer_value(json_at(report, "errors")), 1);
    cr_expect_str_eq(text_at(report, "diagnostics.0.path"), "Assets/typo.sobakasu");
    cr_expect_str_eq(
        json_dump_text(json_at(report, "diagnostics.0.fixes.0.edits")),
        json_text("[{'line':2,'column':27,'endLine':2,'endColumn':37,'text':'delta_time'}]"));
}

static const char *run_on_terminal(const char *const *argv)
{
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    cr_assert(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    int screen = open(ptsname(terminal), O_RDWR | O_NOCTTY);
    pid_t pid = spawn(argv, -1, screen, screen);
    close(screen);

    struct buf shown = { .arena = test_arena() };
    for (ssize_t got; (got = read(terminal, buf_reserve(&shown, BUFSIZ), BUFSIZ)) > 0;)
        shown.len += (size_t)got;
    wait_for_exit(pid);
    return buf_str(&shown).ptr;
}

Test(check, a_terminal_gets_the_line_and_a_caret)
{
    write_file("Assets/typo.sobakasu", STR(TYPO));
    setenv("NO_COLOR", "1", 1);
    const char *shown = run_on_terminal(ARGV(tsuyu_path(), "check", "Assets"));
    expect_contains(shown, "    2 | function f { /*扉🚪*/ time::delta_tmie; }\r\n"
                           "      |                             ^~~~~~~~~~ Change to 'delta_time'");
    expect_contains(shown, "1 error and 0 warnings in 3 files");
}

Test(check, other_encodings_get_one_error)
{
    const struct str saved[] = { STR("# \x94\xE0\n\x94\xE0 ?"), STR("\xFF\xFE#\0 \0a\0") };
    for (size_t i = 0; i < COUNT_OF(saved); i++) {
        struct outcome found = TSUYU("check", write_file(i ? "A.UASM" : "a.sobakasu", saved[i]));
        cr_expect_eq(count_lines(found.out.ptr), 1);
        expect_contains(found.out.ptr, "error: this file is not UTF-8");
    }
}

Test(check, the_policy_applies_and_a_pattern_that_matches_nothing_is_told)
{
    write_file("tsuyu.json",
               str_from(json_text("{'deny':['UnityEngine.GameObject.SetActive','No.Such']}")));
    struct outcome found = TSUYU("check", "Assets");
    cr_expect_eq(found.status, 1);
    expect_contains(found.out.ptr, "Assets/door.sobakasu:18:16: error: ");
    expect_contains(found.out.ptr, "Assets/hide.uasm:13:");
    cr_expect_eq(count_lines(found.err.ptr), 1);
    expect_contains(found.err.ptr, "No.Such");
}

Test(check, a_stale_catalog_is_told_once)
{
    write_file("Packages/com.vrchat.worlds/package.json",
               str_from(json_text("{'name':'com.vrchat.worlds','version':'9.9.9'}")));
    struct outcome stale = TSUYU("check", "Assets", WORLD_LIBRARY);
    cr_expect_eq(stale.status, 0);
    cr_expect_eq(count_lines(stale.err.ptr), 1);
    expect_contains(stale.err.ptr, "9.9.9");
}

Test(check, trouble_exits_with_2_and_names_its_cause)
{
    write_file("../bare/a.uasm", read_file("Assets/hide.uasm"));
    write_file("../notes/a.txt", STR("{"));
    const struct {
        const char *const *arguments;
        const char *cause;
    } cases[] = {
        { ARGV("check", "../bare"), "/bare; pass --catalog" },
        { ARGV("check", "Assets", "missing.uasm"), "missing.uasm" },
        { ARGV("check", "../notes/a.txt"), "not a .cs, .sobakasu or .uasm file" },
        { ARGV("check", "../notes"), "no .cs, .sobakasu or .uasm file in ../notes" },
        { ARGV("check", "--catalog", "../notes/a.txt", "Assets"), "a.txt" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct outcome failed = run_tsuyu(cases[i].arguments, STR(""));
        cr_expect_eq(failed.status, 2, "%s", cases[i].cause);
        cr_expect_eq(count_lines(failed.err.ptr), 1, "%s", failed.err.ptr);
        expect_contains(failed.err.ptr, cases[i].cause);
    }
    cr_expect_eq(TSUYU("check", "--catalog", WORLD_CATALOG, "../bare").status, 0);
}

Test(check_samples, are_clean_with_the_full_catalog)
{
    scratch("");
    const char *catalog = NEED_DATA(FULL_CATALOG), *samples = NEED_DATA("../samples");
    struct outcome clean =
        TSUYU("check", "--catalog", catalog, samples, text_of("%s/" WORLD_LIBRARY, samples));
    cr_expect_eq(clean.status, 0);
    /* The compiler gives this reminder for every pickup event. */
    cr_expect_str_eq(strchr(clean.out.ptr, '['), "[SBK2042]\n");
    cr_expect_str_empty(clean.err.ptr);
}
