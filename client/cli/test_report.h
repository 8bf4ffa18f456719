/* test_report.h: the results of `tsuyu test`, for people, as JSON and for JUnit's readers. */
#ifndef CLI_TEST_REPORT_H
#define CLI_TEST_REPORT_H

#include "vm/scenario/scenario.h"

struct tested_scenario {
    struct scenario_result result;
    double seconds;
};

struct tested_file {
    struct str path;
    VEC(struct tested_scenario) scenarios;
    size_t counts[VERDICT_COUNT];
};

struct test_report {
    VEC(struct tested_file) files;
    size_t counts[VERDICT_COUNT];
};

/* Only what did not pass, and then the counts. */
void test_report_print(struct arena *arena, const struct test_report *report);

void test_report_json(const struct test_report *report, struct buf *out);
void test_report_junit(struct arena *arena, const struct test_report *report, struct buf *out);

#endif
