#include "vm/scenario/trial.h"

#include "vm/world/clock.h"
#include "vm/world/players.h"

const json_t *trial_setting(const struct trial *t, const char *key)
{
    const json_t *own = json_object_get(t->scenario, key);
    return own ? own : json_object_get(t->file->root, key);
}

struct map trial_settings(struct trial *t, const char *key)
{
    const json_t *const owners[] = { t->file->root, t->scenario };
    struct map settings = { 0 };
    const char *name;
    json_t *value;
    for (size_t i = 0; i < COUNT_OF(owners); i++) {
        json_object_foreach(json_object_get(owners[i], key), name, value)
            map_put(&t->arena, &settings, str_from(name), value);
    }
    return settings;
}

bool trial_fail(struct trial *t, struct str expected, struct str got, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    t->result.message = arena_vprintf(&t->arena, format, args);
    va_end(args);
    t->result.verdict = VERDICT_FAILED;
    t->result.expected = expected;
    t->result.got = got;
    return false;
}

static void keep_line(void *context, FILE *stream, struct str line)
{
    struct trial *t = context;
    (void)stream;
    if (t->result.log.count == RECORD_LIMIT)
        (void)stop(&t->stage.machine, "More than %d lines were logged in one step", RECORD_LIMIT);
    else
        vec_push(&t->arena, &t->result.log, arena_str(&t->arena, line));
}

/* A halt fails the action that caused it, unless one of the expectations after that is for it. */
static bool check_halts(struct trial *t, const json_t *steps, size_t next)
{
    const struct world *world = &t->stage.world;
    size_t allowed = t->expected_halt_count;
    for (;
         next < json_array_size(steps) && step_kind_of(json_array_get(steps, next)) >= STEP_EXPECT;
         next++)
        allowed += step_kind_of(json_array_get(steps, next)) == STEP_HALTED;
    if (!world->halts.count || (world->halts.count <= allowed && !world->m->is_stopped))
        return !world->m->is_stopped;
    struct str text =
        halt_text(&t->arena, &world->halts.items[MIN(allowed, world->halts.count - 1)]);
    return trial_fail_plainly(t, "%.*s", STR_ARG(text));
}

/* Everyone who is there from the start joins after the first frame, as when a world has loaded. */
static bool start(struct trial *t, const json_t *steps)
{
    struct world *world = &t->stage.world;
    if (!trial_watch_externs(t) || !trial_set_up(t))
        return false;
    clock_run_first_frame(world);
    for (size_t i = 0; i < world->players.count; i++)
        player_announce(world, world->players.items[i]);
    return check_halts(t, steps, 0);
}

static bool run_steps(struct trial *t, const json_t *steps)
{
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        bool is_action = step_kind_of(step) < STEP_EXPECT;
        t->result.step = i + 1;
        if (is_action)
            t->result.log.count = t->calls.count = 0;
        if (!trial_step(t, step) || (is_action && !check_halts(t, steps, i + 1)))
            return false;
    }
    return true;
}

static struct scenario_result keep_result(struct arena *arena, struct trial *t, const json_t *steps)
{
    struct scenario_result own = t->result;
    struct scenario_result kept = { own.name, own.verdict };
    if (own.verdict == VERDICT_PASSED)
        return kept;
    kept.step = own.step;
    kept.step_text = own.step ? json_text_of(arena, json_array_get(steps, own.step - 1)) : STR("");
    kept.message = arena_str(arena, own.message);
    kept.expected = arena_str(arena, own.expected);
    kept.got = arena_str(arena, own.got);
    for (size_t i = 0; i < own.log.count; i++)
        vec_push(arena, &kept.log, arena_str(arena, own.log.items[i]));
    return kept;
}

struct scenario_result scenario_run(struct programs *programs, const struct scenario_file *file,
                                    size_t index, const struct world_options *options)
{
    struct trial t = { .file = file, .scenario = json_array_get(file->scenarios, index) };
    struct machine *m = &t.stage.machine;
    const json_t *steps = json_object_get(t.scenario, "steps");
    t.result.name = json_get_str(t.scenario, "name");
    bool is_open = stage_open(&t.stage, &t.arena, programs, options, &m->fault) == STATUS_OK;
    m->log = keep_line;
    m->log_context = &t;
    m->find_named = scenario_named;
    t.stage.world.is_watched = true;
    if (!(is_open && start(&t, steps) && run_steps(&t, steps)) &&
        t.result.verdict == VERDICT_PASSED) {
        t.result.verdict = VERDICT_BROKEN;
        t.result.message = str_from(m->fault.message);
    }
    struct scenario_result result = keep_result(programs->arena, &t, steps);
    stage_close(&t.stage);
    arena_free(&t.arena);
    return result;
}
