#include "lang/asset/payload.h"

#include "base/base64.h"
#include "lang/asset/odin.h"
#include "lang/asset/yaml.h"

#define ZLIB_CONST
#include <zlib.h>

#define COMPRESSED_KEY "serializedProgramCompressedBytes"
#define BASE64_KEY "serializedProgramBytesString"

enum { GZIP_ONLY = 16, BEST_DEFLATE_RATIO = 1032 };

bool payload_is_in(struct str yaml)
{
    struct str value;
    return yaml_find(yaml, BASE64_KEY, &value) || yaml_find(yaml, COMPRESSED_KEY, &value);
}

static bool hex_decode(struct buf *out, struct str text)
{
    buf_reserve(out, text.len / 2);
    for (size_t i = 0; i + 1 < text.len; i += 2) {
        int byte = ascii_hex_byte(text.ptr + i);
        if (byte < 0)
            return false;
        buf_putc(out, (char)byte);
    }
    return text.len % 2 == 0;
}

static enum status damaged(struct error *err, const char *why)
{
    return error_set(err, STATUS_INVALID, "the program is damaged: %s", why);
}

/* Gzip ends with the size of its content, so that nothing is unpacked before it is known to fit. */
static enum status unpack(struct arena *arena, struct str packed, struct str *bytes,
                          struct error *err)
{
    size_t size = little_endian(str_skip(packed, packed.len - MIN(packed.len, 4)));
    if (size > packed.len * BEST_DEFLATE_RATIO)
        return damaged(err, "its gzip data is cut short");
    if (size > PAYLOAD_SIZE_LIMIT)
        return error_set(err, STATUS_LIMIT, "the program unpacks to more than %d MB",
                         PAYLOAD_SIZE_LIMIT >> 20);
    z_stream stream = { .next_in = (const Bytef *)packed.ptr,
                        .avail_in = (uInt)packed.len,
                        .next_out = arena_alloc(arena, size + 1),
                        .avail_out = (uInt)size };
    *bytes = (struct str){ (const char *)stream.next_out, size };
    bool is_whole = inflateInit2(&stream, GZIP_ONLY + MAX_WBITS) == Z_OK &&
                    inflate(&stream, Z_FINISH) == Z_STREAM_END && !stream.avail_out;
    inflateEnd(&stream);
    return is_whole ? STATUS_OK : damaged(err, "its gzip data does not unpack");
}

static enum status check_container(struct str yaml, struct error *err)
{
    if (str_starts_with(yaml, STR("<<<<<<< ")) ||
        str_find(yaml, STR("\n<<<<<<< ")) != STR_NOT_FOUND)
        return error_set(err, STATUS_INVALID,
                         "it has an unresolved merge conflict; take either side, then let Unity "
                         "compile the program again");
    if (str_starts_with(yaml, STR("version https://git-lfs")))
        return error_set(err, STATUS_INVALID, "it is a Git LFS pointer; run 'git lfs pull'");
    if (!str_trim(yaml).len)
        return error_set(err, STATUS_INVALID, "the file is empty");
    if (payload_is_in(yaml))
        return STATUS_OK;
    if (memchr(yaml.ptr, 0, yaml.len))
        return error_set(err, STATUS_INVALID,
                         "it is not text; set Unity's Asset Serialization Mode to Force Text");
    return error_set(err, STATUS_INVALID,
                     "it is no compiled Udon program; those are in Assets/SerializedUdonPrograms");
}

enum status payload_read(struct arena *arena, struct str yaml, struct str *bytes, struct error *err)
{
    struct buf decoded = { .arena = arena };
    struct str text;
    TRY(check_container(yaml, err));
    if (yaml_find(yaml, COMPRESSED_KEY, &text) && text.len) {
        if (!hex_decode(&decoded, text))
            return damaged(err, COMPRESSED_KEY " is not hexadecimal");
        return unpack(arena, buf_str(&decoded), bytes, err);
    }
    yaml_find(yaml, BASE64_KEY, &text);
    if (!text.len)
        return error_set(err, STATUS_NOT_FOUND,
                         "it is empty: Unity has not compiled a program into it yet");
    buf_reserve(&decoded, text.len);
    if (!base64_decode(&decoded, text))
        return damaged(err, BASE64_KEY " is not Base64");
    *bytes = buf_str(&decoded);
    return STATUS_OK;
}
