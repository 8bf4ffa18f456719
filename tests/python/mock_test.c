/* mock_test.c: `tsuyu run` with mocks written in Python. */
#include "tests/support/harness.h"

#include <criterion/criterion.h>

Test(mock, a_heap_file_and_mocks_turn_the_lighthouse)
{
    struct outcome got = TSUYU(
        "run", fixture_path("uasm/lighthouse.uasm"), "--heap", fixture_path("uasm/lighthouse.json"),
        "--mock", fixture_path("uasm/lighthouse.py"), "--event=_start", "--event=_update",
        "--event=_update", "--print=laps", "--print=keeper_count");
    cr_expect_str_eq(got.out.ptr,
                     "Lamp is at 95.0\nLamp is at 185.0\nlaps = 0.5\nkeeper_count = 2\n", "%s%s",
                     got.out.ptr, got.err.ptr);
}

Test(mock, what_a_mock_prints_stays_out_of_json)
{
    struct outcome got =
        TSUYU("run", fixture_path("uasm/lighthouse.uasm"), "--heap",
              fixture_path("uasm/lighthouse.json"), "--mock", fixture_path("uasm/lighthouse.py"),
              "--event=_start", "--event=_update", "--print=keeper_count", "--json");
    cr_expect_str_eq(got.out.ptr, "{\n  \"keeper_count\": 2\n}\n");
    expect_contains(got.err.ptr, "Lamp is at 95.0");
}

Test(mock, the_turntable_sample_starts_and_updates)
{
    const char *heap = write_file(
        scratch("heap.json"), STR("{\"me\": {\"name\": \"Table\"}, \"riders\": [{}, {}, null]}"));
    struct outcome got =
        TSUYU("run", NEED_DATA("../samples/Assets/turntable.uasm"), "--catalog",
              data_path(FULL_CATALOG), "--heap", heap, "--mock", fixture_path("uasm/lighthouse.py"),
              "--event=_start", "--event=_update", "--print=step", "--print=rider_count");
    cr_expect_str_eq(got.out.ptr, "Table is at 11.25\nstep = 11.25\nrider_count = 3\n", "%s%s",
                     got.out.ptr, got.err.ptr);
}

/* clang-format off */
#define CALL(signature) "EXTERN, \"" signature "\"\n"
#define DELTA_TIME "PUSH, f " CALL("UnityEngineTime.__get_deltaTime__SystemSingle")
#define PARENT CALL("UnityEngineTransform.__get_parent__UnityEngineTransform")
#define SET_X "PUSH, q PUSH, f " CALL("UnityEngineQuaternion.__set_x__SystemSingle")

