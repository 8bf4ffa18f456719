/* summary.c: Criterion's own last line does not count the tests that were skipped. */
#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <stdio.h>

ReportHook(POST_ALL)(struct criterion_global_stats *stats)
{
    printf("%zu passed, %zu failed, %zu skipped\n", stats->tests_passed, stats->tests_failed,
           stats->tests_skipped);
    fflush(stdout);
}
