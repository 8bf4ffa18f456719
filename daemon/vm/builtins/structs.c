/* structs.c: what Unity's structs of parts have alike, part by part; and Vector2 and Rect.
 *
 * Vector3 has faster code of its own for most of this.
 */
#include "vm/builtins/formulas.h"
#include "vm/geometry.h"
#include "vm/parts.h"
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
        struct value part = parts ? part_get(parts, value, i) : *value;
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
        part_set(out, i, &part);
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
    struct lanes lanes = lanes_of(call, 0);
    for (size_t i = 0; i < PART_LIMIT; i++) {
        if (name_has(call, "ToInt"))
            lanes.at[i] = (is_called(call, "FloorToInt")  ? floor
                           : is_called(call, "CeilToInt") ? ceil
                                                          : nearbyint)(lanes.at[i]);
        if (name_has(call, "ToInt") && !(fabs(lanes.at[i]) < 0x1p31))
            lanes.at[i] = INT32_MIN;
    }
    return store(call, lanes);
}

static bool access_part(const struct call *call)
{
    const struct parts *parts = parts_of(call->m, call->v[0]->type);
    struct str name = str_skip(call->callee->name, strlen("get_"));
    int64_t index =
        call->count == 3 ? call->v[1]->integer : str_index(name, parts->names, parts->count);
    if ((uint64_t)index >= parts->count)
        return halt_on_range(call, 1);
    if (has_result(call->callee->plan))
        *call->result = part_get(parts, call->v[0], (size_t)index);
    else
        part_set(call->v[0], (size_t)index, call->v[call->count - 1]);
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

static bool combine(const struct call *call)
{
    struct lanes a = lanes_of(call, 0), b = input_count(call) > 1 ? lanes_of(call, 1) : a;
    struct str name = call->callee->name;
    bool is_whole = has_whole_parts(call);
    str_strip_prefix(&name, STR("op_"));
    for (size_t i = 0; i < MAX(a.count, b.count); i++) {
        double x = a.at[i], y = b.at[i];
        if (str_is(name, "Division") && is_whole && (y == 0 || x / y > INT32_MAX))
            return halt(call->m, y == 0 ? "Division by zero" : "The quotient overflows");
        a.at[i] = str_is(name, "Addition")        ? x + y
                  : str_is(name, "Subtraction")   ? x - y
                  : str_is(name, "Division")      ? x / y
                  : str_is(name, "UnaryNegation") ? -x
                  : str_is(name, "Max")           ? MAX(x, y)
                  : str_is(name, "Min")           ? MIN(x, y)
                  : is_whole                      ? (int32_t)((int64_t)x * (int64_t)y)
                                                  : x * y;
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

static bool measure(const struct call *call)
{
    struct lanes a = lanes_of(call, 0), b = input_count(call) > 1 ? lanes_of(call, 1) : a;
    if (is_called(call, "Distance"))
        a = b = plus(a, b, -1);
    if (has_whole_parts(call) && !is_called(call, "Distance")) {
        uint32_t sum = 0;
        for (size_t i = 0; i < a.count; i++)
            sum += (uint32_t)(int32_t)a.at[i] * (uint32_t)(int32_t)a.at[i];
        return result_type(call) == TYPE_I32
                   ? give(call, (int32_t)sum)
                   : store(call, (struct lanes){ { sqrtf((float)(int32_t)sum) } });
    }
    call->result->f32 =
        is_called(call, "Dot") || name_has(call, "qr") ? dot_of(a, b) : sqrtf(dot_of(a, b));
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
    if (name_has(call, "Angle"))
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

static inline struct vector3 lifted(struct vector2 a)
{
    return vec(a.x, a.y, 0);
}

static inline struct vector2 flat(struct vector3 a)
{
    return (struct vector2){ a.x, a.y };
}

static inline struct vector2 vec2(float x, float y)
{
    return (struct vector2){ x, y };
}

static bool rect_contains(struct vector4 rect, float x, float y)
{
    return x >= rect.x && x < rect.z + rect.x && y >= rect.y && y < rect.w + rect.y;
}

/* clang-format off */
#define FORMULAS(X) \
    X(2, Vector2, Angle,       Vector2, Vector2, Single, angle(lifted(a), lifted(b))) \
    X(2, Vector2, SignedAngle, Vector2, Vector2, Single, angle(lifted(a), lifted(b)) * sign_of(a.x * b.y - a.y * b.x)) \
    X(2, Vector2, Reflect,     Vector2, Vector2, Vector2, flat(add(times(lifted(b), -2 * (b.x * a.x + b.y * a.y)), lifted(a)))) \
    X(1, Vector2, Perpendicular,  Vector2, Vector2, vec2(-a.y, a.x)) \
    X(2, Vector2, ClampMagnitude, Vector2, Single, Vector2, \
      a.x * a.x + a.y * a.y > b * b ? flat(times(over(lifted(a), length(lifted(a))), b)) : a) \
    X(2, Rect, ctor, Vector2, Vector2, Rect, vec4(a.x, a.y, b.x, b.y)) \
    X(1, Rect, get_xMin, Rect, Single, a.x)       X(1, Rect, get_yMin, Rect, Single, a.y) \
    X(1, Rect, get_xMax, Rect, Single, a.z + a.x) X(1, Rect, get_yMax, Rect, Single, a.w + a.y) \
    X(1, Rect, get_position, Rect, Vector2, vec2(a.x, a.y)) \
    X(1, Rect, get_min,      Rect, Vector2, vec2(a.x, a.y)) \
    X(1, Rect, get_max,      Rect, Vector2, vec2(a.z + a.x, a.w + a.y)) \
    X(1, Rect, get_size,     Rect, Vector2, vec2(a.z, a.w)) \
    X(1, Rect, get_center,   Rect, Vector2, vec2(a.x + a.z / 2, a.y + a.w / 2)) \
    X(2, Rect, Contains, Rect, Vector2, Boolean, rect_contains(a, b.x, b.y)) \
    X(2, Rect, Contains, Rect, Vector3, Boolean, rect_contains(a, b.x, b.y)) \
    X(2, Rect, Overlaps, Rect, Rect, Boolean, b.z + b.x > a.x && b.x < a.z + a.x && b.w + b.y > a.y && b.y < a.w + a.y)

FORMULAS(DEFINE_STEP)

#define REAL_VECTORS "Vector2|Vector3|Vector4"
#define VECTORS REAL_VECTORS "|Vector2Int|Vector3Int"
#define STRUCTS VECTORS "|Quaternion|Color|Color32|Rect|LayerMask"

const struct builtin struct_builtins[] = {
    FORMULAS(TABLE_ROW)
    { STRUCTS ".ctor primitive primitive ...", construct },
    { STRUCTS ".Set ...", construct },
    { STRUCTS ".op_Implicit|op_Explicit|FloorToInt|CeilToInt|RoundToInt any any", convert },
    { STRUCTS ".get_Item|get_x|get_y|get_z|get_w|get_r|get_g|get_b|get_a|get_width|get_height|get_value ...", access_part },
    { STRUCTS ".set_Item|set_x|set_y|set_z|set_w|set_r|set_g|set_b|set_a|set_width|set_height|set_value ...", access_part },
    { VECTORS "|Rect.get_zero|get_one|get_right|get_left|get_up|get_down|get_forward|get_back any", get_constant },
    { VECTORS ".get_positiveInfinity|get_negativeInfinity|get_kEpsilon* any", get_constant },
    { VECTORS "|Color.op_Addition|op_Subtraction|op_Multiply|op_Division|op_UnaryNegation|Scale|Max|Min ...", combine },
    { VECTORS ".Dot|Distance|Magnitude|SqrMagnitude|get_magnitude|get_sqrMagnitude ...", measure },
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
