/* run.c: `tsuyu run` on 100,000 rounds of v += new Vector3(1, 1, 1), beside plain C# on .NET;
 * and `tsuyu test`. */
#include "vm/run.h"
#include "catalog/load.h"
#include "os/path.h"
#include "tests/bench/bench.h"
#include "tests/support/quotes.h"

#include <stdlib.h>

enum { ROUNDS = 100000, SAMPLE_COUNT = 300, TURN_COUNT = 3 };

/* As a compiler writes it: every result goes to a temporary, and is copied from there. */
static const char loop[] =
    ".data_start\n"
    "v: %UnityEngineVector3, null  made: %UnityEngineVector3, null  sum: %UnityEngineVector3, "
    "null\n"
    "i: %SystemInt32, 0  next: %SystemInt32, 0  zero: %SystemInt32, 0  step: %SystemInt32, 1\n"
    "rounds: %SystemInt32, 100000  one: %SystemSingle, 1  goes_on: %SystemBoolean, null\n"
    "origin: %UnityEngineVector3, null\n"
    ".data_end\n"
    ".code_start\n"
    ".export _start\n"
    "_start: PUSH, origin  PUSH, v  COPY  PUSH, zero  PUSH, i  COPY\n"
    "test: PUSH, i  PUSH, rounds  PUSH, goes_on\n"
    "EXTERN, \"SystemInt32.__op_LessThan__SystemInt32_SystemInt32__SystemBoolean\"\n"
    "PUSH, goes_on  JUMP_IF_FALSE, 0xFFFFFFFC\n"
    "PUSH, one  PUSH, one  PUSH, one  PUSH, made\n"
    "EXTERN, "
    "\"UnityEngineVector3.__ctor__SystemSingle_SystemSingle_SystemSingle__UnityEngineVector3\"\n"
    "PUSH, v  PUSH, made  PUSH, sum\n"
    "EXTERN, "
    "\"UnityEngineVector3.__op_Addition__UnityEngineVector3_UnityEngineVector3__"
    "UnityEngineVector3\"\n"
    "PUSH, sum  PUSH, v  COPY\n"
    "PUSH, i  PUSH, step  PUSH, next\n"
    "EXTERN, \"SystemInt32.__op_Addition__SystemInt32_SystemInt32__SystemInt32\"\n"
    "PUSH, next  PUSH, i  COPY\n"
    "JUMP, test\n"
    ".code_end\n";

/* Each sample binds the program anew, so that what is done at bind time is counted too. */
static void time_tsuyu(const struct image *image, samples *times)
{
    struct str observed = STR_INIT("v");
    struct run_request request = { .observed = { &observed, 1 } };
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        struct arena arena = { 0 };
        struct run run;
        struct error err;
        struct programs programs = { &arena, { image, &arena } };
        double start = now_seconds();
        if (run_open(&run, &programs, program_of_text(&programs, "loop.uasm", str_from(loop)),
                     &request, &err) != STATUS_OK ||
            run.refusals.count || run_events(&run, 0))
            die("the loop did not run");
        sample_since(times, start);
        if (run_variable(&run, observed)->vector.z != ROUNDS)
            die("the loop gave a wrong sum");
        run_close(&run);
        arena_free(&arena);
    }
}

static void time_dotnet(samples *times)
{
    struct outcome outcome =
        run_program(ARGV(text_of("%s/vector-loop", os_path_parent(test_arena(), tsuyu_path())),
                         text_of("%d", ROUNDS), text_of("%d", SAMPLE_COUNT)),
                    STR(""));
    if (outcome.status != 0)
        die("the C# loop failed: %s", outcome.err.ptr);
    char *next = (char *)outcome.out.ptr;
    for (int i = 0; i < SAMPLE_COUNT; i++)
        vec_push(test_arena(), times, strtod(next, &next));
}

/* Each loads two programs on eleven objects, calls across them, and lets a second pass. */
static void time_scenarios(void)
{
    enum { SCENARIO_COUNT = 100 };
    struct buf text = { .arena = test_arena() };
    const char *shelf = fixture_path("programs/Shelf.asset"),
               *crate = fixture_path("programs/Crate.asset");
    buf_printf(&text, "{'objects': {'Shelf': {'behaviours': {'%s': {}}}", shelf);
    for (int i = 0; i < 10; i++)
        buf_printf(&text, ", 'Shelf/Crate%d': {'behaviours': {'%s': {'weight': %d}}}", i, crate, i);
    buf_puts(&text, "}, 'scenarios': [");
    for (int i = 0; i < SCENARIO_COUNT; i++)
        buf_printf(
            &text,
            "%s{'name': 'load %d', 'steps': [{'set': {'Shelf/Crate0.weight': %d}}, {'send': "
            "'Shelf._Weigh'},"
            "{'wait': 1}, {'expect': {'Shelf.total': %d, 'Shelf/Crate9.activeSelf': true}}]}",
            i ? ", " : "", i, i, 145 + i);
    buf_puts(&text, "]}");
    const char *path =
        write_file(scratch("shelf.test.json"), str_from(double_quoted(buf_str(&text).ptr)));
    samples whole =
        time_program(ARGV(tsuyu_path(), "test", "--catalog", data_path(FULL_CATALOG), path), 0, 30);
    report_target("The whole `tsuyu test` command, for 100 scenarios", median(&whole) * 1e3, "ms",
                  AT_MOST, 100, "11 behaviours and 50 frames in each");
}

BENCH_SUITE(run)
{
    struct loaded_catalog catalog;
    struct error err;
    scratch("");
    if (catalog_load(data_path(FULL_CATALOG), &catalog, &err) != STATUS_OK)
        die("%s", err.message);
    samples ours = { 0 }, theirs = { 0 };
    for (int turn = 0; turn < TURN_COUNT; turn++) {
        time_tsuyu(&catalog.image, &ours);
        time_dotnet(&theirs);
    }
    catalog_unload(&catalog);

    report_times("100,000 vector additions: parse, bind and run", &ours);
    report_times("The same loop in C# on .NET, warmed up", &theirs);
    report_target(
        "Time against C#", median(&ours) / median(&theirs), "x", AT_MOST, 1.4,
        text_of("%s against %s", duration_text(median(&ours)), duration_text(median(&theirs))));

    const char *path = write_file(scratch("loop.uasm"), str_from(loop));
    samples whole =
        time_program(ARGV(tsuyu_path(), "run", "--catalog", data_path(FULL_CATALOG), path), 0, 100);
    report_times("The whole `tsuyu run` command", &whole);
    time_scenarios();
}
