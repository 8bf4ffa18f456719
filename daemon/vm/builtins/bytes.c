/* bytes.c: BitConverter, Buffer, Base64 and UTF-8. */
#include "base/base64.h"
#include "lang/asset/odin.h"
#include "vm/builtins/builtins.h"
#include "vm/values/named.h"
#include "vm/values/text.h"

#define UTF8_NAME STR("utf-8")

/* Those of an array that the integers after it name, but no more than `most`. */
static bool bytes_of(const struct call *call, size_t operand, size_t most, struct str *out)
{
    const struct object *array = call->v[operand]->object;
    struct buf bytes = { .arena = &call->m->spare };
    struct stretch part;
    if (!require_object(call, operand) || !stretch_of(call, operand + 1, array->length, &part))
        return false;
    for (size_t i = part.start; i < part.end && bytes.len < most; i++)
        buf_putc(&bytes, (char)array->items[i].integer);
    *out = buf_str(&bytes);
    return true;
}

static bool number_to_bytes(const struct call *call)
{
    char bytes[sizeof(uint64_t)];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)(value_bits(call->v[0]) >> 8 * i);
    return new_bytes(call->m, (struct str){ bytes, number_width(call->v[0]->type) }, call->result);
}

static bool number_from_bytes(const struct call *call)
{
    struct str bytes;
    if (!bytes_of(call, 0, number_width(result_type(call)), &bytes))
        return false;
    *call->result = value_from_bits(result_type(call), little_endian(bytes));
    return bytes.len == number_width(result_type(call)) || halt_on_range(call, 1);
}

static bool reinterpret(const struct call *call)
{
    *call->result = value_from_bits(result_type(call), value_bits(call->v[0]));
    return true;
}

/* The bytes in an item of an array operand; 0 after a halt. */
static size_t item_width(const struct call *call, size_t operand)
{
    if (!require_object(call, operand))
        return 0;
    const struct object *array = object_of(call->m, call->v[operand], OBJECT_ARRAY);
    if (array && type_is_primitive(array->element))
        return number_width(array->element);
    (void)halt(call->m, "The array is not of a primitive type");
    return 0;
}

static bool count_bytes(const struct call *call)
{
    size_t width = item_width(call, 0);
    return width && give(call, (int64_t)(width * call->v[0]->object->length));
}

static bool copy_block(const struct call *call)
{
    size_t from_width = item_width(call, 0), to_width = from_width ? item_width(call, 2) : 0;
    if (!to_width)
        return false;
    const struct object *from = call->v[0]->object, *to = call->v[2]->object;
    size_t from_size = from->length * from_width, to_size = to->length * to_width;
    size_t from_start = (size_t)call->v[1]->integer, to_start = (size_t)call->v[3]->integer;
    if (!require_up_to(call, 1, from_size) || !require_up_to(call, 3, to_size) ||
        !require_up_to(call, 4, MIN(from_size - from_start, to_size - to_start)))
        return false;
    for (size_t i = 0, count = (size_t)call->v[4]->integer; i < count; i++) {
        size_t at = to_start > from_start ? count - 1 - i : i; /* the two may overlap */
        size_t source = from_start + at, target = to_start + at, shift = target % to_width * 8;
        uint64_t byte =
            (uint8_t)(value_bits(&from->items[source / from_width]) >> source % from_width * 8);
        struct value *item = &to->items[target / to_width];
        *item = value_from_bits(to->element, (value_bits(item) & ~((uint64_t)UINT8_MAX << shift)) |
                                                 byte << shift);
    }
    return true;
}

static bool to_base64(const struct call *call)
{
    struct buf text = { .arena = &call->m->spare };
    struct str bytes;
    if (!bytes_of(call, 0, SIZE_MAX, &bytes))
        return false;
    base64_encode(&text, bytes);
    return string_from_utf8(call->m, buf_str(&text), call->result);
}

static bool from_base64(const struct call *call)
{
    struct buf bytes = { .arena = &call->m->spare };
    return require_object(call, 0) &&
           (base64_decode(&bytes, text_operand(call, 0)) ||
            halt(call->m, "The text is not Base64")) &&
           new_bytes(call->m, buf_str(&bytes), call->result);
}

static bool get_utf8(const struct call *call)
{
    return object_by_name(call->m, UTF8_NAME, result_type(call), call->result);
}

static bool require_utf8(const struct call *call)
{
    return is_object_named(call->m, call->v[0], UTF8_NAME) ||
           stop(call->m, "Only UTF-8 is built in");
}

static bool encode(const struct call *call)
{
    struct str bytes = text_operand(call, 1);
    return require_utf8(call) && require_object(call, 1) &&
           (result_type(call) == TYPE_I32 ? give(call, (int64_t)bytes.len)
                                          : new_bytes(call->m, bytes, call->result));
}

static bool decode(const struct call *call)
{
    struct str bytes;
    return require_utf8(call) && bytes_of(call, 1, SIZE_MAX, &bytes) &&
           string_from_utf8(call->m, bytes, call->result);
}

const struct builtin bytes_builtins[] = {
    { "BitConverter.GetBytes primitive ByteArray", number_to_bytes },
    { "BitConverter.To* ByteArray Int32 primitive", number_from_bytes },
    { "BitConverter.DoubleTo*|SingleTo*|Int32BitsTo*|Int64BitsTo* primitive primitive",
      reinterpret },
    { "BitConverter.get_IsLittleEndian Boolean", give_variant, .variant = true },
    { "Buffer.BlockCopy ...", copy_block },
    { "Buffer.ByteLength ...", count_bytes },
    { "Convert.ToBase64String ByteArray String", to_base64 },
    { "Convert.ToBase64String ByteArray Int32 Int32 String", to_base64 },
    { "Convert.FromBase64String String ByteArray", from_base64 },
    { "Encoding.get_UTF8 Encoding", get_utf8 },
    { "Encoding.GetBytes|GetByteCount Encoding String any", encode },
    { "Encoding.GetString Encoding ByteArray ...", decode },
    { 0 },
};
