/* test.c: `tsuyu test`, which runs scenario files in this process. */
#include "client/cli/commands.h"
#include "client/cli/output.h"
#include "client/cli/running.h"
#include "client/cli/terminal.h"
#include "client/cli/test_report.h"
#include "os/path.h"

#include <uv.h>

struct session {
    struct invocation *call;
    struct world_options options;
    struct workbench bench;
    struct test_report report;
};

static bool is_chosen(const struct invocation *call, const json_t *scenario)
{
    const char *filter = option_value(call, "filter");
    return !filter || str_find(json_get_str(scenario, "name"), str_from(filter)) != STR_NOT_FOUND;
}

static enum status test_file(struct session *s, const struct scenario_file *file)
{
    struct arena *arena = s->call->arena;
    struct tested_file tested = { str_from(file->path) };
    TRY(workbench_enter(s->call, &s->bench, file->path));
    for (size_t i = 0; i < json_array_size(file->scenarios); i++) {
        if (!is_chosen(s->call, json_array_get(file->scenarios, i)))
            continue;
        uint64_t start_ns = uv_hrtime();
        struct scenario_result result = scenario_run(&s->bench.programs, file, i, &s->options);
        vec_push(arena, &tested.scenarios, { result, (double)(uv_hrtime() - start_ns) / 1e9 });
        tested.counts[result.verdict]++;
        s->report.counts[result.verdict]++;
    }
    print_notices(s->bench.programs.warnings);
    s->bench.programs.warnings.count = 0;
    if (tested.scenarios.count)
        vec_push(arena, &s->report.files, tested);
    return STATUS_OK;
}

/* Every file is read before any runs, so that a slip in one is not buried under results. */
static enum status test_paths(struct session *s)
{
    struct invocation *call = s->call;
    str_vec paths = { 0 };
    struct map seen = { 0 };
    VEC(struct scenario_file) files = { 0 };
    for (size_t i = 0; i < MAX(call->arguments.count, 1); i++)
        TRY(scenario_find_files(call->arena,
                                call->arguments.count ? call->arguments.items[i].ptr : ".", &paths,
                                &call->error));
    for (size_t i = 0; i < paths.count; i++) {
        struct scenario_file file;
        bool is_new;
        str_strip_prefix(&paths.items[i], STR("./"));
        map_insert(call->arena, &seen, str_from(os_path_real(call->arena, paths.items[i].ptr)),
                   &is_new);
        TRY(scenario_file_read(call->arena, paths.items[i].ptr, &file, &call->error));
        if (is_new)
            vec_push(call->arena, &files, file);
    }
    for (size_t i = 0; i < files.count; i++)
        TRY(test_file(s, &files.items[i]));
    if (!s->report.files.count)
        return error_set(&call->error, STATUS_NOT_FOUND, "no scenario has '%s' in its name",
                         option_value(call, "filter"));
    return STATUS_OK;
}

static enum exit_code report(struct invocation *call, const struct test_report *results)
{
    struct buf out = { .arena = call->arena };
    if (option_is_set(call, "json")) {
        test_report_json(results, &out);
        fputs(buf_str(&out).ptr, stdout);
    } else {
        test_report_print(call->arena, results);
    }
    if (option_is_set(call, "junit")) {
        out.len = 0;
        test_report_junit(call->arena, results, &out);
        if (os_write_file(option_value(call, "junit"), buf_str(&out), &call->error) != STATUS_OK)
            return EXIT_TROUBLE;
    }
    return results->counts[VERDICT_BROKEN]   ? EXIT_TROUBLE
           : results->counts[VERDICT_FAILED] ? EXIT_NO
                                             : EXIT_YES;
}

static enum exit_code run_tests(struct invocation *call)
{
    struct session s = { call };
    bool has_run = world_options_of(call, &s.options) == STATUS_OK &&
                   output_check(call, "junit", OUTPUT_JUNIT) == STATUS_OK &&
                   test_paths(&s) == STATUS_OK;
    workbench_leave(&s.bench);
    return has_run ? report(call, &s.report) : EXIT_TROUBLE;
}

const struct command test_command = {
    .name = "test",
    .arguments = "[PATH...]",
    .summary = "Run scenarios against compiled programs",
    .details =
        "A folder stands for the *" SCENARIO_SUFFIX " files below it; the default is this one.\n"
        "Exit status: 0 all passed; 1 some failed; 2 a scenario could not be run.\n\n"
        "  tsuyu test Assets/Tests --junit report.xml",
    .max_arguments = ANY_NUMBER,
    .options = { { "filter", "TEXT", "Run only the scenarios with this in their name" },
                 { "junit", "FILE", "Also write a JUnit report" },
                 RUNNING_OPTIONS },
    .run = run_tests,
};
