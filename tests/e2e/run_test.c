/* run_test.c: `tsuyu run`, from the command line. */
#include "os/path.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#define INT_OP(name, result)                                                                       \
    "EXTERN, \"SystemInt32.__op_" name "__SystemInt32_SystemInt32__System" result "\"\n"
#define ADD INT_OP("Addition", "Int32")
#define EQUALS INT_OP("Equality", "Boolean")
#define CONCAT "EXTERN, \"SystemString.__op_Addition__SystemString_SystemString__SystemString\"\n"
#define LOG "EXTERN, \"UnityEngineDebug.__Log__SystemObject__SystemVoid\"\n"
#define GET "EXTERN, \"SystemInt32Array.__Get__SystemInt32__SystemInt32\"\n"

enum { ARGUMENT_LIMIT = 24 };

struct run_case {
    const char *data, *code;
    const char *heap;    /* or NULL */
    const char *options; /* separated by spaces */
    int status;
    const char *output; /* all of it after success, else a part of the error */
};

static struct outcome run_case(const struct run_case *c, const char *plugin)
{
    const char *text =
        text_of(".data_start\nn: %%SystemInt32, 0 one: %%SystemInt32, 1 %s\n.data_end\n"
                ".code_start\n.export _start\n_start:\n%s\n.code_end\n",
                c->data, c->code);
    const char *arguments[ARGUMENT_LIMIT] = { "run",
                                              write_file(scratch("test.uasm"), str_from(text)) };
    size_t count = 2;
    if (c->heap)
        arguments[count++] =
            text_of("--heap=%s", write_file(scratch("heap.json"), str_from(c->heap)));
    if (plugin)
        arguments[count++] = text_of("--plugin=%s", plugin);
    for (struct str rest = str_from(c->options), word; rest.len;) {
        if (!str_cut(rest, STR(" "), &word, &rest))
            rest.len = 0;
        arguments[count++] = text_of("%.*s", STR_ARG(word));
    }
    return run_tsuyu(arguments, STR(""));
}

static void check_cases(const struct run_case *cases, size_t count, const char *plugin)
{
    for (const struct run_case *c = cases; c < cases + count; c++) {
        struct outcome got = run_case(c, plugin);
        bool matches =
            c->status ? strstr(got.err.ptr, c->output) != NULL : str_is(got.out, c->output);
        cr_expect(got.status == c->status && matches, "%s\n%s\n%s\nwant %d: %s\ngot %d: %s%s",
                  c->data, c->code, c->options, c->status, c->output, got.status, got.out.ptr,
                  got.err.ptr);
    }
}

