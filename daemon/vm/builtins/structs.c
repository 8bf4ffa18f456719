/* structs.c: what Unity's structs of parts have alike, part by part.
 *
 * Vector3 has faster code of its own for most of this.
 */
#include "vm/builtins/builtins.h"
#include "vm/values/geometry.h"
#include "vm/values/parts.h"
#include "vm/world/world.h"

/* A struct's parts, or a number in every part. A Double holds each kind of part exactly, and the
 * sum, product or quotient of two Singles rounds from there to what Singles would give. */
struct lanes {
    double at[PART_LIMIT];
    size_t count;
};

static struct lanes lanes_of(const struct call *call, size_t operand)
{
    const struct value *value = call->v[operand];
    const struct parts *parts =
        type_is_primitive(value->type) ? NULL : parts_of(call->m, value->type);
    struct lanes lanes = { .count = parts ? parts->count : 1 };
    for (size_t i = 0; i < (parts ? parts->count : PART_LIMIT); i++) {
        struct value part = parts ? part_get(call->m, parts, value, i) : *value;
        lanes.at[i] = value_real(&part);
    }
    return lanes;
}

/* Into the result, or else the receiver. */
static bool store(const struct call *call, struct lanes lanes)
{
    struct value *out = has_result(call->callee->plan) ? call->result : call->v[0];
    if (type_is_primitive(out->type)) {
        *out = out->type == TYPE_F32 ? single_value((float)lanes.at[0])
                                     : integer_value(TYPE_I32, (int32_t)(int64_t)lanes.at[0]);
        return true;
    }
    const struct parts *parts = parts_of(call->m, out->type);
    for (size_t i = 0; i < parts->count; i++) {
        int64_t whole = fabs(lanes.at[i]) < 0x1p62 ? (int64_t)lanes.at[i] : INT32_MIN;
        struct value part = parts->type == TYPE_F32 ? single_value((float)lanes.at[i])
                                                    : value_from_bits(parts->type, (uint64_t)whole);
        part_set(parts, out, i, &part);
    }
    return true;
}

static bool has_whole_parts(const struct call *call)
{
    size_t operand = type_is_primitive(call->v[0]->type);
    return parts_of(call->m, call->v[operand]->type)->type != TYPE_F32;
}

static bool construct(const struct call *call)
{
    size_t first = has_receiver(call->callee->plan);
    struct lanes lanes = { .at[3] = result_type(call) == call->m->known[KNOWN_COLOR] };
    for (size_t i = first; i < input_count(call); i++)
        lanes.at[i - first] = value_real(call->v[i]);
    return store(call, lanes);
}

static bool convert(const struct call *call)
{
    return store(call, lanes_of(call, 0));
}

enum direction_to_whole { TO_FLOOR, TO_CEILING, TO_NEAREST };

static bool round_to_whole(const struct call *call)
{
    static double (*const roundings[])(double) = { floor, ceil, nearbyint };
    struct lanes lanes = lanes_of(call, 0);
    for (size_t i = 0; i < lanes.count; i++) {
        double whole = roundings[variant_of(call)](lanes.at[i]);
        lanes.at[i] = fabs(whole) < 0x1p31 ? whole : INT32_MIN;
    }
    return store(call, lanes);
}

static bool access_part(const struct call *call)
{
    const struct parts *parts = parts_of(call->m, call->v[0]->type);
    int64_t index = call->count == 3 ? call->v[1]->integer : variant_of(call);
    if ((uint64_t)index >= parts->count)
        return halt_on_range(call, 1);
    if (has_result(call->callee->plan))
        *call->result = part_get(call->m, parts, call->v[0], (size_t)index);
    else
        part_set(parts, call->v[0], (size_t)index, call->v[call->count - 1]);
    return true;
}

static bool get_constant(const struct call *call)
{
    static const struct {
        const char *name;
        struct lanes lanes;
    } constants[] = {
        { "get_one", { { 1, 1, 1, 1 } } },
        { "get_right", { { 1 } } },
        { "get_left", { { -1 } } },
        { "get_up", { { 0, 1 } } },
        { "get_down", { { 0, -1 } } },
        { "get_forward", { { 0, 0, 1 } } },
        { "get_back", { { 0, 0, -1 } } },
        { "get_positiveInfinity", { { INFINITY, INFINITY, INFINITY, INFINITY } } },
        { "get_negativeInfinity", { { -INFINITY, -INFINITY, -INFINITY, -INFINITY } } },
        { "get_kEpsilon", { { EPSILON } } },
        { "get_kEpsilonNormalSqrt", { { EPSILON_NORMAL_SQRT } } },
    };
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (is_called(call, constants[i].name))
            return store(call, constants[i].lanes);
    }
    return true; /* zero */
}

enum combination { SUM, DIFFERENCE, PRODUCT, QUOTIENT, NEGATIVE, GREATER, LESSER };

