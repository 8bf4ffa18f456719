/* startup.c: from the start of a process to its answer, with the daemon and without. */
#include "tests/bench/workload.h"
#include "tests/support/catalogs.h"

enum { BLOCKS = 10, ROUNDS = 20, MANY_QUERIES = 10000 };

#define QUERY "Mathf.Clamp(f32, f32, f32)"

static void add_samples(samples *all, samples more)
{
    for (size_t i = 0; i < more.count; i++)
        vec_push(test_arena(), all, more.items[i]);
}

static void bench_against_node(const char *catalog)
{
    const char *const *alone =
        ARGV(tsuyu_path(), "resolve", "--no-daemon", "--catalog", catalog, QUERY);
    const char *const *node =
        ARGV(NODE_PATH, "-e", "JSON.parse(require('fs').readFileSync(process.argv[1], 'utf8'))",
             catalog);
    samples ours = { 0 }, theirs = { 0 };
    time_program(alone, 0, 1); /* fills the cache */
    for (int block = 0; block < BLOCKS; block++) {
        add_samples(&ours, time_program(alone, 0, ROUNDS));
        add_samples(&theirs, time_program(node, 0, 2));
    }
    report_times("Node, parsing the JSON", &theirs);
    report_target(
        "Start to answer, no daemon, against Node", median(&theirs) / median(&ours), "x", AT_LEAST,
        30, text_of("%s against %s", duration_text(median(&ours)), duration_text(median(&theirs))));
}

static void bench_catalog(const char *name, const char *catalog)
{
    const char *option = catalog ? text_of("--catalog=%s", catalog) : "--";
    const char *const *served = ARGV(tsuyu_path(), "resolve", option, QUERY);
    time_program(served, 0, 1);
    samples times = time_program(served, 0, 5 * ROUNDS);
    report_times(text_of("tsuyu resolve, %s catalog, daemon", name), &times);
    times =
        time_program(ARGV(tsuyu_path(), "resolve", "--no-daemon", option, QUERY), 0, 5 * ROUNDS);
    report_times(text_of("tsuyu resolve, %s catalog, no daemon", name), &times);
    times = time_program(ARGV(tsuyu_path(), "search", option, "tr.setpos"), 0, 2 * ROUNDS);
    report_times(text_of("tsuyu search, %s catalog, daemon", name), &times);
    times = time_program(ARGV(tsuyu_path(), "show", option, "Transform"), 0, 2 * ROUNDS);
    report_times(text_of("tsuyu show, %s catalog, daemon", name), &times);
}

static void bench_cold_daemon(const char *catalog)
{
    samples times = { 0 };
    for (int round = 0; round < ROUNDS; round++) {
        TSUYU("stop");
        add_samples(&times,
                    time_program(ARGV(tsuyu_path(), "resolve", "--catalog", catalog, QUERY), 0, 1));
    }
    report_times("tsuyu resolve, starting the daemon", &times);
}

static void bench_many_queries(const char *what, const char *const *arguments)
{
    struct buf input = { .arena = test_arena() };
    for (int i = 0; i < MANY_QUERIES; i++)
        buf_puts(&input, QUERY "\n");
    samples times = { 0 };
    for (int round = 0; round < 5; round++) {
        double start = now_seconds();
        if (run_tsuyu(arguments, buf_str(&input)).status != 0)
            die("%s failed", what);
        sample_since(&times, start);
    }
    report_times(text_of("tsuyu resolve -, %d queries, %s", MANY_QUERIES, what), &times);
}

BENCH_SUITE(startup)
{
    const char *full = data_path(FULL_CATALOG);
    samples floor = time_program(ARGV("true"), 0, 5 * ROUNDS);
    report_times("a process that does nothing", &floor);
    bench_against_node(full);
    bench_cold_daemon(full);
    bench_many_queries("daemon", ARGV("resolve", "--catalog", full, "-"));
    bench_many_queries("no daemon", ARGV("resolve", "--no-daemon", "--catalog", full, "-"));
    bench_catalog("starter", NULL);
    bench_catalog("older", data_path(OLDER_CATALOG));
    bench_catalog("full", full);
    bench_catalog("tenfold", write_file(scratch("startup/tenfold.json"),
                                        scaled_catalog(read_file(full), 10, 1)));
    TSUYU("stop");
}
