/* run.c: `tsuyu run`, which runs Udon assembly in this process. */
#include "vm/run.h"
#include "catalog/load.h"
#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/output.h"
#include "client/cli/terminal.h"
#include "lang/source.h"
#include "project/notices.h"
#include "vm/text.h"
#include "vm/value_json.h"

enum { DEFAULT_STEP_LIMIT = 100000000, SHOWN_LINE_LIMIT = 400 };

/* Flushed at once, so that it keeps its place among what plugins and mocks print. */
static void print_line(FILE *stream, struct str line)
{
    print_ink(stream, INK_PLAIN, line);
    fputc('\n', stream);
    fflush(stream);
}

static void print_problem(struct invocation *call, struct line_cursor *cursor,
                          const struct diagnostic *problem)
{
    struct position at = line_cursor_position(cursor, problem->span.start);
    print_line(stderr,
               arena_printf(call->arena, "%s:%u:%u: error: %.*s [%s]", call->arguments.items[0].ptr,
                            at.line + 1, at.column + 1, STR_ARG(problem->message), problem->code));
}

static enum exit_code refuse(struct invocation *call, struct str text, diagnostic_vec problems)
{
    struct line_cursor cursor = { text, COLUMN_CHARACTERS };
    for (size_t i = 0; i < problems.count; i++)
        print_problem(call, &cursor, &problems.items[i]);
    return command_fail(call, "nothing was run");
}

static void print_values(struct invocation *call, struct run *run, str_vec names)
{
    struct machine *m = &run->machine;
    struct buf out = { .arena = call->arena };
    if (option_is_set(call, "json")) {
        struct json_writer w = { &out, .pretty = true };
        jw_object(&w, NULL);
        for (size_t i = 0; i < names.count; i++) {
            uint32_t symbol = run_variable(run, names.items[i]);
            jw_key(&w, names.items[i]);
            value_write(m, &w, &m->slots[symbol], m->slot_types[symbol], FOR_PEOPLE);
        }
        jw_end_object(&w);
        puts(buf_str(&out).ptr);
        return;
    }
    for (size_t i = 0; i < names.count; i++, out.len = 0) {
        buf_printf(&out, "%s = ", names.items[i].ptr);
        value_describe(m, &out, &m->slots[run_variable(run, names.items[i])]);
        print_line(stdout, buf_str(&out));
    }
}

static void print_guessed_fields(struct arena *arena, str_vec names)
{
    struct buf text = { .arena = arena };
    buf_puts(&text, "starting at 0 or null, whatever initializer the source has:");
    for (size_t i = 0; i < names.count; i++)
        buf_printf(&text, "%s %.*s", i ? "," : "", STR_ARG(names.items[i]));
    buf_puts(&text, "; give their values with --heap or --set");
    if (names.count)
        print_notice(buf_str(&text));
}

static enum exit_code run_events(struct invocation *call, struct run *run,
                                 const struct run_request *request, uint64_t step_limit)
{
    struct diagnostic halt;
    print_guessed_fields(call->arena, run->guessed_fields);
    for (size_t i = 0; i < request->events.count; i++) {
        if (run_event(run, request->events.items[i], step_limit, &halt))
            continue;
        struct line_cursor cursor = { request->text, COLUMN_CHARACTERS };
        struct str line =
            str_trim(span_text(request->text, source_line_at(request->text, halt.span.start)));
        print_problem(call, &cursor, &halt);
        if (line.len <= SHOWN_LINE_LIMIT)
            print_line(stderr, arena_concat(call->arena, STR("    "), line));
        return EXIT_NO;
    }
    print_values(call, run, request->observed);
    return EXIT_YES;
}

static enum exit_code run_text(struct invocation *call, struct str text, const struct image *image,
                               const struct policy *policy, uint64_t step_limit)
{
    struct run_request request = {
        image,
        policy,
        text,
        option_values(call, "heap"),
        option_values(call, "set"),
        option_values(call, "plugin"),
        option_values(call, "mock"),
        option_values(call, "event"),
        option_values(call, "print"),
        print_line,
        option_is_set(call, "json"),
    };
    if (!request.events.count)
        vec_push(call->arena, &request.events, STR("_start"));

    struct run run;
    enum exit_code code = EXIT_TROUBLE;
    if (run_open(&run, call->arena, &request, &call->error) == STATUS_OK)
        code = run.refusals.count ? refuse(call, text, run.refusals)
                                  : run_events(call, &run, &request, step_limit);
    run_close(&run);
    return code;
}

static enum exit_code run_file(struct invocation *call)
{
    struct arena *arena = call->arena;
    struct error *err = &call->error;
    uint64_t step_limit = DEFAULT_STEP_LIMIT;
    struct source source;
    struct project project;
    struct loaded_catalog catalog;
    if (option_number(call, "max-steps", &step_limit) != STATUS_OK ||
        source_read(arena, call->arguments.items[0].ptr, &source, err) != STATUS_OK)
        return EXIT_TROUBLE;
    uint32_t bad_byte = (uint32_t)source_find_bad_byte(source.text);
    if (bad_byte < source.text.len)
        return refuse(call, source.text,
                      source_encoding_error(arena, (struct span){ bad_byte, bad_byte }));
    if (command_project(call, source.path, &project) != STATUS_OK ||
        project_load(arena, &project, &catalog, err) != STATUS_OK)
        return EXIT_TROUBLE;

    print_notices(project_notices(arena, &project, &catalog.image));
    enum exit_code code = run_text(call, source.text, &catalog.image, project.policy, step_limit);
    catalog_unload(&catalog);
    return code;
}

const struct command run_command = {
    .name = "run",
    .arguments = "FILE.uasm",
    .summary = "Run Udon assembly outside Unity",
    .details = "Every option that takes a name or a file may be repeated.\n"
               "Exit status: 0 every event ended; 1 the program halted; 2 it could not be run.\n\n"
               "  tsuyu run score.uasm --set bonus=5 --event _interact --print total\n"
               "  tsuyu run door.uasm --heap door.json --mock unity.py --event _update",
    .min_arguments = 1,
    .max_arguments = 1,
    .options = { { "event", "NAME", "Run this event instead of _start" },
                 { "set", "SYMBOL=VALUE", "Give a variable its first value" },
                 { "heap", "FILE", "Take first values from this JSON file" },
                 { "print", "SYMBOL", "Print a variable after the last event" },
                 { "mock", "FILE", "Take externs from this Python file" },
                 { "plugin", "LIBRARY", "Take externs from this Nyash plugin" },
                 { "max-steps", "N", "Halt an event after N instructions (100000000)" },
                 OPTION_CATALOG,
                 OPTION_JSON,
                 { "no-daemon", NULL, "Accepted; this command never needs the daemon" } },
    .run = run_file,
};
