/* time.c: every clock that a program can read. All of them follow the world's frames. */
#include "vm/builtins/builtins.h"
#include "vm/values/dates.h"
#include "vm/world/clock.h"
#include "vm/world/properties.h"

#include <math.h>

enum { TICKS_PER_US = 10 };

static bool give_seconds(const struct call *call, double seconds)
{
    if (result_type(call) == TYPE_I32)
        return give(call, (int32_t)llround(seconds * 1000));
    *call->result =
        result_type(call) == TYPE_F32 ? single_value((float)seconds) : double_value(seconds);
    return true;
}

static bool get_time(const struct call *call)
{
    return give_seconds(call, clock_seconds(call->m->world));
}

static bool get_step(const struct call *call)
{
    return give_seconds(call, FRAME_SECONDS);
}

static bool subtract_times(const struct call *call)
{
    return give_seconds(call, call->v[0]->f64 - call->v[1]->f64);
}

static bool get_frame(const struct call *call)
{
    return give(call, (int32_t)call->m->world->frame);
}

static bool is_in_fixed_step(const struct call *call)
{
    return give(call, call->m->world->phase == PHASE_FIXED_UPDATE);
}

static int64_t ticks_so_far(const struct machine *m)
{
    return m->world->time_us * TICKS_PER_US;
}

static bool get_date(const struct call *call)
{
    const struct world *world = call->m->world;
    if (!world->start_ticks)
        return stop(call->m,
                    "Nothing has set the date; add to the scenario: \"date\": \"" DATE_EXAMPLE
                    "\"");
    int64_t ticks = MIN(world->start_ticks + ticks_so_far(call->m), LAST_DATE_TICKS);
    *call->result =
        date_value(call->m, is_called(call, "get_Today") ? ticks - ticks % TICKS_PER_DAY : ticks,
                   (enum date_kind)variant_of(call));
    return true;
}

/* A Stopwatch stores the ticks that it has counted, less the time now while it runs. */
static bool set_watch(struct machine *m, const struct value *watch, int64_t elapsed,
                      bool is_running)
{
    return property_store(m, watch, STR("IsRunning"), integer_value(TYPE_BOOL, is_running)) &&
           property_store(m, watch, STR("offset"),
                          integer_value(TYPE_I64, elapsed - (is_running ? ticks_so_far(m) : 0)));
}

static bool new_watch(const struct call *call)
{
    return new_blank(call->m, result_type(call), call->result) &&
           set_watch(call->m, call->result, 0, is_called(call, "StartNew"));
}

static bool is_watch_running(const struct call *call)
{
    return property_load(call->m, call->v[0], STR("IsRunning"), TYPE_BOOL, call->result);
}

static bool read_watch(struct machine *m, const struct value *watch, int64_t *elapsed)
{
    struct value is_running, offset;
    if (!property_load(m, watch, STR("IsRunning"), TYPE_BOOL, &is_running) ||
        !property_load(m, watch, STR("offset"), TYPE_I64, &offset))
        return false;
    *elapsed = offset.integer + (is_running.integer ? ticks_so_far(m) : 0);
    return true;
}

static bool get_elapsed(const struct call *call)
{
    int64_t elapsed;
    return read_watch(call->m, call->v[0], &elapsed) && give(call, elapsed / variant_of(call));
}

enum watch_switch { RESETS = 1, RUNS = 2 };

static bool switch_watch(const struct call *call)
{
    int64_t elapsed;
    return read_watch(call->m, call->v[0], &elapsed) &&
           set_watch(call->m, call->v[0], variant_of(call) & RESETS ? 0 : elapsed,
                     variant_of(call) & RUNS);
}

static bool get_timestamp(const struct call *call)
{
    return give(call, ticks_so_far(call->m));
}

const struct builtin time_builtins[] = {
    { "Time.get_deltaTime|get_fixedDeltaTime|get_smoothDeltaTime Single", get_step },
    { "Time.get_unscaledDeltaTime|get_fixedUnscaledDeltaTime Single", get_step },
    { "Time.get_time|get_timeAsDouble|get_timeSinceLevelLoad*|get_realtimeSinceStartup* primitive",
      get_time },
    { "Time.get_unscaledTime*|get_fixedTime*|get_fixedUnscaledTime* primitive", get_time },
    { "Time.get_frameCount|get_renderedFrameCount Int32", get_frame },
    { "Time.get_inFixedTimeStep Boolean", is_in_fixed_step },
    { "Networking.GetServerTimeInSeconds|GetServerTimeInMilliseconds primitive", get_time },
    { "Networking.CalculateServerDeltaTime Double Double Double", subtract_times },
    { "DateTime.get_Now|get_Today DateTime", get_date, .variant = DATE_LOCAL },
    { "DateTime|Networking.get_UtcNow|GetNetworkDateTime DateTime", get_date, .variant = DATE_UTC },
    { "Stopwatch.ctor|StartNew Stopwatch", new_watch },
    { "Stopwatch.Start ...", switch_watch, .variant = RUNS },
    { "Stopwatch.Stop ...", switch_watch, .variant = 0 },
    { "Stopwatch.Reset ...", switch_watch, .variant = RESETS },
    { "Stopwatch.Restart ...", switch_watch, .variant = RESETS | RUNS },
    { "Stopwatch.get_Elapsed|get_ElapsedTicks ...", get_elapsed, .variant = 1 },
    { "Stopwatch.get_ElapsedMilliseconds ...", get_elapsed, .variant = TICKS_PER_MILLISECOND },
    { "Stopwatch.get_IsRunning ...", is_watch_running },
    { "Stopwatch.GetTimestamp Int64", get_timestamp },
    { "Stopwatch.get_Frequency Int64", give_variant, .variant = TICKS_PER_SECOND },
    { 0 },
};
