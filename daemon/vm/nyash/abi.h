/* abi.h: Nyash's plugin ABI, for the host and for plugins. It needs only the C library.
 *
 * Arguments and replies are lists: a u16 version and a u16 count, then for each entry a u8 tag, a
 * zero, a u16 size and the payload. Numbers are little-endian, as on every supported machine.
 */
#ifndef NYASH_ABI_H
#define NYASH_ABI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum nyash_code {
    NYASH_OK = 0,
    NYASH_SHORT_BUFFER = -1,
    NYASH_BAD_TYPE = -2,
    NYASH_BAD_METHOD = -3,
    NYASH_BAD_ARGUMENTS = -4,
    NYASH_PLUGIN_ERROR = -5,
    NYASH_OUT_OF_MEMORY = -6,
    NYASH_BAD_UTF8 = -7,
    NYASH_BAD_HANDLE = -8,
    NYASH_VERSION_MISMATCH = -9,
};

enum nyash_tag {
    NYASH_BOOL = 1,
    NYASH_I32,
    NYASH_I64,
    NYASH_F32,
    NYASH_F64,
    NYASH_STRING,
    NYASH_BYTES,
    NYASH_HANDLE,
};

enum {
    NYASH_VERSION = 1,
    NYASH_HEADER_SIZE = 4, /* of a list, and of an entry */
    NYASH_PAYLOAD_LIMIT = UINT16_MAX,
};

/* Birth is called on instance 0 and replies with a bare u32, not a list. */
#define NYASH_BIRTH UINT32_C(0)
#define NYASH_FINI UINT32_MAX

enum { NYASH_PYTHON_RUNTIME = 40, NYASH_PYTHON_OBJECT = 41 };
enum { NYASH_PYTHON_EVAL = 1, NYASH_PYTHON_IMPORT };                    /* of the runtime */
enum { NYASH_PYTHON_GETATTR = 1, NYASH_PYTHON_CALL, NYASH_PYTHON_STR }; /* of an object */

struct nyash_handle {
    uint32_t type, instance;
};

/* *result_size is the room on the way in, and the size, or the size needed, on the way out. */
typedef int32_t nyash_invoke_fn(uint32_t type, uint32_t method, uint32_t instance,
                                const uint8_t *arguments, size_t arguments_size, uint8_t *result,
                                size_t *result_size);

uint32_t nyash_plugin_abi(void);
int32_t nyash_plugin_init(void);
nyash_invoke_fn nyash_plugin_invoke;

struct nyash_entry {
    enum nyash_tag tag;
    const void *payload; /* not aligned */
    size_t size;
};

struct nyash_reader {
    const uint8_t *next;
    size_t size, count; /* of what is left */
};

static inline void nyash_put_header(uint8_t *out, size_t first, size_t second)
{
    memcpy(out, (uint16_t[]){ (uint16_t)first, (uint16_t)second }, NYASH_HEADER_SIZE);
}

/* No bytes at all are an empty list. */
static inline bool nyash_open(struct nyash_reader *reader, const uint8_t *list, size_t size)
{
    *reader = (struct nyash_reader){ 0 };
    if (size < NYASH_HEADER_SIZE || !list)
        return size == 0;
    *reader = (struct nyash_reader){ list + NYASH_HEADER_SIZE, size - NYASH_HEADER_SIZE,
                                     (size_t)(list[2] | list[3] << 8) };
    return (list[0] | list[1] << 8) == NYASH_VERSION;
}

/* False at the end of the list, and for an entry that is cut short or has a wrong tag or size. */
static inline bool nyash_next(struct nyash_reader *reader, struct nyash_entry *entry)
{
    static const uint8_t sizes[] = { [NYASH_BOOL] = 1, [NYASH_I32] = 4, [NYASH_I64] = 8,
                                     [NYASH_F32] = 4,  [NYASH_F64] = 8, [NYASH_HANDLE] = 8 };
    if (!reader->count || reader->size < NYASH_HEADER_SIZE)
        return false;
    const uint8_t *at = reader->next;
    size_t size = (size_t)(at[2] | at[3] << 8);
    if (at[0] < NYASH_BOOL || at[0] > NYASH_HANDLE || size > reader->size - NYASH_HEADER_SIZE ||
        (sizes[at[0]] && sizes[at[0]] != size))
        return false;
    *entry = (struct nyash_entry){ (enum nyash_tag)at[0], at + NYASH_HEADER_SIZE, size };
    reader->next += NYASH_HEADER_SIZE + size;
    reader->size -= NYASH_HEADER_SIZE + size;
    reader->count--;
    return true;
}

union nyash_scalar {
    uint8_t truth;
    int32_t i32;
    int64_t i64;
    float f32;
    double f64;
    struct nyash_handle handle;
};

/* The payload of any entry but a string or bytes. */
static inline union nyash_scalar nyash_scalar_of(struct nyash_entry entry)
{
    union nyash_scalar scalar = { .i64 = 0 };
    memcpy(&scalar, entry.payload, entry.size < sizeof scalar ? entry.size : sizeof scalar);
    return scalar;
}

#endif
