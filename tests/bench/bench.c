#include "tests/bench/bench.h"

#include <stdlib.h>
#include <time.h>

struct suite {
    const char *name;
    void (*run)(void);
};

static VEC(struct suite) suites;
static int missed_targets;

void bench_register(const char *name, void (*run)(void))
{
    vec_push(test_arena(), &suites, { name, run });
}

double now_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void sample_since(samples *times, double start_seconds)
{
    vec_push(test_arena(), times, now_seconds() - start_seconds);
}

static int compare_doubles(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

double percentile(samples *times, double percent)
{
    if (!times->count)
        die("no samples");
    vec_sort(times, compare_doubles);
    return times->items[MIN((size_t)((double)times->count * percent / 100), times->count - 1)];
}

double median(samples *times)
{
    return percentile(times, 50);
}

samples time_program(const char *const *argv, int status, int rounds)
{
    samples times = { 0 };
    for (int i = 0; i < rounds; i++) {
        double start = now_seconds();
        int actual = wait_for_exit(spawn(argv, -1, -1, -1));
        sample_since(&times, start);
        if (actual != status)
            die("%s exited with %d: %s", argv[0], actual, run_program(argv, STR("")).err.ptr);
    }
    return times;
}

double memory_megabytes(pid_t pid, const char *field)
{
    const char *line = strstr(read_file(text_of("/proc/%d/status", (int)pid)).ptr, field);
    if (!line)
        die("process %d reports no %s", (int)pid, field);
    return strtod(line + strlen(field) + 1, NULL) / 1024;
}

const char *duration_text(double seconds)
{
    if (seconds >= 0.9995)
        return text_of("%.2f s", seconds);
    return seconds >= 0.9995e-3 ? text_of("%.3g ms", seconds * 1e3)
                                : text_of("%.3g us", seconds * 1e6);
}

void report_figure(const char *what, const char *figure)
{
    printf("  %-58s %s\n", what, figure);
    fflush(stdout);
}

void report_times(const char *what, samples *times)
{
    report_figure(what, text_of("median %s, p99 %s", duration_text(median(times)),
                                duration_text(percentile(times, 99))));
}

void report_target(const char *what, double value, const char *unit, enum bound bound,
                   double target, const char *detail)
{
    bool met = bound == AT_LEAST ? value >= target : value <= target;
    missed_targets += !met;
    report_figure(what, text_of("%.3g%s, %s (%s %g%s): %s", value, unit, met ? "met" : "MISSED",
                                bound == AT_LEAST ? "at least" : "at most", target, unit, detail));
}

int main(int argc, char **argv)
{
    int ran = 0;
    for (size_t i = 0; i < suites.count; i++) {
        const struct suite *suite = &suites.items[i];
        if (argc > 1 &&
            str_index(str_from(suite->name), (const char *const *)argv + 1, (size_t)argc - 1) < 0)
            continue;
        printf("%s\n", suite->name);
        suite->run();
        ran++;
    }
    if (ran < argc - 1)
        die("an argument names no suite");
    printf("%d suites, %d targets missed\n", ran, missed_targets);
    return missed_targets > 0;
}
