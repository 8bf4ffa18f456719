/* diff_impact.h: `tsuyu diff --impact`: what a change of catalog does to the user's files. */
#ifndef CLI_DIFF_IMPACT_H
#define CLI_DIFF_IMPACT_H

#include "client/cli/command.h"
#include "lang/impact.h"
#include "lang/source.h"
#include "protocol/json_writer.h"

/* In the invocation's arena. */
struct impact_report {
    VEC(struct affected_place {
        struct str path; /* as the user wrote it */
        struct position position;
        struct impact impact;
    }) places;
    size_t file_count, affected_file_count, broken_count;
};

/* Analyses each file with the standard library of its own project. A file that cannot be
 * read is a failure, described in the invocation's `error`. */
enum status impact_report_make(struct invocation *call, const struct image *older,
                               const struct image *newer, str_vec paths,
                               struct impact_report *report);

void impact_report_text(const struct impact_report *report, struct buf *out);
void impact_report_markdown(const struct impact_report *report, struct buf *out);
void impact_report_json(const struct impact_report *report, struct json_writer *w, const char *key);

#endif
