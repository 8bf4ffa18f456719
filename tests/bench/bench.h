/* bench.h: timing and reporting. Each file in this folder is a suite; a peer is always measured in
 * the same run as tsuyu. The program exits 1 if any target is missed. */
#ifndef TESTS_BENCH_H
#define TESTS_BENCH_H

#include "base/vec.h"
#include "tests/support/harness.h"

#define BENCH_SUITE(name)                                                                          \
    static void run_##name(void);                                                                  \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        bench_register(#name, run_##name);                                                         \
    }                                                                                              \
    static void run_##name(void)

void bench_register(const char *name, void (*run)(void));

double now_seconds(void);

typedef VEC(double) samples;

void sample_since(samples *times, double start_seconds);
double percentile(samples *times, double percent); /* sorts them */
double median(samples *times);

/* Runs a program to its end `rounds` times, with no input or output. It must exit with `status`. */
samples time_program(const char *const *argv, int status, int rounds);

/* From /proc/PID/status: "VmRSS" now, or "VmHWM" at its peak. */
double memory_megabytes(pid_t pid, const char *field);

const char *duration_text(double seconds);

/* A row with the median and the 99th percentile. */
void report_times(const char *what, samples *times);

/* A row with a target. `detail` shows the measurements behind the value. */
enum bound { AT_LEAST, AT_MOST };
void report_target(const char *what, double value, const char *unit, enum bound bound,
                   double target, const char *detail);

/* A row with a figure alone. */
void report_figure(const char *what, const char *figure);

#endif
