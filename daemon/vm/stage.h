/* stage.h: a machine, its plugins and a world, as `run` and `test` both need them. */
#ifndef VM_STAGE_H
#define VM_STAGE_H

#include "vm/world/world.h"

/* What a command line says of any world. Every str is also a C string. */
struct world_options {
    str_vec plugins, mocks; /* paths */
    uint64_t step_limit;    /* 0 for the usual limits on steps and time */
    bool reserves_stdout;   /* what programs and mocks print goes to standard error */
};

/* It points into itself, so it stays where it is. */
struct stage {
    struct machine machine;
    struct world world;
};

/* Close the stage even after a failure. The caller sets the machine's `log`. */
enum status stage_open(struct stage *stage, struct arena *arena, struct programs *programs,
                       const struct world_options *options, struct error *err);
void stage_close(struct stage *stage);

#endif
