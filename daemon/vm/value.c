#include "vm/value.h"

#include "lang/asset/odin.h"

struct value value_from_bits(type_id primitive, uint64_t bits)
{
    unsigned unused = 64 - 8 * (unsigned)number_width(primitive);
    uint64_t high = bits << unused;
    struct value value = integer_value(
        primitive, type_is_signed(primitive) ? (int64_t)high >> unused : (int64_t)(high >> unused));
    if (primitive == TYPE_BOOL)
        value.integer = value.integer != 0;
    if (primitive == TYPE_F32)
        value.wholes[0] = (int32_t)(uint32_t)bits;
    return value;
}

uint64_t value_bits(const struct value *primitive)
{
    if (primitive->type == TYPE_F32)
        return (uint32_t)primitive->wholes[0];
    return (uint64_t)primitive->integer & UINT64_MAX >> (64 - 8 * number_width(primitive->type));
}
