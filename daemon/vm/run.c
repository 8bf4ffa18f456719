#include "vm/run.h"

#include "vm/bind.h"
#include "vm/heap.h"
#include "vm/nyash/plugins.h"

static enum status check_event(const struct machine *m, struct str name, struct error *err)
{
    const struct uasm_program *program = m->program;
    struct buf events = { .arena = m->arena };
    for (size_t i = 0; i < program->labels.count; i++) {
        const struct uasm_symbol *label = &program->symbols.items[program->labels.items[i]];
        if (label->is_exported && str_eq(label->name, name))
            return STATUS_OK;
        if (label->is_exported)
            buf_printf(&events, "%s%.*s", events.len ? ", " : "", STR_ARG(label->name));
    }
    return error_set(err, STATUS_INVALID, "the program has no event '%.*s'; it has %s",
                     STR_ARG(name), events.len ? buf_str(&events).ptr : "none");
}

static enum status load_heap(struct run *run, const struct run_request *request, struct error *err)
{
    struct heap_loader loader = heap_loader_for(&run->machine);
    for (size_t i = 0; i < request->heap_files.count; i++)
        TRY(heap_load_file(&loader, request->heap_files.items[i].ptr, err));
    for (size_t i = 0; i < request->assignments.count; i++)
        TRY(heap_assign(&loader, request->assignments.items[i], err));
    heap_finish(&loader, &run->refusals, &run->guessed_fields);
    return STATUS_OK;
}

enum status run_open(struct run *run, struct arena *arena, const struct run_request *request,
                     struct error *err)
{
    const struct uasm_program *program = uasm_parse(arena, request->text);
    struct machine *m = &run->machine;
    *run = (struct run){ 0 };
    machine_open(m, arena, request->image, program);
    m->log = request->log;
    m->output = request->reserves_stdout ? stderr : stdout;
    run->plugins = plugins_new(m);
    for (size_t i = 0; i < program->problems.count; i++) {
        if (program->problems.items[i].severity == SEVERITY_ERROR)
            vec_push(arena, &run->refusals, program->problems.items[i]);
    }
    if (run->refusals.count)
        return STATUS_OK;

    bool *is_observed = arena_array(arena, bool, program->symbols.count);
    for (size_t i = 0; i < request->observed.count; i++) {
        uint32_t symbol;
        TRY(heap_find(m, request->observed.items[i], &symbol, err));
        is_observed[symbol] = true;
    }
    for (size_t i = 0; i < request->events.count; i++)
        TRY(check_event(m, request->events.items[i], err));
    TRY(load_heap(run, request, err));
    TRY(plugins_load(run->plugins, request->plugins, request->mocks, err));

    const struct callee *callees = bind_externs(m, request->policy, run->plugins, &run->refusals);
    if (!run->refusals.count)
        runner_open(&run->runner, m, callees, is_observed);
    return STATUS_OK;
}

void run_close(struct run *run)
{
    runner_close(&run->runner);
    machine_close(&run->machine);
    plugins_close(run->plugins);
}

bool run_event(struct run *run, struct str event, uint64_t step_limit, struct diagnostic *halt)
{
    const struct uasm_program *program = run->machine.program;
    uint32_t label = uasm_find_symbol(program, UASM_CODE, event);
    if (runner_run(&run->runner, program->symbols.items[label].instruction, step_limit))
        return true;
    *halt = (struct diagnostic){ program->code.items[run->runner.instruction].span, SEVERITY_ERROR,
                                 "halted", str_from(run->machine.fault.message) };
    return false;
}

uint32_t run_variable(const struct run *run, struct str name)
{
    return uasm_find_symbol(run->machine.program, UASM_DATA, name);
}
