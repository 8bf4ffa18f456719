/* resolve, search and show as a person runs them, on the starter catalog. */
#include "tests/support/harness.h"

#include <criterion/criterion.h>
#include <unistd.h>

Test(resolve_cli, each_form_of_query_is_understood)
{
    static const char *const cases[][3] = {
        { "sobakasu", "Mathf.Clamp(f32, f32, f32)", "UnityEngineMathf.__Clamp__SystemSingle_" },
        { "sobakasu", " extern UnityEngine.Mathf.Clamp( 1 , -2 , 3i32 ) ;",
          "UnityEngineMathf.__Clamp__SystemInt32_" },
        { "sobakasu", "Debug.Log(\"a, (b\\\"\")", "UnityEngineDebug.__Log__SystemObject__" },
        { "sobakasu", "GameObject.GetComponent<UnityEngine::Light>()",
          "UnityEngineGameObject.__GetComponent__T" },
        { "sobakasu", "Transform.position", "UnityEngineTransform.__get_position__" },
        { "sobakasu", "Transform.position=Vector3", "UnityEngineTransform.__set_position__" },
        { "sobakasu", "new Vector3(0.0, 1.5, f32)", "UnityEngineVector3.__ctor__" },
        { "sobakasu", "Vector3 * f32", "UnityEngineVector3.__op_Multiply__UnityEngineVector3_" },
        { "sobakasu", "Vector3+UnityEngine.Vector3", "UnityEngineVector3.__op_Addition__" },
        { "sobakasu", "1.5 <= 2.5", "SystemSingle.__op_LessThanOrEqual__" },
        { "sobakasu", "i32 < i32", "SystemInt32.__op_LessThan__" },
        { "sobakasu", "i32>>i32", "SystemInt32.__op_RightShift__" },
        { "sobakasu", "bool != true", "SystemBoolean.__op_Inequality__" },
        { "sobakasu", "-Vector3", "UnityEngineVector3.__op_UnaryNegation__" },
        { "sobakasu", "i32.TryParse(string, out i32)",
          "SystemInt32.__TryParse__SystemString_SystemInt32Ref__" },
        { "sobakasu", "-1 * 0x7FFF_FFFF", "SystemInt32.__op_Multiplication__" },
        { "sobakasu", "1e3 + .5F", "SystemSingle.__op_Addition__" },
        { "sobakasu", "Mathf.Abs(-2147483648)", "UnityEngineMathf.__Abs__SystemInt32__" },
        { "csharp", "3000000000 + 1u", "SystemUInt32.__op_Addition__" },
        { "csharp", "-3000000000 + 1", "SystemInt64.__op_Addition__" },
        { "csharp", "1.5 * 2f", "SystemDouble.__op_Multiplication__" },
        { "csharp", "(float) int", "SystemConvert.__ToSingle__SystemInt32__" },
        { "csharp", "int[][int] = int", "SystemInt32Array.__Set__" },
        { "csharp", "new int[3]", "SystemInt32Array.__ctor__" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct outcome run = TSUYU("resolve", "--rules", cases[i][0], "--", cases[i][1]);
        cr_expect(run.status == 0 && str_starts_with(run.out, str_from(cases[i][2])), "%s: %s%s",
                  cases[i][1], run.out.ptr, run.err.ptr);
    }
}

Test(resolve_cli, the_exit_status_tells_a_miss_from_a_malformed_query)
{
    static const struct {
        const char *query;
        int status;
        const char *says;
    } cases[] = {
        { "Transform.postion", 1, "did you mean position" },
        { "Mathf.Clamp(string, i32, i32)", 1, "argument 1 is string" },
        { "Vectr3.x", 1, "UnityEngine.Vector3" },
        { "AudioListener.volume", 1, "starter catalog" },
        { "Debug.Log(Space.World)", 1, "is a value; write its type, UnityEngine.Space" },
        { "Transform.position.x", 1, "is a value; write its type, UnityEngine.Vector3" },
        { "Mathf.Abs(2147483648)", 2, "within its type's range" },
        { "Mathf.Abs(1.5i32)", 2, "within its type's range" },
        { "Transform", 2, "is no query" },
        { "Mathf.Abs(f32", 2, "is no query" },
        { "Mathf.Abs(f32,)", 2, "expected a name" },
        { "", 2, "is no query" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct outcome run = TSUYU("resolve", cases[i].query);
        cr_expect_eq(run.status, cases[i].status, "%s: %d", cases[i].query, run.status);
        expect_contains(cases[i].status == 1 ? run.out.ptr : run.err.ptr, cases[i].says);
    }
}

Test(resolve_cli, a_miss_in_the_starter_catalog_is_never_called_unexposed)
{
    struct outcome run = TSUYU("resolve", "--json", "Component.tag", "Light.cookie", "new Light()");
    struct outcome csharp =
        TSUYU("resolve", "--rules", "csharp", "Component.tag", "ushort * ulong", "new Light()");
    cr_expect_eq(run.status, 1);
    cr_expect_null(strstr(run.out.ptr, "exposed"), "%s", run.out.ptr);
    cr_expect_null(strstr(csharp.out.ptr, "exposed"), "%s", csharp.out.ptr);
}

Test(resolve_cli, standard_input_as_windows_saves_it_gives_the_same_lines_without_a_daemon)
{
    struct outcome clean = TSUYU("resolve", "--json", "Time.deltaTime", "扉.開く()", "f32 + f32");
    struct outcome saved =
        run_tsuyu(ARGV("resolve", "--json", "--no-daemon", "-"),
                  STR("\xEF\xBB\xBFTime.deltaTime\r\n\r\n# 注\r\n扉.開く()\r\nf32 + f32"));
    cr_expect_eq(saved.status, 1);
    cr_expect_str_eq(saved.out.ptr, clean.out.ptr);
    expect_contains(saved.out.ptr, "'扉'");
}

Test(resolve_cli, thousands_of_lines_are_answered_in_order)
{
    enum { PAIR_COUNT = 1500 };
    struct str pair = TSUYU("resolve", "--json", "Time.deltaTime", "Time.").out;
    struct buf input = { .arena = test_arena() }, expected = { .arena = test_arena() };
    for (size_t i = 0; i < PAIR_COUNT; i++) {
        buf_puts(&input, "Time.deltaTime\nTime.\n");
        buf_append(&expected, pair);
    }
    struct outcome run = run_tsuyu(ARGV("resolve", "--json", "-"), buf_str(&input));
    cr_expect_eq(run.status, 2);
    cr_expect(str_ends_with(pair, STR("}\nnull\n")) && str_eq(run.out, buf_str(&expected)));
}

Test(resolve_cli, a_policy_pattern_that_matches_nothing_is_reported)
{
    write_file(scratch("tsuyu.json"), STR("{\"deny\": [\"X.Api.W\", \"X.Aip\"]}"));
    const char *catalog = fixture_path("overloads.json");
    cr_assert(tsuyu_path() && chdir(scratch(".")) == 0);
    struct outcome run = TSUYU("resolve", "--catalog", catalog, "Api.W(i8)");
    expect_contains(run.out.ptr, "[denied]");
    expect_contains(run.err.ptr, "X.Aip");
}

Test(resolve_cli, show_and_search_mark_what_the_policy_denies)
{
    static const char *const cases[][3] = {
        { "show", "GameObject.Find", "Find is denied by \"*.Find\" in tsuyu.json: slow" },
        { "show", "UnityEngineGameObject.__Find__SystemString__UnityEngineGameObject",
          "is denied" },
        { "show", "GameObject", "Denied by the policy\n  Find\n" },
        { "show", "Space", "Self is denied" },
        { "show", "Space.Self", "Self is denied" },
        { "search", "GameObject.Find", "Find is denied" },
    };
    write_file(scratch("tsuyu.json"),
               STR("{\"deny\": [{\"pattern\": \"*.Find\", \"reason\": \"slow\"}, \"*.Self\"]}"));
    cr_assert(tsuyu_path() && chdir(scratch(".")) == 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_contains(TSUYU(cases[i][0], cases[i][1]).out.ptr, cases[i][2]);
    expect_contains(TSUYU("show", "--json", "GameObject.Find").out.ptr,
                    "\"denied\":\"UnityEngine.");
    cr_expect_null(strstr(TSUYU("show", "GameObject.SetActive").out.ptr, "denied"));
}

Test(resolve_cli, show_takes_a_type_a_token_or_a_line_from_a_log)
{
    struct outcome run =
        TSUYU("show", "[UdonBehaviour] An exception occurred during EXTERN to "
                      "'UnityEngineLight.__set_intensity__SystemSingle__SystemVoid'.");
    cr_expect_eq(run.status, 0);
    expect_contains(run.out.ptr,
                    "  push  instance  UnityEngineLight\n  push  value     SystemSingle\n");
    run = TSUYU("show",
                "  at VRC.Udon.Wrapper.Modules.ExternUnityEngineTime.__get_time__SystemSingle "
                "(VRC.Udon.Common.Interfaces.IUdonHeap heap)");
    cr_expect_eq(run.status, 0, "%s", run.out.ptr);
    expect_contains(TSUYU("show", "Light", "--all").out.ptr,
                    "UnityEngineLight.__get_enabled__SystemBoolean");
    expect_contains(TSUYU("show", "%UnityEngineSpace").out.ptr, "World  0");
    expect_contains(TSUYU("show", "f32").out.ptr, "none, linear, smooth");
    cr_expect_eq(TSUYU("show", "UnityEngineLight.__set_intensity__SystemSingle").status, 1);
    cr_expect_eq(TSUYU("show", "Lihgt").status, 1);
}

Test(resolve_cli, show_takes_a_member_or_an_event_and_gives_a_type_in_brief)
{
    const char *light = TSUYU("show", "Light").out.ptr;
    expect_contains(light, "  Color Light.color { get; }\n");
    cr_expect_null(strstr(light, "__get_"), "%s", light);
    expect_contains(TSUYU("show", "gameObject.SetActive(true);").out.ptr,
                    "GameObject.__SetActive__");
    expect_contains(TSUYU("show", "Space.World").out.ptr, "Space.World = 0\n");
    expect_contains(TSUYU("show", "Light.colour").out.ptr, "did you mean color?");
    cr_expect_eq(TSUYU("show", "Light.colour").status, 1);

    const char *event = TSUYU("show", "OnPlayerJoined").out.ptr;
    expect_contains(event, "argument     onPlayerJoinedPlayer  VRCSDKBaseVRCPlayerApi\n");
    cr_expect_str_eq(TSUYU("show", "_onPlayerJoined").out.ptr, event);
    cr_expect_str_eq(TSUYU("show", "player_joined").out.ptr, event);
    expect_contains(TSUYU("show", "Start", "--json").out.ptr, "\"entryPoint\":\"_start\"");
}

Test(resolve_cli, show_tells_what_udonsharp_makes_of_a_member_without_an_extern)
{
    const char *catalog = NEED_DATA(FULL_CATALOG);
    expect_contains(
        TSUYU("show", "Instantiate", "--rules", "udonsharp", "--catalog", catalog).out.ptr,
        "UdonSharp compiles it");
    expect_contains(TSUYU("show", "Camera.main", "--catalog", catalog).out.ptr,
                    "not exposed; use VRCCameraSettings");
}

Test(resolve_cli, search_pages_and_filters)
{
    struct outcome run = TSUYU("search", "tr.setpos", "--limit", "1", "--kind", "set");
    cr_expect_eq(run.status, 0);
    expect_contains(run.out.ptr, "UnityEngineTransform.__set_position__");
    expect_contains(TSUYU("search", "position", "--limit", "2").err.ptr, "--offset 2");
    expect_contains(TSUYU("search", "--result", "VRCPlayerApi", "local").out.ptr, "LocalPlayer");
    expect_contains(TSUYU("search", "position", "--offset", "9999").err.ptr, "passes over all");
    cr_expect_eq(TSUYU("search", "qqqq").status, 1);
    cr_expect_eq(TSUYU("search").status, 2);
}
