#include "vm/stage.h"

#include "vm/nyash/plugins.h"

enum {
    DEFAULT_STEP_LIMIT = 100000000,
    EVENT_SECONDS_LIMIT = 10, /* Udon's own */
};

enum status stage_open(struct stage *stage, struct arena *arena, struct programs *programs,
                       const struct world_options *options, struct error *err)
{
    struct machine *m = &stage->machine;
    machine_open(m, arena, &programs->resolver);
    m->output = options->reserves_stdout ? stderr : stdout;
    /* A mock may be slow, or wait in a debugger. */
    bool is_timed = !options->step_limit && !options->plugins.count && !options->mocks.count;
    m->limits = (struct limits){ options->step_limit ? options->step_limit : DEFAULT_STEP_LIMIT,
                                 is_timed ? EVENT_SECONDS_LIMIT : 0 };
    world_open(&stage->world, m, programs, plugins_new(m));
    return plugins_load(stage->world.plugins, options->plugins, options->mocks, err);
}

void stage_close(struct stage *stage)
{
    world_close(&stage->world);
    machine_close(&stage->machine);
    if (stage->world.plugins)
        plugins_close(stage->world.plugins);
}
