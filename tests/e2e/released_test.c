/* released_test.c: what users stored with an earlier release still opens whole. The files under
 * tests/fixtures/released are as that release wrote or read them, and never change. */
#include "tests/support/peer.h"

#include <criterion/criterion.h>
#include <unistd.h>

static const char *stored(const char *name)
{
    return fixture_path(text_of("released/0.1.0/%s", name));
}

Test(released, a_generated_catalog_loses_nothing)
{
    const char *catalog = stored("udon-api-catalog.json"), *copy = scratch("copy.json");
    cr_expect_eq(TSUYU("catalog", "validate", catalog).status, 0);
    cr_assert_eq(TSUYU("catalog", "format", catalog, "-o", copy).status, 0);
    cr_expect(json_equal(json_of(read_file(catalog)), json_of(read_file(copy))));
}

Test(released, every_key_of_a_configuration_holds)
{
    const char *project = stored("");
    cr_assert_eq(chdir(project), 0);
    struct outcome allowed = TSUYU("resolve", "--no-daemon", "Lamp.mode");
    expect_contains(allowed.out.ptr, "UnityEngineLamp.__get_mode__UnityEngineLampMode");
    cr_expect_str_eq(allowed.err.ptr, "");
    expect_contains(TSUYU("resolve", "--no-daemon", "Lamp.Log(string, object[])").out.ptr,
                    "Too noisy");
    expect_contains(TSUYU("resolve", "--no-daemon", "Vector3.x").out.ptr, "[denied]");
    expect_contains(
        TSUYU("resolve", "--no-daemon", "UdonBehaviour.SendCustomEvent(string)").out.ptr,
        "[denied]");
    expect_contains(TSUYU("doctor").out.ptr, "0.1.0/library");
}

static void expect_heap(const char *heap)
{
    const char *program = write_file(scratch("heap.uasm"), read_file(stored("heap.uasm")));
    struct outcome run =
        TSUYU("run", program, "--heap", heap, "--json", "--print=__const_SystemUInt32_0",
              "--print=speed", "--print=limit", "--print=unset", "--print=title", "--print=axis",
              "--print=space", "--print=me", "--print=riders", "--print=anything");
    cr_assert_eq(run.status, 0, "%s", run.err.ptr);
    cr_expect(json_equal(json_of(run.out), json_of(read_file(stored("printed.json")))), "%s",
              run.out.ptr);
}

Test(released, a_heap_file_keeps_every_value)
{
    expect_heap(stored("heap.json"));
    expect_heap(stored("printed.json"));
}

Test(released, a_heap_file_may_describe_a_class_that_is_now_built_in)
{
    const char *program =
        write_file(scratch("classes.uasm"),
                   STR(".data_start\n list: %VRCSDK3DataDataList, null\n"
                       " table: %VRCSDK3DataDataDictionary, null\n"
                       " text: %SystemTextStringBuilder, null\n.data_end\n"
                       ".code_start\n.export _start\n_start: JUMP, 0xFFFFFFFC\n.code_end\n"));
    struct outcome run =
        TSUYU("run", "--catalog", NEED_DATA(FULL_CATALOG), program, "--heap",
              stored("classes.json"), "--print=list", "--print=table", "--print=text");
    cr_expect_eq(run.status, 0, "%s", run.err.ptr);
    cr_expect_null(strstr(run.out.ptr, "ull"), "%s", run.out.ptr);
}