static double combined(enum combination how, double x, double y, bool are_whole)
{
    switch (how) {
    case SUM:
        return x + y;
    case DIFFERENCE:
        return x - y;
    case PRODUCT:
        return are_whole ? (int32_t)((int64_t)x * (int64_t)y) : x * y;
    case QUOTIENT:
        return x / y;
    case NEGATIVE:
        return -x;
    case GREATER:
        return MAX(x, y);
    default:
        return MIN(x, y);
    }
}

static bool combine(const struct call *call)
{
    struct lanes a = lanes_of(call, 0), b = input_count(call) > 1 ? lanes_of(call, 1) : a;
    enum combination how = (enum combination)variant_of(call);
    bool are_whole = has_whole_parts(call);
    for (size_t i = 0; i < MAX(a.count, b.count); i++) {
        double x = a.at[i], y = b.at[i];
        if (how == QUOTIENT && are_whole && (y == 0 || x / y > INT32_MAX))
            return halt(call->m, y == 0 ? "Division by zero" : "The quotient overflows");
        a.at[i] = combined(how, x, y, are_whole);
    }
    return store(call, a);
}

static float dot_of(struct lanes a, struct lanes b)
{
    float sum = (float)a.at[0] * (float)b.at[0];
    for (size_t i = 1; i < a.count; i++)
        sum += (float)a.at[i] * (float)b.at[i];
    return sum;
}

/* a + b * factor */
static struct lanes plus(struct lanes a, struct lanes b, float factor)
{
    for (size_t i = 0; i < a.count; i++)
        a.at[i] = (float)a.at[i] + (float)b.at[i] * factor;
    return a;
}

/* a * factor / divisor */
static struct lanes scaled(struct lanes a, float factor, float divisor)
{
    for (size_t i = 0; i < a.count; i++)
        a.at[i] = (float)a.at[i] * factor / divisor;
    return a;
}

enum measure { DOT_PRODUCT, MAGNITUDE, DISTANCE };

static bool measure(const struct call *call)
{
    struct lanes a = lanes_of(call, 0), b = input_count(call) > 1 ? lanes_of(call, 1) : a;
    if (variant_of(call) == DISTANCE)
        a = b = plus(a, b, -1);
    if (has_whole_parts(call) && variant_of(call) != DISTANCE) {
        uint32_t sum = 0;
        for (size_t i = 0; i < a.count; i++)
            sum += (uint32_t)(int32_t)a.at[i] * (uint32_t)(int32_t)a.at[i];
        return result_type(call) == TYPE_I32
                   ? give(call, (int32_t)sum)
                   : store(call, (struct lanes){ { sqrtf((float)(int32_t)sum) } });
    }
    call->result->f32 = variant_of(call) == DOT_PRODUCT ? dot_of(a, b) : sqrtf(dot_of(a, b));
    return true;
}

/* Vectors and colours are equal when they are near. */
static bool near_or_far(const struct call *call)
{
    struct lanes a = lanes_of(call, 0), b = lanes_of(call, 1), apart = plus(a, b, -1);
    bool is_equal = dot_of(apart, apart) < EPSILON * EPSILON;
    if (has_whole_parts(call) || call->v[0]->type == call->m->known[KNOWN_RECT])
        is_equal =
            a.at[0] == b.at[0] && a.at[1] == b.at[1] && a.at[2] == b.at[2] && a.at[3] == b.at[3];
    return give(call, is_equal == is_called(call, "op_Equality"));
}

static bool normalize(const struct call *call)
{
    struct lanes a = lanes_of(call, 0);
    float size = sqrtf(dot_of(a, a));
    return store(call, size > EPSILON ? scaled(a, 1, size) : (struct lanes){ 0 });
}

static bool interpolate(const struct call *call)
{
    struct lanes a = lanes_of(call, 0), way = plus(lanes_of(call, 1), a, -1);
    float t = call->v[2]->f32;
    return store(call, plus(a, way, is_called(call, "Lerp") ? clamp(t, 0, 1) : t));
}

static bool approach(const struct call *call)
{
    struct lanes from = lanes_of(call, 0), to = lanes_of(call, 1), way = plus(to, from, -1);
    float step = call->v[2]->f32, square = dot_of(way, way);
    if (square == 0 || (step >= 0 && square <= step * step))
        return store(call, to);
    return store(call, plus(from, scaled(way, 1, sqrtf(square)), step));
}

static bool project_onto(const struct call *call)
{
    struct lanes a = lanes_of(call, 0), b = lanes_of(call, 1);
    return store(call, scaled(b, dot_of(a, b) / dot_of(b, b), 1));
}

static bool clamp_parts(const struct call *call)
{
    struct lanes a = lanes_of(call, 0), lowest = lanes_of(call, 1), highest = lanes_of(call, 2);
    for (size_t i = 0; i < a.count; i++)
        a.at[i] = MIN(highest.at[i], MAX(lowest.at[i], a.at[i]));
    return store(call, a);
}

