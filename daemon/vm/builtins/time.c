/* time.c: every clock that a program can read. All of them follow the world's frames. */
#include "vm/builtins/builtins.h"
#include "vm/dates.h"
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

static bool get_date(const struct call *call)
{
    const struct world *world = call->m->world;
    if (!world->start_ticks)
        return stop(
            call->m,
            "Nothing has set the date; add to the scenario: \"date\": \"2030-01-31T20:00:00\"");
    int64_t ticks = MIN(world->start_ticks + world->time_us * TICKS_PER_US, LAST_DATE_TICKS);
    *call->result =
        date_value(call->m, is_called(call, "get_Today") ? ticks - ticks % TICKS_PER_DAY : ticks,
                   name_has(call, "Utc") || name_has(call, "Network") ? DATE_UTC : DATE_LOCAL);
    return true;
}

/* A Stopwatch stores the ticks that it has counted, less the time now while it runs. */
static bool set_watch(struct machine *m, const struct value *watch, int64_t elapsed,
                      bool is_running)
{
    int64_t now = m->world->time_us * TICKS_PER_US;
    return property_store(m, watch, STR("IsRunning"), integer_value(TYPE_BOOL, is_running)) &&
           property_store(m, watch, STR("offset"),
                          integer_value(TYPE_I64, elapsed - (is_running ? now : 0)));
}

static bool new_watch(const struct call *call)
{
    return new_foreign(call->m, result_type(call), STR("{}"), call->result) &&
           set_watch(call->m, call->result, 0, is_called(call, "StartNew"));
}

static bool use_watch(const struct call *call)
{
    struct machine *m = call->m;
    struct value is_running, offset;
    if (!property_load(m, call->v[0], STR("IsRunning"), TYPE_BOOL, &is_running) ||
        !property_load(m, call->v[0], STR("offset"), TYPE_I64, &offset))
        return false;
    int64_t elapsed = offset.integer + (is_running.integer ? m->world->time_us * TICKS_PER_US : 0);
    if (!has_result(call->callee->plan))
        return set_watch(m, call->v[0], name_has(call, "Res") ? 0 : elapsed,
                         name_has(call, "tart"));
    return give(call, name_has(call, "Running") ? is_running.integer
                      : name_has(call, "Milli") ? elapsed / TICKS_PER_MILLISECOND
                                                : elapsed);
}

static bool get_ticks(const struct call *call)
{
    return give(call, is_called(call, "get_Frequency") ? TICKS_PER_SECOND
                                                       : call->m->world->time_us * TICKS_PER_US);
}

const struct builtin time_builtins[] = {
    { "Time.get_deltaTime|get_fixedDeltaTime|get_smoothDeltaTime|get_unscaledDeltaTime|get_"
      "fixedUnscaledDeltaTime Single",
      get_step },
    { "Time.get_time|get_timeAsDouble|get_timeSinceLevelLoad*|get_realtimeSinceStartup* primitive",
      get_time },
    { "Time.get_unscaledTime*|get_fixedTime*|get_fixedUnscaledTime* primitive", get_time },
    { "Time.get_frameCount|get_renderedFrameCount Int32", get_frame },
    { "Time.get_inFixedTimeStep Boolean", is_in_fixed_step },
    { "Networking.GetServerTimeInSeconds|GetServerTimeInMilliseconds primitive", get_time },
    { "Networking.CalculateServerDeltaTime Double Double Double", subtract_times },
    { "DateTime|Networking.get_Now|get_UtcNow|get_Today|GetNetworkDateTime DateTime", get_date },
    { "Stopwatch.ctor|StartNew Stopwatch", new_watch },
    { "Stopwatch.Start|Stop|Reset|Restart|get_IsRunning|get_Elapsed* ...", use_watch },
    { "Stopwatch.GetTimestamp|get_Frequency Int64", get_ticks },
    { 0 },
};
