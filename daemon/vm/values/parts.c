#include "vm/values/parts.h"

static const char *const axes[] = { "x", "y", "z", "w" }, *const channels[] = { "r", "g", "b",
                                                                                "a" };
static const char *const elements[] = { "m00", "m10", "m20", "m30", "m01", "m11", "m21", "m31",
                                        "m02", "m12", "m22", "m32", "m03", "m13", "m23", "m33" };

#define NAMES(...) ((const char *const[]){ __VA_ARGS__ })

static const struct parts all_parts[KNOWN_PARTS_COUNT] = {
    [KNOWN_VECTOR3] = { TYPE_F32, 3, axes, "($0, $1, $2)", "F2" },
    [KNOWN_VECTOR2] = { TYPE_F32, 2, axes, "($0, $1)", "F2" },
    [KNOWN_VECTOR4] = { TYPE_F32, 4, axes, "($0, $1, $2, $3)", "F2" },
    [KNOWN_QUATERNION] = { TYPE_F32, 4, axes, "($0, $1, $2, $3)", "F5" },
    [KNOWN_COLOR] = { TYPE_F32, 4, channels, "RGBA($0, $1, $2, $3)", "F3" },
    [KNOWN_RECT] = { TYPE_F32, 4, NAMES("x", "y", "width", "height"),
                     "(x:$0, y:$1, width:$2, height:$3)", "F2" },
    [KNOWN_VECTOR2_INT] = { TYPE_I32, 2, axes, "($0, $1)", "" },
    [KNOWN_VECTOR3_INT] = { TYPE_I32, 3, axes, "($0, $1, $2)", "" },
    [KNOWN_COLOR32] = { TYPE_U8, 4, channels, "RGBA($0, $1, $2, $3)", "" },
    [KNOWN_LAYER_MASK] = { TYPE_I32, 1, NAMES("value") },
    [KNOWN_PLANE] = { TYPE_F32, 2, NAMES("normal", "distance"), "(normal:$0, distance:$1)", "F2",
                      .vector_count = 1 },
    [KNOWN_BOUNDS] = { TYPE_F32, 2, NAMES("center", "extents"), "Center: $0, Extents: $1", "F2",
                       .vector_count = 2, .is_bulky = true },
    [KNOWN_RAY] = { TYPE_F32, 2, NAMES("origin", "direction"), "Origin: $0, Dir: $1", "F2",
                    .vector_count = 2, .is_bulky = true },
    [KNOWN_MATRIX] = { TYPE_F32, 16, elements,
                       "$0\t$4\t$8\t$c\n$1\t$5\t$9\t$d\n$2\t$6\t$a\t$e\n$3\t$7\t$b\t$f\n", "F5",
                       .is_bulky = true },
};

const struct parts *parts_of(const struct machine *m, type_id type)
{
    size_t i = 0;
    while (i + 1 < KNOWN_PARTS_COUNT && m->known[i] != type)
        i++;
    return &all_parts[i];
}

bool new_parts(struct machine *m, type_id type, struct value *out)
{
    *out = default_value(m, type);
    return !is_bulky_type(m, type) || renew_bulk(m, out);
}
