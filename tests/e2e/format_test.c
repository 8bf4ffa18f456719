/* format_test.c: `tsuyu format`, and formatting in an editor. */
#include "tests/support/editor.h"

#include <criterion/criterion.h>
#include <unistd.h>

#define LOOSE "\uFEFFfunction 扉{\r\nlet a=1;\r\nlet b=2;\r\n}"
#define TIDY "\uFEFFfunction 扉 {\r\n  let a = 1;\r\n  let b = 2;\r\n}\r\n"

static const char *world;

static void enter_scratch(void)
{
    world = make_world(".elsewhere");
    cr_assert_eq(chdir(scratch("")), 0);
}

TestSuite(format_command, .init = enter_scratch);

Test(format_command, it_rewrites_in_place_unless_it_only_checks)
{
    write_file("Assets/扉.sobakasu", STR(LOOSE));
    write_file("Packages/com.vrchat.worlds/a.sobakasu", STR(LOOSE));
    struct outcome checked = TSUYU("format", "--check", ".");
    cr_expect_eq(checked.status, 1);
    cr_expect_str_eq(checked.out.ptr, "./Assets/扉.sobakasu\n");
    cr_expect_str_eq(read_file("Assets/扉.sobakasu").ptr, LOOSE);

    cr_expect_eq(TSUYU("format", ".").status, 0);
    cr_expect_str_eq(read_file("Assets/扉.sobakasu").ptr, TIDY);
    cr_expect_str_eq(read_file("Packages/com.vrchat.worlds/a.sobakasu").ptr, LOOSE);
    checked = TSUYU("format", "--check", ".");
    cr_expect(checked.status == 0 && checked.out.len == 0);
}

Test(format_command, a_file_with_a_syntax_error_is_left_alone)
{
    write_file("a.sobakasu", STR("const  A =\n  ;"));
    write_file("b.sobakasu", STR("const  A = \"\x94\xe0\";"));
    write_file("c.sobakasu", STR(LOOSE));
    struct outcome done = TSUYU("format", ".");
    cr_expect_eq(done.status, 1);
    expect_contains(done.err.ptr, "a.sobakasu:1:8: left as it is, because of a syntax error");
    expect_contains(done.err.ptr, "not UTF-8");
    cr_expect_str_eq(read_file("a.sobakasu").ptr, "const  A =\n  ;");
    cr_expect_str_eq(read_file("c.sobakasu").ptr, TIDY);
}

Test(format_command, an_editor_formats_a_range_or_is_told_why_not)
{
    struct peer *peer = editor_start("{}");
    const char *uri = uri_of(text_of("%s/Assets/a.sobakasu", world));
    editor_open(peer, uri, LOOSE);
    const char *document = json_text("'textDocument':{'uri':'%s'}", uri);
    cr_expect_eq(json_array_size(peer_call(peer, "textDocument/formatting", "{%s}", document)), 8);
    json_t *edits = peer_call(
        peer, "textDocument/rangeFormatting",
        "{%s,'range':{'start':{'line':1,'character':4},'end':{'line':2,'character':0}}}", document);
    cr_assert_eq(json_array_size(edits), 3);
    cr_expect_str_eq(text_at(edits, "0.newText"), "  ");
    cr_expect_eq(json_integer_value(json_at(edits, "2.range.end.line")), 1);

    editor_open(peer, uri, "\nconst  A = ;");
    cr_expect(json_is_null(peer_call(peer, "textDocument/formatting", "{%s}", document)));
    expect_contains(text_at(peer_await(peer, "window/showMessage"), "params.message"),
                    "a.sobakasu is not formatted, since line 2");
    editor_quit(peer);
}
