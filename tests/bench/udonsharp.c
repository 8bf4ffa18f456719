/* udonsharp.c: checking a generated UdonSharp project, beside csc on the same files. */
#include "tests/bench/bench.h"
#include "tests/bench/udonsharp_world.h"
#include "tests/support/editor.h"

#include <stdlib.h>

enum { EDITED_LINES = 3000, EDITS = 100 };

static double time_check(const char *project, int rounds)
{
    const char *const *check = ARGV(tsuyu_path(), "check", project);
    time_program(check, 0, 1);
    samples times = time_program(check, 0, rounds);
    return median(&times);
}

static void report_check(const char *project)
{
    double ours = time_check(project, 20);
    samples csc = time_program(ARGV("build/csc", text_of("-out:%s", scratch("project.dll")),
                                    text_of("-recurse:%s/Assets/*.cs", project),
                                    "tests/bench/udonsharp/Api.cs"),
                               0, 3);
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
