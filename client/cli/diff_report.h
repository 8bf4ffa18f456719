/* diff_report.h: a diff as text, Markdown or JSON, on standard output. */
#ifndef CLI_DIFF_REPORT_H
#define CLI_DIFF_REPORT_H

#include "derive/diff.h"
#include "protocol/json_writer.h"

enum diff_depth { DIFF_TOTALS, DIFF_EVERY_CHANGE };

void diff_print_text(struct arena *arena, const struct diff *diff, enum diff_depth depth);
void diff_print_markdown(struct arena *arena, const struct diff *diff, enum diff_depth depth);
void diff_write_json(struct json_writer *w, const struct diff *diff); /* into an open object */

#endif
