/* summary_test.c: the suite's own verdict, when a test skips itself. */
#include "tests/support/harness.h"

#include <criterion/criterion.h>
#include <unistd.h>

static struct outcome run_without_data(const char *setting)
{
    const char *self = text_of("/proc/%d/exe", (int)getpid());
    const char *two_tests = "@(uasm_cases/get_*|docs/every_relative_*)"; /* the first needs data */
    return run_program(ARGV("env", "-i", setting, self, "--filter", two_tests), STR(""));
}

Test(summary, a_skip_fails_a_run_in_which_all_must_pass)
{
    struct outcome lenient = run_without_data("LANG=C");
    cr_expect_eq(lenient.status, 0);
    expect_contains(lenient.out.ptr, "1 passed, 0 failed, 1 skipped");
    cr_expect_eq(run_without_data("TSUYU_TEST_ALL=1").status, 1);
}
