/* source_check_test.c: source/check on the socket. */
#include "tests/support/editor.h"

#include <criterion/criterion.h>

#define TYPO "use unity::time;\nfunction f { /*🚪*/ time::delta_tmie; }\n"
#define TIME WORLD_LIBRARY "unity/time.library.sobakasu"

static const char *world;
static struct peer *peer;

static void connect_to_world(void)
{
    world = make_world("world");
    peer = peer_connect();
}

TestSuite(source_check, .init = connect_to_world);

static json_t *check(const char *files, const char *more)
{
    return peer_call(peer, "source/check", "{'project':'%s','files':[%s]%s}", world, files, more);
}

static const char *unsaved(const char *path, const char *text)
{
    return json_text("{'path':'%s','text':%s}", path, json_quote(str_from(text)));
}

static json_int_t errors_in(const char *files)
{
    return json_integer_value(json_at(check(files, ""), "errors"));
}

Test(source_check, it_says_what_the_command_says)
{
    write_file(text_of("%s/Assets/扉.sobakasu", world), STR("\uFEFF" TYPO));
    const char *assets = text_of("%s/Assets", world);
    json_t *printed = json_of(TSUYU("check", "--json", assets).out);
    json_t *answer = peer_call(peer, "source/check", "{'files':['%s']}", assets);
    cr_assert_eq(json_array_size(json_at(printed, "diagnostics")), 1);
    cr_expect(json_equal(json_at(answer, "diagnostics"), json_at(printed, "diagnostics")), "%s",
              json_dump_text(answer));
    cr_expect(json_equal(json_at(answer, "files"), json_at(printed, "files")));
    cr_expect_eq(json_array_size(json_at(answer, "notices")), 0);
}

Test(source_check, an_unknown_code_under_disable_is_named_on_every_front)
{
    static const char notice[] =
        "tsuyu.json: \"disable\" has the unknown code \"wrong-slot-typ\"; did you mean "
        "\"wrong-slot-type\"?";
    write_file(text_of("%s/tsuyu.json", world),
               str_from(json_text("{'disable':['Unknown-Extern','CS1929','wrong-slot-typ']}")));
    json_t *notices = json_at(check("\"Assets\"", ""), "notices");
    cr_expect_eq(json_array_size(notices), 1, "%s", json_dump_text(notices));
    expect_contains(text_at(notices, "0"), notice);
    expect_contains(TSUYU("check", text_of("%s/Assets", world)).err.ptr, notice);
    expect_contains(TSUYU("doctor", world).out.ptr, notice);

    struct peer *editor = editor_start("{}");
    editor_open(editor, uri_of(text_of("%s/Assets/a.uasm", world)), "");
    expect_contains(text_at(peer_await(editor, "window/showMessage"), "params.message"), notice);
    editor_quit(editor);
}

Test(source_check, unsaved_text_holds_for_one_request_and_the_disk_is_followed)
{
    const char *script = unsaved("Assets/new.sobakasu", TYPO);
    const char *misspelt = "public function delta_tmie = extern UnityEngine.Time.deltaTime";
    cr_expect_eq(errors_in(script), 1);
    cr_expect_eq(errors_in(text_of("%s,%s", script, unsaved(TIME, misspelt))), 0);
    cr_expect_eq(errors_in(script), 1);
    write_file(text_of("%s/" TIME, world), str_from(misspelt));
    cr_expect_eq(errors_in(script), 0);
}

Test(source_check, text_is_short_and_columns_can_count_utf16)
{
    const char *files =
        text_of("%s,%s", unsaved("Assets/a.sobakasu", TYPO), unsaved("Assets/b.sobakasu", TYPO));
    const char *text =
        text_at(check(files, json_text(",'format':'text','limit':1,'columns':'utf-16'")), "text");
    cr_expect(str_starts_with(str_from(text), STR("Assets/a.sobakasu:2:27: error: ")), "%s", text);
    expect_contains(text, "]\n... and 1 more\n2 errors and 0 warnings in 2 files");
}

Test(source_check, a_file_that_cannot_be_checked_is_named)
{
    const char *const cases[][2] = {
        { "\"Assets/absent.uasm\"", "absent.uasm" },
        { unsaved("Assets/a.txt", ""), "a.txt: not a .cs, .sobakasu or .uasm file" },
        { json_quote(str_from(make_world("other"))), "belongs to another project" },
        { "3", "path" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *error = peer_call_error(peer, "source/check", "{'project':'%s','files':[%s]}",
                                        world, cases[i][0]);
        expect_contains(text_at(error, "message"), cases[i][1]);
    }
}
