/* Any bytes, read as a stream of frames and then as JSON-RPC messages. */
#include "protocol/frame.h"
#include "protocol/message.h"
#include "tests/support/harness.h"

enum { BODY_LIMIT = 1 << 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Whatever was asked, the refusal must be a message again. */
static void check_message(struct arena *arena, const json_t *value)
{
    struct message message = message_read(value);
    struct buf reply = { .arena = arena };
    json_t *echo;
    struct error err;
    message_write_error(&(struct json_writer){ &reply }, message.id, RPC_METHOD_NOT_FOUND,
                        message.method);
    if (message_parse(arena, buf_str(&reply), &echo, &err) != STATUS_OK ||
        message_read(echo).kind != MESSAGE_RESPONSE ||
        !str_eq(json_get_str(json_object_get(echo, "error"), "message"), message.method))
        die("a reply cannot be read back: %s", reply.ptr);
}

static void check_body(struct arena *arena, struct str body)
{
    json_t *value;
    struct error err;
    if (message_parse(arena, body, &value, &err) != STATUS_OK)
        return;
    check_message(arena, value);
    for (size_t i = 0; i < json_array_size(value); i++)
        check_message(arena, json_array_get(value, i));
}

/* How the bytes were cut into reads must not matter. */
static void check_cut(struct str input, struct frame whole)
{
    struct frame part;
    struct error err;
    if (frame_read(str_slice(input, 0, whole.size - 1), BODY_LIMIT, &part, &err) != STATUS_OK ||
        part.size || whole.body.ptr + whole.body.len != input.ptr + whole.size)
        die("a frame is complete, or broken, before its last byte");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = { 0 };
    struct str input = { (const char *)data, size };
    struct frame frame;
    struct error err;
    while (frame_read(input, BODY_LIMIT, &frame, &err) == STATUS_OK && frame.size) {
        check_cut(input, frame);
        check_body(&arena, frame.body);
        input = str_skip(input, frame.size);
    }
    check_body(&arena, input); /* a mutation seldom keeps the length right */
    arena_free(&arena);
    return 0;
}
