/* udonsharp.c: checking a generated UdonSharp project, beside csc on the same files and inside it.
 */
#include "os/path.h"
#include "tests/bench/bench.h"
#include "tests/bench/udonsharp_world.h"
#include "tests/support/editor.h"

#include <stdlib.h>
#include <time.h>

enum { EDITED_LINES = 3000, EDITS = 100, BUILDS = 5, OTHER_ASSETS = 10000 };

static double time_check(const char *project, int rounds)
{
    const char *const *check = ARGV(tsuyu_path(), "check", project);
    time_program(check, 0, 1);
    samples times = time_program(check, 0, rounds);
    return median(&times);
}

static double time_csc(const char *project, const char *option)
{
    const char *const *csc =
        ARGV("build/csc", option, text_of("-out:%s", scratch("project.dll")),
             text_of("-recurse:%s/Assets/*.cs", project), "tests/bench/udonsharp/Api.cs");
    return time_program(csc, 0, 1).items[0];
}

static double processor_seconds(pid_t pid)
{
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
        die("cannot read the daemon's clock");
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static void report_analyzer(const char *what, const char *project)
{
    samples plain = { 0 }, analyzed = { 0 }, daemon = { 0 };
    pid_t pid = daemon_start(NULL);
    for (int i = 0; i < BUILDS; i++) {
        vec_push(test_arena(), &plain, time_csc(project, "-skipanalyzers"));
        double before = processor_seconds(pid);
        vec_push(test_arena(), &analyzed, time_csc(project, "-a:build/csharp/Tsuyu.Analyzer.dll"));
        vec_push(test_arena(), &daemon, processor_seconds(pid) - before);
    }
    daemon_stop(pid);
    if (median(&daemon) <= 0)
        die("the analyzer did not reach the daemon");

    double check = time_check(project, 20);
    report_figure(
        text_of("csc with the analyzer, %s", what),
        text_of("%s against %s", duration_text(median(&analyzed)), duration_text(median(&plain))));
    report_target("the daemon's part of it against check", median(&daemon) / check, "x", AT_MOST, 2,
                  text_of("%s against %s", duration_text(median(&daemon)), duration_text(check)));
}

/* Unity's projects are mostly other assets, which each request to the daemon passes over. */
static const char *with_other_assets(const char *project)
{
    for (int i = 0; i < OTHER_ASSETS; i++)
        write_file(text_of("%s/Assets/Art/%d/%d.png", project, i / 20, i), STR(""));
    return project;
}

static void report_check(const char *project)
{
    double ours = time_check(project, 20);
    samples csc = { 0 };
    for (int i = 0; i < 3; i++)
        vec_push(test_arena(), &csc, time_csc(project, "-skipanalyzers"));
    report_target("check of 40,000 lines against csc", median(&csc) / ours, "x", AT_LEAST, 50,
                  text_of("%s against %s", duration_text(ours), duration_text(median(&csc))));
    double large = time_check(generate_udonsharp_world("large", (size_t)10 * PROJECT_LINES), 5);
    report_target("ten times the project", large / ours, "x", AT_MOST, 12, duration_text(large));
}

struct edited {
    struct peer *peer;
    const char *uri, *text;
    int version;
};

/* Types a letter after `before` and deletes it, in turn, and asks a question each time. */
static samples type_after(struct edited *file, const char *before, const char *method)
{
    const char *typed = text_of("%ss", before);
    const char *here = position_after(file->text, before);
    const char *next = position_after(replaced(file->text, before, typed), typed);
    samples times = { 0 };
    for (int i = 0; i < EDITS; i++) {
        bool deletes = i % 2;
        double start = now_seconds();
        editor_edit(file->peer, file->uri, ++file->version, here, deletes ? next : here,
                    deletes ? "\"\"" : "\"s\"");
        const json_t *answer =
            peer_call(file->peer, method,
                      "{'textDocument':{'uri':'%s'},'position':%s,'range':{'start':%s,'end':%s}}",
                      file->uri, here, here, here);
        sample_since(&times, start);
        if (json_is_array(answer) && strstr(before, "intensity") &&
            (json_array_size(answer) == 0) != deletes)
            die("the misspelling was not followed");
    }
    return times;
}

/* Published diagnostics wait for a pause in the typing. Asking for fixes finds them at once. */
static void report_editing(const char *project)
{
    size_t number = PROJECT_LINES / FILE_LINES;
    const char *text = generate_behaviour(number, EDITED_LINES);
    const char *path = write_file(text_of("%s/Assets/Part%zu.cs", project, number), str_from(text));
    struct edited file = { editor_start(rich_capabilities), uri_of(path), text, 1 };
    editor_open(file.peer, file.uri, text);

    samples times = type_after(&file, "lamps60[i].intensity", "textDocument/codeAction");
    report_target("edit plus diagnostics, 3,000 lines", median(&times) * 1e3, " ms", AT_MOST, 5,
                  text_of("p99 %s", duration_text(percentile(&times, 99))));
    times = type_after(&file, "public void Step60", "textDocument/codeAction");
    report_times("the same when a declaration changes", &times);
    times = type_after(&file, "lamps60[i].transform.po", "textDocument/completion");
    report_times("edit plus completion", &times);
    report_target("the editor's peak memory", memory_megabytes(file.peer->pid, "VmHWM"), " MB",
                  AT_MOST, 30, "");
    editor_quit(file.peer);
}

BENCH_SUITE(udonsharp)
{
    const char *project = generate_udonsharp_world("project", PROJECT_LINES);
    report_check(project);
    report_editing(project);
}

/* The analyzer starts whichever tsuyu is on PATH. */
BENCH_SUITE(analyzer)
{
    const char *path = getenv("PATH");
    setenv("PATH", text_of("%s:%s", os_path_parent(test_arena(), tsuyu_path()), path), true);
    report_analyzer("5 scripts", generate_udonsharp_world("few", (size_t)5 * FILE_LINES));
    report_analyzer("100 scripts",
                    with_other_assets(generate_udonsharp_world("many", PROJECT_LINES)));
}
