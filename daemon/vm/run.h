/* run.h: one run of an Udon assembly program, from its text to its last event. */
#ifndef VM_RUN_H
#define VM_RUN_H

#include "vm/runner.h"

/* Every str is also a C string. */
struct run_request {
    const struct image *image;
    const struct policy *policy; /* or NULL */
    struct str text;
    str_vec heap_files, assignments; /* an assignment is SYMBOL=VALUE */
    str_vec plugins, mocks;          /* paths */
    str_vec events;                  /* those that will be run */
    str_vec observed;                /* the only variables that may be looked at afterwards */
    void (*log)(FILE *stream, struct str line);
    bool reserves_stdout; /* what the program and its mocks print goes to standard error */
};

/* It points into itself, so it stays where it was opened. */
struct run {
    struct machine machine;
    struct runner runner;
    struct plugins *plugins;
    diagnostic_vec refusals; /* what is wrong with the program; if there are any, nothing may run */
    str_vec guessed_fields;  /* they start at 0 or null, which may not be what the source said */
};

/* Fails if something other than the program is wrong. Close the run in either case. */
enum status run_open(struct run *run, struct arena *arena, const struct run_request *request,
                     struct error *err);
void run_close(struct run *run);

/* One of the request's events. If it halts, the result is false and *halt says where and why. */
bool run_event(struct run *run, struct str event, uint64_t step_limit, struct diagnostic *halt);

/* The symbol of one of the observed variables. */
uint32_t run_variable(const struct run *run, struct str name);

#endif
