/* uasm_cases_test.c: `check` and `run` on the assembly beside the test data. Each file is a point
 * on which Udon does not do what one would guess. */
#include "tests/support/harness.h"

#include <criterion/criterion.h>

Test(uasm_cases, get_udons_verdict)
{
    static const struct {
        const char *command, *name, *options;
        int status;
        const char *says;
    } cases[] = {
        { "check", "inherited-instance", "", 0, "" },
        { "check", "get-component-host", "", 0, "" },
        { "check", "copy-int-to-float", "", 1, ":12:15: error: 'f' now holds a SystemInt32" },
        { "check", "this-on-light", "", 1, "Udon would disable the behaviour" },
        { "check", "annotation", "", 1, ":7:1: error: Expected ',' and an operand" },
        { "run", "push-string", "", 0, "hello\n" },
        { "run", "this-is-one-object", "", 0, "True\n" },
        { "run", "start-comes-first", "--event=_interact --print=n", 0, "n = 5\n" },
        { "run", "start-comes-first", "--set=n=1 --event=_interact --set=n=2 --event=_interact", 2,
          "'n' is set twice" },
    };
    const char *catalog = NEED_DATA(FULL_CATALOG), *folder = NEED_DATA("../cases/assembly");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *file = text_of("%s/%s.uasm", folder, cases[i].name);
        const char *arguments[10] = { cases[i].command, "--catalog", catalog, file };
        struct str options = str_from(cases[i].options), option;
        for (size_t count = 4; options.len; count++) {
            str_cut(options, STR(" "), &option, &options);
            arguments[count] = arena_str(test_arena(), option).ptr;
        }
        struct outcome outcome = run_tsuyu(arguments, STR(""));
        const char *said = text_of("%s%s", outcome.out.ptr, outcome.err.ptr);
        cr_expect(outcome.status == cases[i].status && strstr(said, cases[i].says),
                  "%s %s exited with %d: %s", cases[i].command, cases[i].name, outcome.status,
                  said);
    }
}

Test(uasm_cases, a_slip_in_a_heap_file_is_named)
{
    static const char *const cases[][2] = {
        { "", "is empty" },
        { "{\"n\": 1,}", "trailing comma" },
        { "// ours\n{}", "no comments" },
        { "{\"n\": \"C:\\Users\"}", "backslash" },
    };
    const char *program = fixture_path("door-world/Assets/hide.uasm");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *heap = write_file(scratch("heap.json"), str_from(cases[i][0]));
        struct outcome outcome = TSUYU("run", program, "--heap", heap, "--event=_interact");
        cr_expect_eq(outcome.status, 2);
        expect_contains(outcome.err.ptr, cases[i][1]);
    }
}
