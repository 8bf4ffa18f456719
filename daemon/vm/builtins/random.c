/* random.c: UnityEngine.Random, which draws from the world's generator, and System.Random. */
#include "vm/builtins/builtins.h"
#include "vm/values/geometry.h"
#include "vm/world/properties.h"

enum {
    FRACTION_MASK = (1 << 23) - 1,
    /* Knuth's subtractive generator, as .NET has it. Item 0 is the place that it has come to. */
    LAG = 55,
    SHORT_LAG = 21,
    FIRST_TERM = 161803398,
};

static float fraction(const struct call *call)
{
    return (float)(world_random(call->m->world) & FRACTION_MASK) / FRACTION_MASK;
}

static float between(const struct call *call, float low, float high)
{
    float t = fraction(call);
    return low * t + high * (1 - t);
}

static bool seed(const struct call *call)
{
    world_seed(call->m->world, (uint32_t)call->v[0]->integer);
    return true;
}

static bool get_value(const struct call *call)
{
    call->result->f32 =
        input_count(call) ? between(call, call->v[0]->f32, call->v[1]->f32) : fraction(call);
    return true;
}

static bool whole_range(const struct call *call)
{
    int64_t from = call->v[0]->integer, span = call->v[1]->integer - from;
    int64_t offset = span ? world_random(call->m->world) % span : 0;
    return give(call, span < 0 ? from - offset : from + offset);
}

static struct vector3 direction(const struct call *call)
{
    float z = between(call, -1, 1), turn = between(call, 0, 2 * PI_F), ring = sqrtf(1 - z * z);
    return vec(ring * cosf(turn), ring * sinf(turn), z);
}

static bool get_point(const struct call *call)
{
    if (is_called(call, "get_insideUnitCircle")) {
        float turn = between(call, 0, 2 * PI_F), radius = sqrtf(between(call, 0, 1));
        call->result->vector2 = (struct vector2){ radius * cosf(turn), radius * sinf(turn) };
        return true;
    }
    struct vector3 way = direction(call);
    call->result->vector =
        times(way, is_called(call, "get_onUnitSphere") ? 1 : cbrtf(fraction(call)));
    return true;
}

static bool get_rotation(const struct call *call)
{
    float share = fraction(call), first = between(call, 0, 2 * PI_F),
          second = between(call, 0, 2 * PI_F);
    call->result->vector4 = vec4(sqrtf(1 - share) * sinf(first), sqrtf(1 - share) * cosf(first),
                                 sqrtf(share) * sinf(second), sqrtf(share) * cosf(second));
    return true;
}

/* The operands are the lowest and highest hue, saturation, value and alpha, as far as they go. */
static bool color(const struct call *call)
{
    static const float lowest[PART_LIMIT] = { 0, 0, 0, 1 };
    float parts[PART_LIMIT];
    for (size_t i = 0; i < PART_LIMIT; i++) {
        bool is_given = 2 * i < input_count(call);
        parts[i] = lerp(is_given ? call->v[2 * i]->f32 : lowest[i],
                        is_given ? call->v[2 * i + 1]->f32 : 1, fraction(call));
    }
    call->result->vector4 = color_of_hsv(parts[0], parts[1], parts[2], true);
    call->result->vector4.w = parts[3];
    return true;
}

static bool shuffle(const struct call *call)
{
    const struct object *array = object_of(call->m, call->v[0], OBJECT_ARRAY);
    if (!array)
        return halt_on_null(call, 0);
    for (uint32_t left = array->length; left > 1; left--)
        values_swap(&array->items[left - 1], &array->items[world_random(call->m->world) % left]);
    return true;
}

static int32_t difference(int64_t a, int64_t b)
{
    int32_t wrapped = (int32_t)(uint32_t)(a - b);
    return wrapped < 0 ? wrapped + INT32_MAX : wrapped;
}

/* Without a seed, it takes one from the world's generator, so that a run can be repeated. */
static bool construct(const struct call *call)
{
    struct machine *m = call->m;
    struct value state;
    int64_t given = input_count(call) ? call->v[0]->integer : world_random(m->world) / 2;
    if (!new_array(m, type_array(m->resolver, TYPE_I32), LAG + 1, &state) ||
        !new_blank(m, result_type(call), call->result))
        return false;
    struct value *terms = state.object->items;
    int64_t former = FIRST_TERM - MIN(given < 0 ? -given : given, INT32_MAX), term = 1;
    terms[LAG].integer = former;
    for (size_t i = 1; i < LAG; i++) {
        int64_t next = difference(former, term);
        former = terms[SHORT_LAG * i % LAG].integer = term;
        term = next;
    }
    for (size_t i = 0; i < 4 * (size_t)LAG; i++)
        terms[1 + i % LAG].integer =
            difference(terms[1 + i % LAG].integer, terms[1 + (i + 31) % LAG].integer);
    return property_store(m, call->result, STR("state"), state);
}

static int32_t next_term(struct value *terms)
{
    int64_t at = terms[0].integer = terms[0].integer % LAG + 1;
    int32_t term = difference(terms[at].integer, terms[(at + SHORT_LAG - 1) % LAG + 1].integer);
    terms[at].integer = term - (term == INT32_MAX);
    return (int32_t)terms[at].integer;
}

static double next_fraction(struct value *terms)
{
    return next_term(terms) * (1.0 / INT32_MAX);
}

static bool next_in_range(const struct call *call, struct value *terms)
{
    int64_t low = call->count == 4 ? call->v[1]->integer : 0,
            span = call->v[call->count - 2]->integer - low;
    if (span < 0)
        return halt_on_range(call, 1);
    if (span <= INT32_MAX)
        return give(call, low + (int64_t)(next_fraction(terms) * (double)span));
    double term = next_term(terms);
    term = (next_term(terms) % 2 ? term : -term) + (INT32_MAX - 1);
    return give(call, low + (int64_t)(term / (2.0 * INT32_MAX - 1) * (double)span));
}

static bool next(const struct call *call)
{
    struct machine *m = call->m;
    struct value state;
    if (!property_load(m, call->v[0], STR("state"), type_array(m->resolver, TYPE_I32), &state))
        return false;
    if (!state.object || state.object->length != LAG + 1 ||
        (uint64_t)state.object->items[0].integer > LAG)
        return stop(m, "This is not the state of a System.Random");
    struct value *terms = state.object->items;
    if (is_called(call, "Next"))
        return call->count == 2 ? give(call, next_term(terms)) : next_in_range(call, terms);
    if (is_called(call, "NextDouble")) {
        call->result->f64 = next_fraction(terms);
        return true;
    }
    for (size_t i = 0; call->v[1]->object && i < call->v[1]->object->length; i++)
        call->v[1]->object->items[i].integer = next_term(terms) % 256;
    return require_object(call, 1);
}

const struct builtin random_builtins[] = {
    { "UnityEngineRandom.InitState Int32", seed },
    { "UnityEngineRandom.Range Int32 Int32 Int32", whole_range },
    { "UnityEngineRandom.Range|get_value ...", get_value },
    { "UnityEngineRandom.get_insideUnitCircle|get_insideUnitSphere|get_onUnitSphere any",
      get_point },
    { "UnityEngineRandom.get_rotation* Quaternion", get_rotation },
    { "UnityEngineRandom.ColorHSV ...", color },
    { "Utilities.ShuffleArray array", shuffle },
    { "SystemRandom.ctor ...", construct },
    { "SystemRandom.Next* ...", next },
    { 0 },
};
