/* impact_test.c: `tsuyu diff --impact`, on the two catalogs and the sources in fixtures/impact. */
#include "tests/support/harness.h"

#include <criterion/criterion.h>
#include <unistd.h>

#define IMPACT(...) TSUYU("diff", "old.json", "new.json", "--impact", __VA_ARGS__)

static void enter_fixture(void)
{
    scratch("");
    cr_assert_eq(chdir(fixture_path("impact")), 0);
}

TestSuite(impact, .init = enter_fixture);

/* One line a place: "line:column change before after wrapper", with "-" for what is absent. */
static const char *places_of(struct outcome outcome)
{
    static const char *const keys[] = { "change", "before", "after", "wrapper" };
    struct buf text = { .arena = test_arena() };
    json_t *places = json_object_get(json_of(outcome.out), "impact"), *place;
    size_t i;
    cr_assert(json_is_array(places), "%s", outcome.err.ptr);
    json_array_foreach(places, i, place) {
        buf_printf(&text, "%d:%d", (int)json_get_int(place, "line"),
                   (int)json_get_int(place, "column"));
        for (size_t key = 0; key < COUNT_OF(keys); key++) {
            struct str value = json_get_str(place, keys[key]);
            buf_printf(&text, " %s", value.len ? value.ptr : "-");
        }
        buf_putc(&text, '\n');
    }
    return buf_str(&text).ptr;
}

#define UASM_PLACES                                                                                \
    "2:11 broken - - -\n"                                                                          \
    "8:18 broken StageLamp.__Blink__SystemVoid - -\n"

Test(impact, lists_lost_externs_and_types_but_not_old_errors)
{
    cr_expect_str_eq(places_of(IMPACT("Assets/show.uasm", "--json")), UASM_PLACES);

    struct outcome text = IMPACT("Assets/show.uasm");
    cr_expect_eq(text.status, 1);
    expect_contains(text.out.ptr, "\nAssets/show.uasm:2:11: broken: Udon has no type 'StageFog'");
    expect_contains(text.out.ptr, "\n2 broken and 0 changed, in 1 of 1 file\n");
}

#define SOBAKASU_PLACES                                                                            \
    "5:23 broken StageLamp.__Blink__SystemVoid - -\n"                                              \
    "6:23 changed StageLamp.__Dim__SystemInt64__SystemVoid "                                       \
    "StageLamp.__Dim__SystemInt32__SystemVoid -\n"                                                 \
    "7:5 broken StageLamp.__Flash__SystemVoid - stage::flash\n"                                    \
    "8:34 changed Stage.Mode.On = 1 Stage.Mode.On = 2 -\n"

Test(impact, sees_overloads_constants_and_library_wrappers)
{
    cr_expect_str_eq(places_of(IMPACT("Assets", "--json")), SOBAKASU_PLACES UASM_PLACES);

    const char *text = IMPACT("Assets").out.ptr;
    expect_contains(
        text,
        ":7:5: broken: StageLamp.__Flash__SystemVoid no longer resolves, through stage::flash\n");
    expect_contains(text, ":8:34: changed: Stage.Mode.On = 1 becomes Stage.Mode.On = 2\n");
    expect_contains(text, "\n4 broken and 2 changed, in 2 of 3 files\n");
}

Test(impact, follows_the_totals_in_place_of_every_change)
{
    expect_contains(TSUYU("diff", "old.json", "new.json").out.ptr, "Lamp.Flash()");
    const char *text = IMPACT("Assets").out.ptr, *markdown = IMPACT("Assets", "--markdown").out.ptr;
    cr_expect(str_starts_with(str_from(text), STR("SDK ")), "%s", text);
    expect_contains(text, "  Leave out --impact to list these.\n\nImpact\nAssets/show.sobakasu:5:");
    expect_contains(markdown, " |\n\n## Impact\n\n- `Assets/show.sobakasu:5:");
    cr_expect(!strstr(text, "Lamp.Flash()") && !strstr(markdown, "Lamp.Flash()"));
    expect_contains(IMPACT("Assets", "--json").out.ptr, "Lamp.Flash()");
}

Test(impact, says_when_it_cannot_see_wrappers)
{
    const char *stray = write_file(scratch("stray.sobakasu"), read_file("Assets/show.sobakasu"));
    struct outcome outcome = IMPACT(stray, "--impact", "Assets/show.sobakasu");
    expect_contains(outcome.err.ptr, "uses through its wrappers are not seen");
    expect_contains(outcome.out.ptr, "stray.sobakasu:5:23: broken");
    expect_contains(outcome.out.ptr, "show.sobakasu:7:5: broken");
    cr_expect_null(strstr(outcome.out.ptr, "stray.sobakasu:7:"));
}

/* Nothing was removed between the two SDKs, so only going back can break anything. */
Test(impact_on_real_data, between_two_sdks)
{
    const char *older = NEED_DATA(OLDER_CATALOG), *full = NEED_DATA(FULL_CATALOG);
    const char *samples = NEED_DATA("../samples/Assets");
    cr_expect_str_eq(places_of(TSUYU("diff", older, full, "--impact", samples, "--json")), "");
    expect_contains(places_of(TSUYU("diff", full, older, "--impact", samples, "--json")),
                    " broken VRCSDK3PersistencePlayerData.__TryGetString__");
}

Test(impact, equal_catalogs_have_none)
{
    struct outcome same = TSUYU("diff", "old.json", "old.json", "--impact", "Assets/show.uasm");
    cr_expect_eq(same.status, 0);
    expect_contains(same.out.ptr, "Nothing is broken or changed in 1 file\n");
}

Test(impact, reads_a_file_as_windows_saves_it)
{
    struct buf saved = { .arena = test_arena() };
    buf_puts(&saved, "\xEF\xBB\xBF");
    for (struct str line, rest = read_file("Assets/show.uasm");
         str_cut(rest, STR("\n"), &line, &rest);)
        buf_printf(&saved, "%.*s # 照明\r\n", STR_ARG(line));
    const char *path = write_file(scratch("舞台 `*1*`.uasm"), buf_str(&saved));
    cr_expect_str_eq(places_of(IMPACT(path, "--impact", path, "--json")), UASM_PLACES);
    expect_contains(IMPACT(path, "--markdown").out.ptr, "舞台 `*1*`.uasm:8:18 ``: broken: ");
}

Test(impact, never_leaves_a_file_out_silently)
{
    static const struct {
        const char *path, *message;
    } cases[] = {
        { "absent", "absent" },
        { "empty", "no .cs, .sobakasu or .uasm file" },
        { "shift-jis.uasm", "shift-jis.uasm is not UTF-8" },
    };
    write_file(scratch("empty/readme.txt"), STR(""));
    write_file(scratch("shift-jis.uasm"), STR("# \x8f\xc6\x96\xbe\n"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct outcome outcome = IMPACT(scratch(cases[i].path));
        cr_expect_eq(outcome.status, 2, "%s", cases[i].path);
        cr_expect_eq(outcome.out.len, 0, "%s", cases[i].path);
        expect_contains(outcome.err.ptr, cases[i].message);
    }
}
