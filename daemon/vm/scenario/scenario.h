/* scenario.h: `tsuyu test`: files that describe a world, what happens in it, and what must follow.
 *
 * configs/scenario.schema.json states the format. Each scenario runs in a world of its own.
 */
#ifndef SCENARIO_SCENARIO_H
#define SCENARIO_SCENARIO_H

#include "vm/stage.h"

#define SCENARIO_SUFFIX ".test.json"

struct scenario_file {
    const char *path;
    const json_t *root, *scenarios;
};

/* Adds `path` if it is a file, or else the scenario files below it. */
enum status scenario_find_files(struct arena *arena, const char *path, str_vec *out,
                                struct error *err);

/* Checks the form of all of it, but none of the names in it. */
enum status scenario_file_read(struct arena *arena, const char *path, struct scenario_file *out,
                               struct error *err);

enum status scenario_file_parse(struct arena *arena, struct str text, struct scenario_file *out,
                                struct error *err); /* leaves its `path` */

enum verdict {
    VERDICT_PASSED,
    VERDICT_FAILED, /* the programs did not do what was expected */
    VERDICT_BROKEN, /* the scenario names what is not there, or a program cannot be loaded */
    VERDICT_COUNT,
};

struct scenario_result {
    struct str name;
    enum verdict verdict;
    size_t step;          /* from 1; 0 while the world is set up and started */
    struct str step_text; /* its JSON */
    struct str message;
    struct str expected, got; /* JSON; both empty if the message says it all */
    str_vec log;              /* since the last action; only if it did not pass */
};

/* The result lives in the programs' arena. */
struct scenario_result scenario_run(struct programs *programs, const struct scenario_file *file,
                                    size_t index, const struct world_options *options);

#endif
