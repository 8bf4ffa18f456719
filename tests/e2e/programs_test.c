/* programs_test.c: compiled assets in `tsuyu run`, `check`, `diff` and `show`.
 *
 * The assets in tests/fixtures/programs are the scripts beside them, as SDK 3.10.3 compiles them.
 */
#include "base/base64.h"
#include "lang/asset/payload.h"
#include "tests/support/catalogs.h"
#include "tests/support/editor.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>

#define SCRIPT_GUID "11111111111111111111111111111111"
#define LINK_GUID "22222222222222222222222222222222"
#define COMPILED "world/Assets/SerializedUdonPrograms/" LINK_GUID ".asset"
#define PLAY "UnityEngineAudioSource.__Play__SystemVoid"

static struct str door_asset(void)
{
    return read_file(fixture_path("programs/Door.asset"));
}

static const char *base64_asset(struct str program)
{
    struct buf yaml = { .arena = test_arena() };
    buf_puts(&yaml, "MonoBehaviour:\n  serializedProgramBytesString: ");
    base64_encode(&yaml, program);
    return buf_str(&yaml).ptr;
}

static struct str door_program(void)
{
    struct str program;
    struct error err;
    cr_assert_eq(payload_read(test_arena(), door_asset(), &program, &err), STATUS_OK);
    return program;
}

Test(programs, each_shared_one_gives_its_log)
{
    const char *folder = NEED_DATA("../cases/programs");
    size_t count = 0;
    for (struct str rest = read_file(text_of("%s/expected.jsonl", folder)), line;
         str_cut(rest, STR("\n"), &line, &rest); count++) {
        const json_t *expected = json_of(line), *item;
        const char *arguments[16] = {
            "run", text_of("%s/%s.asset", folder, text_at(expected, "name")), "--catalog",
            data_path(FULL_CATALOG), text_of("--frames=%d", (int)json_get_int(expected, "frames"))
        };
        struct buf log = { .arena = test_arena() };
        size_t i;
        json_array_foreach(json_object_get(expected, "events"), i, item)
            arguments[5 + i] = text_of("--event=%s", json_string_value(item));
        json_array_foreach(json_object_get(expected, "log"), i, item)
            buf_printf(&log, "%s\n", json_string_value(item));
        struct outcome got = run_tsuyu(arguments, STR(""));
        cr_expect(got.status == 0 && str_eq(got.out, buf_str(&log)), "%s:\n%s%s", arguments[1],
                  got.out.ptr, got.err.ptr);
    }
    cr_expect_geq(count, 15);
}

Test(programs, each_way_of_saving_an_asset_gives_the_same)
{
    const char *older = base64_asset(door_program());
    struct buf windows = { .arena = test_arena() };
    buf_puts(&windows, "\xEF\xBB\xBF");
    for (const char *at = door_asset().ptr; *at; at++)
        buf_printf(&windows, "%s%c", *at == '\n' ? "\r" : "", *at);
    const char *const texts[] = {
        older, text_of("%s\n  serializedProgramCompressedBytes: \n", older), buf_str(&windows).ptr,
        replaced(door_asset().ptr, "BytesString: ", "BytesString: Lg==")
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct outcome got = TSUYU("run", write_file(scratch("扉.Asset"), str_from(texts[i])),
                                   "--set=panel=Panel", "--event=_Close", "--print=openSeconds");
        cr_expect_str_eq(got.out.ptr, "closed\nopenSeconds = 3\n", "%zu: %s", i, got.err.ptr);
    }
}