static struct lanes limited(struct lanes change, float most)
{
    if (change.count == 1)
        change.at[0] = clamp((float)change.at[0], -most, most);
    else if (dot_of(change, change) > most * most)
        change = scaled(scaled(change, 1, sqrtf(dot_of(change, change))), most, 1);
    return change;
}

/* A critically damped spring. SmoothDamp(current, target, ref velocity, time, top speed, step) */
static bool smooth_damp(const struct call *call)
{
    struct value *const *v = call->v;
    struct lanes current = lanes_of(call, 0), target = lanes_of(call, 1),
                 velocity = lanes_of(call, 2);
    if (is_called(call, "SmoothDampAngle"))
        target.at[0] = v[0]->f32 + delta_angle(v[0]->f32, v[1]->f32);
    float time = MAX(0.0001F, v[3]->f32), top_speed = input_count(call) > 4 ? v[4]->f32 : INFINITY;
    float step = input_count(call) > 5 ? v[5]->f32 : FRAME_SECONDS;
    float rate = 2 / time, x = rate * step,
          decay = 1 / (1 + x + 0.48F * x * x + 0.235F * x * x * x);

    struct lanes change = limited(plus(current, target, -1), top_speed * time);
    struct lanes pull = scaled(plus(velocity, change, rate), step, 1);
    struct lanes next = plus(plus(current, change, -1), plus(change, pull, 1), decay);
    velocity = scaled(plus(velocity, pull, -rate), decay, 1);
    struct lanes way = plus(target, current, -1), beyond = plus(next, target, -1);
    if (current.count == 1 ? (way.at[0] > 0) == (next.at[0] > target.at[0])
                           : dot_of(way, beyond) > 0) {
        next = target;
        velocity = scaled(plus(next, target, -1), 1, step);
    }
    for (size_t i = 0; i < current.count; i++)
        v[2]->reals[i] = (float)velocity.at[i];
    return store(call, next);
}

/* clang-format off */
#define REAL_VECTORS "Vector2|Vector3|Vector4"
#define VECTORS REAL_VECTORS "|Vector2Int|Vector3Int"
#define STRUCTS VECTORS "|Quaternion|Color|Color32|Rect|LayerMask"

const struct builtin struct_builtins[] = {
    { STRUCTS ".ctor primitive primitive ...", construct },
    { STRUCTS ".Set ...", construct },
    { STRUCTS ".op_Implicit|op_Explicit any any", convert },
    { STRUCTS ".FloorToInt any any", round_to_whole, .variant = TO_FLOOR },
    { STRUCTS ".CeilToInt any any", round_to_whole, .variant = TO_CEILING },
    { STRUCTS ".RoundToInt any any", round_to_whole, .variant = TO_NEAREST },
    { STRUCTS ".get_Item|set_Item ...", access_part },
    { STRUCTS ".get_x|set_x|get_r|set_r|get_value|set_value ...", access_part, .variant = 0 },
    { STRUCTS ".get_y|set_y|get_g|set_g ...", access_part, .variant = 1 },
    { STRUCTS ".get_z|set_z|get_b|set_b|get_width|set_width ...", access_part, .variant = 2 },
    { STRUCTS ".get_w|set_w|get_a|set_a|get_height|set_height ...", access_part, .variant = 3 },
    { VECTORS "|Rect.get_zero|get_one|get_right|get_left|get_up|get_down|get_forward|get_back any", get_constant },
    { VECTORS ".get_positiveInfinity|get_negativeInfinity|get_kEpsilon* any", get_constant },
    { VECTORS "|Color.op_Addition ...", combine, .variant = SUM },
    { VECTORS "|Color.op_Subtraction ...", combine, .variant = DIFFERENCE },
    { VECTORS "|Color.op_Multiply|Scale ...", combine, .variant = PRODUCT },
    { VECTORS "|Color.op_Division ...", combine, .variant = QUOTIENT },
    { VECTORS ".op_UnaryNegation ...", combine, .variant = NEGATIVE },
    { VECTORS ".Max ...", combine, .variant = GREATER },
    { VECTORS ".Min ...", combine, .variant = LESSER },
    { VECTORS ".Dot|SqrMagnitude|get_sqrMagnitude ...", measure, .variant = DOT_PRODUCT },
    { VECTORS ".Magnitude|get_magnitude ...", measure, .variant = MAGNITUDE },
    { VECTORS ".Distance ...", measure, .variant = DISTANCE },
    { VECTORS "|Color|Rect.op_Equality|op_Inequality ...", near_or_far },
    { REAL_VECTORS ".Normalize|get_normalized ...", normalize },
    { REAL_VECTORS "|Color|Color32.Lerp|LerpUnclamped ...", interpolate },
    { REAL_VECTORS ".MoveTowards ...", approach },
    { REAL_VECTORS "|Mathf.SmoothDamp|SmoothDampAngle ...", smooth_damp },
    { "Vector4.Project ...", project_onto },
    { "Vector2Int|Vector3Int.Clamp ...", clamp_parts },
    { 0 },
};
/* clang-format on */
