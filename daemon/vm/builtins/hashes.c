/* hashes.c: GetHashCode, where it is the same in every run. */
#include "vm/builtins/builtins.h"
#include "vm/values/parts.h"
#include "vm/values/text.h"
#include "vm/values/tokens.h"

#include <math.h>

static int32_t hash_of(const struct machine *m, const struct value *value);

/* Mono's older one: two streams of alternate units, up to the first NUL. */
static int32_t hash_string(struct units text)
{
    uint32_t streams[] = { 5381, 5381 };
    for (size_t i = 0; i < text.len && text.ptr[i]; i++)
        streams[i % 2] = streams[i % 2] * 33 ^ text.ptr[i];
    return (int32_t)(streams[0] + streams[1] * 1566083941U);
}

static int32_t hash_halves(uint64_t bits)
{
    return (int32_t)(bits ^ bits >> 32);
}

/* Both zeros hash alike, and so does every NaN. */
static int32_t hash_real(const struct value *number)
{
    double real = value_real(number);
    struct value infinity =
        number->type == TYPE_F32 ? single_value(INFINITY) : double_value(INFINITY);
    return real == 0 ? 0 : hash_halves(value_bits(isnan(real) ? &infinity : number));
}

static int32_t shifted_up(int32_t hash, int count)
{
    return (int32_t)((uint32_t)hash << count);
}

static int32_t hash_parts(const struct machine *m, const struct value *value)
{
    const struct parts *parts = parts_of(m, value->type);
    int32_t h[PART_LIMIT] = { 0 };
    for (size_t i = 0; i < parts->count; i++) {
        struct value part = part_get(m, parts, value, i);
        h[i] = hash_of(m, &part);
    }
    if (value->type == m->known[KNOWN_VECTOR3_INT])
        return h[0] ^ shifted_up(h[1], 4) ^ h[1] >> 28 ^ h[2] >> 4 ^ shifted_up(h[2], 28);
    if (value->type == m->known[KNOWN_RECT])
        return h[0] ^ shifted_up(h[2], 2) ^ h[1] >> 2 ^ h[3] >> 1;
    return h[0] ^ shifted_up(h[1], 2) ^ h[2] >> 2 ^ h[3] >> 1;
}

static int32_t hash_of(const struct machine *m, const struct value *value)
{
    enum form form = form_of(m, value->type);
    if (value->type == TYPE_STRING)
        return hash_string(units_of(value));
    if (value->type == TYPE_CHAR)
        return (int32_t)(value->integer | value->integer << 16);
    if (value->type == TYPE_I64 || value->type == TYPE_U64 || form == FORM_TICKS)
        return hash_halves((uint64_t)value->integer);
    if (type_is_floating(value->type))
        return hash_real(value);
    return form == FORM_PARTS ? hash_parts(m, value) : (int32_t)value->integer;
}

static bool hash(const struct call *call)
{
    return give(call, hash_of(call->m, call->v[0]));
}

/* That of an SByte or an Int16 differs from one Mono to the next. */
static bool hash_token(const struct call *call)
{
    enum token_type type = call->v[0]->token_type;
    struct value content = token_content(call->m, call->v[0]);
    if (type == TOKEN_ERROR)
        return give(call, call->v[0]->token_error);
    if (type > TOKEN_STRING || type == TOKEN_SBYTE || type == TOKEN_SHORT)
        return stop(call->m, "The hash of a %s token is not built in", token_type_name(type));
    return give(call, hash_of(call->m, &content));
}

const struct builtin hash_builtins[] = {
    { "Boolean|Char|Byte|UInt16|Int32|UInt32|Int64|UInt64|enum.GetHashCode any Int32", hash },
    { "Single|Double|String|DateTime|TimeSpan.GetHashCode any Int32", hash },
    { "Vector2|Vector3|Vector4|Vector2Int|Vector3Int.GetHashCode any Int32", hash },
    { "Quaternion|Color|Rect|Bounds.GetHashCode any Int32", hash },
    { "DataToken.GetHashCode any Int32", hash_token },
    { 0 },
};