Test(programs, an_asset_without_a_program_is_refused_with_the_cause)
{
    struct str program = door_program();
    struct buf nested = { .arena = test_arena() };
    for (int i = 0; i < 100; i++)
        buf_puts(&nested, "\x04\x2e");
    const char *const cases[][2] = {
        { "", "the file is empty" },
        { "  serializedProgramCompressedBytes: \n  serializedProgramBytesString: \n",
          "has not compiled a program into it" },
        { "  serializedProgramBytesString: Lg==\n", "it holds a null program" },
        { text_of("x:\n<<<<<<< HEAD\n%s=======\n>>>>>>> main\n", door_asset().ptr),
          "merge conflict" },
        { "version https://git-lfs.github.com/spec/v1\n", "git lfs pull" },
        { "Material:\n  m_Name: Glass\n", "no compiled Udon program" },
        { "  serializedProgramBytesString: L?==\n", "is not Base64" },
        { replaced(door_asset().ptr, "1f8b08", "1f8b09"), "does not unpack" },
        { text_of("  serializedProgramCompressedBytes: %0600000d00000010\n", 0),
          "unpacks to more than 128 MB" },
        { base64_asset(str_slice(program, 0, program.len / 2)), "it ends too soon" },
        { base64_asset(buf_str(&nested)), "nest more than 64 deep" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct outcome got = TSUYU("run", write_file(scratch("bad.asset"), str_from(cases[i][0])));
        cr_expect_eq(got.status, 2);
        expect_contains(got.err.ptr, cases[i][1]);
    }
}

/* The program source lies elsewhere, and points to a wrong asset, as it often does. */
static const char *make_project(const char *source, bool is_script)
{
    write_file(scratch(COMPILED), door_asset());
    write_file(scratch("world/tsuyu.json"), STR("{\"catalog\": \"catalog.json\"}"));
    write_file(scratch("world/catalog.json"), starter_json());
    write_file(scratch("world/Assets/Links/Gate.asset.meta"),
               STR("fileFormatVersion: 2\r\nguid: " LINK_GUID "\r\n"));
    const char *link = write_file(
        scratch("world/Assets/Links/Gate.asset"),
        str_from(text_of(
            "  serializedUdonProgramAsset: {fileID: 11400000, guid: %032d,\n    type: 2}\n%s", 0,
            is_script ? "  sourceCsScript: {fileID: 11500000, guid: " SCRIPT_GUID ", type: 3}\n"
                      : "")));
    if (!is_script)
        return link;
    write_file(scratch("world/Assets/Scripts/Door.cs.meta"), STR("guid: " SCRIPT_GUID "\n"));
    return write_file(scratch("world/Assets/Scripts/Door.cs"), str_from(source));
}

static void make_old(const char *path)
{
    const struct timespec long_ago[] = { { time(NULL) - 3600 }, { time(NULL) - 3600 } };
    cr_assert_eq(utimensat(AT_FDCWD, path, long_ago, 0), 0);
}

Test(programs, a_script_leads_to_its_asset)
{
    const char *script = make_project("", true);
    make_old(script);
    struct outcome got = TSUYU("run", script, "--set=panel=Panel", "--event=_Close");
    cr_expect(str_is(got.out, "closed\n") && !got.err.len, "%s%s", got.out.ptr, got.err.ptr);

    write_file(script, STR(" "));
    make_old(scratch(COMPILED));
    expect_contains(TSUYU("run", script, "--frames=1").err.ptr,
                    "Door.cs is newer than its compiled program");

    os_remove_file(scratch("world/Assets/Scripts/Door.cs.meta"));
    cr_expect_eq(TSUYU("run", script, "--frames=1").status, 0, "by the name of its class");

    got = TSUYU("run", write_file(scratch("world/Assets/Lamp.cs"), STR("class Lamp {}")));
    cr_expect_eq(got.status, 2);
    expect_contains(got.err.ptr, "Lamp.cs is a source, and no compiled program of it");
}

Test(programs, a_public_variable_that_nobody_gave_is_named)
{
    struct outcome got = TSUYU("run", fixture_path("programs/Door.asset"), "--event=Interact");
    cr_expect_eq(got.status, 1);
    expect_contains(
        got.err.ptr,
        "'panel' is null; a compiled program lacks the values that the Inspector gives");
    expect_contains(got.err.ptr, "in or after _interact");
}

static void deny_audio(void)
{
    write_file(scratch("world/tsuyu.json"),
               str_from(double_quoted("{'catalog': 'catalog.json', 'deny': [{'pattern': "
                                      "'UnityEngine.AudioSource', 'reason': 'quiet'}]}")));
}

Test(programs, the_policy_covers_a_graph)
{
    const char *graph = make_project(NULL, false);
    cr_expect_eq(TSUYU("check", scratch("world")).status, 0);
    deny_audio();
    const char *const paths[] = { scratch("world"), scratch("world/Assets/Links"), graph,
                                  scratch(COMPILED) };
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct outcome got = TSUYU("check", paths[i]);
        cr_expect_eq(got.status, 1, "%s", got.err.ptr);
        expect_contains(got.out.ptr, "Links/Gate.asset:1:1: error: ");
        expect_contains(got.out.ptr,
                        "quiet (in the compiled program, in or after _interact) [denied]");
    }
    struct outcome refused = TSUYU("run", graph, "--frames=1");
    cr_expect_eq(refused.status, 2);
    expect_contains(refused.err.ptr, "quiet [denied]");
}

