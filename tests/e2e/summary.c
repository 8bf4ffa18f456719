/* summary.c: names the tests that skipped themselves, which Criterion's own last line does not
 * count. With TSUYU_TEST_ALL set, each is a failure. */
#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <stdio.h>
#include <stdlib.h>

/* One that the filter left out is disabled, and counts as skipped too. */
static size_t list_skipped(const struct criterion_suite_stats *suite)
{
    size_t count = 0;
    for (const struct criterion_test_stats *each = suite->tests; each; each = each->next) {
        if (each->test_status != CR_STATUS_SKIPPED || each->test->data->disabled)
            continue;
        printf("skipped %s/%s: %s\n", each->test->category, each->test->name,
               each->message ? each->message : "");
        count++;
    }
    return count;
}

ReportHook(POST_ALL)(struct criterion_global_stats *stats)
{
    size_t skipped = 0;
    for (const struct criterion_suite_stats *suite = stats->suites; suite; suite = suite->next)
        skipped += list_skipped(suite);
    printf("%zu passed, %zu failed, %zu skipped\n", stats->tests_passed, stats->tests_failed,
           skipped);
    if (getenv("TSUYU_TEST_ALL") && (skipped || !stats->tests_passed)) {
        puts("That is a failure, since TSUYU_TEST_ALL is set");
        stats->tests_failed++;
    }
    fflush(stdout);
}