static const struct {
    const char *python, *code, *printed, *output;
} cases[] = {
    { "\ufeffclass Time:\r\n  def get_deltaTime(): return float('inf') # 時\r\n",
      DELTA_TIME, "f", "f = Infinity" },
    { "frames = [0.5, 0.25]\nclass Time:\n  def get_deltaTime(): return frames.pop(0)",
      DELTA_TIME DELTA_TIME, "f", "f = 0.25" },
    { "class Transform:\n  def __init__(self): self.position = (0, 0, 0)",
      "PUSH, v " CALL("UnityEngineVector3.__get_one__UnityEngineVector3")
      "PUSH, me PUSH, v " CALL("UnityEngineTransform.__set_position__UnityEngineVector3__SystemVoid")
      "PUSH, me PUSH, w " CALL("UnityEngineTransform.__get_position__UnityEngineVector3"),
      "w", "w = (1.00, 1.00, 1.00)" },
    { "class Transform: parent = None\nTransform.parent = Transform()",
      "PUSH, me PUSH, a " PARENT "PUSH, a PUSH, b " PARENT "PUSH, a PUSH, b PUSH, ok "
      CALL("UnityEngineObject.__op_Equality__UnityEngineObject_UnityEngineObject__SystemBoolean"),
      "ok", "ok = True" },
    { "class Object: name = '汁' * 40000\nclass Debug:\n  def Log(text): print(len(text))",
      "PUSH, me PUSH, s " CALL("UnityEngineTransform.__get_name__SystemString")
      "PUSH, s " CALL("UnityEngineDebug.__Log__SystemObject__SystemVoid"),
      "f", "40000\n" },
    { "class Single:\n  def TryParse(text): return True, 2.5",
      "PUSH, s PUSH, f PUSH, ok "
      CALL("SystemSingle.__TryParse__SystemString_SystemSingleRef__SystemBoolean"),
      "f", "f = 2.5" },
    { "class Quaternion: x = 1",
      SET_X "PUSH, q PUSH, r COPY PUSH, seven PUSH, f COPY " SET_X
      "PUSH, r PUSH, f " CALL("UnityEngineQuaternion.__get_x__SystemSingle"),
      "f", "f = 0\n" },
    { "class Light: intensity = 3\nclass Component:\n  def GetComponent(self, kind): return Light()",
      "PUSH, me PUSH, kind PUSH, any " CALL("UnityEngineTransform.__GetComponent__T")
      "PUSH, any PUSH, f " CALL("UnityEngineLight.__get_intensity__SystemSingle"),
      "f", "f = 3" },
    { "class Transform:\n  name = 'none'\n  parent = {'name': 'Root'}",
      "PUSH, me PUSH, a " PARENT "PUSH, a PUSH, s " CALL("UnityEngineTransform.__get_name__SystemString"),
      "s", "s = Root" },
    { "class Quaternion: x = 1", SET_X, "q", "q = UnityEngine.Quaternion {\"x\":0}\n" },
    { "class UdonBehaviour:\n  def RequestSerialization(self): print('synced')",
      "PUSH, self " CALL("VRCUdonCommonInterfacesIUdonEventReceiver.__RequestSerialization__SystemVoid"),
      "f", "synced\n" },
    { "class Array:\n  def Sort(items): items.sort()",
      "PUSH, numbers " CALL("SystemArray.__Sort__SystemArray__SystemVoid"),
      "numbers", "numbers = [1, 2, 3]" },
    { "class Time:\n  def get_deltaTime():\n    return 1 / 0",
      DELTA_TIME, "f", "mock.py:3: ZeroDivisionError: division by zero [halted]" },
    { "class Time: deltaTime = 'soon'", DELTA_TIME, "f", "\"soon\" is not a SystemSingle" },
    { "class Time: time = 1", DELTA_TIME, "f", "f = 0.02" },
    { "class Time", DELTA_TIME, "f", "mock.py:1: SyntaxError" },
};
/* clang-format on */

Test(mock, values_cross_in_both_directions)
{
    const char *catalog = NEED_DATA(FULL_CATALOG);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text =
            text_of(".data_start me: %%UnityEngineTransform, this a: %%UnityEngineTransform, null "
                    "b: %%UnityEngineTransform, null "
                    "f: %%SystemSingle, 0 seven: %%SystemSingle, 7 ok: %%SystemBoolean, null s: "
                    "%%SystemString, null any: %%SystemObject, null "
                    "v: %%UnityEngineVector3, null w: %%UnityEngineVector3, null q: "
                    "%%UnityEngineQuaternion, null r: %%UnityEngineQuaternion, null "
                    "self: %%VRCUdonUdonBehaviour, this "
                    "kind: %%SystemType, null numbers: %%SystemInt32Array, null .data_end\n"
                    ".code_start .export _start _start: %s .code_end",
                    cases[i].code);
        struct outcome got = TSUYU(
            "run", write_file(scratch("test.uasm"), str_from(text)), "--catalog", catalog, "--mock",
            write_file(scratch("it's 汁/mock.py"), str_from(cases[i].python)),
            "--set=numbers=[3,1,2]", "--set=kind=UnityEngine.Light", "--print", cases[i].printed);
        expect_contains(text_of("%s%s", got.out.ptr, got.err.ptr), cases[i].output);
    }
}
