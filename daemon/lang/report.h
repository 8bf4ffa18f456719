/* report.h: diagnostics as `check` and the socket write them. Lines and columns count from 1. */
#ifndef LANG_REPORT_H
#define LANG_REPORT_H

#include "lang/source.h"
#include "protocol/json_writer.h"

struct tally {
    size_t files, errors, warnings;
};

/* Told when every file was passed over, since "0 errors" would then read as a verdict. */
#define NOTHING_COMPILED_NOTICE                                                                    \
    "nothing was checked: UdonSharp compiles only scripts in Assets or under a U# Assembly "       \
    "Definition, and no editor script"

void tally_file(struct tally *tally, diagnostic_vec diagnostics);
void tally_write(struct json_writer *w, struct tally tally); /* as fields of the open object */
void tally_append(struct buf *out, struct tally tally); /* "1 error and 0 warnings in 2 files" */

/* The file that diagnostics are about. Their notes name other files in the way that it is shown. */
struct reported_file {
    struct str shown; /* as the user spelled it */
    const char *path;
    struct line_cursor cursor;
};

void report_json(struct json_writer *w, struct reported_file *file,
                 const struct diagnostic *diagnostic);

/* The parts of "path:line:column: error: message [code]". */
void report_place(struct buf *out, struct reported_file *file, uint32_t offset);
void report_message(struct buf *out, struct str message);

/* A line "path:line:column: note: message" for each note. */
void report_notes(struct buf *out, const struct reported_file *file,
                  const struct diagnostic *diagnostic);

/* The whole line, and those of its notes. */
void report_lines(struct buf *out, struct reported_file *file, const struct diagnostic *diagnostic);

#endif
