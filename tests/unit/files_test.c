/* files_test.c: the file store's changes, how fixes are applied, and how notes name files. */
#include "lang/files.h"
#include "lang/fixes.h"
#include "lang/report.h"
#include "os/path.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>

static bool wants_all(void *context, const struct os_entry *entry)
{
    (void)context;
    (void)entry;
    return true;
}

static const char *changes_of(struct files *files)
{
    files_look(files);
    str_vec paths = files_take_changes(files, test_arena());
    struct buf names = { .arena = test_arena() };
    for (size_t i = 0; i < paths.count; i++)
        buf_printf(&names, "%s%s", i ? " " : "", os_path_name(paths.items[i].ptr));
    return buf_str(&names).ptr;
}

static const char *text_in(struct files *files, const char *path)
{
    struct file file;
    struct error err;
    files_read(files, test_arena(), path, &file, &err);
    return file.text.ptr;
}

Test(files, only_another_text_is_a_change)
{
    struct files files = { 0 };
    const char *path = write_file(scratch("a"), STR("\uFEFFone"));
    cr_expect_str_eq(text_in(&files, path), "one");
    write_file(path, STR("one"));
    files_set_unsaved(&files, path, STR("one"));
    cr_expect_str_eq(changes_of(&files), "");

    files_set_unsaved(&files, path, STR("two"));
    cr_expect_str_eq(changes_of(&files), "a");
    cr_expect_str_eq(text_in(&files, path), "two");
    write_file(path, STR("two"));
    files_drop_unsaved(&files, path);
    cr_expect_str_eq(changes_of(&files), "");

    write_file(path, STR("six"));
    cr_expect_str_eq(changes_of(&files), "a");
    os_remove_file(path);
    cr_expect_str_eq(changes_of(&files), "a");
    cr_expect_str_eq(changes_of(&files), "");
    write_file(path, STR(""));
    cr_expect_str_eq(changes_of(&files), "a");
    files_close(&files);
}

Test(files, a_listed_folder_is_followed_until_its_cache_closes)
{
    struct files files = { 0 };
    int cache;
    write_file(scratch("in/a"), STR(""));
    cr_expect_eq(files_list(&files, test_arena(), scratch("in"), wants_all, &cache).count, 1);
    write_file(scratch("in/a"), STR("never read"));
    write_file(scratch("in/deep/b"), STR(""));
    cr_expect_str_eq(changes_of(&files), "b");
    os_remove_file(scratch("in/a"));
    cr_expect_str_eq(changes_of(&files), "a");

    files_unfollow(&files, &cache);
    write_file(scratch("in/c"), STR(""));
    cr_expect_str_eq(changes_of(&files), "");
    files_close(&files);
}

/* Each x is to become a y, with a first line that declares it; a z may or may not mean y. */
static void diagnose_letters(const struct analysis *a, diagnostic_vec *out)
{
    static const struct code code = { "letter", SEVERITY_ERROR };
    for (uint32_t at = 0; at < a->source.text.len; at++) {
        char c = a->source.text.ptr[at];
        if (c != 'x' && c != 'z')
            continue;
        struct span span = { at, at + 1 };
        struct diagnostic *found = diagnostic_report(a->arena, out, span, &code, "wrong");
        struct fix *fix = diagnostic_suggest(a->arena, found, span, STR("y"));
        fix->is_safe = c == 'x';
        if (!str_starts_with(a->source.text, STR("use y")))
            vec_push(a->arena, &fix->edits, { .text = STR("use y\n") });
    }
}

Test(fixes, safe_ones_are_applied_until_none_is_left)
{
    struct language letters = { .comment = "#", .diagnose = diagnose_letters };
    struct environment environment = { 0 };
    struct analysis a = { test_arena(),
                          &environment,
                          NULL,
                          { "letters", STR(" xxx z\r\n x\n x # tsuyu-ignore letter\r\n") } };
    size_t count = 0;
    cr_expect_str_eq(fixes_apply_safe(&letters, &a, &count).ptr,
                     "use y\r\n yyy z\r\n y\n x # tsuyu-ignore letter\r\n");
    cr_expect_eq(count, 4);

    environment.disabled_codes = (str_vec){ &STR("LETTER"), 1 };
    cr_expect_eq(fixes_apply_safe(&letters, &a, &count).ptr, a.source.text.ptr);
}

Test(report, a_note_names_its_file_as_the_user_named_the_first)
{
    static const char *const cases[][3] = {
        { "Assets/a.cs", "/w/Packages/b.cs", "Packages/b.cs:" },
        { "../x/Assets/a.cs", "/w/Packages/b.cs", "../x/Packages/b.cs:" },
        { "a.cs", "/w/Assets/b.cs", "b.cs:" },
        { "a.cs", "/w/Packages/b.cs", "/w/Packages/b.cs:" },
        { "./a.cs", "/w/Assets/a.cs", "./a.cs:" },
        { "/w/Assets/a.cs", "/w/b.cs", "/w/b.cs:" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct note note = { { { cases[i][1], STR("") } } };
        struct buf out = { .arena = test_arena() };
        report_notes(&out, &(struct reported_file){ str_from(cases[i][0]), "/w/Assets/a.cs" },
                     &(struct diagnostic){ .notes = { &note, 1 } });
        cr_expect(str_starts_with(buf_str(&out), str_from(cases[i][2])), "%s", out.ptr);
    }
}
