/* fix_test.c: every safe fix at once, from `tsuyu check --fix` and in an editor. */
#include "tests/support/editor.h"

#include <criterion/criterion.h>
#include <unistd.h>

#define EARLIER                                                                                    \
    "\uFEFF// 扉\r\nuse unity.time;\r\n\r\nfn now -> f32 {\r\n  time.delta_time\r\n}\r\n"
#define TODAY                                                                                      \
    "\uFEFF// 扉\r\nuse unity::time;\r\n\r\nfunction now -> f32 {\r\n  time::delta_time\r\n}\r\n"

static const char *world;

static void enter_world(void)
{
    world = make_world("world");
    cr_assert_eq(chdir(world), 0);
}

TestSuite(fix, .init = enter_world);

Test(fix, a_file_keeps_its_mark_and_line_ends)
{
    write_file("Assets/old.sobakasu", STR(EARLIER));
    struct outcome fixed = TSUYU("check", "--fix", "Assets");
    cr_expect_eq(fixed.status, 0, "%s", fixed.out.ptr);
    cr_expect_str_eq(fixed.err.ptr, "tsuyu: Assets/old.sobakasu: made 3 fixes\n");
    cr_expect_str_eq(read_file("Assets/old.sobakasu").ptr, TODAY);
}

Test(fix, a_guess_and_the_installed_package_are_left_alone)
{
    const char *typo = "use unity::time;\nfunction f -> f32 { time::delta_tmie }\n";
    const char *installed = "Packages/com.skytomo221.sobakasu/old.sobakasu";
    write_file("Assets/typo.sobakasu", str_from(typo));
    write_file(installed, STR(EARLIER));
    struct outcome fixed = TSUYU("check", "--fix", ".");
    cr_expect_eq(fixed.status, 1);
    expect_contains(fixed.err.ptr, "installed packages are not fixed");
    cr_expect_str_eq(read_file("Assets/typo.sobakasu").ptr, typo);
    cr_expect_str_eq(read_file(installed).ptr, EARLIER);
}

Test(fix, a_code_that_is_turned_off_is_neither_reported_nor_fixed)
{
    write_file("Assets/old.sobakasu", STR("fn f {}\n"));
    json_t *found = json_of(TSUYU("check", "--json", "Assets").out);
    cr_assert(json_is_true(json_at(found, "diagnostics.0.fixes.0.safe")));
    write_file("tsuyu.json",
               str_from(json_text("{'disable':['%s']}", text_at(found, "diagnostics.0.code"))));
    struct outcome fixed = TSUYU("check", "--fix", "Assets");
    cr_expect(fixed.status == 0 && fixed.out.len == 0 && fixed.err.len == 0, "%s%s", fixed.out.ptr,
              fixed.err.ptr);
}

Test(fix_in_editor, one_action_makes_them_all)
{
    const char *uri = uri_of(text_of("%s/Assets/old.sobakasu", make_world("world")));
    struct peer *peer = editor_start(rich_capabilities);
    editor_open(peer, uri, EARLIER);
    json_t *actions =
        peer_call(peer, "textDocument/codeAction",
                  "{'textDocument':{'uri':'%s'},'context':{'only':['source.fixAll']}}", uri);
    cr_assert_eq(json_array_size(actions), 1);
    json_t *edit = json_at(json_object_get(json_at(actions, "0.edit.changes"), uri), "0");
    cr_expect_str_eq(
        json_dump_text(json_at(edit, "range")),
        json_text("{'start':{'line':1,'character':0},'end':{'line':5,'character':0}}"));
    cr_expect_str_eq(text_at(edit, "newText"),
                     "use unity::time;\r\n\r\nfunction now -> f32 {\r\n  time::delta_time\r\n");
    editor_quit(peer);
}
