/* check_report.h: the output of `tsuyu check`: lines for tools, excerpts for people, or JSON. */
#ifndef CLI_CHECK_REPORT_H
#define CLI_CHECK_REPORT_H

#include "lang/report.h"

/* It points into itself, so it stays where it was begun. */
struct check_report {
    struct tally tally;
    bool is_json;
    bool shows_fixes; /* in JSON, or in excerpts on a terminal */
    struct buf text;
    struct json_writer json;
};

void check_report_begin(struct check_report *report, struct arena *arena, bool is_json);
void check_report_file(struct check_report *report, struct str shown, struct source source,
                       diagnostic_vec diagnostics);
void check_report_end(struct check_report *report);

#endif
