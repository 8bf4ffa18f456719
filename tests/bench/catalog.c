/* catalog.c: compiling a catalog, how that scales, and the commands that take whole catalogs. */
#include "catalog/compile.h"
#include "os/unix/huge_pages.h"
#include "tests/bench/workload.h"
#include "tests/support/catalogs.h"

enum { ROUNDS = 15, TENFOLD_ROUNDS = 3, COMMAND_ROUNDS = 30 };

static void time_compile(struct str json, samples *times)
{
    static const char id[CATALOG_ID_SIZE];
    struct buf image = { 0 };
    struct error err;
    double start = now_seconds();
    if (image_compile(json, id, false, &image, &err) != STATUS_OK)
        die("%s", err.message);
    sample_since(times, start);
    buf_free(&image);
}

static double bench_compile(struct str json)
{
    samples parse = { 0 }, compile = { 0 };
    for (int round = 0; round < ROUNDS; round++) {
        time_bare_parse(json, &parse);
        time_compile(json, &compile);
    }
    report_times("jansson's bare parse", &parse);
    report_times("JSON to image", &compile);
    report_target(
        "JSON to image, against the bare parse", median(&compile) / median(&parse), "x", AT_MOST,
        1.4,
        text_of("%s against %s", duration_text(median(&compile)), duration_text(median(&parse))));
    return median(&compile);
}

static void bench_tenfold(struct str json, double compile_seconds)
{
    struct str large = scaled_catalog(json, 10, 1);
    samples compile = { 0 };
    for (int round = 0; round < TENFOLD_ROUNDS; round++)
        time_compile(large, &compile);
    double growth = (double)large.len / (double)json.len;
    report_target("Tenfold catalog, time per byte", median(&compile) / compile_seconds / growth,
                  "x", AT_MOST, 1.5,
                  text_of("%s for %.1f times the bytes", duration_text(median(&compile)), growth));
}

static void bench_commands(const char *full, const char *older)
{
    const char *const *diff = ARGV(tsuyu_path(), "diff", older, full);
    time_program(diff, 1, 1); /* fills the cache */
    samples times = time_program(diff, 1, COMMAND_ROUNDS);
    report_times("diff, both images cached", &times);
    report_target("diff, both images cached", median(&times) * 1e3, "ms", AT_MOST, 30,
                  "whole process");

    times =
        time_program(ARGV(tsuyu_path(), "catalog", "export", full, "Transform"), 0, COMMAND_ROUNDS);
    report_times("catalog export of Transform", &times);
    times = time_program(ARGV(tsuyu_path(), "catalog", "format", full), 0, ROUNDS);
    report_times("catalog format", &times);
    times = time_program(ARGV(tsuyu_path(), "catalog", "validate", full), 0, ROUNDS);
    report_times("catalog validate", &times);
}

BENCH_SUITE(catalog)
{
    os_use_huge_pages(); /* as tsuyu does; the peer keeps the C library's defaults */
    scratch("");
    bench_commands(data_path(FULL_CATALOG), data_path(OLDER_CATALOG));
    struct str json = read_file(data_path(FULL_CATALOG));
    bench_tenfold(json, bench_compile(json));
}