Test(run, values_come_from_the_text_the_heap_file_and_the_command_line)
{
    static const struct run_case cases[] = {
        { "a: %SystemInt32, 0xFFFFFFFF f: %SystemSingle, -1.5 s: %SystemString, \"\\\"汁\\\"\" "
          "b: %SystemBoolean, null t: %SystemString, null",
          "", NULL, "--print a --print f --print s --print b --print t", 0,
          "a = -1\nf = -1.5\ns = \"汁\"\nb = False\nt = null\n" },
        { "", "PUSH, n PUSH, one PUSH, n " ADD, "{\"n\": 5, \"one\": 10}",
          "--set one=2 --event _start --event _start --print n", 0, "n = 9\n" },
        { "v: %UnityEngineVector3, null b: %SystemBoolean, null s: %SystemString, null c: "
          "%SystemChar, null "
          "u: %SystemUInt64, null",
          "", NULL, "--set v=(1,2,.5e1) --set b=True", 2,
          "v: \"(1,2,.5e1)\" is not a UnityEngineVector3" },
        { "v: %UnityEngineVector3, null b: %SystemBoolean, null s: %SystemString, null c: "
          "%SystemChar, null "
          "u: %SystemUInt64, null",
          "", NULL,
          "--set v=(1,2,3) --set b=True --set s=a=12 --set c=7 --set u=18446744073709551615 "
          "--print v --print b --print s --print c --print u",
          0, "v = (1.00, 2.00, 3.00)\nb = True\ns = a=12\nc = 7\nu = 18446744073709551615\n" },
        { "a: %SystemObjectArray, null", "",
          "\xef\xbb\xbf{\"a\": [1, 0.5, \"x\", null, [true],\r\n{\"$type\": \"SystemByte\", "
          "\"$value\": 7}]}",
          "--print a", 0, "a = [1, 0.5, x, null, [True], 7]\n" },
        { "f: %SystemSingle, 0.1 o: %SystemObject, null", "PUSH, f PUSH, o COPY PUSH, n " LOG, NULL,
          "--json --print f --print o", 0,
          "{\n  \"f\": 0.1,\n  \"o\": {\n    \"$type\": \"SystemSingle\",\n    \"$value\": 0.1\n  "
          "}\n}\n" },
        { "a: %UnityEngineTransform, this b: %UnityEngineTransform, this", "",
          "{\"b\": {\"name\": \"Door\"}}", "--print a", 0, "a = Door (UnityEngine.Transform)\n" },
        { "a: %UnityEngineGameObjectArray, null", "",
          "{\"a\": [\"A\", {\"name\": \"A\", \"x\": 1}, {\"x\": 1, \"name\": \"A\"}, "
          "{\"name\": \"A\", \"x\": 2}]}",
          "", 2, "item 3: The UnityEngineGameObject named 'A' is given twice" },
        { "u: %SystemUInt64, null to: %SystemUInt32, 0", "", "{\"u\": \"0xFFFFFFFFFFFFFFFE\"}",
          "--set to=0xFFFFFFFC --print u --print to", 0,
          "u = 18446744073709551614\nto = 4294967292\n" },
        { "i: %SystemInt32, 4294967295u", "", NULL, "--print i", 0, "i = -1\n" },
        { "i: %SystemInt64, null", "", NULL, "--set i=9223372036854775808", 2,
          "is not a SystemInt64" },
        { "f: %SystemSingle, 0", "", NULL, "--set f=22,5", 2, "\"22,5\" is not a SystemSingle" },
        { "g: %UnityEngineGameObject, null", "", NULL, "--set g={name:Door}", 2, "g: line 1" },
        { "", "", "{\"n\": 1.5}", "", 2, "heap.json: n: 1.5 is not a SystemInt32" },
        { "", "", "{\"n\": 2147483648}", "", 2, "2147483648 is not a SystemInt32" },
        { "a: %SystemInt32Array, null", "", "{\"a\": [1, \"x\"]}", "", 2,
          "a: item 1: \"x\" is not" },
        { "", "", "{\"oen\": 1}", "", 2, "no variable 'oen'; did you mean 'one'?" },
        { "", "", "[]", "", 2, "expected an object" },
        { "", "", "{\"n\": 1,}", "", 2, "no trailing comma" },
        { "", "", "{\"n\": 1 // one\n}", "", 2, "comment" },
        { "", "", " ", "", 2, "empty" },
        { "s: %SystemString, null", "", "{\"s\": \"C:\\Users\"}", "", 2, "backslash" },
        { "c: %UnityEngineColor, null v: %UnityEngineVector2, null", "",
          "{\"c\": {\"name\": \"red\", \"r\": 1}}", "--set v=(1,2) --print c --print v", 0,
          "c = RGBA(1.000, 0.000, 0.000, 0.000)\nv = (1.00, 2.00)\n" },
        { "", "", NULL, "--set n", 2, "expected SYMBOL=VALUE" },
        { "", "", NULL, "--event _update", 2, "no event '_update'; it has _start" },
    };
    check_cases(cases, COUNT_OF(cases), NULL);
}

#define WITH_FULL_CATALOG(options) text_of("--catalog=%s " options, data_path(FULL_CATALOG))

Test(run, a_full_catalog_gives_enums_and_knows_what_udon_lacks)
{
    NEED_DATA(FULL_CATALOG);
    const struct run_case cases[] = {
        { "a: %UnityEngineLightType, null b: %UnityEngineLightType, null",
          "PUSH, a PUSH, n EXTERN, \"SystemConvert.__ToInt32__SystemObject__SystemInt32\"",
          "{\"a\": \"Point\", \"b\": 99}", WITH_FULL_CATALOG("--print a --print b --print n"), 0,
          "a = Point\nb = 99\nn = 2\n" },
        { "", "EXTERN, \"SystemUInt32.__op_Remainder__SystemUInt32_SystemUInt32__SystemUInt32\"",
          NULL, WITH_FULL_CATALOG(""), 2, "[unknown-extern]" },
        { "a: %UnityEngineRaycastHit, null b: %UnityEngineRaycastHit, null",
          "PUSH, a PUSH, b PUSH, n "
          "EXTERN, \"SystemObject.__Equals__SystemObject__SystemBoolean\"",
          "{\"a\": {\"x\": 0}}", WITH_FULL_CATALOG(""), 1,
          "Comparing one UnityEngineRaycastHit with another" },
        { "x: %CinemachineNoiseSettings, null", "", NULL, WITH_FULL_CATALOG(""), 2,
          "[unknown-type]" },
    };
    check_cases(cases, COUNT_OF(cases), NULL);
}

