/* running.h: what `tsuyu run` and `tsuyu test` share. */
#ifndef CLI_RUNNING_H
#define CLI_RUNNING_H

#include "client/cli/command.h"
#include "project/project.h"
#include "vm/stage.h"

/* clang-format off */
#define RUNNING_OPTIONS \
    { "mock", "FILE", "Take externs from this Python file" }, \
    { "plugin", "LIBRARY", "Take externs from this Nyash plugin" }, \
    { "max-steps", "N", "Stop an event after N instructions (100000000, or ten seconds)" }, \
    OPTION_CATALOG, \
    OPTION_JSON, \
    { "no-daemon", NULL, "Accepted; this command never needs the daemon" }
/* clang-format on */

enum status world_options_of(struct invocation *call, struct world_options *options);

/* One project's catalog, and the programs that have been read with it. It starts as { 0 }. */
struct workbench {
    struct project project;
    struct loaded_catalog catalog;
    struct programs programs;
    bool is_open;
};

/* Changes to the project around the path, if that is another, and prints its notices. */
enum status workbench_enter(struct invocation *call, struct workbench *bench, const char *path);
void workbench_leave(struct workbench *bench);

/* Flushed at once, so that it keeps its place among what plugins and mocks print. */
void print_at_once(FILE *stream, struct str line);

#endif
