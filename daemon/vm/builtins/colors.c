/* colors.c: what Color and Color32 have beyond other structs of parts. */
#include "vm/builtins/formulas.h"
#include "vm/values/geometry.h"

struct vector4 color_of_hsv(float hue, float saturation, float value, bool is_hdr)
{
    /* For each sixth of the circle: which of the four levels red, green and blue have. */
    static const uint8_t sixths[][3] = { { 0, 3, 1 }, { 2, 0, 1 }, { 1, 0, 3 },
                                         { 1, 2, 0 }, { 3, 1, 0 }, { 0, 1, 2 } };
    if (saturation == 0 || value == 0)
        return saturation == 0 ? vec4(value, value, value, 1) : vec4(0, 0, 0, 1);
    float sixth = floorf(hue * 6), within = hue * 6 - sixth;
    if (!(sixth >= -1 && sixth <= 6))
        return vec4(0, 0, 0, 1);
    float levels[] = { value, value * (1 - saturation), value * (1 - saturation * within),
                       value * (1 - saturation * (1 - within)) };
    for (size_t i = 0; !is_hdr && i < COUNT_OF(levels); i++)
        levels[i] = clamp(levels[i], 0, 1);
    const uint8_t *picks = sixths[((int)sixth + 6) % 6];
    return vec4(levels[picks[0]], levels[picks[1]], levels[picks[2]], 1);
}

static bool from_hsv(const struct call *call)
{
    struct value *const *v = call->v;
    call->result->vector4 =
        color_of_hsv(v[0]->f32, v[1]->f32, v[2]->f32, input_count(call) == 3 || v[3]->integer);
    return true;
}

static bool to_hsv(const struct call *call)
{
    const float *rgb = call->v[0]->reals;
    int top = rgb[2] > rgb[1] && rgb[2] > rgb[0] ? 2 : rgb[1] > rgb[0];
    float value = rgb[top], next = rgb[(top + 1) % 3], last = rgb[(top + 2) % 3];
    float spread = value - (next > last ? last : next);
    float hue = ((float)top * 2 + (spread != 0 ? (next - last) / spread : next - last)) / 6;
    call->v[1]->f32 = value == 0 ? 0 : hue < 0 ? hue + 1 : hue;
    call->v[2]->f32 = value == 0 || spread == 0 ? 0 : spread / value;
    call->v[3]->f32 = value;
    return true;
}

static bool convert(const struct call *call)
{
    for (size_t i = 0; i < PART_LIMIT; i++) {
        if (result_type(call) == call->m->known[KNOWN_COLOR])
            call->result->reals[i] = (float)call->v[0]->wholes[i] / 255;
        else if (!isnan(call->v[0]->reals[i]))
            call->result->wholes[i] = (int32_t)nearbyintf(clamp(call->v[0]->reals[i], 0, 1) * 255);
    }
    return true;
}

#define EACH_BUT_ALPHA(function) vec4(function(a.x), function(a.y), function(a.z), a.w)

/* clang-format off */
#define NAMED(X, name, r, g, b, a) X(0, Color, get_##name, Color, vec4(r, g, b, a))

#define FORMULAS(X) \
    X(1, Color, get_grayscale,         Color, Single, 0.299F * a.x + 0.587F * a.y + 0.114F * a.z) \
    X(1, Color, get_maxColorComponent, Color, Single, MAX(MAX(a.x, a.y), a.z)) \
    X(1, Color, get_linear,            Color, Color, EACH_BUT_ALPHA(gamma_to_linear)) \
    X(1, Color, get_gamma,             Color, Color, EACH_BUT_ALPHA(linear_to_gamma)) \
    NAMED(X, red, 1, 0, 0, 1)   NAMED(X, green, 0, 1, 0, 1)   NAMED(X, blue, 0, 0, 1, 1) \
    NAMED(X, cyan, 0, 1, 1, 1)  NAMED(X, magenta, 1, 0, 1, 1) NAMED(X, yellow, 1, 235 / 255.0F, 4 / 255.0F, 1) \
    NAMED(X, white, 1, 1, 1, 1) NAMED(X, black, 0, 0, 0, 1)   NAMED(X, clear, 0, 0, 0, 0) \
    NAMED(X, gray, 0.5F, 0.5F, 0.5F, 1) NAMED(X, grey, 0.5F, 0.5F, 0.5F, 1)

FORMULAS(DEFINE_STEP)

const struct builtin color_builtins[] = {
    FORMULAS(TABLE_ROW)
    { "Color.HSVToRGB ...", from_hsv },
    { "Color.RGBToHSV ...", to_hsv },
    { "Color32.op_Implicit any any", convert },
    { 0 },
};
/* clang-format on */