Test(run, a_full_catalog_s_rarer_externs_are_built_in)
{
    NEED_DATA(FULL_CATALOG);
    const struct run_case cases[] = {
        { "a: %UnityEngineVector3, null b: %UnityEngineVector3, null",
          "PUSH, a PUSH, b EXTERN, \"UnityEngineVector3."
          "__OrthoNormalize__UnityEngineVector3Ref_UnityEngineVector3Ref__SystemVoid\"",
          NULL, WITH_FULL_CATALOG("--set a=(2,0,0) --set b=(1,3,4) --print a --print b"), 0,
          "a = (1.00, 0.00, 0.00)\nb = (0.00, 0.60, 0.80)\n" },
        { "p: %VRCSDKBaseVRCPlayerApi, null k: %SystemString, \"k\"",
          "PUSH, p EXTERN, \"VRCSDKBaseNetworking.__get_LocalPlayer__VRCSDKBaseVRCPlayerApi\" "
          "PUSH, p PUSH, k PUSH, k EXTERN, \"VRCSDKBaseVRCPlayerApi."
          "__SetPlayerTag__SystemString_SystemString__SystemVoid\" "
          "PUSH, p EXTERN, \"VRCSDKBaseVRCPlayerApi.__ClearPlayerTags__SystemVoid\" "
          "PUSH, p PUSH, k PUSH, k EXTERN, \"VRCSDKBaseVRCPlayerApi."
          "__GetPlayerTag__SystemString__SystemString\"",
          NULL, WITH_FULL_CATALOG("--print k"), 0, "k = null\n" },
        { "c: %SystemGlobalizationCultureInfo, null "
          "f: %SystemSingle, null s: %SystemString, \"1.5\" p: %SystemString, \"F2\"",
          "PUSH, c EXTERN, \"SystemGlobalizationCultureInfo."
          "__get_InvariantCulture__SystemGlobalizationCultureInfo\" "
          "PUSH, s PUSH, c PUSH, f "
          "EXTERN, \"SystemSingle.__Parse__SystemString_SystemIFormatProvider__SystemSingle\" "
          "PUSH, f PUSH, p PUSH, c PUSH, s "
          "EXTERN, \"SystemSingle.__ToString__SystemString_SystemIFormatProvider__SystemString\"",
          NULL, WITH_FULL_CATALOG("--print s"), 0, "s = 1.50\n" },
        { "s: %SystemString, null y: %SystemGlobalizationNumberStyles, null",
          "PUSH, s PUSH, y PUSH, n EXTERN, \"SystemInt32."
          "__Parse__SystemString_SystemGlobalizationNumberStyles__SystemInt32\"",
          NULL, WITH_FULL_CATALOG("--set s=fF --set y=HexNumber --print n"), 0, "n = 255\n" },
        { "s: %SystemString, null y: %SystemGlobalizationNumberStyles, null",
          "PUSH, s PUSH, y PUSH, n EXTERN, \"SystemInt32."
          "__Parse__SystemString_SystemGlobalizationNumberStyles__SystemInt32\"",
          NULL, WITH_FULL_CATALOG("--set s=1 --set y=Currency"), 1, "is not built in" },
        { "a: %SystemInt32Array, null b: %SystemByteArray, null",
          "PUSH, a PUSH, one PUSH, b PUSH, n PUSH, one EXTERN, \"SystemBuffer.__BlockCopy__"
          "SystemArray_SystemInt32_SystemArray_SystemInt32_SystemInt32__SystemVoid\"",
          NULL, WITH_FULL_CATALOG("--set a=[770] --set b=[9,9] --print b"), 0, "b = [3, 9]\n" },
        { "p: %VRCSDKBaseVRCPlayerApi, null k: %SystemString, \"k\" t: %SystemType, null",
          "PUSH, p EXTERN, \"VRCSDKBaseNetworking.__get_LocalPlayer__VRCSDKBaseVRCPlayerApi\" "
          "PUSH, k PUSH, one EXTERN, \"VRCSDK3PersistencePlayerData."
          "__SetInt__SystemString_SystemInt32__SystemVoid\" "
          "PUSH, p PUSH, k PUSH, t EXTERN, \"VRCSDK3PersistencePlayerData."
          "__GetType__VRCSDKBaseVRCPlayerApi_SystemString__SystemType\"",
          NULL, WITH_FULL_CATALOG("--print t"), 0, "t = System.Int32\n" },
    };
    check_cases(cases, COUNT_OF(cases), NULL);
}

