/* run.c: `tsuyu run`, which runs one program in this process. */
#include "vm/run.h"
#include "client/cli/commands.h"
#include "client/cli/running.h"
#include "client/cli/terminal.h"
#include "vm/values/text.h"
#include "vm/values/value_json.h"
#include "vm/world/clock.h"

static void print_log(void *context, FILE *stream, struct str line)
{
    (void)context;
    print_at_once(stream, line);
}

static enum exit_code refuse(struct invocation *call, const struct program *program,
                             diagnostic_vec problems)
{
    enum { SHOWN_LIMIT = 200 };
    for (size_t i = 0; i < MIN(problems.count, SHOWN_LIMIT); i++)
        print_at_once(stderr, program_refusal_text(call->arena, program, &problems.items[i]));
    return command_fail(call, "nothing was run");
}

static void print_values(struct invocation *call, struct run *run, str_vec names)
{
    struct machine *m = &run->stage.machine;
    const struct program *program = run->behaviour->runner.program;
    struct buf out = { .arena = call->arena };
    if (option_is_set(call, "json")) {
        struct json_writer w = { &out, .pretty = true };
        jw_object(&w, NULL);
        for (size_t i = 0; i < names.count; i++) {
            type_id type = program->variables.items[program_variable(program, names.items[i])].type;
            jw_key(&w, names.items[i]);
            value_write(m, &w, run_variable(run, names.items[i]), type, FOR_PEOPLE);
        }
        jw_end_object(&w);
        puts(buf_str(&out).ptr);
        return;
    }
    for (size_t i = 0; i < names.count; i++, out.len = 0) {
        buf_printf(&out, "%s = ", names.items[i].ptr);
        value_describe(m, &out, run_variable(run, names.items[i]));
        print_at_once(stdout, buf_str(&out));
    }
}

static void print_guessed_fields(struct arena *arena, str_vec names)
{
    struct buf text = { .arena = arena };
    buf_puts(&text, "starting at 0 or null, whatever initializer the source has: ");
    buf_put_list(&text, names.items, names.count);
    buf_puts(&text, "; give their values with --heap or --set");
    if (names.count)
        print_notice(buf_str(&text));
}

static enum exit_code run_opened(struct invocation *call, struct run *run,
                                 const struct run_request *request)
{
    print_guessed_fields(call->arena, run->guessed_fields);
    if (!run_events(run, request->frame_count)) {
        print_values(call, run, request->observed);
        return EXIT_YES;
    }
    for (size_t i = 0; i < run->stage.world.halts.count; i++)
        print_at_once(stderr, halt_text(call->arena, &run->stage.world.halts.items[i]));
    return EXIT_NO;
}

static enum status read_request(struct invocation *call, struct run_request *request)
{
    uint64_t seed = 0;
    *request = (struct run_request){ .heap_files = option_values(call, "heap"),
                                     .assignments = option_values(call, "set"),
                                     .events = option_values(call, "event"),
                                     .observed = option_values(call, "print"),
                                     .log = print_log };
    TRY(world_options_of(call, &request->options));
    TRY(option_number(call, "frames", &request->frame_count));
    TRY(option_number(call, "seed", &seed));
    request->seed = (uint32_t)seed;
    if (seed > UINT32_MAX)
        return error_set(&call->error, STATUS_LIMIT, "--seed is at most %u", UINT32_MAX);
    if (request->frame_count > FRAME_LIMIT)
        return error_set(&call->error, STATUS_LIMIT, "--frames is at most %d", FRAME_LIMIT);
    return STATUS_OK;
}

static enum exit_code run_file(struct invocation *call)
{
    const char *path = call->arguments.items[0].ptr;
    struct workbench bench = { 0 };
    struct run_request request;
    const struct program *program;
    enum exit_code code = EXIT_TROUBLE;
    if (read_request(call, &request) == STATUS_OK &&
        workbench_enter(call, &bench, path) == STATUS_OK &&
        program_load(&bench.programs, path, &program, &call->error) == STATUS_OK) {
        struct run run;
        print_notices(bench.programs.warnings);
        if (run_open(&run, &bench.programs, program, &request, &call->error) == STATUS_OK)
            code = run.refusals.count ? refuse(call, program, run.refusals)
                                      : run_opened(call, &run, &request);
        run_close(&run);
    }
    workbench_leave(&bench);
    return code;
}

const struct command run_command = {
    .name = "run",
    .arguments = "PROGRAM",
    .summary = "Run a compiled program outside Unity",
    .details = "PROGRAM is an UdonSharp script or a graph that Unity has compiled, its asset in\n"
               "SerializedUdonPrograms, or Udon assembly. _onEnable and _start run first.\n"
               "Every option that takes a name or a file may be repeated.\n"
               "Exit status: 0 every event ended; 1 the program halted; 2 it could not be run.\n\n"
               "  tsuyu run Assets/Door.cs --event Interact --frames 50 --print isOpen\n"
               "  tsuyu run door.uasm --heap door.json --mock unity.py --event _update",
    .min_arguments = 1,
    .max_arguments = 1,
    .options = { { "event", "NAME", "Run this event after the start" },
                 { "frames", "N", "Then run N frames of 0.02 s, with their delayed events" },
                 { "set", "SYMBOL=VALUE", "Give a variable its first value" },
                 { "heap", "FILE", "Take first values from this JSON file" },
                 { "print", "SYMBOL", "Print a variable at the end" },
                 { "seed", "N", "Start Random with this seed (0)" },
                 RUNNING_OPTIONS },
    .run = run_file,
};
