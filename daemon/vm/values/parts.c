#include "vm/values/parts.h"

static const struct parts all_parts[KNOWN_PARTS_COUNT] = {
    [KNOWN_VECTOR3] = { TYPE_F32, 3, { "x", "y", "z" }, "(", "F2" },
    [KNOWN_VECTOR2] = { TYPE_F32, 2, { "x", "y" }, "(", "F2" },
    [KNOWN_VECTOR4] = { TYPE_F32, 4, { "x", "y", "z", "w" }, "(", "F2" },
    [KNOWN_QUATERNION] = { TYPE_F32, 4, { "x", "y", "z", "w" }, "(", "F5" },
    [KNOWN_COLOR] = { TYPE_F32, 4, { "r", "g", "b", "a" }, "RGBA(", "F3" },
    [KNOWN_RECT] = { TYPE_F32, 4, { "x", "y", "width", "height" }, "(", "F2" },
    [KNOWN_VECTOR2_INT] = { TYPE_I32, 2, { "x", "y" }, "(", "" },
    [KNOWN_VECTOR3_INT] = { TYPE_I32, 3, { "x", "y", "z" }, "(", "" },
    [KNOWN_COLOR32] = { TYPE_U8, 4, { "r", "g", "b", "a" }, "RGBA(", "" },
    [KNOWN_LAYER_MASK] = { TYPE_I32, 1, { "value" } },
};

const struct parts *parts_of(const struct machine *m, type_id type)
{
    size_t i = 0;
    while (i + 1 < KNOWN_PARTS_COUNT && m->known[i] != type)
        i++;
    return &all_parts[i];
}