Test(run, a_program_that_cannot_be_run_faithfully_is_refused)
{
    static const char graph[] = "__value_0: %SystemInt32, null __result_0: %SystemInt32, null";
    static const char constants[] =
        "__const_0: %SystemInt32, 0 __const_1: %SystemInt32, 4 __refl_typeid: %SystemInt64, null "
        "__const_SystemString_0: %SystemString, null";
    static const struct run_case cases[] = {
        { constants, "", NULL, "", 2, "'__const_0' after assembly" },
        { constants, "", NULL, "--set __const_0=0", 2, "'__const_SystemString_0' after assembly" },
        { constants, "", "{\"__const_0\": 0, \"__const_SystemString_0\": null}", "", 0, "" },
        { "__state_0: %SystemSingle, 0", "", NULL, "", 2, "'__state_0' after assembly" },
        { graph, "PUSH, __value_0 PUSH, __result_0 COPY PUSH, __result_0 " LOG, NULL, "", 2,
          "'__value_0' after assembly" },
        { graph, "PUSH, __value_0 PUSH, __result_0 COPY PUSH, __result_0 " LOG, NULL,
          "--set __value_0=3", 0, "3\n" },
        { "", "PUSH, m", NULL, "", 2, "test.uasm:7:7: error: There is no variable 'm'" },
        { "", "PUSH, 9", NULL, "", 2, "not one of the program's variables" },
        { "s: %SystemString, 3", "", NULL, "", 2, "must start as a string or null [bad-value]" },
        { "b: %SystemBoolean, true", "", NULL, "--set b=true", 2, "no literal for it [bad-value]" },
        { "b: %SystemBoolean, this", "", NULL, "", 2, "`this` is not a SystemBoolean [bad-value]" },
    };
    check_cases(cases, COUNT_OF(cases), NULL);

    struct run_case logs = { "", "PUSH, n " LOG, NULL, "" };
    write_file(scratch("tsuyu.json"),
               STR("{\"deny\": [{\"pattern\": \"UnityEngine.Debug\", \"reason\": \"noisy\"}]}"));
    expect_contains(run_case(&logs, NULL).err.ptr, "noisy [denied]");
}

#define THIS_LIGHT                                                                                 \
    "me: %UnityEngineTransform, this lamp: %UnityEngineLight, null f: %SystemSingle, 0 "
#define INTERACT "JUMP, 0xFFFFFFFC .export _interact _interact: "

Test(run, what_is_not_supplied_stops_the_program_only_when_it_is_reached)
{
    static const char unknown[] = "PUSH, n " LOG INTERACT "EXTERN, \"No.__Such__Thing\"";
    static const struct run_case cases[] = {
        { "", unknown, NULL, "", 0, "0\n" },
        { "", unknown, NULL, "--event _interact", 1, "'No.__Such__Thing'; name a full one" },
        { "a: %UnityEngineAudioSource, null",
          "PUSH, a EXTERN, \"UnityEngineAudioSource.__Play__SystemVoid\"", NULL, "--set a=Bell", 1,
          "add to a scenario's \"stubs\": \"AudioSource.Play\": {}" },
        { THIS_LIGHT, "PUSH, lamp PUSH, f EXTERN, \"UnityEngineLight.__get_range__SystemSingle\"",
          NULL, "--set lamp=Lamp", 1, "add to a scenario's \"set\": \"Lamp.range\": ..." },
        { THIS_LIGHT, "PUSH, lamp PUSH, f EXTERN, \"UnityEngineLight.__get_range__SystemSingle\"",
          "{\"lamp\": {\"range\": 2.5}}", "--print f", 0, "f = 2.5\n" },
    };
    check_cases(cases, COUNT_OF(cases), NULL);
}

