/* hashes.c: GetHashCode, where it is the same in every run. */
#include "vm/builtins/builtins.h"
#include "vm/values/text.h"

#include <math.h>

static bool hash_integer(const struct call *call)
{
    return give(call, (int32_t)call->v[0]->integer);
}

static bool hash_character(const struct call *call)
{
    return give(call, (int32_t)(call->v[0]->integer | call->v[0]->integer << 16));
}

static bool hash_halves(const struct call *call)
{
    uint64_t bits = (uint64_t)call->v[0]->integer;
    return give(call, (int32_t)(bits ^ bits >> 32));
}

/* Both zeros hash alike, and so does every NaN. */
static bool hash_real(const struct call *call)
{
    double real = value_real(call->v[0]);
    struct value infinity =
        call->v[0]->type == TYPE_F32 ? single_value(INFINITY) : double_value(INFINITY);
    uint64_t bits = real == 0 ? 0 : value_bits(isnan(real) ? &infinity : call->v[0]);
    return give(call, (int32_t)(bits ^ bits >> 32));
}

/* Mono's older one, which is the same in every run: two streams of alternate units, up to the first
 * NUL. */
static bool hash_string(const struct call *call)
{
    struct units text = units_of(call->v[0]);
    uint32_t streams[] = { 5381, 5381 };
    for (size_t i = 0; i < text.len && text.ptr[i]; i++)
        streams[i % 2] = streams[i % 2] * 33 ^ text.ptr[i];
    return give(call, (int32_t)(streams[0] + streams[1] * 1566083941U));
}

const struct builtin hash_builtins[] = {
    { "Int32|UInt32|Byte|UInt16|Boolean|enum.GetHashCode any Int32", hash_integer },
    { "Char.GetHashCode any Int32", hash_character },
    { "Int64|UInt64|DateTime|TimeSpan.GetHashCode any Int32", hash_halves },
    { "Single|Double.GetHashCode any Int32", hash_real },
    { "String.GetHashCode String Int32", hash_string },
    { 0 },
};
