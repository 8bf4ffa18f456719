/* run.h: `tsuyu run`: one program, alone on one object, with one player. */
#ifndef VM_RUN_H
#define VM_RUN_H

#include "vm/stage.h"

struct run_request {
    struct world_options options;
    str_vec heap_files, assignments; /* an assignment is SYMBOL=VALUE */
    str_vec events;
    uint64_t frame_count;
    uint32_t seed;
    str_vec observed; /* the only variables that may be looked at afterwards */
    void (*log)(void *context, FILE *stream, struct str line);
};

struct run {
    struct stage stage;
    struct behaviour *behaviour;
    VEC(const struct entry_point *) events;
    diagnostic_vec refusals; /* what is wrong with the program; if there are any, nothing may run */
    str_vec guessed_fields;  /* they start at 0 or null, which may not be what the source said */
};

/* Fails if something other than the program is wrong. Close the run in either case. */
enum status run_open(struct run *run, struct programs *programs, const struct program *program,
                     const struct run_request *request, struct error *err);
void run_close(struct run *run);

/* The events, and then the frames. _onEnable and _start come once before any other, whether they
 * are named or not. The result is the first halt, or NULL. */
const struct halt_report *run_events(struct run *run, uint64_t frame_count);

const struct value *run_variable(const struct run *run, struct str name); /* an observed one */

#endif