Test(run, a_program_behaves_as_in_udon)
{
    static const char counts[] =
        "PUSH, n PUSH, one PUSH, n " ADD INTERACT "PUSH, n " LOG
        "JUMP, 0xFFFFFFFC .export _onEnable _onEnable: PUSH, \"enable\" " LOG;
    static const struct run_case cases[] = {
        { "", "PUSH, \"a \\\"b\\\"\" " LOG, NULL, "", 0, "a \"b\"\n" },
        { "me: %VRCUdonUdonBehaviour, this same: %UnityEngineObject, this equal: %SystemBoolean, "
          "null",
          "PUSH, me PUSH, same PUSH, equal EXTERN, "
          "\"UnityEngineObject.__op_Equality__UnityEngineObject_UnityEngineObject__SystemBoolean\"",
          NULL, "--print equal", 0, "equal = True\n" },
        { "d: %SystemDouble, 16777217.0", "", NULL, "--print d", 0, "d = 16777216\n" },
        { "", counts, NULL, "--event Interact", 0, "enable\n1\n" },
        { "", counts, NULL, "--event _onEnable --event _start --event _interact", 0,
          "enable\n1\n" },
        { "", counts, NULL, "--set n=1 --event _interact --set n=2 --event _interact", 2,
          "'n' is set twice" },
        { "o: %SystemObject, null", "PUSH, o PUSH, one PUSH, n " ADD, NULL, "--print n", 0,
          "n = 1\n" },
        /* Copying counts as work, or an endless loop of these would take hours to reach the limit.
         */
        { "s: %SystemString, \"\" x: %SystemString, \"x\" limit: %SystemInt32, 10000 "
          "done: %SystemBoolean, null",
          "PUSH, s PUSH, x PUSH, s " CONCAT "PUSH, n PUSH, one PUSH, n " ADD
          "PUSH, n PUSH, limit PUSH, done " EQUALS "PUSH, done JUMP_IF_FALSE, _start",
          NULL, "--max-steps 200000", 1, "did not end within 200000 steps" },
        /* The SDK reads an instance as the type that declares the member. */
        { THIS_LIGHT "go: %UnityEngineGameObject, null",
          "PUSH, me PUSH, go EXTERN, \"UnityEngineLight.__get_gameObject__UnityEngineGameObject\"",
          NULL, "--print go", 0, "go = test (UnityEngine.GameObject)\n" },
    };
    check_cases(cases, COUNT_OF(cases), NULL);
}

Test(run, a_compiled_program_s_fields_without_a_value_are_named)
{
    struct run_case c = { "__exit_addr: %SystemUInt32, 0xFFFFFFFC unused: %SystemInt32, 0",
                          "PUSH, n PUSH, one PUSH, n " ADD, NULL, "" };
    expect_contains(run_case(&c, NULL).err.ptr, "whatever initializer the source has: n;");
    c.options = "--set n=0";
    cr_expect_null(strstr(run_case(&c, NULL).err.ptr, "initializer"));
    c = (struct run_case){ "", c.code, NULL, "" };
    cr_expect_null(strstr(run_case(&c, NULL).err.ptr, "initializer"));
}

Test(run, a_fault_halts_with_its_line)
{
    static const struct run_case cases[] = {
        { "", "PUSH, one PUSH, n PUSH, n\n  " INT_OP("Division", "Int32"), NULL, "--print n", 1,
          "test.uasm:8:3: error: Division by zero [halted]\n    EXTERN, \"SystemInt32.__op_Div" },
        { "a: %SystemInt32Array, null", "PUSH, a PUSH, one PUSH, n " GET, "{\"a\": [4]}", "", 1,
          "Index 1 is outside an array of 1 items" },
        { "a: %SystemInt32Array, null", "PUSH, a PUSH, one PUSH, n " GET, NULL, "", 1, "is null" },
        { "f: %SystemSingle, 1", "PUSH, f PUSH, one PUSH, n " ADD, NULL, "", 1,
          "'f' holds a SystemSingle, but" },
        { "f: %SystemSingle, 1", "PUSH, f PUSH, n COPY PUSH, n PUSH, one PUSH, n " ADD, NULL, "", 1,
          "'n' holds a SystemSingle, but" },
        { "", "PUSH, n JUMP_IF_FALSE, _start", NULL, "", 1, "'condition' needs a SystemBoolean" },
        { "", "PUSH, n COPY", NULL, "", 1, "too few operands" },
        { "to: %SystemUInt32, 4", "JUMP_INDIRECT, to", NULL, "", 1,
          "No instruction starts at 0x00000004" },
        { "", "", NULL, "--seed 4294967296", 2, "--seed is at most 4294967295" },
        { "", "JUMP, _start", NULL, "--max-steps 1000", 1, "did not end within 1000 steps" },
        { "", "PUSH, n JUMP, _start", NULL, "", 1, "The stack holds more than" },
        { "a: %SystemInt32Array, null",
          "PUSH, n PUSH, a EXTERN, \"SystemInt32Array.__ctor__SystemInt32__SystemInt32Array\"",
          NULL, "--set n=2000000000", 1, "holds more than 1024 MB" },
    };
    check_cases(cases, COUNT_OF(cases), NULL);
}