Test(programs, a_script_and_its_asset_give_one_finding)
{
    make_old(make_project(read_file(fixture_path("programs/Door.cs")).ptr, true));
    deny_audio();
    struct outcome got = TSUYU("check", scratch("world"));
    expect_contains(got.out.ptr, "Door.cs:16:");
    cr_expect_null(strstr(got.out.ptr, "compiled program"), "%s", got.out.ptr);
}

Test(programs, a_disabled_code_is_not_reported_in_an_asset)
{
    const char *graph = make_project(NULL, false);
    deny_audio();
    const char *settings = scratch("world/tsuyu.json");
    write_file(settings, str_from(replaced(read_file(settings).ptr, "\"deny\"",
                                           "\"disable\": [\"denied\"], \"deny\"")));
    const char *const paths[] = { scratch("world"), graph, scratch(COMPILED) };
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct outcome got = TSUYU("check", paths[i]);
        cr_expect_eq(got.status, 0, "%s%s", got.out.ptr, got.err.ptr);
    }
}

Test(programs, a_finding_that_a_script_ignores_does_not_return_from_its_asset)
{
    const char *door = read_file(fixture_path("programs/Door.cs")).ptr;
    make_old(make_project(replaced(door, "Play();", "Play(); // tsuyu-ignore denied"), true));
    deny_audio();
    struct outcome got = TSUYU("check", scratch("world"));
    cr_expect_eq(got.status, 0, "%s%s", got.out.ptr, got.err.ptr);
}

Test(programs, the_impact_of_an_update_covers_a_graph)
{
    make_project(NULL, false);
    write_file(scratch("world/Assets/SerializedUdonPrograms/empty.asset"),
               STR("serializedProgramBytesString: \n"));
    const char *newer = write_file(
        scratch("newer.json"),
        str_from(replaced(starter_json().ptr, PLAY, "UnityEngineAudioSource.__Start__SystemVoid")));
    struct outcome got =
        TSUYU("diff", scratch("world/catalog.json"), newer, "--impact", scratch("world"));
    expect_contains(got.out.ptr, "Links/Gate.asset:1:1: broken: " PLAY
                                 " no longer resolves: in the compiled program");
}

Test(programs, show_lists_variables_events_and_code)
{
    const char *path = fixture_path("programs/Lobby.asset");
    struct outcome got = TSUYU("show", path);
    expect_contains(got.out.ptr, "  private synced System.Int32 score = 0\n");
    expect_contains(got.out.ptr, "  Award(__0_points__param), network callable\n");
    expect_contains(got.out.ptr, "# \"+0;-0;0\"\n");
    expect_contains(TSUYU("show", fixture_path("programs/Ledger.cs")).out.ptr,
                    "System.Int16[] offsets = [-2, 300]\n");
    const json_t *json = json_of(TSUYU("show", path, "--json").out);
    cr_expect_str_eq(text_at(json, "class"), "Lobby");
    cr_expect_str_eq(text_at(json, "code.0.opcode"), "PUSH");
}