/* The loop makes 1.6 GB of strings, more than a program may hold. */
Test(run, garbage_is_collected_and_the_rest_is_kept)
{
    const char *heap = text_of("{\"s\": \"%0200000d\", \"kept\": [[\"kept\"]]}", 0);
    struct run_case c = {
        "s: %SystemString, null t: %SystemString, null kept: %SystemObjectArray, null "
        "limit: %SystemInt32, 2000 done: %SystemBoolean, null",
        "PUSH, s PUSH, s PUSH, t " CONCAT "PUSH, n PUSH, one PUSH, n " ADD
        "PUSH, n PUSH, limit PUSH, done " EQUALS "PUSH, done JUMP_IF_FALSE, _start",
        heap,
        "--print kept",
        0,
        "kept = [[kept]]\n",
    };
    check_cases(&c, 1, NULL);
}

#define TRANSFORMS                                                                                 \
    "me: %UnityEngineTransform, this a: %UnityEngineTransform, null b: %UnityEngineTransform, "    \
    "null "
#define PARENT "EXTERN, \"UnityEngineTransform.__get_parent__UnityEngineTransform\"\n"

Test(run, a_plugin_supplies_externs_through_its_boxes)
{
    static const struct run_case cases[] = {
        { TRANSFORMS "same: %SystemBoolean, null",
          "PUSH, me PUSH, a " PARENT "PUSH, a PUSH, b " PARENT "PUSH, a PUSH, b PUSH, same EXTERN, "
          "\"UnityEngineObject.__op_Equality__UnityEngineObject_UnityEngineObject__SystemBoolean\"",
          NULL, "--print same", 0, "birth 91:1\nsame = True\nfini 91:100\nfini 91:1\n" },
        { TRANSFORMS "s: %SystemString, null",
          "PUSH, me PUSH, s EXTERN, \"UnityEngineTransform.__get_name__SystemString\"", NULL,
          "--print s", 0, "birth 91:1\ns = 舞台\nfini 91:1\n" },
        { TRANSFORMS,
          "PUSH, me PUSH, n EXTERN, \"UnityEngineTransform.__get_childCount__SystemInt32\"", NULL,
          "", 1, "The plugin's reply: A string is not a SystemInt32" },
        { "f: %SystemSingle, 1 v: %UnityEngineVector2, null",
          "PUSH, f PUSH, f PUSH, v EXTERN, "
          "\"UnityEngineVector2.__ctor__SystemSingle_SystemSingle__UnityEngineVector2\"",
          NULL, "", 0, "birth 92:1\nfini 92:1\n" },
        { TRANSFORMS, "PUSH, a PUSH, b " PARENT, NULL, "", 1, "'a' is null" },
        { "f: %SystemSingle, 0", "PUSH, f EXTERN, \"UnityEngineTime.__get_time__SystemSingle\"",
          NULL, "", 1, "libstage.so failed with -3 (unknown method)" },
    };
    const char *plugin =
        text_of("%s/test-plugin/libstage.so", os_path_parent(test_arena(), tsuyu_path()));
    check_cases(cases, COUNT_OF(cases), plugin);

    struct outcome turned =
        TSUYU("run", fixture_path("uasm/lighthouse.uasm"), "--plugin", plugin, "--heap",
              fixture_path("uasm/lighthouse.json"), "--event=_start", "--event=_update");
    cr_expect_str_eq(turned.out.ptr,
                     "birth 90:1\nbirth 91:2\nrotate 2 by 45 about 1\nfini 90:1\nfini 91:2\n");

    struct run_case empty = { "", "", NULL, "" };
    expect_contains(run_case(&empty, write_file(scratch("libnone.so"), STR(""))).err.ptr,
                    "needs its manifest");
    setenv("STAGE_PLUGIN_FAILS", "1", true);
    expect_contains(run_case(&empty, plugin).err.ptr, "nyash_plugin_init failed with -5");
    setenv("STAGE_PLUGIN_FROM_THE_FUTURE", "1", true);
    expect_contains(run_case(&empty, plugin).err.ptr, "its ABI version is 2");
}
